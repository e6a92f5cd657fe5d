//! A buffer that packets share, and that comes back once they are dropped.

use std::mem;

use bytes::{Bytes, BytesMut};

/// The largest buffer that a thread keeps for the next batch. One large batch must not cost memory for good.
pub(super) const KEEP: usize = 256 << 10;

/// Keeps its whole length between batches, so that bytes are zeroed only when it grows.
#[derive(Default)]
pub(super) struct Recycled(Bytes);

impl Recycled {
    /// A buffer of at least `len` bytes, with stale contents.
    #[inline]
    pub(super) fn take(&mut self, len: usize) -> BytesMut {
        match mem::take(&mut self.0).try_into_mut() {
            Ok(buffer) if buffer.len() >= len => buffer,
            unfit => {
                drop(unfit);
                zeroed(len)
            }
        }
    }

    /// Takes the buffer back, and shares its first `len` bytes.
    #[inline]
    pub(super) fn share(&mut self, buffer: BytesMut, len: usize) -> Bytes {
        let mut shared = buffer.freeze();
        if shared.len() <= KEEP {
            self.0 = shared.clone();
        }
        shared.truncate(len);
        shared
    }

    pub(super) fn copy(&mut self, bytes: &[u8]) -> Bytes {
        let mut buffer = self.take(bytes.len());
        #[expect(clippy::indexing_slicing, reason = "`take` gives at least that many bytes")]
        buffer[..bytes.len()].copy_from_slice(bytes);
        self.share(buffer, bytes.len())
    }
}

/// The split gives the buffer a reference count that lasts, where each `freeze` would otherwise allocate one.
pub(super) fn zeroed(len: usize) -> BytesMut {
    BytesMut::zeroed(len).split()
}
