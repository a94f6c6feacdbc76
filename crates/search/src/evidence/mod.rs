//! What a search that finds nothing rests on: what it has tried, and warnings where that is little.

pub(crate) mod starts;
pub(crate) mod tally;
pub(crate) mod tried;
pub(crate) mod warnings;
