//! Palettes of NBT states, for the network and for disks.

use bedrock_packets::BlockId;
use bedrock_packets::chunk::{Section, Storage};
use bedrock_packets::nbt::Compound;
use wire_core::{from_slice, to_vec};
use wire_tests::hex;

use crate::chunk::packed;
use crate::strict;

/// The hashes that the game's palette gives.
const STONE_ID: BlockId = BlockId((-2_144_268_767_i32).cast_unsigned());
const DEEPSLATE_ID: BlockId = BlockId(994_207_970);

pub const STONE: &[u8] = b"\x0a\0\x08\x04name\x0fminecraft:stone\x0a\x06states\0\0";
const STONE_ON_DISK: &[u8] = b"\x0a\0\0\x08\x04\0name\x0f\0minecraft:stone\x0a\x06\0states\0\0";
const DEEPSLATE: &[u8] =
    b"\x0a\0\x03\x07version\x0e\x0a\x06states\x08\x0bpillar_axis\x01y\0\x08\x04name\x13minecraft:deepslate\0";
const DEEPSLATE_ON_DISK: &[u8] =
    b"\x0a\0\0\x03\x07\0version\x07\0\0\0\x0a\x06\0states\x08\x0b\0pillar_axis\x01\0y\0\
    \x08\x04\0name\x13\0minecraft:deepslate\0";

/// A sub-chunk of one layer at one bit, whose first cell alone has the index `first`.
fn one_bit(first: u8, palette: &[&[u8]]) -> Vec<u8> {
    [&hex("09 01 fc 02")[..], &[first], &[0; 511], &palette.concat()].concat()
}

fn deepslate_in_stone() -> Vec<u8> {
    one_bit(1, &[&[4], STONE, DEEPSLATE])
}

#[test]
fn states_are_read_as_hashes_and_written_back() {
    for (bytes, corner) in [
        (one_bit(0, &[&[2], STONE]), STONE_ID),
        (deepslate_in_stone(), DEEPSLATE_ID),
        ([&[8, 1, 0], STONE].concat(), STONE_ID),
        (b"\x08\x01\0\x0a\x04root\x08\x04name\x05stone\0".to_vec(), STONE_ID),
    ] {
        let section: Section = strict().decode_slice(&bytes).unwrap();
        assert_eq!((section.block([0, 0, 0]), section.block([0, 1, 0])), (Some(corner), Some(STONE_ID)));
        assert_eq!(to_vec(&section).unwrap(), bytes);
    }
}

#[test]
fn the_form_for_disks_is_little_endian() {
    for (network, disk) in [
        (deepslate_in_stone(), one_bit(1, &[&[2, 0, 0, 0], STONE_ON_DISK, DEEPSLATE_ON_DISK])),
        ([&[8, 1, 0], STONE].concat(), [&[8, 1, 0], STONE_ON_DISK].concat()),
    ] {
        assert_eq!(from_slice::<Section>(&network).unwrap().to_disk(|_| None).unwrap()[..], disk);
        assert_eq!(to_vec(&Section::decode_disk(&disk).unwrap()).unwrap(), network);
    }
}

#[test]
fn numbers_need_a_state_for_each_block_in_use_to_go_to_disk() {
    let section: Section = from_slice(&[vec![8, 1], packed(1, |_| 1, &[5, 6])].concat()).unwrap();
    let stone = Compound::new().with("name", "minecraft:stone").with("states", Compound::new());
    let disk = section.to_disk(|block| (block == BlockId(6)).then(|| stone.clone())).unwrap();
    assert_eq!(disk[..], [&[8, 1, 0], STONE_ON_DISK].concat());

    let error = |state: Option<Compound>| section.to_disk(|_| state.clone()).unwrap_err().to_string();
    assert_eq!(error(None), "Section.layers[0] at byte 2: no state was given for the block 6");
    assert_eq!(
        error(Some(Compound::new())),
        "Section.layers[0] at byte 2: the block state has no String `name`; it was given for the block 6"
    );
}

#[test]
fn states_follow_their_blocks_through_edits() {
    let read = || from_slice::<Section>(&deepslate_in_stone()).unwrap().layers.remove(0);
    let blocks = |layer: &Storage<BlockId>| layer.states().map(|(block, _)| block).collect::<Vec<_>>();

    let mut widened = read();
    widened.set([0, 1, 0], BlockId(7));
    let names = [0, 1, 2].map(|y| widened.state([0, y, 0]).and_then(|state| state.get_str("name")));
    assert_eq!(names, [Some("minecraft:deepslate"), None, Some("minecraft:stone")]);
    let as_numbers: Storage<BlockId> = from_slice(&to_vec(&widened).unwrap()).unwrap();
    assert_eq!((blocks(&as_numbers), as_numbers), (vec![], widened));

    let mut replaced = read();
    replaced.set([0, 0, 0], BlockId(7));
    assert_eq!((replaced.state([0, 0, 0]), blocks(&replaced)), (None, vec![STONE_ID]));
    replaced.set([0, 0, 0], STONE_ID);
    replaced.compact();
    assert_eq!(to_vec(&replaced).unwrap(), [&[0], STONE].concat());
    replaced.clear_states();
    assert_eq!(to_vec(&replaced).unwrap(), [vec![1], crate::varint(STONE_ID.0.cast_signed())].concat());
}

#[test]
fn malformed_states_name_their_cause_and_place() {
    let long = [b"\x0a\0\x08\x04name\x80\x80\x04", &[b':'; 65_536][..], &[0]].concat();
    for (state, expected) in [
        (&[0][..], "the NBT root is a lone End"),
        (&[1, 0, 7], "the NBT root has the type Byte, not Compound"),
        (&[10, 0, 0], "the block state has no String `name`"),
        (b"\x0a\0\x08\x04name\x01x\x01\x06states\0\0", "the block state's `states` isn't a Compound"),
        (&long, "65536"),
    ] {
        let error = from_slice::<Section>(&one_bit(0, &[&[4], STONE, state])).unwrap_err();
        assert!(error.to_string().starts_with("Section.layers[0].palette[1] at byte 551: "), "{error}");
        assert!(error.message().contains(expected), "{error}");
    }
    assert_eq!(
        Section::decode_disk(&hex("08 01 0102")).unwrap_err().to_string(),
        "Section.layers[0].bits at byte 2: the palette is in the form for the network, not for disks"
    );
    assert_eq!(Section::decode_disk(&hex("08 00 00")).unwrap_err().offset(), Some(2));
}
