//! `Debug` hides each field that the recorder leaves out.

use std::collections::BTreeSet;

use bedrock_packets::batch::{self, BatchLimits};
use bedrock_packets::connection::{ConnectionRequest, Login, ServerToClientHandshake, SubClientLogin};
use bedrock_packets::pack::{PackInfo, ResourcePacksInfo};
use bedrock_packets::service::{PartyDestinationCookieResponse, PurchaseReceipt, SendPartyDestinationCookie};
use bedrock_packets::sound::{
    AudioContent, ClientboundOnlineMusicPlaybackResponse, ClientboundPlayAudioContent,
    ServerboundRegisterAudioContent,
};
use bedrock_packets::{Codec, Packet, RawPacket, Version};

const SECRET: &str = "hunter2";

fn pack() -> PackInfo {
    PackInfo::default().with_content_key(SECRET).with_cdn_url(format!("https://cdn.example/a.zip?k={SECRET}"))
}

fn packets() -> [Packet; 10] {
    let request = ConnectionRequest::default().with_authentication(SECRET).with_client_data(SECRET);
    let audio = AudioContent::default().with_shared_metadata(SECRET).with_playback_content(SECRET);
    let music = ClientboundOnlineMusicPlaybackResponse::default().with_shared_metadata(SECRET);
    [
        Login::default().with_request(request.clone()).into(),
        SubClientLogin::default().with_request(request).into(),
        ServerToClientHandshake::default().with_token(SECRET).into(),
        ResourcePacksInfo::default().with_packs([pack()]).into(),
        PurchaseReceipt::default().with_receipts([SECRET.into()]).into(),
        SendPartyDestinationCookie::default().with_cookie(SECRET).into(),
        PartyDestinationCookieResponse::default().with_cookie(SECRET).into(),
        ClientboundPlayAudioContent::default()
            .with_shared_metadata(SECRET)
            .with_playback_content(SECRET)
            .into(),
        ServerboundRegisterAudioContent::default().with_entries([audio.with_server_content(SECRET)]).into(),
        music.with_playback_content(SECRET).into(),
    ]
}

#[test]
fn no_secret_is_printed_from_a_packet_that_is_typed_raw_or_damaged() {
    let codec = Codec::client(Version::V2259);
    for packet in packets() {
        let raw = codec.to_raw(&packet).unwrap();
        let unknown = Packet::from(RawPacket::new(999, raw.body().clone()));
        // A stored batch, in which the packet has a byte too many.
        let bytes = codec.to_bytes(&packet).unwrap();
        let message = [&[0xff, u8::try_from(bytes.len() + 1).unwrap()], &bytes[..], &[0]].concat();
        let batch = batch::split(&message, BatchLimits::client()).unwrap().decode(&codec);
        let error = batch.clone().next().unwrap().unwrap_err();
        assert_eq!(error.bytes()[..bytes.len()], bytes);

        let printed = format!("{packet:?} {packet:#?} {raw:?} {unknown:?} {batch:?} {error:?} {error}");
        assert!(!printed.contains(SECRET), "{printed}");
    }
    let printed = format!("{:?}", pack());
    assert!(printed.contains("content_key: <7 bytes>, "), "{printed}");
    assert!(printed.ends_with(r#"cdn_url: "https://cdn.example/a.zip?<9 bytes>" }"#), "{printed}");
}

#[test]
fn those_are_all_the_packets_that_the_manual_lists() {
    let (_, section) = include_str!("../../bedrock-packets/docs/recordings.md")
        .split_once("| Packet | Left empty |")
        .unwrap();
    let rows = section.lines().skip(2).take_while(|line| line.starts_with('|'));
    let listed = rows.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2));
    assert_eq!(BTreeSet::from_iter(listed), BTreeSet::from_iter(packets().iter().map(Packet::name)));
}
