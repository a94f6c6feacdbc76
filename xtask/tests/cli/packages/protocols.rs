//! Stand-ins for the judges that do not run locally: each builds and calls a package's programs
//! as that judge's source or documentation says that it does.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use super::{Package, succeed, text};

/// The formats that are judged here.
pub const STOOD_IN_FOR: [&str; 4] = ["domjudge", "ejudge", "cms", "plain"];

/// A test's share of its points, or `None` if the judge would blame the jury.
pub type Share = Option<f64>;

/// What a judge tells its programs of one test, besides its files.
#[derive(Default)]
pub struct Setting {
    /// Further arguments, in Kattis's protocol.
    pub flags: Vec<String>,
    /// What ejudge tells a scoring checker that the test is worth.
    pub max_score: Option<String>,
}

pub fn compile(source: &Path, binary: &Path, standard: &str) -> PathBuf {
    succeed(Command::new("g++").arg(format!("-std={standard}")).arg(source).arg("-o").arg(binary));
    binary.to_owned()
}

pub struct Judge {
    pub package: Package,
    /// Inputs and answers, in the order that they run.
    pub tests: Vec<[PathBuf; 2]>,
    checker: PathBuf,
    interactor: PathBuf,
}

impl Judge {
    pub fn install(package: Package) -> Judge {
        let path = |name: &str| package.root.join(name);
        let pairs = |folder: &str, input: &str, answer: &str| -> Vec<[PathBuf; 2]> {
            let names = package.list(folder);
            let stems = names.iter().filter_map(|name| name.strip_suffix(answer));
            stems
                .map(|stem| [input, answer].map(|end| path(&format!("{folder}/{stem}{end}"))))
                .collect()
        };
        let (tests, checker, interactor) = match package.format {
            "domjudge" => {
                let program = install_for_domjudge(&package);
                (pairs("data", ".in", ".ans"), program.clone(), program)
            }
            "icpc" => {
                let program = build_program(&package, &path("output_validator"));
                (pairs("data", ".in", ".ans"), program.clone(), program)
            }
            "cms" => {
                let has_manager = path("check/manager").exists();
                assert!(!has_manager || path("sol").is_dir(), "its loader lists that folder");
                let count =
                    setting(&package.read("task.yaml"), "n_input:").unwrap().parse().unwrap();
                let test = |index: usize| {
                    ["input", "output"].map(|kind| path(&format!("{kind}/{kind}{index}.txt")))
                };
                ((0..count).map(test).collect(), path("check/checker"), path("check/manager"))
            }
            "ejudge" => {
                succeed(Command::new("make").arg("CXXFLAGS=-DEJUDGE").current_dir(&package.root));
                let config = package.read("problem.cfg");
                let command = |key| path(&setting(&config, key).unwrap_or_default());
                assert_eq!(
                    config.contains("interactor_cmd"),
                    config.contains("ignore_sigpipe = 1")
                );
                assert_eq!(setting(&config, "use_corr =").unwrap(), "1");
                assert_eq!(setting(&config, "corr_pat =").unwrap(), "%02d.a");
                (pairs("tests", "", ".a"), command("check_cmd ="), command("interactor_cmd ="))
            }
            _ => {
                let notes = package.read("README.txt");
                let program = |key| match setting(&notes, key).unwrap_or_default() {
                    name if name.ends_with(".cpp") => {
                        compile(&path(&name), &path(&name).with_extension(""), "c++11")
                    }
                    name => path(&name),
                };
                (pairs("tests", "", ".a"), program("checker:"), program("interactor:"))
            }
        };
        Judge { package, tests, checker, interactor }
    }

    fn scratch(&self, name: &str) -> PathBuf {
        self.package.scratch.path().join(name)
    }

    fn call(&self, program: &Path) -> Command {
        let is_python = program.extension().is_some_and(|extension| extension == "py");
        let mut command = Command::new(if is_python { Path::new("python3") } else { program });
        command.args(is_python.then_some(program)).current_dir(self.package.scratch.path());
        command
    }

    fn feedback_folder(&self) -> PathBuf {
        fs::remove_dir_all(self.scratch("feedback")).ok();
        fs::create_dir(self.scratch("feedback")).unwrap();
        self.scratch("feedback")
    }

    /// The number in a file that the last run has left for the judge.
    pub fn feedback(&self, name: &str) -> Option<f64> {
        Some(fs::read_to_string(self.scratch("feedback").join(name)).ok()?.trim().parse().unwrap())
    }

    fn speaks_kattis(&self) -> bool {
        matches!(self.package.format, "domjudge" | "icpc")
    }

    fn share(&self, run: &Output) -> Share {
        match (self.package.format, run.status.code()?) {
            ("cms", 0) => String::from_utf8_lossy(&run.stdout).trim().parse().ok(),
            ("domjudge" | "icpc", 42) | ("ejudge" | "plain", 0) => Some(1.0),
            ("domjudge" | "icpc", 43) | ("ejudge" | "plain", 1 | 2) | ("ejudge", 4 | 5) => {
                Some(0.0)
            }
            ("plain", 7) => points(run)?.parse().ok(),
            _ => None,
        }
    }

    pub fn check(&self, test: usize, output: &[u8]) -> Share {
        self.check_with(test, output, &Setting::default())
    }

    fn check_with(&self, test: usize, output: &[u8], how: &Setting) -> Share {
        let [input, answer] = &self.tests[test];
        let file = self.scratch("output");
        fs::write(&file, output).unwrap();
        let mut checker = self.call(&self.checker);
        match self.package.format {
            "domjudge" | "icpc" => checker
                .args([input, answer, &self.feedback_folder()])
                .args(&how.flags)
                .stdin(File::open(file).unwrap()),
            "cms" => checker.args([input, answer, &file]),
            _ => checker.args([input, &file, answer]),
        };
        let run = checker
            .envs(how.max_score.iter().map(|most| ("EJUDGE_MAX_SCORE", most)))
            .output()
            .unwrap();
        match &how.max_score {
            // ejudge reads a whole number, and only at the very start of what is printed.
            Some(most) if run.status.code() == Some(7) => {
                let points: u32 = points(&run)?.parse().ok()?;
                Some(f64::from(points) / most.parse::<f64>().unwrap().max(1.0))
            }
            _ => self.share(&run),
        }
    }

    fn interact_by_fifos(&self, test: usize, solution: &Path) -> Share {
        let folder = self.feedback_folder();
        let fifos = ["from-solution", "to-solution"].map(|name| folder.join(name));
        succeed(Command::new("mkfifo").args(&fifos));
        let mut shell = Command::new("sh");
        let mut solution =
            shell.args(["-c", r#""$0" < "$2" > "$1""#]).arg(solution).args(&fifos).spawn().unwrap();
        let input = File::open(&self.tests[test][0]).unwrap();
        let run = self.call(&self.interactor).args(&fifos).stdin(input).output().unwrap();
        solution.wait().unwrap();
        self.share(&run)
    }

    fn interact(&self, test: usize, solution: &Path, how: &Setting) -> Share {
        let [input, answer] = &self.tests[test];
        let said = self.scratch("said");
        let mut interactor = self.call(&self.interactor);
        let mut solution =
            Command::new(solution).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        if self.speaks_kattis() {
            interactor.args([input, answer, &self.feedback_folder()]).args(&how.flags);
        } else {
            interactor.args([input, &said, answer]);
        }
        let run = interactor
            .stdin(solution.stdout.take().unwrap())
            .stdout(solution.stdin.take().unwrap())
            .output()
            .unwrap();
        drop(interactor);
        solution.wait().unwrap();
        match self.share(&run) {
            Some(1.0) if !self.speaks_kattis() => {
                self.check_with(test, &fs::read(said).unwrap(), how)
            }
            share => share,
        }
    }

    /// A solution's share of a test. In Kattis's protocol that is all or nothing, and any score is
    /// in the feedback. The jury must not be at fault.
    pub fn run(&self, test: usize, solution: &Path, how: &Setting) -> f64 {
        let share = if !self.is_interactive() {
            let input = File::open(&self.tests[test][0]).unwrap();
            self.check_with(
                test,
                &Command::new(solution).stdin(input).output().unwrap().stdout,
                how,
            )
        } else if self.package.format == "cms" {
            self.interact_by_fifos(test, solution)
        } else {
            self.interact(test, solution, how)
        };
        share.unwrap_or_else(|| panic!("{}: the jury failed on test {test}", self.package.format))
    }

    /// Whether a solution passes every test.
    pub fn accepts(&self, solution: &Path) -> bool {
        (0..self.tests.len()).all(|test| self.run(test, solution, &Setting::default()) == 1.0)
    }

    pub fn is_interactive(&self) -> bool {
        match self.package.format {
            "domjudge" => {
                self.package.read("problem.yaml").contains("\nvalidation: custom interactive\n")
            }
            "icpc" => self.package.read("problem.yaml").contains("\n- interactive\n"),
            _ => self.interactor.is_file(),
        }
    }
}

/// The word after `points`, if that is what a program says first.
fn points(run: &Output) -> Option<String> {
    Some(text(run).strip_prefix("points ")?.split_whitespace().next()?.to_owned())
}

/// The value on the line that starts with `key`, without quotes.
pub fn setting(text: &str, key: &str) -> Option<String> {
    text.lines()
        .find_map(|line| Some(line.trim().strip_prefix(key)?.trim().trim_matches('"').to_owned()))
}

/// Holds the package to the rules of DOMjudge's importer, and builds its one output validator.
fn install_for_domjudge(package: &Package) -> PathBuf {
    assert!(package.root.ends_with("unpacked"), "the settings must be at the archive's root");
    let seconds = setting(&package.read("domjudge-problem.ini"), "timelimit =").unwrap();
    assert!(seconds.parse::<f64>().unwrap() > 0.0);
    let validation = setting(&package.read("problem.yaml"), "validation:").unwrap();
    assert!(["custom", "custom interactive"].contains(&&*validation), "{validation}");
    let data = package.list("data");
    for stem in data.iter().filter_map(|name| name.strip_suffix(".in")) {
        assert!(data.contains(&format!("{stem}.ans")), "{stem} would be dropped");
    }
    for yaml in data.iter().filter(|name| name.ends_with(".yaml")) {
        let flags = setting(&package.read(&format!("data/{yaml}")), "grader_flags:").unwrap();
        assert!(
            flags
                .split(' ')
                .all(|flag| ["sum", "min", "max", "avg", "ignore_sample"].contains(&flag)),
            "{flags}"
        );
    }
    assert!(
        package
            .list("problem_statement")
            .iter()
            .all(|name| name == "problem.html" || name == "problem.pdf")
    );

    // It flattens the program's folder, and makes only `build` and `run` executable.
    let folder = package.scratch.path().join("executable");
    let files = package.list("output_validators");
    fs::create_dir(&folder).unwrap();
    for file in &files {
        let bytes = fs::read(package.root.join("output_validators").join(file)).unwrap();
        fs::write(folder.join(file.split_once('/').unwrap().1), bytes).unwrap();
    }
    build_program(package, &folder)
}

/// Builds a folder that holds one program, as judges of Kattis's family do.
fn build_program(package: &Package, folder: &Path) -> PathBuf {
    if folder.join("build").exists() {
        succeed(Command::new("sh").arg("./build").current_dir(folder));
        return folder.join("run");
    }
    let source = fs::read_dir(folder).unwrap().next().unwrap().unwrap().path();
    if source.extension().unwrap() == "py" {
        return source;
    }
    compile(&source, &package.scratch.path().join("run"), "gnu++20")
}
