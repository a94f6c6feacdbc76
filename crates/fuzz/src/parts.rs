//! Several texts as one input, with a line `====` between them.
//!
//! A folder has a part for each file. The part's first line is the file's path.

use std::borrow::Cow;
use std::fs;
use std::path::{Component, Path};

const SEPARATOR: &[u8] = b"\n====\n";

/// One file of a folder.
pub struct File<'a> {
    pub path: &'a str,
    pub bytes: &'a [u8],
}

pub fn all(mut bytes: &[u8]) -> Vec<&[u8]> {
    let mut parts = Vec::new();
    while let Some(end) = bytes.windows(SEPARATOR.len()).position(|window| window == SEPARATOR) {
        parts.push(&bytes[..end]);
        bytes = &bytes[end + SEPARATOR.len()..];
    }
    parts.push(bytes);
    parts
}

/// The first `N` parts. Those that are missing are empty.
pub fn first<const N: usize>(bytes: &[u8]) -> [&[u8]; N] {
    let parts = all(bytes);
    std::array::from_fn(|index| parts.get(index).copied().unwrap_or_default())
}

pub fn join(parts: &[impl AsRef<[u8]>]) -> Vec<u8> {
    let parts: Vec<&[u8]> = parts.iter().map(AsRef::as_ref).collect();
    parts.join(SEPARATOR)
}

/// A part, for a parser that takes only text.
pub fn text(part: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(part)
}

/// The files of a folder, except those whose paths would lead out of it.
pub fn files(bytes: &[u8]) -> Vec<File<'_>> {
    all(bytes).into_iter().filter_map(file).collect()
}

fn file(part: &[u8]) -> Option<File<'_>> {
    let mut pieces = part.splitn(2, |&byte| byte == b'\n');
    let path = str::from_utf8(pieces.next()?).ok()?;
    let bytes = pieces.next().unwrap_or_default();
    let stays_inside = Path::new(path).components().all(|it| matches!(it, Component::Normal(_)));
    stays_inside.then_some(File { path, bytes })
}

/// Makes `folder`, with the files in it.
pub fn write_folder(folder: &Path, bytes: &[u8]) {
    fs::create_dir_all(folder).unwrap();
    for file in files(bytes) {
        let path = folder.join(file.path);
        // A name may be one that the system refuses, or that of another file's folder.
        _ = fs::create_dir_all(path.parent().unwrap());
        _ = fs::write(path, file.bytes);
    }
}

#[test]
fn no_path_leads_out_of_the_folder() {
    let folder = join(&["a/b\n1\n", "../c\n2", "/d\n3", "a/../../e\n4", "empty"]);
    let kept: Vec<_> = files(&folder).iter().map(|file| (file.path, file.bytes)).collect();
    assert_eq!(kept, [("a/b", &b"1\n"[..]), ("empty", b"")]);
}
