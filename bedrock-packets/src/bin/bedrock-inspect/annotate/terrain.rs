//! Finds what each payload of terrain holds. The decoders in `chunk` judge it, and `chunk_view` shows it.

use bedrock_packets::chunk::{
    BiomeId, Biomes, BlockActors, Column, Layout, Section, Storage, SubChunkPayload,
};
use bedrock_packets::terrain::{LevelChunk, SubChunk};
use bedrock_packets::wire_core::encoding::{As, Seq};
use bedrock_packets::wire_core::inspect::{Dump, Input};
use bedrock_packets::wire_core::{Config, Reader};
use bedrock_packets::{BlockId, Dimension, Result};

use super::chunk_view::{self as view, BiomeForm, SAME_AS_BELOW};

/// The most sub-chunks that a dimension can have.
const MAX_HEIGHT: u16 = 256;

/// A payload, to be read as often as it takes.
#[derive(Clone, Copy)]
struct Payload<'a> {
    bytes: &'a [u8],
    offset: usize,
    config: &'a Config,
}

impl<'a> Payload<'a> {
    fn left_in(reader: &Reader<'a>, config: &'a Config) -> Self {
        Self { bytes: reader.rest(), offset: reader.position(), config }
    }

    fn reader(self) -> Reader<'a> {
        Reader::new(self.bytes, self.config).with_offset(self.offset)
    }

    /// Whether `read` takes it all.
    fn check<T>(self, read: impl FnOnce(&mut Reader<'a>) -> Result<T>) -> Result<()> {
        let mut reader = self.reader();
        read(&mut reader).and_then(|_| reader.expect_end()).map_err(|error| error.at(reader.position()))
    }
}

/// Runs `open` on each payload, with its number among those of the packet.
fn open_each<'de>(
    dump: Dump<'de>,
    config: &Config,
    mut open: impl FnMut(usize, Payload<'_>, &mut Input<'de>) -> Result<()>,
) -> Dump<'de> {
    let mut count = 0;
    dump.with_contents(|leaf, input| {
        if !leaf.path().ends_with(".payload") {
            return Ok(());
        }
        count += 1;
        open(count - 1, Payload::left_in(input.reader(), config), input)
    })
}

pub(super) fn level_chunk<'de>(dump: Dump<'de>, chunk: &LevelChunk, config: &Config) -> Dump<'de> {
    // What the payload of an update holds isn't known.
    if chunk.is_biome_update {
        return dump;
    }
    open_each(dump, config, |_, payload, input| {
        let opened = if chunk.cache_enabled { cached(payload, input) } else { column(chunk, payload, input) };
        opened.map_err(|error| error.within("LevelChunk.payload"))
    })
}

fn cached(payload: Payload<'_>, input: &mut Input<'_>) -> Result<()> {
    if payload.bytes.is_empty() {
        return Ok(());
    }
    let verdict = payload.check(|reader| {
        reader.read_as::<Seq<As<u8>>, Vec<u8>>().map_err(|error| error.within("Column.border_blocks"))?;
        reader.read::<BlockActors>().map_err(|error| error.within("Column.block_actors"))
    });
    verdict.and(view::tail(input))
}

fn column(chunk: &LevelChunk, payload: Payload<'_>, input: &mut Input<'_>) -> Result<()> {
    let count = if chunk.request_limit.is_some() { 0 } else { chunk.sub_chunk_count as usize };
    let mut reader = payload.reader();
    let verdict = (0..count).try_for_each(|index| {
        let section = reader.read::<Section>().map(drop);
        section.map_err(|error| error.within_item(index).within("Column.sections"))
    });
    verdict.and(view::sections(count, input))?;
    let (form, verdict) = choose_biomes(chunk.dimension, Payload::left_in(&reader, payload.config));
    verdict.and(view::biomes(form, input).and_then(|()| view::tail(input)))
}

/// Only earlier packets tell a dimension's height, and whether its biomes are flat. So this takes the first form that
/// fits what follows the sub-chunks, or else the height that gets furthest.
fn choose_biomes(dimension: Dimension, rest: Payload<'_>) -> (BiomeForm, Result<()>) {
    let check = |form| {
        let height = if let BiomeForm::Storages(height) = form { i32::from(height.max(1)) } else { 1 };
        let layout =
            Layout::new(-2048..height * 16 - 2048, BlockId(0))?.with_flat_biomes(form == BiomeForm::Flat);
        rest.check(|reader| Column::read(reader, 0, layout))
    };
    let usual = match dimension {
        Dimension::NETHER => 8,
        Dimension::END => 16,
        _ => 24,
    };
    let [counted, usual, flat] =
        [BiomeForm::Storages(count_storages(rest)), BiomeForm::Storages(usual), BiomeForm::Flat]
            .map(|form| (form, check(form)));
    let best = if counted.1.is_ok() || reach(&counted.1) > reach(&usual.1) { counted } else { usual };
    if best.1.is_err() && flat.1.is_ok() { flat } else { best }
}

/// How far a decoder got.
fn reach(verdict: &Result<()>) -> usize {
    verdict.as_ref().map_or_else(|error| error.offset().unwrap_or(0), |()| usize::MAX)
}

/// How many storages of biomes can be read before something that looks like the end of a column.
fn count_storages(payload: Payload<'_>) -> u16 {
    let mut reader = payload.reader();
    let mut has_storage = || match reader.rest() {
        rest if view::is_tail(rest) => false,
        [header, ..] if header | 1 == SAME_AS_BELOW => reader.read::<u8>().is_ok(),
        _ => reader.read::<Storage<BiomeId>>().is_ok(),
    };
    (0..MAX_HEIGHT).find(|_| !has_storage()).unwrap_or(MAX_HEIGHT)
}

pub(super) fn sub_chunk<'de>(dump: Dump<'de>, chunk: &SubChunk, config: &Config) -> Dump<'de> {
    let mut indices =
        (0..).zip(&chunk.entries).filter_map(|(index, entry)| entry.payload.as_ref().and(Some(index)));
    open_each(dump, config, |_, payload, input| {
        #[expect(clippy::expect_used, reason = "the dump and the packet were read from the same bytes")]
        let index = indices.next().expect("each payload of the dump is that of an entry");
        let opened = match payload.bytes {
            [] => Ok(()),
            _ if chunk.cache_enabled => {
                payload.check(Reader::read::<BlockActors>).and(view::block_actors(input))
            }
            _ => {
                let shown = input.field("section", view::section).and_then(|()| view::block_actors(input));
                payload.check(Reader::read::<SubChunkPayload>).and(shown)
            }
        };
        opened.map_err(|error| {
            error.within("SubChunkEntry.payload").within_item(index).within("SubChunk.entries")
        })
    })
}

/// A blob doesn't say whether it holds a sub-chunk or biomes.
pub(super) fn blobs<'de>(dump: Dump<'de>, config: &Config) -> Dump<'de> {
    open_each(dump, config, |index, payload, input| {
        let opened = match (payload.check(Reader::read::<Section>), payload.check(Reader::read::<Biomes>)) {
            (Err(_), Err(_)) if payload.bytes.len() == view::FLAT_LEN => view::biomes(BiomeForm::Flat, input),
            (section, biomes) if reach(&section) >= reach(&biomes) => {
                section.and(input.field("section", view::section))
            }
            (_, biomes) => biomes.and(view::biomes(BiomeForm::Storages(MAX_HEIGHT), input)),
        };
        let place = "ClientCacheMissResponse.blobs";
        opened.map_err(|error| error.within("CacheBlob.payload").within_item(index).within(place))
    })
}
