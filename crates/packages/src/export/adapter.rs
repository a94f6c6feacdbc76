//! One C++ adapter translates the call and the verdict between a program and any judge. A program
//! that is not in C++ is carried inside a launcher, which the adapter wraps in its place.

use jurykit_problem::{JuryProgram, Problem, Protocol, files};
use jurykit_text::cpp_literal;

use super::capabilities::{Capabilities, ScoreForm};
use super::code::{Code, Language, Role};
use super::package::passes_of;
use super::scores::{Evidence, Scores};
use super::test_rules::{TestRule, TestRules};

const HEAD: &str = include_str!("templates/adapter/head.cpp");
/// What stands between the settings and the program.
const BODY: &str = concat!(
    include_str!("templates/adapter/files.cpp"),
    include_str!("templates/adapter/outcome.cpp"),
    include_str!("templates/adapter/passes.cpp"),
    include_str!("templates/adapter/call.cpp"),
    include_str!("templates/adapter/report.cpp"),
    include_str!("templates/adapter/hooks.cpp"),
);
const TAIL: &str = include_str!("templates/adapter/tail.cpp");

/// Tells the adapter that only full marks pass a test.
pub(super) const GATE: &str = "gate";

/// Tells the adapter what full marks on a test are worth.
pub(super) fn worth(points: f64) -> String {
    format!("worth={points}")
}

/// The settings of the adapter around one program.
pub(super) struct Adapter<'a> {
    pub problem: &'a Problem,
    pub judge: &'a Capabilities,
    pub program: &'a JuryProgram,
    pub role: Role,
    pub scores: Scores,
    pub rules: &'a TestRules,
}

impl Adapter<'_> {
    /// The program inside the adapter, as one C++ source.
    pub fn around(&self, code: &Code) -> Vec<u8> {
        // The directive keeps the path of a scratch folder out of a binary.
        let name = cpp_literal(files::name(&self.program.source).as_bytes());
        let start = format!("{HEAD}{}{BODY}#line 1 {name}\n", self.settings());
        let program = match code.language {
            Language::Cpp => code.bytes.clone(),
            Language::Python | Language::Binary => launcher(code).into_bytes(),
        };
        [start.as_bytes(), &program, TAIL.as_bytes()].concat()
    }

    fn settings(&self) -> String {
        format!(
            include_str!("templates/adapter/settings.cpp"),
            role = format!("{:?}", self.role).to_uppercase(),
            program = format!("{:?}", self.program.protocol).to_uppercase(),
            judge = format!("{:?}", self.judge.protocol).to_uppercase(),
            arguments = words(&self.program.args),
            group_arguments = self.group_arguments().join(", "),
            passes = passes_of(self.problem).unwrap_or(1),
            may_write = self.judge.lets_programs_write,
            stands_aside = self.stands_aside(),
            partial_scores = match self.program.partial_scores {
                None => "UNSTATED",
                Some(true) => "GIVEN",
                Some(false) => "NOT_GIVEN",
            },
            full_pc = self.program.full_pc,
            score_form = self.judge.score_form.constant(),
            checker_reports_score = self.checker_reports_score(),
            reads_notes = self.scores.may_be_partial || self.rules.has_overrides,
            worth = self.fixed_worth().map_or("NO_WORTH".to_owned(), |worth| worth.to_string()),
            full_score = self.program.full_score,
            test_rules = self.test_rules(),
        )
    }

    /// Left alone, a program also gets the judge's further arguments, such as a report's path.
    fn stands_aside(&self) -> bool {
        self.judge.reads_testlib_points
            && self.program.protocol == Protocol::Testlib
            && self.scores.evidence != Evidence::Clear
            && !self.rules.has_overrides
    }

    /// Whether the judge takes a score only from the checker that it runs after the interactor.
    fn checker_reports_score(&self) -> bool {
        let task = &self.problem.task;
        let has_last_word = match self.judge.score_form {
            ScoreForm::WholePoints => true,
            ScoreForm::PointsFile | ScoreForm::MultiplierFile => task.checker_program().is_some(),
            ScoreForm::Share | ScoreForm::PerCent | ScoreForm::Fraction => false,
        };
        self.scores.may_be_partial && task.interactor().is_some() && has_last_word
    }

    /// Full marks on the judge's scale, if they are the same on every test.
    fn fixed_worth(&self) -> Option<u32> {
        let takes_scores = self.scores.may_be_partial || self.judge.scores_without_groups;
        match self.judge.score_form {
            ScoreForm::Share | ScoreForm::Fraction if takes_scores => Some(1),
            ScoreForm::PerCent if self.scores.are_clearly_partial() => Some(100),
            _ => None,
        }
    }

    fn test_rules(&self) -> String {
        if self.role == Role::Validator {
            return String::new();
        }
        let line = |rule: &TestRule| {
            let TestRule { fingerprint, variant, pass_mark, .. } = rule;
            let arguments = words(&rule.arguments);
            let full_score = rule.full_score.unwrap_or(self.program.full_score);
            format!(
                "    {{{fingerprint:#x}ULL, {variant}, {arguments}, {full_score:e}, \
                 {pass_mark:e}}},\n"
            )
        };
        self.rules.unusual.iter().map(line).collect()
    }

    /// For each group, its name and then what a validator is told of it.
    fn group_arguments(&self) -> Vec<String> {
        if self.role != Role::Validator {
            return Vec::new();
        }
        let mut lists = Vec::new();
        for group in &self.problem.groups {
            let mut list = vec![group.name.clone()];
            list.extend(group.args_for(self.program));
            lists.push(words(&list));
        }
        lists
    }
}

impl ScoreForm {
    /// Its name in the adapter.
    fn constant(self) -> &'static str {
        match self {
            ScoreForm::PointsFile => "POINTS_FILE",
            ScoreForm::MultiplierFile => "MULTIPLIER_FILE",
            ScoreForm::Share => "SHARE",
            ScoreForm::PerCent => "PER_CENT",
            ScoreForm::Fraction => "FRACTION",
            ScoreForm::WholePoints => "WHOLE_POINTS",
        }
    }
}

/// An initialiser for a vector of strings.
fn words(words: &[String]) -> String {
    let strings: Vec<String> =
        words.iter().map(|word| format!("string({})", cpp_literal(word.as_bytes()))).collect();
    format!("{{{}}}", strings.join(", "))
}

/// A C++ program that carries this one and starts it.
fn launcher(code: &Code) -> String {
    let lines = code.bytes.split_inclusive(|&byte| byte == b'\n');
    let payload: Vec<String> = lines.map(|line| format!("    {}", cpp_literal(line))).collect();
    include_str!("templates/launcher.cpp")
        .replace("@IS_PYTHON@", &(code.language == Language::Python).to_string())
        .replace("@PAYLOAD@", &payload.join("\n"))
}
