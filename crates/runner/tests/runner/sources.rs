//! Code as contestants and setters write it.

use crate::folder::{Folder, LIMITS, needs, output, run, trusted};
use jurykit_runner::{Arg, BuildOptions, Containment, Request, Start, Worker};

fn windows_1251(text: &str) -> Vec<u8> {
    text.chars().map(|c| if c == 'я' { 0xFF } else { c as u8 }).collect()
}

#[test]
fn sources_build_however_they_were_saved() {
    let folder = Folder::new();
    for (tool, name, source) in [
        ("rustc", "a.rs", "// я\r\nfn main() { if cfg!(ONLINE_JUDGE) { println!(\"ok\") } }"),
        (
            "gcc",
            "a.c",
            "// я\r\n#ifdef ONLINE_JUDGE\r\nint main() { __builtin_puts(\"ok\"); }\r\n#endif",
        ),
        ("python3", "random.py", "# я\r\nimport random\r\nprint(random.choice(['ok']))"),
        (
            "javac",
            "a.java",
            "// я\r\nclass A { public static void main(String[] a) { System.out.println(\"ok\"); } }",
        ),
    ] {
        let marked = format!("\u{feff}{source}");
        let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in [marked.into_bytes(), utf16, windows_1251(source)]
            .iter()
            .filter(|_| jurykit_testing::has(&[tool]))
        {
            assert_eq!(output(run(&folder.build(name, saved), "")), "ok\n", "{name}");
        }
    }
}

#[test]
fn java_may_have_a_package_any_class_name_and_files() {
    needs!("javac");
    let folder = Folder::new();
    let source = r#"package ru.school;
        import java.nio.file.*;
        class Helper {}
        public class Задача {
            public static void main(String[] args) throws Exception {
                new java.security.SecureRandom().nextInt();
                String both = Files.readString(Path.of("input.txt")) + Files.readString(Path.of(args[0]));
                Files.writeString(Path.of("output.txt"), both);
                new Thread(null, () -> System.out.print(Boolean.getBoolean("ONLINE_JUDGE")), "", 1 << 26).start();
            } }"#;
    let program = folder.build("17 Ivanov.java", source);
    let files = Request {
        input_file: Some("input.txt"),
        collect: &["absent", "output.txt"],
        ..Request::new(&program, LIMITS)
    };
    let run = Worker::new(Containment::On)
        .run(&Request { stdin: b"in", args: &[Arg::File(b"arg")], ..files })
        .unwrap();
    let files = run.files.clone();
    assert_eq!((&*output(run), files), ("true", vec![None, Some(b"inarg".to_vec())]));
}

#[test]
fn a_compile_error_is_the_compilers_message_cut_short() {
    let folder = Folder::new();
    let untrusted = BuildOptions::default();
    assert!(folder.refusal("a.rs", "fn main() { nothing }", &untrusted).contains("a.rs:1:13"));
    needs!("gcc", "python3");
    let syntax = folder.refusal("a.py", "print(1)\nprint 2", &untrusted);
    assert!(syntax.contains("\"a.py\", line 2") && syntax.contains("SyntaxError"), "{syntax}");
    assert!(folder.refusal("a.c", "int other() {}", &untrusted).contains("main"));
    let long = folder.refusal("a.c", &"#error again\n".repeat(2000), &untrusted);
    assert!(long.starts_with("a.c:1:2") && long.len() < 40 << 10);
}

#[test]
fn a_header_is_looked_for_beside_the_source_and_then_in_the_given_folders() {
    needs!("g++");
    let folder = Folder::new();
    let options = BuildOptions { include: vec![folder.path("contest")], ..trusted() };
    let source =
        "#include \"testlib.h\"\n#include <cstdio>\nint main() { __builtin_printf(PLACE); }";
    let absent = folder.refusal("a/check.cpp", source, &options);
    assert!(
        absent.contains("help: jurykit does not carry testlib.h") && absent.ends_with("contest"),
        "{absent}"
    );
    for place in ["contest", "a"] {
        folder.write(&format!("{place}/testlib.h"), format!("#define PLACE \"{place}\""));
        assert_eq!(
            output(run(&folder.try_build("a/check.cpp", source, &options).unwrap(), "")),
            place
        );
    }
    assert!(
        folder.refusal("a/check.cpp", source, &BuildOptions::default()).contains("built alone")
    );
}

#[test]
fn angle_brackets_find_the_users_header_but_not_a_stray_executable() {
    needs!("g++");
    let folder = Folder::new();
    folder.write("testlib.h", "int main() {}");
    assert_eq!(
        output(run(&folder.try_build("a.cpp", "#include <testlib.h>", &trusted()).unwrap(), "")),
        ""
    );
    folder.write("climits", "not a header");
    folder.try_build("b.cpp", "#include <climits>\n#include \"testlib.h\"", &trusted()).unwrap();
}

#[test]
fn the_precompiled_header_is_made_on_first_use_and_changes_nothing() {
    needs!("g++");
    let folder = Folder::with_languages(
        "[cpp]\nbuild = 'g++ -std=c++11 -Winvalid-pch -Werror -H -o {binary} {source}'",
    );
    let source =
        "#include <bits/stdc++.h>\n#include <bits/stdc++.h>\nint main() { std::cout << 1; }";
    assert_eq!(output(run(&folder.build("a.cpp", source), "")), "1");
    // With -H, GCC marks a precompiled header that it used with `!`.
    let broken =
        folder.refusal("a.cpp", "#include <bits/stdc++.h>\nbroken", &BuildOptions::default());
    assert!(broken.starts_with("! ") && broken.contains("stdc++.h.gch"), "{broken}");
}

#[test]
fn names_that_clash_with_the_c_library_still_link() {
    needs!("gcc");
    let folder = Folder::new();
    let source = r#"int fork[9], wait4, recvmsg, close, pwrite, __fork;
        int read() { return 7; } int main() { __builtin_printf("%d", read() + fork[0] + __fork); }"#;
    for source in [source.into(), source.replace("__fork", "spoon")] {
        let program = folder.build("a.c", source);
        let run = Worker::new(Containment::On)
            .run(&Request { start: Start::Forked, ..Request::new(&program, LIMITS) })
            .unwrap();
        assert_eq!(output(run), "7");
    }
}
