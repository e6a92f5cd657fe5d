//! Keeps track of what a server has shown and not yet taken away.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use bedrock_packets::actor::{EffectAction, Link, LinkKind, PropertyOverride};
use bedrock_packets::player::{ListChange, Location};
use bedrock_packets::score::{IdentityAction, RemoveObjective, RemovedScore, ScoreChange, SetScore};
use bedrock_packets::ui::{BossAction, DataStoreChange, HudVisibility, WaypointAction};
use bedrock_packets::visual::{LayerUpdate, LevelEventKind, Shape};
use bedrock_packets::world::{ClockUpdate, StartGame};
use bedrock_packets::{
    Dimension, Packet, PacketType, actor, item, movement, player, score, ui, visual, world,
};

use super::Ids;
use super::body::Body;
use super::marks::Mark;
use super::resets::reset_of;

/// A shape that goes by itself within so many seconds isn't kept, since no packet would ever end its mark.
const BRIEF: f32 = 10.0;

#[derive(Debug, Default)]
pub(super) struct Shown {
    pub(super) dimension: Dimension,
    /// Each with a number that rises. They are undone in reverse, so that a boss bar goes before its actor.
    marks: HashMap<Mark, u64>,
    count: u64,
    /// The ids of the packets that were sent and have a reset.
    resets: BTreeSet<u16>,
    /// The ids of each objective's lines.
    objectives: BTreeMap<String, BTreeSet<i64>>,
    body: Body,
}

/// Makes `watches` and `note` from one arm for each packet, so that they cannot disagree.
macro_rules! watched {
    (|$this:ident, $own:ident| $($module:ident::$name:ident($it:pat) => $effect:expr,)*) => {
        pub(super) fn watches(id: u16) -> bool {
            matches!(id, $($module::$name::ID)|*)
        }

        pub(super) fn note(&mut self, packet: &Packet, $own: Ids) {
            let $this = self;
            match packet {
                $(Packet::$name($it) => $effect,)*
                _ => {}
            }
        }
    };
}

impl Shown {
    pub(super) fn at(start: &StartGame) -> Self {
        let mut shown = Self::default();
        shown.start(start);
        shown
    }

    pub(super) fn note_id(&mut self, id: u16) {
        if reset_of(id).is_some() {
            self.resets.insert(id);
        }
    }

    watched! { |this, own|
        world::StartGame(it) => this.start(it),
        world::ChangeDimension(it) => this.dimension = it.dimension,
        world::GameRulesChanged(it) => this.body.note_rules(&it.rules),
        world::AddVolumeEntity(it) => this.set(Mark::Volume(it.id, it.dimension), true),
        world::RemoveVolumeEntity(it) => this.set(Mark::Volume(it.id, it.dimension), false),
        world::SyncWorldClocks(it) => this.clocks(&it.update),
        actor::AddActor(it) => this.actor(Mark::Actor(it.unique_id), &it.links, own),
        actor::AddPlayer(it) => this.actor(Mark::Actor(it.abilities.player), &it.links, own),
        actor::AddItemActor(it) => this.set(Mark::Actor(it.unique_id), true),
        actor::AddPainting(it) => this.set(Mark::Actor(it.unique_id), true),
        actor::RemoveActor(it) => {
            this.set(Mark::Actor(it.actor), false);
            this.set(Mark::Link { vehicle: it.actor, rider: own.unique }, false);
            this.set(Mark::Link { vehicle: own.unique, rider: it.actor }, false);
        },
        actor::SetActorLink(it) => this.link(&it.link, own),
        actor::SetPassengerOfBlock(it) => if it.passenger == own.unique {
            this.set(Mark::Seat, it.seat.is_some());
        },
        actor::MobEffect(it) => if it.actor == own.runtime {
            this.set(Mark::Effect(it.effect), it.action != EffectAction::Remove);
        },
        actor::UpdateAttributes(it) => if it.actor == own.runtime {
            it.attributes.iter().for_each(|attribute| this.body.note_attribute(attribute));
        },
        actor::SetActorData(it) => if it.actor == own.runtime {
            this.body.note_data(&it.data);
        },
        actor::PlayerUpdateEntityOverrides(it) => if it.actor == own.unique {
            this.set(Mark::Override(it.index), matches!(it.update, PropertyOverride::Int(_) | PropertyOverride::Float(_)));
        },
        movement::MovementEffect(it) => if it.actor == own.runtime {
            this.set(Mark::Boost(it.kind), it.duration != 0);
        },
        item::PlayerStartItemCooldown(it) => this.set(Mark::Cooldown(it.category.to_string()), it.duration != 0),
        player::SetHealth(it) => this.body.note_health(it.health),
        player::PlayerList(it) => it.changes.iter().for_each(|change| this.listing(change)),
        player::PlayerLocation(it) => this.set(Mark::Located(it.player), it.location != Location::Hidden),
        score::SetDisplayObjective(it) => _ = this.lines_of(&it.objective),
        score::RemoveObjective(it) => _ = this.objectives.remove(&*it.objective),
        score::SetScore(it) => it.changes.iter().for_each(|change| this.score(change)),
        score::SetScoreboardIdentity(it) => for identity in &it.identities {
            this.set(Mark::ScoreIdentity(identity.id), it.action != IdentityAction::Remove);
        },
        ui::BossEvent(it) => if matches!(it.action, BossAction::Add | BossAction::Remove) {
            this.set(Mark::BossBar(it.boss), it.action == BossAction::Add);
        },
        ui::SetHud(it) => for element in &it.elements {
            this.set(Mark::Hidden(*element), it.visibility != HudVisibility::Reset);
        },
        ui::LocatorBar(it) => for waypoint in &it.waypoints {
            this.set(Mark::Waypoint(waypoint.group), waypoint.action != WaypointAction::Remove);
        },
        ui::ClientboundDataStore(it) => it.changes.iter().for_each(|change| this.data_store(change)),
        visual::LevelEvent(it) => {
            use LevelEventKind::{GlobalPause, SimTimeScale, SimTimeStep};
            if matches!(it.kind, GlobalPause | SimTimeStep | SimTimeScale) {
                this.set(Mark::Pace(it.kind), true);
            }
        },
        visual::PrimitiveShapes(it) => it.shapes.iter().for_each(|shape| this.shape(shape)),
        visual::ClientboundAttributeLayerSync(it) => this.layers(&it.update),
        visual::ClientboundTextureShift(it) => this.set(Mark::TextureShift(it.collection.to_string()), true),
        visual::GraphicsOverrideParameter(it) => {
            let (biome, player) = (it.biome.to_string(), it.player.as_deref().map(str::to_owned));
            this.set(Mark::Graphics { biome, player, parameter: it.parameter }, !it.reset);
        },
    }

    pub(super) fn undo(self, own: Ids) -> Vec<Packet> {
        let mut packets = Vec::new();
        for (objective, lines) in self.objectives {
            // A client keeps the name of a line by its id, also once the objective is gone.
            let removal =
                |id| ScoreChange::Remove(RemovedScore::default().with_id(id).with_objective(&*objective));
            packets.extend(
                (!lines.is_empty()).then(|| SetScore::from_iter(lines.into_iter().map(removal)).into()),
            );
            packets.push(RemoveObjective::default().with_objective(objective).into());
        }
        let mut marks = Vec::from_iter(self.marks);
        marks.sort_unstable_by_key(|(_, number)| *number);
        packets.extend(marks.into_iter().rev().map(|(mark, _)| mark.undo(own)));
        packets.extend(self.resets.into_iter().filter_map(reset_of).map(|reset| reset()));
        packets.extend(self.body.undo(own.runtime));
        packets
    }

    fn set(&mut self, mark: Mark, is_shown: bool) {
        if is_shown {
            self.count += 1;
            self.marks.entry(mark).or_insert(self.count);
        } else {
            self.marks.remove(&mark);
        }
    }

    fn start(&mut self, start: &StartGame) {
        self.dimension = start.settings.spawn.dimension;
        self.body.note_rules(&start.settings.game_rules);
    }

    fn actor(&mut self, actor: Mark, links: &[Link], own: Ids) {
        self.set(actor, true);
        links.iter().for_each(|link| self.link(link, own));
    }

    /// A link between two other actors goes with them.
    fn link(&mut self, &Link { vehicle, rider, kind, .. }: &Link, own: Ids) {
        if vehicle == own.unique || rider == own.unique {
            self.set(Mark::Link { vehicle, rider }, kind != LinkKind::None);
        }
    }

    fn listing(&mut self, change: &ListChange) {
        match change {
            ListChange::Add(entry) => self.set(Mark::Listed(entry.uuid), true),
            ListChange::Remove(uuid) => self.set(Mark::Listed(*uuid), false),
            _ => {}
        }
    }

    fn lines_of(&mut self, objective: &str) -> &mut BTreeSet<i64> {
        self.objectives.entry(objective.to_owned()).or_default()
    }

    fn score(&mut self, change: &ScoreChange) {
        match change {
            ScoreChange::Player(line) | ScoreChange::Actor(line) => {
                _ = self.lines_of(&line.objective).insert(line.id)
            }
            ScoreChange::Named(line) => _ = self.lines_of(&line.objective).insert(line.id),
            ScoreChange::Remove(line) => {
                for (name, lines) in &mut self.objectives {
                    if line.objective.as_ref().is_none_or(|objective| **objective == **name) {
                        lines.remove(&line.id);
                    }
                }
            }
            _ => {}
        }
    }

    fn shape(&mut self, shape: &Shape) {
        let is_brief = shape.seconds_left.is_some_and(|seconds| seconds > 0.0 && seconds <= BRIEF);
        self.set(Mark::Shape(shape.id, shape.dimension), shape.kind.is_some() && !is_brief);
    }

    fn layers(&mut self, update: &LayerUpdate) {
        if let LayerUpdate::Layers(layers) = update {
            layers
                .iter()
                .for_each(|layer| self.set(Mark::Layer(layer.name.to_string(), layer.dimension), true));
        }
    }

    fn clocks(&mut self, update: &ClockUpdate) {
        match update {
            ClockUpdate::Sync(states) => {
                states.iter().for_each(|it| self.set(Mark::PausedClock(it.clock), it.is_paused))
            }
            ClockUpdate::Initialize(clocks) => {
                clocks.iter().for_each(|it| self.set(Mark::PausedClock(it.id), it.is_paused))
            }
            _ => {}
        }
    }

    /// A version names either a store or a variable, and leaves the other empty.
    fn data_store(&mut self, change: &DataStoreChange) {
        let (store, variable, is_shown) = match change {
            DataStoreChange::Update(it) => (&*it.store, &*it.variable, true),
            DataStoreChange::Replace(it) => (&*it.store, &*it.variable, true),
            DataStoreChange::Remove(store) => (&**store, "", false),
            DataStoreChange::RemoveVariable(variable) => ("", &**variable, false),
            _ => return,
        };
        let mark = if store.is_empty() {
            Mark::DataVariable(variable.into())
        } else {
            Mark::DataStore(store.into())
        };
        self.set(mark, is_shown);
    }
}
