//! `booklet`.

use std::path::Path;

use jurykit_engine::{Error, Result, samples};
use jurykit_problem::{Delivery, Problem, files};
use jurykit_results::{BookletEntry, BookletResult, Notice, NoticeKind, Output, Summary};
use jurykit_statements::{Booklet, Chapter, Contents, Document, Occasion, PdfError};

use crate::cli;
use crate::context::Context;
use crate::target::Target;

#[derive(Clone, Copy)]
enum FileKind {
    Pdf,
    Html,
}

pub fn booklet(context: &Context, args: &cli::Booklet) -> Result<Output> {
    let kind = FileKind::of(&args.out)?;
    let contents = if args.editorial { Contents::Editorials } else { Contents::Statements };
    let chosen = Target::new(&context.here, &args.problems)?.all()?;
    let mut problems = Vec::new();
    for folder in &chosen.folders {
        problems.push(Problem::open(folder)?);
    }
    refuse_own_file(&problems, &args.out)?;
    context.mention_unlisted(&chosen);
    let language = args.lang.as_deref().unwrap_or(contents.commonest_language(&problems));

    let mut chapters = Vec::new();
    let mut entries = Vec::new();
    let has_any_file = |problem| !contents.files_of(problem).is_empty();
    // Editorials are written late, and those that are ready are worth reading.
    let may_lack_some = args.editorial && problems.iter().any(has_any_file);
    for (problem, letter) in problems.iter().zip(chosen.printed_letters()) {
        if may_lack_some && !has_any_file(problem) {
            warn(context, problem, "it has no editorial, and is left out");
            continue;
        }
        let mut chapter = chapter(context, problem, contents, language)?;
        chapter.letter = letter.clone();
        chapter.names_files = true;
        chapters.push(chapter);
        let title = problem.title(language).to_owned();
        entries.push(BookletEntry { letter, problem: problem.id.clone(), title });
    }

    let occasion = chosen.contest.as_ref().map(|contest| Occasion::of(contest, language));
    let booklet = Booklet {
        contents,
        occasion: occasion.unwrap_or_default(),
        has_title_page: chosen.is_contest(),
        ..Booklet::new(language, chapters)
    };
    context.session.report("typesetting", 0, 0.0);
    files::write(&args.out, &kind.bytes_of(&booklet)?)?;
    let path = files::shown(&args.out);
    let result = BookletResult { path, language: language.to_owned(), problems: entries };
    Ok(Summary::Booklet(result).into())
}

fn chapter<'a>(
    context: &Context,
    problem: &'a Problem,
    contents: Contents,
    language: &str,
) -> Result<Chapter<'a>> {
    let document = Document::read(problem, contents.source(problem, language)?)?;
    let mut warnings = document.warnings().to_vec();
    for line in document.lines_with_stray_dollars() {
        warnings.push(format!(
            "a `$` is printed as it is in `{line}`: write a formula as `$n$`, and a dollar as `\\$`"
        ));
    }
    let mut examples = Vec::new();
    if contents == Contents::Statements || document.places_examples() {
        examples = context.with_jury(problem, |jury| samples::examples(jury, &mut warnings))?;
    }
    for (number, _) in (1..).zip(&examples).filter(|(_, example)| example.is_cut()) {
        warnings.push(format!("example {number} is too long, so only its start is shown"));
    }
    let shows_limit = contents == Contents::Statements && problem.delivery != Delivery::OutputOnly;
    if shows_limit && problem.stated_time_limit.or(problem.digests.time_limit).is_none() {
        warnings.push("the time limit is a guess: state `time-limit`, or run `verify`".to_owned());
    }
    for warning in warnings {
        warn(context, problem, &warning);
    }
    Ok(Chapter::new(problem, document, examples))
}

fn warn(context: &Context, problem: &Problem, message: &str) {
    let mut notices = Vec::new();
    problem.notify(&mut notices, Notice::new(NoticeKind::NotTypeset, message));
    notices.into_iter().for_each(|notice| context.note(notice));
}

/// A statement that is a PDF or a page may be the only copy of the user's work.
fn refuse_own_file(problems: &[Problem], out: &Path) -> Result<()> {
    let mut own = problems.iter().flat_map(|it| it.statements.iter().chain(&it.editorials));
    if own.any(|statement| files::is_same(&statement.path, out)) {
        let error = Error::request(format!("{} is a problem's own file", files::shown(out)));
        return Err(error.help("choose another name with --out"));
    }
    Ok(())
}

impl FileKind {
    fn of(out: &Path) -> Result<FileKind> {
        match out.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("pdf") => Ok(FileKind::Pdf),
            Some("html" | "htm") => Ok(FileKind::Html),
            _ => Err(Error::request(format!(
                "--out: {} is not the name of a PDF or HTML file",
                files::shown(out)
            ))
            .help("end its name in .pdf or .html")),
        }
    }

    fn bytes_of(self, booklet: &Booklet) -> Result<Vec<u8>> {
        match self {
            FileKind::Html => Ok(booklet.page()?.into_bytes()),
            FileKind::Pdf => jurykit_statements::pdf(booklet).map_err(|error| {
                let help = match error {
                    PdfError::NotInstalled => "put it on the PATH, from https://typst.app",
                    PdfError::Failed(_) => "check the pictures, and that typst is 0.15 or later",
                };
                Error::request(format!("cannot make a PDF: {error}"))
                    .help(format!("{help}; a booklet in .html needs no tool"))
            }),
        }
    }
}
