//! Tests of `jury` as users meet it: the real binary, real compilers and real judges' tools.

mod agreement;
mod audit;
mod cache;
mod desk;
mod diff;
mod docs;
mod frozen;
mod groups;
mod guided;
mod import;
mod infer;
mod interactive;
mod judge;
mod machine;
mod manifest;
mod output_spec;
mod packages;
mod scores;
mod setup;
mod shards;
mod shipped;
mod stress;
mod suite;
mod sum;
mod verify;
