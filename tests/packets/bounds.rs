//! The game's bounds: when they are checked, the rules over several fields, and other people's packets.

use bedrock_packets::actor::AddPlayer;
use bedrock_packets::command::{
    ArgumentType, AvailableCommands, ChainedSubcommand, ChainedValue, Command, CommandEnum, EnumConstraint,
    Overload, Parameter,
};
use bedrock_packets::crafting::{CraftingData, Ingredient, ShapedRecipe};
use bedrock_packets::education::PhotoTransfer;
use bedrock_packets::inventory::MobEquipment;
use bedrock_packets::item::ItemStack;
use bedrock_packets::map::ClientboundMapItemData;
use bedrock_packets::player::{
    AnimationExpression, AnimationKind, ArmSize, ListChange, ListEntry, PersonaPiece, PieceKind, Platform,
    PlayerList, PlayerSkin, Skin, SkinAnimation, SkinTrust, TintTarget,
};
use bedrock_packets::terrain::{HeightsKind, SubChunk, SubChunkEntry};
use bedrock_packets::text::Text;
use bedrock_packets::{Codec, EncodePacket, Error, ErrorKind, Packet, RawPacket, Version};
use wire_tests::{Sample, captures, goldens, hex, vectors};

/// An error and its others.
pub fn faults(first: Option<&Error>) -> impl Iterator<Item = &Error> {
    first.into_iter().flat_map(|first| [first].into_iter().chain(first.others()))
}

/// Whether it breaks a rule of `tests/oracle/rules.txt`, and not one over several fields.
pub fn is_of_the_schemas(fault: &Error) -> bool {
    let path = fault.path();
    fault.message().contains("is outside the range")
        || ["PhotoTransfer.name", "ResourcePackStack.editor_packs"].contains(&path.as_str())
        || path.starts_with("CameraSpline.") && path.ends_with(".name")
}

/// Each fault's path and message. A decoder that checks must refuse the same packets.
#[track_caller]
fn reported(packet: &impl EncodePacket) -> Vec<String> {
    let codec = Codec::client(Version::V2225);
    let (checked, bytes) = (codec.check(packet).err(), codec.to_bytes(packet).unwrap());
    let decoded = codec.with_checking(true).decode(&bytes).err();
    assert_eq!(decoded.is_some(), checked.is_some());
    assert!(decoded.is_none_or(|error| faults(checked.as_ref()).any(|fault| fault.path() == error.path())));
    faults(checked.as_ref()).map(|fault| format!("{}: {}", fault.path(), fault.message())).collect()
}

#[test]
fn nothing_is_checked_unless_a_codec_opts_in() {
    let (empty, bytes) = (Text::chat("A", ""), hex("09 00 01 01 0141 00 00 00 00"));
    let plain = Codec::server(Version::V2225);
    for codec in [plain, plain.with_strict(true)] {
        assert_eq!(codec.to_bytes(&empty).unwrap(), bytes);
        assert_eq!(codec.decode_as::<Text>(&bytes).unwrap(), empty);
    }

    let (checking, packet) = (plain.with_checking(true), Packet::from(empty.clone()));
    for error in [
        plain.check(&empty).unwrap_err(),
        plain.check(&packet).unwrap_err(),
        checking.to_bytes(&empty).unwrap_err(),
        checking.to_bytes(&packet).unwrap_err(),
        checking.decode(&bytes).unwrap_err(),
        checking.decode_as::<Text>(&bytes).unwrap_err(),
        checking.with_version(Version::V2168).with_strict(true).decode(&bytes).unwrap_err(),
    ] {
        assert_eq!(error.kind(), ErrorKind::OutOfBounds);
        assert_eq!(
            error.to_string(),
            "Text.body.Authored.message at byte 6: the length 0 is outside the range 1..=65536"
        );
    }
    assert_eq!(checking.detach(&packet).unwrap(), packet);
    assert_eq!(checking.check(&RawPacket::from_bytes(bytes).unwrap()), Ok(()));
}

#[test]
fn a_check_reports_each_fault_and_counts_a_string_in_bytes() {
    assert_eq!(reported(&Text::system("é".repeat(32_768))), [""; 0]);
    assert_eq!(
        reported(&Text::system("é".repeat(32_769)).with_xuid("1".repeat(65))),
        [
            "Text.body.Plain.message: the length 65538 is outside the range 1..=65536",
            "Text.xuid: the length 65 is outside the range ..=64"
        ]
    );
}

#[test]
fn a_bound_holds_at_its_versions() {
    let large = MobEquipment::default().with_item(ItemStack::new(1, 99));
    let passes = |&version| Codec::server(version).check(&large).is_ok();
    assert_eq!([Version::V2169, Version::V2193].iter().map(passes).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn an_image_a_map_and_a_recipe_must_fill_their_size() {
    let mut packet = PlayerSkin::default();
    packet.skin.image.height = 32;
    (packet.skin.cape.width, packet.skin.cape.height) = (u32::MAX, u32::MAX);
    let faults = reported(&packet);
    assert_eq!(
        faults[0],
        "PlayerSkin.skin.image.rgba: the length 16384 isn't the 8192 that a size of 64 by 32 takes"
    );
    assert!(
        faults.len() == 4 && faults[3].starts_with("PlayerSkin.skin.cape.rgba: the length 0"),
        "{faults:?}"
    );

    let map = ClientboundMapItemData::default().with_width(2).with_height(3);
    assert_eq!(reported(&map.clone().with_pixels(vec![0; 6])), [""; 0]);
    assert_eq!(
        reported(&map.with_pixels(vec![0; 5])),
        ["ClientboundMapItemData.pixels: the length 5 isn't the 6 that a size of 2 by 3 takes"]
    );

    let recipe =
        ShapedRecipe::default().with_width(-1).with_height(-1).with_ingredients([Ingredient::default()]);
    assert_eq!(
        reported(&CraftingData::default().with_shaped([recipe])),
        ["CraftingData.shaped[0].ingredients: the length 1 isn't the 0 that a size of -1 by -1 takes"]
    );
}

#[test]
fn a_platform_and_the_enums_of_a_skin_must_have_a_name() {
    let entry = ListEntry::default().with_platform(Platform::Other(0));
    assert_eq!(
        reported(&PlayerList::from_iter([ListChange::Add(entry)])),
        ["PlayerList.changes[0].Add.platform: 0 isn't a value that the game's `Platform` has"]
    );
    assert_eq!(
        reported(&AddPlayer::default().with_platform(Platform::Other(6))),
        ["AddPlayer.platform: 6 isn't a value that the game's `Platform` has"]
    );

    let animation = SkinAnimation::default().with_kind(AnimationKind::Other(0));
    let skin = Skin::default()
        .with_animations([animation.with_expression(AnimationExpression::Other(2))])
        .with_arm_size(ArmSize::Other(2))
        .with_persona_pieces([PersonaPiece::default().with_kind(PieceKind::Other(99))])
        .with_piece_tints([(TintTarget::Other("x".repeat(9000).into()), Default::default())])
        .with_trust(SkinTrust::Other("maybe".into()));
    let faults = reported(&PlayerSkin::default().with_skin(skin));
    assert!(faults.iter().all(|fault| fault.len() < 200), "{faults:?}");
    assert_eq!(
        Vec::from_iter(faults.iter().map(|fault| &fault["PlayerSkin.skin.".len()..fault.find(':').unwrap()])),
        [
            "animations[0].kind",
            "animations[0].expression",
            "arm_size",
            "persona_pieces[0].kind",
            "piece_tints",
            "trust"
        ]
    );
}

#[test]
fn a_height_map_must_match_its_kind() {
    let of = |entry: SubChunkEntry| reported(&SubChunk::default().with_entries([entry]));
    let with_map = SubChunkEntry::default().with_heights([[0; 16]; 16]);
    let fine = with_map.clone().with_heights_kind(HeightsKind::HasData);
    assert_eq!(of(fine.clone().with_render_heights_kind(HeightsKind::AllCopied)), [""; 0]);
    assert_eq!(
        of(with_map.with_heights_kind(HeightsKind::AllTooHigh)),
        ["SubChunk.entries[0].heights: its kind is AllTooHigh, but there is a height map"]
    );
    assert_eq!(
        of(fine.with_render_heights_kind(HeightsKind::HasData)),
        ["SubChunk.entries[0].render_heights: its kind is HasData, but there is no height map"]
    );
}

#[test]
fn each_index_of_the_commands_must_point_to_an_item() {
    let taking = |kind| [Overload::default().with_parameters([Parameter::default().with_kind(kind)])];
    let command = Command::default().with_alias_enum(0).with_chained_subcommands([0]);
    let fine = AvailableCommands::default()
        .with_enum_values(["a".into()])
        .with_chained_subcommand_values(["b".into()])
        .with_enums([CommandEnum::default().with_values([0])])
        .with_chained_subcommands([ChainedSubcommand::default().with_values([ChainedValue::default()])])
        .with_commands([command.with_overloads(taking(ArgumentType::enumeration(0)))])
        .with_constraints([EnumConstraint::default()]);
    assert_eq!(reported(&fine), [""; 0]);

    let assert_fault =
        |change: &dyn Fn(&mut AvailableCommands), path: &str, index: i32, list: &str, len: u8| {
            let mut packet = fine.clone();
            change(&mut packet);
            let text = format!(
                "AvailableCommands.{path}: the index {index} is outside `{list}`, whose length is {len}"
            );
            assert_eq!(reported(&packet), [text]);
        };
    assert_fault(&|it| it.enums[0].values.push(1), "enums[0].values[1]", 1, "enum_values", 1);
    let path = "chained_subcommands[0].values[0].index";
    assert_fault(&|it| it.chained_subcommand_values.clear(), path, 0, "chained_subcommand_values", 0);
    assert_fault(&|it| it.commands[0].alias_enum = -2, "commands[0].alias_enum", -2, "enums", 1);
    let path = "commands[0].chained_subcommands[0]";
    assert_fault(&|it| it.chained_subcommands.clear(), path, 0, "chained_subcommands", 0);
    assert_fault(&|it| it.constraints[0].value_index = 1, "constraints[0].value_index", 1, "enum_values", 1);
    assert_fault(&|it| it.constraints[0].enum_index = 1, "constraints[0].enum_index", 1, "enums", 1);
    for (kind, list, len) in [
        (ArgumentType::enumeration(1), "enums", 1),
        (ArgumentType::soft_enum(1), "soft_enums", 0),
        (ArgumentType::suffixed(1), "suffixes", 0),
    ] {
        let path = "commands[0].overloads[0].parameters[0].kind";
        assert_fault(&|it| it.commands[0].overloads = taking(kind).into(), path, 1, list, len);
    }
}

#[test]
fn a_photo_is_named_by_a_uuid_in_lower_case() {
    let faults = |name: &str| reported(&PhotoTransfer::default().with_name(name));
    let name = "01020304-0506-0708-090a-0b0c0d0e0f10.jpeg";
    assert_eq!(faults(name), [""; 0]);
    for wrong in [name.replace('a', "A"), name.replace('-', ""), name.replace("jpeg", "jpg")] {
        assert_eq!(faults(&wrong).len(), 1, "{wrong}");
    }
    assert_eq!(
        faults("\x1b"),
        [r#"PhotoTransfer.name: "\u{1b}" isn't a UUID in lower case and then `.jpeg`"#]
    );
}

#[test]
fn a_check_an_encoder_and_both_decoders_agree_on_every_vector() {
    let mut refused = 0;
    for Sample { name, version, bytes, .. } in vectors() {
        let (codec, checking) = (Codec::client(version), Codec::client(version).with_checking(true));
        let packet = codec.decode(&bytes).unwrap();
        let passes = codec.check(&packet).is_ok();
        let others = [
            checking.to_bytes(&packet).is_ok(),
            checking.decode(&bytes).is_ok(),
            checking.dump(&bytes).error().is_none(),
        ];
        assert_eq!(others, [passes; 3], "{name} at {version}");
        refused += usize::from(!passes);
    }
    assert!(refused > 500, "{refused}");
}

#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn real_packets_break_no_rule_and_invented_ones_none_of_the_schemas() {
    let samples = [goldens(), captures()].concat();
    assert_eq!(samples.iter().filter(|sample| sample.is_real).count(), 28);
    for Sample { name, version, bytes, is_real, .. } in samples {
        let codec = Codec::client(version);
        let checked = codec.check(&codec.decode(&bytes).unwrap()).err();
        let fault = faults(checked.as_ref()).find(|fault| is_real || is_of_the_schemas(fault));
        assert_eq!(fault, None, "{name} at {version}");
    }
}
