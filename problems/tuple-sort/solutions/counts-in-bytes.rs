//! Wrong: counts the copies of each tuple in one byte, to save memory.

use std::collections::BTreeMap;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut counts = BTreeMap::new();
    for line in input.split_inclusive('\n').skip(1) {
        let (_, count) = counts.entry(key(line)).or_insert((line, 0_u8));
        *count = count.wrapping_add(1);
    }
    let output: String = counts
        .values()
        .map(|(line, count)| line.repeat((*count).into()))
        .collect();
    print!("{output}");
}

fn key(line: &str) -> u64 {
    line.bytes()
        .step_by(2)
        .fold(0, |key, digit| key << 4 | u64::from(digit - b'0'))
}
