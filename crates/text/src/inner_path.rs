//! Paths inside a package or a program. They are relative, with `/` between their parts, and the
//! root is `""`.

/// The path of a name in a folder.
pub fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

/// The folder that a path is in.
pub fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

/// The folders around a path, from the nearest to the root.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(parent(path)), |folder| (!folder.is_empty()).then(|| parent(folder)))
}

/// A path's last part.
pub fn name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// A path's last part, without and then just its extension.
pub fn stem_and_extension(path: &str) -> (&str, &str) {
    name(path).rsplit_once('.').unwrap_or((name(path), ""))
}

/// A stem in the characters that every judge takes, and that no tool takes for an option.
pub fn safe(stem: &str) -> String {
    let keeps = |at, c: char| c.is_ascii_alphanumeric() || (c == '-' && at > 0);
    stem.char_indices().map(|(at, c)| if keeps(at, c) { c } else { '_' }).collect()
}
