//! Items of lists, matrices and tables.

use super::parser::{Parser, Reading};
use super::typed::Typed;
use crate::error::Error;
use crate::model::{Expr, Formula, Kind, Op, Sequence, Text, ValueType, VarId};

impl Parser<'_> {
    /// Reads on from the opening bracket. `start` is where the name is.
    pub fn subscripted(&mut self, list: VarId, start: usize) -> Result<Typed, Error> {
        let mut places = vec![self.integer_operand()?];
        while self.cursor.eat(",") {
            places.push(self.integer_operand()?);
        }
        self.cursor.expect("]")?;
        let field = &self.model.vars[list];
        let nesting: Vec<Sequence> = self.model.nesting(list, self.block).cloned().collect();
        if let (Kind::Derived(derived), [_]) = (&field.kind, &nesting[..])
            && !derived.indices.is_empty()
        {
            return self.table_entry(list, &derived.indices, places, start);
        }
        self.refuse_shifted_index(list, &nesting, start)?;
        match (&places[..], &nesting[..]) {
            ([place], _) => Ok(self.item_of(list, place.clone())),
            ([row, letter], [_]) if field.is_text() => {
                let row = Text::Item(list, row.clone().into());
                Ok(Typed::Text(Text::Char(row.into(), letter.clone().into())))
            }
            ([row, column], [items, rows]) if !items.is_conditional => {
                let place = self.place_in_rows([row, column], &items.count, rows, start)?;
                Ok(self.item_of(list, place))
            }
            _ => Err(self
                .error(start, format!("`{}` does not take {} indices", field.name, places.len()))
                .help("`a[i, j]` is place j of turn i, for an array inside a `repeat`")),
        }
    }

    /// A table is read by the indices that it declares.
    fn table_entry(
        &self,
        table: VarId,
        indices: &[VarId],
        places: Vec<Expr>,
        start: usize,
    ) -> Result<Typed, Error> {
        if places.len() != indices.len() {
            let name = &self.model.vars[table].name;
            return Err(self.error(
                start,
                format!(
                    "`{name}` is declared with {} indices, and not {}",
                    indices.len(),
                    places.len()
                ),
            ));
        }
        let mut flat = Expr::Const(1);
        for (number, (&index, place)) in indices.iter().zip(places).enumerate() {
            let index = &self.model.vars[index];
            let before_first = index.low.clone().plus(-1);
            let count = index.high.clone().with(Op::Sub, before_first.clone());
            let place = place.with(Op::Sub, before_first);
            flat = if number == 0 { place } else { flat_place(flat, place, &count) };
        }
        Ok(self.item_of(table, flat))
    }

    /// A field such as `p[i in 2..n]` is read from `p[1]`, and a table from its own first index. So
    /// where tables are at home, an index on such a field is refused.
    fn refuse_shifted_index(
        &self,
        list: VarId,
        nesting: &[Sequence],
        start: usize,
    ) -> Result<(), Error> {
        let is_among_tables = self.reading == Reading::Output || self.open_table.is_some();
        let mut indices = nesting.iter().filter_map(|sequence| sequence.index);
        if is_among_tables && indices.any(|index| self.model.vars[index].low != Expr::Const(1)) {
            let name = &self.model.vars[list].name;
            return Err(self
                .error(
                    start,
                    format!(
                        "the index of `{name}` does not start at 1, so `{name}[…]` would mislead"
                    ),
                )
                .help(format!("`nth({name}, 1)` is its first value")));
        }
        Ok(())
    }

    /// `width` is the count of the array in each of the `rows`.
    fn place_in_rows(
        &mut self,
        [row, column]: [&Expr; 2],
        width: &Expr,
        rows: &Sequence,
        start: usize,
    ) -> Result<Expr, Error> {
        let mut varying = width.mentions();
        varying.retain(|var| rows.vars.contains(var) && self.is_list(*var));
        if varying.is_empty() {
            return Ok(flat_place(row.clone(), column.clone(), width));
        }
        let widths = self.stored(Typed::integer(width.clone()), &varying, start)?[0];
        let starts = self.derive(Formula::Starts(widths), ValueType::Number(0), start)?;
        let of_row = |list| Expr::Item(list, row.clone().into());
        Ok(of_row(starts).with(Op::Add, column.clone().with(Op::Within, of_row(widths))))
    }
}

/// A row out of range gives a place out of range, so only the column needs a check of its own.
fn flat_place(row: Expr, column: Expr, width: &Expr) -> Expr {
    let before_row = row.plus(-1).with(Op::Mul, width.clone());
    before_row.with(Op::Add, column.with(Op::Within, width.clone()))
}
