//! Wrong: treats the tuples as a set.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut lines: Vec<&str> = input.lines().skip(1).collect();
    lines.sort_by_cached_key(|line| key(line));
    lines.dedup();
    println!("{}", lines.join("\n"));
}

fn key(line: &str) -> u64 {
    line.bytes()
        .step_by(2)
        .fold(0, |key, digit| key << 4 | u64::from(digit - b'0'))
}
