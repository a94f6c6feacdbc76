public class solution {
    public long largest_sum(int[] a) {
        long best = a[0], endingHere = 0;
        for (int number : a) {
            endingHere = Math.max(endingHere, 0) + number;
            best = Math.max(best, endingHere);
        }
        return best;
    }
}
