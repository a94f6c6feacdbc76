//! **Free.** How stress cases and edge cases vary. No listed test goes through this folder, so
//! anything in it may be tuned. The order of cases is no promise.

mod counts;
mod menu;
mod pins;
mod scaled;
mod shapes;
mod sketch;
mod style;
mod varied;

pub(crate) use self::menu::{Menu, menus};
pub(crate) use self::pins::Pinning;
pub(crate) use self::scaled::Scaled;
pub use self::sketch::Sketch;
pub(crate) use self::sketch::Sketcher;
pub(super) use self::style::Counts;
pub(crate) use self::style::{Style, edge_styles};
pub(super) use self::varied::Varied;
