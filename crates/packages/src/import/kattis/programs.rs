//! Kattis's programs, each a file or a folder: the checker, the interactor and the validators.

use jurykit_checkers::{Floats, Protocol, Standard};
use jurykit_problem::Result;
use jurykit_runner::Syntax;

use super::folder::Data;
use super::kind::Kind;
use crate::import::draft::{Checker, Draft, Program};
use crate::import::package::{self, join, stem_and_extension};

/// The source that starts a program, or why there is none that jurykit can run.
pub fn entry<'a>(
    draft: &Draft<'a>,
    program: &'a str,
    stated: Option<&str>,
) -> std::result::Result<&'a str, &'static str> {
    let package = draft.package;
    let mut sources: Vec<&str> = package.below(program).collect();
    if package.has(program) {
        sources.push(program);
    }
    sources.retain(|source| draft.can_build(source));
    if needs_linking(draft, &sources) {
        return Err(
            "it links several sources, and a jurykit program is one source that includes the rest",
        );
    }
    let source = match sources[..] {
        [] => return Err("its language is not built in"),
        [only] => only,
        _ => named(&sources, stated.as_slice())
            .or_else(|| named(&sources, &["__main__", "main", "Main"]))
            .or_else(|| only_one_with_main(draft, &sources))
            .ok_or("it is unclear which of its sources starts it")?,
    };
    let text = package.skim(source);
    let first_line = text.lines().next().unwrap_or_default();
    if first_line.starts_with("#!") && first_line.contains("python2") {
        return Err("Python 2 is not built in");
    }
    Ok(source)
}

/// Whether several of the sources are C or C++ that no other source includes.
fn needs_linking(draft: &Draft, sources: &[&str]) -> bool {
    let is_included = |source: &str| {
        let end_of_include = format!("{}\"", package::name(source));
        sources.iter().any(|other| draft.package.skim(other).contains(&end_of_include))
    };
    let is_compiled_apart = |source: &str| {
        matches!(draft.syntax_of(source), Syntax::C | Syntax::Cpp) && !is_included(source)
    };
    sources.len() > 1 && sources.iter().filter(|source| is_compiled_apart(source)).count() > 1
}

/// The first source that has one of these names, with or without its extension.
fn named<'a>(sources: &[&'a str], names: &[&str]) -> Option<&'a str> {
    sources.iter().copied().find(|source| {
        let (stem, _) = stem_and_extension(source);
        names.contains(&package::name(source)) || names.contains(&stem)
    })
}

fn only_one_with_main<'a>(draft: &Draft, sources: &[&'a str]) -> Option<&'a str> {
    let has_main = |source: &&str| {
        let text = draft.package.skim(source);
        ["main(", "main (", "__main__"].iter().any(|word| text.contains(word))
    };
    let found: Vec<&str> = sources.iter().copied().filter(has_main).collect();
    if let [only] = found[..] { Some(only) } else { None }
}

/// Copies a program into `folder`, and returns the new path of `entry`.
pub fn copy(draft: &mut Draft, program: &str, entry: &str, folder: &str) -> Result<String> {
    if draft.package.has(program) {
        return draft.copy(program, folder);
    }
    let mut copied = String::new();
    for path in draft.package.below(program) {
        let inner = &path[program.len() + 1..];
        if ["build", "run"].contains(&inner) && !entry.is_empty() {
            draft.package.dismiss(path);
            draft.drop(
                path,
                format!("jurykit builds and runs `{}` in its own way", package::name(entry)),
            );
            continue;
        }
        let copy = draft.copy(path, join(folder, package::parent(inner)).trim_end_matches('/'))?;
        if path == entry {
            copied = copy;
        }
    }
    Ok(copied)
}

/// Copies a validator or a solution into `folder`, and returns its new path if it can be run.
pub fn optional<'a>(
    draft: &mut Draft<'a>,
    program: &'a str,
    stated: Option<&str>,
    folder: &str,
) -> Result<Option<String>> {
    let entry = entry(draft, program, stated);
    let folder = if draft.package.has(program) {
        folder.to_owned()
    } else {
        join(folder, package::name(program))
    };
    let copy = copy(draft, program, entry.unwrap_or(""), &folder)?;
    let is_header = ["h", "hpp"].contains(&stem_and_extension(program).1);
    if let Err(why) = entry
        && !is_header
    {
        draft.drop(program, format!("copied but not listed, since {why}"));
    }
    Ok(entry.ok().map(|_| copy))
}

pub fn read_validators(draft: &mut Draft, data: &Data) -> Result<()> {
    let package = draft.package;
    for program in ["input_validators", "input_format_validators"]
        .into_iter()
        .flat_map(|folder| package.children(folder))
    {
        if let Some(source) = optional(draft, program, None, "validators")? {
            draft.validators.push(Program {
                args: data.validator_args.clone(),
                ..Program::new(source, Protocol::Kattis)
            });
        }
    }
    Ok(())
}

pub fn read_checker(draft: &mut Draft, kind: &Kind, data: &Data) -> Result<()> {
    let package = draft.package;
    let args = [&kind.checker_args[..], &data.checker_args].concat();
    let promised = kind.custom || kind.interactive;
    let found = ["output_validator", "output_validators"]
        .into_iter()
        .find(|folder| package.below(folder).next().is_some());
    // The legacy version ignores a checker that `problem.yaml` does not call for.
    let used = if kind.legacy && !promised { None } else { found };
    let Some(folder) = used else {
        if promised {
            return Err(package.error(
                "problem.yaml",
                "it calls for an output validator, but the package has none",
            ));
        }
        draft.checker = Checker::Standard(default_checker(draft, &args)?);
        return Ok(());
    };
    // The folder is the program, or holds it.
    let program = match package.children(folder).into_iter().collect::<Vec<_>>()[..] {
        [only] => only,
        ref several if several.iter().any(|child| package.has(child)) => folder,
        _ => {
            return Err(
                package.error(folder, "it holds several programs, and a problem has one checker")
            );
        }
    };
    let source = match entry(draft, program, None) {
        Ok(source) => source,
        Err(why) if package.has(program) => {
            draft.drop(program, format!("{why}; add it under `[languages]` before `jury verify`"));
            program
        }
        Err(why) => {
            return Err(package
                .error(program, format!("no verdict is right without this program, but {why}")));
        }
    };
    if let Some(standard) = draft.exported_standard(source) {
        package.dismiss(program);
        draft.checker = Checker::Standard(standard);
        return Ok(());
    }
    let mut checker = Program::new(
        copy(draft, program, source, if kind.interactive { "interactor" } else { "checker" })?,
        Protocol::Kattis,
    );
    checker.args = args;
    let text = package.skim(source);
    let gives_points =
        kind.checker_scores || text.contains("score.txt") && !text.contains("score_multiplier");
    if kind.scoring && gives_points {
        checker.full_score = data.full_score;
        if data.uneven {
            draft.drop(source, "tests differ in worth, and its points are now out of the greatest; check `full-score`");
        }
    }
    if kind.interactive {
        draft.interactor = Some(checker);
    } else {
        draft.checker = Checker::Program(checker);
    }
    Ok(())
}

/// The standard checker that does what the format's default one does with these flags.
fn default_checker(draft: &mut Draft, flags: &[String]) -> Result<Standard> {
    let mut floats = Floats { absolute: None, relative: None, ignore_case: true };
    let mut spaces_count = false;
    let mut words = flags.iter().map(String::as_str);
    while let Some(flag) = words.next() {
        let mut tolerance = || {
            let number = words
                .next()
                .and_then(|word| word.parse().ok())
                .filter(|number: &f64| (0.0..f64::INFINITY).contains(number));
            number.ok_or_else(|| {
                draft
                    .package
                    .error("", format!("its checker's flag `{flag}` needs a number after it"))
            })
        };
        match flag {
            "case_sensitive" => floats.ignore_case = false,
            "space_change_sensitive" => spaces_count = true,
            "float_absolute_tolerance" => floats.absolute = Some(tolerance()?),
            "float_relative_tolerance" => floats.relative = Some(tolerance()?),
            "float_tolerance" => {
                floats = Floats { ignore_case: floats.ignore_case, ..Floats::within(tolerance()?) }
            }
            _ => draft.drop(&format!("the checker's flag `{flag}`"), "the format has no such flag"),
        }
    }
    let tolerant = floats.absolute.or(floats.relative).is_some();
    let standard = if tolerant {
        Standard::Floats(floats)
    } else if spaces_count {
        Standard::Exact
    } else if floats.ignore_case {
        Standard::IgnoreCase
    } else {
        Standard::Tokens
    };
    if spaces_count && (tolerant || floats.ignore_case) {
        draft.drop(
            &format!("the checker's flags `{}`", flags.join(" ")),
            format!("the nearest standard checker is `{standard}`"),
        );
    }
    Ok(standard)
}
