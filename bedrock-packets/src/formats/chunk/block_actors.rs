//! The NBT of signs, chests and the like.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use wire_core::{Decode, Encode, ErrorKind, Reader, Result, Str, Writer};

use crate::BlockPos;
use crate::nbt::{Compound, Flavor};

/// A block actor, with the name of its root.
type Named = (Str, Compound);

/// Tells block actors apart. A later one has a higher number.
type Serial = u64;

/// What one block actor is charged for its place in the two trees, whose nodes may be less than half full.
const ENTRY_SIZE: usize = 3 * size_of::<((Serial, Named), ([i32; 3], Serial))>();

/// The block actors of a column or a sub-chunk. Each has its position in the world as the Ints `x`, `y` and `z`.
/// Of several at one position, the last counts.
///
/// Finding, adding or removing one takes logarithmic time. Decoding takes all the bytes left.
#[derive(Clone, Default)]
pub struct BlockActors {
    actors: BTreeMap<Serial, Named>,
    /// The position of each that has one, except for `lent`.
    positions: BTreeSet<([i32; 3], Serial)>,
    /// The one that `get_mut` last returned. The caller may have changed its position.
    lent: Option<Serial>,
}

impl BlockActors {
    /// No block actors.
    #[must_use]
    pub const fn new() -> Self {
        Self { actors: BTreeMap::new(), positions: BTreeSet::new(), lent: None }
    }

    /// How many there are.
    #[must_use]
    pub fn len(&self) -> usize {
        self.actors.len()
    }

    /// Whether there are none.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.actors.is_empty()
    }

    /// All of them, in the order of the wire.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Compound> {
        self.actors.values().map(|(_, actor)| actor)
    }

    /// The one at a position in the world.
    #[must_use]
    pub fn get(&self, pos: impl Into<BlockPos>) -> Option<&Compound> {
        self.actors.get(&self.find(key(pos.into()))?).map(|(_, actor)| actor)
    }

    /// The one at a position in the world, to change it.
    #[must_use]
    pub fn get_mut(&mut self, pos: impl Into<BlockPos>) -> Option<&mut Compound> {
        self.lent = self.unlist(key(pos.into()));
        self.actors.get_mut(&self.lent?).map(|(_, actor)| actor)
    }

    /// Writes a position in the world into `actor` and adds it. Returns the one that was there.
    pub fn insert(&mut self, pos: impl Into<BlockPos>, actor: Compound) -> Option<Compound> {
        let pos = pos.into();
        let old = self.remove(pos);
        self.push((Str::new(), actor.with("x", pos.x).with("y", pos.y).with("z", pos.z)));
        old
    }

    /// Removes the one at a position in the world.
    pub fn remove(&mut self, pos: impl Into<BlockPos>) -> Option<Compound> {
        let (pos, mut last) = (key(pos.into()), None);
        while let Some(serial) = self.unlist(pos) {
            last = last.or(self.actors.remove(&serial));
        }
        last.map(|(_, actor)| actor)
    }

    fn push(&mut self, actor: Named) {
        let serial = self.actors.last_key_value().map_or(0, |(last, _)| last + 1);
        self.actors.insert(serial, actor);
        self.list(serial);
    }

    /// The last one at `pos`.
    fn find(&self, pos: [i32; 3]) -> Option<Serial> {
        let listed =
            self.positions.range((pos, 0)..=(pos, Serial::MAX)).next_back().map(|(_, serial)| *serial);
        listed.max(self.lent.filter(|lent| self.position(*lent) == Some(pos)))
    }

    fn list(&mut self, serial: Serial) {
        self.positions.extend(self.position(serial).map(|pos| (pos, serial)));
    }

    /// Takes the last one at `pos` out of `positions`, after putting back the one that was lent.
    fn unlist(&mut self, pos: [i32; 3]) -> Option<Serial> {
        if let Some(lent) = self.lent.take() {
            self.list(lent);
        }
        let serial = self.find(pos)?;
        self.positions.remove(&(pos, serial));
        Some(serial)
    }

    fn position(&self, serial: Serial) -> Option<[i32; 3]> {
        let (_, actor) = self.actors.get(&serial)?;
        Some([actor.get_int("x")?, actor.get_int("y")?, actor.get_int("z")?])
    }
}

fn key(pos: BlockPos) -> [i32; 3] {
    [pos.x, pos.y, pos.z]
}

/// Takes compounds that already hold their positions.
impl FromIterator<Compound> for BlockActors {
    fn from_iter<I: IntoIterator<Item = Compound>>(actors: I) -> Self {
        let mut all = Self::new();
        actors.into_iter().for_each(|actor| all.push((Str::new(), actor)));
        all
    }
}

impl Encode for BlockActors {
    fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
        self.actors.values().enumerate().try_for_each(|(index, (name, actor))| {
            Flavor::Network.write_named(name, actor, writer).map_err(|error| error.within_item(index))
        })
    }
}

impl Decode<'_> for BlockActors {
    fn decode(reader: &mut Reader<'_>) -> Result<Self> {
        let mut actors = Self::new();
        while let [tag_type, ..] = *reader.rest() {
            if tag_type == 0 {
                reader.tolerate(
                    reader.position(),
                    ErrorKind::NotCanonical,
                    "a lone End among block actors",
                )?;
                reader.read_bytes(1)?;
                continue;
            }
            let actor = Flavor::Network.read_named(reader);
            let actor = actor.map_err(|error| error.within_item(actors.len()).within("BlockActors"))?;
            // The first allocates a whole node of each tree.
            reader.charge(if actors.is_empty() { 4 * ENTRY_SIZE } else { ENTRY_SIZE })?;
            actors.push(actor);
        }
        Ok(actors)
    }
}

impl PartialEq for BlockActors {
    fn eq(&self, other: &Self) -> bool {
        self.actors.values().eq(other.actors.values())
    }
}

impl fmt::Debug for BlockActors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BlockActors").field("actors", &self.actors.values()).finish()
    }
}
