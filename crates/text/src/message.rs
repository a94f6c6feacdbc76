//! Lists and command lines within messages.

use std::borrow::Borrow;

/// The first `most` items with commas between them, and how many more there are.
pub fn first_of(items: &[impl Borrow<str>], most: usize) -> String {
    let (named, others) = items.split_at(items.len().min(most));
    match others.len() {
        0 => named.join(", "),
        count => format!("{} and {count} more", named.join(", ")),
    }
}

/// The same, with as many items as fit in the line of a notice.
pub fn some_of(items: &[impl Borrow<str>]) -> String {
    first_of(items, 6)
}

/// Words as one would type them into a shell. No quoting can carry a NUL, so then there is none.
pub fn shell_line(words: &[impl Borrow<str>]) -> String {
    shlex::try_join(words.iter().map(Borrow::borrow)).unwrap_or_else(|_| words.join(" "))
}

#[test]
fn only_a_list_that_is_too_long_is_cut() {
    assert_eq!(first_of(&["a", "b"], 2), "a, b");
    assert_eq!(first_of(&["a", "b", "c"], 2), "a, b and 1 more");
}
