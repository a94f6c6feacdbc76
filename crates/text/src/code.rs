//! The tokens of a source in C, Java or a language that is spelt like them.

/// Whether a character can be part of a name or a number.
pub fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Words and single marks, without comments and literals.
pub fn tokens(text: &str) -> Vec<&str> {
    const SKIPPED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        if let Some((start, end)) = SKIPPED.iter().find(|(start, _)| rest.starts_with(start)) {
            let mut inside = rest[start.len()..].chars();
            while !inside.as_str().is_empty() && !inside.as_str().starts_with(end) {
                if inside.next() == Some('\\') && first != '/' {
                    inside.next();
                }
            }
            rest = inside.as_str().strip_prefix(end).unwrap_or_default();
        } else {
            let length = rest.find(|c| !is_word(c)).unwrap_or(rest.len()).max(first.len_utf8());
            tokens.push(&rest[..length]);
            rest = &rest[length..];
        }
        rest = rest.trim_start();
    }
    tokens
}

/// C++ made fit for [`tokens`]. The apostrophe in `1'000` would be taken for the start of a character.
pub fn without_digit_separators(code: &str) -> String {
    let mut kept = String::new();
    for piece in code.split_inclusive('\'') {
        let last_word = piece.trim_end_matches('\'').rsplit(|c| !is_word(c)).next().unwrap_or("");
        let is_character = kept.ends_with('\'') && piece.len() <= "\\377'".len();
        if last_word.starts_with(|c: char| c.is_ascii_digit()) && !is_character {
            kept += piece.trim_end_matches('\'');
        } else {
            kept += piece;
        }
    }
    kept
}
