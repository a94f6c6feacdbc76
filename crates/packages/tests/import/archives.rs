//! What may go wrong with a package's files, and with the folder that is to be made.

use proptest::prelude::*;

use super::*;

const PAIR: [(&str, &str); 2] = [("1.in", "1\n"), ("1.ans", "2\n")];

#[test]
fn a_zip_from_windows_or_macos_gives_the_same_problem_as_a_folder() {
    let packed = Bench::zip(&[
        (r"sum\problem.yaml", "name: Sum"),
        (r"sum\data\secret\1.in", "1\n"),
        (r"sum\data\secret\1.ans", "2\n"),
        ("sum/data/secret/2.in~", ""),
        ("sum/.DS_Store", ""),
        ("__MACOSX/sum/._problem.yaml", ""),
    ]);
    let packed = packed.import();
    let folder = kattis("name: Sum", &[]).import();
    assert_eq!((packed.manifest(), packed.tests()), (folder.manifest(), folder.tests()));
    assert_eq!(packed.imported.dropped, [""; 0]);
}

#[test]
fn an_entry_that_leads_out_of_the_archive_is_refused() {
    for name in ["../2.in", "a/../../2.in", r"..\2.in", "/2.in"] {
        Bench::zip(&[PAIR[0], PAIR[1], (name, "")]).refuses("leads out of the archive");
    }
}

/// An archive of these files in which each claims to unpack to `size` bytes.
fn claiming(files: &Files, size: u32) -> Bench {
    let mut bytes = zipped(files);
    let headers: Vec<usize> =
        (0..bytes.len()).filter(|&at| bytes[at..].starts_with(b"PK\x01\x02")).collect();
    for header in headers {
        bytes[header + 24..header + 28].copy_from_slice(&size.to_le_bytes());
    }
    let bench = Bench::new("package.zip");
    fs::write(&bench.package, bytes).unwrap();
    bench
}

#[test]
fn an_archive_past_the_size_limit_is_refused_even_if_it_understates() {
    claiming(&PAIR, 3 << 30).refuses("unpacks to over 4GiB");
    claiming(&[("1.in", &"0".repeat(100_000))], 10).refuses("larger than the archive says");
}

#[test]
fn an_entry_is_unpacked_whole_and_held_to_its_checksum() {
    let long: String = (0..100_000).map(|number| format!("{number}\n")).collect();
    let outcome =
        Bench::zip(&[("1.in", &long), ("1.ans", ""), ("2.in", "2"), ("2.ans", "3")]).import();
    assert!(outcome.read("tests/secret/1.in") == long);
    assert_eq!(outcome.tests()[1], "secret-2: 2 > 3");

    let mut bytes = zipped(&PAIR);
    let header = bytes.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
    bytes[header + 16] ^= 1;
    let damaged = Bench::new("package.zip");
    fs::write(&damaged.package, bytes).unwrap();
    damaged.refuses("it is damaged");
}

#[test]
fn what_is_no_package_is_refused_with_the_reason() {
    let cut = Bench::zip(&PAIR);
    fs::write(&cut.package, &zipped(&PAIR)[..60]).unwrap();
    cut.refuses("not a whole ZIP");
    Bench::folder(&[("notes.txt", "")]).refuses("no tests were found");
    Bench::folder(&[("a/problem.yaml", ""), ("b/problem.xml", "")]).refuses("holds 2 problems");
    Bench::folder(&[("problem.toml", "format = 1\n")]).refuses("a jurykit problem already");
    Bench::zip(&[(&"a/".repeat(40), "")]).refuses("nest over 32 deep");
}

#[test]
fn links_are_followed_inside_a_package_and_reported_otherwise() {
    let files = [
        ("a/1.in", "1\n"),
        ("a/1.ans", "-> ../answer"),
        ("answer", "2\n"),
        ("b", "-> a"),
        ("a/2.in", "-> missing"),
        ("a/3.in", "-> 3.in"),
        ("a/4.in", "-> ../../private"),
        ("a/around", "-> .."),
    ];
    for bench in [Bench::folder(&files), Bench::zip(&files)] {
        fs::write(bench.folder.path().join("private"), "mine\n").unwrap();
        let outcome = bench.import_with(OnLoss::Allow);
        assert_eq!(outcome.tests(), ["a-1: 1 > 2", "b-1: 1 > 2"]);
        for link in ["a/2.in", "a/3.in", "a/4.in", "a/around"] {
            outcome.reports(link, "link");
        }
    }
}

#[test]
fn a_link_may_reach_a_file_that_a_contest_shares_but_no_hidden_one() {
    let bench = kattis(
        "",
        &[
            ("../contest.yaml", ""),
            ("../shared.h", "// shared\n"),
            ("../.hidden", ""),
            ("input_validators/v/v.cpp", ""),
            ("input_validators/v/shared.h", "-> ../../../shared.h"),
            ("input_validators/v/hidden.h", "-> ../../../.hidden"),
        ],
    );
    let outcome = bench.import();
    assert_eq!(outcome.read("validators/v/shared.h"), "// shared\n");
    outcome.reports("hidden.h", "a hidden file");
}

#[test]
fn an_empty_folder_is_filled_and_any_other_is_left_alone() {
    let bench = Bench::zip(&PAIR);
    fs::create_dir_all(&bench.out).unwrap();
    let package = bench.package.clone();
    let outcome = bench.import();
    let before = outcome.manifest();
    assert_eq!(fs::read_dir(&outcome.problem.folder).unwrap().count(), 2);

    let error = import(&package, &outcome.problem.folder, OnLoss::Stop).unwrap_err();
    assert!(error.message.contains("not an empty folder"));
    assert_eq!(outcome.manifest(), before);
}

#[test]
fn tests_and_settings_saved_on_windows_are_read_as_clean_ones() {
    let utf16 = |text: &str| {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()
    };
    let bench = kattis("", &[("data/secret/2.in", "\u{feff}3\r\n4\r\n")]);
    fs::write(bench.place("data/secret/2.ans"), utf16("7\r\n")).unwrap();
    fs::write(bench.place("problem.yaml"), utf16("\r\nname: Сумма\r\n")).unwrap();
    fs::write(bench.place("data/secret/3.in"), b"\xff\r\n").unwrap();
    let outcome = bench.loses("data/secret/3.in: an input");
    assert_eq!(outcome.problem.title("en"), "Сумма");
    assert_eq!(
        outcome.read("tests/secret/2.in") + &outcome.read("tests/secret/2.ans"),
        "3\n4\n7\n"
    );
    assert_eq!(fs::read(outcome.problem.folder.join("tests/secret/3.in")).unwrap(), b"\xff\r\n");
    outcome.reports("data/secret/2.in, data/secret/2.ans:", "CRLF");
}

#[test]
fn a_name_cannot_put_escape_codes_in_the_report() {
    kattis("", &[("a\x1b[2J", "")]).import().reports(r"a\u{1b}[2J", "not copied");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_names_and_any_text_survive(
        names in prop::collection::btree_set("([aA1] ?/)?(con|[aAя1*\"'-][aA1 .-]{0,2})", 1..12),
        title in "(?s).{1,20}",
        argument in "(?s)[^\0]{0,8}",
    ) {
        let mut files = vec![
            ("problem.yaml".to_owned(), format!("name: {}", escaped(&title))),
            ("data/test_group.yaml".to_owned(), format!("input_validator_args: [{}]", escaped(&argument))),
            ("input_validators/v.py".to_owned(), String::new()),
        ];
        files.extend(names.iter().map(|name| (format!("data/secret/{name}.in"), name.clone())));
        let files: Vec<_> = files.iter().map(|(path, content)| (path.as_str(), content.as_str())).collect();
        let outcome = Bench::zip(&files).import();

        let mut inputs: Vec<String> = outcome.tests().iter().map(|test| test.split_once(": ").unwrap().1.to_owned()).collect();
        let mut expected: Vec<String> = names.iter().map(|name| format!("{name} > ?")).collect();
        inputs.sort();
        expected.sort();
        prop_assert_eq!(inputs, expected);
        prop_assert_eq!(outcome.problem.title(""), title);
        prop_assert_eq!(&outcome.problem.validators[0].args, &[argument]);
    }
}

/// A YAML string that holds exactly `text`.
fn escaped(text: &str) -> String {
    format!("\"{}\"", text.chars().map(|c| format!("\\U{:08x}", c as u32)).collect::<String>())
}
