//! Checkers, interactors and validators in a form that a judge can run.
//!
//! A program that already suits the judge goes as it is. Any other is wrapped in the adapter.

use std::path::Path;

use jurykit_checkers::Standard;
use jurykit_engine::ValidatorStatuses;
use jurykit_problem::{Checker, Error, JuryProgram, Problem, Protocol, Result, Task, files};
use jurykit_runner::{BuildError, BuildOptions, Builder, Syntax};

use super::adapter::Adapter;
use super::capabilities::{Capabilities, Passes, ProgramTraits};
use super::code::{Code, Language, Role};
use super::compiler::{self, Compiler, STATIC_HELP};
use super::package::{Package, Test, exported_source, passes_of};
use super::scores::{self, Evidence, Scores};
use super::sources::Sources;
use super::standard;
use super::test_rules::TestRules;

/// What messages call the C++ of a standard checker.
const STANDARD: &str = "standard.cpp";
const ADAPTED: &str = "adapted.cpp";
const JOINED: &str = "joined.cpp";
/// Linux's limit on one argument, which is how the launcher hands Python its source.
const MAX_SCRIPT: usize = (128 << 10) - 1;
const TESTLIB: &str = "testlib.h";
/// Where that header goes for a judge that replaces it with its own.
pub(super) const TESTLIB_RESOURCE: &str = "files/testlib.h";
/// The checker for a judge that demands one even after an interactor.
const ACCEPTING_CHECKER: &str =
    "#include <cstdio>\n\nint main() { std::fputs(\"ok the interactor accepted\\n\", stderr); }\n";

/// Prepares a problem's programs for one judge.
pub(super) struct Programs<'a> {
    problem: &'a Problem,
    judge: &'a Capabilities,
    builder: &'a Builder,
    sources: Sources<'a>,
    pub scores: Scores,
    rules: TestRules,
}

impl<'a> Programs<'a> {
    /// Refuses a problem whose programs the judge cannot run together. Gives the tests the notes
    /// that the adapter will need.
    pub fn new(
        problem: &'a Problem,
        tests: &mut [Test],
        judge: &'a Capabilities,
        builder: &'a Builder,
    ) -> Result<Programs<'a>> {
        if let Task::Interactive { checker: Some(checker), .. } = &problem.task
            && !judge.checks_after_interaction
        {
            let why = format!("{} runs no checker after an interactor", judge.name);
            let help = "move its checks into the interactor, and drop `checker` from problem.toml";
            return Err(Error::new(&checker.source, why).help(help.to_owned()));
        }
        let sources = Sources { languages: builder.languages(), problem };
        let scores = Scores::of(problem, sources);
        let rules = TestRules::of(problem, tests, scores)?;
        Ok(Programs { problem, judge, builder, sources, scores, rules })
    }

    /// The standard checker that judges every test, if one does.
    pub fn standard_checker(&self) -> Option<Standard> {
        match self.problem.task {
            Task::Batch { checker: Checker::Standard(standard) } if !self.rules.has_overrides => {
                Some(standard)
            }
            _ => None,
        }
    }

    /// Whether a checker has the last word after the interactor.
    pub fn checks_after_interaction(&self) -> bool {
        matches!(self.problem.task, Task::Interactive { checker: Some(_), .. })
    }

    pub fn checker(&self, package: &mut Package) -> Result<Code> {
        match &self.problem.task {
            Task::Batch {
                checker:
                    Checker::Spec(checker)
                    | Checker::Program(JuryProgram { twin_spec: Some(checker), .. }),
            } => {
                let code = Code::as_written(Language::Cpp, checker.spec.to_cpp());
                self.fit(code, &JuryProgram::new(checker.source.clone()), Role::Checker)
            }
            Task::Batch { checker: Checker::Program(program) }
            | Task::Passes { checker: program }
            | Task::Interactive { checker: Some(program), .. } => {
                self.prepare(package, program, Role::Checker)
            }
            Task::Batch { checker: Checker::Standard(usual) } => {
                let source = match self.standard_checker() {
                    Some(only) => standard::cpp(only),
                    None => standard::cpp_defaulting_to(*usual),
                };
                self.fit_own_checker(source)
            }
            // The adapter around it passes on what the interactor has scored.
            Task::Interactive { checker: None, .. } if self.scores.may_be_partial => {
                self.fit_own_checker(ACCEPTING_CHECKER.to_owned())
            }
            Task::Interactive { checker: None, .. } => {
                Ok(Code::as_written(Language::Cpp, ACCEPTING_CHECKER))
            }
        }
    }

    fn fit_own_checker(&self, source: String) -> Result<Code> {
        let code = Code::as_written(Language::Cpp, source);
        self.fit(code, &JuryProgram::new(self.problem.folder.join(STANDARD)), Role::Checker)
    }

    pub fn interactor(&self, package: &mut Package) -> Result<Option<Code>> {
        let Some(program) = self.problem.task.interactor() else {
            return Ok(None);
        };
        if program.protocol == Protocol::Cms {
            let why = "an interactor that speaks CMS's protocol cannot be exported";
            let help = "have it speak testlib's protocol, which goes to CMS too";
            return Err(Error::new(&program.source, why).help(help.to_owned()));
        }
        self.prepare(package, program, Role::Interactor).map(Some)
    }

    /// The spec's validator and the setter's own, with names. Each takes `--group NAME`.
    pub fn validators(&self, package: &mut Package) -> Vec<(String, Code)> {
        let mut codes = Vec::from_iter(self.spec_validator());
        for program in &self.problem.validators {
            // No verdict depends on a validator, so the package is of use without it.
            match self.prepare(package, program, Role::Validator) {
                Ok(code) => codes.push(code),
                Err(error) => {
                    let name = files::name(&error.path);
                    package.warn(format!("validator {name} is left out: {}", error.message));
                }
            }
        }
        if codes.is_empty() {
            package.warn("the package has no input validator");
        }
        let name = |number| {
            if number == 1 { "validator".to_owned() } else { format!("validator{number}") }
        };
        (1..).map(name).zip(codes).collect()
    }

    fn spec_validator(&self) -> Option<Code> {
        let spec = self.problem.spec.as_ref()?;
        let groups = self.problem.groups.iter();
        let groups: Vec<_> = groups
            .filter_map(|group| Some((&*group.name, &group.require.as_ref()?.filter)))
            .collect();
        let statuses = ValidatorStatuses::of(self.judge.protocol.for_programs());
        let source = spec.to_cpp(statuses.valid, statuses.invalid, &groups);
        Some(Code::as_written(Language::Cpp, source))
    }

    /// Adds the validators at the top of the package, for a judge that does not run them.
    pub fn add_validators(&self, package: &mut Package) {
        for (name, code) in self.validators(package) {
            package.add_code(&name, &code);
        }
    }

    fn prepare(&self, package: &mut Package, program: &JuryProgram, role: Role) -> Result<Code> {
        let source = exported_source(program);
        let mut code = self.as_one_file(source)?;
        let language = code.language;
        if language == Language::Cpp && self.judge.defaults_to_cpp17 {
            code.standard = Compiler(self.builder).standard_of(&code.bytes);
        }
        self.guard_score_file(package, program, role)?;
        if language == Language::Cpp && self.is_left_to_judges_testlib(program, role) {
            let without_testlib = self.sources.bundle(source, Some(TESTLIB))?;
            if let Some(header) = self.sources.kept_header(&without_testlib, TESTLIB, source) {
                package.add(TESTLIB_RESOURCE, header.as_path());
                return Ok(Code { bytes: without_testlib, ..code });
            }
        }
        let code = self.fit(code, program, role)?;
        if language == Language::Cpp && code.language == Language::Cpp && code.adapted {
            self.check_that_it_compiles(&code, program)?;
        }
        let name = files::name(source);
        if language == Language::Python && code.adapted {
            package.warn(format!("{name} needs python3 or pypy3 where the judge runs it"));
        }
        self.warn_unless_cpp(package, &name, language, role);
        Ok(code)
    }

    fn warn_unless_cpp(&self, package: &mut Package, name: &str, language: Language, role: Role) {
        if language == Language::Binary {
            let processor = std::env::consts::ARCH;
            package.warn(format!(
                "{name} is exported as a binary, which runs only on {processor} Linux; to export \
                 source instead, give it a `twin` in C++"
            ));
        }
        if language != Language::Cpp && self.is_confined(role) {
            package.warn(format!(
                "{name} needs a second process, which the judge allows only in a contest that \
                 offers Java or C#; for any other contest, give it a `twin` in C++"
            ));
        }
    }

    /// Whether an importer's own `testlib.h` is all the adapting that a program on testlib needs.
    fn is_left_to_judges_testlib(&self, program: &JuryProgram, role: Role) -> bool {
        let gives_scores = role != Role::Validator && self.scores.evidence == Evidence::Clear;
        self.judge.replaces_testlib && self.speaks_to_judge(program, role) && !gives_scores
    }

    fn is_confined(&self, role: Role) -> bool {
        role == Role::Interactor && self.judge.confines_interactor
    }

    /// A Kattis program that cannot write `score.txt` would seem to give full marks.
    fn guard_score_file(
        &self,
        package: &mut Package,
        program: &JuryProgram,
        role: Role,
    ) -> Result<()> {
        let may_write = self.judge.lets_programs_write && !self.is_confined(role);
        let needs_file = program.protocol == Protocol::Kattis
            && role != Role::Validator
            && program.partial_scores != Some(false);
        if may_write || !needs_file {
            return Ok(());
        }
        let name = files::name(&program.source);
        let why = format!(
            "{} lets {name} write no score file, so a partial score would be full marks",
            self.judge.name
        );
        let if_none = "if it gives no partial scores, set its `partial-scores` to false";
        match scores::evidence_of(program, self.sources) {
            Evidence::None => {}
            Evidence::Vague => package.warn(format!("{why}; {if_none}")),
            Evidence::Clear => {
                let help = format!("have it speak testlib's protocol; or, {if_none}");
                return Err(Error::new(&program.source, why).help(help));
            }
        }
        Ok(())
    }

    fn as_one_file(&self, source: &Path) -> Result<Code> {
        let language = match self.sources.syntax_of(source) {
            Syntax::Cpp if source.is_dir() => return self.joined(source),
            Syntax::Cpp => Language::Cpp,
            Syntax::Python => Language::Python,
            _ if self.judge.takes_binaries => return self.as_binary(source),
            _ => return Err(self.needs_twin(source, "only C++ and Python programs")),
        };
        Ok(Code::as_written(language, self.sources.bundle(source, None)?))
    }

    /// A folder of C++ as one source or, if that does not compile, as a binary.
    fn joined(&self, folder: &Path) -> Result<Code> {
        let source = self.sources.bundle(folder, None)?;
        match Compiler(self.builder).build_alone(JOINED, &source) {
            Err(BuildError::Compile(_)) if self.judge.takes_binaries => self.as_binary(folder),
            Err(BuildError::Compile(message)) => {
                let why = format!("its sources do not compile as one file:\n{message}");
                let help = "rename what two of them both define".to_owned();
                Err(Error::new(folder, why).help(help))
            }
            _ => Ok(Code::as_written(Language::Cpp, source)),
        }
    }

    /// Whether the program takes the judge's arguments and gives its exit statuses.
    fn speaks_to_judge(&self, program: &JuryProgram, role: Role) -> bool {
        let mut groups = self.problem.groups.iter();
        let takes_group_names =
            groups.all(|group| group.args_for(program) == ["--group", &group.name]);
        let needs_no_more = match role {
            Role::Validator => takes_group_names,
            Role::Checker | Role::Interactor => !self.rules.has_overrides,
        };
        program.protocol == self.judge.protocol.for_programs()
            && program.args.is_empty()
            && needs_no_more
    }

    /// Adapts and builds the code as far as the judge needs.
    fn fit(&self, code: Code, program: &JuryProgram, role: Role) -> Result<Code> {
        // The adapter can make the next input only for a judge with Kattis's protocol.
        let judges_passes = role != Role::Validator && passes_of(self.problem).is_some();
        if judges_passes && self.judge.passes != Passes::NextPassFile {
            return Ok(code);
        }
        let traits = ProgramTraits {
            role,
            language: code.language,
            scores: self.scores.evidence,
            problem_chains_programs: self.checks_after_interaction(),
        };
        if self.speaks_to_judge(program, role) && (self.judge.runs_as_is)(&traits) {
            return Ok(code);
        }
        if code.language == Language::Python {
            self.refuse_unadaptable_script(&code, program)?;
        }
        let adapter = Adapter {
            problem: self.problem,
            judge: self.judge,
            program,
            role,
            scores: self.scores,
            rules: &self.rules,
        };
        let adapted =
            Code { language: Language::Cpp, adapted: true, bytes: adapter.around(&code), ..code };
        if code.language != Language::Binary && self.judge.builds_programs {
            return Ok(adapted);
        }
        let bytes = self.build_adapted(&adapted.bytes, program)?;
        let source = (code.language != Language::Binary).then_some(adapted.bytes);
        Ok(Code { language: Language::Binary, bytes, source, ..adapted })
    }

    /// Builds a program in its adapter as a static binary.
    fn build_adapted(&self, source: &[u8], program: &JuryProgram) -> Result<Vec<u8>> {
        let built = Compiler(self.builder).build_alone(ADAPTED, source);
        compiler::static_binary(built, &program.source)?.ok_or_else(|| {
            let judge = self.judge.name;
            let why = format!("the {judge} format needs a static binary, and none could be linked");
            Error::new(&self.problem.folder, why).help(STATIC_HELP.to_owned())
        })
    }

    fn refuse_unadaptable_script(&self, script: &Code, program: &JuryProgram) -> Result<()> {
        let takes = if !self.judge.adapts_python {
            "Python only if it speaks testlib's protocol, has no `args` and gives no scores"
        } else if script.bytes.len() > MAX_SCRIPT {
            "this Python program only if it is under 128 KiB, with its modules"
        } else {
            return Ok(());
        };
        Err(self.needs_twin(&program.source, takes))
    }

    /// A clash between the setter's C++ and the adapter must show here, and not on the judge.
    fn check_that_it_compiles(&self, adapted: &Code, program: &JuryProgram) -> Result<()> {
        let built = Compiler(self.builder).build_alone(ADAPTED, &adapted.bytes);
        let Err(BuildError::Compile(message)) = built else {
            return Ok(());
        };
        let why =
            format!("it does not compile inside the adapter that fits it to the judge:\n{message}");
        let help = "declare its entry point as `int main(int argc, char* argv[])`";
        Err(Error::new(&program.source, why).help(help.to_owned()))
    }

    fn as_binary(&self, source: &Path) -> Result<Code> {
        let include = self.problem.include.clone();
        let options = BuildOptions { include, trusted: true, ..BuildOptions::default() };
        let Some(binary) = compiler::static_binary(self.builder.build(source, &options), source)?
        else {
            return Err(self.needs_twin(
                source,
                "this language only as a static Linux binary, and none could be built",
            ));
        };
        Ok(Code::as_written(Language::Binary, binary))
    }

    fn needs_twin(&self, source: &Path, takes: &str) -> Error {
        let name = files::name(source);
        let help = format!(
            "write it in C++ as well and name that as its twin, as in: \
             checker = {{ source = \"{name}\", twin = \"check.cpp\" }}"
        );
        Error::new(source, format!("the {} format takes {takes}", self.judge.name)).help(help)
    }
}
