//! gen N SEED: N negative numbers. The same arguments must always give the same bytes.

fn main() {
    let argument = |index| std::env::args().nth(index).unwrap().parse::<u64>().unwrap();
    let n = argument(1);
    let mut state = argument(2);
    let mut number = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
        format!("-{}", 1 + (state >> 33) % 1000)
    };
    let numbers: Vec<String> = (0..n).map(|_| number()).collect();
    println!("{n}\n{}", numbers.join(" "));
}
