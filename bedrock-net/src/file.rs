//! Reads users' files, up to a size that none of them comes near, and writes those that hold secrets.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::GzDecoder;
use tempfile::NamedTempFile;

use crate::{Error, Result};

const MAX_SIZE: usize = 64 << 20;

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    read_through(path, |file| file)
}

pub(crate) fn read_gzipped(path: &Path) -> Result<Vec<u8>> {
    read_through(path, GzDecoder::new)
}

pub(crate) fn read_text(path: &Path) -> Result<Vec<u8>> {
    read_through(path, as_utf8)
}

/// Gives UTF-8, also from text that has a byte-order mark.
pub(crate) fn as_utf8(text: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().strip_bom(true).build(text)
}

pub(crate) fn read_at_most(reader: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if reader.take(limit as u64 + 1).read_to_end(&mut bytes)? > limit {
        return Err(too_large(limit as u64));
    }
    Ok(bytes)
}

pub(crate) fn too_large(limit: u64) -> io::Error {
    io::Error::other(format!("it exceeds the size limit of {limit} bytes"))
}

/// Writes a file beside `path`, to be given that name now that it is whole. On Unix, it is for its owner alone.
pub(crate) fn write_beside(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let mut file = NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

fn read_through<R: Read>(path: &Path, decoder: impl FnOnce(File) -> R) -> Result<Vec<u8>> {
    let read = || read_at_most(decoder(File::open(path)?), MAX_SIZE);
    read().map_err(|error| Error::file(path, error))
}
