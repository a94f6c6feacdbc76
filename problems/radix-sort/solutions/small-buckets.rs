//! Crashes: a bucket gets 100 of 1000 random strings, so room for 500 looks like plenty.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut strings: Vec<&str> = input.lines().skip(1).collect();
    let width = strings[0].len();

    println!("Initial array:\n{}\n**********", strings.join(", "));
    let mut buckets = [[""; 500]; 10];
    for phase in 1..=width {
        let mut sizes = [0; 10];
        for string in strings.drain(..) {
            let digit = usize::from(string.as_bytes()[width - phase] - b'0');
            buckets[digit][sizes[digit]] = string;
            sizes[digit] += 1;
        }
        println!("Phase {phase}");
        for (digit, size) in sizes.into_iter().enumerate() {
            let bucket = &buckets[digit][..size];
            let text = if bucket.is_empty() {
                "empty".to_string()
            } else {
                bucket.join(", ")
            };
            println!("Bucket {digit}: {text}");
            strings.extend(bucket);
        }
        println!("**********");
    }
    println!("Sorted array:\n{}", strings.join(", "));
}
