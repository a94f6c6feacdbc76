//! What a set of tests should reach: each bound of the spec, and each kind of answer.

use std::collections::BTreeSet;
use std::fmt;

use jurykit_engine::{Case, Result};
use jurykit_spec::{End, Reach};

/// With more different words than this, answers are texts and not choices.
const MOST_WORDS: usize = 8;
/// Among fewer answers than this for each word, the words may be few only by chance.
const ANSWERS_FOR_EACH_WORD: usize = 4;
const LONGEST_WORD: usize = 24;

/// One end of the range of a variable, a length or a sum.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bound {
    pub name: String,
    /// `lower` or `upper`.
    pub end: &'static str,
    /// As the spec has it.
    pub range: String,
}

/// The bounds that an input is on.
pub fn bounds_hit(reaches: Vec<Reach>) -> BTreeSet<Bound> {
    let mut bounds = BTreeSet::new();
    for Reach { name, range, hits_low, hits_high, .. } in reaches {
        for end in [End::Low, End::High] {
            if end.pick(hits_low, hits_high) {
                let end = end.pick("lower", "upper");
                bounds.insert(Bound { name: name.clone(), end, range: range.clone() });
            }
        }
    }
    bounds
}

/// What a line of an answer starts with. Solutions tend to have a branch for each.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AnswerKind {
    /// Such as `YES` or `impossible`.
    Word(String),
    /// Often -1, for "there is none".
    Negative,
    NotNegative,
}

impl AnswerKind {
    /// Names it in `allow`.
    pub fn subject(&self) -> &str {
        match self {
            Self::Word(word) => word,
            Self::Negative => "negative",
            Self::NotNegative => "not-negative",
        }
    }

    /// `None` if the token is no number.
    fn of_number(token: &[u8]) -> Option<AnswerKind> {
        match token {
            [b'-', b'0'..=b'9', ..] if token.iter().any(|digit| matches!(digit, b'1'..=b'9')) => {
                Some(Self::Negative)
            }
            [b'0'..=b'9', ..] | [b'-', b'0', ..] => Some(Self::NotNegative),
            _ => None,
        }
    }
}

impl fmt::Display for AnswerKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Word(word) => write!(f, "`{word}`"),
            Self::Negative => f.write_str("a negative number"),
            Self::NotNegative => f.write_str("a number that is not negative"),
        }
    }
}

/// The kinds in each case's answer. Which words are kinds follows from all the answers together.
pub fn answer_kinds(cases: &[&Case]) -> Result<Vec<BTreeSet<AnswerKind>>> {
    let mut openings = Vec::new();
    for case in cases {
        let answer = case.answer_or_empty();
        openings.extend(first_tokens(&answer.bytes()?).next().map(<[u8]>::to_vec));
    }
    let Some(words) = choice_of_words(&openings) else {
        return Ok(vec![BTreeSet::new(); cases.len()]);
    };
    let kinds = |case: &&Case| Ok(kinds_in(&case.answer_or_empty().bytes()?, &words));
    cases.iter().map(kinds).collect()
}

fn first_tokens(answer: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = answer.split(|&byte| byte == b'\n');
    lines.filter_map(|line| line.split(u8::is_ascii_whitespace).find(|token| !token.is_empty()))
}

/// The words that answers start with, if they are a choice among a few. Otherwise the answers are
/// texts, and even one that looks like a number is of no kind.
fn choice_of_words(openings: &[Vec<u8>]) -> Option<BTreeSet<&[u8]>> {
    let tokens = openings.iter().map(Vec::as_slice);
    let words: BTreeSet<&[u8]> =
        tokens.filter(|token| AnswerKind::of_number(token).is_none()).collect();
    let is_a_choice = words.len() <= MOST_WORDS.min(openings.len() / ANSWERS_FOR_EACH_WORD)
        && words.iter().all(|word| word.len() <= LONGEST_WORD);
    is_a_choice.then_some(words)
}

fn kinds_in(answer: &[u8], words: &BTreeSet<&[u8]>) -> BTreeSet<AnswerKind> {
    let mut kinds = BTreeSet::new();
    for token in first_tokens(answer) {
        if words.contains(token) {
            kinds.insert(AnswerKind::Word(String::from_utf8_lossy(token).into_owned()));
        } else if let Some(kind) = AnswerKind::of_number(token) {
            kinds.insert(kind);
        }
    }
    kinds
}

#[cfg(test)]
mod tests {
    use jurykit_engine::{Answer, Data};

    use super::*;

    /// The kinds of the last answer, after each has come four times.
    fn subjects(answers: &[&str]) -> Vec<String> {
        let case = |text: &&str| {
            Case::new(Data::default(), Answer::Unchecked(text.as_bytes().to_vec().into()))
        };
        let cases: Vec<Case> = answers.repeat(4).iter().map(case).collect();
        let kinds = answer_kinds(&cases.iter().collect::<Vec<_>>()).unwrap();
        kinds.last().unwrap().iter().map(|kind| kind.subject().to_owned()).collect()
    }

    #[test]
    fn a_few_words_are_kinds_on_any_line_but_many_are_text() {
        assert_eq!(subjects(&["NO\n", "YES\nabc\nNO\n-3 x\n"]), ["NO", "YES", "negative"]);
        assert_eq!(subjects(&["a", "b", "c", "d", "e", "f", "g", "h", "i", "7"]), [""; 0]);
        assert_eq!(subjects(&["-0.00\n"]), ["not-negative"]);
    }
}
