//! Checkers, interactors and validators in a form that a judge can run.
//!
//! A program that already suits the judge goes as it is. Any other is wrapped in the adapter.

use std::fs;
use std::path::Path;

use jurykit_checkers::Protocol;
use jurykit_problem::{Checker, Error, JuryProgram, Problem, Result, files};
use jurykit_runner::{BuildError, BuildOptions, Builder};

use super::archive::Content;
use super::package::Package;
use super::{Format, sources, standard};

/// What messages call the C++ of a standard checker.
const STANDARD: &str = "standard.cpp";
/// Linux's limit on one argument, which is how the launcher hands Python its source.
const MAX_SCRIPT: usize = (128 << 10) - 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Checker,
    Interactor,
    Validator,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Language {
    Cpp,
    Python,
    /// A static Linux executable.
    Binary,
}

/// A program in one file.
pub(super) struct Code {
    pub language: Language,
    /// Whether it is wrapped in the adapter, and so ignores the judge's further arguments.
    pub adapted: bool,
    pub bytes: Vec<u8>,
}

impl Code {
    fn cpp(text: String) -> Code {
        Code { language: Language::Cpp, adapted: false, bytes: text.into_bytes() }
    }
}

impl Package<'_> {
    /// Adds a program under `stem` and its language's extension, and returns its path.
    pub fn add_code(&mut self, stem: &str, code: &Code) -> String {
        let (path, content) = match code.language {
            Language::Cpp => (format!("{stem}.cpp"), Content::Bytes(code.bytes.clone())),
            Language::Python => {
                let shebang =
                    if code.bytes.starts_with(b"#!") { "" } else { "#!/usr/bin/env python3\n" };
                (
                    format!("{stem}.py"),
                    Content::Executable([shebang.as_bytes(), &code.bytes].concat()),
                )
            }
            Language::Binary => (stem.to_owned(), Content::Executable(code.bytes.clone())),
        };
        self.add(&path, content);
        path
    }
}

/// Prepares a problem's programs for one format.
pub(super) struct Programs<'a> {
    pub problem: &'a Problem,
    pub format: Format,
    pub builder: &'a Builder,
}

impl Programs<'_> {
    /// Whether the checker or the interactor may give part of a test's points. Only running it
    /// could tell for certain, so this errs towards yes, which costs no more than the adapter.
    pub fn gives_points(&self) -> bool {
        let mentions_points = |program: &JuryProgram| {
            let source = program.twin.as_ref().unwrap_or(&program.source);
            let source = sources::bundle(source, &self.problem.include, Some("testlib.h"))
                .unwrap_or_default();
            let source = String::from_utf8_lossy(&source);
            let words = ["points", "score", "quitp", "_pc", "partially"];
            program.full_score != 1.0 || words.iter().any(|word| source.contains(word))
        };
        self.own_checker().into_iter().chain(&self.problem.interactor).any(mentions_points)
    }

    /// Whether subtasks must allow for partial scores.
    pub fn scores_partly(&self) -> bool {
        !self.problem.groups.is_empty() && self.gives_points()
    }

    fn own_checker(&self) -> Option<&JuryProgram> {
        match &self.problem.checker {
            Checker::Program(program) => Some(program),
            Checker::Standard(_) => None,
        }
    }

    /// Whether the checker speaks testlib's protocol before it is adapted.
    pub fn speaks_testlib(&self) -> bool {
        self.own_checker().is_none_or(|checker| checker.protocol == Protocol::Testlib)
    }

    /// Whether a checker has the last word after the interactor.
    pub fn checks_after_interaction(&self) -> bool {
        self.problem.interactor.is_some() && self.own_checker().is_some()
    }

    /// Refuses such a problem, for a judge that runs nothing after an interactor.
    pub fn refuse_checker_after_interaction(&self) -> Result<()> {
        match self.own_checker().filter(|_| self.checks_after_interaction()) {
            Some(checker) => {
                let why = format!("{} runs no checker after an interactor", self.format);
                let help =
                    "move its checks into the interactor, and drop `checker` from problem.toml";
                Err(Error::new(&checker.source, why).help(help.to_owned()))
            }
            None => Ok(()),
        }
    }

    pub fn checker(&self, package: &mut Package) -> Result<Code> {
        match &self.problem.checker {
            Checker::Program(program) => self.prepare(package, program, Role::Checker),
            Checker::Standard(_) if self.problem.interactor.is_some() => Ok(Code::cpp(
                "#include <cstdio>\n\nint main() { std::fputs(\"ok the interactor accepted\\n\", stderr); }\n".to_owned(),
            )),
            Checker::Standard(standard) => {
                let (code, program) = (Code::cpp(standard::cpp(*standard)), JuryProgram::new(STANDARD.into()));
                self.fit(code, &program, Role::Checker)
            }
        }
    }

    pub fn interactor(&self, package: &mut Package) -> Result<Option<Code>> {
        self.problem
            .interactor
            .as_ref()
            .map(|program| self.prepare(package, program, Role::Interactor))
            .transpose()
    }

    /// The spec's validator and the setter's own, with names. Each takes `--group NAME`.
    pub fn validators(&self, package: &mut Package) -> Vec<(String, Code)> {
        let mut codes = Vec::new();
        if let Some(spec) = &self.problem.spec {
            let groups = self.problem.groups.iter();
            let groups: Vec<_> = groups
                .filter_map(|group| Some((&*group.name, &group.require.as_ref()?.filter)))
                .collect();
            let (accept, reject) =
                if self.protocol() == Protocol::Kattis { (42, 43) } else { (0, 3) };
            codes.push(Code::cpp(spec.to_cpp(accept, reject, &groups)));
        }
        for program in &self.problem.validators {
            // No verdict depends on a validator, so the package is of use without it.
            match self.prepare(package, program, Role::Validator) {
                Ok(code) => codes.push(code),
                Err(error) => package.warn(format!(
                    "validator {} is left out: {}",
                    files::name(&error.path),
                    error.message
                )),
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

    /// Adds the validators at the top of the package, and returns their paths.
    pub fn add_validators(&self, package: &mut Package) -> Vec<String> {
        self.validators(package).iter().map(|(name, code)| package.add_code(name, code)).collect()
    }

    /// What the judge speaks. CMS's own protocol is known to the adapter alone.
    pub fn protocol(&self) -> Protocol {
        match self.format {
            Format::Kattis | Format::Icpc | Format::Domjudge => Protocol::Kattis,
            _ => Protocol::Testlib,
        }
    }

    fn prepare(&self, package: &mut Package, program: &JuryProgram, role: Role) -> Result<Code> {
        let (source, include) =
            (program.twin.as_ref().unwrap_or(&program.source), &self.problem.include);
        let (language, bytes) = match sources::extension(source) {
            "cpp" => (Language::Cpp, sources::bundle(source, include, None)?),
            "py" => (Language::Python, sources::bundle(source, include, None)?),
            _ if matches!(self.format, Format::Kattis | Format::Polygon | Format::Dmoj) => {
                return Err(self.needs_twin(source, "only C++ and Python programs"));
            }
            _ => (Language::Binary, self.build_statically(source)?),
        };
        if self.format == Format::Polygon
            && language == Language::Cpp
            && self.speaks_for_itself(program, role)
        {
            // Importers adapt such a program by putting their own testlib.h in the place of ours.
            let bytes = sources::bundle(source, include, Some("testlib.h"))?;
            if let Some(header) = sources::kept_header(&bytes, "testlib.h", source, include) {
                package.add("files/testlib.h", header.as_path());
                return Ok(Code { language, adapted: false, bytes });
            }
        }
        let code = self.fit(Code { language, adapted: false, bytes }, program, role)?;
        let name = files::name(source);
        if language == Language::Python && code.adapted {
            package.warn(format!("{name} needs python3 or pypy3 where the judge runs it"));
        } else if language == Language::Binary {
            package.warn(format!(
                "{name} goes as a binary for {} Linux; a C++ twin runs anywhere",
                std::env::consts::ARCH
            ));
        }
        Ok(code)
    }

    /// Whether the program takes the judge's arguments and gives its exit statuses.
    fn speaks_for_itself(&self, program: &JuryProgram, role: Role) -> bool {
        let takes_groups = || {
            self.problem
                .groups
                .iter()
                .all(|group| group.args_for(program) == ["--group", &group.name])
        };
        program.protocol == self.protocol()
            && program.args.is_empty()
            && (role != Role::Validator || takes_groups())
    }

    /// Adapts and builds the code as far as the judge needs.
    fn fit(&self, code: Code, program: &JuryProgram, role: Role) -> Result<Code> {
        let (judges, is_python) = (role != Role::Validator, code.language == Language::Python);
        let suits = self.speaks_for_itself(program, role)
            && match self.format {
                Format::Cms => false,
                Format::Polygon => !judges && !is_python,
                Format::Plain => true,
                Format::Dmoj => is_python || !self.gives_points(),
                Format::Ejudge => !(is_python || judges && self.gives_points()),
                Format::Kattis | Format::Icpc | Format::Domjudge => {
                    !(judges && (self.gives_points() || self.checks_after_interaction()))
                }
            };
        if suits {
            return Ok(code);
        } else if is_python && self.format == Format::Dmoj {
            return Err(self.needs_twin(
                &program.source,
                "Python only with testlib's protocol and no arguments",
            ));
        } else if is_python && code.bytes.len() > MAX_SCRIPT {
            return Err(self.needs_twin(&program.source, "this in Python only below 128 KiB"));
        }
        let bytes = self.adapt(&code, program, role);
        let unwritable =
            |error| Error::new(&program.source, format!("cannot write its adapter: {error}"));
        let folder = tempfile::tempdir().map_err(unwritable)?;
        let source = folder.path().join("adapted.cpp");
        fs::write(&source, &bytes).map_err(unwritable)?;
        if code.language == Language::Binary || self.format == Format::Cms {
            let bytes = self
                .build_statically(&source)
                .map_err(|error| Error { path: program.source.clone(), ..error })?;
            return Ok(Code { language: Language::Binary, adapted: true, bytes });
        }
        // A clash between the setter's C++ and the adapter must show here, and not on the judge.
        let is_setters = code.language == Language::Cpp && program.source != Path::new(STANDARD);
        if is_setters
            && let Err(BuildError::Compile(message)) =
                self.builder.build(&source, &self.build_options())
        {
            let error = Error::new(
                &program.source,
                format!("it does not compile inside the adapter:\n{message}"),
            );
            return Err(error
                .help("declare its entry point as `int main(int argc, char* argv[])`".to_owned()));
        }
        Ok(Code { language: Language::Cpp, adapted: true, bytes })
    }

    fn build_options(&self) -> BuildOptions {
        BuildOptions {
            include: self.problem.include.clone(),
            trusted: true,
            ..BuildOptions::default()
        }
    }

    fn build_statically(&self, source: &Path) -> Result<Vec<u8>> {
        let program = self.builder.build(source, &self.build_options());
        let program = program.map_err(|error| {
            Error::new(source, format!("cannot build it for {}: {error}", self.format))
        })?;
        match program.static_binary().filter(|_| cfg!(target_os = "linux")) {
            Some(binary) => files::read(binary),
            None => Err(self
                .needs_twin(source, "this only as a static Linux binary, and none could be built")),
        }
    }

    fn needs_twin(&self, source: &Path, takes: &str) -> Error {
        Error::new(source, format!("the {} format takes {takes}", self.format)).help(format!(
            "write it in C++ as well and name that as its twin, as in: checker = {{ source = \"{}\", twin = \"check.cpp\" }}",
            files::name(source)
        ))
    }
}
