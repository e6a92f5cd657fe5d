//! Terrain that follows a player.

use std::collections::HashSet;
use std::time::Duration;

use bedrock_net::{Error, MovingView, View, ViewStep, flat_chunk};
use bedrock_packets::movement::PlayerAuthInput;
use bedrock_packets::terrain::{LevelChunk, RequestChunkRadius};
use bedrock_packets::text::Text;
use bedrock_packets::{ChunkPos, Packet, Vec3};
use tokio::time::{Instant, interval};
use wire_net_tests::Conditions;

use crate::support::*;

/// The chunks whose distance rounds to at most the radius.
pub fn circle(x: i32, z: i32, radius: i32) -> HashSet<ChunkPos> {
    let square = (-radius..=radius).flat_map(|dx| (-radius..=radius).map(move |dz| (dx, dz)));
    let within = square.filter(|(dx, dz)| f64::from(*dx).hypot(f64::from(*dz)).round() <= f64::from(radius));
    within.map(|(dx, dz)| ChunkPos::new(x + dx, z + dz)).collect()
}

fn view(radius: u8) -> MovingView {
    MovingView::new(View::new(Vec3::new(0.5, 65.0, 0.5), radius))
}

/// Does at most so many steps to the chunks that a client has, and gives the packets.
fn apply(view: &mut MovingView, has: &mut HashSet<ChunkPos>, count: usize) -> Vec<Packet> {
    let mut packets = Vec::new();
    for step in std::iter::from_fn(|| view.poll()).take(count) {
        match step {
            ViewStep::Tell(packet) => packets.push(*packet),
            ViewStep::Forget(chunk) => assert!(has.remove(&chunk), "{chunk:?} was never sent"),
            ViewStep::Send(chunk) => assert!(has.insert(chunk), "{chunk:?} was sent twice"),
        }
    }
    packets
}

#[test]
fn the_nearest_chunks_come_first() {
    let mut view = view(8);
    let distance = |step| match step {
        ViewStep::Send(ChunkPos { x, z }) => x * x + z * z,
        other => panic!("{other:?}"),
    };
    let distances = Vec::from_iter(std::iter::from_fn(|| view.poll()).map(distance));
    assert!(distances.is_sorted() && distances.len() == circle(0, 0, 8).len());
}

#[test]
fn the_client_has_its_circle_wherever_it_walks_and_however_far_the_sending_got() {
    let (mut view, mut has) = (view(5), HashSet::new());
    for (step, bytes) in noise(3000).body().chunks(3).enumerate() {
        let [x, z] = [0, 1].map(|axis| i32::from(bytes[axis]) - 128);
        view.follow(&PlayerAuthInput::default().with_position([x as f32 + 0.5, 65.0, z as f32 + 0.5]).into());
        apply(&mut view, &mut has, usize::from(bytes[2]));
        if step % 10 == 0 {
            apply(&mut view, &mut has, usize::MAX);
            assert_eq!(has, circle(x >> 4, z >> 4, 5));
            assert!(has.iter().all(|chunk| view.contains(*chunk)) && !view.contains(ChunkPos::new(99, 0)));
        }
    }
}

#[test]
fn the_client_is_told_of_a_new_center_and_of_the_radius_that_it_gets() {
    let (mut view, mut has) = (view(6), HashSet::new());
    apply(&mut view, &mut has, usize::MAX);
    for position in [[15.9, 80.0, 3.0], [f32::NAN, 0.0, 99.0], [f32::INFINITY, 0.0, 0.0]] {
        view.move_to(position.into());
        assert_eq!(view.poll(), None);
    }
    view.move_to([-0.1, 80.0, 3.0].into());
    let told = apply(&mut view, &mut has, usize::MAX);
    let update = every!(NetworkChunkPublisherUpdate in told)[0];
    assert_eq!((told.len(), update.center, update.radius), (1, [-1, 80, 3].into(), 96));

    for (wanted, granted) in [(2, 2), (i32::MAX, 6), (96, 6), (-1, 1)] {
        view.follow(&RequestChunkRadius::default().with_radius(wanted).into());
        let told = apply(&mut view, &mut has, usize::MAX);
        assert_eq!((every!(ChunkRadiusUpdated in told)[0].radius, &has), (granted, &circle(-1, 0, granted)));
    }
    view.restart();
    assert_eq!((apply(&mut view, &mut has, usize::MAX).len(), &has), (1, &circle(-1, 0, 1)));
    view.move_to([f32::MAX, 0.0, f32::MIN].into());
    apply(&mut view, &mut has, usize::MAX);
    assert_eq!(has, circle(i32::MAX >> 4, i32::MIN >> 4, 1));
}

#[tokio::test]
async fn a_chunk_that_fails_to_load_is_asked_for_again() {
    let ((server, mut client), mut view) = (pair(limits()).await, view(1));
    let failure = |_| Err::<LevelChunk, _>(Error::from(std::io::Error::other("the disk")));
    assert!(
        view.send(server.sender(), failure).is_err()
            && view.send_all(server.sender(), failure).await.is_err()
    );
    view.send(server.sender(), |position| Ok(flat_chunk(position))).unwrap();
    drop(server);
    let seen = rest(&mut client).await;
    assert_eq!(
        HashSet::from_iter(every!(LevelChunk in seen).iter().map(|chunk| chunk.position)),
        circle(0, 0, 1)
    );
}

#[tokio::test]
async fn terrain_goes_at_the_pace_of_a_bad_link_and_holds_nothing_else_up_for_long() {
    const CHUNK: usize = 16 << 10;

    simulate_time();
    let ((server, mut client, _link), mut view) = (over_link(Conditions::lossy(2)).await, view(6));
    let mut payloads = noise(CHUNK * 140).body().to_vec().leak().chunks(CHUNK);
    let (mut ticks, mut has, mut said) =
        (interval(Duration::from_millis(50)), HashSet::new(), None::<Instant>);
    let mut longest_wait = Duration::ZERO;
    let start = Instant::now();
    while has != circle(0, 0, 6) {
        tokio::select! {
            _ = ticks.tick() => {
                let load = |position| Ok(flat_chunk(position).with_payload(payloads.next().unwrap().to_vec()));
                view.send(server.sender(), load).unwrap();
                let traffic = server.traffic();
                assert!(traffic.sent - traffic.delivered < 150 << 10, "{traffic:?}");
                said.get_or_insert_with(|| server.send(&Text::system("hi")).map(|()| Instant::now()).unwrap());
            }
            packet = next(&mut client) => match packet {
                Packet::LevelChunk(chunk) => assert!(has.insert(chunk.position)),
                _ => longest_wait = longest_wait.max(said.take().unwrap().elapsed()),
            },
        }
    }
    assert!(longest_wait < start.elapsed() / 4, "{longest_wait:?} of {:?}", start.elapsed());
}
