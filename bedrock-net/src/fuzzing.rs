//! The parsers of what strangers send, for the fuzzers. None of this is stable.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use crate::nethernet::lan::{self, Message};
use crate::nethernet::router;
use crate::nethernet::segments::{self, Reassembly};
use crate::nethernet::session::{self, Offering};
use crate::{Result, ServerStatus, address, ping};

const LOCAL: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 19132);

/// The name by which a listener routes a datagram.
pub fn addressee(datagram: &[u8]) -> Option<&str> {
    router::addressee(datagram)
}

/// A listener's answer to an offer.
pub fn answer(offer: &str) -> Result<String> {
    Ok(session::answer(offer, &[LOCAL])?.1)
}

/// Has a dialer take an answer.
pub fn accept_answer(answer: &str) -> Result<()> {
    Offering::new(LOCAL)?.0.accept(answer).map(drop)
}

/// Reads a status, and writes it again.
pub fn status(json: &[u8]) -> Result<String> {
    Ok(ServerStatus::from_json(json)?.to_json())
}

/// Reads RakNet's pong.
pub fn pong(datagram: &[u8]) -> Result<ServerStatus> {
    Ok(ping::read_pong(datagram)?.1)
}

/// Reads an address, as in a `Host` header, and writes it again.
pub fn address(text: &str) -> Result<String> {
    Ok(address::Address::parse(text)?.to_string())
}

/// Makes a LAN datagram of any plaintext.
pub fn seal_lan(plaintext: &[u8]) -> Result<Vec<u8>> {
    lan::seal(plaintext.to_vec())
}

/// Reads a LAN datagram and any offer in it, and writes it again.
pub fn reseal_lan(datagram: &[u8]) -> Result<Vec<u8>> {
    let message = Message::open(datagram)?;
    if let Message::Signal { text, .. } = &message {
        text.offer()?;
    }
    message.seal()
}

/// Splits a batch into the messages of a data channel.
pub fn split(batch: &[u8], max_message: usize) -> Result<Vec<Vec<u8>>> {
    Ok(segments::split(batch, max_message.max(2))?.collect())
}

/// Joins the messages of a data channel into batches.
pub fn join(messages: Vec<Vec<u8>>, limit: usize) -> Result<Vec<bytes::Bytes>> {
    let mut reassembly = Reassembly::new(limit);
    messages.into_iter().filter_map(|message| reassembly.push(message.into()).transpose()).collect()
}
