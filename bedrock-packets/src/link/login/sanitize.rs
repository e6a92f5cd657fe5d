//! Makes a skin that one player brought safe to send to the others.

use sha2::digest::consts::U16;
use sha2::{Digest, Sha256};
use uuid::Uuid;
use wire_core::{Config, Encode, Str};

use super::error::{LoginError, Result};
use super::jwt::check_size;
use super::values::{filled_object, is_not};
use crate::Version;
use crate::player::{PieceKind, PlayerSkin, Skin, SkinTrust};
use crate::types::bounds::check_bounds;

/// The default for the most bytes in a skin. The largest login that was reported from an honest player has about
/// 1.2 MB of skin.
pub(super) const SIZE_LIMIT: usize = 2 << 20;

impl PlayerSkin {
    /// Turns the packet with which a player changed their skin into the one to send to the others. Needs the feature
    /// `login`.
    ///
    /// It gets the `uuid` by which the others know that player, so nobody can change another's skin, and loses its two
    /// names. The skin is treated as [`ClientData::skin`](super::ClientData::skin) treats that of a login.
    ///
    /// # Errors
    ///
    /// If the skin has more than 2 MiB, fails [`Codec::check`](crate::Codec::check), or its geometry or its resource
    /// patch isn't a JSON object.
    pub fn sanitized(self, uuid: Uuid) -> Result<Self> {
        self.sanitized_within(uuid, SIZE_LIMIT)
    }

    /// As [`sanitized`](Self::sanitized), with another limit on the skin's bytes.
    ///
    /// # Errors
    ///
    /// If the skin exceeds the limit or is malformed.
    pub fn sanitized_within(self, uuid: Uuid, limit: usize) -> Result<Self> {
        let skin = well_formed(self.skin).and_then(|skin| sanitize(skin, limit));
        Ok(Self { uuid, skin: skin.map_err(|error| error.within("the player's skin"))?, ..Self::default() })
    }
}

/// Checks what reading a login's skin checks as it goes.
fn well_formed(mut skin: Skin) -> Result<Skin> {
    let plain = Skin::default();
    let object = |json, name| filled_object(json).map_err(|()| is_not(name, "a JSON object"));
    skin.geometry = object(skin.geometry, "geometry")?.unwrap_or(plain.geometry);
    skin.resource_patch = object(skin.resource_patch, "resource_patch")?.unwrap_or(plain.resource_patch);
    if skin.image.rgba.is_empty() {
        return Err(LoginError::malformed("`image` is empty"));
    }
    if !skin.animations.iter().all(|animation| (0.0..f32::INFINITY).contains(&animation.frame_count)) {
        return Err(is_not("frame_count", "a count"));
    }
    Ok(skin)
}

/// Replaces all that the client claims about a skin, and keeps what it looks like.
pub(super) fn sanitize(mut skin: Skin, limit: usize) -> Result<Skin> {
    let (has_cape_id, has_profile_hash) = (!skin.cape_id.is_empty(), !skin.profile_hash.is_empty());
    (skin.id, skin.full_id, skin.cape_id, skin.profile_hash, skin.play_fab_id) = Default::default();
    (skin.trust, skin.is_primary_user) = (SkinTrust::Untrusted, false);
    skin.animations
        .retain(|animation| animation.kind.is_named().and(animation.expression.is_named()).is_ok());
    skin.persona_pieces.retain(|piece| piece.kind != PieceKind::CoCo);
    check_bounds(&skin).map_err(LoginError::from_codec)?;

    let bytes = encoded(&skin)?;
    check_size("a skin", bytes.len(), limit)?;
    skin.id = id_of(&bytes);
    skin.full_id = skin.id.clone();
    if has_profile_hash {
        skin.profile_hash = skin.id.clone();
    }
    if has_cape_id || !skin.cape.rgba.is_empty() {
        skin.cape_id = id_of(&encoded(&skin.cape)?);
    }
    Ok(skin)
}

/// At a fixed version, so that a skin has the same id for every player.
fn encoded(value: &impl Encode) -> Result<Vec<u8>> {
    Config::new().with_version(Version::V2168).to_vec(value).map_err(LoginError::from_codec)
}

/// Clients cache by id, so only what looks the same may have the same id.
fn id_of(bytes: &[u8]) -> Str {
    let (half, _) = Sha256::digest(bytes).split::<U16>();
    Uuid::from_bytes(half.into()).to_string().into()
}
