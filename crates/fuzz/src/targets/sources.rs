//! The scanners of programs' sources.

use jurykit_audit::mutation::{Combination, Grammar, mutations};
use jurykit_packages::fuzzing;
use jurykit_problem::Problem;
use jurykit_runner::java::Outline;
use jurykit_runner::{Languages, Links, ProgramFiles};

use crate::checkout;
use crate::parts::{self, text};

/// Takes a program's folder. Its main source is looked for, and it is made one file for a judge.
pub fn program(bytes: &[u8]) {
    let temporary = tempfile::tempdir().unwrap();
    let problem = Problem::blank(temporary.path()).unwrap();
    let folder = temporary.path().join("program");
    parts::write_folder(&folder, bytes);
    let languages = Languages::builtin();
    ProgramFiles::is_one_program(&folder, &[], &languages);
    let Ok(files) = ProgramFiles::list(&folder, &[], Links::Follow, &languages) else { return };
    assert!(files.entry().path.is_file());
    _ = fuzzing::bundle(&problem, &files, &languages);
}

/// Takes a source. It goes to every scanner, whatever language that is for.
pub fn source(bytes: &[u8]) {
    let source = text(bytes);
    jurykit_search::numbers_in(&source);
    jurykit_search::words_in(&source).for_each(|word| assert!(source.contains(word)));
    jurykit_runner::starts_by_including_everything(bytes);
    jurykit_runner::prerequisites(bytes);
    fuzzing::seek_scores(&source);
    Outline::of(&source).main_class();
    fuzzing::renamed_java(&source, "right");
}

/// Takes a source, in each language that has mutants. Every mutant differs from it.
pub fn mutation(bytes: &[u8]) {
    let source = text(bytes);
    for grammar in [Grammar::C, Grammar::Rust, Grammar::Python] {
        let all = mutations(grammar, &source);
        for mutation in &all {
            assert_ne!(mutation.apply(&source), source);
            mutation.describe(&source);
        }
        if grammar == Grammar::C {
            for combination in Combination::all(&source, &all) {
                combination.source(&source, &all);
            }
        }
    }
}

pub fn source_seeds() -> Vec<Vec<u8>> {
    checkout::files("crates/problem/templates/grader", &[".cpp", ".java", ".py", ".rs"])
}
