//! Mapping the ids in packets.

use std::collections::BTreeSet;

use bedrock_packets::actor::{ActorData, AddActor, DataKey, SetActorData};
use bedrock_packets::block::BlockChange;
use bedrock_packets::chunk::{BiomeId, Column, Layout, Section, block_hash};
use bedrock_packets::crafting::{ContainerMix, MaterialReducer};
use bedrock_packets::education::CreatePhoto;
use bedrock_packets::inventory::InventorySlot;
use bedrock_packets::item::ItemStack;
use bedrock_packets::map::{ClientboundMapItemData, TrackedObject};
use bedrock_packets::nbt::Compound;
use bedrock_packets::terrain::{CacheBlob, ClientCacheMissResponse, LevelChunk, SubChunk, SubChunkEntry};
use bedrock_packets::ui::NpcDialogue;
use bedrock_packets::visual::{LevelEvent, LevelEventKind};
use bedrock_packets::{
    BlockId, Codec, ItemAndAux, ItemId, Packet, PacketInfo, RawPacket, RuntimeId, UniqueId, Version,
    WideItemId,
};
use serde_json::Value;
use wire_core::{Visit, from_slice, to_vec};
use wire_tests::{Sample, hex, oracle, samples_of};

const TERRAIN: [&str; 3] = ["LevelChunk", "SubChunk", "ClientCacheMissResponse"];

/// As `ids.py` maps them.
fn masked(mut packet: Packet, kind: &str) -> Packet {
    match kind {
        "runtime" => packet.map_runtime_ids(|id| RuntimeId(id.0 ^ 0x1555)),
        "unique" => packet.map_unique_ids(|id| UniqueId(id.0 ^ 0x1555)),
        "item" => packet.map_item_ids(|id| ItemId(id.0 ^ 0x1555)),
        _ => packet.map_block_ids(|id| BlockId(id.0 ^ 0x1555)).unwrap(),
    }
    packet
}

#[test]
#[ignore = "needs Python"]
fn fresh_packets_have_each_id_of_the_layouts_mapped_and_nothing_else() {
    let mut changed = BTreeSet::new();
    for version in Version::ALL {
        for line in oracle("ids.py", &[&version.to_wire().to_string(), "ids", "60"], "").lines() {
            let row: Value = serde_json::from_str(line).unwrap();
            let Sample { name, version, bytes, .. } = samples_of(&row).next().unwrap();
            let codec = Codec::client(version);
            let packet = codec.decode(&bytes).unwrap();
            // Random payloads are no terrain.
            let kinds = &["runtime", "unique", "item", "block"][..4 - usize::from(TERRAIN.contains(&&*name))];
            for &kind in kinds {
                let expected = hex(row[kind].as_str().unwrap());
                let found = codec.to_bytes(&masked(packet.clone(), kind)).unwrap();
                assert_eq!(found, expected, "the {kind} ids of {packet:?} at {version}");
                changed.extend((expected != bytes).then(|| (name.clone(), kind)));
            }
        }
    }
    for info in PacketInfo::all() {
        let has = |kind| changed.contains(&(info.name().to_owned(), kind));
        assert_eq!(
            (info.holds_actor_ids(), info.holds_item_ids(), info.holds_block_ids()),
            (has("runtime") || has("unique"), has("item"), has("block") || TERRAIN.contains(&info.name())),
            "{}",
            info.name()
        );
    }
}

#[test]
fn unique_ids_are_reached_in_unsigned_fields_and_actor_data_but_maps_keep_theirs() {
    let next = |packet: Packet| {
        let mut packet = packet;
        packet.map_unique_ids(|id| UniqueId(id.0 + 1));
        packet
    };
    let dialogue = |npc| Packet::from(NpcDialogue::default().with_npc(npc));
    assert_eq!(next(dialogue(-5)), dialogue(-4));

    let data = |owner: i64| {
        ActorData::new().with(DataKey::Flags, 5i64).unwrap().with(DataKey::Owner, owner).unwrap()
    };
    let update = |owner| Packet::from(SetActorData::default().with_actor(5).with_data(data(owner)));
    assert_eq!(next(update(5)), update(6));

    let map = ClientboundMapItemData::default().with_map(5).with_parent_maps([UniqueId(5)]);
    let tracking =
        |actor| Packet::from(map.clone().with_tracked([TrackedObject::default().with_actor(actor)]));
    assert_eq!(next(tracking(5)), tracking(6));
}

#[test]
fn a_unique_id_in_an_unsigned_field_keeps_its_bits() {
    let (photo, bytes) = (CreatePhoto::default().with_player(-2), hex("feffffffffffffff 00 00"));
    assert_eq!((to_vec(&photo).unwrap(), from_slice(&bytes)), (bytes.to_vec(), Ok(photo)));

    let (change, bytes) =
        (BlockChange::default().with_actor(-2), hex("000000 00 02 feffffffffffffffff01 00"));
    assert_eq!((to_vec(&change).unwrap(), from_slice(&bytes)), (bytes.to_vec(), Ok(change)));
}

#[test]
fn a_wide_item_id_is_mapped_unless_it_is_too_large_for_an_item() {
    // The zigzag varints of 5, -1 and 70,000.
    let mut mix: ContainerMix = from_slice(&hex("0a 01 e0c508")).unwrap();
    assert_eq!(mix, ContainerMix::default().with_input(ItemId(5)).with_reagent(-1).with_output(70_000));
    mix.visit(&mut |id: &mut ItemId| id.0 += 2);
    assert_eq!([mix.input, mix.reagent, mix.output], [7, 1, 70_000].map(WideItemId));
}

#[test]
fn an_item_and_its_aux_value_share_one_number() {
    // The zigzag varint of 0xfffe_8003, and no outputs.
    let bytes = hex("f9ff0b 00");
    let reducer: MaterialReducer = from_slice(&bytes).unwrap();
    assert_eq!(reducer.input, ItemAndAux { id: ItemId(-2), aux: 0x8003 });
    assert_eq!(to_vec(&reducer).unwrap(), bytes);
}

#[test]
fn a_rewritten_packet_keeps_its_sub_clients_and_a_failed_change_is_passed_on() {
    let (codec, raw) = (Codec::client(Version::V2225), |text| RawPacket::from_bytes(hex(text)).unwrap());
    // TakeItemActor, from the sub-client 1 to the sub-client 2.
    let rewritten = codec.rewrite(&raw("9148 07 01"), |packet| {
        packet.map_runtime_ids(|id| RuntimeId(id.0 + 127));
        Ok(())
    });
    assert_eq!(rewritten, Ok(raw("9148 8601 8001")));

    let cached = codec.to_raw(&ClientCacheMissResponse::from_iter([CacheBlob::default()])).unwrap();
    let error = codec.rewrite(&cached, |packet| packet.map_block_ids(|id| id)).unwrap_err();
    assert_eq!(error.path(), "ClientCacheMissResponse.blobs");
}

#[test]
fn an_empty_slot_and_an_item_that_is_no_block_stay_so() {
    let slot = |item| Packet::from(InventorySlot::default().with_item(item));
    let mapped = |item| masked(masked(slot(item), "item"), "block");
    assert_eq!(mapped(ItemStack::default()), slot(ItemStack::default()));
    assert_eq!(mapped(ItemStack::new(1, 1)), slot(ItemStack::new(0x1554, 1)));
    assert_eq!(
        mapped(ItemStack::new(1, 1).with_block(1)),
        slot(ItemStack::new(0x1554, 1).with_block(0x1554))
    );
}

/// The data is as dragonfly and PocketMine make it.
#[test]
fn a_cracked_block_keeps_its_face_and_particles_are_mapped() {
    use LevelEventKind::{ParticleCrackBlock, ParticleCrackBlockDown, ParticleCrackBlockEast};

    let event = |kind, data: i32| Packet::from(LevelEvent::default().with_kind(kind).with_data(data));
    let mapped = |mut packet: Packet, to| {
        packet
            .map_block_ids(|id| if id == BlockId(7) { BlockId(to) } else { panic!("{id}") })
            .map(|()| packet)
    };
    assert_eq!(
        mapped(event(ParticleCrackBlock, 0x0300_0007), 0xff_ffff),
        Ok(event(ParticleCrackBlock, 0x03ff_ffff))
    );
    assert_eq!(
        mapped(event(ParticleCrackBlock, 0x0500_0007), u32::MAX),
        Ok(event(ParticleCrackBlockEast, -1))
    );
    assert_eq!(mapped(event(ParticleCrackBlock, 7), 1 << 24), Ok(event(ParticleCrackBlockDown, 1 << 24)));
    assert_eq!(
        mapped(event(ParticleCrackBlock, 0x0600_0007), 1).unwrap_err().to_string(),
        "LevelEvent.data: the top byte 6 is no face, so the block's id cannot be told from it"
    );

    let [item, terrain, dust] = [14, 21, 33].map(LevelEventKind::particle);
    assert_eq!(mapped(event(terrain, 7), 9), Ok(event(terrain, 9)));
    assert_eq!(mapped(event(dust, 7), 9), Ok(event(dust, 7)));
    assert_eq!(masked(event(item, 0x0001_0002), "item"), event(item, 0x1554_0002));
}

#[test]
fn only_a_falling_block_has_a_block_as_its_variant() {
    let actor = |name, variant: i32| {
        let data = ActorData::new()
            .with(DataKey::Variant, variant)
            .unwrap()
            .with(DataKey::CarriedBlock, variant)
            .unwrap();
        AddActor::default().with_identifier(name).with_data(data)
    };
    let falling = "minecraft:falling_block";
    assert_eq!(masked(actor(falling, 1).into(), "block"), actor(falling, 0x1554).into());

    let mut enderman = actor("minecraft:enderman", 1);
    let mapped = masked(enderman.clone().into(), "block");
    enderman.data.set(DataKey::CarriedBlock, 0x1554).unwrap();
    assert_eq!(mapped, enderman.into());
}

/// A sub-chunk of one bit a cell, with a palette of two zigzag numbers.
fn section(y: &str, palette: &str) -> String {
    format!("09 01 {y} 03 {} 04 {palette}", "0f".repeat(512))
}

fn doubled(packet: impl Into<Packet>) -> bedrock_packets::Result<Packet> {
    let mut packet = packet.into();
    packet.map_block_ids(|id| BlockId(id.0 * 2)).map(|()| packet)
}

#[test]
fn terrain_is_mapped_through_its_palettes_and_keeps_its_biomes() {
    let column = |first, second| {
        let payload = format!("{} 09 01 fd 01 {second} 01 02 {} 00", section("fc", first), "ff".repeat(23));
        LevelChunk::default().with_sub_chunk_count(2).with_payload(hex(&payload))
    };
    assert_eq!(doubled(column("02 7e", "06")), Ok(column("04 fc01", "0c").into()));

    let entries = |palette| {
        let filled =
            SubChunkEntry::default().with_payload(hex(&format!("{} 0a0000", section("00", palette))));
        SubChunk::default().with_entries([SubChunkEntry::default(), filled])
    };
    assert_eq!(doubled(entries("02 04")), Ok(entries("04 08").into()));

    let cached = column("02 04", "06").with_cache_enabled(true);
    assert_eq!(doubled(cached.clone()), Ok(cached.into()));
}

#[test]
fn layers_of_any_widths_and_palettes_may_follow_each_other() {
    let payload = |[a, b, c]: [&str; 3]| {
        let wide = format!("09 {} 06 {a} {b} {c}", "21".repeat(2048));
        let narrow = format!("03 {} 04 {b} {c}", "f0".repeat(512));
        hex(&format!("08 03 {wide} 01 {a} {narrow} 09 02 fd {narrow} {wide} 08 00 0102"))
    };
    let column = |ids| LevelChunk::default().with_sub_chunk_count(3).with_payload(payload(ids));
    let mapped = column(["04", "8080808002", "8480808002"]);
    assert_eq!(doubled(column(["02", "8080808001", "8280808001"])), Ok(mapped.into()));
}

#[test]
fn terrain_that_cannot_be_mapped_is_refused_and_left_as_it_was() {
    let entries =
        [section("00", "02 04"), "07".into()].map(|it| SubChunkEntry::default().with_payload(hex(&it)));
    let original = Packet::from(SubChunk::default().with_entries(entries));
    let mut packet = original.clone();
    assert_eq!(
        packet.map_block_ids(|_| BlockId(9)).unwrap_err().to_string(),
        "SubChunk.entries[1].payload[0] at byte 0: the sub-chunk's format is 7, not 1, 8 or 9"
    );
    assert_eq!(packet, original);

    let error = doubled(ClientCacheMissResponse::default().with_blobs([CacheBlob::default()])).unwrap_err();
    assert!(error.message().contains("cache"), "{error}");
}

#[test]
fn a_column_maps_its_air_too_and_can_be_edited_afterwards() {
    let mut column = Column::new(Layout::overworld(BlockId(0)), BiomeId(1));
    (1..4).for_each(|x| column.set_block([x, 0, 0], BlockId(x as u32)).unwrap());
    column.map_block_ids(|id| BlockId(10 + id.0.min(2)));
    column.set_block([4, 0, 0], BlockId(12)).unwrap();
    column.set_block([3, 0, 0], BlockId(7)).unwrap();
    let row: Vec<_> = (0..5).map(|x| column.block([x, 0, 0]).unwrap().0).collect();
    assert_eq!((row, column.block([0, 300, 0])), (vec![10, 11, 12, 7, 12], Some(BlockId(10))));
    assert_eq!(column.biome([0, 0, 0]), Some(BiomeId(1)));
}

#[test]
fn a_state_in_a_palette_stays_unless_its_block_changes() {
    let bytes = hex("09 01 00 00 0a0008046e616d650f6d696e6563726166743a73746f6e650a067374617465730000");
    let stone = block_hash("minecraft:stone", &Compound::new()).unwrap();
    let written = |to| {
        let mut section: Section = wire_core::from_slice(&bytes).unwrap();
        section.map_block_ids(|id| if id == stone { to } else { id });
        wire_core::to_vec(&section).unwrap()
    };
    assert_eq!(written(stone), bytes);
    assert_eq!(written(BlockId(3)), hex("09 01 00 01 06"));
}
