//! Signing in, against a mock of Microsoft's services.

use std::fmt::{Debug, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bedrock_net::sign_in::{Denial, DeviceCode, SignIn};
use bedrock_net::{Admission, Error, ErrorKind};
use serde_json::{Value, json};
use tempfile::TempDir;
use tracing::field::Field;
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Metadata, Subscriber};
use wire_net_tests::microsoft::Step::*;
use wire_net_tests::microsoft::{CLIENT_ID, Microsoft, NAME, Reply, SECRET, Step, USER_CODE, XUID};

use crate::support::{
    Host, PATIENCE, anyone, assert_error, assert_fails, dialer, request, simulate_time, soon,
};

pub const HOUR: i64 = 3600;
const FIRST: [Step; 8] = [Discovery, Code, Poll, Device, Sisu, PlayFab, Session, Multiplayer];
const WITH_SESSION: [Step; 2] = [Discovery, Multiplayer];
const NEW_SESSION: [Step; 5] = [Discovery, Sisu, PlayFab, Session, Multiplayer];
pub const REFRESHED: [Step; 6] = [Discovery, Refresh, Sisu, PlayFab, Session, Multiplayer];

/// The mock, a folder for the token file, and the codes that were shown.
pub struct Scene {
    pub mock: Microsoft,
    pub folder: TempDir,
    codes: Arc<Mutex<Vec<DeviceCode>>>,
}

impl Scene {
    pub async fn new() -> Self {
        Self { mock: Microsoft::start().await, folder: tempfile::tempdir().unwrap(), codes: Arc::default() }
    }

    /// One that has signed in, with the requests and the code of that forgotten.
    pub async fn signed_in() -> Self {
        let scene = Self::new().await;
        assert_eq!(scene.steps().await, FIRST);
        scene.codes.lock().unwrap().clear();
        scene
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path().join("tokens.json")
    }

    /// Each shares only the file with the others, as after a restart.
    pub fn sign_in(&self) -> SignIn {
        self.sign_in_with(CLIENT_ID, self.path())
    }

    pub fn sign_in_with(&self, client_id: &str, path: PathBuf) -> SignIn {
        let codes = self.codes.clone();
        let sign_in = SignIn::new(client_id, path, move |code| codes.lock().unwrap().push(code.clone()));
        sign_in.with_services_at(self.mock.url()).with_timeout(PATIENCE)
    }

    /// The steps of a sign-in that succeeds.
    pub async fn steps(&self) -> Vec<Step> {
        self.mock.take_steps();
        soon(self.sign_in().credentials()).await.unwrap();
        self.mock.take_steps()
    }

    pub async fn failure(&self) -> Error {
        let error = soon(self.sign_in().credentials()).await.unwrap_err();
        let printed = format!("{error} {error:?} {:?}", error.inner());
        assert!(!printed.contains(SECRET), "{printed}");
        error
    }

    pub fn pass(&self, seconds: i64) {
        self.mock.state().ahead += seconds;
    }

    pub fn codes(&self) -> usize {
        self.codes.lock().unwrap().len()
    }

    #[track_caller]
    pub fn assert_no_fault(&self) {
        assert_eq!(self.mock.state().faults, [""; 0]);
    }
}

#[track_caller]
fn assert_denied(error: &Error, denial: Denial, advice: &str) {
    assert_error(error, ErrorKind::SignIn, advice);
    assert_eq!(error.denial(), Some(denial), "{error}");
}

#[tokio::test]
async fn a_first_sign_in_shows_a_code_and_joins_as_a_verified_account() {
    let scene = Scene::new().await;
    let sign_in = scene.sign_in();
    let issuer = sign_in.issuer().with_refetch_interval(PATIENCE);
    issuer.refresh().await.unwrap();
    let mut host = Host::new(anyone().with_admission(Admission::Accounts).with_issuer(issuer)).await;
    let mut keys = Vec::new();
    for steps in [&FIRST[..], &WITH_SESSION] {
        scene.mock.take_steps();
        let sign_in = sign_in.clone();
        let credentials =
            soon(tokio::spawn(async move { sign_in.credentials().await })).await.unwrap().unwrap();
        assert_eq!(scene.mock.take_steps(), steps);
        let (_, _, player) = host.join(dialer(credentials)).await;
        let account = player.identity.verified().unwrap();
        assert_eq!((account.name(), account.xuid()), (NAME, XUID));
        keys.push(player.public_key);
    }
    assert_ne!(keys[0], keys[1]);

    let account = sign_in.account().await.unwrap();
    assert_eq!((&*account.name, &*account.xuid), (NAME, XUID));
    let (codes, page) = (scene.codes.lock().unwrap(), scene.mock.url() + "/link");
    let [code] = codes.as_slice() else { panic!("{codes:?}") };
    assert_eq!((&code.url, &*code.code, code.expires_in.as_secs()), (&page, USER_CODE, 900));
    assert_eq!(code.to_string(), format!("To sign in, open {page} and enter the code {USER_CODE} there."));
    scene.assert_no_fault();
}

#[test]
fn a_code_stays_text_in_a_terminal() {
    let mut code = DeviceCode::default();
    (code.url, code.code) = ("a\x1b[2J\n".into(), "\u{9b}\u{202e}B".into());
    assert_eq!(code.to_string(), r"To sign in, open a\u{1b}[2J\n and enter the code \u{9b}\u{202e}B there.");
}

#[tokio::test]
async fn a_restart_fetches_only_what_is_within_a_minute_of_expiring() {
    let scene = Scene::signed_in().await;
    assert_eq!(scene.steps().await, WITH_SESSION);
    scene.pass(4 * HOUR - 120);
    assert_eq!(scene.steps().await, WITH_SESSION);
    scene.pass(60);
    assert_eq!(scene.steps().await, NEW_SESSION);
    scene.pass(20 * HOUR);
    assert_eq!(scene.steps().await, REFRESHED);
    // This takes the refresh token that the last refresh gave.
    scene.pass(13 * 24 * HOUR);
    assert_eq!(scene.steps().await, [Discovery, Refresh, Device, Sisu, PlayFab, Session, Multiplayer]);
    assert_eq!(scene.codes(), 0);
    scene.assert_no_fault();
}

#[tokio::test]
async fn a_clock_that_is_ten_minutes_wrong_does_no_harm() {
    for ahead in [600, -600] {
        let scene = Scene::new().await;
        scene.pass(ahead);
        assert_eq!(scene.steps().await, FIRST);
        scene.pass(4 * HOUR - 120);
        assert_eq!(scene.steps().await, WITH_SESSION);
        scene.pass(120);
        assert_eq!(scene.steps().await, NEW_SESSION);
        scene.assert_no_fault();
    }
}

#[tokio::test]
async fn the_date_of_a_reply_from_a_cache_counts_with_its_age() {
    let scene = Scene::signed_in().await;
    scene.pass(5 * HOUR);
    let made = httpdate::fmt_http_date(SystemTime::now());
    scene.mock.edit(Discovery, |reply| reply.headers = vec![("date", made), ("age", (5 * HOUR).to_string())]);
    assert_eq!(scene.steps().await, NEW_SESSION);
    scene.assert_no_fault();
}

#[tokio::test]
async fn the_mock_refuses_a_wrong_signature_and_an_old_one() {
    let scene = Scene::new().await;
    scene.sign_in().credentials().await.unwrap();
    let address = scene.mock.url()["http://".len()..].parse().unwrap();
    let sent = scene.mock.state().requests.clone();
    for (step, sent) in sent.iter().filter(|(step, _)| [Device, Sisu].contains(step)) {
        let status = async |signature: &[u8], body: &str| {
            let text = format!(
                "POST {} HTTP/1.0\r\nContent-Type: application/json\r\nx-xbl-contract-version: 1\r\nSignature: {}\r\n\
                 Content-Length: {}\r\n\r\n{body}",
                sent.path,
                STANDARD.encode(signature),
                body.len()
            );
            request(address, &text).await.status
        };
        let signature = STANDARD.decode(&sent.headers["signature"]).unwrap();
        assert_eq!(status(&signature, &sent.body).await, 200);
        assert_eq!(status(&signature, &format!("{} ", sent.body)).await, 403);
        // A bit of the time, of r and of s.
        for index in [11, 20, 75] {
            let mut wrong = signature.clone();
            wrong[index] ^= 1;
            assert_eq!(status(&wrong, &sent.body).await, 403);
        }
        scene.pass(600);
        assert_eq!(status(&signature, &sent.body).await, 403);
        scene.pass(-600);
        let faults = ["is wrong", "is wrong", "is wrong", "is wrong", "has the wrong time"];
        let faults = faults.map(|fault| format!("{step:?}: the signature {fault}"));
        assert_eq!(std::mem::take(&mut scene.mock.state().faults), faults);
    }
}

#[tokio::test]
async fn polls_slow_down_when_told_to_and_in_an_outage_and_end_with_the_code() {
    let scene = Scene::new().await;
    scene.mock.state().is_unattended = true;
    scene.mock.edit(Code, |reply| reply.body["expires_in"] = 30.into());
    for reply in [
        Reply::oauth_error("authorization_pending"),
        Reply::oauth_error("slow_down"),
        Reply::new(503, json!({})),
    ] {
        scene.mock.replace(Poll, reply);
    }
    simulate_time();
    assert_denied(&scene.failure().await, Denial::CodeExpired, "enter the new code in time");
    let times = Vec::from_iter(scene.mock.state().requests[1..].iter().map(|(_, request)| request.came));
    assert_eq!(Vec::from_iter(times.windows(2).map(|pair| (pair[1] - pair[0]).as_secs())), [1, 1, 6, 12]);
    assert!(!scene.path().exists());
}

#[tokio::test]
async fn a_code_that_expires_or_is_declined_says_so() {
    let cases = [
        ("expired_token", Denial::CodeExpired, "start again"),
        ("access_denied", Denial::Declined, "accept it"),
        ("authorization_declined", Denial::Declined, "accept it"),
    ];
    for (code, denial, advice) in cases {
        let scene = Scene::new().await;
        scene.mock.replace(Poll, Reply::oauth_error(code));
        assert_denied(&scene.failure().await, denial, advice);
        assert_eq!(scene.mock.take_steps(), [Discovery, Code, Poll]);
    }
    let scene = Scene::new().await;
    let error = scene.sign_in_with("unknown", scene.path()).credentials().await.unwrap_err();
    assert_denied(&error, Denial::ClientId, "invalid_client: the client id was refused; give one");
}

#[tokio::test]
async fn each_refusal_says_what_to_do_and_is_not_tried_again() {
    // In hex, as go-xsapi has them.
    let xbox = [
        (0x03, Denial::Banned, "use another account"),
        (0x05, Denial::BlockedByParent, "a parent must allow"),
        (0x09, Denial::NoProfile, "to make one"),
        (0x0a, Denial::Terms, "accept them"),
        (0x0b, Denial::Country, "use another account"),
        (0x0c, Denial::ProofOfAge, "give one"),
        (0x0d, Denial::Curfew, "have a parent raise the limit"),
        (0x0e, Denial::NotInFamily, "an adult must add it"),
        (0x13, Denial::MustRename, "choose another"),
        (0x16, Denial::SignedInElsewhere, "sign out"),
        (0x1e, Denial::SignedInElsewhere, "sign out"),
        (0x7f, Denial::Other, "the error 2148916351: the sign-in was refused; check"),
    ];
    let xbox = xbox.into_iter().flat_map(|(code, denial, advice)| {
        let code = 0x8015_dc00_u64 + code;
        [Reply::xbox_error(code), Reply::new(401, json!({ "XErr": code }))]
            .map(|reply| (Sisu, reply, denial, advice))
    });
    let others = [
        (PlayFab, Reply::playfab_error(1002), Denial::Banned, "use another account"),
        (PlayFab, Reply::playfab_error(1004), Denial::Other, "the error 1004"),
        (Session, Reply::new(403, Value::Null), Denial::Other, "403 Forbidden"),
    ];
    let scene = Scene::signed_in().await;
    scene.pass(5 * HOUR);
    for (step, reply, denial, advice) in xbox.chain(others) {
        scene.mock.replace(step, reply);
        assert_denied(&scene.failure().await, denial, advice);
        let steps = scene.mock.take_steps();
        assert!(NEW_SESSION.starts_with(&steps) && steps.last() == Some(&step), "{steps:?}");
    }
}

#[tokio::test]
async fn an_outage_is_no_denial_and_costs_no_code() {
    let scene = Scene::signed_in().await;
    for status in [429, 503] {
        for step in [Discovery, Refresh, Device, Sisu, PlayFab, Session, Multiplayer] {
            scene.pass(15 * 24 * HOUR);
            let stored = scene.stored()["refresh_token"].clone();
            // The mock has used up the token, as a service that is down wouldn't, so the next one is put in its place.
            let (sender, next) = std::sync::mpsc::channel();
            scene.mock.edit(step, move |reply| {
                sender.send(std::mem::replace(reply, Reply::new(status, json!("down"))).body).unwrap();
            });
            let error = scene.failure().await;
            assert_error(&error, ErrorKind::Io, "try again later");
            assert_eq!(error.denial(), None);
            if step == Refresh {
                assert_eq!(scene.stored()["refresh_token"], stored);
                scene.store(|file| file["refresh_token"] = next.recv().unwrap()["refresh_token"].clone());
            }
            scene.steps().await;
        }
    }
    assert_eq!(scene.codes(), 0);
    scene.assert_no_fault();
}

#[tokio::test]
async fn a_token_that_ends_early_is_fetched_again_once() {
    let again = [Refresh, Device, Sisu, PlayFab, Session, Multiplayer];
    let scene = Scene::signed_in().await;
    scene.mock.revoke("session");
    assert_eq!(scene.steps().await, [&WITH_SESSION[..], &again].concat());
    for kind in ["access", "device"] {
        scene.pass(5 * HOUR);
        scene.mock.revoke(kind);
        assert_eq!(scene.steps().await, [&[Discovery, Sisu][..], &again].concat());
    }

    let lasting = [
        (Sisu, Reply::xbox_error(2_148_916_261), Denial::TokenRejected, "delete the token file"),
        (Sisu, Reply::new(403, Value::Null), Denial::TokenRejected, "delete the token file"),
        (PlayFab, Reply::playfab_error(1189), Denial::TokenRejected, "delete the token file"),
        (Session, Reply::new(401, Value::Null), Denial::NeverPlayed, "open Minecraft with it once"),
        (Multiplayer, Reply::new(401, Value::Null), Denial::NeverPlayed, "open Minecraft with it once"),
    ];
    scene.pass(5 * HOUR);
    for (step, reply, denial, advice) in lasting {
        scene.mock.take_steps();
        scene.mock.replace(step, reply.clone());
        scene.mock.replace(step, reply);
        assert_denied(&scene.failure().await, denial, advice);
        assert_eq!(scene.mock.count(step), 2);
    }
    assert_eq!(scene.codes(), 0);
}

#[tokio::test]
async fn a_revoked_sign_in_shows_a_new_code_which_anyone_may_enter() {
    let scene = Scene::signed_in().await;
    scene.pass(25 * HOUR);
    scene.mock.revoke("refresh");
    scene.mock.state().account = ("Steve", "7");
    assert_eq!(scene.sign_in().account().await.unwrap().name, "Steve");
    assert_eq!(scene.mock.take_steps(), [&[Discovery, Refresh], &FIRST[1..]].concat());
    assert_eq!((scene.steps().await, scene.codes()), (WITH_SESSION.to_vec(), 1));
}

#[tokio::test]
async fn another_device_gets_a_token_of_its_own() {
    let scene = Scene::signed_in().await;
    scene.pass(5 * HOUR);
    scene.sign_in().with_device("Nintendo", "0.0.0").credentials().await.unwrap();
    let (step, request) = scene.mock.state().requests[1].clone();
    let sent = &serde_json::from_str::<Value>(&request.body).unwrap()["Properties"];
    assert_eq!((step, &sent["DeviceType"], &sent["Version"]), (Device, &json!("Nintendo"), &json!("0.0.0")));
}

/// It has the mock's URL for all but the game's service, which it takes from the discovery document.
fn discovering(scene: &Scene) -> SignIn {
    let url = &scene.mock.url();
    let sign_in = SignIn::new(CLIENT_ID, scene.path(), |_| ()).with_discovery_url(format!("{url}/"));
    sign_in.with_microsoft_url(url).with_device_url(url).with_sisu_url(url).with_playfab_url(url)
}

/// Each URL here leads to the mock, which would see a request that slipped through.
#[tokio::test]
async fn plain_http_is_only_for_a_loopback_address() {
    let scene = Scene::new().await;
    let setters: [fn(SignIn, String) -> SignIn; 6] = [
        SignIn::with_discovery_url,
        SignIn::with_microsoft_url,
        SignIn::with_device_url,
        SignIn::with_sisu_url,
        SignIn::with_playfab_url,
        SignIn::with_game_url,
    ];
    for start in ["http://localhost", "http://127.0.0.1@localhost", "HTTP://localhost", "127.0.0.1"] {
        let url = scene.mock.url().replace("http://127.0.0.1", start);
        for set in setters {
            assert_fails(
                set(scene.sign_in(), url.clone()).credentials().await,
                ErrorKind::Setting,
                "https://",
            );
        }
        let named = url.clone();
        scene.mock.edit(Discovery, |reply| authorization(reply)["serviceUri"] = named.into());
        assert_fails(discovering(&scene).credentials().await, ErrorKind::Setting, &url);
        assert_eq!(scene.mock.take_steps(), [Discovery; 3]);
    }
    scene.mock.edit(Discovery, |reply| authorization(reply)["playFabTitleId"] = "a/b".into());
    assert_fails(discovering(&scene).credentials().await, ErrorKind::Malformed, "PlayFab title");
    discovering(&scene).credentials().await.unwrap();
}

fn authorization(reply: &mut Reply) -> &mut Value {
    &mut reply.body["result"]["serviceEnvironments"]["auth"]["prod"]
}

/// Keeps what this crate and its HTTP client log, at every level.
struct Log(Arc<Mutex<String>>);

impl Subscriber for Log {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.is_event()
            && ["bedrock_net::sign_in", "bedrock_net::web", "hyper"]
                .iter()
                .any(|name| metadata.target().starts_with(name))
    }

    fn event(&self, event: &Event) {
        let mut log = self.0.lock().unwrap();
        event.record(&mut |field: &Field, value: &dyn Debug| writeln!(log, "{field}: {value:?}").unwrap());
    }

    fn new_span(&self, _: &Attributes) -> Id {
        Id::from_u64(1)
    }

    fn record(&self, _: &Id, _: &Record) {}
    fn record_follows_from(&self, _: &Id, _: &Id) {}
    fn enter(&self, _: &Id) {}
    fn exit(&self, _: &Id) {}
}

#[tokio::test]
async fn no_token_is_printed_or_logged_whatever_a_service_repeats() {
    let log = Arc::default();
    tracing::subscriber::set_global_default(Log(Arc::clone(&log))).unwrap();
    let scene = Scene::signed_in().await;
    let printed = format!("{:?} {:?}", scene.sign_in(), scene.sign_in().credentials().await.unwrap());
    assert!(!printed.contains(SECRET) && !printed.contains("eyJ"), "{printed}");

    let texts = json!({ "error": SECRET, "error_description": SECRET, "XErr": SECRET, "errorCode": SECRET });
    let times = json!({
        "access_token": SECRET, "expires_in": SECRET, "Token": SECRET, "NotAfter": SECRET,
        "result": { "authorizationHeader": SECRET, "validUntil": SECRET, "signedToken": [SECRET] },
    });
    let session =
        json!({ "authorizationHeader": format!("{SECRET}\n"), "validUntil": "2100-01-01T00:00:00Z" });
    let header = json!({ "result": session });
    let replies =
        [(400, &texts), (500, &texts), (200, &texts), (200, &times), (200, &header), (200, &json!(SECRET))];
    // These two come last, since they spoil the refresh token.
    for step in [Discovery, Device, Sisu, PlayFab, Session, Multiplayer, Refresh, Code] {
        for (status, body) in replies {
            scene.pass(15 * 24 * HOUR);
            scene.mock.replace(step, Reply::new(status, body.clone()).with_header("x-err", SECRET));
            scene.failure().await;
        }
    }

    let log = log.lock().unwrap();
    assert!(log.contains("/authorize\" answered 200") && log.contains("was revoked"), "{log}");
    assert!(!log.contains(SECRET) && !log.contains("eyJ"), "{log}");
}

#[tokio::test]
async fn a_service_that_stalls_fails_in_the_time_that_is_set() {
    let scene = Scene::signed_in().await;
    scene.pass(25 * HOUR);
    let _gate = scene.mock.refresh_gate.lock().await;
    simulate_time();
    let error = scene.sign_in().with_timeout(Duration::from_secs(5)).credentials().await.unwrap_err();
    assert_error(&error, ErrorKind::Exceeded(bedrock_net::Limit::RequestTime), "oauth20_token.srf");
}
