//! How the judges that do not run locally turn verdicts into points, as their sources or their
//! specification have it.

use std::collections::HashMap;
use std::path::Path;

use super::protocols::{Judge, Setting, setting};

impl Judge {
    /// The points that the judge gives a solution.
    pub fn score(&self, solution: &Path) -> f64 {
        match self.package.format {
            "domjudge" => self.domjudge_score("data/secret", solution),
            "icpc" => self.icpc_score(solution),
            "cms" => self.cms_score(solution),
            "ejudge" => self.ejudge_score(solution),
            other => panic!("{other} has no rule here"),
        }
    }

    /// The tests that are directly in a folder.
    fn tests_in(&self, folder: &str) -> Vec<usize> {
        let folder = self.package.root.join(folder);
        (0..self.tests.len())
            .filter(|&test| self.tests[test][0].parent() == Some(&folder))
            .collect()
    }

    /// The folders that are directly in this one.
    fn subfolders(&self, folder: &str) -> Vec<String> {
        let paths = self.package.list(folder);
        let tops = paths.iter().filter_map(|path| path.split_once('/'));
        let mut folders: Vec<String> = tops.map(|(top, _)| format!("{folder}/{top}")).collect();
        folders.dedup();
        folders
    }

    /// A group inherits no setting, and counts only the runs that left a `score.txt`. If none did,
    /// it earns `accept_score` once, or nothing. An interactor is given no flags.
    fn domjudge_score(&self, folder: &str, solution: &Path) -> f64 {
        let yaml = self.package.read(&format!("{folder}/testdata.yaml"));
        let subfolders = self.subfolders(folder);
        let mut scores: Vec<f64> =
            subfolders.iter().map(|folder| self.domjudge_score(folder, solution)).collect();
        if subfolders.is_empty() {
            let mut how = Setting::default();
            if !self.is_interactive() {
                let flags = setting(&yaml, "output_validator_flags:").unwrap_or_default();
                how.flags = flags.split_whitespace().map(str::to_owned).collect();
            }
            let mut is_correct = true;
            for test in self.tests_in(folder) {
                is_correct &= self.run(test, solution, &how) == 1.0;
                scores.extend(self.feedback("score.txt"));
            }
            if scores.is_empty() && is_correct {
                scores.push(setting(&yaml, "accept_score:").unwrap().parse().unwrap());
            }
        }
        match &*setting(&yaml, "grader_flags:").unwrap() {
            "min" => scores.into_iter().reduce(f64::min).unwrap_or(0.0),
            _ => scores.iter().sum(),
        }
    }

    /// Only a group that is simply passed or failed can be required, and neither it nor a rejected
    /// run may leave a score. A run with a partial score is accepted.
    fn icpc_score(&self, solution: &Path) -> f64 {
        let mut is_passed: HashMap<String, bool> = HashMap::new();
        let mut total = 0.0;
        for folder in self.subfolders("data/secret") {
            let yaml = self.package.read(&format!("{folder}/test_group.yaml"));
            let most: u32 = setting(&yaml, "max_score:").unwrap().parse().unwrap();
            let aggregation = setting(&yaml, "score_aggregation:").unwrap();
            let how =
                Setting { flags: list(&yaml, "output_validator_args:"), ..Setting::default() };
            let mut shares = Vec::new();
            for test in self.tests_in(&folder) {
                let verdict = self.run(test, solution, &how);
                let multiplier = self.feedback("score_multiplier.txt");
                assert!(multiplier.is_none() || (verdict == 1.0 && aggregation != "pass-fail"));
                shares.push(multiplier.unwrap_or(verdict));
            }
            let mut share = match &*aggregation {
                "sum" => shares.iter().sum::<f64>() / shares.len() as f64,
                _ => shares.into_iter().fold(1.0, f64::min),
            };
            if !list(&yaml, "require_pass:").iter().all(|group| is_passed[&format!("data/{group}")])
            {
                share = 0.0;
            }
            if aggregation == "pass-fail" {
                is_passed.insert(folder, share == 1.0);
            }
            total += share * f64::from(most);
        }
        total
    }

    /// `GroupMin`: each subtask earns its points times the least outcome of its tests.
    fn cms_score(&self, solution: &Path) -> f64 {
        let yaml = self.package.read("task.yaml");
        assert_eq!(setting(&yaml, "public_testcases:").unwrap(), "all", "no score would be shown");
        let outcomes: Vec<f64> = (0..self.tests.len())
            .map(|test| self.run(test, solution, &Setting::default()))
            .collect();
        let mut total = 0.0;
        for subtask in yaml.split("\n- - ").skip(1) {
            let (points, pattern) = subtask.split_once("\n  - ").unwrap();
            let names = pattern.trim().trim_matches(['^', '(', ')', '$']).split('|');
            let least =
                names.map(|name| outcomes[name.parse::<usize>().unwrap()]).fold(1.0, f64::min);
            total += points.parse::<f64>().unwrap() * least;
        }
        total
    }

    /// `gvaluer` skips a group whose `requires` are not all passed. With `use_lowest_test_score`,
    /// a skipped group earns all its points.
    fn ejudge_score(&self, solution: &Path) -> f64 {
        let config = self.package.read("problem.cfg");
        let maxima = setting(&config, "test_score_list =");
        assert_eq!(maxima.is_some(), config.contains("\nscoring_checker = 1\n"));
        let mut is_passed = Vec::new();
        let mut total = 0.0;
        for group in self.package.read("valuer.cfg").replace(';', "").split("{\n").skip(1) {
            let number = |key| setting(group, key).map(|text| text.parse::<f64>().unwrap());
            let range = setting(group, "tests ").unwrap();
            let range: Vec<usize> = range.split('-').map(|end| end.parse().unwrap()).collect();
            let required = setting(group, "requires ").unwrap_or_default();
            let mut required = required.split_terminator(", ");
            let is_run = required.all(|group| is_passed[group.parse::<usize>().unwrap()]);
            let full = number("test_score ").or(number("score ")).unwrap();
            let mut scores = Vec::new();
            let mut passes = is_run;
            for test in (range[0] - 1..range[1]).take_while(|_| is_run) {
                let max_score =
                    maxima.as_ref().map(|list| list.split(' ').nth(test).unwrap().to_owned());
                let most = max_score.as_ref().map_or(0.0, |most| most.parse().unwrap());
                let share = self.run(test, solution, &Setting { max_score, ..Setting::default() });
                passes &= share == 1.0;
                scores.push(if share == 1.0 { full } else { (share * most).round() });
            }
            total += if group.contains("use_lowest_test_score") {
                scores.into_iter().fold(full, f64::min)
            } else if number("test_score ").is_some() {
                scores.iter().sum()
            } else {
                full * f64::from(passes)
            };
            is_passed.push(passes);
        }
        total
    }
}

/// The items of a YAML list at the top of a file.
fn list(yaml: &str, key: &str) -> Vec<String> {
    let lines = yaml.lines().skip_while(|line| *line != key).skip(1);
    lines.map_while(|line| Some(line.strip_prefix("- ")?.trim_matches('"').to_owned())).collect()
}
