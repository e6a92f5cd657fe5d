//! A storage's wire forms: a header, the indices, and a palette of numbers or of block states.

use wire_core::encoding::VarInt;
use wire_core::{Decode, Encode, Error, ErrorKind, Reader, Result, Writer};

use super::indices::WIDTHS;
use super::state::State;
use super::{PaletteId, Storage};
use crate::nbt::Flavor;
use crate::nbt::budget::reserve_charged;
use crate::types::resume::resume_items;
use crate::types::varint;

/// The low bit of the header: the palette holds numbers. If it is clear, a palette of blocks holds NBT.
const NUMBERS: u8 = 1;

pub(super) const LOW_BIT_CLEAR: &str = "the header of the biomes has its low bit clear";

impl<T: PaletteId> Encode for Storage<T> {
    fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
        if self.has_all_states() {
            return self.write_states(Flavor::Network, writer);
        }
        self.write_start(NUMBERS, Flavor::Network, writer)?;
        self.palette.iter().try_for_each(|entry| writer.write_as::<VarInt, _>(&entry.to_wire()))
    }
}

impl<T: PaletteId> Decode<'_> for Storage<T> {
    const MIN_SIZE: usize = 2;

    fn decode(reader: &mut Reader<'_>) -> Result<Self> {
        Self::read(Flavor::Network, reader)
    }
}

impl<T: PaletteId> Storage<T> {
    /// Reads the form for the network or, with `LittleEndian`, the one for disks.
    pub(super) fn read(flavor: Flavor, reader: &mut Reader<'_>) -> Result<Self> {
        let mut storage = Self::unread();
        storage.read_over(flavor, reader)?;
        Ok(storage)
    }

    /// As `read`, in the memory of a storage in which no cell has been set. After an error it is of no more use.
    pub(super) fn read_over(&mut self, flavor: Flavor, reader: &mut Reader<'_>) -> Result<()> {
        let (bits, has_states) =
            read_header::<T>(flavor, reader).map_err(|error| error.within("Storage.bits"))?;
        let start = reader.position();
        self.indices.read_over(bits, reader).map_err(|error| error.within("Storage.indices"))?;
        self.read_palette(has_states, flavor, reader).map_err(|error| error.within("Storage.palette"))?;

        let (indices, len) = (&self.indices, self.palette.len());
        if let Some(cell) = indices.find_at_least(len) {
            let (x, y, z, index) = (cell >> 8, cell & 15, cell >> 4 & 15, indices.get(cell));
            let message = format_args!("the index {index} at ({x}, {y}, {z}) is outside a palette of {len}");
            let error = Error::new(ErrorKind::OutOfRange, message).at(start + indices.offset_of(cell));
            return Err(error.within("Storage.indices"));
        }
        Ok(())
    }

    fn read_palette(&mut self, has_states: bool, flavor: Flavor, reader: &mut Reader<'_>) -> Result<()> {
        let (start, bits, capacity) = (reader.position(), self.bits(), self.indices.capacity());
        let len = if bits == 0 { 1 } else { flavor.read_count(reader)? };
        if !(1..=capacity).contains(&len) {
            let message =
                format_args!("the palette has {len} entries; a width of {bits} allows 1 to {capacity}");
            return Err(Error::new(ErrorKind::OutOfRange, message).at(start));
        }
        reader.charge(len * size_of::<T>())?;
        self.states.clear();
        self.palette.clear();
        self.palette.reserve_exact(len);
        if has_states {
            return self.read_states(len, flavor, reader);
        }
        for index in 0..len {
            let start = reader.position();
            let number = read_number(reader).map_err(|error| {
                let skip = |reader: &mut Reader<'_>| reader.read_as::<VarInt, i32>().map(drop);
                resume_items(error.within_item(index), start, len - index, reader, skip)
            })?;
            self.palette.push(T::from_wire(number));
        }
        Ok(())
    }

    fn read_states(&mut self, len: usize, flavor: Flavor, reader: &mut Reader<'_>) -> Result<()> {
        self.states = reserve_charged(len, reader)?;
        let mut longest = 0;
        for index in 0..len {
            let start = reader.position();
            let (hash, state) = State::read(flavor, &mut longest, reader).map_err(|error| {
                let skip = move |reader: &mut Reader<'_>| State::read(flavor, &mut 0, reader).map(drop);
                resume_items(error.within_item(index), start, len - index, reader, skip)
            })?;
            self.palette.push(T::from_wire(hash.0.cast_signed()));
            self.states.push(Some(state));
        }
        Ok(())
    }

    pub(super) fn has_all_states(&self) -> bool {
        !self.states.is_empty() && self.states.iter().all(Option::is_some)
    }

    /// Each entry of the palette must have its state.
    pub(super) fn write_states(&self, flavor: Flavor, writer: &mut Writer<'_>) -> Result<()> {
        self.write_start(0, flavor, writer)?;
        self.states.iter().enumerate().try_for_each(|(index, state)| {
            #[expect(clippy::expect_used, reason = "each caller has found or given all the states")]
            let state = state.as_ref().expect("each entry of the palette has its state");
            state.write(flavor, writer).map_err(|error| error.within_item(index).within("Storage.palette"))
        })
    }

    /// Writes all that comes before the palette's entries.
    fn write_start(&self, low_bit: u8, flavor: Flavor, writer: &mut Writer<'_>) -> Result<()> {
        writer.write(&(self.bits() << 1 | low_bit))?;
        self.indices.write(writer)?;
        if self.bits() == 0 { Ok(()) } else { flavor.write_count(self.palette.len(), writer) }
    }
}

/// Reads an entry of a palette. Nearly every hash takes five bytes, and a test for that length lets the processor start
/// on the next entry before it has worked out this one.
#[inline(always)]
fn read_number(reader: &mut Reader<'_>) -> Result<i32> {
    match *reader.available() {
        [a, b, c, d, last @ 1..0x10, ..] if a & b & c & d >= 0x80 => {
            reader.read_bytes(5).map(|_| varint::signed_value(&[a, b, c, d, last]))
        }
        _ => reader.read_as::<VarInt, _>(),
    }
}

/// Reads the width, and whether the palette holds block states.
fn read_header<T: PaletteId>(flavor: Flavor, reader: &mut Reader<'_>) -> Result<(u8, bool)> {
    let start = reader.position();
    let header: u8 = reader.read()?;
    let message = match (header >> 1, header & NUMBERS != 0) {
        (bits, _) if !WIDTHS.contains(&bits) => format!("a width of {bits} bits isn't 0 to 6, 8 or 16"),
        (_, true) if flavor != Flavor::Network => {
            "the palette is in the form for the network, not for disks".to_owned()
        }
        (bits, false) if !T::HAS_STATES => {
            reader.tolerate(start, ErrorKind::NotCanonical, LOW_BIT_CLEAR)?;
            return Ok((bits, false));
        }
        (bits, has_numbers) => return Ok((bits, !has_numbers)),
    };
    Err(Error::new(ErrorKind::UnknownValue, message).at(start))
}
