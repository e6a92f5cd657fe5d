//! Which logins a server believes.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::assertion::Assertion;
use super::error::{LoginError, LoginErrorKind, Result};
use super::jwt::{self, ES384, Jwt, RS256};
use super::object::Object;
use super::proxy_keys;
use super::{
    AUDIENCE, ClientData, Forwarding, GUEST, Identity, KeySet, ONLINE, Player, PublicKey, SELF_SIGNED,
    SelfSignedIdentity, VerifiedIdentity,
};
use crate::connection::ConnectionRequest;
use crate::types::quote::Quoted;

/// Checks connection requests. It is cheap to clone.
///
/// An online token must be RS256 and a self-signed one ES384, and an online token that fails a check is never taken
/// for a self-signed one.
#[derive(Clone, Debug)]
pub struct Verifier {
    issuer: Option<Issuer>,
    proxies: Option<Arc<[PublicKey]>>,
    allows_self_signed: bool,
    allows_unchecked_online: bool,
    allows_guests: bool,
    leeway: Duration,
    token_limit: usize,
    client_data_limit: usize,
}

#[derive(Clone, Debug)]
struct Issuer {
    name: Arc<str>,
    keys: KeySet,
}

/// Which [`Identity`] a token that has passed its checks stands for.
#[derive(Clone, Copy)]
enum Standing {
    Verified,
    SelfSigned,
    Guest,
}

impl Verifier {
    /// Takes only online tokens that one of the keys signed, and whose `iss` is exactly `issuer`.
    ///
    /// The game's issuer is `https://authorization.franchise.minecraft-services.net/`, with its last slash.
    #[must_use]
    pub fn online(issuer: &str, keys: KeySet) -> Self {
        Self::new(Some(Issuer { name: issuer.into(), keys }))
    }

    /// Takes only self-signed logins, with which anyone can join under any name.
    #[must_use]
    pub fn self_signed() -> Self {
        Self::new(None).with_self_signed(true)
    }

    /// Takes only the players that a proxy with one of these keys [forwards](super::Credentials::forwarded). One whom the
    /// proxy verified is [`Identity::Verified`]. Any other is refused, unless
    /// [self-signed players are taken](Self::with_self_signed).
    #[must_use]
    pub fn behind_proxies(keys: impl IntoIterator<Item = PublicKey>) -> Self {
        Self { proxies: Some(keys.into_iter().collect()), ..Self::new(None) }
    }

    fn new(issuer: Option<Issuer>) -> Self {
        Self {
            issuer,
            proxies: None,
            allows_self_signed: false,
            allows_unchecked_online: false,
            allows_guests: false,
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

    /// Whether [`verify`](Self::verify) takes split-screen guests, as [`Identity::Guest`]. A guest's request has the
    /// authentication type 1, or an online token with no XUID.
    ///
    /// Nobody vouches for a guest, so any player who has joined can add one under any name and UUID. A
    /// [`ServerLogin`](super::ServerLogin) ignores this setting: a guest joins by `SubClientLogin`, on its host's
    /// connection.
    #[must_use]
    pub fn with_guests(self, allowed: bool) -> Self {
        Self { allows_guests: allowed, ..self }
    }

    /// Sets by how much the issuer's clock and the caller's may differ. The default is a minute.
    #[must_use]
    pub fn with_leeway(self, leeway: Duration) -> Self {
        Self { leeway, ..self }
    }

    /// Sets the most bytes in the request's first string, which holds the token, in an offer's identity, and in
    /// a name that is taken from the client data. The default is 64 KiB.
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
        let in_token = |error: LoginError| error.within("the token");
        let in_client_data = |error: LoginError| error.within("the client data");
        let (standing, claims) = self.check_token(kind, &token, now).map_err(in_token)?;
        let public_key = PublicKey::from_claims(&claims).map_err(in_token)?;
        let mut client_data =
            self.check_client_data(&request.client_data, &public_key).map_err(in_client_data)?;
        let name = || match claims.filled_string("xname").map_err(in_token)? {
            Some(name) => Ok(name),
            None => self.third_party_name(&client_data).map_err(in_client_data),
        };
        let identity = match standing {
            Standing::Verified => VerifiedIdentity::from_claims(&claims).map(Identity::Verified),
            Standing::SelfSigned => {
                SelfSignedIdentity::from_claims(&claims, name()?).map(Identity::SelfSigned)
            }
            Standing::Guest => {
                SelfSignedIdentity::of_guest(&claims, name()?, &public_key).map(Identity::Guest)
            }
        };
        let identity = identity.map_err(in_token)?;
        let proxy_data =
            proxy_keys::take(&mut client_data, identity.display_name()).map_err(in_client_data)?;
        let forwarding = self.forwarding(&claims).map_err(in_token)?;
        Ok(Player { identity, client_data, proxy_data, public_key, forwarding })
    }

    /// Checks the identity in the SDP of a NetherNet offer, and gives its key, or `None` if it has no identity.
    ///
    /// The token must pass as in a login, and its key must have signed the SDP's fingerprints. Whoever then completes
    /// the DTLS handshake has that key, so give it to
    /// [`ServerLogin::with_client_key`](super::ServerLogin::with_client_key).
    ///
    /// # Errors
    ///
    /// If the identity is malformed, too large, of a kind that isn't allowed, or fails a check.
    pub fn verify_offer(&self, sdp: &str, now: SystemTime) -> Result<Option<PublicKey>> {
        Ok(self.verify_forwarded_offer(sdp, now)?.map(|(key, _)| key))
    }

    /// As [`verify_offer`](Self::verify_offer). A verifier [behind proxies](Self::behind_proxies) also gives what the
    /// proxy says of the player, so that a server can apply its bounds before it answers.
    ///
    /// # Errors
    ///
    /// If the identity is malformed, too large, of a kind that isn't allowed, or fails a check.
    pub fn verify_forwarded_offer(
        &self,
        sdp: &str,
        now: SystemTime,
    ) -> Result<Option<(PublicKey, Option<Forwarding>)>> {
        let in_token = |error: LoginError| error.within("its token");
        let check = |assertion: Assertion| {
            // An offer has no `AuthenticationType`.
            let kind = if Jwt::parse(&assertion.token, RS256).is_ok() { ONLINE } else { SELF_SIGNED };
            let (_, claims) = self.check_token(kind, &assertion.token, now).map_err(in_token)?;
            Ok((assertion.signer(&claims)?, self.forwarding(&claims).map_err(in_token)?))
        };
        Assertion::find(sdp, self.token_limit)
            .and_then(|assertion| assertion.map(check).transpose())
            .map_err(|error| error.within("the offer's identity"))
    }

    /// The `Certificate` beside the token is a dummy or an older form of it, and is never read.
    fn open_envelope(&self, json: &str) -> Result<(i64, String)> {
        jwt::check_size("a first string", json.len(), self.token_limit)?;
        let envelope = Object::parse(json)?;
        Ok((envelope.required("AuthenticationType", "an integer")?, envelope.string("Token")?))
    }

    fn check_token(&self, kind: i64, token: &str, now: SystemTime) -> Result<(Standing, Object)> {
        if let Some(proxies) = &self.proxies {
            return self.check_forwarded(kind, token, proxies, now);
        }
        match (kind, &self.issuer) {
            (ONLINE, Some(issuer)) => {
                let token = Jwt::parse(token, RS256)?;
                issuer.keys.verify(&token)?;
                let claims = token.claims()?;
                check_parties(&claims, &issuer.name)?;
                self.check_times(&claims, now)?;
                self.unless_guest(Standing::Verified, claims)
            }
            (ONLINE, None) if self.allows_self_signed && self.allows_unchecked_online => {
                self.unless_guest(Standing::SelfSigned, Jwt::parse(token, RS256)?.claims()?)
            }
            (ONLINE, None) => not_allowed("it is an online token, and there is no key set to check it with"),
            (SELF_SIGNED, _) if self.allows_self_signed => {
                Ok((Standing::SelfSigned, check_self_signed(token)?))
            }
            (SELF_SIGNED, _) => not_allowed("it is self-signed, which isn't allowed"),
            (GUEST, _) if self.allows_guests => Ok((Standing::Guest, check_guest(token)?)),
            (GUEST, _) => not_allowed(
                "the authentication type 1 is that of a guest, who is taken only from a SubClientLogin and only \
                 if guests are allowed",
            ),
            _ => not_allowed(&format!(
                "the authentication type {kind} isn't online (0), guest (1) or self-signed (2)"
            )),
        }
    }

    /// Whoever logs in must then show that it has the token's key, so a token that was overheard is of no use.
    fn check_forwarded(
        &self,
        kind: i64,
        token: &str,
        proxies: &[PublicKey],
        now: SystemTime,
    ) -> Result<(Standing, Object)> {
        const AROUND: &str = "it isn't from a trusted proxy, and players must join through one";

        if kind != SELF_SIGNED {
            return not_allowed(AROUND);
        }
        let token = Jwt::parse(token, ES384)?;
        let claims = token.claims()?;
        let key = PublicKey::from_claims(&claims)?;
        if !proxies.contains(&key) {
            return not_allowed(AROUND);
        }
        token.verify("the proxy", &key)?;
        self.check_times(&claims, now)?;
        match claims.filled_string("xid")? {
            Some(_) => Ok((Standing::Verified, claims)),
            None if self.allows_self_signed => Ok((Standing::SelfSigned, claims)),
            None => not_allowed("the proxy's player is self-signed, which isn't allowed"),
        }
    }

    fn forwarding(&self, claims: &Object) -> Result<Option<Forwarding>> {
        self.proxies.as_ref().map(|_| Forwarding::from_claims(claims)).transpose()
    }

    /// A console can send its guest with an online token that names no account.
    fn unless_guest(&self, standing: Standing, claims: Object) -> Result<(Standing, Object)> {
        let is_guest = self.allows_guests && claims.filled_string("xid")?.is_none();
        Ok((if is_guest { Standing::Guest } else { standing }, claims))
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

    fn third_party_name(&self, client_data: &ClientData) -> Result<String> {
        let name: String = client_data.get("ThirdPartyName").unwrap_or_default();
        jwt::check_size("a `ThirdPartyName`", name.len(), self.token_limit)?;
        Ok(name)
    }
}

fn not_allowed<T>(what: &str) -> Result<T> {
    Err(LoginError::new(LoginErrorKind::NotAllowed, what))
}

/// A guest may sign its own token, so the issuer's signature on one would add nothing, and isn't checked.
fn check_guest(token: &str) -> Result<Object> {
    match Jwt::parse(token, RS256) {
        Err(error) if error.kind() == LoginErrorKind::WrongAlgorithm => check_self_signed(token),
        online => online?.claims(),
    }
}

/// Its times and its audience are the client's own word, so they prove nothing.
pub(super) fn check_self_signed(token: &str) -> Result<Object> {
    let token = Jwt::parse(token, ES384)?;
    let claims = token.claims()?;
    token.verify("its `cpk`", &PublicKey::from_claims(&claims)?)?;
    Ok(claims)
}

fn check_parties(claims: &Object, issuer: &str) -> Result<()> {
    let found = claims.string("iss")?;
    if found != issuer {
        let is_near = found.strip_suffix('/') == Some(issuer) || issuer.strip_suffix('/') == Some(&found);
        let hint = if is_near { ": they differ only in the last slash" } else { "" };
        let message = format_args!("the issuer is {}, not {issuer:?}{hint}", Quoted::short(&found));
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
