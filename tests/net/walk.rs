//! A bot walks 10,000 blocks on the lobby of `examples/`.

use std::net::SocketAddr;

use bedrock_net::bot::{Bot, Sight};
use bedrock_net::{GameData, JoinOptions, World, flat_column};
use bedrock_packets::inventory::{
    CraftCreative, MoveItems, Section, SectionKind, SlotRef, StackAction, StackRequest,
};
use bedrock_packets::inventory::{InventoryTransaction, ItemStackRequest, ItemUse, Prediction, Transaction};
use bedrock_packets::{BlockPos, ChunkPos, Vec3};
use lobby::Lobby;

mod heap;
#[path = "../../examples/lobby.rs"]
#[expect(dead_code, reason = "its `main`")]
mod lobby;
#[expect(dead_code, unused_imports, unused_macros, reason = "the other tests use the rest")]
mod support;
use support::{Host, anyone, dialer, self_signed, simulate_time, soon};

const RADIUS: i32 = 4;

async fn join(name: &str, address: SocketAddr) -> Bot {
    let connection = soon(dialer(self_signed(name)).connect(address)).await.unwrap();
    soon(Bot::join(connection, Sight::new(GameData::built_in()), JoinOptions::default())).await.unwrap()
}

async fn until(bot: &mut Bot, is_done: impl Fn(&Sight) -> bool) {
    while !is_done(bot.sight()) {
        soon(bot.receive()).await.unwrap().unwrap();
    }
}

/// Waits for the whole view, and compares each of its columns with the lobby's.
async fn look(bot: &mut Bot, lobby: &Lobby) {
    let here = bot.sight().me().block().chunk();
    let square = (-RADIUS..=RADIUS).flat_map(|x| (-RADIUS..=RADIUS).map(move |z| (x, z)));
    let circle = square.filter(|&(x, z)| f64::from(x).hypot(z.into()).round() <= RADIUS.into());
    let circle = Vec::from_iter(circle.map(|(x, z)| ChunkPos::new(here.x + x, here.z + z)));
    until(bot, |sight| circle.iter().all(|position| sight.terrain().column(*position).is_some())).await;

    let (terrain, built, flat) = (bot.sight().terrain(), lobby.built.lock().unwrap(), flat_column());
    assert_eq!(terrain.columns().count(), circle.len());
    for (position, column) in terrain.columns() {
        let payload = built.get(&position).unwrap_or(&flat).to_payload().unwrap();
        assert!(column.to_payload().unwrap() == payload, "{position:?}");
    }
}

/// Takes a stack of the creative inventory's first item, which is stone.
async fn take_stone(bot: &mut Bot) {
    let at = |kind, slot| SlotRef::default().with_section(Section::default().with_kind(kind)).with_slot(slot);
    let made = at(SectionKind::CreatedOutput, 50).with_stack_id(-1);
    let place =
        MoveItems::default().with_count(64).with_source(made).with_destination(at(SectionKind::Hotbar, 0));
    let actions =
        [StackAction::CraftCreative(CraftCreative::default().with_item(1)), StackAction::Place(place)];
    bot.send(ItemStackRequest::from_iter([StackRequest::default().with_id(-1).with_actions(actions)]))
        .unwrap();
    until(bot, |sight| sight.items().find("minecraft:stone") == Some(0)).await;
}

async fn build_on(bot: &mut Bot, ground: BlockPos) {
    let click = ItemUse::default().with_position(ground).with_face(1).with_prediction(Prediction::Success);
    let click = click.with_item(bot.sight().items().slots()[0].clone());
    bot.send(InventoryTransaction::default().with_transaction(Transaction::Use(click))).unwrap();
    let above = BlockPos::new(ground.x, ground.y + 1, ground.z);
    until(bot, |sight| sight.terrain().block(above).is_some_and(|block| block.name == "minecraft:stone"))
        .await;
}

#[test]
fn a_bot_walks_ten_thousand_blocks_with_flat_memory_and_sees_the_servers_world() {
    heap::runtime().block_on(async {
        let world = World::new(GameData::built_in());
        let lobby =
            &*Box::leak(Box::new(Lobby { world, players: Default::default(), built: Default::default() }));
        let mut host = Host::new(anyone()).await;
        let address = host.address;
        tokio::spawn(async move {
            for id in 1.. {
                let (connection, player) = host.listener.accept().await.unwrap();
                tokio::spawn(lobby.serve(connection, player.list_entry(id)));
            }
        });
        let (mut walker, mut builder) = (join("Walker", address).await, join("Builder", address).await);
        simulate_time();
        take_stone(&mut builder).await;
        build_on(&mut builder, BlockPos::new(5, 63, -7)).await;
        until(&mut walker, |sight| {
            sight.terrain().block([5, 64, -7]).is_some_and(|it| it.name == "minecraft:stone")
        })
        .await;

        // It goes out along a diagonal and comes back, so the blocks built meanwhile must reach it in new chunks.
        let mut readings = Vec::new();
        for step in 1..=10_000 {
            let way = Vec3::new(0.8, 0.0, -0.6) * (5_000 - i32::abs(5_000 - step)) as f32;
            walker.step(Vec3::new(0.5, 64.0, 0.5) + way).unwrap();
            if step % 16 == 0 {
                look(&mut walker, lobby).await;
                let (id, there) = (walker.sight().me().runtime_id, walker.sight().me().position);
                until(&mut builder, |sight| {
                    sight.actors().get(id).is_some_and(|it| (it.position - there).length() < 0.01)
                })
                .await;
            }
            if step == 400 {
                build_on(&mut builder, BlockPos::new(-20, 63, 30)).await;
            }
            if step % 2_400 == 0 {
                readings.push((heap::held().await, walker.sight().memory()));
            }
        }
        let terrain = walker.sight().terrain();
        assert_eq!(
            terrain.nearest("minecraft:stone", [-20, 70, 30]).unwrap(),
            Some(BlockPos::new(-20, 64, 30))
        );
        // Two readings are of the way out and two of the way back, on which the bot keeps a column more. Between two of
        // a kind, a leak of 8 bytes for each block would show.
        let growth = |from: usize, to: usize| readings[to].0.saturating_sub(readings[from].0);
        println!("the heap, and the walker's own count: {readings:?}");
        assert!(
            growth(0, 1) < 16 << 10 && growth(2, 3) < 16 << 10 && growth(0, 3) < 64 << 10,
            "{readings:?}"
        );
        assert_eq!((readings[0].1, readings[2].1), (readings[1].1, readings[3].1));
    });
}
