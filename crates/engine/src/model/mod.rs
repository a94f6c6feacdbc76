//! The values that every other part of the engine passes around. Nothing here runs a program.

pub(crate) mod case;
pub(crate) mod data;
pub(crate) mod judgement;
pub(crate) mod mode;
