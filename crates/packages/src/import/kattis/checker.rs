//! Kattis's output validator, which is our checker or interactor, and its arguments on each test.

use jurykit_checkers::{Floats, Standard};
use jurykit_problem::{Overrides, Protocol, Result};

use super::kind::{Kind, OUTPUT_VALIDATORS};
use super::programs::Packed;
use super::tree::TestFile;
use crate::import::content::{Content, plain_test};
use crate::import::draft::{Checker, Draft, Program};
use crate::import::own_export;
use crate::import::package::stem_and_extension;

/// The format's default validator, for the flags that no standard checker matches.
const DEFAULT_VALIDATOR: &str = include_str!("default_validator.cpp");
/// The input, the answer and the feedback folder come before an output validator's flags.
const PATH_ARGUMENTS: usize = 3;

/// Sets the draft's checker or interactor, and returns how each test departs from it.
pub(super) fn read(draft: &mut Draft, kind: &Kind, tests: &[&TestFile]) -> Result<Vec<Overrides>> {
    let package = draft.package;
    let is_promised = kind.custom || !kind.compares_outputs();
    let folder = OUTPUT_VALIDATORS.into_iter().find(|folder| package.has_folder(folder));
    let most_args = match folder {
        // The legacy version ignores a checker that `problem.yaml` does not call for.
        Some(folder) if is_promised || !kind.legacy => read_program(draft, kind, folder)?,
        None if is_promised => {
            let why = "it calls for an output validator, but the package has none";
            draft.report.lose("problem.yaml", why);
            None
        }
        _ => return read_default(draft, kind, tests),
    };
    let mut overrides = share_arguments(draft, kind, tests);
    if let Some(most_args) = most_args {
        keep_first_flags(draft, &mut overrides, most_args.saturating_sub(PATH_ARGUMENTS));
    }
    Ok(overrides)
}

/// Drops the flags that a `run` script does not pass on. A test's own follow the shared ones.
fn keep_first_flags(draft: &mut Draft, overrides: &mut [Overrides], count: usize) {
    let Some(program) = draft.deciding_program() else {
        return;
    };
    program.args.truncate(count);
    for test in overrides {
        test.checker_args.truncate(count - program.args.len());
    }
}

/// Returns how many arguments reach the program, if not all.
fn read_program(draft: &mut Draft, kind: &Kind, folder: &'static str) -> Result<Option<usize>> {
    let package = draft.package;
    let children: Vec<&str> = package.children(folder).into_iter().collect();
    // The folder is the program, or holds it.
    let program = Packed::read(draft, if let [only] = children[..] { only } else { folder }, None);
    if let Some(source) = program.source
        && let Some(standard) = own_export::standard_checker(package, source)
        && kind.compares_outputs()
    {
        package.dismiss(program.path);
        draft.checker = Checker::Standard(standard);
        return Ok(None);
    }
    if folder == "output_validators" && holds_several_programs(draft, &program, &children) {
        draft.report.lose(folder, "it holds several programs, and a problem has one checker");
    } else if let Some(why) = &program.obstacle {
        draft.report.cannot_judge(program.path, why);
    }
    let destination = if kind.interactive { "interactor" } else { "checker" };
    let Some(source) = program.copy_into(draft, destination)? else {
        return Ok(None);
    };
    let most_args = program.most_args;
    let program = Program::new(source, Protocol::Kattis);
    if kind.interactive {
        draft.interactor = Some(program);
    } else {
        draft.checker = Checker::Program(program);
    }
    Ok(most_args)
}

/// The legacy version runs every program in the folder. A source that the first one uses is none.
fn holds_several_programs(draft: &Draft, program: &Packed, children: &[&str]) -> bool {
    let package = draft.package;
    let Some(source) = program.source else {
        return children.iter().filter(|child| !package.has(child)).count() > 1;
    };
    let text = package.skim(source);
    let uses = |name: &str| {
        let mut lines = text.lines().filter(|line| line.contains(name));
        lines.any(|line| line.contains("import") || line.contains("include"))
    };
    let is_another_program = |child: &&str| {
        let has_source = package.below(child).chain([*child]).any(|file| draft.can_build(file));
        let is_own = source == *child || source.starts_with(&format!("{child}/"));
        has_source && !is_own && !uses(stem_and_extension(child).0)
    };
    children.iter().any(is_another_program)
}

/// Gives the program the arguments that all tests share, and returns those of each test.
fn share_arguments(draft: &mut Draft, kind: &Kind, tests: &[&TestFile]) -> Vec<Overrides> {
    let mut overrides = vec![Overrides::default(); tests.len()];
    let Some(program) = draft.deciding_program() else {
        return overrides;
    };
    program.args = kind.checker_args.clone();
    match tests {
        [first, rest @ ..] if rest.iter().all(|test| test.args.checker == first.args.checker) => {
            program.args.extend_from_slice(&first.args.checker);
        }
        _ => {
            for (overrides, test) in overrides.iter_mut().zip(tests) {
                overrides.checker_args = test.args.checker.clone();
            }
        }
    }
    overrides
}

fn read_default(draft: &mut Draft, kind: &Kind, tests: &[&TestFile]) -> Result<Vec<Overrides>> {
    let mut standards = Vec::new();
    for test in tests {
        let words = [&kind.checker_args[..], &test.args.checker].concat();
        let flags = Flags::parse(&words).map_err(|error| draft.package.error("", error))?;
        if let Some(unknown) = &flags.unknown {
            let why = format!("it has no flag `{unknown}`; is a checker of the package's missing?");
            draft.report.lose("the default output validator", why);
        }
        if flags.spaces_count {
            report_altered_answer(draft, test);
        }
        standards.push(flags.standard());
    }
    let Some(standards) = standards.into_iter().collect::<Option<Vec<Standard>>>() else {
        let source = Content::Made(DEFAULT_VALIDATOR.into());
        let source = draft.add("checker/default_validator.cpp", source);
        draft.checker = Checker::Program(Program::new(source, Protocol::Kattis));
        return Ok(share_arguments(draft, kind, tests));
    };
    // The last test tends to be in the widest group, whose inputs `stress` makes.
    let usual = standards.last().copied().unwrap_or_default();
    draft.checker = Checker::Standard(usual);
    let overrides = |standard| Overrides {
        checker: (standard != usual).then_some(standard),
        ..Overrides::default()
    };
    Ok(standards.into_iter().map(overrides).collect())
}

/// Where spaces count, an answer with CRLF asks for another output than one with LF.
fn report_altered_answer(draft: &mut Draft, test: &TestFile) {
    let path = format!("data/{}.ans", test.path);
    let saved = draft.package.peek(&path);
    if plain_test(&saved) != saved {
        let why = "under `space_change_sensitive` an output must repeat its CRLF or byte-order \
                   mark, which an import takes out";
        draft.report.lose(&path, why);
    }
}

/// The flags of the format's default validator.
struct Flags {
    floats: Floats,
    spaces_count: bool,
    unknown: Option<String>,
}

impl Flags {
    fn parse(words: &[String]) -> std::result::Result<Flags, String> {
        let floats = Floats { absolute: None, relative: None, ignore_case: true };
        let mut flags = Flags { floats, spaces_count: false, unknown: None };
        let mut words = words.iter().map(String::as_str);
        while let Some(flag) = words.next() {
            let mut tolerance = || {
                let number = words.next().and_then(|word| word.parse().ok());
                let number = number.filter(|number: &f64| (0.0..f64::INFINITY).contains(number));
                number.ok_or(format!("its checker's flag `{flag}` needs a number after it"))
            };
            match flag {
                "case_sensitive" => flags.floats.ignore_case = false,
                "space_change_sensitive" => flags.spaces_count = true,
                "float_absolute_tolerance" => flags.floats.absolute = Some(tolerance()?),
                "float_relative_tolerance" => flags.floats.relative = Some(tolerance()?),
                "float_tolerance" => {
                    flags.floats.absolute = Some(tolerance()?);
                    flags.floats.relative = flags.floats.absolute;
                }
                _ => flags.unknown = flags.unknown.or(Some(flag.to_owned())),
            }
        }
        Ok(flags)
    }

    /// The standard checker that does the same, if there is one.
    fn standard(&self) -> Option<Standard> {
        let Floats { absolute, relative, ignore_case } = self.floats;
        let is_tolerant = absolute.or(relative).is_some();
        // Even `exact` reads CRLF as LF.
        if self.spaces_count {
            return None;
        }
        Some(if is_tolerant {
            Standard::Floats(self.floats)
        } else if ignore_case {
            Standard::IgnoreCase
        } else {
            Standard::Tokens
        })
    }
}
