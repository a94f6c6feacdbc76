//! Building many mutants of a C or C++ solution at once.
//!
//! Such a program is slower than a mutant that is built alone, and lays its memory out otherwise.
//! So it only sorts out the mutants that a test kills, and those that nothing does.

use std::sync::OnceLock;

use jurykit_engine::{Mode, Result, trial};
use jurykit_runner::{Program, Worker};

use super::original::{Build, Original};
use crate::context::{AuditContext, is_small};
use crate::mutation::{Combination, Grammar, SELECTOR};

/// A compiler may stop at its first errors, so the mutants that it refuses come out in rounds.
const MOST_ROUNDS: usize = 4;

/// Those of one solution. Each is made when its first mutant is wanted.
pub struct SharedBuilds<'a> {
    original: &'a Original<'a>,
    planned: Vec<(Combination, OnceLock<Option<Built>>)>,
}

struct Built {
    program: Program,
    /// Without the mutants that the compiler refused.
    combination: Combination,
}

impl<'a> SharedBuilds<'a> {
    pub fn plan(original: &'a Original<'a>) -> SharedBuilds<'a> {
        let combinations = match original.grammar {
            Grammar::C => Combination::all(&original.code.text, &original.mutations),
            Grammar::Rust | Grammar::Python => Vec::new(),
        };
        let planned = combinations.into_iter().map(|it| (it, OnceLock::new())).collect();
        SharedBuilds { original, planned }
    }

    /// A program that acts as the mutant with this index; `None` if that must be built alone.
    pub fn mutant(
        &self,
        context: &AuditContext,
        worker: &mut Worker,
        index: usize,
    ) -> Option<Program> {
        let (planned, built) = self.planned.iter().find(|(planned, _)| planned.has(index))?;
        // Whatever error this meets, the build of the mutant alone will meet and report.
        let built = built.get_or_init(|| self.build(context, worker, planned).ok()?).as_ref()?;
        let select = || built.program.with_variable(SELECTOR, &index.to_string());
        built.combination.has(index).then(select)
    }

    /// Whether the program that holds this mutant passes a test when it acts as the original.
    pub fn passes(
        &self,
        context: &AuditContext,
        worker: &mut Worker,
        index: usize,
        test: usize,
    ) -> Result<bool> {
        let mut built = self.planned.iter().filter_map(|(_, built)| built.get()?.as_ref());
        let Some(Built { program, .. }) = built.find(|built| built.combination.has(index)) else {
            return Ok(false);
        };
        let jury = context.jury;
        let case = &context.tests[test].case;
        let trial = trial(jury, worker, program, case, jury.limit_for(program), Mode::Warm)?;
        Ok(case.is_passed_by(&trial.judgement))
    }

    fn build(
        &self,
        context: &AuditContext,
        worker: &mut Worker,
        planned: &Combination,
    ) -> Result<Option<Built>> {
        let original = self.original;
        let mut combination = planned.clone();
        for _ in 0..MOST_ROUNDS {
            let source = combination.source(&original.code.text, &original.mutations);
            match original.compile(context, &source, Build::Plain)? {
                Ok(program) => {
                    let is_sound = self.passes_small_tests(context, worker, &program)?;
                    return Ok(is_sound.then_some(Built { program, combination }));
                }
                Err(message) => match combination.without_those_blamed(&message) {
                    Some(rest) if !context.is_over() => combination = rest,
                    _ => break,
                },
            }
        }
        Ok(None)
    }

    /// If the copying itself had broken the program, or slowed it, each mutant would count as killed.
    /// It gets half of their time, so that noise does not take them over it.
    fn passes_small_tests(
        &self,
        context: &AuditContext,
        worker: &mut Worker,
        program: &Program,
    ) -> Result<bool> {
        for (index, test) in context.tests.iter().enumerate().filter(|(_, it)| is_small(&it.case)) {
            let Some(limit) = self.original.limit_for_mutants(context, worker, index)? else {
                return Ok(false);
            };
            let trial = trial(context.jury, worker, program, &test.case, limit / 2, Mode::Warm)?;
            if !test.case.is_passed_by(&trial.judgement) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
