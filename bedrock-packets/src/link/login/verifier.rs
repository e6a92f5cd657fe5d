//! Which logins a server believes.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::error::{LoginError, LoginErrorKind, Result};
use super::jwt::{self, ES384, Jwt, RS256};
use super::object::Object;
use super::{
    AUDIENCE, ClientData, Identity, KeySet, ONLINE, Player, PublicKey, SELF_SIGNED, SelfSignedIdentity,
    VerifiedIdentity,
};
use crate::connection::ConnectionRequest;
use crate::types::quote::Quoted;

/// Checks connection requests. It is cheap to clone.
///
/// Each kind of token has one algorithm, RS256 online and ES384 otherwise, and an online token that fails a check
/// is never taken for a self-signed one.
#[derive(Clone, Debug)]
pub struct Verifier {
    issuer: Option<Issuer>,
    allows_self_signed: bool,
    allows_unchecked_online: bool,
    leeway: Duration,
    token_limit: usize,
    client_data_limit: usize,
}

#[derive(Clone, Debug)]
struct Issuer {
    name: Arc<str>,
    keys: KeySet,
}

impl Verifier {
    /// Takes only online tokens that one of the keys signed, and whose `iss` is exactly `issuer`.
    #[must_use]
    pub fn online(issuer: &str, keys: KeySet) -> Self {
        Self::new(Some(Issuer { name: issuer.into(), keys }))
    }

    /// Takes only self-signed logins, with which anyone can join under any name.
    #[must_use]
    pub fn self_signed() -> Self {
        Self::new(None).with_self_signed(true)
    }

    fn new(issuer: Option<Issuer>) -> Self {
        Self {
            issuer,
            allows_self_signed: false,
            allows_unchecked_online: false,
            leeway: Duration::from_secs(60),
            token_limit: 64 << 10,
            client_data_limit: 8 << 20,
        }
    }

    /// Whether self-signed logins are taken.
    #[must_use]
    pub fn with_self_signed(self, allowed: bool) -> Self {
        Self { allows_self_signed: allowed, ..self }
    }

    /// Whether a verifier from [`self_signed`](Self::self_signed), which has no keys to check online tokens with,
    /// takes them unchecked as [`Identity::SelfSigned`]. That lets in players who are signed in. It changes
    /// nothing for a verifier with keys.
    #[must_use]
    pub fn with_unchecked_online_tokens(self, allowed: bool) -> Self {
        Self { allows_unchecked_online: allowed, ..self }
    }

    /// Sets by how much the issuer's clock and the caller's may differ. The default is a minute.
    #[must_use]
    pub fn with_leeway(self, leeway: Duration) -> Self {
        Self { leeway, ..self }
    }

    /// Sets the most bytes in the request's first string, which holds the token. The default is 64 KiB.
    #[must_use]
    pub fn with_token_limit(self, bytes: usize) -> Self {
        Self { token_limit: bytes, ..self }
    }

    /// Sets the most bytes in the request's client data, as it is sent. The default is 8 MiB. Checking a request
    /// allocates at most four times its size.
    #[must_use]
    pub fn with_client_data_limit(self, bytes: usize) -> Self {
        Self { client_data_limit: bytes, ..self }
    }

    /// Checks the token, and that the key in it signed the client data.
    ///
    /// This alone doesn't show that the sender has that key, since a request can be replayed. The handshake that
    /// follows in a [`ServerLogin`](super::ServerLogin) does.
    ///
    /// # Errors
    ///
    /// If the request is malformed, too large, of a kind that isn't allowed, or fails a check.
    pub fn verify(&self, request: &ConnectionRequest, now: SystemTime) -> Result<Player> {
        let (kind, token) = self
            .open_envelope(&request.authentication)
            .map_err(|error| error.within("the connection request"))?;
        let (identity, public_key) =
            self.check_token(kind, &token, now).map_err(|error| error.within("the token"))?;
        let client_data = self
            .check_client_data(&request.client_data, &public_key)
            .map_err(|error| error.within("the client data"))?;
        Ok(Player { identity, client_data, public_key })
    }

    /// The `Certificate` beside the token is a dummy or an older form of it, and is never read.
    fn open_envelope(&self, json: &str) -> Result<(i64, String)> {
        jwt::check_size("a first string", json.len(), self.token_limit)?;
        let envelope = Object::parse(json)?;
        Ok((envelope.required("AuthenticationType", "an integer")?, envelope.string("Token")?))
    }

    fn check_token(&self, kind: i64, token: &str, now: SystemTime) -> Result<(Identity, PublicKey)> {
        let not_allowed = |what: &str| Err(LoginError::new(LoginErrorKind::NotAllowed, what));
        match (kind, &self.issuer) {
            (ONLINE, Some(issuer)) => {
                let token = Jwt::parse(token, RS256)?;
                issuer.keys.verify(&token)?;
                let claims = token.claims()?;
                check_parties(&claims, &issuer.name)?;
                self.check_times(&claims, now)?;
                Ok((Identity::Verified(VerifiedIdentity::from_claims(&claims)?), client_key(&claims)?))
            }
            (ONLINE, None) if self.allows_self_signed && self.allows_unchecked_online => {
                let claims = Jwt::parse(token, RS256)?.claims()?;
                Ok((Identity::SelfSigned(SelfSignedIdentity::from_claims(&claims)?), client_key(&claims)?))
            }
            (ONLINE, None) => not_allowed("it is an online token, and there is no key set to check it with"),
            // Its times and its audience are the client's own word, so they prove nothing.
            (SELF_SIGNED, _) if self.allows_self_signed => {
                let token = Jwt::parse(token, ES384)?;
                let claims = token.claims()?;
                let key = client_key(&claims)?;
                token.verify("its `cpk`", &key)?;
                Ok((Identity::SelfSigned(SelfSignedIdentity::from_claims(&claims)?), key))
            }
            (SELF_SIGNED, _) => not_allowed("it is self-signed, which isn't allowed"),
            _ => not_allowed(&format!(
                "the authentication type {kind} is neither online (0) nor self-signed (2)"
            )),
        }
    }

    fn check_times(&self, claims: &Object, now: SystemTime) -> Result<()> {
        let (now, leeway) = (super::unix_time(now).as_secs_f64(), self.leeway.as_secs_f64());
        let expiry: f64 = claims.required("exp", "a number")?;
        if now >= expiry + leeway {
            let message = format_args!("it expired at Unix time {expiry:.0}, and now is {now:.0}");
            return Err(LoginError::new(LoginErrorKind::Expired, message));
        }
        match claims.optional::<f64>("nbf", "a number")? {
            Some(start) if now + leeway < start => {
                let message = format_args!("it is valid from Unix time {start:.0}, and now is {now:.0}");
                Err(LoginError::new(LoginErrorKind::NotYetValid, message))
            }
            _ => Ok(()),
        }
    }

    fn check_client_data(&self, token: &str, key: &PublicKey) -> Result<ClientData> {
        jwt::check_size("a token", token.len(), self.client_data_limit)?;
        let token = Jwt::parse(token, ES384)?;
        token.verify("the token's `cpk`", key)?;
        token.claims().map(ClientData)
    }
}

fn check_parties(claims: &Object, issuer: &str) -> Result<()> {
    let found = claims.string("iss")?;
    if found != issuer {
        let message = format_args!("the issuer is {}, not {issuer:?}", Quoted::short(&found));
        return Err(LoginError::new(LoginErrorKind::WrongIssuer, message));
    }
    let audiences = claims.string("aud").map(|one| vec![one]);
    let audiences = audiences.or_else(|_| claims.required("aud", "a string or a list of them"))?;
    if !audiences.iter().any(|audience| audience == AUDIENCE) {
        let found = audiences.join(", ");
        let message = format_args!("the audience is {}, not {AUDIENCE:?}", Quoted::short(&found));
        return Err(LoginError::new(LoginErrorKind::WrongAudience, message));
    }
    Ok(())
}

fn client_key(claims: &Object) -> Result<PublicKey> {
    PublicKey::from_base64(&claims.string("cpk")?).map_err(|error| error.within("`cpk`"))
}
