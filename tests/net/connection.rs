//! Sending, receiving and closing.

use std::future::ready;

use bedrock_net::{Connection, ErrorKind};
use bedrock_packets::batch::{Compression, Transport};
use bedrock_packets::bytes::Bytes;
use bedrock_packets::login::{KeySet, ServerLogin, Verifier};
use bedrock_packets::text::Text;
use bedrock_packets::{Packet, RawPacket};
use wire_net_tests::Relay;

use crate::support::*;

fn numbered(number: u32) -> RawPacket {
    RawPacket::new(250, number.to_le_bytes().to_vec())
}

/// A connection over NetherNet, and an encrypted one in memory.
async fn both_kinds() -> [(Connection, Connection); 2] {
    let (server, client, _) = Host::new(anyone()).await.join(bob()).await;
    [(server, client), pair(limits()).await]
}

#[tokio::test(flavor = "multi_thread")]
async fn large_batches_pass_both_ways_at_once_with_either_compression() {
    for compression in [Compression::Deflate, Compression::Snappy] {
        let settings = anyone().with_login(move |login| login.with_compression(compression, 1));
        let (mut server, mut client, _) = Host::new(settings).await.join(bob()).await;
        let packets = [noise(3 << 20), RawPacket::new(250, vec![7; 1 << 20])];
        for packet in &packets {
            server.send(packet).unwrap();
            client.send(packet).unwrap();
        }
        for packet in packets.map(Packet::from) {
            assert!(next(&mut server).await == packet && next(&mut client).await == packet);
        }
    }
}

#[tokio::test]
async fn a_receive_that_is_cancelled_loses_nothing() {
    for (mut server, client) in both_kinds().await {
        tokio::spawn(async move {
            for number in 0..3000 {
                client.push(&numbered(number)).unwrap();
                if number % 300 < 5 {
                    client.flush().unwrap();
                    tokio::task::yield_now().await;
                }
            }
        });
        let (mut received, mut cancelled) = (Vec::new(), 0);
        soon(async {
            loop {
                tokio::select! {
                    biased;
                    packet = server.receive() => match packet.unwrap() {
                        Some(packet) => received.push(packet),
                        None => break,
                    },
                    () = ready(()) => {
                        cancelled += 1;
                        tokio::task::yield_now().await;
                    }
                }
            }
        })
        .await;
        assert!(cancelled > 10 && received.into_iter().eq((0..3000).map(|number| numbered(number).into())));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_halves_and_the_senders_clones_work_in_different_tasks() {
    for (server, client) in both_kinds().await {
        let ((_, mut receiver), (sender, _)) = (server.split(), client.split());
        for task in 0..4 {
            let sender = sender.clone();
            tokio::spawn(
                async move { (0..200).try_for_each(|number| sender.send(&numbered(number * 4 + task))) },
            );
        }
        drop(sender);
        let mut due = [0, 1, 2, 3];
        while let Some(batch) = soon(receiver.receive_batch()).await.unwrap() {
            for packet in batch {
                let number = u32::from_le_bytes(packet.unwrap().body()[..].try_into().unwrap());
                assert_eq!(number, due[number as usize % 4]);
                due[number as usize % 4] += 4;
            }
        }
        assert_eq!(due, [800, 801, 802, 803]);
    }
}

#[tokio::test]
async fn closing_delivers_what_was_pushed_and_then_the_reason() {
    for (mut server, mut client) in both_kinds().await {
        let packet = noise(100_000);
        server.push(&packet).unwrap();
        soon(server.close("Restarting")).await;
        assert!(next(&mut client).await == packet.into());
        assert_eq!(last_words(&mut client).await, "Restarting");
        assert!(rest(&mut server).await.is_empty());
        for end in [&server, &client] {
            assert_fails(end.send(&numbered(0)), ErrorKind::Closed, "has ended");
            assert_fails(end.sender().ready().await, ErrorKind::Closed, "has ended");
        }
    }
}

#[tokio::test]
async fn a_sender_that_waits_can_send_more_than_its_queue_holds() {
    let (server, mut client, _) =
        Host::new(anyone().with_limits(limits().with_send_queue(200_000))).await.join(bob()).await;
    tokio::spawn(async move {
        for _ in 0..40 {
            server.send(&noise(100_000)).unwrap();
            server.sender().ready().await.unwrap();
        }
        // So that the five seconds for closing play no part.
        server.split().1.receive().await.unwrap();
    });
    for _ in 0..40 {
        next(&mut client).await;
    }
}

#[tokio::test]
async fn a_login_that_fails_on_another_transport_tells_both_ends() {
    let (ends, strict) = (memory(), Verifier::online("issuer", KeySet::default()));
    let server = Connection::accept(ends.0, ServerLogin::new(Transport::RakNet, strict), limits());
    let (server, client) = tokio::join!(server, bob().connect_over(ends.1, Transport::RakNet));
    assert_fails(server, ErrorKind::Login, "self-signed, which isn't allowed");
    assert_fails(client, ErrorKind::Refused, "The login was refused.");
}

#[tokio::test]
async fn many_pushes_stay_within_a_servers_limit_on_a_batch() {
    let (mut server, client) = pair(limits()).await;
    (0..5000).for_each(|number| client.push(&numbered(number)).unwrap());
    drop(client);
    assert_eq!(rest(&mut server).await.len(), 5000);
}

#[tokio::test]
async fn a_bad_packet_is_passed_over_or_shown_in_its_place() {
    let ends = memory();
    let wire = ends.1.sender.clone();
    let (mut server, client) = pair_over(ends, limits(), Transport::NetherNet).await;
    assert_fails(client.push(&RawPacket::new(1024, "")), ErrorKind::Packet, "1024");
    // A packet of no bytes, a Text that is cut short, and a good one.
    let batch = Bytes::from_static(b"\xff\x00\x01\x09\x03\xfa\x01a");
    for message in [Bytes::from_static(b"\xff"), batch.clone(), batch] {
        wire.send(message).await.unwrap();
    }
    assert_eq!(next(&mut server).await, RawPacket::new(250, "a").into());
    let batch = soon(server.receive_batch()).await.unwrap().unwrap();
    assert_eq!(batch.len(), 3);
    assert_fails(
        batch.clone().next().unwrap().map_err(Into::into),
        ErrorKind::Packet,
        "packet 0 of the batch",
    );
    assert_eq!(
        Vec::from_iter(batch.map(|packet| packet.ok().map(|packet| packet.id()))),
        [None, Some(9), Some(250)]
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn nothing_is_lost_or_reordered_when_datagrams_are() {
    let relay = Relay::bind(3).await;
    let mut host = Host::new(anyone().with_public_addresses([relay.address()])).await;
    relay.forward_to(host.listener.game_addr());
    let (mut server, mut client, _) = host.join(bob()).await;
    let texts = || (0..100).map(|number| Text::system(number.to_string()));
    for text in texts() {
        for end in [&server, &client] {
            end.push(&noise(2000)).unwrap();
            end.send(&text).unwrap();
        }
    }
    for end in [&mut server, &mut client] {
        for text in texts() {
            next(end).await;
            assert_eq!(next(end).await, text.into());
        }
    }
    assert!(relay.counts().1 > 5, "{:?}", relay.counts());
}
