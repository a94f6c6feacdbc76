//! Tests of the spec language, through its public interface.

mod corpus;
mod properties;
mod random_spec;
