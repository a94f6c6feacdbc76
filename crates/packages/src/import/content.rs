//! What goes into a file of the new problem.

use jurykit_text::{is_marked_utf16, to_lf, without_mark};

#[derive(Clone, PartialEq)]
pub(super) enum Content {
    /// A file of the package, byte for byte.
    Copy(String),
    /// A file of the package, with its encoding and line ends made plain.
    Test(String),
    /// Bytes that the import has put together.
    Made(Vec<u8>),
}

/// A C or C++ source that starts by defining these macros, each `NAME` or `NAME=VALUE`.
pub(super) fn with_macros(source: Vec<u8>, macros: &[String]) -> Vec<u8> {
    let mut text = Vec::new();
    for definition in macros {
        let (name, value) = definition.split_once('=').unwrap_or((definition, "1"));
        text.extend(format!("#define {name} {value}\n").bytes());
    }
    text.extend(without_mark(source));
    text
}

/// A test as UTF-8 with LF and no byte-order mark. One that is not text is left alone.
pub(super) fn plain_test(saved: &[u8]) -> Vec<u8> {
    let unmarked = without_mark(saved.to_vec());
    let Ok(text) = str::from_utf8(&unmarked) else {
        return saved.to_vec();
    };
    // Binary data may start like UTF-16 by chance.
    let is_garbled = is_marked_utf16(saved) && text.contains(char::REPLACEMENT_CHARACTER);
    if is_garbled || text.bytes().any(is_binary) {
        return saved.to_vec();
    }
    to_lf(&unmarked).into_owned()
}

/// Whether a byte is a control code that no editor leaves in text. DOS ends a file with Ctrl-Z.
fn is_binary(byte: u8) -> bool {
    byte < b' ' && !matches!(byte, b'\t'..=b'\r' | b'\x1a')
}

#[test]
fn only_text_is_made_plain() {
    assert_eq!(plain_test(b"\xef\xbb\xbfa\tb\r\n\x1a"), b"a\tb\n\x1a");
    assert_eq!(plain_test(b"\xff\xfea\0\r\0\n\0"), b"a\n");
    for binary in [&b"\0\r\n"[..], b"\x01\r\n", b"\x80\r\n", b"\xff\xfe\x41\xd8\x41\x41"] {
        assert_eq!(plain_test(binary), binary);
    }
}
