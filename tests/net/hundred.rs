//! A crowd behind one address. It is a program of its own, since all logins in a process wait for the same threads, and
//! these would keep those of other tests waiting.

use std::collections::BTreeSet;
use std::time::Duration;

use bedrock_net::proxy::Proxy;
use bedrock_net::{
    Admission, Connection, Dialer, GameData, JoinOptions, Limits, Listener, Result, Settings, World,
};
use bedrock_packets::login::{Credentials, Player};
use bedrock_packets::world::StartGame;
use tokio::task::JoinSet;

#[expect(dead_code, reason = "the other tests use the rest")]
mod issuer;
#[expect(dead_code, unused_imports, unused_macros, reason = "the other tests use the rest")]
mod support;

/// Only the times differ from the defaults, for a slow machine.
fn patient(limits: Limits) -> Limits {
    let time = Duration::from_secs(300);
    limits.with_request_time(time).with_login_time(time).with_silence(time).with_connect_time(time)
}

#[tokio::test(flavor = "multi_thread")]
async fn a_hundred_join_from_one_address_at_once() {
    let settings =
        Settings::default().with_admission(Admission::Anyone).with_limits(patient(Limits::server()));
    let mut listener = Listener::bind("127.0.0.1:0", settings).await.unwrap();
    let address = listener.local_addr();
    let dialer = Dialer::new(Credentials::self_signed("Bob").unwrap()).with_limits(patient(Limits::client()));

    let dials = JoinSet::from_iter((0..100).map(|_| dialer.clone().connect(address)));
    let _clients = Vec::from_iter(dials.join_all().await.into_iter().map(Result::unwrap));
    let mut servers = Vec::new();
    while servers.len() < 100 {
        servers.push(listener.accept().await.unwrap());
    }
    assert_eq!(bedrock_net::ping(address).await.unwrap().status.players, 100);
}

/// Tells the player who it is taken for, as the name of the world.
async fn greet(mut connection: Connection, player: Player, world: World) -> Result<()> {
    let (account, address) = (player.identity.verified().unwrap(), connection.peer_addr().unwrap());
    let start = StartGame::default().with_level_name(format!("{} {}", account.name(), account.xuid()));
    connection.start_game(&start.clone().with_level_id(address.to_string()), &world).await?;
    connection.spawn(&start).await?;
    while connection.receive().await?.is_some() {}
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
async fn a_hundred_go_through_one_proxy_each_as_itself() {
    let service = issuer::Service::start().await;
    let settings = Settings::default().with_issuer(service.issuer()).with_limits(patient(Limits::server()));
    let mut front = Listener::bind("127.0.0.1:0", settings).await.unwrap();
    let mut backend =
        Listener::bind("127.0.0.1:0", Settings::default().with_proxies([front.public_key()])).await.unwrap();
    let (address, server) = (front.local_addr(), backend.local_addr());
    let (proxy, world) = (Proxy::new(front.key()), World::new(GameData::built_in()));
    tokio::spawn(async move {
        while let Some((connection, player)) = backend.accept().await {
            tokio::spawn(greet(connection, player, world.clone()));
        }
    });

    let mut players = JoinSet::new();
    for number in 0..100 {
        let (name, xuid) = (format!("Player{number}"), format!("25354000000001{number:02}"));
        let dialer = Dialer::new(service.token_of(&name, &xuid, 0, 0)).with_limits(patient(Limits::client()));
        players.spawn(async move {
            let mut client = dialer.connect(address).await.unwrap();
            let start = client.join(JoinOptions::default()).await.unwrap().start;
            assert_eq!(start.level_name, format!("{name} {xuid}"));
            (start.level_id.to_string(), client)
        });
    }
    let mut at_the_proxy = BTreeSet::new();
    for _ in 0..100 {
        let (connection, player) = support::soon(front.accept()).await.unwrap();
        at_the_proxy.insert(connection.peer_addr().unwrap().to_string());
        let mut session = proxy.session(connection, player);
        session.move_to(server);
        tokio::spawn(async move { while let Ok(Some(_)) = session.next().await {} });
    }
    let players = players.join_all().await;
    assert_eq!(BTreeSet::from_iter(players.iter().map(|(address, _)| address.clone())), at_the_proxy);
    assert_eq!(bedrock_net::ping(server).await.unwrap().status.players, 100);
}
