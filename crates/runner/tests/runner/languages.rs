//! The table of languages.

use crate::folder::{Folder, LIMITS, needs, output, run};
use jurykit_runner::{BuildError, BuildOptions, Containment, Languages, Request, Start, Worker};

#[test]
fn a_language_is_overridden_key_by_key() {
    let mut languages = Languages::builtin();
    languages
        .extend("[python]\ntime-multiplier = 3\n[c11]\nextensions = ['.c']\nbuild = 'cc {source}'")
        .unwrap();
    let of = |name: &str| languages.of(name.as_ref()).map(|it| (it.id(), it.time_multiplier()));
    assert_eq!(of("a.py"), Some(("python", 3.0)));
    assert_eq!(of("a.c"), Some(("c11", 1.0)));
    assert_eq!([of("a.C"), of("A.CPP")], [Some(("cpp", 1.0)); 2]);
    assert_eq!([of("a.txt"), of("py")], [None; 2]);
}

#[test]
fn a_whole_definition_of_a_plain_language_takes_nothing_from_ours() {
    for (table, compiler) in [
        ("[javascript]\nextensions = ['js']\nrun = 'qjs {source}'", None),
        ("[javascript]\ntime-multiplier = 2", Some("node")),
    ] {
        let mut languages = Languages::builtin();
        languages.extend(table).unwrap();
        assert_eq!(languages.of("a.js".as_ref()).unwrap().compiler(), compiler);
    }
}

#[test]
fn a_bad_table_is_refused_with_its_fault() {
    for (table, fault) in [
        ("[cpp]\nbiuld = 'g++'", "language `cpp`: unknown field `biuld`"),
        ("[zig]\nrun = 'zig run {source}'", "missing field `extensions`"),
        ("[zig]\nextensions = ['zig']", "give a `build` command"),
        ("[cpp]\nbuild = ''", "must start with the name"),
        ("[cpp]\nbuild = 'g++ {src}'", "`build` has no {src}"),
        ("[cpp]\nbuild = 3", "a list of strings"),
        ("[python]\ntime-multiplier = nan", "above 0"),
        ("[go]\nfile-name = '../a.go'", "with no folder"),
        ("cpp = 'g++'", "expected a table"),
    ] {
        let error = Languages::builtin().extend(table).unwrap_err();
        assert!(error.contains(fault), "{error}");
    }
}

#[test]
fn a_missing_tool_or_language_is_named() {
    let folder = Folder::with_languages("[cpp]\nbuild = 'absent-compiler {source}'");
    let build = |name| folder.try_build(name, "", &BuildOptions::default()).unwrap_err();
    assert!(matches!(build("a.cpp"), BuildError::MissingTool(name) if name == "absent-compiler"));
    assert!(
        matches!(build("a.zig"), BuildError::UnknownLanguage(message) if message.contains("a.zig"))
    );
    let toolchains = folder.builder.toolchains();
    let found = |id| toolchains.iter().find(|it| it.language == id).unwrap().found.clone();
    assert_eq!(found("cpp"), None);
    assert!(found("rust").unwrap().contains("(rustc 1."));
}

#[test]
fn pypy_can_stand_in_for_python_or_be_added() {
    needs!("pypy3");
    let source = "import sys, random\nprint(sys.implementation.name, input())";
    for (table, name, serves) in [
        ("[python]\nrun = 'pypy3 {source}'", "a.py", true),
        ("[pypy]\nextensions = ['pypy']\nrun = ['pypy3', '{source}']", "a.pypy", false),
    ] {
        let folder = Folder::with_languages(table);
        let program = folder.build(name, source);
        assert_eq!(output(run(&program, "1")), "pypy 1\n");
        let run = Worker::new(Containment::On)
            .run(&Request { stdin: b"2", start: Start::Forked, ..Request::new(&program, LIMITS) })
            .unwrap();
        assert_eq!(run.start == Start::Forked, serves && cfg!(target_os = "linux"));
        assert_eq!(output(run), "pypy 2\n");
    }
}

#[test]
#[ignore = "slow"]
fn the_library_of_go_is_kept_apart_from_each_build() {
    needs!("go");
    let folder = Folder::new();
    let program = folder.build("a.go", "package main; func main() {}");
    assert!(!program.sources()[0].with_file_name(".cache").exists());
    assert_eq!(folder.path("cache/build-parts").read_dir().unwrap().count(), 1);
}
