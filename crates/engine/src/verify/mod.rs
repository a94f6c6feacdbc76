//! `verify`: is the problem what its manifest says?

mod checks;
mod coverage;
mod stability;
mod timing;
mod twins;

use jurykit_problem::{Verdict, files};

use crate::grid::{Entrant, Patience};
use crate::results::{Level, Notice, Row, Verified};
use crate::{Jury, ReadyTest, Result, Role};

/// What to verify.
#[derive(Clone, Debug, Default)]
pub struct VerifyOptions {
    /// Patterns for the tests to run; all of them, if there is none.
    pub tests: Vec<String>,
    /// Whether tests that have changed are accepted.
    pub update_digests: bool,
}

/// Makes the tests, runs every listed solution, and adds all that is amiss to `notices`.
pub fn verify(
    jury: &mut Jury,
    options: &VerifyOptions,
    notices: &mut Vec<Notice>,
) -> Result<(Verified, Vec<ReadyTest>)> {
    let problem = jury.problem;
    problem.statement_html()?;
    let tests = jury.tests(&options.tests)?;
    let entrants = jury.entrants(&problem.solutions, Role::Listed)?;
    let entrants: Vec<&Entrant> = entrants.iter().collect();
    let whole = tests.len() == problem.tests.len();

    let mut derived = None;
    if problem.stated_time_limit.is_none() {
        derived = problem.digests.time_limit.filter(|_| !(options.update_digests && whole));
        jury.time_limit = derived.map_or_else(|| timing::derive(jury, &entrants, &tests), Ok)?;
        derived = derived.or(whole.then_some(jury.time_limit));
    }
    let solutions = jury.grid(&entrants, &tests, Patience::UntilTimeout)?;

    let mut review = Review { jury, tests: &tests, notices };
    review.expectations(&solutions);
    let timing = review.timing(&entrants, &solutions);
    let bounds = review.coverage(whole);
    review.checks()?;
    review.twins(&entrants, &solutions)?;
    review.stability(options, derived)?;
    Ok((Verified { overview: jury.overview(&tests)?, solutions, bounds, timing }, tests))
}

/// A look over tests that are made and solutions that have run.
struct Review<'a> {
    jury: &'a Jury<'a>,
    tests: &'a [ReadyTest],
    notices: &'a mut Vec<Notice>,
}

impl Review<'_> {
    fn say(&mut self, level: Level, kind: &str, message: impl Into<String>) {
        self.notices.push(self.jury.notice(level, kind, message));
    }

    /// Warns about `subject`, unless the manifest's `allow` waives it.
    fn warn(&mut self, kind: &str, subject: &str, message: impl Into<String>) {
        if !self.jury.problem.allows(kind, subject) {
            self.say(Level::Warning, kind, message);
        }
    }

    fn expectations(&mut self, rows: &[Row]) {
        let problem = self.jury.problem;
        for (solution, row) in problem.solutions.iter().zip(rows) {
            let (name, is_reference) =
                (&row.name, Some(&solution.source) == problem.reference.as_ref());
            match (row.verdict, self.jury.surprise(solution, row, self.tests)) {
                (None, _) if is_reference => self.say(
                    Level::Error,
                    "refused",
                    format!("the reference {name} cannot be built: {}", row.message),
                ),
                (None, _)
                    if !row.cells.is_empty()
                        && solution.expect.must_fail()
                        && self.tests.len() == problem.tests.len() =>
                {
                    self.say(
                        Level::Finding,
                        "unmet-expectation",
                        format!("{name} should be {}, but {}", row.expected, row.message),
                    );
                }
                (None, _) => self.say(
                    Level::Note,
                    "skipped-solution",
                    format!("{name} is skipped: {}", row.message),
                ),
                (Some(Verdict::JE), _) => {
                    let test = row.test.as_deref().unwrap_or_default();
                    self.say(
                        Level::Fault,
                        "jury-failed",
                        format!("{}\nwith {name}, on test {test}", row.message),
                    );
                }
                (_, Some(surprise)) if is_reference => {
                    self.say(
                        Level::Fault,
                        "jury-failed",
                        format!("the reference {} {surprise}", files::shown(&solution.source)),
                    );
                }
                (_, Some(surprise)) => {
                    self.say(Level::Finding, "unmet-expectation", format!("{name} {surprise}"))
                }
                (_, None) => {}
            }
        }
        if !problem.solutions.iter().any(|solution| solution.expect.must_pass()) {
            self.warn(
                "no-right-solution",
                "",
                "no solution is expected to pass; set `reference` in problem.toml",
            );
        }
    }
}

/// A list, cut short if it is long.
fn some_of(items: &[String]) -> String {
    const SHOWN: usize = 6;
    match items.len() {
        ..=SHOWN => items.join(", "),
        count => format!("{} and {} more", items[..SHOWN].join(", "), count - SHOWN),
    }
}
