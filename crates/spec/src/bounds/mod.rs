//! What the rules imply for each variable, worked out once into a [`Plan`].
//!
//! **Frozen** for every spec and pin that a release could generate from: the plan decides the
//! bytes of listed tests. `docs/generation.md` follows one spec through it, and says what may
//! change.

mod costs;
mod derive;
mod forecast;
mod layout;
mod plan;
mod planning;
mod site;
mod span;

pub(crate) use self::costs::upper_bound_on_size;
pub(crate) use self::forecast::{Given, Probe, declared_span};
pub(crate) use self::layout::{GraphLayout, Layout};
pub(crate) use self::plan::{Budget, Drawn, Member, Plan, SequencePlan, Sizing, no_value};
pub(crate) use self::planning::plan;
pub(crate) use self::span::{Span, first_fit};
