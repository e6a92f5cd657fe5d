//! The CPU time of a transfer, a join, a player and a proxy, each beside a floor: `cargo bench --bench costs`. Linux only.
//!
//! The server and its clients each have a runtime in this process, and are told apart by the names of their threads.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{env, fs};

use aws_lc_rs::rand::SystemRandom;
use aws_lc_rs::signature::{self, ECDSA_P384_SHA384_FIXED, EcdsaKeyPair, KeyPair};
use bedrock_net::proxy::Proxy;
use bedrock_net::{Connection, Dialer, JoinOptions, Limits, Listener, Receiver, Result, Sender, Settings};
use bedrock_packets::batch::Compression;
use bedrock_packets::login::Credentials;
use bedrock_packets::{Packet, Version};
use tokio::net::UdpSocket;
use tokio::runtime::{Builder, Runtime};
use tokio::task::JoinSet;
use wire_net_tests::latency::noise;
use wire_net_tests::play::{self, TICK};

/// Each figure is the median of so many rounds, in which the work and its floor take turns.
const ROUNDS: usize = 5;
const BATCH: usize = 250_000;
const BATCHES: usize = 400;
const DATAGRAM: usize = 1200;
const BOTS: usize = 50;
const TICKS: u64 = 40;

/// A runtime with one worker, whose CPU time can be read.
struct Side {
    name: &'static str,
    runtime: Runtime,
}

impl Side {
    fn new(name: &'static str) -> Self {
        let mut builder = Builder::new_multi_thread();
        // A thread that has ended can no longer be asked for its time.
        builder.worker_threads(1).thread_name(name).thread_keep_alive(Duration::from_secs(3600));
        Self { name, runtime: builder.enable_all().build().unwrap() }
    }

    fn run<T: Send + 'static>(&self, work: impl Future<Output = T> + Send + 'static) -> T {
        self.runtime.block_on(self.runtime.spawn(work)).unwrap()
    }

    /// The seconds that its threads have run so far, in the kernel too.
    fn seconds(&self) -> f64 {
        let nanoseconds = fs::read_dir("/proc/self/task").unwrap().filter_map(|thread| {
            let read = |file| fs::read_to_string(thread.as_ref().ok()?.path().join(file)).ok();
            read("comm").filter(|name| name.trim() == self.name)?;
            read("schedstat")?.split(' ').next()?.parse::<f64>().ok()
        });
        nanoseconds.sum::<f64>() / 1e9
    }

    fn cost_of<T>(&self, work: impl FnOnce() -> T) -> (f64, T) {
        let (before, output) = (self.seconds(), work());
        (self.seconds() - before, output)
    }

    fn listen(&self, settings: Settings) -> Listener {
        self.run(Listener::bind("127.0.0.1:0", settings)).unwrap()
    }
}

fn main() {
    if !cfg!(target_os = "linux") {
        return println!("bedrock-net's costs are measured only on Linux");
    }
    let filter = env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let (server, clients) = (Side::new("server"), Side::new("clients"));
    if "bulk".contains(&filter) {
        let [speed, time, ratio] = medians(|| bulk(&server, &clients));
        println!("One connection in bulk: {speed:.0} MB/s, and {time:.2} ms of CPU for each MB at both ends");
        println!("  {ratio:.2} times sending and receiving bare datagrams, one at a time");
    }
    if "players".contains(&filter) {
        let [join, join_ratio, share, play_ratio] = medians(|| players(&server, &clients));
        println!("A join: {join:.2} ms of the server's CPU");
        println!("  {join_ratio:.2} times its signatures on P-384 alone, in aws-lc");
        println!("A player at 20 batches a second: {share:.3}% of a core on the server");
        println!("  {play_ratio:.2} times a task that sends and receives a bare datagram in each tick");
    }
    if "proxy".contains(&filter) {
        let proxy = Side::new("proxy");
        let [share, ratio, translating] = medians(|| {
            let cost = |version, is_bare| proxied(&server, &clients, &proxy, version, is_bare);
            let (session, floor) =
                (cost(Version::newest_release(), false), cost(Version::newest_release(), true));
            [session, session / floor, cost(Version::V2168, false) / floor]
        });
        println!("A player at 20 batches a second: {share:.3}% of a core on a proxy");
        println!(
            "  {ratio:.2} times forwarding the batches unread, and {translating:.2} for a player of an older game"
        );
    }
}

fn medians<const N: usize>(mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    let mut rounds: [_; ROUNDS] = std::array::from_fn(|_| round());
    std::array::from_fn(|figure| {
        rounds.sort_by(|first, second| first[figure].total_cmp(&second[figure]));
        rounds[ROUNDS / 2][figure]
    })
}

/// Gives the MB in a second, the milliseconds of CPU for each, and those over the floor's. The batches are stored, so
/// that only the transport is measured.
fn bulk(server: &Side, clients: &Side) -> [f64; 3] {
    let settings = play::settings().with_login(|login| login.with_compression(Compression::Stored, 0));
    let mut listener = server.listen(settings);
    let limits = Limits::client().with_inflate_rate(BATCH * BATCHES);
    let dialer = Dialer::new(Credentials::self_signed("Bob").unwrap()).with_limits(limits);
    let mut client = clients.run(dialer.connect(listener.local_addr())).unwrap();
    let (connection, _) = server.run(async move { listener.accept().await.unwrap() });

    let (packet, before, start) = (noise(BATCH), server.seconds() + clients.seconds(), Instant::now());
    server.runtime.spawn(async move {
        for _ in 0..BATCHES {
            connection.sender().ready().await.unwrap();
            connection.send(&packet).unwrap();
        }
    });
    clients.run(async move {
        for _ in 0..BATCHES {
            assert!(matches!(client.receive().await.unwrap(), Some(Packet::Unknown(_))));
        }
    });
    let (took, cost) = (start.elapsed(), server.seconds() + clients.seconds() - before);
    let (floor, ()) = server.cost_of(|| server.run(async { bare_transfer() }));
    let megabytes = (BATCH * BATCHES) as f64 / 1e6;
    [megabytes / took.as_secs_f64(), cost * 1e3 / megabytes, cost / floor]
}

fn bare_transfer() {
    let [from, to] = [(); 2].map(|()| std::net::UdpSocket::bind("127.0.0.1:0").unwrap());
    let (address, mut datagram) = (to.local_addr().unwrap(), [0; DATAGRAM]);
    for _ in 0..BATCH * BATCHES / DATAGRAM {
        from.send_to(&datagram, address).unwrap();
        to.recv(&mut datagram).unwrap();
    }
}

/// Gives the server's milliseconds for a join and its percent of a core for a player, each followed by its ratio.
fn players(server: &Side, clients: &Side) -> [f64; 4] {
    let listener = server.listen(play::settings());
    let address = listener.local_addr();
    let serving = server.runtime.spawn(play::serve(listener, play::world().unwrap(), TICKS));

    let joins = (0..BOTS).map(move |number| async move { play::join(address, number).await.unwrap() });
    let (join, bots) = server.cost_of(|| clients.run(all(joins)));
    let (join_floor, ()) = server.cost_of(|| server.run(async { bare_logins() }));

    let plays = bots.into_iter().map(|bot| async { play::play(bot, TICKS).await.unwrap() });
    let (play, _bots) = server.cost_of(|| clients.run(all(plays)));
    let play_floor = bare_play(server, clients);
    serving.abort();
    let seconds = TICK.as_secs_f64() * TICKS as f64;
    [join * 1e3 / BOTS as f64, join / join_floor, play * 100.0 / seconds / BOTS as f64, play / play_floor]
}

/// The proxy's percent of a core for a player.
fn proxied(server: &Side, clients: &Side, proxy: &Side, version: Version, is_bare: bool) -> f64 {
    let newest = play::settings().with_login(|login| login.with_versions([Version::newest_release()]));
    let (backend, mut front) =
        (server.listen(newest.with_refusal_hook(|_, _| {})), proxy.listen(play::settings()));
    let (behind, address) = (backend.local_addr(), front.local_addr());
    let serving = server.runtime.spawn(play::serve(backend, play::world().unwrap(), TICKS));
    let passing = proxy.runtime.spawn(async move {
        let (proxy, mut sessions) = (Proxy::new(front.key()).with_unmapped_blocks(true), JoinSet::new());
        while let Some((connection, player)) = front.accept().await {
            if is_bare {
                sessions.spawn(bare_relay(proxy.dialer(&connection, player), connection, behind));
            } else {
                let mut session = proxy.session(connection, player);
                session.move_to(behind);
                sessions.spawn(async move {
                    while session.next().await?.is_some() {}
                    Ok(())
                });
            }
        }
    });
    let bots = clients.run(all((0..BOTS).map(move |_| async move {
        let dialer = Dialer::new(Credentials::self_signed("Bot").unwrap()).with_version(version);
        let mut bot = dialer.connect(address).await.unwrap();
        bot.join(JoinOptions::default()).await.unwrap();
        bot
    })));
    let plays = bots.into_iter().map(|bot| async { play::play(bot, TICKS).await.unwrap() });
    let (cost, _bots) = proxy.cost_of(|| clients.run(all(plays)));
    serving.abort();
    passing.abort();
    cost * 100.0 / (TICK.as_secs_f64() * TICKS as f64) / BOTS as f64
}

async fn bare_relay(dialer: Dialer, player: Connection, server: SocketAddr) -> Result<()> {
    async fn forward(mut from: Receiver, to: Sender) -> Result<()> {
        while let Some(batch) = from.receive_batch().await? {
            to.forward(batch)?;
        }
        Ok(())
    }
    let ((to_player, from_player), (to_server, from_server)) =
        (player.split(), dialer.connect(server).await?.split());
    tokio::try_join!(forward(from_player, to_server), forward(from_server, to_player)).map(drop)
}

async fn all<T: Send + 'static>(tasks: impl Iterator<Item: Future<Output = T> + Send + 'static>) -> Vec<T> {
    JoinSet::from_iter(tasks).join_all().await
}

/// For each self-signed player, a server checks four signatures and makes two.
fn bare_logins() {
    let key = EcdsaKeyPair::generate(&signature::ECDSA_P384_SHA384_FIXED_SIGNING).unwrap();
    let (point, message) = (key.public_key().as_ref(), [0; 500]);
    for _ in 0..BOTS {
        let signatures = [(); 2].map(|()| key.sign(&SystemRandom::new(), &message).unwrap());
        let signer = signature::UnparsedPublicKey::new(&ECDSA_P384_SHA384_FIXED, point);
        for signature in signatures.iter().cycle().take(4) {
            signer.verify(&message, signature.as_ref()).unwrap();
        }
    }
}

/// The server's seconds for a datagram to and from each bot in each tick.
fn bare_play(server: &Side, clients: &Side) -> f64 {
    let bind = || async { Arc::new(UdpSocket::bind("127.0.0.1:0").await.unwrap()) };
    let (near, far) = (server.run(bind()), clients.run(bind()));
    let addresses = [&near, &far].map(|socket| socket.local_addr().unwrap());
    let bots = clients.runtime.spawn(bare_talk(far, addresses[0]));
    let (cost, ()) = server.cost_of(|| server.run(bare_talk(near, addresses[1])));
    clients.run(bots).unwrap();
    cost
}

async fn bare_talk(socket: Arc<UdpSocket>, peer: SocketAddr) {
    let send = |socket: Arc<UdpSocket>| async move {
        let mut clock = tokio::time::interval(TICK);
        for _ in 0..TICKS {
            clock.tick().await;
            socket.send_to(&[0; 200], peer).await.unwrap();
        }
    };
    let receive = async { while socket.recv(&mut [0; DATAGRAM]).await.is_ok() {} };
    tokio::select! {
        _ = all((0..BOTS).map(|_| send(socket.clone()))) => {}
        () = receive => {}
    }
}
