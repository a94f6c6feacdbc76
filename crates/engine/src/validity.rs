//! Whether an input is valid: by the spec, and then by the validator programs.

use jurykit_checkers::Protocol;
use jurykit_problem::{Subset, files};
use jurykit_runner::{Arg, End, Run};

use crate::difference::Excerpt;
use crate::jury::failed;
use crate::results::Invalid;
use crate::{Error, Jury, Lane, Result};

impl Jury<'_> {
    /// Why an input is not valid, by the spec and then by the validator programs.
    pub fn validate(&self, lane: &mut Lane, input: &[u8]) -> Result<Option<Invalid>> {
        self.validate_in(lane, input, None)
    }

    /// Why an input is not valid, as one of the problem or of a group.
    pub fn validate_in(
        &self,
        lane: &mut Lane,
        input: &[u8],
        group: Option<usize>,
    ) -> Result<Option<Invalid>> {
        if let Some(spec) = &self.problem.spec {
            let require = group.and_then(|group| self.problem.groups[group].require.as_ref());
            match (spec.validate(input), require) {
                (Err(error), _) => return Ok(Some(error.into())),
                (Ok(parsed), Some(require)) if !spec.admits(&require.filter, &parsed) => {
                    return Ok(Some(unmet(require)));
                }
                _ => {}
            }
        }
        self.run_validators(lane, input, group)
    }

    /// Why the validator programs refuse an input, as one of the problem or of a group.
    pub fn run_validators(
        &self,
        lane: &mut Lane,
        input: &[u8],
        group: Option<usize>,
    ) -> Result<Option<Invalid>> {
        if self.problem.spec.is_none()
            && let Some(invalid) = badly_saved(input)
        {
            return Ok(Some(invalid));
        }
        let groups = &self.problem.groups;
        if group.is_none() && groups.iter().any(|group| group.validator_args.is_some()) {
            // Validators that take their bounds as arguments cannot run without some group's.
            let mut refusal = None;
            for group in (0..groups.len()).rev() {
                match self.run_validators(lane, input, Some(group))? {
                    None => return Ok(None),
                    invalid => refusal = refusal.or(invalid),
                }
            }
            return Ok(refusal);
        }
        for validator in &self.problem.validators {
            let program = self.program("validator", &validator.source)?;
            let extra = group.map(|group| groups[group].args_for(validator)).unwrap_or_default();
            let args: Vec<Arg> =
                validator.args.iter().chain(&extra).map(|word| Arg::Text(word)).collect();
            let run = self.call(lane, &program, &args, input, &[])?;
            match (run.end, validator.protocol) {
                // No testlib validator exits 42, so a Kattis one needs no setting.
                (End::Exited(42), _) | (End::Exited(0), Protocol::Testlib) => {}
                _ if is_refusal(&run) => {
                    let said =
                        Excerpt::of(if run.stderr.is_empty() { &run.stdout } else { &run.stderr });
                    let name = files::name(&validator.source);
                    let message = format!(
                        "the validator {name} refuses it ({}): {}",
                        run.end,
                        said.text.trim_end()
                    );
                    return Ok(Some(Invalid { message, ..Invalid::default() }));
                }
                _ => return Err(Error::Jury(failed("validator", &validator.source, &run))),
            }
        }
        Ok(None)
    }
}

impl From<jurykit_spec::InputError> for Invalid {
    fn from(error: jurykit_spec::InputError) -> Invalid {
        Invalid {
            line: Some(error.line),
            column: Some(error.column),
            message: error.message,
            rule: error.rule,
        }
    }
}

pub(crate) fn unmet(require: &Subset) -> Invalid {
    Invalid { message: format!("it does not meet `{}`", require.text), ..Invalid::default() }
}

/// Whether a validator that did not accept has refused the input, and not broken down. A failed
/// assertion is a refusal, and so is a Python error in parsing.
fn is_refusal(run: &Run) -> bool {
    let stderr = String::from_utf8_lossy(&run.stderr);
    let last = stderr.trim_end().lines().last().unwrap_or_default();
    let parsing = ["ValueError", "EOFError", "IndexError", "UnicodeDecodeError", "StopIteration"];
    let deliberate =
        stderr.contains("Assertion") || parsing.iter().any(|name| last.starts_with(name));
    match run.end {
        End::Exited(_) => deliberate || !stderr.contains("Traceback (most recent call last)"),
        End::Signaled(_) => deliberate,
        _ => false,
    }
}

/// Names what an editor may have done to an input, which a validator program would not.
fn badly_saved(input: &[u8]) -> Option<Invalid> {
    let (offset, what) = if input.starts_with(b"\xEF\xBB\xBF") {
        (0, "a byte-order mark")
    } else if input.starts_with(b"\xFF\xFE") || input.starts_with(b"\xFE\xFF") {
        (0, "UTF-16 text")
    } else if input.contains(&b'\r') {
        (input.windows(2).position(|pair| pair == b"\r\n")?, "a CRLF line end")
    } else {
        return None;
    };
    let mut lines = input[..offset].split(|&byte| byte == b'\n');
    Some(Invalid {
        line: Some(lines.clone().count()),
        column: lines.next_back().map(|line| line.len() + 1),
        message: format!(
            "found {what}; save the input as UTF-8 with LF line ends and no byte-order mark"
        ),
        rule: None,
    })
}
