//! Forms, the HUD and other screens.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod custom_form;
mod data_driven;
mod form;
#[cfg(feature = "forms")]
mod form_values;
mod hud;
#[cfg(feature = "forms")]
mod received_form;
mod screen;

pub use custom_form::{CustomForm, FormControl, FormElement};
pub use data_driven::{
    ClientboundDataDrivenUICloseScreen, ClientboundDataDrivenUIReload, ClientboundDataDrivenUIShowScreen,
    ClientboundDataStore, DataStoreChange, DataStoreProperty, DataStoreScalar, DataStoreUpdate,
    DataStoreValue, ScreenCloseReason, ServerboundDataDrivenScreenClosed, ServerboundDataStore,
};
pub use form::{
    CancelReason, ClientboundCloseForm, ModalFormRequest, ModalFormResponse, ServerSettingsRequest,
    ServerSettingsResponse,
};
#[cfg(feature = "forms")]
pub use form_values::FormValue;
pub use hud::{
    BossAction, BossBarColor, BossBarOverlay, BossEvent, GuiDataPickItem, HudElement, HudVisibility,
    LocatorBar, OnScreenTextureAnimation, SetHud, Waypoint, WaypointAction, WorldPosition,
};
#[cfg(feature = "forms")]
pub use received_form::{Form, FormKind};
pub use screen::{
    CreditsState, LoadingScreenEvent, NpcDialogue, NpcDialogueAction, NpcRequest, NpcRequestKind,
    ServerboundLoadingScreen, ShowCredits, ShowProfile,
};
