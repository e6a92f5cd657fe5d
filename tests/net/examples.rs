//! The bot, the server and the proxies of `examples/`, over both transports.

#[path = "../../examples/proxy.rs"]
#[expect(dead_code, reason = "its `main`")]
mod proxy;
#[path = "../../examples/raknet.rs"]
#[expect(dead_code, reason = "its `main`")]
mod raknet;

use std::net::SocketAddr;

use bedrock_net::{Admission, Connection, Dialer, GameData, JoinOptions, Settings, World, ping};
use bedrock_packets::actor::{ActorData, AddActor, DataKey};
use bedrock_packets::batch::Transport;
use bedrock_packets::command::CommandRequest;
use bedrock_packets::movement::{MoveActorDelta, PlayerAuthInput};
use bedrock_packets::player::{Interact, ListChange, ListEntry, PersonaPiece, PieceKind, PlayerList, Skin};
use bedrock_packets::text::Text;
use bedrock_packets::uuid::Uuid;
use bedrock_packets::world::{GameMode, StartGame};
use bedrock_packets::{Packet, RuntimeId, UniqueId, Vec3, Version};
use raknet::{bot, relay, server};

use crate::accounts::Service;
use crate::support::*;

fn world() -> World {
    World::new(GameData::built_in())
}

async fn start_server(settings: Settings) -> SocketAddr {
    let (mut host, players) = (Host::new(settings).await, &*Box::leak(Box::default()));
    let address = host.address;
    tokio::spawn(async move {
        for id in 1.. {
            let (connection, player) = host.accept().await;
            tokio::spawn(server::serve(
                connection,
                id,
                player.identity.display_name().to_owned(),
                world(),
                players,
            ));
        }
    });
    address
}

/// It relays one player, and takes the protocol 2300 too.
async fn start_relay<F>(dial: impl FnOnce(Dialer) -> F + Send + 'static) -> SocketAddr
where
    F: Future<Output = bedrock_net::Result<Connection>> + Send,
{
    let mut host = Host::new(anyone().with_login(|login| login.with_alias(2300, Version::V2225))).await;
    let address = host.address;
    tokio::spawn(async move {
        let (client, player) = host.accept().await;
        relay::relay(client, player, dial).await
    });
    address
}

/// What the bot is sent when it says hello.
async fn visit(connection: Connection) -> Vec<Packet> {
    let mut seen = Vec::new();
    soon(bot::visit(connection, "hello", |packet| seen.push(packet.clone()))).await.unwrap();
    assert_eq!(
        (&*every!(StartGame in seen)[0].level_name, every!(LevelChunk in seen).len()),
        ("Flat world", 25)
    );
    seen
}

fn chat(seen: &[Packet]) -> Vec<&str> {
    every!(Text in seen).iter().map(|text| text.message()).collect()
}

#[tokio::test(flavor = "multi_thread")]
async fn players_of_different_versions_see_each_other_come_move_speak_and_go() {
    let address = start_server(anyone()).await;
    let mut bob = bob().with_version(Version::V2168).connect(address).await.unwrap();
    bob.join(JoinOptions::default()).await.unwrap();
    while !matches!(next(&mut bob).await, Packet::Text(_)) {}
    bob.send(&PlayerAuthInput::default()).unwrap();

    let seen = visit(bot::dialer(Some("2207".into())).unwrap().connect(address).await.unwrap()).await;
    assert_eq!((chat(&seen), &*every!(AddPlayer in seen)[0].name), (vec!["Welcome, Bot", "hello"], "Bob"));

    let mut seen = Vec::new();
    for _ in 0..6 {
        seen.push(next(&mut bob).await);
    }
    let names = Vec::from_iter(seen.iter().map(Packet::name));
    assert_eq!(names, ["PlayerList", "AddPlayer", "MovePlayer", "Text", "RemoveActor", "PlayerList"]);
    let (body, step) = (every!(AddPlayer in seen)[0], every!(MovePlayer in seen)[0]);
    assert_eq!((&*body.name, body.runtime_id, body.abilities.player), ("Bot", RuntimeId(2), UniqueId(2)));
    assert_eq!((step.player, step.position), (RuntimeId(2), Vec3::new(1.5, 65.62, 0.5)));
    assert_eq!(seen[3], Text::chat("Bot", "hello").into());
    assert_eq!(every!(PlayerList in seen)[1].changes, [ListChange::Remove(body.uuid)]);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_relay_rewrites_chat_and_forwards_the_rest() {
    let server = start_server(anyone()).await;
    let proxy = start_relay(move |dialer| dialer.connect(server)).await;
    let seen = visit(bob().with_version(Version::V2168_44).connect(proxy).await.unwrap()).await;
    assert_eq!(chat(&seen), ["Welcome, Bob", "[proxied] hello"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_relay_takes_a_player_from_nethernet_to_a_server_on_raknet() {
    let mut listener = raknet::listen(([127, 0, 0, 1], 0).into()).await.unwrap();
    let server = listener.local_addr().unwrap();
    tokio::spawn(async move {
        let (connection, _) = raknet::accept(listener.accept().await.unwrap()).await.unwrap();
        server::serve(connection, 1, "Bob".into(), world(), &server::Players::default()).await;
    });
    let pong = ping(server).await.unwrap();
    assert_eq!(
        (pong.transport, &*pong.status.name, pong.status.protocol),
        (Transport::RakNet, "Example", 2193)
    );

    let proxy = start_relay(move |dialer| raknet::dial(dialer, server)).await;
    assert_eq!(chat(&visit(bob().connect(proxy).await.unwrap()).await), ["Welcome, Bob", "[proxied] hello"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_relay_passes_on_an_unknown_number_and_the_servers_last_words() {
    let mut host = Host::new(anyone().with_login(|login| login.with_alias(2300, Version::V2225))).await;
    let server = host.address;
    let proxy = start_relay(move |dialer| dialer.connect(server)).await;
    let mut client = bob().with_protocol(2300).connect(proxy).await.unwrap();
    let (connection, _) = host.accept().await;
    connection.close(format!("You announced {}", connection.protocol())).await.unwrap();
    assert_eq!(last_words(&mut client).await, "You announced 2300");
}

#[tokio::test(flavor = "multi_thread")]
async fn the_relay_tells_its_player_why_the_server_refused() {
    let accounts = anyone().with_admission(Admission::Accounts).with_issuer(Service::start().await.issuer());
    let tiny = anyone().with_login(|login| {
        login
            .with_alias(2300, Version::V2225)
            .with_limits(bedrock_packets::batch::BatchLimits::server().with_size(99))
    });
    for (settings, reason) in [
        (anyone(), "The server refused the login: the peer answered PlayStatus(ServerOutdated)"),
        (tiny, "The login was refused."),
        (accounts, "401 Unauthorized: \"the offer's identity: its token: it is self-signed"),
    ] {
        let server = start_server(settings).await;
        let proxy = start_relay(move |dialer| dialer.connect(server)).await;
        let words = last_words(&mut bob().with_protocol(2300).connect(proxy).await.unwrap()).await;
        assert!(words.contains(reason), "{words}");
    }

    // The server's address stays the proxy's secret.
    let proxy = start_relay(|dialer| dialer.connect("127.0.0.1:1")).await;
    let words = last_words(&mut bob().connect(proxy).await.unwrap()).await;
    assert_eq!(words, "The proxy could not join the server.");
}

async fn start_proxy(servers: Vec<SocketAddr>) -> SocketAddr {
    let (mut host, servers) =
        (Host::new(anyone()).await, Vec::from_iter(servers.iter().map(ToString::to_string)));
    let address = host.address;
    tokio::spawn(async move {
        let (client, player) = host.accept().await;
        proxy::serve(client, player, &servers).await
    });
    address
}

/// Spawns the next player as the actor `id`, whose unique id is the negative of that.
async fn spawn(host: &mut Host, id: u8, start: StartGame) -> Connection {
    let (mut connection, _) = host.accept().await;
    assert_eq!(connection.codec().version(), Version::V2225);
    let start = start.with_runtime_id(u64::from(id)).with_unique_id(-i64::from(id));
    connection.start_game(&start, &world()).await.unwrap();
    connection.spawn(&start).await.unwrap();
    assert_eq!(next(&mut connection).await.name(), "ClientCacheStatus");
    connection
}

/// Shows a wolf that an actor owns, and lists a player with a piece of skin that 2168 lacks.
fn populate(server: &Connection, wolf: u8, owner: i64) {
    let actor = AddActor::default().with_runtime_id(u64::from(wolf)).with_unique_id(-i64::from(wolf));
    server.push(&actor.with_data(ActorData::new().with(DataKey::Owner, owner).unwrap())).unwrap();
    server.push(&MoveActorDelta::default().with_actor(u64::from(wolf)).with_x(2.0).with_ticks(3)).unwrap();
    let pieces = [PieceKind::CoCo, PieceKind::Hair].map(|kind| PersonaPiece::default().with_kind(kind));
    let entry = ListEntry::default().with_uuid(Uuid::from_u128(wolf.into()));
    let entry = entry.with_skin(Skin::default().with_persona_pieces(pieces));
    server.push(&PlayerList::from_iter([ListChange::Add(entry)])).unwrap();
    server.send(&Text::system("done")).unwrap();
}

async fn until_text(client: &mut Connection) -> Vec<Packet> {
    let mut seen = Vec::new();
    while !matches!(seen.last(), Some(Packet::Text(_))) {
        // Unlike `receive`, this fails on a packet that the client's version cannot read.
        let batch = soon(client.receive_batch()).await.unwrap().unwrap();
        seen.extend(batch.map(|raw| client.codec().decode_raw(&raw.unwrap()).unwrap()));
    }
    seen
}

#[tokio::test(flavor = "multi_thread")]
async fn the_proxy_moves_a_player_at_2168_between_two_servers_at_2225() {
    let (mut first, mut second) = (Host::new(anyone()).await, Host::new(anyone()).await);
    let proxy = start_proxy(vec![first.address, second.address]).await;
    let mut client = bob().with_version(Version::V2168).connect(proxy).await.unwrap();
    let (joined, mut old) =
        tokio::join!(client.join(JoinOptions::default()), spawn(&mut first, 1, StartGame::default()));
    assert_eq!(joined.unwrap().start.runtime_id, RuntimeId(1));
    populate(&old, 5, -1);
    assert_eq!(every!(AddActor in until_text(&mut client).await)[0].unique_id, UniqueId(-5));

    // The second server calls the player 7, and gives the player's old id to a wolf.
    client.send(&CommandRequest::default().with_command("/next")).unwrap();
    let start = StartGame::default().with_position([8.0, 70.0, 8.0]).with_game_mode(GameMode::Creative);
    let mut new = spawn(&mut second, 7, start).await;
    populate(&new, 1, -7);
    let seen = until_text(&mut client).await;
    assert_eq!(rest(&mut old).await, []);

    let names = Vec::from_iter(seen.iter().map(Packet::name)).join(" ");
    let expected = "RemoveActor PlayerList SetPlayerGameType GameRulesChanged MovePlayer CreativeContent \
                    ChunkRadiusUpdated NetworkChunkPublisherUpdate UpdateAttributes UpdateAbilities SetActorData \
                    AddActor MoveActorDelta PlayerList Text";
    assert_eq!(names, expected);
    assert_eq!(every!(RemoveActor in seen)[0].actor, UniqueId(-5));
    assert_eq!(every!(PlayerList in seen)[0].changes, [ListChange::Remove(Uuid::from_u128(5))]);
    assert_eq!(every!(SetPlayerGameType in seen)[0].game_mode, GameMode::Creative);
    let jump = every!(MovePlayer in seen)[0];
    assert_eq!((jump.player, jump.position), (RuntimeId(1), Vec3::new(8.0, 70.0, 8.0)));
    assert_eq!(every!(UpdateAttributes in seen)[0].actor, RuntimeId(1));
    assert_eq!(every!(UpdateAbilities in seen)[0].abilities.player, UniqueId(-1));

    let wolf = every!(AddActor in seen)[0];
    assert_eq!((wolf.runtime_id, wolf.unique_id), (RuntimeId(7), UniqueId(-7)));
    assert_eq!(wolf.data, ActorData::new().with(DataKey::Owner, -1i64).unwrap());
    assert_eq!(*every!(MoveActorDelta in seen)[0], MoveActorDelta::default().with_actor(7).with_x(2.0));
    let ListChange::Add(entry) = &every!(PlayerList in seen)[1].changes[0] else { panic!() };
    assert_eq!(entry.skin.persona_pieces, [PersonaPiece::default().with_kind(PieceKind::Hair)]);

    client.push(&Interact::default().with_target(7)).unwrap();
    client.send(&PlayerAuthInput::default().with_tick(9)).unwrap();
    assert_eq!(next(&mut new).await, Interact::default().with_target(1).into());
    assert_eq!(next(&mut new).await, PlayerAuthInput::default().with_tick(9).into());
    new.close("Bye").await.unwrap();
    assert_eq!(last_words(&mut client).await, "Bye");
}

#[tokio::test(flavor = "multi_thread")]
async fn the_proxy_leaves_a_player_where_it_is_if_the_next_server_refuses() {
    let (mut first, mut second) = (Host::new(anyone()).await, Host::new(anyone()).await);
    let mut client = bob().connect(start_proxy(vec![first.address, second.address]).await).await.unwrap();
    let (_, mut old) =
        tokio::join!(client.join(JoinOptions::default()), spawn(&mut first, 1, StartGame::default()));
    client.send(&CommandRequest::default().with_command("/next")).unwrap();
    second.accept().await.0.close("Full").await.unwrap();
    let seen = until_text(&mut client).await;
    assert!(
        chat(&seen)[0].starts_with("Could not move you: ") && chat(&seen)[0].contains("Full"),
        "{seen:?}"
    );
    client.send(&Text::chat("Bob", "here")).unwrap();
    assert_eq!(next(&mut old).await, Text::chat("Bob", "here").into());
}
