//! The messages of the two data channels.

use std::time::SystemTime;

use bedrock_net::ErrorKind;
use bedrock_packets::RawPacket;

use crate::mock_peer::{Offer, RELIABLE, UNRELIABLE, logged_in};
use crate::support::*;

#[tokio::test]
async fn segments_are_joined_and_the_unreliable_channel_is_read_between_them() {
    let (mut server, remote, _client) = logged_in(&mut Host::new(anyone()).await).await;
    remote.write(RELIABLE, b"\x02\xff\x05");
    remote.write(RELIABLE, b"\x01\xfa\x01a");
    remote.write(UNRELIABLE, b"\x00\xff\x03\xfa\x01u");
    assert_eq!(next(&mut server).await, RawPacket::new(250, "u").into());
    remote.write(RELIABLE, b"\x00bc");
    assert_eq!(next(&mut server).await, RawPacket::new(250, "abc").into());
}

#[tokio::test]
async fn a_bad_segment_ends_the_connection() {
    let mut host = Host::new(anyone()).await;
    let cases: [(usize, &[&[u8]], &str); 5] = [
        (RELIABLE, &[b"\x02a", b"\x00b"], "a gap in the segments: 1 were to come, and one says 0"),
        (RELIABLE, &[b"\x01a", b"\x01b"], "a gap in the segments: 0 were to come, and one says 1"),
        (RELIABLE, &[b"\x00"], "a segment of 1 bytes holds no data"),
        (UNRELIABLE, &[b"\x01a"], "the unreliable channel is in segments"),
        (RELIABLE, &[b"\x00\x07a"], "unknown compression marker 0x07"),
    ];
    for (channel, messages, cause) in cases {
        let (mut server, remote, mut client) = logged_in(&mut host).await;
        messages.iter().for_each(|message| remote.write(channel, message));
        assert_fails(soon(server.receive()).await, ErrorKind::Malformed, cause);
        rest(&mut client).await;
    }
}

#[tokio::test]
async fn closing_either_channel_ends_the_connection() {
    let mut host = Host::new(anyone()).await;
    for channel in [RELIABLE, UNRELIABLE] {
        let (mut server, remote, _client) = logged_in(&mut host).await;
        remote.close(channel);
        assert!(rest(&mut server).await.is_empty());
    }
}

#[tokio::test]
async fn any_other_channel_is_refused() {
    let mut host = Host::new(anyone()).await;
    for labels in [["ReliableDataChannel", "Other"], ["ReliableDataChannel"; 2]] {
        let _peer = Offer::with_channels(&labels).await.post(host.address, &self_signed("Bob")).await;
        assert_error(
            &host.refusal().await,
            ErrorKind::Malformed,
            &format!("an extra channel, {:?}", labels[1]),
        );
    }
}

#[tokio::test]
async fn data_on_a_stream_that_no_channel_has_is_dropped() {
    let mut host = Host::new(anyone()).await;
    for stream in [63, 64, 20_000] {
        let (offer, credentials) = (Offer::new().await.with_stream(stream), self_signed("Bob"));
        let (_client, remote) =
            offer.post(host.address, &credentials).await.log_in(credentials).await.unwrap();
        let (mut server, _) = host.accept().await;
        // More than the window holds, so none of it may be kept.
        (0..40).for_each(|_| remote.write(2, &[0; 60_000]));
        remote.write(RELIABLE, b"\x00\xff\x03\xfa\x01a");
        assert_eq!(next(&mut server).await, RawPacket::new(250, "a").into());
    }
}

#[tokio::test]
async fn a_peer_that_leaves_in_the_middle_of_a_batch_has_not_closed_cleanly() {
    let (mut server, remote, _client) = logged_in(&mut Host::new(anyone()).await).await;
    remote.write(RELIABLE, b"\x01\xff\x05");
    remote.close(RELIABLE);
    assert_fails(soon(server.receive()).await, ErrorKind::Closed, "in the middle of a batch");
}

#[tokio::test]
async fn a_batch_is_split_by_the_size_in_the_peers_offer() {
    let mut host = Host::new(anyone()).await;
    // A marker, a length of three bytes, a header of two, and 300,000 bytes.
    let cases: [(&str, &[(u8, usize)]); 3] = [
        ("a=max-message-size:262144\r\n", &[(1, 262_144), (0, 37_864)]),
        ("a=max-message-size:150004\r\n", &[(1, 150_004), (0, 150_004)]),
        ("", &[(4, 65_536), (3, 65_536), (2, 65_536), (1, 65_536), (0, 37_867)]),
    ];
    for (line, expected) in cases {
        let (offer, credentials) = (Offer::new().await, self_signed("Bob"));
        let sdp = offer.sdp.replace("a=max-message-size:262144\r\n", line);
        let peer = offer.connect(
            &post(host.address, &credentials.sign_offer(&sdp, SystemTime::now()).unwrap()).await.body,
        );
        let counts = peer.counts.clone();
        let (mut client, _) = peer.log_in(credentials).await.unwrap();
        counts.lock().unwrap().clear();
        let (server, packet) = (host.accept().await.0, noise(300_000));
        server.send(&packet).unwrap();
        assert_eq!(next(&mut client).await, packet.into());
        assert_eq!(*counts.lock().unwrap(), expected);
    }
}

#[tokio::test]
async fn a_batch_of_more_than_255_segments_is_an_error() {
    let mut host = Host::new(anyone()).await;
    let (mut offer, credentials) = (Offer::new().await, self_signed("Bob"));
    offer.sdp = offer.sdp.replace("size:262144", "size:1025");
    let (mut client, _) = offer.post(host.address, &credentials).await.log_in(credentials).await.unwrap();
    let (mut server, packet) = (host.accept().await.0, noise(255 * 1024 - 6));
    server.send(&packet).unwrap();
    assert_eq!(next(&mut client).await, packet.into());
    server.send(&noise(255 * 1024 - 5)).unwrap();
    assert_fails(
        soon(server.receive()).await,
        ErrorKind::Packet,
        "doesn't fit the peer's 255 messages of 1025",
    );
}
