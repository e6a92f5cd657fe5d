//! What to drop where a version lacks something, and how that is reported.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::Visit;
use crate::encoding::EncodeAs;
use crate::error::{Site, Step, render_path};
use crate::version::lacks;
use crate::{Config, Error, Result, Version, VersionRange};

/// A place in a value that is being fitted to a version.
#[derive(Clone, Copy)]
pub struct Fit<'a> {
    /// The version to fit it to.
    pub version: Version,
    report: &'a dyn Fn(Loss<'_>),
    /// The step that led here, and from where.
    last: Option<(Step, &'a Fit<'a>)>,
    /// Whether it lies in a list item or a `Some`, which can be dropped.
    is_optional: bool,
}

impl<'a> Fit<'a> {
    pub(super) fn new(version: Version, report: &'a dyn Fn(Loss<'_>)) -> Self {
        Self { version, report, last: None, is_optional: false }
    }

    /// Fits a field that the version has. If it `is_alone`, its struct or variant says nothing without it.
    #[inline]
    pub(crate) fn field<V: Visit>(&self, value: &mut V, is_alone: bool, site: Site) -> Result<()> {
        match value.__fit(&self.then(Step::Site(site))) {
            Ok(()) => Ok(()),
            Err(error) => self.reset(value, error, is_alone, site),
        }
    }

    /// As `field`, for one that this version writes in the encoding `E`, which may refuse some values.
    pub fn encoded<E: EncodeAs<V>, V: Visit>(&self, value: &mut V, is_alone: bool, site: Site) -> Result<()> {
        self.field(value, is_alone, site)?;
        let config = Config::new().with_version(self.version);
        match config.count(|writer| E::encode(value, writer)) {
            Ok(_) => Ok(()),
            Err(error) => self.reset(value, error.unplaced(), is_alone, site),
        }
    }

    /// Drops the value of a field that only the `versions` have.
    #[inline]
    pub fn absent<V>(
        &self,
        value: &mut V,
        (default, differs): (V, fn(&V, &V) -> bool),
        is_lossless: bool,
        versions: VersionRange,
        site: Site,
    ) -> Result<()> {
        if !differs(value, &default) {
            return Ok(());
        }
        if is_lossless && self.is_optional {
            return Err(lacks(self.version, &[versions], site));
        }
        *value = default;
        (self.report)(Loss { place: &self.then(Step::Site(site)), cause: Cause::Field(versions, site) });
        Ok(())
    }

    /// Fits a part that its holder cannot do without.
    #[inline]
    pub(super) fn item<V: Visit>(&self, value: &mut V, index: usize) -> Result<()> {
        value.__fit(&self.then(Step::Item(index))).map_err(|error| error.within_item(index))
    }

    /// Fits a list's item or, with no index, the inside of a `Some`. Tells whether it stays.
    #[inline]
    pub(super) fn keeps<V: Visit>(&self, value: &mut V, index: Option<usize>) -> bool {
        let place = Fit { is_optional: true, ..index.map_or(*self, |index| self.then(Step::Item(index))) };
        value.__fit(&place).map_err(|error| place.dropped(&error)).is_ok()
    }

    #[cold]
    fn reset<V: Visit>(&self, value: &mut V, error: Error, is_alone: bool, site: Site) -> Result<()> {
        let place = self.then(Step::Site(site));
        if self.is_optional || is_alone || !value.__reset() || value.__fit(&place).is_err() {
            return Err(error.within(site));
        }
        place.dropped(&error);
        Ok(())
    }

    #[cold]
    fn dropped(&self, cause: &Error) {
        (self.report)(Loss { place: self, cause: Cause::Error(cause) });
    }

    #[inline]
    fn then(&self, step: Step) -> Fit<'_> {
        Fit { last: Some((step, self)), ..*self }
    }

    /// Innermost first.
    fn steps(&self) -> impl Iterator<Item = Step> {
        core::iter::successors(self.last, |(_, outer)| outer.last).map(|(step, _)| step)
    }
}

impl fmt::Debug for Fit<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fit").field("version", &self.version).finish_non_exhaustive()
    }
}

/// A part that [`fit`](super::fit()) dropped. It prints as `dropped PATH: CAUSE`.
///
/// Its text is made only when it is asked for. To keep one, turn it into an [`Error`], whose path goes on to what the
/// version lacks.
#[derive(Clone, Copy)]
pub struct Loss<'a> {
    place: &'a Fit<'a>,
    cause: Cause<'a>,
}

#[derive(Clone, Copy)]
enum Cause<'a> {
    /// The part is a field that only these versions have.
    Field(VersionRange, Site),
    /// Its path starts inside the part.
    Error(&'a Error),
}

impl Loss<'_> {
    /// The way to what was dropped, such as `Pizza.toppings[1]`. An index counts the items that were dropped too.
    #[must_use]
    pub fn path(&self) -> String {
        render_path(Vec::from_iter(self.place.steps()).into_iter().rev())
    }
}

impl From<Loss<'_>> for Error {
    fn from(Loss { place, cause }: Loss<'_>) -> Self {
        match cause {
            // The error has the last step already.
            Cause::Field(versions, site) => {
                lacks(place.version, &[versions], site).within_steps(place.steps().skip(1))
            }
            Cause::Error(error) => error.clone().within_steps(place.steps()),
        }
    }
}

impl fmt::Display for Loss<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "dropped {}: {}", self.path(), Error::from(*self).message())
    }
}

impl fmt::Debug for Loss<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Loss({self})")
    }
}
