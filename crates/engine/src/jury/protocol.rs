//! How checkers, interactors and validators are called, and what their endings mean.

use std::path::Path;

use jurykit_checkers::{self as checkers, Outcome, Verdict as Said};
use jurykit_problem::{JuryProgram, Protocol, files};
use jurykit_results::difference::Excerpt;
use jurykit_results::{Verdict, with_help};
use jurykit_runner::{Arg, End, Folder, Request, Run};

use super::cms;
use crate::model::judgement::{FULL_MARKS, SCALE_HELP, SCORE_TOLERANCE};
use crate::{Job, Judgement, crash};

/// The exit status with which a Kattis program accepts.
const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;
/// The status with which a validator built on testlib refuses an input.
const TESTLIB_FAILS: i32 = 3;
/// What DOMjudge's `testlib.h` says when it is given an answer in place of a feedback folder.
const NO_RESULT_FILE: &str = "Can not write to the result file";

/// The exit statuses that a validator is to use.
pub struct ValidatorStatuses {
    /// For a valid input.
    pub valid: i32,
    /// For any other.
    pub invalid: i32,
}

impl ValidatorStatuses {
    /// Those of a protocol.
    pub fn of(protocol: Protocol) -> Self {
        match protocol {
            Protocol::Kattis => Self { valid: KATTIS_ACCEPTS, invalid: KATTIS_REJECTS },
            Protocol::Testlib | Protocol::Cms => Self { valid: 0, invalid: TESTLIB_FAILS },
        }
    }
}

const MESSAGE_FILE: &str = "judgemessage.txt";
const SCORE_FILE: &str = "score.txt";
/// Holds a share of the test's worth, where `score.txt` holds points.
const MULTIPLIER_FILE: &str = "score_multiplier.txt";
/// What a testlib interactor writes for the checker.
const INTERACTOR_OUTPUT_FILE: &str = "interactor.out";
/// What a checker or an interactor may leave in its folder.
const FEEDBACK_FILES: [&str; 4] =
    [MESSAGE_FILE, SCORE_FILE, MULTIPLIER_FILE, INTERACTOR_OUTPUT_FILE];
/// A Kattis program is told where to leave its feedback: in its working folder.
const FEEDBACK_FOLDER: Arg = Arg::Text("./");

/// Where a CMS manager finds the input, besides on its standard input.
const MANAGER_INPUT_FILE: &str = "input.txt";

/// How to call one program. The fields are those of a [`Request`].
#[derive(Default)]
pub(crate) struct Call<'a> {
    pub args: Vec<Arg<'a>>,
    pub stdin: &'a [u8],
    pub input_file: Option<&'a str>,
    pub collect: &'a [&'a str],
    pub folder: Option<&'a Folder>,
    pub talks_by_paths: bool,
}

impl Call<'_> {
    /// A request for a jury program, with this call in it.
    pub fn added_to<'r>(&'r self, request: Request<'r>) -> Request<'r> {
        let Call { ref args, stdin, input_file, collect, folder, talks_by_paths } = *self;
        Request { args, stdin, input_file, collect, folder, talks_by_paths, ..request }
    }
}

pub(crate) fn text_args(words: &[String]) -> Vec<Arg<'_>> {
    words.iter().map(|word| Arg::Text(word)).collect()
}

pub(crate) fn checker_call<'a>(
    checker: &'a JuryProgram,
    input: &'a [u8],
    output: &'a [u8],
    answer: &'a [u8],
) -> Call<'a> {
    let with_files =
        |files: [&'a [u8]; 3]| Call { args: files.map(Arg::File).to_vec(), ..Call::default() };
    let mut call = match checker.protocol {
        Protocol::Testlib => with_files([input, output, answer]),
        Protocol::Cms => with_files([input, answer, output]),
        Protocol::Kattis => {
            let args = vec![Arg::File(input), Arg::File(answer), FEEDBACK_FOLDER];
            Call { args, stdin: output, collect: &FEEDBACK_FILES, ..Call::default() }
        }
    };
    call.args.extend(text_args(&checker.args));
    call
}

pub(crate) fn interactor_call<'a>(
    interactor: &'a JuryProgram,
    input: &'a [u8],
    answer: &'a [u8],
) -> Call<'a> {
    let with_args = |args| Call { args, collect: &FEEDBACK_FILES, ..Call::default() };
    let mut call = match interactor.protocol {
        Protocol::Testlib => {
            with_args(vec![Arg::File(input), Arg::Text(INTERACTOR_OUTPUT_FILE), Arg::File(answer)])
        }
        Protocol::Kattis => with_args(vec![Arg::File(input), Arg::File(answer), FEEDBACK_FOLDER]),
        Protocol::Cms => Call {
            stdin: input,
            input_file: Some(MANAGER_INPUT_FILE),
            talks_by_paths: true,
            ..Call::default()
        },
    };
    call.args.extend(text_args(&interactor.args));
    call
}

/// What a testlib interactor has written to its output file.
pub(crate) fn interactor_output(run: &Run) -> Vec<u8> {
    feedback(run, INTERACTOR_OUTPUT_FILE).unwrap_or_default().to_vec()
}

/// One of the files that a checker or an interactor has left, unless it is empty.
fn feedback<'a>(run: &'a Run, name: &str) -> Option<&'a [u8]> {
    let (_, bytes) = FEEDBACK_FILES.iter().zip(&run.files).find(|(file, _)| **file == name)?;
    bytes.as_deref().filter(|bytes| !bytes.is_empty())
}

/// What a jury program has said, on whichever stream it used.
fn all_said(run: &Run) -> &[u8] {
    let printed = if run.stderr.is_empty() { &run.stdout } else { &run.stderr };
    feedback(run, MESSAGE_FILE).unwrap_or(printed)
}

/// The start of what a jury program has said.
pub(crate) fn said(run: &Run) -> String {
    shortened(all_said(run))
}

fn shortened(message: &[u8]) -> String {
    Excerpt::of(message).text.trim_end().to_owned()
}

/// What a finished checker or interactor has decided.
pub(crate) fn judgement(job: Job, program: &JuryProgram, run: &Run) -> Judgement {
    let End::Exited(code) = run.end else {
        return Judgement::failed(Verdict::JE, breakdown(job, &program.source, run));
    };
    let (mut outcome, full_score) = match program.protocol {
        Protocol::Testlib => read_status(checkers::Protocol::Testlib, code, program, run),
        Protocol::Kattis => read_status(checkers::Protocol::Kattis, code, program, run),
        Protocol::Cms => (cms::outcome(code, run), program.full_score),
    };
    let expects_kattis =
        matches!(code, KATTIS_ACCEPTS | KATTIS_REJECTS) || outcome.message.contains(NO_RESULT_FILE);
    outcome.message = shortened(outcome.message.as_bytes());
    if program.protocol == Protocol::Testlib
        && outcome.verdict == Said::JuryFailure
        && expects_kattis
    {
        let help = "it seems to speak Kattis's protocol; give the program `protocol = \"kattis\"`";
        outcome.message = with_help(&outcome.message, help);
    }
    let who = || format!("the {job} {}", files::shown(&program.source));
    let Some(points) = outcome.points else {
        return Judgement::of(outcome, who);
    };
    let share = points / full_score;
    let gives =
        || format!("{} gives a score of {points}, where full marks are {full_score}", who());
    let is_in_range = (-SCORE_TOLERANCE..=1.0 + SCORE_TOLERANCE).contains(&share);
    let judgement = Judgement::scored(share, outcome.message);
    match program.partial_scores {
        Some(_) if !is_in_range => Judgement::failed(Verdict::JE, with_help(&gives(), SCALE_HELP)),
        Some(false) if share > 0.0 && share <= FULL_MARKS => {
            Judgement::failed(Verdict::JE, gives() + ", though `partial-scores` is false")
        }
        // A manifest without `partial-scores` may be older than that key, and rely on the cap.
        None if !is_in_range => Judgement { capped: Some(gives()), ..judgement },
        _ => judgement,
    }
}

/// The outcome under a protocol that goes by the exit status, and the points that mean full marks.
fn read_status(
    protocol: checkers::Protocol,
    code: i32,
    program: &JuryProgram,
    run: &Run,
) -> (Outcome, f64) {
    // The verdict comes after any debugging output, so nothing is cut off before it is read.
    let message = String::from_utf8_lossy(all_said(run));
    let (score, full_score) = match feedback(run, MULTIPLIER_FILE) {
        Some(multiplier) => (Some(multiplier), 1.0),
        None if protocol.gives_per_cent(code, &message) => (None, program.full_pc),
        None => (feedback(run, SCORE_FILE), program.full_score),
    };
    let score = score.map(String::from_utf8_lossy);
    (protocol.outcome(code, &message, score.as_deref()), full_score)
}

/// What a finished validator has decided.
#[derive(Debug, PartialEq)]
pub(crate) enum ValidatorSays {
    Valid,
    Invalid,
    /// It broke down.
    Nothing,
}

pub(crate) fn validator_says(protocol: Protocol, run: &Run) -> ValidatorSays {
    let stderr = String::from_utf8_lossy(&run.stderr);
    match run.end {
        // No testlib validator uses this status, so a Kattis validator works without `protocol`.
        End::Exited(KATTIS_ACCEPTS) => ValidatorSays::Valid,
        End::Exited(0) if protocol == Protocol::Testlib => ValidatorSays::Valid,
        End::Exited(_) | End::Signaled(_) if crash::is_deliberate(&stderr) => {
            ValidatorSays::Invalid
        }
        End::Exited(_) if !crash::is_traceback(&stderr) => ValidatorSays::Invalid,
        _ => ValidatorSays::Nothing,
    }
}

/// The message for a jury program that crashed or broke a limit.
pub(crate) fn breakdown(job: Job, source: &Path, run: &Run) -> String {
    let mut message = format!("the {job} {} failed: {}", files::shown(source), run.end);
    if matches!(run.end, End::CpuLimit | End::WallLimit) {
        message += " (`jury-time-limit` in problem.toml sets that limit)";
    }
    crash::with_stderr(message, &Excerpt::of(&run.stderr).text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::run;

    const TRACEBACK: &str = "Traceback (most recent call last):\n";

    #[test]
    fn a_checkers_ending_means_what_its_protocol_says() {
        for (protocol, end, stderr, verdict) in [
            (Protocol::Testlib, End::Exited(0), "ok", Verdict::AC),
            (Protocol::Testlib, End::Exited(1), "wrong answer", Verdict::WA),
            (Protocol::Testlib, End::Exited(2), "", Verdict::PE),
            (Protocol::Testlib, End::Exited(1), TRACEBACK, Verdict::JE),
            (Protocol::Testlib, End::Exited(42), "", Verdict::JE),
            (Protocol::Testlib, End::Signaled(11), "", Verdict::JE),
            (Protocol::Kattis, End::Exited(42), "", Verdict::AC),
            (Protocol::Kattis, End::Exited(43), "", Verdict::WA),
            (Protocol::Kattis, End::Exited(0), "", Verdict::JE),
            (Protocol::Kattis, End::CpuLimit, "", Verdict::JE),
        ] {
            let checker = JuryProgram { protocol, ..JuryProgram::new("check".into()) };
            let judgement = judgement(Job::Checker, &checker, &run(end, 1, stderr));
            assert_eq!(judgement.verdict, verdict, "{protocol:?} {end} {stderr}");
        }
    }

    #[test]
    fn a_checker_that_seems_to_speak_kattis_gets_a_hint() {
        for (code, stderr, has_hint) in [
            (3, "FAIL Can not write to the result file", true),
            (42, "", true),
            (43, "", true),
            (3, "FAIL the answer is not optimal", false),
        ] {
            let checker = JuryProgram::new("check".into());
            let judgement = judgement(Job::Checker, &checker, &run(End::Exited(code), 1, stderr));
            assert_eq!(judgement.verdict, Verdict::JE);
            assert_eq!(judgement.message.contains(r#"protocol = "kattis""#), has_hint, "{code}");
        }
    }

    #[test]
    fn a_multiplier_is_a_share_and_a_score_is_points() {
        let checker = JuryProgram {
            protocol: Protocol::Kattis,
            full_score: 10.0,
            ..JuryProgram::new("check".into())
        };
        for (score, multiplier, share) in [("5", "", 0.5), ("", "0.25", 0.25), ("", "", 1.0)] {
            let files = ["", score, multiplier].map(|text| Some(text.into())).to_vec();
            let run = Run { files, ..run(End::Exited(42), 1, "") };
            assert_eq!(judgement(Job::Checker, &checker, &run).score, share);
        }
    }

    #[test]
    fn a_score_is_a_share_of_its_own_scale_and_is_never_capped_in_silence() {
        let noise = "debugging ".repeat(3000);
        for (code, stderr, partial_scores, verdict, share, is_capped) in [
            (10, "partially correct (10)", None, Verdict::WA, 0.1, false),
            (100, "partially correct (100)", None, Verdict::AC, 1.0, false),
            (0, &format!("{noise}partially correct (0)"), None, Verdict::WA, 0.0, false),
            (7, "points 10", None, Verdict::WA, 0.5, false),
            (7, "points 20", Some(false), Verdict::AC, 1.0, false),
            (7, "points 0", Some(false), Verdict::WA, 0.0, false),
            (7, "points 10", Some(false), Verdict::JE, 0.0, false),
            (7, "points 21", None, Verdict::AC, 1.0, true),
            (7, "points -1", None, Verdict::WA, 0.0, true),
            (7, "points 21", Some(true), Verdict::JE, 0.0, false),
        ] {
            let checker = JuryProgram {
                full_score: 20.0,
                partial_scores,
                ..JuryProgram::new("check".into())
            };
            let judgement = judgement(Job::Checker, &checker, &run(End::Exited(code), 1, stderr));
            assert_eq!((judgement.verdict, judgement.score), (verdict, share), "{stderr:.30}");
            assert_eq!(judgement.capped.is_some(), is_capped, "{stderr:.30}");
        }
    }

    #[test]
    fn a_validator_that_breaks_down_has_refused_nothing() {
        let exception = |name| format!("{TRACEBACK}{name}: x");
        for (protocol, end, stderr, says) in [
            (Protocol::Testlib, End::Exited(0), String::new(), ValidatorSays::Valid),
            (Protocol::Testlib, End::Exited(42), String::new(), ValidatorSays::Valid),
            (Protocol::Kattis, End::Exited(0), String::new(), ValidatorSays::Invalid),
            (Protocol::Testlib, End::Exited(3), String::new(), ValidatorSays::Invalid),
            (Protocol::Testlib, End::Exited(1), exception("ValueError"), ValidatorSays::Invalid),
            (Protocol::Testlib, End::Exited(1), exception("NameError"), ValidatorSays::Nothing),
            (
                Protocol::Testlib,
                End::Signaled(6),
                "Assertion failed".to_owned(),
                ValidatorSays::Invalid,
            ),
            (Protocol::Testlib, End::Signaled(11), String::new(), ValidatorSays::Nothing),
            (Protocol::Testlib, End::CpuLimit, String::new(), ValidatorSays::Nothing),
        ] {
            assert_eq!(validator_says(protocol, &run(end, 1, &stderr)), says, "{end} {stderr}");
        }
    }
}
