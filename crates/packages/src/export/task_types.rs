//! Whether a judge can take a problem with graders, several passes or outputs only, and still give
//! the verdicts that jurykit gives.

use jurykit_problem::{Delivery, Overrides, Problem, Protocol};

use super::capabilities::{Capabilities, GraderForm, OutputOnly, Passes};
use super::graders::Graders;
use super::package::judging_programs;
use super::scores::Scores;
use super::sources::Sources;

/// Why the judge cannot take the problem, in words that follow the format's name.
pub(super) fn obstacle(judge: &Capabilities, sources: Sources) -> Option<String> {
    let in_delivery = match sources.problem.delivery {
        Delivery::OneRun => None,
        Delivery::Passes(count) => obstacle_to_passes(judge.passes, count, sources),
        Delivery::OutputOnly => {
            (judge.output_only == OutputOnly::Unsupported).then_some("has no output-only problems")
        }
    };
    in_delivery.map(str::to_owned).or_else(|| obstacle_to_graders(judge.graders, sources))
}

fn obstacle_to_graders(form: GraderForm, sources: Sources) -> Option<String> {
    if sources.problem.graders.is_empty() {
        return None;
    }
    if form == GraderForm::Unsupported {
        return Some("has no graders".to_owned());
    }
    if form == GraderForm::Signature && sources.problem.task.interactor().is_some() {
        return Some("has a grader or an interactor, but not both".to_owned());
    }
    let graders = Graders::fit(form, sources);
    if graders.fitted.is_empty() {
        return Some(format!("can take none of the graders: {}", graders.left_out.join("; ")));
    }
    None
}

fn obstacle_to_passes(passes: Passes, count: u32, sources: Sources) -> Option<&'static str> {
    let problem = sources.problem;
    match passes {
        Passes::Unsupported => Some("runs a solution only once on a test"),
        Passes::NextPassFile if judging_programs(problem).count() > 1 => {
            Some("has one program to judge all passes, and not both an interactor and a checker")
        }
        Passes::NextPassFile => None,
        Passes::RunTwice if count != 2 => Some("has two passes at most"),
        Passes::RunTwice
            if judging_programs(problem).any(|it| it.protocol != Protocol::Testlib) =>
        {
            Some("keeps no feedback folder between passes, and so needs testlib's protocol")
        }
        Passes::RunTwice if Scores::of(problem, sources).are_clearly_partial() => {
            Some("has no known rule for partial scores over two passes")
        }
        Passes::RunTwice | Passes::Described if needs_settings(problem) => {
            Some("cannot give arguments or a test's own settings to a program that judges passes")
        }
        Passes::RunTwice | Passes::Described => None,
    }
}

/// Whether the checker or the interactor needs more than its protocol's call.
fn needs_settings(problem: &Problem) -> bool {
    judging_programs(problem).any(|program| !program.args.is_empty())
        || problem.tests.iter().any(|test| test.overrides != Overrides::default())
}
