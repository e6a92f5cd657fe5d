//! The text of offers and answers. Identities are added and checked by the caller.

use std::fmt::{self, Display};
use std::net::SocketAddr;

use is::{Candidate, IceCreds};

use super::MAX_MESSAGE;
use crate::error::excerpt;
use crate::{Error, ErrorKind, Result};

/// What a peer takes if its SDP doesn't say.
const DEFAULT_MESSAGE: usize = 64 << 10;
const MIN_MESSAGE: usize = 1 << 10;
/// How many of a peer's addresses are read.
const MAX_CANDIDATES: usize = 16;

/// An offer or an answer, which has one section for data channels and no media.
pub(super) struct Description {
    /// The section's name, which an answer repeats.
    pub(super) mid: String,
    pub(super) credentials: IceCreds,
    pub(super) is_lite: bool,
    pub(super) candidates: Vec<Candidate>,
    /// SHA-256 of each certificate that the sender may use, as `AB:CD:..`.
    pub(super) fingerprints: Vec<String>,
    pub(super) setup: Setup,
    pub(super) max_message: usize,
}

/// Whether the sender of a description starts the DTLS handshake.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setup {
    Active,
    Passive,
    Either,
}

impl Description {
    /// `what` is "offer" or "answer", for the error.
    pub(super) fn parse(sdp: &str, what: &str) -> Result<Self> {
        Self::read(sdp).map_err(|cause| Error::malformed(format_args!("the {what} is malformed: {cause}")))
    }

    fn read(sdp: &str) -> Result<Self, String> {
        check_lines(sdp)?;
        let values = |name: &'static str| sdp.lines().filter_map(move |line| line.strip_prefix(name));
        let required = |name: &'static str| match values(name).next().map(str::trim) {
            None | Some("") => Err(format!("it has no line that starts with `{name}`")),
            Some(value) if value.len() > 256 => Err(format!("its `{name}` is longer than 256 bytes")),
            Some(value) => Ok(value.to_owned()),
        };
        let fingerprints: Vec<String> = values("a=fingerprint:")
            .filter_map(|value| value.split_once(' '))
            .filter(|(algorithm, _)| algorithm.eq_ignore_ascii_case("sha-256"))
            .map(|(_, digest)| digest.trim().to_ascii_uppercase())
            .collect();
        if fingerprints.is_empty() {
            return Err("it has no `a=fingerprint` line for sha-256".to_owned());
        }
        Ok(Self {
            mid: required("a=mid:")?,
            credentials: IceCreds { ufrag: required("a=ice-ufrag:")?, pass: required("a=ice-pwd:")? },
            is_lite: values("a=ice-lite").next().is_some(),
            candidates: values("a=candidate:").filter_map(read_candidate).take(MAX_CANDIDATES).collect(),
            fingerprints,
            setup: match required("a=setup:")?.as_str() {
                "active" => Setup::Active,
                "passive" => Setup::Passive,
                "actpass" => Setup::Either,
                other => return Err(format!("its setup {} is none that DTLS has", excerpt(other))),
            },
            max_message: values("a=max-message-size:")
                .next()
                .map_or(Ok(DEFAULT_MESSAGE), read_message_size)?,
        })
    }
}

fn check_lines(sdp: &str) -> Result<(), String> {
    if sdp.split_whitespace().next() != Some("v=0") {
        return Err(format!("it starts with {}, and not with `v=0`", excerpt(sdp)));
    }
    let mut sections = 0;
    for line in sdp.lines() {
        if line.contains(|character: char| character.is_control() && character != '\t') {
            return Err(format!("the line {} has a control character", excerpt(line)));
        }
        if line.starts_with("m=") {
            sections += 1;
            if sections > 1 || !line.starts_with("m=application ") {
                return Err(format!("it has {} where only data channels belong", excerpt(line)));
            }
        }
    }
    if sections == 0 { Err("it has no section for data channels".to_owned()) } else { Ok(()) }
}

fn read_message_size(size: &str) -> Result<usize, String> {
    match size.trim().parse::<usize>() {
        // 0 stands for any size.
        Ok(0) => Ok(MAX_MESSAGE),
        Ok(size @ MIN_MESSAGE..) => Ok(size.min(MAX_MESSAGE)),
        _ => Err(format!("its message size {} isn't {MIN_MESSAGE} or more", excerpt(size))),
    }
}

/// Reads where to send and how much the peer prefers that. The kind and the extensions after it play no part in a check.
///
/// One that we cannot send to, such as an mDNS name or one for TCP, is no reason to give up on the others.
fn read_candidate(text: &str) -> Option<Candidate> {
    let fields: Vec<&str> = text.split_whitespace().take(6).collect();
    let [_, "1", protocol, priority, ip, port] = fields[..] else { return None };
    let plain = format!("candidate:1 1 udp {priority} {ip} {port} typ host");
    Candidate::from_sdp_string(&plain).ok().filter(|_| protocol.eq_ignore_ascii_case("udp"))
}

/// Fails for an address that no peer could send to, such as a wildcard.
pub(crate) fn candidate(address: SocketAddr) -> Result<Candidate> {
    Candidate::host(address, "udp").map_err(|error| {
        Error::caused(ErrorKind::Setting, format_args!("cannot offer {address} to a peer"), error)
    })
}

/// The lines are those that libwebrtc writes, in its order.
impl Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { mid, credentials: IceCreds { ufrag, pass }, max_message, .. } = self;
        write!(f, "v=0\r\no=- 1 2 IN IP4 127.0.0.1\r\ns=-\r\nt=0 0\r\na=group:BUNDLE {mid}\r\n")?;
        write!(f, "a=extmap-allow-mixed\r\na=msid-semantic: WMS\r\n")?;
        if self.is_lite {
            write!(f, "a=ice-lite\r\n")?;
        }
        write!(f, "m=application 9 UDP/DTLS/SCTP webrtc-datachannel\r\nc=IN IP4 0.0.0.0\r\n")?;
        for candidate in &self.candidates {
            write!(f, "a={}\r\n", candidate.to_sdp_string())?;
        }
        write!(f, "a=ice-ufrag:{ufrag}\r\na=ice-pwd:{pass}\r\na=ice-options:trickle\r\n")?;
        for fingerprint in &self.fingerprints {
            write!(f, "a=fingerprint:sha-256 {fingerprint}\r\n")?;
        }
        let setup = match self.setup {
            Setup::Active => "active",
            Setup::Passive => "passive",
            Setup::Either => "actpass",
        };
        write!(
            f,
            "a=setup:{setup}\r\na=mid:{mid}\r\na=sctp-port:5000\r\na=max-message-size:{max_message}\r\n"
        )
    }
}
