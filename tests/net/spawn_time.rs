//! How long a spawn may take, and how fast its packs go, on tokio's paused clock.

use std::fmt::Debug;
use std::io;
use std::time::Duration;

use bedrock_net::{Connection, ErrorKind, JoinOptions, Limit, MessageStream, flat_chunk};
use bedrock_packets::batch::Transport;
use bedrock_packets::bytes::Bytes;
use bedrock_packets::connection::PlayStatus;
use bedrock_packets::login::{ClientData, ServerLogin, Verifier};
use bedrock_packets::pack::{PackResponse, ResourcePackStack, ResourcePacksInfo};
use bedrock_packets::player::SetLocalPlayerAsInitialized;
use bedrock_packets::world::StartGame;
use bedrock_packets::{ChunkPos, Packet};
use tokio::time::{Instant, sleep};

use crate::spawn::{FIRST, asking_for, chunk_request, pack, response, visit, world};
use crate::support::*;

/// The default.
const SPAWN_TIME: Duration = Duration::from_secs(300);

/// Takes 40 s for each large message.
struct Slow(Memory);

impl MessageStream for Slow {
    async fn receive(&self) -> io::Result<Option<Bytes>> {
        self.0.receive().await
    }

    async fn send(&self, message: Bytes) -> io::Result<()> {
        if message.len() > 100_000 {
            sleep(Duration::from_secs(40)).await;
        }
        self.0.send(message).await
    }

    async fn close(&self) {}
}

/// The server's and the client's end, with the clock paused.
async fn slow_pair() -> (Connection, Connection) {
    let (ends, login) = (memory(), ServerLogin::new(Transport::NetherNet, Verifier::self_signed()));
    let (server, client) = tokio::join!(
        Connection::accept(Slow(ends.0), login, limits()),
        bob().connect_over(ends.1, Transport::NetherNet),
    );
    tokio::time::pause();
    (server.unwrap().0, client.unwrap())
}

#[tokio::test]
async fn a_download_may_take_any_time_while_it_progresses() {
    let ((mut server, mut client), start) = (slow_pair().await, StartGame::default());
    let (pack, began) = (pack(1, noise(20 << 17).body().clone()), Instant::now());
    let serve = async {
        server.start_game(&start, &world().with_pack(pack.clone())).await?;
        server.spawn(&start).await
    };
    let ((), joined) =
        tokio::try_join!(serve, client.join(JoinOptions::default().with_packs(20 << 17))).unwrap();
    assert_eq!(joined.packs, [pack]);
    assert!(began.elapsed() > 2 * SPAWN_TIME);
}

#[tokio::test]
async fn the_time_starts_again_when_the_send_queue_has_drained() {
    let (mut server, client) = slow_pair().await;
    (0..6).for_each(|_| server.send(&noise(600_000)).unwrap());
    let sender = client.sender().clone();
    tokio::spawn(async move {
        sleep(SPAWN_TIME + Duration::from_secs(60)).await;
        sender.send(&SetLocalPlayerAsInitialized::default())
    });
    server.spawn(&StartGame::default()).await.unwrap();
}

/// Sends these packets every 7 s, and asserts that `call` ends after the spawn time all the same.
async fn stalls<T: Debug>(
    peer: Connection,
    junk: Vec<Packet>,
    call: impl Future<Output = bedrock_net::Result<T>>,
) {
    tokio::spawn(async move {
        while junk.iter().all(|packet| peer.send(packet).is_ok()) {
            sleep(Duration::from_secs(7)).await;
        }
    });
    let outcome = tokio::time::timeout(SPAWN_TIME + Duration::from_secs(5), call).await.unwrap();
    assert_fails(outcome, ErrorKind::Exceeded(Limit::SpawnTime), "stalled for longer than the limit of 300s");
}

#[tokio::test]
async fn what_a_client_can_repeat_is_no_progress() {
    let ((mut server, client), world) = (slow_pair().await, world().with_pack(pack(1, "abc")));
    let junk = vec![noise(5).into(), response(PackResponse::Downloading(Vec::new())), asking_for(FIRST)];
    stalls(client, junk, server.start_game(&StartGame::default(), &world)).await;
}

#[tokio::test]
async fn what_a_server_can_repeat_is_no_progress() {
    let (server, mut client) = slow_pair().await;
    let junk = vec![
        ResourcePacksInfo::default().into(),
        ResourcePackStack::default().into(),
        StartGame::default().into(),
        PlayStatus::default().into(),
        flat_chunk(ChunkPos::new(0, 0)).into(),
    ];
    stalls(server, junk, client.join(JoinOptions::default().with_radius(0))).await;
}

#[tokio::test]
async fn chunks_are_paced_for_consoles_only() {
    // Android, Windows, PlayStation, Switch and Xbox.
    for (device, is_paced) in [(1, false), (8, false), (11, true), (12, true), (13, true)] {
        let (ends, login) = (memory(), ServerLogin::new(Transport::NetherNet, Verifier::self_signed()));
        let dialer = bob().with_client_data(ClientData::default().with("DeviceOS", device));
        let (server, client) = tokio::join!(
            Connection::accept(ends.0, login, limits()),
            dialer.connect_over(ends.1, Transport::NetherNet),
        );
        let (mut server, mut client) = (server.unwrap().0, client.unwrap());
        tokio::time::pause();
        let world = world().with_pack(pack(1, vec![0; 3 << 17]));
        tokio::spawn(async move { server.start_game(&StartGame::default(), &world).await });
        (0..3).for_each(|index| client.send(&chunk_request(FIRST, index)).unwrap());
        let mut times = Vec::new();
        while times.len() < 3 {
            if let Packet::ResourcePackChunkData(_) = next(&mut client).await {
                times.push(Instant::now());
            }
        }
        for pair in times.windows(2) {
            assert_eq!(pair[1] - pair[0] >= Duration::from_millis(200), is_paced, "{device}");
        }
        tokio::time::resume();
    }
}

#[tokio::test]
async fn a_listener_paces_a_console_too() {
    let mut host = Host::new(anyone()).await;
    let (server, client, _) =
        host.join(bob().with_client_data(ClientData::default().with("DeviceOS", 12))).await;
    let (world, began) = (world().with_pack(pack(1, vec![0; 10 << 17])), Instant::now());
    visit((server, client), &StartGame::default(), &world, JoinOptions::default().with_packs(10 << 17)).await;
    assert!(began.elapsed() >= Duration::from_millis(1800));
}
