//! Numbers for people.

/// With commas between thousands.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// "1 test", "1,200 tests".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// With at most two decimals.
pub fn decimal(number: f64) -> String {
    // Adding zero turns -0, which an empty sum gives, into 0.
    ((number * 100.0).round() / 100.0 + 0.0).to_string()
}

pub fn millis(millis: u64) -> String {
    match millis {
        0..1000 => format!("{millis} ms"),
        _ => format!("{} s", decimal(millis as f64 / 1000.0)),
    }
}

pub fn size(bytes: u64) -> String {
    let (unit, name) = match bytes {
        0..1024 => return counted(bytes, "byte"),
        1024..0x10_0000 => (1024.0, "KiB"),
        _ => (1024.0 * 1024.0, "MiB"),
    };
    let value = bytes as f64 / unit;
    format!("{} {name}", if value < 10.0 { (value * 10.0).round() / 10.0 } else { value.round() })
}

pub fn kib(kib: u64) -> String {
    size(kib.saturating_mul(1024))
}
