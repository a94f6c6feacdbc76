//! What a program and its compiler cannot do. Each refusal is paired with a success
//! without containment, to show that the attempt was real.

use crate::folder::{Folder, LIMITS, needs, output, text, this_test, trusted};
use jurykit_runner::{Arg, BuildOptions, Containment, Request, Start, Worker, protections};
use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::{env, fs, process};

const NOBODY: u32 = 65534;

fn can_contain() -> bool {
    let missing = protections().into_iter().find(|it| !it.available && it.name != "stack limit");
    if let Some(protection) = &missing {
        jurykit_testing::skip(&format!("this system lacks {}", protection.name));
    }
    missing.is_none()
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
    let folder = Folder::new();
    let program = folder.build("trespasser.c", include_str!("programs/trespasser.c"));
    let answer = folder.write("tests/1.ans", "42");
    let tests = folder.path("tests");
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = server.local_addr().unwrap().port().to_string();
    let pid = process::id().to_string();
    let args = [answer.to_str().unwrap(), tests.to_str().unwrap(), &port, &pid].map(Arg::Text);
    let attempt = |containment, start| {
        let run = Worker::new(containment)
            .run(&Request { args: &args, start, ..Request::new(&program, LIMITS) })
            .unwrap();
        assert_eq!(run.start, start);
        output(run)
    };
    let allowed = "scratch self-signal threads ";
    assert_eq!(attempt(Containment::On, Start::Fresh), allowed);
    assert_eq!(attempt(Containment::On, Start::Forked), allowed);
    let refused = "read list write truncate chmod create link proc tcp udp signal signal-parent \
                   sigio prlimit fork many-threads ";
    assert_eq!(attempt(Containment::Off, Start::Fresh), format!("{allowed}{refused}"));
    again_as_an_ordinary_user();
}

#[test]
fn a_c_compiler_cannot_include_an_answer() {
    needs!("gcc");
    if !can_contain() {
        return;
    }
    let folder = Folder::new();
    let answer = folder.write("1.ans", "42");
    let include = format!("int answer =\n#include \"{}\"\n; int main() {{}}", answer.display());
    let embed =
        format!(r#"asm(".data; .incbin \"{}\"; .text"); int main() {{}}"#, answer.display());
    for source in [include, embed] {
        assert!(folder.refusal("a.c", &source, &BuildOptions::default()).contains("1.ans"));
        folder.try_build("a.c", &source, &trusted()).unwrap();
    }
    again_as_an_ordinary_user();
}

#[test]
fn rustc_can_include_neither_an_answer_nor_the_environment() {
    if !can_contain() {
        return;
    }
    let folder = Folder::new();
    let source = format!("fn main() {{ include_str!({:?}); }}", folder.write("1.ans", "42"));
    assert!(
        folder.refusal("a.rs", &source, &BuildOptions::default()).contains("Permission denied")
    );
    folder.try_build("a.rs", &source, &trusted()).unwrap();
    let spy = r#"fn main() { env!("CARGO_MANIFEST_DIR"); }"#;
    assert!(folder.refusal("b.rs", spy, &BuildOptions::default()).contains("not defined"));
}

#[test]
fn a_compiler_has_limits_of_time_and_memory() {
    let folder = Folder::with_languages("[probe]\nextensions = ['probe']\nbuild = 'sh {source}'");
    let limits =
        folder.refusal("a.probe", "ulimit -t; ulimit -d; exit 1", &BuildOptions::default());
    assert_eq!(limits, format!("31\n{}", 2 << 20));
}
