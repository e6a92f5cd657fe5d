//! A UDP socket that replies from the address to which the peer sent, which a wildcard bind otherwise leaves to chance.

use std::io::{self, IoSliceMut};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::slice;

use quinn_udp::{RecvMeta, Transmit, UdpSocketState};
use tokio::io::Interest;
use tokio::net::UdpSocket;

use crate::{Error, Result};

/// Asked of the kernel, which may grant less. The usual default overflows when a few peers send a large batch.
const BUFFER: usize = 8 << 20;
pub(crate) const MAX_DATAGRAM: usize = 64 << 10;

pub(super) struct Socket {
    io: UdpSocket,
    state: UdpSocketState,
    address: SocketAddr,
}

/// The two ends of a datagram.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Path {
    pub(super) remote: SocketAddr,
    /// As the kernel gave it, if it did.
    pub(super) local: Option<IpAddr>,
}

impl Socket {
    pub(super) fn bind(address: SocketAddr) -> Result<Self> {
        let bind = || {
            let socket = std::net::UdpSocket::bind(address)?;
            let state = UdpSocketState::new((&socket).into())?;
            _ = state.set_recv_buffer_size((&socket).into(), BUFFER);
            socket.set_nonblocking(true)?;
            io::Result::Ok(Self { address: socket.local_addr()?, io: UdpSocket::from_std(socket)?, state })
        };
        bind().map_err(|error| Error::io(format_args!("cannot bind UDP {address}"), error))
    }

    pub(super) fn address(&self) -> SocketAddr {
        self.address
    }

    /// Hands each datagram that arrives to `handle`, for ever.
    pub(super) async fn for_each(&self, mut handle: impl FnMut(Path, &[u8])) {
        let (mut buffer, mut meta) = (vec![0; MAX_DATAGRAM], RecvMeta::default());
        loop {
            let receive = || {
                self.state.recv(
                    (&self.io).into(),
                    &mut [IoSliceMut::new(&mut buffer)],
                    slice::from_mut(&mut meta),
                )
            };
            // Some systems report here that an earlier datagram found nobody, which concerns one peer only.
            if let Err(error) = self.io.async_io(Interest::READABLE, receive).await {
                tracing::debug!("cannot receive on UDP {}: {error}", self.address);
                tokio::task::yield_now().await;
                continue;
            }
            let path = Path { remote: canonical(meta.addr), local: meta.dst_ip };
            // The kernel may have joined several datagrams of one size.
            #[expect(clippy::indexing_slicing, reason = "a socket receives no more than the buffer holds")]
            let datagrams = buffer[..meta.len].chunks(meta.stride.max(1));
            datagrams.for_each(|datagram| handle(path, datagram));
        }
    }

    /// Sends `contents` as datagrams of `size` bytes, which the kernel or the device splits off where it can. A
    /// datagram that cannot be sent counts as lost.
    pub(super) async fn send(&self, path: Path, contents: &[u8], size: usize) {
        for part in contents.chunks(size * self.state.max_gso_segments()) {
            // Only a failed call shows that a device cannot split. quinn-udp then stops asking, but doesn't send again.
            if !self.transmit(path, part, size).await && part.len() > size {
                for datagram in part.chunks(size) {
                    self.transmit(path, datagram, size).await;
                }
            }
        }
    }

    /// Tells whether the kernel took the datagrams.
    async fn transmit(&self, path: Path, contents: &[u8], size: usize) -> bool {
        let destination = match path.remote {
            SocketAddr::V4(remote) if self.address.is_ipv6() => {
                (remote.ip().to_ipv6_mapped(), remote.port()).into()
            }
            remote => remote,
        };
        let transmit =
            Transmit { destination, ecn: None, contents, segment_size: Some(size), src_ip: path.local };
        let send = || self.state.try_send((&self.io).into(), &transmit);
        let outcome = self.io.async_io(Interest::WRITABLE, send).await;
        outcome.inspect_err(|error| tracing::debug!("cannot send to {}: {error}", path.remote)).is_ok()
    }
}

/// Asks the kernel from which address it would send to a peer. Nothing is sent.
pub(crate) fn address_toward(peer: SocketAddr) -> io::Result<IpAddr> {
    let any: IpAddr = match peer.ip() {
        ip if ip.is_loopback() && ip.is_ipv4() => Ipv4Addr::LOCALHOST.into(),
        ip if ip.is_loopback() => ip,
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    };
    let probe = std::net::UdpSocket::bind((any, 0))?;
    probe.connect(peer)?;
    Ok(probe.local_addr()?.ip())
}

/// Gives an IPv4 peer of an IPv6 socket its IPv4 address.
pub(crate) fn canonical(mut address: SocketAddr) -> SocketAddr {
    address.set_ip(address.ip().to_canonical());
    address
}
