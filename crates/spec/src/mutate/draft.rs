//! The values that an input is wished to have, and the input that comes nearest to them.

use jurykit_generators::Random;

use crate::bounds::{Plan, Span};
use crate::model::{BlockId, Field, Model, Sequence, Statement, TOP, VarId};
use crate::values::{Column, State};

/// A number, or `None` for any within the bounds.
pub(super) type Wish = Option<i128>;

/// By variable, all of its values. Each variable has them in one of the two tables.
pub(super) struct Draft {
    pub numbers: Vec<Vec<Wish>>,
    pub texts: Vec<Vec<Vec<u8>>>,
}

impl Draft {
    pub fn of(columns: &[Column]) -> Self {
        let mut draft = Self { numbers: Vec::new(), texts: Vec::new() };
        for column in columns {
            let places = 0..column.len();
            if column.is_text() {
                draft.numbers.push(Vec::new());
                draft.texts.push(places.map(|at| column.text(at).to_vec()).collect());
            } else {
                draft.numbers.push(places.map(|at| Some(column.get(at))).collect());
                draft.texts.push(Vec::new());
            }
        }
        draft
    }

    pub fn len(&self, var: VarId) -> usize {
        self.numbers[var].len() + self.texts[var].len()
    }

    /// Walks the spec, and gives each variable its next value, moved into its bounds. Where the
    /// values run out, more are made up.
    pub fn fit(
        &self,
        model: &Model,
        plan: &Plan,
        most_size: u64,
        random: &mut Random,
    ) -> Option<Vec<Column>> {
        let room = usize::try_from(most_size).ok()?;
        let mut fitter = Fitter { draft: self, plan, state: State::empty(model), room, random };
        fitter.statements(TOP)?;
        Some(fitter.state.columns.into_owned())
    }
}

struct Fitter<'a> {
    draft: &'a Draft,
    plan: &'a Plan,
    state: State<'a>,
    /// How many more values the input may have.
    room: usize,
    random: &'a mut Random,
}

impl Fitter<'_> {
    fn statements(&mut self, block: BlockId) -> Option<()> {
        for statement in &self.state.model.blocks[block].statements {
            match statement {
                Statement::Line { fields, .. } => {
                    fields.iter().try_for_each(|field| self.field(field))?;
                }
                Statement::Hidden(var) => self.value(*var)?,
                Statement::Block(inner) => self.block(*inner)?,
                Statement::Derive(derivation) => self.state.derive(derivation).ok()?,
                Statement::Require(_) | Statement::Judge(_) => {}
            }
        }
        Some(())
    }

    fn block(&mut self, block: BlockId) -> Option<()> {
        let turns = &self.state.model.blocks[block].turns;
        let count = self.count(turns)?;
        self.state.enter(turns);
        for turn in 0..count {
            self.state.begin_turn(turns);
            self.state.push_index(turns, turn).ok()?;
            self.statements(block)?;
        }
        self.state.leave(turns);
        Some(())
    }

    fn field(&mut self, field: &Field) -> Option<()> {
        let Field::Var(var) = *field else { return self.take_room(1) };
        let Some(items) = &self.state.model.vars[var].array else { return self.value(var) };
        for place in 0..self.count(items)? {
            self.state.push_index(items, place).ok()?;
            self.value(var)?;
        }
        Some(())
    }

    fn count(&mut self, sequence: &Sequence) -> Option<usize> {
        let count = usize::try_from(self.state.eval(&sequence.count).ok()?).ok()?;
        (count <= self.room.max(1)).then_some(count)
    }

    fn take_room(&mut self, values: usize) -> Option<()> {
        self.room = self.room.checked_sub(values)?;
        Some(())
    }

    fn value(&mut self, var: VarId) -> Option<()> {
        let bounds = self.plan.draws[var].bounds(&mut self.state)?;
        let place = self.state.columns[var].len();
        if self.state.columns[var].is_text() {
            return self.text(var, place, bounds);
        }
        let value = match self.draft.numbers[var].get(place) {
            Some(&Some(wish)) => bounds.nearest_to(wish),
            _ => self.random.int(bounds.values()),
        };
        self.state.push(var, value);
        self.take_room(1)
    }

    /// A string that is too short is repeated.
    fn text(&mut self, var: VarId, place: usize, lengths: Span) -> Option<()> {
        let texts = &self.draft.texts[var];
        let wish = texts.get(place % texts.len().max(1)).map_or(&[][..], Vec::as_slice);
        let length = usize::try_from(lengths.nearest_to(wish.len() as i128)).ok()?;
        self.take_room(length.max(1))?;
        let text: Vec<u8> = match wish {
            [] => self.state.model.vars[var].pattern()?.alphabet(),
            _ => wish.to_vec(),
        };
        let text: Vec<u8> = text.into_iter().cycle().take(length).collect();
        self.state.push_text(var, &text);
        Some(())
    }
}
