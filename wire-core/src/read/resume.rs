//! Where to go on looking for the end of a value that has arrived in part.
//!
//! Decoding from the start at every new byte would take quadratic time. A length says how long to wait, but a list of
//! strings or a tree of boxes doesn't. So when a stream's input ends inside those, each leaves a [`Point`] as the error
//! passes through it. The stream then reads on from the innermost point and drops what it reads. It decodes the value
//! around a list or a box again only once that is complete.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem::ManuallyDrop;

use super::budget::Nesting;
use super::edge::Reliance;
use crate::{Config, Error, Reader, Result};

/// Where a stream can go on.
#[derive(Default)]
pub(crate) struct Points {
    /// Innermost first.
    pub(crate) list: Vec<Point>,
    /// Whether a built-in list has left none, because it borrows a function or a field.
    pub(crate) has_gap: bool,
}

/// The start of a part that has not arrived whole.
pub(crate) struct Point {
    position: usize,
    nesting: Nesting,
    /// Where offsets count from.
    origin: usize,
    carry_on: Box<dyn CarryOn>,
}

/// Passes over the part at a [`Point`], and over those that follow it in its list.
trait CarryOn: Fn(&mut Reader<'_>) -> Result<()> + Send + Sync {
    fn boxed(&self) -> Box<dyn CarryOn>;
}

impl<F: Fn(&mut Reader<'_>) -> Result<()> + Clone + Send + Sync + 'static> CarryOn for F {
    fn boxed(&self) -> Box<dyn CarryOn> {
        Box::new(self.clone())
    }
}

impl Clone for Point {
    fn clone(&self) -> Self {
        Self { carry_on: (*self.carry_on).boxed(), ..*self }
    }
}

impl Point {
    /// Reads on, from a reader at the start of the frame.
    pub(crate) fn resume(&self, reader: &mut Reader<'_>) -> Result<()> {
        reader.open_scope(reader.rest.get(self.origin..).unwrap_or_default());
        reader.rest = reader.rest.get(self.position..).unwrap_or_default();
        reader.used.nesting = self.nesting;
        (self.carry_on)(reader)
    }
}

/// What came of reading a part of a stream.
pub(crate) struct Look<T> {
    pub(crate) result: Result<T>,
    pub(crate) position: usize,
    pub(crate) reliance: Reliance,
    pub(crate) points: Points,
}

impl<'de> Reader<'de> {
    /// Runs `read` on an input that more bytes may follow.
    pub(crate) fn look<T>(
        input: &'de [u8],
        config: &Config,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Look<T> {
        let mut reader = Self::new(input, config).growing();
        let result = read(&mut reader).map_err(|error| reader.vouch_for(error));
        let reliance = reader.reliance(result.is_err());
        Look { result, position: reader.position(), reliance, points: reader.take_points() }
    }

    /// Makes this a stream's reader. The caller must [take its points](Self::take_points), which would otherwise leak.
    #[inline]
    pub(crate) fn growing(mut self) -> Self {
        self.points = Some(ManuallyDrop::new(Points::default()));
        self
    }

    #[inline]
    pub(crate) fn take_points(&mut self) -> Points {
        self.points.take().map(ManuallyDrop::into_inner).unwrap_or_default()
    }

    /// Whether this is a [stream](crate::StreamCodec)'s reader outside any size, so that more bytes may follow. A codec
    /// that has a quicker way than its loop with [`resume_with`](Self::resume_with) can take that way if not.
    #[inline]
    #[must_use]
    pub fn may_grow(&self) -> bool {
        self.points.is_some() && !self.edge.is_framed
    }

    /// Notes that a stream cannot go on in the list which the error comes out of.
    #[cold]
    pub(crate) fn start_over(&mut self, error: Error) -> Error {
        if let Some(points) = self.points.as_mut().filter(|_| error.needed().is_some()) {
            points.has_gap = true;
        }
        error
    }

    /// Lets a [stream](crate::StreamCodec) go on in a loop of your own, where it would otherwise decode the whole
    /// frame again each time that more bytes come.
    ///
    /// Give it the error of the item that starts at `position`, and return what it returns. If the item is only
    /// incomplete, the stream later calls `carry_on` at that position. That must pass over the rest of the loop, and
    /// call this method in its turn.
    ///
    /// ```
    /// use wire_core::{Reader, Result};
    ///
    /// /// Passes over names, up to an empty one.
    /// fn skip_names(reader: &mut Reader<'_>) -> Result<()> {
    ///     loop {
    ///         let start = reader.position();
    ///         match reader.read::<&str>() {
    ///             Ok("") => return Ok(()),
    ///             Ok(_) => {}
    ///             Err(error) => return Err(reader.resume_with(error, start, skip_names)),
    ///         }
    ///     }
    /// }
    ///
    /// assert!(skip_names(&mut Reader::new(b"\x01a\0", &wire_core::Config::new())).is_ok());
    /// ```
    #[cold]
    #[must_use]
    pub fn resume_with(
        &mut self,
        error: Error,
        position: usize,
        carry_on: impl Fn(&mut Reader<'_>) -> Result<()> + Clone + Send + Sync + 'static,
    ) -> Error {
        if let Some(points) = self.points.as_mut().filter(|_| error.needed().is_some()) {
            let origin = self.scope.start;
            points.list.push(Point {
                position,
                nesting: self.used.nesting,
                origin,
                carry_on: Box::new(carry_on),
            });
        }
        error
    }
}
