//! Markdown to HTML, with MathML for the maths.

use jurykit_text::{escape_html, is_barred_from_markup};
use pulldown_cmark::{Event, Tag, TagEnd};

use crate::maths::{formula, mathml};

pub(crate) fn write(mut events: Vec<Event>) -> String {
    set_off_figures(&mut events);
    for event in &mut events {
        if let Some((tex, display)) = formula(event) {
            let as_source = |_| format!("<code>{}</code>", escape_html(tex));
            *event = Event::InlineHtml(mathml(tex, display).unwrap_or_else(as_source).into());
        }
    }
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events.into_iter());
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
