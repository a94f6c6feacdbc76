int twice(int n) { return n > 3 ? 0 : 2 * n; }
