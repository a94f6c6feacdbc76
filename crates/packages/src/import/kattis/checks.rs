//! The package's tests of its validators and its checker.

use jurykit_problem::Result;

use crate::import::draft::{Draft, OutputCheck};
use crate::import::package::{Package, ancestors, join};

const INVALID_INPUTS: &str = "checks/invalid-inputs";

pub(super) fn read(draft: &mut Draft) -> Result<()> {
    for base in bases(draft.package, "invalid_input") {
        draft.copy(&format!("{base}.in"), INVALID_INPUTS)?;
        draft.invalid_inputs = vec![INVALID_INPUTS.to_owned()];
    }
    let package = draft.package;
    for (folder, accepted) in [("invalid_output", false), ("valid_output", true)] {
        let to = if accepted { "checks/accepted-outputs" } else { "checks/rejected-outputs" };
        for base in bases(package, folder) {
            if !package.has(&format!("{base}.out")) {
                continue;
            }
            let mut copy = |extension| draft.copy(&format!("{base}.{extension}"), to);
            let answer = package.has(&format!("{base}.ans")).then(|| copy("ans")).transpose()?;
            let check = OutputCheck { input: copy("in")?, output: copy("out")?, answer, accepted };
            draft.output_checks.push(check);
        }
    }
    Ok(())
}

/// The paths of the checks in a folder of `data/`, without their extensions.
///
/// A check here has no arguments of its own, so one that has any could fail, and is left out.
fn bases<'p>(package: &'p Package, folder: &str) -> Vec<&'p str> {
    let has_arguments = |base: &str| {
        let folders = ancestors(base).take_while(|folder| *folder != "data");
        let of_folders = folders.map(|folder| join(folder, "test_group.yaml"));
        let mut files = of_folders.chain([format!("{base}.yaml")]);
        files.any(|file| package.skim(&file).contains("validator_args"))
    };
    // The draft version has the plural.
    let paths = package.below(&format!("data/{folder}"));
    let paths = paths.chain(package.below(&format!("data/{folder}s")));
    paths.filter_map(|path| path.strip_suffix(".in")).filter(|base| !has_arguments(base)).collect()
}
