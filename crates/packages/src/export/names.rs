//! Names for files and problems that every judge takes.

use jurykit_problem::Problem;
use jurykit_runner::Digest;
pub(super) use jurykit_text::inner_path::safe;

/// The name of the problem's folder, made fit for any judge's file system.
pub(super) fn of_problem(problem: &Problem) -> String {
    let id = &problem.id;
    let words: Vec<&str> =
        id.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if id.is_ascii() && !words.is_empty() {
        return words.join("-");
    }
    // Two names in another alphabet must not come out the same.
    format!("problem{}-{}", words.concat(), &digest(id.as_bytes())[..6])
}

/// The problem's name in small letters and digits alone.
pub(super) fn short(problem: &Problem) -> String {
    of_problem(problem).replace('-', "").to_lowercase()
}

/// Numbers items from `01`, with zeros enough for text order to be their order.
pub(super) fn numbered<T>(items: &[T]) -> impl Iterator<Item = (String, &T)> {
    let width = number_width(items.len());
    (1..).zip(items).map(move |(number, item)| (format!("{number:0width$}"), item))
}

pub(super) fn number_width(count: usize) -> usize {
    count.to_string().len().max(2)
}

/// A title with spaces for its line breaks and other control characters.
pub(super) fn on_one_line(title: &str) -> String {
    title.replace(char::is_control, " ")
}

/// The SHA-256, in hex.
pub(super) fn digest(bytes: &[u8]) -> String {
    Digest::of(bytes).to_string()
}
