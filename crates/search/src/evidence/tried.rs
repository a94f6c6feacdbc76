//! What a search has tried, and where that is less than the spec promises.
//!
//! Few different inputs, or only small ones, are no fault in themselves: a spec may allow no more,
//! or the search may be short. So a warning needs a rule too, which random inputs do not meet.

use jurykit_engine::{Case, Jury, Result, shown_reach};
use jurykit_results::{Notice, NoticeKind, SearchResult};
use jurykit_spec::{Error, Reach};

use crate::evidence::tally::{Commonest, Distinct, hash};

/// Sizes are only aimed at. Cases count as held back if they fall short by this factor.
const SHORTFALL: u64 = 4;
/// At this size an input is still ordinary, and has room to differ from the last.
const ORDINARY_SIZE: u64 = 48;
/// The first cases are small on purpose, and so say little.
const FEWEST_CASES_TO_JUDGE: u64 = 100;
const ALIKE_ANSWERS_PER_CENT: u64 = 95;

/// What one case adds. Workers take it before they wait for each other.
pub(crate) struct CaseFacts {
    input: u64,
    answer: Option<u64>,
    /// These count values.
    size: u64,
    size_wanted: u64,
    bounds: Vec<Reach>,
}

impl CaseFacts {
    pub fn of(jury: &Jury, case: &Case, size_wanted: u64) -> Result<CaseFacts> {
        let input = case.input.bytes()?;
        let mut facts = CaseFacts {
            input: hash(&input),
            answer: None,
            size: 0,
            size_wanted,
            bounds: Vec::new(),
        };
        if let Some(answer) = case.known_answer()
            && jury.task.compares_outputs()
            && jury.problem.reference.is_some()
        {
            facts.answer = Some(hash(&answer.bytes()?));
        }
        if let Some(spec) = &jury.problem.spec
            && let Ok(parsed) = spec.validate(&input)
        {
            facts.size = parsed.size();
            facts.bounds = spec.reach(&parsed);
        }
        Ok(facts)
    }
}

#[derive(Default)]
pub(crate) struct Tried {
    cases: u64,
    inputs: Distinct,
    answers: Commonest,
    largest_size: u64,
    largest_size_wanted: u64,
    bounds: Vec<Reach>,
}

impl Tried {
    pub fn add(&mut self, facts: CaseFacts) {
        self.cases += 1;
        self.inputs.add(facts.input);
        if let Some(answer) = facts.answer {
            self.answers.add(answer);
        }
        self.largest_size = self.largest_size.max(facts.size);
        self.want(facts.size_wanted);
        if self.bounds.is_empty() {
            self.bounds = facts.bounds;
        } else {
            self.bounds.iter_mut().zip(&facts.bounds).for_each(|(all, one)| all.merge(one));
        }
    }

    /// Takes note that a case of this size was asked for, whether or not it could be made.
    pub fn want(&mut self, size: u64) {
        self.largest_size_wanted = self.largest_size_wanted.max(size);
    }

    pub fn fill_in(&self, result: &mut SearchResult) {
        result.distinct = Some(self.inputs.count());
        result.bounds = self.bounds.iter().map(shown_reach).collect();
    }

    /// `obstacle` gives the rule that random inputs of a size do not meet, if there is one.
    pub fn notices(&self, obstacle: impl Fn(u64) -> Option<Error>) -> Vec<Notice> {
        let warnings = self.only_small(&obstacle).into_iter().chain(self.alike(&obstacle));
        warnings.chain(self.alike_answers()).collect()
    }

    fn only_small(&self, obstacle: impl Fn(u64) -> Option<Error>) -> Option<Notice> {
        let missed_size = SHORTFALL * self.largest_size.max(1);
        if missed_size > self.largest_size_wanted {
            return None;
        }
        let rule = obstacle(missed_size)?;
        let shortest = self.bounds.iter().filter(|reach| reach.greatest().is_some());
        let shortest =
            shortest.min_by(|a, b| a.greatest_position.total_cmp(&b.greatest_position))?;
        let Reach { name, range, .. } = shortest;
        let symptom = format!("no case had `{name}` above {} ({range})", shortest.greatest()?);
        Some(blaming(NoticeKind::OnlySmallCases, &symptom, rule))
    }

    fn alike(&self, obstacle: impl Fn(u64) -> Option<Error>) -> Option<Notice> {
        let distinct = self.inputs.count();
        if self.cases < FEWEST_CASES_TO_JUDGE || 2 * distinct > self.cases {
            return None;
        }
        let rule = obstacle(ORDINARY_SIZE)?;
        let symptom =
            format!("most cases were alike, with {distinct} distinct among {}", self.cases);
        Some(blaming(NoticeKind::AlikeCases, &symptom, rule))
    }

    fn alike_answers(&self) -> Option<Notice> {
        let same = self.answers.count();
        let total = self.answers.total;
        if total < FEWEST_CASES_TO_JUDGE || 100 * same < ALIKE_ANSWERS_PER_CENT * total {
            return None;
        }
        let message = format!("{same} of {total} cases had the same answer");
        let help = "if other answers are rare, steer the cases to them with --set or a generator";
        Some(Notice::new(NoticeKind::AlikeAnswers, message).help(help))
    }
}

fn blaming(kind: NoticeKind, symptom: &str, rule: Error) -> Notice {
    let message = format!("{symptom}: on line {} of the spec, {}", rule.line, rule.message);
    Notice::new(kind, message)
        .help("write a generator program for such inputs, and pass it as --gen")
}

#[cfg(test)]
mod tests {
    use jurykit_spec::{Filter, Spec};

    use super::*;

    /// The notices after 300 cases of a spec. The last ones are as large as `size`.
    fn notices(spec: &str, size: u64, answer: fn(u64) -> u64) -> Vec<NoticeKind> {
        let spec = Spec::parse(spec).unwrap();
        let any = Filter::default();
        let mut tried = Tried::default();
        for seed in 0..300 {
            let size_wanted = if seed < 295 { 1 + seed % size.min(40) } else { size };
            let Ok(input) = spec.sample(&any, size_wanted, seed) else { continue };
            let parsed = spec.validate(&input).unwrap();
            tried.add(CaseFacts {
                input: hash(&input),
                answer: Some(answer(seed)),
                size: parsed.size(),
                size_wanted: size_wanted.min(spec.largest_size()),
                bounds: spec.reach(&parsed),
            });
        }
        tried
            .notices(|size| spec.obstacle(&any, size))
            .into_iter()
            .map(|notice| notice.kind)
            .collect()
    }

    #[test]
    fn an_ordinary_spec_gives_no_warning_however_few_inputs_it_has() {
        for spec in [
            "line n: 1..3",
            "line a: 1..4, b: 1..4\nrequire a != b",
            "line n: 1..1000\nline a[n]: 1..9",
            "line n: 1..1000, m: 1..1000\nrequire n * m <= 50\nrepeat n { line a[m]: 0..1 }",
            "line n: 2..1000\nrepeat n - 1 { line u: 1..n, v: 1..n }\nrequire tree(n, u, v)",
        ] {
            assert_eq!(notices(spec, 2000, |seed| seed), [], "{spec}");
        }
    }

    #[test]
    fn a_rule_that_only_short_lists_meet_by_chance_is_blamed_if_long_ones_were_wanted() {
        let zigzag = "line n: 1..1000\nline a[n]: 1..1000\n\
            require count(i in 2..n-1, (a[i] - a[i-1]) * (a[i+1] - a[i]) >= 0) == 0";
        assert_eq!(notices(zigzag, 1000, |seed| seed), [NoticeKind::OnlySmallCases]);
        assert_eq!(notices(zigzag, 10, |seed| seed), []);
    }

    #[test]
    fn a_rule_that_only_plain_inputs_meet_is_blamed() {
        let mirror = "line a[12]: 0..9\nrequire count(i in 1..12, a[i] != a[i % 12 + 1]) == 0";
        assert_eq!(notices(mirror, 12, |seed| seed), [NoticeKind::AlikeCases]);
    }

    #[test]
    fn one_answer_to_nearly_all_cases_gets_a_hint() {
        let spec = "line n: 1..1000000";
        assert_eq!(notices(spec, 1, |seed| u64::from(seed % 50 == 0)), [NoticeKind::AlikeAnswers]);
        assert_eq!(notices(spec, 1, |seed| u64::from(seed % 5 == 0)), []);
    }
}
