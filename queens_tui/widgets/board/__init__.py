"""The chessboard, at every size."""
