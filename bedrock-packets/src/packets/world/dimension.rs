//! Dimensions, and places in them.

use uuid::Uuid;
use wire_core::encoding::{DecodeAs, DescribeAs, EncodeAs};
use wire_core::schema::Schema;
use wire_core::{Describe, Reader, Result, Str, Wire, Writer};

use super::Generator;
use crate::encoding::UuidHalves;
use crate::nbt::RawNbt;
use crate::{BlockPos, Dimension, Vec3};

/// Moves the player to another dimension, behind a loading screen. Sent by the server.
///
/// The server follows it with chunks and a `PlayerAction` of the kind `ChangeDimensionAck`. The client sends the same
/// action when it has arrived.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ChangeDimension {
    /// It must differ from the one that the player is in, or the loading screen never ends.
    pub dimension: Dimension,
    /// Where the player's eyes will be, 1.62 above the feet.
    pub position: Vec3,
    /// Whether it happens because the player died.
    pub respawn: bool,
    /// The client repeats it in `ServerboundLoadingScreen` as the screen opens and closes. Count up, so that no two
    /// screens share an id.
    #[wire(optional)]
    pub loading_screen_id: Option<u32>,
}

/// Defines dimensions by name, or changes the game's own. Sent by the server before `StartGame`.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct DimensionData {
    pub definitions: Vec<(Str, DimensionDefinition)>,
}

/// The shape of a dimension.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct DimensionDefinition {
    #[wire(case(until = 2193, with = TopThenBottom))]
    pub heights: Heights,
    pub generator: Generator,
    pub dimension: Dimension,
    #[wire(with = UuidHalves, visit(skip))]
    pub pack: Uuid,
    #[wire(since = 2193)]
    pub default_biome: Str,
    #[wire(varint, since = 2207, default = CLOUD_HEIGHT)]
    pub cloud_height: i32,
    #[wire(since = 2207, default = true)]
    pub render_clouds: bool,
}

const CLOUD_HEIGHT: i32 = 192;

impl Default for DimensionDefinition {
    fn default() -> Self {
        Self {
            heights: Heights { min_y: -64, height: 384 },
            generator: Generator::Overworld,
            dimension: Dimension::OVERWORLD,
            pack: Uuid::nil(),
            default_biome: Str::new(),
            cloud_height: CLOUD_HEIGHT,
            render_clouds: true,
        }
    }
}

/// The heights at which a dimension has blocks. Before 2193 the wire has the top in place of the height; it is
/// converted both ways.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, visit)]
pub struct Heights {
    /// The lowest block.
    #[wire(varint)]
    pub min_y: i32,
    /// How many blocks there are from there up. It is wide enough for any top and bottom.
    #[wire(as = varint)]
    pub height: i64,
}

/// The heights at which a dimension has blocks, as the first one above them and the lowest.
#[derive(Wire)]
#[wire(le)]
struct TopThenBottom {
    #[wire(as = varint)]
    max_y: i64,
    #[wire(varint)]
    min_y: i32,
}

impl EncodeAs<Heights> for TopThenBottom {
    fn encode(&Heights { min_y, height }: &Heights, writer: &mut Writer<'_>) -> Result<()> {
        writer.write(&Self { max_y: height.saturating_add(min_y.into()), min_y })
    }
}

impl DecodeAs<'_, Heights> for TopThenBottom {
    fn decode(reader: &mut Reader<'_>) -> Result<Heights> {
        let Self { max_y, min_y } = reader.read()?;
        Ok(Heights { min_y, height: max_y - i64::from(min_y) })
    }
}

impl DescribeAs<Heights> for TopThenBottom {
    const SCHEMA: &'static Schema = <Self as Describe>::SCHEMA;
}

/// Defines a box of the world with properties of its own, such as fog. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct AddVolumeEntity {
    #[wire(varuint)]
    pub id: u32,
    pub components: RawNbt,
    #[wire(range = 1..)]
    pub identifier: Str,
    #[wire(range = 1..)]
    pub name: Str,
    pub min: BlockPos,
    pub max: BlockPos,
    pub dimension: Dimension,
    pub engine_version: Str,
}

/// Removes what [`AddVolumeEntity`] defined. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct RemoveVolumeEntity {
    #[wire(varuint)]
    pub id: u32,
    pub dimension: Dimension,
}

/// Asks where a lodestone compass points. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct PositionTrackingDBClientRequest {
    pub action: TrackingRequest,
    #[wire(varint)]
    pub id: i32,
}

/// What a client asks of a tracked position.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum TrackingRequest {
    #[default]
    #[wire(tag = 0)]
    Query,
    #[wire(other)]
    Other(u8),
}

/// Says where a lodestone compass points, or that its lodestone is gone. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct PositionTrackingDBServerBroadcast {
    pub action: TrackingUpdate,
    #[wire(varint)]
    pub id: i32,
    pub data: RawNbt,
}

/// What became of a tracked position.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum TrackingUpdate {
    #[default]
    #[wire(tag = 0)]
    Update,
    #[wire(tag = 1)]
    Destroy,
    #[wire(tag = 2)]
    NotFound,
    #[wire(other)]
    Other(u8),
}
