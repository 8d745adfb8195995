// As on LeetCode: no includes and no main. Watch it with: queens-tui examples/solution.cpp

class Solution {
    vector<vector<string>> found;
    set<int> cols, rising, falling;

    void place(vector<string> &board, int row) {
        int n = board.size();
        if (row == n) {
            found.push_back(board);
            return;
        }
        for (int col = 0; col < n; col++) {
            if (cols.count(col) || rising.count(row + col) || falling.count(row - col)) continue;
            board[row][col] = 'Q';
            cols.insert(col), rising.insert(row + col), falling.insert(row - col);
            place(board, row + 1);
            cols.erase(col), rising.erase(row + col), falling.erase(row - col);
            board[row][col] = '.';
        }
    }

public:
    vector<vector<string>> solveNQueens(int n) {
        vector<string> board(n, string(n, '.'));
        place(board, 0);
        return found;
    }
};
