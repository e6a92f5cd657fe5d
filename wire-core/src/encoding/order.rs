//! The byte order of a whole type, which it passes to each of its parts as the parameter `O`.

use core::marker::PhantomData;

use super::describe::{outline, schema};
use super::macros::{bulk, cells, decode, describe, encode, fill, placeholder, sizes};
use super::{Args, DecodeAs, DescribeAs, EncodeAs, Plain, in_place};
use crate::read::trace::Note;
use crate::schema::{Number, NumberForm, Schema};
use crate::{Decode, Describe, Encode};

/// A byte order, as a type. Those of a survey, which `describe.rs` explains, are only ever asked for schemas.
pub trait Order {
    /// Whether a number that names no order of its own is big-endian.
    const IS_BIG: bool = false;
    /// The form of such a number in a schema, or `None` to mark it as open.
    const FORM: Option<NumberForm> = Some(NumberForm::LittleEndian);
    /// In a survey, how many more derived types it may enter.
    const REACH: Option<u32> = None;
    /// Whether it is an [`Assembling`].
    const IS_ASSEMBLING: bool = false;

    /// The order inside a derived type that declares none.
    type Inherited: Order;
    /// The order inside an [`Assembling`], and otherwise itself.
    type Bare: Order;
}

/// `le`, and the order of a value that lies in no other.
#[derive(Debug)]
pub enum Little {}

impl Order for Little {
    type Inherited = Self;
    type Bare = Self;
}

/// `be`.
#[derive(Debug)]
pub enum Big {}

impl Order for Big {
    const IS_BIG: bool = true;
    const FORM: Option<NumberForm> = Some(NumberForm::BigEndian);

    type Inherited = Unclear;
    type Bare = Self;
}

/// `be, cascade`.
#[derive(Debug)]
pub enum Cascade {}

impl Order for Cascade {
    const IS_BIG: bool = true;
    const FORM: Option<NumberForm> = Some(NumberForm::BigEndian);

    type Inherited = Self;
    type Bare = Self;
}

/// The order of a type that declares none, inside one with `be` and no `cascade`. A program in which a number asks for
/// it doesn't build.
///
/// The derive reports that sooner and on the very field, by a survey. This catches what a survey cannot reach: a
/// field whose type is a parameter, and a very deep one.
#[derive(Debug)]
pub enum Unclear {}

impl Order for Unclear {
    #[allow(clippy::panic, reason = "it runs in the compiler")]
    const IS_BIG: bool = panic!(
        "a type that declares no byte order lies inside one with `be` or `big_if`, and its bytes depend on the order; \
         add `cascade` to the outer type, or `le` to the inner one"
    );

    type Inherited = Self;
    type Bare = Self;
}

/// The order `O`, for an exact decoder that works for the in-place one. `in_place.rs` explains that.
#[derive(Debug)]
pub struct Assembling<O>(PhantomData<O>);

impl<O: Order> Order for Assembling<O> {
    const IS_BIG: bool = O::IS_BIG;
    const FORM: Option<NumberForm> = O::FORM;
    const IS_ASSEMBLING: bool = true;

    type Inherited = O::Inherited;
    type Bare = O;
}

/// Gives a number the order `O`, unless it names one of its own.
pub(super) const fn in_order<O: Order>(number: Number) -> Number {
    match O::FORM {
        Some(form) if number.is_open => Number { form, is_open: false, ..number },
        _ => number,
    }
}

/// A type's own encoding in the order `P`, whatever order is passed to it.
///
/// The derive spells the order out like this in a type that declares one, since it isn't passed through a hand-written
/// impl, such as that of a user's list which forwards to `Seq<L, E>`.
#[derive(Debug)]
pub struct Pinned<P>(PhantomData<P>);

impl<P: Order, T: Encode + ?Sized> EncodeAs<T> for Pinned<P> {
    encode!(always: T, (), |value, (), writer, found| value.__encode::<P>(writer, found));
    cells!(T, T::__cells::<P>());
    bulk!(write: T, |values, writer| T::__write_bulk(values, writer));
}

impl<'de, P: Order, T: Decode<'de>> DecodeAs<'de, T> for Pinned<P> {
    const MIN_SIZE: usize = T::MIN_SIZE;
    const __IS_FIXED: bool = T::__IS_FIXED;
    const __IS_ASSEMBLED: bool = T::__IS_ASSEMBLED;

    sizes!(T::__BITS.aligned(1));
    decode!(T, (), |(), reader| in_place::reordered::<Plain, T, (), P, O>((), reader));
    placeholder!(T, T::placeholder());
    fill!(always: T, (), |slot, (), input, reader| slot.__fill::<P>(input, reader));
    cells!(T, T::__cells::<P>());
    bulk!(take: T, |count, input| T::__take_bulk(count, input));
}

describe!([P: Order, T: Describe + ?Sized] Pinned<P>, T, match O::REACH {
    None => schema::<Plain, T, P>(),
    Some(_) => schema::<Plain, T, O>(),
});

/// The encodings that an item with no attribute can have, which strings and bytes ignore.
pub trait Unmarked {}

impl Unmarked for Plain {}
impl<P> Unmarked for Pinned<P> {}

/// `big_if`: the encoding `B` in the order `P` if the argument is true, and otherwise `L`, little-endian. The two differ
/// in nothing else, so they have the same sizes and placeholders.
#[derive(Debug)]
pub struct EitherOrder<P, B, L>(PhantomData<(P, B, L)>);

/// `as = INT` in a type that declares no order: the encoding `B` or `L`, by the order that is passed to it. A user's
/// type may have those two by hand-written impls, which are passed no order.
#[derive(Debug)]
pub struct Follows<B, L>(PhantomData<(B, L)>);

/// Implements the encoder and the decoders of a choice between `B` in the order `$big` and `L`.
macro_rules! choice {
    ([$($generics:tt)*] $encoding:ty, $args:ty, $big:ty, |$given:pat_param, $inner:ident| $is_big:expr, $note:expr) => {
        impl<$($generics)* B: EncodeAs<T, A>, L: EncodeAs<T, A>, T: ?Sized, A: Args> EncodeAs<T, $args> for $encoding {
            encode!(T, $args, |value, $given, writer, found| match $is_big {
                true => B::__encode::<$big>(value, $inner, writer, found),
                false => L::__encode::<Little>(value, $inner, writer, found),
            });
        }

        impl<'de, $($generics)* B: DecodeAs<'de, T, A>, L: DecodeAs<'de, T, A>, T, A: Args> DecodeAs<'de, T, $args>
            for $encoding
        {
            const MIN_SIZE: usize = L::MIN_SIZE;
            const __IS_FIXED: bool = L::__IS_FIXED;
            const __IS_ASSEMBLED: bool = L::__IS_ASSEMBLED;

            sizes!(L::__BITS);
            decode!(T, $args, |$given, reader| {
                if $note {
                    reader.note(Note::IsBig($is_big));
                }
                match $is_big {
                    true => in_place::reordered::<B, T, A, $big, O>($inner, reader),
                    false => in_place::reordered::<L, T, A, Little, O>($inner, reader),
                }
            });
            placeholder!(T, L::placeholder());
            fill!(T, $args, |slot, $given, input, reader| match $is_big {
                true => B::__fill::<$big>(slot, $inner, input, reader),
                false => L::__fill::<Little>(slot, $inner, input, reader),
            });
        }
    };
}
choice!([P: Order,] EitherOrder<P, B, L>, (bool, A), P, |(is_big, args), args| is_big, true);
choice!([] Follows<B, L>, A, Big, |args, args| O::IS_BIG, false);

describe!([P: Order, B: DescribeAs<T>, L: DescribeAs<T>, T: ?Sized] EitherOrder<P, B, L>, T, &match O::REACH {
    None => Schema::EitherOrder(schema::<B, T, P>(), schema::<L, T, Little>()),
    // To the types around it, the field has an order of its own.
    Some(_) => outline(&[schema::<L, T, O>()], O::FORM.is_none()),
});

describe!([B: DescribeAs<T>, L: DescribeAs<T>, T: ?Sized] Follows<B, L>, T, &match O::FORM {
    Some(NumberForm::BigEndian) => *B::SCHEMA,
    Some(_) => *L::SCHEMA,
    None => Schema::Int(Number { is_open: true, ..L::SCHEMA.first_number() }),
});
