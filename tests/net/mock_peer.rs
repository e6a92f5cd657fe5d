//! A WebRTC client straight on str0m, which sends whatever it is told to.

use std::io;
use std::net::SocketAddr;
use std::time::SystemTime;

use bedrock_net::{Connection, MessageStream};
use bedrock_packets::batch::Transport;
use bedrock_packets::bytes::Bytes;
use bedrock_packets::login::Credentials;
use str0m::change::{SdpAnswer, SdpPendingOffer};
use str0m::channel::{ChannelConfig, ChannelId};
use str0m::net::{Protocol, Receive};
use str0m::{Candidate, Event, Input, Output, Rtc};
use tokio::net::UdpSocket;
use tokio::sync::{Mutex, mpsc};
use tokio::task::AbortHandle;
use tokio::time::Instant;

use crate::support::{Host, dialer, post, self_signed, soon};

pub const RELIABLE: usize = 0;
pub const UNRELIABLE: usize = 1;
const LABELS: [&str; 2] = ["ReliableDataChannel", "UnreliableDataChannel"];

pub struct Offer {
    /// With no identity.
    pub sdp: String,
    pub socket: UdpSocket,
    rtc: Rtc,
    pending: SdpPendingOffer,
    channels: Vec<ChannelId>,
}

/// An offer that nobody will follow up.
pub async fn offer_of(credentials: &Credentials) -> String {
    Offer::new().await.signed(credentials)
}

pub async fn idle_offer() -> String {
    offer_of(&self_signed("Idle")).await
}

impl Offer {
    pub async fn new() -> Self {
        Self::with_channels(&LABELS).await
    }

    pub async fn with_channels(labels: &[&str]) -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").await.unwrap();
        let mut rtc = Rtc::builder().set_sctp_max_buffered_amount(64 << 20).build(Instant::now().into_std());
        rtc.add_local_candidate(Candidate::host(socket.local_addr().unwrap(), "udp").unwrap());
        let mut changes = rtc.sdp_api();
        let channels = labels.iter().map(|label| changes.add_channel((*label).to_owned())).collect();
        let (offer, pending) = changes.apply().unwrap();
        Self { sdp: offer.to_sdp_string(), socket, rtc, pending, channels }
    }

    /// Adds a channel that the server is never told of.
    pub fn with_stream(mut self, id: u16) -> Self {
        let config = ChannelConfig { negotiated: Some(id), ..ChannelConfig::default() };
        self.channels.push(self.rtc.direct_api().create_data_channel(config));
        self
    }

    pub fn signed(&self, credentials: &Credentials) -> String {
        credentials.sign_offer(&self.sdp, SystemTime::now()).unwrap()
    }

    pub async fn post(self, address: SocketAddr, credentials: &Credentials) -> Peer {
        let reply = post(address, &self.signed(credentials)).await;
        assert_eq!(reply.status, 200, "{reply:?}");
        self.connect(&reply.body)
    }

    pub fn connect(self, answer: &str) -> Peer {
        let Self { mut rtc, socket, pending, channels, .. } = self;
        let answer: String =
            answer.split_inclusive('\n').filter(|line| !line.starts_with("a=identity")).collect();
        rtc.handle_input(Input::Timeout(Instant::now().into_std())).unwrap();
        rtc.sdp_api().accept_answer(pending, SdpAnswer::from_sdp_string(&answer).unwrap()).unwrap();
        let ((orders, to_do), (arrived, messages)) = (mpsc::unbounded_channel(), mpsc::unbounded_channel());
        let task = tokio::spawn(drive(rtc, socket, channels, to_do, arrived)).abort_handle();
        Peer { remote: Remote { orders, task }, messages: messages.into(), counts: Default::default() }
    }
}

/// A message for a channel, or `None` to close it.
type Order = (usize, Option<Vec<u8>>);

#[derive(Clone)]
pub struct Remote {
    orders: mpsc::UnboundedSender<Order>,
    task: AbortHandle,
}

impl Remote {
    pub fn write(&self, channel: usize, message: &[u8]) {
        _ = self.orders.send((channel, Some(message.to_vec())));
    }

    pub fn close(&self, channel: usize) {
        _ = self.orders.send((channel, None));
    }

    /// Stops reading and sending, with no word to the server.
    pub fn stall(&self) {
        self.task.abort();
    }
}

pub struct Peer {
    pub remote: Remote,
    messages: Mutex<mpsc::UnboundedReceiver<Vec<u8>>>,
    /// The first byte and the length of each message that has come.
    pub counts: std::sync::Arc<std::sync::Mutex<Vec<(u8, usize)>>>,
}

impl Peer {
    pub async fn connect(address: SocketAddr, credentials: &Credentials) -> Self {
        Offer::new().await.post(address, credentials).await
    }

    pub async fn log_in(self, credentials: Credentials) -> bedrock_net::Result<(Connection, Remote)> {
        let remote = self.remote.clone();
        Ok((soon(dialer(credentials).connect_over(self, Transport::NetherNet)).await?, remote))
    }
}

/// The server's end, and the mock at the other end.
pub async fn logged_in(host: &mut Host) -> (Connection, Remote, Connection) {
    let credentials = self_signed("Bob");
    let (client, remote) = Peer::connect(host.address, &credentials).await.log_in(credentials).await.unwrap();
    (host.accept().await.0, remote, client)
}

impl MessageStream for Peer {
    async fn receive(&self) -> io::Result<Option<Bytes>> {
        let mut batch = Vec::new();
        while let Some(message) = self.messages.lock().await.recv().await {
            self.counts.lock().unwrap().push((message[0], message.len()));
            batch.extend(&message[1..]);
            if message[0] == 0 {
                return Ok(Some(batch.into()));
            }
        }
        Ok(None)
    }

    async fn send(&self, batch: Bytes) -> io::Result<()> {
        self.remote.write(RELIABLE, &[&[0], &batch[..]].concat());
        Ok(())
    }

    async fn close(&self) {}
}

async fn drive(
    mut rtc: Rtc,
    socket: UdpSocket,
    channels: Vec<ChannelId>,
    mut orders: mpsc::UnboundedReceiver<Order>,
    messages: mpsc::UnboundedSender<Vec<u8>>,
) {
    let (mut buffer, mut open) = ([0; 2048], 0);
    while rtc.is_alive() {
        let due = match rtc.poll_output().unwrap() {
            Output::Timeout(due) => due,
            Output::Transmit(transmit) => {
                _ = socket.send_to(&transmit.contents, transmit.destination).await;
                continue;
            }
            Output::Event(event) => {
                match event {
                    Event::ChannelOpen(..) => open += 1,
                    Event::ChannelData(data) => _ = messages.send(data.data),
                    Event::Closed => return,
                    _ => {}
                }
                continue;
            }
        };
        tokio::select! {
            Some((channel, order)) = orders.recv(), if open == channels.len() => match order {
                Some(message) => assert!(rtc.channel(channels[channel]).unwrap().write(true, &message).unwrap()),
                None => rtc.direct_api().close_data_channel(channels[channel]),
            },
            Ok((len, from)) = socket.recv_from(&mut buffer) => {
                let receive = Receive::new(Protocol::Udp, from, socket.local_addr().unwrap(), &buffer[..len]);
                rtc.handle_input(Input::Receive(Instant::now().into_std(), receive.unwrap())).unwrap();
            }
            () = tokio::time::sleep_until(due.into()) => rtc.handle_input(Input::Timeout(Instant::now().into_std())).unwrap(),
        }
    }
}
