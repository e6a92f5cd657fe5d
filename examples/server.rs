//! A flat world on which players see each other move, and chat. Without `--accounts`, anyone can join.
//!
//! `cargo run --example server -- [ADDRESS] [--accounts] [--lan] [--data=CLOUDBURST_FOLDER]`

use std::collections::HashMap;
use std::sync::Mutex;

use bedrock_net::{Admission, Connection, GameData, Listener, Result, Sender, Settings, World};
use bedrock_packets::actor::{AddPlayer, RemoveActor};
use bedrock_packets::player::{ListChange, ListEntry, PlayerList};
use bedrock_packets::{Packet, Version, movement::MovePlayer, text::Text, uuid::Uuid, world::StartGame};

/// Each player's sender, and the packets that show it to the others.
pub type Players = Mutex<HashMap<u64, (Sender, [Packet; 2])>>;

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut address, mut data) = ("127.0.0.1:19132".parse::<std::net::SocketAddr>()?, GameData::built_in());
    let mut settings = Settings::default().with_admission(Admission::Anyone).with_key_file("server-key.pem");
    for argument in std::env::args().skip(1) {
        match argument.split_once('=').unwrap_or((&argument, "")) {
            ("--accounts", "") => settings = settings.with_admission(Admission::Accounts),
            ("--lan", "") => settings = settings.with_lan("0.0.0.0:7551".parse()?),
            ("--data", folder) => data = GameData::from_cloudburst(folder)?,
            _ => address = argument.parse().map_err(|_| format!("{argument} is no option or IP:PORT"))?,
        }
    }
    data.gaps(Version::newest_release()).iter().for_each(|gap| println!("for a retail client, {gap}"));
    let settings = settings.with_refusal_hook(|from, error| eprintln!("refused {from}: {error}"));
    let mut listener = Listener::bind(address, settings).await?;
    println!("listening on {}", listener.local_addr());
    let (world, players, mut ids) = (World::new(data).with_max_radius(4), Box::leak(Box::default()), 1..);
    while let Some(((link, player), id)) = listener.accept().await.zip(ids.next()) {
        tokio::spawn(serve(link, id, player.identity.display_name().to_owned(), world.clone(), players));
    }
    Ok(())
}

pub async fn serve(link: Connection, id: u64, name: String, world: World, all: &Players) {
    println!("{name:?} logged in at {}", link.codec().version());
    let entry = ListEntry::default().with_uuid(Uuid::from_u64_pair(0, id)).with_unique_id(id as i64);
    let outcome = play(link, id, entry.clone().with_name(&*name), &world, all).await;
    all.lock().unwrap().remove(&id);
    broadcast(all, id, RemoveActor::default().with_actor(entry.unique_id));
    broadcast(all, id, PlayerList::default().with_changes([ListChange::Remove(entry.uuid)]));
    outcome.map_or_else(|error| eprintln!("dropped {name:?}: {error}"), |()| println!("{name:?} left"));
}

async fn play(mut link: Connection, id: u64, me: ListEntry, world: &World, all: &Players) -> Result<()> {
    let start = StartGame::default().with_runtime_id(id).with_unique_id(me.unique_id);
    let start = start.with_level_name("Flat world").with_position([0.5, 65.62, 0.5]);
    for position in link.start_game(&start, world).await?.chunks() {
        link.push(&bedrock_net::flat_chunk(position))?;
    }
    link.spawn(&start).await?;

    let (name, mut body) = (me.name.clone(), AddPlayer::default().with_position([0.5, 64.0, 0.5]));
    (body.uuid, body.name, body.abilities.player) = (me.uuid, name.clone(), me.unique_id);
    let listing = PlayerList::default().with_changes([ListChange::Add(me)]);
    let shown: [Packet; 2] = [listing.into(), body.with_runtime_id(id).into()];
    {
        let mut all = all.lock().unwrap();
        all.values().flat_map(|(_, theirs)| theirs).try_for_each(|packet| link.push(packet))?;
        all.values().for_each(|(other, _)| shown.iter().for_each(|packet| _ = other.push(packet)));
        all.insert(id, (link.sender().clone(), shown));
    }
    link.push(&Text::system(format!("Welcome, {name}")))?;
    let mut tick = tokio::time::interval(std::time::Duration::from_millis(50));
    loop {
        tokio::select! {
            _ = tick.tick() => drop(link.flush()),
            packet = link.receive() => match packet? {
                Some(Packet::Text(text)) => broadcast(all, 0, Text::chat(name.clone(), text.message())),
                Some(Packet::PlayerAuthInput(input)) => {
                    let step = MovePlayer::default().with_player(id).with_position(input.position);
                    broadcast(all, id, step.with_rotation(input.rotation).with_head_yaw(input.head_yaw));
                }
                Some(Packet::Malformed(bad)) => eprintln!("{name:?} sent a bad packet: {}", bad.error),
                Some(_) => {}
                None => return Ok(()),
            },
        }
    }
}

/// It goes out with each player's next tick. A player whose connection has ended is removed by its own task, and
/// a packet that breaks the game's bounds, such as an empty chat, goes to nobody.
fn broadcast(all: &Players, except: u64, packet: impl bedrock_packets::EncodePacket) {
    let all = all.lock().unwrap();
    all.iter().filter(|(id, _)| **id != except).for_each(|(_, (sender, _))| _ = sender.push(&packet));
}
