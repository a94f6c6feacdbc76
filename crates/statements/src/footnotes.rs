//! Turns footnotes into plain paragraphs and maths, which every form of a statement can show.

use pulldown_cmark::{CowStr, Event, Tag, TagEnd};

/// Replaces each footnote's label by a raised number. Its text stays where the setter wrote it.
pub(crate) fn with_numbers(events: Vec<Event>) -> Vec<Event> {
    let mut labels = Vec::new();
    let mut number = |label: CowStr| {
        let label = label.to_lowercase();
        let index = labels.iter().position(|known| *known == label).unwrap_or(labels.len());
        if index == labels.len() {
            labels.push(label);
        }
        Event::InlineMath(format!("{{}}^{{{}}}", index + 1).into())
    };
    let mut numbered = Vec::new();
    let mut events = events.into_iter().peekable();
    while let Some(event) = events.next() {
        match event {
            Event::FootnoteReference(label) => numbered.push(number(label)),
            Event::Start(Tag::FootnoteDefinition(label)) => {
                numbered.extend([Event::Start(Tag::Paragraph), number(label), Event::SoftBreak]);
                // The number opens the first paragraph. Before a list it has a paragraph to itself.
                if events.next_if_eq(&Event::Start(Tag::Paragraph)).is_none() {
                    numbered.push(Event::End(TagEnd::Paragraph));
                }
            }
            Event::End(TagEnd::FootnoteDefinition) => {}
            event => numbered.push(event),
        }
    }
    numbered
}
