//! The bot, the server and the proxy of `examples/`, over RakNet on loopback.

#[path = "../../examples/bot.rs"]
#[expect(dead_code, reason = "its `main`")]
mod bot;
#[path = "../../examples/proxy.rs"]
#[expect(dead_code, reason = "its `main`")]
mod proxy;
#[path = "../../examples/server.rs"]
#[expect(dead_code, reason = "its `main`")]
mod server;

use std::net::SocketAddr;
use std::time::Duration;

use bedrock_packets::batch::{Compression, Transport};
use bedrock_packets::chunk::{Column, Layout, block_hash};
use bedrock_packets::login::ServerLogin;
use bedrock_packets::nbt::Compound;
use bedrock_packets::text::Text;
use bedrock_packets::{Packet, RuntimeId, Vec3, Version};
use rust_raknet::RaknetSocket;

use crate::login;
use crate::oracle::online_verifier;

/// Hands the first client on a free port to `serve`.
async fn host<F>(serve: impl FnOnce(RaknetSocket) -> F + Send + 'static) -> SocketAddr
where
    F: Future<Output = net::Result> + Send,
{
    let mut listener = net::listen(([127, 0, 0, 1], 0).into()).await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(async move { serve(listener.accept().await.unwrap()).await.unwrap() });
    address
}

/// What the bot is sent when it says `tour`.
async fn visit(address: SocketAddr, version: Version) -> Vec<Packet> {
    let mut seen = Vec::new();
    let visit = bot::visit(address, version, "tour", |packet| seen.push(packet.clone()));
    tokio::time::timeout(Duration::from_secs(120), visit).await.unwrap().unwrap();
    seen
}

/// The packets of one type.
macro_rules! every {
    ($variant:ident in $packets:expr) => {
        Vec::from_iter($packets.iter().filter_map(|packet| match packet {
            Packet::$variant(packet) => Some(packet),
            _ => None,
        }))
    };
}

fn assert_spawned(seen: &[Packet]) {
    let start = every!(StartGame in seen)[0];
    assert_eq!((start.runtime_id, &*start.level_name), (RuntimeId(7), "Flat world"));
    assert_eq!(every!(SetActorData in seen)[0].data.name_tag(), Some("Bot"));

    let chunks = every!(LevelChunk in seen);
    assert_eq!(chunks.len(), 25);
    let [air, grass] =
        ["minecraft:air", "minecraft:grass_block"].map(|name| block_hash(name, &Compound::new()).ok());
    let layout = Layout::overworld(air.unwrap());
    let column = Column::decode(&chunks[12].payload, chunks[12].sub_chunk_count, layout).unwrap();
    assert_eq!([column.block([0, 63, 0]), column.block([0, 64, 0])], [grass, air]);
}

fn chat(seen: &[Packet]) -> Vec<&str> {
    every!(Text in seen).iter().map(|text| text.message()).collect()
}

async fn take_the_tour(version: Version, compression: Compression) {
    let seen = visit(host(move |socket| server::serve(socket, compression)).await, version).await;
    assert_spawned(&seen);
    assert_eq!(chat(&seen), ["Welcome, Bot", "tour"]);
    let spline = &every!(CameraSpline in seen)[0].splines[0];
    assert_eq!((&*spline.name, spline.total_time), ("example:tour", 12.0));
    assert_eq!((spline.control_points.len(), spline.control_points[3]), (4, Vec3::new(8.0, 70.0, -8.0)));
}

#[tokio::test(flavor = "multi_thread")]
async fn the_bot_and_the_server_talk_at_2207_over_deflate() {
    take_the_tour(Version::V2207, Compression::Deflate).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn the_bot_and_the_server_talk_at_2207_over_snappy() {
    take_the_tour(Version::V2207, Compression::Snappy).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn the_proxy_rewrites_chat_and_forwards_the_rest() {
    let server = host(|socket| server::serve(socket, Compression::Snappy)).await;
    let seen = visit(host(move |socket| proxy::relay(socket, server, None)).await, Version::V2168_44).await;
    assert_spawned(&seen);
    assert_eq!(chat(&seen), ["Welcome, Bot", "[proxied] tour"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_proxy_passes_an_unknown_number_on() {
    let server = host(|socket| async {
        let login = login::server().with_alias(2300, Version::V2225);
        let (mut incoming, mut out, _) = net::accept(socket, login).await?;
        out.push(&Text::system(format!("You announced {}", out.protocol)))?;
        out.flush().await?;
        while incoming.batch().await?.is_some() {}
        Ok(())
    })
    .await;
    let proxy = host(move |socket| proxy::relay(socket, server, Some((2300, Version::V2225)))).await;
    let login = login::bob(Transport::RakNet, Version::V2225).with_protocol(2300);
    let (mut incoming, out) = net::connect(proxy, login).await.unwrap();
    let first = tokio::time::timeout(Duration::from_secs(120), incoming.packet()).await.unwrap().unwrap();
    assert_eq!(chat(first.as_slice()), ["You announced 2300"]);
    out.close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn the_proxy_tells_its_player_why_the_server_refused() {
    for (refuser, reason) in [
        (login::server(), "The server refused the login: the peer answered PlayStatus(ServerOutdated)"),
        (
            ServerLogin::new(Transport::RakNet, online_verifier()).with_alias(2300, Version::V2225),
            "The login was refused.",
        ),
    ] {
        let server = host(|socket| async {
            assert!(net::accept(socket, refuser).await.is_err());
            Ok(())
        })
        .await;
        let proxy = host(move |socket| async move {
            assert!(proxy::relay(socket, server, Some((2300, Version::V2225))).await.is_err());
            Ok(())
        })
        .await;
        let login = login::bob(Transport::RakNet, Version::V2225).with_protocol(2300);
        let (mut incoming, _out) = net::connect(proxy, login).await.unwrap();
        let first = tokio::time::timeout(Duration::from_secs(120), incoming.packet()).await.unwrap().unwrap();
        let Some(Packet::Disconnect(disconnect)) = first else { panic!("{first:?}") };
        assert_eq!(disconnect.message(), Some(reason));
    }
}
