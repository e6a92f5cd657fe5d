//! The workloads, and the captures if `BEDROCK_CORPUS` names their folder. The last columns are times over that
//! of decoding as a `Packet`: `decode_prefix`; a decode that checks the game's bounds; and `Codec::check`.

use std::hint::black_box;
use std::path::Path;

use bedrock_packets::{
    Codec, PacketType, Version, actor, biome, block, camera, crafting, inventory, item, movement, pack,
    terrain, text,
};
use bytes::Bytes;
use wire_core::Wire;

use crate::timing::{encoding, job, nanos};

fn row<T: PacketType + Wire>(folder: &Path, name: &str) {
    let bytes = Bytes::from(std::fs::read(folder.join(name).with_extension("bin")).unwrap());
    let codec = Codec::client(Version::V2168);
    let (typed, any) = (codec.decode_as::<T>(&bytes).unwrap(), codec.decode(&bytes).unwrap());
    assert_eq!(codec.to_bytes(&typed).unwrap(), bytes);
    let checking = codec.with_checking(true);
    let [decode, decode_any, prefix, checked, check, encode, encode_any] = nanos([
        job(|| black_box(&codec).decode_as::<T>(black_box(&bytes)).unwrap()),
        job(|| black_box(&codec).decode(black_box(&bytes)).unwrap()),
        job(|| black_box(&codec).decode_prefix(black_box(&bytes)).unwrap()),
        job(|| black_box(&checking).decode(black_box(&bytes)).unwrap()),
        job(|| black_box(&codec).check(black_box(&any)).unwrap()),
        encoding(|out| black_box(&codec).encode(black_box(&typed), out).unwrap()),
        encoding(|out| black_box(&codec).encode(black_box(&any), out).unwrap()),
    ]);
    let [prefix, checked, check] = [prefix, checked, check].map(|time| time / decode_any);
    print!("{:26}{:8}{decode:11.0}{decode_any:11.0}{encode:11.0}{encode_any:11.0}", T::NAME, bytes.len());
    println!("{prefix:14.1}x{checked:10.2}x{check:10.2}x");
}

pub fn run() {
    println!(
        "{:26}{:>8}{:>11}{:>11}{:>11}{:>11}{:>15}{:>11}{:>11}",
        "ns", "bytes", "decode", "as Packet", "encode", "as Packet", "decode_prefix", "checking", "check"
    );
    let made = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/data/workloads");
    row::<actor::AddActor>(&made, "add_actor");
    row::<camera::CameraSpline>(&made, "camera_spline");
    row::<inventory::InventoryContent>(&made, "inventory_content");
    row::<terrain::LevelChunk>(&made, "level_chunk");
    row::<movement::MoveActorDelta>(&made, "move_actor_delta");
    row::<movement::MovePlayer>(&made, "move_player");
    row::<movement::PlayerAuthInput>(&made, "player_auth_input");
    row::<actor::SetActorData>(&made, "set_actor_data");
    row::<text::Text>(&made, "text");
    row::<actor::UpdateAttributes>(&made, "update_attributes");

    let Some(corpus) = std::env::var_os("BEDROCK_CORPUS") else {
        return println!("\nSet BEDROCK_CORPUS to time the captures too.");
    };
    let captures = Path::new(&corpus).join("captures");
    row::<actor::AvailableActorIdentifiers>(&captures, "available_actor_identifiers");
    row::<biome::BiomeDefinitionList>(&captures, "biome_definition_list");
    row::<camera::CameraPresets>(&captures, "camera_presets");
    row::<crafting::CraftingData>(&captures, "crafting_data");
    row::<item::CreativeContent>(&captures, "creative_content");
    row::<item::ItemRegistry>(&captures, "item_registry");
    row::<pack::ResourcePackStack>(&captures, "resource_pack_stack");
    row::<pack::ResourcePacksInfo>(&captures, "resource_packs_info");
    row::<item::TrimData>(&captures, "trim_data");
    row::<block::VoxelShapes>(&captures, "voxel_shapes");
}
