//! Quick hashes, with which long texts are compared in one pass and no memory. A collision could
//! only misdescribe a difference, never change a verdict.

use jurykit_checkers::text;

pub(super) fn bytes(bytes: &[u8]) -> u64 {
    bytes.iter().fold(1, |hash, &byte| mix(hash ^ (u64::from(byte) << 8)))
}

/// Does not depend on the spacing, and is zero for a blank line.
pub(super) fn tokens(line: &[u8]) -> u64 {
    text::tokens(line).fold(0, |hash, token| mix(hash ^ bytes(token)))
}

fn mix(word: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let word = word.wrapping_mul(ODD);
    let word = (word ^ (word >> 32)).wrapping_mul(ODD);
    word ^ (word >> 29)
}
