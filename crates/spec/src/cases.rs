//! What a search asks of a spec: stress cases, edge cases, sketches and changed inputs.
//!
//! No listed test is made here, so all of these may give other bytes in a later release.

use jurykit_generators::Random;

use crate::error::Error;
use crate::filter::Filter;
use crate::generate::{self, Menu, Pinning, Scaled, Sketch, Sketcher, Style};
use crate::model::{Shape, VarId};
use crate::mutate::{self, Hints};
use crate::spec::{Input, Spec};
use crate::values::{self, Column};

impl Spec {
    /// Makes a stress case of varied shape with about `size` values, or more if the spec forces
    /// that. The bytes may change between releases.
    ///
    /// # Errors
    /// As for [`Self::generate`].
    pub fn sample(&self, filter: &Filter, size: u64, seed: u64) -> Result<Vec<u8>, Error> {
        generate::stress_case(&self.model, self.plan(filter), Style::VARIED, size, seed)
    }

    /// A random sketch. Its numbers and counts may be at the `constants`, or next to them.
    pub fn sketch(&self, constants: &[i128], random: &mut Random) -> Sketch {
        self.sketcher(constants, random).any()
    }

    /// The sketch of a plain input that is as large as can be.
    pub fn largest_sketch(&self, random: &mut Random) -> Sketch {
        self.sketcher(&[], random).largest()
    }

    /// A sketch that differs from another in one thing, or a few.
    pub fn sketch_near(&self, sketch: &Sketch, random: &mut Random) -> Sketch {
        self.sketcher(&[], random).changed(sketch)
    }

    /// Makes an input that follows a sketch as far as the rules allow, with about `size` values.
    ///
    /// # Errors
    /// As for [`Self::generate`].
    pub fn draw(&self, filter: &Filter, sketch: &Sketch, size: u64) -> Result<Vec<u8>, Error> {
        let scaled = Scaled::new(sketch, self.menus(), size, self.largest_size());
        generate::sketched_case(&self.model, self.plan(filter), scaled)
    }

    /// Pins for the counts and the shapes of an input that [`Self::draw`] has made.
    pub fn describe(&self, filter: &Filter, sketch: &Sketch, input: &[u8]) -> String {
        self.pins_of(filter, input, |var| sketch.shape_of(var))
    }

    /// The same for an input that [`Self::edge`] has made.
    pub fn describe_edge(&self, filter: &Filter, index: usize, input: &[u8]) -> String {
        let shape = self.edge_style(index).shape.unwrap_or(Shape::Uniform);
        self.pins_of(filter, input, |_| shape)
    }

    /// The same for any input, without shapes.
    pub fn describe_counts(&self, filter: &Filter, input: &[u8]) -> String {
        self.pins_of(filter, input, |_| Shape::Uniform)
    }

    fn pins_of(&self, filter: &Filter, input: &[u8], shape_of: impl Fn(VarId) -> Shape) -> String {
        let Ok(input) = self.validate(input) else { return String::new() };
        let pinning = Pinning {
            model: &self.model,
            menus: self.menus(),
            whole: &self.plan,
            plan: self.plan(filter),
            columns: &input.columns,
        };
        pinning.pins(shape_of)
    }

    /// An input with a few random changes. `None` if they have made it invalid, put it outside the
    /// filter, or given it more than `most_size` values.
    pub fn mutate(
        &self,
        filter: &Filter,
        input: &Input,
        hints: Hints,
        most_size: u64,
        random: &mut Random,
    ) -> Option<Input> {
        let plan = self.plan(filter);
        let columns = mutate::mutate(&self.model, plan, &input.columns, hints, most_size, random)?;
        self.if_admitted(filter, &columns)
    }

    /// An input of the same form, whose strings are these words or slips of them. `None` if no
    /// string can be such a word, or the result is invalid or outside the filter.
    pub fn reword(
        &self,
        filter: &Filter,
        input: &Input,
        words: &[Vec<u8>],
        random: &mut Random,
    ) -> Option<Input> {
        let columns =
            mutate::reword(&self.model, self.plan(filter), &input.columns, words, random)?;
        self.if_admitted(filter, &columns)
    }

    /// The input halfway between two that differ only in the values of numbers, if it is valid and
    /// inside the filter. Between neighbours it may be one of the two.
    pub fn halfway(&self, filter: &Filter, first: &Input, second: &Input) -> Option<Input> {
        let ends = [&first.columns[..], &second.columns];
        self.if_admitted(filter, &mutate::halfway(&self.model, self.plan(filter), ends)?)
    }

    fn if_admitted(&self, filter: &Filter, columns: &[Column]) -> Option<Input> {
        let input = self.validate(&values::print(&self.model, columns)).ok()?;
        self.admits(filter, &input).then_some(input)
    }

    /// The rule that random inputs of about `size` values do not meet, if there is one.
    /// [`Self::sample`] gives a smaller or a plainer input in their place.
    pub fn obstacle(&self, filter: &Filter, size: u64) -> Option<Error> {
        generate::obstacle(&self.model, self.plan(filter), size)
    }

    /// How many edge cases there are.
    pub fn edge_count(&self) -> usize {
        self.edges().count()
    }

    /// Makes an edge case with about `size` values. The first is the smallest input. An `index`
    /// past the last wraps round.
    ///
    /// # Errors
    /// As for [`Self::generate`].
    pub fn edge(
        &self,
        filter: &Filter,
        index: usize,
        size: u64,
        seed: u64,
    ) -> Result<Vec<u8>, Error> {
        generate::stress_case(&self.model, self.plan(filter), self.edge_style(index), size, seed)
    }

    /// About how many values the largest input has.
    pub fn largest_size(&self) -> u64 {
        *self.largest_size.get_or_init(|| generate::largest_size(&self.model, &self.plan))
    }

    fn menus(&self) -> &[Menu] {
        self.menus.get_or_init(|| generate::menus(&self.model, &self.plan))
    }

    fn sketcher<'a>(&'a self, constants: &'a [i128], random: &'a mut Random) -> Sketcher<'a> {
        Sketcher { model: &self.model, plan: &self.plan, menus: self.menus(), constants, random }
    }

    fn edge_style(&self, index: usize) -> Style {
        self.edges().nth(index % self.edge_count()).unwrap_or(Style::VARIED)
    }

    fn edges(&self) -> impl Iterator<Item = Style> {
        generate::edge_styles(&self.model, &self.plan)
    }
}
