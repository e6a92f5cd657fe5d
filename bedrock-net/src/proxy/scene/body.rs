//! What a server has changed about the player's own actor, and about the rules that it plays by.

use std::collections::BTreeMap;

use bedrock_packets::actor::{
    ActorData, Attribute, DataEntry, DataKey, DataValue, SetActorData, UpdateAttributes,
};
use bedrock_packets::player::{Respawn, RespawnState};
use bedrock_packets::world::{GameRule, GameRuleValue, GameRulesChanged};
use bedrock_packets::{Packet, RuntimeId, UniqueId, Vec3};

const HEALTH: &str = "minecraft:health";

/// A new player's attributes, each with its value and its greatest. A server's own `default_value` is often left at 0,
/// which as health would kill the player.
const ATTRIBUTES: [(&str, f32, f32); 10] = [
    (HEALTH, 20.0, 20.0),
    ("minecraft:absorption", 0.0, f32::MAX),
    ("minecraft:movement", 0.1, f32::MAX),
    ("minecraft:underwater_movement", 0.02, f32::MAX),
    ("minecraft:lava_movement", 0.02, f32::MAX),
    ("minecraft:player.hunger", 20.0, 20.0),
    ("minecraft:player.saturation", 5.0, 20.0),
    ("minecraft:player.exhaustion", 0.0, 5.0),
    ("minecraft:player.level", 0.0, 24791.0),
    ("minecraft:player.experience", 0.0, 1.0),
];

/// The rules that are off in a new world. Its other switches are on.
const RULES_OFF: [&str; 7] = [
    "doimmediaterespawn",
    "dolimitedcrafting",
    "globalmute",
    "keepinventory",
    "showcoordinates",
    "showdaysplayed",
    "tntexplosiondropdecay",
];

/// It keeps the values that undo the changes.
#[derive(Debug, Default)]
pub(super) struct Body {
    attributes: BTreeMap<String, Attribute>,
    data: ActorData,
    /// Only the switches. The rules with numbers do their work on the server.
    rules: BTreeMap<String, bool>,
    is_dead: bool,
}

impl Body {
    pub(super) fn note_attribute(&mut self, set: &Attribute) {
        if set.name == HEALTH {
            self.is_dead = set.value <= 0.0;
        }
        if !self.attributes.contains_key(&*set.name) {
            let known = ATTRIBUTES.into_iter().find(|(name, ..)| set.name == *name);
            let usual = (set.default_min, set.default_value, set.default_max);
            let (min, value, max) = known.map_or(usual, |(_, value, max)| (0.0, value, max));
            let reset =
                Attribute::default().with_name(&*set.name).with_min(min).with_value(value).with_max(max);
            let reset = reset.with_default_min(min).with_default_value(value).with_default_max(max);
            self.attributes.insert(set.name.to_string(), reset);
        }
    }

    pub(super) fn note_health(&mut self, health: i32) {
        self.note_attribute(&Attribute::default().with_name(HEALTH));
        self.is_dead = health <= 0;
    }

    pub(super) fn note_data(&mut self, data: &ActorData) {
        for DataEntry { key, value, .. } in &data.entries {
            if self.data.get(*key).is_none() {
                self.data
                    .entries
                    .push(DataEntry::default().with_key(*key).with_value(usual_value(*key, value)));
            }
        }
    }

    pub(super) fn note_rules(&mut self, rules: &[GameRule]) {
        for rule in rules.iter().filter(|rule| matches!(rule.value, GameRuleValue::Bool(_))) {
            let is_off = RULES_OFF.iter().any(|name| name.eq_ignore_ascii_case(&rule.name));
            self.rules.insert(rule.name.to_string(), !is_off);
        }
    }

    pub(super) fn undo(self, player: RuntimeId) -> impl Iterator<Item = Packet> {
        let attributes = Vec::from_iter(self.attributes.into_values());
        let attributes = UpdateAttributes::default().with_actor(player).with_attributes(attributes);
        let mut data = Packet::from(SetActorData::default().with_actor(player).with_data(self.data));
        data.map_unique_ids(|_| UniqueId(-1));
        let rule = |(name, is_on)| GameRule::default().with_name(name).with_value(GameRuleValue::Bool(is_on));
        let rules = GameRulesChanged::from_iter(self.rules.into_iter().map(rule));
        let respawn = Respawn::default().with_player(player).with_state(RespawnState::ReadyToSpawn);
        [attributes.into(), data, rules.into()].into_iter().chain(self.is_dead.then(|| respawn.into()))
    }
}

/// Zero or empty in the type that was sent, where a player has no other.
fn usual_value(key: DataKey, sent: &DataValue) -> DataValue {
    match (key, sent) {
        (DataKey::Scale | DataKey::FallDamageMultiplier, _) => DataValue::Float(1.0),
        (DataKey::Width, _) => DataValue::Float(0.6),
        (DataKey::Height, _) => DataValue::Float(1.8),
        (DataKey::CollisionBox, _) => DataValue::Vec3(Vec3::new(0.6, 1.8, 0.6)),
        (DataKey::AirSupply | DataKey::MaxAirSupply, _) => DataValue::Short(300),
        (_, DataValue::Short(_)) => DataValue::Short(0),
        (_, DataValue::Int(_)) => DataValue::Int(0),
        (_, DataValue::Long(_)) => DataValue::Long(0),
        (_, DataValue::Float(_)) => DataValue::Float(0.0),
        (_, DataValue::String(_)) => DataValue::String(Default::default()),
        (_, DataValue::Nbt(_)) => DataValue::Nbt(Default::default()),
        (_, DataValue::BlockPos(_)) => DataValue::BlockPos(Default::default()),
        (_, DataValue::Vec3(_)) => DataValue::Vec3(Default::default()),
        _ => DataValue::Byte(0),
    }
}
