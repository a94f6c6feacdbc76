//! TeX's maths to MathML.

use std::sync::LazyLock;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use pulldown_cmark::Event;

/// The converter recurses, at most once for each of these characters.
const MAX_FORMULA_MARKS: usize = 500;

/// Common commands that the converter lacks.
const MACROS: [(&str, &str); 4] = [
    ("boxed", r"{\color[RGB]{0,0,1}#1}"),
    ("mbox", r"\text"),
    ("substack", r"\begin{subarray}{c}#1\end{subarray}"),
    ("textcolor", r"{\color{#1}#2}"),
];

/// The converter draws no frames, so `\boxed` asks for a colour that nobody uses in place of one.
const BOXED_COLOUR: &str = r#"<mrow style="color:#000001;""#;
const BOXED_FRAME: &str = r#"<mrow style="math-style:normal;border:0.05em solid;padding:0.25em;""#;

static CONVERTER: LazyLock<LatexToMathML> = LazyLock::new(|| {
    let macros = MACROS.map(|(name, meaning)| (name.to_owned(), meaning.to_owned())).to_vec();
    let config = MathCoreConfig { macros, ..MathCoreConfig::default() };
    LatexToMathML::new(config).expect("the macros are well formed")
});

/// The TeX of an event that is a formula, and whether it is set within a line or apart.
pub(crate) fn formula<'e>(event: &'e Event) -> Option<(&'e str, MathDisplay)> {
    match event {
        Event::InlineMath(tex) => Some((tex, MathDisplay::Inline)),
        Event::DisplayMath(tex) => Some((tex, MathDisplay::Block)),
        _ => None,
    }
}

/// A formula as a `<math>` element, or why it cannot be one.
pub(crate) fn mathml(tex: &str, display: MathDisplay) -> Result<String, String> {
    let tex = lift_maths_out_of_text(tex);
    if tex.matches(['\\', '{', '^', '_']).count() > MAX_FORMULA_MARKS {
        return Err(format!("it has over {MAX_FORMULA_MARKS} commands, groups and scripts"));
    }
    match CONVERTER.convert_with_local_state(&tex, display) {
        Ok(converted) => Ok(converted.mathml.replace(BOXED_COLOUR, BOXED_FRAME)),
        Err(error) => Err(error.error_message()),
    }
}

/// Makes `\text{if }{n}\text{ is odd}` of `\text{if $n$ is odd}`, whose dollars the converter prints.
fn lift_maths_out_of_text(tex: &str) -> String {
    let mut lifted = String::new();
    let mut is_in_maths = false;
    for c in tex.chars() {
        if c != '$' || lifted.ends_with('\\') {
            lifted.push(c);
            continue;
        }
        lifted += if is_in_maths { r"}\text{" } else { "}{" };
        is_in_maths = !is_in_maths;
    }
    // A dollar with no partner is meant as a character.
    if is_in_maths { tex.to_owned() } else { lifted }
}

#[test]
fn common_commands_that_the_converter_lacks_are_understood() {
    for (tex, markup) in [
        (r"\boxed{x}", "padding:0.25em;\"><mi>x</mi>"),
        (r"\sum_{\substack{a \\ b}}", "<mi>a</mi></mtd></mtr>"),
        (r"\mbox{да}", "<mtext>да</mtext>"),
        (r"\textcolor{red}{x}", "color:#FF0000"),
        (r"\text{if $n$ is odd}", "</mtext><mi>n</mi><mtext>"),
        (r"\text{\$1 or \$2}", "$2"),
        (r"\texttt{$}", "$"),
    ] {
        let converted = mathml(tex, MathDisplay::Inline).unwrap();
        assert!(converted.contains(markup), "{tex}: {converted}");
    }
}
