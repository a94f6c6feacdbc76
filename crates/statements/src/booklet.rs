//! Statements under their titles and limits, as one page.

use jurykit_problem::units::MIB;
use jurykit_problem::{Contest, Delivery, Problem, Result};
use jurykit_text::escape_html;

use crate::contents::Contents;
use crate::document::Document;
use crate::example::{self, Example};
use crate::image::Image;
use crate::slot::Slot;
use crate::words::{Words, phrase};

const STYLE: &str = include_str!("../templates/booklet.css");

/// One or more statements or editorials, to be set together.
pub struct Booklet<'a> {
    /// The language's code, such as `en`.
    pub language: String,
    /// What its chapters are.
    pub contents: Contents,
    /// The contest, for the top of each page.
    pub occasion: Occasion,
    /// Whether a title page comes first.
    pub has_title_page: bool,
    /// One for each problem.
    pub chapters: Vec<Chapter<'a>>,
}

/// A contest's title and date. Either may be empty.
#[derive(Default)]
pub struct Occasion {
    pub(crate) title: String,
    pub(crate) date: String,
}

/// One problem's part of a booklet.
pub struct Chapter<'a> {
    /// Such as `A`, if it is in a contest.
    pub letter: Option<String>,
    /// Whether it offers the problem's input and output files. Many judges take only streams.
    pub names_files: bool,
    problem: &'a Problem,
    document: Document,
    examples: Vec<Example>,
}

/// Gives what an `<img>` calls a picture.
type SourceOf<'a> = &'a mut dyn FnMut(&Image) -> Result<String>;

impl Occasion {
    /// The contest, in a language.
    pub fn of(contest: &Contest, language: &str) -> Occasion {
        let date = contest.date.as_ref().map(|date| Words::of(language).date(date, language));
        let title = contest.titles.get(language).unwrap_or_default();
        Occasion { title: title.to_owned(), date: date.unwrap_or_default() }
    }
}

impl<'a> Booklet<'a> {
    /// Statements that belong to no contest.
    pub fn new(language: &str, chapters: Vec<Chapter<'a>>) -> Booklet<'a> {
        Booklet {
            language: language.to_owned(),
            contents: Contents::Statements,
            occasion: Occasion::default(),
            has_title_page: false,
            chapters,
        }
    }

    /// A whole HTML page, which holds its pictures, runs nothing and loads nothing.
    pub fn page(&self) -> Result<String> {
        let language = escape_html(&self.language);
        let title = escape_html(self.title());
        let body = self.body(&mut Image::data_url)?;
        Ok(format!(
            "<!DOCTYPE html>\n<html lang=\"{language}\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n{body}</body>\n</html>\n"
        ))
    }

    /// What a browser's tab or a PDF reader calls it.
    pub(crate) fn title(&self) -> &str {
        match &self.chapters[..] {
            [only] if !self.has_title_page => only.problem.title(&self.language),
            _ if self.occasion.title.is_empty() => self.kind(),
            _ => &self.occasion.title,
        }
    }

    /// All that is shown, as HTML that is also well-formed XML.
    pub(crate) fn body(&self, source_of: SourceOf) -> Result<String> {
        let mut body = if self.has_title_page { self.title_page() } else { String::new() };
        for (number, chapter) in (1..).zip(&self.chapters) {
            let header = self.header(chapter);
            let text = self.text(chapter, source_of)?;
            body += &format!("<article id=\"problem-{number}\">\n{header}{text}</article>\n");
        }
        Ok(body)
    }

    fn words(&self) -> &'static Words {
        Words::of(&self.language)
    }

    fn kind(&self) -> &'static str {
        match self.contents {
            Contents::Statements => self.words().problems,
            Contents::Editorials => self.words().editorial,
        }
    }

    fn title_page(&self) -> String {
        let title = escape_html(self.title());
        let kind = if self.occasion.title.is_empty() { "" } else { self.kind() };
        let date = escape_html(&self.occasion.date);
        let rows: String = (1..).zip(&self.chapters).map(|row| self.contents_row(row)).collect();
        format!(
            "<section class=\"cover\">\n<h1>{title}</h1>\n<p class=\"kind\">{kind}</p>\n\
             <p class=\"date\">{date}</p>\n<table><tbody>\n{rows}</tbody></table>\n</section>\n"
        )
    }

    fn contents_row(&self, (number, chapter): (usize, &Chapter)) -> String {
        let letter = escape_html(chapter.letter.as_deref().unwrap_or_default());
        let title = escape_html(chapter.problem.title(&self.language));
        let limits = match self.contents {
            Contents::Statements => chapter.limits_in_brief(self.words()),
            Contents::Editorials => String::new(),
        };
        let link = format!("<a href=\"#problem-{number}\">{title}</a>");
        format!("<tr><th>{letter}</th><td>{link}</td><td>{limits}</td></tr>\n")
    }

    fn header(&self, chapter: &Chapter) -> String {
        let title = chapter.problem.title(&self.language);
        let title = match &chapter.letter {
            Some(letter) => format!("{} {letter}. {title}", self.words().problem),
            None => title.to_owned(),
        };
        let mut header = format!("<header>\n<h1>{}</h1>\n", escape_html(&title));
        if self.contents == Contents::Statements {
            let item = |(label, value): &(&str, String)| {
                format!("<dt>{label}:</dt><dd>{}</dd>\n", escape_html(value))
            };
            let items: String = chapter.conditions(self.words()).iter().map(item).collect();
            header += &format!("<dl>\n{items}</dl>\n");
        }
        header + "</header>\n"
    }

    fn text(&self, chapter: &Chapter, source_of: SourceOf) -> Result<String> {
        let mut examples_at =
            example::slot_writer(&chapter.examples, &self.language, example::html);
        let wanted_examples_at = |slot| match (self.contents, slot) {
            (Contents::Editorials, Slot::Default) => String::new(),
            _ => examples_at(slot),
        };
        chapter.document.html(wanted_examples_at, source_of)
    }
}

impl<'a> Chapter<'a> {
    /// A chapter with no letter.
    pub fn new(problem: &'a Problem, document: Document, examples: Vec<Example>) -> Chapter<'a> {
        Chapter { letter: None, names_files: false, problem, document, examples }
    }

    /// The lines under its title, each with its label.
    fn conditions(&self, words: &Words) -> Vec<(&'static str, String)> {
        let problem = self.problem;
        if problem.delivery == Delivery::OutputOnly {
            return vec![(words.kind, words.output_only.to_owned())];
        }
        let mut lines =
            vec![(words.time_limit, self.time(words)), (words.memory_limit, self.memory(words))];
        if self.names_files {
            if let Some(file) = &problem.input_file {
                lines.push((words.input_file, phrase(words.or_standard_input, file)));
            }
            if let Some(file) = &problem.output_file {
                lines.push((words.output_file, phrase(words.or_standard_output, file)));
            }
        }
        let mut kinds = Vec::new();
        if problem.task.interactor().is_some() {
            kinds.push(words.interactive.to_owned());
        }
        if let Delivery::Passes(most) = problem.delivery {
            kinds.push(phrase(words.passes, most));
        }
        if !kinds.is_empty() {
            lines.push((words.kind, kinds.join(", ")));
        }
        lines
    }

    fn limits_in_brief(&self, words: &Words) -> String {
        if self.problem.delivery == Delivery::OutputOnly {
            return words.output_only.to_owned();
        }
        format!("{}, {}", self.time(words), self.memory(words))
    }

    fn time(&self, words: &Words) -> String {
        words.time(self.problem.time_limit().as_millis())
    }

    fn memory(&self, words: &Words) -> String {
        phrase(words.mebibytes, self.problem.memory_limit.div_ceil(MIB))
    }
}
