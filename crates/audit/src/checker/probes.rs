//! The outputs that a checker is tried on, and what its accepting each would mean.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jurykit_checkers::text::escape;
use jurykit_engine::damage::tokens;

use super::answer::{Answer, number};
use crate::bench::Solved;

/// Text that is neither blank nor part of any answer, and that every language can decode.
pub const JUNK: &[u8] = b"\x7f";
/// How many of the answers' commonest tokens are put in the place of others.
const COMMON_TOKENS: usize = 4;

/// What is known of a probe's outputs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    /// Each is right.
    Harmless,
    /// Each is wrong.
    Junk,
    /// Each is wrong, if the token that it replaces must be a number.
    NotANumber,
    /// Each is probably wrong: it repeats a value, and the jury's answers never do.
    Repeat,
    /// They take no solving, so they cannot be right on every input.
    Lazy,
    /// They are probably wrong on some input.
    Doubtful,
    /// Any may be right.
    Unknown,
}

type Make<'a> = Box<dyn Fn(&Answer) -> Vec<Vec<u8>> + Sync + 'a>;

pub struct Probe<'a> {
    pub claim: Claim,
    /// Fits the sentence "the checker accepts …".
    pub what: String,
    make: Make<'a>,
}

impl Probe<'_> {
    /// Its outputs for one case, none of which is the answer itself.
    pub fn outputs(&self, solved: &Solved) -> Vec<Vec<u8>> {
        let answer = Answer::of(solved);
        let applies = !answer.tokens.is_empty() || matches!(self.claim, Claim::Junk | Claim::Lazy);
        let mut outputs = if applies { (self.make)(&answer) } else { Vec::new() };
        outputs.retain(|output| *output != solved.answer);
        outputs.dedup();
        outputs
    }

    /// Whether it has an output for this case, if only the answer itself.
    pub fn applies(&self, solved: &Solved) -> bool {
        !(self.make)(&Answer::of(solved)).is_empty()
    }
}

/// The probes for a problem whose answers look like these.
pub fn all<'a>(cases: &[&'a Solved]) -> Vec<Probe<'a>> {
    let mut list = List(Vec::new());
    list.layouts();
    list.junk();
    list.numbers();
    list.rearranged();
    list.ignoring_the_input(cases);
    let answers: Vec<Answer> = cases
        .iter()
        .map(|solved| Answer::of(solved))
        .filter(|answer| answer.tokens.len() > 4)
        .collect();
    if answers.len() >= 3 && answers.iter().all(|answer| answer.permutation().is_some()) {
        list.many(Claim::Repeat, "a permutation with one value written over another", repeats);
    }
    list.0
}

struct List<'a>(Vec<Probe<'a>>);

impl<'a> List<'a> {
    fn many(
        &mut self,
        claim: Claim,
        what: impl Into<String>,
        make: impl Fn(&Answer) -> Vec<Vec<u8>> + Sync + 'a,
    ) {
        self.0.push(Probe { claim, what: what.into(), make: Box::new(make) });
    }

    fn one(
        &mut self,
        claim: Claim,
        what: impl Into<String>,
        make: impl Fn(&Answer) -> Vec<u8> + Sync + 'a,
    ) {
        self.many(claim, what, move |answer| vec![make(answer)]);
    }

    /// Changes one token at a time, at a few places.
    fn each(
        &mut self,
        claim: Claim,
        what: impl Into<String>,
        change: impl Fn(&[u8]) -> Option<Vec<u8>> + Sync + 'a,
    ) {
        self.many(claim, what, move |answer| {
            let changed = |index| Some(answer.with(index, &change(answer.token(index))?));
            answer.spots().into_iter().filter_map(changed).collect()
        });
    }

    fn layouts(&mut self) {
        let ending = |end: &'static [u8]| {
            move |answer: &Answer| {
                answer.text.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(end)
            }
        };
        self.one(Claim::Harmless, "the answer without its final newline", |it| {
            it.text.strip_suffix(b"\n").unwrap_or(it.text).to_vec()
        });
        self.one(Claim::Harmless, "the answer with a blank line after it", |it| {
            [it.text, b"\n"].concat()
        });
        self.one(
            Claim::Harmless,
            "the answer with a space at the end of each line",
            ending(b" \n"),
        );
        self.one(Claim::Harmless, "the answer with CRLF line ends", ending(b"\r\n"));
    }

    fn junk(&mut self) {
        self.one(Claim::Junk, "an output of all 256 bytes", |_| (0..=255).collect());
        self.one(Claim::Junk, "the answer with junk after it", |it| {
            [it.text, b"\n", JUNK, b"\n"].concat()
        });
        self.each(Claim::Junk, "junk in place of a token", |_| Some(JUNK.to_vec()));
        self.each(Claim::Junk, "a token with junk at its end", |token| {
            Some([token, JUNK].concat())
        });
        self.each(Claim::Junk, "a token with junk for its first character", |token| {
            Some([JUNK, &token[1..]].concat())
        });
        self.each(Claim::Junk, "a token with junk for its last character", |token| {
            Some([&token[..token.len() - 1], JUNK].concat())
        });
    }

    fn numbers(&mut self) {
        let put =
            |text: &'static str| move |token: &[u8]| number::<f64>(token).map(|_| text.into());
        for text in ["nan", "inf", "-inf"] {
            self.each(Claim::NotANumber, format!("`{text}` in place of a number"), put(text));
        }
        for text in
            ["0", "-1", "1000000007", "1000000000000000000", "100000000000000000000000000000"]
        {
            self.each(Claim::Unknown, format!("`{text}` in place of a number"), put(text));
        }
        for (what, step) in [("1 added to", 1), ("1 taken from", -1), ("2^32 added to", 1 << 32)] {
            let add = move |token: &[u8]| {
                Some(number::<i128>(token)?.checked_add(step)?.to_string().into_bytes())
            };
            self.each(Claim::Doubtful, format!("the answer with {what} an integer"), add);
        }
    }

    fn rearranged(&mut self) {
        self.one(Claim::Doubtful, "the answer without its last token", |it| {
            it.with(it.tokens.len() - 1, b"")
        });
        self.one(Claim::Doubtful, "the answer twice", |it| [it.text, b"\n", it.text].concat());
        self.one(Claim::Unknown, "the answer's tokens in reverse", |it| {
            it.map(|index| it.token(it.tokens.len() - 1 - index))
        });
        self.one(Claim::Unknown, "the answer's tokens sorted", |it| {
            let mut sorted: Vec<&[u8]> = it.words().collect();
            sorted.sort();
            it.map(|index| sorted[index])
        });
        self.many(Claim::Unknown, "the answer with two tokens swapped", |it| {
            let swap = |(a, b)| {
                it.map(|index| {
                    it.token(if index == a {
                        b
                    } else if index == b {
                        a
                    } else {
                        index
                    })
                })
            };
            it.pairs().into_iter().map(swap).collect()
        });
        self.many(Claim::Doubtful, "the answer with one token written over another", |it| {
            it.pairs().into_iter().map(|(a, b)| it.with(a, it.token(b))).collect()
        });
    }

    fn ignoring_the_input(&mut self, cases: &[&'a Solved]) {
        self.one(Claim::Lazy, "an empty output", |_| Vec::new());
        self.many(Claim::Lazy, "the end of the input, copied", |it| {
            let given = tokens(it.input);
            let copy = |skipped: usize| it.map(|index| &it.input[given[skipped + index].clone()]);
            given.len().checked_sub(it.tokens.len()).map(copy).into_iter().collect()
        });
        let mut written = cases.iter().filter(|solved| !solved.answer.trim_ascii().is_empty());
        for &other in written.clone().take(1).chain(written.next_back()) {
            self.one(Claim::Lazy, "one test's answer, whatever the input", |_| {
                other.answer.clone()
            });
        }
        let common = commonest(cases);
        for &token in &common {
            let shown = escape(token);
            self.one(Claim::Lazy, format!("an output of nothing but `{shown}`"), move |it| {
                it.map(|_| token)
            });
            self.one(
                Claim::Doubtful,
                format!("nothing but `{shown}` after the first line"),
                move |it| {
                    let end =
                        it.text.iter().position(|&byte| byte == b'\n').unwrap_or(it.text.len());
                    it.map(
                        |index| {
                            if it.tokens[index].start < end { it.token(index) } else { token }
                        },
                    )
                },
            );
            for &old in common.iter().filter(|&&old| old != token) {
                self.one(
                    Claim::Doubtful,
                    format!("the answer with `{shown}` for every `{}`", escape(old)),
                    move |it| {
                        it.map(|index| if it.token(index) == old { token } else { it.token(index) })
                    },
                );
            }
        }
    }
}

/// The tokens that are in the most answers.
fn commonest<'a>(cases: &[&'a Solved]) -> Vec<&'a [u8]> {
    let mut counts: BTreeMap<&[u8], usize> = BTreeMap::new();
    for solved in cases {
        let mut words: Vec<&[u8]> = Answer::of(solved).words().collect();
        words.sort();
        words.dedup();
        words.into_iter().for_each(|word| *counts.entry(word).or_default() += 1);
    }
    let mut common: Vec<&[u8]> = counts.keys().copied().collect();
    common.sort_by_key(|word| Reverse(counts[word]));
    common.truncate(COMMON_TOKENS);
    common
}

fn repeats(answer: &Answer) -> Vec<Vec<u8>> {
    let places = answer.permutation().unwrap_or_default().take(4);
    let pairs = places.clone().flat_map(|a| places.clone().map(move |b| (a, b)));
    pairs.map(|(a, b)| answer.with(a, answer.token(b))).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn harmless_probes_keep_every_token_and_junk_never_does(input in "[0-9 \n]{0,12}", answer in "[0-3a.é \n-]{0,16}") {
            let solved = Solved { input: input.into_bytes(), answer: answer.into_bytes() };
            let words = |text: &[u8]| tokens(text).into_iter().map(|place| text[place].to_vec()).collect::<Vec<_>>();
            for probe in all(&[&solved, &solved, &solved]) {
                for output in probe.outputs(&solved) {
                    match probe.claim {
                        Claim::Harmless => prop_assert_eq!(words(&output), words(&solved.answer)),
                        Claim::Junk => prop_assert!(output.contains(&JUNK[0])),
                        _ => prop_assert_ne!(&output, &solved.answer),
                    }
                }
            }
        }
    }
}
