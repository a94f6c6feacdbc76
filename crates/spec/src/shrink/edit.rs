//! Applying one change to an input, and repairing what follows from it.
//!
//! The old input and the new are walked side by side. Each new value is the old one, or its
//! replacement, moved into its new bounds; each list is cut or padded to its new count. The result
//! is usually valid, and is validated before anything runs on it.

use std::borrow::Cow;
use std::ops::Range;

use crate::column::Column;
use crate::expr::{Expr, Op};
use crate::generate::Plan;
use crate::model::{BlockId, Field, Kind, Model, Sequence, Statement, TOP, VarId};
use crate::pattern::Piece;
use crate::replay::{self, print};
use crate::state::State;

#[derive(Default)]
pub(super) struct Edit {
    /// Columns to take values from in place of the old ones, which they match in length.
    pub columns: Vec<(VarId, Column)>,
    pub cut: Option<Cut>,
}

/// Takes some places out of all that one value counts: rows, items, characters, vertices.
#[derive(Clone)]
pub(super) struct Cut {
    /// A count, or a string; and which of its values.
    pub var: VarId,
    pub at: usize,
    /// Counted from 0.
    pub places: Range<usize>,
    /// Whether values that the count bounds are places too, and move up with them.
    pub renumber: bool,
    /// For the vertices of a graph: its lists of ends, which have new values already, and the
    /// edges that go.
    pub edges: Option<([VarId; 2], Vec<bool>)>,
}

/// What the editor needs to know of a spec.
pub(super) struct Roles {
    /// For each variable, those that its upper bound depends on.
    pub bounded_by: Vec<Vec<VarId>>,
    /// For each sequence, the variables in its count.
    counted_by: Vec<Vec<VarId>>,
    /// The variables that are a count or a length, or part of one.
    pub counts: Vec<VarId>,
    pub distinct: Vec<VarId>,
}

impl Roles {
    pub fn new(model: &Model) -> Self {
        let mut counted_by = vec![Vec::new(); model.sequences];
        let mut counts = Vec::new();
        for sequence in model.all_sequences().filter(|sequence| !sequence.conditional) {
            counted_by[sequence.id] = sequence.count.mentions();
            counts.extend(sequence.count.mentions());
        }
        counts.extend(
            model
                .vars
                .iter()
                .filter(|var| var.pattern().is_some())
                .flat_map(|var| var.high.mentions()),
        );
        let lone = model.rules().filter_map(|(_, rule)| match &rule.test {
            Expr::Structure(structure) => match &**structure {
                crate::structure::Structure::Distinct(lists) if lists.len() == 1 => Some(lists[0]),
                _ => None,
            },
            _ => None,
        });
        let bounded_by = model.vars.iter().map(|var| model.sources(&var.high)).collect();
        Self { bounded_by, counted_by, counts, distinct: lone.collect() }
    }
}

struct Editor<'a> {
    model: &'a Model,
    plan: &'a Plan,
    roles: &'a Roles,
    cut: Option<&'a Cut>,
    sources: Vec<&'a Column>,
    old: State<'a>,
    new: State<'a>,
    /// For each distinct list that is being cut, the values that leave it, in order.
    removed: Vec<Vec<i128>>,
    /// How many values may still be made up. An edit is meant to make the input smaller.
    padding: usize,
}

pub(super) fn apply(
    model: &Model,
    plan: &Plan,
    roles: &Roles,
    columns: &[Column],
    edit: &Edit,
) -> Option<Vec<u8>> {
    let mut sources: Vec<_> = columns.iter().collect();
    edit.columns.iter().for_each(|(var, column)| sources[*var] = column);
    let old = State::over(model, columns);
    let new = State::empty(model);
    let removed = vec![Vec::new(); columns.len()];
    let mut editor = Editor {
        model,
        plan,
        roles,
        cut: edit.cut.as_ref(),
        sources,
        old,
        new,
        removed,
        padding: 1000,
    };
    editor.statements(TOP, true)?;
    Some(print(model, &editor.new.columns))
}

impl<'a> Editor<'a> {
    /// The cut, if it is of the current value of one of these variables.
    fn cut_of(&self, vars: &[VarId]) -> Option<&'a Cut> {
        self.cut.filter(|cut| {
            let cell = self.old.cells[cut.var];
            vars.contains(&cut.var) && (cell.start..cell.end).contains(&cut.at)
        })
    }

    /// `paired` is false in a turn that the old input does not have.
    fn statements(&mut self, block: BlockId, paired: bool) -> Option<()> {
        for statement in &self.model.blocks[block].statements {
            match statement {
                Statement::Line { fields, .. } => {
                    for field in fields {
                        if let Field::Var(var) = field {
                            self.field(*var, paired)?;
                        }
                    }
                }
                Statement::Hidden(var) => self.field(*var, paired)?,
                Statement::Block(inner) => self.block(*inner, paired)?,
                Statement::Require(_) => {}
            }
        }
        Some(())
    }

    /// Which of `old` places go, to leave `new`: those of the cut, or else the last.
    fn gap(&self, vars: &[VarId], old: usize, new: usize) -> Range<usize> {
        let lost = old.saturating_sub(new);
        let start = self.cut_of(vars).map_or(new, |cut| {
            // A list of n - 1 lacks the first place of n; one of 2n has two for each.
            let count = self.old.columns[cut.var].get(cut.at).max(1) as usize;
            match lost == cut.places.len() {
                true => cut.places.start.saturating_sub(count.saturating_sub(old)),
                false => cut.places.start * lost / cut.places.len(),
            }
        });
        start.min(new)..start.min(new) + lost
    }

    /// The old and new counts of a sequence, and a test for the old places that go.
    fn align(
        &mut self,
        sequence: &Sequence,
        paired: bool,
    ) -> Option<(usize, usize, impl Fn(usize) -> bool + use<'a>)> {
        let old = if paired { self.old.count(sequence) } else { 0 };
        let new = usize::try_from(self.new.eval(&sequence.count).ok()?).ok()?;
        self.padding = self.padding.checked_sub(new.saturating_sub(old))?;
        let gap = self.gap(&self.roles.counted_by[sequence.id], old, new);
        let edges = self.cut.and_then(|cut| self.cut_of(&[cut.var])?.edges.as_ref()).filter(
            |(ends, gone)| {
                gone.len() == old
                    && self.model.nesting(ends[0], TOP).next().is_some_and(|own| {
                        own.count == sequence.count
                            && (own.id == sequence.id || self.model.vars[ends[0]].array.is_some())
                    })
            },
        );
        for &var in self.roles.distinct.iter().filter(|var| sequence.vars.contains(var)) {
            if self.model.nesting(var, TOP).next().is_some_and(|own| own.id == sequence.id) {
                let first = self.old.cells[var].end;
                self.removed[var] =
                    gap.clone().map(|place| self.sources[var].get(first + place)).collect();
                self.removed[var].sort_unstable();
            }
        }
        Some((old, new, move |place| edges.map_or(gap.contains(&place), |(_, gone)| gone[place])))
    }

    fn block(&mut self, block: BlockId, paired: bool) -> Option<()> {
        let turns = &self.model.blocks[block].turns;
        let (old, new, goes) = self.align(turns, paired)?;
        self.old.enter(turns);
        self.new.enter(turns);
        let mut place = 0;
        let mut made = 0;
        while place < old || made < new {
            if place < old && (made == new || goes(place)) {
                replay::turn(&mut self.old, block, &mut ());
            } else {
                self.old.begin_turn(turns);
                turns
                    .index
                    .into_iter()
                    .for_each(|index| self.old.advance(index, usize::from(place < old)));
                self.new.begin_turn(turns);
                self.new.push_index(turns, made).ok()?;
                self.statements(block, place < old)?;
                made += 1;
            }
            place += 1;
        }
        self.old.leave(turns);
        self.new.leave(turns);
        Some(())
    }

    fn field(&mut self, var: VarId, paired: bool) -> Option<()> {
        let first = self.old.cells[var].end;
        let Some(items) = &self.model.vars[var].array else {
            self.old.advance(var, paired.into());
            return self.value(var, paired.then_some(first));
        };
        let (old, new, goes) = self.align(items, paired)?;
        items.vars.clone().for_each(|part| self.old.advance(part, old));
        let mut kept = (0..old).filter(|&place| !goes(place));
        (0..new).try_for_each(|made| {
            self.new.push_index(items, made).ok()?;
            self.value(var, kept.next().map(|place| first + place))
        })
    }

    fn value(&mut self, var: VarId, source: Option<usize>) -> Option<()> {
        let draw = &self.plan.draws[var];
        let low = self.new.eval(&draw.low).ok()?;
        let high = self.new.eval(&draw.high).ok()?;
        let own = self.cut.filter(|cut| cut.var == var && Some(cut.at) == source);
        if self.sources[var].is_text() {
            let text = self.text(var, source, own, [low, high])?;
            self.new.push_text(var, &text);
            return Some(());
        }
        let value = match (own, source.map(|at| self.sources[var].get(at))) {
            // Clamped, it would cut less than was meant: a poorer copy of another edit.
            (Some(cut), Some(count)) => {
                Some(count - cut.places.len() as i128).filter(|&count| count >= low)?
            }
            (_, Some(value)) => self.renumbered(var, value),
            (_, None) => 0,
        };
        self.new.push(var, value.min(high).max(low));
        Some(())
    }

    fn renumbered(&self, var: VarId, value: i128) -> i128 {
        let Some(cut) = self.cut_of(&self.roles.bounded_by[var]).filter(|cut| cut.renumber) else {
            return value;
        };
        let is_end = cut.edges.as_ref().is_some_and(|(ends, _)| ends.contains(&var));
        if is_end
            || self.roles.counts.contains(&var)
            || !matches!(self.model.vars[var].kind, Kind::Number(_))
        {
            return value;
        }
        if !self.removed[var].is_empty() {
            return value - self.removed[var].partition_point(|&gone| gone < value) as i128;
        }
        let past = value.saturating_sub(self.model.base(&[var]) + cut.places.start as i128 - 1);
        value - past.clamp(0, cut.places.len() as i128)
    }

    fn text(
        &mut self,
        var: VarId,
        source: Option<usize>,
        own: Option<&Cut>,
        [low, high]: [i128; 2],
    ) -> Option<Cow<'a, [u8]>> {
        let old = source.map_or(&[][..], |at| self.sources[var].text(at));
        let low = usize::try_from(low).ok()?;
        let high = usize::try_from(high).ok()?;
        let gap = match own {
            Some(cut) => Some(cut.places.clone()).filter(|gap| old.len() - gap.len() >= low)?,
            None => self.gap(&self.roles.bounded_by[var], old.len(), high.min(old.len())),
        };
        let mut text = if gap.is_empty() {
            Cow::Borrowed(old)
        } else {
            [&old[..gap.start], &old[gap.end..]].concat().into()
        };
        if text.len() < low {
            self.padding = self.padding.checked_sub(low - text.len())?;
            let pattern = self.model.vars[var].pattern()?;
            let mut least = Vec::new();
            for run in &pattern.runs {
                let Piece::Class(class) = &run.piece else {
                    return None;
                };
                least.extend(std::iter::repeat_n(
                    class.members[0],
                    self.new.eval(&run.length(Op::Min)).ok()?.clamp(0, low as i128) as usize,
                ));
            }
            least.resize(low, *least.last().unwrap_or(&pattern.alphabet()[0]));
            let have = text.len();
            text.to_mut().extend(&least[have..]);
        }
        Some(text)
    }
}
