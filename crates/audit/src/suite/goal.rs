//! What a test can be there for, and how that is put into words.

use jurykit_spec::Reach;

use crate::aims::{AnswerKind, Bound};

/// How many bounds or shapes a reason names.
const MOST_NAMED: usize = 3;

/// An aim that some test of one part should meet.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Goal {
    /// The index of the part.
    pub part: usize,
    pub aim: Aim,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Aim {
    Bound(Bound),
    Answer(AnswerKind),
    /// To be about as slow as any input, for the solution with this name.
    Slow(String),
    /// To have about as great an answer as any input.
    Greatest,
    /// To be the input with these pins, which keeps some loop of a solution busiest.
    Heavy(String),
    /// To be the edge case with these pins. If it has none, its digest stands here.
    Edge(String),
    /// To be the input with this digest, which holds many small cases.
    Packed(String),
    /// To be the input with this digest, next to which the answer changes.
    Border(String),
    /// To come to another answer than most inputs do, by the way with this hash.
    Rare(u64),
    /// To have two variables, by their names, at these levels.
    Pair([(String, Level); 2]),
    /// To be large, and give a variable a shape.
    Shape {
        variable: String,
        shape: String,
    },
    /// To take a right solution through some branch about so often, or to the edge of a comparison.
    Path {
        solution: usize,
        site: usize,
        class: Option<u32>,
    },
    /// To have about this size, and an answer of this class.
    Variety {
        input: u32,
        answer: u64,
    },
}

/// How far the greatest value of a variable is up its range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Level {
    Least,
    Low,
    Middling,
    High,
}

impl Level {
    pub fn of(reach: &Reach) -> Level {
        match reach.greatest_position {
            0.0 => Level::Least,
            ..0.01 => Level::Low,
            ..0.8 => Level::Middling,
            _ => Level::High,
        }
    }

    fn word(self) -> &'static str {
        match self {
            Level::Least => "the least",
            Level::Low => "low",
            Level::Middling => "medium",
            Level::High => "high",
        }
    }
}

/// The categories of aim, which take turns in picking tests.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Category {
    Bound,
    Answer,
    Slow,
    Greatest,
    Heavy,
    Edge,
    Packed,
    Border,
    Rare,
    Pair,
    Shape,
    Path,
    Variety,
}

impl Aim {
    pub fn category(&self) -> Category {
        match self {
            Aim::Bound(_) => Category::Bound,
            Aim::Answer(_) => Category::Answer,
            Aim::Slow(_) => Category::Slow,
            Aim::Greatest => Category::Greatest,
            Aim::Heavy(_) => Category::Heavy,
            Aim::Edge(_) => Category::Edge,
            Aim::Packed(_) => Category::Packed,
            Aim::Border(_) => Category::Border,
            Aim::Rare(_) => Category::Rare,
            Aim::Pair(_) => Category::Pair,
            Aim::Shape { .. } => Category::Shape,
            Aim::Path { .. } => Category::Path,
            Aim::Variety { .. } => Category::Variety,
        }
    }

    /// The shapes among some pins, without their variants.
    pub fn shapes_in(pins: &str) -> impl Iterator<Item = Aim> {
        pins.split_whitespace().filter_map(|pin| {
            let (variable, value) = pin.split_once('=')?;
            let shape = value.split(':').next()?;
            let is_a_word = shape.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
            let is_a_shape = is_a_word && !matches!(shape, "min" | "max");
            is_a_shape
                .then(|| Aim::Shape { variable: variable.to_owned(), shape: shape.to_owned() })
        })
    }

    /// Fits into a list in a test's reason.
    fn phrase(&self) -> String {
        match self {
            Aim::Bound(Bound { name, end, .. }) => format!("`{name}` on its {end} bound"),
            Aim::Answer(kind) => kind.to_string(),
            Aim::Slow(solution) => solution.clone(),
            Aim::Shape { variable, shape } => format!("`{variable}` in the shape `{shape}`"),
            Aim::Pair(pair) => {
                let [first, second] =
                    pair.each_ref().map(|(name, it)| format!("{} `{name}`", it.word()));
                format!("{first} with {second}")
            }
            _ => String::new(),
        }
    }
}

/// A word for the name of a test that was picked for these aims, which are of one category.
pub fn label(aims: &[Aim]) -> String {
    let word = match &aims[0] {
        Aim::Bound(_) => "bounds",
        Aim::Answer(_) => "answer",
        Aim::Slow(_) => "slowest",
        Aim::Greatest => "greatest",
        Aim::Heavy(_) => "heavy",
        Aim::Edge(pins) if pins.is_empty() => "random",
        Aim::Edge(pins) => match Aim::shapes_in(pins).next() {
            Some(shape) => return label(&[shape]),
            None => "corner",
        },
        Aim::Packed(_) => "packed",
        Aim::Border(_) => "border",
        Aim::Rare(_) => "rare",
        Aim::Pair(_) => "mixed",
        Aim::Shape { shape, .. } => shape,
        Aim::Path { .. } => "branches",
        Aim::Variety { .. } => "random",
    };
    word.replace('_', "-")
}

/// A sentence for the comment on such a test.
pub fn reason(aims: &[Aim]) -> String {
    match &aims[0] {
        Aim::Bound(_) | Aim::Pair(_) | Aim::Shape { .. } => format!("Has {}.", listed(aims)),
        Aim::Answer(_) => format!("The answer has {}.", listed(aims)),
        Aim::Slow(_) => format!("The slowest input found for {}.", listed(aims)),
        Aim::Greatest => "Has the greatest answer found.".to_owned(),
        Aim::Heavy(_) => "Keeps a loop of a solution busy.".to_owned(),
        Aim::Edge(pins) if pins.is_empty() => "Every value is random.".to_owned(),
        Aim::Edge(pins) => match &Aim::shapes_in(pins).collect::<Vec<_>>()[..] {
            [] => "An edge case, with values at their bounds.".to_owned(),
            shapes => format!("An edge case, with {}.", listed(shapes)),
        },
        Aim::Packed(_) => "Many small cases in one input.".to_owned(),
        Aim::Border(_) => "A small change to this input changes the answer.".to_owned(),
        Aim::Rare(_) => "Its answer is not the one that most inputs have.".to_owned(),
        Aim::Path { .. } => "Takes a right solution through its branches in a new way.".to_owned(),
        Aim::Variety { .. } => {
            "A random input, of a size or with an answer that no other test has.".to_owned()
        }
    }
}

fn listed(aims: &[Aim]) -> String {
    let mut phrases: Vec<String> = aims.iter().take(MOST_NAMED).map(Aim::phrase).collect();
    if aims.len() > MOST_NAMED {
        phrases.push(format!("and {} more", aims.len() - MOST_NAMED));
    }
    phrases.join(", ")
}

#[test]
fn an_edge_case_is_named_after_its_shapes() {
    let words = |pins: &str| {
        let aims = [Aim::Edge(pins.to_owned())];
        format!("{}: {}", label(&aims), reason(&aims))
    };
    assert_eq!(words("n=max a=min k=2..max"), "corner: An edge case, with values at their bounds.");
    assert_eq!(
        words("n=9 a=anti_map:3"),
        "anti-map: An edge case, with `a` in the shape `anti_map`."
    );
}
