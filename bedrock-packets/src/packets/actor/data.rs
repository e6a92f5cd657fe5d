//! The values that decide how an actor looks and behaves.

use wire_core::{Str, Wire};

use super::{ActorFlag, DataKey, Properties};
use crate::nbt::RawNbt;
use crate::{BlockPos, RuntimeId, Vec3};

/// Changes some of an actor's data and properties. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(setters)]
#[non_exhaustive]
pub struct SetActorData {
    pub actor: RuntimeId,
    pub data: ActorData,
    pub properties: Properties,
    /// For a player or their vehicle, the last `PlayerAuthInput` tick that the server had handled; otherwise
    /// 0.
    #[wire(varuint)]
    pub tick: u64,
}

/// Values of an actor by key, in the order of the wire. Where a key comes twice, the last counts.
///
/// ```
/// use bedrock_packets::actor::{ActorData, ActorFlag, DataKey};
///
/// let data = ActorData::new().with_name_tag("Bob").with_flag(ActorFlag::OnFire, true).with(DataKey::Scale, 2.0);
/// assert_eq!(data.name_tag(), Some("Bob"));
/// assert_eq!(data.flag(ActorFlag::OnFire), Some(true));
/// assert_eq!(data.get(DataKey::Scale).and_then(|scale| scale.as_float()), Some(2.0));
/// ```
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(transparent)]
#[non_exhaustive]
pub struct ActorData {
    pub entries: Vec<DataEntry>,
}

impl ActorData {
    /// No values.
    #[must_use]
    pub const fn new() -> Self {
        Self { entries: Vec::new() }
    }

    /// The value of a key.
    #[must_use]
    pub fn get(&self, key: DataKey) -> Option<&DataValue> {
        self.entries.iter().rfind(|entry| entry.key == key).map(|entry| &entry.value)
    }

    /// Sets a key. The game ignores a value of another type than the key's.
    pub fn set(&mut self, key: DataKey, value: impl Into<DataValue>) {
        match self.entries.iter_mut().rfind(|entry| entry.key == key) {
            Some(entry) => entry.value = value.into(),
            None => self.entries.push(DataEntry { key, value: value.into() }),
        }
    }

    /// Sets a key, as [`set`](Self::set) does.
    #[must_use]
    pub fn with(mut self, key: DataKey, value: impl Into<DataValue>) -> Self {
        self.set(key, value);
        self
    }

    /// Removes a key, and returns its value.
    pub fn remove(&mut self, key: DataKey) -> Option<DataValue> {
        self.entries.extract_if(.., |entry| entry.key == key).last().map(|entry| entry.value)
    }

    /// The name above the actor.
    #[must_use]
    pub fn name_tag(&self) -> Option<&str> {
        self.get(DataKey::NameTag)?.as_str()
    }

    /// Sets the name above the actor.
    pub fn set_name_tag(&mut self, name: impl Into<Str>) {
        self.set(DataKey::NameTag, name.into());
    }

    /// Sets the name above the actor.
    #[must_use]
    pub fn with_name_tag(self, name: impl Into<Str>) -> Self {
        self.with(DataKey::NameTag, name.into())
    }

    /// Whether a flag is set. `None` if the entry that holds it isn't here, so that the flag stays as it was.
    #[must_use]
    pub fn flag(&self, flag: ActorFlag) -> Option<bool> {
        let (key, bit) = place_of(flag);
        Some(self.get(key)?.as_long()? & bit != 0)
    }

    /// Sets or clears a flag. Flags travel 64 at a time, so those that share its entry are sent too: as they
    /// are here, or clear if the entry is new.
    pub fn set_flag(&mut self, flag: ActorFlag, on: bool) {
        let (key, bit) = place_of(flag);
        let bits = self.get(key).and_then(DataValue::as_long).unwrap_or(0);
        self.set(key, if on { bits | bit } else { bits & !bit });
    }

    /// Sets or clears a flag, as [`set_flag`](Self::set_flag) does.
    #[must_use]
    pub fn with_flag(mut self, flag: ActorFlag, on: bool) -> Self {
        self.set_flag(flag, on);
        self
    }
}

/// The entry that holds a flag, and its bit there.
fn place_of(flag: ActorFlag) -> (DataKey, i64) {
    let index = flag as u8;
    (if index < 64 { DataKey::Flags } else { DataKey::Flags2 }, 1 << (index % 64))
}

impl From<Vec<DataEntry>> for ActorData {
    fn from(entries: Vec<DataEntry>) -> Self {
        Self { entries }
    }
}

/// One value of [`ActorData`].
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(setters)]
#[non_exhaustive]
pub struct DataEntry {
    pub key: DataKey,
    pub value: DataValue,
}

/// A value of [`ActorData`]. Its type is on the wire twice.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(oneof(tag = varuint))]
#[non_exhaustive]
pub enum DataValue {
    #[wire(tag = 0, magic(0u8))]
    Byte(i8),
    #[wire(tag = 1, magic(1u8))]
    Short(i16),
    #[wire(tag = 2, magic(2u8))]
    Int(#[wire(varint)] i32),
    #[wire(tag = 3, magic(3u8))]
    Float(f32),
    #[wire(tag = 4, magic(4u8))]
    String(Str),
    #[wire(tag = 5, magic(5u8))]
    Nbt(RawNbt),
    #[wire(tag = 6, magic(6u8))]
    BlockPos(BlockPos),
    #[wire(tag = 7, magic(7u8))]
    Long(#[wire(varint)] i64),
    #[wire(tag = 8, magic(8u8))]
    Vec3(Vec3),
}

impl Default for DataValue {
    fn default() -> Self {
        Self::Byte(0)
    }
}

macro_rules! conversions {
    ($($variant:ident($ty:ty), $getter:ident -> $view:ty = |$value:ident| $get:expr;)*) => {
        impl DataValue {$(
            #[doc = concat!("The value, if it is a `", stringify!($variant), "`.")]
            #[must_use]
            pub fn $getter(&self) -> Option<$view> {
                if let Self::$variant($value) = self { Some($get) } else { None }
            }
        )*}

        $(impl From<$ty> for DataValue {
            fn from(value: $ty) -> Self {
                Self::$variant(value)
            }
        })*
    };
}

conversions! {
    Byte(i8), as_byte -> i8 = |value| *value;
    Short(i16), as_short -> i16 = |value| *value;
    Int(i32), as_int -> i32 = |value| *value;
    Float(f32), as_float -> f32 = |value| *value;
    String(Str), as_str -> &str = |value| value;
    Nbt(RawNbt), as_nbt -> &RawNbt = |value| value;
    BlockPos(BlockPos), as_block_pos -> BlockPos = |value| *value;
    Long(i64), as_long -> i64 = |value| *value;
    Vec3(Vec3), as_vec3 -> Vec3 = |value| *value;
}

impl From<bool> for DataValue {
    fn from(value: bool) -> Self {
        Self::Byte(value.into())
    }
}

impl From<&str> for DataValue {
    fn from(value: &str) -> Self {
        Self::String(value.into())
    }
}

impl From<String> for DataValue {
    fn from(value: String) -> Self {
        Self::String(value.into())
    }
}
