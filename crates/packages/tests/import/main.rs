//! Each test lays out a package, imports it, and reads the result back as a problem.

mod archives;
mod cms;
mod generators;
mod kattis;
mod losses;
mod plain;
mod polygon;
mod scoring;
mod task_types;
mod tps;

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use jurykit_packages::{Imported, OnLoss, import};
use jurykit_problem::{Checker, MANIFEST, Origin, Overrides, Problem, Task};
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const NEW: &str = "problem_format_version: 2025-09\n";
const ONE_TEST: &str = "<tests><test/></tests>";

/// Paths and contents. A content of `-> TARGET` makes a link.
type Files<'a> = [(&'a str, &'a str)];

/// A folder with a package in it, and room for the problem.
struct Bench {
    folder: TempDir,
    package: PathBuf,
    out: PathBuf,
}

struct Outcome {
    imported: Imported,
    problem: Problem,
    _bench: Bench,
}

impl Bench {
    fn new(name: &str) -> Bench {
        let folder = tempfile::tempdir().unwrap();
        let package = folder.path().join(name);
        let out = folder.path().join("my problems/задача (1)");
        Bench { folder, package, out }
    }

    fn folder(files: &Files) -> Bench {
        let bench = Bench::new("package");
        for (path, content) in files {
            match content.strip_prefix("-> ") {
                Some(target) => std::os::unix::fs::symlink(target, bench.place(path)).unwrap(),
                None => fs::write(bench.place(path), content).unwrap(),
            }
        }
        bench
    }

    fn zip(files: &Files) -> Bench {
        let bench = Bench::new("package.zip");
        fs::write(&bench.package, zipped(files)).unwrap();
        bench
    }

    /// A path in the package, with its folders made.
    fn place(&self, path: &str) -> PathBuf {
        let path = self.package.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    #[track_caller]
    fn import(self) -> Outcome {
        self.import_with(OnLoss::Stop)
    }

    #[track_caller]
    fn import_with(self, on_loss: OnLoss) -> Outcome {
        match import(&self.package, &self.out, on_loss) {
            Ok(imported) => {
                Outcome { imported, problem: Problem::open(&self.out).unwrap(), _bench: self }
            }
            Err(error) => panic!("{error}"),
        }
    }

    /// The import must stop with these words, and report them once losses are allowed.
    #[track_caller]
    fn loses(self, words: &str) -> Outcome {
        self.refuses(words);
        self.refuses("--allow-loss");
        let outcome = self.import_with(OnLoss::Allow);
        outcome.reports(words, "");
        outcome
    }

    /// The import must fail with these words, and leave nothing behind.
    #[track_caller]
    fn refuses(&self, words: &str) {
        let error = import(&self.package, &self.out, OnLoss::Stop).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
        assert_eq!(fs::read_dir(self.folder.path()).unwrap().count(), 1);
    }
}

fn zipped(files: &Files) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in files {
        if let Some(target) = content.strip_prefix("-> ") {
            zip.add_symlink(*path, target, SimpleFileOptions::default()).unwrap();
        } else {
            zip.start_file(*path, SimpleFileOptions::default()).unwrap();
            zip.write_all(content.as_bytes()).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

/// A Kattis package with one test, this `problem.yaml` and these further files.
fn kattis(yaml: &str, more: &Files) -> Bench {
    let base = [("problem.yaml", yaml), ("data/secret/1.in", "1\n"), ("data/secret/1.ans", "2\n")];
    Bench::folder(&[&base, more].concat())
}

/// A Polygon package whose testset holds `testset` and whose `<problem>` also holds `rest`.
fn polygon(testset: &str, rest: &str, files: &Files) -> Bench {
    let xml = format!(
        r#"<?xml version="1.0" encoding="utf-8"?>
        <problem><names><name language="russian" value="A &amp; &quot;B&quot;"/></names>
        <judging input-file="sum.in" output-file=""><testset name="tests">
          <time-limit>1500</time-limit><memory-limit>268435456</memory-limit>
          <input-path-pattern>tests/%02d</input-path-pattern>
          <answer-path-pattern>tests/%02d.a</answer-path-pattern>{testset}
        </testset></judging>{rest}</problem>"#
    );
    Bench::zip(&[&[("problem.xml", xml.as_str()), ("tests/01", "1\r\n")], files].concat())
}

impl Outcome {
    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.problem.folder.join(path)).unwrap()
    }

    fn manifest(&self) -> String {
        self.read(MANIFEST)
    }

    /// Each test as `NAME: INPUT > ANSWER`.
    fn tests(&self) -> Vec<String> {
        let text =
            |path: &Path| fs::read_to_string(path).unwrap().trim_end_matches('\n').to_owned();
        let tests = self.problem.tests.iter().map(|test| {
            let input = match &test.origin {
                Origin::File(path) => text(path),
                Origin::Run(command) => format!("{:?}", command.args),
                Origin::Spec { .. } => unreachable!("an import writes no spec"),
            };
            format!(
                "{}: {input} > {}",
                test.name,
                test.answer.as_deref().map_or("?".to_owned(), text)
            )
        });
        tests.collect()
    }

    /// Each group as `NAME POINTS SCORING TESTS DEPENDENCIES`.
    fn groups(&self) -> Vec<String> {
        let groups = self.problem.groups.iter().map(|group| {
            let tests = group.tests.as_ref().unwrap().join(",");
            format!(
                "{} {} {:?} {tests} {:?}",
                group.name, group.points, group.scoring, group.depends
            )
        });
        groups.collect()
    }

    /// One of the tests' overrides, for each test.
    fn overrides<T>(&self, pick: impl Fn(&Overrides) -> T) -> Vec<T> {
        self.problem.tests.iter().map(|test| pick(&test.overrides)).collect()
    }

    fn standard_checker(&self) -> String {
        match &self.problem.task {
            Task::Batch { checker: Checker::Standard(standard) } => standard.to_string(),
            other => panic!("the task is {other:?}"),
        }
    }

    #[track_caller]
    fn has_line(&self, line: &str) {
        assert!(self.manifest().lines().any(|other| other == line), "{}", self.manifest());
    }

    /// One line of the report must have both texts.
    #[track_caller]
    fn reports(&self, what: &str, why: &str) {
        let dropped = &self.imported.dropped;
        assert!(
            dropped.iter().any(|line| line.contains(what) && line.contains(why)),
            "{dropped:#?}"
        );
    }
}
