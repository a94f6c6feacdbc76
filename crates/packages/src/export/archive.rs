//! The list of a ZIP's files, and how it is written.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Cursor, Seek, Write};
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
    let mut zip = ZipWriter::new(writer);
    for (name, content) in archive {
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
    Ok(zip.finish()?)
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
