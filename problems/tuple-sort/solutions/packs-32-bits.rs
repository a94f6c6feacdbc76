//! Wrong: reads a tuple as a decimal number, and ten digits do not always fit 32 bits.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut lines: Vec<&str> = input.lines().skip(1).collect();
    let append = |key: u32, digit: u8| key.wrapping_mul(10).wrapping_add((digit - b'0').into());
    lines.sort_by_cached_key(|line| line.bytes().step_by(2).fold(0, append));
    println!("{}", lines.join("\n"));
}
