//! `validate`: whether input files are valid.

use std::path::{Path, PathBuf};

use jurykit_problem::files;
use jurykit_results::{ValidateResult, Validated};

use crate::{Data, Error, Jury, Mode, Result, Scope, Validity, validate};

/// Checks inputs strictly, as the problem's or as one group's.
pub fn validate_files(
    jury: &Jury,
    paths: &[PathBuf],
    group: Option<&str>,
) -> Result<ValidateResult> {
    let problem = jury.problem;
    if problem.spec.is_none() && problem.validators.is_empty() {
        return Err(Error::request("there is nothing to validate with").help(
            "name a problem that has an input.spec or a validator, or pass --spec or --validator",
        ));
    }
    let scope = match group {
        None => Scope::Problem,
        Some(name) => {
            let index = problem.groups.iter().position(|group| group.name == name);
            let unknown = || {
                let error = Error::request(format!("the problem has no group `{name}`"));
                let names: Vec<_> = problem.groups.iter().map(|it| it.name.as_str()).collect();
                if names.is_empty() {
                    return error;
                }
                error.help(format!("its groups are {}", names.join(", ")))
            };
            Scope::Group(index.ok_or_else(unknown)?)
        }
    };
    let inputs = jury.session.map("validating", paths, |worker, path| {
        let input = files::shown(path);
        let validity = validate(jury, worker, &files::read(path)?.into(), scope, Mode::Fresh)
            .map_err(|error| error.with(format!("on {input}")))?;
        Ok(match validity {
            Validity::Valid => Validated { input, valid: true, error: None },
            Validity::Invalid(invalid) => Validated { input, valid: false, error: Some(invalid) },
        })
    })?;
    Ok(ValidateResult { inputs })
}

/// Reads an input to run a solution on, and makes sure that it is valid. It may have been pasted
/// into any editor, so its encoding and its line ends are put right first.
pub fn read_valid_input(jury: &Jury, path: &Path) -> Result<Data> {
    let mut bytes = files::read_output(path)?;
    if bytes.last().is_some_and(|&last| last != b'\n') {
        bytes.push(b'\n');
    }
    let input = Data::from(bytes);
    match validate(jury, &mut jury.session.worker(), &input, Scope::Problem, Mode::Fresh)? {
        Validity::Valid => Ok(input),
        Validity::Invalid(invalid) => {
            let name = files::shown(path);
            Err(Error::invalid_test(format!("{name} is not a valid input: {invalid}")))
        }
    }
}
