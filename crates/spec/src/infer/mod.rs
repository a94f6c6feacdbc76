//! Guessing a spec from example inputs.
//!
//! 1. [`search`] finds the simplest [`layout`] of lines, arrays and repeats that fits all examples.
//! 2. A [`draft`] gives each field of that layout bounds, which are rounded from what was [`seen`].
//! 3. [`relations`] and [`rules`] narrow the draft, one guess at a time. A guess is kept only if the
//!    spec that it makes still accepts every example.
//! 4. A validator, if there is one, is [`ask`]ed for the true bounds.

mod ask;
mod draft;
mod example;
mod guesser;
mod layout;
mod names;
mod queries;
mod relations;
mod rounding;
mod rules;
mod search;
mod seen;
mod writing;

pub use self::ask::Validator;
use self::draft::Draft;
pub use self::example::Example;
use self::guesser::Guesser;
use self::layout::Layout;
use self::rounding::Evidence;

/// A guessed spec.
#[derive(Debug)]
pub struct Inferred {
    /// It accepts all the examples. Each guess in it has a comment.
    pub text: String,
    /// Particular reasons to think that it is wrong. The text starts with them.
    pub doubts: Vec<String>,
}

/// Guesses the spec of some inputs. `None` if no simple one fits them all.
pub fn infer(mut examples: Vec<Example>, mut validator: Option<Validator>) -> Option<Inferred> {
    // A wrong guess mostly fails on a small example, where that costs nothing.
    examples.sort_by_key(|example| example.text().len());
    let search::Found { best, rival } = search::simplest(&examples)?;
    let evidence = Evidence::of(examples.len());
    let mut doubts = Vec::new();
    let tagged = queries::with_tags(best.clone(), &examples, evidence);
    let is_tagged_on_a_hunch = tagged != best && evidence == Evidence::Scant;
    let rival = if is_tagged_on_a_hunch { Some(best) } else { rival };
    if let Some(rival) = rival {
        let outline = named_draft(&rival, &mut examples.clone(), evidence).outline();
        doubts.push(format!("this layout fits the examples too: {outline}"));
    }

    let draft = named_draft(&tagged, &mut examples, evidence);
    let smallest = examples[0].text().as_bytes();
    if validator.take_if(|validator| validator(smallest) == Some(false)).is_some() {
        doubts.push(
            "the validator refuses the smallest example, so it was not asked more".to_owned(),
        );
    }
    let mut guesser = Guesser::new(draft, &examples, evidence)?;
    relations::guess(&mut guesser);
    rules::guess_structure(&mut guesser);
    if evidence == Evidence::Ample {
        rules::guess_parities(&mut guesser);
    }
    if let Some(validator) = &mut validator {
        ask::for_bounds(&mut guesser, validator);
    }
    if evidence == Evidence::Ample || validator.is_some() {
        rules::guess_totals(&mut guesser);
    }
    if let Some(validator) = &mut validator {
        doubts.extend(ask::about_random_inputs(&guesser.draft, validator));
    }
    Some(Inferred { text: guesser.draft.commented(examples.len(), &doubts), doubts })
}

fn named_draft(layout: &Layout, examples: &mut [Example], evidence: Evidence) -> Draft {
    let mut draft = Draft::new(layout, examples, evidence);
    names::give(&mut draft.fields, layout);
    draft
}
