//! The checks of a request's fields and signature.

use aws_lc_rs::signature::{ECDSA_P256_SHA256_FIXED, UnparsedPublicKey};
use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use bedrock_packets::uuid::Uuid;
use serde_json::{Value, json};

use super::{Reply, Request};

/// By how many seconds the time of a signature may be off.
const TOLERANCE: u64 = 300;

/// A failure has what was wrong, and the reply.
pub(super) type Checked<T = ()> = Result<T, (String, Reply)>;

pub(super) fn require(holds: bool, fault: impl ToString) -> Checked {
    if holds { Ok(()) } else { Err(bad(fault)) }
}

pub(super) fn bad(fault: impl ToString) -> (String, Reply) {
    (fault.to_string(), Reply::oauth_error("invalid_request"))
}

impl Request {
    pub(super) fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub(super) fn form(&self) -> Checked<Fields> {
        require(self.header("content-type") == "application/x-www-form-urlencoded", "it is no form")?;
        Ok(Fields(form_urlencoded::parse(self.body.as_bytes()).collect()))
    }

    pub(super) fn json(&self) -> Checked<Fields> {
        require(self.header("content-type") == "application/json", "it isn't marked as JSON")?;
        self.unmarked_json()
    }

    /// prismarine-auth doesn't mark its requests to Xbox as JSON.
    pub(super) fn unmarked_json(&self) -> Checked<Fields> {
        serde_json::from_str(&self.body).map(Fields).map_err(bad)
    }

    /// Checks that the key of this JWK signed the request at about the time `now`, and gives its point.
    pub(super) fn signer(&self, key: &Fields, now: u64) -> Checked<Vec<u8>> {
        key.has(json!({ "kty": "EC", "crv": "P-256", "alg": "ES256", "use": "sig" }))?;
        require(key.0.get("d").is_none(), "the proof key is a private one")?;
        let mut point = vec![4];
        for coordinate in ["x", "y"] {
            point.extend(URL_SAFE_NO_PAD.decode(key.text(coordinate)?).map_err(bad)?);
        }

        let forbidden = |fault: &str| (fault.to_owned(), Reply::new(403, Value::Null));
        let header = STANDARD.decode(self.header("signature")).unwrap_or_default();
        if header.len() != 76 || header[..4] != [0, 0, 0, 1] {
            return Err(forbidden("the signature is malformed"));
        }
        let mut signed = vec![0, 0, 0, 1, 0];
        signed.extend(&header[4..12]);
        let (method, path, authorization) = (&self.method, &self.path, self.header("authorization"));
        signed.extend(format!("\0{method}\0{path}\0{authorization}\0{}\0", self.body).bytes());
        if UnparsedPublicKey::new(&ECDSA_P256_SHA256_FIXED, &point).verify(&signed, &header[12..]).is_err() {
            return Err(forbidden("the signature is wrong"));
        }
        // The file time of 1970, as Windows's documentation gives it.
        let ticks =
            u64::from_be_bytes(header[4..12].try_into().unwrap()).wrapping_sub(116_444_736_000_000_000);
        if (ticks / 10_000_000).abs_diff(now) > TOLERANCE {
            return Err(forbidden("the signature has the wrong time"));
        }
        Ok(point)
    }
}

pub(super) struct Fields(Value);

impl Fields {
    pub(super) fn part(&self, name: &str) -> Self {
        Self(self.0[name].clone())
    }

    /// Checks each field that `expected` has.
    pub(super) fn has(&self, expected: Value) -> Checked {
        let mut fields = expected.as_object().unwrap().iter();
        fields.try_for_each(|(name, value)| {
            require(self.0[name] == *value, format_args!("{name} isn't {value}"))
        })
    }

    pub(super) fn text(&self, name: &str) -> Checked<&str> {
        self.0[name]
            .as_str()
            .filter(|text| !text.is_empty())
            .ok_or_else(|| bad(format_args!("{name} is missing")))
    }

    /// Checks that a field is a UUID with its hyphens, between those two texts.
    pub(super) fn has_uuid(&self, name: &str, [before, after]: [&str; 2]) -> Checked {
        let id = self.text(name)?.strip_prefix(before).and_then(|rest| rest.strip_suffix(after));
        require(
            id.is_some_and(|id| id.len() == 36 && Uuid::try_parse(id).is_ok()),
            format_args!("{name} is no id"),
        )
    }

    /// Checks that a field is numbers with dots between them.
    pub(super) fn has_number(&self, name: &str) -> Checked {
        let is_number = self.text(name)?.split('.').all(|part| part.parse::<u64>().is_ok());
        require(is_number, format_args!("{name} is no number"))
    }
}
