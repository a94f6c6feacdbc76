use std::fmt::Display;
use std::hash::Hash;

/// Any of Rust's twelve integer types.
///
/// Draws depend on a range's ends and never on its type: `1..=6` gives the same values as `u8`,
/// `i64` or `usize`, whatever the word size.
pub trait Integer: Copy + Ord + Hash + Display + Steps {}

/// Distances along the number line. It cannot be named outside the crate, which seals [`Integer`].
pub trait Steps {
    /// How far `self` lies above `low`.
    fn above(self, low: Self) -> u128;
    /// The value `steps` above `self`, which must exist.
    fn step(self, steps: u128) -> Self;
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Integer for $type {}

        impl Steps for $type {
            #[inline]
            fn above(self, low: Self) -> u128 {
                self.abs_diff(low) as u128
            }

            #[inline]
            fn step(self, steps: u128) -> Self {
                // A signed range can be wider than the type's maximum; wrapping lands right.
                self.wrapping_add(steps as Self)
            }
        }
    )*};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
