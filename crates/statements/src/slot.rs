//! Where in a statement its examples go.

use pulldown_cmark::{Event, Tag, TagEnd};

use crate::markdown::parser;

/// The headings, in small letters, under which a statement expects its examples.
const EXAMPLE_HEADINGS: [&str; 6] =
    ["example", "examples", "sample", "samples", "пример", "примеры"];

/// How the headings of remarks on the examples start, in small letters.
const NOTE_HEADINGS: [&str; 8] = [
    "note",
    "explanation",
    "sample explanation",
    "example explanation",
    "примечани",
    "замечани",
    "пояснени",
    "комментари",
];

/// How the headings start, in small letters, of the parts that examples must follow.
const FORMAT_HEADINGS: [&str; 8] = [
    "input",
    "output",
    "interaction",
    "входные",
    "выходные",
    "формат",
    "протокол",
    "взаимодействи",
];

/// A place for examples.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    /// `{{next-example}}`: the first that is not yet shown.
    Next,
    /// `{{examples}}`: all that are not yet shown.
    Rest,
    /// The same, where the statement does not ask for them. They need a heading there.
    Default,
}

impl Slot {
    /// Takes this place's share from the examples that are not yet shown.
    pub fn take<'a, T>(self, waiting: &mut &'a [T]) -> &'a [T] {
        let count = if self == Slot::Next { waiting.len().min(1) } else { waiting.len() };
        let (taken, rest) = waiting.split_at(count);
        *waiting = rest;
        taken
    }
}

/// A slot, and the byte of the Markdown that it comes before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PlacedSlot {
    pub offset: usize,
    pub slot: Slot,
}

/// The place for the examples that are left after the byte `start`: under the statement's own
/// heading for them, or else before its notes, or else at its end.
pub(crate) fn last_slot(markdown: &str, start: usize) -> PlacedSlot {
    let mut notes = None;
    let mut title = String::new();
    for (event, range) in parser(markdown).into_offset_iter() {
        match event {
            Event::Start(Tag::Heading { .. }) => title.clear(),
            Event::Text(text) => title += &text.to_lowercase(),
            Event::End(TagEnd::Heading(level)) if range.start >= start => {
                if EXAMPLE_HEADINGS.contains(&title.trim_end_matches([':', '.'])) {
                    return PlacedSlot { offset: range.end, slot: Slot::Rest };
                }
                if NOTE_HEADINGS.iter().any(|heading| title.starts_with(heading)) {
                    notes.get_or_insert((range.start, level));
                }
                // A note that comes before the format is on the story, and not on the examples.
                let is_format = FORMAT_HEADINGS.iter().any(|heading| title.starts_with(heading));
                if is_format && notes.is_some_and(|(_, notes_level)| level <= notes_level) {
                    notes = None;
                }
            }
            _ => {}
        }
    }
    PlacedSlot { offset: notes.map_or(markdown.len(), |(offset, _)| offset), slot: Slot::Default }
}
