//! Tuples for `tuple-sort`: `gen-tuple-sort FAMILY N M [SEED]`.

use jurykit_generators::{Args, Error, Output, Random};

const FAMILIES: &str = "common-prefix, last-value, duplicates, equal, sorted, reversed, past-u32";

/// A tuple is the first `m` values of one of these; the rest are 0.
type Tuple = [u8; 10];

fn main() -> Result<(), Error> {
    let mut args = Args::from_env();
    let family: String = args.take("family")?;
    let (n, m): (usize, usize) = (args.take("n")?, args.take("m")?);
    let mut random = args.into_random("gen-tuple-sort")?;
    if !(1..=1_000_000).contains(&n) || !(1..=10).contains(&m) {
        return Err(Error::new("n goes from 1 to 1000000, and m from 1 to 10"));
    }

    let stem = tuple(&[], m, &mut random);
    let mut tuples = vec![stem; n];
    match family.as_str() {
        "common-prefix" => {
            tuples.fill_with(|| tuple(&stem[..random.int(m / 2..=m - 1)], m, &mut random));
        }
        "last-value" => tuples.fill_with(|| tuple(&stem[..m - 1], m, &mut random)),
        "duplicates" => {
            let pool: Vec<Tuple> = (0..n.isqrt()).map(|_| tuple(&[], m, &mut random)).collect();
            tuples.fill_with(|| *random.pick(&pool));
        }
        "equal" => {}
        "sorted" | "reversed" => {
            tuples.fill_with(|| tuple(&[], m, &mut random));
            tuples.sort_unstable();
            if family == "reversed" {
                tuples.reverse();
            }
        }
        // Read as a decimal number, a tuple falls on either side of 2^32.
        "past-u32" if m == 10 => {
            let limit = [4, 2, 9, 4, 9, 6, 7, 2, 9, 6];
            tuples.fill_with(|| tuple(&limit[..random.int(0..=m)], m, &mut random));
        }
        "past-u32" => return Err(Error::new("this family needs m = 10")),
        _ => return Err(Error::new(format!("the families are {FAMILIES}"))),
    }

    let mut out = Output::stdout();
    out.line((n, m));
    out.lines(tuples.iter().map(|tuple| &tuple[..m]));
    out.finish()
}

/// A uniform tuple of `m` values among those that start with `prefix`.
fn tuple(prefix: &[u8], m: usize, random: &mut Random) -> Tuple {
    let mut values = Tuple::default();
    values[..prefix.len()].copy_from_slice(prefix);
    values[prefix.len()..m].fill_with(|| random.int(1..=9));
    values
}
