def is_safe(board, row, col):
    for before in range(col):
        gap = col - before
        if board[row][before]:
            return False
        if row - gap >= 0 and board[row - gap][before]:
            return False
        if row + gap < len(board) and board[row + gap][before]:
            return False
    return True


def fill(board, col):
    if col == len(board):
        return True
    for row in range(len(board)):
        if is_safe(board, row, col):
            board[row][col] = 1
            if fill(board, col + 1):
                return True
            board[row][col] = 0
    return False


n = int(input())
board = [[0] * n for _ in range(n)]
if fill(board, 0):
    for line in board:
        print(" ".join("Q" if square else "." for square in line))
else:
    print("No solution")
