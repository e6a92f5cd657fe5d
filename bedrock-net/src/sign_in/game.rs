//! The game's own services: discovery, PlayFab, and the one that issues multiplayer tokens.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use bedrock_packets::Version;
use bedrock_packets::login::KeyPair;
use hyper::StatusCode;
use hyper::header::HeaderValue;
use serde_json::{Value, json};

use super::client::{Answer, Client, check_url, url};
use super::token_file::Token;
use super::{Denial, SignIn};
use crate::Result;
use crate::issuer::{AUTHORIZATION, bad_document, discovery_url, string_at};

/// The account that is signed in, as servers will see it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Account {
    /// The gamertag, which its owner can change.
    pub name: String,
    /// The id that Xbox has for the account, in decimal digits. It never changes.
    pub xuid: String,
}

impl Account {
    /// The token comes straight from its issuer, so its signature needs no check.
    pub(super) fn named_in(token: &str) -> Result<Self> {
        let claims = token.split('.').nth(1).and_then(|claims| URL_SAFE_NO_PAD.decode(claims).ok());
        let claims: Value =
            claims.and_then(|claims| serde_json::from_slice(&claims).ok()).unwrap_or_default();
        let claim = |path| string_at(&claims, path, "the multiplayer token");
        Ok(Self { name: claim("/xname")?, xuid: claim("/xid")? })
    }
}

pub(super) struct Game<'a> {
    client: &'a Client,
    url: String,
    playfab_url: String,
    /// The game's id at PlayFab.
    title: String,
}

impl<'a> Game<'a> {
    pub(super) async fn discover(settings: &SignIn, client: &'a Client) -> Result<Self> {
        let answer = client.get(&discovery_url(&settings.discovery_url)).await?;
        // It knows nothing of the account, so no failure of it is a denial.
        if !answer.status.is_success() {
            return Err(answer.unavailable());
        }
        let title = answer.string(&format!("{AUTHORIZATION}/playFabTitleId"))?;
        // It becomes a part of a host's name.
        if title.is_empty() || !title.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Err(bad_document(&answer.url, "its PlayFab title isn't letters and digits"));
        }
        let usual = || format!("https://{}.playfabapi.com", title.to_ascii_lowercase());
        let playfab_url = settings.playfab_url.clone().unwrap_or_else(usual);
        let url = match &settings.game_url {
            Some(url) => url.clone(),
            None => answer.string(&format!("{AUTHORIZATION}/serviceUri"))?,
        };
        check_url(&playfab_url)?;
        check_url(&url)?;
        Ok(Self { client, url, playfab_url, title })
    }

    /// Gives the `Authorization` header of a session.
    pub(super) async fn start_session(&self, xbox_token: &str, device_id: &str) -> Result<Token> {
        // Other libraries describe this PC here, whichever device Xbox was told of.
        let device = json!({
            "applicationType": "MinecraftPE",
            "gameVersion": Version::newest_release().game_version(),
            "id": device_id,
            "memory": (8_u64 << 30).to_string(),
            "platform": "Windows10",
            "playFabTitleId": self.title,
            "storePlatform": "uwp.store",
            "type": "Windows10",
        });
        let user = json!({ "token": self.playfab_ticket(xbox_token).await?, "tokenType": "PlayFab" });
        let answer =
            self.post("/api/v1.0/session/start", &[], &json!({ "device": device, "user": user })).await?;
        let session = answer.token("/result/authorizationHeader", "/result/validUntil")?;
        // Once stored, it would fail every join until it expired.
        if HeaderValue::from_str(&session.value).is_err() {
            return Err(bad_document(&answer.url, "its token cannot be sent in a header"));
        }
        Ok(session)
    }

    pub(super) async fn multiplayer_token(&self, session: &str, key: &KeyPair) -> Result<String> {
        let body = json!({ "publicKey": key.public_key().to_base64() });
        let answer =
            self.post("/api/v1.0/multiplayer/session/start", &[("authorization", session)], &body).await?;
        answer.string("/result/signedToken")
    }

    async fn playfab_ticket(&self, xbox_token: &str) -> Result<String> {
        let body = json!({ "CreateAccount": true, "TitleId": self.title, "XboxToken": xbox_token });
        let answer =
            self.client.post_json(&url(&self.playfab_url, "/Client/LoginWithXbox"), &[], &body).await?;
        match answer.number("/errorCode") {
            Ok(code @ 1002) => Err(answer.denied_with(code, Denial::Banned)),
            // The Xbox token is invalid, or has expired.
            Ok(code @ (1188 | 1189)) => Err(answer.denied_with(code, Denial::TokenRejected)),
            Ok(code) if answer.status == StatusCode::BAD_REQUEST => {
                Err(answer.denied_with(code, Denial::Other))
            }
            _ => answer.success()?.string("/data/SessionTicket"),
        }
    }

    async fn post(&self, path: &str, headers: &[(&str, &str)], body: &Value) -> Result<Answer> {
        let answer = self.client.post_json(&url(&self.url, path), headers, body).await?;
        match answer.status {
            StatusCode::UNAUTHORIZED => Err(answer.denied(Denial::NeverPlayed)),
            _ => answer.success(),
        }
    }
}
