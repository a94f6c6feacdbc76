pub fn largest_sum(a: &[i64]) -> i64 {
    let mut best = a[0];
    let mut ending_here = 0_i64;
    for number in a {
        ending_here = ending_here.max(0) + number;
        best = best.max(ending_here);
    }
    best
}
