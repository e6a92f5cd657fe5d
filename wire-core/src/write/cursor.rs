//! A write cursor over a buffer's spare capacity: one comparison for each write, and no length to update.
//!
//! The cursor reserves more than it may need, and copies whole blocks of which it keeps only a part. Where the buffer
//! has no room for that, the cursor moves to a window on the stack, whose bytes are then appended. So a buffer of the
//! exact size never grows, and a slice can be written to its last byte.

#![allow(unsafe_code)]

use alloc::vec::Vec;
use core::cell::{Cell, UnsafeCell};
use core::mem::MaybeUninit;
use core::ptr::{self, NonNull};
use core::slice;

use super::buffer::{HEADROOM, Storage};
use super::targets::Scopes;
use crate::{Result, Version, Writer};

const WINDOW: usize = 512;
/// The bytes of memory from which a list is worth making room for.
const LONG_LIST: usize = 4096;

/// Invariant: `next` is valid for `room` bytes of writes. Those are the last `room` bytes of the window if that is in
/// use, and otherwise of the buffer's capacity. Every byte before them there is initialized. The buffer's own length
/// lags behind until it is settled.
pub(crate) struct Cursor<'a> {
    next: *mut u8,
    room: usize,
    pub(crate) output: &'a Output<'a>,
}

/// All of an encode's state but the cursor. It lies behind a pointer, so that a cursor is three words to copy.
pub(crate) struct Output<'a> {
    place: &'a Place<'a>,
    /// The buffer's length at the start.
    start: usize,
    pub(crate) settings: Settings,
    /// How many more values that are out of bounds to let pass.
    pub(crate) excused: Cell<u8>,
    pub(super) scopes: Scopes,
}

impl<'a> Output<'a> {
    #[inline]
    fn new(place: &'a Place<'a>, start: usize, settings: Settings) -> Self {
        Self { place, start, settings, excused: Cell::new(0), scopes: Scopes::default() }
    }
}

/// What an encode takes from its [`Config`](crate::Config).
#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub(crate) version: Version,
    pub(crate) is_checking: bool,
}

/// Where the cursor's room lies. The calls that find more room get only this, so the rest of the [`Output`] stays
/// constant to the compiler.
struct Place<'a> {
    /// Borrowed uniquely by `append` or `collect`, for as long as this exists.
    buffer: NonNull<dyn Storage + 'a>,
    /// The length that the buffer had when the cursor was put here.
    begin: Cell<usize>,
    /// The length that it would have if all the room were written.
    end: Cell<usize>,
    is_in_window: Cell<bool>,
    /// Whether the buffer is one that [`collect`] made, whose capacity is nobody's concern until the end.
    is_own: bool,
    window: UnsafeCell<MaybeUninit<[u8; WINDOW]>>,
}

impl<'a> Place<'a> {
    #[inline]
    fn new(buffer: NonNull<dyn Storage + 'a>, is_own: bool) -> Self {
        Self {
            buffer,
            begin: Cell::new(0),
            end: Cell::new(0),
            is_in_window: Cell::new(false),
            is_own,
            window: UnsafeCell::new(MaybeUninit::uninit()),
        }
    }

    /// Puts the cursor in the window, where the buffer is settled and has the length `begin`.
    #[inline]
    fn in_window(&self) -> (*mut u8, usize) {
        self.is_in_window.set(true);
        self.end.set(self.begin.get() + WINDOW);
        (self.window.get().cast(), WINDOW)
    }

    /// What has been written to the window.
    ///
    /// # Safety
    ///
    /// The cursor is in the window with so much `room` left, and isn't used while the bytes are.
    #[inline]
    unsafe fn window_bytes(&self, room: usize) -> &[u8] {
        // SAFETY: by the cursor's invariant, all but the last `room` bytes are initialized.
        unsafe { slice::from_raw_parts(self.window.get().cast(), WINDOW - room) }
    }

    /// Puts the cursor in the spare capacity of a buffer that is settled, or in the window if the buffer needs that.
    #[inline]
    fn in_spare_or_window(&self, buffer: &mut (impl Storage + ?Sized)) -> (*mut u8, usize) {
        let needs_window = buffer.needs_window();
        let spare = self.in_spare(buffer);
        if needs_window { self.in_window() } else { spare }
    }

    /// Puts the cursor in the spare capacity of a buffer that is settled.
    #[inline]
    fn in_spare(&self, buffer: &mut (impl Storage + ?Sized)) -> (*mut u8, usize) {
        let (len, (next, room)) = (buffer.len(), buffer.spare());
        self.begin.set(len);
        self.end.set(len + room);
        (next, room)
    }
}

/// Lends `write` a writer that appends to the buffer. What it wrote is kept only if it succeeds: after an error or
/// a panic, the buffer has its old length.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn append<B: Storage>(
    buffer: &mut B,
    settings: Settings,
    write: impl FnOnce(&mut Writer<'_>) -> Result<()>,
) -> Result<()> {
    /// Sets the buffer's length when it is dropped, which undoes what `settle` has set in the meantime.
    struct SetLen<B: Storage> {
        buffer: NonNull<B>,
        len: usize,
    }

    impl<B: Storage> Drop for SetLen<B> {
        #[inline]
        fn drop(&mut self) {
            // SAFETY: the buffer is still borrowed by `append`, and the cursor is done with it. `len` is its old
            // length or the cursor's end, and by the cursor's invariant both are initialized.
            unsafe { self.buffer.as_mut().set_len(self.len) }
        }
    }

    let (start, mut typed) = (buffer.len(), NonNull::from(buffer));
    let mut kept = SetLen { buffer: typed, len: start };
    let place = Place::new(typed, false);
    // SAFETY: `typed` comes from a unique borrow that lasts for this call.
    let (next, room) = place.in_spare_or_window(unsafe { typed.as_mut() });
    let output = Output::new(&place, start, settings);
    let mut writer = Writer { cursor: Cursor { next, room, output: &output } };
    let result = write(&mut writer);
    let end = place.end.get() - writer.cursor.room;
    if place.is_in_window.get() {
        // SAFETY: `write` must accept a writer of any lifetime, so it could neither keep this one nor swap another
        // in. The invariant therefore holds, and the cursor isn't used again.
        unsafe { typed.as_mut().append_bytes(place.window_bytes(writer.cursor.room)) };
    }
    if result.is_ok() {
        kept.len = end;
    }
    drop(kept);
    result.map_err(|error| error.at(end - start))
}

/// Lends `write` a writer for a new vector. It starts in the window, so a small value takes one allocation of its
/// exact size.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn collect(
    settings: Settings,
    write: impl FnOnce(&mut Writer<'_>) -> Result<()>,
) -> Result<Vec<u8>> {
    let mut buffer = Vec::new();
    let place = Place::new(NonNull::<Vec<u8>>::from(&mut buffer), true);
    let ((next, room), output) = (place.in_window(), Output::new(&place, 0, settings));
    let mut writer = Writer { cursor: Cursor { next, room, output: &output } };
    let result = write(&mut writer);
    let (room, len) = (writer.cursor.room, place.end.get() - writer.cursor.room);
    result.map_err(|error| error.at(len))?;
    if place.is_in_window.get() && place.begin.get() == 0 {
        // SAFETY: the invariant holds as in `append`, and the cursor isn't used again.
        return Ok(unsafe { place.window_bytes(room) }.to_vec());
    }
    // SAFETY: the invariant holds as in `append`, and the cursor isn't used again.
    unsafe { settle(&place, room) };
    buffer.shrink_to(len.saturating_mul(2).saturating_add(HEADROOM));
    Ok(buffer)
}

/// Runs `write` on a local copy of the writer, which the compiler can keep in registers. Through a reference, it
/// would store the cursor after each field.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn in_registers<R>(writer: &mut Writer<'_>, write: impl FnOnce(&mut Writer<'_>) -> R) -> R {
    /// `home` is borrowed, and so unused, until its invariant holds again: also if `write` unwinds.
    struct Away<'home, 'a> {
        home: &'home mut Cursor<'a>,
        local: &'home mut Writer<'a>,
    }

    impl Drop for Away<'_, '_> {
        #[inline]
        fn drop(&mut self) {
            (self.home.next, self.home.room) = (self.local.cursor.next, self.local.cursor.room);
        }
    }

    // The copy lies apart from the guard. A call that is given its address could otherwise reach `home` too.
    let mut local = Writer { cursor: Cursor { ..writer.cursor } };
    let away = Away { home: &mut writer.cursor, local: &mut local };
    write(away.local)
}

impl Cursor<'_> {
    /// How many bytes the cursor has written.
    #[inline]
    pub(crate) fn position(&self) -> usize {
        self.output.place.end.get() - self.room - self.output.start
    }

    /// Makes sure that `room` is at least `needed`, which may be at most `HEADROOM`.
    #[inline]
    pub(crate) fn reserve(&mut self, needed: usize) {
        if self.room < needed {
            // SAFETY: the invariant holds, and both fields are replaced.
            (self.next, self.room) = unsafe { grow(self.output.place, self.room, needed) };
            // SAFETY: `grow` found room for `needed` bytes. Saying so lets later checks be dropped.
            unsafe { core::hint::assert_unchecked(self.room >= needed) };
        }
    }

    /// Prepares for a list whose items take so many bytes in memory. That is near enough to their size on the wire
    /// to save a new vector most of its growing.
    #[inline]
    pub(crate) fn expect(&mut self, bytes: usize) {
        if bytes > LONG_LIST {
            // SAFETY: the invariant holds, and both fields are replaced.
            (self.next, self.room) = unsafe { grow_ahead(self.output.place, self.next, self.room, bytes) };
        }
    }

    /// Writes the first `len` bytes of a block, by copying all of it, which needs no loop and no call.
    #[inline]
    pub(crate) fn put_prefix<const N: usize>(&mut self, block: &[u8; N], len: usize) {
        const { assert!(N <= HEADROOM) };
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
        if self.room < len {
            return self.put_past_room(bytes);
        }
        let (from, to) = (bytes.as_ptr(), self.next);
        // SAFETY: `from` is readable and `to` writable for `len` bytes, and the buffer is borrowed uniquely,
        // so they are apart. The first arm stays below `len`, and the others have it in the range that `copy_ends`
        // asks for.
        unsafe {
            match len {
                1..4 => {
                    [0, len / 2, len - 1].into_iter().for_each(|at| to.add(at).write(from.add(at).read()))
                }
                4..8 => copy_ends::<4>(from, to, len),
                8..=16 => copy_ends::<8>(from, to, len),
                17..=32 => copy_ends::<16>(from, to, len),
                33..=64 => copy_ends::<32>(from, to, len),
                _ => ptr::copy_nonoverlapping(from, to, len),
            }
            self.advance(len);
        }
    }

    /// As `put_slice`, in less code: it has no quick ways for short slices.
    #[inline]
    pub(crate) fn put_long_slice(&mut self, bytes: &[u8]) {
        if self.room < bytes.len() {
            return self.put_past_room(bytes);
        }
        // SAFETY: there is room for the bytes, and the buffer is borrowed uniquely, so they lie apart from it.
        unsafe {
            ptr::copy_nonoverlapping(bytes.as_ptr(), self.next, bytes.len());
            self.advance(bytes.len());
        }
    }

    #[inline]
    fn put_past_room(&mut self, bytes: &[u8]) {
        // SAFETY: the invariant holds, and both fields are replaced.
        (self.next, self.room) = unsafe { extend(self.output.place, self.room, bytes) };
    }

    /// Writes `N` bytes for each item, after one check for all.
    #[inline]
    pub(crate) fn put_each<T, const N: usize>(&mut self, items: &[T], bytes: impl Fn(&T) -> [u8; N] + Copy) {
        let len = items.len().saturating_mul(N);
        if self.room < len {
            // SAFETY: the copy takes over from this cursor, and hands its place back.
            (self.next, self.room) = unsafe { put_each_in_pieces(Cursor { ..*self }, items, bytes) };
            return;
        }
        // SAFETY: there is room for `items.len()` blocks, since no room is as large as a saturated `len`. They are
        // written before the cursor moves past them.
        unsafe {
            fill_blocks(slice::from_raw_parts_mut(self.next.cast(), items.len()), items, bytes);
            self.advance(len);
        }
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

    /// The bytes written from `position` on, unless some were only counted.
    #[inline]
    pub(crate) fn written_from(&mut self, position: usize) -> Option<&mut [u8]> {
        let Output { place, start, .. } = *self.output;
        let len = self.position().checked_sub(position)?;
        if start + position >= place.begin.get() {
            // SAFETY: the cursor has passed over these bytes since it was put in its place, so they lie right before
            // `next`, are initialized, and may be reached through it.
            return Some(unsafe { slice::from_raw_parts_mut(self.next.sub(len), len) });
        }
        // SAFETY: the invariant holds, and both fields are replaced. The bytes lie before the spare capacity, and
        // stay where they are while the cursor is borrowed.
        unsafe {
            let buffer = settle(place, self.room);
            let filled = buffer.filled().map(ptr::from_mut);
            (self.next, self.room) = place.in_spare(buffer);
            filled?.as_mut()?.get_mut(start + position..)
        }
    }

    /// Takes back the bytes from `position` on.
    pub(crate) fn truncate(&mut self, position: usize) {
        // SAFETY: the invariant holds, both fields are replaced, and the buffer only gets shorter.
        unsafe {
            let buffer = settle(self.output.place, self.room);
            buffer.set_len(buffer.len().min(self.output.start + position));
            (self.next, self.room) = self.output.place.in_spare(buffer);
        }
    }
}

/// Gives the buffer all that was written. The cursor then needs a new place, in the spare capacity or the window.
///
/// # Safety
///
/// The buffer is not otherwise borrowed, and the cursor's invariant holds for `place` and `room`.
#[inline(never)]
unsafe fn settle<'a>(place: &Place<'a>, room: usize) -> &'a mut dyn Storage {
    // SAFETY: by the invariant, all but the last `room` bytes are initialized, of the window or of the capacity.
    unsafe {
        let buffer = &mut *place.buffer.as_ptr();
        if place.is_in_window.replace(false) {
            buffer.append_bytes(place.window_bytes(room));
        } else {
            buffer.set_len(place.end.get() - room);
        }
        buffer
    }
}

// The next four are `extern` so that callers know that they cannot unwind, and need not save the cursor first. A
// size that overflows aborts, as running out of memory does. Each returns the cursor's new place.

/// Finds room for `needed` bytes. It aborts if that is more than `WINDOW`.
///
/// # Safety
///
/// That of [`settle`].
#[cold]
#[inline(never)]
#[allow(improper_ctypes_definitions, reason = "only Rust calls it")]
unsafe extern "C" fn grow(place: &Place<'_>, room: usize, needed: usize) -> (*mut u8, usize) {
    assert!(needed <= WINDOW);
    // SAFETY: the caller's promise.
    let (next, room) = place.in_spare(unsafe { settle(place, room) });
    if room >= needed { (next, room) } else { place.in_window() }
}

/// Makes room for `expected` bytes, unless the buffer is a user's.
///
/// # Safety
///
/// That of [`settle`].
#[inline(never)]
#[allow(improper_ctypes_definitions, reason = "only Rust calls it")]
unsafe extern "C" fn grow_ahead(
    place: &Place<'_>,
    next: *mut u8,
    room: usize,
    expected: usize,
) -> (*mut u8, usize) {
    if !place.is_own || expected <= room {
        return (next, room);
    }
    // SAFETY: the caller's promise.
    let buffer = unsafe { settle(place, room) };
    buffer.make_room(expected);
    place.in_spare(buffer)
}

/// Appends bytes that the cursor has no room for.
///
/// # Safety
///
/// That of [`settle`].
#[cold]
#[inline(never)]
#[allow(improper_ctypes_definitions, reason = "only Rust calls it")]
unsafe extern "C" fn extend(place: &Place<'_>, room: usize, bytes: &[u8]) -> (*mut u8, usize) {
    // SAFETY: the caller's promise.
    let buffer = unsafe { settle(place, room) };
    buffer.append_bytes(bytes);
    place.in_spare_or_window(buffer)
}

/// Writes items that the cursor has no room for.
///
/// # Safety
///
/// `cursor` is a copy of one that isn't used until it has been given the result.
#[cold]
#[inline(never)]
#[allow(improper_ctypes_definitions, reason = "only Rust calls it")]
unsafe extern "C" fn put_each_in_pieces<T, const N: usize>(
    mut cursor: Cursor<'_>,
    items: &[T],
    bytes: impl Fn(&T) -> [u8; N] + Copy,
) -> (*mut u8, usize) {
    const { assert!(N <= HEADROOM) };
    // SAFETY: the invariant holds, and both fields are replaced.
    let buffer = unsafe { settle(cursor.output.place, cursor.room) };
    buffer.make_room(items.len().saturating_mul(N));
    (cursor.next, cursor.room) = cursor.output.place.in_spare(buffer);
    for piece in items.chunks(cursor.room.max(HEADROOM) / N) {
        cursor.reserve(HEADROOM.min(piece.len() * N));
        cursor.put_each(piece, bytes);
    }
    (cursor.next, cursor.room)
}

/// As parameters, the slices are known to lie apart, so the loop can become one copy.
#[inline]
pub(crate) fn fill_blocks<T, const N: usize>(
    blocks: &mut [MaybeUninit<[u8; N]>],
    items: &[T],
    bytes: impl Fn(&T) -> [u8; N],
) {
    for (block, item) in blocks.iter_mut().zip(items) {
        block.write(bytes(item));
    }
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
