//! A crowd joins at once and talks, and the server's cost is measured: `cargo bench --bench load`. Linux only.
//!
//! The server is this program again, in a process of its own. The run fails if a bot doesn't spawn, if a batch is lost
//! or out of order, or if the server's memory grows. `BEDROCK_DATA` can name a checkout of CloudburstMC/Data to serve.

use std::net::SocketAddr;
use std::process::Stdio;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};
use std::{env, fs};

use bedrock_net::{Listener, Result};
use bedrock_packets::RawPacket;
use bedrock_packets::login::Credentials;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::net::UdpSocket;
use tokio::process::Command;
use tokio::task::JoinSet;
use wire_net_tests::play::{self, TICK, join, play};
use wire_net_tests::{Conditions, Link};

const TICKS: u64 = 1200;
/// From a third of the run to its end.
const MAX_GROWTH: f64 = 1.05;

#[tokio::main]
async fn main() -> Result<()> {
    match Vec::from_iter(env::args().skip(1)).as_slice() {
        [role, public @ ..] if role == "server" => {
            serve(public.iter().map(|text| text.parse().unwrap())).await
        }
        _ => {
            run(200, None, false).await;
            run(
                10,
                Some(Link::new(Conditions { round_trip: Duration::ZERO, ..Conditions::lossy(3) })),
                false,
            )
            .await;
            run(10, None, true).await;
            Ok(())
        }
    }
}

async fn serve(public: impl Iterator<Item = SocketAddr>) -> Result<()> {
    let listener = Listener::bind("127.0.0.1:0", play::settings().with_public_addresses(public)).await?;
    let world = play::world()?;
    println!("{} {}", listener.local_addr(), listener.game_addr());
    play::serve(listener, world, TICKS).await;
    Ok(())
}

/// A process's CPU time in seconds, and its resident memory in KiB.
fn usage(process: u32) -> (f64, f64) {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    let ticks: f64 = stat
        .rsplit(") ")
        .next()
        .unwrap()
        .split(' ')
        .skip(11)
        .take(2)
        .map(|n| n.parse::<f64>().unwrap())
        .sum();
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let resident =
        status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.trim().strip_suffix(" kB")).unwrap();
    (ticks / 100.0, resident.parse().unwrap())
}

/// Logs in again and again to send two batches that inflate to 15 MiB each.
async fn flood_with_batches(address: SocketAddr, rounds: Arc<AtomicU64>) -> Result<()> {
    let bomb = RawPacket::new(250, vec![0; 15 << 20]);
    loop {
        let mut peer = bedrock_net::connect(address, Credentials::self_signed("Flood")?).await?;
        let (sender, bomb) = (peer.sender().clone(), bomb.clone());
        _ = tokio::task::spawn_blocking(move || sender.send(&bomb).and_then(|()| sender.send(&bomb))).await;
        while peer.receive().await?.is_some() {}
        rounds.fetch_add(1, Ordering::Relaxed);
    }
}

/// Sends up to 50,000 datagrams a second that look like STUN or DTLS.
async fn flood_with_junk(game: SocketAddr) -> Result<()> {
    let (socket, mut ticks) =
        (UdpSocket::bind("127.0.0.1:0").await?, tokio::time::interval(Duration::from_millis(1)));
    loop {
        ticks.tick().await;
        for first in [0, 23].repeat(25) {
            socket.send_to(&[first; 1200], game).await?;
        }
    }
}

async fn run(bots: usize, link: Option<Link>, is_flooded: bool) {
    let mut command = Command::new(env::current_exe().unwrap());
    command.arg("server").args(link.iter().map(|link| link.address().to_string()));
    let mut server = command.stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
    let line = BufReader::new(server.stdout.take().unwrap()).lines().next_line().await.unwrap().unwrap();
    let (address, game) =
        line.split_once(' ').map(|(tcp, udp)| (tcp.parse().unwrap(), udp.parse().unwrap())).unwrap();
    link.iter().for_each(|link| link.forward_to(game));
    let (process, count) = (server.id().unwrap(), bots as f64);

    let (idle, start) = (usage(process), Instant::now());
    let joins = JoinSet::from_iter((0..bots).map(|number| join(address, number))).join_all().await;
    let (joined, took) = (usage(process), start.elapsed());
    let connections: Vec<_> = joins.into_iter().map(Result::unwrap).collect();
    println!(
        "{bots} bots spawned in {took:.2?}, at {:.1} ms of the server's CPU each",
        (joined.0 - idle.0) * 1000.0 / count
    );

    let (mut floods, rounds, start) = (JoinSet::new(), Arc::default(), Instant::now());
    if is_flooded {
        floods.spawn(flood_with_batches(address, Arc::clone(&rounds)));
        floods.spawn(flood_with_junk(game));
    }
    let plays = JoinSet::from_iter(connections.into_iter().map(|bot| play(bot, TICKS)));
    tokio::time::sleep(TICK * TICKS as u32 / 3).await;
    let early = usage(process);
    let plays: Vec<_> = plays.join_all().await.into_iter().map(Result::unwrap).collect();
    let (late, took) = (usage(process), start.elapsed());
    let longest = plays.iter().map(|(longest, _)| longest).max().unwrap();
    println!(
        "  {TICKS} batches each way in {took:.1?}, none lost; a bot's longest wait for one was {longest:.0?}"
    );
    if is_flooded {
        assert!(floods.try_join_next().is_none(), "a flood ended early");
        return println!("  meanwhile a peer sent junk, and was dropped {rounds:?} times for its batches");
    }
    println!("  {:.3}% of a core for each", (late.0 - joined.0) / took.as_secs_f64() * 100.0 / count);
    let each = (late.1 - idle.1) / count;
    println!(
        "  {each:.0} KiB for each: {} KiB idle, {} after 20 s and {} at the end",
        idle.1, early.1, late.1
    );
    if let Some((seen, lost)) = link.map(|link| link.counts()) {
        println!("  {lost} of {seen} datagrams were dropped");
    }
    assert!(late.1 <= early.1 * MAX_GROWTH, "the server's memory grew");
}
