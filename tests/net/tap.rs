//! What a tap sees and records.

use std::io::{self, Write};
use std::sync::mpsc;

use bedrock_net::{Connection, ErrorKind, JoinOptions, Limits, Tap};
use bedrock_packets::Direction::{self, Both, Clientbound, Serverbound};
use bedrock_packets::batch::Transport;
use bedrock_packets::login::{KeySet, ServerLogin, Verifier};
use bedrock_packets::recording::{Entry, Recorder, Recording};
use bedrock_packets::world::StartGame;
use bedrock_packets::{Codec, RawPacket, Version};
use wire_net_tests::Conditions;

use crate::spawn::{visit, world};
use crate::support::*;

/// A tap, and a call that gives all that it saw. That waits until the tap's last clone has been dropped.
fn watch() -> (Tap, impl AsyncFnOnce() -> Vec<Entry>) {
    let (sender, mut entries) = tokio::sync::mpsc::unbounded_channel();
    let all = async move || {
        let mut all = Vec::new();
        while let Some(entry) = soon(entries.recv()).await {
            all.push(entry);
        }
        all
    };
    (Tap::new(move |_, entry| sender.send(entry.clone()).unwrap()), all)
}

/// The names of the packets that went one way, with repeats left out.
fn names(entries: &[Entry], direction: Direction) -> String {
    let mut names = Vec::from_iter(entries.iter().filter_map(|entry| match entry {
        Entry::Packet(record) if record.direction == direction => {
            Some(Codec::client(record.version).decode(&record.bytes).unwrap().name())
        }
        _ => None,
    }));
    names.dedup();
    names.join(" ")
}

/// Who closed and why, which must be the last entry and the only one of its kind.
fn ending(entries: &[Entry]) -> (Direction, &str) {
    let [packets @ .., Entry::Ending(ending)] = entries else { panic!("{entries:?}") };
    assert!(packets.iter().all(|entry| matches!(entry, Entry::Packet(_))));
    (ending.direction, &ending.reason)
}

#[tokio::test]
async fn both_ends_see_every_packet_from_the_first_of_the_login() {
    let ((on_server, at_server), (on_client, at_client)) = (watch(), watch());
    let (server, client, _) =
        Host::new(anyone().with_tap(on_server)).await.join(bob().with_tap(on_client)).await;
    visit((server, client), &StartGame::default(), &world(), JoinOptions::default()).await;

    for entries in [at_server().await, at_client().await] {
        assert_eq!(
            names(&entries, Serverbound),
            "RequestNetworkSettings Login ClientToServerHandshake ClientCacheStatus ResourcePackClientResponse \
             RequestChunkRadius SetLocalPlayerAsInitialized"
        );
        assert_eq!(
            names(&entries, Clientbound),
            "NetworkSettings ServerToClientHandshake PlayStatus ResourcePacksInfo ResourcePackStack \
             JigsawStructureData VoxelShapes StartGame ItemRegistry BiomeDefinitionList AvailableActorIdentifiers \
             CreativeContent ChunkRadiusUpdated NetworkChunkPublisherUpdate UpdateAttributes UpdateAbilities \
             SetActorData LevelChunk PlayStatus"
        );
        assert_eq!(ending(&entries), (Clientbound, ""));
    }
}

#[tokio::test]
async fn a_reason_is_seen_even_if_the_program_never_reads_it() {
    let (tap, seen) = watch();
    let (server, client, _) = Host::new(anyone().with_tap(tap)).await.join(bob()).await;
    client.close("Bored").await.unwrap();
    drop(server);
    assert_eq!(ending(&seen().await), (Serverbound, "Bored"));
}

#[tokio::test]
async fn a_link_that_fails_is_closed_by_neither_side() {
    simulate_time();
    let (tap, seen) = watch();
    let (mut host, link) = Host::behind(Conditions::lossy(0), anyone()).await;
    let (_server, mut client, _) = host.join(dialer_with(Limits::client()).with_tap(tap)).await;
    link.cut_for(PATIENCE);
    drain(&mut client).await.unwrap_err();
    drop(client);
    assert_eq!(ending(&seen().await), (Both, "the peer was silent for the limit of 15s"));
}

#[tokio::test]
async fn a_refused_login_is_seen_with_its_cause_on_an_encrypted_transport() {
    let ((on_server, at_server), (on_client, at_client), ends) = (watch(), watch(), memory());
    let login = ServerLogin::new(Transport::RakNet, Verifier::online("issuer", KeySet::default()));
    let (server, client) = tokio::join!(
        Connection::accept_with_tap(ends.0, login, limits(), &on_server),
        bob().with_tap(on_client).connect_over(ends.1, Transport::RakNet)
    );
    assert!(server.is_err() && client.is_err());
    drop(on_server);
    let (at_server, at_client) = (at_server().await, at_client().await);
    for entries in [&at_server, &at_client] {
        assert_eq!(names(entries, Clientbound), "NetworkSettings Disconnect");
        assert!(
            matches!(ending(entries), (Clientbound, reason) if reason.contains("The login was refused."))
        );
    }
    assert!(ending(&at_server).1.contains("self-signed, which isn't allowed"));
}

#[tokio::test]
async fn one_recording_holds_many_connections_and_no_token() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let tap = Tap::record(Recorder::new(file.reopen().unwrap()).unwrap(), |error| panic!("{error}"));
    let mut host = Host::new(anyone().with_tap(tap)).await;
    let (first, _client, _) = host.join(bob().with_version(Version::V2168)).await;
    let (second, _client, _) = host.join(bob()).await;
    for (server, words) in [(second, "two"), (first, "one")] {
        server.send(&RawPacket::new(10, vec![0x54])).unwrap();
        server.close(words).await.unwrap();
    }

    let entries = Vec::from_iter(Recording::new(file.reopen().unwrap()).entries().map(Result::unwrap));
    for (connection, version, words) in [(1, Version::V2168, "one"), (2, Version::V2225, "two")] {
        let is_its = |entry: &&Entry| match entry {
            Entry::Packet(record) => record.connection == connection,
            Entry::Ending(ending) => ending.connection == connection,
            _ => false,
        };
        let own = Vec::from_iter(entries.iter().filter(is_its).cloned());
        let [_, _, Entry::Packet(login), .., Entry::Packet(time), _, _] = &own[..] else { panic!("{own:?}") };
        assert_eq!((login.bytes[0], login.is_redacted), (1, true));
        assert_eq!((&time.bytes[..], time.version), (&[0x0a, 0x54][..], version));
        assert_eq!(ending(&own), (Clientbound, words));
    }
}

#[tokio::test]
async fn a_recording_that_cannot_be_written_is_reported_and_ends_no_connection() {
    /// Has room for the file's header.
    struct Full(usize);

    impl Write for Full {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 = self.0.checked_sub(bytes.len()).ok_or(io::ErrorKind::StorageFull)?;
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let (fail, failures) = mpsc::channel();
    let tap = Tap::record(Recorder::new(Full(16)).unwrap(), move |error| fail.send(error).unwrap());
    let (server, mut client, _) = Host::new(anyone().with_tap(tap)).await.join(bob()).await;
    assert_error(&failures.try_recv().unwrap(), ErrorKind::File, "cannot write the recording");
    server.close("Still here").await.unwrap();
    assert_eq!(last_words(&mut client).await, "Still here");
}
