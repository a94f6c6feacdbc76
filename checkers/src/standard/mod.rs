//! The checkers that need only the output and the answer, and their names.

mod compare;
mod floats;
mod testlib;

use std::fmt;
use std::str::FromStr;

pub use floats::Floats;
pub use testlib::Testlib;

use crate::reader::is_integer;
use crate::text::{self, decode, trim_end};
use crate::{Outcome, Verdict};

/// A comparison of an output with the jury's answer. It is parsed from its name, and displays as it.
///
/// All read CRLF as LF. Those with plain names call a malformed output a wrong answer.
///
/// ```
/// use jurykit_checkers::Standard;
///
/// let outcome = Standard::Tokens.check(b"1 2\n4\n", b"1 2 3\n");
/// assert_eq!(outcome.message, "line 2, token 1: expected `3`, found `4`");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Standard {
    /// `tokens`: the same tokens, however they are spaced.
    #[default]
    Tokens,
    /// `lines`: the same lines. Blanks at the end of a line or of the file do not matter.
    Lines,
    /// `exact`: the same bytes, the final newline included.
    Exact,
    /// `ignore-case`: the same tokens, with ASCII letters in either case.
    IgnoreCase,
    /// `yes-no`: the same sequence of `yes` and `no`, in either case.
    YesNo,
    /// `integers`: the same sequence of integers, of any size, in canonical form.
    Integers,
    /// `floats:…`: numbers within a tolerance, and the same other tokens.
    Floats(Floats),
    /// `unordered-lines`: the same lines in any order. Trailing blanks and blank lines do not matter.
    UnorderedLines,
    /// `unordered-tokens`: the same tokens in any order.
    UnorderedTokens,
    /// One of testlib's checkers, under its own name.
    Testlib(Testlib),
}

/// A name for every variant, in the order that lists show them.
const NAMED: [(&str, Standard); 19] = [
    ("tokens", Standard::Tokens),
    ("lines", Standard::Lines),
    ("exact", Standard::Exact),
    ("ignore-case", Standard::IgnoreCase),
    ("yes-no", Standard::YesNo),
    ("integers", Standard::Integers),
    ("floats:1e-6", Standard::Floats(Floats::within(1e-6))),
    ("unordered-lines", Standard::UnorderedLines),
    ("unordered-tokens", Standard::UnorderedTokens),
    ("wcmp", Standard::Testlib(Testlib::Wcmp)),
    ("lcmp", Standard::Testlib(Testlib::Lcmp)),
    ("fcmp", Standard::Testlib(Testlib::Fcmp)),
    ("ncmp", Standard::Testlib(Testlib::Ncmp)),
    ("hcmp", Standard::Testlib(Testlib::Hcmp)),
    ("yesno", Standard::Testlib(Testlib::Yesno)),
    ("nyesno", Standard::Testlib(Testlib::Nyesno)),
    ("rcmp4", Standard::Testlib(Testlib::Rcmp4)),
    ("rcmp6", Standard::Testlib(Testlib::Rcmp6)),
    ("rcmp9", Standard::Testlib(Testlib::Rcmp9)),
];

impl Standard {
    /// The names that parse, with `floats:1e-6` standing for every tolerance.
    pub const NAMES: &[&str] = &{
        let mut names = [""; NAMED.len()];
        let mut index = 0;
        while index < names.len() {
            names[index] = NAMED[index].0;
            index += 1;
        }
        names
    };

    /// Judges `output` against `answer`, each [decoded](decode) first, in linear time.
    pub fn check(&self, output: &[u8], answer: &[u8]) -> Outcome {
        let output = &*decode(output);
        let answer = &*decode(answer);
        let pair = compare::Pair { output, answer, malformed: Verdict::WrongAnswer };
        let (Ok(outcome) | Err(outcome)) = match self {
            Self::Tokens => pair.tokens(),
            Self::Lines => pair.lines(|found, expected| trim_end(found) == trim_end(expected)),
            Self::Exact => pair.exact(),
            Self::IgnoreCase => pair.sequence("a token", |_| true, <[u8]>::eq_ignore_ascii_case),
            Self::YesNo => {
                pair.sequence("YES or NO", compare::is_yes_or_no, <[u8]>::eq_ignore_ascii_case)
            }
            Self::Integers => pair.sequence("an integer", is_integer, <[u8]>::eq),
            Self::Floats(floats) => floats.check(pair),
            Self::UnorderedLines => pair.unordered("line", |text| {
                text::lines(text).map(trim_end).filter(|line| !line.is_empty())
            }),
            Self::UnorderedTokens => pair.unordered("token", text::tokens),
            Self::Testlib(testlib) => testlib.check(pair),
        };
        outcome
    }
}

impl FromStr for Standard {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        if let Some(settings) = name.strip_prefix("floats:") {
            return Floats::parse(settings).map(Self::Floats);
        }
        let named = NAMED.iter().find(|(known, _)| *known == name);
        named.map(|(_, standard)| *standard).ok_or_else(|| {
            format!(
                "no standard checker is named `{name}`; the names are {}",
                Self::NAMES.join(", ")
            )
        })
    }
}

impl fmt::Display for Standard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Self::Floats(floats) = self {
            return write!(f, "floats:{}", floats.settings());
        }
        let named = NAMED.iter().find(|(_, standard)| standard == self);
        f.write_str(named.expect("every variant has a name").0)
    }
}
