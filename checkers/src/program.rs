//! A checking function as a program that a judge can call.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use crate::protocol::testlib_prefix;
use crate::{Checked, Outcome, Protocol, Reader, Verdict, check};

impl Protocol {
    /// The whole `main` of a checker: reads the files that the command line names, calls
    /// `checker(input, output, answer)` as [`check`] does, and reports by this protocol.
    ///
    /// A panic, a wrong command line or an unreadable file is a jury failure.
    pub fn run(
        self,
        checker: impl FnOnce(&mut Reader, &mut Reader, &mut Reader) -> Checked,
    ) -> ExitCode {
        let arguments: Vec<_> = env::args_os().skip(1).collect();
        let checker = guarded(checker);
        let (Ok(outcome) | Err(outcome)) = match self {
            Self::Testlib => serve_testlib(&arguments, checker),
            Self::Kattis => serve_kattis(&arguments, io::stdin(), checker),
        };
        // The exit status carries the verdict even if nobody listens to the message.
        // In one write, as each one wakes the judge that reads it.
        _ = io::stderr().write_all((testlib_line(&outcome) + "\n").as_bytes());
        ExitCode::from(self.exit_code(&outcome))
    }
}

fn guarded(
    checker: impl FnOnce(&mut Reader, &mut Reader, &mut Reader) -> Checked,
) -> impl FnOnce(&[u8], &[u8], &[u8]) -> Outcome {
    |input, output, answer| {
        catch_unwind(AssertUnwindSafe(|| check(input, output, answer, checker)))
            .unwrap_or_else(|_| Outcome::jury_failure("the checker panicked"))
    }
}

fn serve_testlib(
    mut arguments: &[OsString],
    checker: impl FnOnce(&[u8], &[u8], &[u8]) -> Outcome,
) -> Checked {
    while let [flag, _, rest @ ..] = arguments
        && (flag == "--testset" || flag == "--group")
    {
        arguments = rest;
    }
    let [input, output, answer, rest @ ..] = arguments else {
        return Err(Outcome::jury_failure(
            "expected the arguments INPUT OUTPUT ANSWER [REPORT [-appes]]",
        ));
    };
    let outcome = checker(&read(input)?, &read(output)?, &read(answer)?);
    match rest {
        [] => {}
        [report, flag, ..] if flag.eq_ignore_ascii_case("-appes") => {
            write(report.as_ref(), &testlib_xml(&outcome))?
        }
        [report, ..] => write(report.as_ref(), &scored_message(&outcome))?,
    }
    Ok(outcome)
}

fn serve_kattis(
    arguments: &[OsString],
    mut stdin: impl Read,
    checker: impl FnOnce(&[u8], &[u8], &[u8]) -> Outcome,
) -> Checked {
    let [input, answer, feedback, ..] = arguments else {
        return Err(Outcome::jury_failure(
            "expected the arguments INPUT ANSWER FEEDBACK_DIR, and the output on stdin",
        ));
    };
    let mut output = Vec::new();
    stdin
        .read_to_end(&mut output)
        .map_err(|error| Outcome::jury_failure(format!("cannot read the output: {error}")))?;
    let outcome = checker(&read(input)?, &output, &read(answer)?);
    let feedback = Path::new(feedback);
    write(&feedback.join("judgemessage.txt"), &outcome.message)?;
    if let Some(points) = outcome.points {
        write(&feedback.join("score.txt"), &points.to_string())?;
    }
    Ok(outcome)
}

fn scored_message(outcome: &Outcome) -> String {
    match outcome.points {
        Some(points) => format!("{points} {}", outcome.message),
        None => outcome.message.clone(),
    }
}

fn testlib_line(outcome: &Outcome) -> String {
    let prefix = outcome.points.map_or(testlib_prefix(outcome.verdict), |_| "points");
    format!("{prefix} {}", scored_message(outcome))
}

fn testlib_xml(outcome: &Outcome) -> String {
    let name = match outcome.verdict {
        Verdict::Accepted if outcome.points.is_some() => "points",
        Verdict::Accepted => "accepted",
        Verdict::WrongAnswer => "wrong-answer",
        Verdict::PresentationError => "presentation-error",
        Verdict::JuryFailure => "fail",
    };
    let points = outcome.points.map(|points| format!(" points = \"{points}\"")).unwrap_or_default();
    let text = outcome.message.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let text = text.replace(char::is_control, " ");
    format!(
        "<?xml version=\"1.0\" encoding=\"utf-8\"?><result outcome = \"{name}\"{points}>{text}</result>"
    )
}

fn read(path: &OsString) -> Checked<Vec<u8>> {
    fs::read(path)
        .map_err(|error| Outcome::jury_failure(format!("cannot read {}: {error}", path.display())))
}

fn write(path: &Path, line: &str) -> Checked<()> {
    fs::write(path, format!("{line}\n"))
        .map_err(|error| Outcome::jury_failure(format!("cannot write {}: {error}", path.display())))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outcomes() -> [Outcome; 4] {
        [
            Outcome::accepted("yes"),
            Outcome::scored(2.5, "half"),
            Outcome::wrong_answer("no"),
            Outcome::jury_failure("oops"),
        ]
    }

    #[test]
    fn a_judge_reads_back_what_a_testlib_checker_says() {
        for outcome in outcomes() {
            let code = Protocol::Testlib.exit_code(&outcome).into();
            assert_eq!(Protocol::Testlib.outcome(code, &testlib_line(&outcome), None), outcome);
        }
    }

    #[test]
    fn a_judge_reads_back_what_a_kattis_checker_says() {
        for outcome in outcomes() {
            let folder = tempfile::tempdir().unwrap();
            let path = |name| folder.path().join(name);
            fs::write(path("in"), "1").unwrap();
            fs::write(path("ans"), "3").unwrap();
            let arguments = ["in", "ans", ""].map(|name| path(name).into());
            let said = serve_kattis(&arguments, &b"2"[..], |input, output, answer| {
                assert_eq!([input, output, answer], [b"1", b"2", b"3"]);
                outcome.clone()
            });
            let file = |name| fs::read_to_string(path(name)).ok();
            let code = Protocol::Kattis.exit_code(&said.unwrap()).into();
            let read = Protocol::Kattis.outcome(
                code,
                &file("judgemessage.txt").unwrap(),
                file("score.txt").as_deref(),
            );
            assert_eq!((read.verdict, read.points), (outcome.verdict, outcome.points));
            assert!(read.message.ends_with(&outcome.message));
        }
    }

    #[test]
    fn a_panic_is_a_jury_failure() {
        assert_eq!(guarded(|_, _, _| panic!("a bug"))(b"", b"", b"").verdict, Verdict::JuryFailure);
    }
}
