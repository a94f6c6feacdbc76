//! Wrong: restores the leading zeros when it prints, but twenty digits do not fit 64 bits.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let strings: Vec<&str> = input.lines().skip(1).collect();
    let width = strings[0].len();
    let append = |value: u64, digit: u8| value.wrapping_mul(10).wrapping_add((digit - b'0').into());
    let mut values: Vec<u64> = strings.iter().map(|s| s.bytes().fold(0, append)).collect();
    let list = |values: &[u64]| {
        values
            .iter()
            .map(|value| format!("{value:0width$}"))
            .collect::<Vec<_>>()
            .join(", ")
    };

    println!("Initial array:\n{}\n**********", list(&values));
    for power in 0..width as u32 {
        let mut buckets = vec![Vec::new(); 10];
        for value in values {
            buckets[(value / 10_u64.pow(power) % 10) as usize].push(value);
        }
        println!("Phase {}", power + 1);
        for (digit, bucket) in buckets.iter().enumerate() {
            let text = if bucket.is_empty() {
                "empty".to_string()
            } else {
                list(bucket)
            };
            println!("Bucket {digit}: {text}");
        }
        println!("**********");
        values = buckets.concat();
    }
    println!("Sorted array:\n{}", list(&values));
}
