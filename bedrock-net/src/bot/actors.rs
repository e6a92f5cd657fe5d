//! The actors in view, and the list of players.

use std::collections::{BTreeMap, HashMap};
use std::mem;

use bedrock_packets::actor::{ActorData, DataEntry, DataValue};
use bedrock_packets::inventory::ContainerId;
use bedrock_packets::item::ItemStack;
use bedrock_packets::movement::{MoveActorDelta, MoveMode, PlayerAuthInput, Subject};
use bedrock_packets::player::{ListChange, RespawnState};
use bedrock_packets::uuid::Uuid;
use bedrock_packets::{BlockPos, Codec, Packet, Rotation, RuntimeId, Str, UniqueId, Vec3, Version};

use super::budget::{Budget, own_stack, own_text, size_of_stack};
use crate::Result;
use crate::play::EYES;
use crate::spawn::block_at;

/// The most keys of data, and the most attributes, that an actor keeps. The game has about 140 and 20.
const MAX_KEYS: usize = 256;
const PLAYER: &str = "minecraft:player";
const ITEM: &str = "minecraft:item";

/// A player, a mob, a dropped item or anything else that isn't a block.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Actor {
    /// The id by which most packets name it.
    pub runtime_id: RuntimeId,
    /// The id by which the list of players, and the other packets, name it.
    pub unique_id: UniqueId,
    /// Such as `minecraft:zombie`, `minecraft:player` or `minecraft:item`.
    pub kind: Str,
    /// The name of another player. What stands above any actor is [in its data](ActorData::name_tag).
    pub name: Option<Str>,
    /// Of its feet, or its underside.
    pub position: Vec3,
    /// In blocks a tick, as the server last gave it.
    pub velocity: Vec3,
    /// Where it looks, in degrees.
    pub rotation: Rotation,
    /// The latest value of each key.
    pub data: ActorData,
    /// The value of each attribute that the server has sent, such as `minecraft:health`.
    pub attributes: BTreeMap<String, f32>,
    /// What a dropped item is, or what another actor holds. The bot's own is [among its items](super::Items::held).
    pub item: ItemStack,
    size: usize,
}

/// A player in the list of the pause screen, who may be anywhere on the server.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ListedPlayer {
    /// The list's key.
    pub uuid: Uuid,
    /// That of its actor.
    pub unique_id: UniqueId,
    /// As the list shows it.
    pub name: Str,
    /// Its account's number, or empty. It is only the server's word.
    pub xuid: Str,
}

/// The actors that a bot sees, and the list of players.
#[derive(Debug)]
pub struct Actors {
    me: Actor,
    others: HashMap<RuntimeId, Actor>,
    runtime_ids: HashMap<UniqueId, RuntimeId>,
    listed: BTreeMap<Uuid, ListedPlayer>,
}

impl Actor {
    /// The block that its feet are in. It stands on the one below.
    #[must_use]
    pub fn block(&self) -> BlockPos {
        // Feet that were worked out from the eyes can lie a rounding error inside the ground.
        block_at(self.position + Vec3::new(0.0, 0.01, 0.0))
    }

    /// Whether it is a player, or something that a server shows as one.
    #[must_use]
    pub fn is_player(&self) -> bool {
        self.kind == PLAYER
    }

    fn new(runtime_id: RuntimeId, unique_id: UniqueId, kind: &str, position: Vec3) -> Self {
        Self { runtime_id, unique_id, kind: kind.into(), position, ..Self::default() }
    }

    /// What a move adds to its position. Those of boats and minecarts are Geyser's.
    fn offset(&self) -> Vec3 {
        let height = match &*self.kind {
            PLAYER => EYES.y,
            ITEM => 0.125,
            "minecraft:tnt" | "minecraft:falling_block" => 0.49,
            "minecraft:boat" | "minecraft:chest_boat" => 0.375,
            "minecraft:minecart"
            | "minecraft:chest_minecart"
            | "minecraft:hopper_minecart"
            | "minecraft:tnt_minecart"
            | "minecraft:command_block_minecart" => 0.35,
            _ => 0.0,
        };
        Vec3::new(0.0, height, 0.0)
    }

    fn move_to(&mut self, position: Vec3) {
        self.position = position - self.offset();
    }

    fn move_by_parts(&mut self, step: &MoveActorDelta) {
        let (Vec3 { x, y, z }, Rotation { pitch, yaw }) = (self.position, self.rotation);
        let y = step.y.map_or(y, |y| y - self.offset().y);
        self.position = Vec3::new(step.x.unwrap_or(x), y, step.z.unwrap_or(z));
        self.rotation = Rotation::new(step.pitch.map_or(pitch, degrees), step.yaw.map_or(yaw, degrees));
    }

    fn merge(&mut self, data: &ActorData) -> Result<()> {
        for entry in &data.entries {
            let own = match &entry.value {
                DataValue::String(text) => DataValue::String(own_text(text)),
                DataValue::Nbt(nbt) => {
                    DataValue::Nbt(Codec::client(Version::newest_release()).config().detach(nbt)?)
                }
                number => number.clone(),
            };
            let entries = &mut self.data.entries;
            if let Some(known) = entries.iter_mut().find(|known| known.key == entry.key) {
                known.value = own;
            } else if entries.len() < MAX_KEYS {
                entries.push(DataEntry::default().with_key(entry.key).with_value(own));
            }
        }
        Ok(())
    }

    fn set_attribute(&mut self, name: &str, value: f32) {
        if let Some(known) = self.attributes.get_mut(name) {
            *known = value;
        } else if self.attributes.len() < MAX_KEYS {
            self.attributes.insert(name.to_owned(), value);
        }
    }

    fn charge(&mut self, budget: &mut Budget) -> Result<()> {
        let data = self.data.entries.iter().map(|entry| match &entry.value {
            DataValue::String(text) => size_of::<DataEntry>() + text.len(),
            DataValue::Nbt(nbt) => size_of::<DataEntry>() + nbt.as_bytes().len(),
            _ => size_of::<DataEntry>(),
        });
        let attributes = self.attributes.keys().map(|name| 2 * size_of::<(String, f32)>() + name.len());
        let texts = self.kind.len() + self.name.as_ref().map_or(0, |name| name.len());
        let size =
            2 * size_of::<Self>() + texts + size_of_stack(&self.item) + data.chain(attributes).sum::<usize>();
        budget.set(&mut self.size, size)
    }
}

impl ListedPlayer {
    fn size(&self) -> usize {
        2 * size_of::<Self>() + self.name.len() + self.xuid.len()
    }
}

/// From 256ths of a turn.
fn degrees(angle: i8) -> f32 {
    f32::from(angle) * 360.0 / 256.0
}

impl Actors {
    /// The actors in view, in no order, without the bot's own.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Actor> {
        self.others.values()
    }

    /// The actor that a packet names, which may be the bot's own.
    #[must_use]
    pub fn get(&self, id: RuntimeId) -> Option<&Actor> {
        if id == self.me.runtime_id { Some(&self.me) } else { self.others.get(&id) }
    }

    /// The actor of a [listed player](Self::players), or any other with this id, if it is in view.
    #[must_use]
    pub fn by_unique_id(&self, id: UniqueId) -> Option<&Actor> {
        if id == self.me.unique_id { Some(&self.me) } else { self.get(*self.runtime_ids.get(&id)?) }
    }

    /// The list of players, as a rule with the bot in it.
    pub fn players(&self) -> impl ExactSizeIterator<Item = &ListedPlayer> {
        self.listed.values()
    }

    pub(super) fn new() -> Self {
        let me = Actor { kind: PLAYER.into(), ..Actor::default() };
        Self { me, others: HashMap::new(), runtime_ids: HashMap::new(), listed: BTreeMap::new() }
    }

    pub(super) fn me(&self) -> &Actor {
        &self.me
    }

    pub(super) fn note_input(&mut self, input: &PlayerAuthInput) {
        self.me.move_to(input.position);
        self.me.rotation = input.rotation;
    }

    pub(super) fn receive(&mut self, packet: &Packet, budget: &mut Budget) -> Result<()> {
        match packet {
            Packet::StartGame(start) => {
                (self.me.runtime_id, self.me.unique_id) = (start.runtime_id, start.unique_id);
                self.me.rotation = start.rotation;
                self.arrive_at(start.position, budget);
            }
            Packet::ChangeDimension(change) => self.arrive_at(change.position, budget),
            Packet::RemoveActor(gone) => {
                if let Some(id) = self.runtime_ids.get(&gone.actor) {
                    self.remove(*id, budget);
                }
            }
            Packet::PlayerList(list) => {
                return list.changes.iter().try_for_each(|change| self.change_list(change, budget));
            }
            _ => {}
        }
        if let Some(actor) = added_by(packet)? {
            return self.add(actor, budget);
        }
        self.follow_move(packet);
        self.follow_change(packet, budget)
    }

    fn get_mut(&mut self, id: RuntimeId) -> Option<&mut Actor> {
        if id == self.me.runtime_id { Some(&mut self.me) } else { self.others.get_mut(&id) }
    }

    /// A client drops every actor when it enters a dimension.
    fn arrive_at(&mut self, eyes: Vec3, budget: &mut Budget) {
        self.me.move_to(eyes);
        self.runtime_ids.clear();
        budget.release(mem::take(&mut self.others).values().map(|actor| actor.size).sum());
    }

    /// It takes the place of any actor that has one of its ids.
    fn add(&mut self, actor: Actor, budget: &mut Budget) -> Result<()> {
        let id = actor.runtime_id;
        if id == self.me.runtime_id {
            return Ok(());
        }
        self.remove(id, budget);
        if let Some(old) = self.runtime_ids.get(&actor.unique_id) {
            self.remove(*old, budget);
        }
        self.runtime_ids.insert(actor.unique_id, id);
        self.others.entry(id).or_insert(actor).charge(budget)
    }

    fn remove(&mut self, id: RuntimeId, budget: &mut Budget) {
        if let Some(actor) = self.others.remove(&id) {
            self.runtime_ids.remove(&actor.unique_id);
            budget.release(actor.size);
        }
    }

    fn change_list(&mut self, change: &ListChange, budget: &mut Budget) -> Result<()> {
        match change {
            ListChange::Remove(uuid) => budget.release(self.listed.remove(uuid).map_or(0, |old| old.size())),
            ListChange::Add(entry) => {
                let (name, xuid) = (own_text(&entry.name), own_text(&entry.xuid));
                let player = ListedPlayer { uuid: entry.uuid, unique_id: entry.unique_id, name, xuid };
                let size = player.size();
                budget.set(&mut self.listed.insert(entry.uuid, player).map_or(0, |old| old.size()), size)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn follow_move(&mut self, packet: &Packet) -> Option<()> {
        match packet {
            Packet::MovePlayer(step) => {
                let actor = self.get_mut(step.player)?;
                actor.rotation = step.rotation;
                if step.mode != MoveMode::HeadOnly {
                    actor.move_to(step.position);
                }
            }
            Packet::MoveActorAbsolute(step) => {
                let actor = self.get_mut(step.actor)?;
                actor.rotation = [step.pitch, step.yaw].map(|angle| degrees(angle.cast_signed())).into();
                actor.move_to(step.position);
            }
            Packet::MoveActorDelta(step) => self.get_mut(step.actor)?.move_by_parts(step),
            Packet::SetActorMotion(motion) => self.get_mut(motion.actor)?.velocity = motion.velocity,
            Packet::CorrectPlayerMovePrediction(it) if it.subject == Subject::Player => {
                self.me.move_to(it.position)
            }
            Packet::Respawn(it) if it.state == RespawnState::ReadyToSpawn => self.me.move_to(it.position),
            _ => {}
        }
        Some(())
    }

    fn follow_change(&mut self, packet: &Packet, budget: &mut Budget) -> Result<()> {
        let me = self.me.runtime_id;
        let mut change = |id, edit: &dyn Fn(&mut Actor) -> Result<()>| {
            let Some(actor) = self.get_mut(id) else { return Ok(()) };
            edit(actor)?;
            actor.charge(budget)
        };
        match packet {
            Packet::SetActorData(it) => change(it.actor, &|actor| actor.merge(&it.data)),
            Packet::UpdateAttributes(it) => change(it.actor, &|actor| {
                for attribute in &it.attributes {
                    actor.set_attribute(&attribute.name, attribute.value);
                }
                Ok(())
            }),
            #[allow(clippy::cast_precision_loss, reason = "health is far below a million")]
            Packet::SetHealth(it) => change(me, &|actor| {
                actor.set_attribute("minecraft:health", it.health as f32);
                Ok(())
            }),
            Packet::MobEquipment(it) if it.container != ContainerId::OFFHAND && it.actor != me => {
                change(it.actor, &|actor| {
                    actor.item = own_stack(&it.item);
                    Ok(())
                })
            }
            _ => Ok(()),
        }
    }
}

fn added_by(packet: &Packet) -> Result<Option<Actor>> {
    let (mut actor, data) = match packet {
        Packet::AddActor(it) => {
            let mut actor = Actor::new(it.runtime_id, it.unique_id, &it.identifier, it.position);
            (actor.velocity, actor.rotation) = (it.velocity, it.rotation);
            for attribute in &it.attributes {
                actor.set_attribute(&attribute.name, attribute.value);
            }
            (actor, &it.data)
        }
        Packet::AddPlayer(it) => {
            let mut actor = Actor::new(it.runtime_id, it.abilities.player, PLAYER, it.position);
            (actor.velocity, actor.rotation) = (it.velocity, it.rotation);
            (actor.name, actor.item) = (Some(own_text(&it.name)), own_stack(&it.held_item));
            (actor, &it.data)
        }
        Packet::AddItemActor(it) => {
            let actor = Actor::new(it.runtime_id, it.unique_id, ITEM, it.position);
            (Actor { velocity: it.velocity, item: own_stack(&it.item), ..actor }, &it.data)
        }
        Packet::AddPainting(it) => {
            return Ok(Some(Actor::new(it.runtime_id, it.unique_id, "minecraft:painting", it.position)));
        }
        _ => return Ok(None),
    };
    actor.merge(data)?;
    Ok(Some(actor))
}
