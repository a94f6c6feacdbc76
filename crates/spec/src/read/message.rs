//! Filling in the message of a rule that has failed.

use super::complaint::excerpt;
use crate::model::{Message, Part, Rule, Shown, Term, ValueType};
use crate::values::State;
use crate::values::number::show;

/// To be called straight after the rule has failed.
pub(super) fn of_rule(rule: &Rule, message: &Message, state: &mut State) -> String {
    let test = &rule.test;
    let is_about_each_item = test.is_about_each_item();
    let culprit =
        state.culprit.filter(|culprit| is_about_each_item && test.lists().contains(&culprit.var));
    let place = culprit.map(|culprit| culprit.at - state.cells[culprit.var].start);
    let values = match message {
        Message::Written(parts) => return written(parts, place, state),
        Message::Default(values) => values,
    };
    let mut message = format!("`{}` does not hold", rule.written);
    if is_about_each_item && state.length_of(test.lists()).is_err() {
        return message + ": the lists have different lengths";
    }
    if let Some(place) = place {
        message += &format!(" at place {}", place + 1);
    }
    let named =
        |shown: &Shown| Some(format!("{} = {}", shown.written, value(shown, place, state)?));
    let values: Vec<_> = values.iter().filter_map(named).collect();
    if !values.is_empty() {
        message += &format!(", where {}", values.join(", "));
    }
    message
}

/// `place`, from 0, is where the lists in it are taken.
pub(super) fn written(parts: &[Part], place: Option<usize>, state: &mut State) -> String {
    let text = |part: &Part| match part {
        Part::Words(words) => words.clone(),
        Part::Value(shown) => value(shown, place, state).unwrap_or_else(|| "?".to_owned()),
    };
    parts.iter().map(text).collect()
}

fn value(shown: &Shown, place: Option<usize>, state: &mut State) -> Option<String> {
    for &list in &shown.lists {
        state.select(list, state.list(list).nth(place?)?);
    }
    Some(match (&shown.term, shown.value_type) {
        (Term::Text(text), _) => state.with_text(text, excerpt).ok()?,
        (Term::Number(expr), ValueType::Number(scale)) => show(state.eval(expr).ok()?, scale),
        (Term::Number(expr), _) => (state.eval(expr).ok()? != 0).to_string(),
    })
}
