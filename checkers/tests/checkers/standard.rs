use jurykit_checkers::Verdict::{self, Accepted, JuryFailure, PresentationError, WrongAnswer};
use jurykit_checkers::{Outcome, Standard};

fn outcome(name: &str, output: impl AsRef<[u8]>, answer: &str) -> Outcome {
    name.parse::<Standard>().unwrap().check(output.as_ref(), answer.as_bytes())
}

#[track_caller]
fn expect(name: &str, answer: &str, verdict: Verdict, outputs: &[&str]) {
    for output in outputs {
        let outcome = outcome(name, output, answer);
        assert_eq!(
            outcome.verdict, verdict,
            "{name}: {output:?} for {answer:?}: {}",
            outcome.message
        );
    }
}

/// An answer that the checker of this name can read.
fn legal_answer(name: &str) -> &'static str {
    if name.contains("yes") { "YES\n" } else { "12\n" }
}

#[test]
fn names_survive_printing_and_parsing() {
    let floats = ["floats:abs=1e-4", "floats:rel=2.5e-9", "floats:abs=1e-6,rel=1e-9,ignore-case"];
    for name in Standard::NAMES.iter().chain(&floats) {
        assert_eq!(name.parse::<Standard>().unwrap().to_string(), *name);
    }
    assert_eq!("floats:0.000001".parse::<Standard>(), "floats:1e-6".parse());
}

#[test]
fn a_bad_name_is_answered_with_the_good_ones() {
    assert!("token".parse::<Standard>().unwrap_err().contains("tokens, lines, exact"));
    for settings in
        ["", "nan", "inf", "-1", "abs", "abs=", "ignore-case", "1e-6,abs=1e-3", "1e-6,x=1"]
    {
        let error = format!("floats:{settings}").parse::<Standard>().unwrap_err();
        assert!(error.contains("floats:abs=1e-6"), "{error}");
    }
}

#[test]
fn every_checker_reads_files_as_editors_save_them() {
    for name in Standard::NAMES {
        let answer = legal_answer(name);
        let saved = format!("\u{feff}{}", answer.replace('\n', "\r\n"));
        let utf16: Vec<_> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(outcome(name, utf16, answer).verdict, Accepted, "{name}");
        expect(name, answer, Accepted, &[answer, &saved]);
        expect(name, &saved, Accepted, &[answer]);
    }
}

#[test]
fn junk_is_never_accepted_and_never_the_jurys_fault() {
    let all_bytes: Vec<u8> = (0..=255).collect();
    let long = "9".repeat(100_000);
    let junk = [
        &all_bytes,
        long.as_bytes(),
        b"",
        b"\n\n",
        b"-",
        b"12\0",
        b"12x",
        b"12 12",
        b"YES YES",
        b"\xff\xfe1",
    ];
    for name in Standard::NAMES {
        let is_testlib = matches!(name.parse(), Ok(Standard::Testlib(_)));
        for output in junk {
            let Outcome { verdict, message, .. } = outcome(name, output, legal_answer(name));
            assert!(
                verdict == WrongAnswer || is_testlib && verdict == PresentationError,
                "{name}: {message}"
            );
            assert!(
                message.len() < 400 && !message.contains(char::is_control),
                "{name}: {message}"
            );
        }
    }
}

#[test]
fn tokens_ignore_layout_and_nothing_else() {
    expect("tokens", "1 2\n", Accepted, &["1 2", "1 2 \n\n", "\n1\r\n2\r\n", "1\x0b2\x0c"]);
    expect("tokens", "1 2\n", WrongAnswer, &["", "1", "1 2 3", "12", "1\u{a0}2", "1 02", "1 2.0"]);
    expect("tokens", "", Accepted, &["", " \n"]);
    expect("tokens", "Yes", WrongAnswer, &["YES"]);
    expect("ignore-case", "Yes 1", Accepted, &["YES\n1"]);
}

#[test]
fn lines_ignore_only_trailing_blanks() {
    expect("lines", "a b\n\nc\n", Accepted, &["a b \n \nc", "a b\n\nc\n\n \n"]);
    expect(
        "lines",
        "a b\n\nc\n",
        WrongAnswer,
        &["a  b\n\nc\n", " a b\n\nc\n", "a b\nc\n", "a b\n", "a b\n\nc\n\nd"],
    );
    expect("lines", "a\n\n\n", Accepted, &["a"]);
}

#[test]
fn exact_minds_every_blank() {
    expect("exact", "a\n", WrongAnswer, &["a", "a \n", "a\n\n", "a\n ", "a\r"]);
    expect("exact", "a", WrongAnswer, &["a\n"]);
    expect("exact", "\n", WrongAnswer, &[""]);
}

#[test]
fn unordered_checkers_count_repeats() {
    expect("unordered-tokens", "1 1 2", Accepted, &["2\n1 1"]);
    expect("unordered-tokens", "1 1 2", WrongAnswer, &["1 2 2", "1 2", "1 1 2 2"]);
    expect("unordered-lines", "1 2\n3 4\n", Accepted, &["3 4 \n\n1 2"]);
    expect(
        "unordered-lines",
        "1 2\n3 4\n",
        WrongAnswer,
        &["2 1\n3 4\n", "1 2 3 4", "1 2\n3 4\n1 2"],
    );
}

#[test]
fn integers_neither_wrap_nor_round() {
    expect("integers", "-9223372036854775808", WrongAnswer, &["9223372036854775808"]);
    expect("integers", "100000000000000000000001", WrongAnswer, &["100000000000000000000000"]);
    expect("integers", "0 7", WrongAnswer, &["-0 7", "0 +7", "0 007", "0 7.0"]);
    expect("ncmp", "-9223372036854775808", Accepted, &["-9223372036854775808"]);
    expect("ncmp", "-9223372036854775808", PresentationError, &["9223372036854775808"]);
}

#[test]
fn floats_take_every_spelling_of_a_number_and_no_other_token() {
    expect(
        "floats:1e-6",
        "1.5",
        WrongAnswer,
        &["nan", "NaN", "inf", "1e999", "1.5x", "-", "1.5\0", "1,5", "0x1.8p0"],
    );
    expect("floats:1e-6", "100000000 0", Accepted, &["1e+08 -0.0", "+1E8 .0"]);
    expect("floats:1e-6", "0.3333333", Accepted, &[&format!("0.{}", "3".repeat(170))]);
}

#[test]
fn a_number_exactly_at_the_tolerance_passes() {
    for name in ["floats:1e-6", "floats:abs=1e-6", "rcmp6"] {
        expect(name, "0.1", Accepted, &["0.100001", "0.099999"]);
        expect(name, "0.1", WrongAnswer, &["0.100002", "0.10000101"]);
    }
    expect("floats:abs=1e-6", "123456.1", Accepted, &["123456.100001", "123456.099999"]);
    expect("floats:rel=1e-6", "-3000", Accepted, &["-3000.003", "-2999.997"]);
}

#[test]
fn each_tolerance_applies_only_when_named() {
    expect("floats:abs=1e-6", "1000000000000", WrongAnswer, &["1000000000000.0002"]);
    expect("floats:rel=1e-6", "0", WrongAnswer, &["1e-9"]);
    expect("floats:abs=0.5,rel=0.01", "0 1000", Accepted, &["0.5 1010"]);
    expect("floats:1e-6", "1e308", WrongAnswer, &["-1e308"]);
}

#[test]
fn words_among_floats_are_text() {
    expect("floats:1e-6", "Case 1.0 nan", Accepted, &["Case 1 nan"]);
    expect("floats:1e-6", "Case 1.0", WrongAnswer, &["case 1.0"]);
    expect("floats:1e-6,ignore-case", "Case 1.0", Accepted, &["case 1.0000001"]);
}

#[test]
fn a_tolerance_that_lets_unequal_integers_pass_is_warned_of() {
    let warns =
        |output| outcome("floats:1e-6", output, "1000000000 0.5").message.contains("warning");
    assert!(warns("1000000001 0.5"));
    assert!(!warns("1000000000.0 0.5000001"));
}

#[test]
fn an_answer_that_its_checker_cannot_read_is_the_jurys_fault() {
    for name in ["yes-no", "integers", "ncmp", "hcmp", "yesno", "nyesno", "rcmp6"] {
        expect(name, "maybe", JuryFailure, &["maybe", "", "1"]);
    }
}

#[test]
fn testlib_names_give_testlibs_verdicts() {
    for (name, answer, accepted, wrong, malformed) in [
        (
            "lcmp",
            "1 2\n\n3\n",
            &[" 1  2\n\n3"][..],
            &["1\n2\n\n3", "1 2\n3", "1 2"][..],
            &["1 2\n\n3\n4"][..],
        ),
        ("fcmp", "1 2\n", &["1 2", "1 2\n \n"], &["1 2 \n", "1  2\n", ""], &["1 2\n3"]),
        ("fcmp", "1\n\n", &["1\n \n"], &["2"], &["1\n3"]),
        ("ncmp", "1 2", &["1\n2"], &["1", "1 3", "1 2 3"], &["1 +2", "1 02", "1 2 x"]),
        ("hcmp", "-12", &[" -12 "], &["12"], &["", "-012", "-12 1"]),
        ("yesno", "YES", &["yEs"], &["no"], &["", "y", "YES YES"]),
        ("nyesno", "YES NO", &["yes\nno"], &["YES", "NO NO", "YES NO NO", "YES NO x"], &["YES N"]),
        ("rcmp4", "1 2000", &["1.0001 2000.2"], &["1.0002 2000"], &["1", "1 nan", "1 2000 3"]),
        ("rcmp9", "1", &["1.000000001"], &["1.000000002"], &["1x"]),
    ] {
        expect(name, answer, Accepted, accepted);
        expect(name, answer, WrongAnswer, wrong);
        expect(name, answer, PresentationError, malformed);
    }
}

#[test]
fn messages_name_the_place_and_both_sides() {
    for (name, output, answer, message) in [
        ("tokens", "1", "1 2 3", "expected 3 tokens, found 1; the first missing one is `2`"),
        ("tokens", "1 2", "1", "expected 1 token, found 2; the first extra one is `2`"),
        ("lines", "a\nb\tc", "a\nb c", r"line 2: expected `b c`, found `b\tc`"),
        ("unordered-tokens", "2 1 2", "1 1 2", "expected the token `2` 1 time, found it 2 times"),
    ] {
        assert_eq!(outcome(name, output, answer).message, message);
    }
    let long = |last| format!("{}{last}", "0".repeat(5000));
    let message = outcome("tokens", long(1), &long(2)).message;
    assert!(message.contains("002`, found `...000") && message.ends_with("001`"), "{message}");
}
