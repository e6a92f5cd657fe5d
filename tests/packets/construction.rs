//! Packets built in code, against bytes worked out from the layouts.

use bedrock_packets::actor::{DataKey, DataValue, SetActorData};
use bedrock_packets::camera::{CameraSpline, Easing, SplineKind};
use bedrock_packets::command::ArgumentType;
use bedrock_packets::connection::{Disconnect, Login, Transfer};
use bedrock_packets::inventory::ContainerId;
use bedrock_packets::terrain::HeightsKind;
use bedrock_packets::text::{SetTitle, Text};
use bedrock_packets::ui::ModalFormRequest;
use bedrock_packets::{BlockPos, Codec, EncodePacket, Packet, Vec3, Version};
use serde_json::{Value, json};
use wire_tests::{goldens, hex};

fn assert_bytes(packet: &impl EncodePacket, expected: &str) {
    assert_eq!(Codec::server(Version::V2207).to_bytes(packet).unwrap(), hex(expected));
    for &version in Version::ALL {
        assert_eq!(Codec::server(version).check(packet), Ok(()));
    }
}

#[test]
fn texts() {
    assert_bytes(&Text::chat("A", "hi"), "09 00 01 01 0141 026869 00 00 00");
    assert_bytes(&Text::system("hi"), "09 00 00 06 026869 00 00 00");
    assert_bytes(&Text::tip("hi"), "09 00 00 05 026869 00 00 00");
    assert_bytes(&Text::translated("k", ["A"]), "09 01 02 02 016b 01 0141 00 00 00");

    let mut text = Text::chat("A", "hi").with_filtered_message("**");
    text.set_message("ho");
    assert_eq!((text.sender(), text.message(), &text.filtered_message), (Some("A"), "ho", &None));
}

#[test]
fn titles() {
    assert_bytes(&SetTitle::title("A"), "58 04 0141 000000 000000");
    assert_bytes(&SetTitle::subtitle("A"), "58 06 0141 000000 000000");
    assert_bytes(&SetTitle::action_bar("A"), "58 08 0141 000000 000000");
    assert_bytes(&SetTitle::times(1, 2, 3), "58 0a 00 020406 000000");
}

#[test]
fn disconnects_and_transfers() {
    assert_bytes(&Disconnect::new("bye"), "05 00 00 03627965 00");
    assert_eq!(Disconnect::new("bye").message(), Some("bye"));
    assert_bytes(&Transfer::new("a", 19132), "55 0161 bc4a 00 00");
}

#[test]
fn forms_are_json_whatever_their_text() {
    let parsed = |form: ModalFormRequest| {
        assert_eq!(Codec::server(Version::V2207).check(&form), Ok(()));
        serde_json::from_str::<Value>(&form.json).unwrap()
    };
    let odd = "\"a\\b\"\n\u{1}é";
    assert_eq!(
        parsed(ModalFormRequest::menu(1, odd, "c", ["x", odd])),
        json!({"type": "form", "title": odd, "content": "c", "buttons": [{"text": "x"}, {"text": odd}]})
    );
    assert_eq!(
        parsed(ModalFormRequest::confirm(1, "t", odd, "y", "n")),
        json!({"type": "modal", "title": "t", "content": odd, "button1": "y", "button2": "n"})
    );
    assert_bytes(&ModalFormRequest::new(300, "{}"), "64 ac02 027b7d");
}

#[test]
fn argument_types_refer_to_enums() {
    assert_eq!(ArgumentType::enumeration(2), ArgumentType::Other(0x30_0002));
    let soft = ArgumentType::Other(0x410_0005);
    assert_eq!((soft.soft_enum_index(), soft.enum_index(), soft.suffix_index()), (Some(5), None, None));
}

#[test]
fn packets_can_be_sent_through_pointers() {
    let packet = SetTitle::title("A");
    let expected = "58 04 0141 000000 000000";
    assert_bytes(&Box::new(packet.clone()), expected);
    assert_bytes(&&Packet::from(packet.clone()), expected);
    assert_bytes(&std::sync::Arc::new(Packet::from(packet)), expected);
}

#[test]
fn the_dynamic_container_and_a_copied_height_map_have_names() {
    assert_eq!(wire_core::from_slice(&[125]), Ok(ContainerId::REGISTRY));
    assert_eq!(wire_core::from_slice(&[4]), Ok(HeightsKind::AllCopied));
}

#[test]
fn vectors_add_up() {
    let step = (Vec3::new(4.0, 6.0, 1.0) - Vec3::new(1.0, 2.0, 1.0)) * 2.0;
    assert_eq!((step + Vec3::new(0.0, 0.0, 1.0), step.length()), (Vec3::new(6.0, 8.0, 1.0), 10.0));
}

#[test]
fn debug_output_has_no_tokens() {
    let mut login = Login::default();
    login.request.authentication = "secret".into();
    login.request.client_data = "secret".into();
    assert!(!format!("{login:?}").contains("secret"));
}

#[test]
fn all_32_easings_have_the_same_name_and_number() {
    let curves = ["quad", "cubic", "quart", "quint", "sine", "expo", "circ", "bounce", "back", "elastic"];
    let eased = curves.iter().flat_map(|curve| ["in", "out", "in_out"].map(|way| format!("{way}_{curve}")));
    let names: Vec<String> = ["linear".to_owned(), "spring".to_owned()].into_iter().chain(eased).collect();
    assert_eq!(names.len(), 32);
    for (number, name) in (0..).zip(names) {
        let easing: Easing = wire_core::from_slice(&[&[name.len() as u8], name.as_bytes()].concat()).unwrap();
        assert_eq!(format!("{easing:?}").to_lowercase(), name.replace('_', ""));
        let ease = bedrock_packets::camera::Ease::default().with_easing(easing);
        assert_eq!(wire_core::to_vec(&ease).unwrap(), [number, 0, 0, 0, 0]);
    }
}

#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn the_first_two_packets_read_with_their_goldens_values() {
    let goldens = goldens();
    let longest = |name: &str| {
        goldens
            .iter()
            .filter(|it| it.name == name && it.version == Version::V2168)
            .max_by_key(|it| it.bytes.len())
            .unwrap()
    };
    let codec = Codec::client(Version::V2168);

    let spline = codec.decode_as::<CameraSpline>(&longest("CameraSpline").bytes).unwrap().splines.remove(0);
    assert_eq!(
        (spline.name.as_str(), spline.total_time, spline.kind),
        ("mypack:flyby", 2.5, SplineKind::CatmullRom)
    );
    assert_eq!(spline.control_points, [Vec3::new(1.0, 2.0, 3.0), Vec3::new(4.0, 5.0, 6.0)]);
    assert_eq!(spline.progress_key_frames[0].easing, Some(Easing::InOutQuad));
    assert_eq!(spline.rotation_key_frames[0].rotation, Vec3::new(10.0, 20.0, 30.0));

    let packet = codec.decode_as::<SetActorData>(&longest("SetActorData").bytes).unwrap();
    assert_eq!((packet.actor.0, packet.tick, packet.data.name_tag()), (2, 100, Some("Bob")));
    assert_eq!(packet.data.get(DataKey::Variant), Some(&DataValue::Int(7)));
    assert_eq!(packet.data.get(DataKey::AirSupply), Some(&DataValue::Short(300)));
    assert_eq!(packet.data.get(DataKey::BedPosition), Some(&BlockPos::new(1, -2, 3).into()));
    assert_eq!(packet.data.get(DataKey::CollisionBox), Some(&Vec3::new(0.5, 1.5, 2.5).into()));
    assert_eq!((packet.properties.ints[0].value, packet.properties.floats[0].value), (-2, 0.5));
}
