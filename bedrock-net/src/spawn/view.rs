//! The chunks around a player.

use bedrock_packets::ChunkPos;

/// How far a player sees, and from where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct View {
    /// The chunk that the player is in.
    pub center: ChunkPos,
    /// In chunks.
    pub radius: u8,
}

impl View {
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
}
