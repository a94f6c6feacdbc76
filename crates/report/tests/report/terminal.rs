use jurykit_report::{document_text, harmless};
use jurykit_results::Document;
use unicode_width::UnicodeWidthStr;

use crate::results::{self, HOSTILE};

/// Without the styles, which are all that an escape may start.
fn plain(document: &Document, width: usize) -> String {
    let styled = document_text(document, width);
    let mut pieces = styled.split('\x1b');
    let first = pieces.next().unwrap_or_default();
    let unstyled = pieces.map(|piece| {
        let rest = piece
            .strip_prefix('[')
            .unwrap()
            .trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        rest.strip_prefix('m').expect("a style")
    });
    std::iter::once(first).chain(unstyled).collect()
}

/// Compares with `screens/NAME.txt`.
#[track_caller]
fn expect(document: &Document, width: usize, name: &str) {
    let shown = plain(document, width);
    let path = format!("{}/tests/report/screens/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    assert!(shown == std::fs::read_to_string(&path).unwrap(), "not as in {path}:\n{shown}");
}

#[test]
fn stress_is_brief_about_what_was_expected_and_full_about_the_rest() {
    expect(&results::stress("mine"), 80, "stress");
}

#[test]
fn verify_holds_its_grid_within_the_lines_when_there_is_room() {
    expect(&results::verify("mine", 12), 100, "verify");
}

#[test]
fn a_grid_too_wide_goes_on_in_bands() {
    expect(&results::verify("mine", 75), 60, "bands");
}

#[test]
fn judge_gives_each_submission_one_line() {
    expect(&results::judge("mine"), 80, "judge");
}

#[test]
fn submissions_are_named_without_the_folder_that_they_share() {
    let mut judge = results::overview("Sum", 1, "");
    let submission = |name| results::row(name, "AC", vec![results::cell("AC", "", "", "")]);
    judge["results"] = ["class/ann/a.cpp", "class/anton/a.cpp"].map(submission).into();
    let shown = plain(&results::document("judge", judge), 80);
    assert!(shown.contains("✓ ann/a.cpp") && shown.contains("✓ anton/a.cpp"), "{shown}");
}

#[test]
fn audit_keeps_proof_apart_from_suspicion() {
    expect(&results::audit("mine"), 80, "audit");
}

#[test]
fn a_difference_is_side_by_side_or_unified_as_the_width_allows() {
    let diff =
        results::diff("", "first line\n1 2 3\nonly here\nlast\n", "first line\n1 25 3\nlast\n");
    expect(&diff, 80, "side-by-side");
    expect(&diff, 30, "unified");
}

#[test]
fn a_change_far_along_a_line_is_scrolled_into_view() {
    let line = |odd| format!("{}{odd} {}", "7 ".repeat(89_999), "7 ".repeat(1000));
    expect(&results::diff("", &line(1), &line(2)), 50, "scrolled");
}

#[test]
fn only_lines_to_be_copied_exceed_the_width_and_no_text_drives_the_terminal() {
    for document in results::all(HOSTILE) {
        for width in [0, 1, 2, 10, 21, 40, 79, 80, 200] {
            for line in plain(&document, width).lines() {
                let is_whole = ["Input: ", "Saved: ", "Repeat: ", "saved in "]
                    .iter()
                    .any(|label| line.contains(label))
                    || matches!(document, Document::Validate(_));
                assert!(is_whole || line.width() <= width.max(2), "wider than {width}: {line}");
                assert!(!line.contains(|c: char| c.is_control() || c == '\u{202e}'), "{line:?}");
            }
        }
    }
}

#[test]
fn harmless_keeps_lines_and_tabs() {
    assert_eq!(harmless("a\tя\r\n\x1b[2J\rb\n"), "a\tя\n\\x1b[2J\\rb\n");
}

#[test]
fn a_command_that_could_not_start_claims_no_clean_result() {
    for command in ["audit", "verify"] {
        let shown = plain(&Document::empty(command).unwrap(), 80);
        assert!(shown.contains("Nothing was"), "{shown}");
    }
}
