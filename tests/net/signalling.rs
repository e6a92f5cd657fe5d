//! The listener's HTTP, and the identities of offers.

use std::time::SystemTime;

use bedrock_net::{ErrorKind, Listener, ServerStatus};
use bedrock_packets::Version;
use bedrock_packets::login::{KeyPair, LoginErrorKind, PublicKey};
use bedrock_packets::world::GameMode;
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use wire_net_tests::Conditions;

use crate::mock_peer::{Offer, Peer, idle_offer};
use crate::support::*;

fn line<'a>(sdp: &'a str, start: &str) -> &'a str {
    sdp.lines().find(|line| line.starts_with(start)).unwrap()
}

/// The address and port of each candidate.
fn candidates(sdp: &str) -> Vec<String> {
    let lines = sdp.lines().filter(|line| line.starts_with("a=candidate:"));
    let mut found: Vec<_> = lines.map(|line| line.split(' ').collect::<Vec<_>>()[4..6].join(":")).collect();
    found.sort();
    found
}

#[tokio::test]
async fn the_status_is_json_and_counts_the_players() {
    let status =
        ServerStatus::default().with_name("A \"quoted\"\r\n</name>").with_level("Höhle").with_players(10);
    let status = status.with_version(Version::V2193).with_max_players(20).with_game_mode(GameMode::Adventure);
    let mut host = Host::new(anyone().with_status(status.clone())).await;
    let (server, client, _) = host.join(bob()).await;
    assert_eq!(client.codec().version(), Version::V2193);

    let reply = request(host.address, "GET /v1/join?version=1.26.60 HTTP/1.1\r\n\r\n").await;
    assert!(reply.status == 200 && reply.head.contains("content-type: application/json"), "{reply:?}");
    let expected = json!({
        "name": "A \"quoted\"\r\n</name>", "level": "Höhle", "version": "1.26.50", "protocol": 2193,
        "players": 11, "maxPlayers": 20, "gameType": 2,
    });
    assert_eq!(serde_json::from_str::<Value>(&reply.body).unwrap(), expected);

    server.close("").await.unwrap();
    host.listener.set_status(status.clone().with_name("Renamed"));
    assert_eq!(bedrock_net::ping(host.address).await.unwrap().status, status.with_name("Renamed"));
}

#[tokio::test]
async fn other_requests_are_not_found_or_bad() {
    let mut host = Host::new(anyone()).await;
    for start in ["GET /", "GET /v1/joined", "POST /v1/joined/7", "DELETE /v1/join/7"] {
        assert_eq!(request(host.address, &format!("{start} HTTP/1.1\r\n\r\n")).await.status, 404, "{start}");
        assert_error(
            &host.refusal().await,
            ErrorKind::Malformed,
            &format!("nothing is served for {start:?}"),
        );
    }
    assert_eq!(request(host.address, "no HTTP\r\n\r\n").await.status, 400);
    assert_error(&host.refusal().await, ErrorKind::Malformed, "the request");
}

#[tokio::test]
async fn tls_is_refused_with_its_own_alert() {
    let host = Host::new(anyone()).await;
    let (mut stream, mut reply) = (TcpStream::connect(host.address).await.unwrap(), Vec::new());
    stream.write_all(&[&[0x16, 0x03, 0x01, 0x07, 0x00][..], &[1; 0x700]].concat()).await.unwrap();
    soon(stream.read_to_end(&mut reply)).await.unwrap();
    assert_eq!(reply, [0x15, 0x03, 0x01, 0x00, 0x02, 0x02, 0x28]);

    // rustls takes it for one.
    assert_fails(bob().connect(format!("https://{}", host.address)).await, ErrorKind::Io, "HandshakeFailure");
}

#[tokio::test]
async fn a_posted_candidate_gets_an_empty_reply() {
    let host = Host::new(anyone()).await;
    let reply = post(host.address, "candidate:1 1 udp 1 127.0.0.1 9 typ host").await;
    assert_eq!((reply.status, &*reply.body), (200, ""));
}

#[tokio::test]
async fn an_answer_is_signed_with_the_servers_key() {
    let key = KeyPair::generate().unwrap();
    let host = Host::new(anyone().with_key(key.clone())).await;
    let answer = post(host.address, &idle_offer().await).await.body;
    assert_eq!(PublicKey::from_answer(&answer).unwrap(), Some(key.public_key()));
    assert_eq!(host.listener.public_key(), key.public_key());
    for wanted in ["a=setup:active", "a=ice-lite", "a=max-message-size:262144"] {
        assert!(answer.lines().any(|line| line == wanted), "{answer}");
    }
}

#[tokio::test]
async fn an_offer_with_no_identity_is_refused() {
    let mut host = Host::new(anyone()).await;
    let error = host.refuses(&Offer::new().await.sdp, 401).await;
    assert_error(&error, ErrorKind::NoIdentity, "the offer has no identity");
}

#[tokio::test]
async fn an_identity_cannot_be_moved_to_another_certificate() {
    let mut host = Host::new(anyone()).await;
    let (victim, thief) = (idle_offer().await, Offer::new().await.sdp);
    let (signed, own) = (line(&victim, "a=fingerprint:"), line(&thief, "a=fingerprint:"));
    for forged in [victim.replace(signed, own), victim.replace(signed, &format!("{own}\r\n{signed}"))] {
        let error = host.refuses(&forged, 403).await;
        assert_eq!(error.login().unwrap().kind(), LoginErrorKind::BadSignature);
        assert_error(
            &error,
            ErrorKind::Login,
            "the offer's identity: its fingerprints: the signature isn't that of",
        );
    }
    for hidden in [format!("a=x\r{own}"), format!(" {own}"), own.to_uppercase(), own.replace(' ', "\t")] {
        let error = host.refuses(&victim.replace(signed, &format!("{hidden}\r\n{signed}")), 403).await;
        assert_error(&error, ErrorKind::Login, "a fingerprint that isn't a well-formed line");
    }
}

#[tokio::test]
async fn a_malformed_identity_is_refused_with_its_cause() {
    let mut host = Host::new(anyone()).await;
    let offer = idle_offer().await;
    let identity = line(&offer, "a=identity:");
    for (replacement, cause) in [
        ("a=identity:!", "not base64"),
        ("a=identity:W10=", "not a JSON object"),
        ("a=identity:e30=", "`assertion` is missing"),
        (&format!("{identity}\r\n{identity}"), "more than one"),
    ] {
        assert_error(
            &host.refuses(&offer.replace(identity, replacement), 403).await,
            ErrorKind::Login,
            cause,
        );
    }
}

#[tokio::test]
async fn a_malformed_offer_is_refused_with_its_cause() {
    let mut host = Host::new(anyone()).await;
    let offer = idle_offer().await;
    for (from, to, cause) in [
        ("m=application", "m=video", "where only data channels belong"),
        (
            "a=sctp-port",
            "m=application 9 UDP/DTLS/SCTP webrtc-datachannel\r\na=sctp-port",
            "only data channels",
        ),
        ("a=max-message-size:262144", "a=max-message-size:1", "isn't 1024 or more"),
        ("a=ice-ufrag", "a=other", "ice-ufrag"),
        ("s=-", "s=\x1b[2J", r#"the line "s=\u{1b}[2J" has a control character"#),
        ("v=0", "v=1", "the offer is malformed"),
    ] {
        assert_error(&host.refuses(&offer.replace(from, to), 400).await, ErrorKind::Malformed, cause);
    }
}

#[tokio::test]
async fn an_offer_may_have_bare_line_feeds_and_candidates_of_any_kind() {
    let mut host = Host::new(anyone()).await;
    let (offer, credentials) = (Offer::new().await, self_signed("Bob"));
    let sdp = offer.signed(&credentials);
    let sdp =
        sdp.replace(line(&sdp, "a=candidate:"), "a=candidate:1 1 udp 1 x.local 9 typ host").replace('\r', "");
    let _client = offer.connect(&post(host.address, &sdp).await.body).log_in(credentials).await.unwrap();
    assert_eq!(host.accept().await.1.identity.display_name(), "Bob");
}

#[tokio::test]
async fn a_login_under_another_key_than_the_offers_is_refused() {
    let mut host = Host::new(anyone()).await;
    let peer = Peer::connect(host.address, &self_signed("Thief")).await;
    assert_fails(
        peer.log_in(self_signed("Victim")).await.map(drop),
        ErrorKind::Refused,
        "The login was refused.",
    );
    let error = host.refusal().await;
    assert_eq!(error.login().unwrap().kind(), LoginErrorKind::WrongKey);
    assert_error(&error, ErrorKind::Login, "isn't the key of the offer");
}

#[tokio::test]
async fn a_replayed_offer_cannot_connect_with_another_certificate() {
    let mut host = Host::new(anyone()).await;
    let (victim, thief) = (Offer::new().await.sdp, Offer::new().await);
    // The thief's own ICE names, under the victim's fingerprint and the victim's signature of it.
    let sdp = thief.sdp.replace(line(&thief.sdp, "a=fingerprint:"), line(&victim, "a=fingerprint:"));
    let sdp = self_signed("Victim").sign_offer(&sdp, SystemTime::now()).unwrap();
    let _peer = thief.connect(&post(host.address, &sdp).await.body);
    assert_error(&host.refusal().await, ErrorKind::Malformed, "isn't the one that its identity has signed");
}

#[tokio::test]
async fn an_answer_names_the_address_that_was_reached_and_the_one_asked_for() {
    let host = Host::new(anyone()).await;
    let (offer, port) = (idle_offer().await, host.listener.game_addr().port());
    for (asked, extra) in [("192.0.2.7:25000", Some("192.0.2.7")), ("localhost", None), ("0.0.0.0:1", None)] {
        let answer = request(host.address, &posting(asked, &offer)).await.body;
        let expected = ["127.0.0.1"].into_iter().chain(extra).map(|ip| format!("{ip}:{port}"));
        assert_eq!(candidates(&answer), Vec::from_iter(expected));
    }
}

#[tokio::test]
async fn an_answer_has_the_addresses_of_the_name_that_was_typed() {
    let host = Host::at("127.0.0.2:0", anyone()).await;
    let answer = request(host.address, &posting("localhost:25000", &idle_offer().await)).await.body;
    let port = host.listener.game_addr().port();
    assert_eq!(candidates(&answer), [format!("127.0.0.1:{port}"), format!("127.0.0.2:{port}")]);
}

#[tokio::test]
async fn a_public_address_may_be_a_name() {
    let settings = anyone().with_public_addresses(["127.0.0.3:1".parse().unwrap()]);
    let host = Host::new(settings.with_public_names(["localhost", "localhost:25000"])).await;
    let mut found = candidates(&post(host.address, &idle_offer().await).await.body);
    found.retain(|address| !address.starts_with("::1"));
    assert_eq!(found, ["127.0.0.1:19132", "127.0.0.1:25000", "127.0.0.3:1"]);

    for (name, cause) in [("a b", r#"the address "a b" isn't"#), ("0.0.0.0", "cannot offer 0.0.0.0:19132")] {
        assert_fails(
            Listener::bind("127.0.0.1:0", anyone().with_public_names([name])).await,
            ErrorKind::Setting,
            cause,
        );
    }
}

#[tokio::test]
async fn a_narrowed_listener_shows_its_newest_version_unless_the_status_names_one() {
    let mut host = Host::new(anyone().with_login(|login| login.with_versions([Version::V2168]))).await;
    assert_eq!(host.join(bob()).await.1.protocol(), 2168);

    let mut by_field = ServerStatus::default();
    by_field.protocol = 2300;
    for (status, protocol) in [
        (ServerStatus::default().with_name("Renamed"), 2168),
        (ServerStatus::default().with_version(Version::V2225), 2225),
        (by_field, 2300),
    ] {
        host.listener.set_status(status);
        assert_eq!(bedrock_net::ping(host.address).await.unwrap().status.protocol, protocol);
    }
}

#[tokio::test]
async fn a_player_joins_through_a_public_address() {
    let (mut host, link) = Host::behind(Conditions::lossy(0), anyone()).await;
    let answer = post(host.address, &idle_offer().await).await.body;
    assert_eq!(candidates(&answer), [link.address().to_string()]);
    host.join(bob()).await;
    assert!(link.counts().0 > 10);

    let wildcard = anyone().with_public_addresses(["0.0.0.0:1".parse().unwrap()]);
    assert_fails(Listener::bind("127.0.0.1:0", wildcard).await, ErrorKind::Setting, "cannot offer 0.0.0.0:1");
}

#[tokio::test]
async fn a_closed_listener_frees_its_port_and_leaves_its_players() {
    let mut host = Host::new(anyone()).await;
    let taken = Listener::bind(host.address, anyone()).await;
    assert_fails(taken, ErrorKind::Io, &format!("cannot bind TCP {}", host.address));
    let (server, mut client, _) = host.join(bob()).await;

    host.listener.close().await;
    assert!(host.listener.accept().await.is_none());
    assert!(TcpStream::connect(host.address).await.is_err());
    drop(host);
    server.close("Still here").await.unwrap();
    assert_eq!(last_words(&mut client).await, "Still here");
}

#[tokio::test(flavor = "multi_thread")]
async fn the_ports_can_be_bound_again_as_soon_as_closing_returns() {
    let mut host = Host::new(anyone()).await;
    let (address, settings) =
        (host.address.to_string(), anyone().with_game_address(host.listener.game_addr()));
    for round in 0..21 {
        // With nobody, with a login that is under way, and with a player who leaves afterwards.
        let _pending =
            if round % 3 == 1 { Some(Peer::connect(host.address, &self_signed("Mute")).await) } else { None };
        let player = if round % 3 == 2 { Some(host.join(bob()).await) } else { None };
        soon(host.listener.close()).await;
        if let Some((server, _client, _)) = &player {
            server.close("Restarting").await.unwrap();
        }
        host = Host::at(&address, settings.clone()).await;
    }
}
