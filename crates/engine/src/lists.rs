//! Lists within messages.

/// How many items of a list a notice names.
const ITEMS_SHOWN: usize = 6;

/// A list, cut short if it is long.
pub(crate) fn some_of(items: &[String]) -> String {
    match items.len() {
        ..=ITEMS_SHOWN => items.join(", "),
        count => format!("{} and {} more", items[..ITEMS_SHOWN].join(", "), count - ITEMS_SHOWN),
    }
}
