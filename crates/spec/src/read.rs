//! The strict validator.

use crate::column::Column;
use crate::complaint::{self, Stop};
use crate::error::{Fault, InputError};
use crate::expr::Expr;
use crate::model::{BlockId, Decimals, Field, Kind, Model, Rule, Sequence, Statement, TOP, VarId};
use crate::number::{self, show};
use crate::pattern::Pattern;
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
    /// Whether each `let` still waits for its first use.
    open: Vec<bool>,
    /// The line of the spec being followed.
    line: usize,
    idle_turns: usize,
    /// A value whose place in the text is wanted.
    sought: Option<(VarId, usize)>,
}

pub(crate) fn read(model: &Model, bytes: &[u8]) -> Result<Vec<Column>, InputError> {
    if bytes.len() > MOST_BYTES {
        let message = "an input may be at most 1 GiB".to_owned();
        return Err(InputError { line: 1, column: 1, message, rule: None });
    }
    read_up_to(model, bytes, None).map_err(|mut stop| {
        // Keeping the place of every value would slow down all the valid inputs.
        if let Some(Err(found)) =
            stop.culprit.map(|culprit| read_up_to(model, bytes, Some(culprit)))
        {
            stop.at = found.at;
        }
        stop.explain(bytes)
    })
}

fn read_up_to(model: &Model, bytes: &[u8], sought: Option<(VarId, usize)>) -> Step<Vec<Column>> {
    let state = State::empty(model);
    let open = vec![false; model.vars.len()];
    let mut reader = Reader { model, bytes, at: 0, state, open, line: 1, idle_turns: 0, sought };
    reader.statements(TOP)?;
    if reader.at < bytes.len() {
        return Err(Box::new(Stop { rule: None, ..*reader.expected("the end of the input") }));
    }
    Ok(reader.state.columns.into_owned())
}

/// Reads a canonical integer of up to 18 digits, with where it ends. All else takes the long way.
#[inline(always)]
fn short_integer(bytes: &[u8], start: usize) -> Option<(i64, usize)> {
    let negative = *bytes.get(start)? == b'-';
    let first = start + usize::from(negative);
    let mut at = first;
    let mut value = 0_i64;
    loop {
        match *bytes.get(at)? {
            digit @ b'0'..=b'9' => {
                value = value.wrapping_mul(10).wrapping_add((digit - b'0').into())
            }
            b' ' | b'\n' => break,
            _ => return None,
        }
        at += 1;
    }
    let canonical = (1..=18).contains(&(at - first)) && (bytes[first] != b'0' || at == start + 1);
    canonical.then_some((if negative { value.wrapping_neg() } else { value }, at))
}

impl<'a> Reader<'a> {
    #[cold]
    fn stop(&self, at: usize, message: String) -> Box<Stop> {
        Box::new(Stop { at, message, rule: Some(self.line), culprit: None })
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
        self.stop(self.at, format!("the spec cannot be followed: {fault}"))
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
            let arm = tags.iter().position(|tag| self.sees(tag, b" \n"));
            1 + arm.ok_or_else(|| self.expected(&format!("one of \"{}\"", tags.join("\", \""))))?
                as i128
        } else {
            self.open[var] = true;
            self.eval(&field.low)?
        };
        self.state.push(var, value);
        Ok(())
    }

    fn bind(&mut self, var: VarId, value: i128, at: usize) -> Step {
        self.open[var] = false;
        self.state.truncate(var, self.state.cells[var].end - 1);
        self.line = self.model.vars[var].line;
        self.keep(var, value, at)
    }

    /// The `let` that this sequence is to bind, if it is still open.
    #[inline]
    fn open_count(&self, sequence: &Sequence) -> Option<VarId> {
        sequence.count.as_var().filter(|&var| self.open[var])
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
        if let Some(var) = self.open_count(turns) {
            let sentinel = Statement::sentinel(after);
            let ended = |reader: &Self| {
                reader.at == reader.bytes.len()
                    || sentinel.as_ref().is_some_and(|line| reader.sees(line, b"\n"))
            };
            // A turn may bind the count itself, as the first row of a square does.
            while self.open[var] && !ended(self) {
                self.turn(block, turn)?;
                turn += 1;
            }
            if self.open[var] {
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
        self.idle_turns += usize::from(self.at == start && !turns.conditional);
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
        let mut first = true;
        for field in fields {
            match field {
                Field::Literal(word) => {
                    let spaced = std::mem::take(&mut first) || self.eat(b' ');
                    if !spaced || !self.sees(word, b" \n") {
                        return Err(self.expected(&format!("\"{word}\"")));
                    }
                    self.at += word.len();
                }
                Field::Var(var) => match &self.model.vars[*var].array {
                    Some(items) => self.array(*var, items, &mut first)?,
                    None => self.value(*var, &mut first)?,
                },
            }
        }
        if self.eat(b'\n') { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    #[inline]
    fn array(&mut self, var: VarId, items: &Sequence, first: &mut bool) -> Step {
        let open = self.open_count(items);
        let count = if open.is_some() { usize::MAX } else { self.count(items)? };
        let start = self.at;
        let mut done = 0;
        if count > 0 && open.is_none() && items.index.is_none() && self.sought.is_none() {
            done = self.plain_integers(var, count, first)?;
        }
        while done < count
            && !(open.is_some() && matches!(self.bytes.get(self.at), None | Some(b'\n')))
        {
            self.state.push_index(items, done).map_err(|fault| self.fault(fault))?;
            self.value(var, first)?;
            done += 1;
        }
        match open {
            Some(open) if self.open[open] => self.bind(open, done as i128, start),
            Some(open) if self.state.cells[open].value != done as i128 => Err(self.stop(
                start,
                format!("this line has {done} items, not {}", self.state.cells[open].value),
            )),
            _ => Ok(()),
        }
    }

    /// The hot loop: reads items for as long as they are short, valid integers, and counts them.
    #[inline]
    fn plain_integers(&mut self, var: VarId, count: usize, first: &mut bool) -> Step<usize> {
        let field = &self.model.vars[var];
        if !matches!(field.kind, Kind::Number(Decimals { most: 0, .. })) {
            return Ok(0);
        }
        let narrow = |bound: i128| bound.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        let low = narrow(self.eval(&field.low)?);
        let high = narrow(self.eval(&field.high)?);
        let bytes = self.bytes;
        let mut at = self.at;
        let mut gap = usize::from(!*first);
        let mut done = 0;
        let column = self.state.column(var);
        while done < count && (gap == 0 || bytes.get(at) == Some(&b' ')) {
            match short_integer(bytes, at + gap) {
                Some((value, end)) if low <= value && value <= high => {
                    column.push(value.into());
                    (at, gap, done) = (end, 1, done + 1);
                }
                _ => break,
            }
        }
        (self.at, *first) = (at, gap == 0);
        self.state.advance(var, done);
        Ok(done)
    }

    fn value(&mut self, var: VarId, first: &mut bool) -> Step {
        if !std::mem::take(first) && !self.eat(b' ') {
            return Err(self.expected(&format!("a space and {}", self.next_name(var))));
        }
        let field = &self.model.vars[var];
        let start = self.at;
        if self.sought == Some((var, self.state.cells[var].end)) {
            return Err(self.stop(start, String::new()));
        }
        if let Some(pattern) = field.pattern() {
            return self.text(var, pattern);
        }
        let decimals = field.decimals();
        let (value, end) = match short_integer(self.bytes, start).filter(|_| decimals.most == 0) {
            Some((value, end)) => (value.into(), end),
            None => {
                let token = self.token(false);
                match number::parse(token, decimals) {
                    Ok(value) => (value, start + token.len()),
                    Err(why) => {
                        return Err(self.expected(&complaint::wanted(
                            &self.next_name(var),
                            field,
                            &why,
                        )));
                    }
                }
            }
        };
        self.at = end;
        self.keep(var, value, start)
    }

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
            if field.low.as_const().and(field.high.as_const()).is_none() {
                message += &format!(", which is {low}..{high} here");
            }
            return Err(self.stop(at, message));
        }
        self.state.push(var, value);
        Ok(())
    }

    #[inline]
    fn token(&self, spaces: bool) -> &'a [u8] {
        let rest = &self.bytes[self.at..];
        let end = rest.iter().position(|&byte| byte == b'\n' || byte == b' ' && !spaces);
        &rest[..end.unwrap_or(rest.len())]
    }

    fn text(&mut self, var: VarId, pattern: &Pattern) -> Step {
        let field = &self.model.vars[var];
        let token = self.token(pattern.spaces);
        if let Some(width) = self.model.width_let(pattern).filter(|&width| self.open[width]) {
            let others = self.eval(&field.low)? - self.state.cells[width].value;
            self.bind(width, (token.len() as i128).saturating_sub(others), self.at)?;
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
