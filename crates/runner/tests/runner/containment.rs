//! What a program and its compiler cannot do. Each refusal is paired with a success
//! without containment, to show that the attempt was real.

use crate::bench::{Bench, LIMITS, available, needs, output, text, this_test, trusted};
use jurykit_runner::{Arg, BuildOptions, Request, Worker, protections};
use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::{env, fs, process};

const NOBODY: u32 = 65534;

fn can_contain() -> bool {
    protections()
        .iter()
        .filter(|it| it.name != "stack limit")
        .all(|it| available(it.name, it.available))
}

/// If we are root, runs the calling test again as an ordinary user.
fn again_as_an_ordinary_user() {
    let folder = tempfile::tempdir().unwrap();
    if fs::metadata(&folder).unwrap().uid() != 0 {
        return;
    }
    fs::set_permissions(&folder, PermissionsExt::from_mode(0o755)).unwrap();
    // Copied by another process, so that no fork of this one holds it open for writing.
    let copy = folder.path().join("tests");
    assert!(
        process::Command::new("cp")
            .arg(env::current_exe().unwrap())
            .arg(&copy)
            .status()
            .unwrap()
            .success()
    );
    let mut command = this_test(copy);
    let result = command.uid(NOBODY).gid(NOBODY).current_dir(&folder).output().unwrap();
    assert!(text(&result.stdout).contains("1 passed"), "{}", text(&result.stderr));
}

#[test]
fn a_program_reaches_nothing_beyond_its_scratch_folder() {
    needs!("gcc");
    if !can_contain() {
        return;
    }
    let bench = Bench::new();
    let program = bench.build("trespasser.c", include_str!("programs/trespasser.c"));
    let (answer, folder) = (bench.write("tests/1.ans", "42"), bench.path("tests"));
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let (port, pid) = (server.local_addr().unwrap().port().to_string(), process::id().to_string());
    let args = [answer.to_str().unwrap(), folder.to_str().unwrap(), &port, &pid].map(Arg::Text);
    let attempt = |sandbox, warm| {
        let run = Worker::new(sandbox)
            .run(&Request { args: &args, warm, ..Request::new(&program, LIMITS) })
            .unwrap();
        assert_eq!(run.warm, warm);
        output(run)
    };
    let allowed = "scratch self-signal threads ";
    assert_eq!(attempt(true, false), allowed);
    assert_eq!(attempt(true, true), allowed);
    let refused = "read list write truncate chmod create link proc tcp udp signal signal-parent \
                   sigio prlimit fork many-threads ";
    assert_eq!(attempt(false, false), format!("{allowed}{refused}"));
    again_as_an_ordinary_user();
}

#[test]
fn a_c_compiler_cannot_include_an_answer() {
    needs!("gcc");
    if !can_contain() {
        return;
    }
    let bench = Bench::new();
    let answer = bench.write("1.ans", "42");
    let include = format!("int answer =\n#include \"{}\"\n; int main() {{}}", answer.display());
    let embed =
        format!(r#"asm(".data; .incbin \"{}\"; .text"); int main() {{}}"#, answer.display());
    for source in [include, embed] {
        assert!(bench.refusal("a.c", &source, &BuildOptions::default()).contains("1.ans"));
        bench.try_build("a.c", &source, &trusted()).unwrap();
    }
    again_as_an_ordinary_user();
}

#[test]
fn rustc_can_include_neither_an_answer_nor_the_environment() {
    if !can_contain() {
        return;
    }
    let bench = Bench::new();
    let source = format!("fn main() {{ include_str!({:?}); }}", bench.write("1.ans", "42"));
    assert!(bench.refusal("a.rs", &source, &BuildOptions::default()).contains("Permission denied"));
    bench.try_build("a.rs", &source, &trusted()).unwrap();
    let spy = r#"fn main() { env!("CARGO_MANIFEST_DIR"); }"#;
    assert!(bench.refusal("b.rs", spy, &BuildOptions::default()).contains("not defined"));
}

#[test]
fn a_compiler_has_limits_of_time_and_memory() {
    let bench = Bench::with_languages("[probe]\nextensions = ['probe']\nbuild = 'sh {source}'");
    let limits = bench.refusal("a.probe", "ulimit -t; ulimit -d; exit 1", &BuildOptions::default());
    assert_eq!(limits, format!("30\n{}", 2 << 20));
}
