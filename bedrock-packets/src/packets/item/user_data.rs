//! The bytes that follow an item: its NBT, and where it can be used in adventure mode.

use std::fmt;

use wire_core::encoding::{As, Seq};
use wire_core::{Blob, Config, Error, ErrorKind, Reader, Result, Str, Wire, Writer};

use crate::nbt::{Compound, Flavor, to_blob};

/// An item's user data, kept as bytes. Decoding a packet checks only their length, even in strict mode; parsing
/// checks the rest. The default has no bytes.
///
/// ```
/// use bedrock_packets::item::RawUserData;
///
/// let mut user_data = RawUserData::default();
/// user_data.edit_nbt(|nbt| nbt.compound_or_insert("display").insert("Name", "Sting"))?;
///
/// assert_eq!(user_data.nbt()?.to_string(), r#"{display: {Name: "Sting"}}"#);
/// # Ok::<(), bedrock_packets::Error>(())
/// ```
#[derive(Wire, Clone, Default, PartialEq, Eq, Hash)]
#[wire(le, transparent, schema = crate::inspect::views::ITEM_DATA, visit)]
pub struct RawUserData(Blob);

impl RawUserData {
    /// Wraps bytes without checking them.
    #[must_use]
    pub fn from_bytes(bytes: impl Into<Blob>) -> Self {
        Self(bytes.into())
    }

    /// No NBT and two empty lists, or for air no bytes at all.
    pub(super) fn of_item(id: i32) -> Self {
        Self(Blob::from_static(if id == 0 { &[] } else { &[0; 10] }))
    }

    /// The bytes, without the length before them.
    #[must_use]
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// Parses within the default [`Limits`](crate::Limits), which are a server's. No bytes at all are `None`.
    ///
    /// # Errors
    ///
    /// If the bytes are malformed or exceed a limit. Offsets count from their start.
    pub fn parse(&self) -> Result<Option<UserData>> {
        self.parse_with(&Config::new())
    }

    /// Parses with other limits and tolerance, such as those of [`Codec::config`](crate::Codec::config).
    ///
    /// # Errors
    ///
    /// As for [`parse`](Self::parse).
    pub fn parse_with(&self, config: &Config) -> Result<Option<UserData>> {
        if self.0.is_empty() {
            return Ok(None);
        }
        UserData::read(&mut Reader::new(&self.0, config)).map(Some)
    }

    /// The item's NBT, which is empty if it has none.
    ///
    /// # Errors
    ///
    /// As for [`parse`](Self::parse).
    pub fn nbt(&self) -> Result<Compound> {
        Ok(self.parse()?.and_then(|data| data.nbt).unwrap_or_default())
    }

    /// Parses the data, lets `edit` change it and stores the result. No bytes stay no bytes if nothing is set.
    ///
    /// # Errors
    ///
    /// As for [`parse`](Self::parse), or if a string exceeds 65,535 bytes or an NBT list has items of different
    /// types. The data is then as it was.
    pub fn edit<T>(&mut self, edit: impl FnOnce(&mut UserData) -> T) -> Result<T> {
        let mut data = self.parse()?.unwrap_or_default();
        let result = edit(&mut data);
        if !self.0.is_empty() || data != UserData::default() {
            *self = data.try_into()?;
        }
        Ok(result)
    }

    /// As [`edit`](Self::edit), for the NBT alone. An item without NBT starts with an empty compound, and has
    /// none again if that stays empty.
    ///
    /// # Errors
    ///
    /// As for [`edit`](Self::edit).
    pub fn edit_nbt<T>(&mut self, edit: impl FnOnce(&mut Compound) -> T) -> Result<T> {
        self.edit(|data| {
            let had_nbt = data.nbt.is_some();
            let result = edit(data.nbt.get_or_insert_default());
            data.nbt.take_if(|nbt| !had_nbt && nbt.is_empty());
            result
        })
    }
}

impl TryFrom<&UserData> for RawUserData {
    type Error = Error;

    fn try_from(data: &UserData) -> Result<Self> {
        to_blob(|writer| data.write(writer)).map(Self)
    }
}

impl TryFrom<UserData> for RawUserData {
    type Error = Error;

    fn try_from(data: UserData) -> Result<Self> {
        Self::try_from(&data)
    }
}

impl fmt::Debug for RawUserData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tuple = f.debug_tuple("RawUserData");
        match self.parse() {
            Ok(Some(data)) => tuple.field(&data),
            Ok(None) | Err(_) => tuple.field(&self.0),
        }
        .finish()
    }
}

/// An item's user data, parsed. `RawUserData::try_from` turns it into bytes; the default is ten zeros.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct UserData {
    /// Its custom name, enchantments, damage and so on.
    pub nbt: Option<Compound>,
    /// The name of the NBT's root, which the game leaves empty.
    pub nbt_name: Str,
    /// The blocks that it can be placed on in adventure mode.
    pub can_place_on: Vec<Str>,
    /// The blocks that it can break in adventure mode.
    pub can_destroy: Vec<Str>,
    /// A shield must have it, and no other item may.
    pub blocking_tick: Option<i64>,
}

type BlockNames = Seq<As<u32>, Seq<As<u16>>>;

const NO_NBT: i16 = 0;
const HAS_NBT: i16 = -1;
const NBT_VERSION: u8 = 1;

impl UserData {
    /// Sets [`nbt`](Self::nbt).
    #[must_use]
    pub fn with_nbt(self, nbt: impl Into<Option<Compound>>) -> Self {
        Self { nbt: nbt.into(), ..self }
    }

    /// Sets [`can_place_on`](Self::can_place_on).
    #[must_use]
    pub fn with_can_place_on(self, blocks: impl IntoIterator<Item: Into<Str>>) -> Self {
        Self { can_place_on: blocks.into_iter().map(Into::into).collect(), ..self }
    }

    /// Sets [`can_destroy`](Self::can_destroy).
    #[must_use]
    pub fn with_can_destroy(self, blocks: impl IntoIterator<Item: Into<Str>>) -> Self {
        Self { can_destroy: blocks.into_iter().map(Into::into).collect(), ..self }
    }

    /// Sets [`blocking_tick`](Self::blocking_tick).
    #[must_use]
    pub fn with_blocking_tick(self, tick: impl Into<Option<i64>>) -> Self {
        Self { blocking_tick: tick.into(), ..self }
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let (nbt_name, nbt) = read_nbt(reader).map_err(within("UserData.nbt"))?.unzip();
        let can_place_on = reader.read_as::<BlockNames, _>().map_err(within("UserData.can_place_on"))?;
        let can_destroy = reader.read_as::<BlockNames, _>().map_err(within("UserData.can_destroy"))?;
        // Only a shield has more, so the length tells what the item's id would.
        let blocking_tick = (!reader.rest().is_empty()).then(|| reader.read()).transpose();
        let blocking_tick = blocking_tick.map_err(within("UserData.blocking_tick"))?;
        reader.expect_end().map_err(within("UserData"))?;
        Ok(Self { nbt, nbt_name: nbt_name.unwrap_or_default(), can_place_on, can_destroy, blocking_tick })
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<()> {
        if let Some(nbt) = &self.nbt {
            writer.write(&(HAS_NBT, NBT_VERSION))?;
            Flavor::LittleEndian.write_named(&self.nbt_name, nbt, writer).map_err(within("UserData.nbt"))?;
        } else {
            writer.write(&NO_NBT)?;
        }
        writer.write_as::<BlockNames, _>(&self.can_place_on).map_err(within("UserData.can_place_on"))?;
        writer.write_as::<BlockNames, _>(&self.can_destroy).map_err(within("UserData.can_destroy"))?;
        self.blocking_tick.map_or(Ok(()), |tick| writer.write(&tick))
    }
}

fn read_nbt(reader: &mut Reader<'_>) -> Result<Option<(Str, Compound)>> {
    let start = reader.position();
    let unknown = |message: String, offset| Err(Error::new(ErrorKind::UnknownValue, message).at(offset));
    match reader.read()? {
        NO_NBT => Ok(None),
        HAS_NBT => match reader.read()? {
            NBT_VERSION => Flavor::LittleEndian.read_named(reader).map(Some),
            version => unknown(format!("the NBT's version is {version}, not 1"), start + 2),
        },
        marker => unknown(format!("the marker before the NBT is {marker}, not 0 or -1"), start),
    }
}

fn within(place: &'static str) -> impl Fn(Error) -> Error {
    move |error| error.within(place)
}
