//! Parties, matchmaking and presence.

use uuid::Uuid;
use wire_core::{Str, Wire};

use super::Store;
use crate::encoding::UuidHalves;
use crate::types::secret::debug_without_secrets;

/// What the client's services are told of a server that it joins.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct JoinInfo {
    #[wire(optional)]
    pub gathering: Option<Gathering>,
    #[wire(optional)]
    pub store: Option<Store>,
    #[wire(optional)]
    pub presence: Option<Presence>,
    #[wire(optional, since = 2259)]
    pub managed_chat: Option<ManagedChat>,
}

/// Whether chat is signed through Mojang's service, and sent as [`Chat`](crate::text::Chat).
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ManagedChat {
    pub enabled: bool,
}

/// The experience that a server is a part of.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct Gathering {
    #[wire(with = UuidHalves, visit(skip))]
    pub experience_id: Uuid,
    #[wire(range = 1..=29)]
    pub experience_name: Str,
    #[wire(optional, with = UuidHalves, visit(skip))]
    pub world_id: Option<Uuid>,
    #[wire(optional, range = 1..=29)]
    pub world_name: Option<Str>,
    #[wire(range = 1..=60)]
    pub creator_id: Str,
    #[wire(optional, with = UuidHalves, visit(skip))]
    pub target_id: Option<Uuid>,
    #[wire(optional, range = 1..=100)]
    pub scenario_id: Option<Str>,
    #[wire(optional, range = 1..=100)]
    pub server_id: Option<Str>,
}

/// Sets what friends see the player doing. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ServerPresenceInfo {
    #[wire(optional)]
    pub presence: Option<Presence>,
}

/// What friends see a player doing.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct Presence {
    #[wire(optional, range = ..=50)]
    pub rich_presence_id: Option<Str>,
}

/// Reports the player's party, or `None` after leaving one. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct PartyChanged {
    #[wire(optional)]
    pub party: Option<Party>,
}

/// A player's party.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct Party {
    #[wire(range = ..=49)]
    pub id: Str,
    pub is_leader: bool,
}

/// Offers the player's party a place to go. Sent by the server.
#[derive(Wire, Clone, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct SendPartyDestinationCookie {
    #[wire(range = ..=2048)]
    pub cookie: Str,
    pub intent: PartyIntent,
    #[wire(range = ..=64)]
    pub destination: Str,
}

debug_without_secrets!(SendPartyDestinationCookie { cookie: hidden, intent, destination });

/// Whether the members of a party are told, asked to join or asked to decline.
#[derive(Wire, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = string), ignore_case, visit)]
#[non_exhaustive]
pub enum PartyIntent {
    #[default]
    #[wire(tag = "notify")]
    Notify,
    #[wire(tag = "optin")]
    OptIn,
    #[wire(tag = "optout")]
    OptOut,
    #[wire(other)]
    Other(Str),
}

/// Answers a [`SendPartyDestinationCookie`]. Sent by the client.
#[derive(Wire, Clone, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct PartyDestinationCookieResponse {
    #[wire(range = ..=2048)]
    pub cookie: Str,
    pub accepted: bool,
}

debug_without_secrets!(PartyDestinationCookieResponse { cookie: hidden, accepted });

/// Says how the search for a match stands.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ClientboundMatchmakingState {
    #[wire(case(until = 2225, oneof(tag = string)))]
    pub state: MatchmakingState,
    pub destination: Str,
    #[wire(optional, since = 2225)]
    pub options: Option<MatchmakingOptions>,
}

/// How the search for a match stands.
#[derive(Wire, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), ignore_case, visit)]
#[non_exhaustive]
pub enum MatchmakingState {
    #[default]
    #[wire(tag = 0, tag = "idle")]
    Idle,
    #[wire(tag = 1, tag = "matchmaking")]
    Matchmaking,
    #[wire(tag = 2, tag = "matchfound")]
    MatchFound,
    #[wire(tag = 3, tag = "canceled", since = 2225)]
    Canceled,
    #[wire(tag = 4, tag = "playerleftparty", since = 2225)]
    PlayerLeftParty,
    #[wire(tag = 5, tag = "playerleftserver", since = 2225)]
    PlayerLeftServer,
    #[wire(tag = 6, tag = "servershutdown", since = 2225)]
    ServerShutdown,
    #[wire(tag = 7, tag = "timedout", since = 2225)]
    TimedOut,
    #[wire(tag = 8, tag = "requeueasparty", since = 2225)]
    RequeueAsParty,
    /// A number that this release has no name for.
    #[wire(other(int))]
    Other(u8),
    /// A name that this release doesn't know.
    #[wire(other(string))]
    OtherName(Str),
}

/// Who caused a change in the search for a match.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct MatchmakingOptions {
    #[wire(optional)]
    pub triggering_player_name: Option<Str>,
    #[wire(optional)]
    pub triggered_by_local_player: Option<bool>,
}

/// Stops the search for a match.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, visit)]
#[non_exhaustive]
pub struct ServerboundMatchmakingCancel {}

/// Unlocks an achievement. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct AwardAchievement {
    pub id: i32,
}
