//! Ties bedrock-packets to a transport: here RakNet, on tokio. Any other takes about as much.

use std::fmt::Display;
use std::mem;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use bedrock_packets::batch::{BatchReader, BatchWriter, Packets};
use bedrock_packets::login::{ClientLogin, Connection, Player, ServerLogin};
use bedrock_packets::{Codec, EncodePacket, Packet, Version};
use rust_raknet::{RaknetListener, RaknetSocket, Reliability};
use tokio::time::timeout;

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

const RAKNET_VERSION: u8 = 11;
/// How long a peer may take over its login.
const DEADLINE: Duration = Duration::from_secs(30);

/// The command-line argument at `index`, counted from 1.
pub fn argument(index: usize, default: &str) -> String {
    std::env::args().nth(index).unwrap_or_else(|| default.to_owned())
}

/// Listens, and answers the pings of the game's server list.
pub async fn listen(address: SocketAddr) -> Result<RaknetListener> {
    let mut listener = RaknetListener::bind(&address).await?;
    let (address, version) = (listener.local_addr()?, Version::ALL[Version::ALL.len() - 1]);
    let protocol = version.protocol().to_string();
    listener.set_motd("Example", 20, &protocol, version.game_version(), "Creative", address.port()).await?;
    listener.listen().await;
    println!("listening on {address}");
    Ok(listener)
}

/// Logs a client in.
pub async fn accept(socket: RaknetSocket, mut login: ServerLogin) -> Result<(Incoming, Outgoing, Player)> {
    let steps = async {
        loop {
            let outcome = login.receive(&socket.recv().await?, SystemTime::now());
            // A failed login has a last message too.
            while let Some(message) = login.poll_message() {
                socket.send(&message, Reliability::ReliableOrdered).await?;
            }
            if let Some(accepted) = outcome? {
                return Result::Ok(accepted);
            }
        }
    };
    match timeout(DEADLINE, steps).await? {
        Ok((connection, player)) => {
            let (incoming, outgoing) = split(socket, connection);
            Ok((incoming, outgoing, player))
        }
        Err(error) => {
            close(&socket).await;
            Err(error)
        }
    }
}

/// Logs in to a server.
pub async fn connect(address: SocketAddr, mut login: ClientLogin) -> Result<(Incoming, Outgoing)> {
    let steps = async {
        let socket = RaknetSocket::connect_with_version(&address, RAKNET_VERSION).await?;
        loop {
            while let Some(message) = login.poll_message() {
                socket.send(&message, Reliability::ReliableOrdered).await?;
            }
            if let Some(connection) = login.receive(&socket.recv().await?, SystemTime::now())? {
                return Ok(split(socket, connection));
            }
        }
    };
    timeout(DEADLINE, steps).await?
}

fn split(socket: RaknetSocket, connection: Connection) -> (Incoming, Outgoing) {
    let (socket, Connection { codec, protocol, reader, writer, unread, .. }) = (Arc::new(socket), connection);
    (Incoming { codec, socket: socket.clone(), reader, unread }, Outgoing { codec, protocol, socket, writer })
}

/// Gives what was sent a moment to arrive.
async fn close(socket: &RaknetSocket) {
    _ = timeout(Duration::from_secs(2), socket.flush()).await;
    _ = socket.close().await;
}

/// Passes over a bad packet, such as one of no bytes. The rest of its batch is still good.
pub fn unless_bad<T>(packet: std::result::Result<T, impl Display>) -> Option<T> {
    packet.inspect_err(|error| eprintln!("skipped a packet: {error}")).ok()
}

/// The reading half of a connection.
pub struct Incoming {
    pub codec: Codec,
    socket: Arc<RaknetSocket>,
    reader: BatchReader,
    unread: Packets,
}

impl Incoming {
    /// The packets of the next batch, undecoded, or `None` once the peer has left.
    pub async fn batch(&mut self) -> Result<Option<Packets>> {
        while self.unread.len() == 0 {
            let Ok(message) = self.socket.recv().await else { return Ok(None) };
            self.unread = self.reader.read(&message)?;
        }
        Ok(Some(mem::take(&mut self.unread)))
    }

    /// The next packet that decodes, or `None` once the peer has left.
    pub async fn packet(&mut self) -> Result<Option<Packet>> {
        loop {
            if let Some(raw) = self.unread.next() {
                if let Some(packet) = unless_bad(raw).and_then(|raw| unless_bad(self.codec.decode_raw(&raw)))
                {
                    return Ok(Some(packet));
                }
            } else if let Some(batch) = self.batch().await? {
                self.unread = batch;
            } else {
                return Ok(None);
            }
        }
    }
}

/// The writing half of a connection.
pub struct Outgoing {
    pub codec: Codec,
    /// The number that the client announced.
    pub protocol: u32,
    socket: Arc<RaknetSocket>,
    writer: BatchWriter,
}

impl Outgoing {
    /// Adds a packet to the next batch.
    pub fn push(&mut self, packet: &impl EncodePacket) -> Result {
        Ok(self.writer.push(&self.codec, packet)?)
    }

    /// Sends the packets pushed so far as one batch.
    pub async fn flush(&mut self) -> Result {
        if let Some(message) = self.writer.flush() {
            self.socket.send(message, Reliability::ReliableOrdered).await?;
        }
        Ok(())
    }

    /// Ends the connection.
    pub async fn close(self) {
        close(&self.socket).await;
    }
}
