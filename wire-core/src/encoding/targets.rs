//! Values that lie at an offset: `at` and `pointer`.

use core::cell::Cell;
use core::marker::PhantomData;

use super::args::{Lending, Loan};
use super::describe::schema;
use super::int::{number, out_of_range};
use super::macros::{decode, describe, encode, fill, placeholder, sizes};
use super::padding::gap;
use super::sizes::Sizes;
use super::varint::Excess;
use super::wrappers::fill_some;
use super::{Args, DecodeAs, DescribeAs, EncodeAs, Int, Integer, Order, in_place};
use crate::schema::{Offset, Schema, Target};
use crate::write::blocks::Placement;
use crate::write::layout::Placed;
use crate::{Error, ErrorKind, Reader, Result};

/// Where the target of an `at` field lies. The derived code gives the offset, and the encoding adds the length.
#[derive(Debug, Default)]
pub struct Whereabouts(pub(crate) Cell<Placed>);

impl Whereabouts {
    /// Sets the offset.
    #[inline]
    #[must_use]
    pub fn at(&self, offset: usize) -> &Self {
        self.0.set(Placed { offset: Some(offset), ..self.0.get() });
        self
    }

    /// The same place, for reading the target back.
    #[must_use]
    pub fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    /// The value of `offset!`. It is 0 for a field that is absent.
    #[inline]
    #[must_use]
    pub fn offset(&self) -> usize {
        self.0.get().offset.unwrap_or(0)
    }

    /// The value of `size!`.
    #[inline]
    #[must_use]
    pub fn size(&self) -> usize {
        self.0.get().len
    }

    #[inline]
    fn found(&self, offset: usize, len: usize) {
        self.0.set(Placed { offset: Some(offset), len, block: None });
    }
}

impl Loan for &Whereabouts {}

/// The arguments of an `at` field.
type Aim<'a, A> = Lending<&'a Whereabouts, A>;

/// `at = EXPR`: no bytes here, and the value in the encoding `E` at an offset. The encoder puts it at a multiple of
/// `ALIGN` in its `GROUP`, or if `ALIGN` is 0, where the expression says.
#[derive(Debug)]
pub struct At<const ALIGN: usize, const GROUP: u8, E>(PhantomData<E>);

impl<'r, const ALIGN: usize, const GROUP: u8, E: EncodeAs<T, A>, T, A: Args> EncodeAs<T, Aim<'r, A>>
    for At<ALIGN, GROUP, E>
{
    encode!(T, Aim<'r, A>, |value, Lending(target, args), writer, found| {
        let placement = match ALIGN {
            0 => Placement::At(target.offset()),
            align => Placement::Free { align, group: GROUP },
        };
        let placed = writer.write_target(placement, found, &mut |writer, found| {
            E::__encode::<O>(value, args, writer, found)
        });
        placed.map(|placed| target.0.set(placed))
    });
}

impl<'de, 'r, const ALIGN: usize, const GROUP: u8, E: DecodeAs<'de, T, A>, T, A: Args>
    DecodeAs<'de, T, Aim<'r, A>> for At<ALIGN, GROUP, E>
{
    decode!(T, Aim<'r, A>, |Lending(target, args), reader| {
        let offset = reader.aim(target.offset());
        read_at::<E, T, A, O>(offset, target, args, reader)
    });
    placeholder!(T, E::placeholder());
    fill!(T, Aim<'r, A>, |slot, Lending(target, args), input, reader| {
        let len =
            reader.fill_target(target.offset(), |there, reader| E::__fill::<O>(slot, args, there, reader))?;
        target.found(target.offset(), len);
        Some(input)
    });
}

#[inline]
fn read_at<'de, E: DecodeAs<'de, T, A>, T, A, O: Order>(
    offset: usize,
    target: &Whereabouts,
    args: A,
    reader: &mut Reader<'de>,
) -> Result<T> {
    let (value, len) =
        reader.read_target(offset, reader.position(), |reader| E::__decode::<O>(args, reader))?;
    target.found(offset, len);
    Ok(value)
}

describe!([const ALIGN: usize, const GROUP: u8, E: DescribeAs<T>, T] At<ALIGN, GROUP, E>, T,
    &Schema::Target(&Target::new(at(ALIGN, None), ALIGN, GROUP), schema::<E, T, O>()));

const fn at(align: usize, null: Option<usize>) -> Offset {
    Offset::Given { is_computed: align > 0, null }
}

/// `at = EXPR, null = NULL`: as [`At`], for an `Option` that is `None` where the offset is `NULL`.
#[derive(Debug)]
pub struct AtOrNull<const NULL: usize, const ALIGN: usize, const GROUP: u8, E>(PhantomData<E>);

impl<'r, const NULL: usize, const ALIGN: usize, const GROUP: u8, E: EncodeAs<T, A>, T, A: Args>
    EncodeAs<Option<T>, Aim<'r, A>> for AtOrNull<NULL, ALIGN, GROUP, E>
{
    encode!(Option<T>, Aim<'r, A>, |value, Lending(target, args), writer, found| {
        let Some(value) = value else {
            return match target.at(if ALIGN == 0 { target.offset() } else { NULL }).offset() {
                offset if offset == NULL => Ok(()),
                offset => Err(none_with_offset(offset, NULL)),
            };
        };
        At::<ALIGN, GROUP, E>::__encode::<O>(value, Lending(target, args), writer, found)?;
        if target.0.get().offset == Some(NULL) { Err(some_at_null(NULL)) } else { Ok(()) }
    });
}

#[cold]
fn none_with_offset(offset: usize, null: usize) -> Error {
    let message = format_args!("the value is `None`, but its `at` says {offset}, and its `null` is {null}");
    Error::new(ErrorKind::Invalid, message)
}

#[cold]
pub(crate) fn some_at_null(null: usize) -> Error {
    let message = format_args!("the offset is {null}, which is its `null`, so it would be read as `None`");
    Error::new(ErrorKind::Invalid, message)
}

impl<'de, 'r, const NULL: usize, const ALIGN: usize, const GROUP: u8, E: DecodeAs<'de, T, A>, T, A: Args>
    DecodeAs<'de, Option<T>, Aim<'r, A>> for AtOrNull<NULL, ALIGN, GROUP, E>
{
    decode!(Option<T>, Aim<'r, A>, |Lending(target, args), reader| match reader.aim(target.offset()) {
        offset if offset == NULL => {
            target.found(NULL, 0);
            Ok(None)
        }
        offset => read_at::<E, T, A, O>(offset, target, args, reader).map(Some),
    });
    placeholder!(Option<T>, Some(None));
    fill!(Option<T>, Aim<'r, A>, |slot, args, input, reader| match args.0.offset() == NULL {
        true => Some(input),
        false => fill_some::<At<ALIGN, GROUP, E>, T, _, O>(slot, args, input, reader),
    });
}

describe!([const NULL: usize, const ALIGN: usize, const GROUP: u8, E: DescribeAs<T>, T]
    AtOrNull<NULL, ALIGN, GROUP, E>, Option<T>,
    &Schema::Target(&Target::new(at(ALIGN, Some(NULL)), ALIGN, GROUP), schema::<E, T, O>()));

/// `pointer = INT`: an offset as an `I`, and there the value in the encoding `E`, at a multiple of `ALIGN` in its
/// `GROUP`. If it `IS_RELATIVE`, the offset counts from the pointer's own first byte.
#[derive(Debug)]
pub struct Pointer<I, const IS_RELATIVE: bool, const ALIGN: usize, const GROUP: u8, E>(PhantomData<(I, E)>);

/// What a pointer of so many bits holds while its offset isn't known. No `null` or `terminator` is likely to be that.
pub(crate) const fn stand_in(bits: u32) -> i128 {
    0x5555_5555_5555_5555 >> (64 - bits)
}

impl<I: Int, const IS_RELATIVE: bool, const ALIGN: usize, const GROUP: u8, E: EncodeAs<T, A>, T, A: Args>
    EncodeAs<T, A> for Pointer<I, IS_RELATIVE, ALIGN, GROUP, E>
{
    encode!(T, A, |value, args, writer, found| {
        let here = writer.position();
        let base = if IS_RELATIVE { writer.layout(|layout| layout.offset_of(here))? } else { Some(0) };
        let placement = Placement::Free { align: ALIGN, group: GROUP };
        let placed = writer.write_target(placement, found, &mut |writer, found| {
            E::__encode::<O>(value, args, writer, found)
        })?;
        let offset = placed.offset.zip(base).map(|(offset, base)| offset.to_i128() - base.to_i128());
        let form = const { number::<I, O>() };
        match offset.unwrap_or(stand_in(form.bits)) {
            offset if form.holds(offset) => I::write_int::<O>(offset, writer),
            offset => Err(out_of_range("the offset", offset, form)),
        }
    });
}

/// The offset in the scope that a pointer stands for, where the bytes `at_pointer` were left before it.
#[inline]
fn resolve<const IS_RELATIVE: bool>(
    pointer: i128,
    at_pointer: &[u8],
    reader: &mut Reader<'_>,
) -> Result<usize> {
    #[cold]
    fn before_start(pointer: i128) -> Error {
        Error::new(ErrorKind::OutOfRange, format_args!("the offset {pointer} points before the start"))
    }

    let base = if IS_RELATIVE { reader.offset_in_scope(at_pointer)? } else { 0 };
    match pointer + base.to_i128() {
        ..0 => Err(before_start(pointer)),
        offset => Ok(offset.try_into().unwrap_or(usize::MAX)),
    }
}

impl<
    'de,
    I: Int,
    const IS_RELATIVE: bool,
    const ALIGN: usize,
    const GROUP: u8,
    E: DecodeAs<'de, T, A>,
    T,
    A: Args,
> DecodeAs<'de, T, A> for Pointer<I, IS_RELATIVE, ALIGN, GROUP, E>
{
    const MIN_SIZE: usize = I::MIN_BYTES;

    decode!(T, A, |args, reader| {
        let (here, at_pointer) = (reader.position(), reader.rest);
        let pointer = I::read_int::<O>(Excess::Refuse, reader)?;
        let offset = resolve::<IS_RELATIVE>(pointer, at_pointer, reader).map_err(|error| error.at(here))?;
        reader.read_target(offset, here, |reader| E::__decode::<O>(args, reader)).map(|(value, _)| value)
    });
    placeholder!(T, E::placeholder());
    fill!(T, A, |slot, args, input, reader| {
        let (pointer, rest) = I::take_int::<O>(input, reader)?;
        let offset = resolve::<IS_RELATIVE>(pointer, input, reader).ok()?;
        reader.fill_target(offset, |there, reader| E::__fill::<O>(slot, args, there, reader)).map(|_| rest)
    });
}

describe!([I: Int, const IS_RELATIVE: bool, const ALIGN: usize, const GROUP: u8, E: DescribeAs<T>, T]
Pointer<I, IS_RELATIVE, ALIGN, GROUP, E>, T,
&Schema::Target(
    &Target::new(Offset::Pointer { form: number::<I, O>(), is_relative: IS_RELATIVE }, ALIGN, GROUP),
    schema::<E, T, O>(),
));

/// `align(N, origin)`: zeros until the offset from where offsets count is a multiple of `N`.
#[derive(Debug)]
pub enum Gap<const N: usize> {}

impl<const N: usize> EncodeAs<()> for Gap<N> {
    encode!((), (), |_, (), writer, _| {
        let here = writer.position();
        writer.write_zeros(gap(writer.layout(|layout| layout.offset_to_align(here, N))?, N));
        Ok(())
    });
}

impl<'de, const N: usize> DecodeAs<'de, ()> for Gap<N> {
    sizes!(Sizes::up_to_bytes(N - 1));
    decode!((), (), |(), reader| {
        let offset = reader.offset_in_scope(reader.rest)?;
        reader.read_padding(gap(offset, N))
    });
    placeholder!((), Some(()));
    fill!((), (), |_slot, (), input, reader| {
        in_place::padding(gap(reader.offset_in_scope(input).ok()?, N), input, reader)
    });
}

describe!([const N: usize] Gap<N>, (), &Schema::Gap(N));
