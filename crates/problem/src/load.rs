//! From manifests to a [`Problem`]: checks each value and fills in the defaults.

use std::path::{Path, PathBuf};
use std::time::Duration;

use jurykit_checkers::Standard;
use jurykit_results::Expectation;
use jurykit_spec::Spec;

use crate::error::suggest;
use crate::manifest::{Checks, GroupEntry, Manifest, ProgramEntry, Short, SolutionEntry};
use crate::model::{matches, split};
use crate::task::{SpecChecker, is_spec};
use crate::test_list::file_name;
use crate::toml_file::TomlFile;
use crate::units::{MIB, parse_bytes, parse_time};
use crate::waivers::Waivers;
use crate::{
    Checker, Delivery, Digests, Error, Group, JuryProgram, MANIFEST, OutputCheck, Place, Problem,
    Protocol, Result, Solution, Subset, Task, Translations, contest, delivery, files, grader,
    statement, test_list,
};

impl Problem {
    /// Reads the problem in `folder`.
    pub fn open(folder: &Path) -> Result<Problem> {
        let mut problem = Problem::blank(folder)?;
        let (file, manifest) = TomlFile::read::<Manifest>(&problem.folder.join(MANIFEST))?;
        problem.apply_shared_keys(&file, &manifest)?;

        let spec = problem.folder.join("input.spec");
        if spec.symlink_metadata().is_ok() {
            problem.read_spec(&spec)?;
        }
        problem.titles = Translations::of(&manifest.name);
        problem.statements = statement::find(&problem.folder, "statement")?;
        problem.editorials = statement::find(&problem.folder, "editorial")?;
        problem.digests = Digests::read(&problem.folder)?;
        problem.read_task(&file, &manifest)?;
        problem.graders = grader::read(&file, &manifest)?;
        for Short(entry) in &manifest.validators {
            problem.validators.push(program(&file, "validators", entry)?);
        }
        if let Some(Short(entry)) = &manifest.validator {
            problem.validators.insert(0, program(&file, "validator", entry)?);
        }
        problem.tests = test_list::read(&file, &manifest, &problem)?;
        for (name, entry) in &manifest.groups {
            problem.groups.push(problem.group(&file, name, entry)?);
        }
        problem.read_solutions(&file, &manifest)?;
        problem.read_checks(&file, &manifest.checks)?;
        Ok(problem)
    }

    /// A problem with no manifest: only the defaults, and those of a contest around `folder`.
    pub fn blank(folder: &Path) -> Result<Problem> {
        let folder = folder.canonicalize().map_err(|error| Error::new(folder, error))?;
        let mut problem = Problem {
            id: files::name(&folder),
            folder: folder.clone(),
            titles: Default::default(),
            source: None,
            stated_time_limit: None,
            jury_time_limit: Duration::from_secs(10),
            time_factor: 2.0,
            memory_limit: 256 * MIB,
            output_limit: 64 * MIB,
            input_file: None,
            output_file: None,
            spec: None,
            spec_text: String::new(),
            validators: Vec::new(),
            task: Task::Batch { checker: Checker::Standard(Standard::default()) },
            delivery: Delivery::default(),
            graders: Vec::new(),
            reference: None,
            reference_outputs: None,
            solutions: Vec::new(),
            tests: Vec::new(),
            groups: Vec::new(),
            invalid_inputs: Vec::new(),
            output_checks: Vec::new(),
            include: Vec::new(),
            languages: Vec::new(),
            statements: Vec::new(),
            editorials: Vec::new(),
            digests: Digests::default(),
            waivers: Waivers::default(),
        };
        if let Some(path) = contest::file_around(&folder) {
            let (file, defaults) = contest::read_defaults(&path)?;
            problem.apply_shared_keys(&file, &defaults)?;
        }
        Ok(problem)
    }

    /// Takes the spec from a file.
    pub fn read_spec(&mut self, path: &Path) -> Result<()> {
        self.set_spec(path, files::read_text(path)?)
    }

    /// Takes a text as the input's spec. `path` is what an error names.
    pub fn set_spec(&mut self, path: &Path, text: String) -> Result<()> {
        self.spec = Some(Spec::parse(&text).map_err(|error| in_spec(path, &text, error))?);
        self.spec_text = text;
        Ok(())
    }

    /// Reads the interactor, the checker, and the way in which outputs are delivered.
    fn read_task(&mut self, file: &TomlFile, manifest: &Manifest) -> Result<()> {
        if let Some(Short(entry)) = &manifest.interactor {
            self.task = self.task.with_interactor(program(file, "interactor", entry)?);
        }
        self.settle_checker(manifest)?;
        self.delivery = delivery::read(file, manifest)?;
        self.task = delivery::fit(file, self.delivery, &self.task)?;
        if self.delivery == Delivery::OutputOnly {
            // Contestants run nothing on the judge, so any program here is the jury's.
            self.stated_time_limit = Some(self.jury_time_limit);
        }
        Ok(())
    }

    /// Makes `output.spec` the checker unless the manifest names a checker. Reads a named output spec.
    fn settle_checker(&mut self, manifest: &Manifest) -> Result<()> {
        let output_spec = self.folder.join("output.spec");
        match self.task.checker_program() {
            _ if manifest.checker.is_none() && output_spec.symlink_metadata().is_ok() => {
                self.set_checker(Checker::Program(JuryProgram::new(output_spec)))
            }
            Some(program) => self.set_checker(Checker::Program(program.clone())),
            None => Ok(()),
        }
    }

    /// Sets the checker. If it or its twin is an output spec, that file is read here, so the input's
    /// spec must have been set before.
    pub fn set_checker(&mut self, mut checker: Checker) -> Result<()> {
        if let Checker::Program(program) = &mut checker {
            if is_spec(&program.source) {
                checker = Checker::Spec(self.read_output_spec(&program.source)?);
            } else if let Some(twin) = program.twin.as_deref().filter(|twin| is_spec(twin)) {
                program.twin_spec = Some(self.read_output_spec(twin)?);
            }
        }
        self.task = self.task.with_checker(checker);
        Ok(())
    }

    fn read_output_spec(&self, path: &Path) -> Result<SpecChecker> {
        if !self.task.compares_outputs() {
            let message =
                "an output spec cannot judge an interactive problem, or one of several passes";
            return Err(Error::new(path, message));
        }
        let Some(input) = &self.spec else {
            let error = Error::new(path, "an output spec needs the input's spec, for its names");
            return Err(error.help(
                "put an input.spec in a problem folder; `stress` also takes --spec".to_owned(),
            ));
        };
        let text = files::read_text(path)?;
        let spec = input.parse_output(&text).map_err(|error| in_spec(path, &text, error))?;
        let text = format!("{}\0{text}", self.spec_text).into();
        Ok(SpecChecker { source: path.to_owned(), text, spec: spec.into() })
    }

    fn apply_shared_keys(&mut self, file: &TomlFile, manifest: &Manifest) -> Result<()> {
        let time_limit = file.parse(&["time-limit"], &manifest.time_limit, parse_time)?;
        let jury_time_limit =
            file.parse(&["jury-time-limit"], &manifest.jury_time_limit, parse_time)?;
        let memory_limit = file.parse(&["memory-limit"], &manifest.memory_limit, parse_bytes)?;
        let output_limit = file.parse(&["output-limit"], &manifest.output_limit, parse_bytes)?;
        let input_file = file.parse(&["input-file"], &manifest.input_file, file_name)?;
        let output_file = file.parse(&["output-file"], &manifest.output_file, file_name)?;
        self.stated_time_limit = time_limit.or(self.stated_time_limit);
        self.jury_time_limit = jury_time_limit.unwrap_or(self.jury_time_limit);
        self.memory_limit = memory_limit.unwrap_or(self.memory_limit);
        self.output_limit = output_limit.unwrap_or(self.output_limit);
        self.input_file = input_file.or(self.input_file.take());
        self.output_file = output_file.or(self.output_file.take());
        self.source = manifest.source.clone().or(self.source.take());
        self.time_factor = manifest.time_factor.unwrap_or(self.time_factor);
        if !(1.0..=1000.0).contains(&self.time_factor) {
            return Err(file.error(&["time-factor"], "the factor must be from 1 to 1000"));
        }
        if let Some(Short(entry)) = &manifest.checker {
            let named = Checker::named(&entry.source, file.folder());
            let checker = match named.map_err(|error| file.error(&["checker", "source"], error))? {
                Checker::Program(_) => Checker::Program(program(file, "checker", entry)?),
                standard => standard,
            };
            self.task = self.task.with_checker(checker);
        }
        let named = manifest.include.iter().map(|folder| file.existing(&["include"], folder));
        let include: Vec<PathBuf> =
            named.chain([Ok(file.folder().to_owned())]).collect::<Result<_>>()?;
        self.include.splice(..0, include);
        self.waivers.add(file, &manifest.allow);
        if !manifest.languages.is_empty() {
            self.languages.push((file.path.clone(), manifest.languages.to_string()));
        }
        Ok(())
    }

    fn condition(
        &self,
        file: &TomlFile,
        keys: &[&str],
        text: &Option<String>,
    ) -> Result<Option<Subset>> {
        let Some(text) = text else { return Ok(None) };
        let spec = file.needed_spec(keys, self.spec.as_ref())?;
        let filter = spec.condition(text).map_err(|error| file.spec_error(keys, error))?;
        Ok(Some(Subset { text: text.clone(), filter }))
    }

    fn group_index(&self, file: &TomlFile, keys: &[&str], name: &str) -> Result<usize> {
        let names = || self.groups.iter().map(|group| group.name.as_str());
        names().position(|other| other == name).ok_or_else(|| {
            file.error(keys, format!("there is no earlier group `{name}`"))
                .help(suggest(name, names()))
        })
    }

    fn group(&self, file: &TomlFile, name: &str, entry: &GroupEntry) -> Result<Group> {
        let keys = |key| ["groups", name, key];
        test_list::check_name(name).map_err(|error| file.error(&keys(""), error))?;
        if !(0.0..=1e9).contains(&entry.points) {
            return Err(file.error(&keys("points"), "points must be from 0 to 10^9"));
        }
        let test_names = || self.tests.iter().map(|test| test.name.as_str());
        for pattern in entry.tests.iter().flatten() {
            if !test_names().any(|name| matches(pattern, name)) {
                let error = file.error(&keys("tests"), format!("no test is named `{pattern}`"));
                return Err(error.help(suggest(pattern, test_names())));
            }
        }
        let depends =
            entry.depends.iter().map(|name| self.group_index(file, &keys("depends"), name));
        Ok(Group {
            name: name.to_owned(),
            points: entry.points,
            require: self.condition(file, &keys("require"), &entry.require)?,
            description: Translations::of(&entry.description),
            tests: entry.tests.clone(),
            depends: depends.collect::<Result<_>>()?,
            scoring: entry.scoring,
            validator_args: file.parse(&keys("validator-args"), &entry.validator_args, split)?,
        })
    }

    fn read_solutions(&mut self, file: &TomlFile, manifest: &Manifest) -> Result<()> {
        if let Some(path) = &manifest.reference {
            let reference = file.existing(&["reference"], path)?;
            self.solutions.push(Solution::right(reference.clone()));
            self.reference = Some(reference);
        }
        for (path, Short(entry)) in &manifest.solutions {
            let solution = self.solution(file, path, entry)?;
            if Some(&solution.source) != self.reference.as_ref() {
                self.solutions.push(solution);
            } else if !solution.expect.must_pass() || solution.only.is_some() {
                return Err(file.error(&["solutions", path], "the reference must pass every test"));
            }
        }
        self.reference_outputs = self.reference.take_if(|it| self.delivery.takes_as_outputs(it));
        let names: Vec<String> =
            self.solutions.iter().map(|solution| solution.name.clone()).collect();
        for solution in &mut self.solutions {
            if names.iter().filter(|name| **name == solution.name).count() > 1 {
                let path = solution.source.strip_prefix(&self.folder).unwrap_or(&solution.source);
                solution.name = files::shown(path);
            }
        }
        Ok(())
    }

    fn solution(&self, file: &TomlFile, path: &str, entry: &SolutionEntry) -> Result<Solution> {
        let keys = |key| ["solutions", path, key];
        let scored = entry.score.is_some() || !entry.groups.is_empty();
        if scored && self.groups.is_empty() {
            return Err(file.error(&keys(""), "`score` and `groups` need a `[groups]` table"));
        }
        let groups = entry.groups.iter().map(|(name, expect)| {
            let keys = ["solutions", path, "groups", name];
            let expect = expect.parse().map_err(|error| file.error(&keys, error))?;
            Ok((self.group_index(file, &keys, name)?, expect))
        });
        let default = if scored { Expectation::anything() } else { Expectation::accepted() };
        Ok(Solution {
            expect: file.parse(&keys("expect"), &entry.expect, str::parse)?.unwrap_or(default),
            also: file.parse(&keys("also"), &entry.also, str::parse)?,
            only: self.condition(file, &keys("only"), &entry.only)?,
            score: entry.score,
            groups: groups.collect::<Result<_>>()?,
            ..Solution::right(file.existing(&keys(""), path)?)
        })
    }

    fn read_checks(&mut self, file: &TomlFile, checks: &Checks) -> Result<()> {
        for path in &checks.invalid_inputs {
            let path = file.existing(&["checks", "invalid-inputs"], path)?;
            let inputs = if path.is_dir() { files::inputs_in(&path)? } else { vec![path] };
            self.invalid_inputs.extend(inputs);
        }
        for (key, entries, accepted) in [
            ("rejected-outputs", &checks.rejected_outputs, false),
            ("accepted-outputs", &checks.accepted_outputs, true),
        ] {
            let existing = |path: &String| file.existing(&["checks", key], path);
            for entry in entries {
                let input = existing(&entry.input)?;
                let output = existing(&entry.output)?;
                let answer = entry.answer.as_ref().map(existing).transpose()?;
                let answer = answer.or_else(|| test_list::answer_beside(&input));
                self.output_checks.push(OutputCheck { input, output, answer, accepted });
            }
        }
        Ok(())
    }
}

fn in_spec(path: &Path, text: &str, error: jurykit_spec::Error) -> Error {
    Error::new(path, error.message).at(Place::new(text, error.line, error.column)).help(error.help)
}

fn program(file: &TomlFile, key: &str, entry: &ProgramEntry) -> Result<JuryProgram> {
    let protocol = file.parse(&[key, "protocol"], &entry.protocol, |name| match name {
        "testlib" => Ok(Protocol::Testlib),
        "kattis" => Ok(Protocol::Kattis),
        "cms" if matches!(key, "checker" | "interactor") => Ok(Protocol::Cms),
        "cms" => Err("CMS has no protocol for validators"),
        _ => Err("the protocol is `testlib`, `kattis` or `cms`"),
    })?;
    let full_score = test_list::full_score(file, &[key, "full-score"], entry.full_score)?;
    let plain = JuryProgram::new(file.existing(&[key, "source"], &entry.source)?);
    if key != "checker" && entry.twin.as_ref().is_some_and(|twin| is_spec(Path::new(twin))) {
        return Err(file.error(&[key, "twin"], "only a checker's twin can be an output spec"));
    }
    if key != "interactor" && entry.first_pass_only {
        return Err(file.error(&[key, "first-pass-only"], "only an interactor has this key"));
    }
    Ok(JuryProgram {
        protocol: protocol.unwrap_or(plain.protocol),
        args: file.parse(&[key, "args"], &entry.args, split)?.unwrap_or_default(),
        twin: entry.twin.as_ref().map(|twin| file.existing(&[key, "twin"], twin)).transpose()?,
        full_score: full_score.unwrap_or(plain.full_score),
        full_pc: full_score.unwrap_or(plain.full_pc),
        partial_scores: entry.partial_scores,
        first_pass_only: entry.first_pass_only,
        ..plain
    })
}
