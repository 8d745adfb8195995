/* Textbooks still use Turbo C's console. Nobody is there to press a key. */
#define getch() '\n'
#define _getch() '\n'
#define clrscr() ((void)0)
