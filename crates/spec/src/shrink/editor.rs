//! Applying one change to an input, and repairing what follows from it.
//!
//! The old input and the new are walked side by side. Each new value is the old one, or its
//! replacement, moved into its new bounds; each list is cut or padded to its new count. The result
//! is usually valid, and is validated before anything runs on it.

use std::borrow::Cow;
use std::ops::Range;

use super::edit::{Cut, Edit};
use super::roles::Roles;
use crate::bounds::{Plan, Span};
use crate::model::{BlockId, End, Field, Kind, Model, Piece, Sequence, Statement, TOP, VarId};
use crate::values::{Column, State, print, skip_derivation, skip_turn};

/// An edit is meant to make the input smaller, so one that makes up more values is dropped.
const MOST_PADDING: usize = 1000;

/// The text of the edited input, if the edit can be made.
pub(super) fn apply(
    model: &Model,
    plan: &Plan,
    roles: &Roles,
    columns: &[Column],
    edit: &Edit,
) -> Option<Vec<u8>> {
    let mut sources: Vec<_> = columns.iter().collect();
    for (var, column) in &edit.columns {
        sources[*var] = column;
    }
    let mut editor = Editor {
        model,
        plan,
        roles,
        cut: edit.cut.as_ref(),
        sources,
        old: State::over(model, columns),
        new: State::empty(model),
        removed: vec![Vec::new(); columns.len()],
        padding_left: MOST_PADDING,
    };
    editor.statements(TOP, Origin::Old)?;
    Some(print(model, &editor.new.columns))
}

struct Editor<'a> {
    model: &'a Model,
    plan: &'a Plan,
    roles: &'a Roles,
    cut: Option<&'a Cut>,
    /// By variable: the old column, or its replacement.
    sources: Vec<&'a Column>,
    old: State<'a>,
    new: State<'a>,
    /// For each distinct list that is being cut, the values that leave it, in order.
    removed: Vec<Vec<i128>>,
    padding_left: usize,
}

/// Where a turn of the new input comes from.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    /// The turn at which the old input stands.
    Old,
    /// The old input has no such turn, so its values are made up.
    Padding,
}

/// How the places of a sequence in the old input become those in the new.
struct Alignment<'a> {
    old_count: usize,
    new_count: usize,
    gap: Range<usize>,
    /// If the places are edges: which of them go. This then replaces `gap`.
    lost_edges: Option<&'a [bool]>,
}

impl Alignment<'_> {
    fn drops(&self, old_place: usize) -> bool {
        match self.lost_edges {
            Some(is_lost) => is_lost[old_place],
            None => self.gap.contains(&old_place),
        }
    }
}

impl<'a> Editor<'a> {
    /// The cut, if the value that it lowers is in force at this point of the old input.
    fn current_cut(&self) -> Option<&'a Cut> {
        self.cut.filter(|cut| self.old.list(cut.var).contains(&cut.at))
    }

    /// The current cut, if it is of one of these variables.
    fn cut_of(&self, vars: &[VarId]) -> Option<&'a Cut> {
        self.current_cut().filter(|cut| vars.contains(&cut.var))
    }

    fn statements(&mut self, block: BlockId, origin: Origin) -> Option<()> {
        for statement in &self.model.blocks[block].statements {
            match statement {
                Statement::Line { fields, .. } => {
                    for field in fields {
                        if let Field::Var(var) = field {
                            self.field(*var, origin)?;
                        }
                    }
                }
                Statement::Hidden(var) => self.field(*var, origin)?,
                Statement::Block(inner) => self.block(*inner, origin)?,
                Statement::Derive(derivation) => {
                    if origin == Origin::Old {
                        skip_derivation(&mut self.old, derivation);
                    }
                    self.new.derive(derivation).ok()?;
                }
                Statement::Require(_) | Statement::Judge(_) => {}
            }
        }
        Some(())
    }

    fn block(&mut self, block: BlockId, origin: Origin) -> Option<()> {
        let turns = &self.model.blocks[block].turns;
        let alignment = self.align(turns, origin)?;
        self.old.enter(turns);
        self.new.enter(turns);
        let mut made = 0;
        for place in 0..alignment.old_count {
            if made == alignment.new_count || alignment.drops(place) {
                skip_turn(&mut self.old, block);
            } else {
                self.turn(block, made, Origin::Old)?;
                made += 1;
            }
        }
        for turn in made..alignment.new_count {
            self.turn(block, turn, Origin::Padding)?;
        }
        self.old.leave(turns);
        self.new.leave(turns);
        Some(())
    }

    fn turn(&mut self, block: BlockId, new_turn: usize, origin: Origin) -> Option<()> {
        let turns = &self.model.blocks[block].turns;
        self.old.begin_turn(turns);
        if let Some(index) = turns.index
            && origin == Origin::Old
        {
            self.old.advance(index, 1);
        }
        self.new.begin_turn(turns);
        self.new.push_index(turns, new_turn).ok()?;
        self.statements(block, origin)
    }

    fn field(&mut self, var: VarId, origin: Origin) -> Option<()> {
        let first = self.old.cells[var].end;
        let Some(items) = &self.model.vars[var].array else {
            if origin == Origin::Padding {
                return self.value(var, None);
            }
            self.old.advance(var, 1);
            return self.value(var, Some(first));
        };
        let alignment = self.align(items, origin)?;
        for part in items.vars.clone() {
            self.old.advance(part, alignment.old_count);
        }
        let mut kept = (0..alignment.old_count).filter(|&place| !alignment.drops(place));
        for new_place in 0..alignment.new_count {
            self.new.push_index(items, new_place).ok()?;
            self.value(var, kept.next().map(|place| first + place))?;
        }
        Some(())
    }

    fn align(&mut self, sequence: &Sequence, origin: Origin) -> Option<Alignment<'a>> {
        let old_count = match origin {
            Origin::Old => self.old.count(sequence),
            Origin::Padding => 0,
        };
        let new_count = usize::try_from(self.new.eval(&sequence.count).ok()?).ok()?;
        self.pad(new_count.saturating_sub(old_count))?;
        let gap = self.gap(&self.roles.counted_by[sequence.id], old_count, new_count);
        self.note_removed_values(sequence, &gap);
        let lost_edges = self.lost_edges(sequence).filter(|edges| edges.len() == old_count);
        Some(Alignment { old_count, new_count, gap, lost_edges })
    }

    fn pad(&mut self, values: usize) -> Option<()> {
        self.padding_left = self.padding_left.checked_sub(values)?;
        Some(())
    }

    /// Which places go from a list whose length depends on `counted_by`: those that answer to the
    /// places of the cut, or else the last.
    fn gap(&self, counted_by: &[VarId], old_count: usize, new_count: usize) -> Range<usize> {
        let lost = old_count.saturating_sub(new_count);
        let start = match self.cut_of(counted_by) {
            None => new_count,
            // A list of n - 1 items lacks the first of the n places.
            Some(cut) if lost == cut.places.len() => {
                let all_places = self.old.columns[cut.var].get(cut.at).max(1) as usize;
                cut.places.start.saturating_sub(all_places.saturating_sub(old_count))
            }
            // A list of 2n items has two for each place.
            Some(cut) => cut.places.start * lost / cut.places.len(),
        };
        let start = start.min(new_count);
        start..start + lost
    }

    /// Which edges the cut takes with it, if this sequence lists the edges of its graph.
    fn lost_edges(&self, sequence: &Sequence) -> Option<&'a [bool]> {
        let lost = self.current_cut()?.lost_edges.as_ref()?;
        let first_end = lost.ends[0];
        let own = self.model.nesting(first_end, TOP).next()?;
        // If the ends are arrays, any array of their length is taken to be about the edges.
        let is_parallel_array =
            self.model.vars[first_end].array.is_some() && own.count == sequence.count;
        (own.id == sequence.id || is_parallel_array).then_some(&lost.is_lost[..])
    }

    fn note_removed_values(&mut self, sequence: &Sequence, gap: &Range<usize>) {
        for &var in &self.roles.distinct {
            if self.model.is_directly_in(var, sequence) {
                let first = self.old.cells[var].end;
                let values = gap.clone().map(|place| self.sources[var].get(first + place));
                self.removed[var] = values.collect();
                self.removed[var].sort_unstable();
            }
        }
    }

    /// Adds the next value of a variable. `source` is its place in the old column, if it has one.
    fn value(&mut self, var: VarId, source: Option<usize>) -> Option<()> {
        let draw = &self.plan.draws[var];
        let bounds = Span::new(self.new.eval(&draw.low).ok()?, self.new.eval(&draw.high).ok()?);
        let own_cut = self.cut.filter(|cut| cut.var == var && Some(cut.at) == source);
        if self.sources[var].is_text() {
            let text = self.text(var, source, own_cut, bounds)?;
            self.new.push_text(var, &text);
            return Some(());
        }
        let old_value = source.map(|at| self.sources[var].get(at));
        let value = match (old_value, own_cut) {
            (None, _) => 0,
            (Some(value), None) => self.renumbered(var, value),
            (Some(count), Some(cut)) => count - cut.places.len() as i128,
        };
        // To raise the count to its bound would only repeat a smaller cut, which is tried anyway.
        if own_cut.is_some() && value < bounds.low {
            return None;
        }
        self.new.push(var, value.min(bounds.high).max(bounds.low));
        Some(())
    }

    /// A value that names a place, such as a vertex or a position, once the cut places are gone.
    fn renumbered(&self, var: VarId, value: i128) -> i128 {
        let Some(cut) = self.cut_of(&self.roles.bounded_by[var]) else {
            return value;
        };
        let is_renumbered_already =
            cut.lost_edges.as_ref().is_some_and(|lost| lost.ends.contains(&var));
        let names_a_place =
            matches!(self.model.vars[var].kind, Kind::Number(_)) && !self.roles.is_count(var);
        if !cut.renumbers || is_renumbered_already || !names_a_place {
            return value;
        }
        // A permutation stays one if its values close up over those that have left.
        let removed = &self.removed[var];
        if !removed.is_empty() {
            return value - removed.partition_point(|&gone| gone < value) as i128;
        }
        let last_before_cut = self.model.base(&[var]) + cut.places.start as i128 - 1;
        value - value.saturating_sub(last_before_cut).clamp(0, cut.places.len() as i128)
    }

    fn text(
        &mut self,
        var: VarId,
        source: Option<usize>,
        own_cut: Option<&Cut>,
        lengths: Span,
    ) -> Option<Cow<'a, [u8]>> {
        let old = source.map_or(&[][..], |at| self.sources[var].text(at));
        let shortest = usize::try_from(lengths.low).ok()?;
        let longest = usize::try_from(lengths.high).ok()?;
        let gap = match own_cut {
            Some(cut) if old.len() - cut.places.len() < shortest => return None,
            Some(cut) => cut.places.clone(),
            None => self.gap(&self.roles.bounded_by[var], old.len(), longest.min(old.len())),
        };
        let mut text = Cow::Borrowed(old);
        if !gap.is_empty() {
            text.to_mut().drain(gap);
        }
        let length = text.len();
        if length < shortest {
            self.pad(shortest - length)?;
            text.to_mut().extend(&self.first_string(var, shortest)?[length..]);
        }
        Some(text)
    }

    /// A string of a length that has the first letter of each class. It is meant to match.
    fn first_string(&mut self, var: VarId, length: usize) -> Option<Vec<u8>> {
        let pattern = self.model.vars[var].pattern()?;
        let mut text = Vec::new();
        for run in &pattern.runs {
            let Piece::Class(class) = &run.piece else {
                return None;
            };
            let count = self.new.eval(&run.length(End::Low)).ok()?.clamp(0, length as i128);
            text.extend(std::iter::repeat_n(class.members[0], count as usize));
        }
        let filler = text.last().copied().or_else(|| pattern.alphabet().first().copied())?;
        text.resize(length, filler);
        Some(text)
    }
}
