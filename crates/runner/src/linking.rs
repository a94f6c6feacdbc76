//! How a native program was linked.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Linking {
    pub linkage: Linkage,
    /// Whether it holds the servers of `embedded/native`.
    pub has_servers: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Linkage {
    Static,
    #[default]
    Dynamic,
}
