//! Writes a draft into a hidden folder, and gives it its name only once it is whole.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use jurykit_problem::{Error, MANIFEST, Problem, Result, unfinished};
use jurykit_text::saving_flaw;
use tempfile::TempDir;

use super::content::{Content, plain_test};
use super::draft::Draft;
use super::manifest;
use super::package::limits::{MAX_BYTES, too_large};

const UNFIT_INPUT: &str = "an input here may have no CRLF or byte-order mark, and this one is not \
    plain text that they can be taken out of";

pub(super) struct Staging {
    out: PathBuf,
    hidden: TempDir,
    _lock: fs::File,
}

impl Staging {
    /// Makes the hidden folder where a rename can reach `out`.
    pub fn new(out: &Path) -> Result<Staging> {
        let nearest = out.ancestors().find(|folder| folder.exists()).unwrap_or(Path::new("."));
        unfinished::clear(nearest);
        let is_empty = fs::read_dir(out).is_ok_and(|mut entries| entries.next().is_none());
        if out.symlink_metadata().is_ok() && !is_empty {
            return Err(Error::new(out, "it exists and is not an empty folder")
                .help("name a new folder: an import never overwrites".to_owned()));
        }
        let (hidden, _lock) =
            unfinished::folder(nearest).map_err(|error| cannot_write(out, error))?;
        Ok(Staging { out: out.to_owned(), hidden, _lock })
    }

    /// A place for the package's files that are not on disk: unpacked or made.
    pub fn scratch(&self) -> PathBuf {
        self.hidden.path().join("unpacked")
    }

    fn problem(&self) -> PathBuf {
        self.hidden.path().join("problem")
    }

    /// Writes the draft's files and its manifest, and reports the tests whose bytes are unfit.
    pub fn fill(&self, draft: &mut Draft) -> Result<()> {
        let mut written = 0;
        let mut cleaned = Vec::new();
        let files: Vec<_> = draft.files().chain(draft.tests.files()).collect();
        for (path, content) in files {
            let bytes = match &content {
                Content::Copy(source) => draft.package.bytes(source)?,
                Content::Made(bytes) => bytes.clone(),
                Content::Test(source) => {
                    let saved = draft.package.bytes(source)?;
                    let plain = plain_test(&saved);
                    if plain != saved {
                        cleaned.push(source.clone());
                    }
                    if path.ends_with(".in") && saving_flaw(&plain).is_some() {
                        draft.report.lose(source, UNFIT_INPUT);
                    }
                    plain
                }
            };
            // Links let a small package stand for any amount of data.
            written += bytes.len() as u64;
            if written > MAX_BYTES {
                return Err(too_large(&draft.package.location("")));
            }
            self.write(&path, &bytes)?;
        }
        for path in cleaned {
            let why = "saved with CRLF, a byte-order mark or UTF-16; now plain UTF-8 with LF, \
                       which matters if a program counts bytes";
            draft.report.warn(&path, why);
        }
        self.write(MANIFEST, manifest::render(draft).as_bytes())
    }

    /// Checks that what was written loads. If it does not, `package` is to blame.
    pub fn check(&self, package: &Path) -> Result<()> {
        match Problem::open(&self.problem()) {
            Ok(_) => Ok(()),
            Err(error) if error.path.ends_with(MANIFEST) || error.path.ends_with("samples") => {
                Err(Error::new(package, format!("it makes no valid problem: {}", error.message)))
            }
            Err(error) => Err(error),
        }
    }

    fn write(&self, path: &str, bytes: &[u8]) -> Result<()> {
        let file = self.problem().join(path);
        let folder = file.parent().expect("it lies in the problem's folder");
        let written = fs::create_dir_all(folder).and_then(|()| fs::write(&file, bytes));
        written.map_err(|error| cannot_write(&self.out.join(path), error))
    }

    pub fn publish(&self) -> Result<()> {
        let publish = || {
            if !self.out.exists() {
                fs::create_dir_all(self.out.parent().unwrap_or(Path::new("")))?;
                return fs::rename(self.problem(), &self.out);
            }
            // An existing folder may be someone's working directory, so it is filled and not
            // replaced. It is no problem folder until the manifest arrives, last.
            let names = fs::read_dir(self.problem())?.map(|entry| Ok(entry?.file_name()));
            let mut names = names.collect::<io::Result<Vec<_>>>()?;
            names.sort_by_key(|name| name == MANIFEST);
            for name in names {
                fs::rename(self.problem().join(&name), self.out.join(&name))?;
            }
            Ok(())
        };
        publish().map_err(|error| cannot_write(&self.out, error))
    }
}

fn cannot_write(path: &Path, error: io::Error) -> Error {
    Error::new(path, format!("cannot write it: {error}"))
}
