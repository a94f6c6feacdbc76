//! Pins that give a value a chance, such as `kind="add"@0.9` and `row="#"@0.2`.

use super::parser::Parser;
use crate::bounds::declared_span;
use crate::error::Error;
use crate::model::{Demands, Expr, Kind, VarId, Weight};

impl Parser<'_> {
    /// Reads a value and its chance, if that comes next. Says whether it did.
    pub fn weight(&mut self, var: VarId, demands: &mut Demands) -> Result<bool, Error> {
        let start = self.cursor.start();
        let mut ahead = self.cursor;
        let text = ahead.quoted()?;
        let sign = if ahead.eat("-") { -1 } else { 1 };
        let is_number = text.is_none() && ahead.peek().is_some_and(|next| next.is_ascii_digit());
        let number = if is_number { Some(ahead.number()?) } else { None };
        if !ahead.eat("@") {
            return Ok(false);
        }
        self.cursor = ahead;
        let millionths = self.chance()?;

        let field = &self.model.vars[var];
        let number_of = |(value, scale): (i128, u32)| {
            value.checked_mul(sign * 10_i128.pow(field.decimals().most.checked_sub(scale)?))
        };
        let number = match (&field.kind, &text) {
            (Kind::Choice(tags), Some(tag)) => {
                (1..).zip(tags).find(|(_, it)| *it == tag).map(|(arm, _)| arm)
            }
            (Kind::Text(pattern), Some(text)) => {
                let can_be_spelt = text.bytes().all(|letter| pattern.alphabet().contains(&letter));
                (can_be_spelt && !text.is_empty()).then_some(0)
            }
            (Kind::Text(_), None) => None,
            _ => number.and_then(number_of),
        };
        let range = declared_span(&self.model, &Expr::Var(var)).values();
        let Some(number) = number.filter(|number| field.is_text() || range.contains(number)) else {
            return Err(self.error(start, format!("`{}` cannot have this value", field.name)));
        };
        demands
            .weights
            .push((var, Weight { number, text: text.unwrap_or_default().into(), millionths }));
        let own = demands.weights.iter().filter(|(other, _)| *other == var);
        if own.map(|(_, weight)| weight.millionths).sum::<u64>() > Weight::ALWAYS {
            return Err(self
                .error(start, format!("the chances for `{}` add up to more than 1", field.name)));
        }
        Ok(true)
    }

    fn chance(&mut self) -> Result<u64, Error> {
        let start = self.cursor.start();
        let millionths = self.cursor.number().ok().and_then(|(value, scale)| {
            let unit = 10_u64.pow(Weight::ALWAYS.ilog10().checked_sub(scale)?);
            u64::try_from(value).ok()?.checked_mul(unit)
        });
        let chance = millionths.filter(|&millionths| millionths <= Weight::ALWAYS);
        chance.ok_or_else(|| self.error(start, "a chance is from 0 to 1, with up to 6 decimals"))
    }
}
