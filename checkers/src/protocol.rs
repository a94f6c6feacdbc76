//! How a checker program tells its judge the outcome, and how the judge reads it.

use std::cmp::Reverse;

use crate::reader::parse_real;
use crate::{Outcome, Verdict};

/// A calling convention for checkers and interactors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Protocol {
    /// `checker INPUT OUTPUT ANSWER [REPORT [-appes]]`. Exits 0, 1, 2 or 3 for the four verdicts,
    /// or 7 for points; the message goes to stderr.
    Testlib,
    /// `checker INPUT ANSWER FEEDBACK_DIR < OUTPUT`. Exits 42 to accept and 43 to reject; the
    /// message goes to `judgemessage.txt` and points to `score.txt`.
    Kattis,
}

const TESTLIB_POINTS: u8 = 7;
const KATTIS_ACCEPTED: u8 = 42;
const KATTIS_REJECTED: u8 = 43;

impl Protocol {
    /// Reads the outcome of a checker or interactor that exited with `exit_code`.
    ///
    /// `message` is its stderr (testlib) or `judgemessage.txt` (Kattis), and `score` its `score.txt`.
    /// An unknown code is a jury failure. So is a crash: Python and Java report one with the
    /// code that testlib uses for a wrong answer, and only the message tells them apart.
    ///
    /// ```
    /// use jurykit_checkers::{Outcome, Protocol};
    ///
    /// let outcome = Protocol::Testlib.outcome(7, "points 0.5 half right\n", None);
    /// assert_eq!(outcome, Outcome::scored(0.5, "half right"));
    /// ```
    pub fn outcome(self, exit_code: i32, message: &str, score: Option<&str>) -> Outcome {
        let message = message.trim();
        let outcome = u8::try_from(exit_code).ok().and_then(|code| match self {
            Self::Testlib => read_testlib(code, message),
            Self::Kattis => read_kattis(code, message, score),
        });
        outcome.unwrap_or_else(|| {
            let known = match self {
                Self::Testlib => "testlib's protocol (0 accepts, 1 and 2 reject)",
                Self::Kattis => "Kattis's protocol (42 accepts, 43 rejects)",
            };
            failure(&format!("exit status {exit_code} is no verdict in {known}"), message)
        })
    }

    /// Whether the points of this [`outcome`](Self::outcome) are those of testlib's `_pc(n)`, which
    /// are per cent unless the problem says otherwise.
    pub fn gives_per_cent(self, exit_code: i32, message: &str) -> bool {
        let is_partial = |code| read_partial(code, message.trim()).is_some();
        self == Self::Testlib && u8::try_from(exit_code).is_ok_and(is_partial)
    }

    pub(crate) fn exit_code(self, outcome: &Outcome) -> u8 {
        match (self, outcome.verdict) {
            (Self::Testlib, Verdict::Accepted) if outcome.points.is_some() => TESTLIB_POINTS,
            (Self::Testlib, Verdict::Accepted) => 0,
            (Self::Testlib, Verdict::WrongAnswer) => 1,
            (Self::Testlib, Verdict::PresentationError) => 2,
            (Self::Kattis, Verdict::Accepted) => KATTIS_ACCEPTED,
            (Self::Kattis, Verdict::WrongAnswer | Verdict::PresentationError) => KATTIS_REJECTED,
            (_, Verdict::JuryFailure) => 3,
        }
    }
}

/// The words with which a testlib message starts.
pub(crate) fn testlib_prefix(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "ok",
        Verdict::WrongAnswer => "wrong answer",
        Verdict::PresentationError => "wrong output format",
        Verdict::JuryFailure => "FAIL",
    }
}

fn read_kattis(code: u8, message: &str, score: Option<&str>) -> Option<Outcome> {
    Some(match (code, score) {
        (KATTIS_ACCEPTED, None) => Outcome::accepted(message),
        (KATTIS_ACCEPTED, Some(score)) => match parse_real(score.trim().as_bytes()) {
            Some(points) => Outcome::scored(points, message),
            None => failure("score.txt holds no number", message),
        },
        (KATTIS_REJECTED, _) => Outcome::wrong_answer(message),
        _ => return None,
    })
}

fn read_testlib(code: u8, message: &str) -> Option<Outcome> {
    let said = |verdict| after(testlib_prefix(verdict), message);
    if let Some(partial) = read_partial(code, message) {
        return Some(partial);
    }
    let verdict = match code {
        0 => Verdict::Accepted,
        1 => Verdict::WrongAnswer,
        2 => Verdict::PresentationError,
        3 => Verdict::JuryFailure,
        TESTLIB_POINTS => return read_points(message),
        8 => {
            return after("unexpected eof", message)
                .map(|why| Outcome::new(Verdict::PresentationError, why));
        }
        _ => return None,
    };
    Some(match said(verdict) {
        Some(why) => Outcome::new(verdict, why),
        None if code != 0 && message.lines().any(reports_crash) => failure("it crashed", message),
        None if code == 0 && said(Verdict::WrongAnswer).is_some() => {
            failure("it says \"wrong answer\" but exits with status 0, which accepts", message)
        }
        None => Outcome::new(verdict, message),
    })
}

/// `points 2.5 why`.
fn read_points(message: &str) -> Option<Outcome> {
    scores_after("points ", message).into_iter().find_map(|rest| {
        let rest = rest.trim_start();
        let (points, why) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        Some(Outcome::scored(parse_real(points.as_bytes())?, why))
    })
}

/// `partially correct (n) why`. The exit status is n, or n + 50 in some builds, so it can look
/// like any other verdict's.
fn read_partial(code: u8, message: &str) -> Option<Outcome> {
    const WORDS: &str = "partially correct (";
    let (debugging, _) = message.split_once(WORDS)?;
    // After the words of the verdict that the status stands for, these quote the contestant.
    let is_quoted = match code {
        // A line that gives no marks outweighs an earlier "ok", which may be debugging output.
        0 if message.lines().any(|line| line.starts_with("partially correct (0)")) => false,
        0 => after(testlib_prefix(Verdict::Accepted), debugging).is_some(),
        1 => debugging.contains(testlib_prefix(Verdict::WrongAnswer)),
        2 => debugging.contains(testlib_prefix(Verdict::PresentationError)),
        TESTLIB_POINTS => read_points(debugging).is_some(),
        _ => false,
    };
    if is_quoted {
        return None;
    }
    scores_after(WORDS, message).into_iter().find_map(|rest| {
        let (points, why) = rest.split_once(')')?;
        let points: u16 = points.parse().ok()?;
        let agrees = [0, 50].iter().any(|base| (u32::from(points) + base) % 256 == u32::from(code));
        agrees.then(|| Outcome::scored(points.into(), why.trim_start()))
    })
}

/// What follows `words` wherever they stand, the likeliest place of a score first.
///
/// A checker reports last, so later lines come first. It reports at the start of a line, unless its
/// debugging output lacks a final newline.
fn scores_after<'a>(words: &str, message: &'a str) -> Vec<&'a str> {
    let mut places = Vec::new();
    let mut line_start = 0;
    for line in message.split_inclusive('\n') {
        places.extend(line.match_indices(words).map(|(column, _)| (line_start, column)));
        line_start += line.len();
    }
    places.sort_by_key(|&(line_start, column)| (column > 0, Reverse(line_start)));
    let rest = |(line_start, column)| &message[line_start + column + words.len()..];
    places.into_iter().map(rest).collect()
}

/// What follows `words` at the start of a line. Earlier lines are the checker's debugging output.
fn after<'a>(words: &str, message: &'a str) -> Option<&'a str> {
    let line_starts = std::iter::once(0).chain(message.match_indices('\n').map(|(at, _)| at + 1));
    line_starts
        .filter_map(|start| message[start..].strip_prefix(words))
        .find(|rest| rest.chars().next().is_none_or(char::is_whitespace))
        .map(str::trim_start)
}

/// Whether a runtime that exits with status 1 or 2 wrote this line as its program died. Only the
/// start of a line counts, as a checker may quote anything that a contestant printed.
fn reports_crash(line: &str) -> bool {
    const OPENINGS: [&str; 11] = [
        "Traceback (most recent call last)", // Python
        "SyntaxError: ",
        "IndentationError: ",
        "TabError: ",
        "Exception in thread \"", // Java, Kotlin
        "Error: Could not find or load main class",
        "Error occurred during initialization of VM",
        "goroutine ", // Go
        "Node.js v",
        "SUMMARY: AddressSanitizer",
        "SUMMARY: UndefinedBehaviorSanitizer",
    ];
    OPENINGS.iter().any(|opening| line.starts_with(opening))
}

fn failure(what: &str, message: &str) -> Outcome {
    Outcome::jury_failure(format!("{what}\n{message}").trim_end())
}
