//! HTML that is safe by construction: only literals are markup, and all else is escaped.

use std::fmt::Display;

use jurykit_text::escape_html;

use crate::harmless;

/// Trusted markup.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Markup(pub String);

/// `format!` for HTML. Arguments are escaped unless they are [`Markup`], and are safe between tags
/// and within double quotes. `concat!` stops the literal from capturing a variable unescaped.
/// Holes are either all named or all positional.
macro_rules! markup {
    ($template:literal $(, $name:ident = $argument:expr)+ $(,)?) => {
        $crate::html::markup::Markup(format!(concat!($template) $(, $name = $crate::html::markup::Render::render(&$argument).0)+))
    };
    ($template:literal $(, $argument:expr)* $(,)?) => {
        $crate::html::markup::Markup(format!(concat!($template) $(, $crate::html::markup::Render::render(&$argument).0)*))
    };
}
pub(super) use markup;

pub trait Render {
    fn render(&self) -> Markup;
}

impl Render for Markup {
    fn render(&self) -> Markup {
        self.clone()
    }
}

impl<T: Display + ?Sized> Render for T {
    fn render(&self) -> Markup {
        Markup(escape_html(&harmless(&self.to_string())))
    }
}

impl FromIterator<Markup> for Markup {
    fn from_iter<I: IntoIterator<Item = Markup>>(parts: I) -> Self {
        Self(parts.into_iter().map(|part| part.0).collect())
    }
}

/// The markup of each item, joined. An `Option` gives one item or none.
pub fn each<T>(items: impl IntoIterator<Item = T>, render: impl FnMut(T) -> Markup) -> Markup {
    items.into_iter().map(render).collect()
}
