//! A CMS task's tests: the files in `input/` and `output/`, or else what `gen/GEN` would make.

use jurykit_problem::Result;

use super::gen_file::{GenFile, Recipe};
use super::programs;
use crate::import::draft::Draft;
use crate::import::package::limits::MAX_FILES;
use crate::import::settings::Settings;
use crate::import::test_list::{Input, NewTest, SECRET};

/// CMS's name for the test with this number.
pub fn codename(number: usize) -> String {
    format!("{number:03}")
}

/// Returns each test's index in the draft, by its number. A test that is lost has none.
pub fn read(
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
        let Some(input) = input(draft, number, gen_file.tests.get(number))? else {
            indices.push(None);
            continue;
        };
        let answer = Some(format!("output/output{number}.txt")).filter(|path| package.has(path));
        let stem = codename(number);
        let test = NewTest::new(SECRET, &stem, input, answer.as_deref());
        indices.push(Some(draft.tests.add(package, test)?));
    }
    Ok(indices)
}

fn input_path(number: usize) -> String {
    format!("input/input{number}.txt")
}

fn input(draft: &mut Draft, number: usize, recipe: Option<&Recipe>) -> Result<Option<Input>> {
    let package = draft.package;
    let path = input_path(number);
    match recipe {
        _ if package.has(&path) => Ok(Some(Input::File(path))),
        Some(Recipe::Copy(original)) if package.has(original) => {
            Ok(Some(Input::File(original.clone())))
        }
        Some(Recipe::Generate(arguments)) => {
            let is_italian = programs::find_source(draft, &["gen/generatore"]).is_some();
            let mut words = vec![if is_italian { "generatore" } else { "generator" }.to_owned()];
            words.extend_from_slice(arguments);
            programs::generated(draft, &codename(number), words)
        }
        _ => {
            draft.report.lose(&path, "the package lacks this input");
            Ok(None)
        }
    }
}
