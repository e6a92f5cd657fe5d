//! Skins and devices from the client data, whose keys and names are those that gophertunnel documents.

use bedrock_packets::login::ClientData;
use bedrock_packets::player::{Platform, PlayerSkin};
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
    assert_bytes(
        &PlayerSkin::default().with_skin(data.skin().unwrap()),
        "5d 0000000000000000 0000000000000000  0173 00 037b207d  01000000 01000000 04 010203ff
         01 01000000 02000000 08 0000000000000009 03 00000040 01  02000000 01000000 08 0000000000000009
         037b7d0a 03312e32 0161 0163 027363 00 627bb300
         01 0170 0d000000 0706050403020100 0f0e0d0c0b0a0908 01 0171
         01 0568616e6473 2227a1ff 01000000 00000000 00000000
         01 00 01 00 00 0474727565 0168  00 00",
    );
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
        ("SkinId", json!(1), "`SkinId` isn't a string"),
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
    for (number, platform) in
        [(json!(12), Platform::Switch), (json!(99), Platform::Other(99)), (json!("1"), Platform::Unknown)]
    {
        assert_eq!(least().with("DeviceOS", number).platform(), platform);
    }
    let data = least().with("DeviceId", "d").with("DeviceModel", "m").with("PlatformOnlineId", "7");
    assert_eq!(
        [data.device_id(), data.device_model(), data.platform_id()].map(Option::unwrap),
        ["d", "m", "7"]
    );
}
