//! What one command takes, the others take too, and with the same meaning.

use jurykit_testing::has;

use crate::desk::Desk;
use crate::sum;

/// A Python problem whose one sample has n = 4.
fn problem(manifest: &str, reference: &[u8]) -> Option<Desk> {
    let desk = Desk::new();
    desk.write("problem.toml", format!("format = 1\nreference = \"right.py\"\n{manifest}"))
        .write("input.spec", "line n: 1..4\n")
        .write("samples/1.in", "4\n")
        .write("right.py", reference);
    has(&["python3", "gcc", "g++", "unzip"]).then_some(desk)
}

/// One file of the problem's Kattis package.
fn packaged(desk: &Desk, pattern: &str) -> Vec<u8> {
    let result = desk.json("package --format kattis --out out", 0);
    let zip = desk.path(result["packages"][0]["path"].as_str().unwrap());
    let unzip = std::process::Command::new("unzip").arg("-p").arg(zip).arg(pattern).output();
    let file = unzip.unwrap().stdout;
    assert!(!file.is_empty(), "the package has no {pattern}");
    file
}

#[test]
fn a_source_in_windows_1251_is_audited_and_packaged_as_it_is_verified() {
    let source = b"print('\xC4\xC0' if int(input()) > 2 else '\xCD\xC5\xD2')\n";
    let Some(desk) = problem("", source) else { return };
    desk.write("samples/1.ans", "ДА\n");
    desk.jury("verify").exits(0);
    desk.jury("audit").exits(1).says("int(input()) >= 2").omits("is not mutated");
    let copy = packaged(&desk, "*/right.py");
    assert_eq!(String::from_utf8(copy).unwrap(), "print('ДА' if int(input()) > 2 else 'НЕТ')\n");
}

#[test]
fn an_extension_in_capitals_is_packaged_as_it_is_built() {
    let Some(desk) = problem("checker = \"check.CPP\"", b"print(input())\n") else { return };
    desk.write("check.CPP", sum::checker("return output != answer; /* the checker */"));
    desk.jury("verify").exits(0);
    let validator = packaged(&desk, "*output_validators/*");
    assert!(String::from_utf8_lossy(&validator).contains("/* the checker */"));
}

#[test]
fn a_limit_on_a_sum_is_watched_whichever_side_it_is_on() {
    let Some(desk) = problem("", b"print(input())\n") else { return };
    desk.write("samples/1.in", "1\n4\n");
    for rule in ["sum(n) <= 50", "50 >= sum(n)"] {
        desk.write(
            "input.spec",
            format!("line t: 1..9\nrepeat t {{ line n: 1..9 }}\nrequire {rule}"),
        );
        let result = desk.json("verify", 0);
        let notices = result["notices"].as_array().unwrap();
        let is_about_the_sum = |notice: &serde_json::Value| {
            notice["kind"] == "unreached-bound" && notice.to_string().contains("sum(n)")
        };
        assert!(notices.iter().any(is_about_the_sum), "{rule}: {notices:?}");
    }
}

#[test]
fn a_pin_in_brackets_means_what_it_does_without() {
    let desk = Desk::new();
    desk.write("input.spec", "line n: 1..99, m: 1..99\nrequire n * m <= 200\n");
    for pins in ["n=10 m=max", "n=10 m=(max)"] {
        let made = desk.jury(&format!("gen --spec input.spec --seed 1 --set '{pins}'"));
        assert_eq!(made.exits(0).stdout, "10 20\n", "{pins}");
    }
}

#[test]
fn an_answer_with_part_of_the_points_is_the_jurys_answer_for_every_command() {
    let tests = "checker = \"check.c\"\n[tests]\nlow = { set = \"n=1\" }";
    let Some(desk) = problem(tests, b"print(int(input()) * 2)\n") else { return };
    let checker = r#"if (output != answer) return 1;
        if (answer == 6) { fputs("points 0.9", stderr); return 7; }"#;
    desk.write("check.c", sum::checker(checker));
    desk.jury("gen --out tests").exits(0);
    let audit = desk.jury("audit");
    audit.omits("rejects the reference's own answer");
    assert!(matches!(audit.code, Some(0 | 1)), "{}", audit.stderr);
}

#[test]
#[ignore = "left to CI"]
fn the_manifest_says_whether_a_checker_gives_partial_scores() {
    let Some(desk) = problem("", b"print(input())\n") else { return };
    desk.write("check.cpp", sum::checker("long long points = output; return points != answer;"));
    for (key, validation) in [("", "custom score"), (", partial-scores = false", "custom")] {
        let manifest = format!(
            "format = 1\nreference = \"right.py\"\nchecker = {{ source = \"check.cpp\"{key} }}\n\
             [groups]\nall = {{ points = 100 }}\n[tests]\nlow = {{ set = \"n=1\" }}\n"
        );
        desk.write("problem.toml", manifest);
        let yaml = String::from_utf8(packaged(&desk, "*problem.yaml")).unwrap();
        assert!(yaml.contains(&format!("validation: {validation}\n")), "{yaml}");
        std::fs::remove_dir_all(desk.path("out")).unwrap();
    }
}

#[test]
fn a_misspelt_kind_in_allow_is_named() {
    let Some(desk) = problem("allow = [\"no-validatr\"]", b"print(input())\n") else { return };
    desk.jury("verify").exits(0).says("no-validatr").says("no-validator");
}

#[test]
fn stress_honours_allow() {
    let Some(desk) = problem("", b"print(input())\n") else { return };
    desk.write("gen.c", sum::c("puts(\"2\");")).write("also.py", "print(int(input()))\n");
    let stress = "stress --gen gen.c --cases 200 --strict";
    let manifest = "format = 1\nreference = \"right.py\"\n[solutions]\n\"also.py\" = \"AC\"\n";
    desk.write("problem.toml", manifest);
    desk.jury(stress).exits(1).says("gives the same input for every seed");
    desk.write("problem.toml", format!("allow = [\"seed-ignored\"]\n{manifest}"));
    desk.jury(stress).exits(0).omits("gives the same input for every seed");
}
