//! A palette, and an index into it for each cell of a sub-chunk.

use std::fmt;

use wire_core::encoding::{As, VarInt};
use wire_core::{Decode, Encode, Error, ErrorKind, Reader, Result, Writer};

use super::BiomeId;
use super::indices::{CELLS, Indices, WIDTHS};
use crate::nbt::Flavor;
use crate::nbt::budget::reserve_charged;
use crate::types::assured;
use crate::{BlockId, BlockPos};

/// What a [`Storage`] can hold: [`BlockId`] or [`BiomeId`]. It cannot be implemented elsewhere.
pub trait PaletteId: Copy + Eq + Default + sealed::Number {}

mod sealed {
    pub trait Number {
        fn from_wire(number: i32) -> Self;
        fn to_wire(self) -> i32;
    }
}

impl PaletteId for BlockId {}
impl PaletteId for BiomeId {}

impl sealed::Number for BlockId {
    fn from_wire(number: i32) -> Self {
        Self(number.cast_unsigned())
    }

    fn to_wire(self) -> i32 {
        self.0.cast_signed()
    }
}

impl sealed::Number for BiomeId {
    fn from_wire(number: i32) -> Self {
        Self(number)
    }

    fn to_wire(self) -> i32 {
        self.0
    }
}

/// The low bit of the header: the palette holds numbers. On disk it is clear, and the palette holds NBT.
const NUMBERS: u8 = 1;

/// A block or a biome for each of 16 by 16 by 16 cells.
///
/// It is written with the width and the palette that it was read with. Two are equal if their cells are.
#[derive(Clone)]
pub struct Storage<T> {
    /// Each is below the palette's length.
    indices: Indices,
    palette: Vec<T>,
    /// How many cells refer to each entry. It is empty until a full palette has to take a new value.
    uses: Vec<u16>,
}

impl<T: PaletteId> Storage<T> {
    /// The same value in every cell, which takes no bits.
    #[must_use]
    pub fn filled(value: T) -> Self {
        Self::new(Indices::for_palette(1), vec![value])
    }

    /// The value at the low four bits of each coordinate.
    #[inline]
    #[must_use]
    pub fn get(&self, pos: impl Into<BlockPos>) -> T {
        self.cell(cell_of(pos.into()))
    }

    /// Sets the value at the low four bits of each coordinate. In a full palette a new value takes the place of an
    /// unused one, and the indices widen if there is none.
    #[inline]
    pub fn set(&mut self, pos: impl Into<BlockPos>, value: T) {
        let cell = cell_of(pos.into());
        let index =
            self.palette.iter().position(|entry| *entry == value).unwrap_or_else(|| self.add(value, cell));
        if !self.uses.is_empty() {
            self.count(self.indices.get(cell), -1);
            self.count(index, 1);
        }
        self.indices.set(cell, index);
    }

    /// The values of all cells in the order of the wire: y changes fastest, then z, then x.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = T> {
        (0..CELLS).map(|cell| self.cell(cell))
    }

    /// The values that cells can refer to. Some may be unused.
    #[must_use]
    pub fn palette(&self) -> &[T] {
        &self.palette
    }

    /// The bits that a cell takes: 0 to 6, 8 or 16.
    #[must_use]
    pub fn bits(&self) -> u8 {
        self.indices.bits()
    }

    /// Drops the palette's unused entries, and narrows the indices to fit.
    pub fn compact(&mut self) {
        self.repack(0);
    }

    pub(super) fn new(indices: Indices, palette: Vec<T>) -> Self {
        Self { indices, palette, uses: Vec::new() }
    }

    #[inline]
    fn cell(&self, cell: usize) -> T {
        assured(self.palette.get(self.indices.get(cell))).copied().unwrap_or_default()
    }

    /// Puts a value that `cell` is about to get into the palette, and returns its index.
    fn add(&mut self, value: T, cell: usize) -> usize {
        if self.palette.len() == self.indices.capacity() {
            if let Some(index) = self.find_spare(cell)
                && let Some(entry) = assured(self.palette.get_mut(index))
            {
                *entry = value;
                return index;
            }
            self.repack(1);
        }
        self.palette.push(value);
        self.palette.len() - 1
    }

    /// An entry that no cell but `cell` refers to.
    fn find_spare(&mut self, cell: usize) -> Option<usize> {
        if self.uses.is_empty() {
            self.uses = vec![0; self.palette.len()];
            (0..CELLS).for_each(|cell| self.count(self.indices.get(cell), 1));
        }
        let own = self.indices.get(cell);
        // An entry that is unused already goes first, so that a cell can change back without a new one.
        self.uses.iter().position(|uses| *uses == 0).or((self.uses.get(own) == Some(&1)).then_some(own))
    }

    #[inline]
    fn count(&mut self, index: usize, change: i16) {
        if let Some(uses) = assured(self.uses.get_mut(index)) {
            *uses = uses.wrapping_add_signed(change);
        }
    }

    /// Keeps the entries in use, at the least width that has room for `more`.
    fn repack(&mut self, more: usize) {
        let mut new_index = vec![None; self.palette.len()];
        let mut palette = Vec::new();
        for cell in 0..CELLS {
            if let Some(slot @ None) = assured(new_index.get_mut(self.indices.get(cell))) {
                *slot = Some(palette.len());
                palette.push(self.cell(cell));
            }
        }
        let mut indices = Indices::for_palette(palette.len() + more);
        for cell in 0..CELLS {
            if let Some(index) = assured(new_index.get(self.indices.get(cell)).copied().flatten()) {
                indices.set(cell, index);
            }
        }
        *self = Self::new(indices, palette);
    }
}

#[inline]
fn cell_of(pos: BlockPos) -> usize {
    ((pos.x & 15) << 8 | (pos.z & 15) << 4 | pos.y & 15).cast_unsigned() as usize
}

impl<T: PaletteId> Encode for Storage<T> {
    fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
        writer.write(&(self.bits() << 1 | NUMBERS))?;
        self.indices.write(writer)?;
        if self.bits() > 0 {
            writer.write_as::<As<i32, VarInt>, _>(&self.palette.len())?;
        }
        self.palette.iter().try_for_each(|entry| writer.write_as::<VarInt, _>(&entry.to_wire()))
    }
}

impl<T: PaletteId> Decode<'_> for Storage<T> {
    const MIN_SIZE: usize = 2;

    fn decode(reader: &mut Reader<'_>) -> Result<Self> {
        let bits = read_width(reader).map_err(|error| error.within("Storage.bits"))?;
        let start = reader.position();
        let indices = Indices::read(bits, reader).map_err(|error| error.within("Storage.indices"))?;
        let palette = read_palette(&indices, reader).map_err(|error| error.within("Storage.palette"))?;
        if let Some(cell) = indices.find_at_least(palette.len()) {
            let (x, y, z, index, len) =
                (cell >> 8, cell & 15, cell >> 4 & 15, indices.get(cell), palette.len());
            let message = format_args!("the index {index} at ({x}, {y}, {z}) is outside a palette of {len}");
            let error = Error::new(ErrorKind::OutOfRange, message).at(start + indices.offset_of(cell));
            return Err(error.within("Storage.indices"));
        }
        Ok(Self::new(indices, palette))
    }
}

fn read_width(reader: &mut Reader<'_>) -> Result<u8> {
    let start = reader.position();
    let header: u8 = reader.read()?;
    let message = match header >> 1 {
        bits if !WIDTHS.contains(&bits) => format!("a width of {bits} bits isn't 0 to 6, 8 or 16"),
        _ if header & NUMBERS == 0 => "the palette is in the form for disks, not for the network".to_owned(),
        bits => return Ok(bits),
    };
    Err(Error::new(ErrorKind::UnknownValue, message).at(start))
}

fn read_palette<T: PaletteId>(indices: &Indices, reader: &mut Reader<'_>) -> Result<Vec<T>> {
    let (start, bits, capacity) = (reader.position(), indices.bits(), indices.capacity());
    let len = if bits == 0 { 1 } else { Flavor::Network.read_count(reader)? };
    if !(1..=capacity).contains(&len) {
        let message = format_args!("the palette has {len} entries; a width of {bits} allows 1 to {capacity}");
        return Err(Error::new(ErrorKind::OutOfRange, message).at(start));
    }
    let mut palette = reserve_charged(len, reader)?;
    for index in 0..len {
        palette.push(T::from_wire(reader.read_as::<VarInt, _>().map_err(|error| error.within_item(index))?));
    }
    Ok(palette)
}

impl<T: PaletteId> PartialEq for Storage<T> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<T: PaletteId> Eq for Storage<T> {}

impl<T: fmt::Debug> fmt::Debug for Storage<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Storage")
            .field("bits", &self.indices.bits())
            .field("palette", &self.palette)
            .finish_non_exhaustive()
    }
}
