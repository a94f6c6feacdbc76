//! How each problem of a contest has fared, in a few words.

use jurykit_results::{
    AuditResult, Document, Hole, Level, Notice, Output, StressResult, Summary, VerifyResult,
};

use super::grid::{as_expected, notice_counts};
use super::{Sign, counted, headline};

/// The outcome of a command for one problem.
pub struct Outcome {
    pub sign: Sign,
    pub words: String,
}

pub fn problem_outcome(output: &Output, problem: &str) -> Outcome {
    let in_documents = output.documents.iter().flat_map(Document::notices);
    let notices: Vec<Notice> =
        in_documents.chain(&output.notices).filter(|it| it.problem == problem).cloned().collect();
    let of_documents = output.documents.iter().find_map(|document| match document {
        Document::Verify(verify) => verified(verify, problem),
        Document::Stress(stress) => stressed(stress, problem),
        Document::Audit(audit) => audited(audit, problem),
        _ => None,
    });
    let gravest = notices.iter().max_by_key(|notice| notice.level);
    let Some(outcome) = of_documents.or_else(|| written(output.summary.as_ref()?, problem)) else {
        return match gravest {
            Some(notice) if notice.level > Level::Warning => {
                Outcome { sign: Sign::Bad, words: headline(&notice.message).to_owned() }
            }
            _ => Outcome { sign: Sign::Absent, words: "not run".to_owned() },
        };
    };
    let sign = if Notice::gravest(&notices) > Level::Warning { Sign::Bad } else { outcome.sign };
    Outcome { sign, words: [vec![outcome.words], notice_counts(&notices)].concat().join(", ") }
}

fn verified(verify: &VerifyResult, problem: &str) -> Option<Outcome> {
    let verified = verify.problems.iter().find(|it| it.overview.problem == problem)?;
    let ran = verified.solutions.iter().filter(|row| row.verdict.is_some());
    let tests = counted(verified.overview.tests.len(), "test");
    Some(of_solutions(&tests, ran.map(|row| row.as_expected).collect()))
}

fn stressed(stress: &StressResult, problem: &str) -> Option<Outcome> {
    let search = stress.searches.iter().find(|search| search.problem == problem)?;
    let ran = search.candidates.iter().filter(|candidate| candidate.verdict.is_some());
    Some(of_solutions(&counted(search.cases, "case"), ran.map(|it| it.as_expected).collect()))
}

/// `met` says of each solution whether it did as expected.
fn of_solutions(inputs: &str, met: Vec<bool>) -> Outcome {
    let unmet = met.iter().filter(|is_met| !**is_met).count();
    let sign = if unmet == 0 { Sign::Good } else { Sign::Bad };
    Outcome { sign, words: format!("{inputs}, {}", as_expected(met.len(), unmet)) }
}

fn audited(audit: &AuditResult, problem: &str) -> Option<Outcome> {
    let audited = audit.problems.iter().find(|it| it.problem == problem)?;
    let is_open = |hole: &&Hole| hole.problem == problem && hole.closed_by.is_none();
    // The problem's own part of the result says whether its audit came to an end.
    let mut own = AuditResult { problems: vec![audited.clone()], ..audit.clone() };
    own.notices.retain(|notice| notice.problem == problem);
    Some(match audit.holes.iter().filter(is_open).count() {
        0 if own.is_incomplete() => {
            Outcome { sign: Sign::Absent, words: "no hole found so far".to_owned() }
        }
        0 => Outcome { sign: Sign::Good, words: "no open hole".to_owned() },
        open => Outcome { sign: Sign::Bad, words: counted(open, "proven hole") },
    })
}

fn written(summary: &Summary, problem: &str) -> Option<Outcome> {
    let words = match summary {
        Summary::Gen { problems } => {
            let written = problems.iter().find(|it| it.problem == problem)?;
            format!("{} in {}", counted(written.tests.len(), "test"), written.folder)
        }
        Summary::Package { packages } => {
            packages.iter().find(|it| it.problem == problem)?.path.clone()
        }
        _ => return None,
    };
    Some(Outcome { sign: Sign::Good, words })
}
