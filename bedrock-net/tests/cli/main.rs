//! The binary, in front of a listener on loopback.

#![allow(clippy::unwrap_used, clippy::indexing_slicing, reason = "a test")]

#[cfg(target_os = "linux")]
mod progress;
mod sign_in;

use std::fs::{self, File};
use std::net::SocketAddr;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use bedrock_net::{
    Admission, Connection, Dialer, GameData, JoinOptions, Limits, Listener, ServerStatus, Settings, World,
};
use bedrock_packets::connection::{ConnectionRequest, SubClientLogin};
use bedrock_packets::item::ItemDefinition;
use bedrock_packets::login::{Credentials, Identity, KeyPair};
use bedrock_packets::recording::{Entry, Record, Recording};
use bedrock_packets::uuid::Uuid;
use bedrock_packets::world::StartGame;
use bedrock_packets::{Codec, Direction, RawPacket, Version};
use tokio::io::{AsyncBufReadExt, BufReader, Lines};
use tokio::process::{Child, ChildStdout, Command};

/// The player's own, which doesn't follow from its name.
const UUID: Uuid = Uuid::from_u128(7);

async fn soon<T>(work: impl Future<Output = T>) -> T {
    tokio::time::timeout(Duration::from_secs(120), work).await.unwrap()
}

async fn listen(name: &str) -> Listener {
    let status = ServerStatus::default().with_name(name).with_version(Version::V2193);
    let settings = Settings::default().with_admission(Admission::Anyone).with_status(status);
    Listener::bind("127.0.0.1:0", settings).await.unwrap()
}

fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bedrock-net"));
    command.kill_on_drop(true);
    command
}

fn recorder(server: SocketAddr, file: &Path) -> Command {
    let mut command = program();
    command.args(["record", "--listen", "127.0.0.1:0", &server.to_string()]).arg(file);
    command
}

async fn failure(mut command: Command) -> String {
    let output = soon(command.output()).await.unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

/// A player who is connected through a recorder.
struct Session {
    process: Child,
    _output: Lines<BufReader<ChildStdout>>,
    client: Connection,
    server: Connection,
}

/// Starts a recorder, and logs in to it.
async fn start(command: &mut Command) -> (Child, Lines<BufReader<ChildStdout>>, Connection) {
    let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut output = BufReader::new(process.stdout.take().unwrap()).lines();
    let line = soon(output.next_line()).await.unwrap().unwrap();
    let dialer = Dialer::new(Credentials::self_signed_as("Al", UUID, KeyPair::generate().unwrap()));
    let client = soon(dialer.connect(line.strip_prefix("listening on ").unwrap())).await.unwrap();
    (process, output, client)
}

async fn join(listener: &mut Listener, command: &mut Command) -> Session {
    let (process, output, client) = start(command).await;
    let (server, player) = soon(listener.accept()).await.unwrap();
    assert_eq!((player.identity.display_name(), server.codec().version()), ("Al", Version::V2193));
    assert!(matches!(player.identity, Identity::SelfSigned(claims) if claims.claimed_uuid() == UUID));
    Session { process, _output: output, client, server }
}

async fn pass(from: &Connection, to: &mut Connection, packet: &RawPacket) {
    from.send(packet).unwrap();
    assert_eq!(
        Vec::from_iter(soon(to.receive_batch()).await.unwrap().unwrap().flatten()),
        std::slice::from_ref(packet)
    );
}

fn last_ending(path: &Path) -> (Direction, String) {
    let last = Recording::new(File::open(path).unwrap()).entries().last().unwrap().unwrap();
    let ending = if let Entry::Ending(ending) = last { Some(ending) } else { None }.unwrap();
    (ending.direction, ending.reason)
}

#[tokio::test(flavor = "multi_thread")]
async fn a_refusal_is_recorded_and_passed_on() {
    let status = ServerStatus::default().with_version(Version::V2193);
    let settings = Settings::default().with_admission(Admission::Anyone).with_status(status);
    let settings = settings.with_login(|login| login.with_versions([Version::V2225]));
    let (folder, listener) =
        (tempfile::tempdir().unwrap(), Listener::bind("127.0.0.1:0", settings).await.unwrap());
    let path = folder.path().join("refused.rec");

    let (mut process, _output, mut client) = start(&mut recorder(listener.local_addr(), &path)).await;
    let error = soon(client.join(JoinOptions::default())).await.unwrap_err();
    assert!(
        error.to_string().contains("The server refused the login")
            && error.to_string().contains("ClientOutdated"),
        "{error}"
    );
    assert_eq!(soon(process.wait()).await.unwrap().code(), Some(1));
    assert!(
        matches!(last_ending(&path), (Direction::Clientbound, reason) if reason.contains("ClientOutdated"))
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn the_recorder_has_no_rate_of_its_own_and_tells_that_the_player_left() {
    let settings = Settings::default().with_admission(Admission::Anyone).with_limits(Limits::client());
    let settings = settings.with_status(ServerStatus::default().with_version(Version::V2193));
    let (folder, mut listener) =
        (tempfile::tempdir().unwrap(), Listener::bind("127.0.0.1:0", settings).await.unwrap());
    let (path, address) = (folder.path().join("play.rec"), listener.local_addr());

    let mut session = join(&mut listener, &mut recorder(address, &path)).await;
    for _ in 0..4 {
        pass(&session.client, &mut session.server, &RawPacket::new(250, vec![0; 12 << 20])).await;
    }
    session.client.close("Bored").await.unwrap();
    assert!(soon(session.process.wait()).await.unwrap().success());
    assert_eq!(last_ending(&path), (Direction::Serverbound, "Bored".to_owned()));
}

#[tokio::test]
async fn ping_prints_the_status_and_keeps_its_texts_from_the_terminal() {
    let listener = listen("§aLobby\x1b[2J").await;
    let output = soon(program().args(["ping", &listener.local_addr().to_string()]).output()).await.unwrap();
    let expected = "name       \"§aLobby\\u{1b}[2J\"\nworld      \"World\"\ngame       \"1.26.50\", protocol 2193\n\
                    players    0 of 1000\nmode       Survival\ntransport  NetherNet, ";
    assert!(output.status.success() && output.stdout.starts_with(expected.as_bytes()), "{output:?}");
}

#[tokio::test(flavor = "multi_thread")]
async fn connections_are_added_to_a_recording_with_tokens_only_on_request() {
    let (folder, mut listener) = (tempfile::tempdir().unwrap(), listen("").await);
    let (path, address) = (folder.path().join("play.rec"), listener.local_addr());
    let guest = SubClientLogin::default().with_request(ConnectionRequest::default().with_client_data("J"));
    let guest = Codec::client(Version::V2193).to_raw(&guest).unwrap();

    let mut first = join(&mut listener, &mut recorder(address, &path)).await;
    pass(&first.client, &mut first.server, &guest).await;
    pass(&first.server, &mut first.client, &RawPacket::new(10, vec![0xff])).await;
    assert!(failure(recorder(address, &path)).await.contains("another recorder"));
    first.process.kill().await.unwrap();

    let mut second = join(&mut listener, recorder(address, &path).arg("--tokens")).await;
    pass(&second.client, &mut second.server, &guest).await;
    second.server.sender().close_quietly().await.unwrap();
    assert!(soon(second.process.wait()).await.unwrap().success());

    // Each connection starts with the six packets of its login.
    let records: Vec<Record> = Recording::new(File::open(&path).unwrap()).map(Result::unwrap).collect();
    assert!(records.iter().all(|record| record.version == Version::V2193));
    let played = [&records[6..8], &records[14..]].concat();
    assert_eq!(
        Vec::from_iter(played.iter().map(|it| (
            it.connection,
            it.direction,
            hex::encode(&it.bytes),
            it.is_redacted
        ))),
        [
            (1, Direction::Serverbound, "5e080000000000000000".to_owned(), true),
            (1, Direction::Clientbound, "0aff".to_owned(), false),
            (2, Direction::Serverbound, "5e0900000000010000004a".to_owned(), false),
        ]
    );
    assert_eq!(last_ending(&path), (Direction::Clientbound, String::new()));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(&path).unwrap()) & 0o777, 0o600);
}

#[tokio::test(flavor = "multi_thread")]
async fn game_data_loads_from_a_recorded_join() {
    let (folder, mut listener) = (tempfile::tempdir().unwrap(), listen("").await);
    let (path, address) = (folder.path().join("join.rec"), listener.local_addr());
    let (mut data, start) = (GameData::built_in(), StartGame::default());
    data.items.items.push(ItemDefinition::default().with_name("demo:wand").with_id(900));

    let mut session = join(&mut listener, &mut recorder(address, &path)).await;
    let serve = async {
        session.server.start_game(&start, &World::new(data.clone())).await?;
        session.server.spawn(&start).await
    };
    soon(async { tokio::try_join!(serve, session.client.join(JoinOptions::default())) }).await.unwrap();
    let loaded = GameData::from_recording(&path).unwrap();
    assert_eq!((loaded.items, loaded.biomes, loaded.actors), (data.items, data.biomes, data.actors));
}

#[tokio::test]
async fn a_file_that_is_no_recording_is_left_alone() {
    let (folder, listener) = (tempfile::tempdir().unwrap(), listen("").await);
    let path = folder.path().join("notes.txt");
    fs::write(&path, "my notes").unwrap();
    let message = failure(recorder(listener.local_addr(), &path)).await;
    assert_eq!(message, format!("error: {path:?}: the file isn't a recording\n"));
    assert_eq!(fs::read(&path).unwrap(), b"my notes");
}
