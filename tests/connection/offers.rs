//! The identities in NetherNet's offers and answers, read here with plain base64 and JSON.

use std::time::UNIX_EPOCH;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use bedrock_packets::login::Credentials;
use serde_json::Value;

use crate::oracle::{client_key, now, text};

const SDP: &str =
    "v=0\r\na=fingerprint:sha-256 AB:CD\r\nm=application 9 UDP/DTLS/SCTP webrtc-datachannel\r\n";

fn identity(sdp: &str) -> Value {
    let line = sdp.lines().find_map(|line| line.strip_prefix("a=identity:")).unwrap();
    serde_json::from_slice(&STANDARD.decode(line).unwrap()).unwrap()
}

#[test]
fn the_domain_of_an_offer_is_its_issuer_or_self() {
    for (credentials, domain) in [
        (Credentials::self_signed("Bob").unwrap(), "self"),
        (
            Credentials::online(text("tokens/game_issuer"), client_key()),
            "https://authorization.franchise.minecraft-services.net/",
        ),
    ] {
        assert_eq!(identity(&credentials.sign_offer(SDP, now()).unwrap())["idp"]["domain"], domain);
    }
}

#[test]
fn the_token_of_an_answer_is_valid_by_a_clock_that_is_months_off() {
    let identity = identity(&client_key().sign_answer(SDP, now()).unwrap());
    let assertion: Value = serde_json::from_str(identity["assertion"].as_str().unwrap()).unwrap();
    let claims = assertion["token"].as_str().unwrap().split('.').nth(1).unwrap();
    let claims: Value = serde_json::from_slice(&URL_SAFE_NO_PAD.decode(claims).unwrap()).unwrap();

    // go-nethernet refuses a token that was issued in the future, as well as one that has expired.
    let (now, months) = (now().duration_since(UNIX_EPOCH).unwrap().as_secs(), 180 * 24 * 3600);
    assert!(claims["iat"].as_u64().unwrap() < now - months, "{claims}");
    assert!(claims["exp"].as_u64().unwrap() > now + months, "{claims}");
}
