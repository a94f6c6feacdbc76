use std::str::FromStr;

use regex_syntax::ast::{self, Ast, GroupKind, RepetitionKind, RepetitionRange};
use regex_syntax::hir::translate::TranslatorBuilder;
use regex_syntax::hir::{Class, HirKind};

use crate::error::{check_size, ensure};
use crate::{Error, Random};

/// A regular expression to draw strings from, with [`Random::string`].
///
/// It may use literals, classes, groups, `|`, `?` and counts such as `{3}` or `{1,20}`. Classes,
/// `.` among them, stand for their printable ASCII characters, the space included.
#[derive(Clone, Debug)]
pub struct Pattern(Node);

/// Built from the syntax as written: the parser's simplified form may differ between its
/// releases, and the strings behind a seed would follow it.
#[derive(Clone, Debug)]
enum Node {
    Letter(Vec<char>),
    Sequence(Vec<Node>),
    Choice(Vec<Node>),
    Repeat(u32, u32, Box<Node>),
}

impl Pattern {
    /// Parses `text`, in O(text).
    ///
    /// # Errors
    /// If it is malformed, nests more than 250 deep, uses anchors or flags, repeats without a
    /// bound, or could make more than 10^8 characters.
    pub fn new(text: &str) -> Result<Self, Error> {
        let syntax = ast::parse::Parser::new()
            .parse(text)
            .map_err(|why| fault(text, why.span(), why.kind()))?;
        let node = Node::new(text, &syntax)?;
        check_size(node.most_steps(), "characters")?;
        Ok(Self(node))
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::new(text)
    }
}

impl Node {
    fn new(text: &str, syntax: &Ast) -> Result<Self, Error> {
        let all = |parts: &[Ast]| -> Result<Vec<Self>, Error> {
            parts.iter().map(|part| Self::new(text, part)).collect()
        };
        let refuse = |why| Err(fault(text, syntax.span(), why));
        match syntax {
            Ast::Empty(_) => Ok(Self::Sequence(Vec::new())),
            Ast::Literal(literal) => Ok(Self::Letter(vec![literal.c])),
            Ast::Dot(_) | Ast::ClassPerl(_) | Ast::ClassBracketed(_) | Ast::ClassUnicode(_) => {
                letters(text, syntax).map(Self::Letter)
            }
            Ast::Concat(concat) => all(&concat.asts).map(Self::Sequence),
            Ast::Alternation(alternation) => all(&alternation.asts).map(Self::Choice),
            Ast::Group(group) => match &group.kind {
                GroupKind::NonCapturing(flags) if !flags.items.is_empty() => {
                    refuse("flags are not supported")
                }
                _ => Self::new(text, &group.ast),
            },
            Ast::Repetition(repeat) => {
                let (least, most) = match repeat.op.kind {
                    RepetitionKind::ZeroOrOne => (0, 1),
                    RepetitionKind::Range(RepetitionRange::Exactly(count)) => (count, count),
                    RepetitionKind::Range(RepetitionRange::Bounded(least, most)) => (least, most),
                    _ => return refuse("give this repetition a bound, as in {1,10}"),
                };
                Ok(Self::Repeat(least, most, Box::new(Self::new(text, &repeat.ast)?)))
            }
            Ast::Flags(_) => refuse("flags are not supported"),
            Ast::Assertion(_) => refuse("leave anchors out: a pattern describes the whole string"),
        }
    }

    /// The longest string, with an empty repeat counted as a letter: it takes time all the same.
    fn most_steps(&self) -> usize {
        match self {
            Self::Letter(_) => 1,
            Self::Sequence(parts) => {
                parts.iter().map(Self::most_steps).fold(0, usize::saturating_add)
            }
            Self::Choice(parts) => parts.iter().map(Self::most_steps).max().unwrap_or(0),
            Self::Repeat(_, most, part) => part.most_steps().max(1).saturating_mul(*most as usize),
        }
    }

    fn draw(&self, random: &mut Random, text: &mut String) {
        match self {
            Self::Letter(letters) => text.push(*random.pick(letters)),
            Self::Sequence(parts) => parts.iter().for_each(|part| part.draw(random, text)),
            Self::Choice(parts) => random.pick(parts).draw(random, text),
            Self::Repeat(least, most, part) => {
                for _ in 0..random.int(*least..=*most) {
                    part.draw(random, text);
                }
            }
        }
    }
}

/// The printable ASCII characters of a class, in ascending order.
fn letters(text: &str, class: &Ast) -> Result<Vec<char>, Error> {
    let mut translator = TranslatorBuilder::new().unicode(false).utf8(false).build();
    let Ok(meaning) = translator.translate(text, class) else {
        return Err(fault(text, class.span(), "a class must be ASCII; write others as (x|y)"));
    };
    let holds = |byte: &u8| match meaning.kind() {
        HirKind::Literal(literal) => *literal.0 == [*byte],
        HirKind::Class(Class::Bytes(class)) => {
            class.iter().any(|range| (range.start()..=range.end()).contains(byte))
        }
        _ => false,
    };
    let letters: Vec<char> = (b' '..=b'~').filter(holds).map(char::from).collect();
    ensure!(
        !letters.is_empty(),
        "{}",
        fault(text, class.span(), "this class has no printable character")
    );
    Ok(letters)
}

fn fault(text: &str, span: &ast::Span, why: impl std::fmt::Display) -> Error {
    Error::new(format!("pattern {text:?}, column {}: {why}", span.start.column))
}

impl Random {
    /// Draws a string that matches `pattern`, in time linear in the string.
    ///
    /// Each choice is uniform by itself: a letter of a class, a branch of a `|`, the count of a
    /// repetition. So `[ab]{1,9}` gives every length equally often, not every string.
    ///
    /// ```
    /// use jurykit_generators::{Pattern, Random};
    ///
    /// let name = Pattern::new("[A-Z][a-z]{2,9}")?;
    /// assert!((3..=10).contains(&Random::new(1).string(&name).len()));
    /// # Ok::<(), jurykit_generators::Error>(())
    /// ```
    pub fn string(&mut self, pattern: &Pattern) -> String {
        let mut text = String::new();
        pattern.0.draw(self, &mut text);
        text
    }
}
