//! Keeping a user's text as text inside another language.

/// Makes text safe in an HTML element or in a quoted attribute.
pub fn escape_html(text: &str) -> String {
    let text = text.replace(is_barred_from_markup, "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Whether XML has no way to write this character.
pub fn is_barred_from_markup(c: char) -> bool {
    c.is_control() && !matches!(c, '\n' | '\t') || matches!(c, '\u{fffe}' | '\u{ffff}')
}

/// Any bytes as text, in which each byte that is not UTF-8 is spelt out, as in `\xff`.
pub fn escape_invalid(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text += &chunk.invalid().escape_ascii().to_string();
    }
    text
}

/// Any bytes as a C++ string literal.
pub fn cpp_literal(bytes: &[u8]) -> String {
    let mut literal = String::from('"');
    for &byte in bytes {
        match byte {
            b'\n' => literal += "\\n",
            // A question mark could start a trigraph.
            b'"' | b'\\' | b'?' => literal.extend(['\\', byte.into()]),
            b' '..=b'~' => literal.push(byte.into()),
            // Unlike a hexadecimal escape, an octal one cannot swallow the digit after it.
            _ => literal += &format!("\\{byte:03o}"),
        }
    }
    literal + "\""
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_ends_a_literal_or_an_element_early() {
        assert_eq!(cpp_literal(b"\"??/\n\xff1"), r#""\"\?\?/\n\3771""#);
        assert_eq!(escape_html("<a b=\"&\0\">"), "&lt;a b=&quot;&amp;\u{fffd}&quot;&gt;");
    }
}
