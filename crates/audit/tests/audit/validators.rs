use super::*;

#[derive(PartialEq)]
enum Layout {
    Checked,
    Ignored,
}

/// Reads `n` and then `n` numbers, with the layout and the bounds checked as told.
fn validator(layout: Layout, most: u32) -> String {
    format!(
        r#"#include <stdio.h>
#include <string.h>
char text[999], again[999];
int main() {{
    fread(text, 1, 998, stdin);
    int n, x, at, used, length;
    if (sscanf(text, "%9d%n", &n, &at) != 1 || n < 1 || n > {most}) return 1;
    length = sprintf(again, "%d\n", n);
    for (int i = 1; i <= n; i++, at += used) {{
        if (sscanf(text + at, "%9d%n", &x, &used) != 1 || x < 1 || x > 3) return 1;
        length += sprintf(again + length, "%d%c", x, i < n ? ' ' : '\n');
    }}
    return {checks_layout} && strcmp(text, again) != 0;
}}"#,
        checks_layout = u8::from(layout == Layout::Checked)
    )
}

fn with_spec(validator: &str) -> Option<AuditResult> {
    Some(fixture(validator)?.audit())
}

fn fixture(validator: &str) -> Option<Fixture> {
    let files = [
        ("problem.toml", &manifest("validator = \"valid.c\"", "right.c")[..]),
        ("input.spec", "line n: 1..3\nline a[n]: 1..3\n"),
        ("samples/1.in", "2\n1 3\n"),
        RIGHT,
        ("right.h", "int main() {}"),
        ("valid.c", validator),
    ];
    Fixture::new(&["gcc"], &files)
}

fn first_lines(audit: &AuditResult) -> Vec<&str> {
    let lines = audit
        .holes
        .iter()
        .chain(&audit.suspicions)
        .map(|hole| hole.message.lines().next().unwrap());
    lines
        .map(|line| line.strip_prefix("the validator accepts an input with ").unwrap_or(line))
        .collect()
}

#[test]
fn a_strict_validator_raises_no_alarm() {
    let Some(audit) = with_spec(&validator(Layout::Checked, 3)) else {
        return;
    };
    assert_clean(&audit);
    assert!(audit.problems[0].validator_probes > 20);
}

#[test]
fn a_validator_that_ignores_the_layout_is_caught() {
    let Some(audit) = with_spec(&validator(Layout::Ignored, 3)) else {
        return;
    };
    for flaw in [
        "a doubled space",
        "a leading zero",
        "junk after its end",
        "no newline at the end",
        "two lines joined",
    ] {
        assert!(first_lines(&audit).contains(&flaw), "{flaw}: {audit:#?}");
    }
}

#[test]
fn a_validator_that_only_adds_a_rule_to_the_spec_raises_no_suspicion() {
    let is_not_three_ones = r#"#include <stdio.h>
int main() { int n, x, sum = 0; scanf("%d", &n); while (scanf("%d", &x) == 1) sum += x; return n == 3 && sum == 3; }"#;
    let Some(audit) = with_spec(is_not_three_ones) else { return };
    assert_clean(&audit);
    assert!(audit.problems[0].validator_probes > 20);
}

#[test]
fn a_count_past_its_bound_is_tried_with_the_items_to_match() {
    let Some(audit) = with_spec(&validator(Layout::Checked, 4)) else {
        return;
    };
    assert_eq!(first_lines(&audit), ["`n` past its upper bound"]);
    assert!(audit.holes.is_empty() && audit.suspicions[0].input_text.text.starts_with("4\n"));
}

#[test]
fn without_a_spec_the_validator_is_probed_and_picks_new_cases_from_changed_tests() {
    let files = [
        ("problem.toml", "format = 1\nvalidator = \"valid.c\"\nreference = \"right.py\"\n"),
        ("samples/1.in", "2\n1 1\n"),
        ("right.py", "input()\nprint(max(input().split()))\n"),
        ("valid.c", &validator(Layout::Checked, 3)),
    ];
    let Some(fixture) = Fixture::new(&["gcc", "python3"], &files) else {
        return;
    };
    let audit = fixture.audit();
    assert_eq!(rules(&audit.holes), ["mutant-passes"]);
    assert_eq!(audit.holes[0].change.as_ref().unwrap().what, "`max` becomes `min`");

    fixture.write("valid.c", &validator(Layout::Ignored, 3));
    fixture.write("samples/2.in", "2\n01 3\n");
    let audit = fixture.audit();
    assert!(first_lines(&audit).contains(&"a doubled space"));
    assert!(rules(&audit.holes).contains(&"lax-validator"));
    assert!(
        !first_lines(&audit).contains(&"a leading zero"),
        "a test has one, so they may be in order"
    );
}

#[test]
fn a_validator_that_there_was_no_time_for_does_not_pass_in_silence() {
    let Some(fixture) = fixture("int main() {}") else { return };
    let audit = fixture.audit_with(Options { time: Some(Duration::ZERO), ..Options::default() });
    assert!(notices(&audit).contains(&"not-probed"), "{audit:#?}");
}
