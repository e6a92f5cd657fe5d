//! Defaults and constructors give what the game takes.

use std::collections::BTreeSet;

use bedrock_packets::actor::AvailableActorIdentifiers;
use bedrock_packets::biome::{Biome, BiomeDefinitionList};
use bedrock_packets::block::{BlockChange, UpdateBlock, UpdateBlockSynced, UpdateFlags};
use bedrock_packets::command::{Command, CommandOutput};
use bedrock_packets::inventory::{
    AutoCraft, Craft, CraftReserved, DropItems, Grind, MoveItems, RemoveItems, RequestedIngredient, Weave,
};
use bedrock_packets::item::{ItemInstance, ItemStack};
use bedrock_packets::pack::{ResourcePackStack, ResourcePacksInfo};
use bedrock_packets::player::{AbilityLayer, Skin};
use bedrock_packets::sound::PlaySound;
use bedrock_packets::structure::JigsawStructureData;
use bedrock_packets::world::StartGame;
use bedrock_packets::{Codec, PacketInfo, Version};
use serde_json::{Value, json};
use wire_core::{Config, Encode};
use wire_tests::{captures, hex};

fn config() -> Config {
    *Codec::server(Version::V2207).config()
}

#[track_caller]
fn assert_bytes(value: &impl Encode, expected: &str) {
    assert_eq!(config().to_vec(value).unwrap(), hex(expected));
}

#[test]
fn a_default_packet_passes_unless_it_needs_a_text_or_a_list() {
    let mut needed = BTreeSet::new();
    for &version in Version::ALL {
        for info in PacketInfo::all().iter().filter(|info| info.exists_at(version)) {
            let checked = Codec::server(version).check(&info.default_packet()).err();
            needed.extend(crate::bounds::faults(checked.as_ref()).map(|fault| fault.path()));
        }
    }
    assert_eq!(
        Vec::from_iter(needed),
        [
            "AddVolumeEntity.identifier",
            "AddVolumeEntity.name",
            "PhotoTransfer.name",
            "ServerboundDataStore.update.property",
            "ServerboundDataStore.update.store",
            "ServerboundDataStore.update.variable",
            "ServerboundRequestOnlineMusicPlayback.sound_event",
            "Text.body.Plain.message",
            "VirtualContainerOpen.slots",
        ]
    );
}

#[test]
fn a_default_action_moves_or_crafts_one() {
    let checks = [
        config().check(&MoveItems::default()),
        config().check(&DropItems::default()),
        config().check(&RemoveItems::default()),
        config().check(&Craft::default()),
        config().check(&AutoCraft::default()),
        config().check(&Grind::default()),
        config().check(&Weave::default()),
        config().check(&CraftReserved::default()),
        config().check(&RequestedIngredient::default()),
    ];
    assert_eq!(checks, [const { Ok(()) }; 9]);
}

#[test]
fn the_packets_of_a_join_have_what_a_client_looks_for() {
    assert_bytes(&ResourcePacksInfo::default(), &format!("00000000 {} 05302e302e30 00", "00".repeat(16)));
    assert_bytes(&ResourcePackStack::default(), "00 00 012a 00000000 00 00");
    assert_eq!(
        JigsawStructureData::default().data.to_compound().unwrap().to_string(),
        "{processors: [], template_pools: [], jigsaws: [], structure_sets: []}"
    );
    assert_bytes(&AvailableActorIdentifiers::default(), "0a00 09 0669646c697374 0a00 00");
    assert_eq!(StartGame::default().server_version.parse(), Ok(Version::V2168));
}

#[test]
fn the_default_skin_can_be_shown() {
    let skin = Skin::default();
    assert_eq!((skin.image.width, skin.image.height, skin.image.rgba.len()), (64, 64, 64 * 64 * 4));
    assert!(skin.image.rgba.chunks(4).all(|pixel| pixel[3] == 0xff), "a part of it is transparent");
    let parsed = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    assert_eq!(parsed(&skin.resource_patch), json!({"geometry": {"default": "geometry.humanoid.custom"}}));
    assert_eq!(parsed(&skin.geometry), json!({}));
    assert!(!skin.id.is_empty() && !skin.full_id.is_empty());
}

#[test]
fn other_defaults_are_what_servers_send() {
    assert_bytes(&PlaySound::default(), "00 000000 0000803f 0000803f 00 00 00 00");
    assert_eq!(Command::default().alias_enum, -1);
    let flags =
        [UpdateBlock::default().flags, UpdateBlockSynced::default().flags, BlockChange::default().flags];
    assert_eq!(flags.map(|flags: UpdateFlags| flags.bits()), [2; 3]);
    assert_bytes(&CommandOutput::default().kind, "09 616c6c6f7574707574");
    // The base layer, with all 20 abilities defined and the first six granted; then the three speeds.
    assert_bytes(&AbilityLayer::default(), "0100 ffff0f00 3f000000 cdcc4c3d 0000803f cdcccc3d");
}

#[test]
fn an_item_has_user_data_unless_it_is_air() {
    assert_bytes(&ItemStack::new(5, 2), "0500 0200 00 00 00 0a 0000 00000000 00000000");
    assert_bytes(&ItemInstance::new(5, 2), "0a 0200 00 00 0a 0000 00000000 00000000");
    assert_bytes(&ItemStack::new(0, 0), "0000 0000 00 00 00 00");
}

#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn defaults_agree_with_the_official_server() {
    let (codec, captures) = (Codec::client(Version::V2168), captures());
    let sent = |name: &str| {
        &captures.iter().find(|it| it.name.replace('_', "").eq_ignore_ascii_case(name)).unwrap().bytes
    };

    let info = codec.decode_as::<ResourcePacksInfo>(sent("ResourcePacksInfo")).unwrap();
    assert_eq!(info.world_template, ResourcePacksInfo::default().world_template);
    let biomes = codec.decode_as::<BiomeDefinitionList>(sent("BiomeDefinitionList")).unwrap().biomes;
    assert!(biomes.iter().all(|(_, biome)| biome.id == Biome::default().id && biome.tags.is_some()));
}
