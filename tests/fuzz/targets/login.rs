//! The login request. The first byte chooses which layer the rest stands for, since a fuzzer gets past neither
//! base64 nor a signature.

#![no_main]

use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::time::SystemTime;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use bedrock_packets::Version;
use bedrock_packets::batch::Transport;
use bedrock_packets::connection::ConnectionRequest;
use bedrock_packets::login::{ClientData, ClientLogin, Credentials, ServerLogin, Verifier};
use wire_fuzz::within;

const NOW: SystemTime = SystemTime::UNIX_EPOCH;

static CREDENTIALS: LazyLock<Credentials> = LazyLock::new(|| Credentials::self_signed("Fuzz").unwrap());

fn verifier() -> Verifier {
    Verifier::self_signed().with_unchecked_online_tokens(true).with_guests(true)
}

/// The most that checking so many bytes may hold.
fn limit(len: usize) -> usize {
    (1 << 20) + 8 * len
}

/// No client data here is signed, so nothing may pass.
fn refuse(request: &ConnectionRequest) {
    let len = request.authentication.len() + request.client_data.len();
    assert!(within(limit(len), || verifier().verify(request, NOW)).is_err());
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, input @ ..] = data else { return };
    match choice & 3 {
        0 => drop(wire_core::from_slice(input).map(|request| refuse(&request))),
        // A header and claims, for any kind of token and for the client data.
        1 => {
            let parts: Vec<_> =
                input.splitn(3, |&byte| byte == b'\n').map(|part| URL_SAFE_NO_PAD.encode(part)).collect();
            let (kind, token) = (choice >> 2 & 3, parts.join("."));
            let envelope = format!(r#"{{"AuthenticationType":{kind},"Token":"{token}"}}"#);
            refuse(&ConnectionRequest::default().with_authentication(envelope).with_client_data(token));
        }
        2 => {
            let text = String::from_utf8_lossy(input);
            let Ok(client_data) = within(limit(text.len()), || ClientData::from_json(&text)) else { return };
            let json = client_data.to_json();
            assert_eq!(ClientData::from_json(&json).unwrap().to_json(), json);
            // Signing is slow, so it is done for few inputs.
            if *choice == 0xfe && input.len().is_multiple_of(64) {
                let request = CREDENTIALS.sign(&client_data, Version::V2207, NOW).unwrap();
                let verified = verifier().verify(&request, NOW);
                // Two keys that differ only in case are refused.
                let names: BTreeSet<_> = client_data.keys().map(str::to_ascii_lowercase).collect();
                if verified.is_err() && names.len() < client_data.keys().count() {
                    return;
                }
                let player = verified.unwrap();
                for key in client_data.keys() {
                    let sent = player.client_data.get_json(key).or(player.proxy_data.get_json(key));
                    assert_eq!(sent, client_data.get_json(key), "{key}");
                }
            }
        }
        // A server's first message, which may be a refusal.
        _ if choice & 8 != 0 => {
            let mut login = ClientLogin::new(Transport::RakNet, Version::V2207, CREDENTIALS.clone());
            match login.receive(input, NOW) {
                Ok(connection) => assert!(connection.is_none()),
                Err(error) => assert!(!error.to_string().contains(char::is_control)),
            }
        }
        // A client's messages, the second after a good first.
        _ => {
            let mut login = ServerLogin::new(Transport::RakNet, verifier());
            if choice & 4 != 0 {
                login.receive(&[0xfe, 6, 0xc1, 1, 0, 0, 0x08, 0x9f], NOW).unwrap();
            }
            assert!(!matches!(login.receive(input, NOW), Ok(Some(_))));
            while login.poll_message().is_some() {}
        }
    }
});
