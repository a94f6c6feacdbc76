//! How a construct is written in a spec.

use super::structure::Structure;
use crate::error::Error;
use crate::model::{Expr, Model, ValueType, VarId};

pub(crate) struct Syntax {
    /// The names of its functions.
    pub names: &'static [&'static str],
    /// Reads what stands between the brackets.
    pub parse: fn(&mut dyn Arguments) -> Result<Structure, Error>,
    /// Set if a name may also follow a field, as in `a[n]: 1..9 distinct`.
    pub after_field: Option<fn(name: &str, field: VarId) -> Structure>,
    /// The C++11 that its checks call. As in `cpp/support.hpp`, the first line is `//?` and the
    /// words whose use brings the code in.
    pub cpp_support: &'static str,
}

/// The parser, as it stands after the opening bracket of a call.
pub(crate) trait Arguments {
    /// The name that was called.
    fn name(&self) -> &str;
    /// What has been declared so far.
    fn model(&self) -> &Model;
    fn integer(&mut self) -> Result<Expr, Error>;
    fn comma(&mut self) -> Result<(), Error>;
    /// Whether a comma comes next.
    fn has_more(&self) -> bool;
    /// Reads text in quotes, if that comes next.
    fn letters(&mut self) -> Result<Option<String>, Error>;
    fn list(&mut self) -> Result<VarId, Error>;
    /// Reads one or more lists of the same length.
    fn lists(&mut self) -> Result<Vec<VarId>, Error>;
    /// An error that points at the call.
    fn error(&self, message: String) -> Error;

    /// Reads two lists of numbers that have as many decimals. `usage` shows a call.
    fn two_lists_of_numbers(&mut self, usage: &str) -> Result<[VarId; 2], Error> {
        let first = self.list()?;
        self.comma().map_err(|error| error.help(usage))?;
        let second = self.list()?;
        let [a, b] = [first, second].map(|list| self.model().vars[list].value_type());
        if first != second && a == b && matches!(a, ValueType::Number(_)) {
            return Ok([first, second]);
        }
        let message = format!("`{}` takes two lists of numbers with as many decimals", self.name());
        Err(self.error(message).help(usage))
    }
}
