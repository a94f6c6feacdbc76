//! Asking a validator program for the true bounds.

use super::draft::{Draft, Role};
use super::guesser::Guesser;
use crate::bounds::plan;
use crate::generate::{self, Style};
use crate::model::{Demands, End};
use crate::parse;

/// Says whether an input is valid. `None` if it cannot tell.
pub type Validator<'v> = &'v mut dyn FnMut(&[u8]) -> Option<bool>;

/// If a validator accepts values this large, it has no bound that a setter would state.
const FURTHEST_VALUE: i128 = 1 << 64;
const FURTHEST_SIZE: i128 = 10_000_000;
/// One input with a value may be refused for a rule that the draft lacks, so several are tried.
const TRIES_FOR_A_VALUE: u64 = 4;
const SIZE_OF_A_QUESTION: u64 = 10;
/// The sizes of the random inputs that a finished draft is tested with.
const SIZES_OF_TRIALS: [u64; 5] = [5, 20, 100, 2000, 1_000_000];
const TRIALS_OF_A_SIZE: u64 = 4;

pub(super) fn for_bounds(guesser: &mut Guesser, validator: Validator) {
    for field in 0..guesser.draft.fields.len() {
        let own = &guesser.draft.fields[field];
        let has_own_bounds = !own.is_parent && own.seen.few_words().is_none();
        if own.place.role == Role::Tag || !has_own_bounds || (own.is_text && own.at_most.is_some())
        {
            continue;
        }
        let mut is_confirmed = !own.is_text && own.at_least.is_none() && own.at_most.is_none();
        for end in [End::Low, End::High] {
            is_confirmed &= for_bound(guesser, field, end, validator).is_some();
        }
        guesser.draft.fields[field].is_confirmed = is_confirmed;
    }
}

fn with_bound(draft: &mut Draft, field: usize, end: End, bound: i128) {
    let bounds = &mut draft.fields[field].bounds;
    match end {
        End::Low => bounds.low = bound,
        End::High => bounds.high = bound,
    }
}

/// `None` if the validator has not shown the bound.
fn for_bound(guesser: &mut Guesser, field: usize, end: End, validator: Validator) -> Option<()> {
    let draft = &guesser.draft;
    let own = &draft.fields[field];
    let seen = own.range_seen();
    let is_size = own.is_text || draft.is_count(field) || own.place.role == Role::Unstated;
    let furthest = match end {
        End::Low if own.at_least.is_some() || own.is_symmetric => return None,
        End::Low if own.least_fraction.is_some() => return None,
        End::Low if own.is_text => -1,
        End::Low if is_size => 0,
        End::High if is_size => FURTHEST_SIZE,
        _ => FURTHEST_VALUE,
    };
    // A lower bound is sought as an upper one, with the signs changed.
    let (sign, start) = if end == End::Low { (-1, -seen.low) } else { (1, seen.high) };
    let mut accepts = |value: i128| {
        let mut draft = draft.clone();
        with_bound(&mut draft, field, end, sign * value);
        accepts_pin(&draft, &format!("{}={}", own.name, sign * value), validator)
    };
    if !accepts(start)? {
        return None;
    }
    let Furthest { accepted, is_bound } = furthest_accepted(start, furthest, accepts);
    // No count is below zero, and no string is taken to be empty.
    let is_bound = is_bound || (is_size && end == End::Low && accepted == furthest);
    let guessed = if end == End::Low { -own.bounds.low } else { own.bounds.high };
    // Where the validator has no bound at all, the guess is of more use.
    if is_bound || (guessed < accepted && accepted < furthest) {
        guesser.attempt(|draft| with_bound(draft, field, end, sign * accepted));
    }
    is_bound.then_some(())
}

/// Whether the validator accepts some input with the pin. `None` if no such input can be made.
fn accepts_pin(draft: &Draft, pin: &str, validator: Validator) -> Option<bool> {
    let model = parse::spec(&draft.text()).ok()?;
    let plan = plan(&model, &parse::pins(&model, pin).ok()?);
    for seed in 0..TRIES_FOR_A_VALUE {
        let input = generate::stress_case(&model, &plan, Style::VARIED, SIZE_OF_A_QUESTION, seed);
        if validator(&input.ok()?)? {
            return Some(true);
        }
    }
    Some(false)
}

#[derive(Debug, PartialEq)]
struct Furthest {
    accepted: i128,
    /// Whether the next value is refused.
    is_bound: bool,
}

/// Bounds are mostly round numbers, so it tries those, and after each the one that follows it.
fn furthest_accepted(
    mut accepted: i128,
    furthest: i128,
    mut accepts: impl FnMut(i128) -> Option<bool>,
) -> Furthest {
    let mut refused: Option<i128> = None;
    while accepted < furthest {
        match accepts(accepted + 1) {
            Some(true) => accepted += 1,
            // The value may have to be even, or odd.
            Some(false) if accepted + 2 <= furthest && accepts(accepted + 2) == Some(true) => {
                accepted += 2
            }
            answer => return Furthest { accepted, is_bound: answer.is_some() },
        }
        refused.take_if(|refused| *refused <= accepted);
        while refused != Some(accepted + 1) && accepted < furthest {
            let next = match refused {
                Some(refused) => round_between(accepted, refused),
                None if accepted < -1 => -1,
                None => 10_i128.pow(accepted.max(1).ilog10() + 1).min(furthest),
            };
            if accepts(next) == Some(true) {
                accepted = next;
                break;
            }
            refused = Some(next);
        }
    }
    Furthest { accepted, is_bound: false }
}

/// A round number near the middle of two that are not neighbours.
fn round_between(low: i128, high: i128) -> i128 {
    let unit = 10_i128.pow(((high - low) / 2).ilog10());
    let middle = low.midpoint(high);
    (middle.div_euclid(unit) * unit).clamp(low + 1, high - 1)
}

/// A doubt, if the validator refuses some of the inputs that the draft gives.
pub(super) fn about_random_inputs(draft: &Draft, validator: Validator) -> Option<String> {
    let model = parse::spec(&draft.text()).ok()?;
    let plan = plan(&model, &Demands::default());
    let requests = SIZES_OF_TRIALS
        .into_iter()
        .flat_map(|size| (0..TRIALS_OF_A_SIZE).map(move |it| (size, size + it)));
    let inputs = requests.filter_map(|(size, seed)| {
        generate::stress_case(&model, &plan, Style::VARIED, size, seed).ok()
    });
    let answers: Vec<bool> = inputs.filter_map(|input| validator(&input)).collect();
    let refused = answers.iter().filter(|&&is_valid| !is_valid).count();
    (refused > 0).then(|| {
        format!(
            "the validator refuses {refused} of {} random inputs, so a rule is missing",
            answers.len()
        )
    })
}

#[test]
fn a_bound_is_found_exactly_and_a_round_one_in_few_questions() {
    for (start, bound, most_questions) in [
        (7, 7, 2),
        (5, 200_000, 20),
        (-40, -2, 15),
        (-1, 1_000_000_000, 30),
        (3, 2_147_483_647, 90),
    ] {
        let mut questions = 0;
        let found = furthest_accepted(start, FURTHEST_VALUE, |value| {
            questions += 1;
            Some(value <= bound)
        });
        assert_eq!(found, Furthest { accepted: bound, is_bound: true });
        assert!(questions <= most_questions, "{bound}: {questions}");
    }
    let even = furthest_accepted(4, 10_000, |value| Some(value <= 300 && value % 2 == 0));
    assert_eq!(even.accepted, 300);
    assert!(!furthest_accepted(5, 1000, |_| Some(true)).is_bound);
    assert!(!furthest_accepted(5, 1000, |value| (value <= 50).then_some(true)).is_bound);
}
