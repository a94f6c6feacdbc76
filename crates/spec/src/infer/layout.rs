//! Which lines an input has, and how many values. A layout says nothing of what the values are.

use std::collections::BTreeMap;

use super::example::Example;

/// More kinds of query than this are more likely to be data.
const MOST_ARMS: usize = 8;
/// So few lines, with no count, tend to have a meaning each.
const MOST_UNROLLED_LINES: usize = 4;

/// A value of a line that comes before the line's array, if it has one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Single {
    pub step: usize,
    pub place: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Count {
    Plus(Single, i64),
    TwicePlus(Single, i64),
    Sum(Single, Single),
    Product(Single, Single),
    Fixed(usize),
    /// To the end of the line, or of the input.
    Unstated,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    Line {
        singles: usize,
        array: Option<Count>,
    },
    /// A line whose first token tells how many follow.
    Tagged,
    Repeat(Count),
    End,
}

/// While it is being searched for, it may lack its last steps.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Layout {
    pub steps: Vec<Step>,
}

impl Count {
    pub fn singles(self) -> Vec<Single> {
        match self {
            Self::Plus(single, _) | Self::TwicePlus(single, _) => vec![single],
            Self::Sum(first, second) | Self::Product(first, second) => vec![first, second],
            Self::Fixed(_) | Self::Unstated => Vec::new(),
        }
    }
}

impl Step {
    pub fn count(self) -> Option<Count> {
        match self {
            Self::Line { array, .. } => array,
            Self::Repeat(count) => Some(count),
            Self::Tagged | Self::End => None,
        }
    }

    pub fn singles(self) -> usize {
        if let Self::Line { singles, .. } = self { singles } else { 0 }
    }
}

impl Layout {
    /// Whether the input is a count, and that many tests of several lines.
    pub fn counts_tests(&self) -> bool {
        let last = self.steps.len() - 1;
        let is_repeated =
            matches!(self.steps[..], [_, Step::Repeat(Count::Plus(_, 0)), _, _, _, ..]);
        is_repeated && self.steps[0].singles() == 1 && self.end_of(1) == Some(last)
    }

    /// With a last repeat of a few plain lines written out, so that each gets bounds of its own.
    pub fn unrolled(mut self) -> Self {
        if let [
            ..,
            Step::Repeat(Count::Fixed(lines @ ..=MOST_UNROLLED_LINES)),
            line @ Step::Line { array: None, .. },
            Step::End,
        ] = self.steps[..]
        {
            self.steps.truncate(self.steps.len() - 3);
            self.steps.extend(vec![line; lines]);
        }
        self
    }

    /// The repeats that are open before a step, from the outside in.
    pub fn repeats_around(&self, step: usize) -> Vec<usize> {
        let mut open = Vec::new();
        for (index, earlier) in self.steps[..step].iter().enumerate() {
            match earlier {
                Step::Repeat(_) => open.push(index),
                Step::End => drop(open.pop()),
                Step::Line { .. } | Step::Tagged => {}
            }
        }
        open
    }

    pub fn end_of(&self, repeat: usize) -> Option<usize> {
        let mut depth = 0;
        (repeat..self.steps.len()).find(|&step| {
            depth += i32::from(matches!(self.steps[step], Step::Repeat(_)));
            depth -= i32::from(self.steps[step] == Step::End);
            depth == 0
        })
    }

    /// The singles of earlier lines that have one value at a step.
    pub fn scope(&self, step: usize) -> Vec<Single> {
        let around = self.repeats_around(step);
        let is_visible = |&earlier: &usize| around.starts_with(&self.repeats_around(earlier));
        let of_line =
            |step: usize| (0..self.steps[step].singles()).map(move |place| Single { step, place });
        (0..step).filter(is_visible).flat_map(of_line).collect()
    }

    pub fn is_count(&self, single: Single) -> bool {
        self.steps.iter().filter_map(|step| step.count()).any(|it| it.singles().contains(&single))
    }

    /// Whether it is whole, and takes up each example from its start to its end.
    pub fn fits<'e>(&self, examples: impl IntoIterator<Item = &'e Example>) -> bool {
        let mut tags = Tags::default();
        let mut walks = examples.into_iter().map(|it| Walk::new(self, it, &mut tags, |_, _| {}));
        walks.all(|walk| walk.is_some_and(|walk| walk.is_at_end()))
    }
}

/// For each tagged step and tag, the width of its lines.
#[derive(Clone, Default)]
pub(super) struct Tags<'e>(BTreeMap<usize, BTreeMap<&'e str, usize>>);

impl<'e> Tags<'e> {
    fn agrees(&mut self, step: usize, tag: &'e str, width: usize) -> bool {
        let arms = self.0.entry(step).or_default();
        let can_be_quoted = !tag.contains(['"', '\\']);
        *arms.entry(tag).or_insert(width) == width && arms.len() <= MOST_ARMS && can_be_quoted
    }
}

/// How far a layout leads in one example.
#[derive(Clone)]
pub(super) struct Walk<'e> {
    pub example: &'e Example,
    /// The next line.
    pub line: usize,
    /// Whether it has skipped a repeat that has no end yet, and so tells nothing of the next step.
    pub is_lost: bool,
    /// By step: the line that it has read last.
    last_lines: Vec<usize>,
    /// The step to take next.
    step: usize,
    /// The repeats that it is in, the innermost last.
    open: Vec<Turns>,
}

/// A repeat that a walk is in.
#[derive(Clone)]
struct Turns {
    repeat: usize,
    /// `None` if they go on to the end of the input.
    left: Option<usize>,
}

impl<'e> Walk<'e> {
    /// A walk that has taken no step.
    pub fn at_start(example: &'e Example) -> Self {
        Walk { example, line: 0, is_lost: false, last_lines: vec![0], step: 0, open: Vec::new() }
    }

    /// Goes through all the steps, and shows `see` each with its line. `None` if one does not fit.
    pub fn new(
        layout: &Layout,
        example: &'e Example,
        tags: &mut Tags<'e>,
        see: impl FnMut(usize, usize),
    ) -> Option<Self> {
        Walk::at_start(example).go_on(layout, tags, see)
    }

    /// The same from where it has stopped. `layout` must begin with the steps that led here.
    pub fn go_on(
        mut self,
        layout: &Layout,
        tags: &mut Tags<'e>,
        mut see: impl FnMut(usize, usize),
    ) -> Option<Self> {
        self.last_lines.resize(layout.steps.len() + 1, 0);
        self.is_lost = false;
        while let Some(&kind) = layout.steps.get(self.step) {
            see(self.step, self.line);
            match kind {
                Step::Line { .. } | Step::Tagged => self.read(self.step, kind, tags)?,
                Step::Repeat(count) => {
                    let left =
                        if count == Count::Unstated { None } else { Some(self.value(count)?) };
                    if left > Some(self.example.room_from(self.line)) {
                        return None;
                    }
                    if left != Some(0) {
                        self.open.push(Turns { repeat: self.step, left });
                    } else if let Some(end) = layout.end_of(self.step) {
                        self.step = end;
                    } else {
                        return Some(Walk { is_lost: true, ..self });
                    }
                }
                Step::End => {
                    let Turns { repeat, left } = self.open.pop()?;
                    if left.map_or(!self.is_at_end(), |left| left > 1) {
                        self.open.push(Turns { repeat, left: left.map(|left| left - 1) });
                        self.step = repeat;
                    }
                }
            }
            self.step += 1;
        }
        Some(self)
    }

    fn read(&mut self, step: usize, kind: Step, tags: &mut Tags<'e>) -> Option<()> {
        let width = self.example.width(self.line)?;
        self.begin_line(step);
        let fits = match kind {
            Step::Line { array: Some(Count::Unstated), .. } => !self.is_at_end(),
            Step::Line { singles, array: Some(count) } => {
                width.checked_sub(singles)? == self.value(count)?
            }
            Step::Line { singles, array: None } => width == singles,
            _ => tags.agrees(step, self.example.tokens(self.line).next()?, width),
        };
        self.line += 1;
        fits.then_some(())
    }

    /// Lets counts use the singles of the next line, as those of a step.
    pub fn begin_line(&mut self, step: usize) {
        self.last_lines[step] = self.line;
    }

    pub fn is_at_end(&self) -> bool {
        self.line >= self.example.line_count()
    }

    /// Whether a single, where it was read last, is the length of the word that starts the next line.
    pub fn is_length_of_next_word(&self, single: Single) -> bool {
        let word = self.example.tokens(self.last_lines[single.step + 1]).next();
        word.is_some_and(|word| {
            word.len() > 1 && self.value(Count::Plus(single, 0)) == Some(word.len())
        })
    }

    /// `None` if it has no value that a count can have.
    pub fn value(&self, count: Count) -> Option<usize> {
        let of = |Single { step, place }| -> Option<usize> {
            let token = self.example.tokens(self.last_lines[step]).nth(place)?;
            let is_canonical = token == "0" || !token.starts_with(['0', '+']);
            is_canonical.then(|| token.parse().ok())?
        };
        match count {
            Count::Plus(single, offset) => of(single)?.checked_add_signed(offset as isize),
            Count::TwicePlus(single, offset) => {
                of(single)?.checked_mul(2)?.checked_add_signed(offset as isize)
            }
            Count::Sum(first, second) => of(first)?.checked_add(of(second)?),
            Count::Product(first, second) => of(first)?.checked_mul(of(second)?),
            Count::Fixed(count) => Some(count),
            Count::Unstated => None,
        }
    }
}
