//! From three readings to a verdict: the input, the jury's answer, and the output.

use jurykit_checkers::Outcome;
use jurykit_text::line_at;

use super::pairing::Pairing;
use super::reader::Reader;
use super::scanner::Spacing;
use crate::error::InputErrorKind;
use crate::model::{Model, SCORE_DECIMALS, TOP};
use crate::values::State;

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

pub(crate) fn check(model: &Model, input: &[u8], output: &[u8], answer: &[u8]) -> Outcome {
    let mut reader = Reader::new(State::empty(model), input, Spacing::Strict);
    // The input's rules have been checked before any solution saw it.
    reader.checks_rules = false;
    let of_input = 0..model.first_statement_of_output();
    if let Err(stop) = reader.some_statements(TOP, of_input).and_then(|()| reader.end()) {
        return Outcome::jury_failure(format!("the input is not valid: {}", stop.explain(input)));
    }
    let input = reader.state;

    let jury = match follow(input.clone(), answer, Pairing { is_jury: true, ..Pairing::default() })
    {
        Ok(jury) => jury,
        Err(failure) => {
            return Outcome::jury_failure(format!("in the jury's answer, {}", failure.message));
        }
    };
    match follow(input, output, Pairing { records: jury.records, ..Pairing::default() }) {
        Ok(Pairing { victory: Some(how), .. }) => {
            Outcome::jury_failure(format!("the output beats the jury: {how}"))
        }
        Ok(Pairing { scores, .. }) if scores.is_empty() => Outcome::accepted("all rules hold"),
        Ok(Pairing { scores, .. }) => {
            Outcome::scored(mean_share(&scores), "valid, and scored by the spec")
        }
        Err(failure) => failure,
    }
}

fn follow(mut state: State, text: &[u8], pairing: Pairing) -> Result<Pairing, Outcome> {
    let model = state.model;
    let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
    state.reset_steps();
    let mut reader = Reader::new(state, text, Spacing::Loose);
    reader.pairing = pairing;
    let own = model.first_statement_of_output()..model.blocks[TOP].statements.len();
    let Err(stop) = reader.some_statements(TOP, own).and_then(|()| reader.end()) else {
        return Ok(reader.pairing);
    };
    let mut message = stop.message;
    if stop.is_about_a_token && stop.at < text.len() {
        message = format!("line {}: {message}", line_at(text, stop.at));
    }
    let message = reader.pairing.in_test(&message);
    Err(match stop.kind {
        InputErrorKind::Invalid => Outcome::wrong_answer(message),
        InputErrorKind::TooManySteps => Outcome::jury_failure(message),
    })
}

/// Each score is first cut to the range from 0 to 1.
fn mean_share(scores: &[i128]) -> f64 {
    let whole = 10_i128.pow(SCORE_DECIMALS);
    let total: i128 = scores.iter().map(|&score| score.clamp(0, whole)).sum();
    (total / scores.len() as i128) as f64 / whole as f64
}
