//! What a proxy tells a server about its player, in a token under the proxy's own key.

use std::net::SocketAddr;
use std::time::Duration;

use serde_json::{Value, json};

use super::error::{LoginError, Result};
use super::keys::random_bytes;
use super::object::Object;

/// The claim that marks a token as forwarded. The token's other claims are those of any self-signed one.
pub(super) const CLAIM: &str = "forwarded";

/// What a proxy that the server trusts says of a player, beside who it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forwarding {
    /// Where the player is, unless the proxy's transport doesn't know.
    pub address: Option<SocketAddr>,
    /// A random number that is new in each token, by which a server can tell an offer that it has had before.
    pub nonce: u128,
}

impl Forwarding {
    /// How long before and after its signing a forwarded token is valid.
    pub const VALIDITY: Duration = Duration::from_secs(300);

    pub(super) fn claim(address: Option<SocketAddr>) -> Result<Value> {
        let nonce = format!("{:032x}", u128::from_le_bytes(random_bytes()?));
        Ok(json!({ "address": address.map(|address| address.to_string()), "nonce": nonce }))
    }

    pub(super) fn from_claims(claims: &Object) -> Result<Self> {
        let missing = || LoginError::malformed("it has a proxy's key, but forwards no player");
        let claim = Object::parse(claims.0.get(CLAIM).ok_or_else(missing)?.get())?;
        let nonce = u128::from_str_radix(&claim.string("nonce")?, 16);
        Ok(Self {
            address: claim.optional("address", "an IP address and a port")?,
            nonce: nonce.map_err(|_| LoginError::malformed("`nonce` isn't a number in hex"))?,
        })
    }
}
