//! What a default `ClientLogin` sends, against what other servers ask of it.
//!
//! The keys are those that acacia lists from a capture of game 1.26.52 on Windows, and their types those of
//! `ClientData.php` and `SelfSignedJwtBody.php` in PocketMine's BedrockProtocol. The bounds are from the logins of
//! PocketMine, PowerNukkitX and gophertunnel.

use bedrock_packets::Version;
use bedrock_packets::batch::{self, BatchLimits, Transport};
use bedrock_packets::connection::Login;
use serde_json::{Map, Value, json};
use wire_tests::hex;

use crate::batch::{all, codec};
use crate::login::{SETTINGS, bob};
use crate::oracle::now;

type Object = Map<String, Value>;
/// A test for a type, and the keys that have it.
type Keys = (fn(&Value) -> bool, &'static str);

const CLIENT_DATA: [Keys; 4] = [
    (
        Value::is_string,
        "ArmSize CapeData CapeId DeviceId DeviceModel GameVersion LanguageCode PlatformOfflineId PlatformOnlineId
        ProfileHash SelfSignedId ServerAddress SkinAnimationData SkinColor SkinData SkinGeometryData
        SkinGeometryDataEngineVersion SkinId SkinResourcePatch ThirdPartyName",
    ),
    (
        Value::is_i64,
        "CapeImageHeight CapeImageWidth ClientEditorConnectionIntent ClientRandomId CurrentInputMode DefaultInputMode
        DeviceOS GraphicsMode GuiScale MaxViewDistance MemoryTier PlatformType SkinImageHeight SkinImageWidth
        UIProfile",
    ),
    (
        Value::is_boolean,
        "CapeOnClassicSkin ClientIsEditorCapable CompatibleWithClientSideChunkGen FilterProfanity OverrideSkin
        PersonaSkin PremiumSkin TrustedSkin",
    ),
    (Value::is_array, "AnimatedImageData PersonaPieces PieceTintColors"),
];

/// Reads base64 in either alphabet.
fn base64(text: &str) -> Vec<u8> {
    const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let text = text.trim_end_matches('=').replace('-', "+").replace('_', "/");
    let digits: Vec<u8> = text.chars().map(|digit| DIGITS.find(digit).unwrap() as u8).collect();
    let bytes = |group: &[u8]| {
        Vec::from_iter((1..group.len()).map(|at| group[at - 1] << (2 * at) | group[at] >> (6 - 2 * at)))
    };
    digits.chunks(4).flat_map(bytes).collect()
}

fn header_and_claims(token: &str) -> [Object; 2] {
    [0, 1].map(|part| serde_json::from_slice(&base64(token.split('.').nth(part).unwrap())).unwrap())
}

/// The token and the client data.
fn sent() -> [String; 2] {
    let mut client = bob(Transport::RakNet, Version::V2193);
    client.poll_message().unwrap();
    client.receive(&hex(SETTINGS), now()).unwrap();
    let packets = all(batch::split(&client.poll_message().unwrap(), BatchLimits::server()).unwrap());
    let request = codec().decode_raw_as::<Login>(&packets[0]).unwrap().request;
    let envelope: Object = serde_json::from_str(&request.authentication).unwrap();
    assert_keys(&envelope, &[(Value::is_i64, "AuthenticationType"), (Value::is_string, "Certificate Token")]);
    [envelope["Token"].as_str().unwrap().into(), request.client_data.into()]
}

/// The object has these keys and no others.
#[track_caller]
fn assert_keys(object: &Object, expected: &[Keys]) {
    let mut rest = object.clone();
    for (has_type, keys) in expected {
        for key in keys.split_whitespace() {
            assert!(rest.remove(key).is_some_and(|value| has_type(&value)), "{key}: {:?}", object.get(key));
        }
    }
    assert_eq!(Vec::from_iter(rest.keys()), [""; 0]);
}

fn is_hex(value: &Value, digits: &str, len: usize) -> bool {
    value.as_str().is_some_and(|text| text.len() == len && text.chars().all(|digit| digits.contains(digit)))
}

#[test]
fn the_token_has_the_claims_that_pocketmine_requires_and_none_that_it_does_not_know() {
    let [header, claims] = header_and_claims(&sent()[0]);
    assert_keys(&header, &[(Value::is_string, "alg x5u")]);
    assert_keys(&claims, &[(Value::is_string, "aud cpk leguuid mid xid xname"), (Value::is_i64, "exp nbf")]);
    assert_eq!(claims["aud"], "api://auth-minecraft-services/multiplayer");
    assert!(is_hex(&claims["mid"], "0123456789ABCDEF", 16), "{}", claims["mid"]);
}

#[test]
fn the_client_data_has_the_keys_and_types_of_a_current_client() {
    let [header, data] = header_and_claims(&sent()[1]);
    assert_keys(&header, &[(Value::is_string, "alg x5u")]);
    assert_keys(&data, &CLIENT_DATA);
    assert_eq!(
        (data.len(), &data["GameVersion"], &data["ThirdPartyName"]),
        (46, &json!("1.26.50"), &json!("Bob"))
    );
    // A device id has the form of its platform, and 8 is Windows.
    assert!(
        data["DeviceOS"] == 8 && is_hex(&data["DeviceId"], "0123456789abcdef", 32),
        "{}",
        data["DeviceId"]
    );
}

#[test]
fn the_skin_is_valid() {
    let [_, data] = header_and_claims(&sent()[1]);
    let (text, number) = (|key: &str| data[key].as_str().unwrap(), |key: &str| data[key].as_u64().unwrap());
    let document = |key| serde_json::from_slice::<Value>(&base64(text(key))).unwrap();
    for (image, len) in [("Skin", 64 * 64 * 4), ("Cape", 0)] {
        let pixels = number(&format!("{image}ImageWidth")) * number(&format!("{image}ImageHeight"));
        assert_eq!((pixels * 4, base64(text(&format!("{image}Data"))).len() as u64), (len, len));
    }
    assert!(document("SkinGeometryData").is_object());
    assert_eq!(document("SkinResourcePatch")["geometry"]["default"], "geometry.humanoid.custom");
    assert_eq!(base64(text("SkinGeometryDataEngineVersion")), b"0.0.0");
    assert!((1..100).contains(&text("SkinId").len()) && ["slim", "wide"].contains(&text("ArmSize")));
    assert!(u32::from_str_radix(text("SkinColor").strip_prefix('#').unwrap(), 16).is_ok());
}
