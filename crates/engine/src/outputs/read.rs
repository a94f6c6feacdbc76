//! Reading the files of a folder or a ZIP. Nothing is unpacked on the disk.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use jurykit_problem::files;
use jurykit_problem::units::show_bytes;
use jurykit_results::Verdict;
use jurykit_text::{to_lf, without_mark};
use zip::ZipArchive;

use crate::{Judgement, Provenance};

/// Files that were sent together.
pub(super) enum Bundle {
    Folder { path: PathBuf, names: Vec<String>, provenance: Provenance },
    Zip(ZipArchive<BufReader<File>>),
}

impl Bundle {
    /// A file that is no ZIP is taken as a folder that holds only it.
    pub fn open(path: &Path, provenance: Provenance) -> io::Result<Bundle> {
        if path.is_dir() {
            let entries = files::list(path).map_err(|error| io::Error::other(error.message))?;
            let names = entries.iter().map(|entry| files::name(entry)).collect();
            return Ok(Bundle::Folder { path: path.to_owned(), names, provenance });
        }
        if !files::is_zip(path) {
            let folder = path.parent().unwrap_or(path).to_owned();
            return Ok(Bundle::Folder { path: folder, names: vec![files::name(path)], provenance });
        }
        Ok(Bundle::Zip(ZipArchive::new(BufReader::new(open_plain(path)?))?))
    }

    /// The paths of its files, without the hidden ones. Only a ZIP is searched in depth.
    pub fn files(&self) -> Vec<String> {
        match self {
            Bundle::Folder { names, .. } => names.clone(),
            Bundle::Zip(archive) => {
                let is_shown = |path: &&str| {
                    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
                    !name.is_empty() && !name.starts_with('.')
                };
                archive.file_names().filter(is_shown).map(str::to_owned).collect()
            }
        }
    }

    /// One of its [`files`](Bundle::files), in UTF-8 with LF line ends, or why it is no output.
    pub fn read(&mut self, file: &str, limit: u64) -> Result<Vec<u8>, Judgement> {
        let mut bytes = Vec::new();
        // An archive may understate a size, so the reading itself is cut off.
        let read = self.reader(file).and_then(|it| it.take(limit + 1).read_to_end(&mut bytes));
        match read {
            Err(error) => Err(unreadable(file, &error)),
            Ok(size) if size as u64 > limit => {
                let message = format!("{file} is over the output limit of {}", show_bytes(limit));
                Err(Judgement::failed(Verdict::OLE, message))
            }
            Ok(_) => Ok(to_lf(&without_mark(bytes)).into_owned()),
        }
    }

    fn reader(&mut self, file: &str) -> io::Result<Box<dyn Read + '_>> {
        Ok(match self {
            Bundle::Folder { path, provenance, .. } => {
                let path = path.join(file);
                // A contestant's link could lead to the jury's answer.
                if *provenance == Provenance::Submission && path.is_symlink() {
                    return Err(io::Error::other("it is a link"));
                }
                Box::new(open_plain(&path)?)
            }
            Bundle::Zip(archive) => Box::new(archive.by_name(file)?),
        })
    }
}

/// The judgement on an output in a file, a folder or an archive that cannot be read.
pub(super) fn unreadable(name: &str, error: &io::Error) -> Judgement {
    Judgement::failed(Verdict::WA, format!("cannot read {name}: {error}"))
}

/// Opening a pipe would wait for ever.
fn open_plain(path: &Path) -> io::Result<File> {
    if path.is_file() { File::open(path) } else { Err(io::Error::other("it is not a plain file")) }
}
