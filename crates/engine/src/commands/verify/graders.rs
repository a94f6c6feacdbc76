//! Will each grader build with a contestant's solution: the jury's here, and the public one at home?

use jurykit_problem::files;
use jurykit_results::{Notice, NoticeKind};
use jurykit_runner::{BuildError, Grader};

use super::review::Review;
use crate::jury::graders::grader_with_files;

pub(super) fn review(review: &mut Review) {
    for grader in &review.jury.problem.graders {
        let notice = review_own(review, &grader_with_files(grader, &grader.files));
        let public = grader_with_files(grader, &grader.public);
        if let Some(notice) = notice.or_else(|| review_public(review, &public)) {
            review.say(notice.about(&grader.language));
        }
    }
}

/// The listed solutions can include the problem's headers and submissions cannot. So a grader
/// needs its own check, even if every listed solution has been built.
fn review_own(review: &Review, grader: &Grader) -> Option<Notice> {
    let check = review.jury.grader_check(grader);
    let language = &grader.language;
    match check.fault() {
        Ok(Some(fault)) => Some(Notice::new(NoticeKind::JuryFailed, fault)),
        Ok(None) if check.right_solutions().is_empty() => {
            let message =
                format!("no right solution in {language} is listed, so its grader is never run");
            Some(Notice::new(NoticeKind::UntriedGrader, message).help("add one under [solutions]"))
        }
        Ok(None) => None,
        Err(error) => {
            let message = format!("the {language} grader cannot be tried: {error}");
            Some(Notice::new(NoticeKind::UntriedGrader, message))
        }
    }
}

fn review_public(review: &Review, public: &Grader) -> Option<Notice> {
    let name = files::shown(public.files.first()?);
    let check = review.jury.grader_check(public);
    let failure = |what: String, log: String| {
        let message = format!("the public grader {name} does not compile {what}:\n{log}");
        Some(Notice::new(NoticeKind::PublicGraderFails, message))
    };
    if let Ok(Some(log)) = check.builder.grader_fault(public) {
        return failure("from the files in `public`".to_owned(), log);
    }
    let (solution, files) = check.right_solutions().into_iter().next()?;
    match check.builder.build_files(&files, &check.options) {
        Err(BuildError::Compile(log)) => failure(format!("with {}", solution.name), log),
        _ => None,
    }
}
