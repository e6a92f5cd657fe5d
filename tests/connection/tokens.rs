//! Connection requests, with tokens that Node signed.

use std::time::Duration;

use bedrock_packets::Version;
use bedrock_packets::connection::ConnectionRequest;
use bedrock_packets::login::LoginErrorKind::{self, *};
use bedrock_packets::login::{
    ClientData, Credentials, Identity, KeyPair, KeySet, LoginError, Player, PublicKey, Verifier,
};
use serde_json::json;
use wire_tests::{heap, hex};

use crate::oracle::{ORACLE, client_key, now, online_verifier, text};

pub const ONLINE: u8 = 0;
pub const GUEST: u8 = 1;
pub const SELF_SIGNED: u8 = 2;

pub fn request(kind: u8, token: &str, client_data: &str) -> ConnectionRequest {
    let envelope = json!({ "AuthenticationType": kind, "Token": text(&format!("tokens/{token}")) });
    ConnectionRequest::default()
        .with_authentication(envelope.to_string())
        .with_client_data(text(&format!("client_data/{client_data}")))
}

/// Also checks that the error quotes no token, whose parts start with `eyJ`, and no key, which starts with `MHY`.
#[track_caller]
pub fn assert_refused<T: std::fmt::Debug>(result: Result<T, LoginError>, kind: LoginErrorKind, cause: &str) {
    let error = result.unwrap_err();
    let printed = format!("{error:?}");
    assert!(error.kind() == kind && printed.contains(cause), "{printed}");
    assert!(!printed.contains("eyJ") && !printed.contains("MHY"), "{printed}");
}

fn self_signed_as(player: Player) -> (String, String) {
    let Identity::SelfSigned(identity) = player.identity else { panic!("{player:?}") };
    (identity.claimed_name().to_owned(), identity.claimed_uuid().simple().to_string())
}

#[test]
fn an_online_token_gives_a_verified_identity() {
    for token in ["online", "two_audiences", "jwk"] {
        let player = online_verifier().verify(&request(ONLINE, token, "good"), now()).unwrap();
        let identity = player.identity.verified().unwrap();
        assert_eq!((identity.name(), identity.xuid()), ("Alex", "2535400000000001"));
        assert_eq!(identity.uuid().as_bytes()[..], hex(text("uuid")));
        assert_eq!(player.public_key.to_base64(), text("client_public_key"));
        assert_eq!(player.client_data.language_code().unwrap(), "en_GB");
        assert_eq!(player.client_data.get_json("FromTheFuture"), Some(r#"{"list":[1,2.5,null]}"#));
    }
}

#[test]
fn a_bad_online_token_is_refused_with_its_cause_and_never_taken_as_self_signed() {
    let lenient = online_verifier().with_self_signed(true).with_unchecked_online_tokens(true);
    for (token, kind, cause) in [
        ("other_signer", BadSignature, "the token: the signature isn't that of the issuer's key"),
        ("unknown_key", UnknownKey, r#"no key with the id "next""#),
        ("none", WrongAlgorithm, r#"the token: the algorithm is "none", where only RS256 is accepted"#),
        ("hs256", WrongAlgorithm, r#""HS256", where only RS256"#),
        ("es384", WrongAlgorithm, r#""ES384", where only RS256"#),
        ("critical", Malformed, "`crit`"),
        ("wrong_issuer", WrongIssuer, r#"the issuer is "https://other.example/""#),
        ("wrong_audience", WrongAudience, r#"the audience is "api://other""#),
        ("no_expiry", Malformed, "`exp` is missing"),
        ("no_xuid", Malformed, "`xid` is missing or empty"),
        ("jwk_of_p256", Malformed, "the token: `cpk`: not a public P-384 key as a JSON Web Key"),
        ("jwk_off_the_curve", Malformed, "`cpk`: not a public P-384 key"),
        ("jwk_with_no_y", Malformed, "`cpk`: `y` is missing"),
    ] {
        assert_refused(online_verifier().verify(&request(ONLINE, token, "good"), now()), kind, cause);
        assert_refused(lenient.verify(&request(ONLINE, token, "good"), now()), kind, cause);
    }
}

#[test]
fn a_wrong_issuer_is_shown_beside_the_right_one() {
    const GAME: &str = "https://authorization.franchise.minecraft-services.net/";
    let verify = |issuer: &str| {
        let keys = KeySet::from_jwks(&ORACLE["key_set"].to_string()).unwrap();
        Verifier::online(issuer, keys).verify(&request(ONLINE, "game_issuer", "good"), now())
    };
    verify(GAME).unwrap();
    assert!(include_str!("../../bedrock-packets/docs/connections.md").contains(&format!(r#""{GAME}""#)));

    let (host, slash) = (GAME.trim_end_matches('/'), ": they differ only in the last slash");
    for (issuer, shown) in [
        (host.to_owned(), format!(r#""{host}"{slash}"#)),
        (format!("{GAME}/"), format!(r#""{GAME}/"{slash}"#)),
        (format!("{GAME}\n"), format!(r#""{GAME}\n""#)),
        (String::new(), r#""""#.to_owned()),
    ] {
        let error = verify(&issuer).unwrap_err();
        assert_eq!(error.kind(), WrongIssuer);
        assert_eq!(error.to_string(), format!(r#"the token: the issuer is "{GAME}", not {shown}"#));
    }
}

#[test]
fn claims_cannot_be_moved_under_another_signature() {
    let (signed, _) = text("tokens/online").rsplit_once('.').unwrap();
    for signature in [text("tokens/wrong_audience").rsplit_once('.').unwrap().1, "", "AAAA"] {
        let envelope = json!({ "AuthenticationType": 0, "Token": format!("{signed}.{signature}") });
        let forged = request(ONLINE, "online", "good").with_authentication(envelope.to_string());
        assert_refused(online_verifier().verify(&forged, now()), BadSignature, "the token");
    }
}

#[test]
fn an_online_token_is_valid_for_its_time_and_the_leeway() {
    let (request, seconds) = (request(ONLINE, "online", "good"), Duration::from_secs);
    let verify = |time| online_verifier().verify(&request, time);
    verify(now() + seconds(1059)).unwrap();
    assert_refused(
        verify(now() + seconds(1060)),
        Expired,
        "expired at Unix time 1800001000, and now is 1800001060",
    );
    verify(now() - seconds(160)).unwrap();
    assert_refused(verify(now() - seconds(161)), NotYetValid, "valid from Unix time 1799999900");
    let exact = online_verifier().with_leeway(Duration::ZERO);
    assert_refused(exact.verify(&request, now() + seconds(1000)), Expired, "expired");
}

#[test]
fn a_server_must_opt_in_to_self_signed_logins() {
    for token in ["self_signed", "self_signed_leguuid", "self_signed_jwk"] {
        let request = request(SELF_SIGNED, token, "good");
        assert_refused(online_verifier().verify(&request, now()), NotAllowed, "self-signed");
        for verifier in [Verifier::self_signed(), online_verifier().with_self_signed(true)] {
            let (name, uuid) = self_signed_as(verifier.verify(&request, now()).unwrap());
            assert_eq!((name.as_str(), uuid.as_str()), ("Steve", "0102030405060708090a0b0c0d0e0f10"));
        }
    }
}

#[test]
fn a_self_signed_token_with_online_claims_is_not_verified() {
    let player =
        online_verifier().with_self_signed(true).verify(&request(SELF_SIGNED, "es384", "good"), now());
    assert_eq!(player.unwrap().identity.verified(), None);
}

#[test]
fn a_server_with_no_keys_must_opt_in_to_online_tokens() {
    let verifier = Verifier::self_signed();
    assert_refused(verifier.verify(&request(ONLINE, "online", "good"), now()), NotAllowed, "no key set");
    let verifier = verifier.with_unchecked_online_tokens(true);
    let player = verifier.verify(&request(ONLINE, "online", "good"), now()).unwrap();
    assert_eq!(self_signed_as(player), ("Alex".to_owned(), text("uuid").to_owned()));
    assert_refused(
        verifier.verify(&request(ONLINE, "online", "by_stranger"), now()),
        BadSignature,
        "client data",
    );
}

#[test]
fn a_bad_self_signed_token_is_refused_with_its_cause() {
    for (kind, token, expected, cause) in [
        (
            SELF_SIGNED,
            "self_signed_by_stranger",
            BadSignature,
            "the token: the signature isn't that of its `cpk`",
        ),
        (SELF_SIGNED, "none", WrongAlgorithm, r#""none", where only ES384"#),
        (SELF_SIGNED, "online", WrongAlgorithm, r#""RS256", where only ES384"#),
        (GUEST, "self_signed", NotAllowed, "the authentication type 1"),
    ] {
        assert_refused(Verifier::self_signed().verify(&request(kind, token, "good"), now()), expected, cause);
    }
}

#[test]
fn bad_client_data_is_refused_with_its_cause() {
    let verifier = online_verifier().with_self_signed(true);
    for (kind, token) in [(ONLINE, "online"), (SELF_SIGNED, "self_signed")] {
        for (data, expected, cause) in [
            ("by_stranger", BadSignature, "the client data: the signature isn't that of the token's `cpk`"),
            ("none", WrongAlgorithm, r#"the client data: the algorithm is "none""#),
            ("repeated_key", Malformed, r#"the key "GameVersion" is repeated"#),
        ] {
            assert_refused(verifier.verify(&request(kind, token, data), now()), expected, cause);
        }
    }
}

#[test]
fn client_data_that_is_not_utf8_reads_lossily() {
    let player = online_verifier().verify(&request(ONLINE, "online", "not_utf8"), now()).unwrap();
    assert_eq!(player.client_data.get("DeviceModel"), Some("a?b"));
}

#[test]
fn a_malformed_request_is_refused_with_its_cause() {
    let with_token = |token| json!({ "AuthenticationType": 2, "Token": token }).to_string();
    for (envelope, cause) in [
        (String::new(), "the connection request: not a JSON object"),
        (json!(text("tokens/online")).to_string(), "not a JSON object"),
        (r#"{"AuthenticationType":2}"#.to_owned(), "`Token` is missing"),
        (json!({ "AuthenticationType": text("tokens/online") }).to_string(), "isn't an integer"),
        (with_token(""), "the token: not three parts"),
        (with_token("a.b.c.d"), "not three parts"),
        (with_token("!.."), "its header: not base64url"),
        (with_token("e30.."), "`alg` is missing"),
    ] {
        let request = ConnectionRequest::default().with_authentication(envelope);
        assert_refused(Verifier::self_signed().verify(&request, now()), Malformed, cause);
    }
}

#[test]
fn each_part_of_a_request_has_a_limit() {
    let request = request(ONLINE, "online", "good");
    let refusal = |len| format!("of {len} bytes exceeds the size limit of 100");
    let verifier = online_verifier().with_token_limit(100);
    assert_refused(verifier.verify(&request, now()), LimitExceeded, &refusal(request.authentication.len()));
    let verifier = online_verifier().with_client_data_limit(100);
    assert_refused(verifier.verify(&request, now()), LimitExceeded, &refusal(request.client_data.len()));

    let keys: Vec<String> = (0..1025).map(|index| format!(r#""{index}":0"#)).collect();
    let many_keys = ClientData::from_json(&format!("{{{}}}", keys.join(",")));
    assert_refused(many_keys, LimitExceeded, "1025 keys exceed the key limit of 1024");
}

#[test]
fn hostile_client_data_allocates_at_most_four_times_its_size() {
    let credentials = Credentials::self_signed("Bob").unwrap();
    let count = 100_000;
    for json in [
        format!(r#"{{"a":[{}0]}}"#, "0,".repeat(count)),
        format!(r#"{{"a":[{}0]}}"#, r#"{"":0},"#.repeat(count)),
        format!(r#"{{"a":{}{}}}"#, "[".repeat(count), "]".repeat(count)),
    ] {
        let request =
            credentials.sign(&ClientData::from_json(&json).unwrap(), Version::V2207, now()).unwrap();
        let (player, usage) = heap::measure(|| Verifier::self_signed().verify(&request, now()).unwrap());
        assert_eq!(player.client_data.get_json("a"), Some(&json[5..json.len() - 1]));
        assert!(usage.peak <= request.client_data.len() * 4, "{usage:?}");
    }
}

#[test]
fn a_key_that_cannot_be_used_is_skipped() {
    let good = ORACLE["key_set"]["keys"].as_array().unwrap();
    let mut nameless = good.iter().find(|key| key["kty"] == "RSA").unwrap().clone();
    nameless.as_object_mut().unwrap().remove("kid");
    let keys = [&[nameless, ORACLE["weak_key_set"]["keys"][0].clone(), json!({})], &good[..]].concat();
    let keys = KeySet::from_jwks(&json!({ "keys": keys }).to_string()).unwrap();
    let verifier = Verifier::online("https://authorization.franchise.minecraft-services.net/", keys);
    assert!(
        verifier
            .verify(&request(ONLINE, "game_issuer", "good"), now())
            .unwrap()
            .identity
            .verified()
            .is_some()
    );
}

#[test]
fn bad_keys_are_refused() {
    assert_refused(
        KeySet::from_jwks(&ORACLE["weak_key_set"].to_string()),
        Malformed,
        "key 0: it has 1024 bits",
    );
    assert_refused(KeySet::from_jwks(r#"{"keys":[]}"#), Malformed, "no key for RS256");
    let empty = r#"{"keys":[{"kty":"RSA","kid":"a","n":"","e":""}]}"#;
    assert_refused(KeySet::from_jwks(empty), Malformed, "0 bits");
    assert_refused(KeyPair::from_pkcs8_der(&hex(text("client_key"))[1..]), Malformed, "PKCS #8");

    let mut off_the_curve = text("client_public_key").to_owned();
    assert_eq!(PublicKey::from_base64(&off_the_curve), Ok(client_key().public_key()));
    off_the_curve.replace_range(120..128, "AAAAAAAA");
    assert_refused(PublicKey::from_base64(&off_the_curve), Malformed, "not a public P-384 key");
}
