//! Seeded numbers, so that every run has the same data and a branch predictor can't learn it.

use std::ops::Range;

/// SplitMix64.
pub struct Random(u64);

impl Random {
    pub fn new() -> Self {
        Self(2207)
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub fn int(&mut self, range: Range<i32>) -> i32 {
        range.start + (self.bits() % range.len() as u64) as i32
    }

    pub fn float(&mut self, range: Range<f32>) -> f32 {
        range.start + (self.bits() >> 40) as f32 / (1 << 24) as f32 * (range.end - range.start)
    }

    pub fn chance(&mut self, percent: i32) -> bool {
        self.int(0..100) < percent
    }

    pub fn maybe<T>(&mut self, percent: i32, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.chance(percent).then(|| make(self))
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.bits() as usize % choices.len()]
    }

    pub fn list<T>(&mut self, len: Range<i32>, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.int(len)).map(|_| make(self)).collect()
    }
}
