//! The parts of a problem that each need tests of their own.

use jurykit_engine::{Jury, Result, Scope, groups};
use jurykit_spec::Filter;

/// A group, or the whole of a problem that has none.
pub struct Part {
    pub scope: Scope,
    pub group_name: Option<String>,
    /// As much of its rules as the spec can state.
    pub filter: Filter,
}

impl Part {
    pub fn all(jury: &Jury) -> Result<Vec<Part>> {
        let mut parts = Vec::new();
        for index in groups::open_to_new_tests(jury)? {
            let group = &jury.problem.groups[index];
            parts.push(Part {
                scope: Scope::Group(index),
                group_name: Some(group.name.clone()),
                filter: group.require.as_ref().map(|it| it.filter.clone()).unwrap_or_default(),
            });
        }
        if parts.is_empty() {
            parts.push(Part { scope: Scope::Problem, group_name: None, filter: Filter::default() });
        }
        Ok(parts)
    }

    pub fn group(&self) -> Option<usize> {
        match self.scope {
            Scope::Problem => None,
            Scope::Group(index) => Some(index),
        }
    }
}
