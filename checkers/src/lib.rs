//! Checkers for programming-contest problems, on the standard library alone.
//!
//! A problem with one right output takes a [`Standard`] checker:
//!
//! ```
//! use jurykit_checkers::{Standard, Verdict};
//!
//! let checker: Standard = "floats:1e-6".parse()?;
//! assert_eq!(checker.check(b"0.3333334\n", b"0.333333333\n").verdict, Verdict::Accepted);
//! # Ok::<(), String>(())
//! ```
//!
//! Any other needs a function over three [`Reader`]s. A reader knows whose text it holds, so `?`
//! blames the contestant for a bad output and the jury for a bad input or answer. This is a whole
//! checker for "print any proper divisor of n", and it runs as `checker INPUT OUTPUT ANSWER`:
//!
//! ```no_run
//! use jurykit_checkers::{Checked, Outcome, Protocol, Reader};
//!
//! fn check(input: &mut Reader, output: &mut Reader, _answer: &mut Reader) -> Checked {
//!     let n: u64 = input.integer("n", 4..)?;
//!     let divisor = output.integer("the divisor", 2..n)?;
//!     if n % divisor != 0 {
//!         return Err(output.reject(format!("{divisor} does not divide {n}")));
//!     }
//!     Ok(Outcome::accepted(format!("{n} = {divisor} * {}", n / divisor)))
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     Protocol::Testlib.run(check)
//! }
//! ```
//!
//! [`check`] calls such a function on bytes in memory, as its tests will want to.

mod outcome;
mod program;
mod protocol;
mod reader;
mod standard;
pub mod text;

pub use outcome::{Checked, Outcome, Verdict};
pub use protocol::Protocol;
pub use reader::{Reader, check};
pub use standard::{Floats, Standard, Testlib};
pub use text::decode;
