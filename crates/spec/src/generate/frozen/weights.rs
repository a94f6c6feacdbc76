//! Values and letters that pins give a chance, as in `kind="add"@0.9`.

use jurykit_generators::Random;

use crate::bounds::Span;
use crate::model::Weight;

/// The values with a chance may be all that the bounds hold.
const MOST_TRIES_FOR_ANOTHER: usize = 64;

fn roll<'w>(weights: &'w [Weight], random: &mut Random) -> Option<&'w Weight> {
    let mut left = random.below(Weight::ALWAYS);
    for weight in weights {
        match left.checked_sub(weight.millionths) {
            Some(rest) => left = rest,
            None => return Some(weight),
        }
    }
    None
}

/// What chance is left over goes to the other values alike.
pub(super) fn weighted_number(weights: &[Weight], bounds: Span, random: &mut Random) -> i128 {
    if let Some(weight) = roll(weights, random) {
        return bounds.nearest_to(weight.number);
    }
    let mut tries = (0..MOST_TRIES_FOR_ANOTHER).map(|_| random.int(bounds.values()));
    let other = tries.find(|&value| weights.iter().all(|weight| weight.number != value));
    other.unwrap_or(bounds.low)
}

/// A string in place of `text`, which may no longer match. `None` if `text` is a word that has a
/// chance of its own, and it is not its turn.
pub(super) fn weighted_text(
    weights: &[Weight],
    alphabet: &[u8],
    text: &[u8],
    random: &mut Random,
) -> Option<Vec<u8>> {
    if weights.iter().any(|weight| weight.text.len() > 1) {
        return match roll(weights, random) {
            Some(weight) => Some(weight.text.clone()),
            None => weights.iter().all(|weight| weight.text != text).then(|| text.to_vec()),
        };
    }
    let has_no_chance = |letter: &u8| weights.iter().all(|weight| weight.text[0] != *letter);
    let others: Vec<u8> = alphabet.iter().copied().filter(has_no_chance).collect();
    let letter = |old: &u8| match roll(weights, random) {
        Some(weight) => weight.text[0],
        None if has_no_chance(old) || others.is_empty() => *old,
        None => *random.pick(&others),
    };
    Some(text.iter().map(letter).collect())
}
