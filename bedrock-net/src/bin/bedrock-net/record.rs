//! `record`.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use bedrock_net::bedrock_packets::batch::Transport;
use bedrock_net::bedrock_packets::login::{Credentials, Player};
use bedrock_net::bedrock_packets::recording::Recorder;
use bedrock_net::{
    Admission, Batch, Connection, Dialer, Limits, Listener, Receiver, Sender, Settings, Tap, ping_over,
};
use tokio::sync::mpsc;

use crate::Result;
use crate::account::{self, SignedIn};
use crate::progress::PackProgress;

/// A recorder serves one player whom its user has chosen, so it leaves it to the two ends to judge each other.
const LIMITS: Limits =
    Limits::client().with_inflate_rate(usize::MAX).with_connect_time(Limits::server().connect_time);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// HOST, HOST:PORT or [IPV6]:PORT. It must serve NetherNet and, without --sign-in, take self-signed players
    server: String,
    /// The recording to start or to add to
    file: PathBuf,
    /// Where the player joins. The first to log in is taken, under any name unless you use --accounts or --sign-in
    #[arg(long, value_name = "IP:PORT", default_value = "127.0.0.1:19134")]
    listen: SocketAddr,
    /// Keep the proxy's key in this file, so that the game asks only once whether to trust it
    #[arg(long, value_name = "FILE")]
    key_file: Option<PathBuf>,
    /// Take only a player who is signed in, so that the server is told its XUID. This calls Microsoft
    #[arg(long)]
    accounts: bool,
    /// Record tokens and the keys of packs too
    #[arg(long)]
    tokens: bool,
    #[command(flatten)]
    account: account::Args,
}

pub(crate) async fn run(args: Args) -> Result {
    let status = ping_over(&args.server, Transport::NetherNet).await?.status;
    let signed_in = account::sign_in(&args.account).await?;
    let settings = Settings::default()
        .with_admission(if args.accounts { Admission::Accounts } else { Admission::Anyone })
        .with_limits(LIMITS)
        .with_status(status.clone().with_players(0).with_max_players(status.max_players.max(1)))
        .with_refusal_hook(|from, error| _ = writeln!(io::stderr(), "refused {from}: {error}"));
    let settings = args.key_file.iter().fold(settings, Settings::with_key_file);
    let settings = signed_in.iter().fold(settings, |settings, signed_in| signed_in.guard(settings));
    let mut listener = Listener::bind(args.listen, settings).await?;

    let in_file = |error: &dyn std::error::Error| format!("{:?}: {error}", args.file);
    let recorder = open(&args.file).map_err(|error| in_file(&*error))?;
    let (fail, mut failure) = mpsc::unbounded_channel();
    let tap = Tap::record(recorder.with_tokens(args.tokens), move |error| _ = fail.send(error));

    writeln!(io::stdout(), "listening on {}", listener.local_addr())?;
    let (client, player) = accept(&mut listener, signed_in.as_ref()).await?;
    // Nobody else is let in.
    listener.set_status(status.with_players(0).with_max_players(1));
    writeln!(io::stdout(), "{:?} logged in at {}", player.identity.display_name(), client.codec().version())?;

    let (address, to_client) = (client.peer_addr(), client.sender().clone());
    let dialer = match &signed_in {
        Some(signed_in) => signed_in.dialer(player).await,
        // A proxy's dialer would refuse the login of a split screen's second player, whose play is to be recorded too.
        None => {
            let credentials = Credentials::forwarded(player.identity, address, listener.key());
            Ok(Dialer::new(credentials).with_client_data(player.client_data))
        }
    };
    let outcome = tokio::select! {
        outcome = relay(client, dialer.map(|dialer| dialer.with_tap(tap)), &args.server) => outcome,
        Some(error) = failure.recv() => {
            _ = to_client.close("The recording could not be written.").await;
            return Err(in_file(&error).into());
        }
    };
    failure.try_recv().map_or(Ok(outcome?), |error| Err(in_file(&error).into()))
}

/// Waits for a player who may use the recorder, and turns the others away.
async fn accept(listener: &mut Listener, signed_in: Option<&SignedIn>) -> Result<(Connection, Player)> {
    loop {
        let (client, player) = listener.accept().await.ok_or("the listener has stopped")?;
        if signed_in.is_none_or(|signed_in| signed_in.admits(&player)) {
            return Ok((client, player));
        }
        let name = player.identity.display_name();
        _ = writeln!(io::stderr(), "refused {name:?}: it isn't the account that is signed in");
        tokio::spawn(async move { client.close("This recorder is for another account.").await });
    }
}

/// A new file is for its owner alone, since it will have players' names and chat.
fn open(path: &Path) -> Result<Recorder<BufWriter<File>>> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    Ok(Recorder::append(options.read(true).write(true).create(true).open(path)?)?)
}

/// The dialer has the tap, so that it sees a refusal too.
async fn relay(
    client: Connection,
    dialer: bedrock_net::Result<Dialer>,
    server: &str,
) -> bedrock_net::Result<()> {
    // Both connections have one version, so that the packets pass as they are.
    let version = client.codec().version();
    let limits = Limits::client().with_inflate_rate(usize::MAX);
    let server = async { dialer?.with_version(version).with_limits(limits).connect(server).await };
    let server = match server.await {
        Ok(server) => server,
        Err(error) => {
            // The player may have left meanwhile, and the server's refusal is still the error to report.
            _ = client.push(&error.to_disconnect());
            _ = client.sender().close_quietly().await;
            return Err(error);
        }
    };
    let ((to_client, from_client), (to_server, from_server)) = (client.split(), server.split());
    let (mut progress, codec) = (PackProgress::default(), *from_server.codec());
    let outcomes = tokio::join!(
        forward(from_client, &to_server, |_| ()),
        forward(from_server, &to_client, |batch| progress.see(batch, &codec)),
    );
    outcomes.0.and(outcomes.1)
}

/// Forwards until `from` ends, and then ends `to` in the same way.
///
/// Sending and closing fail only once `to` has ended. The other direction then reports why.
async fn forward(mut from: Receiver, to: &Sender, mut see: impl FnMut(&Batch)) -> bedrock_net::Result<()> {
    let outcome = async {
        while let Some(batch) = from.receive_batch().await? {
            see(&batch);
            _ = to.forward(batch);
            _ = to.ready().await;
        }
        bedrock_net::Result::Ok(())
    };
    let outcome = outcome.await;
    _ = match &outcome {
        Ok(()) => to.close_quietly().await,
        Err(error) => to.close(format!("The recorder's other connection failed: {error}")).await,
    };
    outcome
}
