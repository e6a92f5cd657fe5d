//! The chunks around a player.

use bedrock_packets::terrain::NetworkChunkPublisherUpdate;
use bedrock_packets::{BlockPos, ChunkPos, Vec3};

/// How far a player sees, and from where. A [`MovingView`](crate::MovingView) follows the player from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct View {
    /// The chunk that the player is in.
    pub center: ChunkPos,
    /// In chunks.
    pub radius: u8,
    block: BlockPos,
    max_radius: u8,
}

impl View {
    /// A view from this position, whose radius a client cannot raise. It is for a program that spawns its players by
    /// itself.
    #[must_use]
    pub fn new(position: Vec3, radius: u8) -> Self {
        Self::around(block_at(position), radius)
    }

    pub(crate) fn around(block: BlockPos, radius: u8) -> Self {
        Self { center: block.chunk(), radius, block, max_radius: radius }
    }

    /// The chunks of the square that the radius spans, nearest first.
    pub fn chunks(&self) -> impl ExactSizeIterator<Item = ChunkPos> + use<> {
        let (center, span) = (self.center, -i32::from(self.radius)..=self.radius.into());
        let mut offsets: Vec<(i32, i32)> =
            span.clone().flat_map(|x| span.clone().map(move |z| (x, z))).collect();
        offsets.sort_by_key(|(x, z)| x * x + z * z);
        offsets
            .into_iter()
            .map(move |(x, z)| ChunkPos::new(center.x.wrapping_add(x), center.z.wrapping_add(z)))
    }

    /// With as much of the radius that a client asks for as it may have.
    pub(crate) fn with_radius(self, wanted: i32) -> Self {
        Self { radius: u8::try_from(wanted.max(1)).unwrap_or(u8::MAX).min(self.max_radius), ..self }
    }

    pub(crate) fn at(self, position: Vec3) -> Self {
        Self { max_radius: self.max_radius, ..Self::new(position, self.radius) }
    }

    /// As in Dragonfly, the distance is rounded.
    pub(crate) fn is_in_circle(&self, chunk: ChunkPos) -> bool {
        let [x, z] = [chunk.x.abs_diff(self.center.x), chunk.z.abs_diff(self.center.z)].map(u128::from);
        let radius = u128::from(self.radius);
        x * x + z * z <= radius * radius + radius
    }

    pub(crate) fn publisher_update(&self) -> NetworkChunkPublisherUpdate {
        NetworkChunkPublisherUpdate::default()
            .with_center(self.block)
            .with_radius(u32::from(self.radius) * 16)
    }
}

#[allow(clippy::cast_possible_truncation, reason = "it saturates, far outside any world")]
pub(crate) fn block_at(position: Vec3) -> BlockPos {
    BlockPos::from(<[f32; 3]>::from(position).map(|axis| axis.floor() as i32))
}
