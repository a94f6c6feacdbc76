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

pub fn compile(folder: &Path, source: &str) -> Option<PathBuf> {
    let path = folder.join("validator.cpp");
    let program = folder.join("validator");
    fs::write(&path, source).unwrap();
    let flags = ["-std=c++11", "-Wall", "-Wextra", "-pedantic", "-Werror", "-o"];
    let Ok(output) = Command::new("g++").args(flags).arg(&program).arg(&path).output() else {
        jurykit_testing::skip("g++ is not installed");
        return None;
    };
    assert!(output.status.success(), "{:.3000}", String::from_utf8_lossy(&output.stderr));
    Some(program)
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

/// One compilation serves many specs: the formats share their support code, and run by number.
fn bundle(sources: &[String]) -> String {
    let mut support: Vec<String> = Vec::new();
    let mut formats = String::new();
    let mut cases = String::new();
    for (index, source) in sources.iter().enumerate() {
        let validator = parse(source).to_cpp(42, 43, &[]);
        let (own_support, main) = validator.rsplit_once("int main").unwrap();
        for paragraph in own_support.split("\n\n").map(str::to_owned) {
            if !support.contains(&paragraph) {
                support.push(paragraph);
            }
        }
        formats += &format!("int format{index}{main}");
        cases += &format!("case {index}: return format{index}();\n");
    }
    let code = support.join("\n") + &formats;
    format!("{code}int main(int, char** argv) {{ switch (std::atoi(argv[1])) {{\n{cases}}} }}\n")
}

#[test]
fn a_validator_brings_all_the_support_code_that_it_needs() {
    let folder = tempfile::tempdir().unwrap();
    for source in
        corpus::all().skip_while(|&source| source != corpus::EVERYTHING).take(rounds() as usize)
    {
        let spec = parse(source);
        let Some(program) = compile(folder.path(), &spec.to_cpp(42, 43, &[])) else { return };
        assert!(accepts(&program, &[], &spec.generate(&Filter::default(), 1).unwrap()));
    }
}

#[test]
fn the_cpp_validator_agrees_on_valid_and_damaged_inputs() {
    let written = corpus::all().chain(DERIVED).map(str::to_owned);
    let sources: Vec<_> = written.chain((0..10 * rounds()).map(random_spec)).collect();
    let folder = tempfile::tempdir().unwrap();
    let Some(program) = compile(folder.path(), &bundle(&sources)) else { return };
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
