//! How a contestant's outputs come about: by one run, by several, or ready made.

use std::path::Path;

use crate::manifest::Manifest;
use crate::toml_file::TomlFile;
use crate::{Protocol, Result, Task, files};

/// Every pass is a process of its own, and contests use two or three.
const MAX_PASSES: u32 = 100;

/// How a contestant's output for one test comes about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Delivery {
    /// The solution runs once.
    #[default]
    OneRun,
    /// The solution runs up to this many times. After each run, the jury makes the next input.
    Passes(u32),
    /// Contestants get the inputs, and send their outputs.
    OutputOnly,
}

impl Delivery {
    /// Whether a solution with this path is ready-made outputs, and not a program.
    pub fn takes_as_outputs(self, path: &Path) -> bool {
        self == Delivery::OutputOnly && (files::is_zip(path) || path.is_dir())
    }
}

pub(crate) fn read(file: &TomlFile, manifest: &Manifest) -> Result<Delivery> {
    match manifest.passes {
        None | Some(1) if manifest.output_only => Ok(Delivery::OutputOnly),
        None | Some(1) => Ok(Delivery::OneRun),
        Some(_) if manifest.output_only => {
            Err(file.error(&["passes"], "an output-only problem has no passes"))
        }
        Some(passes @ 2..=MAX_PASSES) => Ok(Delivery::Passes(passes)),
        Some(_) => Err(file.error(&["passes"], format!("give from 1 to {MAX_PASSES} passes"))),
    }
}

/// The task that these programs make under this delivery. It is an error if they cannot serve it.
pub(crate) fn fit(file: &TomlFile, delivery: Delivery, task: &Task) -> Result<Task> {
    let first_pass_only = task.interactor().is_some_and(|interactor| interactor.first_pass_only);
    let is_passes = matches!(delivery, Delivery::Passes(_));
    if first_pass_only && !(is_passes && task.checker_program().is_some()) {
        let message = "`first-pass-only` needs `passes`, and a checker program for the later ones";
        return Err(file.error(&["interactor", "first-pass-only"], message));
    }
    match delivery {
        Delivery::OutputOnly if task.interactor().is_some() => {
            Err(file.error(&["output-only"], "an output-only problem has no interactor"))
        }
        Delivery::OneRun | Delivery::OutputOnly => Ok(task.clone()),
        Delivery::Passes(most) => fit_passes(file, most, task),
    }
}

fn fit_passes(file: &TomlFile, most: u32, task: &Task) -> Result<Task> {
    let refusal = |message: &str| file.error(&["passes"], message);
    let Some(first) = task.interactor().or(task.checker_program()) else {
        let help = "name a checker program or an interactor".to_owned();
        return Err(refusal("nothing here can make the input of the second pass").help(help));
    };
    let later = if first.first_pass_only && most > 2 { task.checker_program() } else { None };
    if later.into_iter().chain([first]).any(|program| program.protocol == Protocol::Cms) {
        return Err(refusal("CMS's protocol has no way to give the input of the next pass"));
    }
    if task.exported_spec().is_some() {
        return Err(refusal("an output spec cannot be the twin of a checker that makes inputs"));
    }
    Ok(match task {
        Task::Batch { .. } => Task::Passes { checker: first.clone() },
        _ => task.clone(),
    })
}
