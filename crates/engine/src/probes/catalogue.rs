//! All the ways in which the jury's answer is spoilt, to see whether a checker notices.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use jurykit_checkers::text::escape;
use jurykit_text::token_ranges;

use super::example::{Example, number};
use super::probe::{Claim, Probe};
use crate::Data;

/// Text that is neither blank nor part of any answer, and that every language can decode.
pub const JUNK: &[u8] = b"\x7f";
/// How many of the answers' commonest tokens are put in the place of others.
const COMMON_TOKENS: usize = 4;
/// Shorter answers are often permutations by chance.
const MIN_PERMUTATION_TOKENS: usize = 5;
/// So many answers must be permutations before all are taken to be.
const MIN_PERMUTATIONS: usize = 3;
/// Each of this many values of a permutation is written over each of the others.
const REPEATED_VALUES: usize = 4;

/// The probes for a problem whose answers look like these.
pub fn all(examples: &[Example]) -> Vec<Probe<'_>> {
    let kinds = [layouts(), junk(), numbers(), rearranged(), lazy(examples), for_twin()];
    let mut probes: Vec<Probe> = kinds.into_iter().flatten().collect();
    let long: Vec<&Example> =
        examples.iter().filter(|example| example.tokens.len() >= MIN_PERMUTATION_TOKENS).collect();
    let are_permutations = long.iter().all(|example| example.permutation().is_some());
    if long.len() >= MIN_PERMUTATIONS && are_permutations {
        let what = "a permutation with one value written over another";
        probes.push(Probe::many(Claim::Repeat, what, repeats));
    }
    probes
}

/// A dozen spoilt copies of an answer, each with what it is. Some may still be right.
pub(crate) fn quick_outputs(example: &Example) -> Vec<(String, Data)> {
    let mut outputs = Vec::new();
    for probe in all(&[]).iter().filter(|probe| probe.is_quick) {
        outputs.extend(
            probe.outputs(example).into_iter().map(|output| (probe.what.clone(), output.into())),
        );
    }
    outputs
}

fn layouts<'a>() -> Vec<Probe<'a>> {
    let harmless = |what, make: fn(&Example) -> Vec<u8>| Probe::one(Claim::Harmless, what, make);
    vec![
        harmless("the answer without its final newline", |it| {
            it.answer.strip_suffix(b"\n").unwrap_or(&it.answer).to_vec()
        }),
        harmless("the answer with a blank line after it", |it| [&it.answer[..], b"\n"].concat()),
        harmless("the answer with a space at the end of each line", |it| it.with_line_ends(b" \n")),
        harmless("the answer with CRLF line ends", |it| it.with_line_ends(b"\r\n")),
    ]
}

fn junk<'a>() -> Vec<Probe<'a>> {
    let in_token = |what, change: fn(&[u8]) -> Vec<u8>| {
        Probe::each(Claim::Junk, what, move |token| Some(change(token)))
    };
    vec![
        Probe::one(Claim::Junk, "an output of all 256 bytes", |_| (0..=255).collect()).quick(),
        Probe::one(Claim::Junk, "the answer with junk after it", |it| {
            [&it.answer[..], b"\n", JUNK, b"\n"].concat()
        }),
        in_token("junk in place of a token", |_| JUNK.to_vec()),
        in_token("a token with junk at its end", |token| [token, JUNK].concat()),
        in_token("a token with junk for its first character", |token| [JUNK, &token[1..]].concat()),
        in_token("a token with junk for its last character", |token| {
            [&token[..token.len() - 1], JUNK].concat()
        }),
    ]
}

fn numbers<'a>() -> Vec<Probe<'a>> {
    let in_place_of_number = |claim, text: &'static str| {
        let put = move |token: &[u8]| number::<f64>(token).map(|_| text.into());
        Probe::each(claim, format!("`{text}` in place of a number"), put)
    };
    let mut probes = Vec::new();
    for text in ["nan", "inf", "-inf"] {
        probes.push(in_place_of_number(Claim::NotANumber, text));
    }
    for text in ["0", "-1", "1000000007", "1000000000000000000", "100000000000000000000000000000"] {
        probes.push(in_place_of_number(Claim::Unknown, text));
    }
    for (what, step) in [("1 added to", 1), ("1 taken from", -1), ("2^32 added to", 1 << 32)] {
        let add = move |token: &[u8]| {
            Some(number::<i128>(token)?.checked_add(step)?.to_string().into_bytes())
        };
        let what = format!("the answer with {what} an integer");
        probes.push(Probe::each(Claim::Doubtful, what, add));
    }
    probes
}

fn rearranged<'a>() -> Vec<Probe<'a>> {
    vec![
        Probe::one(Claim::Doubtful, "the answer without its last token", |it| {
            it.with(it.last(), b"")
        })
        .quick(),
        Probe::one(Claim::Doubtful, "the answer twice", |it| {
            [&it.answer[..], b"\n", &it.answer].concat()
        })
        .quick(),
        Probe::one(Claim::Unknown, "the answer's tokens in reverse", |it| {
            it.map(|index| it.token(it.last() - index))
        })
        .quick(),
        Probe::one(Claim::Unknown, "the answer's tokens sorted", |it| {
            let mut sorted: Vec<&[u8]> = it.words().collect();
            sorted.sort();
            it.map(|index| sorted[index])
        }),
        Probe::many(Claim::Unknown, "the answer with two tokens swapped", |it| {
            let swapped = |(one, other)| {
                let mut words: Vec<&[u8]> = it.words().collect();
                words.swap(one, other);
                it.map(|index| words[index])
            };
            it.pairs().into_iter().map(swapped).collect()
        }),
        Probe::many(Claim::Doubtful, "the answer with one token written over another", |it| {
            it.pairs().into_iter().map(|(place, source)| it.with(place, it.token(source))).collect()
        }),
    ]
}

fn for_twin<'a>() -> Vec<Probe<'a>> {
    let probe =
        |what, make: fn(&Example) -> Vec<u8>| Probe::one(Claim::ForTwin, what, make).quick();
    vec![
        probe("the answer on one line", |it| it.with_line_ends(b" ")),
        probe("the answer with a word for its first token", |it| it.with(0, b"x")),
        probe("the answer with a huge first token", |it| it.with(0, b"1000000000000000000000")),
        probe("the answer with its first token for its last", |it| it.with(it.last(), it.token(0))),
        probe("the answer's first token throughout", |it| it.map(|_| it.token(0))),
        probe("the answer with its last character changed", |it| {
            let mut changed = it.answer.clone();
            changed[it.tokens[it.last()].end - 1] ^= 1;
            changed
        }),
    ]
}

/// Outputs that ignore the input, wholly or in part.
fn lazy(examples: &[Example]) -> Vec<Probe<'_>> {
    let mut probes = vec![
        Probe::one(Claim::Lazy, "an empty output", |_| Vec::new()).quick(),
        Probe::many(Claim::Lazy, "the end of the input, copied", end_of_input),
    ];
    let answered: Vec<&Example> =
        examples.iter().filter(|example| !example.tokens.is_empty()).collect();
    for &fixed in [answered.first(), answered.last()].into_iter().flatten() {
        let what = "one test's answer, whatever the input";
        probes.push(Probe::one(Claim::Lazy, what, |_| fixed.answer.clone()));
    }
    let common = commonest_tokens(examples);
    for &token in &common {
        probes.push(every_token_replaced(token));
        probes.push(replaced_after_first_line(token));
        let others = common.iter().filter(|&&old| old != token);
        probes.extend(others.map(|old| one_token_replaced(old, token)));
    }
    probes
}

/// The last tokens of the input, laid out as the answer is, if the input has that many.
fn end_of_input(example: &Example) -> Vec<Vec<u8>> {
    let given = token_ranges(&example.input);
    let Some(skipped) = given.len().checked_sub(example.tokens.len()) else {
        return Vec::new();
    };
    vec![example.map(|index| &example.input[given[skipped + index].clone()])]
}

fn every_token_replaced(token: &[u8]) -> Probe<'_> {
    let what = format!("an output of nothing but `{}`", escape(token));
    Probe::one(Claim::Lazy, what, move |example| example.map(|_| token))
}

/// The first line is often the value of the best solution, and the rest is that solution.
fn replaced_after_first_line(token: &[u8]) -> Probe<'_> {
    let what = format!("nothing but `{}` after the first line", escape(token));
    Probe::one(Claim::Doubtful, what, move |example| {
        let first_line = example.answer.iter().take_while(|&&byte| byte != b'\n').count();
        let is_kept = |index: usize| example.tokens[index].start < first_line;
        example.map(|index| if is_kept(index) { example.token(index) } else { token })
    })
}

fn one_token_replaced<'a>(old: &'a [u8], new: &'a [u8]) -> Probe<'a> {
    let what = format!("the answer with each `{}` changed to `{}`", escape(old), escape(new));
    Probe::one(Claim::Doubtful, what, move |example| {
        example.map(|index| if example.token(index) == old { new } else { example.token(index) })
    })
}

/// The tokens that are in the most answers.
fn commonest_tokens(examples: &[Example]) -> Vec<&[u8]> {
    let mut counts: BTreeMap<&[u8], usize> = BTreeMap::new();
    for example in examples {
        for word in example.words().collect::<BTreeSet<_>>() {
            *counts.entry(word).or_default() += 1;
        }
    }
    let mut common: Vec<&[u8]> = counts.keys().copied().collect();
    common.sort_by_key(|word| Reverse(counts[word]));
    common.truncate(COMMON_TOKENS);
    common
}

fn repeats(example: &Example) -> Vec<Vec<u8>> {
    let places = example.permutation().unwrap_or_default().take(REPEATED_VALUES);
    let pairs = places.clone().flat_map(|place| places.clone().map(move |source| (place, source)));
    pairs.map(|(place, source)| example.with(place, example.token(source))).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn words(text: &[u8]) -> Vec<&[u8]> {
        token_ranges(text).into_iter().map(|place| &text[place]).collect()
    }

    proptest! {
        #![proptest_config(jurykit_testing::seeded(256))]

        #[test]
        fn harmless_probes_keep_every_token_and_junk_never_does(input in "[0-9 \n]{0,12}", answer in "[0-3a.é \n-]{0,16}") {
            let answer = answer.as_bytes();
            let example = || Example { input: input.clone().into(), answer: answer.to_vec(), tokens: token_ranges(answer) };
            for probe in all(&[example(), example(), example()]) {
                for output in probe.outputs(&example()) {
                    match probe.claim {
                        Claim::Harmless => prop_assert_eq!(words(&output), words(answer)),
                        Claim::Junk => prop_assert!(output.contains(&JUNK[0])),
                        _ => prop_assert_ne!(&output, answer),
                    }
                }
            }
        }
    }
}
