//! Wrong: fills every row from the left, so the halves pile onto the columns of the last doubles.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let tokens: Vec<&str> = input.split_ascii_whitespace().collect();
    let (n, m): (usize, usize) = (tokens[0].parse().unwrap(), tokens[1].parse().unwrap());
    let count = |face: &str| tokens[2..].iter().filter(|&&domino| domino == face).count();
    let (doubles, halves) = (count("11"), count("01") + count("10"));
    for row in 0..n {
        let half = ["10", "01"][row % 2];
        let domino = |place| match place {
            _ if place < doubles => "11",
            _ if place < doubles + halves => half,
            _ => "00",
        };
        println!(
            "{}",
            (row * m..(row + 1) * m)
                .map(domino)
                .collect::<Vec<_>>()
                .join(" ")
        );
    }
}
