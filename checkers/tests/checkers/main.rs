//! The library as its users see it, and the domino checker as a judge calls it.

mod dominoes;
mod protocol;
mod reader;
mod standard;
mod text;

/// Every text of at most `length` pieces.
fn all_texts(pieces: &[&str], length: usize) -> Vec<String> {
    let mut texts = vec![String::new()];
    for _ in 0..length {
        let longer =
            pieces.iter().flat_map(|piece| texts.iter().map(move |text| format!("{piece}{text}")));
        texts = std::iter::once(String::new()).chain(longer).collect();
    }
    texts
}
