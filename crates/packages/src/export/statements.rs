//! Statements in the forms that judges show.

use std::process::{Command, Stdio};
use std::{fs, io};

use jurykit_problem::statement::{Document, Format, Statement};
use jurykit_problem::{Result, files};
use jurykit_text::escape_html;

use super::archive::Content;
use super::package::{Example, Package};

/// How much of a sample a page shows.
const MAX_EXAMPLE: usize = 16 << 10;

/// The words around a statement on its page.
struct Labels {
    time: &'static str,
    seconds: &'static str,
    memory: &'static str,
    mebibytes: &'static str,
    examples: &'static str,
    input: &'static str,
    output: &'static str,
}

const ENGLISH: Labels = Labels {
    time: "Time limit",
    seconds: "s",
    memory: "Memory limit",
    mebibytes: "MiB",
    examples: "Examples",
    input: "Input",
    output: "Output",
};

const RUSSIAN: Labels = Labels {
    time: "Ограничение по времени",
    seconds: "с",
    memory: "Ограничение по памяти",
    mebibytes: "МиБ",
    examples: "Примеры",
    input: "Ввод",
    output: "Вывод",
};

impl<'a> Package<'a> {
    /// The statements' languages, English first. With none, warns.
    pub fn languages(&mut self) -> Vec<&'a str> {
        let mut languages: Vec<&str> =
            self.problem.statements.iter().map(|it| it.language.as_str()).collect();
        languages.sort_by_key(|&language| (language != "en", language));
        languages.dedup();
        if languages.is_empty() {
            self.warn("the problem has no statement");
        }
        languages
    }

    /// The statement in a language, in the first of these forms that the problem has.
    pub fn statement(&self, language: &str, forms: &[Format]) -> Option<&'a Statement> {
        let statements = &self.problem.statements;
        forms.iter().find_map(|&form| {
            statements.iter().find(|it| it.language == language && it.format == form)
        })
    }

    pub fn document(&mut self, statement: &Statement) -> Result<Document> {
        let document = Document::read(&statement.path, self.problem.spec.as_ref())?;
        for warning in document.warnings() {
            self.warn(warning);
        }
        Ok(document)
    }

    /// Adds the pictures that a statement shows to `folder`, which ends in a slash or is empty.
    pub fn add_pictures(&mut self, statement: &Statement, folder: &str) -> Result<()> {
        match statement.format {
            Format::Markdown => {
                for image in self.document(statement)?.images() {
                    self.add(format!("{folder}{}", image.name), image.path.as_path());
                }
            }
            Format::Tex | Format::Html => {
                let text = files::read_text(&statement.path)?;
                for path in files::list(&self.problem.folder)? {
                    let name = files::name(&path);
                    let is_picture = [".png", ".jpg", ".jpeg", ".svg", ".gif", ".pdf"]
                        .iter()
                        .any(|end| name.ends_with(end));
                    // TeX may leave the extension out.
                    if is_picture
                        && (text.contains(&name)
                            || text.contains(&format!("{{{}}}", files::stem(&path))))
                    {
                        self.add(format!("{folder}{name}"), path.as_path());
                    }
                }
            }
            Format::Pdf => {}
        }
        Ok(())
    }

    /// A whole page: the problem's own, or else one made of its Markdown, limits and samples.
    pub fn page(&mut self, language: &str) -> Result<Option<String>> {
        let Some(statement) = self.statement(language, &[Format::Html, Format::Markdown]) else {
            return Ok(None);
        };
        if statement.format == Format::Html {
            return files::read_text(&statement.path).map(Some);
        }
        let fragment = self.document(statement)?.html()?;
        let (head, tail) =
            include_str!("templates/page.html").split_once("@BODY@").unwrap_or_default();
        let head = head.replace("@LANGUAGE@", &escape_html(language));
        let head = head.replace("@TITLE@", &escape_html(self.problem.title(language)));
        Ok(Some(head + &self.body(language, &fragment)? + tail))
    }

    /// The statement between a heading and the samples, as HTML that is also well-formed XML.
    fn body(&self, language: &str, fragment: &str) -> Result<String> {
        let Labels { time, seconds, memory, mebibytes, examples, input, output } =
            if language == "ru" { RUSSIAN } else { ENGLISH };
        let row = |example: &Example| {
            format!("<tr>{}{}</tr>\n", cell(&example.input), cell(&example.output))
        };
        let rows: String = self.examples()?.iter().map(row).collect();
        let title = escape_html(self.problem.title(language));
        let limit = self.seconds();
        let size = self.memory_mib();
        let mut body = format!(
            "<h1>{title}</h1>\n<p>{time}: {limit} {seconds}<br />{memory}: {size} {mebibytes}</p>\n{fragment}"
        );
        if !rows.is_empty() {
            let head = format!("<thead><tr><th>{input}</th><th>{output}</th></tr></thead>");
            body += &format!(
                "<h2>{examples}</h2>\n<table class=\"examples\">{head}<tbody>\n{rows}</tbody></table>\n"
            );
        }
        Ok(body)
    }

    /// The problem's own PDF, or else one that `typst` makes of its Markdown. With neither, warns.
    pub fn pdf(&mut self, language: &str) -> Result<Option<Content>> {
        let why = match self.statement(language, &[Format::Pdf, Format::Markdown]) {
            Some(statement) if statement.format == Format::Pdf => {
                return Ok(Some(statement.path.as_path().into()));
            }
            Some(statement) => {
                let document = self.document(statement)?;
                match typeset(&document, &self.body(language, &document.xhtml())?) {
                    Ok(pdf) => return Ok(Some(Content::Bytes(pdf))),
                    Err(error) if error.kind() == io::ErrorKind::NotFound => {
                        "typst is not installed".to_owned()
                    }
                    Err(error) => format!("typst failed ({error})"),
                }
            }
            None => "only Markdown can be typeset".to_owned(),
        };
        self.warn(format!(
            "the judge needs a PDF statement, and {why}: add statement.{language}.pdf"
        ));
        Ok(None)
    }

    /// Adds every statement to `folder` in a form that a browser opens, or else as it is.
    pub fn add_readable_statements(&mut self, folder: &str) -> Result<()> {
        for language in self.languages() {
            let page = self.page(language)?;
            // TeX may hold the jury's comments, so it is not handed out.
            for statement in [Format::Html, Format::Pdf]
                .into_iter()
                .filter_map(|form| self.statement(language, &[form]))
                .collect::<Vec<_>>()
            {
                self.add(
                    format!("{folder}{}", files::name(&statement.path)),
                    statement.path.as_path(),
                );
                self.add_pictures(statement, folder)?;
            }
            match page {
                Some(page) => self.add(format!("{folder}statement.{language}.html"), page),
                None if self.statement(language, &[Format::Pdf]).is_some() => {}
                None => self.leave_out_statement(language, "Markdown, HTML or PDF"),
            }
        }
        Ok(())
    }

    pub fn leave_out_statement(&mut self, language: &str, forms: &str) {
        self.warn(format!(
            "the `{language}` statement is left out: the format needs it in {forms}"
        ));
    }

    /// The statement as a TeX body.
    pub fn tex(&mut self, statement: &Statement) -> Result<String> {
        if statement.format == Format::Tex {
            return files::read_text(&statement.path);
        }
        let document = self.document(statement)?;
        for image in document
            .images()
            .iter()
            .filter(|it| it.name.ends_with(".svg") || it.name.ends_with(".gif"))
        {
            self.warn(format!("TeX cannot show {}: convert it to PNG", image.name));
        }
        let tex: String =
            document.tex().into_iter().map(|section| section.heading + &section.body).collect();
        Ok(tex.trim_end().to_owned() + "\n")
    }
}

fn cell(bytes: &[u8]) -> String {
    let shown = &bytes[..jurykit_checkers::text::char_start(bytes, MAX_EXAMPLE)];
    let dots = if shown.len() < bytes.len() { "…" } else { "" };
    let text = escape_html(&String::from_utf8_lossy(shown));
    format!("<td><pre><code>{text}{dots}</code></pre></td>")
}

fn typeset(document: &Document, body: &str) -> io::Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let mut page = format!("<body>{body}</body>");
    for (number, image) in document.images().iter().enumerate() {
        let name = format!("{number}-{}", files::name(&image.path));
        fs::copy(&image.path, folder.path().join(&name))?;
        let encode = |byte: u8| {
            if byte.is_ascii() { char::from(byte).to_string() } else { format!("%{byte:02X}") }
        };
        let url: String = image.name.bytes().map(encode).collect();
        page = page.replace(&format!("<img src=\"{url}\""), &format!("<img  src=\"{name}\""));
    }
    fs::write(folder.path().join("page.xml"), page)?;
    fs::write(folder.path().join("page.typ"), include_str!("templates/statement.typ"))?;
    let run = Command::new("typst")
        .args(["compile", "page.typ"])
        .current_dir(&folder)
        .stdin(Stdio::null())
        .output()?;
    if !run.status.success() {
        return Err(io::Error::other(
            String::from_utf8_lossy(&run.stderr).lines().next().unwrap_or_default(),
        ));
    }
    fs::read(folder.path().join("page.pdf"))
}
