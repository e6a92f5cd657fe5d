//! Goes from the stored tokens to a multiplayer token, and fetches only those on the way that have expired.

use bedrock_packets::login::KeyPair;

use super::client::{Client, check_url};
use super::game::Game;
use super::microsoft::Microsoft;
use super::token_file::{Token, TokenFile, Tokens};
use super::{Denial, SignIn, xbox};
use crate::Result;
use crate::task::Compiled;

struct Chain<'a> {
    settings: &'a SignIn,
    client: &'a Client,
    file: &'a TokenFile,
    microsoft: Microsoft<'a>,
    game: Game<'a>,
    tokens: Tokens,
}

/// The file is locked throughout, so a second process waits for the first, and then reads what that has stored.
pub(super) fn multiplayer_token<'a>(settings: &'a SignIn, key: &'a KeyPair) -> Compiled<'a, Result<String>> {
    Box::pin(async move {
        // Nobody should enter a code for a sign-in that a later step cannot use.
        [&settings.microsoft_url, &settings.device_url, &settings.sisu_url]
            .into_iter()
            .try_for_each(|url| check_url(url))?;
        let file = &TokenFile::lock(&settings.token_file).await?;
        let stored = file.load(&settings.client_id).await?;

        // The first reply also tells the services' time, by which the stored tokens are judged.
        let client = &Client::new(settings.timeout);
        let game = Game::discover(settings, client).await?;
        let microsoft = Microsoft { settings, client, file };
        let tokens = match stored {
            Some(tokens) => tokens,
            None => microsoft.sign_in(Tokens::new(&settings.client_id)?).await?,
        };

        let mut chain = Chain { settings, client, file, microsoft, game, tokens };
        match chain.multiplayer_token(key).await {
            // These can also mean that a token has ended before its time, and the services don't always say which.
            Err(error) if matches!(error.denial(), Some(Denial::TokenRejected | Denial::NeverPlayed)) => {
                tracing::info!("a token was rejected, so all are fetched again");
                chain.tokens.expire();
                chain.multiplayer_token(key).await
            }
            outcome => outcome,
        }
    })
}

impl Chain<'_> {
    async fn multiplayer_token(&mut self, key: &KeyPair) -> Result<String> {
        let session = self.session().await?;
        self.game.multiplayer_token(&session, key).await
    }

    async fn session(&mut self) -> Result<String> {
        if let Some(session) = self.unexpired(self.tokens.session.as_ref()) {
            return Ok(session);
        }
        let (access_token, device_token) = (self.access_token().await?, self.device_token().await?);
        let device = &self.tokens.device;
        let xbox_token =
            xbox::authorize(self.settings, self.client, device, &device_token, &access_token).await?;
        let session = self.game.start_session(&xbox_token, &device.id).await?;
        self.tokens.session = Some(session.clone());
        self.file.save(&self.tokens).await?;
        Ok(session.value)
    }

    async fn access_token(&mut self) -> Result<String> {
        if let Some(token) = self.unexpired(self.tokens.access_token.as_ref()) {
            return Ok(token);
        }
        self.tokens = self.microsoft.refresh(self.tokens.clone()).await?;
        Ok(self.tokens.access_token.clone().map(|token| token.value).unwrap_or_default())
    }

    async fn device_token(&mut self) -> Result<String> {
        let model = format!("{} {}", self.settings.device_type, self.settings.device_version);
        let device = &self.tokens.device;
        if let Some(token) = self.unexpired(device.token.as_ref().filter(|_| device.model == model)) {
            return Ok(token);
        }
        let token = xbox::authenticate(self.settings, self.client, device).await?;
        self.tokens.device.model = model;
        self.tokens.device.token = Some(token.clone());
        self.file.save(&self.tokens).await?;
        Ok(token.value)
    }

    fn unexpired(&self, token: Option<&Token>) -> Option<String> {
        /// A token must still be good when its request arrives.
        const MARGIN: u64 = 60;

        let token = token.filter(|token| self.client.now() < token.expires.saturating_sub(MARGIN))?;
        Some(token.value.clone())
    }
}
