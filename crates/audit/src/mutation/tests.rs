use proptest::prelude::*;

use super::*;

/// Each mutant's changed line.
fn lines(grammar: Grammar, text: &str) -> Vec<String> {
    mutations(grammar, text).iter().map(|mutation| mutation.describe(text).after).collect()
}

#[track_caller]
fn assert_makes(grammar: Grammar, text: &str, wanted: &[&str]) {
    let made = lines(grammar, text);
    for line in wanted {
        assert!(made.iter().any(|it| it == line), "`{line}` is not among {made:#?}");
    }
}

#[test]
fn c_and_cpp_get_every_kind_of_mistake() {
    let text = "#define N 200000\nint a[N];\nint main() {\nlong long s = 0;\nfor (int i = 0; i < n; i++)\ns += a[i] * 1LL;\n\
                if (x && y) return 0;\nb = std::min(b, c) % p;\nstable_sort(v.begin(), v.end());\n}";
    let wanted = [
        "#define N 100000",
        "int a[N / 2];",
        "int s = 0;",
        "for (int i = 0; i <= n; i++)",
        "for (int i = 1; i < n; i++)",
        "s -= a[i] * 1LL;",
        "s += a[i] * 1;",
        "if (x) return 0;",
        "if (x && y) ;",
        "b = std::max(b, c) % p;",
        "b = std::min(b, c);",
        "sort(v.begin(), v.end());",
    ];
    assert_makes(Grammar::C, text, &wanted);
}

#[test]
fn rust_gets_every_kind_of_mistake() {
    let text = "fn main() {\nlet mut a = [0; N];\nfor i in 0..n {\ns += a.len().min(k);\n}\nv.sort_by_key(f);\nlet b = x >= y;\n}";
    let wanted = [
        "let mut a = [0; N / 2];",
        "for i in 0..=n {",
        "for i in 0..n - 1 {",
        "s = a.len().min(k);",
        "s += a.len().max(k);",
        "v.sort_unstable_by_key(f);",
        "let b = x > y;",
        "",
    ];
    assert_makes(Grammar::Rust, text, &wanted);
}

#[test]
fn python_gets_every_kind_of_mistake() {
    let text = "a = [0] * n\nfor i in range(n):\n    if x < y or z:\n        a[i] = max(x, y)\na.sort(key=f)\nb = sorted(a, key=f)\n";
    let wanted = [
        "a = [0] * (n - 1)",
        "for i in range(n - 1):",
        "if x <= y or z:",
        "if z:",
        "a[i] = min(x, y)",
        "pass",
        "a.reverse() or a.sort(key=f)",
        "b = sorted(list(a)[::-1], key=f)",
    ];
    assert_makes(Grammar::Python, text, &wanted);
}

#[test]
fn a_rust_type_is_narrowed_everywhere_at_once() {
    let text = "fn f(x: u64) -> Vec<u64> { vec![u64::from(x)] }";
    let mutants: Vec<String> =
        mutations(Grammar::Rust, text).iter().map(|mutation| mutation.apply(text)).collect();
    assert_eq!(mutants, ["fn f(x: u32) -> Vec<u32> { vec![u32::from(x)] }"]);
}

#[test]
fn comments_strings_templates_and_assertions_are_left_alone() {
    let text = "// a < b\nvector<string> v{\"1 + 2\"};\nint main() {\nassert(n < 5);\ncin.tie(0);\nreturn 0;\n}";
    assert_eq!(lines(Grammar::C, text), [""; 0]);
}

#[test]
fn a_change_names_its_line_and_column_in_characters() {
    let text = "x = y\nif 'я' < b: pass\n";
    let change = mutations(Grammar::Python, text)
        .iter()
        .map(|it| it.describe(text))
        .find(|it| it.what == "`<` becomes `<=`")
        .unwrap();
    assert_eq!((change.line, change.column, &change.before[..]), (2, 8, "if 'я' < b: pass"));
}

/// The last line of a source, as it is in a combination of the mutants with this kind of mistake.
fn combined(text: &str, mistake: Mistake) -> String {
    let mut all = mutations(Grammar::C, text);
    all.retain(|it| it.mistake == mistake);
    let [combination] = &Combination::all(text, &all)[..] else { panic!("not one combination") };
    let source = combination.source(text, &all);
    let code: String = source.lines().filter(|line| !line.starts_with('#')).collect();
    code[code.find("void f()").unwrap()..].replace("jury_mutant == ", "m")
}

#[test]
fn a_combination_copies_the_smallest_part_that_keeps_the_meaning_of_each_change() {
    for (mistake, body, wanted) in [
        (Mistake::Dropped, "x++; y++;", "{if (m0) { ; } elsex++;} {if (m1) { ; } elsey++;}"),
        // Brackets around the product alone would make `c - (a + b)` of the second mutant.
        (Mistake::Operator, "g(c - a * b);", "g((m0 ? (c + a * b) :m1 ? (c - a + b) :c - a * b));"),
        (
            Mistake::Narrower,
            "g(1LL); g(2LL);",
            "{if (m0) { g(1); } elseg(1LL);} {if (m1) { g(2); } elseg(2LL);}",
        ),
        (
            Mistake::OffByOne,
            "int x = 0; rep(i, 0) {}",
            "int x = (m0 ? (1) :0); rep(i, (m1 ? (1) :0)) {}",
        ),
    ] {
        let text = format!("void f() {{ {body} }}");
        assert_eq!(combined(&text, mistake), format!("void f() {{ {wanted} }}"));
    }
}

#[test]
fn what_the_compiler_must_know_is_not_chosen_in_a_run() {
    let text = "int a[100];\nvoid f() { int b[200]; const int c = 300; }";
    let wanted = "void f() {if (m1) { { int b[100]; const int c = 300; } } else\
                  if (m2) { { int b[200]; const int c = 150; } } else\
                  { int b[200]; const int c = 300; }}";
    assert_eq!(combined(text, Mistake::Smaller), wanted);
}

#[test]
fn a_mutant_that_the_compiler_names_leaves_its_combination() {
    let text = "void f() { x += y; }";
    let whole = &Combination::all(text, &mutations(Grammar::C, text))[0];
    let fewer = whole.without_those_blamed("mutant-1:1:3: error: no").unwrap();
    assert_eq!([0, 1, 2].map(|index| fewer.has(index)), [true, false, true]);
    assert!(fewer.without_those_blamed("original:1:3: error: no").is_none());
}

#[test]
fn a_very_deep_expression_does_not_overflow_the_stack() {
    let text = format!("x = a{}\n", "+a".repeat(50_000));
    assert_eq!(mutations(Grammar::Python, &text).len(), 50_000);
}

proptest! {
    #![proptest_config(jurykit_testing::seeded(256))]

    #[test]
    fn any_text_yields_only_mutants_that_differ_from_it(text in r"([a-cя0-9(){};:<=>+*%.,\[\] \n]|if |range|min|\.\.|#define |u64|int ){0,60}") {
        for grammar in [Grammar::C, Grammar::Rust, Grammar::Python] {
            let all = mutations(grammar, &text);
            for combination in Combination::all(&text, &all) {
                prop_assert!(combination.source(&text, &all).contains(SELECTOR));
            }
            for mutation in all {
                prop_assert_ne!(&mutation.apply(&text), &text);
                prop_assert!(mutation.describe(&text).line <= text.lines().count());
            }
        }
    }
}
