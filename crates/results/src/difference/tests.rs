use proptest::prelude::*;

use super::*;

fn between(answer: &str, output: &str) -> Difference {
    Difference::between(answer.as_bytes(), output.as_bytes()).unwrap()
}

/// Each row as `number:answer | number:output`, with the changes in brackets.
fn sketch(difference: &Difference) -> Vec<String> {
    let side = |line: &Option<Line>| {
        let Some(line) = line else {
            return "-".to_owned();
        };
        let span = |span: &Span| {
            if span.changed { format!("[{}]", span.text) } else { span.text.clone() }
        };
        format!("{}:{}", line.number, line.spans.iter().map(span).collect::<String>())
    };
    difference
        .rows
        .iter()
        .map(|row| format!("{} | {}", side(&row.answer), side(&row.output)))
        .collect()
}

#[track_caller]
fn expect(answer: &str, output: &str, kind: Kind, rows: &[&str]) {
    let difference = between(answer, output);
    assert_eq!(sketch(&difference), rows);
    assert_eq!(difference.kind, kind);
}

#[test]
fn an_encoding_is_no_difference() {
    assert_eq!(Difference::between(b"1\n", b"\xff\xfe1\0\n\0"), None);
}

#[test]
fn the_changed_word_is_marked_with_context_around_it() {
    let rows = ["2:b | 2:b", "3:c | 3:c", "4:1 [2] 3 | 4:1 [5] 3", "5:d | 5:d", "6:e | 6:e"];
    expect("a\nb\nc\n1 2 3\nd\ne\nf\n", "a\nb\nc\n1 5 3\nd\ne\nf\n", Kind::Content, &rows);
}

#[test]
fn harmless_whitespace_does_not_hide_a_wrong_token() {
    let difference = between("1 2\n3 4\n", "1  2 \r\n3 5");
    assert_eq!(difference.output, Place { line: 2, token: 2 });
    assert_eq!(sketch(&difference), ["1:1 2 | 1:1  2 ", "2:3 [4] | 2:3 [5]"]);
}

#[test]
fn a_missing_line_or_token_does_not_mark_all_that_follow() {
    expect("a\nb\nc\n", "a\nc\n", Kind::Content, &["1:a | 1:a", "2:[b] | -", "3:c | 2:c"]);
    expect("1 2 3 4\n", "1 3 4\n", Kind::Content, &["1:1 [2] 3 4 | 1:1 3 4"]);
    expect("1 2 3\n4\n", "1 2\n4\n", Kind::Content, &["1:1 2 [3] | 1:1 2", "2:4 | 2:4"]);
}

#[test]
fn other_line_breaks_still_show_the_two_tokens() {
    expect("1\n2\n3\n4\n", "1 2 9 4\n", Kind::Content, &["3:[3] | 1:1 2 [9] 4"]);
}

#[test]
fn invisible_differences_are_shown() {
    expect("1\n", "1 \n", Kind::Whitespace, &["1:1 | 1:1[·]"]);
    expect("1\n", "1", Kind::Whitespace, &[r"1:1[\n] | 1:1"]);
    expect("1 2\n", "1\t2\r\n", Kind::Whitespace, &[r"1:1[·]2 | 1:1[\t]2"]);
    expect("1\n", "1\r\n", Kind::LineEnds, &[r"1:1 | 1:1[\r]"]);
    expect("", "\n\n", Kind::Whitespace, &[r"- | 1:[\n]", r"- | 2:[\n]"]);
    expect("1 2\n", "1\u{a0}2\n", Kind::Content, &[r"1:[1] [2] | 1:[1\u{a0}2]"]);
}

#[test]
fn a_simple_cause_is_named() {
    for (answer, output, kind) in [
        ("Yes\nДа\n", "YES да", Kind::Case),
        ("1 2\n3 4\n", "3 4\n1 2", Kind::LineOrder),
        ("1 2\n3 4\n", "2 1\n3 4\n", Kind::TokenOrder),
        ("1 4\n", "2 3\n", Kind::Content),
        ("1 1 2\n", "1 2 2\n", Kind::Content),
        ("1\n", " \n", Kind::Empty),
        ("1\n2\n", "1", Kind::EndsEarly),
        ("1\n", "1\n2\n", Kind::GoesOn),
    ] {
        assert_eq!(between(answer, output).kind, kind, "{answer:?} {output:?}");
    }
}

#[test]
fn what_is_cut_is_counted() {
    let difference = between(&"1\n".repeat(150), &("2\n".repeat(100) + &"1\n".repeat(50)));
    assert_eq!(difference.rows.len(), 8);
    assert_eq!(
        difference.hidden,
        Hidden { answer_lines: 142, output_lines: 142, differing: Some(92) }
    );
}

#[test]
fn a_change_deep_in_one_line_or_token_is_the_part_shown() {
    for piece in ["7 ", "я"] {
        let text = |odd| format!("{}{odd}{}\n", piece.repeat(89_999), piece.repeat(10_000));
        let difference = between(&text(piece.to_owned()), &text(piece.replace(['7', 'я'], "ю")));
        let [row] = &sketch(&difference)[..] else { panic!("one row") };
        assert!(row.len() < 400 && row.matches('…').count() == 4, "{row}");
        assert!(row.contains("[ю]") && row.matches('[').count() == 2, "{row}");
    }
    let difference = between(&"7 ".repeat(100_000), &("7 ".repeat(89_999) + "8"));
    assert_eq!(difference.output, Place { line: 1, token: 90_000 });
}

#[test]
fn an_excerpt_is_whole_when_small_and_bounded_when_not() {
    let excerpt = |text: &str, bytes, lines, complete| Excerpt {
        text: text.to_owned(),
        bytes,
        lines,
        complete,
        is_tail: false,
    };
    assert_eq!(Excerpt::of(b"1\t2\r\n\xff\x1b"), excerpt("1\t2\n\\xff\\x1b", 7, 2, true));
    assert_eq!(Excerpt::of("1\n".repeat(41).as_bytes()), excerpt(&"1\n".repeat(40), 82, 41, false));
    assert_eq!(Excerpt::of("€".repeat(1000).as_bytes()), excerpt(&"€".repeat(682), 3000, 1, false));
    let tail = Excerpt::tail(("1\n".repeat(60) + "end").as_bytes());
    assert_eq!(
        tail,
        Excerpt { is_tail: true, ..excerpt(&("1\n".repeat(39) + "end"), 123, 61, false) }
    );
    assert_eq!(Excerpt::default(), excerpt("", 0, 0, true));
}

fn any_text() -> impl Strategy<Value = Vec<u8>> {
    let pieces: Vec<&[u8]> = vec![
        b"1",
        b"2",
        b" ",
        b"\n",
        b"\n",
        b"\r",
        b"\x0b",
        b"\x80",
        b"\xd1\x8f",
        &[b'x'; 100],
        &[b' '; 100],
    ];
    prop::collection::vec(prop::sample::select(pieces), 0..12).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn unequal_texts_always_show_a_difference(shared in any_text(), a in any_text(), b in any_text()) {
        let [answer, output] = [a, b].map(|end| [&shared[..], &end].concat());
        let difference = Difference::between(&answer, &output);
        prop_assert_eq!(difference.is_some(), answer != output);
        if let Some(difference) = difference {
            prop_assert!(difference.rows.iter().any(Row::differs), "{:?}", difference);
            prop_assert!(!sketch(&difference).concat().contains(char::is_control));
        }
    }
}
