//! Looking for wrong solutions that pass every test: those named or listed, and mutants.

mod fate;
mod original;
mod proof;
mod schedule;
mod strengthen;

use std::collections::BTreeSet;
use std::path::Path;

use jurykit_engine::results::Level;
use jurykit_engine::{Error, Result, Role};
use jurykit_problem::{Verdict, files};

use crate::bench::Bench;
use crate::findings::{Breach, Rule};
use crate::results::{Audited, Change, Mutated};
use fate::{Fate, Suspect};
use original::Original;
use proof::Proof;

/// A wrong solution that passes every test.
struct Escape<'a> {
    source: &'a Path,
    name: String,
    change: Option<Change>,
    proof: Proof,
}

impl Escape<'_> {
    fn breach(&self) -> Breach<'_> {
        let Escape { source, name, change, proof: Proof { solved, run, .. } } = self;
        let (rule, subject, who) = match change {
            Some(Change { line, what, .. }) => (
                Rule::MUTANT_PASSES,
                format!("{name}:{line}"),
                format!("{name}, where {what} in line {line},"),
            ),
            None => (Rule::WRONG_PASSES, name.clone(), name.clone()),
        };
        let message = format!("{who} passes every test but gets {} on a valid input", run.verdict);
        let breach = Breach::new(rule, source, &solved.input, message).showing(
            solved,
            &run.output,
            run.verdict,
            &run.reason,
        );
        Breach { subject, change: change.clone(), ..breach }
    }
}

/// What the trials have come to.
#[derive(Default)]
struct Tally<'a> {
    escapes: Vec<Escape<'a>>,
    /// The tests that were the first to catch something, by index.
    catchers: BTreeSet<usize>,
    /// Whether a wrong solution was left untried, so that any test may be the one to catch it.
    unfinished: bool,
}

pub fn examine(bench: &Bench, summary: &mut Audited) -> Result<()> {
    let mut tally = Tally::default();
    tally.try_wrong(bench)?;
    let originals = Original::all(bench)?;
    for (original, fates) in originals.iter().zip(schedule::try_mutants(bench, &originals)?) {
        summary.solutions.push(tally.count(original, fates));
    }
    let (all, untried) = summary
        .solutions
        .iter()
        .fold((0, 0), |(all, untried), it| (all + it.mutants, untried + it.untried));
    if all == untried {
        let why = if all == 0 {
            "no right solution is in C, C++, Rust or Python"
        } else {
            "raise --time"
        };
        bench.findings.say(Level::Warning, "no-mutants", "", format!("no mutant was tried: {why}"));
    } else if untried > 0 {
        let message = format!(
            "{untried} of {all} mutants were not tried; run it again to go further, or raise --time"
        );
        bench.findings.say(Level::Note, "out-of-time", "", message);
    }
    if all > untried && !tally.unfinished {
        let spare = bench
            .tests
            .iter()
            .enumerate()
            .filter(|(index, test)| !test.sample && !tally.catchers.contains(index));
        summary.spare_tests = spare.map(|(_, test)| test.name.clone()).collect();
    }

    let mut escapes = tally.escapes;
    escapes.retain(|escape| {
        let breach = escape.breach();
        !bench.findings.is_waived(breach.rule, &breach.subject)
    });
    let mut closers = vec![None; escapes.len()];
    let ending = match bench.options.strengthen {
        true => strengthen::close(bench, &escapes, &mut closers, &mut summary.added_tests),
        false => Ok(()),
    };
    for (escape, closed_by) in escapes.iter().zip(closers) {
        bench.findings.add(Breach { closed_by, ..escape.breach() })?;
    }
    ending
}

impl<'a> Tally<'a> {
    fn try_wrong(&mut self, bench: &Bench<'a>) -> Result<()> {
        let (jury, findings) = (bench.jury, &bench.findings);
        let same = |a: &Path, b: &Path| {
            a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
        };
        let is_named = |source: &Path| bench.options.wrong.iter().any(|named| same(named, source));
        let mut wrong: Vec<(&Path, String, Role)> = Vec::new();
        for source in &bench.options.wrong {
            let is_listed =
                jury.problem.solutions.iter().any(|solution| same(&solution.source, source));
            wrong.push((
                source,
                files::name(source),
                if is_listed { Role::Listed } else { Role::Named },
            ));
        }
        let listed = jury
            .problem
            .solutions
            .iter()
            .filter(|it| it.expect.must_fail() && !it.expect.allows(Verdict::CE));
        wrong.extend(
            listed
                .filter(|it| it.only.is_none() && !is_named(&it.source))
                .map(|it| (&*it.source, it.name.clone(), Role::Listed)),
        );

        let fates =
            jury.session.map("trying wrong solutions", &wrong, |lane, (source, name, role)| {
                // The listed ones must leave time for the mutants.
                let until = if is_named(source) { 1.0 } else { 0.6 };
                if bench.share() >= until {
                    return Ok(Fate::Untried);
                }
                match jury.build(source, *role) {
                    Ok(program) => Suspect { bench, program, name, mutant: None, until }.fate(lane),
                    Err(error) if is_named(source) => Err(Error::Request(format!(
                        "{} cannot be built: {error}",
                        files::shown(source)
                    ))),
                    Err(_) => Ok(Fate::Unbuilt),
                }
            })?;
        for ((source, name, _), fate) in wrong.into_iter().zip(fates) {
            let say = |level, kind, text: &str| {
                findings.say(level, kind, &name, format!("{name} {text}"))
            };
            match fate {
                Fate::Killed(test) => {
                    self.catchers.insert(test);
                    if is_named(source) {
                        say(
                            Level::Note,
                            "already-caught",
                            &format!("is caught by test {}", bench.tests[test].name),
                        );
                    }
                }
                Fate::Wrong(proof) => {
                    self.escapes.push(Escape { source, name, change: None, proof: *proof })
                }
                Fate::Alike | Fate::Unproven => {
                    say(
                        Level::Warning,
                        "uncaught",
                        "should be wrong, yet passes every test, and no input was found that it surely fails",
                    );
                }
                Fate::Unbuilt | Fate::Untried => {
                    self.unfinished = true;
                    let level = if is_named(source) { Level::Warning } else { Level::Note };
                    say(
                        level,
                        "skipped-solution",
                        if matches!(fate, Fate::Unbuilt) {
                            "cannot be built"
                        } else {
                            "was not tried in time"
                        },
                    );
                }
            }
        }
        Ok(())
    }

    fn count(&mut self, original: &Original<'a>, fates: Vec<Fate>) -> Mutated {
        let (source, name) = (&original.solution.source, &original.solution.name);
        let mut count = Mutated {
            source: files::shown(source),
            name: name.clone(),
            mutants: fates.len() as u64,
            ..Mutated::default()
        };
        for (mutation, fate) in original.mutations.iter().zip(fates) {
            let change = || mutation.describe(&original.text);
            match fate {
                Fate::Unbuilt => count.unbuilt += 1,
                Fate::Untried => count.untried += 1,
                Fate::Alike => count.alike.push(change()),
                Fate::Unproven => count.unproven.push(change()),
                Fate::Killed(test) => {
                    count.killed += 1;
                    self.catchers.insert(test);
                }
                Fate::Wrong(proof) => {
                    count.wrong += 1;
                    self.escapes.push(Escape {
                        source,
                        name: name.clone(),
                        change: Some(change()),
                        proof: *proof,
                    });
                }
            }
        }
        count
    }
}
