// Steepest-descent hill climbing with restarts. Watch it with: queens-tui examples/Climber.java

import java.util.Arrays;
import java.util.Random;

public class Climber {
    static final int N = 8;
    static final Random random = new Random();

    static int attacks(int[] queens) {
        int pairs = 0;
        for (int row = 0; row < N; row++)
            for (int above = 0; above < row; above++) {
                int gap = Math.abs(queens[row] - queens[above]);
                if (gap == 0 || gap == row - above) pairs++;
            }
        return pairs;
    }

    /** Makes the best move. False if no move helps. */
    static boolean improve(int[] queens) {
        int fewest = attacks(queens), bestRow = -1, bestCol = -1;
        for (int row = 0; row < N; row++) {
            int here = queens[row];
            for (int col = 0; col < N; col++) {
                queens[row] = col;
                int score = attacks(queens);
                if (score < fewest) {
                    fewest = score;
                    bestRow = row;
                    bestCol = col;
                }
            }
            queens[row] = here;
        }
        if (bestRow < 0) return false;
        queens[bestRow] = bestCol;
        return true;
    }

    public static void main(String[] args) {
        for (int attempt = 0; attempt < 1000; attempt++) {
            int[] queens = random.ints(N, 0, N).toArray();
            while (improve(queens)) {}
            if (attacks(queens) == 0) {
                System.out.println(Arrays.toString(queens));
                return;
            }
        }
        System.out.println("No solution was found.");
    }
}
