//! Keeps the keys for which a server trusts its proxy out of a player's client data.

use std::collections::BTreeSet;

use super::ClientData;
use super::error::{LoginError, Result};
use super::object::Object;
use crate::types::quote::Quoted;

/// In lower case. None is in a key of the game's client data, and each is in some proxy's, as in `ViaProxyAuthToken`.
const PROXY_WORDS: [&str; 7] = ["auth", "forward", "proxy", "remote", "secret", "waterdog", "xuid"];

/// Takes the keys that only a proxy sets out of the data of the player with this name.
pub(super) fn take(data: &mut ClientData, name: &str) -> Result<ClientData> {
    let is_another_name = data.get::<String>("ThirdPartyName").is_none_or(|claimed| claimed != name);
    let (taken, kept) = std::mem::take(&mut data.0.0).into_iter().partition(|(key, _)| {
        // A server that doesn't check accounts may call the player by `ThirdPartyName`.
        is_of_a_proxy(key) || is_another_name && key.eq_ignore_ascii_case("ThirdPartyName")
    });
    data.0.0 = kept;

    // Go's JSON reader ignores a key's case, so a server could believe another value than its proxy has checked.
    let mut seen = BTreeSet::new();
    if let Some(key) = data.keys().find(|key| !seen.insert(key.to_ascii_lowercase())) {
        let key = Quoted::short(key);
        return Err(LoginError::malformed(format_args!("the key {key} is repeated in another letter case")));
    }
    Ok(ClientData(Object(taken)))
}

/// The game's keys are short, and only ASCII letters and digits. That also rules out the letters, such as `ſ`, that
/// some JSON readers take for ASCII ones.
fn is_of_a_proxy(key: &str) -> bool {
    if key.len() > 64 || !key.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return true;
    }
    let key = key.to_ascii_lowercase();
    PROXY_WORDS.iter().any(|word| key.contains(word)) || key.ends_with("ip") || key.ends_with("ipaddress")
}
