//! What a client logs in with.

use std::fmt;
use std::net::SocketAddr;
use std::time::{Duration, SystemTime};

use serde_json::{Map, Value, json};
use uuid::Uuid;

use super::error::Result;
use super::identity::hashed_uuid;
use super::{
    AUDIENCE, ClientData, Forwarding, Identity, KeyPair, ONLINE, SELF_SIGNED, assertion, forwarding, jwt,
};
use crate::Version;
use crate::connection::ConnectionRequest;

/// How long before and after its signing a self-signed token is valid.
const VALIDITY: Duration = Duration::from_secs(3600);

/// What a client logs in with: a key, and a token that names it. Neither is ever printed.
#[derive(Clone)]
pub struct Credentials {
    pub(super) key: KeyPair,
    token: Token,
}

#[derive(Clone)]
enum Token {
    SelfSigned { name: String, uuid: Uuid },
    Forwarded { identity: Identity, address: Option<SocketAddr> },
    Online(String),
}

impl Credentials {
    /// For a server that takes anyone's word. The key is new, and the UUID follows from the name.
    ///
    /// The name is sent as it is. Servers commonly refuse one that isn't 1 to 15 letters, digits and spaces.
    ///
    /// # Errors
    ///
    /// If the operating system gives no random numbers.
    pub fn self_signed(name: &str) -> Result<Self> {
        Ok(Self::self_signed_as(name, hashed_uuid("OfflinePlayer:", name), KeyPair::generate()?))
    }

    /// As [`self_signed`](Self::self_signed), with a UUID and a key of your choice.
    #[must_use]
    pub fn self_signed_as(name: impl Into<String>, uuid: Uuid, key: KeyPair) -> Self {
        Self { key, token: Token::SelfSigned { name: name.into(), uuid } }
    }

    /// For a proxy, which logs in for the player at `address` under a key of its own.
    ///
    /// A server that [trusts that key](super::Verifier::behind_proxies) takes the player as the proxy did. To any other
    /// this is a self-signed login with the player's name and UUID, and with its XUID if it is verified.
    #[must_use]
    pub fn forwarded(identity: Identity, address: Option<SocketAddr>, proxy_key: KeyPair) -> Self {
        Self { key: proxy_key, token: Token::Forwarded { identity, address } }
    }

    /// A multiplayer token that the game's authorization service issued for the [public half](KeyPair::public_key)
    /// of `key`. bedrock-net's feature `sign-in` gets one.
    #[must_use]
    pub fn online(token: impl Into<String>, key: KeyPair) -> Self {
        Self { key, token: Token::Online(token.into()) }
    }

    /// Makes the connection request of a `Login`. Client data that lacks `GameVersion`, `ThirdPartyName`,
    /// `SelfSignedId`, `DeviceId` or `ClientRandomId` in any letter case gains it; everything else is sent as it is.
    ///
    /// # Errors
    ///
    /// If signing fails.
    pub fn sign(
        &self,
        client_data: &ClientData,
        version: Version,
        now: SystemTime,
    ) -> Result<ConnectionRequest> {
        let token = self.token(now)?;
        let mut owner = self.key.public_key().to_base64();
        let (kind, name) = match &self.token {
            Token::Online(_) => (ONLINE, online_claim(&token, "xname")),
            Token::SelfSigned { name, .. } => (SELF_SIGNED, name.clone()),
            Token::Forwarded { identity, .. } => {
                // All the players of a proxy have its key, and must not seem to share a device.
                owner += &identity.uuid().to_string();
                (SELF_SIGNED, identity.display_name().to_owned())
            }
        };
        let device = hashed_uuid("Device:", &owner);
        let mut client_data = client_data.clone();
        for (key, value) in [
            ("GameVersion", Value::from(version.game_version())),
            ("ThirdPartyName", name.into()),
            ("SelfSignedId", device.to_string().into()),
            ("DeviceId", device.simple().to_string().into()),
            ("ClientRandomId", device.as_fields().0.into()),
        ] {
            if !client_data.keys().any(|other| other.eq_ignore_ascii_case(key)) {
                client_data.insert(key, value);
            }
        }
        let envelope =
            json!({ "AuthenticationType": kind, "Certificate": r#"{"chain":[""]}"#, "Token": token });
        Ok(ConnectionRequest::default()
            .with_authentication(envelope.to_string())
            .with_client_data(jwt::sign(&client_data.to_json(), &self.key)?))
    }

    /// Adds the player's identity to the SDP of a NetherNet offer.
    ///
    /// # Errors
    ///
    /// If the SDP has no `a=fingerprint` line or no `m=` line.
    pub fn sign_offer(&self, sdp: &str, now: SystemTime) -> Result<String> {
        let token = self.token(now)?;
        let issuer = online_claim(&token, "iss");
        let domain = if issuer.is_empty() { assertion::SELF } else { &issuer };
        assertion::attach(sdp, &token, domain, &self.key)
    }

    fn token(&self, now: SystemTime) -> Result<String> {
        let claims = match &self.token {
            Token::Online(token) => return Ok(token.clone()),
            Token::SelfSigned { name, uuid } => self.claims(name, *uuid, now, VALIDITY),
            Token::Forwarded { identity, address } => {
                let mut claims =
                    self.claims(identity.display_name(), identity.uuid(), now, Forwarding::VALIDITY);
                claims.insert("xid".into(), identity.xuid().into());
                claims.insert(forwarding::CLAIM.into(), Forwarding::claim(*address)?);
                claims
            }
        };
        jwt::sign(&Value::Object(claims).to_string(), &self.key)
    }

    fn claims(&self, name: &str, uuid: Uuid, now: SystemTime, validity: Duration) -> Map<String, Value> {
        let (now, uuid) = (super::unix_time(now), uuid.to_string());
        // Stands in for the PlayFab id of an account, which is 64 bits in hex.
        let (playfab_id, _) = hashed_uuid("PlayFab:", &uuid).as_u64_pair();
        let claims = [
            ("aud", json!(AUDIENCE)),
            ("cpk", json!(self.key.public_key().to_base64())),
            ("exp", json!(now.saturating_add(validity).as_secs())),
            ("leguuid", json!(uuid)),
            ("mid", json!(format!("{playfab_id:016X}"))),
            ("nbf", json!(now.saturating_sub(validity).as_secs())),
            ("xid", json!("")),
            ("xname", json!(name)),
        ];
        claims.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
    }
}

/// A claim of an online token, or nothing. The token is the server's to judge, so one that cannot be read is no error.
fn online_claim(token: &str, claim: &str) -> String {
    jwt::Jwt::parse(token, jwt::RS256).and_then(|token| token.claims()?.string(claim)).unwrap_or_default()
}

impl fmt::Debug for Credentials {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Credentials")
            .field("online", &matches!(self.token, Token::Online(_)))
            .finish_non_exhaustive()
    }
}
