//! The kinds of compression, and compressing.

use super::buffer::KEEP;
use super::deflate::Deflater;
use super::probe::is_noise;
use super::shared::{self, Slot};

pub(super) const MAX_LEVEL: u8 = 9;

/// How the packets of a batch are compressed. A reader accepts all of them, whichever was agreed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Compression {
    /// Raw deflate, which every client has.
    Deflate,
    /// Snappy's block format: faster, and larger.
    Snappy,
    /// None.
    Stored,
}

impl Compression {
    pub(super) fn marker(self) -> u8 {
        match self {
            Self::Deflate => 0x00,
            Self::Snappy => 0x01,
            Self::Stored => 0xff,
        }
    }

    pub(super) fn from_marker(marker: u8) -> Option<Self> {
        [Self::Deflate, Self::Snappy, Self::Stored].into_iter().find(|kind| kind.marker() == marker)
    }
}

/// Gives `append` the compressed data, or the data as it is if it is noise or compressing doesn't make it smaller.
pub(super) fn compress(
    compression: Compression,
    level: u8,
    data: &[u8],
    append: impl FnOnce(Compression, &[u8]),
) {
    thread_local!(static COMPRESSORS: Slot<Compressors> = const { Slot::new(None) });

    if compression == Compression::Stored || is_noise(data) {
        return append(Compression::Stored, data);
    }
    shared::with(&COMPRESSORS, |state| {
        let len =
            if compression == Compression::Snappy { state.snappy(data) } else { state.deflate(level, data) };
        match len.filter(|len| *len < data.len()).and_then(|len| state.output.get(..len)) {
            Some(compressed) => append(compression, compressed),
            None => append(Compression::Stored, data),
        }
        if state.output.len() > KEEP {
            state.output = Vec::new();
        }
    });
}

/// Each is made when it is first needed: a deflater is some hundred KiB.
#[derive(Default)]
struct Compressors {
    by_level: [Option<Deflater>; MAX_LEVEL as usize + 1],
    snappy: Option<Box<snap::raw::Encoder>>,
    /// Where they write. Its contents are stale.
    output: Vec<u8>,
}

impl Compressors {
    fn deflate(&mut self, level: u8, data: &[u8]) -> Option<usize> {
        // The fastest level can spend nine bits on a byte.
        self.make_room(data.len() + data.len() / 8 + 64);
        let deflater = self.by_level.get_mut(usize::from(level))?.get_or_insert_with(|| Deflater::new(level));
        deflater.deflate(data, &mut self.output)
    }

    fn snappy(&mut self, data: &[u8]) -> Option<usize> {
        self.make_room(snap::raw::max_compress_len(data.len()));
        let encoder = self.snappy.get_or_insert_with(|| Box::new(snap::raw::Encoder::new()));
        encoder.compress(data, &mut self.output).ok()
    }

    fn make_room(&mut self, len: usize) {
        if self.output.len() < len {
            self.output = vec![0; len];
        }
    }
}
