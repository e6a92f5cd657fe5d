//! What a client tells of its skin, its device and its settings.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Deserialize;
use serde_json::value::to_raw_value;
use serde_json::{Value, json};

use super::error::Result;
use super::object::Object;
use crate::player::Platform;

/// What a client tells of its skin, its device and its settings: a JSON object whose keys change by release.
///
/// Each value is kept as the text it came as, so a proxy can pass the data on. Only bytes that aren't UTF-8 change:
/// they become `?`. A login's keys that only a proxy sets are kept apart, in
/// [`Player::proxy_data`](super::Player::proxy_data).
///
/// ```
/// use bedrock_packets::login::ClientData;
///
/// let data = ClientData::from_json(r#"{"GuiScale":-1,"Future":[1.50]}"#)?.with("LanguageCode", "de_DE");
/// assert_eq!(data.get("GuiScale"), Some(-1));
/// assert_eq!(data.to_json(), r#"{"Future":[1.50],"GuiScale":-1,"LanguageCode":"de_DE"}"#);
/// # Ok::<(), bedrock_packets::login::LoginError>(())
/// ```
#[derive(Clone)]
pub struct ClientData(pub(super) Object);

impl ClientData {
    /// Reads a JSON object.
    ///
    /// # Errors
    ///
    /// If the text is something else, repeats a key or has more than 1,024.
    pub fn from_json(json: &str) -> Result<Self> {
        Object::parse(json).map(Self).map_err(|error| error.within("the client data"))
    }

    /// The JSON object, with its keys in order of name.
    #[must_use]
    #[expect(clippy::expect_used, reason = "the keys are strings, and the values are JSON text")]
    pub fn to_json(&self) -> String {
        serde_json::to_string(&self.0.0).expect("a map of JSON values is JSON")
    }

    /// The value of a key, if it is there and is a `T`. No limit applies to what a list or a `Value` allocates.
    #[must_use]
    pub fn get<'a, T: Deserialize<'a>>(&'a self, key: &str) -> Option<T> {
        serde_json::from_str(self.get_json(key)?).ok()
    }

    /// The value of a key, as JSON text.
    #[must_use]
    pub fn get_json(&self, key: &str) -> Option<&str> {
        self.0.0.get(key).map(|value| value.get())
    }

    /// The keys, in order of name.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.0.keys().map(String::as_str)
    }

    /// Sets a key, in place of any that differs only in letter case, which some servers would read instead.
    pub fn insert(&mut self, key: impl Into<String>, value: impl Into<Value>) {
        #[expect(clippy::expect_used, reason = "a `Value` has only strings as keys, and only finite numbers")]
        let json = to_raw_value(&value.into()).expect("every `Value` is JSON");
        let key = key.into();
        self.remove(&key);
        self.0.0.insert(key, json);
    }

    /// Sets a key.
    #[must_use]
    pub fn with(mut self, key: impl Into<String>, value: impl Into<Value>) -> Self {
        self.insert(key, value);
        self
    }

    /// Removes a key in any letter case, and tells whether it was there.
    pub fn remove(&mut self, key: &str) -> bool {
        let count = self.0.0.len();
        self.0.0.retain(|other, _| !other.eq_ignore_ascii_case(key));
        self.0.0.len() < count
    }

    /// `GameVersion`, such as `1.26.44`.
    #[must_use]
    pub fn game_version(&self) -> Option<String> {
        self.get("GameVersion")
    }

    /// `LanguageCode`, such as `en_US`.
    #[must_use]
    pub fn language_code(&self) -> Option<String> {
        self.get("LanguageCode")
    }

    /// `ServerAddress`: the host and port that the client connected to, as in `play.example:19132`. Over NetherNet
    /// the game sends a URL, with its port twice before 1.26.60; this gives the same form for those.
    #[must_use]
    pub fn server_address(&self) -> Option<String> {
        let address: String = self.get("ServerAddress")?;
        let Some((_, rest)) = address.split_once("://") else { return Some(address) };
        let authority = rest.split_once('/').map_or(rest, |(authority, _)| authority);
        let once = authority.rsplit_once(':').filter(|(first, port)| {
            first.rsplit_once(':').is_some_and(|(_, first_port)| first_port == *port)
        });
        Some(once.map_or(authority, |(first, _)| first).to_owned())
    }

    /// `DeviceOS`, or `Unknown` if that is missing or names no platform. It is never `Other`, which would disconnect
    /// the players who are sent it.
    #[must_use]
    pub fn platform(&self) -> Platform {
        let number = self.get_json("DeviceOS").and_then(|json| json.parse::<i32>().ok());
        let platform =
            number.and_then(|number| wire_core::from_slice::<Platform>(&number.to_le_bytes()).ok());
        platform.filter(|platform| platform.is_named().is_ok()).unwrap_or_default()
    }

    /// `PlatformOnlineId`, for a `ListEntry`'s `platform_id`. It is `None` unless it is empty or a number of 64 bits,
    /// as the game's is.
    #[must_use]
    pub fn platform_id(&self) -> Option<String> {
        let is_number = |id: &str| id.len() <= 20 && id.parse::<u64>().is_ok();
        self.get("PlatformOnlineId").filter(|id: &String| id.is_empty() || is_number(id))
    }

    /// `DeviceId`, whose form differs by platform. `AddPlayer` can pass it on, but other players could then tell
    /// which accounts share a device.
    #[must_use]
    pub fn device_id(&self) -> Option<String> {
        self.get("DeviceId")
    }

    /// `DeviceModel`: what the device calls itself.
    #[must_use]
    pub fn device_model(&self) -> Option<String> {
        self.get("DeviceModel")
    }
}

/// A player on Windows with a keyboard and a plain grey skin. [`Credentials::sign`](super::Credentials::sign) adds
/// the game version, the name and the ids, and the keys are then those of a current client. `ServerAddress` is
/// empty; some servers check it.
impl Default for ClientData {
    fn default() -> Self {
        const SIDE: usize = 64;

        let empty = [
            "CapeData",
            "CapeId",
            "DeviceModel",
            "PlatformOfflineId",
            "PlatformOnlineId",
            "ProfileHash",
            "ServerAddress",
            "SkinAnimationData",
        ];
        let off = [
            "CapeOnClassicSkin",
            "ClientIsEditorCapable",
            "CompatibleWithClientSideChunkGen",
            "FilterProfanity",
            "OverrideSkin",
            "PersonaSkin",
            "PremiumSkin",
            "TrustedSkin",
        ];
        let zero = [
            "CapeImageHeight",
            "CapeImageWidth",
            "ClientEditorConnectionIntent",
            "GraphicsMode",
            "GuiScale",
            "MemoryTier",
            "PlatformType",
            "UIProfile",
        ];
        let lists = ["AnimatedImageData", "PersonaPieces", "PieceTintColors"];
        let others = [
            ("ArmSize", json!("wide")),
            ("CurrentInputMode", json!(1)),
            ("DefaultInputMode", json!(1)),
            ("DeviceOS", json!(8)),
            ("LanguageCode", json!("en_US")),
            ("MaxViewDistance", json!(16)),
            ("SkinColor", json!("#0")),
            ("SkinData", json!(STANDARD.encode([0x80, 0x80, 0x80, 0xff].repeat(SIDE * SIDE)))),
            // The model that the patch names is built in, but a skin with no JSON here disconnects those who see it.
            ("SkinGeometryData", json!(STANDARD.encode("{}"))),
            ("SkinGeometryDataEngineVersion", json!(STANDARD.encode("0.0.0"))),
            ("SkinId", json!("Custom")),
            ("SkinImageHeight", json!(SIDE)),
            ("SkinImageWidth", json!(SIDE)),
            (
                "SkinResourcePatch",
                json!(STANDARD.encode(r#"{"geometry":{"default":"geometry.humanoid.custom"}}"#)),
            ),
        ];
        let entries = (empty.map(|key| (key, json!(""))).into_iter())
            .chain(off.map(|key| (key, json!(false))))
            .chain(zero.map(|key| (key, json!(0))))
            .chain(lists.map(|key| (key, json!([]))))
            .chain(others);
        entries.fold(Self(Object::default()), |data, (key, value)| data.with(key, value))
    }
}

/// Equal if the keys are, and the text of each value.
impl PartialEq for ClientData {
    fn eq(&self, other: &Self) -> bool {
        self.keys().eq(other.keys()) && self.keys().all(|key| self.get_json(key) == other.get_json(key))
    }
}

/// Leaves the values out: they are large, and tell one device from another.
impl fmt::Debug for ClientData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ClientData").field("keys", &self.0.0.len()).finish_non_exhaustive()
    }
}
