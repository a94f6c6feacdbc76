use std::fs;

use jurykit_problem::{Problem, Result};
use proptest::prelude::*;
use tempfile::TempDir;

use crate::example::{self, Example};
use crate::{Document, Image, Interaction};

const SPEC: &str =
    "line n: 1..10^6, k: 1..n, x: 0..1 decimals 2\nline a[n]: 0..9\nline s: /[ab]{1,9}/\n";

fn read_with(manifest: &str, markdown: &str) -> (TempDir, Result<Document>) {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("board.png", "png");
    write("statement.en.md", markdown);
    write("input.spec", SPEC);
    write("problem.toml", &format!("format = 1\n{manifest}"));
    let problem = Problem::open(folder.path()).unwrap();
    (folder, Document::read(&problem, &problem.statements[0]))
}

fn read(markdown: &str) -> (TempDir, Result<Document>) {
    read_with("", markdown)
}

fn document(markdown: &str) -> Document {
    read(markdown).1.unwrap()
}

fn filled(document: &Document) -> String {
    document.markdown(&[], '$')
}

fn html(document: &Document, examples: &[Example]) -> String {
    let examples_at = example::slot_writer(examples, "en", example::html);
    document.html(examples_at, &mut Image::data_url).unwrap()
}

fn tex(markdown: &str) -> String {
    let sections = document(markdown).tex(|_| String::new());
    sections.into_iter().map(|section| section.heading + &section.body).collect()
}

fn files(input: &str, output: &str) -> Example {
    Example::Files { input: input.into(), output: output.into() }
}

#[test]
fn examples_go_where_they_are_placed_or_else_before_the_notes() {
    let examples = [files("ONE", ""), files("TWO", "")];
    for (markdown, order) in [
        ("TEXT", "TEXT Examples ONE TWO"),
        ("TEXT\n## Note\nMORE", "TEXT Examples ONE TWO MORE"),
        ("TEXT\n## Примечания\nMORE", "TEXT Examples ONE TWO MORE"),
        ("## Note\nTEXT\n## Examples\nMORE", "TEXT Examples ONE TWO MORE"),
        ("## Note\n## Input\nTEXT\n## Notes\nMORE", "TEXT Examples ONE TWO MORE"),
        ("TEXT\n## Notes\n### Input 1\nMORE", "TEXT Examples ONE TWO MORE"),
        ("TEXT\n{{examples}}\nMORE", "TEXT ONE TWO MORE"),
        ("{{next-example}}\n\nTEXT\n\n{{next-example}}\n\nMORE", "ONE TEXT TWO MORE"),
        ("{{examples}}\nTEXT\n{{examples}}\n{{next-example}}", "ONE TWO TEXT"),
        ("```\n## Note\n{{examples}}\nTEXT", "TEXT Examples ONE TWO"),
    ] {
        let document = document(markdown);
        for text in [html(&document, &examples), document.markdown(&examples, '$')] {
            let words = text.split(|c: char| !c.is_alphabetic());
            let known = ["TEXT", "MORE", "ONE", "TWO", "Examples"];
            let found: Vec<&str> = words.filter(|word| known.contains(word)).collect();
            assert_eq!(found.join(" "), order, "{text}");
        }
    }
    assert!(read("See {{examples}}.").1.unwrap_err().message.contains("a line of its own"));
}

#[test]
fn an_example_stays_text_and_is_cut_if_long() {
    let hostile = [files("```\n</pre><b>\n", &"1\n".repeat(1000))];
    let page = html(&document(""), &hostile);
    assert!(page.contains("&lt;/pre&gt;&lt;b&gt;") && page.contains("1\n…"), "{page}");
    assert!(document("").markdown(&hostile, '$').contains("````\n```\n</pre><b>\n````"));
    assert!(hostile[0].is_cut());
}

#[test]
fn each_pass_of_a_dialogue_has_a_heading() {
    let dialogue = Interaction::of_transcript(b"< first\n> 101\n---\n< 101\n> 5\n");
    let page = html(&document(""), &[Example::Dialogue(dialogue)]);
    let places = ["Run 1", "first", "Run 2", ">5"].map(|text| page.find(text).unwrap());
    assert!(places.is_sorted(), "{page}");
}

#[test]
fn a_groups_bounds_and_points_can_be_quoted() {
    let groups =
        "[groups]\n\"a-1.b\" = { points = 12.5, require = \"n < 101 and k == 2, a >= 1\" }";
    for (name, value) in [
        ("points", "12.5"),
        ("number", "1"),
        ("n.max", "$100$"),
        ("n", r"$1 \le n \le 100$"),
        ("k", "$k = 2$"),
        ("a", r"$1 \le a_i \le 9$"),
        ("require", r"$n < 101,\; k = 2,\; a_i \ge 1$"),
    ] {
        let document = read_with(groups, &format!("{{{{groups.a-1.b.{name}}}}}")).1.unwrap();
        assert_eq!(filled(&document), value);
    }
    assert!(read_with(groups, "{{groups.b.points}}").1.unwrap_err().message.contains("groups.b"));
}

#[test]
fn the_table_of_subtasks_states_each_groups_constraints() {
    for (keys, cell, warnings) in [
        ("", "No additional constraints", 0),
        ("require = 'n * k <= 200000'", r"$n \cdot k \le 2 \cdot 10^{5}$", 0),
        ("require = '2 <= k < 5 or n == 1'", r"$2 \le k < 5 \lor n = 1$", 0),
        ("require = 'x <= 0.5'", r"$x \le 0.5$", 0),
        ("require = 'len(s) <= 3'", r"$\vert{}s\vert{} \le 3$", 0),
        ("require = 'sum(a) <= n'", r"$\sum a_i \le n$", 0),
        ("require = 'sorted(a)'", "`` sorted(a) ``", 1),
        ("description = 'A | {{k.min}}<!-- dp -->'", r"A \| $1$", 0),
    ] {
        let manifest = format!("[groups.g]\npoints = 7\n{keys}");
        let document = read_with(&manifest, "{{subtasks}}").1.unwrap();
        let table = filled(&document);
        assert!(table.contains(&format!("| 1 | 7 | {cell} |")), "{table}");
        assert_eq!(document.warnings().len(), warnings, "{keys}");
    }
    assert!(read("{{subtasks}}").1.unwrap_err().message.contains("no subtasks"));
}

#[test]
fn quotes_are_filled_in_everywhere_but_in_code() {
    let document = document("${{n}}$, {{ n.min }}, $2^{{n.max}}$, `{{n}}`");
    assert_eq!(filled(&document), "$1 \\le n \\le 10^{6}$, $1$, $2^{10^{6}}$, `{{n}}`");
}

#[test]
fn an_unknown_quote_is_an_error_with_its_line() {
    let error = read("Доска\r\n\r\nof ${{q.max}}$ cells").1.unwrap_err();
    assert_eq!(error.place.map(|place| (place.line, place.column)), Some((3, 5)));
    assert!(error.message.contains("`q.max`"));
}

#[test]
fn comments_reach_no_form() {
    let document =
        document("a <!-- greedy fails --> b\n\n<!--\nuse {{dp}}\n-->\n\n`<!-- kept -->`");
    assert_eq!(filled(&document), "a  b\n\n\n\n`<!-- kept -->`");
    assert_eq!(filled(&read("a <!-- long\n\nremark --> b").1.unwrap()), "a  b");
}

#[test]
fn html_runs_nothing_and_loads_nothing() {
    let markdown = "<script>x()</script>\n\n[a](javascript:x()) ![b](https://example.org/b.png) ![c](../board.png) \
                    ![d](board.png) $\\text{<i>}$ $\\nothing{<u>}$";
    let (_folder, document) = read(markdown);
    let (html, warnings) =
        document.map(|document| (html(&document, &[]), document.warnings().len())).unwrap();
    for absent in ["<script", "javascript", "example.org", "..", "<i>", "<u>"] {
        assert!(!html.contains(absent), "{absent} in {html}");
    }
    assert!(
        html.contains("&lt;script&gt;") && html.contains(r#"src="data:image/png;base64,cG5n""#),
        "{html}"
    );
    assert_eq!(warnings, 3);
}

#[test]
fn maths_becomes_mathml() {
    assert_eq!(
        html(&document("$a_i$"), &[]),
        "<p><math><msub><mi>a</mi><mi>i</mi></msub></math></p>\n"
    );
}

#[test]
fn latex_brackets_are_maths_unless_they_seem_to_be_plain_brackets() {
    for (markdown, with_dollars) in [
        (r"\( {{n.min}} \le a_i * b_i \) и \(я\)", r"$1 \le a_i * b_i$ и $я$"),
        ("So\n\\[\na + b\n\\]\nand \\[x^2\\].", "So\n$$\na + b\n$$\nand $$x^2$$."),
    ] {
        assert_eq!(filled(&document(markdown)), with_dollars);
    }
    for prose in [r"a\[i\]", r"`\(n\)`", r"\\(n\\)", "\\(a\n\nb\\)", r"$a \\[2pt] b\]$"] {
        assert_eq!(filled(&document(prose)), prose);
    }
}

#[test]
fn footnotes_are_numbered_in_the_order_of_their_first_mention() {
    let markdown = "A[^z] b[^a] c[^Z] [^0-9]\n\n[^a]: Second.\n\n[^z]: First.";
    let expected = "A${}^{1}$ b${}^{2}$ c${}^{1}$ {[}\\textasciicircum{}0-9{]}\n\n\
                    ${}^{2}$\nSecond.\n\n${}^{1}$\nFirst.\n\n";
    assert_eq!(tex(markdown), expected);
    assert!(html(&document(markdown), &[]).ends_with("<mn>1</mn></msup></math>\nFirst.</p>\n"));
}

#[test]
fn a_formula_that_markdown_takes_for_text_is_found() {
    for (markdown, lines) in [
        ("Да\n$ n $ и $m$", &["$ n $ и $m$"][..]),
        ("$$\na\n- b\n$$", &["$$"]),
        ("|a|b|\n|-|-|\n|$|x|$|y|", &["|$|x|$|y|"]),
        ("$n$ costs $5, or \\$ and `$`\n\n```\n$ ls\n```", &[]),
    ] {
        assert_eq!(document(markdown).lines_with_stray_dollars(), lines);
    }
}

#[test]
fn text_stays_text_in_tex() {
    assert_eq!(
        tex("## Ввод & 100%\n\n- [x] `a_b--c` \\\\input $a_i$\n\n|a|b|\n|-|-:|\n|1|2|"),
        "\\section*{Ввод \\& 100\\%}\n\n\\begin{itemize}\n\
         \\item {[}x{]} \\texttt{a\\_b-{}-c} \\textbackslash{}input $a_i$\n\\end{itemize}\n\n\
         \\begin{center}\n\\begin{tabular}{|l|r|}\n\\hline\na & b \\\\ \\hline\n1 & 2 \\\\ \\hline\n\
         \\end{tabular}\n\\end{center}\n\n"
    );
}

#[test]
fn deep_nesting_is_refused_or_shown_as_source() {
    assert!(read(&">".repeat(100_000)).1.unwrap_err().message.contains("nested"));
    for depth in [40, 100_000] {
        let formula = format!("${}x{}$", "\\sqrt{".repeat(depth), "}".repeat(depth));
        assert_eq!(html(&document(&formula), &[]).contains("<msqrt>"), depth == 40);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn no_text_gets_a_tag_through(text in r#"(<b>|<!--|-->|\{\{n\}\}|\\text\{|\[\^a\]:?|[$`*#>|\[\]()!{}\\\n я-]){0,30}"#) {
        let document = document(&text);
        prop_assert!(!html(&document, &[]).contains("<b>"));
        prop_assert!(!document.tex(|_| String::new()).is_empty());
    }
}
