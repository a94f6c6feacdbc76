//! Seeking wrong answers: small inputs are changed, and those that set a record are built on.
//!
//! It starts no program. The caller asks for an input, runs it, and says what the runs showed.

use std::sync::Arc;

use jurykit_generators::Random;
use jurykit_runner::Trace;
use jurykit_spec::{Filter, Hints, Input, Spec};

use super::records::Records;
use super::scores;
use crate::cases::constants::Constants;

/// An input may grow to this many values. Larger ones are slow to run, and hard to change well.
const MOST_SIZE: u64 = 256;
/// One input in this many is a seeded case, which may bring what small changes cannot.
const INPUTS_FOR_EACH_SEEDED: u64 = 8;
/// Under a strict rule most changes make an input invalid.
const MOST_TRIES: usize = 16;

/// A valid input, and how it was reached.
#[derive(Clone)]
pub(super) struct Descendant {
    pub text: Vec<u8>,
    pub parsed: Input,
    /// The number of the seeded case that it comes from.
    pub ancestor: u64,
    /// How many times it has been changed since.
    pub changes: u64,
}

/// An input that holds a record.
pub(super) struct Parent {
    pub input: Descendant,
    pub answer: Vec<u8>,
    /// By how much the programs' comparisons missed on it.
    gaps: Vec<i128>,
}

#[derive(Default)]
pub(super) struct Feedback {
    records: Records<Arc<Parent>>,
    seeded_cases_taken: u64,
}

/// Where the next input comes from.
pub(super) enum Source {
    /// The seeded case with this number.
    Seeded(u64),
    Changed(Arc<Parent>),
}

impl Feedback {
    pub fn next(&mut self, random: &mut Random) -> Source {
        if !random.chance(1, INPUTS_FOR_EACH_SEEDED)
            && let Some(parent) = self.records.pick(random)
        {
            return Source::Changed(parent.clone());
        }
        self.seeded_cases_taken += 1;
        Source::Seeded(self.seeded_cases_taken - 1)
    }

    pub fn record_holders(&self) -> impl Iterator<Item = &Descendant> {
        self.records.items().map(|parent| &parent.input)
    }

    /// Takes note of the runs on an input, and says whether they have set a record.
    pub fn learn(&mut self, input: &Descendant, traces: &[&Trace], answer: &[u8]) -> bool {
        let size = input.parsed.size();
        self.records.offer(&scores::of_runs(traces, answer), size, || {
            let comparisons = traces.iter().flat_map(|trace| &trace.comparisons);
            let gaps = comparisons.flat_map(|it| [it.closest.into(), it.last_gap.into()]);
            let mut gaps: Vec<i128> = gaps.map(i128::abs).filter(|&gap| gap > 1).collect();
            gaps.sort_unstable();
            gaps.dedup();
            Arc::new(Parent { input: input.clone(), answer: answer.to_vec(), gaps })
        })
    }
}

impl Parent {
    /// A valid input that differs a little, if one can be found.
    pub fn child(
        &self,
        spec: &Spec,
        filter: &Filter,
        constants: &Constants,
        random: &mut Random,
    ) -> Option<Descendant> {
        let own = &self.input;
        let hints =
            Hints { constants: &constants.numbers, words: &constants.words, gaps: &self.gaps };
        let most_size = MOST_SIZE.max(own.parsed.size());
        let changed = (0..MOST_TRIES)
            .filter_map(|_| spec.mutate(filter, &own.parsed, hints, most_size, random));
        changed.map(|parsed| own.changed_to(spec, parsed)).find(|child| child.text != own.text)
    }
}

impl Descendant {
    fn changed_to(&self, spec: &Spec, parsed: Input) -> Descendant {
        let Descendant { ancestor, changes, .. } = *self;
        Descendant { text: spec.text(&parsed), parsed, ancestor, changes: changes + 1 }
    }

    /// How it was reached.
    pub fn origin(&self) -> String {
        let case = self.ancestor + 1;
        match self.changes {
            0 => format!("case {case}"),
            1 => format!("case {case}, changed once by the guided search"),
            changes => format!("case {case}, changed {changes} times by the guided search"),
        }
    }
}

/// Narrows two inputs with different answers down to neighbours with different answers. A bound
/// that is off by one, or a real that is rounded the wrong way, shows only at such a border.
pub(super) fn border<E>(
    spec: &Spec,
    filter: &Filter,
    [mut near, mut far]: [Descendant; 2],
    mut has_near_answer: impl FnMut(&Descendant) -> Result<bool, E>,
) -> Result<Option<[Descendant; 2]>, E> {
    let mut has_moved = false;
    // Bounds that depend on other values can keep the two from closing in.
    for _ in 0..i128::BITS {
        let Some(middle) = spec.halfway(filter, &near.parsed, &far.parsed) else { break };
        let middle = Descendant { changes: far.changes, ..near.changed_to(spec, middle) };
        if middle.text == near.text || middle.text == far.text {
            break;
        }
        if has_near_answer(&middle)? {
            near = middle;
        } else {
            far = middle;
        }
        has_moved = true;
    }
    Ok(has_moved.then_some([near, far]))
}

#[cfg(test)]
mod tests {
    use jurykit_runner::{Branch, Comparison};

    use super::*;

    /// Whether a search of some steps comes to a list that `is_killer` accepts.
    fn is_reached(
        spec: &str,
        steps: u64,
        program: fn(&[i64]) -> Trace,
        is_killer: fn(&[i64]) -> bool,
    ) -> bool {
        let spec = Spec::parse(spec).unwrap();
        let any = Filter::default();
        let random = &mut Random::new(1);
        let mut feedback = Feedback::default();
        (0..steps).any(|_| {
            let input = match feedback.next(random) {
                Source::Changed(parent) => parent.child(&spec, &any, &Constants::of([]), random),
                Source::Seeded(ancestor) => {
                    let text = spec.sample(&any, 12, ancestor).unwrap();
                    let parsed = spec.validate(&text).unwrap();
                    Some(Descendant { text, parsed, ancestor, changes: 0 })
                }
            };
            let Some(input) = input else { return false };
            let words = str::from_utf8(&input.text).unwrap().split_whitespace().skip(1);
            let list: Vec<i64> = words.map(|word| word.parse().unwrap()).collect();
            feedback.learn(&input, &[&program(&list)], b"");
            is_killer(&list)
        })
    }

    fn blind(_: &[i64]) -> Trace {
        Trace::default()
    }

    #[test]
    fn counts_of_branches_lead_to_a_long_run_of_a_rare_step() {
        fn steps(list: &[i64]) -> u32 {
            list.windows(2).take_while(|pair| pair[1] == (3 * pair[0] + 1) % 31).count() as u32
        }
        let program = |list: &[i64]| Trace {
            branches: vec![Branch { site: 0, count: 1 + steps(list) }],
            comparisons: Vec::new(),
        };
        let spec = "line n: 1..30\nline a[n]: 0..30";
        let is_killer = |list: &[i64]| steps(list) >= 6 && list[0] != list[1];
        assert!(is_reached(spec, 30_000, program, is_killer));
        assert!(!is_reached(spec, 30_000, blind, is_killer));
    }

    #[test]
    fn a_border_is_where_the_answer_changes_between_neighbours() {
        let spec = Spec::parse("line n: 1..10^18, k: 1..9").unwrap();
        let ends = ["999999999999999999 4\n", "5 4\n"].map(|text| {
            let parsed = spec.validate(text.as_bytes()).unwrap();
            Descendant { text: text.into(), parsed, ancestor: 0, changes: 0 }
        });
        let n = |input: &Descendant| -> u64 {
            str::from_utf8(&input.text).unwrap().split(' ').next().unwrap().parse().unwrap()
        };
        let has_root = |input: &Descendant| Ok::<_, ()>(n(input).isqrt() == 999_999_999);
        let sides = border(&spec, &Filter::default(), ends, has_root).unwrap().unwrap();
        assert_eq!(sides.each_ref().map(n), [999_999_998_000_000_001, 999_999_998_000_000_000]);
    }

    #[test]
    fn the_gap_of_a_comparison_leads_to_one_sum_in_a_billion() {
        fn gap(list: &[i64]) -> i64 {
            list.iter().sum::<i64>() - 1_234_567_891
        }
        let program = |list: &[i64]| Trace {
            branches: Vec::new(),
            comparisons: vec![Comparison {
                site: 0,
                closest: gap(list).unsigned_abs(),
                last_gap: gap(list),
            }],
        };
        let spec = "line n: 1..30\nline a[n]: 0..10^9";
        assert!(is_reached(spec, 1000, program, |list| gap(list) == 0));
        assert!(!is_reached(spec, 1000, blind, |list| gap(list) == 0));
    }
}
