//! The deflater: libdeflate with the feature of that name, and otherwise zlib-rs.

pub(super) use backend::{DEFAULT_LEVEL, Deflater};

#[cfg(feature = "libdeflate")]
mod backend {
    use libdeflater::{CompressionLvl, Compressor};

    /// On packets, it comes within a few percent of the size that zlib's default reaches.
    pub(crate) const DEFAULT_LEVEL: u8 = 1;

    pub(crate) struct Deflater(Compressor);

    impl Deflater {
        pub(crate) fn new(level: u8) -> Self {
            #[expect(clippy::expect_used, reason = "the writer lowers a level to 9")]
            let level = CompressionLvl::new(level.into()).expect("libdeflate has the levels 0 to 12");
            Self(Compressor::new(level))
        }

        /// Returns the length of the result, if it fits `out`.
        pub(crate) fn deflate(&mut self, data: &[u8], out: &mut [u8]) -> Option<usize> {
            self.0.deflate_compress(data, out).ok()
        }
    }
}

#[cfg(not(feature = "libdeflate"))]
mod backend {
    use flate2::{Compress, Compression, FlushCompress, Status};

    pub(crate) const DEFAULT_LEVEL: u8 = 6;

    pub(crate) struct Deflater(Compress);

    impl Deflater {
        pub(crate) fn new(level: u8) -> Self {
            Self(Compress::new(Compression::new(level.into()), false))
        }

        /// Returns the length of the result, if it fits `out`.
        pub(crate) fn deflate(&mut self, data: &[u8], out: &mut [u8]) -> Option<usize> {
            self.0.reset();
            let status = self.0.compress(data, out, FlushCompress::Finish).ok()?;
            self.0.total_out().try_into().ok().filter(|_| status == Status::StreamEnd)
        }
    }
}
