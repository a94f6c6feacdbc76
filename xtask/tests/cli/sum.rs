//! A tiny problem for tests: add the numbers up. Its programs are in C, which builds fastest.

use crate::desk::Desk;
use jurykit_testing::has;

pub const SPEC: &str = "line n: 1..2000\nline a[n]: 0..10^9\n";

pub const MANIFEST: &str = r#"format = 1
time-limit = "1s"
reference = "right.c"

[solutions]
"overflows.c" = "WA"

[tests]
smallest = { set = "n=1 a=min" } # a comment
small = { set = "n=2..9", count = 2 }
largest = { set = "n=max a=max" }
"#;

/// A C program with this body for `main`.
pub fn c(body: &str) -> String {
    let headers = ["stdio", "stdlib", "string", "time", "unistd"]
        .map(|name| format!("#include <{name}.h>\n"))
        .concat();
    format!("{headers}int main(int argc, char **argv) {{\n{body}\nreturn 0;\n}}\n")
}

/// A solution that has `n`, `a` and their `sum`, does `twist`, and prints `sum`.
pub fn solution(twist: &str) -> String {
    c(&format!(
        r#"static long long a[2000]; long long sum = 0; int n;
        if (scanf("%d", &n) != 1) return 9;
        for (int i = 0; i < n; i++) {{ if (scanf("%lld", a + i) != 1) return 9; sum += a[i]; }}
        {twist}
        printf("%lld\n", sum);"#
    ))
}

/// A generator that takes a seed last, and prints one to eight numbers below 100.
pub fn generator() -> String {
    c(r#"srand(atoi(argv[argc - 1])); int n = 1 + rand() % 8; printf("%d\n", n);
        while (n--) printf("%d%c", rand() % 100, n ? ' ' : '\n');"#)
}

/// A checker that has `output` and `answer`, each -1 if it is no number, and does `body`.
pub fn checker(body: &str) -> String {
    c(&format!(
        r#"long long output = -1, answer = -1;
        if (fscanf(fopen(argv[2], "r"), "%lld", &output) != 1) output = -1;
        if (fscanf(fopen(argv[3], "r"), "%lld", &answer) != 1) answer = -1;
        {body}"#
    ))
}

pub const SPIN: &str = "for (volatile int i = 0;;) i++;";

/// Uses this much CPU time.
pub fn busy(seconds: f64) -> String {
    format!(
        "while (clock() < {seconds} * CLOCKS_PER_SEC) for (volatile int i = 0; i < 100000;) i++;"
    )
}

/// A desk inside the problem's folder. `None` without a C compiler.
pub fn problem() -> Option<Desk> {
    problem_on(Desk::new())
}

pub fn problem_on(desk: Desk) -> Option<Desk> {
    let desk = loose_files_on(desk)?;
    desk.write("problem.toml", MANIFEST)
        .write("samples/1.in", "2\n1 2\n")
        .write("samples/1.ans", "3\n");
    Some(desk)
}

/// A desk with the spec, a generator and two solutions, but no problem.
pub fn loose_files() -> Option<Desk> {
    loose_files_on(Desk::new())
}

fn loose_files_on(desk: Desk) -> Option<Desk> {
    desk.write("input.spec", SPEC).write("gen.c", generator());
    desk.write("right.c", solution("")).write("overflows.c", solution("sum = (int)sum;"));
    has(&["gcc"]).then_some(desk)
}
