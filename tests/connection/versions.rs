//! How the two ends settle on a version, also for a protocol number that has none.

use bedrock_packets::batch::{self, BatchLimits, Transport};
use bedrock_packets::login::LoginErrorKind::*;
use bedrock_packets::login::{ClientData, ClientLogin, ServerLogin};
use bedrock_packets::{RawPacket, Version};
use serde_json::{Value, json};
use wire_tests::hex;

use crate::batch::all;
use crate::login::{Pair, SETTINGS, assert_talks, bob, log_in, login_packet, server, stored};
use crate::oracle::now;
use crate::tokens::{assert_refused, request};

/// RequestNetworkSettings at 2300.
const UNKNOWN_REQUEST: &str = "fe 06 c1 01 000008fc";

fn client(version: Version, game: impl Into<Value>) -> ClientLogin {
    bob(Transport::RakNet, version).with_client_data(ClientData::default().with("GameVersion", game))
}

fn tolerant_server() -> ServerLogin {
    server().with_alias(2300, Version::V2225)
}

#[track_caller]
fn assert_settled(pair: &Pair, protocol: u32, version: Version, game: &str) {
    for end in [&pair.server, &pair.client] {
        assert_eq!((end.protocol, end.codec.version()), (protocol, version));
    }
    assert_eq!(pair.player.client_data.game_version().unwrap(), game);
}

#[test]
fn both_ends_speak_the_version_that_was_asked_for_among_those_of_one_number() {
    // SetScore, which has one more byte in game 1.26.44.
    let score = "01 00 06 72656d6f7665 02 01 00";
    for (game, settled, body) in [
        ("1.26.44", Version::V2168_44, score.to_owned()),
        ("1.26.44.3", Version::V2168_44, score.to_owned()),
        ("1.26.41", Version::V2168, score.replace("02 01", "02")),
    ] {
        let other = if settled == Version::V2168 { "1.26.44" } else { "1.26.40" };
        for (given, sent) in [(game, game), (other, settled.game_version())] {
            let pair = log_in(server(), client(settled, given)).unwrap();
            assert_settled(&pair, 2168, settled, sent);
            let raw = RawPacket::new(108, hex(&body));
            let packet = pair.server.codec.decode_raw(&raw).unwrap();
            assert_eq!(pair.client.codec.to_raw(&packet).unwrap(), raw);
        }
    }
}

#[test]
fn another_game_version_is_replaced_only_where_it_would_choose_the_version() {
    for game in [json!("1.26.45"), json!("1.99.0"), json!(""), json!(44)] {
        for (version, own) in [(Version::V2168, "1.26.40"), (Version::V2168_44, "1.26.44")] {
            assert_settled(&log_in(server(), client(version, game.clone())).unwrap(), 2168, version, own);
        }
    }
    for game in ["1.26.44", "1.99.0"] {
        assert_settled(&log_in(server(), client(Version::V2193, game)).unwrap(), 2193, Version::V2193, game);
    }
}

#[test]
fn a_client_announces_its_number_in_both_packets() {
    let mut client = bob(Transport::RakNet, Version::V2225).with_protocol(1).with_protocol(2300);
    assert_eq!((client.poll_message(), client.poll_message()), (Some(hex(UNKNOWN_REQUEST)), None));
    // By now it is too late.
    let mut client = client.with_protocol(2301);
    client.receive(&hex(SETTINGS), now()).unwrap();
    let login = all(batch::split(&client.poll_message().unwrap(), BatchLimits::server()).unwrap()).remove(0);
    assert_eq!((login.id(), &login.body()[..4]), (1, &hex("000008fc")[..]));
}

#[test]
fn the_login_must_repeat_the_number_of_the_request() {
    let answer = |protocol| {
        let mut server = tolerant_server();
        server.receive(&hex(UNKNOWN_REQUEST), now()).unwrap();
        assert_eq!(server.poll_message(), Some(hex(SETTINGS)));
        server.receive(&stored(&[login_packet(protocol, request(2, "self_signed", "good"))]), now())
    };
    assert!(answer(2300).unwrap().is_none());
    assert_refused(answer(2225), Malformed, "Login has protocol 2225, after 2300 was agreed");
}

#[test]
fn a_proxy_passes_an_unknown_number_on() {
    let first = log_in(tolerant_server(), client(Version::V2225, "1.99.0").with_protocol(2300)).unwrap();
    assert_settled(&first, 2300, Version::V2225, "1.99.0");
    let proxy = || {
        bob(Transport::RakNet, first.server.codec.version())
            .with_protocol(first.server.protocol)
            .with_client_data(first.player.client_data.clone())
    };
    let mut second = log_in(tolerant_server(), proxy()).unwrap();
    assert_eq!(second.from_client[0], hex(UNKNOWN_REQUEST));
    assert_settled(&second, 2300, Version::V2225, "1.99.0");
    assert_talks(&mut second);
    assert_refused(log_in(server(), proxy()), Unsupported, "the client has protocol 2300");
}

#[test]
fn a_game_version_does_not_refine_an_alias() {
    for (version, game) in
        [(Version::V2168, "1.26.44"), (Version::V2168_44, "1.26.40"), (Version::V2168_44, "2.0")]
    {
        let pair = log_in(server().with_alias(2300, version), client(version, game).with_protocol(2300));
        assert_settled(&pair.unwrap(), 2300, version, game);
    }
}

#[test]
fn an_alias_yields_to_a_later_one_and_to_a_version_with_that_number() {
    let server = || tolerant_server().with_alias(2300, Version::V2207).with_alias(2193, Version::V2169);
    for (server, protocol, version) in [
        (server(), 2300, Version::V2207),
        (server(), 2193, Version::V2193),
        (server().with_versions([Version::V2168]), 2193, Version::V2169),
        (server().with_alias(u32::MAX, Version::V2169), u32::MAX, Version::V2169),
    ] {
        let pair = log_in(server, bob(Transport::RakNet, version).with_protocol(protocol)).unwrap();
        assert_settled(&pair, protocol, version, version.game_version());
    }
}

#[test]
fn an_alias_counts_in_which_side_is_out_of_date() {
    for (protocol, status) in [(2299, 1), (2301, 2)] {
        let mut server = tolerant_server().with_versions([Version::V2193]);
        let result = server.receive(&hex(&format!("fe 06 c1 01 {protocol:08x}")), now());
        assert_refused(result, Unsupported, "the server takes 2193 (1.26.50), 2300 as 2225 (1.26.60)");
        assert_eq!(server.poll_message(), Some(hex(&format!("fe 05 02 {status:08x}"))));
    }
}
