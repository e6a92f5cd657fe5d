//! A proxy that moves a player from server to server without reconnecting, whichever version each of them speaks. The
//! command `/next` moves on. Anyone can join, and the servers must take self-signed players.
//!
//! `cargo run --example proxy ADDRESS SERVER SERVER...`
//!
//! A client takes packs and registries only once, so the servers must have the same, and start in the same dimension.

use std::collections::HashSet;

use bedrock_net::{Admission, Connection, Dialer, JoinOptions, Listener, Result, Sender, Settings};
use bedrock_packets::login::{Credentials, Player};
use bedrock_packets::movement::{MoveMode, MovePlayer};
use bedrock_packets::player::{ListChange, PlayerList, SetPlayerGameType};
use bedrock_packets::world::{GameRulesChanged, StartGame};
use bedrock_packets::{Codec, Packet, PacketInfo, RawPacket, RuntimeId, UniqueId};
use bedrock_packets::{actor::RemoveActor, text::Text, uuid::Uuid};

const ONLY_ONCE: &str = "ResourcePacksInfo ResourcePackStack DimensionData JigsawStructureData VoxelShapes \
    StartGame ItemRegistry BiomeDefinitionList AvailableActorIdentifiers PlayStatus";

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, address, servers @ ..] = &*Vec::from_iter(std::env::args()).leak() else {
        return Err("the arguments are ADDRESS SERVER SERVER...".into());
    };
    let settings = Settings::default().with_admission(Admission::Anyone).with_key_file("proxy-key.pem");
    let settings = settings.with_refusal_hook(|from, error| eprintln!("refused {from}: {error}"));
    let mut listener = Listener::bind(address, settings).await?;
    println!("listening on {}", listener.local_addr());
    while let Some((client, player)) = listener.accept().await {
        tokio::spawn(async { serve(client, player, servers).await.map_err(|error| eprintln!("{error}")) });
    }
    Ok(())
}

pub async fn serve(mut client: Connection, player: Player, servers: &[String]) -> Result<()> {
    let credentials = Credentials::self_signed(player.identity.display_name())?;
    let dialer = Dialer::new(credentials).with_client_data(player.client_data);
    let mut dials = servers.iter().cycle().map(|address| dialer.clone().connect(address.clone()));
    let Some(first) = dials.next() else { return Ok(()) };
    let mut server = first.await.inspect_err(|error| _ = client.push(&error.to_disconnect()))?;
    let (mut seen, mut moving) = (Seen::default(), tokio::task::JoinSet::new());
    loop {
        tokio::select! {
            batch = server.receive_batch() => match batch? {
                Some(batch) => batch.flatten().for_each(|raw| seen.pass(&raw, server.codec(), client.sender())),
                None => break,
            },
            batch = client.receive_batch() => match batch? {
                Some(batch) => batch.flatten().for_each(|raw| seen.pass(&raw, client.codec(), server.sender())),
                None => break,
            },
            Some(Ok(joined)) = moving.join_next() => match joined {
                Ok((next, start)) => server = seen.switch(&start, client.sender()).and(Ok(next))?,
                Err(error) => client.push(&Text::system(format!("Could not move you: {error}")))?,
            },
        }
        if std::mem::take(&mut seen.wants_to_move) && moving.is_empty() {
            moving.extend(dials.next().map(|dial| async {
                let mut next: Connection = dial.await?;
                let start = next.join(JoinOptions::default().with_radius(8)).await?.start;
                Result::<_>::Ok((next, start))
            }));
        }
        _ = (client.flush(), server.flush());
    }
    // One side has left, and may lack the last packets that were meant for it.
    _ = tokio::join!(client.sender().close_quietly(), server.sender().close_quietly());
    Ok(())
}

/// What the client has been told. Scoreboards, boss bars and effects would be undone in the same way.
#[derive(Default)]
struct Seen {
    /// The player's ids as the client knows them, and as the server does.
    runtime_ids: [RuntimeId; 2],
    unique_ids: [UniqueId; 2],
    actors: HashSet<UniqueId>,
    players: HashSet<Uuid>,
    has_moved: bool,
    wants_to_move: bool,
}

impl Seen {
    fn pass(&mut self, raw: &RawPacket, from: &Codec, to: &Sender) {
        self.try_pass(raw, from, to).unwrap_or_else(|error| println!("skipped a packet: {error}"));
    }

    fn try_pass(&mut self, raw: &RawPacket, from: &Codec, to: &Sender) -> Result<()> {
        let (info, version) = (PacketInfo::by_id(raw.id()), to.codec().version());
        if self.has_moved && info.is_some_and(|info| ONLY_ONCE.split(' ').any(|name| name == info.name())) {
            return Ok(());
        } else if !info.is_some_and(PacketInfo::holds_actor_ids) {
            return to.push(&from.translate_lossy(raw, version, |loss| println!("{loss}"))?);
        }
        let mut packet = from.with_direction_check(true).decode_raw(raw)?;
        // A swap works in both directions, and gives another id to any actor that has the player's first.
        packet.map_runtime_ids(|id| swapped(id, self.runtime_ids));
        packet.map_unique_ids(|id| swapped(id, self.unique_ids));
        match &packet {
            Packet::StartGame(it) => {
                (self.runtime_ids, self.unique_ids) = ([it.runtime_id; 2], [it.unique_id; 2])
            }
            Packet::AddActor(it) => _ = self.actors.insert(it.unique_id),
            Packet::AddPlayer(it) => _ = self.actors.insert(it.abilities.player),
            Packet::AddItemActor(it) => _ = self.actors.insert(it.unique_id),
            Packet::AddPainting(it) => _ = self.actors.insert(it.unique_id),
            Packet::RemoveActor(it) => _ = self.actors.remove(&it.actor),
            Packet::PlayerList(list) => list.changes.iter().for_each(|change| match change {
                ListChange::Add(entry) => _ = self.players.insert(entry.uuid),
                ListChange::Remove(uuid) => _ = self.players.remove(uuid),
                _ => {}
            }),
            Packet::CommandRequest(it) if &*it.command == "/next" => {
                self.wants_to_move = true;
                return Ok(());
            }
            _ => {}
        }
        packet.fit(version, |loss| println!("{loss}"))?;
        to.push(&packet)
    }

    /// Takes away what the old server showed, and tells what the new one's `StartGame` would have.
    fn switch(&mut self, start: &StartGame, client: &Sender) -> Result<()> {
        (self.runtime_ids[1], self.unique_ids[1], self.has_moved) = (start.runtime_id, start.unique_id, true);
        self.actors.drain().try_for_each(|actor| client.push(&RemoveActor::default().with_actor(actor)))?;
        client.push(&PlayerList::from_iter(self.players.drain().map(ListChange::Remove)))?;
        client.push(&SetPlayerGameType::default().with_game_mode(start.game_mode))?;
        client.push(&GameRulesChanged::from_iter(start.settings.game_rules.clone()))?;
        let jump = MovePlayer::default().with_player(self.runtime_ids[0]).with_mode(MoveMode::Respawn);
        client.push(&jump.with_position(start.position).with_rotation(start.rotation))
    }
}

fn swapped<T: Copy + PartialEq>(id: T, [a, b]: [T; 2]) -> T {
    if id == a {
        b
    } else if id == b {
        a
    } else {
        id
    }
}
