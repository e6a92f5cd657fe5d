//! Players who are signed out, and split-screen guests, with tokens that Node signed.

use std::time::Duration;

use bedrock_packets::Version;
use bedrock_packets::batch::Transport;
use bedrock_packets::login::LoginErrorKind::*;
use bedrock_packets::login::{ClientData, Credentials, Identity, SelfSignedIdentity, ServerLogin, Verifier};
use wire_tests::hex;

use crate::login::{REQUEST, login_packet, stored};
use crate::oracle::{now, online_verifier, text};
use crate::tokens::{GUEST, ONLINE, SELF_SIGNED, assert_refused, request};

fn keyless() -> Verifier {
    Verifier::self_signed().with_unchecked_online_tokens(true)
}

fn identity(verifier: &Verifier, kind: u8, token: &str, client_data: &str) -> Identity {
    verifier.verify(&request(kind, token, client_data), now()).unwrap().identity
}

#[track_caller]
fn guest(identity: Identity) -> SelfSignedIdentity {
    assert_eq!(identity.verified(), None);
    let name = identity.display_name().to_owned();
    let Identity::Guest(guest) = identity else { panic!("{identity:?}") };
    assert_eq!(guest.claimed_name(), name);
    guest
}

#[test]
fn signing_keeps_a_key_that_is_spelled_in_another_case() {
    for key in ["gameversion", "THIRDPARTYNAME", "SelfSignedID", "DeviceID", "clientRandomId"] {
        let data = ClientData::from_json("{}").unwrap().with(key, "own");
        let request = Credentials::self_signed("Kai").unwrap().sign(&data, Version::V2207, now()).unwrap();
        let player = Verifier::self_signed().verify(&request, now()).unwrap();
        assert_eq!(player.client_data.get(key).or(player.proxy_data.get(key)), Some("own"), "{key}");
    }
}

#[test]
fn a_token_with_no_name_takes_the_third_party_name() {
    for (kind, token, client_data, name) in [
        (SELF_SIGNED, "signed_out", "named", "Kai"),
        (ONLINE, "no_name", "named", "Kai"),
        (SELF_SIGNED, "self_signed", "named", "Steve"),
        (SELF_SIGNED, "signed_out", "good", ""),
        (SELF_SIGNED, "signed_out", "named_by_number", ""),
    ] {
        let identity = identity(&keyless(), kind, token, client_data);
        assert_eq!(identity.display_name(), name);
        assert!(matches!(identity, Identity::SelfSigned(claimed) if claimed.claimed_name() == name));
    }
}

#[test]
fn a_claimed_name_is_shown_short_and_plain() {
    let name = format!("§kA\nl\x1b{}", "😀".repeat(5000));
    let request =
        Credentials::self_signed(&name).unwrap().sign(&ClientData::default(), Version::V2168, now());
    let identity = keyless().verify(&request.unwrap(), now()).unwrap().identity;
    assert_eq!(identity.display_name(), format!("kAl{}", "😀".repeat(61)));
    assert!(matches!(identity, Identity::SelfSigned(claimed) if claimed.claimed_name() == name));
}

#[test]
fn a_verified_name_is_only_ever_that_of_the_token() {
    let verifier = online_verifier().with_self_signed(true).with_guests(true);
    for (token, name) in [("online", "Alex"), ("no_name", "")] {
        let identity = identity(&verifier, ONLINE, token, "named");
        assert_eq!((identity.display_name(), identity.verified().unwrap().name()), (name, name));
    }
}

#[test]
fn a_third_party_name_is_no_longer_than_a_token() {
    let data = ClientData::default().with("ThirdPartyName", "a".repeat(65_537));
    let verify = |name| {
        let request = Credentials::self_signed(name).unwrap().sign(&data, Version::V2193, now()).unwrap();
        keyless().verify(&request, now())
    };
    assert_refused(verify(""), LimitExceeded, "the client data: a `ThirdPartyName` of 65537 bytes exceeds");
    assert_eq!(verify("Bob").unwrap().identity.display_name(), "Bob");
}

#[test]
fn a_server_must_opt_in_to_guests() {
    for verifier in [online_verifier(), keyless()] {
        for (token, name) in
            [("self_signed", "Steve"), ("signed_out", "Kai"), ("key_only", "Kai"), ("online", "Alex")]
        {
            assert_refused(verifier.verify(&request(GUEST, token, "named"), now()), NotAllowed, "a guest");
            let guest = guest(identity(&verifier.clone().with_guests(true), GUEST, token, "named"));
            assert_eq!(guest.claimed_name(), name);
        }
    }
    let verifier = online_verifier().with_guests(true);
    assert_refused(
        verifier.verify(&request(SELF_SIGNED, "self_signed", "good"), now()),
        NotAllowed,
        "self-signed",
    );
    assert_refused(verifier.verify(&request(3, "self_signed", "good"), now()), NotAllowed, "type 3");
}

#[test]
fn an_online_token_with_no_account_is_that_of_a_guest() {
    for verifier in [online_verifier(), keyless()] {
        assert_refused(verifier.verify(&request(ONLINE, "no_account", "named"), now()), Malformed, "`xid`");
        let guest = guest(identity(&verifier.with_guests(true), ONLINE, "no_account", "named"));
        assert_eq!(guest.claimed_name(), "Kai");
    }
    let late = now() + Duration::from_secs(2000);
    let result = online_verifier().with_guests(true).verify(&request(ONLINE, "no_account", "named"), late);
    assert_refused(result, Expired, "expired");
}

#[test]
fn a_guest_is_not_given_the_uuid_of_its_host_or_of_another_guest() {
    let verifier = online_verifier().with_guests(true);
    let uuid = |token, client_data| guest(identity(&verifier, GUEST, token, client_data)).claimed_uuid();
    assert_eq!(uuid("self_signed", "good").to_string(), "01020304-0506-0708-090a-0b0c0d0e0f10");
    assert_ne!(uuid("online", "good").as_bytes()[..], hex(text("uuid")));
    assert_ne!(uuid("key_only", "good"), uuid("key_only", "named"));
    assert_eq!(uuid("key_only", "named"), uuid("key_only", "named"));
}

#[test]
fn a_bad_guest_is_refused_with_its_cause() {
    let verifier = online_verifier().with_guests(true);
    for (token, client_data, kind, cause) in [
        ("self_signed_by_stranger", "good", BadSignature, "the token: the signature isn't that of its `cpk`"),
        ("self_signed", "by_stranger", BadSignature, "the client data"),
        ("online", "by_stranger", BadSignature, "the client data"),
        ("critical", "good", Malformed, "`crit`"),
        ("none", "good", WrongAlgorithm, r#""none""#),
        ("hs256", "good", WrongAlgorithm, r#""HS256""#),
    ] {
        assert_refused(verifier.verify(&request(GUEST, token, client_data), now()), kind, cause);
    }
}

#[test]
fn a_guest_cannot_open_a_connection() {
    for (kind, token, expected, cause) in [
        (GUEST, "self_signed", NotAllowed, "only from a SubClientLogin"),
        (GUEST, "online", NotAllowed, "only from a SubClientLogin"),
        (ONLINE, "no_account", Malformed, "`xid` is missing"),
    ] {
        let mut server = ServerLogin::new(Transport::RakNet, online_verifier().with_guests(true));
        server.receive(&hex(REQUEST), now()).unwrap();
        let login = stored(&[login_packet(2168, request(kind, token, "good"))]);
        assert_refused(server.receive(&login, now()), expected, cause);
    }
}
