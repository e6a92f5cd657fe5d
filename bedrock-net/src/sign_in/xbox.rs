//! Xbox's services, which take only requests that a device has signed.

use aws_lc_rs::rand::SystemRandom;
use aws_lc_rs::signature::{ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair, KeyPair};
use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use bedrock_packets::uuid;
use hyper::{StatusCode, Uri};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::client::{Answer, Client, url};
use super::token_file::Token;
use super::{Denial, SignIn};
use crate::{Error, ErrorKind, Result, random};

/// Whom the account's token is for. It is a name, and is never contacted.
const PLAYFAB: &str = "https://b980a380.minecraft.playfabapi.com/";
/// From the start of 1601, where Windows starts to count, to that of 1970.
const WINDOWS_EPOCH_SECONDS: u64 = 11_644_473_600;

/// The device that this program is to Xbox, as the token file has it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Device {
    pub(super) id: String,
    /// A private P-256 key, in PKCS #8 and base64.
    key: String,
    /// The type and the version that `token` was issued for.
    pub(super) model: String,
    pub(super) token: Option<Token>,
}

impl Device {
    pub(super) fn generate() -> Result<Self> {
        let key = EcdsaKeyPair::generate_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, &SystemRandom::new());
        let key = STANDARD.encode(key.map_err(|error| Error::io("cannot make a device's key", error))?);
        let id = uuid::Builder::from_random_bytes(random::bytes()?).into_uuid().to_string();
        Ok(Self { id, key, model: String::new(), token: None })
    }

    pub(super) fn key(&self) -> Result<EcdsaKeyPair> {
        let der = STANDARD.decode(&self.key).ok();
        der.and_then(|der| EcdsaKeyPair::from_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, &der).ok())
            .ok_or_else(|| Error::new(ErrorKind::File, "the device's key isn't a private P-256 key"))
    }
}

/// Gives the device's token.
pub(super) async fn authenticate(settings: &SignIn, client: &Client, device: &Device) -> Result<Token> {
    let (key, id) = (device.key()?, format!("{{{}}}", device.id));
    let body = json!({
        "RelyingParty": "http://auth.xboxlive.com",
        "TokenType": "JWT",
        "Properties": {
            "AuthMethod": "ProofOfPossession",
            "DeviceType": settings.device_type,
            "Id": id,
            "ProofKey": proof_key(&key),
            "SerialNumber": id,
            "Version": settings.device_version,
        },
    });
    post(client, &url(&settings.device_url, "/device/authenticate"), &key, &body)
        .await?
        .token("/Token", "/NotAfter")
}

/// Gives the account's token, in the form that PlayFab takes.
pub(super) async fn authorize(
    settings: &SignIn,
    client: &Client,
    device: &Device,
    device_token: &str,
    access_token: &str,
) -> Result<String> {
    let key = device.key()?;
    let body = json!({
        "AccessToken": format!("t={access_token}"),
        "AppId": settings.client_id,
        "DeviceToken": device_token,
        "ProofKey": proof_key(&key),
        "RelyingParty": PLAYFAB,
        "Sandbox": "RETAIL",
        "SiteName": "user.auth.xboxlive.com",
        "UseModernGamertag": true,
    });
    let answer = post(client, &url(&settings.sisu_url, "/authorize"), &key, &body).await?;
    let user_hash = answer.string("/AuthorizationToken/DisplayClaims/xui/0/uhs")?;
    Ok(format!("XBL3.0 x={user_hash};{}", answer.string("/AuthorizationToken/Token")?))
}

async fn post(client: &Client, url: &str, key: &EcdsaKeyPair, body: &Value) -> Result<Answer> {
    let signature = sign(key, client.now(), url, body)?;
    let answer =
        client.post_json(url, &[("signature", &signature), ("x-xbl-contract-version", "1")], body).await?;
    if answer.status.is_success() {
        return Ok(answer);
    }
    let in_header = answer.header("x-err").and_then(|code| code.parse().ok());
    let code = in_header.or_else(|| answer.number("/XErr").ok());
    let is_rejected = matches!(answer.status, StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN);
    match code.map(|code| (code, denial(code))) {
        Some((code, Some(denial))) => Err(answer.denied_with(code, denial)),
        Some((code, None)) if is_rejected => Err(answer.denied_with(code, Denial::Other)),
        None if is_rejected => Err(answer.denied(Denial::TokenRejected)),
        _ => answer.success(),
    }
}

fn denial(code: u64) -> Option<Denial> {
    Some(match code {
        2_148_916_227 => Denial::Banned,
        2_148_916_229 => Denial::BlockedByParent,
        2_148_916_233 => Denial::NoProfile,
        2_148_916_234 => Denial::Terms,
        2_148_916_235 => Denial::Country,
        2_148_916_236 => Denial::ProofOfAge,
        2_148_916_237 => Denial::Curfew,
        2_148_916_238 => Denial::NotInFamily,
        2_148_916_243 => Denial::MustRename,
        2_148_916_246 | 2_148_916_254 => Denial::SignedInElsewhere,
        2_148_916_256..=2_148_916_261 => Denial::TokenRejected,
        _ => return None,
    })
}

/// The public key, as a JSON Web Key.
fn proof_key(key: &EcdsaKeyPair) -> Value {
    // The byte 4 comes before the two coordinates.
    let point = key.public_key().as_ref();
    let [x, y] = [1..33, 33..65].map(|range| point.get(range).map(|bytes| URL_SAFE_NO_PAD.encode(bytes)));
    json!({ "alg": "ES256", "crv": "P-256", "kty": "EC", "use": "sig", "x": x, "y": y })
}

/// The `Signature` header of a POST that has no `Authorization`.
fn sign(key: &EcdsaKeyPair, now: u64, url: &str, body: &Value) -> Result<String> {
    let uri: Uri = url.parse().map_err(|error| Error::caused(ErrorKind::Setting, url, error))?;
    let path = uri.path_and_query().map_or("/", |path| path.as_str());
    let policy = 1_u32.to_be_bytes();
    // In tenths of a microsecond.
    let time = (now + WINDOWS_EPOCH_SECONDS).saturating_mul(10_000_000).to_be_bytes();

    let mut message =
        [&policy[..], &time, b"POST", path.as_bytes(), b"", body.to_string().as_bytes()].join(&0);
    message.push(0);
    let signature =
        key.sign(&SystemRandom::new(), &message).map_err(|error| Error::io("cannot sign", error))?;
    Ok(STANDARD.encode([&policy[..], &time, signature.as_ref()].concat()))
}
