//! `allow`: the notices and holes that a setter has waived.

use jurykit_results::{Notice, NoticeKind, Rule};
use wildmatch::WildMatch;

use crate::error::suggest;
use crate::toml_file::TomlFile;

/// The entries of `allow`, from the contest's manifest and the problem's.
#[derive(Default)]
pub(crate) struct Waivers {
    entries: Vec<String>,
    mistakes: Vec<Notice>,
}

impl Waivers {
    /// An entry that can waive nothing is a warning and not an error, since it may name a kind
    /// from a later release.
    pub fn add(&mut self, file: &TomlFile, entries: &[String]) {
        for entry in entries {
            self.entries.push(entry.clone());
            if waivable_names().any(|name| may_cover(entry, name)) {
                continue;
            }
            let kind = entry.split(':').next().unwrap_or_default();
            let help = if NoticeKind::ALL.iter().any(|known| known.name() == kind) {
                Some("only notes, warnings and holes can be waived".to_owned())
            } else {
                suggest(kind, waivable_names())
            };
            let error = file.error(&["allow"], format!("`{entry}` in `allow` waives nothing"));
            let error = error.help(help);
            let notice = Notice::new(NoticeKind::UnknownAllow, error.to_string()).about(kind);
            self.mistakes.push(Notice {
                place: Some(error.location()),
                help: error.help,
                ..notice
            });
        }
    }

    pub fn cover(&self, kind: &str, subject: &str) -> bool {
        let full_name = format!("{kind}:{subject}");
        self.entries.iter().any(|entry| entry == kind || WildMatch::new(entry).matches(&full_name))
    }

    pub fn mistakes(&self) -> &[Notice] {
        &self.mistakes
    }
}

fn waivable_names<'a>() -> impl Iterator<Item = &'a str> {
    let kinds = NoticeKind::ALL.iter().filter(|kind| kind.level().can_be_waived());
    kinds.map(|kind| kind.name()).chain(Rule::ALL.map(|rule| rule.name))
}

/// Whether an entry covers this kind with some subject or other.
fn may_cover(entry: &str, kind: &str) -> bool {
    let opening = format!("{kind}:");
    // Whatever follows the part that matches `KIND:` can be matched by some subject.
    let mut starts_of_entry = entry.char_indices().map(|(at, last)| &entry[..at + last.len_utf8()]);
    entry == kind || starts_of_entry.any(|start| WildMatch::new(start).matches(&opening))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_is_a_mistake_only_if_it_can_waive_nothing() {
        for (entry, is_mistake) in [
            ("no-validator", false),
            ("seed-ignored", false),
            ("mutant-passes:a.cpp:12", false),
            ("unreached-bound:len(*)", false),
            ("no-*", false),
            ("*", false),
            ("no-validatr", true),
            ("unreached-bounds:n", true),
            ("unmet-expectation", true),
            ("zz*", true),
            ("", true),
        ] {
            let file = TomlFile { path: "problem.toml".into(), text: String::new() };
            let mut waivers = Waivers::default();
            waivers.add(&file, &[entry.to_owned()]);
            assert_eq!(!waivers.mistakes().is_empty(), is_mistake, "{entry}");
        }
    }
}
