//! What the tests and the load run share, and the pages of the manual that use bedrock-net.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use tokio::net::UdpSocket;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
mod readme {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/network.md")]
mod network {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/proxies.md")]
mod proxies {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/spawning.md")]
mod spawning {}

/// The samples of those pages as the last release had them.
#[cfg(doctest)]
mod release {
    #[doc = include_str!("../release/manual/README.md")]
    mod readme {}

    #[doc = include_str!("../release/manual/network.md")]
    mod network {}

    #[doc = include_str!("../release/manual/proxies.md")]
    mod proxies {}

    #[doc = include_str!("../release/manual/spawning.md")]
    mod spawning {}
}

/// Stands between players and a server's game socket as NAT does, and loses some datagrams in each direction.
pub struct Relay {
    front: Arc<UdpSocket>,
    loss: Arc<Loss>,
}

#[derive(Default)]
struct Loss {
    percent: u64,
    seen: AtomicU64,
    lost: AtomicU64,
}

impl Loss {
    /// By SplitMix64 of the datagram's number.
    fn strikes(&self) -> bool {
        let mut bits =
            self.seen.fetch_add(1, Ordering::Relaxed).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        let strikes = (bits ^ bits >> 31) % 100 < self.percent;
        self.lost.fetch_add(strikes.into(), Ordering::Relaxed);
        strikes
    }
}

impl Relay {
    pub async fn bind(percent: u64) -> Self {
        let front = UdpSocket::bind("127.0.0.1:0").await.unwrap().into();
        Self { front, loss: Loss { percent, ..Loss::default() }.into() }
    }

    /// The server's public address.
    pub fn address(&self) -> SocketAddr {
        self.front.local_addr().unwrap()
    }

    /// How many datagrams came, and how many of them were lost.
    pub fn counts(&self) -> (u64, u64) {
        (self.loss.seen.load(Ordering::Relaxed), self.loss.lost.load(Ordering::Relaxed))
    }

    pub fn forward_to(&self, server: SocketAddr) {
        let (front, loss) = (self.front.clone(), self.loss.clone());
        tokio::spawn(async move {
            let (mut backs, mut buffer) = (HashMap::new(), [0; 2048]);
            while let Ok((len, player)) = front.recv_from(&mut buffer).await {
                if let Entry::Vacant(entry) = backs.entry(player) {
                    let back = entry.insert(Arc::new(UdpSocket::bind("127.0.0.1:0").await.unwrap()));
                    tokio::spawn(send_back(back.clone(), front.clone(), player, loss.clone()));
                }
                if !loss.strikes() {
                    _ = backs[&player].send_to(&buffer[..len], server).await;
                }
            }
        });
    }
}

async fn send_back(back: Arc<UdpSocket>, front: Arc<UdpSocket>, player: SocketAddr, loss: Arc<Loss>) {
    let mut buffer = [0; 2048];
    while let Ok(len) = back.recv(&mut buffer).await {
        if !loss.strikes() {
            _ = front.send_to(&buffer[..len], player).await;
        }
    }
}
