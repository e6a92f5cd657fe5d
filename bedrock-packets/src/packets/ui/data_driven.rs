//! Screens that packs define, and the stores of data that they are bound to.

use wire_core::{Str, Wire};

/// Opens a screen that a pack defines.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ClientboundDataDrivenUIShowScreen {
    #[wire(range = ..=500)]
    pub screen: Str,
    pub form_id: u32,
    #[wire(optional)]
    pub data_instance_id: Option<u32>,
}

/// Closes a screen that a pack defines.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ClientboundDataDrivenUICloseScreen {
    /// `None` closes them all.
    #[wire(optional)]
    pub form_id: Option<u32>,
}

/// Makes the client load the definitions of its screens again.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, visit)]
#[non_exhaustive]
pub struct ClientboundDataDrivenUIReload {}

/// Reports that a screen that a pack defines has closed.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ServerboundDataDrivenScreenClosed {
    pub form_id: u32,
    pub reason: ScreenCloseReason,
}

/// Why a screen closed.
#[derive(Wire, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = string), ignore_case, visit)]
#[non_exhaustive]
pub enum ScreenCloseReason {
    #[default]
    #[wire(tag = "programmaticclose")]
    ProgrammaticClose,
    #[wire(tag = "programmaticcloseall")]
    ProgrammaticCloseAll,
    #[wire(tag = "clientcanceled")]
    ClientCanceled,
    #[wire(tag = "userbusy")]
    UserBusy,
    #[wire(tag = "invalidform")]
    InvalidForm,
    #[wire(other)]
    Other(Str),
}

/// Changes the data that screens are bound to.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ClientboundDataStore {
    #[wire(range = ..=500)]
    pub changes: Vec<DataStoreChange>,
}

/// Reports that the player changed a value on a screen.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ServerboundDataStore {
    pub update: DataStoreUpdate,
}

/// One change to a data store.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum DataStoreChange {
    #[wire(tag = 0)]
    Update(DataStoreUpdate),
    #[wire(tag = 1)]
    Replace(DataStoreProperty),
    /// Removes the store of this name.
    #[wire(tag = 2, until = 2259)]
    Remove(#[wire(range = 1..=1000)] Str),
    /// Removes the variable of this name.
    #[wire(tag = 2, since = 2259)]
    RemoveVariable(#[wire(range = 1..=2000)] Str),
}

impl Default for DataStoreChange {
    fn default() -> Self {
        Self::Update(DataStoreUpdate::default())
    }
}

/// A new value for a whole property, or from 2259 for a variable. The two forms don't convert.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct DataStoreProperty {
    #[wire(range = 1..=1000, until = 2259, lossless)]
    pub store: Str,
    #[wire(range = 1..=1000, until = 2259, lossless)]
    pub property: Str,
    #[wire(range = 1..=2000, since = 2259, lossless)]
    pub variable: Str,
    #[wire(range = ..=u32::MAX - 1)]
    pub update_count: u32,
    #[wire(until = 2259, lossless)]
    pub value: DataStoreValue,
    #[wire(since = 2259, lossless)]
    pub variable_value: DataStoreScalar,
}

/// A new value for one path inside a property, or from 2259 for a variable. The two forms don't convert.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct DataStoreUpdate {
    #[wire(range = 1..=1000, until = 2259, lossless)]
    pub store: Str,
    #[wire(range = 1..=1000, until = 2259, lossless)]
    pub property: Str,
    #[wire(range = ..=1000, until = 2259, lossless)]
    pub path: Str,
    #[wire(range = 1..=2000, since = 2259, lossless)]
    pub variable: Str,
    pub value: DataStoreScalar,
    #[wire(range = ..=u32::MAX - 1, until = 2259, lossless)]
    pub property_update_count: u32,
    #[wire(range = ..=u32::MAX - 1, until = 2259, lossless)]
    pub path_update_count: u32,
    #[wire(range = ..=u32::MAX - 1, since = 2259, lossless)]
    pub update_count: u32,
}

/// A value that holds no others.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum DataStoreScalar {
    #[wire(tag = 0)]
    Double(f64),
    #[wire(tag = 1)]
    Bool(bool),
    #[wire(tag = 2)]
    String(#[wire(case(until = 2259, range = ..=5000))] Str),
}

impl Default for DataStoreScalar {
    fn default() -> Self {
        Self::Double(0.0)
    }
}

/// A value of a data store. Each list or map counts towards the depth limit.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, oneof(tag = i32), visit)]
#[non_exhaustive]
pub enum DataStoreValue {
    #[default]
    #[wire(tag = 0)]
    Null,
    #[wire(tag = 1)]
    Bool(bool),
    #[wire(tag = 2)]
    Int(i64),
    #[wire(tag = 3)]
    Double(f64),
    #[wire(tag = 4)]
    String(Str),
    #[wire(tag = 5)]
    List(Vec<DataStoreValue>),
    #[wire(tag = 6)]
    Map(Vec<(Str, DataStoreValue)>),
}
