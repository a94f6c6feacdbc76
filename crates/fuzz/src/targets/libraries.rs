//! The public libraries, `generators` and `checkers`.

use jurykit_checkers::{Outcome, Standard, Verdict, check};
use jurykit_generators::{Args, Pattern, TreeShape};
use regex::bytes::RegexBuilder;

use crate::parts::{self, text};

/// A pattern may ask for 100 million characters, which takes as long as a hang.
const MOST_REPEATS: u64 = 1000;

/// Takes a generator's arguments: a pattern, a shape and a seed. A drawn string matches its pattern.
pub fn pattern(bytes: &[u8]) {
    let words: Vec<_> = parts::all(bytes).into_iter().map(text).collect();
    let mut args = Args::new(words.clone());
    let Ok(pattern) = args.take::<Pattern>("pattern") else { return };
    _ = args.take::<TreeShape>("shape");
    let Ok(mut random) = args.into_random("gen") else { return };
    let source = &words[0];
    if product_of_numbers(source) > MOST_REPEATS {
        return;
    }
    let drawn = random.string(&pattern);
    // To a pattern `\x81` is a character. To the regex that we compare with, it is a byte.
    if source.contains("\\x") && !drawn.is_ascii() {
        return;
    }
    if let Ok(regex) = RegexBuilder::new(&format!("^(?:{source})$")).unicode(false).build() {
        assert!(regex.is_match(drawn.as_bytes()), "{drawn:?} does not match");
    }
}

fn product_of_numbers(source: &str) -> u64 {
    let numbers = source.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<u64>);
    numbers.fold(1, |product, number| product.saturating_mul(number.max(1)))
}

pub fn pattern_seeds() -> Vec<Vec<u8>> {
    vec![
        parts::join(&["[A-Z][a-z]{2,9}", "path", "7"]),
        parts::join(&[r"(да|no)?\d{3}[^a-y&&\w].\x41(?:[[:alpha:]]|)", "caterpillar"]),
    ]
}

/// Takes a letter for each call on a reader, and a text. A bad output is never the jury's fault.
pub fn reader(bytes: &[u8]) {
    let [calls, output] = parts::first(bytes);
    let outcome = check(b"", output, b"", |_, output, _| {
        for call in calls {
            match call {
                b'i' => assert!(output.integer::<i64>("an integer", -9..)? >= -9),
                b'u' => _ = output.integer::<u128>("a large integer", ..)?,
                b'r' => assert!(output.real("a real", ..)?.is_finite()),
                b'l' => assert!(!output.line("a line")?.contains(&b'\n')),
                _ => assert!(!output.token("a token")?.is_empty()),
            }
        }
        Ok(Outcome::accepted(""))
    });
    assert_ne!(outcome.verdict, Verdict::JuryFailure);
}

pub fn reader_seeds() -> Vec<Vec<u8>> {
    vec![parts::join(&["iurtll", "-7 18446744073709551616\r\n1.5e3 word\nда нет\n\n"])]
}

/// Takes a checker's name, an answer and an output. An output that equals the answer is not wrong.
pub fn standard(bytes: &[u8]) {
    let [name, answer, output] = parts::first(bytes);
    let Ok(checker) = text(name).parse::<Standard>() else { return };
    assert_eq!(checker.to_string().parse(), Ok(checker));
    checker.check(output, answer);
    let outcome = checker.check(answer, answer);
    assert!(matches!(outcome.verdict, Verdict::Accepted | Verdict::JuryFailure), "{outcome:?}");
}

pub fn standard_seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for &name in Standard::NAMES.iter().chain(&["floats:abs=1e-6,rel=1e-9,ignore-case"]) {
        seeds.push(parts::join(&[name, "1 -20\n0.5\n", "1 -20\r\n0.50001 \n\n"]));
        seeds.push(parts::join(&[name, "YES\n", "yes no"]));
    }
    seeds
}
