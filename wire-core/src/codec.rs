//! The calls that encode or decode a whole value with a [`Config`].

use alloc::vec;
use alloc::vec::Vec;

use bytes::Bytes;

use crate::encoding::args::Lent;
use crate::encoding::calls::{read_whole, write_value};
use crate::encoding::context::Passed;
use crate::error::{ByteCount, MAX_REPORTED};
use crate::write::cursor::{self, Settings};
use crate::write::slices;
use crate::{
    Buffer, Config, Decode, DecodeWith, Encode, EncodeWith, Error, ErrorKind, Reader, Result, Writer,
};

impl Config {
    /// Decodes a whole buffer. Long strings and blobs share the buffer, where [`decode_slice`] copies them.
    ///
    /// [`decode_slice`]: Self::decode_slice
    ///
    /// # Errors
    ///
    /// If the input is malformed, exceeds a limit or has bytes left over.
    #[inline]
    pub fn decode<'de, T: Decode<'de>>(&self, input: &'de Bytes) -> Result<T> {
        Reader::read_anew::<T, T, true>(move || Reader::shared(input, self), |value, _| value)
    }

    /// Decodes a whole slice. To get the bytes after a value, use [`decode_prefix`](Self::decode_prefix).
    ///
    /// # Errors
    ///
    /// If the input is malformed, exceeds a limit or has bytes left over.
    #[inline]
    pub fn decode_slice<'de, T: Decode<'de>>(&self, input: &'de [u8]) -> Result<T> {
        Reader::read_anew::<T, T, true>(move || Reader::new(input, self), |value, _| value)
    }

    /// Decodes a value from the start of a slice, and returns the bytes after it too. It is as fast as
    /// [`decode_slice`](Self::decode_slice).
    ///
    /// ```
    /// let (value, rest) = wire_core::Config::new().decode_prefix::<u16>(&[1, 0, 0xaa])?;
    /// assert_eq!((value, rest), (1, &[0xaa][..]));
    /// # Ok::<(), wire_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the input is malformed, exceeds a limit or is incomplete, which [`Error::needed`] tells apart.
    #[inline]
    pub fn decode_prefix<'de, T: Decode<'de>>(&self, input: &'de [u8]) -> Result<(T, &'de [u8])> {
        Reader::read_anew::<T, _, false>(move || Reader::new(input, self), |value, rest| (value, rest))
    }

    /// Decodes a whole slice as a type that needs a [context](crate::HasContext).
    ///
    /// # Errors
    ///
    /// If the input is malformed, exceeds a limit or has bytes left over.
    #[inline]
    pub fn decode_slice_with<'de, 'c, T: DecodeWith<'de, &'c ()>>(
        &self,
        input: &'de [u8],
        context: T::Context,
    ) -> Result<T> {
        let mut reader = Reader::new(input, self);
        let value = read_whole::<Passed, T, _>(Lent(context), &mut reader)?;
        reader.expect_end().map(|()| value)
    }

    /// Encodes a value that needs a [context](crate::HasContext) into a new vector.
    ///
    /// # Errors
    ///
    /// If the value doesn't fit its wire form at this version and in this context.
    #[inline]
    pub fn to_vec_with<'c, T: EncodeWith<&'c ()>>(&self, value: &T, context: T::Context) -> Result<Vec<u8>> {
        cursor::collect(self.settings(), |writer| writer.write_with(value, context))
    }

    /// Appends a value to a `Vec<u8>` or a `BytesMut`.
    ///
    /// # Errors
    ///
    /// If the value doesn't fit its wire form at this version. The buffer is then as it was.
    #[inline]
    pub fn encode<T: Encode + ?Sized>(&self, value: &T, out: &mut impl Buffer) -> Result<()> {
        self.write(out, |writer| write_value(value, writer))
    }

    /// Encodes a value into a new vector.
    ///
    /// # Errors
    ///
    /// If the value doesn't fit its wire form at this version.
    #[inline]
    pub fn to_vec<T: Encode + ?Sized>(&self, value: &T) -> Result<Vec<u8>> {
        cursor::collect(self.settings(), |writer| write_value(value, writer))
    }

    /// Encodes a value at the start of a slice, without allocating, and returns its length. The bytes after it
    /// stay as they were.
    ///
    /// ```
    /// let mut out = [0xff; 4];
    /// assert_eq!(wire_core::Config::new().encode_to_slice("Al", &mut out)?, 3);
    /// assert_eq!(out, [2, b'A', b'l', 0xff]);
    /// # Ok::<(), wire_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the value doesn't fit its wire form at this version, or the slice is too short. The slice may then hold a
    /// part of it.
    #[inline]
    pub fn encode_to_slice<T: Encode + ?Sized>(&self, value: &T, out: &mut [u8]) -> Result<usize> {
        #[cold]
        fn too_short(len: usize, room: usize) -> Error {
            let message = format_args!("the value takes {}, but the slice has {room}", ByteCount(len));
            Error::new(ErrorKind::LimitExceeded, message).at(room)
        }

        let len = slices::write(out, self.settings(), |writer| write_value(value, writer))?;
        if len > out.len() { Err(too_short(len, out.len())) } else { Ok(len) }
    }

    /// How many bytes a value takes. It runs the encoder and counts, so it costs about as much as encoding.
    ///
    /// It allocates only for a value of more than 512 bytes whose codec [reads back](Writer::written) what it wrote,
    /// as a list with a `terminator` and a number with a `null` do, and for a value with offsets.
    ///
    /// # Errors
    ///
    /// If the value doesn't fit its wire form at this version.
    pub fn encoded_len<T: Encode + ?Sized>(&self, value: &T) -> Result<usize> {
        self.count(|writer| write_value(value, writer))
    }

    pub(crate) fn count(&self, write: impl Fn(&mut Writer<'_>) -> Result<()>) -> Result<usize> {
        slices::write(&mut [0; 512], self.settings(), write)
    }

    /// Checks that a value can be encoded, and that each of its fields is within its `range` and keeps its `rule`,
    /// in `advisory` types too.
    ///
    /// # Errors
    ///
    /// The first field that doesn't, with its path, its value and the bound. Up to 19 more are its
    /// [`others`](Error::others), and finding each costs one more pass over the value.
    pub fn check<T: Encode + ?Sized>(&self, value: &T) -> Result<()> {
        // A path is gathered as the error unwinds, so each pass can report only one.
        let pass = |excused| {
            let write = |writer: &mut Writer<'_>| {
                writer.cursor.output.excused.set(excused);
                write_value(value, writer)
            };
            slices::write(&mut [0; 512], self.with_checking(true).settings(), write).err()
        };
        let Some(first) = pass(0) else { return Ok(()) };
        let mut errors = vec![first];
        for error in (1..).take(MAX_REPORTED - 1).map_while(pass) {
            // What cannot be encoded at all fails every pass alike.
            if errors.last() == Some(&error) {
                break;
            }
            errors.push(error);
        }
        // A rule is evaluated after the last field of its type, so it can be found later than it lies.
        errors.sort_by_key(Error::offset);
        let mut errors = errors.into_iter();
        errors.next().map_or(Ok(()), |first| Err(first.with_others(errors.collect())))
    }

    /// Copies a decoded value, so that it shares no buffer. Use it on a value that you keep for long: each long
    /// [`Str`](crate::Str), [`Blob`](crate::Blob) or `Bytes` in it would keep all of the input alive.
    ///
    /// The copy is made by encoding and decoding, so a field that isn't on the wire gets its default.
    ///
    /// ```
    /// use wire_core::{Config, Str};
    ///
    /// let input = [&[40][..], &[b'a'; 40]].concat().into();
    /// let shared: Str = Config::new().decode(&input)?;
    /// let kept = Config::new().detach(&shared)?;
    /// drop(shared);
    /// assert!(input.is_unique() && kept.len() == 40);
    /// # Ok::<(), wire_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the value doesn't fit its wire form at this version, or nests deeper than the depth limit. The heap limit,
    /// strict mode and checking don't apply.
    pub fn detach<T: Encode + for<'de> Decode<'de>>(&self, value: &T) -> Result<T> {
        let lenient =
            self.with_limits(self.limits().with_heap(usize::MAX)).with_strict(false).with_checking(false);
        lenient.decode_slice(&lenient.to_vec(value)?)
    }

    /// Appends whatever `write` writes.
    ///
    /// # Errors
    ///
    /// Those of `write`. The buffer is then as it was.
    #[inline]
    pub fn write(
        &self,
        out: &mut impl Buffer,
        write: impl FnOnce(&mut Writer<'_>) -> Result<()>,
    ) -> Result<()> {
        cursor::append(out, self.settings(), write)
    }

    #[inline]
    fn settings(&self) -> Settings {
        Settings { version: self.version, is_checking: self.is_checking() }
    }
}
