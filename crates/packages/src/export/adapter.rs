//! One C++ adapter translates the call and the verdict between a program and any judge. A program
//! that is not in C++ is carried inside a launcher, which the adapter wraps in its place.

use std::fmt::Debug;

use jurykit_problem::{JuryProgram, Problem, files};
use jurykit_text::cpp_literal;

use super::capabilities::{Capabilities, JudgeProtocol};
use super::code::{Code, Language, Role};

/// The settings of the adapter around one program.
pub(super) struct Adapter<'a> {
    pub problem: &'a Problem,
    pub judge: &'a Capabilities,
    pub program: &'a JuryProgram,
    pub role: Role,
    /// Whether the package's subtasks allow for partial scores.
    pub scores_partly: bool,
}

impl Adapter<'_> {
    /// The program inside the adapter, as one C++ source.
    pub fn around(&self, code: &Code) -> Vec<u8> {
        let head =
            include_str!("templates/adapter_head.cpp").replace("@SETTINGS@", &self.settings());
        // The directive keeps the path of a scratch folder out of a binary.
        let line =
            format!("#line 1 {}\n", cpp_literal(files::name(&self.program.source).as_bytes()));
        let body = match code.language {
            Language::Cpp => code.bytes.clone(),
            Language::Python | Language::Binary => launcher(code).into_bytes(),
        };
        let tail = include_bytes!("templates/adapter_tail.cpp");
        [head.as_bytes(), line.as_bytes(), &body, tail].concat()
    }

    fn settings(&self) -> String {
        // CMS passes no arguments of ours, and takes a score as a share of 1.
        let takes_shares = self.judge.protocol == JudgeProtocol::Cms && self.scores_partly;
        format!(
            include_str!("templates/adapter_settings.cpp"),
            role = constant(self.role),
            program = constant(self.program.protocol),
            judge = constant(self.judge.protocol),
            arguments = words(&self.program.args),
            group_arguments = self.group_arguments().join(", "),
            may_write = self.judge.lets_programs_write,
            full_score = self.program.full_score,
            judge_reads_points = self.judge.reads_testlib_points,
            score_file = self.judge.score_file,
            worth = if takes_shares { 1 } else { -1 },
        )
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

/// The adapter's name for a variant of one of our enums.
fn constant(variant: impl Debug) -> String {
    format!("{variant:?}").to_uppercase()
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
