//! Tests of the validator and the checker themselves: the manifest's `[checks]`.

use jurykit_problem::{OutputCheck, Verdict, files};

use super::Review;
use crate::results::Level;
use crate::suite::read_output;
use crate::{Error, Lane, Result};

impl Review<'_> {
    pub(super) fn checks(&mut self) -> Result<()> {
        let (jury, problem, session) = (self.jury, self.jury.problem, self.jury.session);
        let inputs =
            session.map("checking the validator", &problem.invalid_inputs, |lane, path| {
                let invalid =
                    jury.recorded_validity(lane, session.cache.put(&files::read(path)?)?)?;
                Ok(invalid
                    .is_none()
                    .then(|| format!("{} should be invalid, but is accepted", files::shown(path))))
            })?;
        let outputs =
            session.map("checking the checker", &problem.output_checks, |lane, check| {
                self.output_check(lane, check)
            })?;
        for message in inputs.into_iter().chain(outputs).flatten() {
            self.say(Level::Finding, "failed-check", message);
        }
        Ok(())
    }

    fn output_check(&self, lane: &mut Lane, check: &OutputCheck) -> Result<Option<String>> {
        let (jury, cache) = (self.jury, &self.jury.session.cache);
        let (input, output) =
            (cache.put(&files::read(&check.input)?)?, cache.put(&read_output(&check.output)?)?);
        let name = files::shown(&check.output);
        let on_it = |error: Error| error.with(format!("while checking {name}"));
        let (answer, _) = jury.answer_to(lane, input, check.answer.as_deref()).map_err(on_it)?;
        let marks = jury.recorded_check(lane, &jury.problem.checker, input, output, answer)?.marks;
        let marks = marks.unless_jury_failed().map_err(on_it)?;
        Ok(match (check.accepted, marks.verdict == Verdict::AC) {
            (true, false) => Some(format!(
                "{name} should be accepted, but gets {}: {}",
                marks.verdict, marks.message
            )),
            (false, true) => Some(format!("{name} should be rejected, but the checker accepts it")),
            _ => None,
        })
    }
}
