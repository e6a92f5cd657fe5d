//! What a server tells the game's server list.

use bedrock_packets::Version;
use bedrock_packets::world::GameMode;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Error, ErrorKind, Result};

/// What a server tells the game's server list. From [`ping`](crate::ping), its texts are the server's own and may hold
/// control characters, and what the server left out is empty or 0.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ServerStatus {
    /// The server's name.
    pub name: String,
    /// The name of its world.
    pub level: String,
    /// The protocol number. By default, that of the newest supported version that is no preview, and on a listener that
    /// takes fewer versions, that of its newest.
    pub protocol: u32,
    /// The game release, such as `1.26.60`.
    pub version: String,
    /// A listener adds its own players to this.
    pub players: u32,
    /// A listener takes no more players of its own than this. By default 1,000.
    pub max_players: u32,
    /// Survival, creative or adventure.
    pub game_mode: GameMode,
    /// Whether the version is only the default, which nobody has asked for.
    is_version_default: bool,
}

impl Default for ServerStatus {
    fn default() -> Self {
        let status = Self { name: "Bedrock server".to_owned(), max_players: 1000, ..Self::blank() };
        Self {
            is_version_default: true,
            ..status.with_level("World").with_version(Version::newest_release())
        }
    }
}

/// Compares the public fields.
impl PartialEq for ServerStatus {
    fn eq(&self, other: &Self) -> bool {
        let Self { name, level, protocol, version, players, max_players, game_mode, is_version_default: _ } =
            self;
        (name, level, version, game_mode) == (&other.name, &other.level, &other.version, &other.game_mode)
            && [*protocol, *players, *max_players] == [other.protocol, other.players, other.max_players]
    }
}

/// Some servers send a number as a string.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Json {
    name: Option<String>,
    level: Option<String>,
    version: Option<String>,
    protocol: Value,
    players: Value,
    max_players: Value,
    game_type: Value,
}

impl ServerStatus {
    /// Sets [`name`](Self::name).
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Sets [`level`](Self::level).
    #[must_use]
    pub fn with_level(self, level: impl Into<String>) -> Self {
        Self { level: level.into(), ..self }
    }

    /// Sets [`protocol`](Self::protocol) and [`version`](Self::version). It doesn't change which versions can join.
    #[must_use]
    pub fn with_version(self, version: Version) -> Self {
        let (protocol, version) = (version.protocol(), version.game_version().to_owned());
        Self { protocol, version, is_version_default: false, ..self }
    }

    /// Sets [`players`](Self::players).
    #[must_use]
    pub fn with_players(self, players: u32) -> Self {
        Self { players, ..self }
    }

    /// Sets [`max_players`](Self::max_players).
    #[must_use]
    pub fn with_max_players(self, max_players: u32) -> Self {
        Self { max_players, ..self }
    }

    /// Sets [`game_mode`](Self::game_mode).
    #[must_use]
    pub fn with_game_mode(self, game_mode: GameMode) -> Self {
        Self { game_mode, ..self }
    }

    fn blank() -> Self {
        let [name, level, version] = Default::default();
        Self {
            name,
            level,
            protocol: 0,
            version,
            players: 0,
            max_players: 0,
            game_mode: GameMode::Survival,
            is_version_default: false,
        }
    }

    /// Shows `version`, unless the program has named one, by the setter or in a field.
    pub(crate) fn or_version(self, version: Version) -> Self {
        let default = Version::newest_release();
        let is_untouched = (self.protocol, &*self.version) == (default.protocol(), default.game_version());
        if self.is_version_default && is_untouched { self.with_version(version) } else { self }
    }

    /// The game mode as the server list numbers it.
    pub(crate) fn game_type(&self) -> i32 {
        match self.game_mode {
            GameMode::Creative => 1,
            GameMode::Adventure => 2,
            _ => 0,
        }
    }

    pub(crate) fn to_json(&self) -> String {
        json!({
            "name": self.name,
            "protocol": self.protocol,
            "version": self.version,
            "level": self.level,
            "players": self.players,
            "maxPlayers": self.max_players,
            "gameType": self.game_type(),
        })
        .to_string()
    }

    /// The official server sends no body at all if it is hidden from the LAN.
    pub(crate) fn from_json(body: &[u8]) -> Result<Self> {
        if body.trim_ascii().is_empty() {
            return Ok(Self::blank());
        }
        let json: Json = serde_json::from_slice(body)
            .map_err(|error| Error::caused(ErrorKind::Malformed, "the server's status", error))?;
        let text = |value: Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        Ok(Self {
            name: json.name.unwrap_or_default(),
            level: json.level.unwrap_or_default(),
            protocol: number(&text(json.protocol)),
            version: json.version.unwrap_or_default(),
            players: number(&text(json.players)),
            max_players: number(&text(json.max_players)),
            game_mode: game_mode(&text(json.game_type)),
            is_version_default: false,
        })
    }

    /// Reads `MCPE;name;protocol;version;players;limit;server id;level;mode`, with any number of fields.
    ///
    /// Servers disagree on the mode's number, which follows, so its name is used.
    pub(crate) fn from_pong(text: &str) -> Self {
        let fields = pong_fields(text);
        let field = |index: usize| fields.get(index).map_or("", String::as_str);
        Self {
            name: field(1).to_owned(),
            protocol: number(field(2)),
            version: field(3).to_owned(),
            players: number(field(4)),
            max_players: number(field(5)),
            level: field(7).to_owned(),
            game_mode: game_mode(field(8)),
            is_version_default: false,
        }
    }
}

/// PocketMine writes a `;` inside a field as `\;`. Others escape nothing, so their name may end with a backslash: then
/// only the plain reading has a protocol number in its place.
fn pong_fields(text: &str) -> Vec<String> {
    let plain: Vec<String> = text.split(';').map(str::to_owned).collect();
    let mut joined: Vec<String> = Vec::new();
    for piece in &plain {
        match joined.last_mut() {
            Some(field) if field.ends_with('\\') => {
                field.pop();
                field.extend([";", piece]);
            }
            _ => joined.push(piece.clone()),
        }
    }
    let has_protocol = |fields: &[String]| fields.get(2).is_some_and(|field| number(field) != 0);
    if has_protocol(&plain) && !has_protocol(&joined) { plain } else { joined }
}

fn number(text: &str) -> u32 {
    text.trim().parse().unwrap_or_default()
}

fn game_mode(text: &str) -> GameMode {
    match text.to_ascii_lowercase().as_str() {
        "1" | "creative" => GameMode::Creative,
        "2" | "adventure" => GameMode::Adventure,
        _ => GameMode::Survival,
    }
}
