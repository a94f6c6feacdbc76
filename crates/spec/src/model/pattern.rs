//! Patterns for strings: regular expressions whose counts are bounded, and may be expressions.

use std::sync::Arc;

use super::class::Class;
use super::direction::End;
use super::expr::Expr;
use super::op::Op;

#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub runs: Vec<Run>,
    /// Whether it can match a space, and so takes the rest of its line.
    pub has_spaces: bool,
    /// Whether all runs are of classes and at most one varies, so that the length of a string
    /// tells where each run is.
    pub is_simple: bool,
    /// Whether a string is put in lower case before it is matched. Only an output's may be.
    pub ignores_case: bool,
    /// The first run whose count varies.
    pub varying_run: Option<usize>,
    shortest: Expr,
    longest: Expr,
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

impl Piece {
    /// The shortest or the longest length.
    pub fn length(&self, end: End) -> Expr {
        let Self::Either(patterns) = self else {
            return Expr::Const(1);
        };
        let op = end.pick(Op::Min, Op::Max);
        let lengths = patterns.iter().map(|pattern| pattern.length(end));
        lengths.reduce(|a, b| a.with(op, b)).unwrap_or(Expr::Const(0))
    }
}

impl Run {
    /// The shortest or the longest length.
    pub fn length(&self, end: End) -> Expr {
        let count = end.pick(&self.least, &self.most);
        count.clone().with(Op::Mul, self.piece.length(end))
    }

    fn varies(&self) -> bool {
        self.least != self.most
    }
}

impl Pattern {
    pub fn new(runs: Vec<Run>) -> Self {
        let has_spaces = runs.iter().any(|run| match &run.piece {
            Piece::Class(class) => class.has(b' '),
            Piece::Either(patterns) => patterns.iter().any(|pattern| pattern.has_spaces),
        });
        let has_only_classes = runs.iter().all(|run| matches!(run.piece, Piece::Class(_)));
        let varying_runs = runs.iter().filter(|run| run.varies()).count();
        let length =
            |end| runs.iter().fold(Expr::Const(0), |sum, run| sum.with(Op::Add, run.length(end)));
        Self {
            has_spaces,
            ignores_case: false,
            is_simple: has_only_classes && varying_runs <= 1,
            varying_run: runs.iter().position(Run::varies),
            shortest: length(End::Low),
            longest: length(End::High),
            runs,
        }
    }

    /// The same pattern for strings in either case.
    pub fn ignoring_case(self) -> Self {
        let lowered = |run: Run| {
            let piece = match run.piece {
                Piece::Class(class) => {
                    let has = |byte: u8| class.has(byte) || class.has(byte.to_ascii_uppercase());
                    Piece::Class(Class::new(has).into())
                }
                Piece::Either(options) => {
                    Piece::Either(options.into_iter().map(Self::ignoring_case).collect())
                }
            };
            Run { piece, ..run }
        };
        Self { ignores_case: true, ..Self::new(self.runs.into_iter().map(lowered).collect()) }
    }

    /// Whether its counts fix the length.
    pub fn is_rigid(&self) -> bool {
        self.is_simple && self.varying_run.is_none()
    }

    /// The shortest or the longest length.
    pub fn length(&self, end: End) -> Expr {
        end.pick(&self.shortest, &self.longest).clone()
    }

    /// Whether it matches only single characters, as the code of an operation does.
    pub fn is_one_letter(&self) -> bool {
        self.shortest == Expr::Const(1) && self.longest == Expr::Const(1)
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
