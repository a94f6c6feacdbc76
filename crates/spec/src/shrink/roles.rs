//! What each variable of a spec does, as far as the shrinker is concerned.

use crate::model::{Model, VarId};

pub(super) struct Roles {
    /// For each variable, those that its upper bound depends on.
    pub bounded_by: Vec<Vec<VarId>>,
    /// For each sequence, the variables in its count.
    pub counted_by: Vec<Vec<VarId>>,
    /// The lists in which no value comes twice.
    pub distinct: Vec<VarId>,
    counts: Vec<VarId>,
    vertex_counts: Vec<VarId>,
}

impl Roles {
    pub fn new(model: &Model) -> Self {
        let mut counted_by = vec![Vec::new(); model.sequences];
        for sequence in model.all_sequences().filter(|sequence| !sequence.is_conditional) {
            counted_by[sequence.id] = sequence.count.mentions();
            // A count that is worked out stands for what it is worked out from.
            if model.any_is_derived(&counted_by[sequence.id]) {
                counted_by[sequence.id] = model.sources(&sequence.count);
            }
        }
        let mut counts = counted_by.concat();
        for string in model.vars.iter().filter(|var| var.pattern().is_some()) {
            counts.extend(string.high.mentions());
        }
        Self {
            bounded_by: model.vars.iter().map(|var| model.sources(&var.high)).collect(),
            counted_by,
            distinct: model.structures().filter_map(|it| it.distinct_list()).collect(),
            counts,
            vertex_counts: model.graphs().filter_map(|graph| graph.vertices.as_var()).collect(),
        }
    }

    /// Whether a variable is a count or a length, or part of one.
    pub fn is_count(&self, var: VarId) -> bool {
        self.counts.contains(&var)
    }

    pub fn counts_vertices(&self, var: VarId) -> bool {
        self.vertex_counts.contains(&var)
    }
}
