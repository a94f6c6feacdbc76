//! Times and sizes as people write them: `2s`, `500ms`, `256MiB`.

use std::time::Duration;

/// Bytes in a kibibyte.
pub const KIB: u64 = 1 << 10;
/// Bytes in a mebibyte.
pub const MIB: u64 = 1 << 20;
/// Bytes in a gibibyte.
pub const GIB: u64 = 1 << 30;

const TIMES: [(&str, u64); 5] =
    [("h", 3_600_000), ("min", 60_000), ("m", 60_000), ("s", 1000), ("ms", 1)];
// Contests say "256 MB" and mean 256 MiB.
const SIZES: [(&str, u64); 10] = [
    ("GiB", GIB),
    ("MiB", MIB),
    ("KiB", KIB),
    ("B", 1),
    ("GB", GIB),
    ("MB", MIB),
    ("KB", KIB),
    ("G", GIB),
    ("M", MIB),
    ("K", KIB),
];

/// Reads a time from a millisecond to a year.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    amount(text, &TIMES, 366 * 24 * 3_600_000)
        .map(Duration::from_millis)
        .ok_or_else(|| format!("`{text}` is not a time such as `2s`, `1.5s`, `500ms` or `10min`"))
}

/// Reads a size from a byte to a tebibyte.
pub fn parse_bytes(text: &str) -> Result<u64, String> {
    amount(text, &SIZES, 1024 * GIB)
        .ok_or_else(|| format!("`{text}` is not a size such as `256MiB` or `1GiB`"))
}

fn amount(text: &str, units: &[(&str, u64)], most: u64) -> Option<u64> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic)?);
    let (_, scale) = units.iter().find(|(name, _)| name.eq_ignore_ascii_case(unit.trim()))?;
    let amount = (number.trim().parse::<f64>().ok()? * *scale as f64).round() as u64;
    (1..=most).contains(&amount).then_some(amount)
}

/// Writes a time so that [`parse_time`] reads it back.
pub fn show_time(time: Duration) -> String {
    format!("{}s", time.as_millis() as f64 / 1000.0)
}

/// Writes a size so that [`parse_bytes`] reads it back.
pub fn show_bytes(bytes: u64) -> String {
    let (unit, scale) =
        SIZES.iter().find(|(_, scale)| bytes.is_multiple_of(*scale)).unwrap_or(&("B", 1));
    format!("{}{unit}", bytes / scale)
}
