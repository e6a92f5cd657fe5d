//! How long packets take over bad links. The benchmark runs these by the real clock, and the tests by a paused one.

use std::time::Duration;

use bedrock_net::{Admission, Connection, Listener, Settings};
use bedrock_packets::login::Credentials;
use bedrock_packets::{Packet, RawPacket};
use tokio::task::JoinSet;
use tokio::time::{Instant, interval, sleep};

use crate::play::TICK;
use crate::{Conditions, Link};

const LINKS: u64 = 10;

/// A packet of an id that the game doesn't have, with bytes that don't compress.
pub fn noise(len: usize) -> RawPacket {
    let mut bytes = vec![0; len];
    aws_lc_rs::rand::fill(&mut bytes).unwrap();
    RawPacket::new(250, bytes)
}

/// The server's end and the client's, and the link between them.
async fn connect(conditions: Conditions) -> (Connection, Connection, Link) {
    let link = Link::new(conditions);
    let settings =
        Settings::default().with_admission(Admission::Anyone).with_public_addresses([link.address()]);
    let mut listener = Listener::bind("127.0.0.1:0", settings).await.unwrap();
    link.forward_to(listener.game_addr());
    let client = bedrock_net::connect(listener.local_addr(), Credentials::self_signed("Bob").unwrap()).await;
    let client = client.unwrap();
    (listener.accept().await.unwrap().0, client, link)
}

/// Runs a measurement on ten links at once, and gives all their times in rising order.
async fn on_ten_links<F>(
    conditions: Conditions,
    measure: impl Fn(Connection, Connection, Link) -> F,
) -> Vec<Duration>
where
    F: Future<Output = Vec<Duration>> + Send + 'static,
{
    let connected = JoinSet::from_iter((1..=LINKS).map(|seed| connect(Conditions { seed, ..conditions })));
    let runs =
        connected.join_all().await.into_iter().map(|(server, client, link)| measure(server, client, link));
    let mut times = JoinSet::from_iter(runs).join_all().await.concat();
    times.sort();
    times
}

pub fn percentile(sorted: &[Duration], percent: usize) -> Duration {
    sorted[(sorted.len() * percent).div_ceil(100) - 1]
}

async fn next_noise(connection: &mut Connection) {
    assert!(matches!(connection.receive().await.unwrap(), Some(Packet::Unknown(_))));
}

/// Sends `ticks` batches of `len` bytes, 20 a second, while the player sends one of 100 bytes as often. It gives the
/// times at which the batches were sent and at which they arrived.
async fn play(server: Connection, client: Connection, len: usize, ticks: usize) -> Vec<(Instant, Instant)> {
    let talk = async |mut connection: Connection, len| {
        let (mut clock, mut sent, mut received) = (interval(TICK), Vec::new(), Vec::new());
        while sent.len() < ticks || received.len() < ticks {
            tokio::select! {
                _ = clock.tick(), if sent.len() < ticks => {
                    sent.push(Instant::now());
                    connection.send(&noise(len)).unwrap();
                }
                () = next_noise(&mut connection), if received.len() < ticks => received.push(Instant::now()),
            }
        }
        (sent, received, connection)
    };
    let ((sent, _, _server), (_, received, _client)) = tokio::join!(talk(server, len), talk(client, 100));
    sent.into_iter().zip(received).collect()
}

/// The time one way of each batch in so many seconds of play, at 3% loss.
pub async fn play_under_loss(len: usize, seconds: usize) -> Vec<Duration> {
    let measure = |server, client, _| async move {
        play(server, client, len, seconds * 20)
            .await
            .into_iter()
            .map(|(sent, received)| received - sent)
            .collect()
    };
    on_ten_links(Conditions::lossy(3), measure).await
}

/// The time for 200 KB after 1.2 s of quiet, with a round trip of 50 ms and no loss.
pub async fn burst_after_quiet() -> Vec<Duration> {
    let measure = async |server: Connection, mut client: Connection, link: Link| {
        // A new connection is never quiet, since ICE's first checks come often.
        sleep(Duration::from_secs(10) + Duration::from_millis(link.seed() * 307)).await;
        server.send(&noise(100)).unwrap();
        next_noise(&mut client).await;
        sleep(Duration::from_millis(1200)).await;
        let start = Instant::now();
        server.send(&noise(200_000)).unwrap();
        next_noise(&mut client).await;
        vec![start.elapsed()]
    };
    on_ten_links(Conditions { round_trip: TICK, ..Conditions::lossy(0) }, measure).await
}

/// The time from the end of an outage of 8 s to the first packet. It begins at another moment on each link.
pub async fn first_after_outage() -> Vec<Duration> {
    const OUTAGE: Duration = Duration::from_secs(8);

    let measure = async |server, client, link: Link| {
        let cut = async {
            sleep(Duration::from_secs(1) + Duration::from_millis(link.seed() * 97)).await;
            link.cut_for(OUTAGE);
            Instant::now() + OUTAGE
        };
        let (times, restored) = tokio::join!(play(server, client, 300, 220), cut);
        Vec::from_iter(times.iter().find_map(|(_, received)| received.checked_duration_since(restored)))
    };
    on_ten_links(Conditions::lossy(0), measure).await
}
