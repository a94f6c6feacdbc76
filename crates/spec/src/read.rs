//! The strict validator.

use crate::column::{Column, Place};
use crate::complaint::{self, Stop};
use crate::error::{Fault, InputError, InputErrorKind};
use crate::expr::Expr;
use crate::ids::{BlockId, TOP, VarId};
use crate::model::{Decimals, Field, Kind, Model, Sequence, Statement};
use crate::number::{self, short_integer, show};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::state::State;

const MOST_BYTES: usize = 1 << 30;
/// Turns of blocks that read nothing, which the length of the input does not limit.
const MOST_IDLE_TURNS: usize = 10_000_000;

type Step<T = ()> = Result<T, Box<Stop>>;

struct Reader<'a> {
    model: &'a Model,
    bytes: &'a [u8],
    at: usize,
    state: State<'a>,
    /// Whether the current line has had a value, so that the next one needs a space before it.
    needs_space: bool,
    /// By variable: whether it is a `let` that still waits for its first use.
    is_unbound: Vec<bool>,
    /// The line of the spec being followed.
    line: usize,
    idle_turns: usize,
    /// A value whose place in the text is wanted. Reading stops there.
    sought: Option<Place>,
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
    let mut reader = Reader {
        model,
        bytes,
        at: 0,
        state: State::empty(model),
        needs_space: false,
        is_unbound: vec![false; model.vars.len()],
        line: 1,
        idle_turns: 0,
        sought,
    };
    reader.statements(TOP)?;
    if reader.at < bytes.len() {
        let mut stop = reader.expected("the end of the input");
        stop.rule = None;
        return Err(stop);
    }
    Ok(reader.state.columns.into_owned())
}

impl<'a> Reader<'a> {
    #[cold]
    fn stop(&self, at: usize, message: String) -> Box<Stop> {
        let kind = InputErrorKind::Invalid;
        Box::new(Stop { at, message, rule: Some(self.line), kind, culprit: None })
    }

    #[cold]
    fn expected(&self, what: &str) -> Box<Stop> {
        self.stop(
            self.at,
            format!("expected {what}, found {}", complaint::found(self.bytes, self.at)),
        )
    }

    #[cold]
    fn fault(&self, fault: Fault) -> Box<Stop> {
        let mut stop = self.stop(self.at, format!("the spec cannot be followed: {fault}"));
        if fault == Fault::TooManySteps {
            stop.kind = InputErrorKind::TooManySteps;
        }
        stop
    }

    #[inline(always)]
    fn eval(&mut self, expr: &Expr) -> Step<i128> {
        self.state.eval(expr).map_err(|fault| self.fault(fault))
    }

    #[inline(always)]
    fn eat(&mut self, byte: u8) -> bool {
        let found = self.bytes.get(self.at) == Some(&byte);
        self.at += usize::from(found);
        found
    }

    /// Takes the space before a value, unless it is the first of its line. False if it is missing.
    #[inline(always)]
    fn eat_separator(&mut self) -> bool {
        let is_first = !self.needs_space;
        self.needs_space = true;
        is_first || self.eat(b' ')
    }

    fn is_at_end_of_line(&self) -> bool {
        matches!(self.bytes.get(self.at), None | Some(b'\n'))
    }

    /// Whether `words` come next, followed by one of `ends`.
    fn sees(&self, words: &str, ends: &[u8]) -> bool {
        let after = self.bytes[self.at..].strip_prefix(words.as_bytes());
        after.is_some_and(|after| after.first().is_none_or(|next| ends.contains(next)))
    }

    /// The name of the value that comes next.
    fn next_name(&self, var: VarId) -> String {
        let field = &self.model.vars[var];
        match field.array {
            Some(_) => format!("{}[{}]", field.name, self.state.list(var).len() + 1),
            None => field.name.clone(),
        }
    }

    fn statements(&mut self, block: BlockId) -> Step {
        let statements = &self.model.blocks[block].statements;
        for (place, statement) in statements.iter().enumerate() {
            match statement {
                Statement::Line { fields, line } => {
                    self.line = *line;
                    self.fields(fields)?;
                }
                Statement::Hidden(var) => self.hidden(*var)?,
                Statement::Block(inner) => self.block(*inner, &statements[place + 1..])?,
                Statement::Require(rule) => self.require(rule)?,
            }
        }
        Ok(())
    }

    fn hidden(&mut self, var: VarId) -> Step {
        let field = &self.model.vars[var];
        self.line = field.line;
        let value = if let Kind::Choice(tags) = &field.kind {
            let Some(arm) = tags.iter().position(|tag| self.sees(tag, b" \n")) else {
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
    fn bind(&mut self, var: VarId, value: i128, at: usize) -> Step {
        self.is_unbound[var] = false;
        self.state.truncate(var, self.state.cells[var].end - 1);
        self.line = self.model.vars[var].line;
        self.keep(var, value, at)
    }

    /// The `let` that this sequence is to bind, if nothing has bound it yet.
    #[inline]
    fn unbound_count(&self, sequence: &Sequence) -> Option<VarId> {
        sequence.count.as_var().filter(|&var| self.is_unbound[var])
    }

    #[inline]
    fn count(&mut self, sequence: &Sequence) -> Step<usize> {
        let count = self.eval(&sequence.count)?;
        if count < 0 {
            return Err(self.stop(self.at, format!("a count comes to {count}")));
        }
        Ok(count.try_into().unwrap_or(usize::MAX))
    }

    fn block(&mut self, block: BlockId, after: &[Statement]) -> Step {
        let turns = &self.model.blocks[block].turns;
        self.line = self.model.blocks[block].line;
        self.state.enter(turns);
        let mut turn = 0;
        if let Some(var) = self.unbound_count(turns) {
            let sentinel = Statement::sentinel(after);
            let ended = |reader: &Self| {
                reader.at == reader.bytes.len()
                    || sentinel.as_ref().is_some_and(|line| reader.sees(line, b"\n"))
            };
            // A turn may bind the count itself, as the first row of a square does.
            while self.is_unbound[var] && !ended(self) {
                self.turn(block, turn)?;
                turn += 1;
            }
            if self.is_unbound[var] {
                self.bind(var, turn as i128, self.at)?;
            }
        }
        let count = self.count(turns)?;
        if turn > count {
            return Err(self.stop(self.at, format!("this block came {turn} times, not {count}")));
        }
        (turn..count).try_for_each(|turn| self.turn(block, turn))?;
        self.state.leave(turns);
        Ok(())
    }

    #[inline]
    fn turn(&mut self, block: BlockId, turn: usize) -> Step {
        let turns = &self.model.blocks[block].turns;
        let start = self.at;
        self.state.begin_turn(turns);
        self.state.push_index(turns, turn).map_err(|fault| self.fault(fault))?;
        self.statements(block)?;
        if self.at == start && !turns.is_conditional {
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
        if self.eval(&rule.test)? != 0 {
            return Ok(());
        }
        let (message, culprit) = complaint::broken(rule, &mut self.state);
        Err(Box::new(Stop { culprit, ..*self.stop(self.at.saturating_sub(1), message) }))
    }

    #[inline]
    fn fields(&mut self, fields: &[Field]) -> Step {
        self.needs_space = false;
        for field in fields {
            match field {
                Field::Literal(word) => {
                    if !self.eat_separator() || !self.sees(word, b" \n") {
                        return Err(self.expected(&format!("\"{word}\"")));
                    }
                    self.at += word.len();
                }
                Field::Var(var) => match &self.model.vars[*var].array {
                    Some(items) => self.array(*var, items)?,
                    None => self.value(*var)?,
                },
            }
        }
        if self.eat(b'\n') { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    #[inline]
    fn array(&mut self, var: VarId, items: &Sequence) -> Step {
        if let Some(count) = self.unbound_count(items) {
            return self.array_to_end_of_line(var, items, count);
        }
        let count = self.count(items)?;
        let mut done = 0;
        if count > 0 && items.index.is_none() && self.sought.is_none() {
            done = self.plain_integers(var, count)?;
        }
        (done..count).try_for_each(|place| self.item(var, items, place))
    }

    /// Reads an array whose count is a `let`, and binds that.
    fn array_to_end_of_line(&mut self, var: VarId, items: &Sequence, count: VarId) -> Step {
        let start = self.at;
        let mut done = 0;
        while !self.is_at_end_of_line() {
            self.item(var, items, done)?;
            done += 1;
        }
        if self.is_unbound[count] {
            return self.bind(count, done as i128, start);
        }
        // The length of an item has bound it, as in `s[n]: /[01]{n}/`.
        let expected = self.state.cells[count].value;
        if expected != done as i128 {
            return Err(self.stop(start, format!("this line has {done} items, not {expected}")));
        }
        Ok(())
    }

    #[inline]
    fn item(&mut self, var: VarId, items: &Sequence, place: usize) -> Step {
        self.state.push_index(items, place).map_err(|fault| self.fault(fault))?;
        self.value(var)
    }

    /// The hot loop: reads items for as long as they are short, valid integers, and counts them.
    /// It leaves anything else to [`Self::value`], which can say what is wrong.
    #[inline]
    fn plain_integers(&mut self, var: VarId, count: usize) -> Step<usize> {
        let field = &self.model.vars[var];
        if !matches!(field.kind, Kind::Number(Decimals { most: 0, .. })) {
            return Ok(0);
        }
        let narrow = |bound: i128| bound.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        let low = narrow(self.eval(&field.low)?);
        let high = narrow(self.eval(&field.high)?);
        let bytes = self.bytes;
        let mut at = self.at;
        let mut needs_space = self.needs_space;
        let mut done = 0;
        let column = self.state.column(var);
        while done < count && (!needs_space || bytes.get(at) == Some(&b' ')) {
            let Some((value, end)) = short_integer(bytes, at + usize::from(needs_space)) else {
                break;
            };
            if value < low || high < value {
                break;
            }
            column.push(value.into());
            at = end;
            needs_space = true;
            done += 1;
        }
        self.at = at;
        self.needs_space = needs_space;
        self.state.advance(var, done);
        Ok(done)
    }

    fn value(&mut self, var: VarId) -> Step {
        if !self.eat_separator() {
            return Err(self.expected(&format!("a space and {}", self.next_name(var))));
        }
        let start = self.at;
        if self.sought == Some(Place { var, at: self.state.cells[var].end }) {
            return Err(self.stop(start, String::new()));
        }
        if let Some(pattern) = self.model.vars[var].pattern() {
            return self.text(var, pattern);
        }
        let value = self.number(var)?;
        self.keep(var, value, start)
    }

    #[inline]
    fn number(&mut self, var: VarId) -> Step<i128> {
        let field = &self.model.vars[var];
        let decimals = field.decimals();
        if decimals.most == 0
            && let Some((value, end)) = short_integer(self.bytes, self.at)
        {
            self.at = end;
            return Ok(value.into());
        }
        let token = self.token();
        let value = number::parse(token, decimals)
            .map_err(|why| self.expected(&complaint::wanted(&self.next_name(var), field, &why)))?;
        self.at += token.len();
        Ok(value)
    }

    /// Stores a number that stands at `at`, if it is within its bounds.
    #[inline]
    fn keep(&mut self, var: VarId, value: i128, at: usize) -> Step {
        let field = &self.model.vars[var];
        let low = self.eval(&field.low)?;
        let high = self.eval(&field.high)?;
        if value < low || high < value {
            let [value, low, high] =
                [value, low, high].map(|value| show(value, field.decimals().most));
            let mut message =
                format!("{} is {value}, outside {}", self.next_name(var), field.written);
            if field.low.as_const().is_none() || field.high.as_const().is_none() {
                message += &format!(", which is {low}..{high} here");
            }
            return Err(self.stop(at, message));
        }
        self.state.push(var, value);
        Ok(())
    }

    #[inline]
    fn token(&self) -> &'a [u8] {
        self.bytes[self.at..].split(|&byte| byte == b' ' || byte == b'\n').next().unwrap_or(&[])
    }

    fn rest_of_line(&self) -> &'a [u8] {
        self.bytes[self.at..].split(|&byte| byte == b'\n').next().unwrap_or(&[])
    }

    fn text(&mut self, var: VarId, pattern: &Pattern) -> Step {
        let field = &self.model.vars[var];
        let token = if pattern.has_spaces { self.rest_of_line() } else { self.token() };
        if let Some(width) = self.model.width_let(pattern)
            && self.is_unbound[width]
        {
            let other_runs = self.eval(&field.low)? - self.state.cells[width].value;
            self.bind(width, (token.len() as i128).saturating_sub(other_runs), self.at)?;
            self.line = field.line;
        }
        if !pattern.matches(token, &mut self.state).map_err(|fault| self.fault(fault))? {
            let lengths = [self.eval(&field.low)?, self.eval(&field.high)?];
            let (offset, detail) = complaint::mismatch(token, pattern, lengths);
            let message =
                format!("{} does not match {}: {detail}", self.next_name(var), field.written);
            return Err(self.stop(self.at + offset, message));
        }
        self.at += token.len();
        self.state.push_text(var, token);
        Ok(())
    }
}
