//! Who a player is, and how far that can be believed.

use md5::{Digest, Md5};
use uuid::Uuid;

use super::error::{LoginError, Result};
use super::object::Object;
use super::{ClientData, Forwarding, PublicKey};
use crate::UniqueId;
use crate::player::ListEntry;

/// What a connection request says of its sender.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Player {
    /// Who the player is.
    pub identity: Identity,
    /// The skin, the device and the settings. The client may say what it likes here, even when it is verified.
    pub client_data: ClientData,
    /// The keys of the login's client data that a server would trust its proxy for, such as `Waterdog_XUID`. They are
    /// taken out of `client_data`, so that a proxy can pass that on. Any client can send them: believe them only if
    /// nobody but your own proxy can reach this server.
    pub proxy_data: ClientData,
    /// The key that the token names, and that signed the client data.
    pub public_key: PublicKey,
    /// What its proxy says of it, if the verifier takes [only proxies](super::Verifier::behind_proxies). The key above
    /// is then the proxy's.
    pub forwarding: Option<Forwarding>,
}

impl Player {
    /// The entry that shows this player to others in a `PlayerList`. It has the [skin](ClientData::skin), or a plain one
    /// in place of one that is malformed or too large.
    ///
    /// A player who isn't verified can claim any UUID, so turn away one whose UUID is in the list already.
    #[must_use]
    pub fn list_entry(&self, unique_id: impl Into<UniqueId>) -> ListEntry {
        ListEntry::default()
            .with_uuid(self.identity.uuid())
            .with_unique_id(unique_id.into())
            .with_name(self.identity.display_name())
            .with_xuid(self.identity.xuid())
            .with_skin(self.client_data.skin().unwrap_or_default())
            .with_platform(self.client_data.platform())
            .with_platform_id(self.client_data.platform_id().unwrap_or_default())
    }
}

/// Who a player is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Identity {
    /// The issuer of online tokens vouches for it, or a trusted proxy does.
    Verified(VerifiedIdentity),
    /// Only the client says so.
    SelfSigned(SelfSignedIdentity),
    /// A split-screen player with no account of their own, for whom only the client speaks. See
    /// [`Verifier::with_guests`](super::Verifier::with_guests).
    Guest(SelfSignedIdentity),
}

impl Identity {
    /// A name to show. Grant nothing by it: a player who isn't verified can take any. Such a player's is cut to 64
    /// characters, and has no control characters and no `§`, with which the game's formatting codes start.
    #[must_use]
    pub fn display_name(&self) -> &str {
        match self {
            Self::Verified(identity) => identity.name(),
            Self::SelfSigned(identity) | Self::Guest(identity) => &identity.display_name,
        }
    }

    /// The identity, if it is verified.
    #[must_use]
    pub fn verified(&self) -> Option<&VerifiedIdentity> {
        match self {
            Self::Verified(identity) => Some(identity),
            Self::SelfSigned(_) | Self::Guest(_) => None,
        }
    }

    /// The account's UUID, or the one that is claimed.
    pub(super) fn uuid(&self) -> Uuid {
        match self {
            Self::Verified(identity) => identity.uuid,
            Self::SelfSigned(identity) | Self::Guest(identity) => identity.uuid,
        }
    }

    /// It is empty unless the player is verified.
    pub(super) fn xuid(&self) -> &str {
        self.verified().map_or("", VerifiedIdentity::xuid)
    }
}

/// An account, from an online token or a proxy's that passed every check. Only a [`Verifier`](super::Verifier) makes one.
#[derive(Clone, Debug, PartialEq)]
pub struct VerifiedIdentity {
    name: String,
    xuid: String,
    uuid: Uuid,
}

impl VerifiedIdentity {
    pub(super) fn from_claims(claims: &Object) -> Result<Self> {
        let xuid =
            claims.filled_string("xid")?.ok_or_else(|| LoginError::malformed("`xid` is missing or empty"))?;
        Ok(Self { name: claims.string("xname")?, uuid: uuid_of(&xuid), xuid })
    }

    /// The gamertag, which its owner can change.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The Xbox user id.
    #[must_use]
    pub fn xuid(&self) -> &str {
        &self.xuid
    }

    /// The player's UUID, which follows from the XUID.
    #[must_use]
    pub fn uuid(&self) -> Uuid {
        self.uuid
    }
}

/// What a client says of itself. The name and the UUID can be anything, including those of a verified player.
#[derive(Clone, Debug, PartialEq)]
pub struct SelfSignedIdentity {
    name: String,
    display_name: String,
    uuid: Uuid,
}

impl SelfSignedIdentity {
    fn new(name: String, uuid: Uuid) -> Self {
        // At four bytes each, they fill the 256 that the author of a `Text` may have.
        let display_name = name.chars().filter(|&it| !it.is_control() && it != '§').take(64).collect();
        Self { name, display_name, uuid }
    }

    pub(super) fn from_claims(claims: &Object, name: String) -> Result<Self> {
        let uuid = match chosen_uuid(claims)? {
            Some(uuid) => uuid,
            None => match claims.filled_string("xid")? {
                Some(xuid) => uuid_of(&xuid),
                None => return Err(LoginError::malformed("it has no `leguuid`, `identity` or `xid`")),
            },
        };
        Ok(Self::new(name, uuid))
    }

    /// A guest's token may be that of its host, so its XUID isn't used.
    pub(super) fn of_guest(claims: &Object, name: String, key: &PublicKey) -> Result<Self> {
        let uuid = chosen_uuid(claims)?.unwrap_or_else(|| hashed_uuid(&key.to_base64(), &name));
        Ok(Self::new(name, uuid))
    }

    /// The name that the client chose: that in its token or, where a player who is signed out leaves that empty,
    /// `ThirdPartyName` in its client data. It can be empty, long, or hold control characters.
    #[must_use]
    pub fn claimed_name(&self) -> &str {
        &self.name
    }

    /// The UUID that the client chose. A guest that chose none has one that follows from its key and its name.
    #[must_use]
    pub fn claimed_uuid(&self) -> Uuid {
        self.uuid
    }
}

fn chosen_uuid(claims: &Object) -> Result<Option<Uuid>> {
    let text = claims.filled_string("leguuid")?.or(claims.filled_string("identity")?);
    text.map(|text| Uuid::try_parse(&text).map_err(|_| LoginError::malformed("the player's UUID isn't one")))
        .transpose()
}

fn uuid_of(xuid: &str) -> Uuid {
    hashed_uuid("pocket-auth-1-xuid:", xuid)
}

/// The version 3 UUID of two texts, one after the other.
pub(super) fn hashed_uuid(prefix: &str, text: &str) -> Uuid {
    let hash = Md5::new().chain_update(prefix).chain_update(text).finalize();
    uuid::Builder::from_md5_bytes(hash.into()).into_uuid()
}
