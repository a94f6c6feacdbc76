//! The reference may be what is wrong. Right solutions that agree against it are a sign of that.

use jurykit_engine::{Answer, Case, ErrorKind, Mode, Result};
use jurykit_results::{Notice, NoticeKind, Verdict};

use crate::candidates::build::Entry;
use crate::candidates::candidate::{Candidate, LazyInput};
use crate::finds::find::Caught;
use crate::run::oracle::Oracle;
use crate::run::outcome::Standing;

/// A candidate that should be right.
struct Voter<'a> {
    name: &'a str,
    candidate: &'a Candidate,
    /// Its own failure, if the search has found one.
    caught: Option<&'a Caught>,
}

/// A warning if, on some find, several right solutions agree with each other and not with the
/// reference. There is one standing for each entry that could run.
pub(crate) fn warning(
    oracle: &Oracle,
    entries: &[Entry],
    standings: &[Standing],
) -> Result<Option<Notice>> {
    let runnable = entries.iter().filter_map(|it| Some((&it.result.name, it.candidate.as_ref()?)));
    let mut voters = Vec::new();
    for ((name, candidate), standing) in runnable.zip(standings) {
        if candidate.claim.expect.must_pass() {
            let caught = standing.find.as_ref().map(|find| &find.caught);
            voters.push(Voter { name, candidate, caught });
        }
    }
    if voters.len() < 2 || !oracle.jury.task.compares_outputs() {
        return Ok(None);
    }
    for Voter { name, caught, .. } in &voters {
        let Some(caught) = caught.filter(|it| it.run.verdict() == Verdict::WA) else { continue };
        let agreeing = agreeing_with(oracle, &voters, caught)?;
        if agreeing.len() >= 2 {
            let agreeing = agreeing.join(" and ");
            let message = format!(
                "{agreeing} agree with each other, and not with the reference, on the input found for {name}"
            );
            let notice = Notice::new(NoticeKind::ReferenceOutvoted, message);
            return Ok(Some(notice.help("check the reference's answer first")));
        }
    }
    Ok(None)
}

/// The voters that fail the case, and would pass it if the failing output were the answer.
fn agreeing_with<'a>(
    oracle: &Oracle,
    voters: &[Voter<'a>],
    caught: &Caught,
) -> Result<Vec<&'a str>> {
    let jury = oracle.jury;
    let worker = &mut jury.session.worker();
    let with_other_answer =
        Case { answer: Answer::Unchecked(caught.run.output().clone()), ..caught.case.clone() };
    let lazy_input = LazyInput::new(&caught.case.input);
    let mut agreeing = Vec::new();
    for Voter { name, candidate, .. } in voters {
        if !candidate.claim.covers(jury, worker, &lazy_input, Mode::Fresh)? {
            continue;
        }
        let mut verdict_on = |case| match oracle.trial(worker, candidate, case, Mode::Fresh) {
            // A strict checker refuses to take a wrong output as the answer.
            Err(error) if error.kind == ErrorKind::Jury => Ok(Verdict::JE),
            trial => trial.map(|trial| trial.verdict()),
        };
        if verdict_on(&caught.case)? == Verdict::WA
            && verdict_on(&with_other_answer)? == Verdict::AC
        {
            agreeing.push(*name);
        }
    }
    Ok(agreeing)
}
