// The solution `lightest-column.cpp` of `dominoes`, in Rust.
use std::cmp::Reverse;
use std::collections::BinaryHeap;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut tokens = input.split_whitespace();
    let n: usize = tokens.next().unwrap().parse().unwrap();
    let m: usize = tokens.next().unwrap().parse().unwrap();
    let mut count = [0; 3]; // by the number of ones
    for domino in tokens {
        count[domino.matches('1').count()] += 1;
    }

    let mut rows = vec![vec!["00"; m]; n];
    let mut height = vec![0; m];
    for stack in (0..m).cycle().take(count[2]) {
        rows[height[stack]][stack] = "11";
        height[stack] += 1;
    }
    let columns = (0..2 * m).map(|column| Reverse((height[column / 2], column)));
    let mut lightest: BinaryHeap<_> = columns.collect();
    while count[1] > 0 {
        let Reverse((sum, column)) = lightest.pop().unwrap();
        let stack = column / 2;
        if height[stack] == n {
            continue;
        }
        rows[height[stack]][stack] = ["10", "01"][column % 2];
        height[stack] += 1;
        lightest.push(Reverse((sum + 1, column)));
        count[1] -= 1;
    }
    for row in rows {
        println!("{}", row.join(" "));
    }
}
