//! Making the listed tests: each input is generated, validated, put in its groups and answered.

use std::path::Path;
use std::time::SystemTime;

use jurykit_problem::{Origin, Subset, Test, files, matches};
use jurykit_spec::Reach;
use serde::{Deserialize, Serialize};

use crate::cache::Record;
use crate::conduct::as_meant;
use crate::difference::Excerpt;
use crate::jury::{call_text, rerun};
use crate::results::{GroupInfo, Invalid, Level, Notice, Overview, TestInfo};
use crate::validity::unmet;
use crate::{Blob, Error, Jury, Lane, Result};

/// A valid test with an answer that the checker accepts.
#[derive(Clone)]
pub struct ReadyTest {
    /// Its name, its groups and how it begins.
    pub info: TestInfo,
    /// Its input.
    pub input: Blob,
    /// Its answer.
    pub answer: Blob,
    /// For each of the problem's solutions, whether its `only` lets it see this test.
    pub(crate) seen_by: Vec<bool>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Generated {
    pub input: Blob,
    pub made: SystemTime,
}

impl Record for Generated {
    fn blob(&self) -> Option<Blob> {
        Some(self.input)
    }
}

/// What the spec says of an input.
#[derive(Default, Serialize, Deserialize)]
struct Facts {
    excerpt: Excerpt,
    invalid: Option<Invalid>,
    reach: Vec<Reach>,
    meets_group: Vec<bool>,
    seen_by: Vec<bool>,
}

impl Record for Facts {}
impl Record for Option<Invalid> {}

impl Jury<'_> {
    /// The tests whose names fit any of the patterns; all of them, if there is none.
    pub(crate) fn pick(&self, patterns: &[String]) -> Result<Vec<&Test>> {
        let tests = &self.problem.tests;
        if tests.is_empty() {
            return Err(Error::Request(format!("{} has no tests", self.problem.id))
                .with("help: add `samples/1.in`, or a `[tests]` table to problem.toml"));
        }
        if let Some(pattern) =
            patterns.iter().find(|pattern| !tests.iter().any(|test| matches(pattern, &test.name)))
        {
            let names: Vec<&str> = tests.iter().take(8).map(|test| test.name.as_str()).collect();
            return Err(Error::Request(format!(
                "no test of {} is named `{pattern}`",
                self.problem.id
            ))
            .with(format!(
                "help: its first tests are {}; `*` stands for any text",
                names.join(", ")
            )));
        }
        let wanted = |test: &&Test| {
            patterns.is_empty() || patterns.iter().any(|pattern| matches(pattern, &test.name))
        };
        Ok(tests.iter().filter(wanted).collect())
    }

    /// Makes the tests whose names fit any of the patterns; all of them, if there is none.
    pub fn tests(&self, patterns: &[String]) -> Result<Vec<ReadyTest>> {
        let tests = self.pick(patterns)?;
        self.prepare(
            tests.iter().filter_map(|test| test.origin.command()),
            tests.iter().any(|test| test.answer.is_none()),
        )?;
        self.session.map("making tests", &tests, |lane, test| {
            self.make(lane, test).map_err(|error| match error {
                Error::InvalidTest(_) => error,
                _ => error.with(format!("on test {} ({})", test.name, origin(test, test.seed))),
            })
        })
    }

    fn make(&self, lane: &mut Lane, test: &Test) -> Result<ReadyTest> {
        let input = self.input_of(lane, test)?;
        let mut facts = self.facts(input)?;
        let groups = match facts.invalid.take() {
            Some(invalid) => Err(invalid),
            None => self.groups_of(lane, test, input, &facts)?,
        };
        let groups = groups.map_err(|invalid| match &test.origin {
            Origin::File(path) => Error::InvalidTest(format!(
                "test {} is not valid: {}: {invalid}",
                test.name,
                files::shown(path)
            )),
            Origin::Spec(_) => {
                Error::InvalidTest(format!("test {} is not valid: {invalid}", test.name))
                    .with("help: narrow its `set`, or state the rule in input.spec")
            }
            Origin::Run(command) => invalid_from(command, test.seed, &invalid),
        })?;
        let (answer, answer_excerpt) = self.answer_to(lane, input, test.answer.as_deref())?;
        let (name, origin, sample) = (test.name.clone(), origin(test, test.seed), test.sample);
        let info = TestInfo {
            name,
            origin,
            sample,
            groups,
            input: facts.excerpt,
            answer: answer_excerpt,
            reach: facts.reach,
        };
        Ok(ReadyTest { info, input, answer, seen_by: facts.seen_by })
    }

    pub(crate) fn input_of(&self, lane: &mut Lane, test: &Test) -> Result<Blob> {
        match &test.origin {
            Origin::File(path) => self.session.cache.put(&files::read(path)?),
            _ => Ok(self.generated(lane, test, 0)?.input),
        }
    }

    /// A generated input. Each `take` is made, and remembered, separately.
    pub(crate) fn generated(&self, lane: &mut Lane, test: &Test, take: u32) -> Result<Generated> {
        let recipe = match &test.origin {
            Origin::Run(command) => [
                vec![self.program("generator", &command.source)?.key().to_string()],
                command.args_for(test.seed),
            ]
            .concat(),
            _ => {
                vec![self.problem.spec_text.clone(), origin(test, test.seed), test.seed.to_string()]
            }
        };
        self.session.cache.remember(("input", recipe, take), || {
            let input = self.session.cache.put(&self.bytes_of(lane, test, test.seed)?)?;
            Ok(Generated { input, made: SystemTime::now() })
        })
    }

    /// The input that a test's description gives with any seed.
    pub(crate) fn bytes_of(&self, lane: &mut Lane, test: &Test, seed: u64) -> Result<Vec<u8>> {
        match (&test.origin, &self.problem.spec) {
            (Origin::File(path), _) => Ok(files::read(path)?),
            (Origin::Run(command), _) => self.generate(lane, command, seed),
            (Origin::Spec(pins), Some(spec)) => Ok(spec.generate(&pins.filter, seed)?),
            (Origin::Spec(_), None) => {
                Err(Error::Request("the problem has no input.spec".to_owned()))
            }
        }
    }

    fn facts(&self, input: Blob) -> Result<Facts> {
        let problem = self.problem;
        let requires: Vec<_> = problem.groups.iter().map(|group| group.require.as_ref()).collect();
        let onlys: Vec<_> =
            problem.solutions.iter().map(|solution| solution.only.as_ref()).collect();
        let texts = |subsets: &[Option<&Subset>]| -> Vec<_> {
            subsets.iter().map(|subset| subset.map(|s| s.text.clone())).collect()
        };
        self.session.cache.remember(
            ("facts", input, &problem.spec_text, texts(&requires), texts(&onlys)),
            || {
                let bytes = self.session.cache.get(input)?;
                let excerpt = Excerpt::of(&bytes);
                let parsed =
                    match problem.spec.as_ref().map(|spec| spec.validate(&bytes)).transpose() {
                        Ok(parsed) => problem.spec.as_ref().zip(parsed),
                        Err(error) => {
                            return Ok(Facts {
                                excerpt,
                                invalid: Some(error.into()),
                                ..Facts::default()
                            });
                        }
                    };
                let meets = |subset: &Option<&Subset>| {
                    subset
                        .zip(parsed.as_ref())
                        .is_none_or(|(subset, (spec, parsed))| spec.admits(&subset.filter, parsed))
                };
                let reach =
                    parsed.as_ref().map(|(spec, parsed)| spec.reach(parsed)).unwrap_or_default();
                let (meets_group, seen_by) =
                    (requires.iter().map(meets).collect(), onlys.iter().map(meets).collect());
                Ok(Facts { excerpt, invalid: None, reach, meets_group, seen_by })
            },
        )
    }

    /// The groups that a test is in, once each of them, or else the problem, has found it valid.
    fn groups_of(
        &self,
        lane: &mut Lane,
        test: &Test,
        input: Blob,
        facts: &Facts,
    ) -> Result<std::result::Result<Vec<usize>, Invalid>> {
        let mut groups = Vec::new();
        for (index, group) in self.problem.groups.iter().enumerate() {
            let listed = group
                .tests
                .as_ref()
                .map(|patterns| patterns.iter().any(|pattern| matches(pattern, &test.name)));
            if !listed.unwrap_or(!test.sample) {
                continue;
            }
            let refusal = match &group.require {
                Some(require) if !facts.meets_group[index] => Some(unmet(require)),
                _ => self.recorded_validators(lane, input, Some(index))?,
            };
            match refusal {
                None => groups.push(index),
                Some(invalid) if listed.is_some() => {
                    return Ok(Err(Invalid {
                        message: format!("in group {}, {}", group.name, invalid.message),
                        ..invalid
                    }));
                }
                Some(_) => {}
            }
        }
        let refusal =
            if groups.is_empty() { self.recorded_validators(lane, input, None)? } else { None };
        Ok(refusal.map_or(Ok(groups), Err))
    }

    pub(crate) fn recorded_validators(
        &self,
        lane: &mut Lane,
        input: Blob,
        group: Option<usize>,
    ) -> Result<Option<Invalid>> {
        let problem = self.problem;
        if problem.validators.is_empty() && problem.spec.is_some() {
            return Ok(None);
        }
        let calls = problem.validators.iter().map(|validator| {
            let groups = group.map_or(&problem.groups[..], |group| &problem.groups[group..=group]);
            let args: Vec<_> = groups.iter().map(|group| group.args_for(validator)).collect();
            Ok((self.identity("validator", validator)?, group.is_some(), args))
        });
        let cache = &self.session.cache;
        let key = ("validate", input, calls.collect::<Result<Vec<_>>>()?, problem.spec.is_some());
        cache.remember(key, || self.run_validators(lane, &cache.get(input)?, group))
    }

    /// Why an input is not valid, through the cache.
    pub(crate) fn recorded_validity(
        &self,
        lane: &mut Lane,
        input: Blob,
    ) -> Result<Option<Invalid>> {
        match self.facts(input)?.invalid {
            None => self.recorded_validators(lane, input, None),
            invalid => Ok(invalid),
        }
    }

    /// The hand-written answer, or else the reference's; the checker must accept it.
    pub fn answer_to(
        &self,
        lane: &mut Lane,
        input: Blob,
        written: Option<&Path>,
    ) -> Result<(Blob, Excerpt)> {
        let (answer, excerpt) = match written {
            Some(path) => {
                let bytes = read_output(path)?;
                (self.session.cache.put(&bytes)?, Excerpt::of(&bytes))
            }
            None => {
                let reference = self.reference()?;
                let limit = self.answer_limit(&reference);
                let run = self.recorded_run(lane, &reference, input, None, limit)?;
                if let Some(loss) = run.conduct.loss(limit) {
                    return Err(self.reference_failed(&loss, &run.conduct));
                }
                (run.output, run.excerpt)
            }
        };
        if self.problem.interactor.is_none() {
            let marks =
                self.recorded_check(lane, &self.problem.checker, input, answer, answer)?.marks;
            let whose =
                written.or(self.problem.reference.as_deref()).map(files::shown).unwrap_or_default();
            marks
                .accepts_own_answer()
                .map_err(|error| error.with(format!("the answer is from {whose}")))?;
        }
        Ok((answer, excerpt))
    }

    /// A warning if some of these tests are not the ones that `verify` last accepted.
    pub(crate) fn unverified(&self, tests: &[ReadyTest]) -> Option<Notice> {
        let changed = |test: &&ReadyTest| {
            self.problem
                .digests
                .tests
                .get(&test.info.name)
                .is_some_and(|was| was.sha256 != test.input.digest.to_string())
        };
        let message = format!(
            "test {} has changed since its digest was recorded; run `jury verify`",
            tests.iter().find(changed)?.info.name
        );
        Some(self.notice(Level::Warning, "changed-test", message))
    }

    /// The problem and these tests, as a report shows them.
    pub(crate) fn overview(&self, tests: &[ReadyTest]) -> Result<Overview> {
        let problem = self.problem;
        Ok(Overview {
            problem: problem.id.clone(),
            title: problem.title("en").to_owned(),
            statement_html: problem.statement_html()?,
            time_limit_ms: self.time_limit.as_millis() as u64,
            memory_limit_kib: problem.memory_limit / 1024,
            tests: tests.iter().map(|test| test.info.clone()).collect(),
            groups: problem
                .groups
                .iter()
                .map(|group| GroupInfo { name: group.name.clone(), points: group.points })
                .collect(),
        })
    }
}

/// Reads an answer or an output as its author meant it: in UTF-8, with LF line ends.
pub(crate) fn read_output(path: &Path) -> Result<Vec<u8>> {
    let bytes = as_meant(files::read(path)?);
    if !bytes.contains(&b'\r') {
        return Ok(bytes);
    }
    let mut plain = Vec::with_capacity(bytes.len());
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        match line.strip_suffix(b"\r\n") {
            Some(text) => plain.extend(text.iter().chain(b"\n")),
            None => plain.extend(line),
        }
    }
    Ok(plain)
}

/// What makes a test, in a few words.
pub(crate) fn origin(test: &Test, seed: u64) -> String {
    match &test.origin {
        Origin::File(path) => files::shown(path),
        Origin::Spec(pins) => format!("set {}", pins.text),
        Origin::Run(command) => call_text(files::name(&command.source), command, seed),
    }
}

/// The error for a generator that has made an invalid input.
pub(crate) fn invalid_from(
    command: &jurykit_problem::Command,
    seed: u64,
    invalid: &Invalid,
) -> Error {
    let name = files::shown(&command.source);
    Error::Jury(format!("the generator {name} made an invalid input: {invalid}"))
        .with(rerun(command, seed))
}
