//! How the parts of a spec refer to each other.

/// Variables are numbered in the order they are declared, so those of a block are consecutive.
pub(crate) type VarId = usize;

/// Blocks are numbered in the order they open, so a block comes after those around it.
pub(crate) type BlockId = usize;

/// The block that is the whole spec.
pub(crate) const TOP: BlockId = 0;
