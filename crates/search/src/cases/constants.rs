//! The numbers and strings in programs' sources. A program often behaves differently near a
//! modulus, the size of an array or a keyword, so inputs with those values are worth trying.

use std::collections::BTreeSet;
use std::fs;

use jurykit_runner::Program;
use jurykit_text::decode_lossy;

/// Small numbers come up in any case.
const LEAST_CONSTANT: i128 = 8;
/// A longer string is a message, and no value of an input.
const LONGEST_WORD: usize = 32;

/// Both are in order, and hold nothing twice.
pub(crate) struct Constants {
    pub numbers: Vec<i128>,
    pub words: Vec<Vec<u8>>,
}

impl Constants {
    pub fn of<'a>(programs: impl IntoIterator<Item = &'a Program>) -> Constants {
        let mut numbers = BTreeSet::new();
        let mut words = BTreeSet::new();
        for path in programs.into_iter().flat_map(Program::sources) {
            let source = fs::read(path).unwrap_or_default();
            let source = decode_lossy(&source);
            numbers.extend(numbers_in(&source));
            words.extend(words_in(&source).map(Vec::from));
        }
        Constants { numbers: numbers.into_iter().collect(), words: words.into_iter().collect() }
    }
}

/// What stands between quotes of either kind. Taking in a little else does no harm.
pub fn words_in(source: &str) -> impl Iterator<Item = &str> {
    let quoted = |quote| source.lines().flat_map(move |line| line.split(quote).skip(1).step_by(2));
    quoted('"').chain(quoted('\'')).filter(|word| (1..=LONGEST_WORD).contains(&word.len()))
}

/// Each literal, and what literals come to that operators join, as in `1e9 + 7` and `1 << 20`.
pub fn numbers_in(source: &str) -> Vec<i128> {
    let is_in_word = |sign: char| sign.is_alphanumeric() || "_'.".contains(sign);
    let mut constants = Vec::new();
    let mut so_far = None;
    let mut operator = String::new();
    let signs: Vec<char> = source.chars().collect();
    for token in signs.chunk_by(|&a, &b| is_in_word(a) == is_in_word(b)) {
        if !is_in_word(token[0]) {
            operator = token.iter().filter(|sign| !" ()".contains(**sign)).collect();
            continue;
        }
        let literal = literal(&String::from_iter(token));
        let joined = so_far.zip(literal).and_then(|(left, right)| apply(left, &operator, right));
        constants.extend(literal.into_iter().chain(joined));
        so_far = joined.or(literal);
    }
    constants.retain(|constant| (LEAST_CONSTANT..=u64::MAX.into()).contains(constant));
    constants
}

fn literal(word: &str) -> Option<i128> {
    if !word.starts_with(|sign: char| sign.is_ascii_digit()) {
        return None;
    }
    let word = word.replace(['_', '\''], "").to_lowercase();
    // What follows is a suffix, as in `1ll` and `5u64`.
    let digits = word.split(['l', 'u', 'i']).next()?;
    match digits.strip_prefix("0x") {
        Some(hexadecimal) => i128::from_str_radix(hexadecimal, 16).ok(),
        None => digits.parse().ok().or_else(|| Some(digits.parse::<f64>().ok()? as i128)),
    }
}

fn apply(left: i128, operator: &str, right: i128) -> Option<i128> {
    match operator {
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        "**" => left.checked_pow(right.try_into().ok()?),
        "<<" => left.checked_mul(2_i128.checked_pow(right.try_into().ok()?)?),
        _ => None,
    }
}

#[test]
fn literals_are_read_in_the_spellings_of_each_language() {
    for (source, constants) in [
        ("const int P = 998'244'353, x2 = 3;", &[998_244_353][..]),
        ("M = 1e9 + 7", &[1_000_000_000, 1_000_000_007]),
        ("10**9+7", &[10, 9, 1_000_000_000, 1_000_000_007]),
        ("(1LL << 40) - 1", &[40, 1 << 40, (1 << 40) - 1]),
        ("let inf = 0x3f3f_u64; f(20, 30)", &[0x3f3f, 20, 30]),
        ("a100 1e400 9**999 é", &[9, 999]),
    ] {
        assert_eq!(numbers_in(source), constants, "{source}");
    }
}

#[test]
fn strings_and_characters_are_words() {
    let source = "if (s == \"pea soup\" || s[0] == 'q' || s == \"\")\n  puts(\"YES\");";
    assert_eq!(words_in(source).collect::<Vec<_>>(), ["pea soup", "YES", "q"]);
}
