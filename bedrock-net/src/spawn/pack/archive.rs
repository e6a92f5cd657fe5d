//! A pack's zip file, checked from end to end.

use std::io::{self, Cursor};

use zip::ZipArchive;

use super::{Fault, inside};
use crate::file;

/// Of an archive, or of the files in a folder.
pub(super) const MAX_SIZE: u64 = 1 << 30;
const MAX_INFLATED: u64 = 4 << 30;
const MAX_FILES: usize = 200_000;

/// An archive whose files all have the checksums that it states, and are no larger than it states.
pub(super) struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// In the archive's order, and with slashes where some Windows programs write backslashes.
    names: Vec<String>,
}

impl<'a> Archive<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Result<Self, Fault> {
        let zip = ZipArchive::new(Cursor::new(bytes))
            .map_err(|error| format!("it isn't a zip file, or it is cut short: {error}"))?;
        check_count(zip.len())?;
        let names = zip.file_names().map(|name| name.map(|name| name.replace('\\', "/")));
        let names = names.collect::<Result<Vec<_>, _>>()?;
        let mut archive = Self { zip, names };
        archive.check_sizes()?;
        for (index, name) in archive.names.iter().enumerate() {
            check_file(&mut archive.zip, index).map_err(|fault| inside(name, fault))?;
        }
        Ok(archive)
    }

    pub(super) fn names(&self) -> &[String] {
        &self.names
    }

    /// The bytes of a file, if the archive has it.
    pub(super) fn read(&mut self, name: &str, limit: usize) -> Result<Option<Vec<u8>>, Fault> {
        let Some(index) = self.names.iter().position(|known| known == name) else { return Ok(None) };
        let bytes = file::read_at_most(self.zip.by_index(index)?, limit);
        bytes.map(Some).map_err(|error| inside(name, error))
    }

    fn check_sizes(&self) -> Result<(), Fault> {
        let mut total = 0_u64;
        for index in 0..self.zip.len() {
            // Files can share their bytes, so the time to read them all is bounded only if those count each time.
            let entry = self.zip.by_index_data(index)?;
            total = total.saturating_add(entry.size().max(entry.compressed_size()));
        }
        if total > MAX_INFLATED {
            return Err(format!("it inflates to {total} bytes, over the limit of {MAX_INFLATED}").into());
        }
        Ok(())
    }
}

pub(super) fn check_count(files: usize) -> Result<(), Fault> {
    if files > MAX_FILES {
        return Err(format!("it exceeds the limit of {MAX_FILES} files and folders").into());
    }
    Ok(())
}

/// Inflates a file and keeps none of it. The reader fails as soon as it passes the stated size, and compares the checksum
/// at the end.
fn check_file(zip: &mut ZipArchive<Cursor<&[u8]>>, index: usize) -> Result<(), Fault> {
    io::copy(&mut zip.by_index(index)?, &mut io::sink())?;
    Ok(())
}
