//! What the three codecs call for a field's `rule`.

use core::any::Any;
use core::fmt::Display;

use crate::error::Site;
use crate::{Error, ErrorKind, Reader, Result, Writer};

/// What the expression of a `rule` gives.
#[diagnostic::on_unimplemented(
    message = "a `rule` must give a `bool` or a `Result<(), impl Display>`, not `{Self}`",
    label = "gives `{Self}`",
    note = "the error says what is wrong with the value, as in `Err(format!(\"{{size}} is odd\"))`"
)]
pub trait Ruling {
    /// `text` is the expression as it was written.
    fn ruling(self, text: &str) -> Result<()>;
}

#[diagnostic::do_not_recommend]
impl Ruling for bool {
    #[inline]
    fn ruling(self, text: &str) -> Result<()> {
        if self {
            Ok(())
        } else {
            Err(Error::new(ErrorKind::OutOfBounds, format_args!("`{text}` doesn't hold")))
        }
    }
}

#[diagnostic::do_not_recommend]
impl<E: Display + 'static> Ruling for Result<(), E> {
    #[inline]
    fn ruling(self, _: &str) -> Result<()> {
        #[cold]
        fn to_error<E: Display + 'static>(reason: &E) -> Error {
            let own = <dyn Any>::downcast_ref::<Error>(reason).cloned();
            own.unwrap_or_else(|| Error::new(ErrorKind::OutOfBounds, reason))
        }

        self.map_err(|reason| to_error(&reason))
    }
}

/// Whether the decoder that has this reader evaluates the rules of `advisory` types.
#[inline]
#[must_use]
pub fn is_checking_input(reader: &Reader<'_>) -> bool {
    reader.config().is_checking()
}

/// Whether the encoder that has this writer evaluates the rules of `advisory` types.
#[inline]
#[must_use]
pub fn is_checking_output(writer: &Writer<'_>) -> bool {
    writer.is_checking()
}

/// Reports the ruling on a field that was read at `start`.
#[inline]
pub fn read(ruling: Result<()>, start: usize, reader: &mut Reader<'_>, site: Site) -> Result<()> {
    ruling.or_else(|error| reader.out_of_bounds(broken(error, start, site)))
}

/// Reports the ruling on a field that is written at `start`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write(ruling: Result<()>, start: usize, writer: &Writer<'_>, site: Site) -> Result<()> {
    match ruling {
        Err(error) if !writer.take_excuse() => Err(broken(error, start, site)),
        _ => Ok(()),
    }
}

#[cold]
fn broken(error: Error, start: usize, site: Site) -> Error {
    error.with_kind(ErrorKind::OutOfBounds).unplaced().at(start).within(site)
}
