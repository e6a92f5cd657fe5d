//! Signalling on a LAN: the advertisement, and an answer for each offer.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::Arc;

use tokio::net::UdpSocket;

use super::candidates::{Signalling, is_public};
use super::gate::{Gate, Offer};
use crate::nethernet::lan::{Message, Sender, Text, advertise};
use crate::nethernet::socket::{MAX_DATAGRAM, address_toward, canonical};
use crate::nethernet::{BAD_IDENTITY, IGNORED};
use crate::{Error, ErrorKind, Result, random};

/// How many offers are remembered, so that one which is sent twice gets one answer.
const REMEMBERED: usize = 64;

pub(super) struct Lan {
    socket: UdpSocket,
    pub(super) address: SocketAddr,
    gate: Arc<Gate>,
    us: Sender,
    nonce: String,
}

impl Lan {
    pub(super) async fn bind(address: SocketAddr, gate: Arc<Gate>) -> Result<Arc<Self>> {
        let failed = |error| Error::io(format_args!("cannot bind UDP {address} for LAN discovery"), error);
        let socket = UdpSocket::bind(address).await.map_err(failed)?;
        let (us, nonce) = (Sender::new(random::id()?), format!("{:016x}", random::id()?));
        Ok(Arc::new(Self { address: socket.local_addr().map_err(failed)?, socket, gate, us, nonce }))
    }

    pub(super) async fn serve(self: Arc<Self>) {
        let (mut buffer, mut seen) = (vec![0; MAX_DATAGRAM], VecDeque::new());
        loop {
            // Some systems report here that an earlier datagram found nobody, which concerns one peer only.
            let Ok((len, from)) = self.socket.recv_from(&mut buffer).await else { continue };
            #[expect(clippy::indexing_slicing, reason = "a socket receives no more than the buffer holds")]
            let datagram = &buffer[..len];
            match Message::open(datagram) {
                Ok(message) => {
                    if let Err(error) = self.handle(from, message, &mut seen).await {
                        self.gate.report(canonical(from), &error);
                    }
                }
                // It is another program's, or of a type that a newer game has added.
                Err(error) => tracing::debug!("dropped a LAN datagram from {from}: {error}"),
            }
        }
    }

    async fn handle(
        self: &Arc<Self>,
        from: SocketAddr,
        message: Message,
        seen: &mut VecDeque<(u64, u64)>,
    ) -> Result<()> {
        // A reply is longer than its request, so one to a forged address on the internet would be an attack.
        if is_public(from.ip()) {
            return Err(Error::new(ErrorKind::Setting, "LAN discovery answers no public address"));
        }
        match message {
            Message::Request(_) => {
                let accepts_self_signed = self.gate.settings.admission.takes_self_signed();
                let advertisement = advertise(&self.gate.status(), accepts_self_signed, &self.nonce)?;
                self.send(from, Message::Response { sender: self.us, advertisement }).await?;
            }
            Message::Signal { sender, recipient, text } if recipient == self.us.id() => {
                if let Some((connection, sdp)) = text.offer()?
                    && !seen.contains(&(sender.id(), connection))
                {
                    seen.truncate(REMEMBERED - 1);
                    seen.push_front((sender.id(), connection));
                    let caller = Caller { from, id: sender.id(), connection };
                    match self.gate.reserve(canonical(from)) {
                        Ok(offer) => _ = tokio::spawn(self.clone().answer(caller, offer, sdp.to_owned())),
                        Err(error) => self.refuse(caller, &error).await,
                    }
                }
            }
            Message::Signal { .. } | Message::Response { .. } => {}
        }
        Ok(())
    }

    async fn answer(self: Arc<Self>, caller: Caller, offer: Offer, sdp: String) {
        let answer = async {
            let local =
                address_toward(caller.from).map_err(|error| Error::io("no route to the peer", error))?;
            self.gate.answer(offer, &sdp, Signalling::Lan { local }).await
        };
        match answer.await {
            Ok(answer) => self.signal(caller, "CONNECTRESPONSE", &answer).await,
            Err(error) => self.refuse(caller, &error).await,
        }
    }

    async fn refuse(&self, caller: Caller, error: &Error) {
        self.gate.report(canonical(caller.from), error);
        let is_identity = matches!(error.kind(), ErrorKind::NoIdentity | ErrorKind::Login);
        self.signal(caller, "CONNECTERROR", &if is_identity { BAD_IDENTITY } else { IGNORED }.to_string())
            .await;
    }

    async fn signal(&self, caller: Caller, kind: &str, data: &str) {
        let text = Text::new(format!("{kind} {} {data}", caller.connection));
        let message = Message::Signal { sender: self.us, recipient: caller.id, text };
        if let Err(error) = self.send(caller.from, message).await {
            self.gate.report(canonical(caller.from), &error);
        }
    }

    async fn send(&self, to: SocketAddr, message: Message) -> Result<()> {
        let sent = self.socket.send_to(&message.seal()?, to).await;
        sent.map(drop).map_err(|error| Error::io("cannot answer on the LAN", error))
    }
}

/// Who sent an offer.
#[derive(Clone, Copy)]
struct Caller {
    from: SocketAddr,
    id: u64,
    connection: u64,
}
