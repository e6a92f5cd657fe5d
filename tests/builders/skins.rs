//! Skins and devices from the client data, whose keys and names are those that gophertunnel documents.

use bedrock_packets::login::{ClientData, LoginErrorKind};
use bedrock_packets::player::{
    AnimationKind, ArmSize, Image, Platform, PlayerSkin, Skin, SkinAnimation, SkinTrust,
};
use bedrock_packets::uuid::Uuid;
use serde_json::{Value, json};
use wire_tests::heap::measure;

use crate::{assert_bytes, assert_passes};

/// A skin of one pixel, and no other key.
fn least() -> ClientData {
    ClientData::from_json(r#"{"SkinData":"AQID\/w==","SkinImageWidth":1,"SkinImageHeight":1}"#).unwrap()
}

#[test]
fn every_key_reaches_its_bytes() {
    let keys = json!({
        "SkinId": "s", "CapeId": "c", "PlayFabId": "f", "ProfileHash": "h", "ArmSize": "slim", "SkinColor": "#b37b62",
        "SkinResourcePatch": "eyB9", "SkinGeometryData": "e30K", "SkinGeometryDataEngineVersion": "MS4y",
        "SkinAnimationData": "YQ==", "CapeData": "AAAAAAAAAAk=", "CapeImageWidth": 2, "CapeImageHeight": 1,
        "AnimatedImageData": [
            {"Image": "AAAAAAAAAAk=", "ImageWidth": 1, "ImageHeight": 2, "Frames": 2.0,
             "Type": 3, "AnimationExpression": 1},
        ],
        "PersonaPieces": [
            {"PieceId": "p", "PieceType": "persona_eyes", "IsDefault": true, "ProductId": "q",
             "PackId": "00010203-0405-0607-0809-0a0b0c0d0e0f"},
            {"PieceId": "r", "PieceType": "persona_coco"},
        ],
        "PieceTintColors": [{"PieceType": "persona_hand", "Colors": ["#ffa12722", "#1", "#0", "red"]}],
        "PremiumSkin": true, "PersonaSkin": false, "CapeOnClassicSkin": true,
        "OverrideSkin": false, "TrustedSkin": true,
    });
    let data =
        keys.as_object().unwrap().iter().fold(least(), |data, (key, value)| data.with(key, value.clone()));
    // Python's SHA-256 of the skin's bytes below with no ids, and of the cape's.
    let [id, cape_id] = ["a79559cf-22b4-2afb-bafc-3860d5048a66", "63f46654-c659-9701-f30a-23d13f8d8b93"]
        .map(|id| String::from_iter(id.bytes().map(|byte| format!("{byte:02x}"))));
    assert_bytes(
        &PlayerSkin::default().with_skin(data.skin().unwrap()),
        &format!(
            "5d 0000000000000000 0000000000000000  24{id} 00 037b207d  01000000 01000000 04 010203ff
             01 01000000 02000000 08 0000000000000009 03 00000040 01  02000000 01000000 08 0000000000000009
             037b7d0a 03312e32 0161 24{cape_id} 24{id} 00 627bb300
             01 0170 0d000000 0706050403020100 0f0e0d0c0b0a0908 01 0171
             01 0568616e6473 2227a1ff 01000000 00000000 00000000
             01 00 01 00 00 0566616c7365 24{id}  00 00"
        ),
    );
}

#[test]
fn the_ids_of_a_skin_follow_from_its_look_alone() {
    let victim = least().with("SkinId", "mine").skin().unwrap();
    let forged = least().with("SkinData", "AAAAAA==").with("SkinId", &*victim.id).skin().unwrap();
    assert!(forged.id != victim.id && forged.full_id != victim.full_id);
    assert_eq!(least().with("SkinId", "other").with("TrustedSkin", true).skin().unwrap(), victim);
}

#[test]
fn geometry_may_have_comments() {
    let geometry = |base64: &str| least().with("SkinGeometryData", base64).skin().map(|skin| skin.geometry);
    assert_eq!(
        geometry("Ly8gYQp7ImIiOiAvKiBjICovIFsiLy8iIC8qIGQgKi9dfSAvLyBl").unwrap(),
        "// a\n{\"b\": /* c */ [\"//\" /* d */]} // e"
    );
    // A list behind a comment, and a comment that doesn't end.
    assert!(geometry("LyogeyAqLyBbXQ==").is_err() && geometry("e30gLyo=").is_err());
}

#[test]
fn a_skin_has_a_bound_on_its_size() {
    // So many rows of 3,072 black pixels.
    let rows = |count: usize| json!("A".repeat(count * 3072 * 4 / 3 * 4));
    let skin = |count| {
        least().with("SkinImageWidth", 3072).with("SkinImageHeight", count).with("SkinData", rows(count))
    };
    assert_eq!(skin(170).skin().unwrap().image.rgba.len(), 2_088_960);

    let caped = skin(170).with("CapeImageWidth", 3072).with("CapeImageHeight", 1).with("CapeData", rows(1));
    let error = caped.skin().unwrap_err();
    assert_eq!(error.kind(), LoginErrorKind::LimitExceeded);
    assert!(error.to_string().ends_with("bytes exceeds the size limit of 2097152"), "{error}");
    assert!(caped.skin_within(3 << 20).is_ok() && least().skin_within(50).is_err());
}

#[test]
fn a_change_of_skin_is_made_as_safe_as_that_of_a_login() {
    let (own, other, expected) = (Uuid::from_u128(1), Uuid::from_u128(2), least().skin().unwrap());
    let claimed = (expected.clone().with_id("a").with_full_id("b").with_play_fab_id("c"))
        .with_trust(SkinTrust::Trusted)
        .with_geometry("")
        .with_animations([SkinAnimation::default().with_kind(AnimationKind::Other(0))]);
    let change = |skin| PlayerSkin::default().with_uuid(other).with_new_name("n").with_skin(skin);
    assert_eq!(change(claimed).sanitized(own), Ok(PlayerSkin::default().with_uuid(own).with_skin(expected)));

    let huge = Image::default().with_width(1024).with_height(1024).with_rgba(vec![0; 4 << 20]);
    assert!(change(Skin::default().with_image(huge.clone())).sanitized_within(own, 5 << 20).is_ok());
    for (skin, cause) in [
        (Skin::default().with_image(huge), "exceeds the size limit of 2097152"),
        (Skin::default().with_image(Image::default()), "`image` is empty"),
        (Skin::default().with_geometry("{"), "`geometry` isn't a JSON object"),
        (Skin::default().with_arm_size(ArmSize::Other(2)), "Skin.arm_size"),
        (
            Skin::default().with_animations([SkinAnimation::default().with_frame_count(f32::NAN)]),
            "`frame_count`",
        ),
    ] {
        let error = change(skin).sanitized(own).unwrap_err().to_string();
        assert!(error.starts_with("the player's skin: ") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_skin_with_no_geometry_gets_an_object() {
    // The last two are `null` and a newline, and a space.
    for geometry in [json!(null), json!(""), json!("bnVsbAo="), json!("IA==")] {
        let skin =
            least().with("SkinGeometryData", geometry).with("PersonaPieces", Value::Null).skin().unwrap();
        assert_eq!(skin.geometry, "{}");
        assert!(skin.resource_patch.contains("geometry.humanoid.custom"));
        assert_passes(&PlayerSkin::default().with_skin(skin));
    }
    assert_eq!(ClientData::default().skin().unwrap().image.rgba.len(), 64 * 64 * 4);
}

#[test]
fn each_name_of_a_piece_has_its_number_and_its_tint() {
    let names = "skeleton body skin bottom feet dress top high_pants hand outerwear facial_hair mouth eyes hair hood \
                 back face_accessory head legs left_leg right_leg arms left_arm right_arm capes classic_skin emote";
    let config = wire_core::Config::new().with_version(bedrock_packets::Version::V2168);
    for (number, name) in (1_u32..).zip(names.split(' ')) {
        let list = json!([{"PieceType": format!("persona_{name}")}]);
        let skin = least().with("PersonaPieces", list.clone()).with("PieceTintColors", list).skin().unwrap();
        let (kind, target) = (skin.persona_pieces[0].kind, &skin.piece_tints[0].0);
        assert_eq!(config.to_vec(&kind).unwrap(), number.to_le_bytes());
        assert_eq!(format!("{target:?}"), format!("{kind:?}"));
    }
}

#[test]
fn a_fault_names_its_key() {
    for (key, value, expected) in [
        ("SkinData", json!("!"), "`SkinData` isn't base64"),
        ("CapeId", json!(1), "`CapeId` isn't a string"),
        ("SkinImageWidth", json!(-1), "`SkinImageWidth` isn't a whole number of 32 bits with no sign"),
        (
            "SkinImageWidth",
            json!(2),
            "`SkinData`: Image.rgba: the length 4 isn't the 8 that a size of 2 by 1 takes",
        ),
        (
            "CapeImageWidth",
            json!(4097),
            "`CapeData`: Image.width: the value 4097 is outside the range ..=4096",
        ),
        ("SkinGeometryData", json!("W10="), "`SkinGeometryData` isn't a JSON object in base64"),
        ("SkinResourcePatch", json!("ew=="), "`SkinResourcePatch` isn't a JSON object in base64"),
        ("SkinAnimationData", json!("/w=="), "`SkinAnimationData` isn't UTF-8 in base64"),
        ("PersonaSkin", json!(1), "`PersonaSkin` isn't a bool"),
        ("PersonaPieces", json!({}), "`PersonaPieces` isn't a list"),
        (
            "AnimatedImageData",
            json!([{}, {"Frames": 1e300}]),
            "item 1 of `AnimatedImageData`: `Frames` isn't a count",
        ),
        (
            "PersonaPieces",
            json!([{"PieceType": "persona_top", "PackId": "p"}]),
            "item 0 of `PersonaPieces`: `PackId` isn't a UUID",
        ),
        (
            "PieceTintColors",
            json!([{"PieceType": "persona_tail"}]),
            r#"item 0 of `PieceTintColors`: `PieceType` is the unknown "persona_tail""#,
        ),
    ] {
        let error = least().with(key, value).skin().unwrap_err();
        assert_eq!(error.to_string(), format!("the client data: {expected}"));
    }
    let error = ClientData::from_json("{}").unwrap().skin().unwrap_err();
    assert_eq!(error.to_string(), "the client data: `SkinData` is missing or empty");
}

#[test]
fn hostile_data_takes_memory_near_its_size() {
    let (many, long) = (json!(vec![0; 1 << 19]), json!("\x7f".repeat(1 << 20)));
    for (key, value) in [
        ("PersonaPieces", many.clone()),
        ("PersonaPieces", long.clone()),
        ("PersonaPieces", json!([long])),
        ("PieceTintColors", json!([{"Colors": many}])),
        ("SkinImageWidth", long),
    ] {
        let data = least().with(key, value);
        let (error, usage) = measure(|| data.skin().unwrap_err());
        assert!(usage.peak < 2 << 20 && error.to_string().contains(key), "{error}: {usage:?}");
    }
}

#[test]
fn the_platform_and_the_device_are_read() {
    for (number, platform) in [
        (json!(12), Platform::Switch),
        (json!(0), Platform::Unknown),
        (json!(99), Platform::Unknown),
        (json!("1"), Platform::Unknown),
    ] {
        assert_eq!(least().with("DeviceOS", number).platform(), platform);
    }
    let data = least().with("DeviceId", "d").with("DeviceModel", "m").with("PlatformOnlineId", "7");
    assert_eq!(
        [data.device_id(), data.device_model(), data.platform_id()].map(Option::unwrap),
        ["d", "m", "7"]
    );
    for id in ["x".to_owned(), "0".repeat(1 << 20)] {
        assert_eq!(least().with("PlatformOnlineId", id).platform_id(), None);
    }
}

#[test]
fn the_server_address_is_a_host_and_a_port_over_any_transport() {
    for host in ["play.example:19132", "[::1]:1"] {
        let port = host.rsplit_once(':').unwrap().1;
        for sent in [host.to_owned(), format!("http://{host}/"), format!("https://{host}:{port}")] {
            assert_eq!(least().with("ServerAddress", sent).server_address().unwrap(), host);
        }
    }
}
