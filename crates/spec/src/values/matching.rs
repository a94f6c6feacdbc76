//! Matching a string against a pattern.

use std::collections::HashSet;
use std::ops::Range;

use super::state::State;
use crate::error::Fault;
use crate::model::{Class, Pattern, Piece, Run};

impl Pattern {
    #[inline]
    pub fn matches(&self, text: &[u8], state: &mut State) -> Result<bool, Fault> {
        if self.is_simple {
            return self.lay_out(text.len(), state, |class, places| {
                text[places].iter().all(|&byte| class.has(byte))
            });
        }
        let ends = self.ends(text, vec![0], state)?;
        Ok(ends.last() == Some(&text.len()))
    }

    /// For a simple pattern: hands `see` each class with the places it covers in a string of this
    /// length. False if no string is that long, or once `see` returns false.
    #[inline]
    pub fn lay_out(
        &self,
        length: usize,
        state: &mut State,
        mut see: impl FnMut(&Class, Range<usize>) -> bool,
    ) -> Result<bool, Fault> {
        let mut spare = length as i128;
        for run in &self.runs {
            let least = state.eval(&run.least)?;
            if !(0..=spare).contains(&least) {
                return Ok(false);
            }
            spare -= least;
        }
        let mut at = 0;
        for (place, run) in self.runs.iter().enumerate() {
            let mut count = state.eval(&run.least)?;
            if self.varying_run == Some(place) {
                count += spare;
                if count > state.eval(&run.most)? {
                    return Ok(false);
                }
            }
            let end = at + count as usize;
            if let Piece::Class(class) = &run.piece
                && !see(class, at..end)
            {
                return Ok(false);
            }
            at = end;
        }
        Ok(at == length)
    }

    /// The places where the pattern can end, given those where it can start. Both are in order.
    ///
    /// All ways of matching are followed at once, so that none is ever tried twice.
    fn ends(
        &self,
        text: &[u8],
        starts: Vec<usize>,
        state: &mut State,
    ) -> Result<Vec<usize>, Fault> {
        self.runs.iter().try_fold(starts, |places, run| ends_of_run(run, text, places, state))
    }
}

/// How many times a piece may come.
#[derive(Clone, Copy)]
struct Times {
    least: usize,
    most: usize,
}

fn ends_of_run(
    run: &Run,
    text: &[u8],
    starts: Vec<usize>,
    state: &mut State,
) -> Result<Vec<usize>, Fault> {
    let least = state.eval(&run.least)?;
    let most = state.eval(&run.most)?;
    if least < 0 || most < least {
        return Ok(Vec::new());
    }
    // Turns past the length of the text match nothing, and so change nothing.
    let within_text = |count: i128| count.min(text.len() as i128 + 1) as usize;
    let times = Times { least: within_text(least), most: within_text(most) };
    match &run.piece {
        Piece::Class(class) => Ok(ends_of_class(class, times, text, &starts)),
        Piece::Either(patterns) => ends_of_group(patterns, times, text, starts, state),
    }
}

/// Takes linear time: the furthest end only ever moves forward.
fn ends_of_class(class: &Class, times: Times, text: &[u8], starts: &[usize]) -> Vec<usize> {
    let mut ends: Vec<usize> = Vec::new();
    let mut furthest = 0;
    for &start in starts {
        furthest = furthest.max(start);
        while furthest < text.len().min(start + times.most) && class.has(text[furthest]) {
            furthest += 1;
        }
        let first_unlisted = ends.last().map_or(0, |end| end + 1);
        ends.extend((start + times.least).max(first_unlisted)..=furthest);
    }
    ends
}

fn ends_of_group(
    patterns: &[Pattern],
    times: Times,
    text: &[u8],
    starts: Vec<usize>,
    state: &mut State,
) -> Result<Vec<usize>, Fault> {
    let mut ends = Vec::new();
    let mut places = starts;
    let mut seen = HashSet::new();
    for turn in 0..=times.most {
        if turn >= times.least {
            // A place that fewer turns have reached has been followed already.
            places.retain(|&place| seen.insert(place));
            ends.extend(&places);
        }
        if places.is_empty() || turn == times.most {
            break;
        }
        state.take_steps(places.len())?;
        let mut next = Vec::new();
        for pattern in patterns {
            next.extend(pattern.ends(text, places.clone(), state)?);
        }
        next.sort_unstable();
        next.dedup();
        places = next;
    }
    ends.sort_unstable();
    Ok(ends)
}
