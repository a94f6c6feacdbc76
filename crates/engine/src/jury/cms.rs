//! Reading the verdict of a program that speaks CMS's protocol.

use jurykit_checkers::Outcome;
use jurykit_runner::Run;

/// The protocol has no status for a failure of the jury. The `testlib.h` of IOI tasks says this.
const JURY_FAILURE: &str = "Judge Failure";

/// The outcome of a run that has exited with `code`.
pub(crate) fn outcome(code: i32, run: &Run) -> Outcome {
    let stderr = String::from_utf8_lossy(&run.stderr);
    let message = in_words(stderr.trim());
    let failure = |what: &str| Outcome::jury_failure(format!("{what}\n{message}").trim_end());
    if code != 0 {
        return failure(&format!("exit status {code}, where CMS's protocol demands 0"));
    }
    if message.lines().any(|line| line.starts_with(JURY_FAILURE)) {
        return Outcome::jury_failure(message);
    }
    let stdout = String::from_utf8_lossy(&run.stdout);
    let first_line = stdout.lines().next().unwrap_or_default();
    match first_line.trim().parse::<f64>() {
        Ok(0.0) => Outcome::wrong_answer(message),
        Ok(share) if share.is_finite() => Outcome::scored(share, message),
        _ => failure("the first line of its stdout is no score, which CMS's protocol demands"),
    }
}

/// CMS has three stock messages, which it shows in the contestant's language.
fn in_words(message: &str) -> &str {
    match message {
        "translate:success" => "the output is right",
        "translate:partial" => "the output is partly right",
        "translate:wrong" => "the output is wrong",
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use jurykit_checkers::Verdict::{Accepted, JuryFailure, WrongAnswer};
    use jurykit_runner::End;

    use super::*;
    use crate::fixtures::run;

    #[test]
    fn the_first_line_of_stdout_is_the_verdict() {
        for (code, stdout, stderr, verdict, points) in [
            (0, "1.0\n", "translate:success", Accepted, Some(1.0)),
            (0, " 0.25\r\nmore", "", Accepted, Some(0.25)),
            (0, "0.000\n", "", WrongAnswer, None),
            (0, "0\n", "Judge Failure; Contact staff!", JuryFailure, None),
            (0, "", "ok", JuryFailure, None),
            (0, "nan\n", "", JuryFailure, None),
            (1, "1\n", "", JuryFailure, None),
        ] {
            let run = Run { stdout: stdout.into(), ..run(End::Exited(code), 1, stderr) };
            let outcome = outcome(code, &run);
            assert_eq!((outcome.verdict, outcome.points), (verdict, points), "{stdout} {stderr}");
        }
    }
}
