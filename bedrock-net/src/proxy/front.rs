//! What a proxy's sessions share.

use std::sync::Arc;
use std::time::Duration;

use bedrock_packets::Version;
use bedrock_packets::login::{Credentials, KeyPair, Player};

use super::Session;
use super::bridge::Bridge;
use super::games::{Game, Games};
use crate::dialer::Preference;
use crate::task::Turns;
use crate::{Connection, Dialer, GameData, Limits};

/// How many players log in to one server at once. When a server dies, all its players move, and the next would refuse
/// those beyond its bounds on requests and pending logins.
const LOGINS_AT_ONCE: usize = 64;
/// Tighter than a bot's, since a player waits for each move, and the proxy has a queue for each slow player.
const LIMITS: Limits = Limits::client().with_spawn_time(Duration::from_secs(60)).with_receive_queue(16 << 20);

/// Passes players on to servers, under their own names and addresses. It is cheap to clone, and its clones share what
/// they work out about the games, so make it once.
#[derive(Clone, Debug)]
pub struct Proxy {
    key: KeyPair,
    sends_waterdog_keys: bool,
    games: Arc<Games>,
    /// To log in, by the server's address.
    turns: Arc<Turns<String>>,
}

impl Proxy {
    /// A proxy that vouches for its players with this key, such as its [listener's](crate::Listener::key). Servers name
    /// the public half in [`Settings::with_proxies`](crate::Settings::with_proxies).
    #[must_use]
    pub fn new(key: KeyPair) -> Self {
        Self {
            key,
            sends_waterdog_keys: false,
            games: Arc::default(),
            turns: Turns::new(LOGINS_AT_ONCE).into(),
        }
    }

    /// Whether each player's client data gains the keys that plugins for WaterdogPE read: `Waterdog_IP`, and for a
    /// verified player `Waterdog_XUID` and `Waterdog_Auth`.
    #[must_use]
    pub fn with_waterdog_keys(self, sends_waterdog_keys: bool) -> Self {
        Self { sends_waterdog_keys, ..self }
    }

    /// Gives the data of the game that speaks this version, and of its hotfixes. Where the proxy has the data of both a
    /// player's game and its server's, it [maps](crate::IdMap) the blocks between them.
    #[must_use]
    pub fn with_game(self, version: Version, data: impl Into<Arc<GameData>>) -> Self {
        let mut all = self.games.data.clone();
        all.insert(Game::of(version), data.into());
        Self { games: Games::new(all, self.games.passes_unmapped).into(), ..self }
    }

    /// Whether a player may join a server of another game though the proxy lacks the data of either, if both have hashes
    /// as block ids. The ids then pass as they are, so a state that differs between the two games shows wrongly. By
    /// default that server is [`Incompatible`](crate::ErrorKind::Incompatible).
    #[must_use]
    pub fn with_unmapped_blocks(self, passes_unmapped: bool) -> Self {
        Self { games: Games::new(self.games.data.clone(), passes_unmapped).into(), ..self }
    }

    /// Takes over a player who has logged in. Call [`Session::move_to`] next, for its first server.
    #[must_use]
    pub fn session(&self, connection: Connection, player: Player) -> Session {
        let bridge = Bridge::new(self.games.clone(), *connection.codec());
        Session::new(self.dialer(&connection, player), connection, bridge, self.turns.clone())
    }

    /// A dialer that logs in as the player of this connection, for a program that passes packets on by itself.
    ///
    /// It speaks the player's version, and if the server doesn't take that, the one in the server's status. It speaks
    /// the server's at once if the proxy has [the data](Self::with_game) of both games. It has a client's limits, but
    /// for a `spawn_time` of a minute and a `receive_queue` of 16 MiB.
    ///
    /// Its connections refuse to send a `Login` or a `SubClientLogin`, for which the server would take the proxy's word.
    #[must_use]
    pub fn dialer(&self, connection: &Connection, player: Player) -> Dialer {
        let (address, mut data) = (connection.peer_addr(), player.client_data);
        if self.sends_waterdog_keys {
            if let Some(address) = address {
                data.insert("Waterdog_IP", address.ip().to_string());
            }
            if let Some(account) = player.identity.verified() {
                data = data.with("Waterdog_XUID", account.xuid()).with("Waterdog_Auth", true);
            }
        }
        let version = connection.codec().version();
        let is_mapped = |server: &Version| self.games.own_data(version, *server).is_some();
        let except_at = Version::ALL.iter().copied().filter(is_mapped).collect();
        Dialer::new(Credentials::forwarded(player.identity, address, self.key.clone()))
            .with_client_data(data)
            .with_limits(LIMITS)
            .for_proxy(Preference { version, except_at })
    }
}
