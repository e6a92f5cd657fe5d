//! Each bound of a listener, and that one peer's flood or stall leaves the others alone.

use std::time::Duration;

use bedrock_net::ErrorKind::Exceeded;
use bedrock_net::{Limit, Limits, ServerStatus};
use bedrock_packets::batch::{BatchLimits, Compression};
use bedrock_packets::connection::DisconnectReason;
use bedrock_packets::login::ClientData;
use bedrock_packets::text::Text;
use bedrock_packets::{Packet, RawPacket};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::UdpSocket;
use tokio::time::Instant;
use wire_net_tests::Conditions;

use crate::mock_peer::{Offer, Peer, RELIABLE, idle_offer, logged_in};
use crate::support::*;

const SHORT: Duration = Duration::from_millis(200);
const STATUS: &str = "GET /v1/join HTTP/1.1\r\n\r\n";

async fn host_with(limits: Limits) -> Host {
    Host::new(anyone().with_limits(limits)).await
}

#[tokio::test]
async fn pending_logins() {
    let mut host = host_with(limits().with_pending_logins(2)).await;
    let offer = idle_offer().await;
    assert_eq!(post(host.address, &offer).await.status, 200);
    // One who has logged in is pending until the program takes it.
    let _client = bob().connect(host.address).await.unwrap();
    assert_error(
        &host.refuses(&offer, 503).await,
        Exceeded(Limit::PendingLogins),
        "3 pending logins exceed the limit of 2",
    );
    let _server = host.accept().await;
    assert_eq!(post(host.address, &offer).await.status, 200);
}

#[tokio::test]
async fn connections_from_one_address() {
    let mut host = host_with(limits().with_connections_per_address(1)).await;
    let (server, _client, _) = host.join(bob()).await;
    let offer = idle_offer().await;
    let cause = "2 connections from one address exceed the limit of 1";
    assert_error(&host.refuses(&offer, 429).await, Exceeded(Limit::ConnectionsPerAddress), cause);
    assert_eq!(
        exchange(connect_from(2, host.address).await, &posting("127.0.0.1", &offer)).await.status,
        200
    );
    server.close("").await.unwrap();
    host.join(bob()).await;
}

#[tokio::test]
async fn players() {
    let mut host = Host::new(anyone().with_status(ServerStatus::default().with_max_players(1))).await;
    let late = self_signed("Late");
    let peer = Peer::connect(host.address, &late).await;
    let (_server, _client, _) = host.join(bob()).await;
    assert_error(
        &host.refuses(&idle_offer().await, 503).await,
        Exceeded(Limit::Players),
        "2 players exceed the limit of 1",
    );

    // Its offer came while there was room.
    let Packet::Disconnect(full) = next(&mut peer.log_in(late).await.unwrap().0).await else { panic!() };
    assert_eq!(full.reason, DisconnectReason::ServerFull);
    assert_error(&host.refusal().await, Exceeded(Limit::Players), "players");
}

#[tokio::test]
async fn open_requests() {
    let mut host = host_with(limits().with_requests(2).with_requests_per_address(1)).await;
    let first = connect_from(1, host.address).await;
    let mut refused = connect_from(1, host.address).await;
    let cause = "2 open requests from one address exceed the limit of 1";
    assert_error(&host.refusal().await, Exceeded(Limit::RequestsPerAddress), cause);
    assert_eq!(soon(refused.read(&mut [0])).await.unwrap(), 0);

    let (_second, _third) = (connect_from(2, host.address).await, connect_from(3, host.address).await);
    assert_error(&host.refusal().await, Exceeded(Limit::Requests), "3 open requests exceed the limit of 2");
    assert_eq!(exchange(first, STATUS).await.status, 200);
}

#[tokio::test]
async fn request_size() {
    let mut host = host_with(limits().with_request_size(10_000)).await;
    let start = "POST /v1/join/7 HTTP/1.1\r\n";
    for (request_text, status, cause) in [
        (format!("{start}Content-Length: 10001\r\n\r\n"), 413, "its body exceeds the size limit of 10000"),
        (format!("{start}Transfer-Encoding: chunked\r\n\r\n2711\r\n{}", "a".repeat(10_001)), 413, "its body"),
        (format!("{start}X: {}", "a".repeat(17_000)), 431, "its head exceeds the size limit of 10000"),
    ] {
        assert_eq!(request(host.address, &request_text).await.status, status);
        assert_error(&host.refusal().await, Exceeded(Limit::RequestSize), cause);
    }
    assert_eq!(post(host.address, &"a".repeat(10_000)).await.status, 401);
}

#[tokio::test]
async fn request_time() {
    let mut host = host_with(limits().with_request_time(SHORT)).await;
    for unfinished in ["", "GET /v1/jo", "POST /v1/join/7 HTTP/1.1\r\nContent-Length: 9\r\n\r\nv=0"] {
        let mut stream = connect_from(1, host.address).await;
        stream.write_all(unfinished.as_bytes()).await.unwrap();
        let cause = "the request took longer than the limit of 200ms";
        assert_error(&host.refusal().await, Exceeded(Limit::RequestTime), cause);
        soon(stream.read_to_end(&mut Vec::new())).await.unwrap();
    }
}

#[tokio::test]
async fn login_time() {
    let mut host = host_with(limits().with_login_time(SHORT).with_pending_logins(1)).await;
    for _ in 0..2 {
        let _peer = Peer::connect(host.address, &self_signed("Mute")).await;
        assert_error(
            &host.refusal().await,
            Exceeded(Limit::LoginTime),
            "the login took longer than the limit of 200ms",
        );
    }
}

#[tokio::test]
async fn an_offer_makes_us_send_nothing_to_the_addresses_that_it_names() {
    let mut host = host_with(limits().with_connect_time(Duration::from_secs(2))).await;
    let offer = Offer::new().await;
    let victim = offer.socket.local_addr().unwrap();
    assert!(offer.sdp.contains(&format!("{} {} typ host", victim.ip(), victim.port())));
    assert_eq!(post(host.address, &offer.signed(&self_signed("Bob"))).await.status, 200);
    assert_error(
        &host.refusal().await,
        Exceeded(Limit::ConnectTime),
        "no datagram came within the limit of 2s",
    );
    assert!(offer.socket.into_std().unwrap().recv(&mut [0; 2048]).is_err());
}

#[tokio::test]
async fn a_player_may_take_a_minute_over_the_prompt_to_trust_the_server() {
    simulate_time();
    let mut host = host_with(Limits::server()).await;
    let (offer, credentials) = (Offer::new().await, self_signed("Bob"));
    let answer = post(host.address, &offer.signed(&credentials)).await.body;
    tokio::time::sleep(Duration::from_secs(70)).await;
    let _client = offer.connect(&answer).log_in(credentials).await.unwrap();
    host.accept().await;
}

#[tokio::test]
async fn a_large_login_may_take_longer_than_its_time_while_it_progresses() {
    simulate_time();
    let mut host = Host::behind(Conditions::lossy(12), anyone().with_limits(Limits::server())).await.0;
    let (data, start) =
        (ClientData::default().with("Padding", hex::encode(noise(1 << 20).body())), Instant::now());
    host.join(dialer_with(Limits::client()).with_client_data(data)).await;
    assert!(start.elapsed() > Limits::server().login_time, "{:?}", start.elapsed());
}

#[tokio::test]
async fn silence() {
    simulate_time();
    let mut host = host_with(limits().with_silence(Duration::from_secs(8))).await;
    let (mut idle_server, idle_client, _) = host.join(bob()).await;
    let (mut server, remote, _client) = logged_in(&mut host).await;
    remote.stall();
    assert_fails(soon(server.receive()).await, Exceeded(Limit::Silence), "silent for the limit of 8s");

    // This one has said nothing for longer still, but its checks keep it alive.
    idle_client.send(&Text::chat("Bob", "back")).unwrap();
    assert_eq!(next(&mut idle_server).await, Text::chat("Bob", "back").into());
}

#[tokio::test]
async fn reassembly() {
    let mut host = host_with(limits().with_reassembly(2000)).await;
    let peer = Peer::connect(host.address, &self_signed("Big")).await;
    (198..=200).rev().for_each(|to_come| peer.remote.write(RELIABLE, &[to_come; 1001]));
    let cause = "a batch of 3000 bytes or more exceeds the reassembly limit of 2000";
    assert_error(&host.refusal().await, Exceeded(Limit::Reassembly), cause);

    let (mut server, client) = pair(limits().with_reassembly(10_000)).await;
    client.send(&noise(10_000)).unwrap();
    assert_fails(soon(server.receive()).await, Exceeded(Limit::Reassembly), "limit of 10000");
}

#[tokio::test]
async fn the_size_of_a_batch() {
    let small = BatchLimits::server().with_size(100_000);
    let mut host = Host::new(anyone().with_login(move |login| login.with_limits(small))).await;
    let (mut server, client, _) = host.join(bob()).await;
    client.send(&RawPacket::new(250, vec![0; 100_000])).unwrap();
    assert_fails(soon(server.receive()).await, Exceeded(Limit::Batch), "size limit of 100000");
}

#[tokio::test]
async fn inflated_bytes_a_second() {
    let mut host = host_with(limits().with_inflate_rate(1000)).await;
    let (mut server, mut client, _) = host.join(bob()).await;
    // Each is a few hundred bytes at most on the wire. The largest isn't held against the peer.
    for len in [300_000, 3000, 30_000] {
        client.send(&RawPacket::new(250, vec![0; len])).unwrap();
    }
    for len in [300_000, 3000] {
        assert_eq!(next(&mut server).await, RawPacket::new(250, vec![0; len]).into());
    }
    let cause = "inflated bytes exceeds 4 seconds at the rate limit of 1000";
    assert_fails(soon(server.receive()).await, Exceeded(Limit::InflateRate), cause);
    assert!(last_words(&mut client).await.contains(cause));
}

#[tokio::test]
async fn the_allowance_of_inflated_bytes_comes_back() {
    let (mut server, client) = pair(limits().with_inflate_rate(1000)).await;
    tokio::time::pause();
    for _ in 0..20 {
        client.send(&noise(3000)).unwrap();
        next(&mut server).await;
        tokio::time::advance(Duration::from_secs(4)).await;
    }
    // Tiny batches count for more than their bytes.
    (0..100).for_each(|_| client.send(&noise(0)).unwrap());
    let flood = async {
        while server.receive().await?.is_some() {}
        Ok(())
    };
    assert_fails(soon(flood).await, Exceeded(Limit::InflateRate), "rate limit");
}

#[tokio::test]
async fn the_rate_goes_by_when_batches_arrive_and_not_by_when_they_are_read() {
    let (mut server, client) = pair(limits()).await;
    tokio::time::pause();
    for _ in 0..100 {
        client.send(&RawPacket::new(250, vec![0; 100 << 10])).unwrap();
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    drop(client);
    assert_eq!(drain(&mut server).await.unwrap(), 100);
}

#[tokio::test]
async fn the_largest_batch_passes_every_other_default_limit() {
    let stored = anyone().with_login(|login| login.with_compression(Compression::Stored, 0));
    let (mut server, client, _) = Host::new(stored).await.join(bob()).await;
    // With its header of two bytes and its length of four, the first fills 16 MiB.
    let packets = [noise((16 << 20) - 6), noise(100)];
    for packet in &packets {
        client.send(packet).unwrap();
        client.sender().ready().await.unwrap();
    }
    for packet in packets {
        assert!(next(&mut server).await == packet.into());
    }
}

#[tokio::test]
async fn a_peer_that_falls_too_far_behind_gets_what_was_queued_and_the_reason() {
    let (server, mut client, _) = host_with(limits().with_send_queue(250_000)).await.join(bob()).await;
    let sent = (0..).take_while(|_| server.send(&noise(100_000)).is_ok()).count();
    let packets = rest(&mut client).await;
    let [noises @ .., Packet::Disconnect(last)] = &packets[..] else { panic!("{packets:?}") };
    assert!(noises.len() >= sent && last.message().unwrap().contains("send queue limit of 250000"));
}

#[tokio::test]
async fn the_queue_to_a_slow_reader() {
    let mut host = host_with(limits().with_send_queue(1 << 20)).await;
    let (mut server, remote, _client) = logged_in(&mut host).await;
    remote.stall();
    let mut outcome = Ok(());
    for _ in 0..40 {
        outcome = outcome.and_then(|()| server.send(&noise(100_000)));
        tokio::task::yield_now().await;
    }
    let cause = "wait for the peer exceed the send queue limit of 1048576";
    assert_fails(outcome, Exceeded(Limit::SendQueue), cause);
    assert_fails(soon(server.receive()).await, Exceeded(Limit::SendQueue), cause);
}

#[tokio::test]
async fn the_queue_to_a_program_that_does_not_read() {
    simulate_time();
    let (server, client, _) = host_with(limits().with_receive_queue(50_000)).await.join(bob()).await;
    let before = (server.traffic().received, client.traffic().delivered);
    (0..300).for_each(|_| client.send(&noise(20_000)).unwrap());
    tokio::time::sleep(Duration::from_secs(30)).await;
    // The queue has three batches, and SCTP its window of 1 MiB.
    assert_eq!((server.traffic().received - before.0) / 20_000, 3);
    assert!(client.traffic().delivered - before.1 < 1_200_000);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_player_joins_and_talks_while_others_stall_and_flood() {
    let mut host = Host::new(anyone()).await;
    let _stalled_request = connect_from(1, host.address).await;
    let _stalled_login = Peer::connect(host.address, &self_signed("Mute")).await;
    let (slow, remote, _client) = logged_in(&mut host).await;
    remote.stall();
    slow.send(&noise(4 << 20)).unwrap();

    let (mut flooded, flooder, _) = host.join(bob()).await;
    let (junk, game) = (UdpSocket::bind("127.0.0.1:0").await.unwrap(), host.listener.game_addr());
    tokio::spawn(async move { while let Ok(Some(_)) = flooded.receive().await {} });
    let flood = tokio::spawn(async move {
        for first in [0, 1, 22, 23, 128].into_iter().cycle() {
            junk.send_to(&[first; 1200], game).await.unwrap();
            flooder.send(&noise(100)).unwrap();
            flooder.sender().ready().await.unwrap();
            tokio::time::sleep(Duration::from_micros(200)).await;
        }
    });

    let (mut server, client, _) = host.join(bob()).await;
    for count in 0..50 {
        client.send(&Text::system(count.to_string())).unwrap();
        assert_eq!(next(&mut server).await, Text::system(count.to_string()).into());
    }
    assert!(!flood.is_finished());
}
