//! Microsoft's OAuth service: the device code of RFC 8628, and the refresh of RFC 6749.

use std::fmt::{self, Display};
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::client::{Answer, Client, url};
use super::token_file::{Token, TokenFile, Tokens};
use super::{Denial, SignIn};
use crate::task::outcome_of;
use crate::{Error, ErrorKind, Result};

const SCOPE: &str = "service::user.auth.xboxlive.com::MBI_SSL";
const DEVICE_GRANT: &str = "urn:ietf:params:oauth:grant-type:device_code";
/// RFC 8628's seconds between two polls if the service names none, and how many each `slow_down` adds.
const POLL_STEP: u64 = 5;

/// What a person must enter in a browser to sign in. It prints as one sentence, which is safe to show in a terminal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeviceCode {
    /// The page to open, as the service sent it.
    pub url: String,
    /// What to type there, as the service sent it.
    pub code: String,
    /// How long the person has.
    pub expires_in: Duration,
}

impl Display for DeviceCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (url, code) = (self.url.escape_debug(), self.code.escape_debug());
        write!(f, "To sign in, open {url} and enter the code {code} there.")
    }
}

pub(super) struct Microsoft<'a> {
    pub(super) settings: &'a SignIn,
    pub(super) client: &'a Client,
    pub(super) file: &'a TokenFile,
}

/// The answer to a request for tokens.
enum Grant {
    /// They are saved, and have an access token.
    Given(Tokens),
    Withheld(Answer),
}

impl Microsoft<'_> {
    /// Has a person enter a code, and gives `tokens` with that account's in them.
    pub(super) async fn sign_in(&self, mut tokens: Tokens) -> Result<Tokens> {
        // It may be another account than before.
        tokens.expire();
        tokens.refresh_token.clear();

        let form =
            [("client_id", &*self.settings.client_id), ("response_type", "device_code"), ("scope", SCOPE)];
        let answer =
            self.client.post_form(&url(&self.settings.microsoft_url, "/oauth20_connect.srf"), &form).await?;
        let answer = success(answer)?;
        let (started, device_code) = (Instant::now(), answer.string("/device_code")?);
        let mut interval = answer.number("/interval").unwrap_or(POLL_STEP).max(1);
        let code = DeviceCode {
            url: answer.string("/verification_uri")?,
            code: answer.string("/user_code")?,
            expires_in: Duration::from_secs(answer.number("/expires_in")?),
        };
        (self.settings.show)(&code);

        let mut outage = None;
        loop {
            sleep(Duration::from_secs(interval).min(code.expires_in.saturating_sub(started.elapsed()))).await;
            if started.elapsed() >= code.expires_in {
                return Err(outage.unwrap_or_else(|| Denial::CodeExpired.because("nobody signed in")));
            }
            outage = None;
            let form = [("grant_type", DEVICE_GRANT), ("device_code", &device_code)];
            let error = match self.ask(&form, tokens.clone()).await {
                Ok(Grant::Given(tokens)) => return Ok(tokens),
                Ok(Grant::Withheld(answer)) => match error_code(&answer) {
                    Some("authorization_pending") => continue,
                    Some("slow_down") => {
                        interval = interval.saturating_add(POLL_STEP);
                        continue;
                    }
                    _ => failure(answer),
                },
                Err(error) => error,
            };
            // The person may be typing the code, so a failure of the network only slows the polls.
            if !matches!(error.kind(), ErrorKind::Io | ErrorKind::Exceeded(_)) {
                return Err(error);
            }
            tracing::warn!("the sign-in goes on waiting for its code: {error}");
            (interval, outage) = (interval.saturating_mul(2), Some(error));
        }
    }

    /// Gives `tokens` with a new access token. If the sign-in was revoked, that takes a new code.
    pub(super) async fn refresh(&self, tokens: Tokens) -> Result<Tokens> {
        // The request uses up the refresh token, so it is only sent if the next one can be stored.
        self.file.save(&tokens).await?;
        let form =
            [("grant_type", "refresh_token"), ("refresh_token", &tokens.refresh_token), ("scope", SCOPE)];
        match self.ask(&form, tokens.clone()).await? {
            Grant::Given(tokens) => Ok(tokens),
            Grant::Withheld(answer) if error_code(&answer) == Some("invalid_grant") => {
                tracing::warn!("the sign-in has expired or was revoked, so a new code must be entered");
                self.sign_in(tokens).await
            }
            Grant::Withheld(answer) => Err(failure(answer)),
        }
    }

    /// This runs in a task that shares the file's lock, so that a caller who gives up doesn't lose a refresh token.
    async fn ask(&self, form: &[(&'static str, &str)], mut tokens: Tokens) -> Result<Grant> {
        let mut form = Vec::from_iter(form.iter().map(|(name, value)| (*name, (*value).to_owned())));
        form.push(("client_id", self.settings.client_id.clone()));
        let url = url(&self.settings.microsoft_url, "/oauth20_token.srf");
        let (client, file) = (self.client.clone(), self.file.clone());
        let task = tokio::spawn(async move {
            let answer = client.post_form(&url, &form).await?;
            if !answer.status.is_success() || error_code(&answer).is_some() {
                return Ok(Grant::Withheld(answer));
            }
            match answer.string("/refresh_token") {
                Ok(token) => tokens.refresh_token = token,
                Err(error) if tokens.refresh_token.is_empty() => return Err(error),
                // A refresh may leave the old one in force.
                Err(_) => {}
            }
            // The refresh token is saved even if the rest of the answer is of no use.
            let access_token = answer.string("/access_token").and_then(|value| {
                Ok(Token { value, expires: client.now().saturating_add(answer.number("/expires_in")?) })
            });
            tokens.access_token = access_token.clone().ok();
            file.save(&tokens).await?;
            access_token.map(|_| Grant::Given(tokens))
        });
        outcome_of(task).await
    }
}

fn error_code(answer: &Answer) -> Option<&str> {
    answer.body.get("error")?.as_str()
}

fn success(answer: Answer) -> Result<Answer> {
    if error_code(&answer).is_some() { Err(failure(answer)) } else { answer.success() }
}

fn failure(answer: Answer) -> Error {
    match error_code(&answer) {
        Some(code @ "expired_token") => answer.denied_with(code, Denial::CodeExpired),
        Some(code @ ("access_denied" | "authorization_declined")) => {
            answer.denied_with(code, Denial::Declined)
        }
        Some(code @ ("invalid_client" | "unauthorized_client" | "invalid_scope")) => {
            answer.denied_with(code, Denial::ClientId)
        }
        Some(code @ ("invalid_grant" | "invalid_request")) => answer.denied_with(code, Denial::Other),
        Some("server_error" | "temporarily_unavailable") => answer.unavailable(),
        _ => answer.success().map_or_else(|error| error, |answer| answer.denied(Denial::Other)),
    }
}
