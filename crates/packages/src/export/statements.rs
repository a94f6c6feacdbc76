//! Statements in the forms that judges show.

use std::path::Path;

use jurykit_engine::samples;
use jurykit_problem::statement::{Format, Statement};
use jurykit_problem::{Result, files};
use jurykit_statements::{Booklet, Chapter, Document, Example, Section, Slot};

use super::archive::Content;
use super::attachments::files_below;
use super::package::{Package, Test};

pub(super) const NEEDS_READABLE_FORM: &str = "the format needs it in Markdown, HTML or PDF";

const PICTURE_EXTENSIONS: [&str; 6] = ["png", "jpg", "jpeg", "svg", "gif", "pdf"];

/// Whether a file, by its path from the problem's folder, is a picture that TeX or HTML mentions.
fn is_mentioned_picture(path: &Path, text: &str) -> bool {
    let extension = path.extension().unwrap_or_default();
    // TeX may leave the extension out.
    let as_in_tex = format!("{{{}}}", path.with_extension("").display());
    PICTURE_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
        && (text.contains(&*path.to_string_lossy()) || text.contains(&as_in_tex))
}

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
        let document = Document::read(self.problem, statement)?;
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
                for path in files_below(&self.problem.folder)? {
                    let name = path.strip_prefix(&self.problem.folder).unwrap_or(&path);
                    if is_mentioned_picture(name, &text) {
                        self.add(format!("{folder}{}", name.display()), path.as_path());
                    }
                }
            }
            Format::Pdf => {}
        }
        Ok(())
    }

    /// A whole page: the problem's own, or else a page made of its Markdown, limits and samples.
    /// The pictures of the problem's own page are added to `folder`. A made page holds its own.
    pub fn page(&mut self, language: &str, folder: &str) -> Result<Option<String>> {
        let Some(statement) = self.statement(language, &[Format::Html, Format::Markdown]) else {
            return Ok(None);
        };
        if statement.format == Format::Html {
            self.add_pictures(statement, folder)?;
            return files::read_text(&statement.path).map(Some);
        }
        self.booklet(statement)?.page().map(Some)
    }

    /// The samples that statements show, each with its example.
    pub fn shown_samples(&self) -> Result<Vec<(&'a Test, Example)>> {
        let mut shown = Vec::new();
        for &test in &self.tests {
            if let Some(interaction) = &test.interaction {
                shown.push((test, Example::Dialogue(interaction.clone())));
            } else if test.sample && !samples::are_dialogues(self.problem) {
                let input = files::read(&test.input)?;
                let output = files::read(&test.answer)?;
                shown.push((test, Example::Files { input, output }));
            }
        }
        Ok(shown)
    }

    pub fn examples(&self) -> Result<Vec<Example>> {
        Ok(self.shown_samples()?.into_iter().map(|(_, example)| example).collect())
    }

    /// A booklet of this one statement.
    fn booklet(&mut self, statement: &Statement) -> Result<Booklet<'a>> {
        let chapter = Chapter::new(self.problem, self.document(statement)?, self.examples()?);
        Ok(Booklet::new(&statement.language, vec![chapter]))
    }

    /// The problem's own PDF, or else one that `typst` makes of its Markdown. With neither, warns.
    pub fn pdf(&mut self, language: &str) -> Result<Option<Content>> {
        let why = match self.statement(language, &[Format::Pdf, Format::Markdown]) {
            Some(statement) if statement.format == Format::Pdf => {
                return Ok(Some(statement.path.as_path().into()));
            }
            Some(statement) => match jurykit_statements::pdf(&self.booklet(statement)?) {
                Ok(pdf) => return Ok(Some(Content::Bytes(pdf))),
                Err(error) => error.to_string(),
            },
            None => "only Markdown can be typeset".to_owned(),
        };
        self.warn(format!(
            "the judge needs a PDF statement, and {why}: add statement.{language}.pdf"
        ));
        Ok(None)
    }

    /// Adds the statements to `folder` as pages and PDFs. TeX is never handed out, since it may
    /// hold the jury's comments.
    pub fn add_readable_statements(&mut self, folder: &str) -> Result<()> {
        for language in self.languages() {
            let stem = format!("{folder}statement.{language}");
            let pdf = self.statement(language, &[Format::Pdf]);
            if let Some(pdf) = pdf {
                self.add(format!("{stem}.pdf"), pdf.path.as_path());
            }
            match self.page(language, folder)? {
                Some(page) => self.add(format!("{stem}.html"), page),
                None if pdf.is_some() => {}
                None => self.leave_out_statement(language, NEEDS_READABLE_FORM),
            }
        }
        Ok(())
    }

    pub fn leave_out_statement(&mut self, language: &str, why: &str) {
        self.warn(format!("the `{language}` statement is left out: {why}"));
    }

    /// The statement as a TeX body. In one made of Markdown, `examples_at` places the examples.
    pub fn tex(
        &mut self,
        statement: &Statement,
        examples_at: impl FnMut(Slot) -> String,
    ) -> Result<String> {
        if statement.format == Format::Tex {
            return files::read_text(&statement.path);
        }
        let sections = self.tex_sections(statement, examples_at)?;
        let tex: String = sections.into_iter().map(|it| it.heading + &it.body).collect();
        Ok(tex.trim_end().to_owned() + "\n")
    }

    /// A Markdown statement as sections of TeX.
    pub fn tex_sections(
        &mut self,
        statement: &Statement,
        examples_at: impl FnMut(Slot) -> String,
    ) -> Result<Vec<Section>> {
        let document = self.document(statement)?;
        for image in document.images() {
            if image.name.ends_with(".svg") || image.name.ends_with(".gif") {
                self.warn(format!("TeX cannot show {}: convert it to PNG", image.name));
            }
        }
        Ok(document.tex(examples_at))
    }
}
