//! What a client sees in the lobby of `examples/`.

#[path = "../../examples/lobby.rs"]
#[expect(dead_code, reason = "its `main`")]
mod example;

use std::collections::{HashMap, HashSet};
use std::net::SocketAddr;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bedrock_net::{
    Connection, Dialer, ErrorKind, GameData, JoinOptions, Joined, ResourcePack, Roster, World, flat_column,
};
use bedrock_packets::chunk::Column;
use bedrock_packets::command::CommandRequest;
use bedrock_packets::inventory::{
    InventoryTransaction, ItemStackRequest, SectionKind, StackRequest, Transaction,
};
use bedrock_packets::login::ClientData;
use bedrock_packets::movement::PlayerAuthInput;
use bedrock_packets::player::{
    Image, ListChange, ListEntry, PersonaPiece, PieceKind, PlayerList, PlayerSkin, Skin,
};
use bedrock_packets::score::ScoreChange;
use bedrock_packets::ui::ModalFormResponse;
use bedrock_packets::uuid::Uuid;
use bedrock_packets::world::StartGame;
use bedrock_packets::{BlockId, ChunkPos, Packet, Version};
use wire_net_tests::Conditions;

use crate::id_map::block;
use crate::inventory::{at, breaking, from_creative, placing};
use crate::moving_view::circle;
use crate::support::*;

pub fn start(mut host: Host) -> SocketAddr {
    let pack = ResourcePack::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/lobby-pack")).unwrap();
    let world = World::new(GameData::built_in()).with_pack(pack);
    let lobby = &*Box::leak(Box::new(example::Lobby {
        world,
        players: Default::default(),
        built: Default::default(),
    }));
    let address = host.address;
    tokio::spawn(async move {
        for id in 1.. {
            let (connection, player) = host.listener.accept().await.unwrap();
            tokio::spawn(lobby.serve(connection, player.list_entry(id)));
        }
    });
    address
}

/// A client that keeps what it is shown, and drops the chunks beyond its view as the game does.
pub struct Client {
    pub connection: Connection,
    pub joined: Joined,
    pub seen: Vec<Packet>,
    columns: HashMap<ChunkPos, Column>,
}

impl Client {
    pub async fn join(dialer: Dialer, address: SocketAddr) -> Self {
        let mut connection = soon(dialer.connect(address)).await.unwrap();
        let joined =
            soon(connection.join(JoinOptions::default().with_radius(3).with_packs(1 << 20))).await.unwrap();
        Self { connection, joined, seen: Vec::new(), columns: HashMap::new() }
    }

    pub fn send(&self, packet: impl Into<Packet>) {
        self.connection.sender().set_checking(false);
        self.connection.send(&packet.into()).unwrap();
    }

    pub async fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        while !is_done(self) {
            let packet = next(&mut self.connection).await;
            self.connection.codec().check(&packet).unwrap();
            match &packet {
                Packet::Malformed(bad) => panic!("{}", bad.error),
                Packet::NetworkStackLatency(ping) => {
                    self.send(ping.clone().with_timestamp(ping.timestamp * 1_000_000))
                }
                Packet::ChangeDimension(_) => self.columns.clear(),
                Packet::NetworkChunkPublisherUpdate(view) => {
                    let kept = circle(view.center.x >> 4, view.center.z >> 4, view.radius as i32 / 16);
                    self.columns.retain(|position, _| kept.contains(position));
                }
                Packet::LevelChunk(chunk) => {
                    let column =
                        Column::decode(&chunk.payload, chunk.sub_chunk_count, flat_column().layout());
                    self.columns.insert(chunk.position, column.unwrap());
                }
                Packet::UpdateBlock(update) => {
                    let column = self.columns.get_mut(&update.position.chunk());
                    column
                        .into_iter()
                        .for_each(|column| column.set_block(update.position, update.block).unwrap());
                }
                _ => {}
            }
            self.seen.push(packet);
        }
    }

    /// Forgets the packets so far, and receives up to one with this name.
    pub async fn until_next(&mut self, name: &str) -> &[Packet] {
        self.seen.clear();
        self.until(|client| client.seen.last().is_some_and(|packet| packet.name() == name)).await;
        &self.seen
    }

    pub fn block(&self, [x, y, z]: [i32; 3]) -> Option<BlockId> {
        self.columns.get(&ChunkPos::new(x >> 4, z >> 4))?.block([x, y, z])
    }

    async fn walk_to(&mut self, x: i32, z: i32) {
        self.send(PlayerAuthInput::default().with_position([x as f32, 65.62, z as f32]));
        self.until(|client| HashSet::from_iter(client.columns.keys().copied()) == circle(x >> 4, z >> 4, 3))
            .await;
    }

    fn score(&self) -> Option<i32> {
        let ScoreChange::Named(line) = &every!(SetScore in self.seen).last()?.changes[0] else { panic!() };
        assert_eq!((&*line.objective, &*line.name), ("lobby", "Players"));
        Some(line.score)
    }
}

fn in_red(name: &str, version: Version) -> Dialer {
    let red = ClientData::default().with("SkinData", STANDARD.encode([255, 0, 0, 255].repeat(64 * 64)));
    dialer(self_signed(name)).with_client_data(red).with_version(version)
}

/// Two players do all that the lobby has.
pub async fn play(address: SocketAddr) {
    let data = GameData::built_in();
    let [air, dirt] = ["minecraft:air", "minecraft:dirt"].map(|name| Some(block(&data, name)));
    let mut ann = Client::join(in_red("Ann", Version::V2225), address).await;
    ann.until(|ann| ann.score() == Some(1)).await;
    let pack = &ann.joined.packs[0];
    assert_eq!(pack.info().id.uuid.to_string(), "5f0c3c0e-6d0a-4b53-9a55-0d6f1c2b7e41");
    assert!(
        zip::ZipArchive::new(std::io::Cursor::new(pack.archive()))
            .unwrap()
            .by_name("texts/en_US.lang")
            .is_ok()
    );
    assert_eq!(every!(SetDisplayObjective in ann.seen)[0].display_name, "Lobby");
    assert!(every!(AvailableCommands in ann.seen)[0].commands.iter().any(|command| command.name == "menu"));

    // She takes dirt from the creative inventory, places it, and breaks the grass beside it.
    let entry = every!(CreativeContent in ann.seen)[0]
        .items
        .iter()
        .find(|entry| Some(entry.item.block) == dirt)
        .unwrap()
        .id;
    let request = StackRequest::default().with_id(-1).with_actions(from_creative(
        -1,
        entry,
        64,
        at(SectionKind::Hotbar, 2, 0),
    ));
    ann.send(ItemStackRequest::from_iter([request]));
    let response = &every!(ItemStackResponse in ann.until_next("ItemStackResponse").await)[0].responses[0];
    assert_eq!(response.sections.as_ref().unwrap()[0].slots[0].count, 64);
    let place = |against, slot| {
        InventoryTransaction::default().with_transaction(Transaction::Use(placing(against, 1, slot)))
    };
    ann.send(place([3, 63, 3], 2));
    ann.send(breaking([4, 63, 3]).with_position([2.0, 65.62, 2.0]));
    ann.until(|ann| [ann.block([3, 64, 3]), ann.block([4, 63, 3])] == [dirt, air]).await;
    // She claims to hold a block in a slot that is empty.
    ann.send(place([5, 63, 5], 0));
    assert_eq!(Some(every!(UpdateBlock in ann.until_next("UpdateBlock").await)[0].block), air);

    // A player of an older game finds her where she stands, with her skin, and what she has built.
    let mut bob = Client::join(bob().with_version(Version::V2168), address).await;
    bob.until(|bob| bob.score() == Some(2) && bob.block([3, 64, 3]) == dirt && bob.block([4, 63, 3]) == air)
        .await;
    let shown = every!(AddPlayer in bob.seen)[0].clone();
    assert_eq!((&*shown.name, shown.position.x, shown.position.y.round()), ("Ann", 2.0, 64.0));
    let ListChange::Add(entry) = &every!(PlayerList in bob.seen)[1].changes[0] else { panic!() };
    assert_eq!((entry.uuid, &entry.skin.image.rgba[..4]), (shown.uuid, &[255, 0, 0, 255][..]));
    let pieces = [PieceKind::CoCo, PieceKind::Hair].map(|kind| PersonaPiece::default().with_kind(kind));
    ann.send(PlayerSkin::default().with_skin(entry.skin.clone().with_persona_pieces(pieces)));
    let change = every!(PlayerSkin in bob.until_next("PlayerSkin").await)[0];
    assert_eq!((change.uuid, change.skin.persona_pieces.len()), (shown.uuid, 1));

    // The terrain follows her out and back, and she cannot build far away.
    for x in [40, 80, 400] {
        ann.walk_to(x, -20).await;
    }
    bob.until(|bob| {
        every!(MovePlayer in bob.seen)
            .iter()
            .any(|it| (it.player, it.position.x) == (shown.runtime_id, 400.0))
    })
    .await;
    ann.send(place([400, 63, -20], 2));
    assert_eq!(Some(every!(UpdateBlock in ann.until_next("UpdateBlock").await)[0].block), air);
    ann.send(CommandRequest::default().with_command("/menu"));
    let form = every!(ModalFormRequest in ann.until_next("ModalFormRequest").await)[0].clone();
    assert!(form.json.contains(r#"{"text":"The spawn"}"#));
    ann.send(ModalFormResponse::default().with_id(form.id).with_json("0\n"));
    assert_eq!(
        every!(MovePlayer in ann.until_next("MovePlayer").await)[0].position,
        [0.5, 65.62, 0.5].into()
    );
    ann.walk_to(0, 0).await;
    assert_eq!(ann.block([3, 64, 3]), dirt);
    ann.send(CommandRequest::default().with_command("/fly"));
    assert_eq!(
        every!(CommandOutput in ann.until_next("CommandOutput").await)[0].messages[0].message,
        "Try /menu"
    );

    bob.seen.clear();
    ann.connection.close("Bye").await.unwrap();
    bob.until(|bob| bob.score() == Some(1)).await;
    assert_eq!(every!(RemoveActor in bob.seen)[0].actor, shown.abilities.player);
    assert_eq!(every!(PlayerList in bob.seen)[0].changes, [ListChange::Remove(shown.uuid)]);
}

#[tokio::test(flavor = "multi_thread")]
async fn two_players_do_all_that_it_has() {
    play(start(Host::new(anyone()).await)).await;
}

#[tokio::test]
async fn two_players_do_all_that_it_has_over_a_lossy_link() {
    simulate_time();
    let (host, link) = Host::behind(Conditions::lossy(5), anyone()).await;
    play(start(host)).await;
    assert!(link.counts().1 > 0);
}

#[tokio::test(flavor = "multi_thread")]
async fn nobody_takes_the_place_of_a_player_who_is_there() {
    let address = start(Host::new(anyone()).await);
    let mut first = Client::join(bob(), address).await;
    let error = bob().connect(address).await.unwrap().join(JoinOptions::default()).await.unwrap_err();
    assert_eq!(error.to_disconnect().message(), Some("You are here already."));
    first.send(CommandRequest::default().with_command("/menu"));
    let seen = first.until_next("ModalFormRequest").await;
    assert_eq!((every!(PlayerList in seen).len(), every!(RemoveActor in seen).len()), (1, 0));
}

#[tokio::test]
async fn two_players_cannot_share_an_id() {
    let (roster, (server, _client)) = (Roster::default(), pair(limits()).await);
    let join = |uuid, unique: i64, runtime: u64| {
        let entry = ListEntry::default().with_uuid(Uuid::from_u128(uuid)).with_unique_id(unique);
        roster.join(server.sender(), entry, &StartGame::default().with_runtime_id(runtime))
    };
    let _first = join(1, 1, 1).unwrap().unwrap();
    assert_fails(join(2, 1, 2), ErrorKind::Setting, "another player has the unique id 1 or the runtime id 2");
    assert_fails(join(2, 2, 1), ErrorKind::Setting, "give each its own");
    assert!(join(2, 2, 2).unwrap().is_some());
}

#[tokio::test]
async fn large_skins_cannot_get_a_newcomer_dropped() {
    let (roster, mut members) = (Roster::default(), Vec::new());
    for id in 1..=12 {
        let image =
            Image::default().with_width(256).with_height(256).with_rgba(noise(256 << 10).body().clone());
        let entry =
            ListEntry::default().with_uuid(Uuid::from_u128(id)).with_skin(Skin::default().with_image(image));
        let (server, client) = pair(limits().with_send_queue(2 << 20)).await;
        let (entry, start) =
            (entry.with_unique_id(id as i64), StartGame::default().with_runtime_id(id as u64));
        members.push((roster.join(server.sender(), entry, &start).unwrap().unwrap(), server, client));
    }
    let (_member, server, mut client) = members.pop().unwrap();
    let (closed, seen) = tokio::join!(server.close("Done"), rest(&mut client));
    let is_large =
        |list: &&&PlayerList| matches!(&list.changes[0], ListChange::Add(it) if it.skin.image.width == 256);
    let large = every!(PlayerList in seen).iter().filter(is_large).count();
    assert!(closed.is_ok() && every!(AddPlayer in seen).len() == 11 && (1..12).contains(&large), "{large}");
}
