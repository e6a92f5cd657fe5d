//! `decode` on a recording.

use std::time::{Duration, UNIX_EPOCH};

use bedrock_packets::Direction::{Both, Clientbound, Serverbound};
use bedrock_packets::Version;
use bedrock_packets::chunk::blob_id;
use bedrock_packets::recording::{Ending, Record, Recorder};

use crate::{output, run};

/// Its last record is empty, and the one before it malformed.
fn recording() -> Vec<u8> {
    let mut file = Vec::new();
    let mut recorder = Recorder::new(&mut file).unwrap();
    for (direction, version, packet) in [
        (Clientbound, Version::V2168_44, &b"\x0a\x54"[..]),
        (Clientbound, Version::V2225, b"\x03\x03abc"),
        (Serverbound, Version::V2225, b"\x0a\x02"),
        (Serverbound, Version::V2225, b"\x45\x80"),
        (Both, Version::V2225, b""),
    ] {
        let mut record = Record::new(direction, version, packet);
        record.time = UNIX_EPOCH + Duration::from_millis(1_000_000_000_250);
        recorder.write(&record).unwrap();
    }
    file
}

#[test]
fn each_record_has_its_time_its_direction_and_its_version() {
    let dump = run("decode", recording());
    let titles = [
        "record 1: SetTime (id 10), 2 bytes, protocol 2168 (1.26.44)\n2001-09-09T01:46:40.250000Z, clientbound\n",
        "2 bytes, protocol 2225 (1.26.60)\n2001-09-09T01:46:40.250000Z, clientbound, tokens left out\n",
    ];
    assert!(titles.iter().all(|title| dump.out.contains(title)), "{}", dump.out);
    let errors = Vec::from_iter(dump.err.lines().filter_map(|line| line.split(": ").nth(1)));
    assert_eq!((dump.code, errors), (1, vec!["record 4", "record 5"]));

    let strict = run("decode --strict --packet SetTime", recording());
    assert!(
        strict.err.starts_with("error: record 3: SetTime at byte 0: only a server sends"),
        "{}",
        strict.err
    );
}

#[test]
fn filters_choose_by_packet_and_by_direction() {
    let first = "{\"protocol\":2168,\"revision\":1,\"packet\":\"SetTime\",\"fields\":{\"time\":42}}\n";
    let third = "{\"protocol\":2225,\"packet\":\"SetTime\",\"fields\":{\"time\":1}}\n";
    assert_eq!(output("decode --json --packet set_time,login", recording()), [first, third].concat());
    assert_eq!(output("decode --json --direction clientbound --skip 3", recording()), first);
    assert_eq!(output("decode --json --direction serverbound --packet 3 --packet 10", recording()), third);
    assert_eq!(output("decode --json -p 2225 --packet 10", "4580\n0a02"), third);
    assert_eq!(run("decode --direction clientbound", "0a02").code, 2);
    assert_eq!(run("decode --batch", recording()).code, 2);
}

#[test]
fn connections_and_their_endings_are_shown_and_can_be_chosen() {
    let mut file = Vec::new();
    let mut recorder = Recorder::new(&mut file).unwrap();
    for (connection, version) in [(1, Version::V2168), (2, Version::V2225)] {
        recorder
            .write(&Record::new(Clientbound, version, vec![0x0a, 0x54]).with_connection(connection))
            .unwrap();
    }
    for (connection, closer) in [(1, Serverbound), (2, Clientbound), (3, Both)] {
        recorder.write_ending(&Ending::new(closer, "Bye\x1b").with_connection(connection)).unwrap();
    }
    let dump = output("decode", &file);
    for text in [
        "Z, connection 1, clientbound\n",
        "\nrecord 3: the client closed connection 1: \"Bye\\u{1b}\"\n20",
        "\nrecord 4: the server closed connection 2: ",
        "\nrecord 5: connection 3 ended: ",
    ] {
        assert!(dump.contains(text), "{dump}");
    }
    let chosen = run("decode --json --connection 2,7", &file);
    assert_eq!(chosen.out, "{\"protocol\":2225,\"packet\":\"SetTime\",\"fields\":{\"time\":42}}\n");
    assert_eq!(chosen.err, "note: record 4: the server closed connection 2: \"Bye\\u{1b}\"\n");
    assert!(!output("decode --packet SetTime", &file).contains("Bye"));
    assert!(output("decode --summary --connection 1", &file).ends_with(" 1             2        in all\n"));
    assert_eq!(run("decode --connection 1", "0a02").code, 2);
}

#[test]
fn a_summary_has_counts_and_bytes_by_packet() {
    let summary = output("decode --summary", recording());
    let rows = Vec::from_iter(summary.lines().map(|row| Vec::from_iter(row.split_whitespace()).join(" ")));
    let expected = [
        "count bytes id packet",
        "2 4 10 SetTime",
        "1 2 3 ServerToClientHandshake",
        "1 2 69 RequestChunkRadius",
        "1 0 (no header)",
        "5 8 in all",
    ];
    assert_eq!(rows, expected);
}

#[test]
fn a_cut_is_a_note_and_damage_an_error() {
    let mut file = recording();
    for (len, note) in
        [(5, "note: the recording was cut short"), (50, "note: record 2 at byte 47: the recording was cut")]
    {
        let cut = run("decode --json", &file[..len]);
        assert_eq!((cut.code, cut.out.lines().count()), (0, len / 47));
        assert!(cut.err.starts_with(note), "{}", cut.err);
    }
    file[50] ^= 1;
    let damaged = run("decode --json --packet 10", file);
    assert_eq!((damaged.code, damaged.out.lines().count()), (1, 2));
    assert!(damaged.err.contains("record 2 at byte 47: the recording is damaged"), "{}", damaged.err);
}

#[test]
fn records_at_an_unknown_version_are_reported_once_and_can_be_tried_at_another() {
    let summed = |bytes: &[u8]| [bytes, &blob_id(bytes).to_le_bytes()[..4]].concat();
    let head = summed(b"\x02\0\0\0\0\0\0\0\0\0\0\0\x0f\x27\0\0\0\0\x81\0");
    let record = [summed(&[&head, &b"\x0a\x54"[..]].concat()), vec![b'\n']].concat();
    let file = [recording(), record.repeat(3)].concat();
    let own = run("decode --json --packet 10", &file);
    assert_eq!((own.code, own.out.lines().count(), own.err.lines().count()), (1, 2, 2));
    assert!(
        own.err.contains("protocol 9999 isn't supported") && own.err.contains("3 records"),
        "{}",
        own.err
    );
    assert_eq!(output("decode --json --packet 10 -p 2259", &file).matches("2259").count(), 5);
}
