//! Markdown to HTML, with MathML for the maths.

use std::path::Path;
use std::sync::LazyLock;

use base64::Engine;
use math_core::{LatexToMathML, MathDisplay};
use pulldown_cmark::Event;

use crate::{Result, files};

/// The converter recurses, at most once for each of these characters.
const MAX_FORMULA_MARKS: usize = 500;

/// Makes text safe in an element or a quoted attribute, of HTML or XML.
pub fn escape_html(text: &str) -> String {
    let text = text.replace(is_barred, "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// XML has no way to write these.
fn is_barred(c: char) -> bool {
    c.is_control() && !matches!(c, '\n' | '\t') || matches!(c, '\u{fffe}' | '\u{ffff}')
}

pub(super) fn write(events: Vec<Event>) -> String {
    let maths = |tex: &str, block| {
        let markup =
            mathml(tex, block).unwrap_or_else(|_| format!("<code>{}</code>", escape_html(tex)));
        Event::InlineHtml(markup.into())
    };
    let events = events.into_iter().map(|event| match event {
        Event::InlineMath(tex) => maths(&tex, false),
        Event::DisplayMath(tex) => maths(&tex, true),
        event => event,
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html.replace(is_barred, "\u{fffd}")
}

pub(super) fn mathml(tex: &str, block: bool) -> std::result::Result<String, String> {
    static CONVERTER: LazyLock<LatexToMathML> = LazyLock::new(LatexToMathML::default);
    if tex.matches(['\\', '{', '^', '_']).count() > MAX_FORMULA_MARKS {
        return Err(format!("it has over {MAX_FORMULA_MARKS} commands, groups and scripts"));
    }
    let display = if block { MathDisplay::Block } else { MathDisplay::Inline };
    let converted = CONVERTER.convert_with_local_state(tex, display);
    converted.map(|result| result.mathml).map_err(|error| error.error_message())
}

pub(super) fn media_type(image: &Path) -> Option<&'static str> {
    match image.extension()?.to_ascii_lowercase().to_str()? {
        "png" => Some("image/png"),
        "jpg" | "jpeg" => Some("image/jpeg"),
        "gif" => Some("image/gif"),
        "svg" => Some("image/svg+xml"),
        _ => None,
    }
}

pub(super) fn data_url(image: &Path) -> Result<String> {
    let data = base64::engine::general_purpose::STANDARD.encode(files::read(image)?);
    Ok(format!("data:{};base64,{data}", media_type(image).unwrap_or_default()))
}
