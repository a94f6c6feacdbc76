//! A build is reused exactly when nothing that it depends on has changed.

use crate::folder::{Folder, LIMITS, needs, output, run, trusted};
use jurykit_runner::{
    BuildError, BuildOptions, Builder, Containment, Error, Languages, Request, Start, Store, Worker,
};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::{fs, thread};

fn prints(word: &str) -> String {
    format!("int main() {{ __builtin_printf({word}); }}")
}

/// A compiler that notes each time it is started, and builders that use it.
struct Spy(Folder);

impl Spy {
    fn new() -> Spy {
        let spy = Spy(Folder::new());
        spy.install("");
        spy
    }

    fn install(&self, flags: &str) {
        let script = format!("#!/bin/sh\necho >> \"$0.log\"\nexec gcc {flags} \"$@\"");
        fs::set_permissions(self.0.write("spy", script), PermissionsExt::from_mode(0o755)).unwrap();
    }

    fn builder(&self, flag: &str) -> Builder {
        let mut languages = Languages::builtin();
        let spy = self.0.path("spy");
        let table =
            format!("[c]\nbuild = [{spy:?}, '-w', '{flag}', '-o', '{{binary}}', '{{source}}']");
        languages.extend(&table).unwrap();
        Builder::new(Store::new(&self.0.path("cache")), languages, Containment::Off)
    }

    fn starts(&self) -> usize {
        fs::read(self.0.path("spy.log")).unwrap().len()
    }
}

#[test]
fn an_unchanged_source_starts_no_program_even_if_it_is_wrong() {
    needs!("gcc");
    let spy = Spy::new();
    let sources = [spy.0.write("good.c", prints("\"a\"")), spy.0.write("bad.c", "wrong")];
    let build = || {
        let builder = spy.builder("-O1");
        sources.each_ref().map(|it| {
            builder
                .build(it, &BuildOptions::default())
                .map(|it| it.key())
                .map_err(|it| it.to_string())
        })
    };
    let first = build();
    let starts = spy.starts();
    assert!(first[0].is_ok() && first[1].is_err());
    assert_eq!((build(), spy.starts()), (first, starts));
}

#[test]
fn a_new_flag_or_compiler_builds_anew() {
    needs!("gcc");
    let spy = Spy::new();
    let source = spy.0.write("a.c", prints("\"%d\", A + B"));
    let result = |flag| output(run(&spy.builder(flag).build(&source, &trusted()).unwrap(), ""));
    spy.install("-DB=10");
    assert_eq!([result("-DA=1"), result("-DA=2")], ["11", "12"]);
    spy.install("-DB=200");
    assert_eq!(result("-DA=2"), "202");
}

#[test]
#[cfg(target_os = "linux")]
fn without_static_libraries_a_program_is_dynamic_and_still_served_warm() {
    needs!("gcc");
    let spy = Spy::new();
    let source = spy.0.write("a.c", prints("\"a\""));
    spy.install(r#"$(case "$*" in (*-static*) echo -labsent;; esac)"#);
    let program = spy.builder("-O1").build(&source, &trusted()).unwrap();
    assert_eq!(program.static_binary(), None);
    let run = Worker::new(Containment::On)
        .run(&Request { start: Start::Forked, ..Request::new(&program, LIMITS) })
        .unwrap();
    assert_eq!(run.start, Start::Forked);
    assert_eq!(output(run), "a");
}

#[test]
fn a_failure_of_the_machine_is_not_remembered() {
    needs!("gcc");
    let spy = Spy::new();
    let source = spy.0.write("a.c", prints("\"a\""));
    let fault = spy.0.write("spy.fault", "");
    spy.install(r#"$(. "$0.fault")"#);
    let build = || spy.builder("-O1").build(&source, &BuildOptions::default());
    spy.builder("-O1").toolchains();
    fs::write(&fault, "kill -9 $$").unwrap();
    assert!(matches!(build(), Err(BuildError::Io(error)) if error.to_string().contains("SIGKILL")));
    fs::write(&fault, "echo 'as: No space left on device' >&2; echo --no-such-flag").unwrap();
    assert!(matches!(build(), Err(BuildError::Io(_))));
    fs::write(&fault, "").unwrap();
    assert_eq!(output(run(&build().unwrap(), "")), "a");
}

#[test]
fn an_edit_and_its_undoing_are_both_seen() {
    needs!("gcc");
    let folder = Folder::new();
    let programs = ["a", "b", "a"].map(|word| folder.build("a.c", prints(&format!("{word:?}"))));
    assert_eq!(programs.each_ref().map(|it| output(run(it, ""))), ["a", "b", "a"]);
    assert!(programs[0].key() == programs[2].key() && programs[0].key() != programs[1].key());
}

#[test]
fn a_change_to_an_included_file_alone_builds_anew_even_through_a_link() {
    for (tool, main, source, part, content) in [
        (
            "gcc",
            "a.c",
            "#include \"part.h\"\nint main() { __builtin_printf(\"%d\", N); }",
            "part.h",
            "#define N @",
        ),
        (
            "rustc",
            "a.rs",
            "mod part; fn main() { print!(\"{}\", part::N) }",
            "part.rs",
            "pub const N: u8 = @;",
        ),
        (
            "python3",
            "a.py",
            "from lib import outer\nprint(outer.N, end='')",
            "lib/part.py",
            "N = @",
        ),
        (
            "javac",
            "A.java",
            "class A { public static void main(String[] a) { System.out.print(Part.N); } }",
            "Part.java",
            "class Part { static int N = @; }",
        ),
    ] {
        if !jurykit_testing::has(&[tool]) {
            continue;
        }
        let folder = Folder::new();
        folder.write("lib/outer.py", "from .part import N");
        symlink(folder.path("real"), folder.path(part)).unwrap();
        for number in ["1", "2", "1"] {
            folder.write("real", content.replace('@', number));
            assert_eq!(
                output(run(&folder.try_build(main, source, &trusted()).unwrap(), "")),
                number
            );
        }
    }
}

#[test]
fn a_cargo_binary_follows_its_library_and_can_be_served_warm() {
    needs!("cargo");
    let folder = Folder::new();
    folder.write("Cargo.toml", "[package]\nname = 'tools'\nedition = '2024'\n[workspace]");
    let source = r#"fn main() { print!("{} {}", tools::N, std::env::args().nth(1).unwrap()) }"#;
    for number in [1, 2] {
        folder.write("src/lib.rs", format!("pub const N: u8 = {number};"));
        let program = folder.try_build("src/bin/gen-one.rs", source, &trusted()).unwrap();
        let args = [jurykit_runner::Arg::Text("seed")];
        let run = Worker::new(Containment::On)
            .run(&Request { args: &args, start: Start::Forked, ..Request::new(&program, LIMITS) })
            .unwrap();
        assert_eq!(run.start == Start::Forked, cfg!(target_os = "linux"));
        assert_eq!(output(run), format!("{number} seed"));
    }
    assert!(
        folder.refusal("src/bin/gen-one.rs", source, &BuildOptions::default()).contains("tools")
    );
}

fn files_under(folder: &Path) -> Vec<std::path::PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
fn any_file_of_the_cache_may_be_cut_short() {
    needs!("gcc");
    let folder = Folder::new();
    let source = folder.write("a.c", prints("\"a\""));
    let build = || {
        Builder::new(Store::new(&folder.path("cache")), Languages::builtin(), Containment::On)
            .build(&source, &trusted())
            .unwrap()
    };
    let key = build().key();
    for file in files_under(&folder.path("cache")) {
        let bytes = fs::read(&file).unwrap();
        fs::remove_file(&file).unwrap();
        fs::write(&file, &bytes[..bytes.len() / 2]).unwrap();
        let program = build();
        assert_eq!((program.key(), &*output(run(&program, ""))), (key, "a"), "{file:?}");
    }
}

#[test]
fn a_build_evicted_while_in_use_is_an_error_not_a_crash() {
    needs!("python3");
    let folder = Folder::new();
    let program = folder.build("a.py", "print(1)");
    fs::remove_dir_all(folder.path("cache")).unwrap();
    for start in [Start::Fresh, Start::Forked] {
        let error = Worker::new(Containment::On)
            .run(&Request { start, ..Request::new(&program, LIMITS) })
            .unwrap_err();
        assert!(matches!(error, Error::CacheLost), "{error}");
    }
    assert_eq!(output(run(&folder.build("a.py", "print(1)"), "")), "1\n");
}

#[test]
fn sixteen_builders_at_once_all_get_a_program_that_runs() {
    needs!("gcc");
    let folder = Folder::new();
    let sources =
        [0, 1, 2, 3].map(|n| folder.write(&format!("{n}.c"), prints(&format!("\"{n}\""))));
    thread::scope(|scope| {
        for (n, source) in sources.iter().enumerate().cycle().take(16) {
            let builder = Builder::new(
                Store::new(&folder.path("cache")),
                Languages::builtin(),
                Containment::On,
            );
            scope.spawn(move || {
                assert_eq!(
                    output(run(&builder.build(source, &trusted()).unwrap(), "")),
                    n.to_string()
                )
            });
        }
    });
}
