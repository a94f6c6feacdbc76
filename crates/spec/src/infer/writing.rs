//! A draft as text.

use std::collections::BTreeSet;

use super::draft::{Draft, Field, Relation, Role};
use super::layout::{Count, Step};
use super::rounding::written;
use crate::bounds::Span;

/// With this many of a kind of character, all of that kind are taken to be allowed. `LRUD` has fewer.
const FEWEST_FOR_A_WHOLE_RANGE: usize = 5;
/// Comments line up, unless a statement is longer than this.
const MOST_ALIGNED_WIDTH: usize = 60;

/// One line of a spec.
struct Statement {
    text: String,
    comment: String,
}

/// How much a statement says of its fields.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Names,
    Bounds,
}

impl Draft {
    pub fn text(&self) -> String {
        self.statements(Detail::Bounds).iter().map(|it| format!("{}\n", it.text)).collect()
    }

    /// The layout alone, on one line.
    pub fn outline(&self) -> String {
        let statements = self.statements(Detail::Names);
        let parts: Vec<_> = statements.iter().map(|statement| statement.text.trim()).collect();
        parts.join("; ").replace("{;", "{").replace("; }", " }")
    }

    pub fn commented(&self, examples: usize, doubts: &[String]) -> String {
        let plural = if examples == 1 { "" } else { "s" };
        let mut text =
            format!("# Guessed from {examples} input{plural}. Check it against the statement.\n");
        text.extend(doubts.iter().map(|doubt| format!("# Doubt: {doubt}\n")));
        let statements = self.statements(Detail::Bounds);
        let widths = statements.iter().map(|statement| statement.text.len());
        let width = widths.filter(|&width| width <= MOST_ALIGNED_WIDTH).max().unwrap_or(0);
        for Statement { text: statement, comment } in statements {
            text += &match &*comment {
                "" => format!("{statement}\n"),
                _ => format!("{statement:width$}  # {comment}\n"),
            };
        }
        text
    }

    fn statements(&self, detail: Detail) -> Vec<Statement> {
        let mut statements = Vec::new();
        for (step, &kind) in self.layout.steps.iter().enumerate() {
            let depth = self.layout.repeats_around(step).len() - usize::from(kind == Step::End);
            let mut say = |text: &str, comment: String| {
                statements
                    .push(Statement { text: format!("{}{text}", "  ".repeat(depth)), comment })
            };
            let own = self.fields.iter().filter(|field| field.place.step == step);
            let (unstated, stated): (Vec<&Field>, _) =
                own.partition(|it| it.place.role == Role::Unstated);
            if let [count] = unstated[..] {
                say(&format!("let {}", self.field(count, detail)), comment(&unstated));
            }
            let line = |fields: &[&Field]| {
                let fields: Vec<_> = fields.iter().map(|field| self.field(field, detail)).collect();
                format!("line {}", fields.join(", ")).trim_end().to_owned()
            };
            match kind {
                Step::Line { .. } => say(&line(&stated), comment(&stated)),
                Step::Tagged => {
                    say("choose {", String::new());
                    for arm in stated.chunk_by(|a, b| a.place.tag == b.place.tag) {
                        say(&format!("  {}", line(arm)), comment(&arm[1..]));
                    }
                    say("}", String::new());
                }
                Step::Repeat(count) => {
                    say(&format!("repeat {} {{", self.count(count, step)), String::new())
                }
                Step::End => say("}", String::new()),
            }
            for (_, rule) in self.rules.iter().filter(|(after, _)| *after == step) {
                say(&format!("require {rule}"), "guess: it holds in every input".to_owned());
            }
        }
        statements
    }

    /// `step` is the one that has it.
    pub fn count(&self, count: Count, step: usize) -> String {
        let name = |single| &self.fields[self.index_of(single)].name;
        match count {
            Count::Plus(single, offset) => {
                self.related(Relation { to: self.index_of(single), offset: offset.into() })
            }
            Count::TwicePlus(single, offset) => {
                format!("2*{}", self.count(Count::Plus(single, offset), step))
            }
            Count::Sum(first, second) => format!("{}+{}", name(first), name(second)),
            Count::Product(first, second) => format!("{}*{}", name(first), name(second)),
            Count::Fixed(count) => count.to_string(),
            Count::Unstated => {
                let mut own = self.fields.iter().filter(|field| field.place.step == step);
                own.next().map(|count| count.name.clone()).unwrap_or_default()
            }
        }
    }

    fn related(&self, Relation { to, offset }: Relation) -> String {
        let name = &self.fields[to].name;
        if offset == 0 { name.clone() } else { format!("{name}{offset:+}") }
    }

    fn field(&self, field: &Field, detail: Detail) -> String {
        let Field { place, name, .. } = field;
        let declared = match (place.role, self.layout.steps[place.step].count()) {
            (Role::Tag, _) => return format!("\"{}\"", place.tag),
            (Role::Array, Some(Count::Plus(single, _))) if field.is_parent => {
                let vertices = &self.fields[self.index_of(single)].name;
                let parents = if field.bounds.low == 0 { "0..i-2" } else { "1..i-1" };
                return format!("{name}[i in 2..{vertices}]: {parents}");
            }
            (Role::Array, Some(count)) => format!("{name}[{}]", self.count(count, place.step)),
            _ => name.clone(),
        };
        if detail == Detail::Names {
            return declared;
        }
        let values = if field.is_text { self.pattern(field) } else { self.range(field) };
        let traits: String = field.traits.iter().map(|word| format!(" {word}")).collect();
        format!("{declared}: {values}{traits}")
    }

    fn range(&self, field: &Field) -> String {
        let low = match (field.at_least, field.at_most, &field.least_fraction) {
            (Some(bound), _, _) => self.related(bound),
            (_, Some(Relation { to, offset }), _) if field.is_symmetric => {
                format!("-{}", self.related(Relation { to, offset: -offset }))
            }
            (_, _, Some(fraction)) => fraction.clone(),
            _ => written(field.bounds.low),
        };
        let high = match field.at_most {
            // A bound of its own matters if it is well below that of the other field.
            Some(bound) if field.bounds.high * 2 <= self.fields[bound.to].bounds.high => {
                format!("min({}, {})", self.related(bound), written(field.bounds.high))
            }
            Some(bound) => self.related(bound),
            None => written(field.bounds.high),
        };
        match field.seen.decimals {
            None | Some(Span { high: 0, .. }) => format!("{low}..{high}"),
            Some(Span { low: least, high: most }) if least == most => {
                format!("{low}..{high} decimals {most}")
            }
            Some(Span { low: least, high: most }) => {
                format!("{low}..{high} decimals {least}..{most}")
            }
        }
    }

    fn pattern(&self, field: &Field) -> String {
        let Span { low, high } = field.bounds;
        let seen = &field.seen;
        if field.at_most.is_none() && high > 1 {
            if let Some(words) = seen.few_words() {
                return one_of(words);
            }
            let rest = format!("{{{},{}}}", written((low - 1).max(0)), written(high - 1));
            if seen.looks_like_long_numbers() {
                let zero = if seen.first_letters.contains(&b'0') { "0|" } else { "" };
                return format!("/{zero}[1-9][0-9]{rest}/");
            }
            if seen.has_a_prefix() {
                let [first, later] = [&seen.first_letters, &seen.later_letters].map(class);
                return format!("/[{first}][{later}]{rest}/");
            }
        }
        let length = match field.at_most {
            Some(length) => format!("{{{}}}", self.related(length)),
            _ if high == 1 => String::new(),
            _ if low == high => format!("{{{high}}}"),
            _ => format!("{{{},{}}}", written(low), written(high)),
        };
        format!("/[{}]{length}/", class(&seen.letters))
    }
}

fn one_of(words: &BTreeSet<String>) -> String {
    let escaped = |letter: char| {
        if letter.is_ascii_alphanumeric() { letter.to_string() } else { format!("\\{letter}") }
    };
    let words: Vec<String> = words.iter().map(|word| word.chars().map(escaped).collect()).collect();
    format!("/{}/", words.join("|"))
}

fn class(letters: &BTreeSet<u8>) -> String {
    let mut class = String::new();
    let mut letters = letters.clone();
    for range in [b'a'..=b'z', b'A'..=b'Z', b'0'..=b'9'] {
        if letters.range(range.clone()).count() >= FEWEST_FOR_A_WHOLE_RANGE {
            class += &format!("{}-{}", char::from(*range.start()), char::from(*range.end()));
            letters.retain(|letter| !range.contains(letter));
        }
    }
    for letter in letters.into_iter().map(char::from) {
        class += if r"\/[]^-".contains(letter) { r"\" } else { "" };
        class.push(letter);
    }
    class
}

/// What the bounds of a line's fields rest on.
fn comment(fields: &[&Field]) -> String {
    let seen = |field: &&Field| {
        let name = if field.is_text { format!("len({})", field.name) } else { field.name.clone() };
        match field.range_seen() {
            _ if field.seen.tokens == 0 => format!("{name} had no values"),
            _ if field.at_most.is_none() && field.seen.few_words().is_some() => {
                format!("{} was always one of these", field.name)
            }
            Span { low, high } if low == high => format!("{name} was {low}"),
            Span { low, high } => format!("{name} was {low}..{high}"),
        }
    };
    let guesses: Vec<_> = fields.iter().filter(|field| !field.is_confirmed).map(seen).collect();
    match guesses.len() {
        _ if fields.is_empty() => String::new(),
        0 => "the validator's bounds".to_owned(),
        _ => format!("guess: {}", guesses.join(", ")),
    }
}
