//! What lies around the game: the store, parties, matchmaking and presence.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod social;
mod store;

pub use social::{
    AwardAchievement, ClientboundMatchmakingState, Gathering, JoinInfo, ManagedChat, MatchmakingOptions,
    MatchmakingState, Party, PartyChanged, PartyDestinationCookieResponse, PartyIntent, Presence,
    SendPartyDestinationCookie, ServerPresenceInfo, ServerboundMatchmakingCancel,
};
pub use store::{PurchaseReceipt, RefreshEntitlements, ServerStoreInfo, ShowStoreOffer, Store, StorePage};
