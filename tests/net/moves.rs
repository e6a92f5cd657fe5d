//! A thousand moves. It is a program of its own, since it counts the heap of the whole process.

use bedrock_net::proxy::{Event, Proxy};
use bedrock_net::{Connection, GameData, JoinOptions, Result, World};
use bedrock_packets::Packet;
use bedrock_packets::actor::AddActor;
use bedrock_packets::inventory::{ContainerOpen, ItemStackRequest, StackRequest};
use bedrock_packets::score::SetDisplayObjective;
use bedrock_packets::text::Text;
use bedrock_packets::ui::ModalFormRequest;
use bedrock_packets::world::StartGame;

mod heap;
#[expect(dead_code, unused_imports, unused_macros, reason = "the other tests use the rest")]
mod support;
use support::{Host, anyone, bob, next};

/// Shows things that no earlier visit had, and answers nothing.
async fn serve(mut connection: Connection, visit: u32, world: World) -> Result<()> {
    let start = StartGame::default().with_runtime_id(u64::from(visit));
    connection.start_game(&start, &world).await?;
    connection.spawn(&start).await?;
    for actor in 0..20 {
        connection.push(&AddActor::default().with_unique_id(i64::from(visit * 100 + actor)))?;
    }
    connection.push(&SetDisplayObjective::default().with_objective(format!("visit {visit}")))?;
    connection.push(&ContainerOpen::default().with_container(visit % 20))?;
    connection.send(&ModalFormRequest::new(visit, "{}"))?;
    while connection.receive().await?.is_some() {}
    Ok(())
}

#[test]
fn memory_is_flat_after_a_thousand_moves() {
    let readings = heap::runtime().block_on(read_while_moving());
    // SCTP remembers the last few thousand packets that it sent again, which a busy machine can cause.
    assert!(readings[1] < readings[0] + (32 << 10), "{readings:?}");
}

/// The heap after 100 moves, and after 1,000.
async fn read_while_moving() -> Vec<usize> {
    let (mut backend, mut front) = (Host::new(anyone()).await, Host::new(anyone()).await);
    let (address, world) = (backend.address, World::new(GameData::built_in()));
    tokio::spawn(async move {
        for visit in 1.. {
            tokio::spawn(serve(backend.accept().await.0, visit, world.clone()));
        }
    });
    let (connection, mut client, player) = front.join(bob()).await;
    let mut session = Proxy::new(front.listener.key()).session(connection, player);
    session.intercept_player::<Text>();
    session.move_to(address);
    tokio::spawn(async move {
        while let Some(event) = session.next().await.unwrap() {
            match event {
                Event::FromPlayer(_) => session.move_to(address),
                Event::Arrived => {}
                other => panic!("{other:?}"),
            }
        }
    });
    client.join(JoinOptions::default()).await.unwrap();

    let (mut readings, mut removed) = (Vec::new(), 0);
    for moves in 0..=1000 {
        loop {
            match next(&mut client).await {
                Packet::NetworkStackLatency(ping) => client.send(&ping).unwrap(),
                Packet::RemoveActor(_) => removed += 1,
                Packet::ModalFormRequest(_) => break,
                _ => {}
            }
        }
        if moves == 100 || moves == 1000 {
            readings.push(heap::held().await);
        }
        client.sender().set_checking(false);
        client.push(&ItemStackRequest::from_iter([StackRequest::default().with_id(-moves)])).unwrap();
        client.send(&Text::chat("Bob", "on")).unwrap();
    }
    assert_eq!(removed, 20_000);
    readings
}
