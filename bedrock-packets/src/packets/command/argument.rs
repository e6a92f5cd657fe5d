//! The types of commands' arguments.

use std::ops::RangeInclusive;

use wire_core::encoding::{DecodeAs, DescribeAs, EncodeAs};
use wire_core::schema::Schema;
use wire_core::{Describe, Error, ErrorKind, Reader, Result, Wire, Writer};

/// The type of a [`Parameter`](super::Parameter).
///
/// One that refers to an enum or a suffix is `Other`; make it with [`enumeration`](Self::enumeration),
/// [`soft_enum`](Self::soft_enum) or [`suffixed`](Self::suffixed). The types from `Command` on were
/// renumbered at 2193, and each version gets its own number. In a `Parameter`, so does an `Other` above them: it holds
/// the number from before 2193.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u32), visit)]
#[non_exhaustive]
pub enum ArgumentType {
    #[default]
    #[wire(tag = 0x10_0001)]
    Int,
    #[wire(tag = 0x10_0003)]
    Float,
    #[wire(tag = 0x10_0004)]
    RelativeFloat,
    #[wire(tag = 0x10_0005)]
    WildcardInt,
    #[wire(tag = 0x10_0006)]
    Operator,
    #[wire(tag = 0x10_0007)]
    CompareOperator,
    #[wire(tag = 0x10_0008)]
    Target,
    #[wire(tag = 0x10_000a)]
    WildcardTarget,
    #[wire(tag = 0x10_0011)]
    FilePath,
    #[wire(tag = 0x10_0017)]
    IntRange,
    #[wire(tag = 0x10_002f)]
    EquipmentSlot,
    #[wire(tag = 0x10_0038)]
    String,
    #[wire(tag = 0x10_0040)]
    BlockPosition,
    #[wire(tag = 0x10_0041)]
    Position,
    #[wire(tag = 0x10_0043)]
    Message,
    #[wire(tag = 0x10_0044)]
    MessageRoot,
    #[wire(tag = 0x10_0046)]
    RawText,
    #[wire(tag = 0x10_004a)]
    Json,
    #[wire(tag = 0x10_0054)]
    BlockStates,
    #[wire(tag = 0x10_0056)]
    TimeMarker,
    #[wire(tag = 0x10_0057, since = 2193)]
    PoiTag,
    #[wire(tag = 0x10_0058, since = 2193)]
    PoiType,
    #[wire(tag = 0x10_0057, until = 2193)]
    #[wire(tag = 0x10_0059, since = 2193)]
    Command,
    #[wire(tag = 0x10_0058, until = 2193)]
    #[wire(tag = 0x10_005a, since = 2193)]
    SlashCommand,
    #[wire(tag = 0x10_0059, until = 2193)]
    #[wire(tag = 0x10_005b, since = 2193)]
    CodeBuilderArg,
    #[wire(tag = 0x10_005a, until = 2193)]
    #[wire(tag = 0x10_005c, since = 2193)]
    CodeBuilderArgs,
    #[wire(tag = 0x10_005b, until = 2193)]
    #[wire(tag = 0x10_005d, since = 2193)]
    CodeBuilderSelectParam,
    #[wire(tag = 0x10_005c, until = 2193)]
    #[wire(tag = 0x10_005e, since = 2193)]
    CodeBuilderSelector,
    #[wire(other)]
    Other(u32),
}

impl ArgumentType {
    const ENUM: u32 = 0x30_0000;
    const SUFFIXED: u32 = 0x100_0000;
    const SOFT_ENUM: u32 = 0x410_0000;

    /// A word of the enum at this index of `AvailableCommands::enums`.
    #[must_use]
    pub fn enumeration(index: u16) -> Self {
        Self::Other(Self::ENUM | u32::from(index))
    }

    /// A word of the enum at this index of `AvailableCommands::soft_enums`.
    #[must_use]
    pub fn soft_enum(index: u16) -> Self {
        Self::Other(Self::SOFT_ENUM | u32::from(index))
    }

    /// A number followed by the suffix at this index of `AvailableCommands::suffixes`, as in `5L`.
    #[must_use]
    pub fn suffixed(index: u16) -> Self {
        Self::Other(Self::SUFFIXED | u32::from(index))
    }

    /// The index that [`enumeration`](Self::enumeration) was given.
    #[must_use]
    pub fn enum_index(self) -> Option<u16> {
        self.index_in(Self::ENUM)
    }

    /// The index that [`soft_enum`](Self::soft_enum) was given.
    #[must_use]
    pub fn soft_enum_index(self) -> Option<u16> {
        self.index_in(Self::SOFT_ENUM)
    }

    /// The index that [`suffixed`](Self::suffixed) was given.
    #[must_use]
    pub fn suffix_index(self) -> Option<u16> {
        self.index_in(Self::SUFFIXED)
    }

    fn index_in(self, class: u32) -> Option<u16> {
        if let Self::Other(symbol) = self { u16::try_from(symbol ^ class).ok() } else { None }
    }
}

/// A type from 2193 on, where two were inserted. Those that have no name move up like the named ones before them.
pub(super) enum Renumbered {}

impl Renumbered {
    const INSERTED: u32 = 2;
    /// From the first number after `CodeBuilderSelector` to the last that refers to no list, as they were before.
    const UNNAMED: RangeInclusive<u32> = 0x10_005d..=0x1f_ffff;
}

impl EncodeAs<ArgumentType> for Renumbered {
    fn encode(&kind: &ArgumentType, writer: &mut Writer<'_>) -> Result<()> {
        match kind {
            ArgumentType::Other(old) if Self::UNNAMED.contains(&old) => {
                let new = Some(old + Self::INSERTED).filter(|new| Self::UNNAMED.contains(new)).ok_or_else(
                    || {
                        Error::new(
                            ErrorKind::NotInVersion,
                            format_args!("the type {old:#x} has no number from 2193 on"),
                        )
                    },
                )?;
                writer.write(&ArgumentType::Other(new))
            }
            _ => writer.write(&kind),
        }
    }
}

impl DecodeAs<'_, ArgumentType> for Renumbered {
    const MIN_SIZE: usize = 4;

    #[inline]
    fn placeholder() -> Option<ArgumentType> {
        Some(ArgumentType::default())
    }

    fn decode(reader: &mut Reader<'_>) -> Result<ArgumentType> {
        Ok(match reader.read()? {
            ArgumentType::Other(new) if Self::UNNAMED.contains(&new) => {
                ArgumentType::Other(new - Self::INSERTED)
            }
            kind => kind,
        })
    }
}

impl DescribeAs<ArgumentType> for Renumbered {
    const SCHEMA: &'static Schema = ArgumentType::SCHEMA;
}
