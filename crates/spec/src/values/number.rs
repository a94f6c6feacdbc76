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
    let whole = &unsigned[..point.unwrap_or(unsigned.len())];
    let fraction = point.map_or(&[][..], |point| &unsigned[point + 1..]);
    let digits = || whole.iter().chain(fraction);
    let has_stray_point = point.is_some() && (fraction.is_empty() || decimals.most == 0);
    if whole.is_empty() || has_stray_point || !digits().all(u8::is_ascii_digit) {
        return Err(Misspelt::NotANumber);
    }
    let negative = token[0] == b'-';
    let has_leading_zero = whole.len() > 1 && whole[0] == b'0';
    let is_minus_zero = negative && digits().all(|&digit| digit == b'0');
    if token[0] == b'+' || has_leading_zero || is_minus_zero {
        return Err(Misspelt::NotCanonical);
    }
    if !(decimals.least as usize..=decimals.most as usize).contains(&fraction.len()) {
        return Err(Misspelt::Decimals);
    }
    let padding = std::iter::repeat_n(&b'0', decimals.most as usize - fraction.len());
    let value = from_digits(digits().chain(padding));
    value.map(|value| if negative { -value } else { value }).ok_or(Misspelt::TooLarge)
}

/// Reads digits, perhaps after a minus. Leading zeros are fine.
pub(crate) fn spelt(text: &[u8]) -> Option<i128> {
    let digits = text.strip_prefix(b"-").unwrap_or(text);
    if digits.is_empty() {
        return None;
    }
    let size = from_digits(digits)?;
    Some(if digits.len() < text.len() { -size } else { size })
}

fn from_digits<'a>(digits: impl IntoIterator<Item = &'a u8>) -> Option<i128> {
    digits.into_iter().try_fold(0_i128, |value, digit| {
        value.checked_mul(10)?.checked_add(char::from(*digit).to_digit(10)?.into())
    })
}

/// Reads a real in any spelling, such as `+.5` or `1e-3`, times 10^`decimals`. A half is rounded
/// away from zero.
pub(crate) fn rounded(token: &[u8], decimals: u32) -> Option<i128> {
    let unsigned = |text: &'_ [u8]| usize::from(matches!(text.first(), Some(b'+' | b'-')));
    let mut parts = token[unsigned(token)..].splitn(2, |byte| b"eE".contains(byte));
    let mantissa = parts.next()?;
    let exponent = parts.next().unwrap_or(b"0");
    let point = mantissa.iter().position(|&byte| byte == b'.').unwrap_or(mantissa.len());
    let digits = [&mantissa[..point], mantissa.get(point + 1..).unwrap_or_default()].concat();
    let exponent_digits = &exponent[unsigned(exponent)..];
    let is_digits = |text: &[u8]| !text.is_empty() && text.iter().all(u8::is_ascii_digit);
    if !is_digits(&digits) || !is_digits(exponent_digits) {
        return None;
    }
    // No token is long enough to make up for a greater exponent.
    let shift = from_digits(exponent_digits).unwrap_or(i128::MAX).min(1 << 40);
    let shift = if exponent[0] == b'-' { -shift } else { shift };
    let Some(first) = digits.iter().position(|&digit| digit != b'0') else { return Some(0) };
    let kept = point as i128 + shift + i128::from(decimals) - first as i128;
    let Ok(kept) = usize::try_from(kept) else { return Some(0) };
    let digits = &digits[first..];
    let size = from_digits(digits.iter().chain(std::iter::repeat(&b'0')).take(kept))?;
    let size = size.checked_add(digits.get(kept).is_some_and(|&next| next >= b'5').into())?;
    Some(if token[0] == b'-' { -size } else { size })
}

/// The quick way for most numbers: reads a canonical integer that surely fits in 64 bits, and gives
/// where it ends. For anything else it gives `None`, and [`parse`] has to decide.
#[inline(always)]
pub(crate) fn short_integer(bytes: &[u8], start: usize) -> Option<(i64, usize)> {
    const MOST_DIGITS: usize = 18;
    let negative = *bytes.get(start)? == b'-';
    let first = start + usize::from(negative);
    let mut at = first;
    let mut value = 0_i64;
    loop {
        match *bytes.get(at)? {
            digit @ b'0'..=b'9' => {
                value = value.wrapping_mul(10).wrapping_add((digit - b'0').into())
            }
            b' ' | b'\n' => break,
            _ => return None,
        }
        at += 1;
    }
    let is_short = (1..=MOST_DIGITS).contains(&(at - first));
    // Only 0 itself may start with a zero.
    let is_canonical = bytes[first] != b'0' || at == start + 1;
    (is_short && is_canonical).then_some((if negative { value.wrapping_neg() } else { value }, at))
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
