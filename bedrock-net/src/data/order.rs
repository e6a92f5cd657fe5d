//! The order in which the game numbers its block states.

use super::BlockState;

/// The game sorts its blocks by a hash of their names, and keeps each block's states in their own order.
#[derive(Clone)]
pub(super) struct Order {
    /// For each index, the state's place among those that were added.
    pub(super) places: Vec<usize>,
    /// For each such place, the index.
    pub(super) indexes: Vec<u32>,
}

impl Order {
    pub(super) fn of(states: &[BlockState]) -> Self {
        let mut places = Vec::from_iter(0..states.len());
        places.sort_by_cached_key(|place| states.get(*place).map(|state| fnv1(&state.name)));
        let mut indexes = vec![0; states.len()];
        for (index, place) in (0..).zip(&places) {
            if let Some(slot) = indexes.get_mut(*place) {
                *slot = index;
            }
        }
        Self { places, indexes }
    }
}

/// FNV-1 of 64 bits. Unlike the FNV-1a of a state's hash, it multiplies before it mixes each byte in.
fn fnv1(name: &str) -> u64 {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x100_0000_01b3;

    name.bytes().fold(OFFSET_BASIS, |hash, byte| hash.wrapping_mul(PRIME) ^ u64::from(byte))
}
