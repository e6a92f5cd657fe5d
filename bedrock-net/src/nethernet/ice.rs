//! Finds a path to the peer with signed checks, and follows the peer to another address.

use std::net::SocketAddr;
use std::time::Instant;

use is::stun::{StunMessage, StunPacket};
use is::{Candidate, IceAgent, IceAgentEvent, IceConnectionState, IceCreds, Protocol};

use super::sdp::candidate;
use crate::{Error, ErrorKind, Result, random};

pub(super) struct Ice {
    agent: IceAgent,
    /// Ours, of which the agent is told that each check came to one. Behind NAT, no socket has them.
    addresses: Vec<SocketAddr>,
    /// Where data goes, once a check has chosen that.
    destination: Option<SocketAddr>,
}

impl Ice {
    /// A server's agent is lite: it only answers checks. A client's sends them, and chooses the path.
    pub(super) fn new(is_lite: bool, addresses: &[SocketAddr]) -> Result<Self> {
        if addresses.is_empty() {
            return Err(Error::new(ErrorKind::Setting, "there is no address to offer"));
        }
        // The agent would make these with a generator that can be predicted.
        let (ufrag, pass) = (random::hex::<4>()?, random::hex::<16>()?);
        let mut agent = IceAgent::new(IceCreds { ufrag, pass });
        agent.set_ice_lite(is_lite);
        agent.set_controlling(!is_lite);
        let mut ice = Self { agent, addresses: Vec::new(), destination: None };
        addresses.iter().try_for_each(|address| ice.add_local_address(*address))?;
        Ok(ice)
    }

    pub(super) fn add_local_address(&mut self, address: SocketAddr) -> Result<()> {
        self.agent.add_local_candidate(candidate(address)?);
        self.addresses.push(address);
        Ok(())
    }

    pub(super) fn meet(&mut self, credentials: IceCreds, candidates: &[Candidate]) {
        self.agent.set_remote_credentials(credentials);
        candidates.iter().for_each(|candidate| self.agent.add_remote_candidate(candidate.clone()));
    }

    pub(super) fn is_lite(&self) -> bool {
        self.agent.ice_lite()
    }

    pub(super) fn credentials(&self) -> &IceCreds {
        self.agent.local_credentials()
    }

    pub(super) fn local_candidates(&self) -> Vec<Candidate> {
        self.agent.local_candidates().collect()
    }

    pub(super) fn remote_addresses(&self) -> Vec<SocketAddr> {
        self.agent.remote_candidates().map(|candidate| candidate.addr()).collect()
    }

    pub(super) fn destination(&self) -> Option<SocketAddr> {
        self.destination
    }

    /// Reads a check or the reply to one, if it is signed with this connection's password.
    pub(super) fn verify<'a>(&self, datagram: &'a [u8]) -> Option<StunMessage<'a>> {
        StunMessage::parse(datagram).ok().filter(|message| self.agent.accepts_message(message))
    }

    pub(super) fn receive(&mut self, now: Instant, source: SocketAddr, message: StunMessage<'_>) {
        let of_its_family = self.addresses.iter().find(|address| address.is_ipv4() == source.is_ipv4());
        if let Some(&destination) = of_its_family.or(self.addresses.first()) {
            self.agent.handle_packet(now, StunPacket { proto: Protocol::Udp, source, destination, message });
            self.tick(now);
        }
    }

    pub(super) fn tick(&mut self, now: Instant) {
        self.agent.handle_timeout(now);
        while let Some(event) = self.agent.poll_event() {
            match event {
                IceAgentEvent::NominatedSend { destination, .. } => self.destination = Some(destination),
                // The agent has given up on every path, but when to give up is for the connection's limits to say.
                IceAgentEvent::IceConnectionStateChange(IceConnectionState::Disconnected)
                    if !self.is_lite() =>
                {
                    self.agent.recreate_candidate_pairs();
                }
                _ => {}
            }
        }
    }

    pub(super) fn poll_transmit(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        self.agent.poll_transmit().map(|transmit| (transmit.destination, transmit.contents.into()))
    }

    pub(super) fn due(&mut self) -> Option<Instant> {
        self.agent.poll_timeout()
    }
}
