//! The command line that finds a failure again.

use std::path::{Path, PathBuf};

use jurykit_problem::units::{show_bytes, show_time};
use jurykit_problem::{Problem, files};
use jurykit_results::Failure;
use jurykit_runner::Containment;
use jurykit_text::shell_line;

use crate::cli::Search;
use crate::context::Context;

/// All of a `stress` or `shrink` command but the failure itself.
pub struct Repeat<'a> {
    pub context: &'a Context,
    pub problem: &'a Problem,
    pub flags: &'a Search,
}

impl Repeat<'_> {
    /// A search that ends with the failure's case.
    pub fn by_seed(&self, failure: &Failure, seed: u64) -> String {
        let seed = seed.to_string();
        let number = (failure.case + 1).to_string();
        let mut place = vec![("--seed", &*seed), ("--cases", &number)];
        if failure.follows_gap || self.flags.from_case.is_some() {
            place.push(("--from-case", &number));
        }
        self.line("stress", &failure.candidate, &place)
    }

    /// A run on the failure's saved input.
    pub fn by_input(&self, failure: &Failure) -> String {
        self.line("shrink", &failure.candidate, &[("--input", &failure.input)])
    }

    /// `place` is the flags that lead to the failing input.
    fn line(&self, command: &str, candidate: &str, place: &[(&str, &str)]) -> String {
        let mut words = vec![command.to_owned()];
        if !self.problem.id.is_empty() {
            words.push(self.problem_argument());
        }
        words.push(as_argument(candidate));
        words.extend(self.flags());
        words.extend(place.iter().flat_map(|(flag, value)| [flag.to_string(), as_argument(value)]));
        let is_run_by_cargo =
            std::env::var("CARGO_PKG_NAME").is_ok_and(|name| name == env!("CARGO_PKG_NAME"));
        let program = if is_run_by_cargo { "cargo xtask" } else { "jury" };
        format!("{program} {}", shell_line(&words))
    }

    /// The problem's name if that finds it from here, and otherwise its folder.
    fn problem_argument(&self) -> String {
        let by_name = jurykit_problem::named(&self.context.here, Path::new(&self.problem.id));
        let by_name = by_name.and_then(|folder| folder.canonicalize().ok());
        if by_name.as_ref() == Some(&self.problem.folder) && !self.problem.id.starts_with('-') {
            self.problem.id.clone()
        } else {
            as_argument(&files::shown(&self.problem.folder))
        }
    }

    /// The flags that bear on which cases are made and how they are judged.
    fn flags(&self) -> Vec<String> {
        let flags = self.flags;
        let path = |path: &Option<PathBuf>| path.as_deref().map(files::shown);
        let valued = [
            ("--ref", path(&flags.reference)),
            ("--spec", path(&flags.input_flags.spec)),
            ("--gen", flags.generator.clone()),
            ("--validator", path(&flags.input_flags.validator)),
            ("--interactor", path(&flags.interactor)),
            ("--checker", flags.checker.checker.clone()),
            ("--time-limit", flags.limits.time_limit.map(show_time)),
            ("--memory-limit", flags.limits.memory_limit.map(show_bytes)),
            ("--set", Some(flags.set.join(" ")).filter(|pins| !pins.is_empty())),
            ("--shard", flags.shard.map(|shard| shard.to_string())),
        ];
        let switches = [
            ("--sanitize", flags.sanitize.is_on),
            ("--no-shrink", flags.no_shrink),
            ("--no-sandbox", self.context.session.settings.containment == Containment::Off),
        ];
        let mut words = Vec::new();
        for (flag, value) in valued {
            if let Some(value) = value {
                words.extend([flag.to_owned(), as_argument(&value)]);
            }
        }
        for example in &flags.like {
            words.extend(["--like".to_owned(), as_argument(&files::shown(example))]);
        }
        for (flag, is_on) in switches {
            if is_on {
                words.push(flag.to_owned());
            }
        }
        words
    }
}

/// Of these values only a path can start with a dash, and must not pass for a flag.
fn as_argument(value: &str) -> String {
    if value.starts_with('-') { format!("./{value}") } else { value.to_owned() }
}
