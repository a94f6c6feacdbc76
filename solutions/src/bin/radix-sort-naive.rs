//! Solves `radix-sort` without running it: after phase i, the strings stand in the order of their
//! last i digits, ties in the order of the input. So each bucket is worked out from the input.

use std::io;

fn main() -> io::Result<()> {
    let lines = io::stdin().lines().skip(1).collect::<io::Result<Vec<String>>>()?;
    let mut strings: Vec<&str> = lines.iter().map(|line| line.trim()).collect();
    let width = strings[0].len();

    println!("Initial array:");
    println!("{}", strings.join(", "));
    println!("**********");
    for start in (0..width).rev() {
        println!("Phase {}", width - start);
        for digit in '0'..='9' {
            let mut bucket = strings.clone();
            bucket.retain(|string| string[start..].starts_with(digit));
            bucket.sort_by_key(|string| &string[start..]);
            if bucket.is_empty() {
                bucket.push("empty");
            }
            println!("Bucket {digit}: {}", bucket.join(", "));
        }
        println!("**********");
    }
    strings.sort();
    println!("Sorted array:");
    println!("{}", strings.join(", "));
    Ok(())
}
