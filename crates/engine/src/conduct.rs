//! One solution on one input: how the run went, and what the checker made of its output.

use std::time::Duration;

use jurykit_checkers::{Outcome, decode};
use jurykit_problem::units::{show_bytes, show_time};
use jurykit_problem::{Verdict, files};
use jurykit_runner::{End, Limits, Program, Request, Run};
use serde::{Deserialize, Serialize};

use crate::difference::{Difference, Excerpt};
use crate::jury::{with_refusal_explained, with_stderr};
use crate::results::{Cell, Evidence};
use crate::{Error, Jury, Lane, Result};

/// A run may go on for this many times its limit, to tell one near the limit from one far over it.
const OVERRUN: f64 = 1.5;
/// How much slower sanitized programs are allowed to be.
const SANITIZER_COST: f64 = 3.0;

/// A verdict, with its reason.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Marks {
    /// The verdict. A partial score is a `WA`.
    pub verdict: Verdict,
    /// The reason.
    pub message: String,
    /// The share of the test's worth earned, from 0 to 1.
    pub score: f64,
    /// Whether the checker accepted the output, if for less than full marks.
    pub(crate) legal: bool,
}

impl Marks {
    pub(crate) fn accepted() -> Marks {
        Marks { verdict: Verdict::AC, message: String::new(), score: 1.0, legal: true }
    }

    pub(crate) fn lost(verdict: Verdict, message: impl Into<String>) -> Marks {
        Marks { verdict, message: message.into(), score: 0.0, legal: false }
    }

    pub(crate) fn jury_failed(message: String) -> Marks {
        Marks::lost(Verdict::JE, message)
    }

    pub(crate) fn of(outcome: Outcome, full_score: f64, who: impl FnOnce() -> String) -> Marks {
        use jurykit_checkers::Verdict as Said;
        let Outcome { verdict, message, points } = outcome;
        match (verdict, points.map_or(1.0, |points| points / full_score)) {
            (Said::Accepted, score) if score > 1.0 - 1e-9 => Marks { message, ..Marks::accepted() },
            (Said::Accepted, score) => {
                let message = format!("partial score {:.0}%: {message}", 100.0 * score);
                Marks { verdict: Verdict::WA, message, score: score.max(0.0), legal: true }
            }
            (Said::WrongAnswer, _) => Marks::lost(Verdict::WA, message),
            (Said::PresentationError, _) => Marks::lost(Verdict::PE, message),
            (Said::JuryFailure, _) => {
                let message = format!("{} reports a jury failure: {message}", who());
                Marks::jury_failed(with_refusal_explained(message))
            }
        }
    }

    /// An error unless these are fit marks for the jury's own answer.
    pub(crate) fn accepts_own_answer(self) -> Result<()> {
        match self.unless_jury_failed()? {
            Marks { legal: true, .. } => Ok(()),
            marks => Err(Error::Jury(format!(
                "the checker rejects the jury's own answer: {}",
                marks.message
            ))),
        }
    }

    /// Turns `JE` into an error.
    pub fn unless_jury_failed(self) -> Result<Marks> {
        if self.verdict == Verdict::JE { Err(Error::Jury(self.message)) } else { Ok(self) }
    }
}

/// How a run went, before its output is checked. It holds for any time limit that it fits.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Conduct {
    /// Why it lost, if it did so by its ending or by the interactor's word.
    loss: Option<Marks>,
    /// CPU time.
    pub cpu: Duration,
    /// Time by the clock.
    pub wall: Duration,
    /// Peak resident memory, in bytes.
    pub memory: u64,
    /// The start of its stderr.
    pub stderr: Excerpt,
    pub(crate) transcript: Option<Excerpt>,
    /// The time limit that it ran under.
    limit: Duration,
    alone: bool,
}

impl Conduct {
    /// Why the run has lost under this time limit before its output is read, if it has.
    pub fn loss(&self, limit: Duration) -> Option<Marks> {
        match &self.loss {
            Some(loss)
                if !matches!(loss.verdict, Verdict::RE | Verdict::TLE) || self.cpu <= limit =>
            {
                Some(loss.clone())
            }
            _ if self.cpu > limit => {
                let ended = if self.stopped() { "stopped after" } else { "took" };
                let message = format!(
                    "{ended} {} of CPU time; the limit is {}",
                    show_time(self.cpu),
                    show_time(limit)
                );
                Some(Marks::lost(Verdict::TLE, message))
            }
            _ => None,
        }
    }

    /// Whether it was killed for taking too long.
    pub fn stopped(&self) -> bool {
        self.loss.as_ref().is_some_and(|loss| loss.verdict == Verdict::TLE)
    }

    /// Whether other runs beside it may be why it is over the limit.
    fn in_doubt(&self, limit: Duration) -> bool {
        let over = self.loss(limit).is_some_and(|loss| loss.verdict == Verdict::TLE);
        over && !self.alone && self.cpu > limit / 10 && self.cpu < limit.mul_f64(OVERRUN)
    }

    /// Whether a new run under this limit could tell us nothing more.
    pub(crate) fn settles(&self, limit: Duration) -> bool {
        let fits = if self.stopped() { limit < self.limit } else { self.wall <= wall_limit(limit) };
        (limit == self.limit || fits) && !self.in_doubt(limit)
    }

    /// What a failing run shows the user.
    pub(crate) fn evidence(
        &self,
        output: Excerpt,
        difference: Option<Difference>,
    ) -> Box<Evidence> {
        let difference = difference.filter(|_| self.transcript.is_none());
        Box::new(Evidence {
            output,
            stderr: self.stderr.clone(),
            transcript: self.transcript.clone(),
            difference,
        })
    }

    /// The run as a result.
    pub(crate) fn cell(&self, marks: Marks, evidence: Option<Box<Evidence>>, reused: bool) -> Cell {
        let Marks { verdict, message, score, .. } = marks;
        let (time_ms, wall_ms) = (self.cpu.as_millis() as u64, self.wall.as_millis() as u64);
        Cell {
            verdict,
            time_ms,
            wall_ms,
            memory_kib: self.memory / 1024,
            message,
            score,
            reused,
            evidence,
        }
    }
}

fn wall_limit(limit: Duration) -> Duration {
    limit * 2 + Duration::from_secs(1)
}

/// Whether a run with these numbers was killed, or at least would be: no noise explains it.
pub(crate) fn far_over(cell: &Cell, limit: Duration) -> bool {
    let time = Duration::from_millis(cell.time_ms + 1);
    cell.verdict == Verdict::TLE && (time >= limit.mul_f64(OVERRUN) || time < limit)
}

impl Jury<'_> {
    /// The time limit for a program's language.
    pub fn limit_for(&self, program: &Program) -> Duration {
        let sanitizers = if self.session.settings.sanitize { SANITIZER_COST } else { 1.0 };
        self.time_limit.mul_f64(program.language().time_multiplier() * sanitizers)
    }

    /// Runs a solution, and returns its output as its author meant it.
    ///
    /// An ordinary run that is only just over the limit is repeated alone.
    pub fn execute(
        &self,
        lane: &mut Lane,
        program: &Program,
        input: &[u8],
        answer: &[u8],
        limit: Duration,
    ) -> Result<(Conduct, Vec<u8>)> {
        let first = self.execute_once(lane, program, input, answer, limit)?;
        if lane.warm || !first.0.in_doubt(limit) {
            return Ok(first);
        }
        drop(first);
        lane.alone = true;
        let second = self.execute_once(lane, program, input, answer, limit);
        lane.alone = false;
        second
    }

    pub(crate) fn limits(&self, limit: Duration) -> Limits {
        let (memory, output) = (self.problem.memory_limit, self.problem.output_limit);
        Limits { cpu: limit.mul_f64(OVERRUN), wall: wall_limit(limit), memory, output }
    }

    fn execute_once(
        &self,
        lane: &mut Lane,
        program: &Program,
        input: &[u8],
        answer: &[u8],
        limit: Duration,
    ) -> Result<(Conduct, Vec<u8>)> {
        let request = Request { warm: lane.warm, ..Request::new(program, self.limits(limit)) };
        let (conduct, output) = match &self.interactor {
            None => self.run_plain(lane, Request { stdin: input, ..request }, limit)?,
            Some(interactor) => {
                let mut dialogue = self.interact(lane, &request, interactor, input, answer)?;
                let (loss, transcript) = (
                    self.loss_in(&dialogue, interactor, limit),
                    Some(Excerpt::tail(&dialogue.transcript)),
                );
                let conduct =
                    Conduct { loss, transcript, ..self.conduct(lane, &dialogue.solution, limit) };
                (conduct, dialogue.interactor.files.pop().flatten().unwrap_or_default())
            }
        };
        Ok((conduct, as_meant(output)))
    }

    /// Runs a program with the problem's input and output files, and takes its output.
    pub(crate) fn run_plain(
        &self,
        lane: &mut Lane,
        request: Request,
        limit: Duration,
    ) -> Result<(Conduct, Vec<u8>)> {
        let output_file = self.problem.output_file.as_deref();
        let request = Request {
            input_file: self.problem.input_file.as_deref(),
            collect: output_file.as_slice(),
            ..request
        };
        let mut run = lane.with_worker(|worker| worker.run(&request))?;
        let written = run.files.pop().flatten().filter(|bytes| !bytes.is_empty());
        Ok((self.conduct(lane, &run, limit), written.unwrap_or(run.stdout)))
    }

    fn conduct(&self, lane: &Lane, run: &Run, limit: Duration) -> Conduct {
        let (loss, stderr) = (self.ending(run), Excerpt::of(&run.stderr));
        let alone = lane.alone || self.session.settings.jobs == 1;
        Conduct {
            loss,
            cpu: run.cpu,
            wall: run.wall,
            memory: run.peak_memory,
            stderr,
            transcript: None,
            limit,
            alone,
        }
    }

    /// Why a solution's ending loses, if it does.
    pub(crate) fn ending(&self, run: &Run) -> Option<Marks> {
        let (cpu, wall) = (show_time(run.cpu), show_time(run.wall));
        let (verdict, message) = match run.end {
            End::Exited(0) => return None,
            End::Exited(_) | End::Signaled(_) => (Verdict::RE, run.end.to_string()),
            End::CpuLimit => (Verdict::TLE, format!("stopped after {cpu} of CPU time")),
            End::WallLimit => (
                Verdict::TLE,
                format!("idle: stopped after {wall} by the clock, with {cpu} of CPU time"),
            ),
            End::MemoryLimit => (
                Verdict::MLE,
                format!("needs more than {} of memory", show_bytes(self.problem.memory_limit)),
            ),
            End::OutputLimit => {
                (Verdict::OLE, format!("wrote more than {}", show_bytes(self.problem.output_limit)))
            }
        };
        Some(Marks::lost(verdict, message))
    }

    /// The error for a reference that has lost.
    pub(crate) fn reference_failed(&self, loss: &Marks, conduct: &Conduct) -> Error {
        if loss.verdict == Verdict::JE {
            return Error::Jury(loss.message.clone());
        }
        let name = self.problem.reference.as_deref().map(files::shown).unwrap_or_default();
        let error = Error::Jury(with_stderr(
            format!("the reference {name} failed: {}, {}", loss.verdict, loss.message),
            &conduct.stderr,
        ));
        conduct
            .transcript
            .iter()
            .fold(error, |error, said| error.with(format!("the dialogue:\n{}", said.text)))
    }

    /// The reference's answer to a valid input.
    pub fn answer(&self, lane: &mut Lane, input: &[u8]) -> Result<Vec<u8>> {
        let reference = self.reference()?;
        let limit = self.answer_limit(&reference);
        let (conduct, answer) = self.execute(lane, &reference, input, b"", limit)?;
        conduct.loss(limit).map_or(Ok(answer), |loss| Err(self.reference_failed(&loss, &conduct)))
    }

    /// How long the reference may take to make an answer. Only `verify` holds it to the time limit.
    pub(crate) fn answer_limit(&self, reference: &Program) -> Duration {
        self.problem.jury_time_limit.max(self.limit_for(reference))
    }

    /// Runs and judges a solution. With no answer, only its conduct is judged.
    pub fn trial(
        &self,
        lane: &mut Lane,
        program: &Program,
        input: &[u8],
        answer: Option<&[u8]>,
        limit: Duration,
    ) -> Result<(Cell, Vec<u8>)> {
        let (conduct, output) =
            self.execute(lane, program, input, answer.unwrap_or_default(), limit)?;
        let (marks, compared) = match (conduct.loss(limit), answer) {
            (Some(loss), _) => (loss, None),
            (None, Some(answer)) => (self.check(lane, input, &output, answer)?, Some(answer)),
            (None, None) => (Marks::accepted(), None),
        };
        let evidence = (marks.verdict != Verdict::AC).then(|| {
            conduct.evidence(
                Excerpt::of(&output),
                compared.and_then(|answer| Difference::between(answer, &output)),
            )
        });
        Ok((conduct.cell(marks, evidence, false), output))
    }
}

/// Text without a byte-order mark, and in UTF-8 if it was saved as UTF-16.
pub(crate) fn as_meant(bytes: Vec<u8>) -> Vec<u8> {
    let decoded = decode(&bytes);
    if std::ptr::eq(&*decoded, &*bytes) { bytes } else { decoded.into_owned() }
}
