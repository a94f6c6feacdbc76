//! Programs of several files.

use crate::folder::{Folder, LIMITS, needs, output, run, trusted};
use jurykit_runner::{BuildOptions, Grader, Languages, Links, ProgramFiles};
use jurykit_runner::{Containment, Request, Start, Trace, Worker};

const C_MAIN: &str = "int main() { return helper(); }";
const C_HELPER: &str = "int helper() { return 0; }";

fn folder_with(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    for (name, text) in files {
        folder.write(&format!("sent/{name}"), text);
    }
    folder
}

fn is_one_program(files: &[(&str, &str)]) -> bool {
    ProgramFiles::is_one_program(&folder_with(files).path("sent"), &[], &Languages::builtin())
}

#[test]
fn files_that_use_each_other_are_one_program_which_starts_in_the_first() {
    for files in [
        &[("z.c", C_MAIN), ("a.c", C_HELPER)][..],
        &[("z.cpp", "#include \"a.h\"\nint main() {}"), ("a.h", ""), ("a.cpp", "int n;")],
        &[("z.py", "from pack import a"), ("pack/__init__.py", ""), ("pack/a.py", "")],
        &[("main.py", "import a"), ("a.py", "import main"), ("spare.py", ""), ("README", "")],
        &[("z.rs", "mod a;\nfn main() {}"), ("a/mod.rs", "")],
        &[("z.py", "import a"), ("a.py", ""), ("venv/pyvenv.cfg", ""), ("venv/pip.py", "")],
        &[("z.c", C_MAIN), ("a.c", C_HELPER), ("out/CMakeCache.txt", ""), ("out/id.c", C_MAIN)],
        &[("z.pas", "USES\r\n  Tree;\r\nbegin end."), ("tree.pas", "unit tree; implementation")],
        &[
            ("z/Z.java", "package z; class Z { void main() { a.A.f(); } }"),
            ("a/A.java", "class A {}"),
        ],
    ] {
        assert!(is_one_program(files), "{files:?}");
        let folder = folder_with(files);
        let listed =
            ProgramFiles::list(&folder.path("sent"), &[], Links::Refuse, &Languages::builtin());
        assert_eq!(listed.unwrap().entry().name, files[0].0);
    }
}

#[test]
fn programs_that_lie_side_by_side_are_not_one() {
    for files in [
        &[("a.c", C_MAIN), ("b.c", C_MAIN), ("helper.c", C_HELPER)][..],
        &[("main.c", C_MAIN), ("broken.c", "not C at all")],
        &[("main.py", "print(1)"), ("notes.txt", "")],
        &[("main.py", "print(1)"), ("other.py", "print(2)")],
        &[("a.py", "from math import gcd"), ("gcd.py", "")],
        &[("a.py", "import bisect as b"), ("b.py", "")],
        &[("main.py", "import fast"), ("fast.py", ""), ("bob.py", "print(input())")],
        &[("main.py", "import a\ndef f(): 1"), ("a.py", ""), ("bob.py", "def f(): 2")],
        &[("a.cpp", C_MAIN), ("b.cpp", "int helper() {} auto main() -> int {}")],
        &[("a.pas", "uses math; begin end."), ("math.pas", "begin end.")],
        &[("a.c", "int f() { g(); }"), ("b.c", "int f() {} int g() {}")],
        &[("ann/main.c", C_MAIN), ("ann/a.c", C_HELPER)],
        &[("main.py", "import a"), ("a.py", ""), ("bob/b.py", "")],
    ] {
        assert!(!is_one_program(files), "{files:?}");
    }
}

#[test]
fn a_folder_builds_in_each_language() {
    needs!("gcc", "python3", "javac");
    for files in [
        [
            ("-a.c", "int main() { helper(); }"),
            ("@b.c", "void helper() { __builtin_puts(\"ok\"); }"),
        ],
        [("src/a.py", "import b"), ("src/b.py", "print('ok')")],
        [
            ("src/main.rs", "mod b;\nfn main() { b::f() }"),
            ("src/b.rs", "pub fn f() { println!(\"ok\") }"),
        ],
        [
            ("a.java", "public class A { public static void main(String[] a) { b.B.f(); } }"),
            (
                "b/B.java",
                "package b; public class B { public static void f() { System.out.println(\"ok\"); } }",
            ),
        ],
    ] {
        let folder = folder_with(&files);
        let program = folder.builder.build(&folder.path("sent"), &BuildOptions::default());
        assert_eq!(output(run(&program.unwrap(), "")), "ok\n");
    }
}

#[test]
fn a_header_of_any_source_of_a_folder_is_in_the_builds_key() {
    needs!("gcc");
    let folder = folder_with(&[
        ("main.c", "#include \"../word.h\"\nint main() { __builtin_puts(WORD); }"),
        ("other.c", C_HELPER),
    ]);
    for word in ["one", "two"] {
        folder.write("word.h", format!("#define WORD {word:?}"));
        let program = folder.builder.build(&folder.path("sent"), &trusted()).unwrap();
        assert_eq!(output(run(&program, "")).trim(), word);
    }
}

#[test]
fn a_rust_folder_keeps_its_modules_behind_a_grader() {
    let folder =
        folder_with(&[("task.rs", "mod b;\npub use b::f;"), ("b.rs", "pub fn f() -> u8 { 7 }")]);
    let entry = folder.write("grader.rs", "mod task;\nfn main() { print!(\"{}\", task::f()) }");
    let graders =
        [Grader { language: "rust".into(), files: vec![entry], solution_name: "task".into() }];
    let files = ProgramFiles::list(
        &folder.path("sent"),
        &graders,
        Links::Refuse,
        folder.builder.languages(),
    );
    let program = folder.builder.build_files(&files.unwrap(), &BuildOptions::default());
    assert_eq!(output(run(&program.unwrap(), "")), "7");
}

#[test]
fn a_solution_behind_a_grader_is_traced_and_runs_warm() {
    needs!("gcc", "python3");
    for (language, [entry, grader], [name, solution]) in [
        (
            "c",
            ["grader.c", "int main() { return f(1000); }"],
            ["a.c", "int f(int n) { return n == 1234; }"],
        ),
        (
            "python",
            ["grader.py", "import task\ntask.f(1000)"],
            ["a.py", "def f(n): return n == 1234"],
        ),
    ] {
        let folder = Folder::new();
        let files = vec![folder.write(entry, grader)];
        let graders = [Grader { language: language.into(), files, solution_name: "task".into() }];
        let source = folder.write(name, solution);
        let files =
            ProgramFiles::list(&source, &graders, Links::Follow, folder.builder.languages());
        let options = BuildOptions { traced: true, ..trusted() };
        let program = folder.builder.build_files(&files.unwrap(), &options).unwrap();
        let request = Request {
            collect: &[Trace::FILE],
            start: Start::Forked,
            ..Request::new(&program, LIMITS)
        };
        let run = Worker::new(Containment::On).run(&request).unwrap();
        assert_eq!(run.start, Start::Forked);
        let trace = Trace::read(run.files[0].as_ref().unwrap());
        assert!(trace.comparisons.iter().any(|it| it.closest == 234), "{language}");
    }
}
