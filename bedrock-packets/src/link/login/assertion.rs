//! The `a=identity` line of NetherNet's offers and answers, which ties a key to the certificate of a WebRTC connection.

use std::time::SystemTime;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_PAD_INDIFFERENT, URL_SAFE_NO_PAD};
use serde_json::json;

use super::error::{LoginError, Result};
use super::jwt::{self, ES384, Jwt};
use super::object::Object;
use super::verifier::check_self_signed;
use super::{KeyPair, PublicKey};

/// The domain of an identity whose token is self-signed.
pub(super) const SELF: &str = "self";

const IDENTITY: &str = "a=identity:";
const FINGERPRINT: &str = "a=fingerprint:";

/// In seconds: how long before and after its signing a server's token is valid. A client judges that by its own clock,
/// which may be far off. The token only names a key, so it is of no use to anyone who lacks that key.
const VALIDITY: u64 = 365 * 24 * 3600;
const MAX_ANSWER_IDENTITY: usize = 64 << 10;

/// A token, and a signature over an SDP's fingerprints by the key that the token names.
pub(super) struct Assertion {
    pub(super) token: String,
    /// A JWS with its payload put back.
    signed_fingerprints: String,
}

impl Assertion {
    /// The identity in an SDP, if it has one. Nothing is verified yet.
    pub(super) fn find(sdp: &str, limit: usize) -> Result<Option<Self>> {
        let mut lines = sdp.lines().filter_map(|line| line.strip_prefix(IDENTITY));
        let Some(value) = lines.next() else { return Ok(None) };
        if lines.next().is_some() {
            return Err(LoginError::malformed("there is more than one"));
        }
        jwt::check_size("a line", value.len(), limit)?;
        let json = STANDARD_PAD_INDIFFERENT.decode(value).map_err(|_| LoginError::malformed("not base64"))?;
        let assertion = Object::parse_lossy(json)?.string("assertion")?;
        let assertion = Object::parse(&assertion).map_err(|error| error.within("`assertion`"))?;
        let detached = assertion.string("fingerprints")?;
        let (header, signature) = detached.split_once("..").ok_or_else(|| {
            LoginError::malformed("`fingerprints` isn't a header, two dots and a signature")
        })?;
        let signed_fingerprints = format!("{header}.{}.{signature}", payload(sdp)?);
        Ok(Some(Self { token: assertion.string("token")?, signed_fingerprints }))
    }

    /// Checks that the key of the token's claims signed the fingerprints, and gives that key.
    pub(super) fn signer(&self, claims: &Object) -> Result<PublicKey> {
        let key = PublicKey::from_claims(claims).map_err(|error| error.within("its token"))?;
        Jwt::parse(&self.signed_fingerprints, ES384)
            .and_then(|jws| jws.verify("the token's `cpk`", &key))
            .map_err(|error| error.within("its fingerprints"))?;
        Ok(key)
    }
}

/// Puts an identity before the SDP's first `m=` line, in place of any that it has.
pub(super) fn attach(sdp: &str, token: &str, domain: &str, key: &KeyPair) -> Result<String> {
    let header = URL_SAFE_NO_PAD.encode(json!({ "alg": ES384 }).to_string());
    let signature = URL_SAFE_NO_PAD.encode(key.sign(format!("{header}.{}", payload(sdp)?).as_bytes())?);
    let assertion = json!({ "fingerprints": format!("{header}..{signature}"), "token": token });
    let identity =
        json!({ "assertion": assertion.to_string(), "idp": { "domain": domain, "protocol": "default" } });
    let identity = format!("{IDENTITY}{}", STANDARD.encode(identity.to_string()));

    let mut lines: Vec<&str> = sdp.lines().filter(|line| !line.starts_with(IDENTITY)).collect();
    let media = lines.iter().position(|line| line.starts_with("m="));
    lines.insert(media.ok_or_else(|| LoginError::malformed("the SDP has no `m=` line"))?, &identity);
    Ok(lines.join("\r\n") + "\r\n")
}

/// What is signed, in base64url. Both ends build it from the SDP, so each byte matters.
fn payload(sdp: &str) -> Result<String> {
    let entries: Vec<String> = sdp
        .lines()
        .filter_map(|line| line.strip_prefix(FINGERPRINT)?.trim_end().split_once(' '))
        .map(|(algorithm, digest)| {
            format!(r#"{{"algorithm":{},"digest":{}}}"#, json!(algorithm), json!(digest))
        })
        .collect();
    // A WebRTC stack that splits lines otherwise must not find a fingerprint that nobody signed.
    if entries.len() != sdp.to_ascii_lowercase().matches("fingerprint:").count() {
        return Err(LoginError::malformed("the SDP has a fingerprint that isn't a well-formed line"));
    }
    if entries.is_empty() {
        return Err(LoginError::malformed("the SDP has no `a=fingerprint` line"));
    }
    Ok(URL_SAFE_NO_PAD.encode(format!(r#"{{"fingerprint":[{}]}}"#, entries.join(","))))
}

impl KeyPair {
    /// Adds a server's identity to the SDP of its NetherNet answer. The game asks a player once to trust the key, so
    /// keep it from one start to the next.
    ///
    /// # Errors
    ///
    /// If the SDP has no `a=fingerprint` line or no `m=` line.
    pub fn sign_answer(&self, sdp: &str, now: SystemTime) -> Result<String> {
        let now = super::unix_time(now).as_secs();
        let (start, end) = (now.saturating_sub(VALIDITY), now.saturating_add(VALIDITY));
        let claims = json!({ "cpk": self.public_key().to_jwk(), "exp": end, "iat": start });
        attach(sdp, &jwt::sign(&claims.to_string(), self)?, SELF, self)
    }
}

impl PublicKey {
    /// The key that signed the SDP of a server's NetherNet answer, or `None` if it has no identity. Any server can
    /// make a key, so this proves something only to one who knows which to expect.
    ///
    /// # Errors
    ///
    /// If the identity is malformed, or a signature in it is wrong.
    pub fn from_answer(sdp: &str) -> Result<Option<Self>> {
        let check = |assertion: Assertion| {
            assertion.signer(&check_self_signed(&assertion.token).map_err(|error| error.within("its token"))?)
        };
        Assertion::find(sdp, MAX_ANSWER_IDENTITY)
            .and_then(|assertion| assertion.map(check).transpose())
            .map_err(|error| error.within("the answer's identity"))
    }
}
