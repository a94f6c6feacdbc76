//! The walk through a spec that validates an input, and reads an output.
//!
//! This follows the statements and blocks. [`super::fields`] reads the values on each line.

use std::ops::Range;

use super::complaint::{self, Stop};
use super::message;
use super::pairing::Pairing;
use super::scanner::{Scanner, Spacing};
use crate::error::{Fault, InputError, InputErrorKind};
use crate::model::{
    BlockId, Derivation, Expr, Formula, Kind, Model, Rule, Sequence, Statement, TOP, VarId,
};
use crate::values::{Column, Place, State};

const MOST_BYTES: usize = 1 << 30;
/// Turns of blocks that read nothing, which the length of the input does not limit.
const MOST_IDLE_TURNS: usize = 10_000_000;

pub(super) type Step<T = ()> = Result<T, Box<Stop>>;

pub(super) struct Reader<'a> {
    pub model: &'a Model,
    pub text: Scanner<'a>,
    pub state: State<'a>,
    pub checks_rules: bool,
    /// Unused for an input.
    pub pairing: Pairing,
    /// By variable: whether it is a `let` that still waits for its first use.
    pub is_unbound: Vec<bool>,
    /// The line of the spec being followed.
    pub line: usize,
    idle_turns: usize,
    pub empty_strings: usize,
    /// A value whose place in the text is wanted. Reading stops there.
    pub sought: Option<Place>,
}

pub(crate) fn read(model: &Model, bytes: &[u8]) -> Result<Vec<Column>, InputError> {
    if bytes.len() > MOST_BYTES {
        let message = "an input may be at most 1 GiB".to_owned();
        let kind = InputErrorKind::Invalid;
        return Err(InputError { line: 1, column: 1, message, rule: None, kind });
    }
    read_up_to(model, bytes, None).map_err(|mut stop| {
        // To keep the place of every value would slow down all valid inputs. So the text is read a
        // second time to find the one that is to blame.
        if stop.culprit.is_some()
            && let Err(at_culprit) = read_up_to(model, bytes, stop.culprit)
        {
            stop.at = at_culprit.at;
        }
        stop.explain(bytes)
    })
}

fn read_up_to(model: &Model, bytes: &[u8], sought: Option<Place>) -> Step<Vec<Column>> {
    let mut reader = Reader::new(State::empty(model), bytes, Spacing::Strict);
    reader.sought = sought;
    reader.statements(TOP)?;
    reader.end()?;
    Ok(reader.state.columns.into_owned())
}

impl<'a> Reader<'a> {
    pub fn new(state: State<'a>, bytes: &'a [u8], spacing: Spacing) -> Self {
        let model = state.model;
        Self {
            model,
            text: Scanner::new(bytes, spacing),
            state,
            checks_rules: true,
            pairing: Pairing::default(),
            is_unbound: vec![false; model.vars.len()],
            line: 1,
            idle_turns: 0,
            empty_strings: 0,
            sought: None,
        }
    }

    pub fn end(&mut self) -> Step {
        if self.text.is_at_end() {
            return Ok(());
        }
        self.text.skip_blanks();
        let end =
            if self.text.is_loose() { "the end of the output" } else { "the end of the input" };
        Err(Box::new(Stop { rule: None, ..*self.expected(end) }))
    }

    /// A rule has failed, on all that has been read.
    #[cold]
    pub fn failure(&self, message: String) -> Box<Stop> {
        let last_byte = self.text.at.saturating_sub(1);
        Box::new(Stop { is_about_a_token: false, ..*self.stop(last_byte, message) })
    }

    #[cold]
    pub fn stop(&self, at: usize, message: String) -> Box<Stop> {
        let kind = InputErrorKind::Invalid;
        Box::new(Stop {
            at,
            message,
            rule: Some(self.line),
            kind,
            culprit: None,
            is_about_a_token: true,
        })
    }

    #[cold]
    pub fn expected(&self, what: &str) -> Box<Stop> {
        self.stop(self.text.at, format!("expected {what}, found {}", self.text.found()))
    }

    #[cold]
    pub fn fault(&self, fault: Fault) -> Box<Stop> {
        let mut stop = self.stop(self.text.at, format!("the spec cannot be followed: {fault}"));
        if fault == Fault::TooManySteps {
            stop.kind = InputErrorKind::TooManySteps;
        }
        stop
    }

    /// The same for a fault in some written part of the spec.
    #[cold]
    fn fault_in(&self, written: &str, fault: Fault) -> Box<Stop> {
        let message = format!("`{written}` cannot be worked out: {fault}");
        Box::new(Stop { kind: self.fault(fault).kind, ..*self.failure(message) })
    }

    #[inline(always)]
    pub fn eval(&mut self, expr: &Expr) -> Step<i128> {
        self.state.eval(expr).map_err(|fault| self.fault(fault))
    }

    #[inline]
    pub fn statements(&mut self, block: BlockId) -> Step {
        self.some_statements(block, 0..self.model.blocks[block].statements.len())
    }

    pub fn some_statements(&mut self, block: BlockId, places: Range<usize>) -> Step {
        let statements = &self.model.blocks[block].statements[places];
        for (place, statement) in statements.iter().enumerate() {
            match statement {
                Statement::Line { fields, line } => {
                    self.line = *line;
                    self.fields(fields)?;
                }
                Statement::Hidden(var) => self.hidden(*var)?,
                Statement::Block(inner) => self.block(*inner, &statements[place + 1..])?,
                Statement::Require(rule) if self.checks_rules => self.require(rule)?,
                Statement::Require(_) => {}
                Statement::Derive(derivation) => self.derive(derivation)?,
                Statement::Judge(judging) => {
                    if self.judge(judging, block)?.is_break() {
                        break;
                    }
                }
            }
        }
        if self.text.is_loose() {
            self.pairing.end_turn(block);
        }
        Ok(())
    }

    fn derive(&mut self, derivation: &Derivation) -> Step {
        let field = &self.model.vars[derivation.var];
        self.line = field.line;
        if let Formula::Jury { own, is_objective } = derivation.formula {
            if self.take_from_jury(derivation, own) {
                return Ok(());
            }
            if !is_objective {
                return Err(self.failure(
                    "the output gives an answer, but the jury says that none exists".to_owned(),
                ));
            }
        }
        self.state.derive(derivation).map_err(|fault| self.fault_in(&field.written, fault))
    }

    fn hidden(&mut self, var: VarId) -> Step {
        let field = &self.model.vars[var];
        self.line = field.line;
        let value = if let Kind::Choice(tags) = &field.kind {
            let Some(arm) = tags.iter().position(|tag| self.text.after(tag).is_some()) else {
                self.text.skip_blanks();
                return Err(self.expected(&format!("one of \"{}\"", tags.join("\", \""))));
            };
            arm as i128 + 1
        } else {
            // A `let` has its least value until its first use tells the real one.
            self.is_unbound[var] = true;
            self.eval(&field.low)?
        };
        self.state.push(var, value);
        Ok(())
    }

    /// Gives a `let` the value that the text at `at` tells.
    pub fn bind(&mut self, var: VarId, value: i128, at: usize) -> Step {
        self.is_unbound[var] = false;
        self.state.truncate(var, self.state.cells[var].end - 1);
        self.line = self.model.vars[var].line;
        self.keep(var, value, at)
    }

    /// The `let` that this sequence is to bind, if nothing has bound it yet.
    #[inline]
    pub fn unbound_count(&self, sequence: &Sequence) -> Option<VarId> {
        sequence.count.as_var().filter(|&var| self.is_unbound[var])
    }

    #[inline]
    pub fn count(&mut self, sequence: &Sequence) -> Step<usize> {
        let count = self.eval(&sequence.count)?;
        if count < 0 {
            return Err(self.stop(self.text.at, format!("a count comes to {count}")));
        }
        Ok(count.try_into().unwrap_or(usize::MAX))
    }

    fn block(&mut self, block: BlockId, after: &[Statement]) -> Step {
        let turns = &self.model.blocks[block].turns;
        self.line = self.model.blocks[block].line;
        self.state.enter(turns);
        if let Some(mirror) = self.model.blocks[block].mirror {
            self.each(block, mirror)?;
            self.state.leave(turns);
            return Ok(());
        }
        let turn = match self.unbound_count(turns) {
            Some(var) => self.turns_until_bound(block, var, after)?,
            None => 0,
        };
        let count = self.count(turns)?;
        if turn > count {
            return Err(
                self.stop(self.text.at, format!("this block came {turn} times, not {count}"))
            );
        }
        (turn..count).try_for_each(|turn| self.turn(block, turn))?;
        self.state.leave(turns);
        Ok(())
    }

    /// Reads turns until the `let` that counts them has a value, and says how many it read. They end
    /// with the text, or at a fixed line that comes `after` the block.
    fn turns_until_bound(
        &mut self,
        block: BlockId,
        var: VarId,
        after: &[Statement],
    ) -> Step<usize> {
        let sentinel = Statement::sentinel(after);
        let has_ended = |text: Scanner| {
            text.is_at_end()
                || sentinel.as_ref().is_some_and(|line| text.after_line(line).is_some())
        };
        let mut turn = 0;
        // A turn may bind the count itself, as the first row of a square does.
        while self.is_unbound[var] && !has_ended(self.text) {
            self.turn(block, turn)?;
            turn += 1;
        }
        if self.is_unbound[var] {
            self.bind(var, turn as i128, self.text.at)?;
        }
        Ok(turn)
    }

    #[inline]
    fn turn(&mut self, block: BlockId, turn: usize) -> Step {
        let turns = &self.model.blocks[block].turns;
        let start = self.text.at;
        self.state.begin_turn(turns);
        self.state.push_index(turns, turn).map_err(|fault| self.fault(fault))?;
        self.statements(block)?;
        if self.text.at == start && !turns.is_conditional {
            self.idle_turns += 1;
        }
        if self.idle_turns > MOST_IDLE_TURNS {
            return Err(
                self.stop(start, "blocks came ten million times and read nothing".to_owned())
            );
        }
        Ok(())
    }

    fn require(&mut self, rule: &Rule) -> Step {
        self.line = rule.line;
        self.state.culprit = None;
        let holds = match self.state.eval(&rule.test) {
            Err(fault) if rule.message.is_some() => return Err(self.fault_in(&rule.written, fault)),
            value => value.map_err(|fault| self.fault(fault))? != 0,
        };
        if holds {
            return Ok(());
        }
        if let Some(message) = &rule.message {
            let culprit = self.state.culprit.filter(|place| self.model.vars[place.var].is_field());
            let message = message::of_rule(rule, message, &mut self.state);
            return Err(Box::new(Stop { culprit, ..*self.failure(message) }));
        }
        let (message, culprit) = complaint::broken(rule, &mut self.state);
        Err(Box::new(Stop { culprit, ..*self.failure(message) }))
    }
}
