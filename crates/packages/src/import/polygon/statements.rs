//! Polygon's titles and statements.

use jurykit_problem::Result;

use crate::import::draft::Draft;
use crate::import::package::{self, stem_and_extension};
use crate::language_names::language_code;
use crate::xml::Element;

/// The commands of Polygon's style file that make headings, each with its English and Russian text.
const HEADINGS: [[&str; 3]; 6] = [
    [r"\InputFile", "Input", "Входные данные"],
    [r"\OutputFile", "Output", "Выходные данные"],
    [r"\Interaction", "Interaction", "Протокол взаимодействия"],
    [r"\Scoring", "Scoring", "Система оценки"],
    [r"\Note", "Note", "Примечание"],
    [r"\Notes", "Notes", "Примечания"],
];

pub(super) fn read(draft: &mut Draft, problem: &Element) -> Result<()> {
    for name in problem.all("names/name") {
        if let Some(title) = name.get("value") {
            draft.about.titles.insert(code(name).to_owned(), title.to_owned());
        }
    }
    for statement in problem.all("statements/statement") {
        let path = statement.get("path").unwrap_or("");
        match stem_and_extension(path).1 {
            _ if !draft.package.has(path) => draft.report.missing(path, "problem.xml"),
            "tex" => read_tex(draft, statement, path)?,
            "html" | "pdf" | "md" => draft.copy_statement(path, code(statement))?,
            _ => {}
        }
    }
    Ok(())
}

fn read_tex(draft: &mut Draft, statement: &Element, path: &str) -> Result<()> {
    let package = draft.package;
    // These repeat the statement, piece by piece.
    package.dismiss(&format!("statement-sections/{}", statement.get("language").unwrap_or("")));
    package.dismiss(&package::join(package::parent(path), "problem-properties.json"));
    let language = code(statement);
    match package.text(path) {
        Ok(text) => draft.add_statement(path, language, &body(&text, language)),
        Err(error) => {
            draft.report.warn(
                path,
                format!("copied with Polygon's own commands in it, because {}", error.message),
            );
            draft.copy_statement(path, language)
        }
    }
}

/// The code of an element's language.
fn code(element: &Element) -> &str {
    let language = element.get("language").unwrap_or("english");
    language_code(language).unwrap_or(language)
}

/// A statement without the frame and the examples, which each judge adds for itself.
fn body(tex: &str, language: &str) -> String {
    let mut body = String::new();
    let mut in_example = false;
    for line in tex.lines() {
        let command = line.trim();
        in_example |= command.starts_with(r"\begin{example");
        let is_frame = command.starts_with(r"\begin{problem}")
            || [r"\end{problem}", r"\Example", r"\Examples"].contains(&command);
        match HEADINGS.iter().find(|[known, ..]| *known == command) {
            Some([_, english, russian]) => {
                let title = if language == "ru" { russian } else { english };
                body += &format!("\\section*{{{title}}}\n");
            }
            None if in_example || is_frame => {}
            None => body += &format!("{line}\n"),
        }
        in_example &= !command.contains(r"\end{example");
    }
    format!("{}\n", body.trim())
}
