//! From the login to the spawn.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bedrock_net::{
    Connection, ErrorKind, GameData, JoinOptions, Limit, MessageStream, ResourcePack, World, flat_chunk,
};
use bedrock_packets::actor::{ActorFlag, SetActorData};
use bedrock_packets::batch::{Compression, Transport};
use bedrock_packets::bytes::Bytes;
use bedrock_packets::command::CommandPermission;
use bedrock_packets::connection::{Disconnect, DisconnectReason, PlayStatus, Status, Transfer};
use bedrock_packets::login::{Refusal, ServerLogin, Verifier};
use bedrock_packets::pack::*;
use bedrock_packets::player::{Abilities, PermissionLevel, UpdateAbilities};
use bedrock_packets::terrain::{ClientCacheStatus, RequestChunkRadius};
use bedrock_packets::uuid::Uuid;
use bedrock_packets::world::{CustomBlock, DimensionData, GameMode, StartGame};
use bedrock_packets::{ChunkPos, Packet, RuntimeId, Version};
use wire_net_tests::Conditions;

use crate::support::*;

pub const FIRST: &str = "00000000-0000-0000-0000-000000000001_1.0.0";
const SECOND: &str = "00000000-0000-0000-0000-000000000002_1.0.0";
/// Of `abc`, from FIPS 180.
const ABC_SHA256: &str = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

pub fn world() -> World {
    World::new(GameData::built_in())
}

pub fn pack(id: u128, archive: impl Into<Bytes>) -> ResourcePack {
    ResourcePack::new(Uuid::from_u128(id), "1.0.0", archive)
}

pub fn response(response: PackResponse) -> Packet {
    ResourcePackClientResponse::default().with_response(response).into()
}

pub fn asking_for(name: &str) -> Packet {
    response(PackResponse::Downloading(vec![name.into()]))
}

pub fn chunk_request(name: &str, index: i32) -> Packet {
    ResourcePackChunkRequest::default().with_pack(name).with_index(index).into()
}

/// Of the pack `abc`.
fn announce(name: &str) -> Packet {
    let info =
        ResourcePackDataInfo::default().with_pack(name).with_size(3).with_chunk_size(2).with_chunk_count(2);
    info.with_sha256(hex::decode(ABC_SHA256).unwrap()).into()
}

fn chunk(index: u32, data: &str) -> Packet {
    ResourcePackChunkData::default().with_index(index).with_data(data.as_bytes().to_vec()).into()
}

/// What a server sends after the packs.
fn rest_of_a_join() -> [Packet; 3] {
    let spawned = PlayStatus::default().with_status(Status::PlayerSpawn);
    [ResourcePackStack::default().into(), StartGame::default().into(), spawned.into()]
}

async fn spawn(server: &mut Connection, start: &StartGame, world: &World) -> bedrock_net::Result<()> {
    for position in server.start_game(start, world).await?.chunks() {
        server.push(&flat_chunk(position))?;
    }
    server.spawn(start).await
}

/// All that the client received, and the packs that it downloaded.
pub async fn visit(
    (mut server, mut client): (Connection, Connection),
    start: &StartGame,
    world: &World,
    options: JoinOptions,
) -> (Vec<Packet>, Vec<ResourcePack>) {
    let (spawned, joined) =
        soon(async { tokio::join!(spawn(&mut server, start, world), client.join(options)) }).await;
    let ((), joined) = (spawned.unwrap(), joined.unwrap());
    assert_eq!(joined.start.runtime_id, start.runtime_id);
    drop(server);
    (rest(&mut client).await, joined.packs)
}

#[tokio::test(flavor = "multi_thread")]
async fn every_version_gets_its_packets_in_order_and_within_the_games_bounds() {
    let mut host = Host::new(anyone()).await;
    let world = world().with_dimensions(DimensionData::default());
    for &version in Version::ALL {
        let (server, client, _) = host.join(bob().with_version(version)).await;
        let codec = *server.codec();
        assert_eq!(codec.version(), version);
        let (seen, _) = visit((server, client), &StartGame::default(), &world, JoinOptions::default()).await;
        seen.iter().for_each(|packet| codec.check(packet).unwrap());
        let mut names = Vec::from_iter(seen.iter().map(Packet::name));
        names.dedup();
        let expected = "ResourcePacksInfo ResourcePackStack DimensionData JigsawStructureData VoxelShapes StartGame \
            ItemRegistry BiomeDefinitionList AvailableActorIdentifiers CreativeContent ChunkRadiusUpdated \
            NetworkChunkPublisherUpdate UpdateAttributes UpdateAbilities SetActorData LevelChunk PlayStatus";
        assert_eq!(names.join(" "), expected);
    }
}

#[tokio::test]
async fn players_who_share_a_world_each_get_the_compression_that_they_agreed() {
    /// Notes the marker of each batch that the server sends.
    struct Tapped(Memory, Arc<Mutex<Vec<u8>>>);

    impl MessageStream for Tapped {
        async fn receive(&self) -> io::Result<Option<Bytes>> {
            self.0.receive().await
        }

        async fn send(&self, message: Bytes) -> io::Result<()> {
            self.1.lock().unwrap().push(message[0]);
            self.0.send(message).await
        }

        async fn close(&self) {}
    }

    let world = world();
    for (compression, marker) in
        [(Compression::Deflate, 0), (Compression::Snappy, 1), (Compression::Stored, 0xff)].repeat(2)
    {
        let (ends, markers) = (memory(), Arc::default());
        let login =
            ServerLogin::new(Transport::NetherNet, Verifier::self_signed()).with_compression(compression, 1);
        let (server, client) = tokio::join!(
            Connection::accept(Tapped(ends.0, Arc::clone(&markers)), login, limits()),
            bob().connect_over(ends.1, Transport::NetherNet),
        );
        markers.lock().unwrap().clear();
        let ends = (server.unwrap().0, client.unwrap());
        let (seen, _) = visit(ends, &StartGame::default(), &world, JoinOptions::default()).await;
        assert_eq!(every!(ItemRegistry in seen), [&world.data().items]);
        let markers = markers.lock().unwrap();
        assert!(
            markers.contains(&marker) && markers.iter().all(|it| [marker, 0xff].contains(it)),
            "{markers:?}"
        );
    }
}

#[tokio::test]
async fn the_view_and_the_abilities_follow_the_start() {
    let start = StartGame::default().with_runtime_id(9).with_position([-0.5, 70.0, 40.0]);
    for (wanted, radius, mode) in [(0, 1, GameMode::Survival), (200, 2, GameMode::Creative)] {
        let (start, options) =
            (start.clone().with_game_mode(mode), JoinOptions::default().with_radius(wanted));
        let (seen, _) = visit(pair(limits()).await, &start, &world().with_max_radius(2), options).await;
        assert_eq!(every!(ChunkRadiusUpdated in seen)[0].radius, radius);
        let publisher = every!(NetworkChunkPublisherUpdate in seen)[0];
        assert_eq!((publisher.center, publisher.radius), ([-1, 70, 40].into(), radius as u32 * 16));
        let chunks = Vec::from_iter(every!(LevelChunk in seen).iter().map(|chunk| chunk.position));
        assert_eq!((chunks.len() as i32, chunks[0]), ((2 * radius + 1).pow(2), ChunkPos::new(-1, 2)));
        assert!(chunks.is_sorted_by_key(|chunk| (chunk.x + 1).pow(2) + (chunk.z - 2).pow(2)));

        assert_eq!(every!(UpdateAttributes in seen)[0].actor, RuntimeId(9));
        let granted = every!(UpdateAbilities in seen)[0].abilities.layers[0].granted;
        assert_eq!(granted.contains(Abilities::MAY_FLY), mode == GameMode::Creative);
    }
}

#[tokio::test]
async fn the_games_block_definitions_join_those_of_the_start() {
    let block = |name: &str| CustomBlock::default().with_name(name);
    let mut data = GameData::built_in();
    data.block_definitions = vec![block("minecraft:a"), block("minecraft:b")];
    let start = StartGame::default().with_custom_blocks([block("my:block"), block("minecraft:b")]);
    let (seen, _) = visit(pair(limits()).await, &start, &World::new(data), JoinOptions::default()).await;
    assert_eq!(
        every!(StartGame in seen)[0].custom_blocks,
        ["my:block", "minecraft:b", "minecraft:a"].map(block)
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn packs_are_downloaded_in_chunks_only_on_request() {
    let packs =
        [pack(1, noise(300_000).body().clone()), pack(2, ""), pack(3, noise(128 << 10).body().clone())];
    let elsewhere = ResourcePack::from_info(PackInfo::default().with_cdn_url("https://cdn.example/p"), "abc");
    let world =
        packs.iter().cloned().chain([elsewhere]).fold(world().with_required_packs(true), World::with_pack);
    let mut host = Host::new(anyone()).await;
    for (options, expected) in
        [(JoinOptions::default().with_packs(1 << 20), &packs[..]), (JoinOptions::default(), &[])]
    {
        let (server, client, _) = host.join(bob()).await;
        let (seen, downloaded) = visit((server, client), &StartGame::default(), &world, options).await;
        assert_eq!(downloaded, expected);
        let (info, stack) = (every!(ResourcePacksInfo in seen)[0], every!(ResourcePackStack in seen)[0]);
        assert!(info.required && stack.required && stack.packs.len() == 4);
        assert_eq!(
            (info.packs[0].size, format!("{}_{}", stack.packs[0].id, stack.packs[0].version)),
            (300_000, FIRST.into())
        );
    }
}

#[tokio::test]
async fn a_pack_is_announced_with_its_hash_and_sent_by_any_of_its_names() {
    let (mut server, mut client) = pair(limits()).await;
    let world = world().with_pack(pack(1, "abc")).with_pack(pack(2, vec![7; (128 << 10) + 1]));
    tokio::spawn(async move { server.start_game(&StartGame::default(), &world).await });
    for packet in [asking_for(FIRST), chunk_request(&SECOND[..36], 1)] {
        client.send(&packet).unwrap();
    }
    let seen = [next(&mut client).await, next(&mut client).await, next(&mut client).await];
    let (info, chunk) = (every!(ResourcePackDataInfo in seen)[0], every!(ResourcePackChunkData in seen)[0]);
    assert_eq!(
        (&*info.pack, info.chunk_count, info.size, &*hex::encode(&*info.sha256)),
        (FIRST, 1, 3, ABC_SHA256)
    );
    assert_eq!((chunk.index, chunk.offset, &*chunk.data), (1, 128 << 10, &[7][..]));
}

#[tokio::test]
async fn a_client_that_misuses_the_packs_is_dropped_with_the_cause() {
    let done = response(PackResponse::DownloadingFinished);
    for (packets, kind, cause) in [
        (vec![response(PackResponse::Cancel)], ErrorKind::Refused, "the player declined the resource packs"),
        (vec![asking_for(SECOND)], ErrorKind::Malformed, "which isn't on offer"),
        (vec![chunk_request(FIRST, 0); 4], ErrorKind::Malformed, "whose chunk 0 it has had 3 times"),
        (vec![chunk_request(FIRST, 1)], ErrorKind::Malformed, "has no chunk 1"),
        (vec![chunk_request(FIRST, -1)], ErrorKind::Malformed, "has no chunk -1"),
        (vec![done; 2], ErrorKind::Malformed, "out of order"),
    ] {
        let (mut server, mut client) = pair(limits()).await;
        client.sender().set_checking(false);
        packets.iter().for_each(|packet| client.send(packet).unwrap());
        assert_fails(
            soon(server.start_game(&StartGame::default(), &world().with_pack(pack(1, "abc")))).await,
            kind,
            cause,
        );
        assert!(last_words(&mut client).await.contains(cause));
    }
}

#[tokio::test]
async fn a_client_checks_what_it_downloads() {
    for (limit, packets, kind, cause) in [
        (
            2,
            vec![announce(FIRST)],
            ErrorKind::Exceeded(Limit::Packs),
            "packs of 3 bytes exceed the download limit of 2",
        ),
        (3, vec![announce(SECOND)], ErrorKind::Malformed, "it wasn't asked for"),
        (3, vec![announce(FIRST), chunk(0, "abd")], ErrorKind::Malformed, "its SHA-256 isn't"),
        (
            3,
            vec![announce(FIRST), chunk(0, "ab"), chunk(1, "cd")],
            ErrorKind::Malformed,
            "chunk 1 has 2 bytes",
        ),
        (3, vec![announce(FIRST), chunk(0, "")], ErrorKind::Malformed, "chunk 0 has 0 bytes"),
        (3, vec![announce(FIRST), chunk(1, "abc")], ErrorKind::Malformed, "chunk 1 has 3 bytes"),
    ] {
        let (server, mut client) = pair(limits()).await;
        server.send(&ResourcePacksInfo::default().with_packs([pack(1, "abc").info().clone()])).unwrap();
        packets.iter().for_each(|packet: &Packet| server.send(packet).unwrap());
        assert_fails(soon(client.join(JoinOptions::default().with_packs(limit))).await, kind, cause);
    }
}

#[tokio::test]
async fn what_a_client_sends_early_is_kept() {
    let (mut server, client) = pair(limits()).await;
    let (other, finished) = (Packet::from(noise(5)), response(PackResponse::StackFinished));
    for packet in [&other, &RequestChunkRadius::default().with_radius(3).into(), &finished, &finished] {
        client.send(packet).unwrap();
    }
    assert_eq!(soon(server.start_game(&StartGame::default(), &world())).await.unwrap().radius, 3);
    drop(client);
    assert_eq!(rest(&mut server).await, [other]);
}

#[tokio::test]
async fn a_spawn_is_bounded_in_time_and_in_what_it_keeps() {
    let (mut server, _client) = pair(limits().with_spawn_time(Duration::from_millis(50))).await;
    let outcome = soon(server.start_game(&StartGame::default(), &world())).await;
    assert_fails(outcome, ErrorKind::Exceeded(Limit::SpawnTime), "longer than the limit of 50ms");

    let (mut server, client) = pair(limits().with_receive_queue(20_000)).await;
    (0..400).for_each(|_| client.push(&noise(0)).unwrap());
    client.flush().unwrap();
    let outcome = soon(server.start_game(&StartGame::default(), &world())).await;
    assert_fails(outcome, ErrorKind::Exceeded(Limit::ReceiveQueue), "limit of 20000");
}

#[tokio::test]
async fn a_kick_during_the_spawn_gives_its_reason() {
    let (server, mut client) = pair(limits()).await;
    let kick = Disconnect::new("Banned").with_reason(DisconnectReason::Kicked);
    server.send(&kick).unwrap();
    let error = soon(client.join(JoinOptions::default())).await.unwrap_err();
    assert_eq!((error.kind(), error.refusal()), (ErrorKind::Refused, Some(&Refusal::Disconnect(kick))));
}

#[tokio::test]
async fn the_reason_is_not_lost_if_the_peer_has_left_before_a_step_sends() {
    let (server, mut client) = pair(limits()).await;
    server.push(&ResourcePacksInfo::default()).unwrap();
    server.close("Restarting").await.unwrap();
    ended(&client).await;
    assert_fails(soon(client.join(JoinOptions::default())).await, ErrorKind::Refused, "Restarting");

    let (mut server, client) = pair(limits()).await;
    client.close("Cancelled").await.unwrap();
    ended(&server).await;
    assert_fails(
        soon(server.start_game(&StartGame::default(), &world())).await,
        ErrorKind::Refused,
        "Cancelled",
    );

    let (mut server, client) = pair(limits()).await;
    drop(client);
    ended(&server).await;
    assert_fails(soon(server.spawn(&StartGame::default())).await, ErrorKind::Closed, "has ended");
}

#[tokio::test]
async fn the_abilities_follow_the_game_mode_and_the_permission() {
    use {GameMode::*, PermissionLevel::*};
    // From the lowest bit: build, mine, doors, containers, attack players and mobs, operator, teleport, invulnerable,
    // flying, may fly, instant build. The bit 17 is no clip.
    for (mode, permission, bits) in [
        (Survival, Member, 0x3f),
        (Survival, Visitor, 0),
        (Survival, Operator, 0xff),
        (Adventure, Member, 0x3c),
        (Adventure, Visitor, 0),
        (Creative, Member, 0xd3f),
        (Creative, Visitor, 0xd00),
        (Spectator, Operator, 0x2_07c0),
    ] {
        let mut start = StartGame::default().with_game_mode(mode);
        start.settings.default_permission = permission;
        let (seen, _) =
            visit(pair(limits()).await, &start, &world(), JoinOptions::default().with_radius(1)).await;
        let abilities = &every!(UpdateAbilities in seen)[0].abilities;
        assert_eq!(
            (abilities.layers[0].granted.bits(), abilities.permission),
            (bits, permission),
            "{mode:?}"
        );
        assert_eq!(abilities.command_permission == CommandPermission::GameDirectors, permission == Operator);
        assert_eq!(
            every!(SetActorData in seen)[0].data.flag(ActorFlag::HasCollision),
            Some(mode != Spectator)
        );
    }
}

#[tokio::test]
async fn a_pack_and_the_spawn_pass_over_a_bad_link_however_long_that_takes() {
    simulate_time();
    let ((mut server, mut client, link), start) =
        (over_link(Conditions::lossy(1)).await, StartGame::default());
    let (pack, began) = (pack(1, noise(40 << 20).body().clone()), tokio::time::Instant::now());
    let world = world().with_pack(pack.clone());
    let disturb = async {
        tokio::time::sleep(Duration::from_secs(20)).await;
        link.cut_for(Duration::from_secs(8));
        tokio::time::sleep(Duration::from_secs(20)).await;
        link.change_addresses();
        Ok(())
    };
    let join = client.join(JoinOptions::default().with_packs(40 << 20));
    let ((), joined, ()) = tokio::try_join!(spawn(&mut server, &start, &world), join, disturb).unwrap();
    assert!(joined.packs == [pack] && began.elapsed() > Duration::from_secs(300), "{:?}", began.elapsed());
}

#[tokio::test]
async fn what_is_pushed_before_the_spawn_stands() {
    let ((mut server, mut client), start) = (pair(limits()).await, StartGame::default());
    let own: [Packet; 2] = [UpdateAbilities::default().into(), SetActorData::default().into()];
    let serve = async {
        server.start_game(&start, &world()).await?;
        own.iter().try_for_each(|packet| server.push(packet))?;
        server.spawn(&start).await
    };
    soon(async { tokio::try_join!(serve, client.join(JoinOptions::default())) }).await.unwrap();
    assert_eq!(next(&mut server).await, ClientCacheStatus::default().with_is_supported(false).into());
    drop(server);
    let seen = rest(&mut client).await;
    assert_eq!((&seen[seen.len() - 3..][..2], seen.last().unwrap().name()), (&own[..], "PlayStatus"));
}

#[tokio::test]
async fn a_failing_status_or_a_transfer_ends_a_join_at_any_step() {
    let offer = ResourcePacksInfo::default().with_packs([pack(1, "abc").info().clone()]);
    let mut script = vec![offer.into(), announce(FIRST), chunk(0, "ab"), chunk(1, "c")];
    script.extend(rest_of_a_join());
    let full = Status::ServerFullSubClient;
    let transfer = Transfer::default().with_address("lobby.example").with_port(19133);
    for (step, has_left) in (0..script.len()).flat_map(|step| [(step, false), (step, true)]) {
        let end_with = async |last: Packet| {
            let (server, mut client) = pair(limits()).await;
            script[..step].iter().chain([&last]).for_each(|packet| server.send(packet).unwrap());
            if has_left {
                server.sender().close_quietly().await.unwrap();
                ended(&client).await;
            }
            soon(client.join(JoinOptions::default().with_packs(3))).await.unwrap_err()
        };
        let error = end_with(PlayStatus::default().with_status(full).into()).await;
        assert_eq!((error.kind(), error.refusal()), (ErrorKind::Refused, Some(&Refusal::Status(full))));
        let error = end_with(transfer.clone().into()).await;
        assert_error(&error, ErrorKind::Refused, r#""lobby.example", port 19133"#);
        assert_eq!(error.transfer(), Some(&transfer));
    }
}

#[tokio::test]
async fn a_client_asks_for_a_pack_once_by_its_announced_size_and_ahead() {
    let (mut server, mut client) = pair(limits()).await;
    let info = pack(1, "abc").info().clone().with_size(9000);
    server.push(&ResourcePacksInfo::default().with_packs([info.clone(), info])).unwrap();
    server.send(&announce(FIRST)).unwrap();
    let joining = tokio::spawn(async move { client.join(JoinOptions::default().with_packs(3)).await });

    assert_eq!(next(&mut server).await.name(), "ClientCacheStatus");
    for expected in [asking_for(FIRST), chunk_request(FIRST, 0), chunk_request(FIRST, 1)] {
        assert_eq!(next(&mut server).await, expected);
    }
    [chunk(0, "ab"), chunk(1, "c")].iter().chain(&rest_of_a_join()).for_each(|it| server.send(it).unwrap());
    assert_eq!(next(&mut server).await, response(PackResponse::DownloadingFinished));
    assert_eq!(soon(joining).await.unwrap().unwrap().packs, [pack(1, "abc")]);
}

#[tokio::test]
async fn a_server_lists_and_announces_a_pack_once_and_sends_a_chunk_again() {
    let (mut server, mut client) = pair(limits()).await;
    let world = world().with_pack(pack(1, "old")).with_pack(pack(1, "abc"));
    tokio::spawn(async move { server.start_game(&StartGame::default(), &world).await });
    let (twice, again) =
        (response(PackResponse::Downloading(vec![FIRST.into(); 2])), chunk_request(FIRST, 0));
    for packet in [&twice, &again, &again, &response(PackResponse::DownloadingFinished)] {
        client.send(packet).unwrap();
    }
    let mut seen = Vec::new();
    while !matches!(seen.last(), Some(Packet::ResourcePackStack(_))) {
        seen.push(next(&mut client).await);
    }
    assert_eq!(every!(ResourcePacksInfo in seen)[0].packs.len(), 1);
    assert_eq!(every!(ResourcePackStack in seen)[0].packs.len(), 1);
    assert_eq!(every!(ResourcePackDataInfo in seen).len(), 1);
    assert_eq!(Vec::from_iter(every!(ResourcePackChunkData in seen).iter().map(|it| &*it.data)), [b"abc"; 2]);
}

#[tokio::test]
async fn a_call_after_a_cancelled_one_is_an_error() {
    let ((mut server, _client), start, world) = (pair(limits()).await, StartGame::default(), world());
    tokio::time::timeout(Duration::ZERO, server.start_game(&start, &world)).await.unwrap_err();
    assert_fails(
        soon(server.start_game(&start, &world)).await,
        ErrorKind::Setting,
        "a call that was cancelled",
    );
}

async fn ended(connection: &Connection) {
    soon(async {
        while connection.sender().ready().await.is_ok() {
            tokio::task::yield_now().await;
        }
    })
    .await;
}
