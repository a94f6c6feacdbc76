use jurykit_checkers::decode;
use jurykit_checkers::text::{count_tokens, escape, first_different_tokens, quote, tokens};

use crate::all_texts;

#[test]
fn the_fast_token_comparison_agrees_with_splitting() {
    // The long piece takes the comparison through its eight-byte steps.
    let texts = all_texts(&["a", "b", " ", "\n", "1234567"], 4);
    for a in texts.iter().map(String::as_bytes) {
        for b in texts.iter().map(String::as_bytes) {
            let shared = tokens(a).zip(tokens(b)).take_while(|(x, y)| x == y).count();
            let start = |text| {
                tokens(text)
                    .nth(shared)
                    .map_or(text.len(), |token| token.as_ptr().addr() - text.as_ptr().addr())
            };
            let starts = Some((start(a), start(b))).filter(|&starts| starts != (a.len(), b.len()));
            assert_eq!(first_different_tokens(a, b), starts, "{a:?} and {b:?}");
        }
    }
}

#[test]
fn the_fast_token_count_agrees_with_splitting() {
    for text in all_texts(&["a", " ", &"b".repeat(127), &" c".repeat(64)], 4) {
        assert_eq!(count_tokens(text.as_bytes()), tokens(text.as_bytes()).count(), "{text:?}");
    }
}

#[test]
fn text_is_decoded_only_on_the_word_of_a_byte_order_mark() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        "\u{feff}да 😀\r\n".encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    for saved in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), "\u{feff}да 😀\r\n".into()]
    {
        assert_eq!(decode(&saved), "да 😀\r\n".as_bytes());
    }
    for kept in [&b"1\0"[..], b"\xff\xfe1", b"\xff\xfe\x00\xd8", b"\xff", b""] {
        assert_eq!(decode(kept), kept);
    }
}

#[test]
fn what_cannot_be_seen_is_spelled_out() {
    assert_eq!(escape("\x1b[2J\0\u{202e}\u{9b} я\\".as_bytes()), r"\x1b[2J\x00\u{202e}\u{9b} я\");
}

#[test]
fn a_long_quote_is_cut_between_characters() {
    assert_eq!(
        quote(format!("1{}", "я".repeat(1000)).as_bytes()),
        format!("`1{}...`", "я".repeat(23))
    );
}
