//! Keys, tokens and batches from Node's crypto and zlib. `data/make.js` makes them.

use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use bedrock_packets::batch::Key;
use bedrock_packets::login::{KeyPair, KeySet, Verifier};
use bytes::Bytes;
use serde_json::Value;
use wire_tests::hex;

pub static ORACLE: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("data/oracle.json")).unwrap());

/// The string at a path such as `tokens/online`.
pub fn text(path: &str) -> &'static str {
    ORACLE.pointer(&format!("/{path}")).and_then(Value::as_str).unwrap_or_else(|| panic!("no {path}"))
}

/// The messages of one direction of a connection, encrypted with [`key`].
pub fn batches(name: &str) -> Vec<Bytes> {
    ORACLE["batches"][name].as_array().unwrap().iter().map(|batch| hex(batch.as_str().unwrap())).collect()
}

pub fn key() -> Key {
    Key::from_bytes(hex(text("key"))[..].try_into().unwrap())
}

pub fn client_key() -> KeyPair {
    KeyPair::from_pkcs8_der(&hex(text("client_key"))).unwrap()
}

/// The online tokens are valid from 100 seconds before this until 1,000 after it.
pub fn now() -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(ORACLE["now"].as_u64().unwrap())
}

pub fn online_verifier() -> Verifier {
    Verifier::online(text("issuer"), KeySet::from_jwks(&ORACLE["key_set"].to_string()).unwrap())
}
