//! The ways in which the engine asks for a program to be started.

use jurykit_runner::Start;
use serde::{Deserialize, Serialize};

/// How a run is started.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// Restored or forked, as the program allows. Its time and memory are no basis for a verdict.
    Warm,
    /// As a new process, as on a judge.
    Fresh,
    /// As a new process, while no other run is under way.
    Alone,
}

impl Mode {
    pub(crate) fn start(self) -> Start {
        match self {
            Mode::Warm => Start::Restored,
            Mode::Fresh | Mode::Alone => Start::Fresh,
        }
    }
}
