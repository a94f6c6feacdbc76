use std::fmt;

/// A request that cannot be met, such as six distinct values from `1..=5`.
///
/// Its text says what was asked and what is possible.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    /// An error of a generator program's own, such as an unknown family of tests.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The plain message, because this is what a `main` that returns the error prints.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// Returns an [`Error`] with the formatted message unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::Error::new(format!($($message)+)));
        }
    };
}
pub(crate) use ensure;

/// Refuses a size that no test has, before it exhausts the memory.
pub(crate) fn check_size(count: usize, items: &str) -> Result<(), Error> {
    ensure!(count <= 100_000_000, "cannot make {count} {items}: the limit is 10^8");
    Ok(())
}
