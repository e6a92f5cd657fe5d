//! Listeners, streams and plain HTTP for the tests.

use std::fmt::Debug;
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use bedrock_net::{
    Admission, Connection, Dialer, Error, ErrorKind, Limits, Listener, MessageStream, Settings,
};
use bedrock_packets::Packet;
use bedrock_packets::batch::Transport;
use bedrock_packets::bytes::Bytes;
use bedrock_packets::login::{Credentials, Player, ServerLogin, Verifier};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::{Mutex, mpsc};
pub use wire_net_tests::latency::noise;
use wire_net_tests::{Conditions, Link};

/// Long enough for any test on a busy machine.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub async fn soon<T>(work: impl Future<Output = T>) -> T {
    tokio::time::timeout(PATIENCE, work).await.expect("it took too long")
}

/// Pauses the clock, so that it jumps ahead whenever every task waits. tokio may do that while a datagram is on its
/// way through the kernel, so a ticker keeps each jump to a millisecond.
pub fn simulate_time() {
    tokio::time::pause();
    tokio::spawn(async {
        let mut ticks = tokio::time::interval(Duration::from_millis(1));
        loop {
            ticks.tick().await;
        }
    });
}

/// Limits whose times no slow machine reaches.
pub fn patient(limits: Limits) -> Limits {
    limits
        .with_request_time(PATIENCE)
        .with_login_time(PATIENCE)
        .with_silence(PATIENCE)
        .with_connect_time(PATIENCE)
        .with_close_time(PATIENCE)
}

pub fn limits() -> Limits {
    patient(Limits::server())
}

pub fn anyone() -> Settings {
    Settings::default().with_admission(Admission::Anyone).with_limits(limits())
}

pub fn self_signed(name: &str) -> Credentials {
    Credentials::self_signed(name).unwrap()
}

pub fn dialer(credentials: Credentials) -> Dialer {
    Dialer::new(credentials).with_limits(patient(Limits::client()))
}

pub fn bob() -> Dialer {
    dialer(self_signed("Bob"))
}

pub fn dialer_with(limits: Limits) -> Dialer {
    bob().with_limits(limits)
}

/// The server's and the client's end of a connection over a link, with the default limits.
pub async fn over_link(conditions: Conditions) -> (Connection, Connection, Link) {
    let (mut host, link) = Host::behind(conditions, anyone().with_limits(Limits::server())).await;
    let (server, client, _) = host.join(dialer_with(Limits::client())).await;
    (server, client, link)
}

/// A listener on a free port, and its refusals.
pub struct Host {
    pub listener: Listener,
    pub address: SocketAddr,
    refusals: mpsc::UnboundedReceiver<Error>,
}

impl Host {
    pub async fn new(settings: Settings) -> Self {
        Self::at("127.0.0.1:0", settings).await
    }

    /// A host that players reach only over a link.
    pub async fn behind(conditions: Conditions, settings: Settings) -> (Self, Link) {
        let link = Link::new(conditions);
        let host = Self::new(settings.with_public_addresses([link.address()])).await;
        link.forward_to(host.listener.game_addr());
        (host, link)
    }

    pub async fn at(address: &str, settings: Settings) -> Self {
        let (sender, refusals) = mpsc::unbounded_channel();
        let settings = settings.with_refusal_hook(move |from, error| {
            assert!(from.ip().is_loopback());
            _ = sender.send(error.clone());
        });
        let listener = Listener::bind(address, settings).await.unwrap();
        Self { address: listener.local_addr(), listener, refusals }
    }

    pub async fn refusal(&mut self) -> Error {
        soon(self.refusals.recv()).await.unwrap()
    }

    pub async fn accept(&mut self) -> (Connection, Player) {
        soon(self.listener.accept()).await.unwrap()
    }

    /// The server's end, the client's end, and the player.
    pub async fn join(&mut self, dialer: Dialer) -> (Connection, Connection, Player) {
        let client = soon(dialer.connect(self.address)).await.unwrap();
        let (server, player) = self.accept().await;
        (server, client, player)
    }

    /// Has an offer refused, and gives the cause that the hook was told.
    pub async fn refuses(&mut self, offer: &str, status: u16) -> Error {
        let (reply, error) = (post(self.address, offer).await, self.refusal().await);
        assert_eq!(reply.status, status, "{error}");
        error
    }
}

#[track_caller]
pub fn assert_error(error: &Error, kind: ErrorKind, cause: &str) {
    assert!(
        error.kind() == kind && error.to_string().contains(cause),
        "expected {kind:?}({cause}), got {error:?}"
    );
}

#[track_caller]
pub fn assert_fails<T: Debug>(result: bedrock_net::Result<T>, kind: ErrorKind, cause: &str) {
    assert_error(&result.unwrap_err(), kind, cause);
}

pub async fn next(connection: &mut Connection) -> Packet {
    soon(connection.receive()).await.unwrap().expect("the connection ended")
}

/// What is left to receive on a connection that ends without a fault.
pub async fn rest(connection: &mut Connection) -> Vec<Packet> {
    let mut packets = Vec::new();
    while let Some(packet) = soon(connection.receive()).await.unwrap() {
        packets.push(packet);
    }
    packets
}

/// Reads a connection to its end, and counts the packets.
pub async fn drain(connection: &mut Connection) -> bedrock_net::Result<usize> {
    let mut count = 0;
    while soon(connection.receive()).await?.is_some() {
        count += 1;
    }
    Ok(count)
}

/// The message of the `Disconnect` with which a connection ends.
pub async fn last_words(connection: &mut Connection) -> String {
    match rest(connection).await.pop() {
        Some(Packet::Disconnect(disconnect)) => disconnect.message().unwrap().to_owned(),
        other => panic!("{other:?}"),
    }
}

/// The packets of one type.
macro_rules! every {
    ($variant:ident in $packets:expr) => {
        Vec::from_iter($packets.iter().filter_map(|packet| match packet {
            bedrock_packets::Packet::$variant(packet) => Some(packet),
            _ => None,
        }))
    };
}
pub(crate) use every;

/// One end of a stream in memory.
pub struct Memory {
    pub sender: mpsc::Sender<Bytes>,
    receiver: Mutex<mpsc::Receiver<Bytes>>,
}

pub fn memory() -> (Memory, Memory) {
    let ((first, from_first), (second, from_second)) = (mpsc::channel(1), mpsc::channel(1));
    (
        Memory { sender: first, receiver: from_second.into() },
        Memory { sender: second, receiver: from_first.into() },
    )
}

impl MessageStream for Memory {
    async fn receive(&self) -> io::Result<Option<Bytes>> {
        Ok(self.receiver.lock().await.recv().await)
    }

    async fn send(&self, message: Bytes) -> io::Result<()> {
        _ = self.sender.send(message).await;
        Ok(())
    }

    async fn close(&self) {}
}

/// The server's and the client's end of a connection in memory.
pub async fn pair(limits: Limits) -> (Connection, Connection) {
    pair_over(memory(), limits, Transport::RakNet).await
}

pub async fn pair_over(
    ends: (Memory, Memory),
    limits: Limits,
    transport: Transport,
) -> (Connection, Connection) {
    let login = ServerLogin::new(transport, Verifier::self_signed());
    let (server, client) =
        tokio::join!(Connection::accept(ends.0, login, limits), bob().connect_over(ends.1, transport));
    (server.unwrap().0, client.unwrap())
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: String,
}

/// Connects from another address of the loopback.
pub async fn connect_from(last_byte: u8, address: SocketAddr) -> TcpStream {
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, last_byte], 0).into()).unwrap();
    socket.connect(address).await.unwrap()
}

/// Writes a request as it is, and reads the reply.
pub async fn exchange(mut stream: TcpStream, request: &str) -> Reply {
    stream.write_all(request.as_bytes()).await.unwrap();
    let mut reply = String::new();
    soon(stream.read_to_string(&mut reply)).await.unwrap();
    let (head, body) = reply.split_once("\r\n\r\n").unwrap_or_else(|| panic!("{reply:?}"));
    Reply { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
}

pub async fn request(address: SocketAddr, request: &str) -> Reply {
    exchange(TcpStream::connect(address).await.unwrap(), request).await
}

pub fn posting(host: &str, body: &str) -> String {
    format!("POST /v1/join/7 HTTP/1.1\r\nHost: {host}\r\nContent-Length: {}\r\n\r\n{body}", body.len())
}

pub async fn post(address: SocketAddr, body: &str) -> Reply {
    request(address, &posting(&address.to_string(), body)).await
}

/// Serves HTTP on a free port. `respond` is given the path, and gives the status and the body, or `None` to stall.
pub async fn mock_http(
    respond: impl Fn(&str) -> Option<(u16, String)> + Send + Sync + 'static,
) -> SocketAddr {
    let (listener, respond) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), Arc::new(respond));
    let address = listener.local_addr().unwrap();
    tokio::spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            let respond = respond.clone();
            tokio::spawn(async move {
                let (mut stream, mut line) = (BufReader::new(stream), String::new());
                stream.read_line(&mut line).await?;
                if let Some((status, body)) = respond(line.split(' ').nth(1).unwrap()) {
                    let reply =
                        format!("HTTP/1.1 {status} X\r\nContent-Length: {}\r\n\r\n{body}", body.len());
                    stream.write_all(reply.as_bytes()).await?;
                }
                stream.read_to_end(&mut Vec::new()).await
            });
        }
    });
    address
}
