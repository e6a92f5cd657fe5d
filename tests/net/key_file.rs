//! The file that keeps a server's key.

use std::fs;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bedrock_net::{ErrorKind, Listener};
use bedrock_packets::login::PublicKey;
use serde_json::Value;

use crate::support::*;

async fn key_from(path: &Path) -> bedrock_net::Result<PublicKey> {
    Ok(Listener::bind("127.0.0.1:0", anyone().with_key_file(path)).await?.public_key())
}

#[tokio::test]
async fn a_key_is_made_once_and_only_its_owner_can_read_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("key.pem");
    let first = key_from(&path).await.unwrap();
    assert_eq!(key_from(&path).await.unwrap(), first);
    assert_ne!(key_from(&folder.path().join("other.pem")).await.unwrap(), first);
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::PermissionsExt::mode(&fs::metadata(path).unwrap().permissions()) & 0o777,
        0o600
    );
}

#[tokio::test]
async fn a_key_from_another_program_reads_however_it_was_saved() {
    let oracle: Value = serde_json::from_str(include_str!("../connection/data/oracle.json")).unwrap();
    let base64 = STANDARD.encode(hex::decode(oracle["client_key"].as_str().unwrap()).unwrap());
    let pem = format!(
        "-----BEGIN PRIVATE KEY-----\n{}\n{}\n-----END PRIVATE KEY-----\n",
        &base64[..64],
        &base64[64..]
    );
    let utf16 = format!("\u{feff}{pem}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        pem.clone(),
        pem.trim().into(),
        format!("\u{feff}{}", pem.replace('\n', "\r\n")),
        format!("My key\n\n{pem}\n"),
    ];
    let file = tempfile::NamedTempFile::new().unwrap();
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        fs::write(&file, bytes).unwrap();
        assert_eq!(key_from(file.path()).await.unwrap().to_base64(), oracle["client_public_key"]);
    }
}

/// The file holds the oracle's key, in the form that the second release writes.
#[tokio::test]
async fn a_key_that_a_release_stored_still_opens() {
    let oracle: Value = serde_json::from_str(include_str!("../connection/data/oracle.json")).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, include_bytes!("../data/release/key-2.pem")).unwrap();
    assert_eq!(key_from(file.path()).await.unwrap().to_base64(), oracle["client_public_key"]);
}

#[tokio::test]
async fn a_bad_file_is_named_and_left_alone() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (text, cause) in [
        ("", "it has no PEM block that is labelled PRIVATE KEY"),
        ("-----BEGIN EC PRIVATE KEY-----\nAAAA\n-----END EC PRIVATE KEY-----\n", "it has no PEM block"),
        ("-----BEGIN PRIVATE KEY-----\nAAAA\n-----END PRIVATE KEY-----\n", "not a private P-384 key"),
    ] {
        fs::write(&file, text).unwrap();
        assert_fails(
            key_from(file.path()).await,
            ErrorKind::File,
            &format!("{}: {cause}", file.path().display()),
        );
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
    assert_fails(key_from(&file.path().join("key.pem")).await, ErrorKind::File, "key.pem: ");
}

#[tokio::test(flavor = "multi_thread")]
async fn listeners_that_race_for_one_file_get_one_key() {
    for _ in 0..30 {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("key.pem");
        let (first, second) = tokio::join!(key_from(&path), key_from(&path));
        assert_eq!(first.unwrap(), second.unwrap());
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
