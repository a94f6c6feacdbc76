use jurykit_checkers::Verdict::{Accepted, JuryFailure, WrongAnswer};
use jurykit_checkers::{Checked, Outcome, Reader, check};

/// Reads a length and that many distinct vertices of 1..=n.
fn read_path(reader: &mut Reader, n: usize) -> Checked<usize> {
    let length = reader.integer("the length", 1..=n)?;
    let mut seen = vec![false; n + 1];
    for index in 1..=length {
        let vertex = reader.integer(format_args!("vertex {index}"), 1..=n)?;
        if std::mem::replace(&mut seen[vertex], true) {
            return Err(reader.reject(format!("vertex {vertex} is repeated")));
        }
    }
    Ok(length)
}

fn longest_path(input: &str, output: &str, answer: &str) -> Outcome {
    check(input.as_bytes(), output.as_bytes(), answer.as_bytes(), |input, output, answer| {
        let n = input.integer("n", 1..)?;
        let best = read_path(answer, n)?;
        let found = read_path(output, n)?;
        Ok(match found.cmp(&best) {
            std::cmp::Ordering::Less => Outcome::wrong_answer("too short"),
            std::cmp::Ordering::Equal => Outcome::accepted(""),
            std::cmp::Ordering::Greater => Outcome::jury_failure("longer than the jury's"),
        })
    })
}

#[test]
fn a_bad_witness_is_a_wrong_answer() {
    assert_eq!(longest_path("3", "3 3 1 2", "3 1 2 3").verdict, Accepted);
    for (output, message) in [
        ("3 1 1 3", "vertex 1 is repeated"),
        ("3\n1 2 4", "line 2: expected vertex 3 (an integer, at least 1, at most 3), found `4`"),
        (
            "3 1 2",
            "expected vertex 3 (an integer, at least 1, at most 3), found the end of the file",
        ),
        (
            "1000000000000000000 1",
            "line 1: expected the length (an integer, at least 1, at most 3), found `1000000000000000000`",
        ),
        ("3 1 2 3\n\n4", "line 3: expected the end of the file, found `4`"),
    ] {
        assert_eq!(longest_path("3", output, "3 1 2 3"), Outcome::wrong_answer(message));
    }
}

#[test]
fn the_same_faults_in_the_jurys_files_are_the_jurys() {
    assert_eq!(
        longest_path("3", "1 1", "2 1 1"),
        Outcome::jury_failure("in the jury's answer, vertex 1 is repeated")
    );
    assert_eq!(longest_path("x", "1 1", "1 1").verdict, JuryFailure);
    assert_eq!(longest_path("3", "2 1 2", "1 1").verdict, JuryFailure);
}

#[test]
fn reals_are_finite_and_in_range() {
    for (token, verdict) in
        [("5e-1", Accepted), ("nan", WrongAnswer), ("inf", WrongAnswer), ("-0.1", WrongAnswer)]
    {
        let outcome = check(b"", token.as_bytes(), b"", |_, output, _| {
            output.real("p", 0.0..).map(|_| Outcome::accepted(""))
        });
        assert_eq!(outcome.verdict, verdict, "{token}");
    }
}

#[test]
fn lines_come_without_their_ends() {
    let outcome = check(b"", b"1\r\na b \r\nlast", b"", |_, output, _| {
        output.token("a count")?;
        for line in ["", "a b ", "last"] {
            assert_eq!(output.line("a line")?, line.as_bytes());
        }
        output.line("one more").map(|_| Outcome::accepted(""))
    });
    assert_eq!(outcome, Outcome::wrong_answer("expected one more, found the end of the file"));
}
