//! Gets the bytes of an archive's entries, all through one decompressor.
//!
//! The ZIP library makes a decompressor for each entry. Those large, aligned blocks fragment the
//! heap, so that thousands of tiny entries take hundreds of megabytes.

use std::io::{self, BufRead, BufReader, Read, Write};

use flate2::{Crc, Decompress, FlushDecompress, Status};
use zip::CompressionMethod;
use zip::read::ZipFile;

/// Large enough that writing a chunk costs little beside making it.
const CHUNK_BYTES: usize = 64 << 10;

pub(super) struct Extractor {
    decompressor: Decompress,
    chunk: Vec<u8>,
}

impl Extractor {
    pub fn new() -> Extractor {
        let has_zlib_header = false;
        Extractor { decompressor: Decompress::new(has_zlib_header), chunk: vec![0; CHUNK_BYTES] }
    }

    /// Writes out an entry that was opened raw, and holds it to its stated size and checksum.
    pub fn extract(&mut self, entry: ZipFile<impl Read>, out: &mut impl Write) -> io::Result<()> {
        let method = entry.compression();
        let is_known = [CompressionMethod::Stored, CompressionMethod::Deflated].contains(&method);
        if entry.encrypted() || !is_known {
            return Err(io::Error::other(
                "it is encrypted, or packed by a rare method; unpack it and import the folder",
            ));
        }
        let stated_checksum = entry.crc32();
        let mut bytes_left = entry.size();
        let mut packed = BufReader::new(entry);
        let mut checksum = Crc::new();
        let has_zlib_header = false;
        self.decompressor.reset(has_zlib_header);
        loop {
            let length = match method {
                CompressionMethod::Stored => packed.read(&mut self.chunk)?,
                _ => self.inflate(&mut packed)?,
            };
            if length == 0 {
                break;
            }
            // The limit on a package was checked against the stated sizes.
            bytes_left = bytes_left
                .checked_sub(length as u64)
                .ok_or_else(|| io::Error::other("it is larger than the archive says"))?;
            checksum.update(&self.chunk[..length]);
            out.write_all(&self.chunk[..length])?;
        }
        if checksum.sum() != stated_checksum {
            return Err(io::Error::other("it is damaged; download the archive again"));
        }
        Ok(())
    }

    /// Fills the start of the chunk, and returns how much of it: nothing only at the end.
    fn inflate(&mut self, packed: &mut impl BufRead) -> io::Result<usize> {
        let decompressor = &mut self.decompressor;
        loop {
            let read_before = decompressor.total_in();
            let written_before = decompressor.total_out();
            let input = packed.fill_buf()?;
            let status = decompressor.decompress(input, &mut self.chunk, FlushDecompress::None)?;
            let read = decompressor.total_in() - read_before;
            let written = decompressor.total_out() - written_before;
            packed.consume(read as usize);
            if written > 0 || read == 0 || status == Status::StreamEnd {
                return Ok(written as usize);
            }
        }
    }
}
