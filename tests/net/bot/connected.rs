//! A `Bot` on a connection, transfers, and the bot of `examples/`.

#[path = "../../../examples/bot.rs"]
#[expect(dead_code, reason = "its `main`")]
mod example;

use std::collections::HashMap;
use std::net::SocketAddr;

use bedrock_net::bot::{BlobCache, Bot, Sight};
use bedrock_net::{
    Connection, ErrorKind, GameData, Inventory, JoinOptions, Limit, Result, World, flat_chunk, flat_column,
};
use bedrock_packets::connection::Transfer;
use bedrock_packets::terrain::{ClientCacheMissResponse, EncodedColumn, LevelChunk};
use bedrock_packets::text::Text;
use bedrock_packets::ui::ModalFormRequest;
use bedrock_packets::world::StartGame;
use bedrock_packets::{ChunkPos, Dimension, Packet};
use wire_net_tests::Conditions;

use super::terrain::id;
use crate::support::*;

async fn spawn(server: &mut Connection) -> Result<()> {
    let start = StartGame::default();
    server.start_game(&start, &World::new(GameData::built_in())).await?;
    server.spawn(&start).await
}

/// Names each column only once the last one's blobs are settled, and lets the player spawn only then, as the official
/// server is said to. It gives how many blobs it had to send.
async fn serve_from_blobs(server: &mut Connection) -> Result<usize> {
    let (start, mut sent) = (StartGame::default(), 0);
    server.start_game(&start, &World::new(GameData::built_in())).await?;
    for x in 0..3 {
        let mut column = flat_column();
        column.set_block([0, 70, x], id("dirt"))?;
        let column = EncodedColumn::new(&column)?;
        let (announcement, biomes) = column.cached_level_chunk(ChunkPos::new(x, 0), Dimension::OVERWORLD);
        let (mut open, mut is_asked) = (HashMap::from([(biomes.id, biomes)]), false);
        server.send(&announcement)?;
        while !(is_asked && open.is_empty()) {
            match next(server).await {
                Packet::ClientCacheStatus(status) => assert!(status.is_supported),
                Packet::SubChunkRequest(request) => {
                    let (answer, blobs) = request.cached_answer(|_| Some(&column))?;
                    open.extend(blobs.into_iter().map(|blob| (blob.id, blob)));
                    server.send(&answer)?;
                    is_asked = true;
                }
                Packet::ClientCacheBlobStatus(status) => {
                    open.retain(|id, _| !status.found.contains(id));
                    let blobs = Vec::from_iter(status.missing.iter().map(|id| open.remove(id).unwrap()));
                    sent += blobs.len();
                    server.send(&ClientCacheMissResponse::default().with_blobs(blobs))?;
                }
                _ => {}
            }
        }
    }
    server.spawn(&start).await.map(|()| sent)
}

#[tokio::test]
async fn a_bot_answers_for_the_cache_while_it_joins_over_a_lossy_link() {
    simulate_time();
    let cache = BlobCache::new(1 << 20);
    // The biomes, eight sub-chunks of ground, and one of each column's own; then nothing.
    for expected in [12, 0] {
        let (mut server, client, _link) = over_link(Conditions::lossy(3)).await;
        let sight = Sight::new(GameData::built_in()).with_cache(cache.clone(), None);
        let (sent, bot) = soon(async {
            tokio::join!(serve_from_blobs(&mut server), Bot::join(client, sight, JoinOptions::default()))
        })
        .await;
        let mut bot = bot.unwrap();
        assert_eq!(sent.unwrap(), expected);
        assert_eq!([0, 1, 2].map(|x| bot.sight().terrain().block_id([x * 16, 70, x])), [Some(id("dirt")); 3]);

        // The packets of the join still reach the program, and aren't answered a second time.
        server.send(&Text::system("end")).unwrap();
        let mut seen = Vec::new();
        while !matches!(seen.last(), Some(Packet::Text(_))) {
            seen.push(soon(bot.receive()).await.unwrap().unwrap());
        }
        assert_eq!((every!(StartGame in seen).len(), every!(LevelChunk in seen).len()), (1, 3));
        bot.connection().close("Bye").await.unwrap();
        assert_eq!(every!(SubChunkRequest in rest(&mut server).await).len(), 0);
    }
}

#[tokio::test]
async fn a_bad_chunk_ends_nothing_and_too_many_end_the_connection() {
    let (mut server, client) = pair(limits()).await;
    let sight = Sight::new(GameData::built_in()).with_memory_limit(1 << 20);
    let (spawned, bot) = tokio::join!(spawn(&mut server), Bot::join(client, sight, JoinOptions::default()));
    let (mut bot, bad) = (spawned.and(bot).unwrap(), LevelChunk::default().with_sub_chunk_count(1));
    server.send(&bad).unwrap();
    (0..1000).for_each(|x| server.push(&flat_chunk(ChunkPos::new(x, 0))).unwrap());
    server.flush().unwrap();

    let next_error = async |bot: &mut Bot| loop {
        if let Err(error) = soon(bot.receive()).await.map(Option::unwrap) {
            return error;
        }
    };
    assert_error(&next_error(&mut bot).await, ErrorKind::Packet, "the chunk 0, 0");
    assert_eq!(bot.receive().await.unwrap(), Some(bad.into()));
    assert_error(&next_error(&mut bot).await, ErrorKind::Exceeded(Limit::Sight), "limit");
    assert!(last_words(&mut server).await.contains("exceed the bot's limit"));
}

#[tokio::test]
async fn a_bot_moves_and_selects_stacks_without_waiting_and_refuses_what_cannot_be() {
    let (mut server, client) = pair(limits()).await;
    let (spawned, bot) =
        tokio::join!(spawn(&mut server), Bot::join(client, Sight::without_terrain(), JoinOptions::default()));
    let (mut bot, world) = (spawned.and(bot).unwrap(), World::new(GameData::built_in()));
    let mut items = Inventory::new(&world, &StartGame::default());
    for (slot, name) in [(20, "minecraft:stone"), (21, "minecraft:stone"), (2, "minecraft:dirt")] {
        server.send(&items.set(slot, world.data().item(name).unwrap().with_count(5)).unwrap()).unwrap();
    }
    while bot.sight().items().find("minecraft:dirt").is_none() {
        soon(bot.receive()).await.unwrap();
    }
    assert_fails(bot.move_stack(0, 1), ErrorKind::Setting, "the slot 0 is empty");
    assert_fails(bot.move_stack(2, 41), ErrorKind::Setting, "the slot 41 is beyond the last, 40");
    assert_fails(bot.select(9), ErrorKind::Setting, "the slot 9 isn't in the hotbar");
    assert_fails(bot.step([f32::NAN, 0.0, 0.0].into()), ErrorKind::Setting, "cannot step to");

    // A merge, a swap, and the dirt on its way through the off hand to the armour.
    [(20, 21), (21, 2), (21, 40), (40, 39)]
        .into_iter()
        .for_each(|(from, to)| bot.move_stack(from, to).unwrap());
    bot.select(2).unwrap();
    let mut ids = Vec::new();
    while items.held_slot() != 2 {
        let packet = next(&mut server).await;
        ids.extend(every!(ItemStackRequest in [packet.clone()]).iter().map(|it| it.requests[0].id));
        items.handle(&packet, &mut []).replies.iter().for_each(|reply| server.send(reply).unwrap());
    }
    while bot.sight().items().find("minecraft:dirt") != Some(39) {
        soon(bot.receive()).await.unwrap();
    }
    let seen = bot.sight().items();
    assert_eq!((ids, seen.slots(), seen.held().unwrap().count), (vec![-1, -3, -5, -7], items.slots(), 10));
}

fn transfer_to(address: SocketAddr) -> Transfer {
    Transfer::default().with_address(address.ip().to_string()).with_port(address.port())
}

#[tokio::test]
async fn a_transfer_may_name_only_a_host() {
    let mut host = Host::new(anyone()).await;
    let transfer = transfer_to(host.address);
    let smuggled = format!("{}/#", host.address);
    for address in
        ["", "https://127.0.0.1", "user@127.0.0.1", "127.0.0.1:1", &smuggled, &smuggled.replace("/#", "?")]
    {
        let outcome = bob().follow(&transfer.clone().with_address(address)).await;
        assert_fails(outcome, ErrorKind::Malformed, "of a Transfer isn't a host");
    }
    let _client = soon(bob().follow(&transfer)).await.unwrap();
    assert_eq!(host.accept().await.1.identity.display_name(), "Bob");
}

/// Spawns the example's bot, and ends its visit with this packet.
async fn send_away(host: &mut Host, packet: Option<Transfer>) {
    let mut server = host.accept().await.0;
    spawn(&mut server).await.unwrap();
    match packet {
        Some(transfer) => server.send(&transfer).unwrap(),
        None => server.close("Out").await.unwrap(),
    }
    _ = drain(&mut server).await;
}

/// Shows the bot a block, waits for its command, and gives where it then stood and what it answered.
async fn show_block(host: &mut Host) -> ([f32; 2], Option<usize>) {
    let (mut server, mut column, mut position) = (host.accept().await.0, flat_column(), [0.0; 2]);
    spawn(&mut server).await.unwrap();
    column.set_block([3, 64, 4], id("bedrock")).unwrap();
    server.send(&LevelChunk::of(&column).unwrap()).unwrap();
    loop {
        match next(&mut server).await {
            Packet::PlayerAuthInput(input) => position = [input.position.x, input.position.z],
            Packet::CommandRequest(_) => {
                server.send(&ModalFormRequest::menu(9, "Menu", "", ["A", "B"])).unwrap()
            }
            Packet::ModalFormResponse(response) => {
                assert_eq!(last_words(&mut server).await, "Goodbye");
                return (position, response.read_menu(2).unwrap());
            }
            _ => {}
        }
    }
}

#[tokio::test]
async fn the_example_comes_back_walks_to_its_block_and_follows_a_transfer_only_if_told() {
    for follows in [false, true] {
        let (mut first, mut second) = (Host::new(anyone()).await, Host::new(anyone()).await);
        let arguments = [first.address.to_string()].into_iter().chain(follows.then(|| "--transfers".into()));
        let servers = async {
            send_away(&mut first, None).await;
            send_away(&mut first, Some(transfer_to(second.address))).await;
            show_block(if follows { &mut second } else { &mut first }).await
        };
        let (outcome, ([x, z], answer)) =
            soon(async { tokio::join!(example::run(arguments), servers) }).await;
        outcome.unwrap();
        assert!(
            (x - 2.66).abs() < 0.01 && (z - 3.38).abs() < 0.01 && answer == Some(0),
            "{x}, {z}, {answer:?}"
        );
    }
}

#[tokio::test]
async fn the_example_finishes_on_the_lobby() {
    let address = crate::lobby::start(Host::new(anyone()).await);
    soon(example::run([address.to_string()].into_iter())).await.unwrap();
    let misspelt =
        soon(example::run([address.to_string(), "--block=minecraft:stnoe".into()].into_iter())).await;
    assert!(misspelt.unwrap_err().to_string().contains("has no block \"minecraft:stnoe\""));
}
