//! Reading the values on one line: words, numbers, strings and arrays of them.

use super::complaint;
use super::reader::{Reader, Step};
use crate::model::{Field, Pattern, Sequence, VarId};
use crate::values::Place;
use crate::values::number::{self, Misspelt, short_integer, show};

/// An empty string has no token, so an output could claim any number of them. It may have one for
/// each of its bytes, and this many more.
const SPARE_EMPTY_STRINGS: usize = 1_000_000;

impl Reader<'_> {
    #[inline]
    pub fn fields(&mut self, fields: &[Field]) -> Step {
        self.text.begin_line();
        for field in fields {
            match field {
                Field::Literal(word) => {
                    let is_parted = self.text.eat_separator();
                    match self.text.after(word) {
                        Some(after) if is_parted => self.text = after,
                        _ => return Err(self.expected(&format!("\"{word}\""))),
                    }
                }
                Field::Var(var) => match &self.model.vars[*var].array {
                    Some(items) => self.array(*var, items)?,
                    None => self.value(*var)?,
                },
            }
        }
        if self.text.end_line() { Ok(()) } else { Err(self.expected("the end of the line")) }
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
        // A blank line in a loose text means nothing, unless the array may be empty.
        if self.state.cells[count].value > 0 {
            self.text.skip_blanks();
        }
        let start = self.text.at;
        let mut done = 0;
        while !self.text.is_at_end_of_line() {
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
        if !field.is_integer_field() {
            return Ok(0);
        }
        let narrow = |bound: i128| bound.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        let low = narrow(self.eval(&field.low)?);
        let high = narrow(self.eval(&field.high)?);
        let bytes = self.text.bytes;
        let mut at = self.text.at;
        let mut needs_space = self.text.needs_space;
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
        self.text.at = at;
        self.text.needs_space = needs_space;
        self.state.advance(var, done);
        Ok(done)
    }

    fn value(&mut self, var: VarId) -> Step {
        if self.text.is_loose() && self.is_left_out(var)? {
            self.empty_strings += 1;
            if self.empty_strings > self.text.bytes.len() + SPARE_EMPTY_STRINGS {
                return Err(self.expected(&self.next_name(var)));
            }
            self.state.push_text(var, b"");
            return Ok(());
        }
        if !self.text.eat_separator() {
            return Err(self.expected(&format!("a space and {}", self.next_name(var))));
        }
        let start = self.text.at;
        if self.sought == Some(Place { var, at: self.state.cells[var].end }) {
            return Err(self.stop(start, String::new()));
        }
        if let Some(pattern) = self.model.vars[var].pattern() {
            return self.string(var, pattern);
        }
        let value = self.number(var)?;
        self.keep(var, value, start)
    }

    /// Whether the next value of a loose text is an empty string, which has no token.
    #[inline]
    fn is_left_out(&mut self, var: VarId) -> Step<bool> {
        let field = &self.model.vars[var];
        let Some(pattern) = field.pattern() else { return Ok(false) };
        let may_be_empty = self.eval(&field.low)? == 0 && self.model.width_let(pattern).is_none();
        Ok(may_be_empty && (self.eval(&field.high)? == 0 || self.text.is_at_end_of_line()))
    }

    #[inline]
    fn number(&mut self, var: VarId) -> Step<i128> {
        let field = &self.model.vars[var];
        let decimals = field.decimals();
        if decimals.most == 0
            && let Some((value, end)) = short_integer(self.text.bytes, self.text.at)
        {
            self.text.at = end;
            return Ok(value.into());
        }
        let token = self.text.token();
        let value = if self.text.is_loose() && decimals.most > 0 {
            number::rounded(token, decimals.most).ok_or(Misspelt::NotANumber)
        } else {
            number::parse(token, decimals)
        };
        let value = value
            .map_err(|why| self.expected(&complaint::wanted(&self.next_name(var), field, &why)))?;
        self.text.at += token.len();
        Ok(value)
    }

    /// Stores a number that stands at `at`, if it is within its bounds.
    #[inline]
    pub fn keep(&mut self, var: VarId, value: i128, at: usize) -> Step {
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

    fn string(&mut self, var: VarId, pattern: &Pattern) -> Step {
        let field = &self.model.vars[var];
        let token = if pattern.has_spaces { self.text.rest_of_line() } else { self.text.token() };
        let lowered = pattern.ignores_case.then(|| token.to_ascii_lowercase());
        let token = lowered.as_deref().unwrap_or(token);
        if let Some(width) = self.model.width_let(pattern)
            && self.is_unbound[width]
        {
            let other_runs = self.eval(&field.low)? - self.state.cells[width].value;
            self.bind(width, (token.len() as i128).saturating_sub(other_runs), self.text.at)?;
            self.line = field.line;
        }
        if !pattern.matches(token, &mut self.state).map_err(|fault| self.fault(fault))? {
            if self.text.is_loose() && token.is_empty() {
                return Err(self.expected(&self.next_name(var)));
            }
            let lengths = [self.eval(&field.low)?, self.eval(&field.high)?];
            let (offset, detail) = complaint::mismatch(token, pattern, lengths);
            let message =
                format!("{} does not match {}: {detail}", self.next_name(var), field.written);
            return Err(self.stop(self.text.at + offset, message));
        }
        self.text.at += token.len();
        self.state.push_text(var, token);
        Ok(())
    }

    /// The name of the value that comes next.
    fn next_name(&self, var: VarId) -> String {
        let field = &self.model.vars[var];
        match field.array {
            Some(_) => format!("{}[{}]", field.name, self.state.list(var).len() + 1),
            None => field.name.clone(),
        }
    }
}
