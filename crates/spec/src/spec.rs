//! A parsed spec, and what is asked of it for listed tests, validators and statements.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use crate::bounds::{self, Plan};
use crate::error::{Error, InputError};
use crate::filter::Filter;
use crate::generate::{self, Menu};
use crate::model::{Demands, Model, Var};
use crate::output::OutputSpec;
use crate::past_bounds::{self, PastBound};
use crate::reach::{self, Reach};
use crate::values::{self, Column};
use crate::{cpp, parse, quote, read, shrink};

/// The description of a problem's inputs.
#[derive(Clone, Debug)]
pub struct Spec {
    pub(crate) model: Model,
    /// How to draw when no filter narrows the inputs.
    pub(crate) plan: Plan,
    pub(crate) largest_size: OnceLock<u64>,
    pub(crate) menus: OnceLock<Vec<Menu>>,
}

/// A valid input, parsed. It belongs to the [`Spec`] that validated it.
#[derive(Clone, Debug)]
pub struct Input {
    pub(crate) columns: Vec<Column>,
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

    /// The bytes that an input was read from.
    pub fn text(&self, input: &Input) -> Vec<u8> {
        input.spelling.clone().unwrap_or_else(|| values::print(&self.model, &input.columns))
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

    pub(crate) fn plan<'a>(&'a self, filter: &'a Filter) -> &'a Plan {
        // An empty filter may serve several specs, so it cannot hold the plan of one.
        if filter.is_empty() { &self.plan } else { filter.plan(&self.model) }
    }
}
