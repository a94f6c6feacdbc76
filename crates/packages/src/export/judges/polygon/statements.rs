//! The statements of a Polygon package.

use jurykit_problem::statement::{Format, Statement, escape_tex};
use jurykit_problem::{Result, files};
use serde_json::json;

use super::{attribute, element, shows};
use crate::export::Test;
use crate::export::package::{Package, numbered};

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

/// Polygon's sections, and the headings that open them.
const SECTIONS: [(&str, &[&str]); 5] = [
    ("input", &["input", "входные данные", "формат входных данных", "формат ввода"]),
    ("output", &["output", "выходные данные", "формат выходных данных", "формат вывода"]),
    ("interaction", &["interaction", "протокол взаимодействия", "взаимодействие"]),
    ("scoring", &["scoring", "subtasks", "система оценки", "подзадачи"]),
    ("notes", &["note", "notes", "примечание", "замечание"]),
];

/// Returns the elements `names` and `statements`.
pub(super) fn add(package: &mut Package, row: &[&Test]) -> Result<Vec<String>> {
    let (mut names, mut statements) = (Vec::new(), Vec::new());
    let name = |word, title| format!(r#"<name language="{word}" value="{}"/>"#, attribute(title));
    for language in package.languages() {
        let Some((_, word)) = LANGUAGES.iter().find(|(code, _)| *code == language) else {
            package.warn(format!(
                "the `{language}` statement is left out: ejudge's importer refuses that language"
            ));
            continue;
        };
        names.push(name(word, package.problem.title(language)));
        let mut list = |path: &str, kind: &str| {
            statements.push(format!(
                r#"<statement charset="UTF-8" language="{word}" path="{path}" type="{kind}"/>"#
            ));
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
    if names.is_empty() {
        names.push(name(&"english", package.problem.title("en")));
    }
    Ok(vec![element("names", "", &names), element("statements", "", &statements)])
}

/// Adds the statement whole, in sections and as JSON, since each importer reads another form.
fn add_tex(
    package: &mut Package,
    statement: &Statement,
    word: &str,
    row: &[&Test],
) -> Result<String> {
    let (problem, folder) = (package.problem, format!("statements/{word}"));
    let title = problem.title(&statement.language);
    let mut sections = vec![("legend", package.tex(statement)?)];
    if statement.format == Format::Markdown {
        sections[0].1.clear();
        for section in package.document(statement)?.tex() {
            let known = SECTIONS
                .iter()
                .find(|(_, headings)| headings.contains(&&*section.title.trim().to_lowercase()));
            match (
                known.filter(|(key, _)| sections.iter().all(|(used, _)| used != key)),
                sections.last_mut(),
            ) {
                (None, Some((_, text))) => *text += &(section.heading + &section.body),
                (known, _) => sections.extend(known.map(|(key, _)| (*key, section.body))),
            }
        }
    }
    let mut samples = Vec::new();
    for (index, (number, test)) in numbered(row).enumerate().filter(|(index, _)| shows(row, *index))
    {
        let (input, output) = (format!("example.{number}"), format!("example.{number}.a"));
        package.add_test(row[index], format!("{folder}/{input}"), format!("{folder}/{output}"));
        let text =
            |path| files::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        samples.push(json!({ "input": text(&test.input)?, "output": text(&test.answer)?, "inputFile": input, "outputFile": output }));
    }
    let [input, output] =
        package.required_files().map(|name| Some(name).filter(|name| !name.is_empty()));
    let mut properties = json!({
        "name": title, "language": word, "sampleTests": samples,
        "timeLimit": problem.time_limit().as_millis() as u64, "memoryLimit": problem.memory_limit,
        "inputFile": input.unwrap_or("stdin"), "outputFile": output.unwrap_or("stdout"),
        "input": "", "output": "", "interaction": null, "scoring": null, "notes": "", "tutorial": "",
    });
    let [name, input, output] =
        [title, input.unwrap_or("standard input"), output.unwrap_or("standard output")]
            .map(escape_tex);
    let (seconds, memory) = (package.seconds(), package.memory_mib());
    let mut tex = format!(
        "\\begin{{problem}}{{{name}}}{{{input}}}{{{output}}}{{{seconds} s}}{{{memory} MiB}}\n\n"
    );
    package.add(format!("statement-sections/{word}/name.tex"), name + "\n");
    for (key, text) in sections {
        let text = text.trim_end();
        let command = match key {
            "input" => "\\InputFile\n",
            "output" => "\\OutputFile\n",
            "interaction" => "\\Interaction\n",
            "scoring" => "\\Scoring\n",
            "notes" => "\\Note\n",
            _ => "",
        };
        tex += &format!("{command}{text}\n\n");
        properties[key] = text.into();
        package.add(format!("statement-sections/{word}/{key}.tex"), format!("{text}\n"));
    }
    let examples = samples.iter().flat_map(|sample| sample["inputFile"].as_str());
    let examples: String =
        examples.map(|name| format!("\\exmpfile{{{name}}}{{{name}.a}}%\n")).collect();
    if !examples.is_empty() {
        tex += &format!("\\Examples\n\n\\begin{{example}}\n{examples}\\end{{example}}\n\n");
    }
    package.add(format!("{folder}/problem.tex"), tex + "\\end{problem}\n");
    package.add(format!("{folder}/problem-properties.json"), format!("{properties}\n"));
    package.add_pictures(statement, &format!("{folder}/"))?;
    package.add_pictures(statement, &format!("statement-sections/{word}/"))?;
    Ok(format!("{folder}/problem.tex"))
}
