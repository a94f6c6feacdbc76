//! A Markdown statement, read and ready to convert.

use std::path::Path;

use jurykit_problem::statement::{Format, Statement};
use jurykit_problem::{Error, Place, Problem, Result, files};
use pulldown_cmark::{CodeBlockKind, Event, Tag, TagEnd};

use crate::example::{self, Example};
use crate::image::Image;
use crate::markdown::parser;
use crate::quotes::{self, Filled, NEXT_EXAMPLE, Quote};
use crate::slot::{PlacedSlot, Slot, last_slot};
use crate::tex::{self, Section};
use crate::{footnotes, html, maths, subtasks};

/// How deep lists, quotations and the like may nest.
const MAX_DEPTH: usize = 64;

/// A Markdown statement, with its quotes filled in.
#[derive(Clone, Debug)]
pub struct Document {
    language: String,
    markdown: String,
    /// In order. The last takes all the examples that are left.
    slots: Vec<PlacedSlot>,
    images: Vec<Image>,
    warnings: Vec<String>,
}

/// The English Markdown statement, or else the first, as a fragment of HTML with no examples.
///
/// Every Markdown statement is read, so that a mistake in any is an error.
pub fn preview(problem: &Problem) -> Result<Option<String>> {
    let mut main = None;
    for statement in problem.statements.iter().filter(|it| it.format == Format::Markdown) {
        let document = Document::read(problem, statement)?;
        if main.is_none() || statement.language == "en" {
            main = Some(document);
        }
    }
    let html = |document: Document| document.html(|_| String::new(), &mut Image::data_url);
    main.map(html).transpose()
}

/// Reads a statement's text, and fills in its quotes.
fn filled(problem: &Problem, statement: &Statement, warnings: &mut Vec<String>) -> Result<Filled> {
    let Statement { path, language, .. } = statement;
    quotes::fill(path, &files::read_text(path)?, |name| {
        // A variable of the spec keeps its name, even if that is `examples`.
        if let Some(quote) = subtasks::quote(problem, name) {
            return Ok(Some(quote));
        }
        Ok(match name {
            "examples" => Some(Quote::Examples(Slot::Rest)),
            NEXT_EXAMPLE => Some(Quote::Examples(Slot::Next)),
            "subtasks" if problem.groups.is_empty() => {
                let error = Error::new(path, "there are no subtasks for `{{subtasks}}` to show");
                return Err(error.help("add a [groups] table to problem.toml".to_owned()));
            }
            "subtasks" => Some(Quote::Block(subtasks::table(problem, language, warnings)?)),
            _ => None,
        })
    })
}

impl Document {
    /// Reads a statement or an editorial. A `{{name}}` that the problem does not know is an error.
    pub fn read(problem: &Problem, statement: &Statement) -> Result<Document> {
        let path = &statement.path;
        let mut warnings = Vec::new();
        let Filled { markdown, mut slots } = filled(problem, statement, &mut warnings)?;
        if !slots.iter().any(|placed| placed.slot == Slot::Rest) {
            slots.push(last_slot(&markdown, slots.last().map_or(0, |placed| placed.offset)));
        }
        refuse_deep_nesting(path, &markdown)?;
        let mut images = Vec::new();
        let mut warn = |warning| warnings.push(format!("{}: {warning}", files::name(path)));
        for event in parser(&markdown) {
            match event {
                Event::Start(Tag::Image { dest_url, .. }) => match Image::find(path, &dest_url) {
                    Some(image) => images.push(image),
                    None => warn(format!(
                        "the picture `{dest_url}` is left out; it must be a PNG, JPEG, GIF or SVG \
                         in the problem's folder, with no spaces in its name"
                    )),
                },
                event => {
                    if let Some((tex, display)) = maths::formula(&event)
                        && let Err(why) = maths::mathml(tex, display)
                    {
                        warn(format!("the formula `{tex}` is printed as it is written: {why}"));
                    }
                }
            }
        }
        Ok(Document { language: statement.language.clone(), markdown, slots, images, warnings })
    }

    /// The Markdown with its examples, and with `mark` in place of `$` around inline maths.
    pub fn markdown(&self, examples: &[Example], mark: char) -> String {
        let mut edits = Vec::new();
        let mut examples_at = example::slot_writer(examples, &self.language, example::markdown);
        for &PlacedSlot { offset, slot } in &self.slots {
            edits.push((offset..offset, examples_at(slot)));
        }
        for (event, range) in parser(&self.markdown).into_offset_iter() {
            if let Event::InlineMath(tex) = event {
                edits.push((range, format!("{mark}{}{mark}", tex.replace(mark, "\\ "))));
            }
        }
        edits.sort_by_key(|(range, _)| range.start);
        let mut text = String::new();
        let mut copied = 0;
        for (range, replacement) in edits {
            text += &self.markdown[copied..range.start.max(copied)];
            text += &replacement;
            copied = range.end.max(copied);
        }
        text + &self.markdown[copied..]
    }

    /// Whether the statement says where its examples go.
    pub fn places_examples(&self) -> bool {
        self.slots.iter().any(|placed| placed.slot != Slot::Default)
    }

    /// The pictures, which must travel with its TeX and its Markdown.
    pub fn images(&self) -> &[Image] {
        &self.images
    }

    /// What the conversions cannot show as it was meant.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The lines in which Markdown takes a formula's `$` for text, as it does in `$ n $`.
    pub fn lines_with_stray_dollars(&self) -> Vec<&str> {
        let mut lines = Vec::new();
        let mut is_in_code = false;
        for (event, range) in parser(&self.markdown).into_offset_iter() {
            match event {
                Event::Start(Tag::CodeBlock(_)) => is_in_code = true,
                Event::End(TagEnd::CodeBlock) => is_in_code = false,
                Event::Text(_) if !is_in_code => {
                    let dollars = self.markdown[range.clone()].match_indices('$');
                    let offsets = dollars.map(|(index, _)| range.start + index);
                    lines.extend(offsets.filter_map(|it| line_if_stray(&self.markdown, it)));
                }
                _ => {}
            }
        }
        lines.dedup();
        lines
    }

    /// A fragment of XHTML with MathML, which runs nothing and loads only what `source_of` names.
    pub(crate) fn html(
        &self,
        examples_at: impl FnMut(Slot) -> String,
        source_of: &mut dyn FnMut(&Image) -> Result<String>,
    ) -> Result<String> {
        let mut events = self.events(examples_at);
        for event in &mut events {
            if let Event::Start(Tag::Image { dest_url, .. }) = event
                && let Some(image) = self.image(dest_url)
            {
                *dest_url = source_of(image)?.into();
            }
        }
        Ok(html::write(events))
    }

    /// A TeX body, in sections. It needs the packages `amsmath`, `graphicx`, `hyperref` and `ulem`.
    ///
    /// Each judge has its own commands for examples, which `examples_at` gives.
    pub fn tex(&self, examples_at: impl FnMut(Slot) -> String) -> Vec<Section> {
        tex::write(self.events(examples_at))
    }

    fn image(&self, name: &str) -> Option<&Image> {
        self.images.iter().find(|image| image.name == name.trim_start_matches("./"))
    }

    /// The parsed text, made safe: raw HTML is text, and so is a doubtful link or picture.
    /// So each `Event::Html` in it is what `examples_at` gave.
    fn events(&self, mut examples_at: impl FnMut(Slot) -> String) -> Vec<Event<'_>> {
        let mut events = Vec::new();
        let mut slots = self.slots.iter().peekable();
        // For each open element, its end, unless it is left out.
        let mut ends = Vec::new();
        for (event, range) in parser(&self.markdown).into_offset_iter() {
            while let Some(placed) = slots.next_if(|it| ends.is_empty() && it.offset <= range.start)
            {
                events.push(Event::Html(examples_at(placed.slot).into()));
            }
            events.extend(match event {
                Event::Start(tag) => {
                    let tag = self.safe_tag(tag);
                    ends.push(tag.as_ref().map(Tag::to_end));
                    tag.map(Event::Start)
                }
                Event::End(_) => ends.pop().flatten().map(Event::End),
                Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
                event => Some(event),
            });
        }
        events.extend(slots.map(|placed| Event::Html(examples_at(placed.slot).into())));
        footnotes::with_numbers(events)
    }

    fn safe_tag<'a>(&'a self, tag: Tag<'a>) -> Option<Tag<'a>> {
        match tag {
            Tag::HtmlBlock => Some(Tag::Paragraph),
            Tag::CodeBlock(CodeBlockKind::Fenced(ref language))
                if !language.chars().all(|c| c.is_ascii_alphanumeric() || c == '+') =>
            {
                Some(Tag::CodeBlock(CodeBlockKind::Indented))
            }
            Tag::Link { ref dest_url, .. } => {
                let schemes = ["http://", "https://", "mailto:"];
                schemes.iter().any(|scheme| dest_url.starts_with(scheme)).then_some(tag)
            }
            Tag::Image { link_type, dest_url, title, id } => {
                let dest_url = self.image(&dest_url)?.name.as_str().into();
                Some(Tag::Image { link_type, dest_url, title, id })
            }
            tag => Some(tag),
        }
    }
}

/// The conversions recurse, so a text that nests too deep would overflow the stack.
fn refuse_deep_nesting(path: &Path, markdown: &str) -> Result<()> {
    let mut depth = 0;
    for (event, range) in parser(markdown).into_offset_iter() {
        match event {
            Event::Start(_) if depth == MAX_DEPTH => {
                let why =
                    format!("lists and quotations are nested more than {MAX_DEPTH} deep here");
                return Err(Error::new(path, why).at(Place::at_offset(markdown, range.start)));
            }
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
    }
    Ok(())
}

/// The line of the `$` at `offset`, unless that is escaped or starts a price.
fn line_if_stray(markdown: &str, offset: usize) -> Option<&str> {
    let (before, rest) = markdown.split_at(offset);
    if before.ends_with('\\') || rest[1..].starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let line_start = before.rfind('\n').map_or(0, |index| index + 1);
    markdown[line_start..].lines().next()
}
