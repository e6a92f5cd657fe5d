//! What follows a column's biomes: the border blocks and the block actors.
//!
//! Nothing marks where the biomes end, and some servers send more storages than the dimension has sub-chunks. So
//! bytes are taken for such a surplus if they are no tail as they stand, and a tail follows them.

use wire_core::encoding::{As, Seq};
use wire_core::{Error, ErrorKind, Reader, Result};

use super::biomes::read_storage;
use super::{BlockActors, Layout};
use crate::nbt::TagType;

/// The most storages that a column with a surplus may have. Game 1.18.0 sent 25 in every dimension.
const MOST_STORAGES: usize = 32;

const COMPOUND: u8 = TagType::COMPOUND.0;

/// Whether all that is left is at most a count of no border blocks. No storage but a repeat is that short.
pub(super) fn is_bare(rest: &[u8]) -> bool {
    matches!(rest, [] | [0])
}

/// Whether `rest` is bare, or has no border blocks and then a compound without a name.
pub(super) fn is_usual(rest: &[u8]) -> bool {
    is_bare(rest) || matches!(rest, [0, COMPOUND, 0, _, ..])
}

/// Reads the tail, after any surplus of biomes.
pub(super) fn read(layout: Layout, reader: &mut Reader<'_>) -> Result<(Vec<u8>, BlockActors)> {
    if let rest @ [count, places @ ..] = reader.rest()
        && !is_usual(rest)
        && !layout.has_flat_biomes()
    {
        if matches!(places.get(usize::from(*count)..), Some([] | [COMPOUND, ..]))
            && let Some(tail) = reader.attempt(read_fields)?
        {
            return Ok(tail);
        }
        pass_surplus(layout.len(), reader).map_err(|error| error.within("Column.biomes"))?;
    }
    read_fields(reader)
}

fn read_fields(reader: &mut Reader<'_>) -> Result<(Vec<u8>, BlockActors)> {
    let border_blocks = read_border_blocks(reader).map_err(|error| error.within("Column.border_blocks"))?;
    Ok((border_blocks, reader.read().map_err(|error| error.within("Column.block_actors"))?))
}

fn read_border_blocks(reader: &mut Reader<'_>) -> Result<Vec<u8>> {
    if reader.rest().is_empty() {
        reader.tolerate(reader.position(), ErrorKind::NotCanonical, "the payload ends before their count")?;
        return Ok(Vec::new());
    }
    reader.read_as::<Seq<As<u8>>, _>()
}

/// Moves past the storages that follow the `expected` ones, if there are any.
fn pass_surplus(expected: usize, reader: &mut Reader<'_>) -> Result<()> {
    let start = reader.position();
    let Some(count) = reader.attempt(|reader| count_storages(expected, reader))? else { return Ok(()) };
    let message = format_args!("{count} storages exceed the dimension's {expected}");
    reader.tolerate(start, ErrorKind::NotCanonical, message)
}

/// Reads storages up to a usual tail, and returns how many the column has in all.
fn count_storages(expected: usize, reader: &mut Reader<'_>) -> Result<usize> {
    // A 0 is more likely the count of border blocks than a header, unless another such count follows.
    let needs_count = reader.rest().starts_with(&[0]);
    for count in expected + 1..=MOST_STORAGES {
        read_storage(reader)?;
        if is_usual(reader.rest()) && !(needs_count && reader.rest().is_empty()) {
            return Ok(count);
        }
    }
    Err(Error::new(ErrorKind::Invalid, "no tail follows the storages"))
}
