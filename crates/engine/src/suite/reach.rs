//! How near inputs come to the spec's bounds, as results show it.

/// Converts the spec's measure to the plain form that results store.
pub fn shown_reach(reach: &jurykit_spec::Reach) -> jurykit_results::Reach {
    jurykit_results::Reach {
        name: reach.name.clone(),
        range: reach.range.clone(),
        least: reach.least(),
        greatest: reach.greatest(),
        hits_low: reach.hits_low,
        hits_high: reach.hits_high,
        least_position: reach.least_position,
        greatest_position: reach.greatest_position,
    }
}
