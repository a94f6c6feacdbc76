//! The reference for `dominoes`, in O(nm). The problem's `notes.md` proves that it is optimal.

use std::io::{self, Read, Write};

fn main() -> io::Result<()> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let mut tokens = input.split_ascii_whitespace();
    let mut size = || -> usize { tokens.next().unwrap().parse().unwrap() };
    let n = size();
    let m = size();
    let mut doubles = 0;
    let mut halves = 0;
    for domino in tokens {
        doubles += usize::from(domino == "11");
        halves += usize::from(domino == "01" || domino == "10");
    }

    // A stack is the n dominoes above one another, which cover two columns.
    let optimum = (2 * doubles + halves).div_ceil(2 * m);
    let mut stacks = Vec::with_capacity(m);
    for stack in 0..m {
        let own_doubles = doubles / m + usize::from(stack < doubles % m);
        let own_halves = halves.min(n - own_doubles).min(2 * (optimum - own_doubles));
        halves -= own_halves;
        stacks.push((own_doubles, own_halves));
    }

    let mut output = Vec::with_capacity(3 * n * m);
    for row in 0..n {
        for &(doubles, halves) in &stacks {
            output.extend_from_slice(match row.checked_sub(doubles) {
                None => b"11 ",
                Some(half) if half >= halves => b"00 ",
                Some(half) if half % 2 == 0 => b"10 ",
                Some(_) => b"01 ",
            });
        }
        output.pop();
        output.push(b'\n');
    }
    io::stdout().write_all(&output)
}
