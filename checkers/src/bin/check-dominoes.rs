//! The checker of `dominoes`: accepts any optimal arrangement of the given dominoes.

use std::process::ExitCode;

use jurykit_checkers::{Checked, Outcome, Protocol, Reader};

/// Dominoes that turning cannot make equal, by their number of ones.
const KINDS: [&str; 3] = ["`00`", "`01` or `10`", "`11`"];

struct Board {
    rows: usize,
    per_row: usize,
    /// How many dominoes there are of each of the [`KINDS`].
    stock: [usize; 3],
}

fn main() -> ExitCode {
    Protocol::Testlib.run(check)
}

pub(crate) fn check(input: &mut Reader, output: &mut Reader, answer: &mut Reader) -> Checked {
    let mut board =
        Board { rows: input.integer("n", 1..)?, per_row: input.integer("m", 1..)?, stock: [0; 3] };
    for (row, place) in board.places() {
        let [left, right] = read_domino(input, row, place)?;
        board.stock[left + right] += 1;
    }
    board.check_arrangement(answer)?;
    board.check_arrangement(output)?;
    Ok(Outcome::accepted(format!("the largest column sum is {}", board.optimum())))
}

impl Board {
    fn places(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let per_row = self.per_row;
        (1..=self.rows).flat_map(move |row| (1..=per_row).map(move |place| (row, place)))
    }

    /// Some column holds at least the average number of ones, and none need hold more.
    fn optimum(&self) -> usize {
        (self.stock[1] + 2 * self.stock[2]).div_ceil(2 * self.per_row)
    }

    fn check_arrangement(&self, reader: &mut Reader) -> Checked<()> {
        let mut used = [0; 3];
        let mut columns = vec![0; 2 * self.per_row];
        for (row, place) in self.places() {
            let [left, right] = read_domino(reader, row, place)?;
            let kind = left + right;
            used[kind] += 1;
            // The totals are equal, so a lost domino always shows as an extra one of another kind.
            if used[kind] > self.stock[kind] {
                return Err(reader.reject(format!(
                    "domino {place} of row {row} is one {} too many: the input has {}",
                    KINDS[kind], self.stock[kind]
                )));
            }
            columns[2 * place - 2] += left;
            columns[2 * place - 1] += right;
        }
        reader.end()?;
        let optimum = self.optimum();
        match (1..).zip(columns).find(|&(_, sum)| sum > optimum) {
            Some((column, sum)) => Err(reader.reject(format!(
                "column {column} is too heavy: its sum is {sum}, and none need exceed {optimum}"
            ))),
            None => Ok(()),
        }
    }
}

fn read_domino(reader: &mut Reader, row: usize, place: usize) -> Checked<[usize; 2]> {
    reader.token_as(format_args!("domino {place} of row {row}"), |token| match *token {
        [left @ (b'0' | b'1'), right @ (b'0' | b'1')] => {
            Some([left, right].map(|half| usize::from(half - b'0')))
        }
        _ => None,
    })
}
