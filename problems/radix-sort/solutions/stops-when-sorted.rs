//! Wrong: saves the remaining phases once the array is in order.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut strings: Vec<&str> = input.lines().skip(1).collect();
    let width = strings[0].len();

    println!("Initial array:\n{}\n**********", strings.join(", "));
    for phase in 1..=width {
        let mut buckets = vec![Vec::new(); 10];
        for string in strings {
            buckets[usize::from(string.as_bytes()[width - phase] - b'0')].push(string);
        }
        println!("Phase {phase}");
        for (digit, bucket) in buckets.iter().enumerate() {
            let text = if bucket.is_empty() {
                "empty".to_string()
            } else {
                bucket.join(", ")
            };
            println!("Bucket {digit}: {text}");
        }
        println!("**********");
        strings = buckets.concat();
        if strings.windows(2).all(|pair| pair[0] <= pair[1]) {
            break;
        }
    }
    println!("Sorted array:\n{}", strings.join(", "));
}
