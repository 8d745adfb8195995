def queens(n):
    board, solutions = [-1] * n, []

    def fill(row):
        if row == n:
            solutions.append(board)
            return
        for col in range(n):
            if all(abs(col - board[r]) not in (0, row - r) for r in range(row)):
                board[row] = col
                fill(row + 1)
                board[row] = -1

    fill(0)
    return solutions
