//! Network NBT as packets hold it: checked for extent, and kept as bytes.

use std::fmt;

use wire_core::encoding::{Rest, Seq};
use wire_core::{Blob, Config, Decode, Encode, Error, Limits, Reader, Result, Str, Writer};

use super::view::split_entry;
use super::{Compound, CompoundView, Flavor, Root, TagList, TagType, check, scan, to_blob};

const ABSENT: [u8; 1] = [0];
const EMPTY_ROOT: [u8; 3] = [10, 0, 0];
const EMPTY_COMPOUND: [u8; 1] = [0];

/// For bytes whose depth and varints some decode has already accepted.
pub(super) const ACCEPTED: Config =
    Config::new().with_limits(Limits::new().with_depth(512)).with_truncating_varints(true);

/// A network NBT root, kept as bytes and written back as it came. The default is an empty compound.
///
/// Make one from a tree with `RawNbt::try_from`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RawNbt(Blob);

impl RawNbt {
    /// A lone End, which the game sends where there is no NBT.
    #[must_use]
    pub const fn absent() -> Self {
        Self(Blob::from_static(&ABSENT))
    }

    /// A compound that has an empty list of compounds for each key.
    #[expect(clippy::expect_used, reason = "the keys are constants of this crate")]
    pub(crate) fn with_empty_lists(keys: &[&'static str]) -> Self {
        let lists = keys.iter().map(|&key| (key, TagList::of_type(TagType::COMPOUND)));
        Self::try_from(Compound::from_iter(lists)).expect("empty lists under short keys always encode")
    }

    /// Whether it is a lone End.
    #[must_use]
    pub fn is_absent(&self) -> bool {
        self.0 == ABSENT
    }

    /// The bytes, as on the wire.
    #[must_use]
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// Borrows the root, to read a few keys without building the tree. A lone End is an empty compound, and a root
    /// that isn't a compound is `None`.
    #[must_use]
    pub fn view(&self) -> Option<CompoundView<'_>> {
        split_entry(&self.0)
            .map_or(Some(CompoundView { bytes: &EMPTY_COMPOUND }), |(_, root)| root.as_compound())
    }

    /// Builds the tree, with 32 MiB of heap and nesting of 512. A lone End is `None`.
    ///
    /// # Errors
    ///
    /// If the tree exceeds those limits.
    pub fn parse(&self) -> Result<Option<Root>> {
        self.parse_with(&ACCEPTED)
    }

    /// Builds the tree with other limits and tolerance, such as those of [`Codec::config`](crate::Codec::config).
    ///
    /// # Errors
    ///
    /// If `config` refuses it. Offsets count from the start of the NBT.
    pub fn parse_with(&self, config: &Config) -> Result<Option<Root>> {
        Flavor::Network.read(&mut Reader::new(&self.0, config))
    }

    /// Builds the tree and drops the root's name. A lone End is an empty compound.
    ///
    /// # Errors
    ///
    /// As for [`parse`](Self::parse), or if the root isn't a compound.
    pub fn to_compound(&self) -> Result<Compound> {
        self.parse()?.unwrap_or_default().into_compound()
    }

    /// Parses the root compound, lets `edit` change it and stores the result under the same name. A lone End
    /// starts as an empty compound.
    ///
    /// # Errors
    ///
    /// As for [`to_compound`](Self::to_compound) and [`Flavor::write`]. The NBT is then as it was.
    pub fn edit<T>(&mut self, edit: impl FnOnce(&mut Compound) -> T) -> Result<T> {
        let (name, mut compound) = self.parse()?.unwrap_or_default().into_named()?;
        let result = edit(&mut compound);
        self.0 = to_blob(|writer| Flavor::Network.write_named(&name, &compound, writer))?;
        Ok(result)
    }
}

/// A network compound's entries and its End, with no type or name before them, kept as bytes.
///
/// Make one from a tree with `RawCompound::try_from`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RawCompound(Blob);

impl RawCompound {
    /// The bytes, as on the wire.
    #[must_use]
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// Borrows it, to read a few keys without building the tree.
    #[must_use]
    pub fn view(&self) -> CompoundView<'_> {
        CompoundView { bytes: &self.0 }
    }

    /// Builds the tree, with 32 MiB of heap and nesting of 512.
    ///
    /// # Errors
    ///
    /// If the tree exceeds those limits.
    pub fn parse(&self) -> Result<Compound> {
        self.parse_with(&ACCEPTED)
    }

    /// Builds the tree with other limits and tolerance, such as those of [`Codec::config`](crate::Codec::config).
    ///
    /// # Errors
    ///
    /// If `config` refuses it. Offsets count from the start of the NBT.
    pub fn parse_with(&self, config: &Config) -> Result<Compound> {
        Flavor::Network.read_compound(&mut Reader::new(&self.0, config))
    }

    /// Parses the compound, lets `edit` change it and stores the result.
    ///
    /// # Errors
    ///
    /// As for [`parse`](Self::parse) and [`Flavor::write`]. The NBT is then as it was.
    pub fn edit<T>(&mut self, edit: impl FnOnce(&mut Compound) -> T) -> Result<T> {
        let mut compound = self.parse()?;
        let result = edit(&mut compound);
        *self = compound.try_into()?;
        Ok(result)
    }
}

macro_rules! raw {
    ($ty:ident, $empty:ident, $scan:path, $check:expr) => {
        impl Default for $ty {
            #[inline]
            fn default() -> Self {
                const { Self(Blob::from_static(&$empty)) }
            }
        }

        impl Encode for $ty {
            #[inline]
            fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
                writer.write_as::<Seq<Rest>, Blob>(&self.0)
            }
        }

        impl Decode<'_> for $ty {
            const MIN_SIZE: usize = 1;

            #[inline]
            fn placeholder() -> Option<Self> {
                Some(Self::default())
            }

            #[inline]
            fn decode(reader: &mut Reader<'_>) -> Result<Self> {
                #[inline(never)]
                fn read_filled(reader: &mut Reader<'_>) -> Result<Blob> {
                    let is_careful = reader.config().is_strict() || reader.may_grow();
                    if is_careful { reader.capture($check) } else { reader.capture($scan) }
                }

                if reader.available().first_chunk() == Some(&$empty) && reader.depth_left() > 0 {
                    return reader.read_bytes($empty.len()).map(|_| Self::default());
                }
                read_filled(reader).map(Self)
            }
        }

        impl TryFrom<Compound> for $ty {
            type Error = Error;

            fn try_from(compound: Compound) -> Result<Self> {
                Self::try_from(&compound)
            }
        }
    };
}
raw!(RawNbt, EMPTY_ROOT, scan::root, |reader| check::entry(reader).map(drop));
raw!(RawCompound, EMPTY_COMPOUND, scan::compound, check::compound);

impl TryFrom<&Root> for RawNbt {
    type Error = Error;

    fn try_from(root: &Root) -> Result<Self> {
        to_blob(|writer| Flavor::Network.write(root, writer)).map(Self)
    }
}

impl TryFrom<Root> for RawNbt {
    type Error = Error;

    fn try_from(root: Root) -> Result<Self> {
        Self::try_from(&root)
    }
}

impl TryFrom<&Compound> for RawNbt {
    type Error = Error;

    fn try_from(compound: &Compound) -> Result<Self> {
        to_blob(|writer| Flavor::Network.write_named(&Str::new(), compound, writer)).map(Self)
    }
}

impl TryFrom<&Compound> for RawCompound {
    type Error = Error;

    fn try_from(compound: &Compound) -> Result<Self> {
        to_blob(|writer| Flavor::Network.write_compound(compound, writer)).map(Self)
    }
}

impl fmt::Debug for RawNbt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tuple = f.debug_tuple("RawNbt");
        match self.parse() {
            Ok(Some(root)) => tuple.field(&root),
            Ok(None) => tuple.field(&format_args!("absent")),
            Err(_) => tuple.field(&self.0),
        }
        .finish()
    }
}

impl fmt::Debug for RawCompound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tuple = f.debug_tuple("RawCompound");
        match self.parse() {
            Ok(compound) => tuple.field(&compound),
            Err(_) => tuple.field(&self.0),
        }
        .finish()
    }
}

crate::types::opaque!(RawNbt, RawCompound);
