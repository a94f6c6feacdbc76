//! Giving the validator programs inputs that are not valid.
//!
//! With a spec, the spec says which inputs those are. Without one, a flaw counts only if no test
//! has it, and only among integers, since a line of free text may hold anything.

use std::ops::Range;

use jurykit_engine::damage::{replaced, tokens};
use jurykit_engine::{Error, Jury, Lane, Result};
use jurykit_spec::Spec;

use crate::bench::Bench;
use crate::findings::{Breach, Rule};

/// How many valid inputs are damaged.
const INPUTS: usize = 6;
/// The share of the audit's time after which no further input is tried.
const UNTIL: f64 = 0.4;

/// A flaw that can be put into an input.
struct Flaw {
    subject: &'static str,
    what: &'static str,
    /// Makes it, at the token given.
    make: fn(&[u8], Range<usize>) -> Option<Vec<u8>>,
    /// Whether an input has it, or the like.
    shows: fn(&[u8]) -> bool,
}

const HUGE: &str = "huge-number";
const FLAWS: [Flaw; 9] = [
    Flaw {
        subject: "doubled-space",
        what: "a doubled space",
        make: |input, token| {
            (input.get(token.end) == Some(&b' ')).then(|| insert(input, token.end, b" "))
        },
        shows: |input| has(input, b"  "),
    },
    Flaw {
        subject: "trailing-space",
        what: "a space at the end of a line",
        make: |input, token| {
            (input.get(token.end) == Some(&b'\n')).then(|| insert(input, token.end, b" "))
        },
        shows: |input| has(input, b" \n"),
    },
    Flaw {
        subject: "joined-lines",
        what: "two lines joined",
        make: |input, token| {
            let next =
                tokens(&input[token.end..]).into_iter().next().filter(|next| next.start == 1)?;
            let fits = input[token.end] == b'\n' && is_integer(&input[token.end..][next]);
            fits.then(|| replaced(input, token.end..token.end + 1, b" "))
        },
        // Only a spec can tell whether the breaks between numbers are fixed.
        shows: |_| true,
    },
    Flaw {
        subject: "blank-line",
        what: "a blank line at the end",
        make: |input, _| Some([input, b"\n"].concat()),
        shows: |input| has(input, b"\n\n"),
    },
    Flaw {
        subject: "no-final-newline",
        what: "no newline at the end",
        make: |input, _| Some(input.strip_suffix(b"\n")?.to_vec()),
        shows: |input| !input.ends_with(b"\n"),
    },
    Flaw {
        subject: "extra-text",
        what: "junk after its end",
        make: |input, _| Some([input, b"\x7fextra\n"].concat()),
        shows: |input| input.contains(&0x7f),
    },
    Flaw {
        subject: "leading-zero",
        what: "a leading zero",
        make: |input, token| {
            input[token.start].is_ascii_digit().then(|| insert(input, token.start, b"0"))
        },
        shows: |input| words(input).any(|word| matches!(word, [b'0', b'0'..=b'9', ..])),
    },
    Flaw {
        subject: "plus-sign",
        what: "a plus sign before a number",
        make: |input, token| {
            input[token.start].is_ascii_digit().then(|| insert(input, token.start, b"+"))
        },
        shows: |input| input.contains(&b'+'),
    },
    Flaw {
        subject: HUGE,
        what: "a number of 25 digits",
        make: |input, token| Some(replaced(input, token, &[b'1'; 25])),
        shows: |input| words(input).any(|word| word.len() > 20),
    },
];

/// Returns how many inputs were tried.
pub fn probe(bench: &Bench) -> Result<u64> {
    let (jury, problem) = (bench.jury, bench.jury.problem);
    let Some(validator) = problem.validators.first() else {
        return Ok(0);
    };
    let mut inputs = flawed(bench)?;
    if let Some(spec) = &problem.spec {
        inputs.extend(past_bounds(spec, &problem.spec_text, bench.options.seed));
    }
    let tried = jury.session.map(
        "probing the validator",
        &inputs,
        |lane, Damaged { subject, what, input }| {
            let spec_says = problem.spec.as_ref().map(|spec| spec.validate(input).err());
            if matches!(spec_says, Some(None)) || bench.cuts_short("the validator", UNTIL) {
                return Ok(0);
            }
            lane.warm = true;
            if !refuses(jury, lane, input)? && !lane.fresh(|lane| refuses(jury, lane, input))? {
                let rule = if spec_says.is_some() {
                    Rule::LAXER_THAN_SPEC
                } else if subject == HUGE {
                    Rule::UNBOUNDED
                } else {
                    Rule::LAX_VALIDATOR
                };
                let mut message = format!("the validator accepts an input with {what}");
                message.extend(spec_says.flatten().map(|error| {
                    format!("\nthe spec refuses line {}: {}", error.line, error.message)
                }));
                bench.findings.add(Breach {
                    subject: subject.clone(),
                    ..Breach::new(rule, &validator.source, input, message)
                })?;
            }
            Ok(1)
        },
    )?;
    Ok(tried.into_iter().sum())
}

/// Whether the validator programs refuse an input. Many do so by failing an assertion.
pub fn refuses(jury: &Jury, lane: &mut Lane, input: &[u8]) -> Result<bool> {
    match jury.run_validators(lane, input, None) {
        Err(Error::Jury(_)) => Ok(true),
        refusal => Ok(refusal?.is_some()),
    }
}

struct Damaged {
    subject: String,
    what: String,
    input: Vec<u8>,
}

fn flawed(bench: &Bench) -> Result<Vec<Damaged>> {
    let has_spec = bench.jury.problem.spec.is_some();
    let mut flaws: Vec<&Flaw> = FLAWS.iter().collect();
    for test in bench.tests.iter().filter(|_| !has_spec) {
        let solved = test.case.load(&bench.jury.session.cache)?;
        flaws.retain(|flaw| !(flaw.shows)(&solved.input));
    }
    let mut damaged = Vec::new();
    for solved in bench.cases().filter_map(|case| case.small()).take(INPUTS) {
        let input = &solved.input[..];
        let mut places = tokens(input);
        // The first tokens are the sizes, and the last ones stand for the data.
        places.drain(places.len().min(5)..places.len().saturating_sub(3).max(places.len().min(5)));
        places.retain(|place| has_spec || words(line_around(input, place.start)).all(is_integer));
        for flaw in &flaws {
            let mut inputs: Vec<Vec<u8>> =
                places.iter().filter_map(|place| (flaw.make)(input, place.clone())).collect();
            inputs.dedup();
            damaged.extend(inputs.into_iter().map(|input| Damaged {
                subject: flaw.subject.into(),
                what: flaw.what.into(),
                input,
            }));
        }
    }
    Ok(damaged)
}

/// Inputs that are in order but for one variable, just past a bound. They come from a copy of the
/// spec with that bound moved, so that a count past its bound has the items to match.
fn past_bounds(spec: &Spec, text: &str, seed: u64) -> Vec<Damaged> {
    let smallest =
        spec.sample(&Default::default(), 8, seed).ok().and_then(|input| spec.validate(&input).ok());
    let mut damaged = Vec::new();
    for reach in smallest.iter().flat_map(|input| spec.reach(input)) {
        let Some((low, high)) = reach.range.split_once("..") else {
            continue;
        };
        let moves = [
            ("min", "lower", format!("({low})-1..{high}")),
            ("max", "upper", format!("{low}..({high})+1")),
        ];
        for (pin, side, range) in moves {
            // Several variables may have the same range; moving another's yields a valid input.
            let made = text.match_indices(&reach.range).filter_map(|(at, old)| {
                let wider =
                    Spec::parse(&[&text[..at], &range, &text[at + old.len()..]].concat()).ok()?;
                let input = wider
                    .sample(&wider.pins(&format!("{}={pin}", reach.name)).ok()?, 8, seed)
                    .ok()?;
                let mut reached = wider.reach(&wider.validate(&input).ok()?).into_iter();
                reached
                    .any(|wide| wide.name == reach.name && wide.range != reach.range)
                    .then_some(input)
            });
            let (subject, what) = (
                format!("{}.{pin}", reach.name),
                format!("`{}` past its {side} bound", reach.name),
            );
            damaged.extend(made.map(|input| Damaged {
                subject: subject.clone(),
                what: what.clone(),
                input,
            }));
        }
    }
    damaged
}

fn insert(input: &[u8], at: usize, text: &[u8]) -> Vec<u8> {
    replaced(input, at..at, text)
}

fn has(input: &[u8], text: &[u8]) -> bool {
    input.windows(text.len()).any(|window| window == text)
}

fn words(input: &[u8]) -> impl Iterator<Item = &[u8]> {
    input.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

fn is_integer(word: &[u8]) -> bool {
    let digits = word.strip_prefix(b"-").unwrap_or(word);
    !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}

fn line_around(input: &[u8], at: usize) -> &[u8] {
    let start = input[..at].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    input[start..].split(|&byte| byte == b'\n').next().unwrap_or_default()
}
