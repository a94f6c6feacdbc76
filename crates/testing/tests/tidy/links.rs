//! Links between pages of Markdown.

use std::fs;
use std::path::Path;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

/// The links of a page that name a missing file, or a missing heading.
pub fn broken(page: &Path) -> Vec<String> {
    let mut broken = Vec::new();
    for event in Parser::new(&fs::read_to_string(page).unwrap()) {
        if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
            && !dest_url.starts_with("http")
            && !leads_somewhere(page, &dest_url)
        {
            broken.push(dest_url.into_string());
        }
    }
    broken
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let Some((file, anchor)) = link.split_once('#') else {
        return page.with_file_name(link).exists();
    };
    let target = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
    let markdown = fs::read_to_string(target).unwrap_or_default();
    anchors(&markdown).iter().any(|known| known == anchor)
}

/// The anchor that GitHub gives to each heading.
fn anchors(markdown: &str) -> Vec<String> {
    let mut anchors = Vec::new();
    let mut heading = String::new();
    for event in Parser::new(markdown) {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(text) | Event::Code(text) => heading += &text,
            Event::End(TagEnd::Heading(_)) => {
                heading.retain(|c| c.is_alphanumeric() || " -_".contains(c));
                anchors.push(heading.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

#[test]
fn an_anchor_is_a_heading_without_its_punctuation() {
    let page = "# Graders, `passes` and more\n```\n# no heading\n```\n## Two-pass\n";
    assert_eq!(anchors(page), ["graders-passes-and-more", "two-pass"]);
}
