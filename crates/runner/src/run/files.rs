//! The files and arguments that one run starts with. All are new, so none carries state.

use super::{Arg, Request};
use crate::os;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::{ffi::OsStrExt, fs::FileExt};

/// A server has room for this many bytes of `argv`.
const MAX_ARGUMENT_BYTES: usize = 2048;

/// Where a run finds the bytes of its `input_file`: right after the standard three.
pub(super) const INPUT_PATH: &str = "/dev/fd/3";

pub(super) struct Files {
    pub stdin: File,
    pub stdout: File,
    /// A pipe, which the output limit does not cover. Holding its other end open spares the
    /// worker a wake-up when the program exits.
    pub stderr: PipeReader,
    stderr_writer: PipeWriter,
    repeats_stdin: bool,
    arguments: Vec<File>,
    /// The arguments as the program sees them.
    pub words: Vec<String>,
}

impl Files {
    pub fn new(stdin: &[u8]) -> io::Result<Files> {
        let (stderr, stderr_writer) = io::pipe()?;
        let stdin = os::input_file(stdin)?;
        let stdout = os::output_file()?;
        Ok(Files {
            stdin,
            stdout,
            stderr,
            stderr_writer,
            repeats_stdin: false,
            arguments: Vec::new(),
            words: Vec::new(),
        })
    }

    pub fn of(request: &Request) -> io::Result<Files> {
        let mut files = Files::new(request.stdin)?;
        files.repeats_stdin = request.input_file.is_some();
        files.words = words(request)?;
        for argument in request.args {
            if let Arg::File(bytes) = argument {
                files.arguments.push(os::input_file(bytes)?);
            }
        }
        Ok(files)
    }

    /// The program's files, by number.
    pub fn descriptors(&self) -> Vec<BorrowedFd<'_>> {
        let standard = [self.stdin.as_fd(), self.stdout.as_fd(), self.stderr_writer.as_fd()];
        let input = self.repeats_stdin.then(|| self.stdin.as_fd());
        standard.into_iter().chain(input).chain(self.arguments.iter().map(File::as_fd)).collect()
    }
}

/// The arguments as the program sees them. Its files are numbered after the standard three.
pub(super) fn words(request: &Request) -> io::Result<Vec<String>> {
    let invalid = |why| Err(io::Error::new(io::ErrorKind::InvalidInput, why));
    let mut number = 3 + usize::from(request.input_file.is_some());
    let mut words = Vec::new();
    for argument in request.args {
        match *argument {
            Arg::Text(text) if text.contains('\0') => {
                return invalid("an argument holds a NUL byte");
            }
            Arg::Text(text) => words.push(text.to_owned()),
            Arg::File(_) if number >= os::MAX_FILES => return invalid("too many file arguments"),
            Arg::File(_) => {
                words.push(format!("/dev/fd/{number}"));
                number += 1;
            }
        }
    }
    Ok(words)
}

/// A case's `argv` for a server: strings that each end in NUL. `None` if it is too long.
pub(super) fn argv(name: &OsStr, words: &[String]) -> Option<Vec<u8>> {
    let mut argv = Vec::new();
    for word in [name.as_bytes()].into_iter().chain(words.iter().map(String::as_bytes)) {
        argv.extend(word);
        argv.push(0);
    }
    (argv.len() <= MAX_ARGUMENT_BYTES).then_some(argv)
}

/// The start of a file, and whether there was more than `limit`.
pub(super) fn read_up_to(file: &File, limit: u64) -> io::Result<(Vec<u8>, bool)> {
    let size = file.metadata()?.len();
    let mut bytes = vec![0; size.min(limit) as usize];
    file.read_exact_at(&mut bytes, 0)?;
    Ok((bytes, size > limit))
}
