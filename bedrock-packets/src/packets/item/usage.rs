//! Using items, and wearing them out.

use wire_core::{Str, Wire};

use crate::ItemId;

/// Says that the player has finished using an item, as after eating. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct CompletedUsingItem {
    pub item_id: ItemId,
    pub method: i32,
}

/// Starts the cooldown of a kind of item, such as ender pearls. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct PlayerStartItemCooldown {
    pub category: Str,
    /// In ticks.
    #[wire(varint)]
    pub duration: i32,
}

/// Damages the player's armour. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct HurtArmor {
    #[wire(varint)]
    pub cause: i32,
    #[wire(varint)]
    pub damage: i32,
    /// One bit for each [`ArmorSlot`].
    #[wire(varuint)]
    pub slots: u64,
}

/// Damages pieces of the player's armour, each by its own amount. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct PlayerArmorDamage {
    #[wire(range = ..=5)]
    pub pieces: Vec<ArmorDamage>,
}

/// The damage to one piece of armour.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ArmorDamage {
    pub slot: ArmorSlot,
    pub damage: i16,
}

/// Where armour is worn.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum ArmorSlot {
    #[default]
    #[wire(tag = 0)]
    Head,
    #[wire(tag = 1)]
    Torso,
    #[wire(tag = 2)]
    Legs,
    #[wire(tag = 3)]
    Feet,
    #[wire(tag = 4)]
    Body,
    #[wire(other)]
    Other(i32),
}

/// Edits a book and quill. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct BookEdit {
    #[wire(varint)]
    pub slot: i32,
    pub action: BookAction,
}

/// One edit of a book.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum BookAction {
    #[wire(tag = 0)]
    ReplacePage(BookPage),
    #[wire(tag = 1)]
    AddPage(BookPage),
    /// With the index of the page.
    #[wire(tag = 2)]
    DeletePage(#[wire(varint)] i32),
    #[wire(tag = 3)]
    SwapPages(PageSwap),
    #[wire(tag = 4)]
    Sign(BookSignature),
}

impl Default for BookAction {
    fn default() -> Self {
        Self::ReplacePage(BookPage::default())
    }
}

/// A page of a book.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct BookPage {
    #[wire(varint)]
    pub index: i32,
    #[wire(range = ..=768)]
    pub text: Str,
    #[wire(range = ..=768)]
    pub photo_name: Str,
}

/// The indexes of two pages that change places.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct PageSwap {
    #[wire(varint)]
    pub first: i32,
    #[wire(varint)]
    pub second: i32,
}

/// What a book is signed with.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct BookSignature {
    #[wire(range = ..=768)]
    pub title: Str,
    #[wire(range = ..=768)]
    pub author: Str,
    #[wire(range = ..=768)]
    pub xuid: Str,
}
