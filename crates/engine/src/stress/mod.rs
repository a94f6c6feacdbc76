//! `stress` and `shrink`: look for an input on which a candidate fails, and make it small.

mod brute;
mod candidate;
mod cases;
mod doubts;
mod oracle;
mod plan;
mod save;
mod search;
mod shrink;

use std::path::{Path, PathBuf};
use std::time::Duration;

pub use candidate::Candidate;
use jurykit_problem::{Command, Solution, Verdict, files};
use jurykit_runner::BuildError;
use jurykit_spec::Filter;
pub use oracle::{Caught, Oracle};
pub use search::{Find, Hunt, Outcome};

use crate::results::{Level, Search, Shard, Stress, Tried};

use crate::{Error, Jury, Result, Role, single};

/// How to search, and what to do with a find.
#[derive(Clone, Default)]
pub struct Options {
    /// Case `i` follows from this and `i` alone.
    pub seed: u64,
    /// Stop after this many cases.
    pub cases: Option<u64>,
    /// Stop after this long. With no `cases` either, the search takes about five seconds.
    pub time: Option<Duration>,
    /// Run only this part of the cases.
    pub shard: Option<Shard>,
    /// Run only inputs like these.
    pub filter: Option<Filter>,
    /// Take every case from this generator.
    pub generator: Option<Command>,
    /// Whether the reference may be a brute force, too slow for larger inputs.
    pub brute_reference: bool,
    /// Whether every run is an ordinary process.
    pub fresh: bool,
    /// Whether finds are left as they were found.
    pub no_shrink: bool,
    /// Whether finds become tests of the problem.
    pub keep: bool,
    /// Where finds are saved.
    pub out: PathBuf,
}

/// Searches for failures of the sources named or, with none, of the problem's listed solutions.
pub fn stress(
    jury: &Jury,
    named: &[PathBuf],
    options: &Options,
    result: &mut Stress,
) -> Result<()> {
    let listed = if options.generator.is_some() { &[] } else { &jury.problem.tests[..] };
    jury.prepare(
        listed.iter().filter_map(|test| test.origin.command()).chain(&options.generator),
        true,
    )?;
    let mut field = Field::build(jury, named, result)?;
    let oracle = Oracle::new(jury, options, named.is_empty())?;
    let hunt = Hunt::new(&oracle, &field.candidates)?;
    let outcome = hunt.run();
    if outcome.fault.is_none() {
        result
            .notices
            .extend(hunt.doubts(&outcome.search, outcome.finds.len() < field.candidates.len())?);
    }
    field.search = Search { candidates: field.search.candidates, ..outcome.search };
    let finds =
        jury.session.map("shrinking", &outcome.finds, |lane, find| hunt.shrink(lane, find))?;
    field.finish(jury, options, finds, &outcome.cases_run, result)?;
    outcome.fault.map_or(Ok(()), Err)
}

/// Shrinks an input on which `source` fails.
pub fn shrink(
    jury: &Jury,
    source: &Path,
    input: &Path,
    options: &Options,
    result: &mut Stress,
) -> Result<()> {
    if jury.problem.spec.is_none() && !options.no_shrink {
        return Err(Error::Request("shrinking needs to know the input's form".to_owned())
            .with("help: add an input.spec to the problem, or pass --spec"));
    }
    jury.prepare([], true)?;
    let (origin, input) = (files::shown(input), single::valid_input(jury, input)?);
    let mut field = Field::build(jury, &[source.to_owned()], result)?;
    let (oracle, lane) = (Oracle::new(jury, options, false)?, &mut jury.session.lane());
    let mut finds = Vec::new();
    for candidate in &field.candidates {
        field.search.cases = 1;
        field.search.largest_bytes = input.len() as u64;
        match oracle.confirm(lane, candidate, &input)? {
            Some(caught) => {
                finds.push(oracle.shrink(lane, candidate, &Find::of(0, caught, origin.clone()))?)
            }
            None if oracle.answer(lane, &input)?.is_none() => {
                return Err(Error::Jury(format!("the reference is too slow to answer {origin}"))
                    .with("help: give it more time with --time-limit"));
            }
            None => result.notices.push(jury.notice(
                Level::Note,
                "no-failure",
                format!("it passes {origin}: there is nothing to shrink"),
            )),
        }
    }
    field.finish(jury, options, finds, &[1], result)
}

/// The candidates of one search, and what will be said of them.
struct Field {
    candidates: Vec<Candidate>,
    /// For each candidate, its place in `search`, which also lists those that cannot run.
    places: Vec<usize>,
    search: Search,
}

impl Field {
    fn build(jury: &Jury, named: &[PathBuf], result: &mut Stress) -> Result<Field> {
        let problem = jury.problem;
        let entries: Vec<(Solution, Role)> = match (named, &problem.solutions[..]) {
            ([], []) => {
                return Err(Error::Request(
                    "name a candidate to test; there are no listed solutions".to_owned(),
                ));
            }
            // The reference runs on every case as it is.
            ([], all) => {
                let others = all.iter().filter(|solution| {
                    all.len() == 1 || Some(&solution.source) != problem.reference.as_ref()
                });
                others.map(|solution| (solution.clone(), Role::Listed)).collect()
            }
            _ => named.iter().map(|source| candidate::named(problem, source)).collect(),
        };
        let programs = jury.session.map("building", &entries, |_, (solution, role)| {
            Ok(jury.build(&solution.source, *role))
        })?;

        if named.is_empty() && problem.solutions.len() == 1 && problem.reference.is_some() {
            let message = "only the reference is listed, so this shows just that it keeps its limits and suits the checker";
            result.notices.push(jury.notice(Level::Note, "reference-alone", message));
        }
        let mut field =
            Field { candidates: Vec::new(), places: Vec::new(), search: Search::default() };
        for ((solution, _), program) in entries.into_iter().zip(programs) {
            let mut tried = Tried {
                candidate: files::shown(&solution.source),
                name: solution.name.clone(),
                expected: solution.expect.clone(),
                as_expected: true,
                verdict: None,
                cases: 0,
                message: String::new(),
            };
            let candidate = match program {
                Ok(program) => Ok(Candidate::listed(jury, &solution, program, !named.is_empty())?),
                Err(error) => Err(error),
            };
            match candidate {
                Ok(Some(candidate)) => {
                    if candidate.named && candidate.is_choosy() {
                        let message = format!(
                            "{} sees only the inputs that problem.toml says it solves",
                            tried.name
                        );
                        result.notices.push(jury.notice(Level::Note, "partial-solution", message));
                    }
                    tried.expected = candidate.expect.clone();
                    field.places.push(field.search.candidates.len());
                    field.candidates.push(candidate);
                }
                Ok(None) if !named.is_empty() => {
                    return Err(Error::Request(format!(
                        "{} is listed as partial, and no `require` tells which inputs it solves",
                        tried.name
                    )));
                }
                Ok(None) => {
                    tried.message =
                        "it claims no group whose inputs can be told from others".to_owned()
                }
                Err(BuildError::Compile(log)) => {
                    (tried.verdict, tried.message) = (Some(Verdict::CE), log);
                    tried.as_expected = solution.expect.allows(Verdict::CE);
                }
                Err(error) if named.is_empty() => tried.message = error.to_string(),
                Err(error) => {
                    return Err(Error::Request(format!(
                        "{} cannot be built: {error}",
                        tried.candidate
                    )));
                }
            }
            field.search.candidates.push(tried);
        }
        if field.search.candidates.iter().all(|tried| tried.verdict.is_none())
            && field.candidates.is_empty()
        {
            result.notices.push(jury.notice(
                Level::Warning,
                "nothing-tested",
                "every listed solution is skipped",
            ));
        }
        Ok(field)
    }

    fn finish(
        mut self,
        jury: &Jury,
        options: &Options,
        finds: Vec<Find>,
        cases_run: &[u64],
        result: &mut Stress,
    ) -> Result<()> {
        for (index, candidate) in self.candidates.iter().enumerate() {
            let tried = &mut self.search.candidates[self.places[index]];
            tried.cases = cases_run[index];
            match finds.iter().find(|find| find.candidate == index) {
                Some(find) => {
                    let failure = save::save(jury, options, candidate, tried, find)?;
                    (tried.verdict, tried.as_expected) =
                        (Some(failure.run.verdict), failure.expected);
                    result.failures.push(failure);
                    result
                        .notices
                        .extend(find.fault.iter().map(|fault| fault.notice(&jury.problem.id)));
                }
                None if tried.cases == 0 => {
                    tried.message = "no case was run on it".to_owned();
                    // A search that ran nothing has an error of its own, and a shard may just be small.
                    if self.search.cases > 0 && options.shard.is_none() {
                        let level = if candidate.named { Level::Error } else { Level::Warning };
                        result.notices.push(jury.notice(
                            level,
                            "nothing-tested",
                            format!("no case lay within what {} claims", tried.name),
                        ));
                    }
                }
                // Another shard may be the one to catch it.
                None => {
                    (tried.verdict, tried.as_expected) = (
                        Some(Verdict::AC),
                        !candidate.expect.must_fail() || options.shard.is_some(),
                    )
                }
            }
        }
        self.search.problem = jury.problem.id.clone();
        result.cases += self.search.cases;
        result.seconds += self.search.seconds;
        result.searches.push(self.search);
        Ok(())
    }
}
