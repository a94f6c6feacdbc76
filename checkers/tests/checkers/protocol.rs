use jurykit_checkers::Protocol::{Kattis, Testlib};
use jurykit_checkers::{Outcome, Verdict};

#[test]
fn testlib_results_are_read_without_their_prefixes() {
    let malformed = |why| Outcome::new(Verdict::PresentationError, why);
    for (code, stderr, outcome) in [
        (0, "ok 3 numbers\n", Outcome::accepted("3 numbers")),
        (0, "", Outcome::accepted("")),
        (0, "okay then", Outcome::accepted("okay then")),
        (1, "n = 5\nwrong answer too long\n", Outcome::wrong_answer("too long")),
        (1, "not a tree", Outcome::wrong_answer("not a tree")),
        (2, "wrong output format Expected integer", malformed("Expected integer")),
        (8, "unexpected eof no more", malformed("no more")),
        (3, "FAIL beaten", Outcome::jury_failure("beaten")),
        (7, "points 5.0", Outcome::scored(5.0, "")),
        (7, "points 0 nothing right", Outcome::scored(0.0, "nothing right")),
        (0, "partially correct (0) none", Outcome::scored(0.0, "none")),
        (1, "partially correct (1) one", Outcome::scored(1.0, "one")),
        (90, "partially correct (40) some", Outcome::scored(40.0, "some")),
    ] {
        assert_eq!(Testlib.outcome(code, stderr, None), outcome);
    }
}

#[test]
fn a_score_is_found_after_debugging_output_and_before_a_quote() {
    for (code, stderr, points, is_per_cent) in [
        (7, "cost=12 points 0.5 half", 0.5, false),
        (7, "points 12\npoints 0.5 half", 0.5, false),
        (7, "3 points read points 0.5 found `points 1`", 0.5, false),
        (7, "points 0.5 found `partially correct (7)`", 0.5, false),
        (7, "cost=12 partially correct (7) some", 7.0, true),
        (0, "cost=12 partially correct (0) none", 0.0, true),
        (0, "ok queries: 0 of 5\npartially correct (0) none", 0.0, true),
        (10, "partially correct (10) wrong answer, but well laid out", 10.0, true),
    ] {
        assert_eq!(Testlib.outcome(code, stderr, None).points, Some(points), "{stderr}");
        assert_eq!(Testlib.gives_per_cent(code, stderr), is_per_cent, "{stderr}");
    }
}

#[test]
fn kattis_results_are_read_with_their_scores() {
    assert_eq!(Kattis.outcome(42, "fine\n", None), Outcome::accepted("fine"));
    assert_eq!(Kattis.outcome(42, "", Some("12.5\n")), Outcome::scored(12.5, ""));
    assert_eq!(Kattis.outcome(43, "no", Some("3")), Outcome::wrong_answer("no"));
}

#[test]
fn what_a_protocol_does_not_define_is_a_jury_failure() {
    for (protocol, code, message, score) in [
        (Testlib, 42, "", None),
        (Testlib, 101, "thread 'main' panicked", None),
        (Testlib, 256, "", None),
        (Testlib, -1, "", None),
        (Testlib, 7, "points nan", None),
        (Testlib, 7, "", None),
        (Testlib, 0, "wrong answer but main returned", None),
        (Testlib, 139, "partially correct (40) then a crash", None),
        (Kattis, 0, "", None),
        (Kattis, 1, "", None),
        (Kattis, 42, "", Some("inf")),
    ] {
        let outcome = protocol.outcome(code, message, score);
        assert_eq!(outcome.verdict, Verdict::JuryFailure, "{code} {message}");
        assert!(outcome.message.contains(message));
    }
}

#[test]
fn a_crash_is_no_verdict_even_with_a_verdicts_exit_code() {
    for (code, stderr) in [
        (
            1,
            "n = 3\nTraceback (most recent call last):\n  File \"check.py\", line 1, in <module>\nValueError: x",
        ),
        (1, "  File \"check.py\", line 1\n    def\n       ^\nSyntaxError: invalid syntax"),
        (
            1,
            "Exception in thread \"main\" java.util.NoSuchElementException\n\tat Check.main(Check.java:5)",
        ),
        (2, "panic: index out of range\n\ngoroutine 1 [running]:"),
    ] {
        assert_eq!(Testlib.outcome(code, stderr, None).verdict, Verdict::JuryFailure, "{stderr}");
    }
}

#[test]
fn a_contestant_cannot_fake_a_crash_or_a_score_through_a_quote() {
    for stderr in [
        "expected 5, found Traceback (most recent call last):",
        "wrong answer found:\nTraceback (most recent call last):",
        "wrong answer found:\npartially correct (1) x",
    ] {
        let outcome = Testlib.outcome(1, stderr, None);
        assert_eq!((outcome.verdict, outcome.points), (Verdict::WrongAnswer, None), "{stderr}");
    }
}
