//! A CMS task's tests: the files in `input/` and `output/`, or else what `gen/GEN` would make.

use jurykit_problem::Result;

use super::gen_file::GenFile;
use super::programs::{self, Origin};
use crate::import::draft::Draft;
use crate::import::package::limits::MAX_FILES;
use crate::import::settings::Settings;
use crate::import::test_list::{NewTest, SECRET};

/// CMS's name for the test with this number.
pub(super) fn codename(number: usize) -> String {
    format!("{number:03}")
}

/// Returns each test's index in the draft, by its number. A test that is lost has none.
pub(super) fn read(
    draft: &mut Draft,
    settings: &mut Settings,
    gen_file: &GenFile,
) -> Result<Vec<Option<usize>>> {
    let package = draft.package;
    let count = match settings.number("n_input")? {
        Some(count) if count > MAX_FILES as f64 => {
            return Err(settings.error("n_input", "is more than a package may have files"));
        }
        Some(count) => count as usize,
        None if gen_file.tests.is_empty() => {
            (0..).take_while(|number| package.has(&input_path(*number))).count()
        }
        None => gen_file.tests.len(),
    };
    let mut indices = Vec::new();
    for number in 0..count {
        let stem = codename(number);
        let origin = origin(draft, number, gen_file.tests.get(number));
        let Some(input) = programs::input(draft, &stem, origin)? else {
            indices.push(None);
            continue;
        };
        let answer = package.existing(format!("output/output{number}.txt"));
        let test = NewTest::new(SECRET, &stem, input, answer.as_deref());
        indices.push(Some(draft.tests.add(package, test)?));
    }
    Ok(indices)
}

fn input_path(number: usize) -> String {
    format!("input/input{number}.txt")
}

/// A test is its file in `input/`, or else whatever its line of `gen/GEN` makes.
fn origin(draft: &Draft, number: usize, line: Option<&Origin>) -> Origin {
    let path = input_path(number);
    match line {
        _ if draft.package.has(&path) => Origin::File(path),
        Some(Origin::File(original)) if draft.package.has(original) => {
            Origin::File(original.clone())
        }
        Some(Origin::Command(arguments)) => {
            let is_italian = programs::find_source(draft, &["gen/generatore"]).is_some();
            let mut words = vec![if is_italian { "generatore" } else { "generator" }.to_owned()];
            words.extend_from_slice(arguments);
            Origin::Command(words)
        }
        _ => Origin::File(path),
    }
}
