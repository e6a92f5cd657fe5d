//! A link on loopback that delays and loses datagrams, as one across the internet does.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::net::UdpSocket;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

/// What a link does to datagrams, in each direction.
#[derive(Clone, Copy, Debug)]
pub struct Conditions {
    pub round_trip: Duration,
    pub loss_percent: u64,
    /// Chooses which datagrams are lost.
    pub seed: u64,
}

impl Conditions {
    /// A round trip of 100 ms, and this much loss.
    pub const fn lossy(loss_percent: u64) -> Self {
        Self { round_trip: Duration::from_millis(100), loss_percent, seed: 1 }
    }
}

/// Stands between players and a server's game socket, as NAT does. Give the server its address as the public one.
#[derive(Clone)]
pub struct Link {
    front: Arc<UdpSocket>,
    state: Arc<Mutex<State>>,
}

struct State {
    conditions: Conditions,
    /// For each direction, how many datagrams have come.
    seen: [u64; 2],
    lost: u64,
    down_until: Instant,
    /// For each player, the socket that the server sees it at.
    backs: HashMap<SocketAddr, Arc<UdpSocket>>,
    /// Sockets that players are to have next, in place of new ones.
    spare: Vec<Arc<UdpSocket>>,
}

/// A datagram on its way: when it arrives, the socket that it leaves by, and where it goes.
type Flight = (Instant, Arc<UdpSocket>, SocketAddr, Vec<u8>);

const TO_SERVER: usize = 0;
const TO_PLAYER: usize = 1;

impl Link {
    pub fn new(conditions: Conditions) -> Self {
        let (backs, spare) = Default::default();
        let state = State { conditions, seen: [0; 2], lost: 0, down_until: Instant::now(), backs, spare };
        Self { front: bind(), state: Arc::new(state.into()) }
    }

    pub fn address(&self) -> SocketAddr {
        self.front.local_addr().unwrap()
    }

    pub fn seed(&self) -> u64 {
        self.state.lock().unwrap().conditions.seed
    }

    /// How many datagrams came, and how many of them were lost.
    pub fn counts(&self) -> (u64, u64) {
        let state = self.state.lock().unwrap();
        (state.seen.iter().sum(), state.lost)
    }

    /// Loses everything from now on, for so long.
    pub fn cut_for(&self, time: Duration) {
        self.state.lock().unwrap().down_until = Instant::now() + time;
    }

    /// Gives each player another port from its next datagram on. What the server sends to the old one is lost.
    pub fn change_addresses(&self) {
        self.state.lock().unwrap().backs.clear();
    }

    /// Gives the port of the only player to the next player that sends.
    pub fn hand_over_address(&self) {
        let state = &mut *self.state.lock().unwrap();
        let (_, back) = state.backs.drain().next().expect("a player");
        state.spare.push(back);
    }

    /// The socket that the server sees the only player at.
    pub fn players_socket(&self) -> Arc<UdpSocket> {
        self.state.lock().unwrap().backs.values().next().expect("a player").clone()
    }

    pub fn forward_to(&self, server: SocketAddr) {
        let (link, (flights, arrivals)) = (self.clone(), mpsc::unbounded_channel());
        tokio::spawn(land(arrivals));
        tokio::spawn(async move {
            let mut buffer = [0; 2048];
            while let Ok((len, player)) = link.front.recv_from(&mut buffer).await {
                let back = link.back_of(player, &flights);
                if let Some(due) = link.admit(TO_SERVER) {
                    _ = flights.send((due, back, server, buffer[..len].to_vec()));
                }
            }
        });
    }

    fn back_of(&self, player: SocketAddr, flights: &mpsc::UnboundedSender<Flight>) -> Arc<UdpSocket> {
        let State { backs, spare, .. } = &mut *self.state.lock().unwrap();
        let new = || {
            let back = bind();
            tokio::spawn(self.clone().send_back(back.clone(), flights.clone()));
            back
        };
        backs.entry(player).or_insert_with(|| spare.pop().unwrap_or_else(new)).clone()
    }

    async fn send_back(self, back: Arc<UdpSocket>, flights: mpsc::UnboundedSender<Flight>) {
        let mut buffer = [0; 2048];
        while let Ok(len) = back.recv(&mut buffer).await {
            let owns =
                |(player, its): (&SocketAddr, &Arc<UdpSocket>)| Arc::ptr_eq(its, &back).then_some(*player);
            let player = self.state.lock().unwrap().backs.iter().find_map(owns);
            if let Some((player, due)) = player.zip(self.admit(TO_PLAYER)) {
                _ = flights.send((due, self.front.clone(), player, buffer[..len].to_vec()));
            }
        }
    }

    /// When a datagram that comes now is to arrive, unless it is lost.
    fn admit(&self, direction: usize) -> Option<Instant> {
        let (state, now) = (&mut *self.state.lock().unwrap(), Instant::now());
        let Conditions { round_trip, loss_percent, seed } = state.conditions;
        state.seen[direction] += 1;
        let draw = mix(mix(seed) ^ (state.seen[direction] * 2 + direction as u64));
        let is_lost = now < state.down_until || draw % 100 < loss_percent;
        state.lost += u64::from(is_lost);
        (!is_lost).then(|| now + round_trip / 2)
    }
}

async fn land(mut flights: mpsc::UnboundedReceiver<Flight>) {
    while let Some((due, socket, to, datagram)) = flights.recv().await {
        if due > Instant::now() {
            sleep_until(due).await;
        }
        _ = socket.send_to(&datagram, to).await;
    }
}

/// With a buffer for a whole window, so that the link loses only what its seed says.
fn bind() -> Arc<UdpSocket> {
    let socket = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    socket2::SockRef::from(&socket).set_recv_buffer_size(8 << 20).unwrap();
    socket.set_nonblocking(true).unwrap();
    UdpSocket::from_std(socket).unwrap().into()
}

/// The output function of SplitMix64.
fn mix(number: u64) -> u64 {
    let mut bits = number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
