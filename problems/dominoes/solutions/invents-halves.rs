//! Wrong: completes the last row of doubles with halves, whether or not there are enough.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let tokens: Vec<&str> = input.split_ascii_whitespace().collect();
    let (n, m): (usize, usize) = (tokens[0].parse().unwrap(), tokens[1].parse().unwrap());
    let count = |face: &str| tokens[2..].iter().filter(|&&domino| domino == face).count();
    let (doubles, halves) = (count("11"), count("01") + count("10"));
    let mut snake = vec!["11"; doubles];
    snake.resize(doubles.next_multiple_of(m).max(doubles + halves), "10");
    snake.resize(n * m, "00");
    for (index, row) in snake.chunks(m).enumerate() {
        let line = row.join(" ");
        println!(
            "{}",
            if index % 2 == 1 {
                line.chars().rev().collect()
            } else {
                line
            }
        );
    }
}
