//! A package's YAML files.

use jurykit_problem::{Error, Result};
use serde::{Serialize, Serializer};

use super::package::Package;

/// A number that has no fraction in the file when it is whole, as some judges demand of points.
#[derive(Clone, Copy)]
pub(super) struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let whole = self.0 as i64;
        if whole as f64 == self.0 {
            serializer.serialize_i64(whole)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

impl Package<'_> {
    pub fn add_yaml(&mut self, path: impl Into<String>, value: &impl Serialize) -> Result<()> {
        let path = path.into();
        // A long value stays on its line, where a setter's `grep` finds it.
        let options = serde_saphyr::ser_options! { prefer_block_scalars: false };
        let text = serde_saphyr::to_string_with_options(value, options).map_err(|error| {
            Error::new(&self.problem.folder, format!("cannot write {path}: {error}"))
        })?;
        self.add(path, text);
        Ok(())
    }
}
