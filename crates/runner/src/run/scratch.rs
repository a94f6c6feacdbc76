//! A run's working folder.

use super::Request;
use super::files::{INPUT_PATH, read_up_to};
use crate::os::{self, Launcher};
use rustix::fs::{Dir, FileType, Mode, OFlags};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::{fs, io};
use tempfile::TempDir;

const MAX_FILES: usize = 1000;

/// A folder inside the launcher's, so it goes even if this process is killed.
pub(crate) struct Scratch {
    folder: TempDir,
    listing: Dir,
    /// Whether the input file is there. As a link to a descriptor, it serves every case.
    linked: bool,
}

/// What a run left in its folder.
#[derive(Default)]
pub(super) struct OutputFiles {
    pub files: Vec<Option<Vec<u8>>>,
    pub too_large: bool,
}

impl Scratch {
    pub(super) fn new(launcher: &Launcher) -> io::Result<Scratch> {
        let folder = tempfile::Builder::new().prefix("").tempdir_in(&launcher.folder)?;
        let listing = Dir::new(fs::File::open(folder.path())?)?;
        Ok(Scratch { folder, listing, linked: false })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub(super) fn place_input(&mut self, request: &Request) -> io::Result<()> {
        let Some(name) = request.input_file else {
            return Ok(());
        };
        if self.linked {
            return Ok(());
        }
        if Path::new(name).file_name() != Some(name.as_ref()) {
            let message = format!("the input file `{name}` must be a plain name");
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        }
        if !os::REOPENS_DESCRIPTORS {
            return fs::write(self.path().join(name), request.stdin);
        }
        self.linked = true;
        std::os::unix::fs::symlink(INPUT_PATH, self.path().join(name))
    }

    /// Whether a live run has written more than `limit` bytes here, or too many files.
    pub(super) fn overflows(&self, limit: u64) -> bool {
        let entries = fs::read_dir(self.path()).into_iter().flatten().flatten().take(MAX_FILES + 1);
        let sizes: Vec<_> = entries.filter_map(|entry| entry.metadata().ok()).collect();
        let written = sizes.iter().filter(|it| it.is_file()).map(fs::Metadata::len);
        sizes.len() > MAX_FILES || written.fold(0, u64::saturating_add) > limit
    }

    /// Takes the files that the request asks for, and leaves the folder as new.
    pub(super) fn sweep(&mut self, request: &Request) -> io::Result<OutputFiles> {
        let mut output_files =
            OutputFiles { files: vec![None; request.collect.len()], too_large: false };
        let mut found = Vec::new();
        self.linked = false;
        self.listing.rewind();
        for entry in &mut self.listing {
            let entry = entry?;
            let name = OsStr::from_bytes(entry.file_name().to_bytes());
            if entry.file_type() == FileType::Symlink && request.input_file == name.to_str() {
                self.linked = true;
            } else if name != "." && name != ".." {
                found.push(name.to_owned());
            }
        }
        output_files.too_large = !found.is_empty() && self.overflows(Self::allowance(request));
        for name in found {
            let path = self.path().join(&name);
            if let Some(index) = request.collect.iter().position(|wanted| name == *wanted)
                && let Some(file) = open_plain(&path)
            {
                output_files.files[index] = Some(read_up_to(&file, request.limits.output)?.0);
            }
            fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path))?;
        }
        Ok(output_files)
    }

    /// How many bytes the files in a run's folder may hold together.
    pub(super) fn allowance(request: &Request) -> u64 {
        let copied = request.input_file.is_some() && !os::REOPENS_DESCRIPTORS;
        request.limits.output.saturating_add(if copied { request.stdin.len() as u64 } else { 0 })
    }
}

/// Opens a regular file: never through a link, and never a pipe that would block.
fn open_plain(path: &Path) -> Option<fs::File> {
    let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let file = fs::File::from(rustix::fs::open(path, flags, Mode::empty()).ok()?);
    file.metadata().ok()?.is_file().then_some(file)
}
