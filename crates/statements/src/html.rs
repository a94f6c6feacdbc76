//! Markdown to HTML, with MathML for the maths.

use std::path::Path;

use base64::Engine;
use jurykit_text::{escape_html, is_barred_from_markup};
use math_core::MathDisplay;
use pulldown_cmark::{Event, Tag, TagEnd};

use jurykit_problem::{Result, files};

use crate::maths::mathml;

pub(crate) fn write(mut events: Vec<Event>) -> String {
    set_off_figures(&mut events);
    let maths = |tex: &str, display| {
        let markup =
            mathml(tex, display).unwrap_or_else(|_| format!("<code>{}</code>", escape_html(tex)));
        Event::InlineHtml(markup.into())
    };
    let events = events.into_iter().map(|event| match event {
        Event::InlineMath(tex) => maths(&tex, MathDisplay::Inline),
        Event::DisplayMath(tex) => maths(&tex, MathDisplay::Block),
        event => event,
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html.replace(is_barred_from_markup, "\u{fffd}")
}

/// Makes a figure of each paragraph that holds only pictures.
fn set_off_figures(events: &mut [Event]) {
    let mut start = None;
    let mut open_pictures = 0;
    for index in 0..events.len() {
        match &events[index] {
            Event::Start(Tag::Paragraph) => start = Some(index),
            Event::Start(Tag::Image { .. }) => open_pictures += 1,
            Event::End(TagEnd::Image) => open_pictures -= 1,
            Event::End(TagEnd::Paragraph) => {
                if let Some(start) = start.take() {
                    events[start] = Event::Html("<figure>".into());
                    events[index] = Event::Html("</figure>\n".into());
                }
            }
            Event::SoftBreak => {}
            Event::Text(text) if text.trim().is_empty() => {}
            _ if open_pictures > 0 => {}
            _ => start = None,
        }
    }
}

pub(crate) fn media_type(image: &Path) -> Option<&'static str> {
    match image.extension()?.to_ascii_lowercase().to_str()? {
        "png" => Some("image/png"),
        "jpg" | "jpeg" => Some("image/jpeg"),
        "gif" => Some("image/gif"),
        "svg" => Some("image/svg+xml"),
        _ => None,
    }
}

pub(crate) fn data_url(image: &Path) -> Result<String> {
    let data = base64::engine::general_purpose::STANDARD.encode(files::read(image)?);
    Ok(format!("data:{};base64,{data}", media_type(image).unwrap_or_default()))
}
