//! The file that keeps an account's tokens. The binary's tests have two processes on one file.

use std::fs::{self, File};

use bedrock_net::ErrorKind;
use serde_json::{Value, json};
use wire_net_tests::microsoft::Step::*;
use wire_net_tests::microsoft::{CLIENT_ID, Reply, SECRET};

use crate::sign_in::{HOUR, REFRESHED, Scene};
use crate::support::{assert_error, assert_fails, soon};

const STORED: &str = include_str!("../data/release/tokens-1.json");

impl Scene {
    pub fn stored(&self) -> Value {
        serde_json::from_slice(&fs::read(self.path()).unwrap()).unwrap()
    }

    pub fn store(&self, edit: impl FnOnce(&mut Value)) {
        let mut file = self.stored();
        edit(&mut file);
        fs::write(self.path(), file.to_string()).unwrap();
    }
}

/// The mock never issued these tokens, so it refuses each one, and the next is tried.
#[tokio::test]
async fn a_file_that_a_release_stored_still_opens_however_it_was_saved() {
    let utf16 = format!("\u{feff}{STORED}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [STORED.into(), format!("\u{feff}{}", STORED.replace('\n', "\r\n")).into_bytes(), utf16] {
        let scene = Scene::new().await;
        fs::write(scene.path(), bytes).unwrap();
        scene.mock.replace(Code, Reply::new(503, Value::Null));
        scene.failure().await;
        let sent = scene.mock.state().requests.clone();
        assert_eq!(scene.mock.take_steps(), [Discovery, Multiplayer, Refresh, Code]);
        assert_eq!(sent[1].1.headers["authorization"], "MCToken fake-session");
        assert!(sent[2].1.body.contains("refresh_token=fake-refresh-token&"));
    }

    let scene = Scene::new().await;
    fs::write(scene.path(), STORED).unwrap();
    scene.store(|file| file["session"] = Value::Null);
    scene.mock.replace(Sisu, Reply::new(503, Value::Null));
    scene.failure().await;
    let sent: Value = serde_json::from_str(&scene.mock.state().requests[1].1.body).unwrap();
    let sent = ["/AccessToken", "/DeviceToken", "/ProofKey/x"].map(|path| sent.pointer(path).unwrap());
    assert_eq!(
        sent,
        ["t=fake-access-token", "fake-device-token", "ZgK1i5M0KIBJwyoJZVv2oZ3PizKCB27GhkkDEWqpVeI"]
    );
}

#[tokio::test]
async fn a_file_that_cannot_be_used_is_named_and_left_alone() {
    let stored = &STORED.replace("fake", SECRET);
    let with = |from, to: &str| stored.replacen(from, to, 1);
    let cases = [
        (String::new(), "bad JSON at line 1, column 0: delete it to sign in again"),
        (stored[..100].to_owned(), "bad JSON at line 5"),
        (format!("{SECRET:?}"), "its `format` isn't a version number"),
        (
            json!({ "format": 2, "accounts": [SECRET] }).to_string(),
            "it has format 2, and this release reads only 1",
        ),
        (
            with(CLIENT_ID, "other"),
            r#"for the client id "other", not "mock-client": give that id, or another"#,
        ),
        (with("4102444800", &format!("{SECRET:?}")), "a wrong, unknown or missing key at line 7"),
        (with("\"session\"", &format!("{SECRET:?}")), "a wrong, unknown or missing key at line 18"),
        (with("MIGH", SECRET), "the device's key isn't a private P-256 key"),
    ];
    let scene = Scene::new().await;
    for (text, cause) in cases {
        fs::write(scene.path(), &text).unwrap();
        let error = scene.failure().await;
        assert_error(&error, ErrorKind::File, cause);
        assert_error(&error, ErrorKind::File, "tokens.json: ");
        assert_eq!(fs::read_to_string(scene.path()).unwrap(), text);
    }
    let nowhere = scene.sign_in_with(CLIENT_ID, scene.folder.path().join("missing/tokens.json"));
    assert_fails(nowhere.credentials().await, ErrorKind::File, "missing");
    assert_eq!(scene.mock.take_steps(), []);
}

#[cfg(unix)]
#[tokio::test]
async fn only_its_owner_reads_it_and_a_link_to_it_stays_a_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let scene = Scene::signed_in().await;
    let mode = || fs::metadata(scene.path()).unwrap().permissions().mode() & 0o777;
    assert_eq!(mode(), 0o600);
    fs::set_permissions(scene.path(), PermissionsExt::from_mode(0o644)).unwrap();
    scene.steps().await;
    assert_eq!(mode(), 0o600);

    let (link, before) = (scene.folder.path().join("link"), scene.stored());
    symlink(scene.path(), &link).unwrap();
    scene.pass(25 * HOUR);
    scene.sign_in_with(CLIENT_ID, link.clone()).credentials().await.unwrap();
    assert!(link.is_symlink() && scene.stored()["refresh_token"] != before["refresh_token"]);
    let mut names =
        Vec::from_iter(fs::read_dir(&scene.folder).unwrap().map(|entry| entry.unwrap().file_name()));
    names.sort();
    assert_eq!(names, ["link", "tokens.json", "tokens.json.lock"]);
}

/// The mock takes each refresh token once, so a lost one would show as a new code.
#[tokio::test]
async fn a_new_refresh_token_is_kept_whatever_fails_after_it() {
    let scene = Scene::signed_in().await;
    scene.pass(25 * HOUR);
    scene.mock.replace(Sisu, Reply::new(500, Value::Null));
    scene.failure().await;

    scene.pass(25 * HOUR);
    scene.mock.edit(Refresh, |reply| reply.body["access_token"] = Value::Null);
    assert_error(&scene.failure().await, ErrorKind::Malformed, "/access_token");

    scene.mock.take_steps();
    let (gate, sign_in) = (scene.mock.refresh_gate.lock().await, scene.sign_in());
    tokio::select! {
        outcome = sign_in.credentials() => panic!("{outcome:?}"),
        () = soon(scene.mock.asked_for(Refresh)) => drop(gate),
    }
    assert_eq!(scene.steps().await, [Discovery, Sisu, PlayFab, Session, Multiplayer]);

    scene.pass(25 * HOUR);
    assert_eq!((scene.steps().await, scene.codes()), (REFRESHED.to_vec(), 0));
    scene.assert_no_fault();
}

#[tokio::test]
async fn a_refresh_that_gives_no_refresh_token_leaves_the_old_one() {
    for missing in [Value::Null, "".into()] {
        let scene = Scene::signed_in().await;
        let before = scene.stored();
        scene.pass(25 * HOUR);
        scene.mock.edit(Refresh, |reply| reply.body["refresh_token"] = missing);
        assert_eq!(scene.steps().await, REFRESHED);
        assert_eq!(scene.stored()["refresh_token"], before["refresh_token"]);
    }
}

#[tokio::test]
async fn a_refresh_token_is_not_spent_while_the_next_could_not_be_saved() {
    let scene = Scene::signed_in().await;
    scene.pass(25 * HOUR);
    // A folder cannot be replaced by a file.
    let path = scene.path();
    scene.mock.edit(Discovery, move |_| fs::remove_file(&path).and_then(|()| fs::create_dir(&path)).unwrap());
    assert_error(&scene.failure().await, ErrorKind::File, "cannot save the tokens");
    assert_eq!(scene.mock.take_steps(), [Discovery]);
}

#[tokio::test]
async fn giving_up_on_a_code_frees_the_file() {
    let scene = Scene::new().await;
    scene.mock.state().is_unattended = true;
    let sign_in = scene.sign_in();
    tokio::select! {
        outcome = sign_in.credentials() => panic!("{outcome:?}"),
        () = soon(scene.mock.asked_for(Poll)) => scene.mock.state().is_unattended = false,
    }
    scene.steps().await;
    assert_eq!(scene.codes(), 2);
}

#[tokio::test(start_paused = true)]
async fn a_lock_that_is_never_freed_is_named() {
    let scene = Scene::new().await;
    let lock = File::create(scene.folder.path().join("tokens.json.lock")).unwrap();
    lock.lock().unwrap();
    let cause = "tokens.json.lock: another sign-in has held it for 30 minutes";
    assert_fails(scene.sign_in().credentials().await, ErrorKind::File, cause);
}
