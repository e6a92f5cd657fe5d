//! A player's skin, from the keys of the client data.

use uuid::Uuid;
use wire_core::Str;

use super::ClientData;
use super::error::{LoginError, Result};
use super::object::Object;
use super::sanitize::{SIZE_LIMIT, sanitize};
use super::values::{decoded, decoded_text, is_not, json_object, list, objects, scalar, text, whole_number};
use crate::Color;
use crate::player::{
    AnimationExpression, AnimationKind, ArmSize, Image, PersonaPiece, PieceKind, Skin, SkinAnimation,
    TintTarget,
};
use crate::types::bounds::check_bounds;
use crate::types::quote::Quoted;

impl ClientData {
    /// The skin to show to other players. It passes [`Codec::check`](crate::Codec::check) at every version.
    ///
    /// Its ids are hashes of what it looks like, so no player can replace another's skin in a client's cache. Its
    /// [`trust`](Skin::trust) is `Untrusted`, whatever the client claims.
    ///
    /// Only the image must be there. Geometry that is empty or `null` becomes `{}`, and a colour that isn't hex
    /// becomes 0. The PlayFab id is left out. So are an animation of an unknown kind and a piece of the kind
    /// [`CoCo`](PieceKind::CoCo), which can't be sent before 2207.
    ///
    /// # Errors
    ///
    /// If the skin takes more than 2 MiB in a packet. Also if a key has the wrong type or bad base64, an image doesn't
    /// match its size, the geometry or the resource patch isn't a JSON object, a piece is of an unknown kind, or a list
    /// has more than 256 items; the error then names the key.
    pub fn skin(&self) -> Result<Skin> {
        self.skin_within(SIZE_LIMIT)
    }

    /// As [`skin`](Self::skin), with another limit on the skin's bytes.
    ///
    /// # Errors
    ///
    /// If the skin exceeds the limit or is malformed.
    pub fn skin_within(&self, limit: usize) -> Result<Skin> {
        read_skin(&self.0)
            .and_then(|skin| sanitize(skin, limit))
            .map_err(|error| error.within("the client data"))
    }
}

fn read_skin(data: &Object) -> Result<Skin> {
    let image = read_image(data, "SkinData", "SkinImageWidth", "SkinImageHeight")?;
    if image.rgba.is_empty() {
        return Err(LoginError::malformed("`SkinData` is missing or empty"));
    }
    let flag = |key| scalar::<bool>(data, key, "a bool");
    let plain = Skin::default();
    Ok(Skin {
        resource_patch: json_object(data, "SkinResourcePatch")?.unwrap_or(plain.resource_patch),
        image,
        animations: objects(data, "AnimatedImageData", read_animation)?,
        cape: read_image(data, "CapeData", "CapeImageWidth", "CapeImageHeight")?,
        geometry: json_object(data, "SkinGeometryData")?.unwrap_or(plain.geometry),
        geometry_engine_version: decoded_text(data, "SkinGeometryDataEngineVersion")?
            .unwrap_or(Str::from_static("0.0.0")),
        animation_data: decoded_text(data, "SkinAnimationData")?.unwrap_or_default(),
        cape_id: text(data, "CapeId")?.into(),
        arm_size: if text(data, "ArmSize")? == "slim" { ArmSize::Slim } else { ArmSize::Wide },
        color: color(&text(data, "SkinColor")?),
        persona_pieces: objects(data, "PersonaPieces", read_piece)?.into_iter().flatten().collect(),
        piece_tints: objects(data, "PieceTintColors", read_tint)?.into_iter().flatten().collect(),
        is_premium: flag("PremiumSkin")?.unwrap_or(false),
        is_persona: flag("PersonaSkin")?.unwrap_or(false),
        is_persona_cape_on_classic_skin: flag("CapeOnClassicSkin")?.unwrap_or(false),
        overrides_player_appearance: flag("OverrideSkin")?.unwrap_or(true),
        profile_hash: text(data, "ProfileHash")?.into(),
        ..plain
    })
}

fn read_image(object: &Object, key: &str, width: &str, height: &str) -> Result<Image> {
    let (width, height) = (whole_number(object, width)?, whole_number(object, height)?);
    let image = Image { width, height, rgba: decoded(object, key)?.into() };
    check_bounds(&image).map(|()| image).map_err(|error| {
        LoginError::malformed(format_args!("`{key}`: {}: {}", error.path(), error.message()))
    })
}

fn read_animation(object: &Object) -> Result<SkinAnimation> {
    let frame_count: f32 = scalar(object, "Frames", "a number")?.unwrap_or_default();
    if !(0.0..f32::INFINITY).contains(&frame_count) {
        return Err(is_not("Frames", "a count"));
    }
    Ok(SkinAnimation {
        image: read_image(object, "Image", "ImageWidth", "ImageHeight")?,
        kind: match whole_number(object, "Type")? {
            1 => AnimationKind::Face,
            2 => AnimationKind::Body32x32,
            3 => AnimationKind::Body128x128,
            other => AnimationKind::Other(other),
        },
        frame_count,
        expression: match whole_number(object, "AnimationExpression")? {
            0 => AnimationExpression::Linear,
            1 => AnimationExpression::Blinking,
            other => AnimationExpression::Other(other),
        },
    })
}

fn read_piece(object: &Object) -> Result<Option<PersonaPiece>> {
    let Some((kind, _)) = read_piece_type(object)? else { return Ok(None) };
    let pack = object.filled_string("PackId")?.map_or(Ok(Uuid::nil()), |pack| Uuid::try_parse(&pack));
    Ok(Some(PersonaPiece {
        id: text(object, "PieceId")?.into(),
        kind,
        pack: pack.map_err(|_| is_not("PackId", "a UUID"))?,
        is_default: scalar(object, "IsDefault", "a bool")?.unwrap_or(false),
        product_id: text(object, "ProductId")?.into(),
    }))
}

fn read_tint(object: &Object) -> Result<Option<(TintTarget, [Color; 4])>> {
    let mut colors = [Color::default(); 4];
    for (item, slot) in list(object, "Colors", 4)?.into_iter().zip(&mut colors) {
        let text: String =
            serde_json::from_str(item.get()).map_err(|_| is_not("Colors", "a list of strings"))?;
        *slot = color(&text);
    }
    Ok(read_piece_type(object)?.map(|(_, target)| (target, colors)))
}

/// `None` for a kind that is left out. An unknown one is refused, since a tint of it disconnects those who see it.
fn read_piece_type(object: &Object) -> Result<Option<(PieceKind, TintTarget)>> {
    let name = object.string("PieceType")?;
    match piece_named(&name) {
        None if name != "persona_coco" => {
            Err(LoginError::malformed(format_args!("`PieceType` is the unknown {}", Quoted::short(&name))))
        }
        piece => Ok(piece),
    }
}

fn piece_named(name: &str) -> Option<(PieceKind, TintTarget)> {
    Some(match name.strip_prefix("persona_")? {
        "skeleton" => (PieceKind::Skeleton, TintTarget::Skeleton),
        "body" => (PieceKind::Body, TintTarget::Body),
        "skin" => (PieceKind::Skin, TintTarget::Skin),
        "bottom" => (PieceKind::Bottom, TintTarget::Bottom),
        "feet" => (PieceKind::Feet, TintTarget::Feet),
        "dress" => (PieceKind::Dress, TintTarget::Dress),
        "top" => (PieceKind::Top, TintTarget::Top),
        "high_pants" => (PieceKind::HighPants, TintTarget::HighPants),
        "hand" => (PieceKind::Hands, TintTarget::Hands),
        "outerwear" => (PieceKind::Outerwear, TintTarget::Outerwear),
        "facial_hair" => (PieceKind::FacialHair, TintTarget::FacialHair),
        "mouth" => (PieceKind::Mouth, TintTarget::Mouth),
        "eyes" => (PieceKind::Eyes, TintTarget::Eyes),
        "hair" => (PieceKind::Hair, TintTarget::Hair),
        "hood" => (PieceKind::Hood, TintTarget::Hood),
        "back" => (PieceKind::Back, TintTarget::Back),
        "face_accessory" => (PieceKind::FaceAccessory, TintTarget::FaceAccessory),
        "head" => (PieceKind::Head, TintTarget::Head),
        "legs" => (PieceKind::Legs, TintTarget::Legs),
        "left_leg" => (PieceKind::LeftLeg, TintTarget::LeftLeg),
        "right_leg" => (PieceKind::RightLeg, TintTarget::RightLeg),
        "arms" => (PieceKind::Arms, TintTarget::Arms),
        "left_arm" => (PieceKind::LeftArm, TintTarget::LeftArm),
        "right_arm" => (PieceKind::RightArm, TintTarget::RightArm),
        "capes" => (PieceKind::Capes, TintTarget::Capes),
        "classic_skin" => (PieceKind::ClassicSkin, TintTarget::ClassicSkin),
        "emote" => (PieceKind::Emote, TintTarget::Emote),
        _ => return None,
    })
}

/// Reads `#aarrggbb`, whose leading zeros may be left out.
fn color(text: &str) -> Color {
    let argb = text.strip_prefix('#').and_then(|hex| u32::from_str_radix(hex, 16).ok());
    Color(argb.unwrap_or(0).cast_signed())
}
