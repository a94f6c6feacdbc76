//! The commands with which Polygon generates tests.

use std::mem;

use crate::import::report::SEED_IN_COMMAND;

/// The programs of a pipe, each as its name and its arguments, or why the line cannot be run.
///
/// Polygon runs on Windows, so only double quotes join words, and a backslash is a letter.
pub(super) fn stages(line: &str) -> Result<Vec<Vec<String>>, &'static str> {
    if line.contains("{seed}") {
        return Err(SEED_IN_COMMAND);
    }
    let mut stages = Vec::new();
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut is_quoted = false;
    for letter in without_target(line).chars() {
        match letter {
            '"' => {
                is_quoted = !is_quoted;
                word.get_or_insert_default();
            }
            _ if is_quoted => word.get_or_insert_default().push(letter),
            '|' => {
                words.extend(word.take());
                stages.push(mem::take(&mut words));
            }
            _ if letter.is_whitespace() => words.extend(word.take()),
            _ if "<>&".contains(letter) && word.is_none() => {
                return Err("its command needs a shell");
            }
            _ => word.get_or_insert_default().push(letter),
        }
    }
    words.extend(word);
    stages.push(words);
    if stages.iter().any(Vec::is_empty) {
        return Err("its command needs a shell");
    }
    Ok(stages)
}

/// A line of Polygon's script ends with the tests that it makes: `> $`, `> 7` or `> {2-5,9}`.
fn without_target(line: &str) -> &str {
    let is_target = |text: &str| text.chars().all(|c| c.is_ascii_digit() || " ${},-".contains(c));
    match line.rsplit_once(" >") {
        Some((command, target)) if is_target(target) => command,
        _ => line,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_split_into_programs_and_words() {
        for (line, expected) in [
            ("gen  4", r#"[["gen", "4"]]"#),
            ("gen 4 | twice|sort -r", r#"[["gen", "4"], ["twice"], ["sort", "-r"]]"#),
            (r#"gen "a | b" "" a<b"#, r#"[["gen", "a | b", "", "a<b"]]"#),
            ("gen 1 > {2-3}", r#"[["gen", "1"]]"#),
        ] {
            assert_eq!(format!("{:?}", stages(line).unwrap()), expected);
        }
        for line in ["gen < words.txt", "gen && gen", "gen || gen", "gen |", "gen {seed}", " "] {
            assert!(stages(line).is_err(), "{line}");
        }
    }
}
