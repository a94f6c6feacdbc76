//! The examples in the manual.

use jurykit_spec::Filter;

use crate::corpus::parse;

fn page(name: &str) -> Option<String> {
    let page = std::fs::read_to_string(format!("{}/../../docs/{name}", env!("CARGO_MANIFEST_DIR")));
    page.map_err(|_| jurykit_testing::skip(&format!("{name} is missing"))).ok()
}

/// Each piece of `text` that lies between `open` and the next `close`.
fn between<'a>(text: &'a str, open: &'a str, close: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(open).skip(1).filter_map(move |rest| Some(rest.split_once(close)?.0))
}

#[test]
fn every_recipe_accepts_its_example_and_makes_valid_tests() {
    let Some(cookbook) = page("cookbook.md") else { return };
    let recipes: Vec<_> = cookbook.split("\n## ").skip(1).collect();
    assert!(recipes.len() >= 12);
    for recipe in recipes {
        let [source, example] =
            ["```spec\n", "```text\n"].map(|open| between(recipe, open, "```").next().unwrap());
        let spec = parse(source);
        let any = Filter::default();
        spec.validate(example.as_bytes()).unwrap_or_else(|error| panic!("{error} in {recipe}"));
        let pinned = between(recipe, "`set = \"", "\"`")
            .chain(between(recipe, "`set = '", "'`"))
            .map(|pins| spec.sample(&spec.pins(pins).unwrap(), 100, 1));
        let edges = (0..spec.edge_count()).map(|index| spec.edge(&any, index, 100, 1));
        for drawn in pinned.chain(edges) {
            spec.validate(&drawn.unwrap_or_else(|error| panic!("{error} in {recipe}"))).unwrap();
        }
    }
}

#[test]
fn each_output_spec_in_the_manual_fits_the_input_before_it() {
    let Some(page) = page("output-spec.md") else { return };
    let mut outputs = 0;
    for part in page.split("```spec\n").skip(1) {
        let input = parse(part.split_once("```").unwrap().0);
        for source in between(part, "```output-spec\n", "```") {
            input.parse_output(source).unwrap_or_else(|error| panic!("{error} in {source}"));
            outputs += 1;
        }
    }
    assert!(outputs >= 5);
}

#[test]
fn the_reference_has_working_specs_and_names_every_shape() {
    let Some(reference) = page("spec.md") else { return };
    let specs: Vec<_> = between(&reference, "```spec\n", "```").map(parse).collect();
    for spec in &specs {
        spec.validate(&spec.sample(&Filter::default(), 50, 1).unwrap()).unwrap();
    }
    let shapes = specs[0].pins("n=nonsense").unwrap_err().help.unwrap();
    for shape in shapes.trim_start_matches("the shapes are ").split(", ") {
        assert!(reference.contains(&format!("`{shape}`")), "{shape}");
    }
}
