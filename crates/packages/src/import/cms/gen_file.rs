//! `gen/GEN`, which has a line for each test and marks where each subtask starts.

use std::ops::Range;

use jurykit_problem::Result;

use super::programs::Origin;
use crate::import::package::Package;

const FILE: &str = "gen/GEN";

#[derive(Default)]
pub(super) struct GenFile {
    /// Each command holds only the generator's arguments.
    pub tests: Vec<Origin>,
    pub subtasks: Vec<Subtask>,
}

pub(super) struct Subtask {
    pub points: f64,
    /// Its tests' numbers.
    pub tests: Range<usize>,
}

impl GenFile {
    /// An absent file lists nothing.
    pub fn read(package: &Package) -> Result<GenFile> {
        if !package.has(FILE) {
            return Ok(GenFile::default());
        }
        let mut file = GenFile::default();
        for (number, line) in (1..).zip(package.text(FILE)?.lines()) {
            let read = file.read_line(line);
            read.map_err(|why| package.error(FILE, format!("line {number}: {why}")))?;
        }
        Ok(file)
    }

    fn read_line(&mut self, line: &str) -> std::result::Result<(), &'static str> {
        let (arguments, comment) = line.split_once('#').unwrap_or((line, ""));
        let arguments: Vec<String> = arguments.split_whitespace().map(str::to_owned).collect();
        match comment.trim().split_once(':') {
            Some(("ST" | "COPY", _)) if !arguments.is_empty() => {
                return Err("`#ST:` and `#COPY:` need lines of their own");
            }
            Some(("ST", points)) => {
                let points: u32 = points.trim().parse().or(Err("`#ST:` needs whole points"))?;
                let start = self.tests.len();
                self.subtasks.push(Subtask { points: points.into(), tests: start..start });
            }
            Some(("COPY", path)) => {
                self.tests.push(Origin::File(path.trim().trim_start_matches("./").to_owned()));
            }
            _ if arguments.is_empty() => {}
            _ => self.tests.push(Origin::Command(arguments)),
        }
        if let Some(subtask) = self.subtasks.last_mut() {
            subtask.tests.end = self.tests.len();
        }
        Ok(())
    }
}
