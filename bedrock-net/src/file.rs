//! Reads users' files, up to a size that none of them comes near.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::GzDecoder;

use crate::{Error, Result};

const MAX_SIZE: usize = 64 << 20;

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    read_through(path, |file| file)
}

pub(crate) fn read_gzipped(path: &Path) -> Result<Vec<u8>> {
    read_through(path, GzDecoder::new)
}

/// Gives UTF-8, also from a file that has a byte-order mark.
pub(crate) fn read_text(path: &Path) -> Result<Vec<u8>> {
    read_through(path, |file| DecodeReaderBytesBuilder::new().strip_bom(true).build(file))
}

fn read_through<R: Read>(path: &Path, decoder: impl FnOnce(File) -> R) -> Result<Vec<u8>> {
    let read = || {
        let mut bytes = Vec::new();
        if decoder(File::open(path)?).take(MAX_SIZE as u64 + 1).read_to_end(&mut bytes)? > MAX_SIZE {
            return Err(io::Error::other(format!("it exceeds the size limit of {MAX_SIZE} bytes")));
        }
        Ok(bytes)
    };
    read().map_err(|error| Error::file(path, error))
}
