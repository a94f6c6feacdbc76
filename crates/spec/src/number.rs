//! Numbers as an input spells them.

use crate::model::Decimals;

/// Why a token is not a number.
pub(crate) enum Misspelt {
    NotANumber,
    NotCanonical,
    Decimals,
    TooLarge,
}

/// Reads a canonical number, scaled by 10^`decimals.most`.
pub(crate) fn parse(token: &[u8], decimals: Decimals) -> Result<i128, Misspelt> {
    let unsigned = token.strip_prefix(b"-").or(token.strip_prefix(b"+")).unwrap_or(token);
    let point = unsigned.iter().position(|&byte| byte == b'.');
    let (whole, fraction) =
        point.map_or((unsigned, &[][..]), |at| (&unsigned[..at], &unsigned[at + 1..]));
    let digits = || whole.iter().chain(fraction);
    if whole.is_empty() || point.is_some() && fraction.is_empty() {
        return Err(Misspelt::NotANumber);
    }
    if !digits().all(u8::is_ascii_digit) || point.is_some() && decimals.most == 0 {
        return Err(Misspelt::NotANumber);
    }
    let negative = token[0] == b'-';
    let zero = digits().all(|&digit| digit == b'0');
    if token[0] == b'+' || whole.len() > 1 && whole[0] == b'0' || negative && zero {
        return Err(Misspelt::NotCanonical);
    }
    if !(decimals.least as usize..=decimals.most as usize).contains(&fraction.len()) {
        return Err(Misspelt::Decimals);
    }
    let padding = std::iter::repeat_n(&b'0', decimals.most as usize - fraction.len());
    let value = digits()
        .chain(padding)
        .try_fold(0_i128, |value, digit| value.checked_mul(10)?.checked_add((digit - b'0').into()));
    value.map(|value| if negative { -value } else { value }).ok_or(Misspelt::TooLarge)
}

/// Appends a number, with no more decimals than it needs or `decimals` demands.
pub(crate) fn write(out: &mut Vec<u8>, value: i128, decimals: Decimals) {
    let mut buffer = itoa::Buffer::new();
    let digits = match u64::try_from(value.unsigned_abs()) {
        Ok(narrow) => buffer.format(narrow),
        Err(_) => buffer.format(value.unsigned_abs()),
    };
    if value < 0 {
        out.push(b'-');
    }
    let places = decimals.most as usize;
    out.extend(std::iter::repeat_n(b'0', (places + 1).saturating_sub(digits.len())));
    out.extend_from_slice(digits.as_bytes());
    let point = out.len() - places;
    while out.len() > point + decimals.least as usize && out.ends_with(b"0") {
        out.pop();
    }
    if out.len() > point {
        out.insert(point, b'.');
    }
}

/// A value scaled by 10^`scale`, for people.
pub(crate) fn show(value: i128, scale: u32) -> String {
    let mut out = Vec::new();
    write(&mut out, value, Decimals { least: 0, most: scale });
    out.into_iter().map(char::from).collect()
}
