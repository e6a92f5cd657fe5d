//! The NBT of signs, chests and the like.

use wire_core::{Decode, Encode, ErrorKind, Reader, Result, Str, Writer};

use crate::BlockPos;
use crate::nbt::budget::push_charged;
use crate::nbt::{Compound, Flavor};

/// The block actors of a column or a sub-chunk. Each has its position in the world as the Ints `x`, `y` and `z`.
///
/// Decoding takes all the bytes left.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BlockActors {
    /// Each with the name of its root.
    actors: Vec<(Str, Compound)>,
}

impl BlockActors {
    /// No block actors.
    #[must_use]
    pub const fn new() -> Self {
        Self { actors: Vec::new() }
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
        self.actors.iter().map(|(_, actor)| actor)
    }

    /// The one at a position in the world.
    #[must_use]
    pub fn get(&self, pos: impl Into<BlockPos>) -> Option<&Compound> {
        let pos = Some(pos.into());
        self.actors.iter().map(|(_, actor)| actor).rfind(|actor| position(actor) == pos)
    }

    /// The one at a position in the world, to change it.
    #[must_use]
    pub fn get_mut(&mut self, pos: impl Into<BlockPos>) -> Option<&mut Compound> {
        let pos = Some(pos.into());
        self.actors.iter_mut().map(|(_, actor)| actor).rfind(|actor| position(actor) == pos)
    }

    /// Writes a position in the world into `actor` and adds it. Returns the one that was there.
    pub fn insert(&mut self, pos: impl Into<BlockPos>, actor: Compound) -> Option<Compound> {
        let pos = pos.into();
        let old = self.remove(pos);
        self.actors.push((Str::new(), actor.with("x", pos.x).with("y", pos.y).with("z", pos.z)));
        old
    }

    /// Removes the one at a position in the world.
    pub fn remove(&mut self, pos: impl Into<BlockPos>) -> Option<Compound> {
        let pos = Some(pos.into());
        self.actors.extract_if(.., |(_, actor)| position(actor) == pos).last().map(|(_, actor)| actor)
    }
}

fn position(actor: &Compound) -> Option<BlockPos> {
    Some(BlockPos::new(actor.get_int("x")?, actor.get_int("y")?, actor.get_int("z")?))
}

/// Takes compounds that already hold their positions.
impl FromIterator<Compound> for BlockActors {
    fn from_iter<I: IntoIterator<Item = Compound>>(actors: I) -> Self {
        Self { actors: actors.into_iter().map(|actor| (Str::new(), actor)).collect() }
    }
}

impl Encode for BlockActors {
    fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
        self.actors.iter().enumerate().try_for_each(|(index, (name, actor))| {
            Flavor::Network.write_named(name, actor, writer).map_err(|error| error.within_item(index))
        })
    }
}

impl Decode<'_> for BlockActors {
    fn decode(reader: &mut Reader<'_>) -> Result<Self> {
        let mut actors = Vec::new();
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
            push_charged(&mut actors, actor, reader)?;
        }
        Ok(Self { actors })
    }
}
