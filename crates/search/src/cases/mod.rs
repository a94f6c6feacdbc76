//! Making valid inputs, each from the seed and its number. Nothing here knows of candidates.

pub(crate) mod constants;
pub(crate) mod make;
pub(crate) mod plan;
pub(crate) mod recipe;
pub(crate) mod variants;
