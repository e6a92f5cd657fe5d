//! The values that decide how an actor looks and behaves.

use wire_core::{Error, ErrorKind, Result, Str, Wire};

use super::ids::{ActorValue, BlockValue, names_actor, names_block};
use super::{ActorFlag, DataKey, DataType, DataValue, Properties};
use crate::RuntimeId;

/// Changes some of an actor's data and properties. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SetActorData {
    pub actor: RuntimeId,
    /// Keys that are left out keep their values. The flags share a few keys, so a change to one flag must carry the
    /// others of its key too.
    pub data: ActorData,
    pub properties: Properties,
    /// For the client's own player or their vehicle, the `tick` of the last `PlayerAuthInput` that the server has
    /// handled. For any other actor it is 0.
    #[wire(varuint)]
    pub tick: u64,
}

/// Values of an actor by key, in the order of the wire. Where a key comes twice, the last counts.
///
/// ```
/// use bedrock_packets::actor::{ActorData, ActorFlag, DataKey};
///
/// let data = ActorData::new().with_name_tag("Bob").with_flag(ActorFlag::OnFire, true).with(DataKey::Scale, 2.0)?;
/// assert_eq!(data.name_tag(), Some("Bob"));
/// assert_eq!(data.flag(ActorFlag::OnFire), Some(true));
/// assert_eq!(data.get(DataKey::Scale).and_then(|scale| scale.as_float()), Some(2.0));
/// # Ok::<(), bedrock_packets::Error>(())
/// ```
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, transparent, visit)]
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

    /// Sets a key. A number becomes the [key's type](DataKey::data_type), if that holds it exactly.
    ///
    /// ```
    /// use bedrock_packets::actor::{ActorData, DataKey, DataValue};
    ///
    /// let mut data = ActorData::new();
    /// data.set(DataKey::AirSupply, 300)?;
    /// let error = data.set(DataKey::AirSupply, 70_000).unwrap_err();
    /// assert_eq!(error.message(), "AirSupply takes the type Short, not Int(70000)");
    /// assert_eq!(data.get(DataKey::AirSupply), Some(&DataValue::Short(300)));
    /// # Ok::<(), bedrock_packets::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the value has another type and can't become the key's, since the game would ignore it. The data is then as it
    /// was. To send such a value anyway, push it to [`entries`](Self::entries).
    pub fn set(&mut self, key: DataKey, value: impl Into<DataValue>) -> Result<()> {
        let value = fitted(value.into(), key);
        has_type_of(&value, key).map(|()| self.put(key, value))
    }

    /// Sets a key to a value whose type is known to be right.
    pub(super) fn put(&mut self, key: DataKey, value: DataValue) {
        match self.entries.iter_mut().rfind(|entry| entry.key == key) {
            Some(entry) => entry.value = value,
            None => self.entries.push(DataEntry { key, value }),
        }
    }

    /// Sets a key, as [`set`](Self::set) does.
    ///
    /// # Errors
    ///
    /// If the value has another type and can't become the key's.
    pub fn with(mut self, key: DataKey, value: impl Into<DataValue>) -> Result<Self> {
        self.set(key, value)?;
        Ok(self)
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
        self.put(DataKey::NameTag, DataValue::String(name.into()));
    }

    /// Sets the name above the actor.
    #[must_use]
    pub fn with_name_tag(mut self, name: impl Into<Str>) -> Self {
        self.set_name_tag(name);
        self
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
        self.put(key, DataValue::Long(if on { bits | bit } else { bits & !bit }));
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
    let key = match index / 64 {
        0 => DataKey::Flags,
        1 => DataKey::Flags2,
        _ => DataKey::Flags3,
    };
    (key, 1 << (index % 64))
}

fn fitted(value: DataValue, key: DataKey) -> DataValue {
    key.data_type().and_then(|wanted| value.converted(wanted)).unwrap_or(value)
}

#[inline]
fn has_type_of(value: &DataValue, key: DataKey) -> Result<()> {
    #[cold]
    fn wrong_type(value: &DataValue, key: DataKey, wanted: DataType) -> Error {
        let found = match value {
            DataValue::String(_) | DataValue::Nbt(_) => format!("{:?}", value.data_type()),
            short => format!("{short:?}"),
        };
        Error::new(ErrorKind::OutOfBounds, format_args!("{key:?} takes the type {wanted:?}, not {found}"))
    }

    match key.data_type() {
        Some(wanted) if wanted != value.data_type() => Err(wrong_type(value, key, wanted)),
        _ => Ok(()),
    }
}

impl From<Vec<DataEntry>> for ActorData {
    fn from(entries: Vec<DataEntry>) -> Self {
        Self { entries }
    }
}

/// One value of [`ActorData`].
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct DataEntry {
    pub key: DataKey,
    #[wire(rule = has_type_of(value, *key))]
    #[wire(visit(via = ActorValue, when = names_actor(*key)), visit(via = BlockValue, when = names_block(*key)))]
    pub value: DataValue,
}
