//! The game's two data channels: an SCTP association, and the messages of RFC 8832 that open a channel on it.

use std::mem;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use bytes::Bytes;
use rtc_sctp::{
    Association, AssociationError, ClientConfig, DatagramEvent, Endpoint, EndpointConfig, Event, Payload,
    PayloadProtocolIdentifier as Content, RtoConfig, ServerConfig, StreamEvent, TransportConfig,
};
use wire_core::Wire;

use super::MAX_MESSAGE;
use super::haste::Haste;
use crate::error::{Fault, excerpt};
use crate::{Error, Result};

const RELIABLE: &str = "ReliableDataChannel";
const UNRELIABLE: &str = "UnreliableDataChannel";

/// The game's channels have the lowest ids. Data on a higher stream than this allows is dropped, and leaves no state.
const STREAMS: u16 = 64;
/// The library wants addresses, which mean nothing inside DTLS.
const NOWHERE: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 5000);
/// The longest that the library holds an acknowledgement back.
const ACK_DELAY: Duration = Duration::from_millis(200);

// The types of SCTP's chunks, and the cause in an ABORT for a program that has closed its connection.
const INIT: u8 = 1;
const SACK: u8 = 3;
const ABORT: u8 = 6;
const SHUTDOWN: u8 = 7;
const USER_ABORT: u16 = 12;

#[derive(Wire)]
#[wire(be, oneof(tag = u8))]
enum Control<'a> {
    #[wire(tag = 2)]
    Accept(#[wire(rest)] &'a [u8]),
    #[wire(tag = 3)]
    Open {
        /// 0 is reliable and in order. 0x81 is in any order, and sent again at most `retransmits` times.
        kind: u8,
        priority: u16,
        retransmits: u32,
        #[wire(computed = label.len())]
        label_len: u16,
        protocol_len: u16,
        #[wire(count = label_len)]
        label: &'a str,
        #[wire(rest)]
        protocol: &'a [u8],
    },
}

#[derive(Clone, Copy)]
pub(super) struct Role {
    /// Whether we start the DTLS handshake, and so the association.
    pub(super) starts: bool,
    pub(super) opens_channels: bool,
}

pub(super) enum Message {
    Reliable(Bytes),
    Unreliable(Bytes),
}

pub(super) struct Channels {
    role: Role,
    endpoint: Endpoint,
    association: Option<Association>,
    /// Our reply to the peer's INIT. The endpoint would take a repeated INIT for another association.
    greeting: Vec<Bytes>,
    owes_greeting: bool,
    haste: Haste,
    /// The last acknowledgement that was sent.
    acknowledgement: Vec<u8>,
    reliable: Option<u16>,
    unreliable: Option<u16>,
    // Each has a bit for each stream.
    readable: u64,
    unaccepted: u64,
    has_left: bool,
}

impl Channels {
    pub(super) fn new(role: Role) -> Self {
        let server = (!role.starts).then(|| ServerConfig::new(config()).into());
        Self {
            role,
            endpoint: Endpoint::new(NOWHERE, Default::default(), Arc::new(EndpointConfig::new()), server),
            association: None,
            greeting: Vec::new(),
            owes_greeting: false,
            haste: Haste::default(),
            acknowledgement: Vec::new(),
            reliable: None,
            unreliable: None,
            readable: 0,
            unaccepted: 0,
            has_left: false,
        }
    }

    /// Whether messages can be written.
    pub(super) fn is_open(&self) -> bool {
        self.reliable.is_some() && self.unaccepted == 0
    }

    /// Whether the peer has closed a channel or the association. What it sent before can still be read.
    pub(super) fn has_left(&self) -> bool {
        self.has_left
    }

    /// The bytes written that the peer has not acknowledged.
    pub(super) fn unconfirmed(&mut self) -> Option<usize> {
        self.association.as_mut()?.stream(self.reliable?).ok()?.buffered_amount().ok()
    }

    pub(super) fn due(&self) -> Option<Instant> {
        self.association.as_ref()?.poll_timeout()
    }

    pub(super) fn receive(&mut self, now: Instant, packet: &[u8]) -> Result<()> {
        // The first chunk follows a header of 12 bytes.
        match packet.get(12..).unwrap_or_default() {
            [ABORT, _, _, _, high, low, ..] if u16::from_be_bytes([*high, *low]) != USER_ABORT => {
                let cause = u16::from_be_bytes([*high, *low]);
                return Err(failed(format!("the peer aborted, with the cause {cause}")));
            }
            // The library would drop the messages that haven't been read.
            [ABORT | SHUTDOWN, ..] => self.has_left = true,
            [INIT, ..] if self.association.is_some() => self.owes_greeting = true,
            _ => match (
                self.endpoint.handle(now, NOWHERE, None, Bytes::copy_from_slice(packet)),
                &mut self.association,
            ) {
                (Some((_, DatagramEvent::AssociationEvent(event))), Some(known)) => known.handle_event(event),
                (Some((_, DatagramEvent::NewAssociation(mut new))), None) => {
                    (self.greeting, self.owes_greeting) = (packets_of(&mut new, now), true);
                    self.association = Some(new);
                }
                _ => {}
            },
        }
        self.handle_events(now)
    }

    pub(super) fn tick(&mut self, now: Instant) -> Result<()> {
        if let Some(association) = &mut self.association {
            association.handle_timeout(now);
        }
        self.handle_events(now)
    }

    /// The packets to send. Call it only once DTLS is ready.
    pub(super) fn transmit(&mut self, now: Instant) -> Result<Vec<Bytes>> {
        if self.association.is_none() && self.role.starts {
            let (_, new) =
                self.endpoint.connect(now, ClientConfig::new(config()), NOWHERE).map_err(failed)?;
            self.association = Some(new);
        }
        let Some(association) = &mut self.association else { return Ok(Vec::new()) };
        let mut packets = packets_of(association, now);
        self.haste.apply(now, association.stats(), &mut packets);
        self.keep_acknowledgement(&packets);
        if mem::take(&mut self.owes_greeting) {
            packets.extend_from_slice(&self.greeting);
        }
        Ok(packets)
    }

    /// The acknowledgement that is being held back, or else the last one again, since that may have been lost.
    pub(super) fn last_acknowledgement(&mut self, now: Instant) -> Option<&[u8]> {
        let association = self.association.as_mut()?;
        association.handle_timeout(now + ACK_DELAY);
        let packets = packets_of(association, now + ACK_DELAY);
        self.keep_acknowledgement(&packets);
        (!self.acknowledgement.is_empty()).then_some(&self.acknowledgement)
    }

    fn keep_acknowledgement(&mut self, packets: &[Bytes]) {
        if let Some(packet) = packets.iter().rfind(|packet| packet.get(12) == Some(&SACK)) {
            packet.as_ref().clone_into(&mut self.acknowledgement);
        }
    }

    pub(super) fn write(&mut self, now: Instant, message: &Bytes) -> Result<()> {
        let id = self.reliable.ok_or_else(|| failed("no channel is open"))?;
        self.write_on(id, now, message, Content::Binary)
    }

    /// The next message. Those that aren't read fill the window that the peer may send in, so that it waits.
    pub(super) fn read(&mut self, now: Instant) -> Result<Option<Message>> {
        while let (Some(association), Ok(id @ ..STREAMS)) =
            (&mut self.association, u16::try_from(self.readable.trailing_zeros()))
            // If the handshake's last packet is lost, data overtakes it, and can't be answered yet.
            && !association.is_handshaking()
        {
            let Ok(Some(chunks)) = association.stream(id).and_then(|mut stream| stream.read_sctp()) else {
                self.readable &= !(1 << id);
                continue;
            };
            let message = chunks.to_payload(MAX_MESSAGE).map_err(|_| {
                let len = chunks.len();
                Error::malformed(format_args!("a message of {len} bytes exceeds the agreed {MAX_MESSAGE}"))
            })?;
            if chunks.ppi == Content::Dcep {
                self.control(id, now, &message)?;
            } else if Some(id) == self.reliable {
                return Ok(Some(Message::Reliable(message.freeze())));
            } else if Some(id) == self.unreliable {
                return Ok(Some(Message::Unreliable(message.freeze())));
            }
        }
        // The closing of a channel takes effect when its last message is read.
        self.handle_events(now).map(|()| None)
    }

    fn handle_events(&mut self, now: Instant) -> Result<()> {
        while let Some(event) = self.association.as_mut().and_then(Association::poll) {
            match event {
                Event::Connected => self.connected(now)?,
                Event::Stream(StreamEvent::Readable { id: id @ ..STREAMS }) => self.readable |= 1 << id,
                Event::AssociationLost { reason: AssociationError::Reset, id } => {
                    self.has_left |= [self.reliable, self.unreliable].contains(&Some(id));
                }
                Event::AssociationLost { reason, .. } | Event::HandshakeFailed { reason } => {
                    return Err(failed(reason));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn connected(&mut self, now: Instant) -> Result<()> {
        self.greeting = Vec::new();
        if self.role.opens_channels {
            // The side that starts DTLS has the even streams.
            let first = u16::from(!self.role.starts);
            self.reliable = Some(self.open(first, now, RELIABLE, 0)?);
            self.unreliable = Some(self.open(first + 2, now, UNRELIABLE, 0x81)?);
        }
        Ok(())
    }

    fn open(&mut self, id: u16, now: Instant, label: &str, kind: u8) -> Result<u16> {
        if let Some(association) = &mut self.association {
            association.open_stream(id, Content::Binary).map_err(failed)?;
        }
        let open = Control::Open {
            kind,
            priority: 256,
            retransmits: 0,
            label_len: 0,
            protocol_len: 0,
            label,
            protocol: &[],
        };
        self.write_on(id, now, &wire_core::to_vec(&open)?.into(), Content::Dcep)?;
        self.unaccepted |= 1 << id;
        Ok(id)
    }

    fn control(&mut self, id: u16, now: Instant, message: &[u8]) -> Result<()> {
        let control = wire_core::from_slice(message)
            .map_err(|error| Error::malformed(format_args!("the opening of a data channel: {error}")))?;
        let is_new = ![self.reliable, self.unreliable].contains(&Some(id));
        match control {
            Control::Accept(_) => {
                self.unaccepted &= !(1 << id);
                return Ok(());
            }
            Control::Open { label: RELIABLE, .. } if is_new && self.reliable.is_none() => {
                self.reliable = Some(id)
            }
            Control::Open { label: UNRELIABLE, .. } if is_new && self.unreliable.is_none() => {
                self.unreliable = Some(id);
            }
            Control::Open { label, .. } => {
                let message = format!("the peer opened an extra channel, {}", excerpt(label));
                return Err(Error::malformed(message));
            }
        }
        self.write_on(id, now, &wire_core::to_vec(&Control::Accept(&[]))?.into(), Content::Dcep)
    }

    fn write_on(&mut self, id: u16, now: Instant, message: &Bytes, content: Content) -> Result<()> {
        let association = self.association.as_mut().ok_or_else(|| failed("there is no association"))?;
        let written = association.stream(id).and_then(|mut stream| stream.write_sctp(now, message, content));
        written.map(drop).map_err(failed)
    }
}

fn config() -> TransportConfig {
    // The first and the least time before data is sent again are libwebrtc's. The most is short, since it is also the
    // longest that a connection stands still after an outage.
    let [first, least, most] = [500, 400, 2000].map(Duration::from_millis);
    TransportConfig::default()
        .with_rto(RtoConfig::new(first, least, most))
        .with_rack_tlp(true)
        .with_max_num_inbound_streams(STREAMS)
        .with_max_num_outbound_streams(STREAMS)
        .with_data_channel_buffer_accounting(true)
}

fn packets_of(association: &mut Association, now: Instant) -> Vec<Bytes> {
    match association.poll_transmit(now).map(|transmit| transmit.message) {
        Some(Payload::RawEncode(packets)) => packets,
        _ => Vec::new(),
    }
}

fn failed(error: impl Into<Fault>) -> Error {
    Error::io("SCTP failed", error)
}
