//! Wrong: counts the copies of each tuple in one byte, to save memory.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut lines: Vec<&str> = input.split_inclusive('\n').skip(1).collect();
    lines.sort_by_cached_key(|line| key(line));
    let mut counts: Vec<(&str, u8)> = Vec::new();
    for line in lines {
        match counts.last_mut() {
            Some((last, count)) if *last == line => *count = count.wrapping_add(1),
            _ => counts.push((line, 1)),
        }
    }
    let mut output = String::new();
    for (line, count) in counts {
        (0..count).for_each(|_| output.push_str(line));
    }
    print!("{output}");
}

fn key(line: &str) -> u64 {
    line.bytes()
        .step_by(2)
        .fold(0, |key, digit| key << 4 | u64::from(digit - b'0'))
}
