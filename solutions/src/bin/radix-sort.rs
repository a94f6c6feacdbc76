//! The reference for `radix-sort`: runs the sort and prints each phase, in time linear in the trace.

use std::io::{self, BufWriter, Read, Write};

const RULE: &str = "**********";

fn main() -> io::Result<()> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let mut strings: Vec<&str> = input.split_ascii_whitespace().skip(1).collect();
    let width = strings[0].len();

    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "Initial array:\n{}\n{RULE}", strings.join(", "))?;
    for phase in 1..=width {
        let mut buckets = vec![Vec::new(); 10];
        for string in strings {
            buckets[usize::from(string.as_bytes()[width - phase] - b'0')].push(string);
        }
        writeln!(out, "Phase {phase}")?;
        for (digit, bucket) in buckets.iter().enumerate() {
            let list = if bucket.is_empty() { "empty".to_string() } else { bucket.join(", ") };
            writeln!(out, "Bucket {digit}: {list}")?;
        }
        writeln!(out, "{RULE}")?;
        strings = buckets.concat();
    }
    writeln!(out, "Sorted array:\n{}", strings.join(", "))?;
    out.flush()
}
