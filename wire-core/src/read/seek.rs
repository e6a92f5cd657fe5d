//! Reading out of order: at an offset, or on trial.
//!
//! Both let an input have its bytes read many times. So each call takes a level of the depth limit, and the bytes
//! that may be read again are counted, which bounds the time too.

use super::budget::Nesting;
use super::edge::Reliance;
use crate::{Error, ErrorKind, Reader, Result};

/// What a call counts as, besides its bytes.
pub(super) const CALL: usize = 16;

impl<'de> Reader<'de> {
    /// Runs `read` at an offset of the input, and then carries on from where the reader was. The offset counts as
    /// [`position`](Self::position) does, and may lie outside the `sized` field that is being read.
    ///
    /// The reader comes back after an error too. The call takes a level of the depth limit, and all such calls
    /// together may read four times the input plus as many bytes as the heap limit, so offsets that form a loop end in
    /// an error. A dump doesn't show those bytes.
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
        let (whole, first) = self.whole;
        let here = self.position();
        let Some(index) = offset.checked_sub(first) else {
            let message = format_args!("the offset {offset} lies before the input, which starts at {first}");
            return Err(Error::new(ErrorKind::OutOfRange, message).at(here));
        };
        let before = self.spot();
        self.edge.is_framed = false;
        let last = first + whole.len();
        let value = match whole.get(index..) {
            Some(there) => {
                (self.rest, self.end) = (there, last);
                let value = self.untraced(|reader| reader.nested(read));
                self.count_reread(CALL + self.position().saturating_sub(offset)).and(value)
            }
            None => {
                let message = format_args!("the offset {offset} lies past the input, which ends at {last}");
                Err(self.ran_out(index - whole.len(), message))
            }
        };
        self.return_to(before);
        value.map_err(Error::out_of_order)
    }

    /// Runs `read`. If that fails, it goes back to where the reader was and returns `None`, so that another form can
    /// be tried.
    ///
    /// The call takes a level of the depth limit. What a failed one allocated stays charged to the heap budget, and
    /// the bytes that it read count as those of [`read_at`](Self::read_at) do, so attempts inside attempts cannot
    /// take exponential time.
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
    /// If one of the [`Limits`](crate::Limits) is exceeded, inside `read` too. A field's `max` only rules out the form.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        self.try_to_read(false, |reader| reader.nested(read)).map(Result::ok)
    }

    /// Runs `read`, and goes back if it fails. The inner error is that of `read`, and the outer one a limit's. If it
    /// `waits`, the outer one is also that of a stream which must have more bytes before `read` can be ruled out.
    pub(crate) fn try_to_read<T>(
        &mut self,
        waits: bool,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Result<T>> {
        let (before, start, scope) = (self.spot(), self.position(), self.scope);
        let may_wait = waits && self.points.is_some();
        match self.traced_if_ok(read) {
            Err(error) if error.is_over_budget() => Err(error),
            Err(error) if may_wait && error.needed().is_some() => {
                self.edge.rely_on(Reliance::Trailing);
                Err(error)
            }
            Err(error) => {
                let wasted = self.position().saturating_sub(start);
                self.return_to(before);
                self.scope = scope;
                self.recover();
                self.count_attempt(wasted).map(|()| Err(error))
            }
            value => Ok(value),
        }
    }

    /// Runs the in-place decoder on `input`, and goes back there if it gives up. What it has used of the limits stays
    /// used.
    #[inline]
    pub(crate) fn try_to_fill(
        &mut self,
        input: &'de [u8],
        fill: impl FnOnce(&mut Self) -> Option<&'de [u8]>,
    ) -> Option<&'de [u8]> {
        let (before, scope, edge) = (Spot { rest: input, ..self.spot() }, self.scope, self.edge.clone());
        let rest = fill(self);
        if rest.is_none() {
            self.return_to(before);
            (self.scope, self.edge) = (scope, edge);
        }
        rest
    }

    /// Counts an attempt that failed after so many bytes.
    #[inline]
    pub(crate) fn count_attempt(&mut self, wasted: usize) -> Result<()> {
        self.count_reread(CALL + wasted)
    }

    #[inline]
    pub(super) fn spot(&self) -> Spot<'de> {
        Spot { rest: self.rest, end: self.end, is_framed: self.edge.is_framed, nesting: self.used.nesting }
    }

    #[inline]
    pub(super) fn return_to(&mut self, Spot { rest, end, is_framed, nesting }: Spot<'de>) {
        (self.rest, self.end, self.edge.is_framed, self.used.nesting) = (rest, end, is_framed, nesting);
    }
}

/// Where a reader was.
#[derive(Clone, Copy)]
pub(super) struct Spot<'de> {
    rest: &'de [u8],
    end: usize,
    is_framed: bool,
    nesting: Nesting,
}
