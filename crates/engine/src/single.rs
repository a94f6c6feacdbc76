//! The commands that look at one file at a time: `diff`, `validate`, `run` and `gen --seed`.

use std::path::{Path, PathBuf};

use jurykit_generators::Random;
use jurykit_problem::{Checker, Verdict, files};
use jurykit_runner::{Arg, BuildError, Request};
use jurykit_spec::Filter;

use crate::difference::{Difference, Excerpt};
use crate::results::{Diff, Ran, Validate, Validated};
use crate::suite::read_output;
use crate::{Error, Jury, Result, Role};

/// The input that an output is for.
#[derive(Clone, Copy, Debug)]
pub enum Given<'a> {
    /// None: two outputs are compared.
    Nothing,
    /// A file.
    File(&'a Path),
    /// A test of the problem.
    Test(&'a str),
}

/// Judges an output. Without an answer's file, the test or the reference gives the answer.
pub fn diff(jury: &Jury, given: Given, answer: Option<&Path>, output: &Path) -> Result<Diff> {
    let (lane, cache) = (&mut jury.session.lane(), &jury.session.cache);
    if jury.problem.interactor.is_some() {
        return Err(Error::Request("an interactive problem has no output to compare".to_owned())
            .with("help: `jury judge` shows the dialogue of a failing run"));
    }
    let (output, written) = (read_output(output)?, answer.map(read_output).transpose()?);
    let (input, answer) = match given {
        Given::Nothing => (Vec::new(), written.unwrap_or_default()),
        Given::File(path) => {
            let input = valid_input(jury, path)?;
            let answer = written.map_or_else(|| jury.answer(lane, &input), Ok)?;
            (input, answer)
        }
        Given::Test(name) => match &jury.tests(&[name.to_owned()])?[..] {
            [test] => (cache.get(test.input)?, written.map_or_else(|| cache.get(test.answer), Ok)?),
            several => {
                return Err(Error::Request(format!(
                    "`{name}` names {} tests; name one",
                    several.len()
                )));
            }
        },
    };
    let marks = jury.check(lane, &input, &output, &answer)?;
    let checker = match &jury.problem.checker {
        Checker::Standard(standard) => standard.to_string(),
        Checker::Program(program) => files::shown(&program.source),
    };
    let difference = Difference::between(&answer, &output);
    Ok(Diff {
        verdict: marks.verdict,
        checker,
        message: marks.message,
        score: marks.score,
        difference,
    })
}

/// Reads an input that a solution may be blamed for. It may have been pasted into any editor.
pub(crate) fn valid_input(jury: &Jury, path: &Path) -> Result<Vec<u8>> {
    let mut input = read_output(path)?;
    if input.last().is_some_and(|&last| last != b'\n') {
        input.push(b'\n');
    }
    match jury.validate(&mut jury.session.lane(), &input)? {
        None => Ok(input),
        Some(invalid) => Err(Error::InvalidTest(format!(
            "{} is not a valid input: {invalid}",
            files::shown(path)
        ))),
    }
}

/// Checks inputs strictly, as the problem's or as one group's.
pub fn validate(jury: &Jury, paths: &[PathBuf], group: Option<&str>) -> Result<Validate> {
    let problem = jury.problem;
    if problem.spec.is_none() && problem.validators.is_empty() {
        return Err(Error::Request("there is nothing to validate with".to_owned())
            .with("help: name a problem that has an input.spec or a validator, or pass --spec or --validator"));
    }
    let group = group.map(|name| {
        let index = problem.groups.iter().position(|group| group.name == name);
        index.ok_or_else(|| Error::Request(format!("the problem has no group `{name}`")))
    });
    let group = group.transpose()?;
    let inputs = jury.session.map("validating", paths, |lane, path| {
        let error = jury
            .validate_in(lane, &files::read(path)?, group)
            .map_err(|error| error.with(format!("on {}", files::shown(path))))?;
        Ok(Validated { input: files::shown(path), valid: error.is_none(), error })
    })?;
    Ok(Validate { inputs })
}

/// Builds a program and runs it once under the problem's limits. Returns its output too.
pub fn run(jury: &Jury, source: &Path, args: &[String], input: &[u8]) -> Result<(Ran, Vec<u8>)> {
    let shown = files::shown(source);
    let program = match jury.build(source, Role::Listed) {
        Ok(program) => program,
        Err(BuildError::Compile(message)) => {
            return Ok((
                Ran { source: shown, verdict: Some(Verdict::CE), message, ..Ran::default() },
                Vec::new(),
            ));
        }
        Err(error) => return Err(Error::Request(format!("{shown} cannot be built: {error}"))),
    };
    let (lane, limit) = (&mut jury.session.lane(), jury.limit_for(&program));
    let (conduct, output) = if jury.problem.interactor.is_some() && args.is_empty() {
        let (conduct, _) = jury.execute(lane, &program, input, b"", limit)?;
        let transcript = conduct.transcript.as_ref().map(|said| said.text.clone().into_bytes());
        (conduct, transcript.unwrap_or_default())
    } else {
        let args: Vec<Arg> = args.iter().map(|word| Arg::Text(word)).collect();
        jury.run_plain(
            lane,
            Request { args: &args, stdin: input, ..Request::new(&program, jury.limits(limit)) },
            limit,
        )?
    };
    let loss = conduct.loss(limit);
    let ran = Ran {
        source: shown,
        verdict: loss.as_ref().map(|loss| loss.verdict),
        message: loss.map_or("exit status 0".to_owned(), |loss| loss.message),
        time_ms: conduct.cpu.as_millis() as u64,
        wall_ms: conduct.wall.as_millis() as u64,
        memory_kib: conduct.memory / 1024,
        output: Excerpt::of(&output),
        stderr: conduct.stderr,
    };
    Ok((ran, output))
}

/// One random input from the spec that the validator programs accept too.
pub fn generate(jury: &Jury, filter: &Filter, seed: u64) -> Result<Vec<u8>> {
    const TRIES: usize = 200;
    let spec = jury.problem.spec.as_ref().ok_or_else(|| {
        Error::Request("a random input needs an input.spec, or --spec".to_owned())
    })?;
    let (lane, mut random) = (&mut jury.session.lane(), Random::new(seed));
    let mut refusal = String::new();
    for seed in
        [seed].into_iter().chain(std::iter::repeat_with(|| random.below(1 << 31))).take(TRIES)
    {
        let input = spec.generate(filter, seed)?;
        match jury.run_validators(lane, &input, None)? {
            None => return Ok(input),
            Some(invalid) => refusal = invalid.to_string(),
        }
    }
    Err(Error::Request(format!(
        "none of {TRIES} inputs from the spec was valid; of the last, {refusal}"
    ))
    .with("help: narrow them with --set, or write a generator program"))
}
