//! Telling from a file's name which test it is the output of.

use std::collections::HashMap;

use jurykit_problem::Test;

/// Where a test has several files, the earliest ending wins. So a contestant's `.out` goes before
/// the `.ans` that `gen` has put beside it.
const ENDINGS: [&str; 10] =
    [".out", ".out.txt", ".in.out", ".output", ".txt", ".ans", ".a", ".sol", ".res", ""];
/// What may stand before a test's name, besides the problem's own name.
const PREFIXES: [&str; 2] = ["output", "out"];
const SEPARATORS: [char; 3] = ['-', '_', '.'];
/// CMS numbers its tests from 000.
const CMS_DIGITS: usize = 3;

/// A test that a file is named after. If two files name one test, the lesser `Found` wins.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Found {
    /// Its place among the problem's tests.
    pub test: usize,
    is_loose: bool,
    ending: usize,
}

/// The names that a problem's tests go by, in small letters.
pub(crate) struct Names {
    problem: String,
    in_full: HashMap<String, usize>,
    /// The secret tests by the last part of their names. `7` finds `secret-07`, if it finds no other.
    by_last_part: HashMap<String, Vec<usize>>,
}

impl Names {
    pub fn new(problem: &str, tests: &[Test]) -> Names {
        let mut in_full = HashMap::new();
        let mut by_last_part: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, test) in tests.iter().enumerate() {
            let name = test.name.to_lowercase();
            if !test.sample {
                let last_part = name.rsplit(SEPARATORS).next().unwrap_or_default();
                by_last_part.entry(unpadded(last_part).to_owned()).or_default().push(index);
            }
            in_full.insert(name, index);
        }
        Names { problem: problem.to_lowercase(), in_full, by_last_part }
    }

    /// The test that a file is for. Any folders in its path are passed over.
    pub fn test_of(&self, path: &str) -> Option<Found> {
        let file = path.rsplit(['/', '\\']).next()?.to_lowercase();
        ENDINGS.iter().enumerate().find_map(|(ending, text)| {
            let stem = file.strip_suffix(text)?;
            match self.in_full.get(stem) {
                Some(&test) => Some(Found { test, is_loose: false, ending }),
                None => Some(Found { test: self.loosely(stem)?, is_loose: true, ending }),
            }
        })
    }

    fn loosely(&self, stem: &str) -> Option<usize> {
        let prefixes = PREFIXES.into_iter().chain([&*self.problem]);
        let bare = prefixes.filter_map(|prefix| stem.strip_prefix(prefix));
        let mut bare = bare.map(|rest| rest.trim_start_matches(SEPARATORS));
        let by_name = bare.clone().find_map(|name| self.in_full.get(name).copied());
        if by_name.is_some() {
            return by_name;
        }
        match cms_position(stem) {
            Some(position) => (position < self.in_full.len()).then_some(position),
            None => self
                .only_one_ending_in(stem)
                .or_else(|| bare.find_map(|name| self.only_one_ending_in(name))),
        }
    }

    fn only_one_ending_in(&self, part: &str) -> Option<usize> {
        match self.by_last_part.get(unpadded(part))?[..] {
            [test] => Some(test),
            _ => None,
        }
    }
}

/// The number in `output_007`.
fn cms_position(stem: &str) -> Option<usize> {
    let digits = stem.strip_prefix("output_").filter(|digits| digits.len() == CMS_DIGITS)?;
    digits.parse().ok()
}

fn unpadded(part: &str) -> &str {
    match part.trim_start_matches('0') {
        "" if !part.is_empty() => "0",
        rest => rest,
    }
}

#[cfg(test)]
mod tests {
    use jurykit_problem::{Origin, Overrides};

    use super::*;

    const TESTS: [&str; 6] = ["demo", "Big", "secret-01", "secret-02", "other-02", "v1.a"];

    fn names() -> Names {
        let test = |name: &str| Test {
            name: name.to_owned(),
            origin: Origin::File(name.into()),
            seed: 0,
            answer: None,
            sample: name == "demo",
            overrides: Overrides::default(),
        };
        Names::new("maze", &TESTS.map(test))
    }

    #[test]
    fn a_file_finds_its_test_by_any_usual_name_that_leaves_no_doubt() {
        for (file, test) in [
            ("big.out", Some("Big")),
            ("sent\\BIG.ANS", Some("Big")),
            ("big", Some("Big")),
            ("big.out.txt", Some("Big")),
            ("output_big.txt", Some("Big")),
            ("maze.big.out", Some("Big")),
            ("v1.a", Some("v1.a")),
            ("output_000.txt", Some("demo")),
            ("output_003.txt", Some("secret-02")),
            ("output_006.txt", None),
            ("1.out", Some("secret-01")),
            ("output1.txt", Some("secret-01")),
            ("maze01.out", Some("secret-01")),
            ("02.out", None),
            ("other-01.out", None),
            ("big.in", None),
            ("big.cpp", None),
            ("output.txt", None),
        ] {
            assert_eq!(names().test_of(file).map(|found| TESTS[found.test]), test, "{file}");
        }
    }

    #[test]
    fn a_full_name_and_the_ending_out_have_the_best_claim() {
        let claims = ["secret-01.out", "secret-01.ans", "1.out"].map(|file| names().test_of(file));
        assert!(claims.is_sorted() && claims[0].is_some());
    }
}
