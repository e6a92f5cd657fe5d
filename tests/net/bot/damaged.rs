//! A server whose packets are damaged, and come in any order.

use bedrock_net::bot::{BlobCache, Sight};
use bedrock_net::{GameData, flat_column};
use bedrock_packets::actor::{ActorData, AddActor, RemoveActor, SetActorData};
use bedrock_packets::block::{BlockActorData, UpdateBlock};
use bedrock_packets::inventory::{ContainerOpen, InventorySlot};
use bedrock_packets::nbt::Compound;
use bedrock_packets::terrain::{
    ClientCacheMissResponse, EncodedColumn, LevelChunk, NetworkChunkPublisherUpdate, SubChunkOffset,
    SubChunkRequest,
};
use bedrock_packets::world::{ChangeDimension, StartGame};
use bedrock_packets::{ChunkPos, Codec, Dimension, Packet, Version};

use super::{Fed, scrambled};

fn honest_packets() -> Vec<Packet> {
    let mut column = flat_column();
    column.block_actors.insert([1, 63, 2], Compound::new().with("id", "Sign"));
    let encoded = EncodedColumn::new(&column).unwrap();
    let request =
        SubChunkRequest::default().with_offsets([-4, 2, 3, 4].map(|y| SubChunkOffset { x: 0, y, z: 0 }));
    let (announcement, biomes) = encoded.cached_level_chunk(ChunkPos::new(0, 0), Dimension::OVERWORLD);
    let (answer, mut blobs) = request.cached_answer(|_| Some(&encoded)).unwrap();
    blobs.push(biomes);
    vec![
        LevelChunk::of(&column).unwrap().into(),
        announcement.into(),
        answer.into(),
        request.answer(|_| Some(&encoded)).unwrap().into(),
        ClientCacheMissResponse::default().with_blobs(blobs).into(),
        UpdateBlock::default().with_position([1, 63, 2]).into(),
        BlockActorData::default().with_position([1, 63, 2]).into(),
        NetworkChunkPublisherUpdate::default().with_radius(16).into(),
        AddActor::default().with_runtime_id(2).with_unique_id(2).into(),
        SetActorData::default().with_actor(2).with_data(ActorData::new().with_name_tag("Tag")).into(),
        RemoveActor::default().with_actor(2).into(),
        ContainerOpen::default().with_container(1).into(),
        InventorySlot::default().with_container(1).with_slot(3).into(),
    ]
}

#[test]
fn nothing_panics_and_all_that_was_charged_is_given_back() {
    let codec = Codec::client(Version::V2225);
    let honest = Vec::from_iter(honest_packets().iter().map(|packet| codec.to_bytes(packet).unwrap()));
    let sight = Sight::new(GameData::built_in()).with_cache(BlobCache::new(4 << 10), None);
    let (mut bot, mut errors, mut found) = (Fed::start(sight, StartGame::default()), 0, 0);
    let leave = |bot: &mut Fed| {
        bot.feed(ChangeDimension::default());
        bot.feed(ContainerOpen::default());
        bot.0.memory()
    };
    let empty = leave(&mut bot);
    for choices in scrambled(80_000).chunks(4) {
        let mut bytes = honest[usize::from(choices[0]) % honest.len()].to_vec();
        // Most of the damage is near the start, where the positions and the counts are.
        let place = usize::from(choices[1]).pow(2) / 64 % (bytes.len() - 1) + 1;
        bytes[place] ^= choices[2] * (choices[3] & 1);
        let (Ok(packet), mut replies) = (codec.decode(&bytes.into()), Vec::new()) else { continue };
        errors += usize::from(bot.0.receive(&packet, &mut replies).is_err());
        replies.iter().for_each(|reply| codec.check(reply).unwrap());
        if choices[3] < 8 {
            found += usize::from(bot.0.terrain().nearest("minecraft:dirt", [0, 0, 0]).unwrap().is_some());
        }
    }
    assert!(errors > 100 && found > 100, "{errors} errors, {found} finds");
    // The bot's own actor may have been given a name tag.
    assert!(leave(&mut bot) < empty + 1024);
}
