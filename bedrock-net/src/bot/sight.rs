//! All that a bot knows, and the answers that a server expects of any client.

use std::net::SocketAddr;
use std::sync::Arc;

use bedrock_packets::connection::NetworkStackLatency;
use bedrock_packets::movement::{Input, InputMode, InteractionModel, MoveMode, PlayerAuthInput};
use bedrock_packets::player::{ActionKind, PlayerAction};
use bedrock_packets::ui::{Form, LoadingScreenEvent, ServerboundLoadingScreen};
use bedrock_packets::{Packet, Rotation, Vec2, Vec3};

use super::budget::Budget;
use super::terrain::ServerCache;
use super::{Actor, Actors, BlobCache, Items, Terrain};
use crate::play::EYES;
use crate::{GameData, Result};

/// A view of 32 chunks takes about a third of it.
const MEMORY_LIMIT: usize = 512 << 20;
/// The game multiplies a ping's timestamp by this when it sends it back.
const STAMP_FACTOR: u64 = 1_000_000;

/// What a bot knows on one connection. It does no I/O: show it the packets of both directions, and send what it answers.
///
/// It forgets a chunk that leaves the view and an actor that the server removes, so its memory doesn't grow with time.
#[derive(Debug)]
pub struct Sight {
    terrain: Terrain,
    actors: Actors,
    items: Items,
    form: Option<Form>,
    budget: Budget,
    /// That of the last `PlayerAuthInput`.
    tick: u64,
    is_teleported: bool,
    /// The packet that closes the loading screen of a change of dimension, while that is open.
    loading: Option<ServerboundLoadingScreen>,
}

impl Sight {
    /// A sight that names blocks by this data. Give many bots one `Arc`, so that they share it.
    ///
    /// Where a server's block ids are hashes, any data will do, and the blocks that it lacks have no name. Where they are
    /// indexes, it must be [all of that game's](GameData::from_cloudburst).
    #[must_use]
    pub fn new(data: impl Into<Arc<GameData>>) -> Self {
        Self::with_terrain(Terrain::new(Some(data.into())))
    }

    /// A sight that keeps no blocks and asks for none, and so needs no data.
    #[must_use]
    pub fn without_terrain() -> Self {
        Self::with_terrain(Terrain::new(None))
    }

    fn with_terrain(terrain: Terrain) -> Self {
        Self {
            terrain,
            actors: Actors::new(),
            items: Items::new(),
            form: None,
            budget: Budget { used: 0, limit: MEMORY_LIMIT },
            tick: 0,
            is_teleported: false,
            loading: None,
        }
    }

    /// Keeps terrain in a cache, so that a server needn't send what this bot or another has had from it before.
    /// `server` tells whose terrain it is: give the connection's [`peer_addr`](crate::Connection::peer_addr).
    #[must_use]
    pub fn with_cache(mut self, cache: BlobCache, server: Option<SocketAddr>) -> Self {
        self.terrain.cache = Some(ServerCache { cache, server });
        self
    }

    /// Sets about how many bytes of terrain, actors and items a server may make it keep. By default 512 MiB.
    #[must_use]
    pub fn with_memory_limit(mut self, bytes: usize) -> Self {
        self.budget.limit = bytes;
        self
    }

    /// The blocks in view.
    #[must_use]
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// The bot's own actor.
    #[must_use]
    pub fn me(&self) -> &Actor {
        self.actors.me()
    }

    /// The other actors in view, and the list of players.
    #[must_use]
    pub fn actors(&self) -> &Actors {
        &self.actors
    }

    /// What the bot carries, and the container that it has open.
    #[must_use]
    pub fn items(&self) -> &Items {
        &self.items
    }

    /// The last form that the server sent, until it is answered or the server closes it.
    #[must_use]
    pub fn form(&self) -> Option<&Form> {
        self.form.as_ref()
    }

    /// About how many bytes count against the [limit](Self::with_memory_limit).
    #[must_use]
    pub fn memory(&self) -> usize {
        self.budget.used
    }

    /// Takes in a packet from the server, and adds to `replies` what the server expects in answer: requests for
    /// terrain, the echo of a ping, and the word that a dimension has changed or a container has closed.
    ///
    /// # Errors
    ///
    /// If terrain or a form is malformed, or the block ids are indexes that don't fit the data. That part is then
    /// unknown, and the replies are still due. Once the memory limit is exceeded, every call fails.
    pub fn receive(&mut self, packet: &Packet, replies: &mut Vec<Packet>) -> Result<()> {
        self.budget.check()?;
        self.answer(packet, replies);
        self.actors.receive(packet, &mut self.budget)?;
        self.items.receive(packet, self.actors.me().runtime_id, replies, &mut self.budget)?;
        self.terrain.receive(packet, &self.items, replies, &mut self.budget)?;
        match packet {
            Packet::ModalFormRequest(request) => {
                self.form = None;
                self.form = Some(request.read()?);
            }
            Packet::ClientboundCloseForm(_) => self.form = None,
            _ => {}
        }
        Ok(())
    }

    /// Takes in a packet that the bot has sent. A server doesn't tell a client what the client did itself, such as where
    /// it went or which items it moved.
    pub fn note_sent(&mut self, packet: &Packet) {
        match packet {
            Packet::PlayerAuthInput(input) => {
                (self.tick, self.is_teleported) = (input.tick, false);
                self.actors.note_input(input);
            }
            Packet::ModalFormResponse(response) => _ = self.form.take_if(|form| form.id == response.id),
            _ => {}
        }
        self.items.note_sent(packet);
    }

    /// The input of the next tick, in which the bot faces this position and its feet move there. Change it as you like
    /// before you send it.
    #[must_use]
    pub fn input(&self, to: Vec3) -> PlayerAuthInput {
        let (me, mut input) = (self.me(), PlayerAuthInput::default());
        let (velocity, mut rotation) = (to - me.position, me.rotation);
        if velocity.x != 0.0 || velocity.z != 0.0 {
            // A yaw of 0 faces south, where z grows, and one of 90 west.
            rotation = Rotation::new(0.0, (-velocity.x).atan2(velocity.z).to_degrees());
            input.inputs.insert(Input::Up);
            (input.move_vector, input.raw_move_vector) = (Vec2::new(0.0, 1.0), Vec2::new(0.0, 1.0));
        }
        if self.is_teleported {
            input.inputs.insert(Input::HandledTeleport);
        }
        (input.position, input.velocity, input.tick) = (to + EYES, velocity, self.tick.wrapping_add(1));
        (input.rotation, input.interact_rotation, input.head_yaw) = (rotation, rotation, rotation.yaw);
        let (pitch, yaw) = (rotation.pitch.to_radians(), rotation.yaw.to_radians());
        input.camera_orientation = Vec3::new(-yaw.sin() * pitch.cos(), -pitch.sin(), yaw.cos() * pitch.cos());
        input.with_input_mode(InputMode::Mouse).with_interaction_model(InteractionModel::Crosshair)
    }

    fn answer(&mut self, packet: &Packet, replies: &mut Vec<Packet>) {
        let me = self.me().runtime_id;
        match packet {
            Packet::NetworkStackLatency(ping) if ping.from_server => {
                let timestamp = ping.timestamp.wrapping_mul(STAMP_FACTOR);
                replies.push(NetworkStackLatency::default().with_timestamp(timestamp).into());
            }
            Packet::MovePlayer(step) if step.player == me && step.mode == MoveMode::Teleport => {
                self.is_teleported = true;
            }
            Packet::ChangeDimension(change) => {
                let mut screen = ServerboundLoadingScreen::default();
                screen.id = change.loading_screen_id;
                replies.push(screen.clone().with_event(LoadingScreenEvent::Start).into());
                self.loading = Some(screen.with_event(LoadingScreenEvent::End));
            }
            // The game waits for the server to acknowledge the change, before it does so itself.
            Packet::PlayerAction(action) if action.kind == ActionKind::ChangeDimensionAck => {
                if let Some(end) = self.loading.take() {
                    let ack = PlayerAction::default().with_player(me).with_kind(action.kind);
                    replies.extend([ack.into(), end.into()]);
                }
            }
            _ => {}
        }
    }
}
