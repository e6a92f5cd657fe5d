//! Variants that are tried in turn, and the `when` of a variant.

use super::constant::Constant;
use super::read::place;
use super::reread::{Watch, Written};
use crate::encoding::Order;
pub use crate::encoding::turns::{Turn, Turns};
use crate::error::Site;
use crate::read::edge::Reliance;
use crate::write::Findings;
use crate::write::end::Stop;
use crate::{Config, Error, ErrorKind, Reader, Result, Writer};

/// Refuses a variant at `position` unless its `when` holds.
#[inline]
pub fn guard(holds: bool, condition: &str, position: usize, site: Site) -> Result<()> {
    #[cold]
    fn refusal(condition: &str) -> Error {
        Error::new(ErrorKind::Invalid, format_args!("the variant exists only when `{condition}`"))
    }

    if holds { Ok(()) } else { Err(place(refusal(condition), position, site)) }
}

/// The `size` of a constant, if that never varies and the input starts with as many other bytes.
#[inline]
pub fn mismatch<E: Constant<T, ()>, T, O: Order>(
    value: T,
    size: (usize, bool),
    input: &[u8],
) -> Option<usize> {
    let (len, is_fixed) = size;
    let found = input.get(..len).filter(|_| is_fixed)?;
    E::skip::<O>(value, (), found, &mut Reader::new(found, &Config::new())).is_none().then_some(len)
}

/// Whether each of the first `count` variants starts with a constant that was not written since `watch` began.
#[inline]
pub fn all_mismatch<T: Turns, O: Order>(count: i128, watch: Watch, writer: &mut Writer<'_>) -> bool {
    let written = writer.cursor.written_from(watch.start());
    written.is_some_and(|written| (0..count).all(|turn| T::mismatch::<O>(turn, written).is_some()))
}

/// Reads one variant, and drops it.
type Try<'a> = &'a dyn Fn(Turn, &mut Reader<'_>) -> Result<()>;

/// What came of trying a variant on bytes that were written for another.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    /// It fails, whatever follows those bytes.
    Fails,
    /// It fails if nothing follows them.
    RunsOut,
    /// Its offsets lead out of those bytes.
    Unknown,
    Matches,
}

/// Checks that a decoder won't take what has been written since `watch` began for one of the `earlier` variants.
///
/// Those bytes nearly always tell. If not, a later pass tries the variant on all the bytes that follow them.
pub fn rule_out(
    earlier: &[&str],
    watch: Watch,
    writer: &mut Writer<'_>,
    found: Findings<'_>,
    site: Site,
    read: Try<'_>,
) -> Result<()> {
    let written = watch.written(None, writer)?.within_limits();
    for (turn, name) in (0..).map(Turn).zip(earlier) {
        let own = verdict(&written, turn, read)?;
        let with_later = match own {
            Verdict::RunsOut | Verdict::Unknown => {
                verdict(&watch.in_image(writer)?.within_limits(), turn, read)?
            }
            Verdict::Fails | Verdict::Matches => own,
        };
        match (own, with_later) {
            (_, Verdict::Fails) => {}
            (_, Verdict::RunsOut | Verdict::Unknown) => writer.layout(|layout| layout.takes_rest = true)?,
            // A size around the value may still keep the later bytes from the decoder.
            (Verdict::RunsOut, Verdict::Matches) => {
                found.note_end(|end| end.stop_at(writer.position(), Stop::Turn, Some(site)));
            }
            (_, Verdict::Matches) => {
                let message = format_args!("the value would be read as `{name}`, which is tried sooner");
                return Err(place(Error::new(ErrorKind::Invalid, message), watch.start(), site));
            }
        }
    }
    Ok(())
}

fn verdict(written: &Written, turn: Turn, read: Try<'_>) -> Result<Verdict> {
    let verdict = written.read(|_, reader| {
        let failure = reader.try_to_read(false, |reader| read(turn, reader))?.err();
        Ok(Some(match failure {
            _ if reader.edge.lacked_scope => Verdict::Unknown,
            None => Verdict::Matches,
            Some(_) if reader.reliance(true) == Reliance::None => Verdict::Fails,
            Some(_) => Verdict::RunsOut,
        }))
    });
    // Without the bytes there is another pass, which will tell.
    Ok(verdict?.unwrap_or(Verdict::Fails))
}
