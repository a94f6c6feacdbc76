//! Making inputs. This file walks the spec, and draws a turn again when it comes to a dead end.
//!
//! With [`Style::UNIFORM`] all of this is frozen: any change to what is drawn, or in which order,
//! alters the tests behind every published seed.

mod derive;
mod graph;
mod list;
mod plan;
mod size;
mod span;
mod style;
mod text;
mod value;

use std::collections::HashSet;

use jurykit_generators::Random;

use self::list::Wishes;
pub(crate) use self::plan::Plan;
pub(crate) use self::span::static_span;
use self::span::{Given, Span};
use self::style::Manner;
pub(crate) use self::style::{Counts, EDGES, Shape, Style};
use crate::column::Column;
use crate::error::{Error, Fault};
use crate::expr::Expr;
use crate::filter::{admits, first_broken};
use crate::model::{BlockId, Field, MOST_VALUES, Model, Rule, Sequence, Statement, TOP, VarId};
use crate::read::read;
use crate::replay::print;
use crate::state::{FUEL, State};

/// The size of a stress case when the spec allows more.
const LARGEST: u64 = MOST_VALUES / 2;
/// How much work may go into turns that are thrown away, beyond twenty times the input's size.
const MOST_WASTE: u64 = 1_000_000;

type Step<T = ()> = Result<T, Dead>;

/// A dead end.
#[derive(Clone)]
struct Dead {
    why: Why,
    /// How many times the turn around it is worth drawing again.
    patience: usize,
}

#[derive(Clone)]
enum Why {
    NoValue(VarId),
    Broken(Box<Rule>),
    Fault(Fault),
    TooLarge,
    ReadsBack(Box<crate::InputError>),
}

impl Dead {
    fn new(why: Why) -> Self {
        Self {
            patience: if matches!(why, Why::TooLarge) { 0 } else { 200 },
            why,
        }
    }

    fn no_value(var: VarId) -> Self {
        Self::new(Why::NoValue(var))
    }

    fn fault(fault: Fault) -> Self {
        Self::new(Why::Fault(fault))
    }

    fn explain(self, model: &Model, line: usize) -> Error {
        let error = match self.why {
            Why::NoValue(var) => plan::no_value(model, var),
            Why::Broken(rule) => {
                Error::on_line(rule.line, format!("no random input met `{}`", rule.written))
            }
            Why::Fault(fault) => {
                Error::on_line(line, format!("the spec cannot be followed: {fault}"))
            }
            Why::ReadsBack(error) => Error::on_line(
                error.rule.unwrap_or(line),
                format!("no random input was valid: {}", error.message),
            ),
            Why::TooLarge => {
                return Error::on_line(line, "the input would hold more than 100 million values")
                    .help("pin its counts, or bound their sum");
            }
        };
        error.help("if such inputs exist, write a generator program for them")
    }
}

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
    Maker {
        lender,
        ..Maker::new(model, plan, style, seed)
    }
    .input(size, 1000)
    .ok()
}

/// The bounds tell the largest size, unless rules make counts trade off. Then we try.
pub(crate) fn largest_size(model: &Model, plan: &Plan) -> u64 {
    const TRIAL: u64 = 4_000_000;
    let bound = size::upper_bound(model, plan);
    if !plan
        .draws
        .iter()
        .filter_map(|draw| draw.sizing.as_ref())
        .any(|sizing| sizing.contested)
    {
        return bound;
    }
    let sizes = [Counts::First, Counts::Large].map(|counts| {
        let mut maker = Maker::new(
            model,
            plan,
            Style {
                counts,
                shape: Some(Shape::Uniform),
            },
            0,
        );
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
            seen: plan
                .draws
                .iter()
                .map(|draw| vec![HashSet::new(); draw.unique.len()])
                .collect(),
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
            if !self.may_retry(effort) || matches!(dead.why, Why::TooLarge) {
                return Err(dead.explain(self.model, self.line));
            }
            self.state.undo_turn(&self.model.blocks[TOP].turns);
            self.wishes.fill(Wishes::default());
            (self.spent, self.state.fuel) = (0, FUEL);
            // A listed test is what it says or nothing. A stress case takes any shape and size that work.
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

    fn statements(&mut self, block: BlockId) -> Step {
        for statement in &self.model.blocks[block].statements {
            match statement {
                Statement::Line { fields, line } => {
                    self.line = *line;
                    fields.iter().try_for_each(|field| self.field(field))?;
                }
                Statement::Hidden(var) => {
                    let value = self.number(*var)?;
                    self.state.push(*var, value);
                }
                Statement::Block(inner) => self.block(*inner)?,
                Statement::Require(rule) => {
                    if self.state.eval(&rule.test).unwrap_or(0) == 0 {
                        return Err(Dead::new(Why::Broken(rule.clone().into())));
                    }
                }
            }
        }
        match first_broken(&self.plan.rules, &mut self.state, block) {
            Some(rule) => Err(Dead::new(Why::Broken(rule.clone().into()))),
            None => Ok(()),
        }
    }

    fn block(&mut self, block: BlockId) -> Step {
        let turns = &self.model.blocks[block].turns;
        let course = &self.plan.courses[turns.id];
        self.line = self.model.blocks[block].line;
        let count = self.amount(&turns.count)?;
        self.state.enter(turns);
        let outcome = self.sequence(turns, count, |maker, turn| {
            maker.state.begin_turn(turns);
            if course.tests {
                maker.pick_manners(turns.vars.clone());
            }
            let index = maker.state.push_index(turns, turn).map_err(Dead::fault);
            index
                .and_then(|()| maker.statements(block))
                .inspect_err(|_| maker.state.undo_turn(turns))
        });
        self.state.leave(turns);
        outcome.map(|()| self.after(course))
    }

    #[inline]
    fn field(&mut self, field: &Field) -> Step {
        let Field::Var(var) = *field else {
            self.spend(1);
            return Ok(());
        };
        let (field, draw) = (&self.model.vars[var], &self.plan.draws[var]);
        let Some(items) = &field.array else {
            return self.value(var);
        };
        let (count, course) = (self.amount(&items.count)?, &self.plan.courses[items.id]);
        let alike = items.index.is_none()
            && field.pattern().is_none()
            && draw.sizing.is_none()
            && draw.lean.is_none();
        if count > 0
            && alike
            && draw.is_plain()
            && !draw.firm
            && course.members[0].movable
            && course.budgets.is_empty()
        {
            self.plain_numbers(var, count)?;
            self.spend(count);
        } else {
            self.sequence(items, count, |maker, turn| {
                let index = maker.state.push_index(items, turn).map_err(Dead::fault);
                index.and_then(|()| maker.value(var)).inspect_err(|_| {
                    items.vars.clone().for_each(|part| {
                        maker
                            .state
                            .truncate(part, maker.state.cells[part].start + turn)
                    });
                })
            })?;
        }
        self.after(course);
        Ok(())
    }

    fn value(&mut self, var: VarId) -> Step {
        if let Some(pattern) = self.model.vars[var].pattern() {
            let mut text = std::mem::take(&mut self.buffer);
            self.text(var, pattern, &mut text)?;
            self.state.push_text(var, &text);
            self.spend(text.len().max(1));
            self.buffer = text;
        } else {
            let value = self.number(var)?;
            self.state.push(var, value);
            self.spend(1);
        }
        self.check_unique(var)
    }

    /// Draws the turns of a block or the items of an array. One that fails must undo itself.
    fn sequence(
        &mut self,
        sequence: &Sequence,
        count: usize,
        draw: impl Fn(&mut Self, usize) -> Step,
    ) -> Step {
        let course = &self.plan.courses[sequence.id];
        let outer = (self.limit, self.tries, self.retrying);
        let mut end = self.limit;
        if let Some(costs) = course
            .costs
            .as_ref()
            .filter(|_| course.uneven || count > 1000)
        {
            let given = Given {
                known: sequence.vars.start,
                ..Given::default()
            };
            let [turn, after] = costs.each_ref().map(|cost| {
                cost.span(&mut self.state, &mut self.spans, given)
                    .low
                    .max(0)
            });
            self.checked(turn.saturating_mul(count as i128))?;
            end = end.saturating_sub(after.try_into().unwrap_or(u64::MAX));
        }
        self.before(sequence, course, count)?;
        let mut accounts = self.open_accounts(sequence, course, count)?;
        let outcome = (0..count).try_for_each(|turn| {
            let (spent, later) = (self.spent, count - turn - 1);
            if course.uneven {
                let mut share = end.saturating_sub(spent) / (later as u64 + 1);
                if self.counts == Counts::Varied && later > 0 && course.tests {
                    share = self.random.int(share / 2..=share + share / 2);
                }
                self.limit = spent + share;
            }
            for tries in 0.. {
                let effort = self.effort;
                // When the turn around this one keeps failing, every other try of it drops the shapes.
                (self.tries, self.retrying) = (tries, tries > 0 || outer.1 > 1 && outer.1 % 2 == 0);
                self.allot(&accounts, turn, later);
                let Err(dead) = draw(self, turn) else { break };
                let patience = if sequence.conditional {
                    dead.patience.min(3)
                } else {
                    dead.patience
                };
                if !self.may_retry(effort) || tries >= patience {
                    // What came before is the likelier cause now.
                    return Err(Dead {
                        patience: if sequence.conditional {
                            dead.patience
                        } else {
                            patience.min(4)
                        },
                        ..dead
                    });
                }
                self.spent = spent;
            }
            self.charge(&mut accounts)
        });
        (self.limit, self.tries, self.retrying) = outer;
        outcome
    }
}
