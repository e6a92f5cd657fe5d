//! One set of types across versions.

use bedrock_packets::actor::{AddActor, Animate, BlockSeat};
use bedrock_packets::camera::Easing;
use bedrock_packets::command::{ArgumentType, CommandBlockUpdate, OutputMessage, Parameter};
use bedrock_packets::inventory::{ItemRelease, ItemUse, ItemUseOnActor, PackedItemUse, StackAction};
use bedrock_packets::item::ItemStack;
use bedrock_packets::movement::{Input, InputSet, PlayerAuthInput};
use bedrock_packets::pack::ResourcePackStack;
use bedrock_packets::player::Hand;
use bedrock_packets::service::ServerboundMatchmakingCancel;
use bedrock_packets::structure::StructureBlockUpdate;
use bedrock_packets::terrain::LevelChunk;
use bedrock_packets::ui::DataStoreUpdate;
use bedrock_packets::visual::{AttributeState, EnvironmentAttribute, Transition};
use bedrock_packets::world::{DimensionDefinition, Heights};
use bedrock_packets::{Codec, ErrorKind, Packet, PacketInfo, Version};
use wire_core::{Encode, Result};
use wire_tests::{hex, vectors};

fn at(version: Version, value: &impl Encode) -> Result<Vec<u8>> {
    Codec::server(version).config().to_vec(value)
}

#[test]
fn each_version_has_its_number_of_packets() {
    let count = |&version: &Version| PacketInfo::all().iter().filter(|info| info.exists_at(version)).count();
    assert_eq!(Version::ALL.iter().map(count).collect::<Vec<_>>(), [229, 229, 229, 231, 235, 239, 244]);
    for info in PacketInfo::all() {
        assert_eq!(PacketInfo::by_id(info.id()).unwrap().name(), info.name());
        assert_eq!(PacketInfo::by_name(info.name()).unwrap().id(), info.default_packet().id());
    }
}

#[test]
fn the_versions_are_in_order_and_each_is_named_by_its_first_game() {
    let all = Version::ALL;
    assert!(all.is_sorted() && all.contains(&Version::V2168_44));
    assert_eq!(Version::from_protocol(2168), Ok(Version::V2168));
    for &version in all {
        let shown = version.to_string();
        assert_eq!(shown.split(['(', ')']).nth(1).unwrap().parse(), Ok(version));
    }
    assert_eq!(["26.43", "26.43.7", "1.26.43.7"].map(|game| game.parse().ok()), [Some(Version::V2168); 3]);
    assert_eq!(
        ["1.27.40", "2.26.40", "1.26", "26.43.7.7"].map(|game| game.parse::<Version>().ok()),
        [None; 4]
    );
}

#[test]
fn game_versions_map_to_protocols() {
    let games = [
        ("1.26.40", Version::V2168),
        ("1.26.44", Version::V2168_44),
        ("1.26.44.3", Version::V2168_44),
        ("1.26.45", Version::V2169),
        ("1.26.50", Version::V2193),
        ("26.51", Version::V2193),
        ("1.26.60 preview", Version::V2207),
        ("1.26.60", Version::V2225),
        ("1.26.52", Version::V2193),
        ("1.26.61", Version::V2225),
        ("1.26.66", Version::V2225),
        ("1.26.70 preview", Version::V2259),
        ("2207", Version::V2207),
    ];
    for (game, version) in games {
        assert_eq!(game.parse(), Ok(version), "{game}");
    }
    for unknown in
        ["1.26.30", "1.26.53", "1.26.67", "1.26.70", "1.26.50 preview", "1.26", "1.26.40.x", "", "900"]
    {
        assert!(unknown.parse::<Version>().is_err(), "{unknown}");
    }
}

#[test]
fn an_unsupported_version_lists_the_supported_ones() {
    assert_eq!(
        Version::from_protocol(944).unwrap_err().to_string(),
        "protocol 944 isn't supported; the supported versions are 2168 (1.26.40), 2168 (1.26.44), 2169 (1.26.45), \
         2193 (1.26.50), 2207 (1.26.60 preview), 2225 (1.26.60), 2259 (1.26.70 preview)"
    );
}

#[test]
fn every_default_packet_comes_back_equal() {
    for &version in Version::ALL {
        for info in PacketInfo::all().iter().filter(|info| info.exists_at(version)) {
            let (codec, packet) = (Codec::client(version), info.default_packet());
            assert_eq!(codec.decode(&codec.to_bytes(&packet).unwrap()).unwrap(), packet, "at {version}");
        }
    }
}

#[test]
fn every_vector_converts_or_says_what_the_version_lacks() {
    let (mut converted, mut refused) = (0, 0);
    for sample in vectors() {
        let packet = Codec::client(sample.version).decode(&sample.bytes).unwrap();
        for &version in Version::ALL {
            let codec = Codec::client(version);
            match codec.to_bytes(&packet) {
                Ok(bytes) => {
                    assert_eq!(codec.to_bytes(&codec.decode(&bytes).unwrap()).unwrap(), bytes);
                    converted += 1;
                }
                // Random heights can add up to more than the other form holds.
                Err(error) if error.kind() == ErrorKind::OutOfRange => {
                    assert!(error.path().contains(".heights"), "{error}")
                }
                Err(error) => {
                    assert_eq!(error.kind(), ErrorKind::NotInVersion, "{error}");
                    assert!(
                        error.message().starts_with(&format!("version {} lacks ", version.to_wire())),
                        "{error}"
                    );
                    refused += 1;
                }
            }
        }
    }
    assert!(refused > 0 && converted > 20 * refused, "{converted} converted, {refused} refused");
}

#[test]
fn a_packet_outside_its_versions_is_an_error_both_ways() {
    let message = "ServerboundMatchmakingCancel at byte 0: version 2193 lacks the packet \
                   `ServerboundMatchmakingCancel`, which exists since 2207";
    let codec = Codec::server(Version::V2193);
    assert_eq!(codec.to_bytes(&ServerboundMatchmakingCancel::default()).unwrap_err().to_string(), message);
    assert_eq!(codec.decode(&hex("e4 02")).unwrap_err().to_string(), message);
}

#[test]
fn a_type_that_differs_between_versions_needs_one() {
    let stack = ItemStack::new(5, 2);
    assert_eq!(wire_core::to_vec(&stack).unwrap_err().kind(), ErrorKind::VersionRequired);
    assert_eq!(at(Version::V2168, &stack).unwrap(), hex("0500 0200 00 00 00 0a 0000 00000000 00000000"));

    assert_eq!(wire_core::to_vec(&InputSet::new()).unwrap_err().kind(), ErrorKind::VersionRequired);
    assert_eq!(wire_core::from_slice::<InputSet>(&[0]).unwrap_err().kind(), ErrorKind::VersionRequired);
}

#[test]
fn a_field_outside_its_versions_is_left_out() {
    let line = OutputMessage::default().with_json("{}");
    assert_eq!(at(Version::V2225, &line).unwrap(), hex("00 00 00"));
    assert_eq!(at(Version::V2259, &line).unwrap(), hex("00 00 00 01 027b7d"));
}

#[test]
fn a_field_that_changes_the_meaning_of_others_is_never_left_out() {
    let refusals = [
        at(Version::V2225, &CommandBlockUpdate::default().with_last_output_is_json(true)),
        at(Version::V2225, &StructureBlockUpdate::default().with_keep_structure_voids(true)),
        at(Version::V2207, &AddActor::default().with_seat(BlockSeat::default())),
        at(Version::V2225, &DataStoreUpdate::default().with_variable("a")),
        at(Version::V2259, &DataStoreUpdate::default().with_store("a")),
        at(Version::V2259, &ResourcePackStack::default().with_include_editor_packs(true)),
    ];
    assert_eq!(refusals.map(|refused| refused.unwrap_err().kind()), [ErrorKind::NotInVersion; 6]);
}

#[test]
fn the_off_hand_never_becomes_the_main_hand() {
    let swing = Animate::default().with_hand(Hand::Off);
    assert_eq!(at(Version::V2207, &swing).unwrap(), hex("00 00 00000000 00 01"));
    assert_eq!(at(Version::V2193, &Animate::default()).unwrap(), hex("00 00 00000000 00"));

    let item_use = ItemUse::default().with_hand(Hand::Off);
    let input =
        PlayerAuthInput::default().with_item_use(PackedItemUse::default().with_item_use(item_use.clone()));
    for (refused, path) in [
        (at(Version::V2193, &swing), "Animate.hand"),
        (at(Version::V2193, &ItemRelease::default().with_hand(Hand::Off)), "ItemRelease.hand"),
        (at(Version::V2193, &ItemUseOnActor::default().with_hand(Hand::Off)), "ItemUseOnActor.hand"),
        (at(Version::V2169, &item_use), "ItemUse.hand"),
        (at(Version::V2169, &input), "PlayerAuthInput.item_use.item_use.hand"),
    ] {
        let error = refused.unwrap_err();
        assert_eq!((error.kind(), error.path().as_str()), (ErrorKind::NotInVersion, path));
    }
}

#[test]
fn an_argument_type_with_no_name_is_renumbered_too() {
    let (old, new) = (hex("00 5d001000 00 00"), hex("00 5f001000 00 00"));
    let read = |version, bytes| Codec::client(version).config().decode::<Parameter>(bytes).unwrap();
    assert_eq!(read(Version::V2168, &old).kind, ArgumentType::Other(0x10_005d));
    assert_eq!(at(Version::V2225, &read(Version::V2168, &old)).unwrap(), new);
    assert_eq!(at(Version::V2168, &read(Version::V2225, &new)).unwrap(), old);

    let of_enum = Parameter::default().with_kind(ArgumentType::enumeration(0x5d));
    assert_eq!(at(Version::V2225, &of_enum).unwrap(), hex("00 5d003000 00 00"));
    let last = Parameter::default().with_kind(ArgumentType::Other(0x1f_ffff));
    assert_eq!(at(Version::V2225, &last).unwrap_err().kind(), ErrorKind::NotInVersion);
}

#[test]
fn the_input_65_keeps_its_meaning_across_2259() {
    let read = |version| Codec::server(version).config().decode::<InputSet>(&hex("02 02 8201")).unwrap();
    let (old, new) = (read(Version::V2225), read(Version::V2259));
    assert_eq!(Vec::from_iter(&old), [Input::Descend, Input::InternalUpdate]);
    assert_eq!(Vec::from_iter(&new), [Input::Descend, Input::SwapOffhand]);
    assert!(new.contains(Input::SwapOffhand) && !new.contains(Input::InternalUpdate));
    assert!(old.contains(Input::InternalUpdate) && !old.contains(Input::SwapOffhand));
    assert_eq!(at(Version::V2259, &new).unwrap(), hex("02 02 8201"));
    for (version, inputs) in [(Version::V2259, old), (Version::V2225, new)] {
        assert_eq!(at(version, &inputs).unwrap_err().kind(), ErrorKind::NotInVersion);
    }
}

#[test]
fn the_easing_of_a_transition_is_unsigned() {
    // From `false` to `false`, each an override, over no ticks; then the easing, and no clock.
    let state = "00 00 086f76657272696465";
    let bytes = hex(&format!("{state} {state} 00 00 03 00"));
    let transition: Transition = Codec::client(Version::V2225).config().decode(&bytes).unwrap();
    assert_eq!(transition.easing, Easing::OutQuad);
    assert_eq!(at(Version::V2225, &transition).unwrap(), bytes);
}

#[test]
fn a_dimension_keeps_its_heights_across_2193() {
    let pack = "00".repeat(16);
    // A top of 320 and a bottom of -64; then a bottom of -64 and a height of 384, a biome and clouds at 192.
    let old = hex(&format!("b401 01 0164 8005 7f 02 00 {pack}"));
    let new = hex(&format!("b401 01 0164 7f 8006 02 00 {pack} 00 8003 01"));
    let (old_codec, new_codec) = (Codec::client(Version::V2168), Codec::client(Version::V2207));
    let packet = old_codec.decode(&old).unwrap();
    let Packet::DimensionData(data) = &packet else { panic!("{packet:?}") };
    assert_eq!(data.definitions[0].1.heights, Heights { min_y: -64, height: 384 });
    assert_eq!(new_codec.to_bytes(&packet).unwrap(), new);
    assert_eq!(old_codec.to_bytes(&new_codec.decode(&new).unwrap()).unwrap(), old);

    let too_high = DimensionDefinition::default().with_heights(Heights { min_y: i32::MAX, height: 16 });
    assert_eq!(at(Version::V2168, &too_high).unwrap_err().kind(), ErrorKind::OutOfRange);
}

#[test]
fn renumbered_values_get_each_versions_number() {
    let parameter = Parameter::default().with_kind(ArgumentType::Command);
    assert_eq!(at(Version::V2169, &parameter).unwrap(), hex("00 57001000 00 00"));
    assert_eq!(at(Version::V2193, &parameter).unwrap(), hex("00 59001000 00 00"));
    assert_eq!(at(Version::V2207, &StackAction::CraftNotImplemented).unwrap(), [16, 18]);
    assert_eq!(at(Version::V2225, &StackAction::CraftNotImplemented).unwrap(), [17, 19]);
    assert_eq!(
        at(Version::V2169, &parameter.with_kind(ArgumentType::PoiTag)).unwrap_err().to_string(),
        "Parameter.kind.PoiTag at byte 1: version 2169 lacks `PoiTag`, which exists since 2193"
    );
}

#[test]
fn what_would_change_its_meaning_is_refused() {
    let error = at(Version::V2207, &LevelChunk::default().with_is_biome_update(true)).unwrap_err();
    assert_eq!(error.message(), "version 2207 lacks `is_biome_update`, which exists since 2225");

    let attribute =
        EnvironmentAttribute::default().with_state(AttributeState::Transition(Transition::default()));
    assert_eq!(
        at(Version::V2193, &attribute).unwrap_err().message(),
        "version 2193 lacks `state`, which exists since 2207"
    );
}
