//! Too slow: the partition sends every tuple that equals the pivot to one side.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut tuples: Vec<(u64, &str)> = input
        .lines()
        .skip(1)
        .map(|line| (key(line), line))
        .collect();
    quicksort(&mut tuples);
    println!(
        "{}",
        tuples
            .iter()
            .map(|tuple| tuple.1)
            .collect::<Vec<_>>()
            .join("\n")
    );
}

fn quicksort(mut tuples: &mut [(u64, &str)]) {
    while tuples.len() > 1 {
        let last = tuples.len() - 1;
        tuples.swap(last / 2, last);
        let mut smaller = 0;
        for place in 0..last {
            if tuples[place].0 < tuples[last].0 {
                tuples.swap(place, smaller);
                smaller += 1;
            }
        }
        tuples.swap(smaller, last);
        let (left, right) = tuples.split_at_mut(smaller);
        quicksort(left);
        tuples = &mut right[1..];
    }
}

fn key(line: &str) -> u64 {
    line.bytes()
        .step_by(2)
        .fold(0, |key, digit| key << 4 | u64::from(digit - b'0'))
}
