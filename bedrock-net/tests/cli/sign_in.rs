//! `record --sign-in`, against a mock of Microsoft's services.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use bedrock_net::sign_in::SignIn;
use bedrock_net::{Dialer, ErrorKind, JoinOptions, Listener, Settings};
use bedrock_packets::RawPacket;
use bedrock_packets::login::{ClientData, Credentials};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader, Lines};
use tokio::process::{Child, ChildStdout, Command};
use wire_net_tests::microsoft::{CLIENT_ID, Microsoft, NAME, Reply, SECRET, Step, USER_CODE, XUID};

use crate::{failure, pass, recorder, soon};

/// A server that takes only the mock's accounts.
struct Scene {
    mock: Microsoft,
    folder: TempDir,
    server: Listener,
}

impl Scene {
    async fn new() -> Self {
        let (mock, folder) = (Microsoft::start().await, tempfile::tempdir().unwrap());
        let issuer = SignIn::new(CLIENT_ID, "", |_| ()).with_services_at(mock.url()).issuer();
        let server = Listener::bind("127.0.0.1:0", Settings::default().with_issuer(issuer)).await.unwrap();
        Self { mock, folder, server }
    }

    fn recorder(&self, file: &str) -> Command {
        let mut command = recorder(self.server.local_addr(), file.as_ref());
        command.args(["--sign-in", CLIENT_ID, "--token-file", "tokens.json", "--services", &self.mock.url()]);
        command.current_dir(&self.folder);
        command
    }

    /// A player's game, which has signed in by itself.
    async fn player(&self, name: &'static str, xuid: &'static str) -> Dialer {
        self.mock.state().account = (name, xuid);
        let sign_in = SignIn::new(CLIENT_ID, self.folder.path().join(xuid), |_| ());
        Dialer::new(sign_in.with_services_at(self.mock.url()).credentials().await.unwrap())
    }
}

struct Running {
    process: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl Running {
    fn start(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        Self { output: BufReader::new(process.stdout.take().unwrap()).lines(), process }
    }

    /// Waits until it has signed in and listens.
    async fn address(&mut self) -> String {
        let mut line = async || soon(self.output.next_line()).await.unwrap().unwrap();
        assert_eq!(line().await, "signed in as \"Alex\"");
        line().await.strip_prefix("listening on ").unwrap().to_owned()
    }

    /// Stops it, and gives what it wrote to stderr.
    async fn stop(mut self) -> String {
        self.process.start_kill().unwrap();
        String::from_utf8(soon(self.process.wait_with_output()).await.unwrap().stderr).unwrap()
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn only_the_accounts_owner_plays_through_a_recorder_that_has_signed_in() {
    let mut scene = Scene::new().await;
    let mut running = Running::start(&mut scene.recorder("play.rec"));
    let address = running.address().await;

    let impostor = bedrock_net::connect(&address, Credentials::self_signed(NAME).unwrap()).await;
    assert_eq!(impostor.unwrap_err().kind(), ErrorKind::Refused);
    let mut namesake = soon(scene.player(NAME, "7").await.connect(&address)).await.unwrap();
    let error = soon(namesake.join(JoinOptions::default())).await.unwrap_err();
    assert!(error.to_string().contains("This recorder is for another account."), "{error}");

    let owner = scene.player(NAME, XUID).await.with_client_data(ClientData::default().with("GuiScale", -1));
    let client = soon(owner.connect(&address)).await.unwrap();
    let (mut server, player) = soon(scene.server.accept()).await.unwrap();
    assert_eq!(player.identity.verified().unwrap().xuid(), XUID);
    assert_eq!(player.client_data.get("GuiScale"), Some(-1));
    pass(&client, &mut server, &RawPacket::new(250, b"my play".to_vec())).await;
    client.close("Bored").await.unwrap();
    assert!(soon(running.process.wait()).await.unwrap().success());

    let recording = fs::read(scene.folder.path().join("play.rec")).unwrap();
    let recording = String::from_utf8_lossy(&recording);
    assert!(recording.contains("my play") && !recording.contains("eyJ") && !recording.contains(SECRET));
    assert_eq!(scene.mock.state().faults, [""; 0]);
}

#[tokio::test(flavor = "multi_thread")]
async fn on_request_any_player_plays_under_the_accounts_name() {
    let mut scene = Scene::new().await;
    let flags = ["--any-player", "--device", "Nintendo", "0.0.0"];
    let mut running = Running::start(scene.recorder("play.rec").args(flags));
    let _client =
        bedrock_net::connect(running.address().await, Credentials::self_signed("Al").unwrap()).await.unwrap();
    let (_, player) = soon(scene.server.accept()).await.unwrap();
    assert_eq!(player.identity.verified().unwrap().name(), NAME);
    // A listener takes this key out of the client data unless it has the token's name.
    assert_eq!(player.client_data.get("ThirdPartyName"), Some(NAME));
    assert!(scene.mock.state().requests.iter().any(|(_, it)| it.body.contains(r#""DeviceType":"Nintendo""#)));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_denial_ends_the_recorder_and_tells_what_to_do() {
    let scene = Scene::new().await;
    scene.mock.replace(Step::Sisu, Reply::xbox_error(2_148_916_233));
    let message = failure(scene.recorder("play.rec")).await;
    assert!(message.ends_with("has no Xbox profile; sign in at xbox.com once, to make one\n"), "{message}");
    assert!(!scene.folder.path().join("play.rec").exists());

    // The account is banned while the recorder waits for its player.
    let mut running = Running::start(scene.recorder("play.rec").arg("--any-player"));
    let address = running.address().await;
    scene.mock.revoke("session");
    scene.mock.replace(Step::Sisu, Reply::xbox_error(2_148_916_227));
    let mut client = bedrock_net::connect(address, Credentials::self_signed("Al").unwrap()).await.unwrap();
    let error = soon(client.join(JoinOptions::default())).await.unwrap_err();
    assert!(error.to_string().contains("could not join the server"), "{error}");
    let output = soon(running.process.wait_with_output()).await.unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("the account is banned"));
}

#[tokio::test(flavor = "multi_thread")]
async fn two_processes_on_one_token_file_show_one_code_and_share_one_refresh() {
    let scene = Scene::new().await;
    for (step, codes) in [(Step::Code, 1), (Step::Refresh, 0), (Step::Refresh, 0)] {
        scene.mock.take_steps();
        scene.mock.state().is_unattended = true;
        let gate = scene.mock.refresh_gate.lock().await;
        let mut both = ["a.rec", "b.rec"].map(|file| Running::start(&mut scene.recorder(file)));
        // The first is held up in that step, so that the second has time to take it too.
        soon(scene.mock.asked_for(step)).await;
        tokio::time::sleep(Duration::from_secs(1)).await;
        scene.mock.state().is_unattended = false;
        drop(gate);

        for running in &mut both {
            running.address().await;
        }
        let [first, second] = both;
        let shown = first.stop().await + &second.stop().await;
        assert_eq!((scene.mock.count(step), shown.matches(USER_CODE).count()), (1, codes), "{shown}");
        scene.mock.state().ahead += 25 * 3600;
    }
    assert_eq!(scene.mock.state().faults, [""; 0]);
}
