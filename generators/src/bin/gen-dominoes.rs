//! Boards for `dominoes`: `gen-dominoes FAMILY N M [SEED]`.
//!
//! Only the numbers of doubles (`11`) and halves (`01`, `10`) matter to the answer, and a
//! uniform board always has about the same share of each. The families choose those numbers.

use jurykit_generators::{Args, Error, Output, Random};

const FAMILIES: &str =
    "below, exact, above, odd, full, unturned, halves, no-halves, doubles, blanks";

fn main() -> Result<(), Error> {
    let mut args = Args::from_env();
    let family: String = args.take("family")?;
    let (n, m): (usize, usize) = (args.take("n")?, args.take("m")?);
    let mut random = args.into_random("gen-dominoes")?;
    if !(1..=1000).contains(&n) || !(1..=1000).contains(&m) {
        return Err(Error::new("n and m go from 1 to 1000"));
    }

    let cells = n * m;
    let (doubles, halves) = match family.as_str() {
        // The optimum steps up just after each multiple of 2m ones; at it, no column has slack.
        "below" => with_ones(2 * m * random.int(1..=n) - 1, cells, &mut random),
        "exact" => with_ones(2 * m * random.int(1..=n), cells, &mut random),
        "above" => with_ones(2 * m * random.int(0..=n - 1) + 1, cells, &mut random),
        // One half is left without a partner.
        "odd" => {
            let halves = 2 * random.int(0..=(cells - 1) / 2) + 1;
            (random.int(0..=cells - halves), halves)
        }
        // With no blanks, a column can run out of rows before it reaches the optimum.
        "full" => {
            let doubles = random.int(0..=cells);
            (doubles, cells - doubles)
        }
        "halves" | "unturned" => (0, cells),
        "no-halves" => (random.int(0..=cells), 0),
        "doubles" => (cells, 0),
        "blanks" => (0, 0),
        _ => return Err(Error::new(format!("the families are {FAMILIES}"))),
    };

    let turns: &[&str] = if family == "unturned" { &["01"] } else { &["01", "10"] };
    let mut board = vec!["11"; doubles];
    board.extend((0..halves).map(|_| random.pick(turns)));
    board.resize(cells, "00");
    random.shuffle(&mut board);

    let mut out = Output::stdout();
    out.line((n, m));
    out.lines(board.chunks(m));
    out.finish()
}

/// Numbers of doubles and halves that fit the board and hold this many ones.
fn with_ones(ones: usize, cells: usize, random: &mut Random) -> (usize, usize) {
    let doubles = random.int(ones.saturating_sub(cells)..=ones / 2);
    (doubles, ones - 2 * doubles)
}
