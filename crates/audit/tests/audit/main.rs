//! Audits of small problems, through real compilers.

mod checkers;
mod mutants;
mod validators;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jurykit_audit::{Options, audit};
use jurykit_engine::{Session, Settings, with_jury};
use jurykit_problem::Problem;
use jurykit_results::{AuditResult, Hole};
use jurykit_runner::{Containment, Stop};
use tempfile::TempDir;

/// A problem folder, with a cache of its own.
struct Fixture(TempDir);

impl Fixture {
    /// `None` if a tool is missing, which only CI takes for a failure.
    fn new(tools: &[&str], files: &[(&str, &str)]) -> Option<Fixture> {
        if !jurykit_testing::has(tools) {
            return None;
        }
        let fixture = Fixture(tempfile::tempdir().unwrap());
        // These problems have a few tests each, which are not meant to reach the bounds.
        fixture.write("../contest.toml", "allow = [\"unreached-bound\"]\n");
        files.iter().for_each(|(name, text)| fixture.write(name, text));
        Some(fixture)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("задача (1)").join(name)
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn audit(&self) -> AuditResult {
        self.audit_with(Options::default())
    }

    /// Unless a time is given, there is so much that a loaded machine changes nothing.
    fn audit_with(&self, options: Options) -> AuditResult {
        let settings = Settings {
            cache: self.0.path().join("cache"),
            jobs: 2,
            containment: Containment::On,
            sanitize: false,
            languages: None,
        };
        let session = Session::new(settings, Stop::new(), |_| {});
        let problem = Problem::open(&self.path("")).unwrap();
        let options = Options { time: options.time.or(Some(Duration::from_secs(3600))), ..options };
        let mut result = AuditResult::default();
        with_jury(&session, &problem, |jury| audit(jury, &options, &mut result)).unwrap();
        result
    }
}

/// A reference with no mutants: its code is all in `right.h`.
const RIGHT: (&str, &str) = ("right.c", "#include \"right.h\"\n");

fn manifest(keys: &str, reference: &str) -> String {
    format!("format = 1\n{keys}\nreference = \"{reference}\"\n")
}

fn shipped(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)).unwrap()
}

fn rules(holes: &[Hole]) -> Vec<&str> {
    holes.iter().map(|hole| &hole.rule[..]).collect()
}

fn notices(audit: &AuditResult) -> Vec<&str> {
    audit.notices.iter().map(|notice| notice.kind.name()).collect()
}

#[track_caller]
fn assert_clean(audit: &AuditResult) {
    assert!(audit.holes.is_empty() && audit.suspicions.is_empty(), "{audit:#?}");
}
