//! A Markdown statement, read and ready to convert.

use std::path::{Path, PathBuf};

use jurykit_spec::Spec;
use math_core::MathDisplay;
use pulldown_cmark::{CodeBlockKind, Event, Tag};

use super::markdown::parser;
use super::tex::{self, Section};
use super::{html, quotes};
use crate::{Error, Place, Result, files};

/// How deep lists, quotations and the like may nest.
const MAX_DEPTH: usize = 64;

/// A Markdown statement, with its quotes of the spec filled in.
#[derive(Clone, Debug)]
pub struct Document {
    markdown: String,
    images: Vec<Image>,
    warnings: Vec<String>,
}

/// A picture that a statement shows.
#[derive(Clone, Debug)]
pub struct Image {
    /// Its path from the statement's folder, which it never leaves.
    pub name: String,
    /// The file.
    pub path: PathBuf,
}

impl Document {
    /// Reads a statement. A `{{name}}` that the spec does not know is an error.
    pub fn read(path: &Path, spec: Option<&Spec>) -> Result<Document> {
        let markdown = quotes::fill(path, &files::read_text(path)?, |name| spec?.quote(name))?;
        let mut images = Vec::new();
        let mut warnings = Vec::new();
        let mut depth = 0;
        let mut warn = |warning| warnings.push(format!("{}: {warning}", files::name(path)));
        for (event, range) in parser(&markdown).into_offset_iter() {
            match &event {
                Event::Start(Tag::Image { dest_url, .. }) => match Image::find(path, dest_url) {
                    Some(image) => images.push(image),
                    None => warn(format!(
                        "`{dest_url}` is not a picture in the problem's folder, so it is left out"
                    )),
                },
                Event::InlineMath(tex) | Event::DisplayMath(tex) => {
                    let is_block = matches!(event, Event::DisplayMath(_));
                    let display = if is_block { MathDisplay::Block } else { MathDisplay::Inline };
                    if let Err(why) = html::mathml(tex, display) {
                        warn(format!("HTML and PDF show `{tex}` as its source: {why}"));
                    }
                }
                _ => {}
            }
            match event {
                Event::Start(_) if depth == MAX_DEPTH => {
                    let error =
                        Error::new(path, format!("this is nested more than {MAX_DEPTH} deep"));
                    return Err(error.at(Place::at_offset(&markdown, range.start)));
                }
                Event::Start(_) => depth += 1,
                Event::End(_) => depth -= 1,
                _ => {}
            }
        }
        Ok(Document { markdown, images, warnings })
    }

    /// The Markdown as written, but for the quotes and the comments.
    pub fn markdown(&self) -> &str {
        &self.markdown
    }

    /// The same with another mark than `$` around inline maths.
    pub fn markdown_with_maths_in(&self, mark: char) -> String {
        let mut text = String::new();
        let mut copied = 0;
        for (event, range) in parser(&self.markdown).into_offset_iter() {
            if let Event::InlineMath(tex) = event {
                text += &format!(
                    "{}{mark}{}{mark}",
                    &self.markdown[copied..range.start],
                    tex.replace(mark, "\\ ")
                );
                copied = range.end;
            }
        }
        text + &self.markdown[copied..]
    }

    /// The pictures, which must travel with any form but [`Document::html`].
    pub fn images(&self) -> &[Image] {
        &self.images
    }

    /// What the conversions cannot show as it was meant.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// A fragment of HTML with MathML that holds its pictures, runs nothing and loads nothing.
    pub fn html(&self) -> Result<String> {
        let mut events: Vec<Event> = self.events();
        for event in &mut events {
            if let Event::Start(Tag::Image { dest_url, .. }) = event
                && let Some(image) = self.image(dest_url)
            {
                *dest_url = html::data_url(&image.path)?.into();
            }
        }
        Ok(html::write(events))
    }

    /// The same as well-formed XML, with the pictures named instead of held.
    pub fn xhtml(&self) -> String {
        html::write(self.events())
    }

    /// A TeX body, in sections. It needs the packages `amsmath`, `graphicx`, `hyperref` and `ulem`.
    pub fn tex(&self) -> Vec<Section> {
        tex::write(self.events())
    }

    fn image(&self, name: &str) -> Option<&Image> {
        self.images.iter().find(|image| image.name == name.trim_start_matches("./"))
    }

    /// The parsed text, made safe: raw HTML is text, and so is a doubtful link or picture.
    fn events(&self) -> Vec<Event<'_>> {
        let is_safe = |url: &str| {
            ["http://", "https://", "mailto:"].iter().any(|scheme| url.starts_with(scheme))
        };
        let mut kept = Vec::new();
        let events = parser(&self.markdown).filter_map(|event| match event {
            Event::Start(tag) => {
                let tag = match tag {
                    Tag::HtmlBlock => Some(Tag::Paragraph),
                    Tag::CodeBlock(_) => Some(Tag::CodeBlock(CodeBlockKind::Indented)),
                    Tag::Link { ref dest_url, .. } => is_safe(dest_url).then_some(tag),
                    Tag::Image { link_type, dest_url, title, id } => {
                        let name = self.image(&dest_url).map(|image| image.name.as_str().into());
                        name.map(|dest_url| Tag::Image { link_type, dest_url, title, id })
                    }
                    tag => Some(tag),
                };
                kept.push(tag.as_ref().map(Tag::to_end));
                tag.map(Event::Start)
            }
            Event::End(_) => kept.pop().flatten().map(Event::End),
            Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
            event => Some(event),
        });
        events.collect()
    }
}

impl Image {
    fn find(statement: &Path, url: &str) -> Option<Image> {
        let name = url.trim_start_matches("./");
        // These characters mean the same in a URL, in TeX and in an archive.
        let plain = |c: char| c.is_alphanumeric() || "-_.".contains(c);
        let inside =
            name.split('/').all(|part| !part.is_empty() && part != ".." && part.chars().all(plain));
        let path = statement.with_file_name(name);
        (inside && html::media_type(&path).is_some() && path.is_file())
            .then(|| Image { name: name.to_owned(), path })
    }
}
