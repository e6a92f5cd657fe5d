//! Takes tokens and keys out of packets. The manual lists each field.

use bytes::Bytes;
use wire_core::{Decode, Encode, Str};

use crate::connection::{ConnectionRequest, Login, ServerToClientHandshake, SubClientLogin};
use crate::pack::ResourcePacksInfo;
use crate::service::{PartyDestinationCookieResponse, PurchaseReceipt, SendPartyDestinationCookie};
use crate::sound::{
    ClientboundOnlineMusicPlaybackResponse, ClientboundPlayAudioContent, ServerboundRegisterAudioContent,
};
use crate::{Codec, Packet, PacketType, Version};

/// The dot before the claims of a JWT, and `{"` in base64.
const CLAIMS: &[u8] = b".eyJ";

/// The packet without its tokens, or `None` if it has none.
pub(super) fn remove(bytes: &Bytes, version: Version) -> Option<Bytes> {
    let packet = Suspect { bytes, codec: Codec::client(version) };
    match packet.id()? {
        Login::ID => packet.edit(|login: &mut Login| login.request = ConnectionRequest::default()),
        SubClientLogin::ID => {
            packet.edit(|login: &mut SubClientLogin| login.request = ConnectionRequest::default())
        }
        ServerToClientHandshake::ID => {
            packet.edit(|handshake: &mut ServerToClientHandshake| handshake.token = Str::new())
        }
        ResourcePacksInfo::ID => packet.edit(|info: &mut ResourcePacksInfo| {
            for pack in &mut info.packs {
                pack.content_key = Str::new();
                if let Some((address, _query)) = pack.cdn_url.split_once('?') {
                    pack.cdn_url = address.to_owned().into();
                }
            }
        }),
        PurchaseReceipt::ID => {
            packet.edit(|purchase: &mut PurchaseReceipt| purchase.receipts.fill(Str::new()))
        }
        SendPartyDestinationCookie::ID => {
            packet.edit(|offer: &mut SendPartyDestinationCookie| offer.cookie = Str::new())
        }
        PartyDestinationCookieResponse::ID => {
            packet.edit(|answer: &mut PartyDestinationCookieResponse| answer.cookie = Str::new())
        }
        ClientboundPlayAudioContent::ID => packet.edit(|audio: &mut ClientboundPlayAudioContent| {
            (audio.shared_metadata, audio.playback_content) = Default::default();
        }),
        ServerboundRegisterAudioContent::ID => packet.edit(|list: &mut ServerboundRegisterAudioContent| {
            for audio in &mut list.entries {
                (audio.shared_metadata, audio.server_content, audio.playback_content) = Default::default();
            }
        }),
        ClientboundOnlineMusicPlaybackResponse::ID => {
            packet.edit(|music: &mut ClientboundOnlineMusicPlaybackResponse| {
                (music.shared_metadata, music.playback_content) = Default::default();
            })
        }
        _ => packet.cut_at_claims(),
    }
}

struct Suspect<'a> {
    bytes: &'a Bytes,
    codec: Codec,
}

impl Suspect<'_> {
    /// The low ten bits of the header, whatever is wrong with the rest of it.
    fn id(&self) -> Option<u16> {
        match **self.bytes {
            [low @ ..0x80, ..] => Some(low.into()),
            [low, high, ..] => Some(u16::from(low & 0x7f) | u16::from(high & 7) << 7),
            _ => None,
        }
    }

    fn header(&self) -> Bytes {
        let continued = self.bytes.iter().take(4).take_while(|&&byte| byte >= 0x80).count();
        self.bytes.slice(..self.bytes.len().min(continued + 1))
    }

    /// Encodes the packet again if `clear` changes it. In one that doesn't decode, a token could be anywhere.
    fn edit<T>(&self, clear: impl FnOnce(&mut T)) -> Option<Bytes>
    where
        T: PacketType + for<'de> Decode<'de> + Encode,
    {
        let header = self.header();
        let bodies = self.codec.decode_as(self.bytes).and_then(|mut packet: T| {
            let before = self.codec.config().to_vec(&packet)?;
            clear(&mut packet);
            Ok((before, self.codec.config().to_vec(&packet)?))
        });
        match bodies {
            Ok((before, after)) => (after != before).then(|| [&*header, &after].concat().into()),
            Err(_) => (header != self.bytes).then_some(header),
        }
    }

    /// A login can turn up under any id: after a bad length, a batch gives that length and all its other bytes.
    fn cut_at_claims(&self) -> Option<Bytes> {
        let start = self.bytes.windows(CLAIMS.len()).position(|bytes| bytes == CLAIMS)?;
        let is_opaque = matches!(self.codec.decode(self.bytes), Err(_) | Ok(Packet::Unknown(_)));
        is_opaque.then(|| self.bytes.slice(..start))
    }
}
