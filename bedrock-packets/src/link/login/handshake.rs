//! The token of `ServerToClientHandshake`, from which both sides get the connection's key.

use std::sync::OnceLock;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_PAD_INDIFFERENT};
use serde_json::json;

use super::error::{LoginError, Result};
use super::jwt::{self, ES384, Jwt};
use super::{KeyPair, PublicKey, keys};
use crate::batch::Key;

const MAX_TOKEN: usize = 16 << 10;

/// The server's side: a token to send, from a key and a salt that are used once.
pub(super) fn offer(client: &PublicKey) -> Result<(String, Key)> {
    let (token, server, salt) = new_token()?;
    Ok((token, server.agree(client, &salt)?))
}

/// The server's side on a transport that does its own encryption. Nobody uses the key that comes from this token, so
/// one token serves every player, and the server needn't agree on a secret.
pub(super) fn offer_without_key() -> Result<&'static str> {
    static TOKEN: OnceLock<String> = OnceLock::new();

    if let Some(token) = TOKEN.get() {
        return Ok(token);
    }
    let (token, ..) = new_token()?;
    Ok(TOKEN.get_or_init(|| token))
}

fn new_token() -> Result<(String, KeyPair, [u8; 16])> {
    let (server, salt) = (KeyPair::generate()?, keys::random_bytes()?);
    let token = jwt::sign(&json!({ "salt": STANDARD.encode(salt) }).to_string(), &server)?;
    Ok((token, server, salt))
}

/// The client's side. The token names its own key, so it doesn't prove who the server is.
pub(super) fn accept(token: &str, client: &KeyPair) -> Result<Key> {
    jwt::check_size("a token", token.len(), MAX_TOKEN)?;
    let token = Jwt::parse(token, ES384)?;
    let server =
        PublicKey::from_base64(&token.header.string("x5u")?).map_err(|error| error.within("`x5u`"))?;
    token.verify("its `x5u`", &server)?;
    let salt = STANDARD_PAD_INDIFFERENT.decode(token.claims()?.string("salt")?);
    client.agree(&server, &salt.map_err(|_| LoginError::malformed("`salt` isn't base64"))?)
}
