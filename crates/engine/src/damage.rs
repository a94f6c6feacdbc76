//! Spoilt copies of a text, for testing checkers and validators.

/// The byte ranges of a text's tokens.
pub fn tokens(text: &[u8]) -> Vec<std::ops::Range<usize>> {
    let mut start = 0;
    let runs = text.chunk_by(|a, b| a.is_ascii_whitespace() == b.is_ascii_whitespace());
    runs.filter_map(|run| {
        start += run.len();
        (!run[0].is_ascii_whitespace()).then(|| start - run.len()..start)
    })
    .collect()
}

/// A text with one range replaced.
pub fn replaced(text: &[u8], range: std::ops::Range<usize>, with: &[u8]) -> Vec<u8> {
    [&text[..range.start], with, &text[range.end..]].concat()
}

/// A dozen spoilt copies of an output, each with what was done to it. Some may still be right.
pub(crate) fn outputs(output: &[u8]) -> Vec<(&'static str, Vec<u8>)> {
    let mut copies = vec![
        ("an empty output", Vec::new()),
        ("junk bytes", (0..=255).collect()),
        ("the answer twice", output.repeat(2)),
        (
            "the answer on one line",
            output.iter().map(|&byte| if byte == b'\n' { b' ' } else { byte }).collect(),
        ),
    ];
    let tokens = tokens(output);
    if let (Some(first), Some(last)) = (tokens.first().cloned(), tokens.last().cloned()) {
        let reversed: Vec<&[u8]> =
            tokens.iter().rev().map(|token| &output[token.clone()]).collect();
        let mut flipped = output.to_vec();
        flipped[last.end - 1] ^= 1;
        copies.extend([
            ("the answer without its last token", replaced(output, last.clone(), b"")),
            ("the answer with a word for its first token", replaced(output, first.clone(), b"x")),
            (
                "the answer with a huge first token",
                replaced(output, first.clone(), b"1000000000000000000000"),
            ),
            (
                "the answer with its first token for its last",
                replaced(output, last, &output[first.clone()]),
            ),
            ("the answer with its last character changed", flipped),
            ("the answer's tokens in reverse", reversed.join(&b' ')),
            ("the answer's first token throughout", vec![&output[first]; tokens.len()].join(&b' ')),
        ]);
    }
    copies
}
