//! What goes into a file of the new problem.

use jurykit_text::{to_lf, without_mark};

#[derive(Clone, PartialEq)]
pub enum Content {
    /// A file of the package, byte for byte.
    Copy(String),
    /// A file of the package, with its encoding and line ends made plain.
    Test(String),
    /// Bytes that the import has put together.
    Made(Vec<u8>),
}

/// A test as UTF-8 with LF and no byte-order mark. One that is not text is left alone.
pub fn plain_test(saved: &[u8]) -> Vec<u8> {
    let unmarked = without_mark(saved.to_vec());
    let is_text = str::from_utf8(&unmarked).is_ok_and(|text| !text.contains('\0'));
    if is_text { to_lf(&unmarked).into_owned() } else { saved.to_vec() }
}
