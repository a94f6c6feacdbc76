//! Polygon's groups. One of them may become several of ours.

use std::collections::HashMap;

use jurykit_problem::{Result, Scoring};

use super::values::number;
use crate::import::draft::{Draft, Group};
use crate::import::package::Package;
use crate::import::test_list::{Names, safe};
use crate::xml::Element;

/// By the name of each of Polygon's groups, the names of those that it has become.
pub(super) type Parts = HashMap<String, Vec<String>>;

pub(super) struct PolygonGroup<'a> {
    /// Empty for the tests that are in no group.
    pub name: &'a str,
    pub members: Vec<Member>,
}

#[derive(Clone, Copy)]
pub(super) struct Member {
    /// That of the test in the draft.
    pub index: usize,
    pub points: f64,
}

/// What each test is worth, which is what a checker's points on it are out of.
pub(super) struct Worths<'a> {
    /// The worth of any test of a group, if the tests do not all have points of their own.
    shared: HashMap<&'a str, f64>,
}

impl<'a> Worths<'a> {
    pub fn new(package: &Package, testset: &'a Element) -> Result<Worths<'a>> {
        let mut points_by_group: HashMap<&str, Vec<f64>> = HashMap::new();
        for test in testset.all("tests/test") {
            let points = number(package, "a test's `points`", test.get("points"))?;
            let group = test.get("group").unwrap_or("");
            points_by_group.entry(group).or_default().push(points.unwrap_or(0.0));
        }
        let mut shared = HashMap::new();
        for group in testset.all("groups/group") {
            let name = group.get("name").unwrap_or("");
            let Some(points) = points_by_group.get(name) else {
                continue;
            };
            let sum: f64 = points.iter().sum();
            let stated = number(package, "a group's `points`", group.get("points"))?;
            let total = stated.filter(|&stated| stated > 0.0).unwrap_or(sum);
            if group.get("points-policy") == Some("complete-group") && points.contains(&0.0) {
                shared.insert(name, total);
            } else if sum == 0.0 {
                shared.insert(name, total / points.len() as f64);
            }
        }
        Ok(Worths { shared })
    }

    /// Nothing, for a test that earns nothing.
    pub fn of_test(&self, group: &str, own_points: f64) -> Option<f64> {
        let worth = self.shared.get(group).copied().unwrap_or(own_points);
        (worth > 0.0).then_some(worth)
    }
}

/// Adds the groups in an order in which each comes after those that it depends on.
pub(super) fn add_groups(
    draft: &mut Draft,
    testset: &Element,
    mut pending: Vec<PolygonGroup>,
) -> Result<Parts> {
    let elements = testset.all("groups/group").into_iter();
    let declared = elements.filter_map(|group| Some((group.get("name")?, group))).collect();
    let mut adder = GroupAdder { declared, parts: Parts::new(), names: Names::default() };
    while !pending.is_empty() {
        // If none is ready, the first goes anyway, and loses the dependencies that are missing.
        let next = pending.iter().position(|group| adder.is_ready(group.name)).unwrap_or(0);
        adder.add(draft, pending.remove(next))?;
    }
    Ok(adder.parts)
}

struct GroupAdder<'a> {
    /// The `<group>` elements, by name.
    declared: HashMap<&'a str, &'a Element>,
    parts: Parts,
    names: Names,
}

impl<'a> GroupAdder<'a> {
    fn setting(&self, group: &str, key: &str) -> Option<&'a str> {
        self.declared.get(group)?.get(key)
    }

    fn dependencies(&self, group: &str) -> Vec<&'a str> {
        let Some(element) = self.declared.get(group) else {
            return Vec::new();
        };
        let dependencies = element.all("dependencies/dependency").into_iter();
        dependencies.filter_map(|dependency| dependency.get("group")).collect()
    }

    fn is_ready(&self, group: &str) -> bool {
        self.dependencies(group).into_iter().all(|other| self.parts.contains_key(other))
    }

    /// Our groups that stand for the dependencies of one of Polygon's.
    fn parts_depended_on(&self, draft: &mut Draft, group: &str) -> Vec<String> {
        let mut depends = Vec::new();
        for other in self.dependencies(group) {
            match self.parts.get(other) {
                Some(parts) => depends.extend_from_slice(parts),
                // A group with no tests is passed by every solution.
                None if self.dependencies(other).is_empty() => {
                    let why = format!("its dependency {other} has no tests");
                    draft.report.warn(&format!("group {group}"), why);
                }
                None => {
                    let why = format!("its dependency {other} is empty or circular");
                    draft.report.lose(&format!("group {group}"), why);
                }
            }
        }
        depends
    }

    fn add(&mut self, draft: &mut Draft, group: PolygonGroup) -> Result<()> {
        let PolygonGroup { name, members } = group;
        let depends = self.parts_depended_on(draft, name);
        let stated_points =
            number(draft.package, "a group's `points`", self.setting(name, "points"))?;
        let (scoring, parts) = match self.setting(name, "points-policy") {
            Some("complete-group") => (Scoring::All, vec![members]),
            Some("each-test") | None => (Scoring::Each, split_by_points(members)),
            Some(policy) => {
                let why = format!("its points policy `{policy}` is unknown");
                draft.report.lose(&format!("group {name}"), why);
                (Scoring::Each, split_by_points(members))
            }
        };
        let is_split = parts.len() > 1;
        let base_name = safe(if name.is_empty() { "other" } else { name });
        for (number, members) in (1..).zip(parts) {
            let wanted = if is_split { format!("{base_name}-{number}") } else { base_name.clone() };
            let new_name = self.names.fresh(&wanted);
            let points = match stated_points {
                Some(stated) if stated > 0.0 && !is_split => stated,
                _ => members.iter().map(|member| member.points).sum(),
            };
            self.parts.entry(name.to_owned()).or_default().push(new_name.clone());
            draft.groups.push(Group {
                validator_args: (new_name != name).then(|| arguments_naming(name)),
                name: new_name,
                points,
                scoring,
                tests: members.iter().map(|member| member.index).collect(),
                depends: depends.clone(),
            });
        }
        Ok(())
    }
}

/// The validator knows a group by Polygon's name, so a renamed group has to pass that on.
fn arguments_naming(group: &str) -> Vec<String> {
    if group.is_empty() { Vec::new() } else { vec!["--group".to_owned(), group.to_owned()] }
}

/// Our groups pay all their tests alike, so one that does not is split by what a test earns.
fn split_by_points(mut members: Vec<Member>) -> Vec<Vec<Member>> {
    members.sort_by(|a, b| a.points.total_cmp(&b.points));
    members.chunk_by(|a, b| a.points == b.points).map(<[Member]>::to_vec).collect()
}
