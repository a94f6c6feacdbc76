//! Wrong: sorts the dominoes and lays them along a snake, but never turns one.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let tokens: Vec<&str> = input.split_ascii_whitespace().collect();
    let m: usize = tokens[1].parse().unwrap();
    let mut dominoes = tokens[2..].to_vec();
    dominoes.sort_unstable_by(|a, b| b.cmp(a));
    for (index, row) in dominoes.chunks_mut(m).enumerate() {
        if index % 2 == 1 {
            row.reverse();
        }
        println!("{}", row.join(" "));
    }
}
