//! A run's working folder.

use super::files::{INPUT_PATH, read_up_to};
use super::{End, Request, Run};
use crate::os::{self, Launcher};
use rustix::fs::{Dir, FileType, Mode, OFlags};
use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{env, fs, io};
use tempfile::TempDir;

const MAX_FILES: usize = 1000;
/// More than a file system keeps in a file's own entry, so that writing it needs a free block.
const PROBE_BYTES: usize = 8 << 10;
/// The longest that may pass between the end of a run and the sweeping of its folder.
const SWEEP_DELAY: Duration = Duration::from_millis(200);

/// A folder inside the launcher's, so it goes even if this process is killed.
pub(crate) struct Scratch {
    folder: TempDir,
    listing: Dir,
    /// Whether the input file is there. As a link to a descriptor, it serves every case.
    linked: bool,
}

impl Scratch {
    pub(super) fn new(launcher: &Launcher) -> io::Result<Scratch> {
        let folder =
            tempfile::Builder::new().prefix("").tempdir_in(&launcher.folder).map_err(unwritable)?;
        let listing = Dir::new(fs::File::open(folder.path())?)?;
        Ok(Scratch { folder, listing, linked: false })
    }

    /// A new folder, with all the files that a request starts with.
    pub(super) fn for_fresh_run(launcher: &Launcher, request: &Request) -> io::Result<Scratch> {
        let mut scratch = Scratch::new(launcher)?;
        scratch.place_input(request)?;
        for (name, bytes) in request.folder.into_iter().flatten() {
            fs::write(scratch.path().join(name), bytes).map_err(unwritable)?;
        }
        Ok(scratch)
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
            return fs::write(self.path().join(name), request.stdin).map_err(unwritable);
        }
        self.linked = true;
        std::os::unix::fs::symlink(INPUT_PATH, self.path().join(name)).map_err(unwritable)
    }

    /// The limit that the files here break, if they hold more than `bytes` or are too many.
    pub(super) fn excess(&self, bytes: u64) -> Option<End> {
        let entries = fs::read_dir(self.path()).into_iter().flatten().flatten().take(MAX_FILES + 1);
        let sizes: Vec<_> = entries.filter_map(|entry| entry.metadata().ok()).collect();
        let written = sizes.iter().filter(|it| it.is_file()).map(fs::Metadata::len);
        if written.fold(0, u64::saturating_add) > bytes {
            return Some(End::OutputLimit);
        }
        (sizes.len() > MAX_FILES).then_some(End::FileLimit(MAX_FILES))
    }

    /// Adds the files that the request asks for to a run, and leaves the folder as new.
    pub(super) fn sweep(&mut self, request: &Request, run: &mut Run) -> io::Result<()> {
        let found = self.list(request)?;
        if !found.is_empty()
            && let Some(end) = self.excess(Self::allowance(request))
        {
            run.break_output_limit(end);
        }
        if may_be_spoilt_by_full_disk(request, run, &found) {
            self.check_room(run)?;
        }

        run.files = vec![None; request.collect.len()];
        for name in found {
            let path = self.path().join(&name);
            if let Some(index) = request.collect.iter().position(|wanted| name == *wanted)
                && let Some(file) = open_plain(&path)
            {
                run.files[index] = Some(read_up_to(&file, request.limits.output)?.0);
            }
            if request.folder.is_some()
                && let Some(name) = name.to_str()
                && let Some(file) = open_plain(&path)
            {
                run.folder.insert(name.to_owned(), read_up_to(&file, request.limits.output)?.0);
            }
            fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path))?;
        }
        Ok(())
    }

    /// The names in the folder, but for the link to the input.
    fn list(&mut self, request: &Request) -> io::Result<Vec<OsString>> {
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
        Ok(found)
    }

    /// An error if the disk has been full during a run, or the folder has gone.
    ///
    /// A write is tried, since free space says nothing of quotas. Another worker may have swept its
    /// folder meanwhile, and so made room; but then it has met the full disk first.
    fn check_room(&self, run: &Run) -> io::Result<()> {
        static LAST_FULL: Mutex<Option<Instant>> = Mutex::new(None);
        let mut last_full = LAST_FULL.lock().unwrap_or_else(PoisonError::into_inner);
        let written = tempfile::tempfile_in(self.path())
            .and_then(|mut file| file.write_all(&[0; PROBE_BYTES]));
        if let Err(error) = written {
            *last_full = Some(Instant::now());
            return Err(unwritable(error));
        }
        if last_full.is_some_and(|moment| moment.elapsed() < run.wall + SWEEP_DELAY) {
            return Err(unwritable(io::ErrorKind::StorageFull.into()));
        }
        Ok(())
    }

    /// How many bytes the files in a run's folder may hold together.
    pub(super) fn allowance(request: &Request) -> u64 {
        let copied = request.input_file.is_some() && !os::REOPENS_DESCRIPTORS;
        request.limits.output.saturating_add(if copied { request.stdin.len() as u64 } else { 0 })
    }
}

/// A program does not notice that its writing has failed, or that it could make no file. `found`
/// names the files that it has left.
fn may_be_spoilt_by_full_disk(request: &Request, run: &Run, found: &[OsString]) -> bool {
    match run.end {
        End::Exited(0) => {
            let has_used_disk = !found.is_empty() || !os::HAS_MEMORY_FILES;
            let lacks_output_file = run.stdout.is_empty() && !request.collect.is_empty();
            has_used_disk || lacks_output_file
        }
        End::Exited(_) | End::Signaled(_) => true,
        _ => false,
    }
}

fn unwritable(error: io::Error) -> io::Error {
    let folder = env::temp_dir();
    io::Error::other(format!(
        "cannot write to the disk of temporary files, {}: {error}\n\
         help: free some space there, or set TMPDIR to another folder",
        folder.display()
    ))
}

/// Opens a regular file: never through a link, and never a pipe that would block.
fn open_plain(path: &Path) -> Option<fs::File> {
    let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let file = fs::File::from(rustix::fs::open(path, flags, Mode::empty()).ok()?);
    file.metadata().ok()?.is_file().then_some(file)
}
