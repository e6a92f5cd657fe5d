//! Reading out of order: at an offset, or on trial.
//!
//! Both let an input have its bytes read many times. So each call takes a level of the depth limit, and the bytes
//! that may be read again are charged to the heap budget, which thereby bounds the time too.

use crate::{ErrorKind, Reader, Result};

/// What a call is charged besides its bytes.
const CALL: usize = 16;

impl<'de> Reader<'de> {
    /// Runs `read` at an offset of the input, and then carries on from where the reader was. The offset counts as
    /// [`position`](Self::position) does, and may lie outside the `sized` field that is being read.
    ///
    /// The call takes a level of the depth limit, and the bytes that it reads are charged to the heap budget, so
    /// offsets that form a loop end in an error. A dump doesn't show those bytes.
    ///
    /// ```
    /// use wire_core::{Config, Reader};
    ///
    /// let mut reader = Reader::new(&[2, 7, 1, b'a'], &Config::new());
    /// let offset: u8 = reader.read()?;
    /// assert_eq!(reader.read_at(offset.into(), Reader::read::<&str>)?, "a");
    /// assert_eq!(reader.read::<u8>()?, 7);
    /// # Ok::<(), wire_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of `read`, or if the offset is outside the input, or a limit is exceeded.
    pub fn read_at<T>(&mut self, offset: usize, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (rest, end, was_framed, (whole, first)) = (self.rest, self.end, self.edge.is_framed, self.whole);
        let here = self.position();
        let Some(index) = offset.checked_sub(first) else {
            let message = format_args!("the offset {offset} lies before the input, which starts at {first}");
            return Err(crate::Error::new(ErrorKind::OutOfRange, message).at(here));
        };
        self.edge.is_framed = false;
        let Some(there) = whole.get(index..) else {
            let last = first + whole.len();
            let message = format_args!("the offset {offset} lies past the input, which ends at {last}");
            return Err(self.ran_out(index - whole.len(), message));
        };
        (self.rest, self.end) = (there, first + whole.len());
        let value = self.untraced(|reader| reader.nested(read))?;
        self.charge(CALL + self.position().saturating_sub(offset))?;
        (self.rest, self.end, self.edge.is_framed) = (rest, end, was_framed);
        Ok(value)
    }

    /// Runs `read`. If that fails, it goes back to where the reader was and returns `None`, so that another form can
    /// be tried.
    ///
    /// The call takes a level of the depth limit. What a failed one allocated stays charged to the heap budget, and
    /// so do the bytes that it read, so attempts inside attempts cannot take exponential time.
    ///
    /// ```
    /// use wire_core::{Config, Reader};
    ///
    /// let mut reader = Reader::new(&[1, 0xff], &Config::new());
    /// assert_eq!(reader.attempt(Reader::read::<&str>)?, None);
    /// assert_eq!(reader.attempt(Reader::read::<&[u8]>)?, Some(&[0xff][..]));
    /// # Ok::<(), wire_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If one of the [`Limits`](crate::Limits) or a field's `max` is exceeded, inside `read` too.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        let (rest, end, edge, nesting, start) =
            (self.rest, self.end, self.edge, self.used.nesting, self.position());
        match self.traced_if_ok(|reader| reader.nested(read)) {
            Ok(value) => Ok(Some(value)),
            Err(error) if error.kind() == ErrorKind::LimitExceeded => Err(error),
            Err(_) => {
                let wasted = self.position().saturating_sub(start);
                (self.rest, self.end, self.used.nesting) = (rest, end, nesting);
                self.recover(edge);
                self.charge(CALL + wasted).map(|()| None)
            }
        }
    }
}
