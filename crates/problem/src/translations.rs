//! A text that may be given in several languages.

use std::collections::BTreeMap;

use crate::manifest::{Short, Titles};

/// Texts by language code. One that is given with no language is under `""`.
#[derive(Clone, Debug, Default)]
pub struct Translations(BTreeMap<String, String>);

impl Translations {
    pub(crate) fn of(written: &Option<Short<Titles>>) -> Translations {
        Translations(written.iter().flat_map(|Short(Titles(texts))| texts.clone()).collect())
    }

    /// The text in a language, or else in English, or else in any.
    pub fn get(&self, language: &str) -> Option<&str> {
        let preferred = [language, "", "en"].into_iter().find_map(|key| self.0.get(key));
        preferred.or(self.0.values().next()).map(String::as_str)
    }
}
