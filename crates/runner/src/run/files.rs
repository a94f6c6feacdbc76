//! The files and arguments that one run starts with. All are new, so none carries state.

use super::{Arg, Request};
use crate::os;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::FileExt;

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
        let (arguments, words) = Default::default();
        Ok(Files { stdin, stdout, stderr, stderr_writer, repeats_stdin: false, arguments, words })
    }

    pub fn of(request: &Request) -> io::Result<Files> {
        let invalid = |why| Err(io::Error::new(io::ErrorKind::InvalidInput, why));
        let mut files = Files::new(request.stdin)?;
        files.repeats_stdin = request.input_file.is_some();
        for argument in request.args {
            let number = 3 + usize::from(files.repeats_stdin) + files.arguments.len();
            files.words.push(match *argument {
                Arg::Text(text) if text.contains('\0') => {
                    return invalid("an argument holds a NUL byte");
                }
                Arg::Text(text) => text.to_owned(),
                Arg::File(_) if number >= os::MAX_FILES => {
                    return invalid("too many file arguments");
                }
                Arg::File(bytes) => {
                    files.arguments.push(os::input_file(bytes)?);
                    format!("/dev/fd/{number}")
                }
            });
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

/// The start of a file, and whether there was more than `limit`.
pub(super) fn read_up_to(file: &File, limit: u64) -> io::Result<(Vec<u8>, bool)> {
    let size = file.metadata()?.len();
    let mut bytes = vec![0; size.min(limit) as usize];
    file.read_exact_at(&mut bytes, 0)?;
    Ok((bytes, size > limit))
}
