/* Counts the solutions by backtracking. Watch it with: queens-tui examples/count.c */

#include <stdio.h>
#include <stdlib.h>

int is_safe(const int *queens, int row, int col) {
    for (int above = 0; above < row; above++)
        if (queens[above] == col || abs(queens[above] - col) == row - above) return 0;
    return 1;
}

int count(int *queens, int row, int n) {
    if (row == n) return 1;
    int total = 0;
    for (int col = 0; col < n; col++)
        if (is_safe(queens, row, col)) {
            queens[row] = col;
            total += count(queens, row + 1, n);
        }
    return total;
}

int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    int *queens = malloc(n * sizeof *queens);
    printf("%d solutions\n", count(queens, 0, n));
    free(queens);
    return 0;
}
