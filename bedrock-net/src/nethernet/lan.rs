//! The messages of LAN discovery. Their key is public, so it proves nothing of the sender.

use std::sync::LazyLock;

use aws_lc_rs::cipher::{
    AES_256, DecryptionContext, PaddedBlockDecryptingKey, PaddedBlockEncryptingKey, UnboundCipherKey,
};
use aws_lc_rs::digest::{Digest, SHA256, SHA256_OUTPUT_LEN, digest};
use aws_lc_rs::error::Unspecified;
use aws_lc_rs::hmac;
use bedrock_packets::Version;
use wire_core::{Config, Wire};

use crate::error::excerpt;
use crate::{Error, ErrorKind, Result, ServerStatus};

static KEY: LazyLock<Digest> = LazyLock::new(|| digest(&SHA256, &0xdead_beef_u64.to_le_bytes()));

/// A datagram's plaintext.
///
/// The game states lengths that are too short for a long message, so each body is read to the end of the datagram.
#[derive(Wire, Debug, PartialEq)]
struct Plaintext {
    /// Of the whole plaintext.
    length: u16,
    message: Message,
}

#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(oneof(tag = u16))]
pub(crate) enum Message {
    /// A client asks who is there.
    #[wire(tag = 0)]
    Request(Sender),
    #[wire(tag = 1)]
    Response {
        sender: Sender,
        /// An [`Advertisement`], in hex.
        advertisement: Text,
    },
    #[wire(tag = 2)]
    Signal { sender: Sender, recipient: u64, text: Text },
}

#[derive(Wire, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sender {
    id: u64,
    /// Zeros, unless the sender offers acknowledged delivery, which we pass over.
    reserved: [u8; 8],
}

impl Sender {
    pub(crate) fn new(id: u64) -> Self {
        Self { id, reserved: [0; 8] }
    }

    pub(crate) fn id(self) -> u64 {
        self.id
    }
}

#[derive(Wire, Clone, Debug, PartialEq)]
pub(crate) struct Text {
    length: u32,
    #[wire(rest)]
    text: String,
}

impl Text {
    pub(crate) fn new(text: String) -> Self {
        // `seal` refuses a text that is too long for this.
        Self { length: text.len().try_into().unwrap_or(u32::MAX), text }
    }

    /// The connection id and the SDP, if this is an offer. No other signal matters to an ICE-lite server.
    pub(crate) fn offer(&self) -> Result<Option<(u64, &str)>> {
        let Some(rest) = self.text.strip_prefix("CONNECTREQUEST ") else { return Ok(None) };
        let parts = rest.split_once(' ').and_then(|(id, sdp)| Some((id.parse().ok()?, sdp)));
        let no_id = || Error::malformed(format_args!("the LAN offer {} has no connection id", excerpt(rest)));
        parts.map(Some).ok_or_else(no_id)
    }
}

impl Message {
    /// Checks and decrypts a datagram.
    pub(crate) fn open(datagram: &[u8]) -> Result<Self> {
        let decrypt = || {
            let (checksum, encrypted) = datagram.split_at_checked(SHA256_OUTPUT_LEN).ok_or(Unspecified)?;
            let mut buffer = encrypted.to_vec();
            let key = PaddedBlockDecryptingKey::ecb_pkcs7(cipher_key()?)?;
            let len = key.decrypt(&mut buffer, DecryptionContext::None)?.len();
            buffer.truncate(len);
            hmac::verify(&checksum_key(), &buffer, checksum).map(|()| buffer)
        };
        let plaintext = decrypt().map_err(|_| Error::malformed("a LAN datagram has the wrong checksum"))?;
        let (Plaintext { message, .. }, _) = Config::new().decode_prefix(&plaintext)?;
        Ok(message)
    }

    pub(crate) fn seal(self) -> Result<Vec<u8>> {
        let mut plaintext = Plaintext { length: 0, message: self };
        let length = wire_core::encoded_len(&plaintext)?.try_into();
        plaintext.length =
            length.map_err(|_| Error::new(ErrorKind::Setting, "a LAN message exceeds 64 KiB"))?;
        seal(wire_core::to_vec(&plaintext)?)
    }
}

/// Encrypts a plaintext, and puts its checksum before it.
pub(crate) fn seal(mut plaintext: Vec<u8>) -> Result<Vec<u8>> {
    let checksum = hmac::sign(&checksum_key(), &plaintext);
    cipher_key()
        .and_then(PaddedBlockEncryptingKey::ecb_pkcs7)
        .and_then(|key| key.encrypt(&mut plaintext))
        .map_err(|error| Error::io("cannot encrypt a LAN message", error))?;
    Ok([checksum.as_ref(), &plaintext].concat())
}

fn cipher_key() -> Result<UnboundCipherKey, Unspecified> {
    UnboundCipherKey::new(&AES_256, KEY.as_ref())
}

fn checksum_key() -> hmac::Key {
    hmac::Key::new(hmac::HMAC_SHA256, KEY.as_ref())
}

/// What the game's list of LAN worlds shows. The constants at the end say that the world is joined over NetherNet, by
/// LAN signalling.
#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum Advertisement<'a> {
    /// At games 1.26.40 to 1.26.45.
    #[wire(tag = 6)]
    Old {
        name: &'a str,
        level: &'a str,
        #[wire(varint)]
        game_mode: i32,
        players: i32,
        max_players: i32,
        terms: Terms<'a>,
        #[wire(varint)]
        transport: i32,
        #[wire(varint)]
        connection: i32,
    },
    #[wire(tag = 7)]
    Current {
        name: &'a str,
        #[wire(varint)]
        protocol: i32,
        version: &'a str,
        level: &'a str,
        #[wire(varint)]
        players: i32,
        #[wire(varint)]
        max_players: i32,
        #[wire(varint)]
        game_mode: i32,
        terms: Terms<'a>,
        #[wire(varint)]
        connection: i32,
    },
}

#[derive(Wire)]
struct Terms<'a> {
    is_editor: bool,
    is_hardcore: bool,
    accepts_online: bool,
    accepts_self_signed: bool,
    nonce: &'a str,
}

/// A server's advertisement, in the form of the version that its status names.
pub(crate) fn advertise(status: &ServerStatus, accepts_self_signed: bool, nonce: &str) -> Result<Text> {
    const NETHERNET: i32 = 2;
    const LAN_SIGNALLING: i32 = 4;

    let signed = |number: u32| i32::try_from(number).unwrap_or(i32::MAX);
    let (name, level, connection) = (&*status.name, &*status.level, LAN_SIGNALLING);
    // Older games hide a world with no players.
    let (players, max_players) = (signed(status.players.max(1)), signed(status.max_players));
    let game_mode = status.game_type();
    let terms =
        Terms { is_editor: false, is_hardcore: false, accepts_online: true, accepts_self_signed, nonce };
    let advertisement = if status.protocol < Version::V2193.protocol() {
        Advertisement::Old {
            name,
            level,
            game_mode,
            players,
            max_players,
            terms,
            transport: NETHERNET,
            connection,
        }
    } else {
        let (protocol, version) = (signed(status.protocol), &*status.version);
        Advertisement::Current {
            name,
            protocol,
            version,
            level,
            players,
            max_players,
            game_mode,
            terms,
            connection,
        }
    };
    Ok(Text::new(hex::encode(wire_core::to_vec(&advertisement)?)))
}
