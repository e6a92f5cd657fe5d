//! The things that a client keeps until it is told otherwise, and the packet that removes each.

use bedrock_packets::actor::{
    EffectAction, Link, MobEffect, PlayerUpdateEntityOverrides, PropertyOverride, RemoveActor, SetActorLink,
    SetPassengerOfBlock,
};
use bedrock_packets::item::PlayerStartItemCooldown;
use bedrock_packets::movement::{Boost, MovementEffect};
use bedrock_packets::player::{ListChange, Location, PlayerList, PlayerLocation};
use bedrock_packets::score::{IdentityAction, ScoreIdentity, SetScoreboardIdentity};
use bedrock_packets::ui::{
    BossAction, BossEvent, ClientboundDataStore, DataStoreChange, HudElement, HudVisibility, LocatorBar,
    SetHud, Waypoint, WaypointAction,
};
use bedrock_packets::uuid::Uuid;
use bedrock_packets::visual::{
    ClientboundAttributeLayerSync, ClientboundTextureShift, GraphicsOverrideParameter, GraphicsParameter,
    LayerUpdate, LevelEvent, LevelEventKind, PrimitiveShapes, SetLayerSettings, Shape, TextureShiftAction,
};
use bedrock_packets::world::{ClockState, ClockUpdate, RemoveVolumeEntity, SyncWorldClocks};
use bedrock_packets::{Dimension, Packet, UniqueId};

use super::Ids;

/// Texts are `String`s, since a `Str` would keep its whole batch alive.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Mark {
    Actor(UniqueId),
    Listed(Uuid),
    Located(UniqueId),
    Waypoint(Uuid),
    BossBar(UniqueId),
    ScoreIdentity(i64),
    Hidden(HudElement),
    Shape(u64, Option<Dimension>),
    Volume(u32, Dimension),
    Layer(String, Dimension),
    Graphics {
        biome: String,
        player: Option<String>,
        parameter: GraphicsParameter,
    },
    TextureShift(String),
    DataStore(String),
    DataVariable(String),
    PausedClock(u64),
    /// A pause, or another speed of the game.
    Pace(LevelEventKind),
    // The others are on the player.
    Link {
        vehicle: UniqueId,
        rider: UniqueId,
    },
    Seat,
    Effect(i32),
    Boost(Boost),
    Cooldown(String),
    Override(u32),
}

impl Mark {
    pub(super) fn undo(self, own: Ids) -> Packet {
        match self {
            Self::Actor(actor) => RemoveActor::default().with_actor(actor).into(),
            Self::Listed(uuid) => PlayerList::from_iter([ListChange::Remove(uuid)]).into(),
            Self::Located(player) => {
                PlayerLocation::default().with_player(player).with_location(Location::Hidden).into()
            }
            Self::Waypoint(group) => LocatorBar::from_iter([Waypoint::default()
                .with_group(group)
                .with_action(WaypointAction::Remove)])
            .into(),
            Self::BossBar(boss) => {
                BossEvent::default().with_boss(boss).with_action(BossAction::Remove).into()
            }
            Self::ScoreIdentity(id) => {
                let removal = SetScoreboardIdentity::default().with_action(IdentityAction::Remove);
                removal.with_identities([ScoreIdentity::default().with_id(id)]).into()
            }
            Self::Hidden(element) => {
                SetHud::default().with_elements([element]).with_visibility(HudVisibility::Reset).into()
            }
            Self::Shape(id, dimension) => {
                let mut removal = Shape::default().with_id(id);
                removal.dimension = dimension;
                PrimitiveShapes::from_iter([removal]).into()
            }
            Self::Volume(id, dimension) => {
                RemoveVolumeEntity::default().with_id(id).with_dimension(dimension).into()
            }
            // No packet removes a layer, so it gets settings in which it is disabled.
            Self::Layer(name, dimension) => {
                let disabled = SetLayerSettings::default().with_layer(name).with_dimension(dimension);
                ClientboundAttributeLayerSync::default().with_update(LayerUpdate::Settings(disabled)).into()
            }
            Self::Graphics { biome, player, parameter } => {
                let mut reset =
                    GraphicsOverrideParameter::default().with_biome(biome).with_parameter(parameter);
                reset.player = player.map(Into::into);
                reset.with_reset(true).into()
            }
            Self::TextureShift(collection) => {
                let disabling =
                    ClientboundTextureShift::default().with_action(TextureShiftAction::SetEnabled);
                disabling.with_collection(collection).with_enabled(false).into()
            }
            Self::DataStore(name) => {
                ClientboundDataStore::from_iter([DataStoreChange::Remove(name.into())]).into()
            }
            Self::DataVariable(name) => {
                ClientboundDataStore::from_iter([DataStoreChange::RemoveVariable(name.into())]).into()
            }
            Self::PausedClock(clock) => {
                let running = ClockUpdate::Sync(vec![ClockState::default().with_clock(clock)]);
                SyncWorldClocks::default().with_update(running).into()
            }
            // The data 0 ends a pause, and the speed is the position's `x`.
            Self::Pace(kind) => LevelEvent::default().with_kind(kind).with_position([1.0, 0.0, 0.0]).into(),
            Self::Link { vehicle, rider } => SetActorLink::default()
                .with_link(Link::default().with_vehicle(vehicle).with_rider(rider))
                .into(),
            Self::Seat => SetPassengerOfBlock::default().with_passenger(own.unique).into(),
            Self::Effect(effect) => MobEffect::default()
                .with_actor(own.runtime)
                .with_effect(effect)
                .with_action(EffectAction::Remove)
                .into(),
            Self::Boost(kind) => MovementEffect::default().with_actor(own.runtime).with_kind(kind).into(),
            Self::Cooldown(category) => PlayerStartItemCooldown::default().with_category(category).into(),
            Self::Override(index) => {
                let removal = PlayerUpdateEntityOverrides::default().with_update(PropertyOverride::Remove);
                removal.with_actor(own.unique).with_index(index).into()
            }
        }
    }
}
