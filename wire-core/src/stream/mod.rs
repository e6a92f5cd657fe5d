//! Values one after another, from bytes that arrive in pieces.

#[cfg(feature = "std")]
mod io;

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use bytes::{Buf, BytesMut};

use crate::encoding::calls::write_value;
use crate::read::edge::Reliance;
use crate::read::resume::{Look, Point};
use crate::{Buffer, Config, Decode, Encode, Error, ErrorKind, Reader, Result};

/// How many times the limit for a frame a stream may read again, for lists that it cannot go on in.
const MAX_REREADS: usize = 128;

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
