//! What each command yields. The terminal, JSON, CSV and HTML are views of these values.
//!
//! Field names are JSON keys, and saved results must open in every later release. So add a field
//! with a default, and never rename or remove one.
//!
//! Internal to jurykit: the Rust API may change in any release.

mod audit;
pub mod difference;
mod document;
mod grid;
mod merge;
mod notice;
mod notice_kind;
mod output;
mod rule;
mod shard;
mod single;
mod stress;
mod summary;
mod verdict;

pub use audit::{AuditResult, Audited, Change, Hole, Mutated};
pub use document::{Document, FORMAT};
pub use grid::{
    Cell, Evidence, GroupInfo, GroupScore, Ignored, JudgeResult, Overview, PassInfo, Reach,
    SolutionResult, TestInfo, Timed, Timing, Verified, VerifyResult,
};
pub use merge::merge_shards;
pub use notice::{Notice, Place, with_help};
pub use notice_kind::{Level, NoticeKind};
pub use output::{ContestEntry, Output};
pub use rule::{HoleKind, Rule};
pub use shard::Shard;
pub use single::{DiffResult, Invalid, RunResult, ValidateResult, Validated};
pub use stress::{
    CandidateResult, Failure, Guidance, MOST_COUNTED_EXACTLY, ProgramStart, SearchResult, Shrunk,
    Slowest, StressResult,
};
pub use summary::{
    AddedTest, BookletEntry, BookletResult, DoctorResult, ImportResult, LanguageInfo, MutantTotals,
    PackageInfo, ProtectionInfo, SuiteResult, Summary, WrittenTests,
};
pub use verdict::{Expectation, Verdict};
