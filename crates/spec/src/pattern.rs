//! Patterns for strings: regular expressions whose counts are bounded, and may be expressions.

use std::collections::HashSet;
use std::sync::Arc;

use crate::error::Fault;
use crate::expr::{Expr, Op};
use crate::state::State;

/// A set of printable ASCII characters.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Class {
    /// In order.
    pub members: Vec<u8>,
    table: [bool; 256],
}

#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub runs: Vec<Run>,
    /// Whether it can match a space, and so takes the rest of its line.
    pub spaces: bool,
    /// Whether all runs are of classes and at most one varies, so that the length of a string
    /// tells where each run is.
    pub simple: bool,
    /// The first run whose count varies.
    pub elastic: Option<usize>,
    lengths: [Expr; 2],
}

/// A piece, `least` to `most` times.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub piece: Piece,
    pub least: Expr,
    pub most: Expr,
}

#[derive(Clone, Debug)]
pub(crate) enum Piece {
    Class(Arc<Class>),
    Either(Vec<Pattern>),
}

impl Class {
    pub fn new(has: impl Fn(u8) -> bool) -> Self {
        let table = std::array::from_fn(|byte| (32..127).contains(&byte) && has(byte as u8));
        Self { members: (0..=u8::MAX).filter(|&byte| table[usize::from(byte)]).collect(), table }
    }

    #[inline]
    pub fn has(&self, byte: u8) -> bool {
        self.table[usize::from(byte)]
    }

    pub fn tally(&self, text: &[u8]) -> usize {
        text.iter().filter(|&&byte| self.has(byte)).count()
    }
}

impl Piece {
    /// The shortest length for [`Op::Min`], the longest for [`Op::Max`].
    pub fn length(&self, end: Op) -> Expr {
        let Self::Either(patterns) = self else {
            return Expr::Const(1);
        };
        let lengths = patterns.iter().map(|pattern| pattern.length(end));
        lengths.reduce(|a, b| a.with(end, b)).unwrap_or(Expr::Const(0))
    }
}

impl Run {
    pub fn length(&self, end: Op) -> Expr {
        let count = if end == Op::Min { &self.least } else { &self.most };
        count.clone().with(Op::Mul, self.piece.length(end))
    }

    /// The places where this run can end, given those where it can start. Both are in order.
    fn ends(
        &self,
        text: &[u8],
        starts: Vec<usize>,
        state: &mut State,
    ) -> Result<Vec<usize>, Fault> {
        let least = state.eval(&self.least)?;
        let most = state.eval(&self.most)?;
        if least < 0 || most < least {
            return Ok(Vec::new());
        }
        // Turns past the length of the text match nothing, and so change nothing.
        let [least, most] = [least, most].map(|count| count.min(text.len() as i128 + 1) as usize);
        let mut ends = Vec::new();
        match &self.piece {
            Piece::Class(class) => {
                let mut reach = 0;
                for start in starts {
                    reach = reach.max(start);
                    while reach < text.len().min(start + most) && class.has(text[reach]) {
                        reach += 1;
                    }
                    ends.extend((start + least).max(ends.last().map_or(0, |end| end + 1))..=reach);
                }
            }
            Piece::Either(patterns) => {
                let mut places = starts;
                let mut seen = HashSet::new();
                for turn in 0..=most {
                    if turn >= least {
                        places.retain(|&place| seen.insert(place));
                        ends.extend(&places);
                    }
                    if places.is_empty() || turn == most {
                        break;
                    }
                    state.fuel =
                        state.fuel.checked_sub(places.len() as u64).ok_or(Fault::TooLong)?;
                    let mut next = Vec::new();
                    for pattern in patterns {
                        next.extend(pattern.ends(text, places.clone(), state)?);
                    }
                    next.sort_unstable();
                    next.dedup();
                    places = next;
                }
                ends.sort_unstable();
            }
        }
        Ok(ends)
    }
}

impl Pattern {
    pub fn new(runs: Vec<Run>) -> Self {
        let spaces = runs.iter().any(|run| match &run.piece {
            Piece::Class(class) => class.has(b' '),
            Piece::Either(patterns) => patterns.iter().any(|pattern| pattern.spaces),
        });
        let varies = |run: &Run| run.least != run.most;
        let simple = runs.iter().all(|run| matches!(run.piece, Piece::Class(_)))
            && runs.iter().filter(|run| varies(run)).count() <= 1;
        let length =
            |end| runs.iter().fold(Expr::Const(0), |sum, run| sum.with(Op::Add, run.length(end)));
        let lengths = [Op::Min, Op::Max].map(length);
        Self { elastic: runs.iter().position(varies), runs, spaces, simple, lengths }
    }

    /// Whether its counts fix the length.
    pub fn is_rigid(&self) -> bool {
        self.simple && self.elastic.is_none()
    }

    /// The shortest length for [`Op::Min`], the longest for [`Op::Max`].
    pub fn length(&self, end: Op) -> Expr {
        self.lengths[usize::from(end == Op::Max)].clone()
    }

    /// For a simple pattern: hands `see` each class with the places it covers in a string of this
    /// length. False if no string is that long, or once `see` says so.
    #[inline]
    pub fn lay_out(
        &self,
        length: usize,
        state: &mut State,
        mut see: impl FnMut(&Class, std::ops::Range<usize>) -> bool,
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
            if self.elastic == Some(place) {
                count += spare;
                if count > state.eval(&run.most)? {
                    return Ok(false);
                }
            }
            let end = at + count as usize;
            if matches!(&run.piece, Piece::Class(class) if !see(class, at..end)) {
                return Ok(false);
            }
            at = end;
        }
        Ok(at == length)
    }

    #[inline]
    pub fn matches(&self, text: &[u8], state: &mut State) -> Result<bool, Fault> {
        if self.simple {
            self.lay_out(text.len(), state, |class, places| {
                text[places].iter().all(|&byte| class.has(byte))
            })
        } else {
            Ok(self.ends(text, vec![0], state)?.last() == Some(&text.len()))
        }
    }

    /// Follows all ways of matching at once, so that none is ever tried twice.
    fn ends(
        &self,
        text: &[u8],
        starts: Vec<usize>,
        state: &mut State,
    ) -> Result<Vec<usize>, Fault> {
        self.runs.iter().try_fold(starts, |places, run| run.ends(text, places, state))
    }

    /// The characters that may occur anywhere in it, in order.
    pub fn alphabet(&self) -> Vec<u8> {
        let mut all: Vec<u8> = Vec::new();
        for run in &self.runs {
            match &run.piece {
                Piece::Class(class) => all.extend(&class.members),
                Piece::Either(patterns) => all.extend(patterns.iter().flat_map(Self::alphabet)),
            }
        }
        all.sort_unstable();
        all.dedup();
        all
    }

    /// All the expressions in it.
    pub fn counts(&self) -> Vec<&Expr> {
        let mut counts = Vec::new();
        for run in &self.runs {
            counts.extend([&run.least, &run.most]);
            if let Piece::Either(patterns) = &run.piece {
                counts.extend(patterns.iter().flat_map(Self::counts));
            }
        }
        counts
    }
}
