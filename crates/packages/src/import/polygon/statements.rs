//! Polygon's titles and statements.

use jurykit_problem::Result;

use crate::import::content::Content;
use crate::import::draft::Draft;
use crate::import::package::{self, stem_and_extension};
use crate::language_names::language_code;
use crate::xml::Element;

/// A heading of Polygon's style file.
struct Heading {
    command: &'static str,
    english: &'static str,
    russian: &'static str,
}

const HEADINGS: [Heading; 6] = [
    Heading { command: r"\InputFile", english: "Input", russian: "Входные данные" },
    Heading {
        command: r"\OutputFile", english: "Output", russian: "Выходные данные"
    },
    Heading {
        command: r"\Interaction",
        english: "Interaction",
        russian: "Протокол взаимодействия",
    },
    Heading { command: r"\Scoring", english: "Scoring", russian: "Система оценки" },
    Heading { command: r"\Note", english: "Note", russian: "Примечание" },
    Heading { command: r"\Notes", english: "Notes", russian: "Примечания" },
];

pub fn read(draft: &mut Draft, problem: &Element) -> Result<()> {
    let package = draft.package;
    for name in problem.all("names/name") {
        draft
            .about
            .titles
            .extend(name.get("value").map(|title| (code(name).to_owned(), title.to_owned())));
    }
    for statement in problem.all("statements/statement") {
        let path = statement.get("path").unwrap_or("");
        let content = match stem_and_extension(path).1 {
            _ if !package.has(path) => {
                draft.report.warn(path, "problem.xml names it, but the package lacks it");
                continue;
            }
            "tex" => match package.text(path) {
                Ok(text) => Content::Made(body(&text, code(statement)).into_bytes()),
                Err(error) => {
                    draft.report.warn(path, format!("copied as it is, since {}", error.message));
                    Content::Copy(path.to_owned())
                }
            },
            "html" | "pdf" | "md" => Content::Copy(path.to_owned()),
            _ => continue,
        };
        if path.ends_with(".tex") {
            // These repeat the statement, piece by piece.
            package.dismiss(&format!(
                "statement-sections/{}",
                statement.get("language").unwrap_or("")
            ));
            package.dismiss(&package::join(package::parent(path), "problem-properties.json"));
        }
        draft.add_statement(path, code(statement), content)?;
    }
    Ok(())
}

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
        match HEADINGS.iter().find(|heading| heading.command == command) {
            Some(heading) => {
                let title = if language == "ru" { heading.russian } else { heading.english };
                body += &format!("\\section*{{{title}}}\n");
            }
            None if in_example || is_frame => {}
            None => body += &format!("{line}\n"),
        }
        in_example &= !command.contains(r"\end{example");
    }
    format!("{}\n", body.trim())
}
