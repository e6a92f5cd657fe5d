//! A write cursor over a buffer's spare capacity: one comparison for each write, and no length to update.
//!
//! This is one of the crate's two modules with `unsafe`.

#![allow(unsafe_code)]

use alloc::vec::Vec;
use core::cell::Cell;
use core::ptr::{self, NonNull};

use bytes::BytesMut;

use crate::encoding::Args;
use crate::{Result, Version, Writer};

/// A growable buffer to encode into: `Vec<u8>` or `BytesMut`. It cannot be implemented elsewhere.
pub trait Buffer: sealed::Storage {}

impl Buffer for Vec<u8> {}
impl Buffer for BytesMut {}

mod sealed {
    /// What the cursor needs of a buffer. Both implementations follow `Vec`'s contract.
    pub trait Storage: 'static {
        fn len(&self) -> usize;
        fn capacity(&self) -> usize;
        fn reserve(&mut self, additional: usize);
        /// The start of the spare capacity, and its size.
        fn spare(&mut self) -> (*mut u8, usize);
        fn filled(&mut self) -> &mut [u8];
        /// # Safety
        ///
        /// `len` is at most the capacity, and that many bytes are initialized.
        unsafe fn set_len(&mut self, len: usize);
    }
}
use sealed::Storage;

macro_rules! storage {
    ($($buffer:ty),*) => {$(
        impl Storage for $buffer {
            #[inline]
            fn len(&self) -> usize {
                <$buffer>::len(self)
            }
            #[inline]
            fn capacity(&self) -> usize {
                <$buffer>::capacity(self)
            }
            fn reserve(&mut self, additional: usize) {
                <$buffer>::reserve(self, additional);
            }
            #[inline]
            fn spare(&mut self) -> (*mut u8, usize) {
                let spare = self.spare_capacity_mut();
                (spare.as_mut_ptr().cast(), spare.len())
            }
            fn filled(&mut self) -> &mut [u8] {
                self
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

/// Invariant: `next` is valid for `room` bytes of writes, which are the last `room` bytes of the buffer's
/// capacity, and every byte before them is initialized. The buffer's own length lags behind until the end.
pub(crate) struct Cursor<'a> {
    next: *mut u8,
    room: usize,
    pub(crate) output: &'a Output,
}

/// All of an encode's state but the cursor. It lies behind a pointer, so that a cursor is three words to copy.
pub(crate) struct Output {
    /// Borrowed uniquely by `append`, for as long as this exists.
    buffer: NonNull<dyn Storage>,
    /// The buffer's length at the start.
    start: usize,
    pub(crate) version: Version,
    /// See [`Args`].
    pub(crate) lent: Cell<Args>,
}

/// Lends `write` a writer that appends to the buffer. What it wrote is kept only if it succeeds: after an error or
/// a panic, the buffer has its old length.
#[inline]
pub(crate) fn append<B: Buffer>(
    buffer: &mut B,
    version: Version,
    write: impl FnOnce(&mut Writer<'_>) -> Result<()>,
) -> Result<()> {
    /// Sets the buffer's length when it is dropped, which undoes what `grow` has set in the meantime.
    struct SetLen<B: Buffer> {
        buffer: NonNull<B>,
        len: usize,
    }

    impl<B: Buffer> Drop for SetLen<B> {
        #[inline]
        fn drop(&mut self) {
            // SAFETY: the buffer is still borrowed by `append`, and the cursor is done with it. `len` is its old
            // length or the cursor's end, and by the cursor's invariant both are initialized.
            unsafe { self.buffer.as_mut().set_len(self.len) }
        }
    }

    let (start, mut typed) = (buffer.len(), NonNull::from(buffer));
    let mut kept = SetLen { buffer: typed, len: start };
    // SAFETY: `typed` comes from a unique borrow that lasts for this call.
    let (next, room) = unsafe { typed.as_mut() }.spare();
    let output = Output { buffer: typed, start, version, lent: Cell::new(Args::NONE) };
    let mut writer = Writer { cursor: Cursor { next, room, output: &output } };
    let result = write(&mut writer);
    // SAFETY: `write` must accept a writer of any lifetime, so it could neither keep this one nor swap another in.
    let end = unsafe { typed.as_ref() }.capacity() - writer.cursor.room;
    if result.is_ok() {
        kept.len = end;
    }
    drop(kept);
    result.map_err(|error| error.at(end - start))
}

/// Runs `write` on a local copy of the writer, which the compiler can keep in registers. Through a reference, it
/// would store the cursor after each field.
#[inline]
pub(crate) fn in_registers(
    writer: &mut Writer<'_>,
    write: impl FnOnce(&mut Writer<'_>) -> Result<()>,
) -> Result<()> {
    /// `home` is borrowed, and so unused, until its invariant holds again: also if `write` unwinds.
    struct Away<'home, 'a> {
        home: &'home mut Cursor<'a>,
        local: Writer<'a>,
    }

    impl Drop for Away<'_, '_> {
        #[inline]
        fn drop(&mut self) {
            (self.home.next, self.home.room) = (self.local.cursor.next, self.local.cursor.room);
        }
    }

    let local = Writer { cursor: Cursor { ..writer.cursor } };
    write(&mut Away { home: &mut writer.cursor, local }.local)
}

impl Cursor<'_> {
    /// How many bytes the cursor has written.
    #[inline]
    pub(crate) fn position(&self) -> usize {
        // SAFETY: the buffer is borrowed for `'a`, and no other reference to it is alive.
        unsafe { self.output.buffer.as_ref() }.capacity() - self.room - self.output.start
    }

    /// Makes sure that `room` is at least `needed`.
    #[inline]
    pub(crate) fn reserve(&mut self, needed: usize) {
        if self.room < needed {
            // SAFETY: the invariant holds for `buffer` and `room`, and both fields are replaced.
            (self.next, self.room) = unsafe { grow(self.output.buffer, self.room, needed) };
            // SAFETY: `grow` reserved `needed` bytes. Saying so lets later checks be dropped.
            unsafe { core::hint::assert_unchecked(self.room >= needed) };
        }
    }

    /// Writes the first `len` bytes of a block, by copying all of it, which needs no loop and no call.
    #[inline]
    pub(crate) fn put_prefix<const N: usize>(&mut self, block: &[u8; N], len: usize) {
        self.reserve(N);
        // SAFETY: there is room for `N` bytes, and the cursor moves past no more than the `N` just written.
        unsafe {
            self.next.cast::<[u8; N]>().write(*block);
            self.advance(len.min(N));
        }
    }

    #[inline]
    pub(crate) fn put_slice(&mut self, bytes: &[u8]) {
        let len = bytes.len();
        self.reserve(len);
        let (from, to) = (bytes.as_ptr(), self.next);
        // SAFETY: `from` is readable and `to` writable for `len` bytes, and the buffer is borrowed uniquely,
        // so they are apart. Each arm of the match has `len` in the range that `copy_ends` asks for.
        unsafe {
            match len {
                4..8 => copy_ends::<4>(from, to, len),
                8..=16 => copy_ends::<8>(from, to, len),
                17..=32 => copy_ends::<16>(from, to, len),
                _ => ptr::copy_nonoverlapping(from, to, len),
            }
            self.advance(len);
        }
    }

    /// As `put_slice`, in less code: it has no quick ways for short slices.
    #[inline]
    pub(crate) fn put_long_slice(&mut self, bytes: &[u8]) {
        self.reserve(bytes.len());
        // SAFETY: there is room for the bytes, and the buffer is borrowed uniquely, so they lie apart from it.
        unsafe {
            ptr::copy_nonoverlapping(bytes.as_ptr(), self.next, bytes.len());
            self.advance(bytes.len());
        }
    }

    /// Writes `N` bytes for each item, after one check for all.
    #[inline]
    pub(crate) fn put_each<T: Copy, const N: usize>(&mut self, items: &[T], bytes: impl Fn(T) -> [u8; N]) {
        let len = items.len().saturating_mul(N);
        self.reserve(len);
        let to = self.next.cast::<[u8; N]>();
        for (index, &item) in items.iter().enumerate() {
            // SAFETY: there is room for `items.len()` blocks; a saturated `len` could not have been reserved.
            unsafe { to.add(index).write(bytes(item)) };
        }
        // SAFETY: the loop wrote `len` bytes.
        unsafe { self.advance(len) };
    }

    /// # Safety
    ///
    /// `len` is at most `room`, and that many bytes at `next` are initialized.
    #[inline]
    unsafe fn advance(&mut self, len: usize) {
        // SAFETY: the caller keeps `len` within the spare capacity.
        self.next = unsafe { self.next.add(len) };
        self.room -= len;
    }

    /// Lets `edit` change the bytes written from `position` on. It returns how many of them to keep.
    pub(crate) fn edit_from(&mut self, position: usize, edit: impl FnOnce(&mut [u8]) -> usize) {
        let (start, written) = (self.output.start + position, self.position());
        debug_assert!(position <= written);
        // SAFETY: the buffer is borrowed for `'a`, and by the invariant the new length is initialized.
        let buffer = unsafe {
            let buffer = &mut *self.output.buffer.as_ptr();
            buffer.set_len(self.output.start + written);
            buffer
        };
        if let Some(bytes) = buffer.filled().get_mut(start..) {
            let kept = edit(bytes).min(bytes.len());
            // SAFETY: the buffer only gets shorter.
            unsafe { buffer.set_len(start + kept) };
        }
        (self.next, self.room) = buffer.spare();
    }
}

/// Reserves `needed` bytes after those written, and returns the new spare capacity.
///
/// It is `extern` so that callers know that it cannot unwind, and need not save the cursor first. A size that
/// overflows aborts, as running out of memory does.
///
/// # Safety
///
/// `buffer` is live and not otherwise borrowed, and all but the last `room` bytes of its capacity are
/// initialized.
#[cold]
#[inline(never)]
#[allow(improper_ctypes_definitions, reason = "only Rust calls it")]
unsafe extern "C" fn grow(mut buffer: NonNull<dyn Storage>, room: usize, needed: usize) -> (*mut u8, usize) {
    // SAFETY: both calls rest on the caller's promise.
    let buffer = unsafe {
        let buffer = buffer.as_mut();
        buffer.set_len(buffer.capacity() - room);
        buffer
    };
    buffer.reserve(needed.max(64));
    buffer.spare()
}

/// Copies `len` bytes as two blocks that may overlap.
///
/// # Safety
///
/// As for `copy_nonoverlapping` of `len` bytes, and `len` is from `N` to `2 * N`.
#[inline]
unsafe fn copy_ends<const N: usize>(from: *const u8, to: *mut u8, len: usize) {
    // SAFETY: both blocks lie within the first `len` bytes, since `N <= len`.
    unsafe {
        ptr::copy_nonoverlapping(from, to, N);
        ptr::copy_nonoverlapping(from.add(len - N), to.add(len - N), N);
    }
}
