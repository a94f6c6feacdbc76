//! Kotlin, Go, JavaScript and Pascal, each built and run contained.

use crate::desk::Desk;
use jurykit_testing::has;

const MANIFEST: &str = "format = 1\ntime-limit = '10s'\nmemory-limit = '128MiB'\n";

/// Programs for a problem that asks for twice a number.
struct Programs<'a> {
    tool: &'a str,
    extension: &'a str,
    right: &'a str,
    /// Takes more memory than it may.
    greedy: &'a str,
    /// Prints the file at `ANSWER`, and fails if it cannot.
    thief: &'a str,
    /// What the thief is told.
    refusal: &'a str,
    /// A right program of two files, each as its name and its text.
    folder: [(&'a str, &'a str); 2],
}

fn judge(programs: &Programs) {
    if !has(&[programs.tool]) {
        return;
    }
    let desk = Desk::new();
    desk.write("problem.toml", MANIFEST).write("samples/1.in", "21\n");
    desk.write("samples/1.ans", "42\n");
    let judge = |name: &str, text: &str| {
        let name = format!("{name}.{}", programs.extension);
        desk.write(&name, text).jury(&format!("judge '{name}'"))
    };
    judge("Иванов 1_test", programs.right).exits(0);
    judge("broken", "this is ) no program").exits(1).says("CE");
    judge("greedy", programs.greedy).exits(1).says("MLE");
    let thief = programs.thief.replace("ANSWER", desk.path("samples/1.ans").to_str().unwrap());
    judge("thief", &thief).exits(1).says("RE").says(programs.refusal);
    for (name, text) in programs.folder {
        desk.write(&format!("folder/{name}"), text);
    }
    desk.jury("judge folder").exits(0);
}

#[test]
#[ignore = "slow"]
fn kotlin_runs_contained() {
    judge(&Programs {
        tool: "kotlinc",
        extension: "kt",
        right: "fun main() { println(readln().toInt() * 2) }",
        greedy: "fun main() { println(List(300) { ByteArray(1 shl 20) }.size) }",
        thief: r#"fun main() { print(java.io.File("ANSWER").readText()) }"#,
        refusal: "Permission denied",
        folder: [
            ("a.kt", "fun twice(n: Int) = 2 * n"),
            ("b.kt", "fun main() { println(twice(readln().toInt())) }"),
        ],
    });
}

#[test]
#[ignore = "slow"]
fn go_runs_contained() {
    judge(&Programs {
        tool: "go",
        extension: "go",
        right: r#"package main; import "fmt"
            func main() { var n int; fmt.Scan(&n); fmt.Println(2 * n) }"#,
        greedy: "package main
            func main() { a := make([]byte, 300<<20); for i := range a { a[i] = 1 }; println(a[7]) }",
        thief: r#"package main; import "os"
            func main() { a, err := os.ReadFile("ANSWER"); if err != nil { panic(err) }; os.Stdout.Write(a) }"#,
        refusal: "permission denied",
        folder: [
            ("a.go", "package main; func twice(n int) int { return 2 * n }"),
            ("b.go", r#"package main; import "fmt"; func main() { fmt.Println(twice(21)) }"#),
        ],
    });
}

#[test]
#[ignore = "slow"]
fn javascript_runs_contained() {
    judge(&Programs {
        tool: "node",
        extension: "js",
        right: "const deep = n => n && 1 + deep(n - 1);
            console.log(require('fs').readFileSync('/dev/stdin', 'utf8') * deep(2e5) / 1e5);",
        greedy: "for (const kept = []; ; ) kept.push(new Array(1e5).fill(0.5));",
        thief: "console.log(require('fs').readFileSync('ANSWER', 'utf8'));",
        refusal: "EACCES",
        folder: [
            ("a.js", "exports.twice = n => 2 * n;"),
            (
                "b.js",
                "const { twice } = require('./a');
                require('readline').createInterface(process.stdin).on('line', n => console.log(twice(n)));",
            ),
        ],
    });
}

#[test]
#[ignore = "slow"]
fn pascal_runs_contained() {
    judge(&Programs {
        tool: "fpc",
        extension: "pas",
        right: "program main; uses math; var n: longint; begin read(n); writeln(max(2 * n, 0)) end.",
        greedy: "var a: array[1..300000000] of byte; begin fillchar(a, sizeof(a), 1) end.",
        thief: "uses sysutils; var f: text; n: longint;
            begin assign(f, 'ANSWER'); reset(f); read(f, n); writeln(n) end.",
        refusal: "Access denied",
        folder: [
            ("a.pas", "unit a; interface const factor = 2; implementation end."),
            ("b.pas", "uses a; var n: longint; begin read(n); writeln(factor * n) end."),
        ],
    });
}
