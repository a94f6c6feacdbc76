//! Guessing a spec from example inputs, with the help of any validator programs.

use std::path::{Path, PathBuf};

use jurykit_checkers::text::shared_prefix;
use jurykit_problem::files;
use jurykit_problem::units::show_bytes;
use jurykit_results::{Notice, NoticeKind};
use jurykit_spec::{Example, Validator};

use crate::{Data, Error, Jury, Mode, Result, Scope, ask_validators, suite};

/// A guessed spec.
pub struct Guess {
    /// Its text.
    pub text: String,
    /// The reasons to doubt it.
    pub notices: Vec<Notice>,
}

/// Guesses from these files and folders or, with none, from the problem's tests.
pub fn guess_spec(jury: &Jury, paths: &[PathBuf]) -> Result<Guess> {
    let mut examples = Examples::default();
    let worker = &mut jury.session.worker();
    for path in paths {
        for input in inputs_at(path)? {
            examples.add(&files::shown(&input), &files::read(&input)?)?;
        }
    }
    if paths.is_empty() {
        for test in &jury.problem.tests {
            jury.session.check_stop()?;
            let input = suite::input_of(jury, worker, test)?;
            examples.add(&format!("test {}", test.name), &input.bytes()?)?;
        }
    }
    if examples.all.is_empty() {
        return Err(
            Error::request("the problem has no tests to guess from").help("name some inputs")
        );
    }

    jury.prepare([], None)?;
    let mut questions = 0;
    // A validator that crashes on a strange input has said nothing about it.
    let mut ask = |input: &[u8]| {
        questions += 1;
        jury.session.report("asking the validator", questions, 0.0);
        let input = Data::from(input.to_vec());
        let validity = ask_validators(jury, worker, &input, Scope::Problem, Mode::Warm).ok()?;
        Some(validity.is_valid())
    };
    let has_validator = !jury.problem.validators.is_empty();
    let inferred =
        jurykit_spec::infer(examples.all, has_validator.then_some(&mut ask as Validator));
    jury.session.check_stop()?;
    let inferred = inferred.ok_or_else(|| {
        Error::request("found no simple layout that fits all these inputs").help(
            "make sure that they are of one problem, try with small inputs only, or write the spec by hand",
        )
    })?;

    let doubt = |message| Notice::new(NoticeKind::DoubtfulGuess, message);
    let mut notices: Vec<Notice> = inferred.doubts.into_iter().map(doubt).collect();
    for path in paths.iter().filter(|path| is_named_like_an_output(path)) {
        let name = files::shown(path);
        notices.push(doubt(format!("{name} is named like an output, but was read as an input")));
    }
    if let Some(place) = examples.first_untidy {
        let message = format!("{place} has irregular spacing, which was put right for the guess");
        let help =
            "a valid input has single spaces, LF after every line, no byte-order mark and no `-0`";
        notices.push(Notice::new(NoticeKind::UntidyExample, message).help(help));
    }
    Ok(Guess { text: inferred.text, notices })
}

fn is_named_like_an_output(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "out" || extension == "ans")
}

/// A file itself, or the inputs in a folder.
fn inputs_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let inputs = files::inputs_in(path)?;
    if inputs.is_empty() {
        return Err(Error::request(format!("{} holds no `.in` file", files::shown(path)))
            .help("name the inputs themselves"));
    }
    Ok(inputs)
}

#[derive(Default)]
struct Examples {
    all: Vec<Example>,
    bytes: u64,
    /// The file and the line where an input first had to be put right.
    first_untidy: Option<String>,
}

impl Examples {
    fn add(&mut self, name: &str, saved: &[u8]) -> Result<()> {
        self.bytes += saved.len() as u64;
        if self.bytes > files::MAX_DATA {
            let message = format!("the inputs come to over {}", show_bytes(files::MAX_DATA));
            return Err(Error::request(message).help("name a few of them, the largest included"));
        }
        let example = Example::new(&jurykit_text::decode_lossy(saved)).map_err(|line| {
            Error::request(format!("line {line} of {name} is not printable ASCII, as a spec needs"))
        })?;
        if example.text().is_empty() {
            return Err(Error::request(format!("{name} is empty")));
        }
        if let Some(line) = untidy_line(saved, &example) {
            self.first_untidy.get_or_insert(format!("line {line} of {name}"));
        }
        self.all.push(example);
        Ok(())
    }
}

/// The first line of a saved input that differs from its tidied text. Empty lines at the end do
/// not count, since they may be empty arrays.
fn untidy_line(saved: &[u8], example: &Example) -> Option<usize> {
    let tidy = example.text().as_bytes();
    let (same, rest) = saved.split_at(shared_prefix(saved, tidy));
    let is_tidy = same.len() == tidy.len() && rest.iter().all(|&byte| byte == b'\n');
    (!is_tidy).then(|| jurykit_text::line_at(saved, same.len()))
}
