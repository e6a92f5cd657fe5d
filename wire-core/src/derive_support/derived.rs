//! Fields whose value follows from the others: `computed` and `checksum`.
//!
//! Places are offsets from the start of the struct or the variant. A decoder checks such a field after the last one.
//! The encoder writes zeros for one that depends on later bytes, and fills it in at the end.

use alloc::vec::Vec;
use core::cell::Cell;
use core::fmt::{self, Debug};
use core::ops::Range;

use super::read::place;
use super::tags::OtherNumber;
use crate::encoding::Integer;
use crate::encoding::bits::Partial;
use crate::encoding::padding::gap;
use crate::error::Site;
use crate::quote::Sum;
use crate::write::{Findings, slices};
use crate::{Error, ErrorKind, Reader, Result, Version, Writer};

/// The type of a field that is `computed` as a `V`.
#[diagnostic::on_unimplemented(
    message = "`computed` gives a `{V}`, which cannot become this field's `{Self}`",
    label = "not convertible",
    note = "the field needs `TryFrom` of the value, `PartialEq` and `Debug`; other fields are references, so write `*count`"
)]
pub trait Computed<V>: Sized {
    fn convert(value: V, text: &str) -> Result<Self>;
}

#[diagnostic::do_not_recommend]
impl<V: Clone + Debug, T: TryFrom<V> + PartialEq + Debug> Computed<V> for T {
    #[inline]
    fn convert(value: V, text: &str) -> Result<Self> {
        #[cold]
        fn unfit(value: &dyn Debug, text: &str) -> Error {
            Error::new(
                ErrorKind::OutOfRange,
                format_args!("`{text}` is {value:?}, which doesn't fit the field"),
            )
        }

        T::try_from(value.clone()).map_err(|_| unfit(&value, text))
    }
}

/// The value of `size!(field)`, which leaves out the padding of its `align`.
#[inline]
#[must_use]
pub fn size(bytes: Range<usize>, align: usize) -> usize {
    bytes.len().saturating_sub(gap(bytes.start, align))
}

/// An enum whose tag `tag!(field)` can ask for.
#[diagnostic::on_unimplemented(
    message = "`tag!` needs an enum with numbered tags and fields, and `{Self}` isn't one",
    label = "has no tag to take",
    note = "it is for a field with `oneof(from = ..)`"
)]
pub trait Tagged {
    fn tag(&self, version: Option<Version>) -> Result<i128>;
}

/// The value of `tag!(field)`. It converts to any type that can keep a tag.
#[derive(Clone, Copy)]
pub struct Tag(pub i128);

impl Debug for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.0, f)
    }
}

macro_rules! from_tag {
    ($([$($generics:tt)*] $ty:ty),*) => {$(
        impl<$($generics)*> TryFrom<Tag> for $ty {
            type Error = ();

            #[inline]
            fn try_from(tag: Tag) -> Result<Self, ()> {
                OtherNumber::from_number(tag.0).ok_or(())
            }
        }
    )*};
}
from_tag!([] u8, [] u16, [] u32, [] u64, [] usize, [] i8, [] i16, [] i32, [] i64, [] isize, [const N: usize] [u8; N]);

/// Where a value lies, which tells the encoder whether another has taken its place.
#[inline]
#[must_use]
pub fn address<T>(value: &T) -> *const () {
    core::ptr::from_ref(value).cast()
}

/// Checks a `computed` field, which was read at `position`.
#[inline]
pub fn verify<T: PartialEq + Debug>(
    found: &T,
    right: &T,
    text: &str,
    position: usize,
    site: Site,
) -> Result<()> {
    #[cold]
    fn differs(found: &dyn Debug, right: &dyn Debug, text: &str) -> Error {
        Error::new(ErrorKind::Invalid, format_args!("the field is {found:?}, but `{text}` is {right:?}"))
    }

    if found == right { Ok(()) } else { Err(place(differs(found, right, text), position, site)) }
}

/// As [`verify`], for a field that a writer of JSON corrects if its type has a `correction`. That is one which is
/// `computed` from a `size!` or an `offset!`, or is `advisory`.
#[inline]
pub fn verify_or_correct<T: PartialEq + Debug>(
    found: &T,
    right: &T,
    correction: impl FnOnce(&T) -> Option<Sum>,
    text: &str,
    position: usize,
    reader: &mut Reader<'_>,
    site: Site,
) -> Result<()> {
    if found != right && correction(right).is_some_and(|sum| reader.note_checksum(position, site, sum)) {
        return Ok(());
    }
    verify(found, right, text, position, site)
}

/// A type whose values a `Sum` can hold.
pub trait Correctable {
    fn correction(&self) -> Sum;
}

impl<T: FilledIn> Correctable for T {
    fn correction(&self) -> Sum {
        self.to_sum()
    }
}

impl Correctable for &[u8] {
    fn correction(&self) -> Sum {
        Sum::Bytes(self.to_vec())
    }
}

impl Correctable for Vec<u8> {
    fn correction(&self) -> Sum {
        self.as_slice().correction()
    }
}

/// Whether the decoder that has this reader checks a computed field or a checksum that is `advisory`.
#[inline]
#[must_use]
pub fn verifies_all(reader: &Reader<'_>) -> bool {
    reader.config().is_strict() || reader.config().is_checking() || reader.is_gathering_checksums()
}

/// The in-place decoder's check of a `computed` field or a checksum.
#[inline]
pub fn agrees<T: PartialEq>(found: &T, right: &T) -> bool {
    found == right
}

/// The type of a field that the encoder fills in at the end.
#[diagnostic::on_unimplemented(
    message = "a `checksum`, or a field that is `computed` from a `size!` or an `offset!`, cannot be a `{Self}`",
    label = "expected an integer or an array of bytes",
    note = "if it can be absent, leave out the `Option`: it then reads as 0"
)]
pub trait FilledIn: Copy + PartialEq {
    const ZERO: Self;

    fn to_sum(&self) -> Sum;
}

macro_rules! filled_in {
    ($($ty:ty)*) => {$(
        #[diagnostic::do_not_recommend]
        impl FilledIn for $ty {
            const ZERO: Self = 0;

            fn to_sum(&self) -> Sum {
                Sum::Int(self.to_i128())
            }
        }
    )*};
}
filled_in!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

#[diagnostic::do_not_recommend]
impl<const N: usize> FilledIn for [u8; N] {
    const ZERO: Self = {
        assert!(N <= MAX_FILLED_IN, "a `checksum` can have at most 64 bytes");
        [0; N]
    };

    fn to_sum(&self) -> Sum {
        Sum::Bytes(self.to_vec())
    }
}

const MAX_FILLED_IN: usize = 64;

/// Calls a checksum's function. Going through here lets the compiler infer the types of a closure.
#[inline]
pub fn sum_of<T>(algorithm: impl FnOnce(&[u8]) -> T, bytes: &[u8]) -> Result<T> {
    Ok(algorithm(bytes))
}

/// Runs `sum` on the bytes that a checksum covers, with zeros in place of its `own`.
#[inline]
pub fn covered<T>(body: &[u8], over: Range<usize>, own: Range<usize>, sum: impl FnOnce(&[u8]) -> T) -> T {
    let bytes = body.get(over.clone()).unwrap_or_default();
    if own.start < over.start || own.end > over.end {
        return sum(bytes);
    }
    let (mut on_stack, mut on_heap) = ([0; 128], Vec::new());
    let copy = on_stack.get_mut(..bytes.len()).unwrap_or_else(|| {
        on_heap.resize(bytes.len(), 0);
        &mut on_heap
    });
    copy.copy_from_slice(bytes);
    copy.get_mut(own.start - over.start..own.end - over.start).unwrap_or_default().fill(0);
    sum(copy)
}

/// Checks a checksum, which was read at `position`.
#[inline]
pub fn verify_checksum<T: FilledIn>(
    found: &T,
    right: &T,
    position: usize,
    reader: &mut Reader<'_>,
    site: Site,
) -> Result<()> {
    if found == right || reader.note_checksum(position, site, right.to_sum()) {
        return Ok(());
    }
    let (found, right) = (found.to_sum(), right.to_sum());
    let message = format_args!("the checksum is {found}, but that of the bytes is {right}");
    Err(place(Error::new(ErrorKind::BadChecksum, message), position, site))
}

/// Where a field has zeros for now.
#[derive(Clone, Copy, Debug)]
pub struct Reserved {
    /// Past the last byte that holds any of its bits.
    end: usize,
    /// How many bits of its first byte belong to earlier fields.
    taken: u32,
}

/// Writes zeros for a field with `write`. `bits` is the run that it is a field of, if any.
#[inline]
pub fn reserve<T: FilledIn>(
    bits: Option<&Cell<Partial>>,
    writer: &mut Writer<'_>,
    write: impl FnOnce(&T, &mut Writer<'_>) -> Result<()>,
) -> Result<Reserved> {
    let taken = || bits.map_or(0, |bits| bits.get().taken);
    let (start, before) = (writer.position(), taken());
    // The zeros only hold a place, so the field's `range` doesn't apply to them.
    let excused = writer.cursor.output.excused.replace(1);
    let written = write(&T::ZERO, writer);
    writer.cursor.output.excused.set(excused);
    if bits.is_none() {
        // A zero in digits isn't zeros on the wire.
        writer.cursor.written_from(start).unwrap_or_default().fill(0);
    }
    written.map(|()| Reserved { end: writer.position() + usize::from(taken() > 0), taken: before })
}

impl Reserved {
    /// Puts what `write` writes in place of the zeros. It is given the run of bit fields as it was before them.
    /// `run` is that run as it is now, if it may go on after the type, and so still hold the last of them.
    #[inline]
    pub fn fill_in(
        self,
        run: Option<&Cell<Partial>>,
        writer: &mut Writer<'_>,
        write: impl FnOnce(&Cell<Partial>, &mut Writer<'_>, Findings<'_>) -> Result<()>,
    ) -> Result<()> {
        let (bits, mut bytes) = (Cell::new(Partial { byte: 0, taken: self.taken }), [0; MAX_FILLED_IN]);
        let written = slices::write_short(&mut bytes, writer.cursor.output.settings, |short| {
            Findings::apart(|found| write(&bits, short, found))?;
            if bits.get().taken > 0 {
                short.write_array([bits.get().byte]);
            }
            Ok(())
        });
        let len = written.map_err(|error| error.unplaced().at(self.end.saturating_sub(1)))?;
        if let Some(run) = run.filter(|_| self.end > writer.position()) {
            let last = bytes.iter().take(len).next_back().unwrap_or(&0);
            run.set(Partial { byte: run.get().byte | last, ..run.get() });
        }
        let zeros = self.end.checked_sub(len).and_then(|start| writer.cursor.written_from(start));
        zeros.into_iter().flatten().zip(bytes).take(len).for_each(|(slot, byte)| *slot |= byte);
        Ok(())
    }
}

/// Runs `sum` on what was written from `origin + over.start` to `origin + over.end`. If those bytes were only
/// counted, no checksum is needed.
#[inline]
pub fn written_sum<T: FilledIn>(
    writer: &mut Writer<'_>,
    origin: usize,
    over: Range<usize>,
    sum: impl FnOnce(&[u8]) -> Result<T>,
) -> Result<T> {
    let bytes = writer.cursor.written_from(origin + over.start).and_then(|later| later.get(..over.len()));
    bytes.map_or(Ok(T::ZERO), sum)
}
