//! The two state machines, against each other and against messages written by hand.

use bedrock_packets::batch::{self, BatchLimits, Compression, Transport};
use bedrock_packets::connection::{
    ClientToServerHandshake, ConnectionRequest, Disconnect, Login, ServerToClientHandshake,
};
use bedrock_packets::login::LoginErrorKind::*;
use bedrock_packets::login::{
    ClientData, ClientLogin, Connection, Credentials, LoginError, Player, ServerLogin, Verifier,
};
use bedrock_packets::{EncodePacket, Packet, RawPacket, Version};
use bytes::Bytes;
use serde_json::json;
use wire_tests::hex;

use crate::batch::{all, codec, message, noise, set_time, writer};
use crate::oracle::{batches, client_key, key, now, online_verifier, text};
use crate::tokens::{assert_refused, request};

/// RequestNetworkSettings at 2168.
pub const REQUEST: &str = "fe 06 c1 01 00000878";
/// NetworkSettings with deflate from 256 bytes.
pub const SETTINGS: &str = "fe 0c 8f 01 0001 0000 00 00 00000000";

pub fn server() -> ServerLogin {
    ServerLogin::new(Transport::RakNet, Verifier::self_signed())
}

pub fn bob(transport: Transport, version: Version) -> ClientLogin {
    ClientLogin::new(transport, version, Credentials::self_signed("Bob").unwrap())
}

fn alex() -> ClientLogin {
    ClientLogin::new(
        Transport::RakNet,
        Version::V2168,
        Credentials::online(text("tokens/online"), client_key()),
    )
}

/// Both ends of a finished login.
#[derive(Debug)]
pub struct Pair {
    pub server: Connection,
    pub client: Connection,
    pub player: Player,
    pub from_client: Vec<Bytes>,
}

pub fn log_in(mut server: ServerLogin, mut client: ClientLogin) -> Result<Pair, LoginError> {
    let (mut accepted, mut joined, mut from_client) = (None, None, Vec::new());
    while let Some(message) = client.poll_message() {
        accepted = server.receive(&message, now())?;
        from_client.push(message);
        while let Some(message) = server.poll_message() {
            joined = client.receive(&message, now())?;
        }
    }
    let (server, player) = accepted.unwrap();
    Ok(Pair { server, client: joined.unwrap(), player, from_client })
}

pub fn assert_talks(Pair { server, client, .. }: &mut Pair) {
    let packets = vec![set_time(3); 200];
    assert_eq!(all(client.reader.read(&message(&mut server.writer, &packets)).unwrap()), packets);
    assert_eq!(all(server.reader.read(&message(&mut client.writer, &packets)).unwrap()), packets);
}

fn raw(packet: &impl EncodePacket) -> RawPacket {
    codec().to_raw(packet).unwrap()
}

pub fn stored(packets: &[RawPacket]) -> Vec<u8> {
    message(&mut writer(Compression::Stored), packets)
}

pub fn login_packet(protocol: i32, request: ConnectionRequest) -> RawPacket {
    raw(&Login::default().with_protocol(protocol).with_request(request))
}

fn good_login() -> RawPacket {
    login_packet(2168, request(2, "self_signed", "good"))
}

pub fn server_after_settings() -> ServerLogin {
    let mut server = server();
    server.receive(&hex(REQUEST), now()).unwrap();
    assert_eq!(server.poll_message(), Some(hex(SETTINGS)));
    server
}

pub fn client_after_login() -> ClientLogin {
    let mut client = alex();
    assert_eq!(client.poll_message(), Some(hex(REQUEST)));
    client.receive(&hex(SETTINGS), now()).unwrap();
    client.poll_message().unwrap();
    client
}

pub fn handshake(name: &str) -> RawPacket {
    raw(&ServerToClientHandshake::default().with_token(text(&format!("handshakes/{name}"))))
}

#[test]
fn every_version_logs_in_and_is_refined_by_the_game_version() {
    for &version in Version::ALL {
        let mut pair = log_in(server(), bob(Transport::RakNet, version)).unwrap();
        assert_eq!((pair.server.codec.version(), pair.client.codec.version()), (version, version));
        assert_eq!((pair.player.identity.display_name(), pair.player.identity.verified()), ("Bob", None));
        assert!(pair.server.reader.is_encrypted() && pair.client.reader.is_encrypted());
        assert_talks(&mut pair);
    }
}

#[test]
fn the_client_compresses_as_the_server_asks() {
    for (compression, marker) in
        [(Compression::Deflate, 0), (Compression::Snappy, 1), (Compression::Stored, 0xff)]
    {
        let server = server().with_compression(compression, 100);
        let mut pair = log_in(server, bob(Transport::RakNet, Version::V2207)).unwrap();
        assert_eq!(pair.from_client[1][..2], [0xfe, marker]);
        assert_talks(&mut pair);
    }
}

#[test]
fn nethernet_has_a_handshake_but_no_prefix_and_no_encryption() {
    let server = ServerLogin::new(Transport::NetherNet, Verifier::self_signed());
    let mut pair = log_in(server, bob(Transport::NetherNet, Version::V2168)).unwrap();
    assert_eq!((&pair.from_client[0], &pair.from_client[2]), (&hex(REQUEST).slice(1..), &hex("ff 01 04")));
    assert!(!pair.server.writer.is_encrypted());
    assert_talks(&mut pair);
}

#[test]
fn an_online_client_logs_in_verified() {
    let mut pair = log_in(ServerLogin::new(Transport::RakNet, online_verifier()), alex()).unwrap();
    assert_eq!(pair.player.identity.verified().unwrap().name(), "Alex");
    assert_eq!(pair.player.client_data.get("ThirdPartyName"), Some("Alex"));
    assert_talks(&mut pair);
}

#[test]
fn the_client_agrees_with_node_on_the_key_and_keeps_what_follows_the_status() {
    for salt in ["padded", "unpadded"] {
        let mut client = client_after_login();
        assert!(client.receive(&stored(&[handshake(salt)]), now()).unwrap().is_none());
        assert_eq!(client.poll_message().unwrap(), batches("from_client")[0]);
        let connection = client.receive(&batches("from_server")[0], now()).unwrap().unwrap();
        assert_eq!(all(connection.unread), [set_time(1)]);
        assert_refused(client.receive(&hex("fe ff"), now()), OutOfOrder, "after the login had ended");
    }
}

#[test]
fn a_server_may_skip_the_handshake() {
    let connection = client_after_login().receive(&hex("fe ff 05 02 00000000"), now()).unwrap().unwrap();
    assert!(!connection.reader.is_encrypted());
}

#[test]
fn an_account_is_believed_over_nethernet_only_with_the_key_of_its_offer() {
    let server = || ServerLogin::new(Transport::NetherNet, online_verifier());
    let credentials = Credentials::online(text("tokens/online"), client_key());
    let client = || ClientLogin::new(Transport::NetherNet, Version::V2168, credentials.clone());
    assert_refused(log_in(server(), client()), WrongKey, "may be a replay, unless `with_client_key`");
    let pair = log_in(server().with_client_key(client_key().public_key()), client()).unwrap();
    assert!(pair.player.identity.verified().is_some());
}

#[test]
fn a_big_skin_is_accepted_and_a_proxy_passes_it_on_unchanged() {
    let letters = |len| String::from_iter(noise(len).iter().map(|byte| char::from(b'A' + byte % 26)));
    let data = ClientData::from_json(r#"{"Unknown": [1.10, {"b":1, "a":2}]}"#)
        .unwrap()
        .with("SkinData", letters(700_000))
        .with("AnimatedImageData", json!([{ "Image": letters(699_052) }]))
        .with("SkinGeometryData", letters(360_000));
    let stored = || server().with_compression(Compression::Stored, 0);
    let first =
        log_in(stored(), bob(Transport::RakNet, Version::V2193).with_client_data(data.clone())).unwrap();
    assert!(first.from_client[1].len() > 2_200_000);
    assert!(data.keys().all(|key| first.player.client_data.get_json(key) == data.get_json(key)));

    let proxy = bob(Transport::RakNet, Version::V2193).with_client_data(first.player.client_data.clone());
    let second = log_in(stored(), proxy).unwrap();
    assert_eq!(second.player.client_data, first.player.client_data);
    assert_eq!(second.player.client_data.get_json("Unknown"), Some(r#"[1.10, {"b":1, "a":2}]"#));
}

#[test]
fn an_unsupported_version_is_told_which_side_is_out_of_date() {
    let next = Version::ALL.last().unwrap().protocol().cast_signed() + 1;
    for (protocol, status) in [(-1, 1), (944, 1), (2192, 1), (next, 2), (i32::MAX, 2)] {
        let mut server = server();
        let result = server.receive(&hex(&format!("fe 06 c1 01 {protocol:08x}")), now());
        assert_refused(
            result,
            Unsupported,
            &format!("protocol {protocol}; the server takes 2168 (1.26.40), "),
        );
        assert_eq!(server.poll_message(), Some(hex(&format!("fe 05 02 {status:08x}"))));
        assert_eq!(server.poll_message(), None);
    }
    for (version, status) in [(Version::V2193, "ClientOutdated"), (Version::V2225, "ServerOutdated")] {
        let (mut server, mut client) =
            (server().with_versions([Version::V2207]), bob(Transport::RakNet, version));
        assert_refused(server.receive(&client.poll_message().unwrap(), now()), Unsupported, "takes 2207");
        assert_refused(client.receive(&server.poll_message().unwrap(), now()), Refused, status);
    }
}

#[test]
fn a_server_refuses_a_packet_out_of_order() {
    let confirm = raw(&ClientToServerHandshake::default());
    assert_refused(
        server().receive(&hex("fe 01 04"), now()),
        OutOfOrder,
        "expected RequestNetworkSettings, found ClientToServerHandshake",
    );
    assert_refused(
        server().receive(&hex(&format!("{REQUEST} 02 0a 00")), now()),
        OutOfOrder,
        "the packet id 10 follows",
    );
    for (packets, cause) in [
        (vec![confirm.clone()], "expected Login, found ClientToServerHandshake"),
        (vec![RawPacket::new(193, hex("00000878"))], "expected Login, found RequestNetworkSettings"),
        (vec![RawPacket::new(1000, vec![])], "found the packet id 1000"),
        // This would finish a replayed login without the key.
        (vec![good_login(), confirm], "Login must be alone in its batch"),
    ] {
        let mut server = server_after_settings();
        assert_refused(server.receive(&stored(&packets), now()), OutOfOrder, cause);
        assert_refused(
            server.receive(&stored(&[good_login()]), now()),
            OutOfOrder,
            "after the login had ended",
        );
    }
}

#[test]
fn a_server_refuses_an_altered_handshake() {
    let (mut server, mut client) = (server_after_settings(), client_after_login());
    server.receive(&stored(&[good_login()]), now()).unwrap();
    client.receive(&server.poll_message().unwrap(), now()).unwrap();
    // Whoever knows a batch's text can turn the cipher's output into another, but not its checksum.
    let mut altered = client.poll_message().unwrap().to_vec();
    altered[3] ^= 4 ^ 10;
    assert_refused(server.receive(&altered, now()), BadChecksum, "encrypted batch 0");
    assert_refused(client.receive(&server.poll_message().unwrap(), now()), Refused, "The login was refused.");
}

#[test]
fn a_replayed_login_does_not_finish() {
    let online = || ServerLogin::new(Transport::RakNet, online_verifier());
    let recorded = log_in(online(), alex()).unwrap().from_client;
    for last in [recorded[2].clone(), hex("fe ff 01 04 0000000000000000")] {
        let mut server = online();
        assert!(recorded[..2].iter().all(|message| server.receive(message, now()).unwrap().is_none()));
        assert_refused(server.receive(&last, now()), BadChecksum, "encrypted batch 0");
    }
}

#[test]
fn a_refused_login_is_answered_with_a_disconnect() {
    for (packet, kind, cause) in [
        (login_packet(2168, request(2, "self_signed", "by_stranger")), BadSignature, "the client data"),
        (login_packet(2169, request(2, "self_signed", "good")), Malformed, "protocol 2169, after 2168"),
        (RawPacket::new(1, hex("00000878 05")), Malformed, "Login.request"),
    ] {
        let mut server = server_after_settings();
        assert_refused(server.receive(&stored(&[packet]), now()), kind, cause);
        let answer = batch::split(&server.poll_message().unwrap(), BatchLimits::client()).unwrap();
        let answer: Vec<Packet> = answer.decode(&codec()).map(Result::unwrap).collect();
        assert_eq!(answer, [Disconnect::new("The login was refused.").into()]);
    }
}

#[test]
fn the_batch_limits_hold_during_a_login() {
    assert_refused(server().receive(&[0xfe; 1026], now()), LimitExceeded, "limit of 1024");
    let small = server().with_limits(BatchLimits::server().with_size(5000));
    assert_refused(log_in(small, bob(Transport::RakNet, Version::V2207)), LimitExceeded, "limit of 5000");
    let small = bob(Transport::RakNet, Version::V2207).with_limits(BatchLimits::client().with_size(100));
    assert_refused(log_in(server(), small), LimitExceeded, "limit of 100");
}

#[test]
fn a_client_refuses_what_is_out_of_order_or_badly_signed() {
    assert_refused(
        alex().receive(&hex("fe 02 0a 00"), now()),
        OutOfOrder,
        "expected NetworkSettings, found the packet id 10",
    );
    assert_refused(alex().receive(&hex("fe 05 02 00000000"), now()), OutOfOrder, "LoginSuccess");
    assert_refused(
        alex().receive(&hex("fe 0c 8f 01 0001 0700 00 00 00000000"), now()),
        Unsupported,
        "Other(7)",
    );
    for (packets, kind, cause) in [
        (vec![handshake("by_stranger")], BadSignature, "the server's handshake: the signature"),
        (vec![handshake("none")], WrongAlgorithm, r#""none""#),
        (vec![handshake("padded"), RawPacket::new(2, vec![0; 4])], OutOfOrder, "PlayStatus follows"),
        (vec![RawPacket::new(2, hex("00000003"))], OutOfOrder, "PlayerSpawn"),
        (
            vec![RawPacket::new(143, vec![])],
            OutOfOrder,
            "expected ServerToClientHandshake, found NetworkSettings",
        ),
        (vec![raw(&Disconnect::new("Full\n"))], Refused, r#""Full\n""#),
    ] {
        assert_refused(client_after_login().receive(&stored(&packets), now()), kind, cause);
    }
}

#[test]
fn debug_output_has_no_key_and_no_token() {
    let credentials = Credentials::online(text("tokens/online"), client_key());
    let secrets = format!("{:?} {:?} {:?} {credentials:?}", key(), client_key(), client_key().public_key());
    assert_eq!(secrets, "Key { .. } KeyPair { .. } PublicKey { .. } Credentials { online: true, .. }");

    let mut waiting = server_after_settings();
    waiting.receive(&stored(&[good_login()]), now()).unwrap();
    let pair = log_in(ServerLogin::new(Transport::RakNet, online_verifier()), alex()).unwrap();
    let (request, verifier) = (request(0, "online", "good"), online_verifier());
    let printed = format!(
        "{waiting:?} {:?} {:?} {:?} {:?} {request:?} {verifier:?}",
        alex(),
        pair.server,
        pair.client,
        pair.player
    );
    // Bytes would print as a list, and a key or a token as a long word.
    let longest_word = printed.split([' ', '(']).map(str::len).max().unwrap();
    assert!(!printed.contains('[') && longest_word < 40, "{printed}");
}

#[test]
fn errors_print_their_cause_once_and_keep_it_typed() {
    use std::error::Error as _;

    use bedrock_packets::ErrorKind;
    use bedrock_packets::batch::BatchErrorKind;

    let refusal = |message| server().receive(&hex(message), now()).unwrap_err();
    let no_prefix = refusal("00");
    let cause = no_prefix.batch_error().unwrap();
    assert_eq!((cause.kind(), cause.to_string()), (BatchErrorKind::Malformed, no_prefix.to_string()));
    assert!(no_prefix.source().is_none() && no_prefix.packet_error().is_none());
    for cut_short in ["fe 03 c1 01 00", "fe 09 c1"] {
        let error = refusal(cut_short);
        let cause = error.packet_error().unwrap();
        assert_eq!(cause.kind(), ErrorKind::UnexpectedEnd);
        assert!(error.source().is_none() && error.to_string().ends_with(&cause.to_string()));
    }

    let split = |message| batch::split(&hex(message), BatchLimits::server());
    for corrupt in ["fe 00 ff", "fe 01 05 00"] {
        assert!(split(corrupt).unwrap_err().source().is_none());
    }
    let empty = split("fe ff 00").unwrap().next().unwrap().unwrap_err();
    assert!(empty.source().is_none() && empty.to_string().ends_with(&empty.error().to_string()));

    let mut reader = crate::batch::reader();
    reader.enable_encryption(&batch::Key::from_bytes([7; 32]));
    let (first, later) = (reader.read(&[0xfe; 20]).unwrap_err(), reader.read(&[0xfe; 20]).unwrap_err());
    assert!(later.source().is_none() && later.to_string().ends_with(&first.to_string()));
}
