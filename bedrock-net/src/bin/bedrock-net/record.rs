//! `record`.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use bedrock_net::bedrock_packets::Direction;
use bedrock_net::bedrock_packets::batch::Transport;
use bedrock_net::bedrock_packets::login::{Credentials, Player};
use bedrock_net::bedrock_packets::recording::{Record, Recorder};
use bedrock_net::{Admission, Connection, Dialer, Listener, Receiver, Sender, Settings, ping_over};

use crate::Result;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// HOST, HOST:PORT or [IPV6]:PORT. It must serve NetherNet, and take self-signed players
    server: String,
    /// The recording to start or to add to
    file: PathBuf,
    /// Where the player joins. The first to log in is taken, under any name
    #[arg(long, value_name = "IP:PORT", default_value = "127.0.0.1:19134")]
    listen: SocketAddr,
    /// Keep the proxy's key in this file, so that the game asks only once whether to trust it
    #[arg(long, value_name = "FILE")]
    key_file: Option<PathBuf>,
    /// Record tokens and the keys of packs too
    #[arg(long)]
    tokens: bool,
}

struct Log<'a> {
    path: &'a Path,
    recorder: Recorder<BufWriter<File>>,
    count: u64,
}

pub(crate) async fn run(args: Args) -> Result {
    let status = ping_over(&args.server, Transport::NetherNet).await?.status;
    let settings = Settings::default()
        .with_admission(Admission::Anyone)
        .with_status(status.clone().with_players(0).with_max_players(status.max_players.max(1)))
        .with_refusal_hook(|from, error| _ = writeln!(io::stderr(), "refused {from}: {error}"));
    let settings = args.key_file.iter().fold(settings, Settings::with_key_file);
    let mut listener = Listener::bind(args.listen, settings).await?;

    let recorder = open(&args.file).map_err(|error| format!("{:?}: {error}", args.file))?;
    let log = RefCell::new(Log { path: &args.file, recorder: recorder.with_tokens(args.tokens), count: 0 });
    writeln!(io::stdout(), "listening on {}", listener.local_addr())?;
    let (client, player) = listener.accept().await.ok_or("the listener has stopped")?;
    // Nobody else is let in.
    listener.set_status(status.with_players(0).with_max_players(1));
    writeln!(io::stdout(), "{:?} logged in at {}", player.identity.display_name(), client.codec().version())?;

    let server = match dial(&args.server, &client, player).await {
        Ok(server) => server,
        Err(error) => {
            client.close("The recorder could not join the server.").await;
            return Err(error.into());
        }
    };
    let ((to_client, from_client), (to_server, from_server)) = (client.split(), server.split());
    let outcome = tokio::select! {
        outcome = forward(from_client, Direction::Serverbound, &to_server, &log) => outcome,
        outcome = forward(from_server, Direction::Clientbound, &to_client, &log) => outcome,
    };
    tokio::join!(to_client.close_quietly(), to_server.close_quietly());
    writeln!(io::stdout(), "recorded {} packets", log.borrow().count)?;
    outcome
}

/// A new file is for its owner alone, since it will have players' names and chat.
fn open(path: &Path) -> Result<Recorder<BufWriter<File>>> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.read(true).write(true).create(true).open(path)?;
    file.try_lock().map_err(|error| format!("cannot lock it, as when another recorder has it: {error}"))?;
    Ok(Recorder::append(file)?)
}

/// Both connections have one version, so that the packets pass as they are.
async fn dial(server: &str, client: &Connection, player: Player) -> bedrock_net::Result<Connection> {
    let dialer = Dialer::new(Credentials::self_signed(player.identity.display_name())?);
    dialer.with_version(client.codec().version()).with_client_data(player.client_data).connect(server).await
}

/// A send fails only once `to` has ended. The other direction then ends too, after recording that peer's last words.
async fn forward(mut from: Receiver, direction: Direction, to: &Sender, log: &RefCell<Log<'_>>) -> Result {
    let version = from.codec().version();
    while let Some(batch) = from.receive_batch().await? {
        let records = batch.clone().map(|packet| match packet {
            Ok(packet) => Ok(Record::from_raw(direction, version, &packet)?),
            Err(malformed) => Ok(Record::new(direction, version, malformed.bytes().clone())),
        });
        log.borrow_mut().add(records)?;
        _ = to.forward(batch);
    }
    Ok(())
}

impl Log<'_> {
    /// Flushes, so that ending the process at any time loses at most one batch.
    fn add(&mut self, mut records: impl Iterator<Item = io::Result<Record>>) -> Result {
        let written = records.try_for_each(|record| self.recorder.write(&record?).map(|()| self.count += 1));
        Ok(written
            .and_then(|()| self.recorder.flush())
            .map_err(|error| format!("{:?}: {error}", self.path))?)
    }
}
