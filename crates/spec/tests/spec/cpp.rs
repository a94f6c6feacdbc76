//! The emitted validator, built by a real compiler and held to the built-in one.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use jurykit_generators::Random;
use jurykit_spec::Filter;

use crate::corpus::{self, TREES, damage, parse};
use crate::derived::DERIVED;
use crate::random_spec::random_spec;
use crate::rounds;

/// Has g++ go through a source, with more `flags`. `None` if g++ is not installed.
fn run_compiler(folder: &Path, source: &str, flags: &[&str]) -> Option<()> {
    fs::write(folder.join("program.cpp"), source).unwrap();
    let mut compiler = Command::new("g++");
    compiler.args(["-std=c++11", "-Wall", "-Wextra", "-pedantic", "-Werror", "program.cpp"]);
    let Ok(output) = compiler.args(flags).current_dir(folder).output() else {
        jurykit_testing::skip("g++ is not installed");
        return None;
    };
    assert!(output.status.success(), "{:.3000}", String::from_utf8_lossy(&output.stderr));
    Some(())
}

pub fn compile(folder: &Path, source: &str) -> Option<PathBuf> {
    let mut flags = vec!["-o", "program"];
    // A program is run thousands of times, and loading libraries would be most of each run.
    if cfg!(target_os = "linux") {
        flags.push("-static");
    }
    run_compiler(folder, source, &flags)?;
    Some(folder.join("program"))
}

/// Fails unless a source is a whole program by itself. A bundle cannot show that.
pub fn assert_compiles_alone(source: &str) {
    run_compiler(tempfile::tempdir().unwrap().path(), source, &["-fsyntax-only"]);
}

fn accepts(program: &Path, arguments: &[&str], input: &[u8]) -> bool {
    let path = program.with_extension("in");
    fs::write(&path, input).unwrap();
    let status = Command::new(program)
        .args(arguments)
        .stdin(File::open(path).unwrap())
        .stderr(Stdio::null())
        .status()
        .unwrap();
    assert!(matches!(status.code(), Some(42 | 43)), "{status}");
    status.code() == Some(42)
}

/// Joins validators, or checkers, into one source, so that one compilation serves them all. They
/// share their support code. The first argument of the program is the index of the one to run.
pub fn bundle(programs: &[String]) -> String {
    let mut support: Vec<&str> = Vec::new();
    let mut own_parts = String::new();
    let mut cases = String::new();
    for (index, program) in programs.iter().enumerate() {
        let start = program.find("struct Record").or(program.rfind("int main")).unwrap();
        let (shared, own) = program.split_at(start);
        for paragraph in shared.split("\n\n") {
            if !support.contains(&paragraph) {
                support.push(paragraph);
            }
        }
        own_parts += &format!("namespace program{index} {{\n{own}}}\n");
        let arguments = if own.contains("int main()") { "" } else { "argc - 1, argv + 1" };
        cases += &format!("case {index}: return program{index}::main({arguments});\n");
    }
    let switch = format!("if (argc > 1) switch (std::atoi(argv[1])) {{\n{cases}}}");
    format!("{}\n{own_parts}int main(int argc, char** argv) {{ {switch} }}\n", support.join("\n"))
}

#[test]
fn a_validator_brings_all_the_support_code_that_it_needs() {
    assert_compiles_alone(&parse(corpus::EVERYTHING).to_cpp(42, 43, &[]));
}

#[test]
fn the_cpp_validator_agrees_on_valid_and_damaged_inputs() {
    let written = corpus::all().chain(DERIVED).map(str::to_owned);
    let sources: Vec<_> = written.chain((0..10 * rounds()).map(random_spec)).collect();
    let folder = tempfile::tempdir().unwrap();
    let validators: Vec<_> = sources.iter().map(|it| parse(it).to_cpp(42, 43, &[])).collect();
    let Some(program) = compile(folder.path(), &bundle(&validators)) else { return };
    let mut random = Random::new(3);
    let mut verdicts = [0; 2];
    for (index, source) in sources.iter().enumerate() {
        let spec = parse(source);
        for seed in 0..if source == corpus::EVERYTHING { 300 } else { 30 } {
            let Ok(mut input) = spec.sample(&Filter::default(), 3 + seed % 30, seed) else { break };
            match seed % 5 {
                0 => {}
                1 | 2 => input = damage(&mut random, &input, b"0123456789 \n-+.\r\0"),
                // Changing one digit keeps the layout, and so tries the rules.
                _ => {
                    let digits: Vec<_> =
                        (0..input.len()).filter(|&at| input[at].is_ascii_digit()).collect();
                    if !digits.is_empty() {
                        input[*random.pick(&digits)] = input[*random.pick(&digits)];
                    }
                }
            }
            let valid = spec.validate(&input).is_ok();
            verdicts[usize::from(valid)] += 1;
            assert_eq!(
                accepts(&program, &[&index.to_string()], &input),
                valid,
                "{source}\n---\n{}",
                input.escape_ascii()
            );
        }
    }
    assert!(verdicts.iter().all(|&count| count > 500), "{verdicts:?}");
}

#[test]
fn a_group_adds_its_conditions_and_any_name_is_safe() {
    let spec = parse(
        &TREES.replace("a[n]", "int[n]").replace("t:", "main:").replace("repeat t", "repeat main"),
    );
    let small = spec.condition("n <= 2 and int > 0").unwrap();
    let odd = "\"odd??/\" группа\\";
    let code = spec.to_cpp(42, 43, &[("small", &small), (odd, &spec.pins("main=2").unwrap())]);
    let folder = tempfile::tempdir().unwrap();
    let Some(program) = compile(folder.path(), &code) else { return };
    let two = b"1\n2\n5 6\n1 2\n";
    let three = b"1\n3\n5 6 7\n1 2\n2 3\n";
    assert!(
        accepts(&program, &["--group", "small"], two)
            && !accepts(&program, &["--testset", "x", "--group", "small"], three)
    );
    assert!(accepts(&program, &[], three) && accepts(&program, &["--group", "other"], three));
    assert!(!accepts(&program, &["--group", odd], two));
}
