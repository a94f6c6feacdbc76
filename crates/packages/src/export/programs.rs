//! Checkers, interactors and validators in a form that a judge can run.
//!
//! A program that already suits the judge goes as it is. Any other is wrapped in the adapter.

use std::fs;
use std::path::Path;

use jurykit_checkers::Protocol;
use jurykit_engine::ValidatorStatuses;
use jurykit_problem::{Checker, Error, JuryProgram, Problem, Result, Task, files};
use jurykit_runner::{BuildError, BuildOptions, Builder, Syntax};

use super::adapter::Adapter;
use super::capabilities::{Capabilities, ProgramTraits};
use super::code::{Code, Language, Role};
use super::package::Package;
use super::sources::Sources;
use super::standard;

/// What messages call the C++ of a standard checker.
const STANDARD: &str = "standard.cpp";
/// Linux's limit on one argument, which is how the launcher hands Python its source.
const MAX_SCRIPT: usize = (128 << 10) - 1;
const TESTLIB: &str = "testlib.h";
/// A program that gives partial scores has one of these in its source, in every protocol.
const WORDS_FOR_POINTS: [&str; 5] = ["points", "score", "quitp", "_pc", "partially"];
/// The checker for a judge that demands one even after an interactor.
const ACCEPTING_CHECKER: &str =
    "#include <cstdio>\n\nint main() { std::fputs(\"ok the interactor accepted\\n\", stderr); }\n";

/// Prepares a problem's programs for one judge.
pub(super) struct Programs<'a> {
    problem: &'a Problem,
    judge: &'a Capabilities,
    builder: &'a Builder,
    sources: Sources<'a>,
}

impl<'a> Programs<'a> {
    /// Refuses a problem whose programs the judge cannot run together.
    pub fn new(
        problem: &'a Problem,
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
        let sources = Sources { languages: builder.languages(), include: &problem.include };
        Ok(Programs { problem, judge, builder, sources })
    }

    /// Whether the checker or the interactor may give part of a test's points.
    fn gives_points(&self) -> bool {
        let task = &self.problem.task;
        let mut programs = task.checker_program().into_iter().chain(task.interactor());
        programs.any(|program| {
            program.partial_scores.unwrap_or_else(|| self.seems_to_give_points(program))
        })
    }

    /// Only running a program could tell for certain, so this errs towards yes, which costs no
    /// more than the adapter.
    fn seems_to_give_points(&self, program: &JuryProgram) -> bool {
        let source =
            self.sources.bundle(exported_source(program), Some(TESTLIB)).unwrap_or_default();
        let source = String::from_utf8_lossy(&source);
        program.full_score != 1.0 || WORDS_FOR_POINTS.iter().any(|word| source.contains(word))
    }

    /// Whether subtasks must allow for partial scores.
    pub fn scores_partly(&self) -> bool {
        !self.problem.groups.is_empty() && self.gives_points()
    }

    /// Whether the checker speaks testlib's protocol before it is adapted.
    pub fn checker_speaks_testlib(&self) -> bool {
        self.problem
            .task
            .checker_program()
            .is_none_or(|checker| checker.protocol == Protocol::Testlib)
    }

    /// Whether a checker has the last word after the interactor.
    pub fn checks_after_interaction(&self) -> bool {
        matches!(self.problem.task, Task::Interactive { checker: Some(_), .. })
    }

    pub fn checker(&self, package: &mut Package) -> Result<Code> {
        match &self.problem.task {
            Task::Batch { checker: Checker::Program(program) }
            | Task::Interactive { checker: Some(program), .. } => {
                self.prepare(package, program, Role::Checker)
            }
            Task::Batch { checker: Checker::Standard(standard) } => {
                let code = Code::as_written(Language::Cpp, standard::cpp(*standard));
                self.fit(code, &JuryProgram::new(STANDARD.into()), Role::Checker)
            }
            Task::Interactive { checker: None, .. } => {
                Ok(Code::as_written(Language::Cpp, ACCEPTING_CHECKER))
            }
        }
    }

    pub fn interactor(&self, package: &mut Package) -> Result<Option<Code>> {
        let Some(program) = self.problem.task.interactor() else {
            return Ok(None);
        };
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
        Some(Code::as_written(
            Language::Cpp,
            spec.to_cpp(statuses.valid, statuses.invalid, &groups),
        ))
    }

    /// Adds the validators at the top of the package, and returns their paths.
    pub fn add_validators(&self, package: &mut Package) -> Vec<String> {
        self.validators(package).iter().map(|(name, code)| package.add_code(name, code)).collect()
    }

    fn prepare(&self, package: &mut Package, program: &JuryProgram, role: Role) -> Result<Code> {
        let source = exported_source(program);
        let code = self.as_one_file(source)?;
        let language = code.language;
        if self.judge.replaces_testlib
            && language == Language::Cpp
            && self.speaks_to_judge(program, role)
        {
            let without_testlib = self.sources.bundle(source, Some(TESTLIB))?;
            if let Some(header) = self.sources.kept_header(&without_testlib, TESTLIB, source) {
                package.add("files/testlib.h", header.as_path());
                return Ok(Code::as_written(language, without_testlib));
            }
        }
        let code = self.fit(code, program, role)?;
        let name = files::name(source);
        if language == Language::Python && code.adapted {
            package.warn(format!("{name} needs python3 or pypy3 where the judge runs it"));
        } else if language == Language::Binary {
            let processor = std::env::consts::ARCH;
            package.warn(format!(
                "{name} goes as a binary for {processor} Linux; a C++ twin runs anywhere"
            ));
        }
        Ok(code)
    }

    fn as_one_file(&self, source: &Path) -> Result<Code> {
        Ok(match self.sources.syntax_of(source) {
            Syntax::Cpp => Code::as_written(Language::Cpp, self.sources.bundle(source, None)?),
            Syntax::Python => {
                Code::as_written(Language::Python, self.sources.bundle(source, None)?)
            }
            _ if self.judge.takes_binaries => {
                Code::as_written(Language::Binary, self.build_statically(source)?)
            }
            _ => return Err(self.needs_twin(source, "only C++ and Python programs")),
        })
    }

    /// Whether the program takes the judge's arguments and gives its exit statuses.
    fn speaks_to_judge(&self, program: &JuryProgram, role: Role) -> bool {
        let mut groups = self.problem.groups.iter();
        let takes_group_names =
            groups.all(|group| group.args_for(program) == ["--group", &group.name]);
        program.protocol == self.judge.protocol.for_programs()
            && program.args.is_empty()
            && (role != Role::Validator || takes_group_names)
    }

    /// Adapts and builds the code as far as the judge needs.
    fn fit(&self, code: Code, program: &JuryProgram, role: Role) -> Result<Code> {
        let traits = ProgramTraits {
            role,
            language: code.language,
            problem_gives_points: self.gives_points(),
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
            scores_partly: self.scores_partly(),
        };
        let adapted = adapter.around(&code);

        let unwritable =
            |error| Error::new(&program.source, format!("cannot write its adapter: {error}"));
        let folder = tempfile::tempdir().map_err(unwritable)?;
        let source = folder.path().join("adapted.cpp");
        fs::write(&source, &adapted).map_err(unwritable)?;
        if code.language == Language::Binary || !self.judge.builds_programs {
            let built = self.build_statically(&source);
            let bytes = built.map_err(|error| Error { path: program.source.clone(), ..error })?;
            return Ok(Code { language: Language::Binary, adapted: true, bytes });
        }
        if code.language == Language::Cpp && program.source != Path::new(STANDARD) {
            self.check_that_it_compiles(&source, program)?;
        }
        Ok(Code { language: Language::Cpp, adapted: true, bytes: adapted })
    }

    fn refuse_unadaptable_script(&self, script: &Code, program: &JuryProgram) -> Result<()> {
        if !self.judge.adapts_python {
            return Err(self.needs_twin(
                &program.source,
                "Python only with testlib's protocol and no arguments",
            ));
        }
        if script.bytes.len() > MAX_SCRIPT {
            return Err(self.needs_twin(&program.source, "this in Python only below 128 KiB"));
        }
        Ok(())
    }

    /// A clash between the setter's C++ and the adapter must show here, and not on the judge.
    fn check_that_it_compiles(&self, adapted: &Path, program: &JuryProgram) -> Result<()> {
        let Err(BuildError::Compile(message)) = self.builder.build(adapted, &self.build_options())
        else {
            return Ok(());
        };
        let error = Error::new(
            &program.source,
            format!("it does not compile inside the adapter:\n{message}"),
        );
        Err(error.help("declare its entry point as `int main(int argc, char* argv[])`".to_owned()))
    }

    fn build_options(&self) -> BuildOptions {
        BuildOptions {
            include: self.problem.include.clone(),
            trusted: true,
            ..BuildOptions::default()
        }
    }

    fn build_statically(&self, source: &Path) -> Result<Vec<u8>> {
        let built = self.builder.build(source, &self.build_options());
        let program = built.map_err(|error| {
            Error::new(source, format!("cannot build it for {}: {error}", self.judge.name))
        })?;
        match program.static_binary() {
            Some(binary) if cfg!(target_os = "linux") => files::read(binary),
            _ => Err(self
                .needs_twin(source, "this only as a static Linux binary, and none could be built")),
        }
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

/// A judge gets a program's C++ twin, if it has one.
fn exported_source(program: &JuryProgram) -> &Path {
    program.twin.as_ref().unwrap_or(&program.source)
}
