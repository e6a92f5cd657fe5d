//! What each service answers.

use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::checks::{Checked, Fields, bad, require};
use super::{CLIENT_ID, Reply, Request, SECRET, State, Step, USER_CODE};
use crate::SigningKey;

const SCOPE: &str = "service::user.auth.xboxlive.com::MBI_SSL";
const TITLE: &str = "20CA2";
const USER_HASH: &str = "1234567890";
const HOUR: u64 = 3600;
/// How the SPKI of every P-384 key starts, in base64.
const P384: &str = "MHYwEAYHKoZIzj0CAQYFK4EEACIDYgAE";

static KEY: LazyLock<SigningKey> = LazyLock::new(SigningKey::generate);

#[derive(Clone)]
pub(super) struct Issued {
    pub(super) kind: &'static str,
    expires: u64,
    account: (&'static str, &'static str),
    /// The key that a device's token is bound to.
    point: Vec<u8>,
}

pub(super) fn step_of(request: &Request) -> Option<Step> {
    Some(match (&*request.method, &*request.path) {
        ("GET", path) if path.starts_with("/api/v1.0/discovery/MinecraftPE/builds/1.") => Step::Discovery,
        ("GET", "/.well-known/openid-configuration" | "/keys") => Step::Keys,
        ("POST", "/oauth20_connect.srf") => Step::Code,
        ("POST", "/oauth20_token.srf") if request.body.contains("grant_type=refresh_token") => Step::Refresh,
        ("POST", "/oauth20_token.srf") => Step::Poll,
        ("POST", "/device/authenticate") => Step::Device,
        ("POST", "/authorize") => Step::Sisu,
        ("POST", "/Client/LoginWithXbox") => Step::PlayFab,
        ("POST", "/api/v1.0/session/start") => Step::Session,
        ("POST", "/api/v1.0/multiplayer/session/start") => Step::Multiplayer,
        _ => return None,
    })
}

impl State {
    pub(super) fn serve(&mut self, step: Step, request: &Request) -> Checked<Reply> {
        let url = &self.url;
        let body = match step {
            Step::Discovery => {
                let service = json!({ "serviceUri": url, "issuer": url, "playFabTitleId": TITLE });
                json!({ "result": { "serviceEnvironments": { "auth": { "prod": service } } } })
            }
            Step::Keys if request.path == "/keys" => KEY.key_set(0),
            Step::Keys => json!({ "issuer": format!("{url}/"), "jwks_uri": format!("{url}/keys") }),
            Step::Code => self.code(&oauth_form(request)?)?,
            Step::Poll => return self.poll(&oauth_form(request)?),
            Step::Refresh => self.refresh(&oauth_form(request)?)?,
            Step::Device => self.device(request)?,
            Step::Sisu => self.sisu(request)?,
            Step::PlayFab => self.playfab(&request.json()?)?,
            Step::Session => self.session(&request.json()?)?,
            Step::Multiplayer => self.multiplayer(request)?,
        };
        Ok(Reply::new(200, body))
    }

    fn code(&mut self, form: &Fields) -> Checked<Value> {
        form.has(json!({ "response_type": "device_code", "scope": SCOPE }))?;
        let (code, _) = self.issue("code", 900, self.account);
        let page = format!("{}/link", self.url);
        Ok(json!({
            "device_code": code, "user_code": USER_CODE, "verification_uri": page, "interval": 1, "expires_in": 900,
        }))
    }

    fn poll(&mut self, form: &Fields) -> Checked<Reply> {
        form.has(json!({ "grant_type": "urn:ietf:params:oauth:grant-type:device_code" }))?;
        let code = form.text("device_code")?;
        self.find("code", code, Reply::oauth_error("expired_token"))?;
        if self.is_unattended {
            return Ok(Reply::oauth_error("authorization_pending"));
        }
        self.tokens.remove(code);
        Ok(Reply::new(200, self.grant(self.account)))
    }

    /// Each refresh token works once.
    fn refresh(&mut self, form: &Fields) -> Checked<Value> {
        form.has(json!({ "grant_type": "refresh_token", "scope": SCOPE }))?;
        let token = form.text("refresh_token")?;
        let issued = self.find("refresh", token, Reply::oauth_error("invalid_grant"))?;
        self.tokens.remove(token);
        Ok(self.grant(issued.account))
    }

    fn grant(&mut self, account: (&'static str, &'static str)) -> Value {
        let (access, _) = self.issue("access", 24 * HOUR, account);
        let (refresh, _) = self.issue("refresh", 90 * 24 * HOUR, account);
        json!({
            "token_type": "bearer", "scope": SCOPE, "expires_in": 24 * HOUR, "access_token": access,
            "refresh_token": refresh,
        })
    }

    fn device(&mut self, request: &Request) -> Checked<Value> {
        let body = request.unmarked_json()?;
        let properties = body.part("Properties");
        let point = request.signer(&properties.part("ProofKey"), self.now())?;
        require(request.header("x-xbl-contract-version") == "1", "the contract isn't 1")?;
        body.has(json!({ "RelyingParty": "http://auth.xboxlive.com", "TokenType": "JWT" }))?;
        properties.has(json!({ "AuthMethod": "ProofOfPossession" }))?;
        properties.has_uuid("Id", ["{", "}"])?;
        properties.has_uuid("SerialNumber", ["{", "}"])?;
        properties.has_number("Version")?;
        require(["Android", "Nintendo"].contains(&properties.text("DeviceType")?), "the device is unknown")?;
        let (token, expiry) = self.issue("device", 14 * 24 * HOUR, ("", ""));
        self.tokens.get_mut(&token).unwrap().point = point;
        Ok(json!({ "Token": token, "NotAfter": expiry }))
    }

    fn sisu(&mut self, request: &Request) -> Checked<Value> {
        let body = request.unmarked_json()?;
        let point = request.signer(&body.part("ProofKey"), self.now())?;
        body.has(json!({
            "AppId": CLIENT_ID, "Sandbox": "RETAIL", "SiteName": "user.auth.xboxlive.com", "UseModernGamertag": true,
            "RelyingParty": "https://b980a380.minecraft.playfabapi.com/",
        }))?;
        let device = self.find("device", body.text("DeviceToken")?, Reply::xbox_error(2_148_916_256))?;
        require(device.point == point, "the device's token is for another key")?;
        let access =
            body.text("AccessToken")?.strip_prefix("t=").ok_or_else(|| bad("no t= before the token"))?;
        let access = self.find("access", access, Reply::xbox_error(2_148_916_258))?;
        let (token, expiry) = self.issue("xbox", 4 * HOUR, access.account);
        let claims = json!({ "xui": [{ "uhs": USER_HASH }] });
        Ok(json!({ "AuthorizationToken": { "Token": token, "NotAfter": expiry, "DisplayClaims": claims } }))
    }

    fn playfab(&mut self, body: &Fields) -> Checked<Value> {
        body.has(json!({ "TitleId": TITLE, "CreateAccount": true }))?;
        let token =
            body.text("XboxToken")?.strip_prefix(&format!("XBL3.0 x={USER_HASH};")).unwrap_or_default();
        let xbox = self.find("xbox", token, Reply::playfab_error(1188))?;
        let (ticket, expiry) = self.issue("ticket", 24 * HOUR, xbox.account);
        Ok(
            json!({ "code": 200, "data": { "SessionTicket": ticket, "EntityToken": { "TokenExpiration": expiry } } }),
        )
    }

    fn session(&mut self, body: &Fields) -> Checked<Value> {
        let (device, user) = (body.part("device"), body.part("user"));
        device.has(json!({
            "applicationType": "MinecraftPE", "platform": "Windows10", "playFabTitleId": TITLE,
            "storePlatform": "uwp.store", "type": "Windows10",
        }))?;
        device.has_uuid("id", ["", ""])?;
        device.has_number("gameVersion")?;
        device.has_number("memory")?;
        user.has(json!({ "tokenType": "PlayFab" }))?;
        let ticket = self.find("ticket", user.text("token")?, Reply::new(401, Value::Null))?;
        let (token, expiry) = self.issue("session", 4 * HOUR, ticket.account);
        Ok(json!({ "result": { "authorizationHeader": format!("MCToken {token}"), "validUntil": expiry } }))
    }

    fn multiplayer(&mut self, request: &Request) -> Checked<Value> {
        let token = request.header("authorization").strip_prefix("MCToken ").unwrap_or_default();
        let (name, xuid) = self.find("session", token, Reply::new(401, Value::Null))?.account;
        let body = request.json()?;
        let key = body.text("publicKey")?;
        require(
            key.starts_with(P384) && STANDARD.decode(key).is_ok_and(|der| der.len() == 120),
            "no P-384 key",
        )?;
        let claims = json!({
            "iss": format!("{}/", self.url), "aud": "api://auth-minecraft-services/multiplayer",
            "exp": self.now() + 4 * HOUR, "cpk": key, "xid": xuid, "xname": name,
        });
        Ok(json!({ "result": { "signedToken": KEY.sign(0, &claims) } }))
    }

    /// Gives a token that only survives a form if it is escaped, and its expiry with Xbox's seven decimals.
    fn issue(
        &mut self,
        kind: &'static str,
        life: u64,
        account: (&'static str, &'static str),
    ) -> (String, String) {
        self.issued += 1;
        let (token, expires) = (format!("{SECRET}-{kind}+{}&$/=", self.issued), self.now() + life);
        self.tokens.insert(token.clone(), Issued { kind, expires, account, point: Vec::new() });
        let expiry = humantime::format_rfc3339_seconds(SystemTime::UNIX_EPOCH + Duration::from_secs(expires));
        (token, expiry.to_string().replace('Z', ".0000001Z"))
    }

    fn find(&self, kind: &str, token: &str, refusal: Reply) -> Checked<Issued> {
        let issued =
            self.tokens.get(token).filter(|issued| issued.kind == kind && issued.expires > self.now());
        issued.cloned().ok_or((format!("the {kind} token isn't in force"), refusal))
    }
}

fn oauth_form(request: &Request) -> Checked<Fields> {
    let form = request.form()?;
    form.has(json!({ "client_id": CLIENT_ID }))
        .map_err(|(fault, _)| (fault, Reply::oauth_error("invalid_client")))?;
    Ok(form)
}
