//! The account as which `record` joins a server.

use std::io::{self, Write};
use std::path::PathBuf;

use bedrock_net::bedrock_packets::login::Player;
use bedrock_net::sign_in::{Account, SignIn};
use bedrock_net::{Admission, Dialer, Settings};

use crate::Result;

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Signing in")]
pub(crate) struct Args {
    /// Join the server as a Microsoft account, with this OAuth client id. Only a player who is signed in to the same
    /// account is taken. This calls Microsoft
    #[arg(long, value_name = "CLIENT_ID", requires = "token_file")]
    sign_in: Option<String>,
    /// Keep the account's tokens in this file, so that a code must be entered only once
    #[arg(long, value_name = "FILE", requires = "sign_in")]
    token_file: Option<PathBuf>,
    /// Take the first player to log in, whoever it is, and let it play as the account
    #[arg(long, requires = "sign_in")]
    any_player: bool,
    /// The device that the client id is for [default: Android 13]
    #[arg(long, num_args = 2, value_names = ["TYPE", "VERSION"], action = clap::ArgAction::Set, requires = "sign_in")]
    device: Vec<String>,
    /// Ask this server in place of all of Microsoft's services. It is sent the tokens
    #[arg(long, value_name = "URL", requires = "sign_in")]
    services: Option<String>,
}

pub(crate) struct SignedIn {
    sign_in: SignIn,
    account: Account,
    takes_any_player: bool,
}

/// Signs in, if the arguments ask for that.
pub(crate) async fn sign_in(args: &Args) -> Result<Option<SignedIn>> {
    let (Some(client_id), Some(token_file)) = (&args.sign_in, &args.token_file) else { return Ok(None) };
    let sign_in = SignIn::new(client_id, token_file, |code| _ = writeln!(io::stderr(), "{code}"));
    let mut sign_in = args.services.iter().fold(sign_in, SignIn::with_services_at);
    if let [device_type, version] = args.device.as_slice() {
        sign_in = sign_in.with_device(device_type, version);
    }
    let account = sign_in.account().await?;
    writeln!(io::stdout(), "signed in as {:?}", account.name)?;
    Ok(Some(SignedIn { sign_in, account, takes_any_player: args.any_player }))
}

impl SignedIn {
    /// Makes the listener verify accounts, unless any player will do.
    pub(crate) fn guard(&self, settings: Settings) -> Settings {
        let settings = settings.with_issuer(self.sign_in.issuer());
        if self.takes_any_player { settings } else { settings.with_admission(Admission::Accounts) }
    }

    /// Whether this player may play as the account.
    pub(crate) fn admits(&self, player: &Player) -> bool {
        self.takes_any_player || player.identity.verified().is_some_and(|it| it.xuid() == self.account.xuid)
    }

    /// The player may have come hours after the sign-in, so the token is a new one.
    pub(crate) async fn dialer(&self, mut player: Player) -> bedrock_net::Result<Dialer> {
        // The login then gains the name that the token has.
        player.client_data.remove("ThirdPartyName");
        Ok(Dialer::new(self.sign_in.credentials().await?).with_client_data(player.client_data))
    }
}
