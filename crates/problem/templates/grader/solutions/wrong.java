// Takes the empty segment when every number is negative.
public class solution {
    public long largest_sum(int[] a) {
        long best = 0, endingHere = 0;
        for (int number : a) {
            endingHere = Math.max(endingHere, 0) + number;
            best = Math.max(best, endingHere);
        }
        return best;
    }
}
