//! The statements of a Polygon package.

use jurykit_problem::Result;
use jurykit_problem::statement::{Format, Statement};
use jurykit_statements::{Slot, escape_tex};
use serde::Serialize;
use serde_json::json;

use super::descriptor::{Item, attribute};
use crate::export::archive::Content;
use crate::export::names::number_width;
use crate::export::package::{Package, Test};

/// The languages that ejudge's importer takes, by code, with Polygon's word for each.
const LANGUAGES: [(&str, &str); 25] = [
    ("af", "afrikaans"),
    ("az", "azerbaijani"),
    ("be", "belarusian"),
    ("bg", "bulgarian"),
    ("bs", "bosnian"),
    ("de", "german"),
    ("en", "english"),
    ("et", "estonian"),
    ("fi", "finnish"),
    ("he", "hebrew"),
    ("hr", "croatian"),
    ("hu", "hungarian"),
    ("hy", "armenian"),
    ("id", "indonesian"),
    ("ms", "malay"),
    ("pl", "polish"),
    ("ro", "romanian"),
    ("ru", "russian"),
    ("sk", "slovak"),
    ("sl", "slovene"),
    ("sr", "serbian"),
    ("tr", "turkish"),
    ("uz", "uzbek"),
    ("vi", "vietnamese"),
    ("zh", "chinese"),
];

/// One of the parts that Polygon divides a statement into.
struct Part {
    key: &'static str,
    /// The TeX that opens it.
    command: &'static str,
    /// The Markdown headings that open it, in small letters.
    headings: &'static [&'static str],
}

/// What comes before the first heading that Polygon knows.
const LEGEND: Part = Part { key: "legend", command: "", headings: &[] };

const PARTS: [Part; 5] = [
    Part {
        key: "input",
        command: "\\InputFile\n",
        headings: &["input", "входные данные", "формат входных данных", "формат ввода"],
    },
    Part {
        key: "output",
        command: "\\OutputFile\n",
        headings: &["output", "выходные данные", "формат выходных данных", "формат вывода"],
    },
    Part {
        key: "interaction",
        command: "\\Interaction\n",
        headings: &["interaction", "протокол взаимодействия", "взаимодействие"],
    },
    Part {
        key: "scoring",
        command: "\\Scoring\n",
        headings: &["scoring", "subtasks", "система оценки", "подзадачи"],
    },
    Part {
        key: "notes",
        command: "\\Note\n",
        headings: &["note", "notes", "примечание", "примечания", "замечание", "замечания"],
    },
];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Sample {
    input: String,
    output: String,
    input_file: String,
    output_file: String,
}

/// What `problem.xml` lists.
#[derive(Default)]
pub(super) struct Listed {
    pub names: Vec<Item>,
    pub statements: Vec<Item>,
}

pub(super) fn add(package: &mut Package, row: &[&Test]) -> Result<Listed> {
    let problem = package.problem;
    let mut listed = Listed::default();
    for language in package.languages() {
        let Some(&(_, word)) = LANGUAGES.iter().find(|(code, _)| *code == language) else {
            package.warn(format!(
                "the `{language}` statement is left out: ejudge's importer refuses that language"
            ));
            continue;
        };
        listed.names.push(Item::Name { language: word, value: attribute(problem.title(language)) });
        let mut list = |path: &str, media_type| {
            let path = path.to_owned();
            listed.statements.push(Item::Statement {
                charset: "UTF-8",
                language: word,
                path,
                media_type,
            });
        };
        if let Some(statement) = package.statement(language, &[Format::Markdown, Format::Tex]) {
            list(&add_tex(package, statement, word, row)?, "application/x-tex");
        }
        if let Some(page) = package.page(language)? {
            let path = format!("statements/.html/{word}/problem.html");
            list(&path, "text/html");
            package.add(path, page);
        }
        if let Some(statement) = package.statement(language, &[Format::Html]) {
            package.add_pictures(statement, &format!("statements/.html/{word}/"))?;
        }
        if let Some(statement) = package.statement(language, &[Format::Pdf]) {
            let path = format!("statements/.pdf/{word}/problem.pdf");
            list(&path, "application/pdf");
            package.add(path, statement.path.as_path());
        }
    }
    if listed.names.is_empty() {
        listed
            .names
            .push(Item::Name { language: "english", value: attribute(problem.title("en")) });
    }
    Ok(listed)
}

/// Adds the statement whole, in parts and as JSON, since each importer reads another form.
/// Returns the path of the whole one.
fn add_tex(
    package: &mut Package,
    statement: &Statement,
    word: &str,
    row: &[&Test],
) -> Result<String> {
    let problem = package.problem;
    let folder = format!("statements/{word}");
    let parts_folder = format!("statement-sections/{word}");
    let title = problem.title(&statement.language);
    let samples = add_samples(package, &folder, row)?;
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
    let name = escape_tex(title);
    let input = escape_tex(files.input.unwrap_or("standard input"));
    let output = escape_tex(files.output.unwrap_or("standard output"));
    let seconds = package.seconds();
    let memory = package.memory_mib();
    let mut tex = format!(
        "\\begin{{problem}}{{{name}}}{{{input}}}{{{output}}}{{{seconds} s}}{{{memory} MiB}}\n\n"
    );
    package.add(format!("{parts_folder}/name.tex"), name + "\n");
    // Whoever reads the parts puts the examples before the notes.
    for (part, text) in divide(package, statement, &[])? {
        let text = text.trim_end();
        properties[part.key] = text.into();
        package.add(format!("{parts_folder}/{}.tex", part.key), format!("{text}\n"));
    }
    for (part, text) in divide(package, statement, &samples)? {
        tex += &format!("{}{}\n\n", part.command, text.trim_end());
    }
    tex += "\\end{problem}\n";

    let path = format!("{folder}/problem.tex");
    package.add(&path, tex);
    package.add(format!("{folder}/problem-properties.json"), format!("{properties}\n"));
    package.add_pictures(statement, &format!("{folder}/"))?;
    package.add_pictures(statement, &format!("{parts_folder}/"))?;
    Ok(path)
}

/// The statement's TeX by part. A section that opens no new part stays in the one before it.
fn divide(
    package: &mut Package,
    statement: &Statement,
    mut samples: &[Sample],
) -> Result<Vec<(&'static Part, String)>> {
    let whole = package.tex(statement, |_| String::new())?;
    if statement.format != Format::Markdown {
        let examples = examples(Slot::Default, samples);
        return Ok(vec![(&LEGEND, format!("{}\n\n{examples}", whole.trim_end()))]);
    }
    let mut parts = vec![(&LEGEND, String::new())];
    for section in package.document(statement)?.tex(|slot| examples(slot, slot.take(&mut samples)))
    {
        let heading = section.title.trim().to_lowercase();
        let is_used = |part: &Part| parts.iter().any(|(used, _)| used.key == part.key);
        let opened = PARTS.iter().find(|part| part.headings.contains(&&*heading) && !is_used(part));
        if let Some(part) = opened {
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
        package.add(format!("{folder}/{input_file}"), Content::Bytes(input.clone()));
        package.add(format!("{folder}/{output_file}"), Content::Bytes(output.clone()));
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
