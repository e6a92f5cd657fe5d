//! Sending, receiving and closing.

use std::future::ready;
use std::time::Duration;

use bedrock_net::{Connection, ErrorKind, Limits, Listener};
use bedrock_packets::batch::{Compression, Transport};
use bedrock_packets::bytes::Bytes;
use bedrock_packets::connection::Disconnect;
use bedrock_packets::login::{KeySet, ServerLogin, Verifier};
use bedrock_packets::text::Text;
use bedrock_packets::{Packet, RawPacket, SubClient};
use wire_net_tests::Conditions;

use crate::support::*;

fn numbered(number: u32) -> RawPacket {
    RawPacket::new(250, number.to_le_bytes().to_vec())
}

/// Connections over NetherNet on loopback and on a bad link, and an encrypted one in memory.
async fn all_kinds() -> [(Connection, Connection); 3] {
    let (server, client, _) = Host::new(anyone()).await.join(bob()).await;
    let (far_server, far_client, _) = Host::behind(Conditions::lossy(3), anyone()).await.0.join(bob()).await;
    [(server, client), (far_server, far_client), pair(limits()).await]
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
    for (mut server, client) in all_kinds().await {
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
    for (server, client) in all_kinds().await {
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
    for (mut server, mut client) in all_kinds().await {
        let packet = noise(100_000);
        server.push(&packet).unwrap();
        soon(server.close("Restarting")).await.unwrap();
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
async fn a_bad_packet_is_shown_in_its_place() {
    let ends = memory();
    let wire = ends.1.sender.clone();
    let (mut server, client) = pair_over(ends, limits(), Transport::NetherNet).await;
    assert_fails(client.push(&RawPacket::new(1024, "")), ErrorKind::Packet, "1024");
    // A packet of no bytes, a Text that is cut short, and a good one.
    let batch = Bytes::from_static(b"\xff\x00\x01\x09\x03\xfa\x01a");
    for message in [Bytes::from_static(b"\xff"), batch.clone(), batch] {
        wire.send(message).await.unwrap();
    }
    for (bytes, id, path) in [(&b""[..], 0, "Packet.header"), (b"\x09", 9, "Text.")] {
        let packet = next(&mut server).await;
        let Packet::Malformed(bad) = &packet else { panic!("{packet:?}") };
        assert_eq!((&bad.bytes[..], packet.id()), (bytes, id));
        assert!(bad.error.path().starts_with(path), "{}", bad.error);
        assert_eq!(server.codec().to_bytes(&packet).unwrap(), bytes);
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

#[tokio::test]
async fn a_connection_can_be_made_strict() {
    let (mut server, client) = pair(limits()).await;
    // A SetTime whose varint is padded.
    (0..2).for_each(|_| client.send(&RawPacket::new(10, vec![0x80, 0])).unwrap());
    assert_eq!(next(&mut server).await.name(), "SetTime");
    server.set_codec(server.codec().with_strict(true));
    assert_eq!(next(&mut server).await.name(), "Malformed");
}

#[tokio::test]
async fn nothing_is_received_after_a_disconnect_but_that_of_a_split_screen() {
    for by_batch in [false, true] {
        for (mut server, mut client) in all_kinds().await {
            let last = client.codec().to_raw(&Disconnect::new("Bye")).unwrap();
            let guests = last.clone().with_sender(SubClient::new(1).unwrap());
            for packet in [&guests, &numbered(0), &last, &numbered(1)] {
                client.push(packet).unwrap();
            }
            client.flush().unwrap();
            client.send(&numbered(2)).unwrap();
            let ids = if by_batch {
                Vec::from_iter(
                    soon(server.receive_batch()).await.unwrap().unwrap().flatten().map(|it| it.id()),
                )
            } else {
                Vec::from_iter(rest(&mut server).await.iter().map(Packet::id))
            };
            assert_eq!((ids, drain(&mut server).await.unwrap()), (vec![5, 250, 5], 0));
            assert_eq!(drain(&mut client).await.unwrap(), 0);
        }
    }
}

#[tokio::test]
async fn a_paced_sender_waits_for_a_program_that_stalls() {
    simulate_time();
    let small = Limits::server().with_receive_queue(100_000).with_inflate_rate(100_000);
    let (far_server, far_client, _) =
        Host::behind(Conditions::lossy(0), anyone().with_limits(small)).await.0.join(bob()).await;
    for (mut server, client) in [(far_server, far_client), pair(small).await] {
        let sending = tokio::spawn(async move {
            for _ in 0..100 {
                client.send(&noise(50_000))?;
                client.sender().ready().await?;
                // At the limit of the rate, but what was held back comes at once afterwards.
                tokio::time::sleep(Duration::from_millis(510)).await;
            }
            client.close("Done").await
        });
        tokio::time::sleep(Duration::from_secs(60)).await;
        assert!(!sending.is_finished());
        assert_eq!(drain(&mut server).await.unwrap(), 101);
        sending.await.unwrap().unwrap();
    }
}

#[tokio::test]
async fn an_error_prints_its_cause_once() {
    let taken = Host::new(anyone()).await;
    let error = Listener::bind(taken.address, anyone()).await.unwrap_err();
    let cause = error.inner().unwrap().downcast_ref::<std::io::Error>().unwrap();
    assert!(error.to_string().ends_with(&cause.to_string()) && std::error::Error::source(&error).is_none());
}

#[tokio::test]
async fn nothing_is_lost_or_reordered_when_datagrams_are() {
    simulate_time();
    let (mut host, link) = Host::behind(Conditions::lossy(3), anyone()).await;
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
    assert!(link.counts().1 > 5, "{:?}", link.counts());
}
