//! Checks that the output ends where its values need it to.
//!
//! Some values are told apart by where the input ends: a `rest` field takes all that is left, and a `trailing`
//! field is absent if nothing is. Bytes after those, from a later field or a list's next item, would be read as part
//! of them. So such a value notes its position in an [`End`], which is checked when the whole value or a `sized` field
//! is done.

use crate::error::{ByteCount, Site};
use crate::{Error, ErrorKind, Result};

/// What the values written so far need of the output's end. For most types it stays empty, and is optimized away.
#[derive(Clone, Copy, Debug)]
pub(crate) struct End(Option<Needs>);

#[derive(Clone, Copy, Debug, Default)]
struct Needs {
    /// The first place that no byte may follow.
    stop: Option<(Stop, Mark)>,
    /// The last place that some byte must follow, for the value there to be read at all.
    more: Option<Mark>,
}

#[derive(Clone, Copy, Debug)]
struct Mark {
    position: usize,
    site: Option<Site>,
}

/// Why no byte may follow.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stop {
    /// A value runs to the end of the input.
    Rest,
    /// A value is left unread, so its reader takes all of the input. As a target, it may lie before others.
    Unread,
    /// A variant that is tried sooner might match if other bytes followed.
    Turn,
    /// A `trailing` field is `None`.
    None,
    /// A `trailing` field is left out for another reason.
    LeftOut,
}

impl End {
    #[inline]
    pub(crate) fn anywhere() -> Self {
        Self(None)
    }

    /// Notes that no byte may follow `position`.
    #[inline]
    pub(crate) fn stop_at(&mut self, position: usize, why: Stop, site: Option<Site>) {
        self.0.get_or_insert_default().stop.get_or_insert((why, Mark { position, site }));
    }

    /// Notes that a value at `position` has no bytes, and is missed by a reader whose input ends there.
    pub(crate) fn need_more_after(&mut self, position: usize, site: Option<Site>) {
        self.0.get_or_insert_default().more = Some(Mark { position, site });
    }

    /// Names the field that was just written as the one that stopped the output, unless an earlier one has.
    #[inline]
    pub(crate) fn blame(&mut self, site: Site) {
        if let Some(Needs { stop: Some((_, mark)), .. }) = &mut self.0 {
            mark.site.get_or_insert(site);
        }
    }

    /// Whether no more bytes may be written.
    #[inline]
    pub(crate) fn is_reached(&self) -> bool {
        self.0.is_some_and(|needs| needs.stop.is_some())
    }

    /// Whether a target that ends like this must be the last.
    pub(crate) fn must_be_last(&self) -> bool {
        matches!(self.0, Some(Needs { stop: Some((why, _)), .. }) if !matches!(why, Stop::Unread))
    }

    /// Checks an output that ends at `position()`.
    #[inline]
    pub(crate) fn check(&self, position: impl FnOnce() -> usize) -> Result<()> {
        match &self.0 {
            None => Ok(()),
            Some(needs) => needs.check(position()),
        }
    }
}

impl Needs {
    #[inline]
    fn check(&self, end: usize) -> Result<()> {
        match (self.stop, self.more) {
            (Some((why, mark)), _) if mark.position != end => Err(mark.followed(why, end)),
            (_, Some(mark)) if mark.position == end => Err(mark.missed()),
            _ => Ok(()),
        }
    }
}

impl Mark {
    #[cold]
    fn followed(self, why: Stop, end: usize) -> Error {
        let count = ByteCount(end - self.position);
        match why {
            Stop::Rest | Stop::Unread => self.error(format_args!(
                "the value runs to the end of the input, so it would take in the {count} after it; put it last, \
                 or behind a size with `sized = ..`"
            )),
            Stop::Turn => self.error(format_args!(
                "with the {count} after it, the value could be read as a variant that is tried sooner"
            )),
            Stop::None => self.error(format_args!("the field must be written here, but it is `None`")),
            Stop::LeftOut => self.error(format_args!(
                "the `trailing` field is left out, so the {count} after it would be read in its place"
            )),
        }
    }

    #[cold]
    fn missed(self) -> Error {
        self.error(format_args!("the value has no bytes and comes last, so it would be read back as absent"))
    }

    fn error(self, message: core::fmt::Arguments<'_>) -> Error {
        self.site.into_iter().fold(Error::new(ErrorKind::Invalid, message).at(self.position), Error::within)
    }
}
