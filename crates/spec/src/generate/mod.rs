//! Making inputs. A [`Plan`] says how to draw each variable, and a [`Maker`] follows it.
//!
//! With [`Style::UNIFORM`] all of this is frozen: any change to what is drawn, or in which order,
//! alters the tests behind every published seed.

mod dead;
mod derive;
mod graph;
mod layout;
mod list;
mod plan;
mod size;
mod span;
mod style;
mod text;
mod value;
mod walk;

use std::collections::HashSet;

use jurykit_generators::Random;

use self::dead::{Dead, Step, Why};
use self::list::Wishes;
pub(crate) use self::plan::Plan;
use self::span::Span;
pub(crate) use self::span::static_span;
use self::style::Manner;
pub(crate) use self::style::{Counts, EDGES, Shape, Style};
use crate::column::Column;
use crate::error::{Error, Fault};
use crate::expr::Expr;
use crate::filter::admits;
use crate::model::{MOST_VALUES, Model, TOP};
use crate::read::read;
use crate::replay::print;
use crate::state::{FUEL, State};

/// The size of a stress case when the spec allows more.
const LARGEST: u64 = MOST_VALUES / 2;
/// How much work may go into turns that are thrown away, beyond twenty times the input's size.
const MOST_WASTE: u64 = 1_000_000;

struct Maker<'a> {
    model: &'a Model,
    plan: &'a Plan,
    state: State<'a>,
    random: Random,
    counts: Counts,
    shape: Option<Shape>,
    /// The columns that [`Shape::Borrowed`] takes from.
    lender: &'a [Column],
    // By variable:
    manners: Vec<Manner>,
    wishes: Vec<Wishes>,
    seen: Vec<Vec<HashSet<u64>>>,
    order_starts: Vec<usize>,
    spans: Vec<Span>,
    /// The size so far, and the size at which the current turn should end.
    spent: u64,
    limit: u64,
    /// Values and probes so far, and how many of those were in vain.
    effort: u64,
    waste: u64,
    most_spent: u64,
    /// How often the innermost turn or item has been drawn before.
    tries: usize,
    retrying: bool,
    line: usize,
    buffer: Vec<u8>,
}

pub(crate) fn text(
    model: &Model,
    plan: &Plan,
    style: Style,
    size: u64,
    seed: u64,
) -> Result<Vec<u8>, Error> {
    Maker::new(model, plan, style, seed).input(size, MOST_WASTE)
}

/// A small input, made with little patience, whose values may come from `lender`.
pub(crate) fn variation(
    model: &Model,
    plan: &Plan,
    style: Style,
    size: u64,
    seed: u64,
    lender: &[Column],
) -> Option<Vec<u8>> {
    Maker { lender, ..Maker::new(model, plan, style, seed) }.input(size, 1000).ok()
}

/// The bounds tell the largest size, unless rules make counts trade off. Then we try.
pub(crate) fn largest_size(model: &Model, plan: &Plan) -> u64 {
    const TRIAL: u64 = 4_000_000;
    let bound = size::upper_bound(model, plan);
    if !plan.draws.iter().filter_map(|draw| draw.sizing.as_ref()).any(|sizing| sizing.contested) {
        return bound;
    }
    let sizes = [Counts::First, Counts::Large].map(|counts| {
        let mut maker = Maker::new(model, plan, Style { counts, shape: Some(Shape::Uniform) }, 0);
        maker.limit = TRIAL;
        maker.attempt().map_or(bound, |()| maker.spent)
    });
    Some(sizes[0].max(sizes[1]))
        .filter(|&size| size < TRIAL / 2)
        .map_or(bound, |size| size.clamp(1, bound))
}

impl<'a> Maker<'a> {
    fn new(model: &'a Model, plan: &'a Plan, style: Style, seed: u64) -> Self {
        let vars = model.vars.len();
        let mut state = State::empty(model);
        state.slots = vec![0; plan.slots];
        Self {
            model,
            plan,
            state,
            random: Random::new(seed),
            counts: style.counts,
            shape: style.shape,
            lender: &[],
            manners: vec![Manner::PLAIN; vars],
            wishes: vec![Wishes::default(); vars],
            seen: plan.draws.iter().map(|draw| vec![HashSet::new(); draw.unique.len()]).collect(),
            order_starts: vec![0; vars],
            spans: vec![Span::point(0); vars],
            spent: 0,
            limit: 0,
            effort: 0,
            waste: 0,
            most_spent: 0,
            tries: 0,
            retrying: false,
            line: 1,
            buffer: Vec::new(),
        }
    }

    fn input(mut self, size: u64, most_waste: u64) -> Result<Vec<u8>, Error> {
        if let Some(error) = &self.plan.impossible {
            return Err(error.clone());
        }
        // The limit on waste is counted up to, so less patience is a head start.
        self.waste = MOST_WASTE - most_waste;
        let size = size.min(LARGEST);
        self.limit = size;
        for tries in 1.. {
            let effort = self.effort;
            let dead = match self.attempt().and_then(|()| self.finish()) {
                Ok(text) => return Ok(text),
                Err(dead) => dead,
            };
            if !self.may_retry(effort) || dead.is_final() {
                return Err(dead.explain(self.model, self.line));
            }
            self.state.undo_turn(&self.model.blocks[TOP].turns);
            self.wishes.fill(Wishes::default());
            (self.spent, self.state.fuel) = (0, FUEL);
            // A listed test is what it says or nothing. A stress case may change shape and size.
            if self.counts != Counts::Uniform && tries >= 3 {
                let least = self.counts == Counts::Least && tries < 50;
                (self.counts, self.shape) =
                    (if least { Counts::Least } else { Counts::Varied }, None);
                self.limit = if tries < 6 {
                    size
                } else {
                    self.random.log_uniform(1..=size.max(1) + tries / 20)
                };
            }
        }
        unreachable!("waste grows with each try")
    }

    fn attempt(&mut self) -> Step {
        self.pick_manners(0..self.model.vars.len());
        (self.tries, self.retrying) = (0, false);
        self.statements(TOP)
    }

    fn finish(&mut self) -> Step<Vec<u8>> {
        let text = print(self.model, &self.state.columns);
        if self.plan.recheck {
            let columns =
                read(self.model, &text).map_err(|error| Dead::new(Why::ReadsBack(error.into())))?;
            if let Some((_, rule)) = self
                .plan
                .rules
                .iter()
                .find(|&rule| !admits(self.model, std::slice::from_ref(rule), &columns))
            {
                return Err(Dead::new(Why::Broken(rule.clone().into())));
            }
        }
        Ok(text)
    }

    /// Writes off the effort since an earlier moment.
    fn may_retry(&mut self, since: u64) -> bool {
        self.most_spent = self.most_spent.max(self.spent);
        self.waste += self.effort - since + 4;
        self.effort = since;
        self.waste < MOST_WASTE + 20 * self.most_spent
    }

    #[inline(always)]
    fn eval(&mut self, expr: &Expr) -> Step<i128> {
        self.state.eval(expr).map_err(Dead::fault)
    }

    #[inline]
    fn checked(&self, count: i128) -> Step<usize> {
        match count {
            ..0 => Err(Dead::fault(Fault::NegativeCount)),
            _ if count > i128::from(MOST_VALUES) - i128::from(self.spent) => {
                Err(Dead::new(Why::TooLarge))
            }
            _ => Ok(count as usize),
        }
    }

    #[inline]
    fn amount(&mut self, count: &Expr) -> Step<usize> {
        let count = self.eval(count)?;
        self.checked(count)
    }

    #[inline]
    fn spend(&mut self, size: usize) {
        self.spent += size as u64;
        self.effort += size as u64;
    }
}
