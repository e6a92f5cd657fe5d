//! Effects at a place in the world.

use wire_core::{Error, ErrorKind, Result, Str, Wire};

use super::LevelEventKind;
use crate::nbt::RawCompound;
use crate::types::ids::SignedBlock;
use crate::{BlockId, Dimension, ItemAndAux, UniqueId, Vec3};

/// Shows particles, plays a sound or changes the weather. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct LevelEvent {
    pub kind: LevelEventKind,
    /// Where it happens. The cracks of mining take the block's own coordinates, and the weather needs none.
    pub position: Vec3,
    /// Its meaning depends on the kind: a block's id, a colour or a strength. [`LevelEventKind`] gives it for the
    /// common ones.
    #[wire(varint, visit(via = SignedBlock, when = kind.has_block()))]
    #[wire(visit(via = ItemAndAux, when = kind.has_item()))]
    pub data: i32,
}

impl LevelEvent {
    /// Maps the block of a `ParticleCrackBlock`, which has a face in its top byte. An id that doesn't fit beside the
    /// face goes into the event that is only for that face.
    pub(crate) fn map_cracked_block(&mut self, map: &mut dyn FnMut(BlockId) -> BlockId) -> Result<()> {
        use LevelEventKind as Kind;
        const ID: u32 = 0x00ff_ffff;

        let data = self.data.cast_unsigned();
        let of_the_face = match data >> 24 {
            0 => Kind::ParticleCrackBlockDown,
            1 => Kind::ParticleCrackBlockUp,
            2 => Kind::ParticleCrackBlockNorth,
            3 => Kind::ParticleCrackBlockSouth,
            4 => Kind::ParticleCrackBlockWest,
            5 => Kind::ParticleCrackBlockEast,
            face => {
                let message =
                    format_args!("the top byte {face} is no face, so the block's id cannot be told from it");
                return Err(Error::new(ErrorKind::Invalid, message).within("LevelEvent.data"));
            }
        };
        let BlockId(id) = map(BlockId(data & ID));
        if id <= ID {
            self.data = (data & !ID | id).cast_signed();
        } else {
            (self.kind, self.data) = (of_the_face, id.cast_signed());
        }
        Ok(())
    }
}

/// A [`LevelEvent`] whose data is NBT. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct LevelEventGeneric {
    pub kind: LevelEventKind,
    pub data: RawCompound,
}

/// Starts a particle effect of a resource pack. Sent by the server.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SpawnParticleEffect {
    #[wire(as = u8)]
    pub dimension: Dimension,
    /// The actor that the position is relative to, or -1.
    pub actor: UniqueId,
    pub position: Vec3,
    pub name: Str,
    /// JSON.
    #[wire(optional)]
    pub molang_variables: Option<Str>,
}

impl Default for SpawnParticleEffect {
    fn default() -> Self {
        Self {
            dimension: Dimension::default(),
            actor: UniqueId(-1),
            position: Vec3::default(),
            name: Str::new(),
            molang_variables: None,
        }
    }
}
