//! One way to spoil an answer, and what a checker's accepting it would mean.

use super::example::Example;

/// What is known of a probe's outputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// Each is right.
    Harmless,
    /// Each is wrong.
    Junk,
    /// Each is wrong, if the token that it replaces must be a number.
    NotANumber,
    /// Each is probably wrong: it repeats a value, and the jury's answers never do.
    Repeat,
    /// They take no solving, so they cannot be right on every input.
    Lazy,
    /// They are probably wrong on some input.
    Doubtful,
    /// Any may be right.
    Unknown,
    /// They serve only to compare a twin with its original.
    ForTwin,
}

type Make<'a> = Box<dyn Fn(&Example) -> Vec<Vec<u8>> + Sync + 'a>;

/// One way to spoil an answer.
pub struct Probe<'a> {
    /// What is known of its outputs.
    pub claim: Claim,
    /// Fits the sentence "the checker accepts …".
    pub what: String,
    /// Whether it is among the few that `verify` tries.
    pub(super) is_quick: bool,
    make: Make<'a>,
}

impl<'a> Probe<'a> {
    pub(super) fn many(
        claim: Claim,
        what: impl Into<String>,
        make: impl Fn(&Example) -> Vec<Vec<u8>> + Sync + 'a,
    ) -> Probe<'a> {
        Probe { claim, what: what.into(), is_quick: false, make: Box::new(make) }
    }

    pub(super) fn one(
        claim: Claim,
        what: impl Into<String>,
        make: impl Fn(&Example) -> Vec<u8> + Sync + 'a,
    ) -> Probe<'a> {
        Probe::many(claim, what, move |example| vec![make(example)])
    }

    /// Changes one token at a time, at a few places.
    pub(super) fn each(
        claim: Claim,
        what: impl Into<String>,
        change: impl Fn(&[u8]) -> Option<Vec<u8>> + Sync + 'a,
    ) -> Probe<'a> {
        Probe::many(claim, what, move |example| {
            let changed = |index| Some(example.with(index, &change(example.token(index))?));
            example.spots().into_iter().filter_map(changed).collect()
        })
    }

    pub(super) fn quick(self) -> Probe<'a> {
        Probe { is_quick: true, ..self }
    }

    /// Its outputs for one case, none of which is the answer itself.
    pub fn outputs(&self, example: &Example) -> Vec<Vec<u8>> {
        let mut outputs = self.all_outputs(example);
        outputs.retain(|output| *output != example.answer);
        outputs.dedup();
        outputs
    }

    /// Whether it has any output for this case, even one that equals the answer.
    pub fn applies(&self, example: &Example) -> bool {
        !self.all_outputs(example).is_empty()
    }

    fn all_outputs(&self, example: &Example) -> Vec<Vec<u8>> {
        let needs_tokens = !matches!(self.claim, Claim::Junk | Claim::Lazy);
        if needs_tokens && example.tokens.is_empty() { Vec::new() } else { (self.make)(example) }
    }
}
