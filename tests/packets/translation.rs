//! Taking raw packets from one version to another.

use std::collections::BTreeSet;
use std::fmt::Write;

use bedrock_packets::actor::{ActorType, Animate};
use bedrock_packets::connection::{Disconnect, DisconnectReason};
use bedrock_packets::inventory::{ItemUse, PackedItemUse};
use bedrock_packets::movement::{Input, InputMode, InputSet, PlayerAuthInput};
use bedrock_packets::player::{
    Hand, ListChange, ListEntry, PersonaPiece, PieceKind, PlayerList, SetLastHurtBy, Skin,
};
use bedrock_packets::service::{ClientboundMatchmakingState, MatchmakingState};
use bedrock_packets::terrain::LevelChunk;
use bedrock_packets::{Codec, ErrorKind, Packet, PacketInfo, RawPacket, Result, SubClient, Version};
use wire_tests::{Sample, hex, oracle, samples, vectors};

fn raw(text: &str) -> RawPacket {
    RawPacket::from_bytes(hex(text)).unwrap()
}

fn lossy(packet: &RawPacket, from: Version, to: Version) -> Result<(RawPacket, Vec<String>)> {
    let mut losses = Vec::new();
    Ok((Codec::client(from).translate_lossy(packet, to, |loss| losses.push(loss.to_string()))?, losses))
}

/// The packet as `to` reads it, and the losses.
fn arrived(packet: impl Into<Packet>, from: Version, to: Version) -> (Packet, Vec<String>) {
    let (packet, losses) = lossy(&Codec::client(from).to_raw(&packet.into()).unwrap(), from, to).unwrap();
    (Codec::client(to).decode_raw(&packet).unwrap(), losses)
}

/// Translates each sample to each version, both ways, and gives the lines for `translations.py`.
fn translate_all(samples: &[Sample]) -> String {
    let (mut lines, mut only_contents) = (String::new(), BTreeSet::new());
    for Sample { name, version: from, bytes, .. } in samples {
        let packet = RawPacket::from_bytes(bytes.clone()).unwrap();
        for &to in Version::ALL {
            let strict = Codec::client(*from).translate(&packet, to);
            if let Err(error) = &strict {
                let is_lack =
                    error.kind() == ErrorKind::NotInVersion || error.path().ends_with(".heights.max_y");
                assert!(is_lack || error.path().ends_with(".heights.height"), "{error}");
                assert!(error.path().starts_with(name), "{error}");
            }
            let (translated, losses) = match lossy(&packet, *from, to) {
                Ok(done) => done,
                Err(error) => {
                    assert_eq!(strict, Err(error.clone()));
                    let exists = PacketInfo::by_name(name).unwrap().exists_at(to);
                    only_contents.extend(exists.then(|| error.path()));
                    continue;
                }
            };
            assert_eq!(strict.ok(), losses.is_empty().then(|| translated.clone()), "{losses:?}");
            let written = Codec::client(to).to_bytes(&translated).unwrap();
            Codec::client(to).decode(&written).unwrap();
            let is_untouched = translated.body().as_ptr() == packet.body().as_ptr();
            let outcome =
                [["converted", "untouched"][usize::from(is_untouched)], "lossy"][losses.len().min(1)];
            writeln!(lines, "{} {} {bytes:x} {written:x} {outcome}", from.to_wire(), to.to_wire()).unwrap();
        }
    }
    let expected = [
        "LegacyTelemetryEvent.details.Achievement",
        "LevelChunk.is_biome_update",
        "ServerboundDataStore.update",
        "ServerboundPackSettingChange.value",
        "SetLastHurtBy.actor_type",
    ];
    only_contents.retain(|path| !expected.iter().any(|start| path.starts_with(start)));
    assert!(only_contents.is_empty(), "{only_contents:?}");
    lines
}

#[test]
fn every_vector_translates_or_fails_with_a_cause() {
    let lines = translate_all(&vectors());
    for outcome in ["untouched", "converted", "lossy"] {
        assert!(lines.lines().filter(|line| line.ends_with(outcome)).count() > 500, "{outcome}");
    }
}

#[test]
#[ignore = "needs BEDROCK_VECTORS and Python"]
fn fresh_vectors_and_stored_ones_translate_to_what_the_layouts_read() {
    let fresh = samples(std::env::var_os("BEDROCK_VECTORS").unwrap().as_ref());
    let lines = translate_all(&[vectors(), fresh].concat());
    let faults = oracle("translations.py", &[], &lines);
    assert!(
        faults.is_empty(),
        "{} faults, such as {:#?}",
        faults.lines().count(),
        Vec::from_iter(faults.lines().take(9))
    );
}

#[test]
fn a_converted_packet_has_the_other_layout_and_keeps_its_sub_clients() {
    let guest = SubClient::new(2).unwrap();
    let old = raw("2c 01 07 00000000 00").with_sender(guest).with_target(guest);
    let new = raw("2c 01 07 00000000 00 00").with_sender(guest).with_target(guest);
    assert_eq!(Codec::server(Version::V2168).translate(&old, Version::V2225), Ok(new.clone()));
    assert_eq!(Codec::server(Version::V2225).translate(&new, Version::V2168), Ok(old));
}

#[test]
fn only_what_has_to_be_converted_is_read() {
    let codec = Codec::server(Version::V2168);
    for packet in [raw("0a ff"), RawPacket::new(250, vec![1, 2]), RawPacket::new(1023, vec![])] {
        assert_eq!(codec.translate(&packet, Version::V2259), Ok(packet));
    }
    assert_eq!(codec.translate(&raw("2c ff"), Version::V2259).unwrap_err().kind(), ErrorKind::UnexpectedEnd);
}

#[test]
fn a_list_of_players_loses_only_the_piece_of_a_skin() {
    let list = |pieces: &[PieceKind]| {
        let pieces = Vec::from_iter(pieces.iter().map(|&kind| PersonaPiece::default().with_kind(kind)));
        let entry =
            ListEntry::default().with_name("Al").with_skin(Skin::default().with_persona_pieces(pieces));
        PlayerList::default().with_changes([ListChange::default(), ListChange::Add(entry)])
    };
    let sent = list(&[PieceKind::Hair, PieceKind::CoCo, PieceKind::Unsupported]);
    let (packet, losses) = arrived(sent.clone(), Version::V2225, Version::V2168);
    assert_eq!(packet, list(&[PieceKind::Hair, PieceKind::Unsupported]).into());
    let piece = "PlayerList.changes[1].Add.skin.persona_pieces[1]";
    let cause = "version 2168 lacks `CoCo`, which exists since 2207";
    assert_eq!(losses, [format!("dropped {piece}: {cause}")]);

    let codec = Codec::client(Version::V2225);
    let error = codec.translate(&codec.to_raw(&sent).unwrap(), Version::V2168).unwrap_err();
    assert_eq!(error.to_string(), format!("{piece}.kind.CoCo: {cause}"));
}

#[test]
fn a_play_fab_id_moves_between_the_skin_and_the_entry() {
    let list = |entry| PlayerList::default().with_changes([ListChange::Add(entry)]);
    let old = list(ListEntry::default().with_skin(Skin::default().with_play_fab_id("f00")));
    let new = list(ListEntry::default().with_play_fab_id("f00"));
    assert_eq!(arrived(old.clone(), Version::V2168, Version::V2225), (new.clone().into(), vec![]));
    assert_eq!(arrived(new, Version::V2225, Version::V2168), (old.into(), vec![]));
}

#[test]
fn a_value_that_the_packet_needs_becomes_its_default() {
    let sent = Disconnect::new("Bye").with_reason(DisconnectReason::BrokenData);
    let (packet, losses) = arrived(sent, Version::V2259, Version::V2168);
    assert_eq!(packet, Disconnect::new("Bye").with_reason(DisconnectReason::Unknown).into());
    assert_eq!(
        losses,
        ["dropped Disconnect.reason: version 2168 lacks `BrokenData`, which exists since 2259"]
    );

    let unnamed = ClientboundMatchmakingState::default().with_state(MatchmakingState::Other(77));
    let (packet, losses) = arrived(unnamed, Version::V2225, Version::V2207);
    assert_eq!((packet, losses.len()), (ClientboundMatchmakingState::default().into(), 1));
}

#[test]
fn a_tick_of_input_keeps_all_that_the_older_version_has() {
    let kept = PlayerAuthInput::default().with_tick(9).with_inputs([Input::Up, Input::Sneaking]);
    let sent = (kept.clone().with_inputs([Input::Up, Input::SwapOffhand, Input::Sneaking]))
        .with_input_mode(InputMode::GamepadAndMouse)
        .with_item_use(PackedItemUse::default().with_item_use(ItemUse::default().with_hand(Hand::Off)));
    let (packet, losses) = arrived(sent, Version::V2259, Version::V2168);
    assert_eq!(packet, kept.with_input_mode(InputMode::default()).into());
    let paths = Vec::from_iter(losses.iter().map(|loss| loss.split([' ', ':']).nth(1).unwrap()));
    assert_eq!(
        paths,
        ["PlayerAuthInput.inputs[1]", "PlayerAuthInput.input_mode", "PlayerAuthInput.item_use"]
    );

    let (packet, losses) = arrived(Animate::default().with_hand(Hand::Off), Version::V2225, Version::V2168);
    assert_eq!((packet, losses.len()), (Animate::default().into(), 1));
}

#[test]
fn a_set_of_inputs_loses_just_those_that_the_version_cannot_write() {
    let config = |version| *Codec::client(version).config();
    let (oldest, newest) = (Version::ALL[0], *Version::ALL.last().unwrap());
    for (from, to) in [(oldest, newest), (newest, oldest)] {
        for number in (-2..100).chain([i32::MIN, i32::MAX]) {
            let bytes = config(from).to_vec(&Input::Other(number)).unwrap();
            let input: Input = config(from).decode_slice(&bytes).unwrap();
            let tick = |inputs: &[Input]| {
                PlayerAuthInput::default().with_inputs(InputSet::from_iter(inputs.iter().copied()))
            };
            assert!(tick(&[input]).inputs.iter().eq([input]));
            let (packet, losses) = arrived(tick(&[input, Input::Up]), from, to);
            let is_lost = config(to).to_vec(&input).is_err();
            assert_eq!(packet, tick(&[input, Input::Up][usize::from(is_lost)..]).into());
            assert_eq!(losses.len(), usize::from(is_lost));
        }
    }
}

#[test]
fn the_inputs_of_a_tick_are_visited() {
    let mut packet = PlayerAuthInput::default().with_inputs([Input::Up, Input::Left]);
    wire_core::Visit::visit(&mut packet, &mut |input: &mut Input| {
        if *input == Input::Up {
            *input = Input::Down;
        }
    });
    assert_eq!(packet.inputs, InputSet::from([Input::Down, Input::Left]));
}

#[test]
fn the_actor_flags_of_2259_are_not_sent_to_a_smaller_set() {
    // The flags 0 and 130, and in the first also 132.
    let sync = |last| raw(&format!("c202 81 {} {last} {}", "80".repeat(17), "00".repeat(50)));
    let (packet, losses) = lossy(&sync("50"), Version::V2259, Version::V2225).unwrap();
    assert_eq!((packet, losses.len()), (sync("10"), 1));
    assert_eq!(lossy(&sync("10"), Version::V2225, Version::V2259), Ok((sync("10"), vec![])));
}

#[test]
fn a_packet_whose_only_content_the_version_lacks_is_refused() {
    let codec = Codec::client(Version::V2225);
    let biomes = codec.to_raw(&LevelChunk::default().with_is_biome_update(true)).unwrap();
    let hurt = codec.to_raw(&SetLastHurtBy::default().with_actor_type(ActorType::Frostbite));
    for (packet, path) in [
        (biomes, "LevelChunk.is_biome_update"),
        (hurt.unwrap(), "SetLastHurtBy.actor_type.Frostbite"),
        (raw("e4 02"), "ServerboundMatchmakingCancel"),
    ] {
        let error = lossy(&packet, Version::V2225, Version::V2168).unwrap_err();
        assert_eq!((error.kind(), error.path().as_str()), (ErrorKind::NotInVersion, path));
    }
}
