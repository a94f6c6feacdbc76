//! An output spec as a problem's checker.

use crate::desk::Desk;
use crate::sum::{self, c};

/// The sum of `sum::SPEC`, in two parts.
const TWO_PARTS: &str = "line x: 0..10^13, y: 0..10^13\nrequire x + y == sum(a)\n";

fn parts(printed: &str) -> String {
    c(&format!(
        r#"long long a, sum = 0; scanf("%lld", &a);
        while (scanf("%lld", &a) == 1) sum += a;
        printf("%lld %lld\n", {printed});"#
    ))
}

#[test]
fn it_is_the_checker_of_its_folder_unless_the_manifest_names_another() {
    let Some(desk) = sum::problem() else {
        return;
    };
    desk.write("output.spec", TWO_PARTS)
        .write("samples/1.ans", "3 0\n")
        .write("right.c", parts("sum, 0LL"))
        .write("halves.c", parts("sum / 2, sum - sum / 2"))
        .write("overflows.c", parts("sum / 2, sum / 2"));
    desk.jury("verify").exits(0);
    desk.jury("judge halves.c").exits(0);
    desk.jury("stress overflows.c --seed 1").exits(1).says("`x + y == sum(a)` does not hold");

    // Recorded verdicts must not outlive the spec that gave them.
    desk.edit("output.spec", "require", "require y == 0,");
    desk.jury("judge halves.c").exits(1).says("`y == 0` does not hold");
    desk.edit("output.spec", "y == 0", "z == 0");
    desk.jury("verify").exits(2).says("output.spec:2:9");
    desk.edit("problem.toml", "reference", "checker = \"tokens\"\nreference");
    desk.jury("judge right.c").exits(0);
}

#[test]
fn it_can_be_named_beside_a_spec_with_no_problem() {
    let Some(desk) = sum::loose_files() else {
        return;
    };
    desk.write("parts.spec", TWO_PARTS)
        .write("right.c", parts("sum, 0LL"))
        .write("other.c", parts("0LL, sum"))
        .write("short.c", parts("sum - 1, 0LL"));
    let flags = "--checker parts.spec --cases 50";
    desk.jury(&format!("stress other.c --ref right.c --spec input.spec {flags}")).exits(0);
    desk.jury(&format!("stress other.c --ref short.c --spec input.spec {flags}"))
        .exits(3)
        .says("in the jury's answer");
    desk.jury(&format!("stress other.c --ref right.c --gen gen.c {flags}")).exits(2).says("--spec");

    desk.write("in", "2\n1 2\n")
        .write("answer", "3 0\n")
        .write("right", "1 2")
        .write("wrong", "1 1");
    let flags = "--input in --answer answer --spec input.spec --checker parts.spec";
    desk.jury(&format!("diff right {flags}")).exits(0);
    desk.jury(&format!("diff wrong {flags}")).exits(1).says("sum(a) = 3");
}

#[test]
fn a_new_problem_with_many_answers_verifies_and_its_checker_goes_to_a_judge() {
    if !jurykit_testing::has(&["g++"]) {
        return;
    }
    let desk = Desk::new();
    desk.jury("new pairs --many-answers").exits(0).says("output.spec");
    desk.write("other.out", "3 2\n").write("wrong.out", "1 1\n");
    desk.jury("verify pairs --strict").exits(0);
    desk.jury("diff pairs other.out --input pairs/samples/1.in").exits(0);
    desk.jury("diff pairs wrong.out --input pairs/samples/1.in")
        .exits(1)
        .says("place 1 is given twice");
    desk.jury("package pairs --format plain --out packed").exits(0);
}

#[test]
fn a_reference_that_earns_a_partial_score_is_told_how_to_earn_it_all() {
    let Some(desk) = crate::sum::problem() else { return };
    desk.write("output.spec", "line total: 0..10^18\nscore 0.5\n");
    desk.jury("verify").exits(3).says("the reference must earn full marks");
}
