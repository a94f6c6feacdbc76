//! Solves `dominoes` by trying every arrangement. Fast enough for about a dozen dominoes.

use std::io::{self, Read};

/// Each face with its number of ones, which is also its kind.
const FACES: [(&str, usize); 4] = [("11", 2), ("10", 1), ("01", 1), ("00", 0)];

fn main() -> io::Result<()> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let tokens: Vec<&str> = input.split_ascii_whitespace().collect();
    let m: usize = tokens[1].parse().unwrap();
    let mut unused = [0; 3];
    for domino in &tokens[2..] {
        unused[domino.matches('1').count()] += 1;
    }

    let mut best = (usize::MAX, Vec::new());
    search(&mut Vec::new(), unused, m, &mut best);
    for row in best.1.chunks(m) {
        println!("{}", row.join(" "));
    }
    Ok(())
}

/// Completes `board` in every way, keeping in `best` the least largest column sum and its board.
fn search<'a>(
    board: &mut Vec<&'a str>,
    unused: [usize; 3],
    m: usize,
    best: &mut (usize, Vec<&'a str>),
) {
    let largest = largest_column_sum(board, m);
    if largest >= best.0 {
        return;
    }
    if unused == [0; 3] {
        *best = (largest, board.clone());
    }
    for (face, kind) in FACES {
        if unused[kind] > 0 {
            let mut rest = unused;
            rest[kind] -= 1;
            board.push(face);
            search(board, rest, m, best);
            board.pop();
        }
    }
}

fn largest_column_sum(board: &[&str], m: usize) -> usize {
    let mut sums = vec![0; 2 * m];
    for (place, digit) in board.iter().flat_map(|domino| domino.chars()).enumerate() {
        sums[place % (2 * m)] += usize::from(digit == '1');
    }
    sums.into_iter().max().unwrap()
}
