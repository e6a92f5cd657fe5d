//! Connections over links with delay, loss, outages and a change of address. The clock is paused, so the times are
//! those of a simulation, and don't depend on the machine.

use std::time::Duration;

use bedrock_net::ErrorKind::Exceeded;
use bedrock_net::{Connection, Limit, Limits};
use bedrock_packets::text::Text;
use tokio::time::{Instant, sleep};
use wire_net_tests::Conditions;
use wire_net_tests::latency::{burst_after_quiet, first_after_outage, percentile, play_under_loss};

use crate::support::*;

const fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

async fn exchange_texts(server: &mut Connection, client: &mut Connection) {
    let text = Text::system("still here");
    server.send(&text).unwrap();
    client.send(&text).unwrap();
    assert_eq!([next(server).await, next(client).await], [text.clone().into(), text.into()]);
}

#[tokio::test]
async fn play_goes_on_at_three_percent_loss() {
    simulate_time();
    // Which datagrams the seeds hit varies a little from run to run, so the bounds leave room.
    for (len, bound) in [(1000, 400), (2500, 800)] {
        let time = percentile(&play_under_loss(len, 15).await, 99);
        assert!(time <= millis(bound), "{len}: {time:?}");
    }
}

/// This is more than SCTP sends through such loss, so batches queue. Half of them still come soon.
#[tokio::test]
async fn heavy_play_at_three_percent_loss_does_not_fall_far_behind() {
    simulate_time();
    let time = percentile(&play_under_loss(4000, 15).await, 50);
    assert!(time <= millis(1500), "{time:?}");
}

#[tokio::test]
async fn a_burst_after_quiet_takes_only_the_round_trips_of_a_slow_start() {
    simulate_time();
    let times = burst_after_quiet().await;
    assert!(percentile(&times, 100) <= millis(450), "{times:?}");
}

#[tokio::test]
async fn packets_come_soon_after_an_outage() {
    simulate_time();
    let times = first_after_outage().await;
    assert!(times.len() == 10 && percentile(&times, 100) <= millis(3000), "{times:?}");
}

#[tokio::test]
async fn logins_succeed_at_heavy_loss() {
    simulate_time();
    for seed in 1..=20 {
        let (mut server, mut client, _) = over_link(Conditions { seed, ..Conditions::lossy(15) }).await;
        exchange_texts(&mut server, &mut client).await;
    }
}

#[tokio::test]
async fn closing_delivers_everything_for_as_long_as_that_takes() {
    simulate_time();
    for from_server in [true, false] {
        let (server, client, _) = over_link(Conditions::lossy(1)).await;
        let (from, mut to) = if from_server { (server, client) } else { (client, server) };
        let packets = [(); 32].map(|()| noise(64 << 10));
        for packet in &packets {
            from.send(packet).unwrap();
            from.sender().ready().await.unwrap();
        }
        let start = Instant::now();
        from.close("Goodbye").await.unwrap();
        assert!(start.elapsed() > Duration::from_secs(5));
        for packet in packets {
            assert!(next(&mut to).await == packet.into());
        }
        assert_eq!(last_words(&mut to).await, "Goodbye");
    }
}

#[tokio::test]
async fn a_closing_that_cannot_deliver_is_an_error_at_both_ends() {
    simulate_time();
    let (server, mut client, link) = over_link(Conditions::lossy(1)).await;
    server.send(&noise(1 << 20)).unwrap();
    link.cut_for(Duration::from_secs(60));
    assert_fails(server.close("Goodbye").await, Exceeded(Limit::Silence), "silent");
    assert_fails(client.receive().await, Exceeded(Limit::Silence), "silent");

    // Here the link is well, but the receiving program never reads.
    let settings = anyone().with_limits(Limits::server().with_receive_queue(1000));
    let (mut server, client, _) = Host::new(settings).await.join(dialer_with(Limits::client())).await;
    (0..30).for_each(|_| client.send(&noise(100_000)).unwrap());
    assert_fails(client.close("Goodbye").await, Exceeded(Limit::CloseTime), "bytes undelivered");
    assert_fails(drain(&mut server).await, Exceeded(Limit::Silence), "silent");
}

#[tokio::test]
async fn closing_tells_when_the_peer_left_without_the_last_packets() {
    simulate_time();
    let (server, client, _) = over_link(Conditions::lossy(0)).await;
    server.send(&noise(1 << 20)).unwrap();
    client.close("Leaving").await.unwrap();
    assert_fails(server.close("Goodbye").await, bedrock_net::ErrorKind::Closed, "may lack the last");
}

#[tokio::test]
async fn a_clean_closing_succeeds_whichever_datagrams_are_lost() {
    simulate_time();
    for seed in 1..=20 {
        let (server, mut client, _) = over_link(Conditions { seed, ..Conditions::lossy(5) }).await;
        server.send(&Text::system("last")).unwrap();
        let (closed, words) = tokio::join!(server.close("Goodbye"), last_words(&mut client));
        assert_eq!((closed.map_err(|error| error.to_string()), &*words), (Ok(()), "Goodbye"), "{seed}");
    }
}

#[tokio::test]
async fn delivery_can_be_awaited_and_is_counted() {
    simulate_time();
    let (server, mut client, link) = over_link(Conditions::lossy(3)).await;
    server.sender().delivered().await.unwrap();
    let before = server.traffic();
    server.push(&noise(300_000)).unwrap();
    server.sender().delivered().await.unwrap();
    // Nothing more passes, as if the program had ended.
    link.cut_for(Duration::from_secs(600));
    next(&mut client).await;

    // A marker, a length of three bytes, a header of two, and the body.
    let after = server.traffic();
    assert_eq!((after.sent - before.sent, after.delivered), (300_006, after.sent));
    assert_eq!((client.traffic().received, client.traffic().sent), (after.sent, after.received));

    server.push(&noise(1)).unwrap();
    assert_fails(server.sender().delivered().await, Exceeded(Limit::Silence), "silent");
}

#[tokio::test]
async fn both_ends_know_the_round_trip() {
    simulate_time();
    let (server, client, _) = over_link(Conditions::lossy(1)).await;
    for _ in 0..100 {
        [&server, &client].iter().for_each(|end| end.send(&noise(100)).unwrap());
        sleep(millis(50)).await;
    }
    for end in [server, client] {
        let time = end.traffic().round_trip.unwrap();
        assert!((millis(100)..millis(115)).contains(&time), "{time:?}");
    }
}

#[tokio::test]
async fn a_connection_follows_a_player_to_another_address() {
    simulate_time();
    let (mut server, mut client, link) = over_link(Conditions::lossy(1)).await;
    for _ in 0..3 {
        link.change_addresses();
        exchange_texts(&mut server, &mut client).await;
    }
}

#[tokio::test]
async fn an_outage_is_survived_for_as_long_as_the_limit_on_silence_says() {
    simulate_time();
    let (mut host, link) = Host::behind(Conditions::lossy(0), anyone()).await;
    let (mut server, mut client, _) = host.join(bob()).await;
    link.cut_for(Duration::from_secs(60));
    // With nothing to send, only checks can keep it alive afterwards.
    sleep(PATIENCE * 2).await;
    exchange_texts(&mut server, &mut client).await;
}

#[tokio::test]
async fn a_player_that_fell_silent_rejoins_from_the_same_port() {
    simulate_time();
    let (mut host, link) = Host::behind(Conditions::lossy(0), anyone()).await;
    let (old_server, remote, _old_client) = crate::mock_peer::logged_in(&mut host).await;
    remote.stall();
    sleep(millis(200)).await;
    link.hand_over_address();
    old_server.send(&noise(10_000)).unwrap();

    let start = Instant::now();
    let (mut server, mut client, _) = host.join(bob()).await;
    exchange_texts(&mut server, &mut client).await;
    assert!(start.elapsed() < Duration::from_secs(3), "{:?}", start.elapsed());
}

#[tokio::test]
async fn forged_datagrams_from_a_players_address_end_nothing_and_keep_nothing_alive() {
    simulate_time();
    let (mut host, link) = Host::behind(Conditions::lossy(0), anyone().with_limits(Limits::server())).await;
    let (mut server, mut client, _) = host.join(bob()).await;
    let (socket, game) = (link.players_socket(), host.listener.game_addr());
    let forge = async || {
        // Each kind of record, in the clear and as if encrypted. The alert is a fatal one.
        for (kind, epoch) in (20..=24).flat_map(|kind| [(kind, 0), (kind, 1), (kind, 2)]) {
            for body in [&[2, 40][..], &[7; 60]] {
                let head = [kind, 0xfe, 0xfd, 0, epoch, 0, 0, 0, 1, 0, kind, 0, body.len() as u8];
                socket.send_to(&[&head, body].concat(), game).await.unwrap();
            }
        }
        sleep(millis(100)).await;
    };
    for _ in 0..10 {
        forge().await;
        exchange_texts(&mut server, &mut client).await;
    }
    link.cut_for(Duration::from_secs(600));
    tokio::select! {
        outcome = soon(server.receive()) => assert_fails(outcome, Exceeded(Limit::Silence), "silent"),
        () = async { loop { forge().await } } => {}
    }
}
