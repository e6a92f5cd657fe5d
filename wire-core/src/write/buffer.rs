//! What a cursor can write into.

#![allow(unsafe_code)]

use alloc::vec::Vec;

use bytes::BytesMut;

/// The most that a cursor reserves ahead for small fields. A buffer that has to grow gets this much to spare.
pub(crate) const HEADROOM: usize = 272;

/// A growable buffer to encode into: `Vec<u8>` or `BytesMut`. It cannot be implemented elsewhere.
///
/// It allocates only if the value doesn't fit its capacity.
pub trait Buffer: sealed::Storage + 'static {}

impl Buffer for Vec<u8> {}
impl Buffer for BytesMut {}

mod sealed {
    /// What the cursor needs of a buffer, by `Vec`'s contract.
    pub trait Storage {
        fn len(&self) -> usize;
        /// Prepares for so many more bytes. One that cannot grow relies on their all being written.
        fn make_room(&mut self, additional: usize);
        fn append_bytes(&mut self, bytes: &[u8]);
        /// The start of the spare capacity, and its size.
        fn spare(&mut self) -> (*mut u8, usize);
        /// Whether it has no spare capacity unless room is made.
        #[inline]
        fn needs_window(&self) -> bool {
            false
        }
        /// All `len` bytes, unless some were only counted.
        fn filled(&mut self) -> Option<&mut [u8]>;
        /// # Safety
        ///
        /// `len` is at most the capacity, and that many bytes are initialized.
        unsafe fn set_len(&mut self, len: usize);
    }
}
pub(super) use sealed::Storage;

macro_rules! storage {
    ($($buffer:ty),*) => {$(
        impl Storage for $buffer {
            #[inline]
            fn len(&self) -> usize {
                <$buffer>::len(self)
            }
            fn make_room(&mut self, additional: usize) {
                if self.capacity() - self.len() < additional {
                    self.reserve(additional.saturating_add(HEADROOM));
                }
            }
            fn append_bytes(&mut self, bytes: &[u8]) {
                self.make_room(bytes.len());
                self.extend_from_slice(bytes);
            }
            #[inline]
            fn spare(&mut self) -> (*mut u8, usize) {
                let spare = self.spare_capacity_mut();
                (spare.as_mut_ptr().cast(), spare.len())
            }
            fn filled(&mut self) -> Option<&mut [u8]> {
                Some(self)
            }
            #[inline]
            unsafe fn set_len(&mut self, len: usize) {
                // SAFETY: the caller's promise is the one that this method asks for.
                unsafe { <$buffer>::set_len(self, len) }
            }
        }
    )*};
}
storage!(Vec<u8>, BytesMut);

/// A slice that keeps the bytes that fit, and counts the rest. It offers as spare capacity only what is sure to be
/// written, since a cursor may scribble on that beyond the value's end.
pub(super) struct Bounded<'a> {
    kept: &'a mut [u8],
    len: usize,
    /// What the next call of `spare` may offer.
    promised: usize,
}

impl<'a> Bounded<'a> {
    #[inline]
    pub(super) fn new(kept: &'a mut [u8]) -> Self {
        Self { kept, len: 0, promised: 0 }
    }
}

impl Storage for Bounded<'_> {
    #[inline]
    fn len(&self) -> usize {
        self.len
    }

    fn make_room(&mut self, additional: usize) {
        self.promised = additional;
    }

    #[inline]
    fn append_bytes(&mut self, bytes: &[u8]) {
        let free = self.kept.get_mut(self.len..).unwrap_or_default();
        let len = free.len().min(bytes.len());
        if let (Some(to), Some(from)) = (free.get_mut(..len), bytes.get(..len)) {
            to.copy_from_slice(from);
        }
        self.len = self.len.saturating_add(bytes.len());
    }

    #[inline]
    fn spare(&mut self) -> (*mut u8, usize) {
        let promised = core::mem::take(&mut self.promised);
        // With no promise the slice isn't touched, since the cursor may have lent its bytes.
        let room = (promised > 0)
            .then(|| self.kept.get_mut(self.len..)?.get_mut(..promised))
            .flatten()
            .unwrap_or_default();
        (room.as_mut_ptr(), room.len())
    }

    #[inline]
    fn needs_window(&self) -> bool {
        true
    }

    fn filled(&mut self) -> Option<&mut [u8]> {
        self.kept.get_mut(..self.len)
    }

    #[inline]
    unsafe fn set_len(&mut self, len: usize) {
        self.len = len;
    }
}
