//! The enchanting table.

use wire_core::{Str, Wire};

/// The offers of an enchanting table, for the item on it. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct PlayerEnchantOptions {
    #[wire(range = ..=3)]
    pub options: Vec<EnchantOption>,
}

/// One offer of an enchanting table.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct EnchantOption {
    /// The level that the player needs.
    pub cost: u8,
    /// One bit for each kind of equipment that it applies to.
    pub slots: i32,
    /// Grouped by when they take effect.
    pub enchantments: [Vec<Enchantment>; 3],
    /// Shown in the table's own alphabet.
    #[wire(range = 1..=256)]
    pub name: Str,
    /// The recipe id by which the client takes it.
    #[wire(varuint)]
    pub id: u32,
}

/// An enchantment at a level.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Enchantment {
    pub kind: EnchantmentKind,
    pub level: u8,
}

/// An enchantment.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum EnchantmentKind {
    #[default]
    #[wire(tag = 0)]
    Protection,
    #[wire(tag = 1)]
    FireProtection,
    #[wire(tag = 2)]
    FeatherFalling,
    #[wire(tag = 3)]
    BlastProtection,
    #[wire(tag = 4)]
    ProjectileProtection,
    #[wire(tag = 5)]
    Thorns,
    #[wire(tag = 6)]
    Respiration,
    #[wire(tag = 7)]
    DepthStrider,
    #[wire(tag = 8)]
    AquaAffinity,
    #[wire(tag = 9)]
    Sharpness,
    #[wire(tag = 10)]
    Smite,
    #[wire(tag = 11)]
    BaneOfArthropods,
    #[wire(tag = 12)]
    Knockback,
    #[wire(tag = 13)]
    FireAspect,
    #[wire(tag = 14)]
    Looting,
    #[wire(tag = 15)]
    Efficiency,
    #[wire(tag = 16)]
    SilkTouch,
    #[wire(tag = 17)]
    Unbreaking,
    #[wire(tag = 18)]
    Fortune,
    #[wire(tag = 19)]
    Power,
    #[wire(tag = 20)]
    Punch,
    #[wire(tag = 21)]
    Flame,
    #[wire(tag = 22)]
    Infinity,
    #[wire(tag = 23)]
    LuckOfTheSea,
    #[wire(tag = 24)]
    Lure,
    #[wire(tag = 25)]
    FrostWalker,
    #[wire(tag = 26)]
    Mending,
    #[wire(tag = 27)]
    CurseOfBinding,
    #[wire(tag = 28)]
    CurseOfVanishing,
    #[wire(tag = 29)]
    Impaling,
    #[wire(tag = 30)]
    Riptide,
    #[wire(tag = 31)]
    Loyalty,
    #[wire(tag = 32)]
    Channeling,
    #[wire(tag = 33)]
    Multishot,
    #[wire(tag = 34)]
    Piercing,
    #[wire(tag = 35)]
    QuickCharge,
    #[wire(tag = 36)]
    SoulSpeed,
    #[wire(tag = 37)]
    SwiftSneak,
    #[wire(tag = 38)]
    WindBurst,
    #[wire(tag = 39)]
    Density,
    #[wire(tag = 40)]
    Breach,
    #[wire(tag = 41)]
    Lunge,
    #[wire(tag = 43)]
    Invalid,
    #[wire(other)]
    Other(u8),
}
