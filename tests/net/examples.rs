//! The client `hello`, the server and the relay of `examples/`, over both transports.

#[path = "../../examples/raknet.rs"]
#[expect(dead_code, reason = "its `main`")]
mod raknet;

use std::net::SocketAddr;

use bedrock_net::proxy::Proxy;
use bedrock_net::{Admission, Connection, Dialer, GameData, JoinOptions, Settings, World, ping};
use bedrock_packets::batch::Transport;
use bedrock_packets::movement::PlayerAuthInput;
use bedrock_packets::player::ListChange;
use bedrock_packets::text::Text;
use bedrock_packets::{Packet, RuntimeId, UniqueId, Vec3, Version};
use raknet::{hello, relay, server};

use crate::issuer::Service;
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
        let dialer = Proxy::new(host.listener.key()).dialer(&client, player);
        relay::relay(client, dialer, dial).await
    });
    address
}

/// What the bot is sent when it says hello.
async fn visit(connection: Connection) -> Vec<Packet> {
    let mut seen = Vec::new();
    soon(hello::visit(connection, "hello", |packet| seen.push(packet.clone()))).await.unwrap();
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

    let seen = visit(hello::dialer(Some("2207".into())).unwrap().connect(address).await.unwrap()).await;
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
