//! The wire forms, and their entry points.

use wire_core::{Config, Error, ErrorKind, Reader, Result, Str, Writer};

use super::budget::push_charged;
use super::{Compound, Root, check};

/// A wire form of NBT.
///
/// ```
/// use bedrock_packets::nbt::Flavor;
///
/// let root = Flavor::LittleEndian.decode(b"\x0a\0\0\x03\x01\0x\x07\0\0\0\0")?;
/// assert_eq!(root.to_string(), "{x: 7}");
/// assert_eq!(Flavor::Network.to_vec(&root)?, b"\x0a\0\x03\x01x\x0e\0");
/// assert_eq!(Flavor::BigEndian.to_vec(&root)?, b"\x0a\0\0\x03\0\x01x\0\0\0\x07\0");
/// # Ok::<(), bedrock_packets::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Flavor {
    /// In packets and chunk payloads: Ints, Longs and lengths are varints.
    Network,
    /// In files and an item's user data: every number has a fixed width, and a string at most 65,535 bytes.
    LittleEndian,
    /// In the files of Java programs, which are often gzipped: as `LittleEndian`, with the high byte first.
    ///
    /// A string keeps its bytes. Java writes NUL and characters above U+FFFF in a form that isn't UTF-8, so those
    /// read as U+FFFD.
    BigEndian,
}

impl Flavor {
    /// Decodes one root that takes all of `input`, within the default [`Limits`](crate::Limits).
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read), or if the root is a lone End or has bytes after it.
    pub fn decode(self, input: &[u8]) -> Result<Root> {
        let mut reader = Reader::new(input, &Config::new());
        let root = self.read_present(&mut reader)?;
        reader.expect_end()?;
        Ok(root)
    }

    /// Decodes roots that lie in a row, as in a block palette, within the default [`Limits`](crate::Limits).
    ///
    /// # Errors
    ///
    /// As for [`read_all`](Self::read_all).
    pub fn decode_all(self, input: &[u8]) -> Result<Vec<Root>> {
        self.read_all(&mut Reader::new(input, &Config::new()))
    }

    /// Encodes a root into a new vector.
    ///
    /// # Errors
    ///
    /// As for [`write`](Self::write).
    pub fn to_vec(self, root: &Root) -> Result<Vec<u8>> {
        let mut out = Vec::new();
        Config::new().write(&mut out, |writer| self.write(root, writer))?;
        Ok(out)
    }

    /// Reads one root, with the reader's limits and tolerance. A lone End is `None`.
    ///
    /// # Errors
    ///
    /// If the NBT is malformed or exceeds a limit.
    #[inline]
    pub fn read(self, reader: &mut Reader<'_>) -> Result<Option<Root>> {
        self.read_entry(reader)
    }

    /// Reads roots until the input ends.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read), or if one is a lone End.
    pub fn read_all(self, reader: &mut Reader<'_>) -> Result<Vec<Root>> {
        let mut roots = Vec::new();
        while !reader.rest().is_empty() {
            let root = self.read_present(reader).map_err(|error| error.within_item(roots.len()))?;
            push_charged(&mut roots, root, reader)?;
        }
        Ok(roots)
    }

    /// Writes a root.
    ///
    /// # Errors
    ///
    /// If a list has items of different types, or a length doesn't fit its prefix.
    pub fn write(self, root: &Root, writer: &mut Writer<'_>) -> Result<()> {
        self.write_entry(&root.name, &root.value, writer)
    }

    /// Reads a root that must be a compound.
    pub(crate) fn read_named(self, reader: &mut Reader<'_>) -> Result<(Str, Compound)> {
        let start = reader.position();
        // A stream can go on in the walk that builds nothing, so the tree is built only once all of it has come.
        if self == Self::Network
            && reader.may_grow()
            && let Err(error) = reader.read_at(start, check::entry)
            && error.needed().is_some()
        {
            return Err(error);
        }
        self.read_present(reader)?.into_named().map_err(|error| error.at(start))
    }

    #[inline]
    fn read_present(self, reader: &mut Reader<'_>) -> Result<Root> {
        let start = reader.position();
        self.read(reader)?
            .ok_or_else(|| Error::new(ErrorKind::Invalid, "the NBT root is a lone End").at(start))
    }
}
