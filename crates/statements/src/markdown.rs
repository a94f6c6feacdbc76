//! The dialect of Markdown that statements are written in.

use pulldown_cmark::{Options, Parser};

pub(crate) fn parser(markdown: &str) -> Parser<'_> {
    Parser::new_ext(
        markdown,
        Options::ENABLE_MATH | Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH,
    )
}
