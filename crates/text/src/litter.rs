//! Files that nobody means to have in a folder.

/// Whether a file or folder of this name was left by a system, an editor or version control.
pub fn is_litter(name: &str) -> bool {
    name.starts_with('.')
        || name.ends_with('~')
        || (name.starts_with('#') && name.ends_with('#'))
        || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].contains(&name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backups_and_thumbnails_are_litter_but_a_test_with_an_odd_name_is_not() {
        for name in [".DS_Store", "a.cpp~", "#a.cpp#", "Thumbs.db", "__MACOSX"] {
            assert!(is_litter(name), "{name}");
        }
        for name in ["a.cpp", "#1.in", "C#", "__main__.py"] {
            assert!(!is_litter(name), "{name}");
        }
    }
}
