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
//! | `quote` | Writing bounds as TeX maths, for statements |
//! | `infer` | Guessing a spec from example inputs |
//!
//! The files beside this one are the public interface. Start with `spec.rs`; `cases.rs` adds what
//! a search needs.

mod bounds;
mod cases;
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
mod spec;
mod values;

pub use crate::error::{Error, InputError, InputErrorKind};
pub use crate::filter::Filter;
pub use crate::generate::Sketch;
pub use crate::infer::{Example, Inferred, Validator, infer};
pub use crate::model::End;
pub use crate::mutate::Hints;
pub use crate::output::OutputSpec;
pub use crate::past_bounds::PastBound;
pub use crate::reach::Reach;
pub use crate::spec::{Input, Spec};
