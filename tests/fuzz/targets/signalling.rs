//! What a stranger can send before a login. The first byte chooses the parser.

#![no_main]

use std::sync::LazyLock;
use std::time::SystemTime;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bedrock_net::fuzzing;
use bedrock_packets::login::{Credentials, PublicKey, Verifier};

static CREDENTIALS: LazyLock<Credentials> = LazyLock::new(|| Credentials::self_signed("A").unwrap());

/// Passes on what was read. An error must be safe to print.
fn accepted<T>(result: Result<T, impl ToString>) -> Option<T> {
    result.map_err(|error| assert!(!error.to_string().contains(char::is_control))).ok()
}

fn verify(sdp: &str) -> Option<PublicKey> {
    accepted(PublicKey::from_answer(sdp));
    accepted(Verifier::self_signed().verify_offer(sdp, SystemTime::UNIX_EPOCH)).flatten()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, input @ ..] = data else { return };
    let text = String::from_utf8_lossy(input);
    match choice % 8 {
        0 => {
            assert!(verify(&text).is_none());
            if let Some(answer) = accepted(fuzzing::answer(&text)) {
                // The answer is signed next, and an offer must not get a fingerprint of its own into it.
                assert_eq!(answer.lines().filter(|line| line.starts_with("a=fingerprint:")).count(), 1);
                assert!(
                    answer
                        .lines()
                        .all(|line| !line.starts_with("a=candidate:") || line.contains("127.0.0.1 19132"))
                );
                // Signing is slow under the sanitizer.
                if *choice == 8 {
                    let signed = accepted(CREDENTIALS.sign_offer(&text, SystemTime::UNIX_EPOCH));
                    assert!(signed.is_none_or(|signed| verify(&signed).is_some()));
                }
            }
        }
        1 => _ = accepted(fuzzing::accept_answer(&text)),
        2 => assert!(
            verify(&format!("a=identity:{}\na=fingerprint:sha-256 AB", STANDARD.encode(input))).is_none()
        ),
        3 => {
            if let Some(json) = accepted(fuzzing::status(input)) {
                assert_eq!(fuzzing::status(json.as_bytes()).unwrap(), json);
            }
        }
        4 => _ = accepted(fuzzing::pong(input)),
        5 => {
            if let Some(address) = accepted(fuzzing::address(&text)) {
                assert_eq!(fuzzing::address(&address).unwrap(), address);
            }
        }
        6 => {
            let messages = input.split(|byte| *byte == 0xff).map(<[u8]>::to_vec).collect();
            for batch in accepted(fuzzing::join(messages, 255)).unwrap_or_default() {
                let segments = fuzzing::split(&batch, (*choice).into()).unwrap();
                assert_eq!(fuzzing::join(segments, 255).unwrap(), [batch]);
            }
        }
        _ => _ = fuzzing::addressee(input),
    }
});
