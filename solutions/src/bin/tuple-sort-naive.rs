//! Solves `tuple-sort` by insertion, straight from the definition of the order, in O(n²m).

use std::io;

fn main() -> io::Result<()> {
    let mut sorted: Vec<Vec<u32>> = Vec::new();
    for line in io::stdin().lines().skip(1) {
        let tuple: Vec<u32> = line?.split_whitespace().map(|x| x.parse().unwrap()).collect();
        let place = sorted.iter().filter(|other| precedes(other, &tuple)).count();
        sorted.insert(place, tuple);
    }
    for tuple in sorted {
        let values: Vec<String> = tuple.iter().map(u32::to_string).collect();
        println!("{}", values.join(" "));
    }
    Ok(())
}

/// Whether `a` is the smaller at the first place where the two differ.
fn precedes(a: &[u32], b: &[u32]) -> bool {
    a.iter().zip(b).find(|(x, y)| x != y).is_some_and(|(x, y)| x < y)
}
