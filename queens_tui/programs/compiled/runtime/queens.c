/* Writes the records of a learner's C or C++. decoding.py gives their format. It compiles as both. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define BLOCKS 65521

int queens_site, queens_widest, queens_whole;
static FILE *records;
static __thread int is_traced;
static unsigned long long seed;
static struct { const volatile void *start; long bytes; } blocks[BLOCKS];
static char buffer[1 << 14], signal_stack[1 << 16];

int queens_n(void) { return atoi(getenv("QUEENS_N")); }

unsigned queens_seed(void) {
  seed = seed * 6364136223846793005ULL + 1442695040888963407ULL;
  return (unsigned)(seed >> 32);
}

void queens_put(const char *text) { if (is_traced) fputs(text, records); }

void queens_whole_number(long long value) {
  char digits[24], *at = digits + sizeof digits;
  unsigned long long rest = value < 0 ? 0 - (unsigned long long)value : (unsigned long long)value;
  *--at = 0;
  do *--at = (char)('0' + rest % 10); while (rest /= 10);
  if (value < 0) *--at = '-';
  queens_put(at);
}

void queens_real(double value) {
  if (is_traced) fprintf(records, value - value == 0 ? "%.6e" : "null", value);
}

void queens_text(const char *text, long length) {
  long at;
  queens_put("\"");
  for (at = 0; at < length && is_traced; at++) {
    unsigned char c = (unsigned char)text[at];
    if (c < ' ' || c > '~' || c == '"' || c == '\\') fprintf(records, "\\u%04x", c);
    else fputc(c, records);
  }
  queens_put("\"");
}

/* A row of char holds either letters or small numbers. */
void queens_characters(const char *cells, long length) {
  long letters = 0;
  while (letters < length && cells[letters] >= ' ') letters++;
  if (letters) queens_text(cells, letters);
  else QUEENS_LIST(cells, length, at, queens_whole_number(cells[at]));
}

void queens_begin(int site) { queens_whole_number(site); }
int queens_end(void) { queens_put("\n"); return 1; }
void queens_leave(int *site) { queens_begin(*site); queens_end(); }

void queens_name(const char *name, const volatile void *address, int depth) {
  queens_put("\t");
  queens_put(name);
  queens_put(" ");
  /* A matrix and its first row have one address. */
  if (address) queens_whole_number((long long)((size_t)address * 4 + depth));
  queens_put(" ");
}

void queens_printed(void) {
  fflush(stdout);
  if (is_traced) fprintf(records, "P\t%ld\n", (long)lseek(1, 0, SEEK_CUR));
}

/* `bytes` is 0 for a pointer. The answer is -1 if nothing is known of what it points at. */
long queens_length(const volatile void *start, long bytes, long each) {
  size_t at = (size_t)start % BLOCKS;
  int known = start && blocks[at].start == start;
  if (bytes && (!known || bytes > blocks[at].bytes || each <= 0)) {
    blocks[at].start = start;
    blocks[at].bytes = bytes;
  }
  if (each <= 0 || !(bytes || known)) return -1;
  return (bytes ? bytes : blocks[at].bytes) / each;
}

/* How many items may be a board or a population. `width` is that of the first, if it is a row. */
long queens_shown(long length, long width) {
  long most = width == 0 ? 2 * queens_widest : width == -2 ? 4 : width > queens_widest ? queens_widest : 500;
  return queens_whole || length < most ? length : most;
}

void *queens_allocate(size_t count, size_t each) {
  void *block = calloc(count, each);
  queens_length(block, (long)(count * each), 0);
  return block;
}

void queens_free(void *block) {
  size_t at = (size_t)block % BLOCKS;
  if (blocks[at].start == block) blocks[at].start = 0;
  free(block);
}

void queens_fail(const char *what) {
  is_traced = 1;
  fflush(stdout);
  queens_put("\nX\t[");
  queens_text(what, (long)strlen(what));
  fprintf(records, ",%d]\n", queens_site);
  fflush(records);
  _exit(0);
}

static void on_signal(int number) {
  queens_fail(number == SIGSEGV ? "a segmentation fault" : number == SIGFPE ? "a division by zero"
              : number == SIGABRT ? "an abort" : "an illegal instruction");
}

#ifdef __cplusplus
#include <exception>

static void on_exception() {
  static char what[200] = "an uncaught exception";
  try {
    if (std::current_exception()) throw;
  } catch (const std::exception &error) {
    snprintf(what, sizeof what, "an uncaught exception: %s", error.what());
  } catch (...) {
  }
  queens_fail(what);
}

#ifdef QUEENS_TRACED
void *operator new[](size_t bytes) { return queens_allocate(bytes ? bytes : 1, 1); }
void operator delete[](void *block) noexcept { queens_free(block); }
void operator delete[](void *block, size_t) noexcept { queens_free(block); }
#endif
#endif

__attribute__((constructor(101))) static void start(void) {
  int signals[] = {SIGSEGV, SIGFPE, SIGABRT, SIGILL}, at;
  records = fdopen(dup(2), "wb");
  setvbuf(records, buffer, _IOFBF, sizeof buffer);
  is_traced = 1;
  queens_widest = atoi(getenv("QUEENS_WIDEST"));
  seed = strtoull(getenv("QUEENS_SEED"), 0, 10);
  srand(queens_seed());
#ifdef _WIN32
  freopen("NUL", "w", stderr);
  for (at = 0; at < 4; at++) signal(signals[at], on_signal);
#else
  {
    /* On a stack of its own, the handler can also report an overflow. */
    static stack_t stack;
    static struct sigaction action;
    stack.ss_sp = signal_stack;
    stack.ss_size = sizeof signal_stack;
    sigaltstack(&stack, 0);
    action.sa_handler = on_signal;
    action.sa_flags = SA_ONSTACK;
    freopen("/dev/null", "w", stderr);
    for (at = 0; at < 4; at++) sigaction(signals[at], &action, 0);
  }
#endif
#ifdef __cplusplus
  std::set_terminate(on_exception);
#endif
}
