//! The table in which a judge's module says what its format can express.

use jurykit_problem::{Problem, Protocol};

use super::code::{Language, Role};
use super::names;
use super::scores::Evidence;

/// All that code outside a judge's module may know of the judge.
pub(super) struct Capabilities {
    /// The value of `--format`.
    pub name: &'static str,
    pub layout: Layout,

    pub protocol: JudgeProtocol,
    /// Whether it builds a jury program from source. If not, it gets a static binary.
    pub builds_programs: bool,
    /// Whether it takes a static binary for a program in neither C++ nor Python.
    pub takes_binaries: bool,
    /// Whether the adapter can start Python there.
    pub adapts_python: bool,
    /// Whether it adapts a C++ program by putting its own `testlib.h` in the place of ours.
    pub replaces_testlib: bool,
    /// Whether a program that speaks its protocol can do without the adapter.
    pub runs_as_is: fn(&ProgramTraits) -> bool,
    /// Whether a checker can have the last word after an interactor.
    pub checks_after_interaction: bool,
    /// Whether a jury program may create files.
    pub lets_programs_write: bool,
    /// Whether an interactor may neither create files nor, in some contests, start a process.
    pub confines_interactor: bool,
    /// Whether it builds C++ as C++17 unless it is told otherwise.
    pub defaults_to_cpp17: bool,

    /// Whether it reads a testlib checker's points just as the checker gives them.
    pub reads_testlib_points: bool,
    pub score_form: ScoreForm,
    /// Whether a partial score is passed on even in a problem that has no groups.
    pub scores_without_groups: bool,

    /// Whether a sample's dialogue is shown in place of its input. If not, an interactive sample
    /// goes as a secret test.
    pub shows_dialogues: bool,
    pub has_output_limit: bool,
    pub named_files: NamedFiles,
    pub expectations: Expectations,

    pub graders: GraderForm,
    pub passes: Passes,
    pub output_only: OutputOnly,
    pub solution_form: SolutionForm,
}

impl Capabilities {
    /// The commonest value of each setting. A judge's table lists only where the judge differs.
    pub const USUAL: Capabilities = Capabilities {
        name: "",
        layout: Layout::Flat,
        protocol: JudgeProtocol::Testlib,
        builds_programs: true,
        takes_binaries: true,
        adapts_python: true,
        replaces_testlib: false,
        runs_as_is: |_| false,
        checks_after_interaction: true,
        lets_programs_write: true,
        confines_interactor: false,
        defaults_to_cpp17: false,
        reads_testlib_points: false,
        score_form: ScoreForm::Share,
        scores_without_groups: false,
        shows_dialogues: false,
        has_output_limit: true,
        named_files: NamedFiles::Unsupported,
        expectations: Expectations::VerdictAndScore,
        graders: GraderForm::Unsupported,
        passes: Passes::Unsupported,
        output_only: OutputOnly::Unsupported,
        solution_form: SolutionForm::File,
    };

    pub fn archive_name(&self, problem: &Problem) -> String {
        match self.layout {
            Layout::ShortNameThroughout => format!("{}.zip", names::short(problem)),
            Layout::InShortNamedFolder | Layout::InNamedFolder | Layout::Flat => {
                format!("{}-{}.zip", names::of_problem(problem), self.name)
            }
        }
    }

    /// The folder in the ZIP that holds all its files, if there is such a folder.
    pub fn top_folder(&self, problem: &Problem) -> Option<String> {
        match self.layout {
            Layout::ShortNameThroughout | Layout::InShortNamedFolder => Some(names::short(problem)),
            Layout::InNamedFolder => Some(names::of_problem(problem)),
            Layout::Flat => None,
        }
    }
}

/// How a judge builds a solution into a grader.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum GraderForm {
    Unsupported,
    /// It copies the grader's files over the solution's, and starts in `main`.
    Included,
    /// It takes one source with a set name, and headers. It names the solution after the problem.
    OneSource,
    /// It takes one source and one header, in C or C++.
    Signature,
    /// It compiles files in C++ together with the solution.
    Resources,
    /// It is set up by hand, from the files as they are.
    Described,
}

/// How a judge runs a solution several times on a test.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Passes {
    Unsupported,
    /// For as long as a program writes `nextpass.in`. The adapter can do that for testlib's protocol.
    NextPassFile,
    /// Twice, with programs that go as they are and speak testlib's protocol.
    RunTwice,
    /// It is set up by hand, from the programs as they are.
    Described,
}

/// Whether a judge takes outputs in place of a program, and how contestants get the inputs.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum OutputOnly {
    Unsupported,
    InputsAttached,
    InputsHandedOutByJudge,
}

/// What a solution may be in a package.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SolutionForm {
    File,
    FileOrFolder,
    /// The same, but one for a grader is a folder with a copy of that grader. The format lets the
    /// grader replace the copy, and a tool that knows of no graders can still build it.
    FolderWithGrader,
}

/// What the ZIP is called, and which folder in it holds the files.
#[derive(Clone, Copy)]
pub(super) enum Layout {
    /// `aplusb.zip`, with the folder `aplusb`.
    ShortNameThroughout,
    /// `a-plus-b-FORMAT.zip`, with the folder `aplusb`.
    InShortNamedFolder,
    /// `a-plus-b-FORMAT.zip`, with the folder `a-plus-b`.
    InNamedFolder,
    /// `a-plus-b-FORMAT.zip`, with the files at its top.
    Flat,
}

/// How a judge calls a checker or an interactor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum JudgeProtocol {
    Testlib,
    Kattis,
    /// Every program goes there in the adapter, which keeps its messages from contestants.
    Cms,
}

impl JudgeProtocol {
    /// The protocol of a setter's program that is nearest to this one.
    pub fn for_programs(self) -> Protocol {
        match self {
            JudgeProtocol::Testlib | JudgeProtocol::Cms => Protocol::Testlib,
            JudgeProtocol::Kattis => Protocol::Kattis,
        }
    }
}

/// How a judge is told a partial score.
#[derive(Clone, Copy)]
pub(super) enum ScoreForm {
    /// The test's points, in `score.txt`.
    PointsFile,
    /// A share of 1, in `score_multiplier.txt`.
    MultiplierFile,
    /// A share of 1.
    Share,
    PerCent,
    /// `partial A/B`.
    Fraction,
    /// The test's points, rounded down, and only from the checker.
    WholePoints,
}

/// What decides whether a program needs the adapter.
pub(super) struct ProgramTraits {
    pub role: Role,
    pub language: Language,
    /// Whether the problem's checker or interactor reports scores.
    pub scores: Evidence,
    /// Whether the problem has both an interactor and a checker.
    pub problem_chains_programs: bool,
}

/// What becomes of `input-file` and `output-file`.
#[derive(Clone, Copy)]
pub(super) enum NamedFiles {
    /// A solution may use either them or the standard streams, as it may here.
    BesideStreams,
    InsteadOfStreams,
    Unsupported,
}

/// How much a package keeps of what is expected of a solution.
#[derive(Clone, Copy)]
pub(super) enum Expectations {
    Verdict,
    VerdictAndScore,
    EachGroup,
}
