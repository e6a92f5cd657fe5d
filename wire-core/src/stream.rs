//! Values one after another, from bytes that arrive in pieces.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
#[cfg(feature = "std")]
use std::io;

use bytes::{Buf, BytesMut};

use crate::encoding::calls::write_value;
use crate::read::edge::Reliance;
use crate::read::resume::{Look, Point};
use crate::{Buffer, Config, Decode, Encode, Error, ErrorKind, Reader, Result};

/// How many times the limit for a frame a stream may read again, for lists that it cannot go on in.
const MAX_REREADS: usize = 128;
/// How much `read_from` copies of a frame that the input's buffer doesn't hold whole, before its first look.
#[cfg(feature = "std")]
const FIRST_PIECE: usize = 256;
/// The most room that `read_from` keeps between frames.
#[cfg(feature = "std")]
const MAX_KEPT: usize = 16 << 10;

/// Splits a stream of bytes into values of the type `T`, each called a frame. It does no I/O of its own.
///
/// A frame needs no length in front: the type's decoder tells where it ends. An error is final, since the next
/// frame's start is then unknown. With the feature `tokio` this is a `Decoder` and an `Encoder` of tokio-util.
///
/// ```
/// use wire_core::bytes::BytesMut;
/// use wire_core::{Config, StreamCodec};
///
/// let mut codec = StreamCodec::<String>::new(Config::new()).with_max_frame(100);
/// let mut buffer = BytesMut::from(&b"\x02h"[..]);
/// assert_eq!(codec.take(&mut buffer)?, None);
/// buffer.extend_from_slice(b"i\xff\x01");
/// assert_eq!(codec.take(&mut buffer)?.as_deref(), Some("hi"));
///
/// let error = codec.take(&mut buffer).unwrap_err();
/// assert_eq!(error.message(), "the frame needs at least 257 bytes, but the limit is 100");
/// # Ok::<(), wire_core::Error>(())
/// ```
///
/// However finely the bytes are split, a frame takes time in proportion to its length. A hand-written codec with a
/// loop of its own keeps that promise through [`Reader::resume_with`]. A list that borrows a function or a field is
/// read again from its start instead, and a frame is refused once that adds up to 128 times the limit for a frame.
///
/// Outside any size, a `rest` field and [`Reader::rest`] run to the end of the stream, and a `trailing` field is absent
/// only there.
pub struct StreamCodec<T> {
    config: Config,
    max_frame: usize,
    /// How long the frame must be before it is worth another look.
    wanted: usize,
    /// The lists and boxes that the frame stops inside, innermost last.
    points: Vec<Point>,
    /// How many bytes of the frame have been read again for lists that leave no point.
    reread: usize,
    /// What `read_from` has read and not yet used.
    #[cfg_attr(not(feature = "std"), allow(dead_code))]
    unused: Vec<u8>,
    values: PhantomData<fn() -> T>,
}

/// What a look at the start of a frame found.
enum Progress<T> {
    /// The value, and its length.
    Complete(T, usize),
    Incomplete,
}

impl<T> StreamCodec<T> {
    /// A codec for frames of up to 8 MiB. The [`Limits`](crate::Limits) apply to each frame by itself.
    #[must_use]
    pub const fn new(config: Config) -> Self {
        Self {
            config,
            max_frame: 8 << 20,
            wanted: 0,
            points: Vec::new(),
            reread: 0,
            unused: Vec::new(),
            values: PhantomData,
        }
    }

    /// Sets the most bytes that a frame may have, in either direction. One that announces more is refused at once.
    #[must_use]
    pub const fn with_max_frame(mut self, bytes: usize) -> Self {
        self.max_frame = bytes;
        self
    }

    /// Changes the settings from the next frame on, as when a handshake has settled the version.
    pub fn set_config(&mut self, config: Config) {
        self.config = config;
        self.start_over();
    }

    fn start_over(&mut self) {
        self.wanted = 0;
        self.reread = 0;
        self.points.clear();
    }

    fn over_limit(&self, len: usize) -> Error {
        let message =
            format_args!("the frame needs at least {len} bytes, but the limit is {}", self.max_frame);
        Error::new(ErrorKind::LimitExceeded, message)
    }

    fn too_many_pieces(&self) -> Error {
        let message = format_args!(
            "the frame comes in so many pieces that {} bytes were read again, which is over {MAX_REREADS} times the \
             limit for a frame; put the list behind a size, or raise that limit",
            self.reread
        );
        Error::new(ErrorKind::LimitExceeded, message)
    }

    /// Appends a frame, which may be of another type than those that are read.
    ///
    /// # Errors
    ///
    /// If the value doesn't fit its wire form, or the limit for a frame. The buffer is then as it was.
    pub fn put<M: Encode + ?Sized>(&self, value: &M, out: &mut impl Buffer) -> Result<()> {
        self.config.write(out, |writer| match write_value(value, writer).map(|()| writer.position())? {
            len if len > self.max_frame => Err(self.over_limit(len).at(0)),
            _ => Ok(()),
        })
    }
}

impl<T: for<'de> Decode<'de>> StreamCodec<T> {
    /// Takes a frame from the start of the buffer, or returns `None` if it isn't all there yet. Between calls, only
    /// append to the buffer.
    ///
    /// # Errors
    ///
    /// If the frame is malformed or exceeds a limit. Offsets count from its start.
    #[inline]
    pub fn take(&mut self, buffer: &mut BytesMut) -> Result<Option<T>> {
        if let Some((value, len)) = self.glance(buffer) {
            buffer.advance(len);
            return Ok(Some(value));
        }
        self.look(buffer, false).map(|progress| progress.take_from(buffer))
    }

    /// As [`take`](Self::take), once the stream has ended. It returns `None` only if the buffer is empty.
    ///
    /// # Errors
    ///
    /// If the frame is malformed, exceeds a limit or is cut short.
    pub fn take_last(&mut self, buffer: &mut BytesMut) -> Result<Option<T>> {
        self.look(buffer, true).map(|progress| progress.take_from(buffer))
    }

    /// Reads a frame, or returns `None` if the input ends before its first byte.
    ///
    /// It decodes from the input's own buffer, and leaves there what follows the frame. So put a file or a socket in one
    /// `BufReader` for all calls. After an error of the input, such as a timeout, the next call carries on with the same
    /// frame.
    ///
    /// # Errors
    ///
    /// Those of the input, or an [`Error`] inside an `io::Error`.
    #[cfg(feature = "std")]
    #[inline]
    pub fn read_from(&mut self, mut input: impl io::BufRead) -> io::Result<Option<T>> {
        if self.unused.is_empty() {
            match input.fill_buf() {
                Ok([]) => return Ok(None),
                Ok(buffered) => {
                    if let Some((value, len)) = self.glance(buffered) {
                        input.consume(len);
                        return Ok(Some(value));
                    }
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        let mut frame = core::mem::take(&mut self.unused);
        let value = self.gather(&mut frame, &mut input);
        self.unused = frame;
        value
    }

    /// Copies pieces of the input to `frame` until that holds a value.
    #[cfg(feature = "std")]
    fn gather(&mut self, frame: &mut Vec<u8>, input: &mut dyn io::BufRead) -> io::Result<Option<T>> {
        // The last bytes of the frame are `borrowed` until they are consumed from the input.
        let (mut borrowed, mut has_ended) = (0, false);
        loop {
            let progress = self.look(frame, has_ended);
            if let Ok(Progress::Complete(value, len)) = progress {
                let given_back = borrowed.min(frame.len() - len);
                input.consume(borrowed - given_back);
                frame.truncate(frame.len() - given_back);
                frame.drain(..len);
                frame.shrink_to(MAX_KEPT);
                return Ok(Some(value));
            }
            input.consume(core::mem::take(&mut borrowed));
            if progress.map(|_| has_ended)? {
                return Ok(None);
            }
            let buffered = match input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffered => buffered?,
            };
            // The input may be a huge slice, so the frame at most doubles unless it is known to be longer. One byte past
            // the limit shows that a frame which runs to the end of the stream is too long.
            let goal =
                self.wanted.max(frame.len() * 2).max(FIRST_PIECE).min(self.max_frame.saturating_add(1));
            let piece = buffered.get(..goal.saturating_sub(frame.len()).max(1)).unwrap_or(buffered);
            frame.extend_from_slice(piece);
            (borrowed, has_ended) = (piece.len(), piece.is_empty());
        }
    }

    /// The first attempt at a frame, which finds most that are all there. Returns the value and its length.
    #[inline]
    fn glance(&self, buffered: &[u8]) -> Option<(T, usize)> {
        let input = buffered.get(..self.max_frame).unwrap_or(buffered);
        if self.wanted == 0 { Reader::glance(input, &self.config) } else { None }
    }

    fn look(&mut self, buffered: &[u8], has_ended: bool) -> Result<Progress<T>> {
        let is_cut = buffered.len() > self.max_frame;
        let (input, is_last) = (buffered.get(..self.max_frame).unwrap_or(buffered), has_ended && !is_cut);
        if buffered.is_empty() || input.len() < self.wanted && !has_ended && !is_cut {
            return Ok(Progress::Incomplete);
        }
        if is_last {
            self.start_over();
            let (value, rest) = self.config.decode_prefix(input)?;
            return complete(value, input.len() - rest.len());
        }
        let look = self.scan(input).unwrap_or_else(|| Reader::look(input, &self.config, Reader::read));
        if let Look { result: Ok(value), position, reliance: Reliance::None, .. } = look {
            self.start_over();
            return complete(value, position);
        }
        let waiting = self.wait(look, input.len(), is_cut);
        if waiting.is_err() {
            self.start_over();
        }
        waiting.map(|()| Progress::Incomplete)
    }

    /// Reads on in the parts that the last look stopped inside. If the input still ends in one, that is the new look.
    /// Anything else is for a decode of the whole frame to judge.
    fn scan(&mut self, input: &[u8]) -> Option<Look<T>> {
        while let Some(point) = self.points.pop() {
            let Look { result, position, reliance, points } =
                Reader::look(input, &self.config, |reader| point.resume(reader));
            match result {
                Ok(()) if reliance == Reliance::None => {}
                Err(error) if reliance <= Reliance::Trailing && error.needed().is_some() => {
                    return Some(Look { result: Err(error), position, reliance, points });
                }
                _ => self.points.clear(),
            }
        }
        None
    }

    /// Works out how long to wait after a look at `len` bytes, or fails if waiting cannot help.
    fn wait(&mut self, look: Look<T>, len: usize, is_cut: bool) -> Result<()> {
        self.wanted = match (look.reliance, look.result) {
            (Reliance::None | Reliance::Trailing, Err(error)) => {
                let Some(needed) = error.needed() else { return Err(error) };
                let wanted = len.saturating_add(needed);
                // A frame of the greatest length may still end at a `trailing` field, with the stream.
                if wanted > self.max_frame && look.reliance == Reliance::None {
                    return Err(self.over_limit(wanted).in_place_of(error));
                }
                self.reread = self.reread.saturating_add(if look.points.has_gap { len } else { 0 });
                if self.reread > self.max_frame.saturating_mul(MAX_REREADS) {
                    return Err(self.too_many_pieces().in_place_of(error));
                }
                self.points.extend(look.points.list.into_iter().rev());
                wanted
            }
            (Reliance::End, _) => usize::MAX,
            _ => len + 1,
        };
        if is_cut { Err(self.over_limit(len + 1).at(len)) } else { Ok(()) }
    }
}

fn complete<T>(value: T, len: usize) -> Result<Progress<T>> {
    if len == 0 {
        return Err(Error::new(
            ErrorKind::Invalid,
            "the value takes no bytes, so the stream would never move on",
        )
        .at(0));
    }
    Ok(Progress::Complete(value, len))
}

impl<T> Progress<T> {
    fn take_from(self, buffer: &mut BytesMut) -> Option<T> {
        let Self::Complete(value, len) = self else { return None };
        buffer.advance(len);
        Some(value)
    }
}

impl<T> Default for StreamCodec<T> {
    fn default() -> Self {
        Self::new(Config::new())
    }
}

impl<T> Clone for StreamCodec<T> {
    fn clone(&self) -> Self {
        Self { points: self.points.clone(), unused: self.unused.clone(), ..*self }
    }
}

impl<T> fmt::Debug for StreamCodec<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StreamCodec")
            .field("config", &self.config)
            .field("max_frame", &self.max_frame)
            .finish_non_exhaustive()
    }
}

#[cfg(feature = "std")]
impl Config {
    /// Reads one value of up to 8 MiB, and leaves what follows it. [`StreamCodec::read_from`] says more, takes another
    /// limit, and tells a clean end of the input from a value that is cut short.
    ///
    /// ```
    /// let (config, mut file) = (wire_core::Config::new(), Vec::new());
    /// config.write_to("Al", &mut file)?;
    /// assert_eq!(config.read_from::<String>(file.as_slice())?, "Al");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of the input, or an [`Error`] inside an `io::Error`. It is an error if the decoder had to look past both the
    /// value and the input's buffer, as [`Reader::attempt`] and [`Reader::read_at`] can. Only a `StreamCodec` can keep
    /// those bytes.
    #[inline]
    pub fn read_from<T: for<'de> Decode<'de>>(&self, input: impl io::BufRead) -> io::Result<T> {
        let mut codec = StreamCodec::new(*self);
        match codec.read_from(input)? {
            Some(_) if !codec.unused.is_empty() => {
                let unused = crate::error::ByteCount(codec.unused.len());
                let message = format_args!(
                    "the decoder looked {unused} past the value, which cannot be put back; read with a `StreamCodec`, \
                     which keeps them for the next value"
                );
                Err(Error::new(ErrorKind::TrailingBytes, message).into())
            }
            Some(value) => Ok(value),
            None => Ok(self.decode_slice(&[])?),
        }
    }

    /// Writes a value in one call of `write_all`. If it cannot be encoded, nothing is written.
    ///
    /// # Errors
    ///
    /// Those of the output, or an [`Error`] inside an `io::Error`.
    pub fn write_to<T: Encode + ?Sized>(&self, value: &T, mut output: impl io::Write) -> io::Result<()> {
        output.write_all(&self.to_vec(value)?)
    }
}

#[cfg(feature = "tokio")]
impl<T: for<'de> Decode<'de>> tokio_util::codec::Decoder for StreamCodec<T> {
    type Item = T;
    type Error = io::Error;

    fn decode(&mut self, buffer: &mut BytesMut) -> io::Result<Option<T>> {
        Ok(self.take(buffer)?)
    }

    fn decode_eof(&mut self, buffer: &mut BytesMut) -> io::Result<Option<T>> {
        Ok(self.take_last(buffer)?)
    }
}

/// It sends any type, so that the two directions can have different messages.
#[cfg(feature = "tokio")]
impl<T, M: Encode> tokio_util::codec::Encoder<M> for StreamCodec<T> {
    type Error = io::Error;

    fn encode(&mut self, message: M, out: &mut BytesMut) -> io::Result<()> {
        Ok(self.put(&message, out)?)
    }
}
