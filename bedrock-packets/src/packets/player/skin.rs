//! Skins.

use uuid::Uuid;
use wire_core::{Blob, Str, Wire};

use crate::encoding::UuidHalves;
use crate::types::grid::fills_grid;
use crate::types::named::validated;
use crate::{Color, Version};

/// Changes a player's skin. The client sends its own, and the server passes on what `sanitized` makes of it.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct PlayerSkin {
    #[wire(with = UuidHalves, visit(skip))]
    pub uuid: Uuid,
    pub skin: Skin,
    pub new_name: Str,
    pub old_name: Str,
}

/// A player's look. The default is plain grey, with wide arms.
///
/// Clients cache a skin by its ids, so give each image an `id` and a `full_id` of its own.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct Skin {
    pub id: Str,
    /// An id at PlayFab, the service behind the Marketplace. Since 2207, the entry of the player list has it.
    #[wire(until = 2207)]
    pub play_fab_id: Str,
    /// JSON that names the geometry to use, such as `{"geometry":{"default":"geometry.humanoid.custom"}}`.
    pub resource_patch: Str,
    pub image: Image,
    /// The client plays them by itself.
    pub animations: Vec<SkinAnimation>,
    /// It is 64 by 32 pixels, or empty for no cape.
    pub cape: Image,
    /// A JSON object with the bones of the model, or `{}` if the skin brings none. An empty string disconnects the
    /// players who see it.
    pub geometry: Str,
    /// The oldest game release that can read `geometry`.
    pub geometry_engine_version: Str,
    pub animation_data: Str,
    pub cape_id: Str,
    pub full_id: Str,
    #[wire(rule = arm_size.is_named())]
    pub arm_size: ArmSize,
    pub color: Color,
    /// What a skin from the character creator is made of.
    pub persona_pieces: Vec<PersonaPiece>,
    /// The colours of those pieces that the player has tinted.
    #[wire(rule = piece_tints.iter().try_for_each(|(target, _)| target.is_named()))]
    pub piece_tints: Vec<(TintTarget, [Color; 4])>,
    /// Whether the skin was bought in the Marketplace.
    pub is_premium: bool,
    /// Whether the skin comes from the character creator. Any other is called classic.
    pub is_persona: bool,
    pub is_persona_cape_on_classic_skin: bool,
    pub is_primary_user: bool,
    /// Without it, a client that is sent a skin for its own player keeps the one that the player chose.
    pub overrides_player_appearance: bool,
    /// A client can claim any value, so it proves nothing about a skin that a client sent.
    #[wire(rule = trust.is_named())]
    pub trust: SkinTrust,
    pub profile_hash: Str,
}

static GREY: [[u8; 4]; 64 * 64] = [[0x80, 0x80, 0x80, 0xff]; 64 * 64];

impl Default for Skin {
    fn default() -> Self {
        Self {
            id: Str::from_static("Standard_Custom"),
            play_fab_id: Str::new(),
            resource_patch: Str::from_static(r#"{"geometry":{"default":"geometry.humanoid.custom"}}"#),
            image: Image { width: 64, height: 64, rgba: Blob::from_static(GREY.as_flattened()) },
            animations: Vec::new(),
            cape: Image::default(),
            geometry: Str::from_static("{}"),
            geometry_engine_version: Str::from_static(Version::V2168.game_version()),
            animation_data: Str::new(),
            cape_id: Str::new(),
            full_id: Str::from_static("Standard_Custom"),
            arm_size: ArmSize::Wide,
            color: Color::default(),
            persona_pieces: Vec::new(),
            piece_tints: Vec::new(),
            is_premium: false,
            is_persona: false,
            is_persona_cape_on_classic_skin: false,
            is_primary_user: false,
            overrides_player_appearance: true,
            trust: SkinTrust::Trusted,
            profile_hash: Str::new(),
        }
    }
}

/// A picture.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct Image {
    /// In pixels, as is `height`.
    #[wire(range = ..=4096)]
    pub width: u32,
    #[wire(range = ..=4096)]
    pub height: u32,
    /// Four bytes a pixel, in rows from the top.
    #[wire(range = ..=67_108_864, rule = fills_grid(rgba.len(), 4, *width, *height))]
    pub rgba: Blob,
}

/// A moving part of a skin, with its frames one above another.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct SkinAnimation {
    pub image: Image,
    #[wire(rule = kind.is_named())]
    pub kind: AnimationKind,
    /// How many frames `image` holds. It is a whole number, although it is sent as a float.
    pub frame_count: f32,
    #[wire(rule = expression.is_named())]
    pub expression: AnimationExpression,
}

/// The part of a skin that moves.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum AnimationKind {
    #[default]
    #[wire(tag = 1)]
    Face,
    #[wire(tag = 2)]
    Body32x32,
    #[wire(tag = 3)]
    Body128x128,
    #[wire(other)]
    Other(u32),
}

/// How a skin's animation steps through its frames.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum AnimationExpression {
    #[default]
    #[wire(tag = 0)]
    Linear,
    #[wire(tag = 1)]
    Blinking,
    #[wire(other)]
    Other(u32),
}

/// The width of a skin's arms.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum ArmSize {
    #[default]
    #[wire(tag = 0)]
    Slim,
    #[wire(tag = 1)]
    Wide,
    #[wire(other)]
    Other(u8),
}

/// Whether a skin is shown to players who allow only trusted ones.
#[derive(Wire, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = string), ignore_case, visit)]
#[non_exhaustive]
pub enum SkinTrust {
    #[default]
    #[wire(tag = "unset")]
    Unset,
    #[wire(tag = "false")]
    Untrusted,
    #[wire(tag = "true")]
    Trusted,
    #[wire(other)]
    Other(Str),
}

/// A piece of a skin from the character creator.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct PersonaPiece {
    pub id: Str,
    #[wire(rule = kind.is_named())]
    pub kind: PieceKind,
    #[wire(with = UuidHalves, visit(skip))]
    pub pack: Uuid,
    /// Whether it is a piece of one of the game's standard characters, such as Steve.
    pub is_default: bool,
    /// The UUID under which the piece is sold. It is empty for a default piece.
    pub product_id: Str,
}

/// Where a [`PersonaPiece`] goes.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u32), visit)]
#[non_exhaustive]
pub enum PieceKind {
    #[default]
    #[wire(tag = 0)]
    Unknown,
    #[wire(tag = 1)]
    Skeleton,
    #[wire(tag = 2)]
    Body,
    #[wire(tag = 3)]
    Skin,
    #[wire(tag = 4)]
    Bottom,
    #[wire(tag = 5)]
    Feet,
    #[wire(tag = 6)]
    Dress,
    #[wire(tag = 7)]
    Top,
    #[wire(tag = 8)]
    HighPants,
    #[wire(tag = 9)]
    Hands,
    #[wire(tag = 10)]
    Outerwear,
    #[wire(tag = 11)]
    FacialHair,
    #[wire(tag = 12)]
    Mouth,
    #[wire(tag = 13)]
    Eyes,
    #[wire(tag = 14)]
    Hair,
    #[wire(tag = 15)]
    Hood,
    #[wire(tag = 16)]
    Back,
    #[wire(tag = 17)]
    FaceAccessory,
    #[wire(tag = 18)]
    Head,
    #[wire(tag = 19)]
    Legs,
    #[wire(tag = 20)]
    LeftLeg,
    #[wire(tag = 21)]
    RightLeg,
    #[wire(tag = 22)]
    Arms,
    #[wire(tag = 23)]
    LeftArm,
    #[wire(tag = 24)]
    RightArm,
    #[wire(tag = 25)]
    Capes,
    #[wire(tag = 26)]
    ClassicSkin,
    #[wire(tag = 27)]
    Emote,
    #[wire(tag = 28, until = 2207)]
    #[wire(tag = 29, since = 2207)]
    Unsupported,
    #[wire(tag = 28, since = 2207)]
    CoCo,
    #[wire(other)]
    Other(u32),
}

/// The kind of piece that a tint colours. Unlike [`PieceKind`], it is sent as a name.
#[derive(Wire, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = string), ignore_case, visit)]
#[non_exhaustive]
pub enum TintTarget {
    #[default]
    #[wire(tag = "skeleton")]
    Skeleton,
    #[wire(tag = "body")]
    Body,
    #[wire(tag = "skin")]
    Skin,
    #[wire(tag = "bottom")]
    Bottom,
    #[wire(tag = "feet")]
    Feet,
    #[wire(tag = "dress")]
    Dress,
    #[wire(tag = "top")]
    Top,
    #[wire(tag = "high_pants")]
    HighPants,
    #[wire(tag = "hands")]
    Hands,
    #[wire(tag = "outerwear")]
    Outerwear,
    #[wire(tag = "facialhair")]
    FacialHair,
    #[wire(tag = "mouth")]
    Mouth,
    #[wire(tag = "eyes")]
    Eyes,
    #[wire(tag = "hair")]
    Hair,
    #[wire(tag = "hood")]
    Hood,
    #[wire(tag = "back")]
    Back,
    #[wire(tag = "faceaccessory")]
    FaceAccessory,
    #[wire(tag = "head")]
    Head,
    #[wire(tag = "legs")]
    Legs,
    #[wire(tag = "leftleg")]
    LeftLeg,
    #[wire(tag = "rightleg")]
    RightLeg,
    #[wire(tag = "arms")]
    Arms,
    #[wire(tag = "leftarm")]
    LeftArm,
    #[wire(tag = "rightarm")]
    RightArm,
    #[wire(tag = "capes")]
    Capes,
    #[wire(tag = "classicskin")]
    ClassicSkin,
    #[wire(tag = "emote")]
    Emote,
    #[wire(other)]
    Other(Str),
}

validated!(AnimationKind, AnimationExpression, ArmSize, SkinTrust, PieceKind, TintTarget);
