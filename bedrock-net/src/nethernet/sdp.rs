//! Offers and answers: what goes into str0m, and what comes out. Identities are added and checked by the caller.

use std::net::SocketAddr;
use std::time::Instant;

use str0m::change::{SdpAnswer, SdpOffer, SdpPendingOffer};
use str0m::channel::{ChannelConfig, Reliability};
use str0m::{Candidate, Rtc};

use super::{RELIABLE, UNRELIABLE, streams};
use crate::error::excerpt;
use crate::{Error, ErrorKind, Result};

/// The game's largest message on a data channel, and ours.
const MAX_MESSAGE: usize = 256 << 10;
/// What a peer takes if its SDP doesn't say.
const DEFAULT_MESSAGE: usize = 64 << 10;
const MIN_MESSAGE: usize = 1 << 10;
/// What str0m may hold that the peer has not acknowledged. It must be room for a whole message.
const SEND_BUFFER: usize = 4 * MAX_MESSAGE;
/// How many of a server's addresses a dialer tries.
const MAX_CANDIDATES: usize = 16;

/// A WebRTC connection whose offer and answer are settled.
pub(crate) struct Session {
    pub(super) rtc: Rtc,
    /// The address that str0m is told each datagram came to. Behind NAT, no socket has it.
    pub(super) local: SocketAddr,
    pub(super) max_message: usize,
}

/// Answers an offer as an ICE-lite agent that can be reached at `addresses`.
///
/// Such an agent sends no checks of its own, and the offer's candidates are dropped, so nothing is ever sent to an
/// address that an offer names.
pub(crate) fn answer(offer: &str, addresses: &[SocketAddr]) -> Result<(Session, String)> {
    let (offer, max_message) = prepare(offer, 0).map_err(|error| malformed("offer", error))?;
    // The official server starts the DTLS handshake, which str0m does only if the offer leaves it no choice.
    let offer = offer.replace("a=setup:actpass", "a=setup:passive");
    let offer = SdpOffer::from_sdp_string(&offer).map_err(|error| malformed("offer", error))?;
    let (mut rtc, local) = new_rtc(true, addresses)?;
    let answer = rtc.sdp_api().accept_offer(offer).map_err(|error| malformed("offer", error))?;
    Ok((Session { rtc, local, max_message }, answer.to_sdp_string()))
}

/// A client that waits for the answer to its offer.
pub(crate) struct Offering {
    rtc: Rtc,
    local: SocketAddr,
    pending: SdpPendingOffer,
}

impl Offering {
    pub(crate) fn new(address: SocketAddr) -> Result<(Self, String)> {
        let (mut rtc, local) = new_rtc(false, &[address])?;
        let mut changes = rtc.sdp_api();
        changes.add_channel(RELIABLE.to_owned());
        changes.add_channel_with_config(ChannelConfig {
            label: UNRELIABLE.to_owned(),
            ordered: false,
            reliability: Reliability::MaxRetransmits { retransmits: 0 },
            ..ChannelConfig::default()
        });
        let (offer, pending) =
            changes.apply().ok_or_else(|| Error::new(ErrorKind::Io, "str0m made no offer"))?;
        Ok((Self { rtc, local, pending }, offer.to_sdp_string()))
    }

    pub(crate) fn accept(self, answer: &str) -> Result<Session> {
        let Self { mut rtc, local, pending } = self;
        let (answer, max_message) =
            prepare(answer, MAX_CANDIDATES).map_err(|error| malformed("answer", error))?;
        let answer = SdpAnswer::from_sdp_string(&answer).map_err(|error| malformed("answer", error))?;
        rtc.sdp_api().accept_answer(pending, answer).map_err(|error| malformed("answer", error))?;
        Ok(Session { rtc, local, max_message })
    }
}

fn new_rtc(is_lite: bool, addresses: &[SocketAddr]) -> Result<(Rtc, SocketAddr)> {
    let config = Rtc::builder().set_crypto_provider(streams::provider()).clear_codecs().set_ice_lite(is_lite);
    let mut rtc = config.set_sctp_max_buffered_amount(SEND_BUFFER).build(Instant::now());
    for &address in addresses {
        rtc.add_local_candidate(candidate(address)?);
    }
    let first =
        addresses.first().ok_or_else(|| Error::new(ErrorKind::Setting, "there is no address to offer"));
    Ok((rtc, *first?))
}

/// Fails for an address that no peer could send to, such as a wildcard.
pub(crate) fn candidate(address: SocketAddr) -> Result<Candidate> {
    Candidate::host(address, "udp").map_err(|error| {
        Error::caused(ErrorKind::Setting, format_args!("cannot offer {address} to a peer"), error)
    })
}

/// Leaves of a peer's SDP what str0m may see, and finds the largest message to send it.
fn prepare(sdp: &str, mut candidates: usize) -> Result<(String, usize), String> {
    let (mut kept, mut max_message, mut sections) = (String::new(), DEFAULT_MESSAGE, 0);
    for line in sdp.lines().filter(|line| !line.is_empty() && !line.starts_with("a=identity:")) {
        if line.contains(|character: char| character.is_control() && character != '\t') {
            return Err(format!("the line {} has a control character", excerpt(line)));
        } else if line.starts_with("m=") {
            sections += 1;
            if sections > 1 || !line.starts_with("m=application ") {
                return Err(format!("it has {} where only data channels belong", excerpt(line)));
            }
        } else if let Some(size) = line.strip_prefix("a=max-message-size:") {
            max_message = match size.parse::<usize>() {
                // 0 stands for any size.
                Ok(0) => MAX_MESSAGE,
                Ok(size @ MIN_MESSAGE..) => size.min(MAX_MESSAGE),
                _ => return Err(format!("its message size {} isn't {MIN_MESSAGE} or more", excerpt(size))),
            };
        } else if let Some(candidate) = line.strip_prefix("a=").filter(|rest| rest.starts_with("candidate:"))
        {
            // One that str0m cannot read, such as an mDNS name, is no reason to give up on the others.
            if candidates == 0 || Candidate::from_sdp_string(candidate).is_err() {
                continue;
            }
            candidates -= 1;
        }
        kept.extend([line, "\r\n"]);
    }
    Ok((kept, max_message))
}

fn malformed(what: &str, cause: impl ToString) -> Error {
    // The parser's messages can quote the whole SDP.
    let cause: String = cause.to_string().chars().take(400).collect();
    Error::malformed(format_args!("the {what} is malformed: {cause}"))
}
