//! Guessing specs from examples.

use jurykit_spec::{Example, Filter, Inferred, infer};

use crate::corpus::{self, parse, text};
use crate::random_spec::random_spec;
use crate::rounds;

fn examples(inputs: &[impl AsRef<str>]) -> Vec<Example> {
    inputs.iter().map(|input| Example::new(input.as_ref()).unwrap()).collect()
}

/// On one line, without its comments.
fn bare(inferred: &Inferred) -> String {
    let statements = inferred.text.lines().skip(1 + inferred.doubts.len());
    let statements = statements.map(|line| line.split("  # ").next().unwrap().trim());
    statements.collect::<Vec<_>>().join("; ").replace("{;", "{").replace("; }", " }")
}

/// Inputs of all sizes, as a setter's tests are.
fn tests_of(source: &str, sizes: &[u64]) -> Vec<String> {
    let spec = parse(source);
    let any = Filter::default();
    let random = (0..24).map(|seed| spec.sample(&any, sizes[seed % sizes.len()], seed as u64));
    let edges = (0..spec.edge_count()).map(|index| spec.edge(&any, index, sizes[0], 1));
    random.chain(edges).filter_map(|input| Some(text(&input.ok()?).to_owned())).collect()
}

#[test]
fn one_sample_gives_the_usual_reading() {
    for (sample, expected) in [
        ("3\n10 -20 5", "line n: 1..10; line a[n]: -100..100"),
        ("2\n1 5\n7 4", "line n: 1..10; repeat n { line x: 1..10, y: 1..10 }"),
        ("2 3\n0 1 0\n1 1 0", "line n: 1..10, m: 1..10; repeat n { line a[m]: 0..1 }"),
        ("4\n2 4 1 3", "line n: 1..10; line a[n]: 1..n distinct"),
        ("5\n1 -2 3 4 -1", "line n: 1..10; line a[n]: -n..n"),
        ("5\n1 1 2 3", "line n: 1..10; line p[i in 2..n]: 1..i-1"),
        ("-0.0 2.5", "line x: 0..1 decimals 1, y: 1..10 decimals 1"),
        (
            "9 5\n0 1\n70 3",
            "line x: 1..10, y: 1..10; line z: 0..1, k: 1..1; line c: 1..100, d: 1..10",
        ),
        ("2\n+ab -ba", r"line n: 1..10; line s[n]: /[+\-][ab]{0,9}/"),
        ("1234567890123456789012345", "line s: /[1-9][0-9]{0,99}/"),
        ("4\n1011", "line n: 1..10; line s: /[01]{n}/"),
        ("0.50 3.25", "line x: 0..1 decimals 2, y: 1..10 decimals 2"),
        ("2\n3\n7 8 9\n1\n50", "line t: 1..10; repeat t { line n: 1..10; line a[n]: 1..100 }"),
        (
            "4\n2 1\n2 3\n4 3",
            "line n: 1..10; repeat n-1 { line u: 1..n, v: 1..n }; require tree(n, u, v)",
        ),
        (
            "3 3\n0 1\n1 2\n2 0",
            "line n: 1..10, m: 1..10; repeat m { line u: 0..n-1, v: 0..n-1 }; \
             require simple(n, u, v); require connected(n, u, v)",
        ),
        (
            "3 3\nS.#\n..#\n#.T",
            r#"line n: 1..10, m: 1..10; repeat n { line s: /[#.ST]{m}/ }; require count(s, "S") == 1; require count(s, "T") == 1"#,
        ),
        (
            "3\nadd 50\nask\nadd 7",
            r#"line n: 1..10; repeat n { choose { line "add", x: 1..100; line "ask" } }"#,
        ),
        (
            "5 4\n40 50 60 30 80\n1 2 70\n2 1 5\n2 3 3\n1 3 20",
            r#"line n: 1..10, m: 1..10; line a[n]: 1..100; repeat m { choose { line "1", x: 1..n, y: 1..100; line "2", u: 1..n, v: 1..n } }"#,
        ),
        (
            "2\n5 2\nabbac\n4 1\nzzyx",
            "line t: 1..10; repeat t { line n: 1..10, x: 1..n; line s: /[a-z]{n}/ }",
        ),
        ("2\n2 50 60\n0", "line n: 1..10; repeat n { line m: 0..n, a[m]: 1..100 }"),
    ] {
        assert_eq!(bare(&infer(examples(&[sample]), None).unwrap()), expected, "{sample}");
    }
}

#[test]
fn three_blocks_of_small_numbers_are_found_among_their_countless_readings() {
    let sample = "6 5 4\n0 2\n2 3\n3 4\n3 5\n1 2\n1 2 0 1\n1 1 2\n2 3 2 3 5\n4 2 4 5";
    let guess = bare(&infer(examples(&[sample]), None).unwrap());
    assert!(guess.contains("repeat m { line") && guess.contains("repeat q { line"), "{guess}");
    assert!(guess.ends_with("a[k]: 0..n-1 }"), "{guess}");
}

#[test]
fn edges_and_ranges_are_not_taken_for_kinds_of_query_and_a_tree_is_not_cut() {
    for (sample, part) in [
        ("5 3\n9 8 7 6 5\n1 3 10\n2 5 7\n1 4 6", "repeat m { line u: 1..n, v: u..n,"),
        ("5\n3 1 4 1 5\n1 2 10\n1 3 20\n2 4 5\n2 5 7", "require tree(n, u, v)"),
        ("5 3\n1 2\n1 3\n3 4\n3 5\n1 3\n2 5\n1 4", "require tree(n, u, v); repeat m {"),
        ("7 2\n1 2\n1 3\n3 4\n3 5\n5 6\n5 7\n4 7\n2 6", "require tree(n, u, v); repeat m {"),
        ("4 3\n2 1\n2 3\n4 3", "repeat m { line u: 1..n, v: 1..n }"),
    ] {
        let guess = bare(&infer(examples(&[sample]), None).unwrap());
        assert!(guess.contains(part), "{guess}");
    }
}

#[test]
fn tests_show_kinds_of_query_only_where_the_kinds_differ() {
    let is_tagged = |rows: &str| {
        let tests = tests_of(&format!("line n: 1..300; repeat n {{ {rows} }}"), &[5000, 4, 40]);
        infer(examples(&tests), None).unwrap().text.contains("choose")
    };
    assert!(is_tagged(r#"choose { line "1", x: 1..50; line "2", y: 1..10^6 }"#));
    assert!(!is_tagged("line colour: 1..3, weight: 1..1000"));
}

#[test]
fn a_layout_that_fits_as_well_is_named_until_an_example_rules_it_out() {
    let square = "4\n9 8 7 6\n1 2 3 4\n5 5 5 5\n6 1 1 1";
    let doubts = infer(examples(&[square]), None).unwrap().doubts;
    assert!(doubts[0].ends_with("line n; repeat n { line a[n] }"), "{doubts:?}");
    let settled = infer(examples(&[square, "2\n5 6\n7 8"]), None).unwrap();
    assert!(settled.doubts.is_empty() && bare(&settled).contains("a[n]"));
}

#[test]
fn a_problems_tests_give_its_spec_back() {
    for source in [
        "line t: 1..100; repeat t { line n: 1..300; line a[n]: -10^9..10^9 }; require sum(n) <= 300",
        "line n: 2..300; line a[n]: -n..n",
        "line n: 1..300; line a[2*n-1]: 0..10^6",
        "line n: 1..1000, m: 1..min(n, 50), x: 1..m",
        "line x: 3..9999; require x % 2 == 1",
        r"line n: 1..300; line s[n]: /\+d4|\+d6|\-d4/",
        "line n: 1..40; repeat n { line x: 100..112, s: /[CDHS]/ }; require distinct(x, s)",
        "line n: 2..300; line a[n]: 1..n; require all(i in 1..n, a[i] != i)",
        "line n: 2..200; repeat n-1 { line u: 1..n, v: 1..n, x: 0..1000 }; require tree(n, u, v)",
        "line n: 1..200, m: 1..300; line a[n]: 1..10^6 sorted; repeat m { line u: 1..n, v: u..n }",
    ] {
        let tests = tests_of(source, &[5000, 4, 40]);
        assert_eq!(bare(&infer(examples(&tests), None).unwrap()), source);
    }
}

#[test]
fn a_validator_gives_the_true_bounds_and_shows_a_missing_rule() {
    let truth = "line n: 2..3000; line a[n]: -10^9..10^9; line x: 0..12345";
    let guess = |source: &str| {
        let spec = parse(source);
        let validator = &mut |input: &[u8]| Some(spec.validate(input).is_ok());
        infer(examples(&["3\n40 50 60\n80"]), Some(validator)).unwrap()
    };
    let inferred = guess(truth);
    assert_eq!(bare(&inferred), truth);
    assert!(inferred.doubts.is_empty() && !inferred.text.contains("guess:"), "{}", inferred.text);
    assert!(guess(&format!("{truth}; require x % 2 == 0")).doubts[0].contains("refuses"));
}

#[test]
fn a_guess_accepts_the_inputs_that_it_was_made_from() {
    let sources = corpus::all().map(str::to_owned).chain((0..10 * rounds()).map(random_spec));
    let mut guessed = 0;
    for source in sources.filter(|source| jurykit_spec::Spec::parse(source).is_ok()) {
        let mut examples = examples(&tests_of(&source, &[12, 3]));
        examples.retain(|example| !example.text().is_empty());
        examples.truncate(4);
        let Some(inferred) = infer(examples.clone(), None) else { continue };
        let spec = parse(&inferred.text);
        for example in &examples {
            let with_empty_lines = |lines| format!("{}{}", example.text(), "\n".repeat(lines));
            let is_accepted = |lines| spec.validate(with_empty_lines(lines).as_bytes()).is_ok();
            assert!((0..=4).any(is_accepted), "{}\n{}", inferred.text, example.text());
        }
        guessed += 1;
    }
    assert!(guessed >= 20, "{guessed}");
}

#[test]
#[ignore = "left to CI"]
fn a_long_example_gives_a_layout_without_a_short_one_beside_it() {
    let source = "line n: 20000..20000, q: 19000..19000
        repeat n - 1 { line u: 1..n, v: 1..n }
        require tree(n, u, v)
        repeat q { choose kind { line \"1\", i: 1..n, x: 1..10^9; line \"2\", l: 1..n } }";
    let is_guessed_right = |&seed: &u64| {
        let input = parse(source).generate(&Filter::default(), seed).unwrap();
        let guess = bare(&infer(examples(&[text(&input)]), None).unwrap());
        guess.contains("require tree(n, u, v)") && guess.contains("choose")
    };
    // Vertices can pass for counts, so chance readings sometimes crowd out the right one.
    assert!((1..=4).filter(is_guessed_right).count() >= 3);
}
