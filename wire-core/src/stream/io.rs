//! Streams through `std::io` and tokio-util.

use alloc::vec::Vec;
use std::io;

#[cfg(feature = "tokio")]
use bytes::BytesMut;

use super::{Progress, StreamCodec};
use crate::{Config, Decode, Encode, Error, ErrorKind};

/// How much `read_from` copies of a frame that the input's buffer doesn't hold whole, before its first look.
const FIRST_PIECE: usize = 256;
/// The most room that `read_from` keeps between frames.
const MAX_KEPT: usize = 16 << 10;

impl<T: for<'de> Decode<'de>> StreamCodec<T> {
    /// Reads a frame, or returns `None` if the input ends before its first byte.
    ///
    /// It decodes from the input's own buffer, and leaves there what follows the frame. So put a file or a socket in
    /// one `BufReader` for all calls. After an error of the input, such as a timeout, the next call carries on with the
    /// same frame.
    ///
    /// # Errors
    ///
    /// Those of the input, or an [`Error`] inside an `io::Error`.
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
            // The input may be a huge slice, so the frame at most doubles unless it is known to be longer. One byte
            // past the limit shows that a frame which runs to the end of the stream is too long.
            let goal =
                self.wanted.max(frame.len() * 2).max(FIRST_PIECE).min(self.max_frame.saturating_add(1));
            let piece = buffered.get(..goal.saturating_sub(frame.len()).max(1)).unwrap_or(buffered);
            frame.extend_from_slice(piece);
            (borrowed, has_ended) = (piece.len(), piece.is_empty());
        }
    }
}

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
    /// Those of the input, or an [`Error`] inside an `io::Error`. It is an error if the decoder had to look past both
    /// the value and the input's buffer, as [`Reader::attempt`](crate::Reader::attempt) and
    /// [`Reader::read_at`](crate::Reader::read_at) can. Only a `StreamCodec` can keep those bytes.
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
