//! Finding the line and the column of a byte.

/// How many LFs there are.
pub fn count_newlines(text: &[u8]) -> u64 {
    // Sums that fit a byte let the compiler count many at once.
    let in_chunk = |chunk: &[u8]| chunk.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
    text.chunks(128).map(|chunk| u64::from(in_chunk(chunk))).sum()
}

/// The line, from 1, of the byte at `offset`. An offset past the end stands for the end.
pub fn line_at(text: impl AsRef<[u8]>, offset: usize) -> usize {
    let text = text.as_ref();
    1 + count_newlines(&text[..offset.min(text.len())]) as usize
}

/// The offset at which the line of the byte at `offset` starts.
pub fn line_start(text: impl AsRef<[u8]>, offset: usize) -> usize {
    let before = &text.as_ref()[..offset];
    before.iter().rposition(|&byte| byte == b'\n').map_or(0, |newline| newline + 1)
}

#[test]
fn a_newline_belongs_to_the_line_that_it_ends() {
    let text = "ab\nc";
    assert_eq!([0, 2, 3, 4, 9].map(|offset| line_at(text, offset)), [1, 1, 2, 2, 2]);
    assert_eq!([0, 2, 3, 4].map(|offset| line_start(text, offset)), [0, 0, 3, 3]);
}
