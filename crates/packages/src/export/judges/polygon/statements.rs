//! The statements of a Polygon package.

use jurykit_problem::statement::{Format, Statement};
use jurykit_problem::{Result, files};
use jurykit_statements::{Slot, escape_tex};
use serde::Serialize;
use serde_json::json;

use crate::export::names::number_width;
use crate::export::package::{Package, Test};
use crate::language_names::language_name;
use crate::xml::Element;

/// The codes of the languages that ejudge's importer takes.
const LANGUAGES: [&str; 25] = [
    "af", "az", "be", "bg", "bs", "de", "en", "et", "fi", "he", "hr", "hu", "hy", "id", "ms", "pl",
    "ro", "ru", "sk", "sl", "sr", "tr", "uz", "vi", "zh",
];

/// One of the parts that Polygon divides a statement into.
struct Part {
    key: &'static str,
    /// The TeX that opens it.
    command: &'static str,
}

/// What comes before the first heading that Polygon knows.
const LEGEND: Part = Part { key: "legend", command: "" };

/// The part that a Markdown heading opens, if Polygon has such a part.
fn part_under(heading: &str) -> Option<Part> {
    let (key, command) = match heading.trim().to_lowercase().as_str() {
        "input" | "входные данные" | "формат входных данных" | "формат ввода" => {
            ("input", "\\InputFile\n")
        }
        "output" | "выходные данные" | "формат выходных данных" | "формат вывода" => {
            ("output", "\\OutputFile\n")
        }
        "interaction" | "протокол взаимодействия" | "взаимодействие" => {
            ("interaction", "\\Interaction\n")
        }
        "scoring" | "subtasks" | "система оценки" | "подзадачи" => {
            ("scoring", "\\Scoring\n")
        }
        "note" | "notes" | "примечание" | "примечания" | "замечание" | "замечания" => {
            ("notes", "\\Note\n")
        }
        _ => return None,
    };
    Some(Part { key, command })
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Sample {
    input: String,
    output: String,
    input_file: String,
    output_file: String,
}

/// Adds the statements, and returns the `<names>` and the `<statements>` that list them.
pub(super) fn add(package: &mut Package, row: &[&Test]) -> Result<[Element; 2]> {
    let problem = package.problem;
    let name = |language: &str, word: &str| {
        Element::new("name").with("language", word).with("value", problem.title(language))
    };
    let mut names = Vec::new();
    let mut statements = Vec::new();
    for language in package.languages() {
        if let Some(word) = language_name(language)
            && LANGUAGES.contains(&language)
        {
            names.push(name(language, word));
            statements.extend(add_in_language(package, language, word, row)?);
        } else {
            package.leave_out_statement(language, "ejudge's importer refuses that language");
        }
    }
    if names.is_empty() {
        names.push(name("en", "english"));
    }
    Ok([Element::new("names").holding(names), Element::new("statements").holding(statements)])
}

/// Adds each form of one language's statement. `word` is Polygon's name for the language.
fn add_in_language(
    package: &mut Package,
    language: &str,
    word: &str,
    row: &[&Test],
) -> Result<Vec<Element>> {
    let element = |path: &str, media_type: &str| {
        let element = Element::new("statement").with("charset", "UTF-8").with("language", word);
        element.with("path", path).with("type", media_type)
    };
    let mut elements = Vec::new();
    if let Some(statement) = package.statement(language, &[Format::Markdown, Format::Tex]) {
        // Each importer reads another form: the whole TeX, its parts, or JSON.
        let folder = format!("statements/{word}");
        let samples = add_samples(package, &folder, row)?;
        add_parts(package, statement, word, &samples)?;
        let path = format!("{folder}/problem.tex");
        let tex = whole_tex(package, statement, &samples)?;
        package.add(&path, tex);
        package.add_pictures(statement, &format!("{folder}/"))?;
        elements.push(element(&path, "application/x-tex"));
    }
    let folder = format!("statements/.html/{word}/");
    if let Some(page) = package.page(language, &folder)? {
        let path = format!("{folder}problem.html");
        package.add(&path, page);
        elements.push(element(&path, "text/html"));
    }
    if let Some(statement) = package.statement(language, &[Format::Pdf]) {
        let path = format!("statements/.pdf/{word}/problem.pdf");
        package.add(&path, statement.path.as_path());
        elements.push(element(&path, "application/pdf"));
    }
    Ok(elements)
}

/// Adds the statement's parts twice: as a file for each, and as `problem-properties.json`.
fn add_parts(
    package: &mut Package,
    statement: &Statement,
    word: &str,
    samples: &[Sample],
) -> Result<()> {
    let problem = package.problem;
    let folder = format!("statement-sections/{word}/");
    let title = problem.title(&statement.language);
    let files = package.required_files();
    let mut properties = json!({
        "name": title,
        "language": word,
        "sampleTests": samples,
        "timeLimit": problem.time_limit().as_millis() as u64,
        "memoryLimit": problem.memory_limit,
        "inputFile": files.input.unwrap_or("stdin"),
        "outputFile": files.output.unwrap_or("stdout"),
        "input": "",
        "output": "",
        "interaction": null,
        "scoring": null,
        "notes": "",
        "tutorial": "",
    });
    package.add(format!("{folder}name.tex"), escape_tex(title) + "\n");
    // The parts hold no examples, because an importer puts those before the notes by itself.
    for (part, text) in divide(package, statement, &[])? {
        let text = text.trim_end();
        properties[part.key] = text.into();
        package.add(format!("{folder}{}.tex", part.key), format!("{text}\n"));
    }
    package.add(format!("statements/{word}/problem-properties.json"), format!("{properties}\n"));
    package.add_pictures(statement, &folder)
}

/// The statement as one `problem` environment of Polygon's style file.
fn whole_tex(package: &mut Package, statement: &Statement, samples: &[Sample]) -> Result<String> {
    let files = package.required_files();
    let name = escape_tex(package.problem.title(&statement.language));
    let input = escape_tex(files.input.unwrap_or("standard input"));
    let output = escape_tex(files.output.unwrap_or("standard output"));
    let seconds = package.seconds();
    let memory = package.memory_mib();
    let mut tex = format!(
        "\\begin{{problem}}{{{name}}}{{{input}}}{{{output}}}{{{seconds} s}}{{{memory} MiB}}\n\n"
    );
    for (part, text) in divide(package, statement, samples)? {
        tex += &format!("{}{}\n\n", part.command, text.trim_end());
    }
    Ok(tex + "\\end{problem}\n")
}

/// The statement's TeX by part. A section that opens no new part stays in the one before it.
fn divide(
    package: &mut Package,
    statement: &Statement,
    mut samples: &[Sample],
) -> Result<Vec<(Part, String)>> {
    if statement.format == Format::Tex {
        let whole = files::read_text(&statement.path)?;
        let examples = examples(Slot::Default, samples);
        return Ok(vec![(LEGEND, format!("{}\n\n{examples}", whole.trim_end()))]);
    }
    let mut parts = vec![(LEGEND, String::new())];
    let examples_at = |slot| examples(slot, slot.take(&mut samples));
    for section in package.tex_sections(statement, examples_at)? {
        if let Some(part) = part_under(&section.title)
            && parts.iter().all(|(earlier, _)| earlier.key != part.key)
        {
            parts.push((part, section.body));
        } else if let Some((_, text)) = parts.last_mut() {
            *text += &section.heading;
            *text += &section.body;
        }
    }
    Ok(parts)
}

fn add_samples(package: &mut Package, folder: &str, row: &[&Test]) -> Result<Vec<Sample>> {
    let width = number_width(row.len());
    let mut samples = Vec::new();
    for (sample, example) in package.shown_samples()? {
        let (input, output) = example.into_columns();
        // An example has the number of its test.
        let number = 1 + row.iter().take_while(|test| test.name != sample.name).count();
        let input_file = format!("example.{number:0width$}");
        let output_file = format!("{input_file}.a");
        package.add(format!("{folder}/{input_file}"), input.clone());
        package.add(format!("{folder}/{output_file}"), output.clone());
        let input = String::from_utf8_lossy(&input).into_owned();
        let output = String::from_utf8_lossy(&output).into_owned();
        samples.push(Sample { input, output, input_file, output_file });
    }
    Ok(samples)
}

fn examples(slot: Slot, samples: &[Sample]) -> String {
    if samples.is_empty() {
        return String::new();
    }
    let heading = if slot == Slot::Default { "\\Examples\n\n" } else { "" };
    let mut tex = format!("{heading}\\begin{{example}}\n");
    for sample in samples {
        tex += &format!("\\exmpfile{{{}}}{{{}}}%\n", sample.input_file, sample.output_file);
    }
    tex + "\\end{example}\n\n"
}
