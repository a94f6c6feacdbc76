//! What a statement can say of the spec and the groups: quotes, and the table of subtasks.

use jurykit_problem::{Error, Group, MANIFEST, Problem, Result, Scoring};

use crate::quotes::{self, GROUPS, Quote};
use crate::words::Words;

/// The value of a quote from the spec or from a group.
pub(crate) fn quote(problem: &Problem, name: &str) -> Option<Quote> {
    if let Some(tex) = problem.spec.as_ref().and_then(|spec| spec.quote(name)) {
        return Some(Quote::Maths(tex));
    }
    let name = name.strip_prefix(GROUPS)?;
    // A group's name may have dots in it, so each group is tried.
    problem.groups.iter().enumerate().find_map(|(index, group)| {
        match name.strip_prefix(&group.name)?.strip_prefix('.')? {
            "points" => Some(Quote::Number(group.points.to_string())),
            "number" => Some(Quote::Number(number(problem, index))),
            "require" => Some(Quote::Maths(formulas(problem, group)?.join(r",\; "))),
            bound => bound_in(problem, group, bound).map(Quote::Maths),
        }
    })
}

fn bound_in(problem: &Problem, group: &Group, name: &str) -> Option<String> {
    let spec = problem.spec.as_ref()?;
    match &group.require {
        Some(require) => spec.quote_within(&require.filter, name),
        None => spec.quote(name),
    }
}

fn formulas(problem: &Problem, group: &Group) -> Option<Vec<String>> {
    problem.spec.as_ref()?.quote_condition(&group.require.as_ref()?.filter)
}

/// Contestants know a group by its number, since a name such as `greedy` may give too much away.
fn number(problem: &Problem, index: usize) -> String {
    let is_number = |group: &Group| group.name.chars().all(|c| c.is_ascii_digit());
    if problem.groups.iter().all(is_number) {
        problem.groups[index].name.clone()
    } else {
        (index + 1).to_string()
    }
}

/// The table of subtasks, in Markdown, so that every form of the statement has it.
pub(crate) fn table(
    problem: &Problem,
    language: &str,
    warnings: &mut Vec<String>,
) -> Result<String> {
    let words = Words::of(language);
    let groups = &problem.groups;
    let mut table = Table::with_rows(groups.len());
    let numbers = (0..groups.len()).map(|index| number(problem, index));
    table.add_column(words.subtask, CENTRED, numbers);
    table.add_column(words.points, CENTRED, groups.iter().map(|it| words.number(it.points)));
    let constraints = groups.iter().map(|group| constraints(problem, group, language, warnings));
    table.add_column(words.constraints, LEFT, constraints.collect::<Result<Vec<_>>>()?);
    if groups.iter().any(|group| !group.depends.is_empty()) {
        let required = groups.iter().map(|group| required(problem, group));
        table.add_column(words.required_subtasks, CENTRED, required);
    }
    if groups.iter().any(|group| group.scoring == Scoring::Each) {
        let scoring = groups.iter().map(|group| match group.scoring {
            Scoring::All => words.as_a_whole.to_owned(),
            Scoring::Each => words.by_test.to_owned(),
        });
        table.add_column(words.scoring, CENTRED, scoring);
    }
    Ok(table.lines.join("\n"))
}

const LEFT: &str = ":--";
const CENTRED: &str = ":-:";

/// A Markdown table, which grows by columns.
struct Table {
    lines: Vec<String>,
}

impl Table {
    fn with_rows(count: usize) -> Table {
        // The headings and the alignments come first.
        Table { lines: vec!["|".to_owned(); 2 + count] }
    }

    fn add_column(&mut self, heading: &str, align: &str, cells: impl IntoIterator<Item = String>) {
        let cells = [heading.to_owned(), align.to_owned()].into_iter().chain(cells);
        for (line, cell) in self.lines.iter_mut().zip(cells) {
            *line += &format!(" {} |", quotes::as_cell(&cell));
        }
    }
}

fn required(problem: &Problem, group: &Group) -> String {
    let numbers: Vec<String> = group.depends.iter().map(|&index| number(problem, index)).collect();
    if numbers.is_empty() { "—".to_owned() } else { numbers.join(", ") }
}

fn constraints(
    problem: &Problem,
    group: &Group,
    language: &str,
    warnings: &mut Vec<String>,
) -> Result<String> {
    let words = Words::of(language);
    if let Some(description) = group.description.get(language) {
        return filled_description(problem, group, description);
    }
    if let Some(formulas) = formulas(problem, group) {
        let formulas: Vec<String> = formulas.iter().map(|tex| format!("${tex}$")).collect();
        return Ok(formulas.join(", "));
    }
    let mut own_tests = problem.tests.iter().filter(|it| group.lists(&it.name) == Some(true));
    let code = match &group.require {
        Some(require) => &require.text,
        None if group.tests.is_some() && own_tests.all(|test| test.sample) => {
            return Ok(words.examples.to_owned());
        }
        None if is_unconstrained(problem, group) => return Ok(words.no_constraints.to_owned()),
        None => &group.name,
    };
    warnings.push(format!(
        "the table of subtasks can only say `{code}` of group {}: give it a `description`",
        group.name
    ));
    Ok(format!("`` {} ``", code.trim()))
}

/// Whether a group with no `require` has no other constraints either. A list of tests or a
/// validator may stand for some, except in the last group, which by custom is the whole problem.
fn is_unconstrained(problem: &Problem, group: &Group) -> bool {
    let is_last = problem.groups.last().is_some_and(|last| last.name == group.name);
    let mut secret_tests = problem.tests.iter().filter(|test| !test.sample);
    let has_every_test = secret_tests.all(|test| group.lists(&test.name) != Some(false));
    is_last || has_every_test && problem.validators.is_empty()
}

fn filled_description(problem: &Problem, group: &Group, description: &str) -> Result<String> {
    let manifest = problem.folder.join(MANIFEST);
    let filled = quotes::fill(&manifest, description, |name| Ok(quote(problem, name)));
    filled.map(|filled| filled.markdown).map_err(|error| {
        let message = format!("in the description of group {}: {}", group.name, error.message);
        Error::new(&manifest, message).help(error.help)
    })
}
