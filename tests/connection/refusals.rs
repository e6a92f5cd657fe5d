//! A peer that turns a login down, in packets written by hand.

use bedrock_packets::batch::{Compression, Transport};
use bedrock_packets::connection::{
    Disconnect, DisconnectReason, DisconnectScreen, PacketViolationWarning, Status, ViolationSeverity,
};
use bedrock_packets::login::LoginErrorKind::*;
use bedrock_packets::login::{LoginError, Refusal};
use bedrock_packets::{RawPacket, Version};
use wire_tests::{heap, hex};

use crate::batch::{message, set_time, writer};
use crate::login::{bob, client_after_login, handshake, server_after_settings, stored};
use crate::oracle::{key, now};
use crate::tokens::assert_refused;

/// Each packet, what it means, and how that prints.
fn refusals() -> [(RawPacket, Refusal, &'static str); 5] {
    let warning = PacketViolationWarning::default().with_severity(ViolationSeverity::TerminatingConnection);
    let silent = Disconnect::default().with_screen(DisconnectScreen::Skipped);
    [
        (
            RawPacket::new(156, hex("00 04 02 04 6261640a")),
            Refusal::Violation(warning.with_packet_id(1).with_context("bad\n")),
            r#"the peer objects to the packet id 1 (Malformed, TerminatingConnection): "bad\n""#,
        ),
        (
            RawPacket::new(5, hex("32 00 04 46756c6c 00")),
            Refusal::Disconnect(Disconnect::new("Full").with_reason(DisconnectReason::ServerFull)),
            r#"the peer disconnected (ServerFull): "Full""#,
        ),
        (
            RawPacket::new(5, hex("5c 01")),
            Refusal::Disconnect(silent.with_reason(DisconnectReason::NotAuthenticated)),
            r#"the peer disconnected (NotAuthenticated): """#,
        ),
        (
            RawPacket::new(2, hex("00000002")),
            Refusal::Status(Status::ServerOutdated),
            "PlayStatus(ServerOutdated)",
        ),
        (RawPacket::new(2, hex("00000063")), Refusal::Status(Status::Other(99)), "PlayStatus(Other(99))"),
    ]
}

#[track_caller]
fn assert_gives<T: std::fmt::Debug>(result: Result<T, LoginError>, refusal: &Refusal, printed: &str) {
    assert_eq!(result.as_ref().unwrap_err().refusal(), Some(refusal));
    assert_refused(result, Refused, printed);
}

#[test]
fn a_client_is_given_the_reason_at_every_step() {
    for (packet, refusal, printed) in refusals() {
        let packets = [packet];
        let unmarked = [&[0xfe], &stored(&packets)[2..]].concat();
        assert_gives(bob(Transport::RakNet, Version::V2168).receive(&unmarked, now()), &refusal, printed);

        assert_gives(client_after_login().receive(&stored(&packets), now()), &refusal, printed);

        let (mut client, mut writer) = (client_after_login(), writer(Compression::Stored));
        client.receive(&stored(&[handshake("padded")]), now()).unwrap();
        writer.enable_encryption(&key());
        assert_gives(client.receive(&message(&mut writer, &packets), now()), &refusal, printed);
    }
}

#[test]
fn the_first_reason_in_a_batch_is_found_behind_other_packets() {
    for (packet, refusal, printed) in refusals() {
        for first in [handshake("padded"), set_time(0)] {
            let batch = stored(&[first, packet.clone(), RawPacket::new(5, hex("00 01"))]);
            assert_gives(client_after_login().receive(&batch, now()), &refusal, printed);
        }
    }
}

#[test]
fn a_reason_is_awaited_after_start_game_in_place_of_play_status() {
    let start_game = [RawPacket::new(11, vec![])];
    for (packet, refusal, printed) in refusals() {
        let (mut client, mut writer) = (client_after_login(), writer(Compression::Stored));
        client.receive(&stored(&[handshake("padded")]), now()).unwrap();
        writer.enable_encryption(&key());
        assert!(client.receive(&message(&mut writer, &start_game), now()).unwrap().is_none());
        assert_eq!(client.fault().unwrap().to_string(), "expected PlayStatus, found the packet id 11");
        assert_gives(client.receive(&message(&mut writer, &[set_time(0), packet]), now()), &refusal, printed);
    }
}

#[test]
fn the_wait_for_a_reason_is_bounded_holds_nothing_and_never_ends_in_a_login() {
    const FAULT: &str = "expected ServerToClientHandshake, found the packet id 11";
    let large = stored(&[RawPacket::new(11, vec![0; 1 << 20]), set_time(0)]);
    let mut client = client_after_login();
    let ((), usage) = heap::measure(|| {
        (0..16).for_each(|_| assert!(client.receive(&large, now()).unwrap().is_none()));
    });
    assert!(usage.held < 512 << 10, "{usage:?}");
    assert_refused(client.receive(&large, now()), OutOfOrder, FAULT);

    for last in [stored(&[RawPacket::new(2, hex("00000000"))]).to_vec(), vec![0]] {
        let mut client = client_after_login();
        client.receive(&large, now()).unwrap();
        assert_refused(client.receive(&last, now()), OutOfOrder, FAULT);
    }
}

#[test]
fn a_disconnect_after_the_success_is_left_for_the_caller() {
    let packets = [RawPacket::new(2, hex("00000000")), RawPacket::new(5, hex("00 01"))];
    let connection = client_after_login().receive(&stored(&packets), now()).unwrap().unwrap();
    assert_eq!(crate::batch::all(connection.unread), packets[1..]);
}

#[test]
fn a_server_is_given_the_reason_of_its_client_and_does_not_answer() {
    for (packet, refusal, printed) in refusals() {
        let mut server = server_after_settings();
        assert_gives(server.receive(&stored(&[packet]), now()), &refusal, printed);
        assert_eq!(server.poll_message(), None);
    }
}

#[test]
fn a_long_reason_is_cut_short_and_keeps_no_batch_alive() {
    // A length of 2^20, and so many escape characters.
    let text = [&hex("808040")[..], &[0x1b; 1 << 20]].concat();
    for packet in [
        RawPacket::new(5, [&[0, 0], &text[..], &text].concat()),
        RawPacket::new(156, [&[0, 4, 2], &text[..]].concat()),
    ] {
        let batch = stored(&[packet]);
        let refuse = || client_after_login().receive(&batch, now()).unwrap_err();
        // The first login makes the state that the thread's connections share.
        drop(refuse());
        let (error, usage) = heap::measure(refuse);
        assert!(usage.held < 16 << 10, "{usage:?}");
        let kept = match error.refusal().unwrap() {
            Refusal::Disconnect(disconnect) => disconnect.message().unwrap(),
            Refusal::Violation(warning) => &warning.context,
            other => panic!("{other}"),
        };
        assert_eq!(kept, "\x1b".repeat(1024));
        let printed = format!("{error:?}");
        assert!(printed.len() < 800 && printed.ends_with(r#"\u{1b}"...)"#), "{printed}");
        assert!(!format!("{:?}", error.refusal()).contains('\x1b'));
    }
}

#[test]
fn a_reason_that_cannot_be_read_is_the_cause_of_the_error() {
    for (id, kind, cause) in
        [(5, Refused, "Disconnect"), (156, Refused, "PacketViolationWarning"), (2, Malformed, "PlayStatus")]
    {
        let result = client_after_login().receive(&stored(&[RawPacket::new(id, vec![0])]), now());
        assert!(
            result.as_ref().is_err_and(|error| error.refusal().is_none() && error.packet_error().is_some())
        );
        assert_refused(result, kind, cause);
    }
}

#[test]
fn errors_compare_by_their_reason() {
    fn assert_traits<T: Clone + Eq + Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe>(
        _: &T,
    ) {
    }

    // They differ only in the filtered text, which isn't printed.
    let [first, second] = ["00 00 00 01 61", "00 00 00 01 62"].map(|body| {
        client_after_login().receive(&stored(&[RawPacket::new(5, hex(body))]), now()).unwrap_err()
    });
    assert_traits(&first);
    assert!(first == first.clone() && first != second && first.to_string() == second.to_string());
}
