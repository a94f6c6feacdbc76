use jurykit_generators::{Args, Error, Output, TreeShape};

#[test]
fn lines_have_single_spaces_and_no_trailing_one() {
    let mut text = Vec::new();
    let mut out = Output::new(&mut text);
    out.line((i128::MIN, u64::MAX, 'я', String::from("a b")));
    out.line((0, Vec::<u8>::new(), ""));
    out.line(Vec::<u8>::new());
    out.lines([[(1, 2), (3, 4)]]);
    out.finish().unwrap();
    let expected = format!("{} {} я a b\n0\n\n1 2 3 4\n", i128::MIN, u64::MAX);
    assert_eq!(String::from_utf8(text).unwrap(), expected);
}

#[test]
fn long_output_arrives_whole_even_without_finish() {
    let mut text = Vec::new();
    Output::new(&mut text).lines(0..50_000);
    let expected: String = (0..50_000).map(|i| format!("{i}\n")).collect();
    assert!(text == expected.as_bytes());
}

#[test]
fn a_failed_write_is_reported() {
    let mut room = [0; 10];
    let mut out = Output::new(&mut room[..]);
    out.lines(0..50_000);
    assert!(out.finish().unwrap_err().to_string().starts_with("cannot write the output"));
}

fn first_draw(line: &str) -> Result<u64, Error> {
    let mut args = Args::new(line.split_whitespace());
    let _: (u8, TreeShape) = (args.take("n")?, args.take("shape")?);
    Ok(args.into_random("gen")?.below(u64::MAX))
}

#[test]
fn the_stream_follows_the_arguments_and_the_seed() {
    assert_eq!(first_draw("5 path"), first_draw("5 path 0"));
    let draws = ["5 path 0", "5 path 1", "6 path 0"].map(|line| first_draw(line).unwrap());
    assert!(crate::all_different(draws));
}

#[test]
fn a_bad_argument_is_named() {
    for (line, message) in [
        ("5", "argument 2 (shape) is missing"),
        ("x path", "argument 1 (n) is \"x\": invalid digit"),
        ("5 bush", "argument 2 (shape) is \"bush\": the shapes of a tree are uniform, shallow,"),
        ("5 path -1", "argument 3 (seed) is \"-1\""),
        ("5 path 1 2", "unexpected arguments after the seed: [\"2\"]"),
    ] {
        let error = format!("{:?}", first_draw(line).unwrap_err());
        assert!(error.starts_with(message), "{error}");
    }
}
