//! Tests of the spec language, through its public interface.

mod bounds;
mod corpus;
mod cpp;
mod derived;
mod docs;
mod errors;
mod frozen;
mod generate;
mod infer;
mod output_cases;
mod outputs;
mod properties;
mod random_spec;
mod shapes;
mod shrink;
mod validate;

/// `SPEC_ROUNDS=20 cargo test --release` makes the property tests search further.
fn rounds() -> u64 {
    std::env::var("SPEC_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}
