//! Giving fields the names that setters would.

use super::draft::{Field, Role};
use super::layout::Layout;

/// `i` is kept for an index.
const ANY: &str = "x y z k c d e f g h w";

pub(super) fn give(fields: &mut [Field], layout: &Layout) {
    let mut taken: Vec<String> = Vec::new();
    for index in 0..fields.len() {
        if fields[index].place.role == Role::Tag {
            continue;
        }
        let usual = usual_names(fields, index, layout).split(' ').chain(ANY.split(' '));
        let mut names = usual.map(str::to_owned).chain((1..).map(|number| format!("x{number}")));
        fields[index].name = names.find(|name| !taken.contains(name)).unwrap_or_default();
        taken.push(fields[index].name.clone());
    }
}

fn usual_names(fields: &[Field], index: usize, layout: &Layout) -> &'static str {
    let field = &fields[index];
    let is_in_a_repeat = !layout.repeats_around(field.place.step).is_empty();
    let is_bound = fields.iter().any(|other| other.at_most.is_some_and(|bound| bound.to == index));
    let is_count = field.single().is_some_and(|single| layout.is_count(single));
    let shares_a_bound = |other: Option<&Field>| {
        let is_beside = |other: &&Field| {
            other.place.step == field.place.step && other.place.tag == field.place.tag
        };
        field.at_most.is_some()
            && other.filter(is_beside).is_some_and(|it| it.at_most == field.at_most)
    };
    let is_an_end = shares_a_bound(fields.get(index + 1)) || shares_a_bound(fields[..index].last());
    match field.place.role {
        _ if field.is_text => "s t p",
        _ if field.is_parent => "p",
        Role::Array => "a b c",
        _ if index == 0 && layout.counts_tests() => "t",
        _ if is_count || is_bound => "n m q k",
        Role::Unstated => "k",
        _ if is_an_end && is_in_a_repeat => "u v w",
        _ => ANY,
    }
}
