//! The game's packets, at every version.

use std::fs;
use std::path::PathBuf;

use bedrock_packets::{PacketInfo, Version};
use wire_core::inspect::Guard;

use super::objection;

fn packets() -> Guard {
    let mut guard = Guard::default().with_versions(Version::ALL.iter().copied());
    for info in PacketInfo::all() {
        guard = guard.with_schema(format!("{} {}", info.id(), info.name()), info.schema(), info.versions());
    }
    guard
}

fn snapshot() -> PathBuf {
    wire_tests::data().join("release/packets.wire")
}

#[test]
fn every_packet_reads_as_it_did_at_every_version() {
    packets().assert_compatible(snapshot());
}

#[test]
fn the_snapshot_has_every_version_and_every_packet_with_its_id() {
    let text = fs::read_to_string(snapshot()).unwrap();
    let versions: Vec<_> = Version::ALL.iter().map(|version| version.to_wire().to_string()).collect();
    assert_eq!(text.lines().nth(1).unwrap(), format!("versions {}", versions.join(" ")));
    assert_eq!(text.lines().filter(|line| line.starts_with("root ")).count(), PacketInfo::all().len());

    let message = objection(text.replace("\"9 Text\"", "\"999 Text\""), &packets()).unwrap();
    assert!(message.contains("The root \"999 Text\" is gone"), "{message}");
}
