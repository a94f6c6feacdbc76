//! Picking few inputs that meet many goals. It runs no program.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::goal::{Aim, Category, Goal};

/// These are met first, as far as there is any room.
const NEEDED: [Category; 3] = [Category::Bound, Category::Answer, Category::Slow];
/// These have more goals than there is room for, so they take turns. One that is listed twice gets
/// two turns.
const WANTED: [Category; 13] = [
    Category::Edge,
    Category::Greatest,
    Category::Heavy,
    Category::Rare,
    Category::Pair,
    Category::Packed,
    Category::Border,
    Category::Path,
    Category::Edge,
    Category::Rare,
    Category::Shape,
    Category::Variety,
    Category::Rare,
];
/// One test in this many is kept for what the mutants and the wrong solutions turn out to need.
const TESTS_FOR_EACH_KEPT: usize = 8;

/// How many tests may still be added.
#[derive(Clone, Copy)]
pub struct Room {
    pub for_all: usize,
    for_wanted: usize,
}

impl Room {
    pub fn of(most_tests: usize, taken: usize) -> Room {
        let for_all = most_tests.saturating_sub(taken);
        Room { for_all, for_wanted: for_all.saturating_sub(most_tests / TESTS_FOR_EACH_KEPT) }
    }
}

/// An input that could be a test.
#[derive(Clone)]
pub struct Offer {
    pub goals: Vec<Goal>,
    /// Whether it has no `set`, and would have to be saved.
    pub is_file: bool,
}

/// An offer that is taken, and the goals that it was taken for. They are of one part and one category.
pub struct Pick {
    pub offer: usize,
    pub part: usize,
    pub aims: Vec<Aim>,
}

pub struct Choice {
    pub picks: Vec<Pick>,
    /// Whether a goal that is needed is still open.
    pub lacks_room: bool,
}

/// `met` holds the goals that the listed tests meet.
pub fn choose(offers: &[Offer], met: &HashSet<Goal>, parts: usize, room: Room) -> Choice {
    let mut chooser = Chooser { offers, open: offers.to_vec(), parts, picks: Vec::new() };
    chooser.close(met);
    loop {
        chooser.take_turns(&NEEDED, room.for_all);
        chooser.take_turns(&WANTED, room.for_wanted);
        let before = chooser.picks.len();
        drop_needless(&mut chooser.picks, offers, met);
        // Room that was freed must be used now, or the next run would add tests.
        if chooser.picks.len() == before {
            break;
        }
    }
    let mut open_goals = chooser.open.iter().flat_map(|offer| &offer.goals);
    let lacks_room = open_goals.any(|goal| NEEDED.contains(&goal.aim.category()));
    Choice { picks: chooser.picks, lacks_room }
}

struct Chooser<'a> {
    offers: &'a [Offer],
    /// The offers, each with only the goals that nothing meets so far.
    open: Vec<Offer>,
    parts: usize,
    picks: Vec<Pick>,
}

impl Chooser<'_> {
    fn close(&mut self, met: &HashSet<Goal>) {
        for offer in &mut self.open {
            offer.goals.retain(|goal| !met.contains(goal));
        }
    }

    fn take_turns(&mut self, categories: &[Category], room: usize) {
        loop {
            let before = self.picks.len();
            for &category in categories {
                // The last part tends to be the widest, and to be worth most.
                for part in (0..self.parts).rev() {
                    if self.picks.len() < room {
                        self.pick_best(part, category);
                    }
                }
            }
            if self.picks.len() == before {
                return;
            }
        }
    }

    /// Picks the offer with the most open goals of one category, but any `set` before any file. A tie
    /// goes to the offer with more other goals. Among edge cases it goes to the earlier, as they come
    /// in the order of their worth.
    fn pick_best(&mut self, part: usize, category: Category) {
        let is_due = |goal: &&Goal| goal.part == part && goal.aim.category() == category;
        let gains = self.open.iter().map(|offer| offer.goals.iter().filter(is_due).count());
        let useful = gains.enumerate().filter(|(_, gain)| *gain > 0);
        let best = useful.max_by_key(|&(at, gain)| {
            let offer = &self.open[at];
            let other_goals = [offer.goals.len(), self.offers[at].goals.len()];
            let other_goals = if category == Category::Edge { [0, 0] } else { other_goals };
            (!offer.is_file, gain, other_goals, Reverse(at))
        });
        let Some((offer, _)) = best else { return };
        let goals = std::mem::take(&mut self.open[offer].goals);
        let aims = goals.iter().filter(is_due).map(|goal| goal.aim.clone()).collect();
        self.picks.push(Pick { offer, part, aims });
        self.close(&goals.into_iter().collect());
    }
}

/// Later picks may together meet all the goals of an earlier one.
fn drop_needless(picks: &mut Vec<Pick>, offers: &[Offer], met: &HashSet<Goal>) {
    for at in (0..picks.len()).rev() {
        let own = picks[at].offer;
        let others = picks.iter().filter(|pick| pick.offer != own);
        let of_others: HashSet<&Goal> = others.flat_map(|pick| &offers[pick.offer].goals).collect();
        if offers[own].goals.iter().all(|goal| met.contains(goal) || of_others.contains(goal)) {
            picks.remove(at);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A capital letter is a goal that is needed, and a small one is only wanted.
    fn goals(letters: &str) -> impl Iterator<Item = Goal> {
        letters.chars().map(|letter| {
            let aim = if letter.is_uppercase() { Aim::Slow } else { Aim::Edge };
            Goal { part: 0, aim: aim(letter.to_string()) }
        })
    }

    /// An offer that ends with a dot is a file.
    fn choice(offers: &[&str], met: &str, room: Room) -> (Vec<usize>, bool) {
        let offer = |text: &&str| Offer {
            goals: goals(text.trim_end_matches('.')).collect(),
            is_file: text.ends_with('.'),
        };
        let offers: Vec<Offer> = offers.iter().map(offer).collect();
        let choice = choose(&offers, &goals(met).collect(), 1, room);
        (choice.picks.iter().map(|pick| pick.offer).collect(), choice.lacks_room)
    }

    #[test]
    fn what_adds_nothing_is_not_picked_or_is_dropped_again() {
        assert_eq!(choice(&["A", "AB", "C"], "C", Room::of(50, 0)), (vec![1], false));
        assert_eq!(choice(&["AB", "Ac", "Bd"], "", Room::of(50, 0)), (vec![1, 2], false));
    }

    #[test]
    fn room_that_a_dropped_pick_frees_is_used() {
        assert_eq!(choice(&["A", "Ab", "c"], "", Room::of(2, 0)).0, [1, 2]);
        assert_eq!(choice(&["ABC", "ABd", "Ce", "f"], "", Room::of(3, 0)).0, [1, 2, 3]);
    }

    #[test]
    fn a_file_is_picked_only_for_what_no_set_meets() {
        assert_eq!(choice(&["AB.", "A", "B", "C."], "", Room::of(50, 0)).0, [1, 2, 3]);
    }

    #[test]
    fn needed_goals_come_first_and_may_use_the_room_that_is_kept_for_finds() {
        let offers = ["a", "b", "c", "d", "e", "F", "G"];
        assert_eq!(choice(&offers, "", Room::of(8, 3)), (vec![5, 6, 0, 1], false));
        assert_eq!(choice(&offers, "", Room::of(8, 7)), (vec![5], true));
    }
}
