//! Ordinary traffic that has broken other libraries, and strict mode, which reports it.

use bedrock_packets::inventory::StackResult;
use bedrock_packets::movement::{Input, InputSet};
use bedrock_packets::pack::PackResponse;
use bedrock_packets::player::Hand;
use bedrock_packets::score::ScoreChange;
use bedrock_packets::terrain::SubChunkRequest;
use bedrock_packets::ui::ScreenCloseReason;
use bedrock_packets::world::SetTime;
use bedrock_packets::{Codec, ErrorKind, Packet, RawPacket, SubClient, Version};
use wire_tests::{hex, workloads};

fn server() -> Codec {
    Codec::server(Version::V2168)
}

fn client() -> Codec {
    Codec::client(Version::V2168)
}

/// Checks that the packet is written as `written`, and returns it.
fn reads(codec: Codec, input: &str, written: &str) -> Packet {
    let packet = codec.decode(&hex(input)).unwrap();
    assert_eq!(codec.to_bytes(&packet).unwrap(), hex(written));
    packet
}

fn keeps(codec: Codec, input: &str) -> Packet {
    reads(codec, input, input)
}

fn error(codec: Codec, input: &str) -> String {
    codec.decode(&hex(input)).unwrap_err().to_string()
}

#[test]
fn a_string_that_is_not_utf8_reads_lossily_and_is_kept() {
    let Packet::ShowProfile(profile) = keeps(client(), "68 02 61 a7") else { panic!() };
    assert_eq!(profile.xuid, "a\u{fffd}");
}

#[test]
fn a_sign_extended_varint_is_truncated_by_a_client_only() {
    let wide = "0a fe ff ff ff ff ff ff ff ff 01";
    assert_eq!(reads(client(), wide, "0a fe ff ff ff 0f"), SetTime::default().with_time(i32::MAX).into());
    assert_eq!(server().decode(&hex(wide)).unwrap_err().kind(), ErrorKind::OutOfRange);
    // As a length, the low bits would say 1.
    assert_eq!(client().decode(&hex("68 81 80 80 80 10 61")).unwrap_err().kind(), ErrorKind::OutOfRange);
}

#[test]
fn padded_varints_and_odd_bools_become_canonical() {
    reads(server(), "0a 80 00", "0a 00");
    reads(server(), "8a 00 00", "0a 00");
    let Packet::ClientCacheStatus(status) = reads(server(), "81 01 02", "81 01 01") else { panic!() };
    assert!(status.is_supported);
}

#[test]
fn an_unknown_enum_value_is_kept_unless_it_chooses_a_layout() {
    let Packet::ItemStackResponse(response) = keeps(client(), "94 01 01 c8 01 01 00") else { panic!() };
    assert_eq!(response.responses[0].result, StackResult::Other(200));
    assert_eq!(error(client(), "09 00 07"), "Text.body at byte 2: unknown TextBody tag 7 at version 2168");
}

#[test]
fn names_read_in_any_case_and_unknown_ones_are_kept() {
    let Packet::ResourcePackClientResponse(packet) =
        reads(server(), "08 00 06 43616e63656c", "08 00 06 63616e63656c")
    else {
        panic!()
    };
    assert_eq!(packet.response, PackResponse::Cancel);

    reads(server(), "d702 00000000 08 5573657242757379", "d702 00000000 08 7573657262757379");
    let Packet::ServerboundDataDrivenScreenClosed(closed) = keeps(server(), "d702 00000000 02 4e6f") else {
        panic!()
    };
    assert_eq!(closed.reason, ScreenCloseReason::Other("No".into()));
}

#[test]
fn a_repeated_tag_must_agree() {
    assert_eq!(
        error(client(), "27 01 01 00 00 01 05 00 00 00"),
        "SetActorData.data[0].value.Byte at byte 5: expected the constant 0, found 1"
    );
}

#[test]
fn an_unknown_packet_id_is_kept_raw() {
    assert_eq!(keeps(server(), "ff 07 aa"), Packet::Unknown(RawPacket::new(1023, vec![0xaa])));
    keeps(server(), "ff 7f");
    assert_eq!(
        error(server(), "80 80 01"),
        "Packet.header at byte 0: the header 0x4000 is wider than 14 bits"
    );
    assert_eq!(server().to_bytes(&RawPacket::new(1024, vec![])).unwrap_err().kind(), ErrorKind::OutOfRange);
}

#[test]
fn filtering_by_direction_is_opt_in() {
    keeps(server(), "38 00 00 00 0a 00 00");
    keeps(server(), "0a 00");
    keeps(client().with_direction_check(true), "0a 00");
    assert_eq!(
        error(server().with_direction_check(true), "0a 00"),
        "SetTime at byte 0: only a server sends this packet"
    );
    assert_eq!(
        error(client().with_direction_check(true), "d4 02"),
        "ResourcePacksReadyForValidation at byte 0: only a client sends this packet"
    );
}

#[test]
fn bytes_after_the_last_field_are_an_error_or_returned() {
    assert_eq!(error(client(), "0a 00 00"), "SetTime at byte 2: 1 byte left over after the last field");
    assert_eq!(client().decode_prefix(&hex("0a 00 07")).unwrap(), (SetTime::default().into(), hex("07")));
}

#[test]
fn the_bits_of_a_nan_are_kept() {
    for nan in ["0000c07f", "0100a0ff"] {
        let Packet::SetActorMotion(motion) = keeps(client(), &format!("28 01 {nan} 00000000 00000000 00"))
        else {
            panic!()
        };
        assert!(motion.velocity.x.is_nan());
    }
}

#[test]
fn a_raw_packet_keeps_split_screen_fields() {
    let raw = RawPacket::from_bytes(hex("81 09 01")).unwrap();
    assert_eq!((raw.id(), raw.sender().index(), raw.target()), (129, 1, SubClient::PRIMARY));
    assert_eq!(server().to_bytes(&raw).unwrap(), hex("81 09 01"));

    let packet = server().decode_raw(&raw).unwrap();
    let addressed = server().to_raw(&packet).unwrap().with_target(SubClient::new(3).unwrap());
    assert_eq!(server().to_bytes(&addressed).unwrap(), hex("81 61 01"));

    let cut = RawPacket::from_bytes(hex("81 09")).unwrap();
    assert_eq!(server().decode_raw(&cut).unwrap_err().offset(), Some(2));
}

#[test]
fn a_typed_decode_checks_the_id() {
    assert_eq!(client().decode_as::<SetTime>(&hex("0a 02")).unwrap().time, 1);
    let error = client().decode_as::<SetTime>(&hex("2a 02")).unwrap_err();
    assert_eq!(error.to_string(), "SetTime at byte 0: expected the packet id 10, found 42");
}

#[test]
fn game_1_26_44_has_one_more_byte_in_set_score() {
    let (longer, shorter) = ("6c 01 00 06 72656d6f7665 02 01 00", "6c 01 00 06 72656d6f7665 02 00");
    let refined = Codec::client(Version::V2168.refine("1.26.44"));
    let packet = keeps(refined, longer);
    let Packet::SetScore(scores) = &packet else { panic!() };
    assert!(
        matches!(&scores.changes[..], [ScoreChange::Remove(line)] if line.id == 1 && line.objective.is_none())
    );
    for version in [Version::V2168, Version::V2169] {
        assert_eq!(keeps(Codec::client(version), shorter), packet);
    }
}

#[test]
fn animate_may_lack_its_hand() {
    let packet = reads(Codec::server(Version::V2207), "2c 01 02 00000000 00", "2c 01 02 00000000 00 00");
    assert!(matches!(packet, Packet::Animate(animate) if animate.hand == Hand::Main));
}

#[test]
fn a_server_accepts_a_long_render_distance() {
    let request = hex(&format!("af01 00 9808 {} {}", "01ff02".repeat(1048), "00".repeat(12)));
    assert_eq!(server().decode_as::<SubChunkRequest>(&request).unwrap().offsets.len(), 1048);
}

#[test]
fn a_server_accepts_a_big_skin() {
    let animation = format!("01 00000000 00000000 808020 {} 01 00000000 00", "7f".repeat(512 << 10));
    let geometry = format!("b0bd10 {}", "20".repeat(270_000));
    let (uuid, image) = ("00".repeat(16), "00".repeat(9));
    let skin = format!(
        "5d {uuid} 000000 {image} {animation} {image} {geometry} 00000000 00 00000000 0000 0000000000 0474727565 00 0000"
    );
    let Packet::PlayerSkin(packet) = keeps(server(), &skin) else { panic!() };
    assert_eq!(
        (packet.skin.animations[0].image.rgba.len(), packet.skin.geometry.len()),
        (512 << 10, 270_000)
    );

    let login = format!("01 00000878 c8a38601 00000000 c0912100 {}", "61".repeat(2_200_000));
    let Packet::Login(login) = keeps(server(), &login) else { panic!() };
    assert_eq!(login.request.client_data.len(), 2_200_000);
}

#[test]
fn inputs_keep_order_repeats_and_unknown_values() {
    let config = *server().config();
    let read = |input: &str| config.decode::<InputSet>(&hex(input)).unwrap();
    let inputs = read("05 28 14 28 8001 03");
    let expected = [Input::Sprinting, Input::Up, Input::Sprinting, Input::SneakCurrentRaw, Input::Other(-2)];
    assert_eq!(inputs.iter().collect::<Vec<_>>(), expected);
    assert_eq!(inputs, InputSet::from(expected));
    assert!(expected.iter().all(|&input| inputs.contains(input)));
    // These are the halves of `80 01`.
    assert!(!inputs.contains(Input::Ascend) && !inputs.contains(Input::Other(-1)));
    assert_eq!(config.to_vec(&inputs).unwrap(), hex("05 28 14 28 8001 03"));

    let mut padded = read("02 9400 28");
    assert!(padded.contains(Input::Up));
    padded.insert(Input::Up);
    padded.insert(Input::Descend);
    padded.remove(Input::Sprinting);
    assert_eq!(config.to_vec(&padded).unwrap(), hex("02 14 02"));
}

#[test]
fn strict_mode_reports_what_is_tolerated() {
    let cases = [
        (
            "45 8000 00",
            ErrorKind::NotCanonical,
            "RequestChunkRadius.radius at byte 1: the varint 0 is padded to 2 bytes",
        ),
        (
            "8101 02",
            ErrorKind::NotCanonical,
            "ClientCacheStatus.is_supported at byte 2: the bool is 2, not 0 or 1",
        ),
        ("8c01 01a7 00", ErrorKind::InvalidUtf8, "SettingsCommand.command at byte 3: the string isn't UTF-8"),
        (
            "3e 10",
            ErrorKind::UnknownValue,
            "SetPlayerGameType.game_mode at byte 1: unknown GameMode tag 8 at version 2168",
        ),
        ("8a01 01 00 00 00 00 81", ErrorKind::UnknownValue, "Emote.flags at byte 7: unknown flag bits 0x80"),
        ("ff07", ErrorKind::UnknownValue, "Packet.header at byte 0: unknown packet id 1023"),
        (
            "08 00 06 43616e63656c",
            ErrorKind::NotCanonical,
            "ResourcePackClientResponse.response.Cancel at byte 2: the name \"Cancel\" is in another letter case",
        ),
        (
            "42 00000000 0000807f 00000000 00",
            ErrorKind::NotFinite,
            "SpawnExperienceOrb.position.y at byte 5: the float is inf",
        ),
        ("0a 00", ErrorKind::WrongDirection, "SetTime at byte 0: only a server sends this packet"),
    ];
    for (input, kind, message) in cases {
        server().decode(&hex(input)).unwrap();
        let error = server().with_strict(true).decode(&hex(input)).unwrap_err();
        assert_eq!((error.kind(), error.to_string().as_str()), (kind, message));
    }
}

#[test]
fn strict_mode_accepts_ordinary_packets() {
    for sample in workloads() {
        let codec = if sample.name == "player_auth_input" { server() } else { client() };
        assert_eq!(
            codec.with_strict(true).decode(&sample.bytes).unwrap(),
            codec.decode(&sample.bytes).unwrap()
        );
    }
}
