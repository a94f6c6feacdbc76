//! A package's files, by their paths inside it, whether it came as a folder or as a ZIP.

mod archive;
mod extractor;
mod folder;
pub(super) mod limits;
mod listing;

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use jurykit_problem::{Error, Result, files};
pub(super) use jurykit_text::inner_path::{ancestors, join, name, parent, stem_and_extension};

use limits::{MAX_BYTES, too_large};
use listing::Listing;

/// Files that stand at the root of a package.
const DESCRIPTORS: [&str; 6] = [
    "problem.xml",
    "problem.xml.polygon",
    "problem.yaml",
    "domjudge-problem.ini",
    "subtasks.json",
    "task.yaml",
];

pub(super) struct Package {
    origin: PathBuf,
    files: BTreeMap<String, File>,
    unreadable: Vec<(String, &'static str)>,
    /// Holds the files that [`Package::write`] makes.
    scratch: PathBuf,
    files_written: usize,
    bytes_written: u64,
}

struct File {
    /// Links to one file share this.
    location: PathBuf,
    taken: Cell<bool>,
}

impl Package {
    /// Lists a folder, or unpacks an archive into `scratch`.
    pub fn open(origin: &Path, scratch: &Path) -> Result<Package> {
        let metadata = fs::metadata(origin)
            .map_err(|error| Error::new(origin, format!("cannot read it: {error}")))?;
        let listing = match metadata {
            _ if metadata.is_dir() => folder::list(origin)?,
            _ if metadata.is_file() => archive::unpack(origin, scratch)?,
            _ => return Err(Error::new(origin, "it is neither a folder nor a ZIP")),
        };
        let root = root(origin, &listing)?;
        let mut package = Package {
            origin: origin.join(&root),
            files: BTreeMap::new(),
            unreadable: Vec::new(),
            scratch: scratch.to_owned(),
            files_written: 0,
            bytes_written: 0,
        };
        for (path, location) in listing {
            let Some(inside) = path.strip_prefix(&root) else {
                package.unreadable.push((path, "it lies outside the problem's folder"));
                continue;
            };
            match location {
                Ok(location) => package.insert(inside, location),
                Err(why) => package.unreadable.push((inside.to_owned(), why)),
            }
        }
        Ok(package)
    }

    fn insert(&mut self, path: &str, location: PathBuf) {
        self.files.insert(path.to_owned(), File { location, taken: Cell::new(false) });
    }

    /// Adds or replaces a file, for this import only. A new one is never reported as left behind.
    pub fn write(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
        self.files_written += 1;
        self.bytes_written += bytes.len() as u64;
        if self.bytes_written > MAX_BYTES {
            return Err(too_large(&self.origin));
        }
        let location = self.scratch.join(format!("written-{}", self.files_written));
        let written = fs::create_dir_all(&self.scratch).and_then(|()| fs::write(&location, bytes));
        written.map_err(|error| Error::new(&location, format!("cannot write it: {error}")))?;
        let taken = self.files.get(path).is_none_or(|replaced| replaced.taken.get());
        self.files.insert(path.to_owned(), File { location, taken: Cell::new(taken) });
        Ok(())
    }

    /// Gives a file a further path, for this import only. Both then count as carried over.
    pub fn link(&mut self, path: &str, target: &str) -> Result<()> {
        let location = self.take(target)?.to_owned();
        self.files.insert(path.to_owned(), File { location, taken: Cell::new(true) });
        Ok(())
    }

    /// Moves a file, for this import only.
    pub fn rename(&mut self, from: &str, to: &str) {
        if let Some(file) = self.files.remove(from) {
            self.files.insert(to.to_owned(), file);
        }
    }

    pub fn has(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    pub fn has_folder(&self, folder: &str) -> bool {
        self.below(folder).next().is_some()
    }

    /// The same path, if the package has a file there.
    pub fn existing(&self, path: String) -> Option<String> {
        self.has(&path).then_some(path)
    }

    /// Every file below `folder`, in the order of their paths.
    pub fn below(&self, folder: &str) -> impl Iterator<Item = &str> + use<'_> {
        let prefix = join(folder, "");
        let paths = self.files.range(prefix.clone()..).map(|(path, _)| path.as_str());
        paths.take_while(move |path| path.starts_with(&prefix))
    }

    /// The paths of the files and folders directly in `folder`.
    pub fn children(&self, folder: &str) -> BTreeSet<&str> {
        let start = join(folder, "").len();
        self.below(folder)
            .map(|path| path[start..].find('/').map_or(path, |end| &path[..start + end]))
            .collect()
    }

    /// Where a file's bytes are. From now on it counts as carried over.
    pub fn take(&self, path: &str) -> Result<&Path> {
        let file = self.files.get(path).ok_or_else(|| {
            let unreadable = self.unreadable.iter().find(|(other, _)| other == path);
            self.error(path, unreadable.map_or("the package lacks this file", |(_, why)| why))
        })?;
        file.taken.set(true);
        Ok(&file.location)
    }

    /// Counts a file, or all in a folder, as dealt with.
    pub fn dismiss(&self, path: &str) {
        let files = self.below(path).chain([path]).filter_map(|path| self.files.get(path));
        files.for_each(|file| file.taken.set(true));
    }

    pub fn bytes(&self, path: &str) -> Result<Vec<u8>> {
        files::read(self.take(path)?).map_err(|error| self.error(path, error.message))
    }

    /// A descriptor or a statement, however it was saved.
    pub fn text(&self, path: &str) -> Result<String> {
        files::read_text(self.take(path)?)
            .map_err(|error| self.error(path, error.message).help(error.help))
    }

    /// A file's bytes, without taking it.
    pub fn peek(&self, path: &str) -> Vec<u8> {
        let bytes = self.files.get(path).and_then(|file| files::read(&file.location).ok());
        bytes.unwrap_or_default()
    }

    /// Reads no more of a file than `start` is long, and does not take it.
    pub fn starts_with(&self, path: &str, start: &[u8]) -> bool {
        let mut found = vec![0; start.len()];
        let opened = self.files.get(path).and_then(|file| fs::File::open(&file.location).ok());
        opened.is_some_and(|mut file| file.read_exact(&mut found).is_ok()) && found == start
    }

    /// A source, to look for words in: its encoding does not matter, and it is not taken.
    pub fn skim(&self, path: &str) -> String {
        jurykit_text::decode_lossy(&self.peek(path)).into()
    }

    pub fn error(&self, path: &str, message: impl Display) -> Error {
        Error::new(&self.location(path), message)
    }

    /// A path in the package, as an error names it.
    pub fn location(&self, path: &str) -> PathBuf {
        self.origin.join(path).components().collect()
    }

    /// The files that could not be read, each with the reason.
    pub fn unreadable(&self) -> &[(String, &'static str)] {
        &self.unreadable
    }

    pub fn is_taken(&self, path: &str) -> bool {
        self.files.get(path).is_some_and(|file| file.taken.get())
    }

    /// What nothing has taken below `folder`. A folder that is left whole is named once, with a `/`.
    pub fn untaken(&self, folder: &str) -> Vec<String> {
        let untaken = |child: &str| match self.files.get(child) {
            Some(file) if file.taken.get() => Vec::new(),
            Some(_) => vec![child.to_owned()],
            None if self.below(child).any(|path| self.is_taken(path)) => self.untaken(child),
            None => vec![join(child, "")],
        };
        self.children(folder).into_iter().flat_map(untaken).collect()
    }
}

/// The prefix of the problem's own folder: people often pack the folder that holds it.
fn root(origin: &Path, listing: &Listing) -> Result<String> {
    let descriptors = listing.keys().filter(|path| DESCRIPTORS.contains(&name(path)));
    let folders: BTreeSet<&str> = descriptors.map(|path| parent(path)).collect();
    let outermost = |folder: &&str| {
        folder.is_empty() || !ancestors(folder).any(|outer| folders.contains(outer))
    };
    match folders.iter().copied().filter(outermost).collect::<Vec<_>>()[..] {
        [] => {
            let holds_all =
                |folder: &&str| listing.keys().all(|path| path.starts_with(&join(folder, "")));
            let first = listing.keys().next().map_or("", String::as_str);
            Ok(join(ancestors(first).find(holds_all).unwrap_or(""), ""))
        }
        [only] => Ok(join(only, "")),
        ref several => Err(Error::new(origin, format!("it holds {} problems", several.len()))
            .help(format!("import them one at a time; the first is `{}`", several[0]))),
    }
}
