//! Asks a server for its status.

use std::fmt::Display;
use std::io;
use std::time::{Duration, Instant};

use bedrock_packets::batch::Transport;
use tokio::net::UdpSocket;
use wire_core::{Config, Wire};

use crate::address::{Address, resolve};
use crate::limits::within;
use crate::nethernet::socket::{MAX_DATAGRAM, address_toward};
use crate::task::Compiled;
use crate::web::{Reply, Web};
use crate::{Error, ErrorKind, Limit, Limits, Result, ServerStatus, random};

/// For each transport, as in the game.
const TIMEOUT: Duration = Duration::from_secs(3);
const RESEND: Duration = Duration::from_millis(700);

/// Marks RakNet's messages outside a connection.
const OFFLINE: [u8; 16] = *b"\x00\xff\xff\x00\xfe\xfe\xfe\xfe\xfd\xfd\xfd\xfd\x12\x34\x56\x78";

/// A server's answer to a [`ping`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pong {
    /// What the server says of itself.
    pub status: ServerStatus,
    /// Which transport answered.
    pub transport: Transport,
    /// From asking to the answer. Over HTTP that includes connecting.
    pub latency: Duration,
}

/// Asks a server for its status as the game does: over NetherNet's HTTP, and failing that over RakNet.
///
/// The address is as for [`Dialer::connect`](crate::Dialer::connect). Each transport has three seconds.
///
/// # Errors
///
/// If the address is malformed, or neither transport answers. The message has both causes.
pub async fn ping(address: impl Display) -> Result<Pong> {
    let address = Address::parse(&address.to_string())?;
    match over(&address, Transport::NetherNet).await {
        Ok(pong) => Ok(pong),
        Err(first) => over(&address, Transport::RakNet).await.map_err(|second| Error::io(first, second)),
    }
}

/// As [`ping`], over one transport only.
///
/// # Errors
///
/// If the address is malformed, or no status comes within three seconds.
pub async fn ping_over(address: impl Display, transport: Transport) -> Result<Pong> {
    over(&Address::parse(&address.to_string())?, transport).await
}

fn over(address: &Address, transport: Transport) -> Compiled<'_, Result<Pong>> {
    Box::pin(async move {
        match transport {
            Transport::NetherNet => over_http(address).await,
            Transport::RakNet => over_raknet(address).await,
            other => Err(Error::new(ErrorKind::Setting, format_args!("there is no ping over {other:?}"))),
        }
    })
}

async fn over_http(address: &Address) -> Result<Pong> {
    let start = Instant::now();
    let reply = get_status(address, Web { size: Limits::client().request_size, time: TIMEOUT }).await?;
    let latency = start.elapsed();
    Ok(Pong { status: ServerStatus::from_json(&reply.body)?, transport: Transport::NetherNet, latency })
}

pub(crate) async fn get_status(address: &Address, web: Web) -> Result<Reply> {
    let url = address.join_url();
    let reply = web.get(&url).await?;
    if !reply.status.is_success() {
        return Err(Error::io(
            url,
            format!("the status is {}, so NetherNet isn't served there", reply.status),
        ));
    }
    Ok(reply)
}

#[derive(Wire)]
#[wire(be, magic(0x01u8))]
struct RakNetPing {
    /// The server should repeat it, so it can be any number. Ours counts the pings.
    time: u64,
    #[wire(magic(OFFLINE))]
    client: u64,
}

#[derive(Wire)]
#[wire(be, magic(0x1cu8))]
struct RakNetPong {
    time: u64,
    server: u64,
    #[wire(magic(OFFLINE))]
    end_of_head: (),
    /// A server that is still starting has none.
    #[wire(trailing, len = u16)]
    text: Vec<u8>,
}

/// The number that a pong repeats, and its status.
pub(crate) fn read_pong(datagram: &[u8]) -> Result<(u64, ServerStatus)> {
    let (pong, _) = Config::new().decode_prefix::<RakNetPong>(datagram)?;
    Ok((pong.time, ServerStatus::from_pong(&String::from_utf8_lossy(&pong.text))))
}

pub(crate) async fn over_raknet(address: &Address) -> Result<Pong> {
    let what = format!("RakNet's ping to {address}");
    let failed = |error| Error::io(&what, error);
    within(Limit::RequestTime, TIMEOUT, &what, async {
        let socket = connect(address).await.map_err(failed)?;
        let (client, start) = (random::id()? >> 1, Instant::now());
        let (mut resend, mut buffer) = (tokio::time::interval(RESEND), vec![0; MAX_DATAGRAM]);
        let mut sent = Vec::new();
        let len = loop {
            tokio::select! {
                biased;
                _ = resend.tick() => {
                    let ping = wire_core::to_vec(&RakNetPing { time: sent.len() as u64, client })?;
                    sent.push(Instant::now());
                    socket.send(&ping).await.map_err(failed)?;
                }
                len = socket.recv(&mut buffer) => break len.map_err(failed)?,
            }
        };
        buffer.truncate(len);
        let (time, status) =
            read_pong(&buffer).map_err(|error| Error::caused(ErrorKind::Malformed, &what, error))?;
        // Some servers send their own time back, which leaves open which ping they answer.
        let asked = usize::try_from(time).ok().and_then(|index| sent.get(index)).unwrap_or(&start);
        Ok(Pong { status, transport: Transport::RakNet, latency: asked.elapsed() })
    })
    .await
}

/// Prefers IPv4, since RakNet servers usually have another port for IPv6.
async fn connect(address: &Address) -> io::Result<UdpSocket> {
    let remote = resolve(address.to_string()).await?;
    let socket = UdpSocket::bind((address_toward(remote)?, 0)).await?;
    socket.connect(remote).await?;
    Ok(socket)
}
