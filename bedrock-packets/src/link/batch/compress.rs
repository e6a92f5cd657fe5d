//! The kinds of compression, and compressing with state that is reused.

use flate2::{FlushCompress, Status};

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

/// Each compressor is made when it is first needed: deflate's state is some hundred KiB.
pub(super) struct Compressor {
    level: u8,
    deflate: Option<Box<flate2::Compress>>,
    snappy: Option<Box<snap::raw::Encoder>>,
}

impl Compressor {
    pub(super) fn new() -> Self {
        Self { level: 6, deflate: None, snappy: None }
    }

    pub(super) fn set_level(&mut self, level: u8) {
        self.level = level.min(9);
        self.deflate = None;
    }

    /// Appends a marker and the data, which is stored if compressing doesn't make it smaller.
    pub(super) fn compress(&mut self, compression: Compression, data: &[u8], out: &mut Vec<u8>) {
        let start = out.len();
        out.push(compression.marker());
        let written = match compression {
            Compression::Deflate => self.deflate(data, out),
            Compression::Snappy => self.snappy(data, out),
            Compression::Stored => None,
        };
        if written.is_none_or(|len| len >= data.len()) {
            out.truncate(start);
            out.push(Compression::Stored.marker());
            out.extend_from_slice(data);
        }
    }

    fn deflate(&mut self, data: &[u8], out: &mut Vec<u8>) -> Option<usize> {
        let state = match &mut self.deflate {
            Some(state) => {
                state.reset();
                state
            }
            none => {
                let level = flate2::Compression::new(self.level.into());
                none.insert(Box::new(flate2::Compress::new(level, false)))
            }
        };
        let start = out.len();
        // The fastest level can spend nine bits on a byte.
        out.reserve(data.len() + data.len() / 8 + 64);
        let status = state.compress_vec(data, out, FlushCompress::Finish);
        matches!(status, Ok(Status::StreamEnd)).then(|| out.len() - start)
    }

    fn snappy(&mut self, data: &[u8], out: &mut Vec<u8>) -> Option<usize> {
        let state = self.snappy.get_or_insert_with(|| Box::new(snap::raw::Encoder::new()));
        let start = out.len();
        out.resize(start + snap::raw::max_compress_len(data.len()), 0);
        let len = state.compress(data, out.get_mut(start..)?).ok()?;
        out.truncate(start + len);
        Some(len)
    }
}
