//! The list of a ZIP's files, and how it is written.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Cursor, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use jurykit_problem::{Error, Result, files, unfinished};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

/// Level 1 uses fixed codes, which barely shrink digits; higher levels are several times slower.
const COMPRESSION: i64 = 2;

/// What a file holds.
pub(super) enum Content {
    Bytes(Vec<u8>),
    /// A script or a binary, which gets its run bit.
    Executable(Vec<u8>),
    /// A file to stream in when the archive is written.
    File(PathBuf),
    /// The same with a last line that holds words for the adapter, which takes that line off.
    Noted(PathBuf, String),
}

impl From<String> for Content {
    fn from(text: String) -> Content {
        Content::Bytes(text.into_bytes())
    }
}

impl From<Vec<u8>> for Content {
    fn from(bytes: Vec<u8>) -> Content {
        Content::Bytes(bytes)
    }
}

impl From<&Path> for Content {
    fn from(path: &Path) -> Content {
        Content::File(path.to_owned())
    }
}

/// Files by path. Only their names and contents decide the ZIP's bytes.
pub(super) type Archive = BTreeMap<String, Content>;

/// Writes the ZIP by rename, with all its files inside `folder` if there is one.
pub(super) fn write(archive: &Archive, path: &Path, folder: Option<&str>) -> Result<()> {
    let write = || -> io::Result<()> {
        let parent = path.parent().unwrap_or(Path::new(""));
        unfinished::clear(parent);
        let file = unfinished::file(parent)?;
        pack(archive, folder, BufWriter::new(file.as_file()))?.flush()?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(|error| Error::new(path, format!("cannot write it: {error}")))
}

/// The bytes of a ZIP.
pub(super) fn in_memory(archive: &Archive) -> io::Result<Vec<u8>> {
    Ok(pack(archive, None, Cursor::new(Vec::new()))?.into_inner())
}

fn pack<W: Write + Seek>(archive: &Archive, folder: Option<&str>, writer: W) -> io::Result<W> {
    let failure = OnceCell::new();
    let mut zip = ZipWriter::new(Unfailing { writer, failure: &failure, position: 0, length: 0 });
    for (name, content) in archive {
        if failure.get().is_some() {
            break;
        }
        let name = folder.map_or_else(|| name.clone(), |folder| format!("{folder}/{name}"));
        zip.start_file(name, options(content))?;
        match content {
            Content::Bytes(bytes) | Content::Executable(bytes) => zip.write_all(bytes)?,
            Content::File(source) => copy(source, &mut zip)?,
            Content::Noted(source, words) => {
                copy(source, &mut zip)?;
                write!(zip, "\njurykit-note: {words}\n")?;
            }
        }
    }
    let writer = zip.finish()?.writer;
    failure.into_inner().map_or(Ok(writer), Err)
}

/// Sets a writer's first error aside, and from then on only pretends to write.
///
/// A `ZipWriter` that meets an error hides its cause, and prints another one when it is dropped.
struct Unfailing<'a, W> {
    writer: W,
    failure: &'a OnceCell<io::Error>,
    position: u64,
    length: u64,
}

impl<W> Unfailing<'_, W> {
    fn attempt(&mut self, action: impl FnOnce(&mut W) -> io::Result<()>) {
        if self.failure.get().is_none()
            && let Err(error) = action(&mut self.writer)
        {
            self.failure.get_or_init(|| error);
        }
    }
}

impl<W: Write> Write for Unfailing<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|writer| writer.write_all(bytes));
        self.position += bytes.len() as u64;
        self.length = self.length.max(self.position);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(W::flush);
        Ok(())
    }
}

impl<W: Seek> Seek for Unfailing<'_, W> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.attempt(|writer| writer.seek(to).map(drop));
        self.position = match to {
            SeekFrom::Start(position) => position,
            SeekFrom::Current(offset) => self.position.saturating_add_signed(offset),
            SeekFrom::End(offset) => self.length.saturating_add_signed(offset),
        };
        Ok(self.position)
    }
}

fn copy(source: &Path, writer: &mut impl Write) -> io::Result<()> {
    let named = |error| io::Error::other(format!("{}: {error}", files::shown(source)));
    let file = File::open(source).map_err(named)?;
    io::copy(&mut BufReader::with_capacity(1 << 18, file), writer).map(drop)
}

fn options(content: &Content) -> SimpleFileOptions {
    SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .compression_level(Some(COMPRESSION))
        .last_modified_time(DateTime::default())
        .unix_permissions(if matches!(content, Content::Executable(_)) { 0o755 } else { 0o644 })
}

#[test]
fn a_disk_that_fills_at_any_byte_gives_its_own_error() {
    let archive: Archive = ["a", "b"].map(|name| (name.into(), name.repeat(99).into())).into();
    let whole = in_memory(&archive).unwrap();
    for room in 0..whole.len() {
        let mut disk = vec![0; room];
        let error = pack(&archive, None, Cursor::new(&mut disk[..])).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::WriteZero);
        assert_eq!(error.to_string(), (&mut [][..]).write_all(b"a").unwrap_err().to_string());
    }
}
