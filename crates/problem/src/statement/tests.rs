use std::fs;

use proptest::prelude::*;
use tempfile::TempDir;

use super::Document;

fn read(markdown: &str) -> (TempDir, crate::Result<Document>) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("board.png"), "png").unwrap();
    fs::write(folder.path().join("statement.en.md"), markdown).unwrap();
    let spec = jurykit_spec::Spec::parse("line n: 1..10^6\n").unwrap();
    let document = Document::read(&folder.path().join("statement.en.md"), Some(&spec));
    (folder, document)
}

fn document(markdown: &str) -> Document {
    read(markdown).1.unwrap()
}

fn tex(markdown: &str) -> String {
    document(markdown).tex().into_iter().map(|section| section.heading + &section.body).collect()
}

#[test]
fn quotes_are_filled_in_everywhere_but_in_code() {
    let filled = document("${{n}}$, {{ n.min }}, $2^{{n.max}}$, `{{n}}`");
    assert_eq!(filled.markdown(), "$1 \\le n \\le 10^{6}$, $1$, $2^{10^{6}}$, `{{n}}`");
}

#[test]
fn an_unknown_quote_is_an_error_with_its_line() {
    let error = read("Доска\r\n\r\nof ${{k.max}}$ cells").1.unwrap_err();
    assert_eq!(error.place.map(|place| (place.line, place.column)), Some((3, 5)));
    assert!(error.message.contains("`k.max`"));
}

#[test]
fn comments_reach_no_form() {
    let document =
        document("a <!-- greedy fails --> b\n\n<!--\nuse {{dp}}\n-->\n\n`<!-- kept -->`");
    assert_eq!(document.markdown(), "a  b\n\n\n\n`<!-- kept -->`");
}

#[test]
fn html_runs_nothing_and_loads_nothing() {
    let markdown = "<script>x()</script>\n\n[a](javascript:x()) ![b](https://example.org/b.png) ![c](../board.png) \
                    ![d](board.png) $\\text{<i>}$ $\\nothing{<u>}$";
    let (_folder, document) = read(markdown);
    let (html, warnings) =
        document.map(|document| (document.html().unwrap(), document.warnings().len())).unwrap();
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
        document("$a_i$").xhtml(),
        "<p><math><msub><mi>a</mi><mi>i</mi></msub></math></p>\n"
    );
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
        assert_eq!(document(&formula).xhtml().contains("<msqrt>"), depth == 40);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn no_text_gets_a_tag_through(text in r#"(<b>|<!--|-->|\{\{n\}\}|\\text\{|[$`*#>|\[\]()!{}\\\n я-]){0,30}"#) {
        let document = document(&text);
        prop_assert!(!document.xhtml().contains("<b>"));
        prop_assert!(!document.tex().is_empty());
    }
}
