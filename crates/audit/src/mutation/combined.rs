//! Many mutants of a C or C++ source in one program, since most of a build goes on the headers.
//!
//! The expression or statement around each change is written once for each mutant, and a variable
//! of the environment picks the copy that runs:
//!
//! ```text
//! while ((jury_mutant == 7 ? (i <= n) : i < n))
//!     { if (jury_mutant == 8) { ; } else sum += a[i++]; }
//! ```

use std::collections::BTreeMap;

use super::model::{Grammar, Mutation};
use super::sites::{Site, SiteKind, Sites};
use super::walk::walk;

/// The variable that holds the index of the mutant to run. Without it, the original runs.
pub const SELECTOR: &str = "JURY_MUTANT";

/// The priority puts it before the constructors of the program's own globals.
const PROLOGUE: &str = r#"
#include <stdlib.h>
static int jury_mutant = -1;
__attribute__((constructor(101))) static void jury_select(void) {
    if (getenv("JURY_MUTANT")) jury_mutant = atoi(getenv("JURY_MUTANT"));
}
"#;

/// The time of a build grows faster than its functions do, so a combination is kept to this many
/// bytes of copies.
const MOST_BYTES: usize = 6000;
const MOST_MUTANTS: usize = 64;

/// Some mutants that can share a build.
#[derive(Clone, Default)]
pub struct Combination {
    /// By the index of the mutation: the site that it is in.
    sites: BTreeMap<usize, Site>,
    prologue_at: usize,
}

impl Combination {
    /// Shares out the mutations of a source. One that is in no site is in no combination.
    pub fn all(text: &str, mutations: &[Mutation]) -> Vec<Combination> {
        let sites = Sites::of(text);
        let prologue_at = place_of_prologue(text);
        let mut combinations: Vec<Combination> = Vec::new();
        for (index, mutation) in mutations.iter().enumerate() {
            let Some(site) = sites.around(mutation) else { continue };
            match combinations.iter_mut().find(|combination| combination.has_room_for(site)) {
                Some(combination) => drop(combination.sites.insert(index, site)),
                None => {
                    combinations.push(Combination { sites: [(index, site)].into(), prologue_at })
                }
            }
        }
        combinations.retain(|combination| combination.sites.len() > 1);
        combinations
    }

    fn has_room_for(&self, site: Site) -> bool {
        let bytes = || self.sites.values().map(|site| site.range().len()).sum::<usize>();
        self.sites.len() < MOST_MUTANTS && bytes() + site.range().len() <= MOST_BYTES
    }

    pub fn has(&self, mutation: usize) -> bool {
        self.sites.contains_key(&mutation)
    }

    /// The same without the mutants that a compiler's message names; `None` if it names none.
    pub fn without_those_blamed(&self, message: &str) -> Option<Combination> {
        let mut rest = self.clone();
        rest.sites.retain(|&index, _| !message.contains(&format!("{}:", file_name(index))));
        (rest.sites.len() < self.sites.len()).then_some(rest)
    }

    pub fn source(&self, text: &str, mutations: &[Mutation]) -> String {
        let mut choices: BTreeMap<Site, String> = BTreeMap::new();
        for (&index, &site) in &self.sites {
            let copy = mutations[index].apply_to_part(text, site.range());
            let choice = match site.kind {
                SiteKind::Statement => format!("if (jury_mutant == {index}) {{ {copy} }} else"),
                SiteKind::Expression => format!("jury_mutant == {index} ? ({copy}) :"),
            };
            // The line marks make the compiler name the mutant that it refuses.
            *choices.entry(site).or_default() +=
                &format!("\n#line 1 \"{}\"\n{choice}\n#line 1 \"original\"\n", file_name(index));
        }
        let mut insertions = BTreeMap::from([(self.prologue_at, PROLOGUE.to_owned())]);
        // Of two sites with one end, the inner must close first. With one start, it must open last.
        for site in choices.keys().rev() {
            *insertions.entry(site.end).or_default() += brackets(site.kind)[1];
        }
        for (site, choices) in choices.iter().rev() {
            let opening = brackets(site.kind)[0];
            *insertions.entry(site.start).or_default() += &format!("{opening}{choices}");
        }
        let mut source = text.to_owned();
        for (at, insertion) in insertions.iter().rev() {
            source.insert_str(*at, insertion);
        }
        source
    }
}

fn brackets(kind: SiteKind) -> [&'static str; 2] {
    match kind {
        SiteKind::Statement => ["{", "}"],
        SiteKind::Expression => ["(", ")"],
    }
}

fn file_name(mutation: usize) -> String {
    format!("mutant-{mutation}")
}

/// After the first `#include`, if the source starts with one. It may be a precompiled header.
fn place_of_prologue(text: &str) -> usize {
    let mut place = None;
    walk(Grammar::C, text, |node| {
        match node.kind() {
            "translation_unit" | "comment" => {}
            "preproc_include" => drop(place.get_or_insert(node.end_byte())),
            _ => drop(place.get_or_insert(0)),
        }
        place.is_none()
    });
    place.unwrap_or(0)
}
