//! Items, and the registries that describe them.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod registry;
mod stack;
mod usage;
mod user_data;

pub use registry::{
    CreativeCategory, CreativeContent, CreativeGroup, CreativeItem, ItemDefinition, ItemRegistry,
    ItemVersion, TrimData, TrimMaterial, TrimPattern,
};
pub use stack::{ItemInstance, ItemStack};
pub use usage::{
    ArmorDamage, ArmorSlot, BookAction, BookEdit, BookPage, BookSignature, CompletedUsingItem, HurtArmor,
    PageSwap, PlayerArmorDamage, PlayerStartItemCooldown,
};
pub use user_data::{RawUserData, UserData};
