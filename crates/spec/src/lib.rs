//! The input spec: describe an input once, and get its validator, its generators, the bounds
//! that tests reach, a shrinker and a validator in C++. An [`OutputSpec`] in the same language is a
//! checker.
//!
//! This crate is internal to jurykit, and its interface may change in any release. It knows
//! nothing of processes or files.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! let spec = jurykit_spec::Spec::parse("line n: 1..1000\nline a[n]: 1..9")?;
//! let test = spec.generate(&spec.pins("n=max")?, 7)?;
//! let input = spec.validate(&test)?;
//! let mut has_seven = |bytes: &[u8]| {
//!     let last_line = bytes.split(|&byte| byte == b'\n').nth(1).unwrap_or_default();
//!     ControlFlow::Continue(last_line.contains(&b'7'))
//! };
//! assert_eq!(spec.shrink(&Default::default(), input, &mut has_seven), b"1\n7\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Where things are
//!
//! Read `model` and `values` first. Every other folder builds on those two.
//!
//! | Folder | Its job |
//! | --- | --- |
//! | `model` | A parsed spec: its variables, blocks, expressions and rules |
//! | `values` | The values of one input, and evaluating expressions on them |
//! | `constructs` | Rules on whole lists, such as `distinct` and `tree`, one to a file |
//! | `parse` | From the text of a spec to a model |
//! | `read` | Validating an input, and checking an output |
//! | `bounds` | Working out from the rules a plan for drawing inputs |
//! | `generate` | Drawing inputs by that plan, as `docs/generation.md` explains |
//! | `mutate` | Changing a valid input a little, at random |
//! | `shrink` | Making a failing input small |
//! | `cpp` | Writing the validator or the checker in C++ |
//! | `infer` | Guessing a spec from example inputs |
//!
//! Each file beside this one holds a small part of the public interface: errors, filters, the
//! output spec, bounds for statements, and how near inputs come to the bounds.

mod bounds;
mod constructs;
mod cpp;
mod error;
mod filter;
mod generate;
mod infer;
mod model;
mod mutate;
mod output;
mod parse;
mod past_bounds;
mod quote;
mod reach;
mod read;
mod shrink;
mod values;

use std::ops::ControlFlow;
use std::sync::OnceLock;

use jurykit_generators::Random;

use crate::bounds::Plan;
pub use crate::error::{Error, InputError, InputErrorKind};
pub use crate::filter::Filter;
pub use crate::generate::Sketch;
use crate::generate::{Menu, Pinning, Scaled, Sketcher, Style};
pub use crate::infer::{Example, Inferred, Validator, infer};
pub use crate::model::End;
use crate::model::{Demands, Model, Shape, Var, VarId};
pub use crate::mutate::Hints;
pub use crate::output::OutputSpec;
pub use crate::past_bounds::PastBound;
pub use crate::reach::Reach;
use crate::values::Column;

/// The description of a problem's inputs.
#[derive(Clone, Debug)]
pub struct Spec {
    model: Model,
    /// How to draw when no filter narrows the inputs.
    plan: Plan,
    largest_size: OnceLock<u64>,
    menus: OnceLock<Vec<Menu>>,
}

/// A valid input, parsed. It belongs to the [`Spec`] that validated it.
#[derive(Clone, Debug)]
pub struct Input {
    columns: Vec<Column>,
    /// The text, where printing the columns would not give it back: `1.50` is stored as `1.5` is.
    spelling: Option<Vec<u8>>,
    size: u64,
}

impl Input {
    /// How many values it holds, counting each character of a string: the unit of `size`.
    pub fn size(&self) -> u64 {
        self.size
    }
}

impl Spec {
    /// Reads a spec. CRLF and a byte-order mark are fine.
    ///
    /// # Errors
    /// The first fault in the text.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let model = parse::spec(text)?;
        let plan = bounds::plan(&model, &Demands::default());
        Ok(Self { model, plan, largest_size: OnceLock::new(), menus: OnceLock::new() })
    }

    /// Checks an input strictly, byte for byte.
    ///
    /// # Errors
    /// The first fault in the input.
    pub fn validate(&self, bytes: &[u8]) -> Result<Input, InputError> {
        let columns = read::read(&self.model, bytes)?;
        let has_other_spellings = self.model.vars.iter().any(Var::has_other_spellings);
        let own = self.model.vars.iter().zip(&columns).filter(|(var, _)| var.is_chosen());
        let size = own.map(|(_, column)| column.size() as u64).sum();
        Ok(Input { columns, size, spelling: has_other_spellings.then(|| bytes.to_vec()) })
    }

    /// Reads the description of the right outputs for these inputs.
    ///
    /// # Errors
    /// The first fault in the text.
    pub fn parse_output(&self, text: &str) -> Result<OutputSpec, Error> {
        parse::output_spec(&self.model, text).map(OutputSpec::new)
    }

    /// Reads pins such as `n=2..50 m=max a=sorted tree=path`.
    ///
    /// # Errors
    /// If the text is malformed, or pins a variable outside its bounds.
    pub fn pins(&self, text: &str) -> Result<Filter, Error> {
        parse::pins(&self.model, text).map(Filter::new)
    }

    /// Reads a condition such as `n * m <= 8`, in the language of `require`. A variable of a
    /// `repeat` or an array stands for each of its values.
    ///
    /// # Errors
    /// If the text is malformed.
    pub fn condition(&self, text: &str) -> Result<Filter, Error> {
        parse::condition(&self.model, text).map(Filter::new)
    }

    /// Whether an input meets the values, ranges and conditions of a filter. Shapes only steer
    /// drawing, and admit everything.
    pub fn admits(&self, filter: &Filter, input: &Input) -> bool {
        values::admits(&self.model, &self.plan(filter).rules, &input.columns)
    }

    /// Makes a test: all that is not pinned is uniform. The bytes are the same in every release.
    ///
    /// # Errors
    /// If no input meets the filter, or none was found.
    pub fn generate(&self, filter: &Filter, seed: u64) -> Result<Vec<u8>, Error> {
        generate::listed_test(&self.model, self.plan(filter), seed)
    }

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

    /// The bytes that an input was read from.
    pub fn text(&self, input: &Input) -> Vec<u8> {
        input.spelling.clone().unwrap_or_else(|| values::print(&self.model, &input.columns))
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

    /// How far each variable and bounded sum goes in an input. All inputs give the same names in
    /// the same order.
    pub fn reach(&self, input: &Input) -> Vec<Reach> {
        reach::reach(&self.model, &self.plan, &input.columns)
    }

    /// The same for just the variables whose upper bounds a filter lowers, against those bounds.
    pub fn reach_within(&self, filter: &Filter, input: &Input) -> Vec<Reach> {
        reach::narrowed(&self.model, &self.plan, self.plan(filter), &input.columns)
    }

    /// For each bound of each number, a small input that goes just past it.
    pub fn past_bounds(&self, seed: u64) -> Vec<PastBound> {
        past_bounds::past_bounds(&self.model, seed)
    }

    /// Finds the smallest input that fails, starting from one that does. Smaller means shorter,
    /// then first in the order of bytes.
    ///
    /// `attempt` says whether an input fails, or breaks off the search. It sees only inputs that
    /// are valid, admitted and smaller than the best so far, and none twice.
    pub fn shrink(
        &self,
        filter: &Filter,
        input: Input,
        attempt: &mut dyn FnMut(&[u8]) -> ControlFlow<(), bool>,
    ) -> Vec<u8> {
        let bytes = self.text(&input);
        shrink::shrink(&self.model, self.plan(filter), input.columns, bytes, attempt)
    }

    /// A self-contained C++11 validator that reads stdin and exits with `accept` or `reject`.
    /// `--group NAME` adds the conditions of that group; other arguments are ignored.
    pub fn to_cpp(&self, accept: i32, reject: i32, groups: &[(&str, &Filter)]) -> String {
        let groups: Vec<_> = groups
            .iter()
            .map(|(name, filter)| cpp::Group { name, rules: &self.plan(filter).rules })
            .collect();
        cpp::validator(&self.model, accept, reject, &groups)
    }

    /// TeX maths for a statement. `n` gives both bounds around the name, `n.min` and `n.max` one
    /// each, and a constant its value. A bounded sum goes by its text, as in `sum(n).max`.
    pub fn quote(&self, name: &str) -> Option<String> {
        quote::quote(&self.model, &[], name)
    }

    /// The same, with the bounds narrowed by the constants in a condition.
    pub fn quote_within(&self, filter: &Filter, name: &str) -> Option<String> {
        quote::quote(&self.model, filter.rules(), name)
    }

    /// TeX maths for each clause of a condition, if all are made of comparisons of numbers.
    pub fn quote_condition(&self, filter: &Filter) -> Option<Vec<String>> {
        quote::conditions(&self.model, filter.rules())
    }

    fn plan<'a>(&'a self, filter: &'a Filter) -> &'a Plan {
        // An empty filter may serve several specs, so it cannot hold the plan of one.
        if filter.is_empty() { &self.plan } else { filter.plan(&self.model) }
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
