//! Sets up the layers of a WebRTC connection from an offer and an answer.

use std::net::SocketAddr;

use super::MAX_MESSAGE;
use super::channels::{Channels, Role};
use super::dtls::{Certificate, Dtls};
use super::ice::Ice;
use super::sdp::{Description, Setup};
use crate::Result;

/// A WebRTC connection whose offer and answer are settled.
pub(crate) struct Session {
    pub(super) ice: Ice,
    pub(super) dtls: Dtls,
    pub(super) channels: Channels,
    /// The largest message that the peer takes.
    pub(super) max_message: usize,
}

impl Session {
    fn new(ice: Ice, certificate: Certificate, peer: Description, opens_channels: bool) -> Result<Self> {
        // The official server starts the DTLS handshake, and so do we whenever the peer doesn't.
        let starts = peer.setup != Setup::Active;
        Ok(Self {
            ice,
            dtls: Dtls::new(certificate, peer.fingerprints, starts)?,
            channels: Channels::new(Role { starts, opens_channels }),
            max_message: peer.max_message,
        })
    }

    /// The addresses that the peer's description names.
    pub(crate) fn remote_addresses(&self) -> Vec<SocketAddr> {
        self.ice.remote_addresses()
    }

    /// Sends checks from one more socket, to the peer's addresses of that family.
    pub(crate) fn add_local_address(&mut self, address: SocketAddr) -> Result<()> {
        self.ice.add_local_address(address)
    }
}

/// Answers an offer as an ICE-lite agent that can be reached at `addresses`.
///
/// Such an agent sends no checks of its own, and the offer's candidates are dropped, so nothing is ever sent to an
/// address that an offer names.
pub(crate) fn answer(offer: &str, addresses: &[SocketAddr]) -> Result<(Session, String)> {
    let offer = Description::parse(offer, "offer")?;
    let (mut ice, certificate) = (Ice::new(true, addresses)?, Certificate::generate()?);
    let setup = if offer.setup == Setup::Active { Setup::Passive } else { Setup::Active };
    let answer = describe(&ice, &certificate, &offer.mid, setup);
    ice.meet(offer.credentials.clone(), &[]);
    Ok((Session::new(ice, certificate, offer, false)?, answer))
}

/// A client that waits for the answer to its offer.
pub(crate) struct Offering {
    ice: Ice,
    certificate: Certificate,
}

impl Offering {
    pub(crate) fn new(address: SocketAddr) -> Result<(Self, String)> {
        let (ice, certificate) = (Ice::new(false, &[address])?, Certificate::generate()?);
        // The game names its section 0, and some servers answer with that name whatever they were offered.
        let offer = describe(&ice, &certificate, "0", Setup::Either);
        Ok((Self { ice, certificate }, offer))
    }

    pub(crate) fn accept(mut self, answer: &str) -> Result<Session> {
        let answer = Description::parse(answer, "answer")?;
        self.ice.meet(answer.credentials.clone(), &answer.candidates);
        Session::new(self.ice, self.certificate, answer, true)
    }
}

fn describe(ice: &Ice, certificate: &Certificate, mid: &str, setup: Setup) -> String {
    let description = Description {
        mid: mid.to_owned(),
        credentials: ice.credentials().clone(),
        is_lite: ice.is_lite(),
        candidates: ice.local_candidates(),
        fingerprints: vec![certificate.fingerprint()],
        setup,
        max_message: MAX_MESSAGE,
    };
    description.to_string()
}
