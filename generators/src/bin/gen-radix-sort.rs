//! Strings for `radix-sort`: `gen-radix-sort FAMILY N WIDTH [SEED]`.

use jurykit_generators::{Args, Error, Output, Random};

const FAMILIES: &str = "leading-zeros, zero-phase, one-bucket, stability, sorted, reversed, \
    past-i64, past-u64, published";
const DIGITS: &str = "0123456789";

fn main() -> Result<(), Error> {
    let mut args = Args::from_env();
    let family: String = args.take("family")?;
    let (n, width): (usize, usize) = (args.take("n")?, args.take("width")?);
    let mut random = args.into_random("gen-radix-sort")?;
    if !(1..=1000).contains(&n) || !(1..=20).contains(&width) {
        return Err(Error::new("n goes from 1 to 1000, and the width from 1 to 20"));
    }

    let mut strings: Vec<String> = (0..n).map(|_| random.word(width, DIGITS)).collect();
    match family.as_str() {
        "leading-zeros" => {
            for string in &mut strings {
                string.drain(..random.int(1..=width));
            }
        }
        "zero-phase" => {
            let place = random.int(0..=width - 1);
            strings.iter_mut().for_each(|string| string.replace_range(place..=place, "0"));
        }
        // In every phase, all the strings fall into one bucket.
        "one-bucket" => strings = vec![strings[0].clone(); n],
        // Only the first phase tells them apart, so every later one must keep its order.
        "stability" => {
            let prefix = random.word(width - 1, DIGITS);
            strings.iter_mut().for_each(|string| string.replace_range(..width - 1, &prefix));
        }
        "sorted" => strings.sort(),
        "reversed" => strings.sort_by(|a, b| b.cmp(a)),
        "past-i64" => strings = around(1 << 63, n, &mut random),
        "past-u64" => strings = around(1 << 64, n, &mut random),
        "published" => strings = published(n)?,
        _ => return Err(Error::new(format!("the families are {FAMILIES}"))),
    }
    if let Some(long) = strings.iter().find(|string| string.len() > width) {
        return Err(Error::new(format!("this family needs a width of at least {}", long.len())));
    }

    let mut out = Output::stdout();
    out.line(n);
    out.lines(strings.iter().map(|string| format!("{string:0>width$}")));
    out.finish()
}

/// The `n` values nearest to `limit`, itself among them, in random order.
fn around(limit: u128, n: usize, random: &mut Random) -> Vec<String> {
    let first = limit - n as u128 / 2;
    random.permutation(n).into_iter().map(|step| (first + step as u128).to_string()).collect()
}

/// One of the two long samples of the original contest. They are the second and third tests of
/// the stream of `java.util.Random(366239)`, each a count, a width and then the digits.
fn published(n: usize) -> Result<Vec<String>, Error> {
    let mut java = JavaRandom::new(366_239);
    let next_test = || -> Vec<String> {
        let count = java.next_int(1000) + 1;
        let width = java.next_int(20) + 1;
        (0..count).map(|_| (0..width).map(|_| java.next_int(10).to_string()).collect()).collect()
    };
    let mut samples = std::iter::repeat_with(next_test).skip(1).take(2);
    samples
        .find(|strings| strings.len() == n)
        .ok_or_else(|| Error::new("the published samples have 59 and 390 strings"))
}

/// The linear congruential generator that the Java platform specifies.
struct JavaRandom(u64);

impl JavaRandom {
    const MULTIPLIER: u64 = 0x5_DEEC_E66D;

    fn new(seed: u64) -> Self {
        Self(seed ^ Self::MULTIPLIER)
    }

    /// `nextInt(bound)`, for a bound that is not a power of two.
    fn next_int(&mut self, bound: u64) -> u64 {
        loop {
            self.0 = self.0.wrapping_mul(Self::MULTIPLIER).wrapping_add(11) % (1 << 48);
            let bits = self.0 >> 17;
            if bits - bits % bound + bound <= 1 << 31 {
                return bits % bound;
            }
        }
    }
}
