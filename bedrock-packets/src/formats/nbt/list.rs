//! Tags of one type, in order.

use std::ops::{Deref, DerefMut};
use std::{slice, vec};

use super::{Tag, TagType};

/// Tags of one type. It derefs to a `Vec<Tag>`; a list of mixed types fails to encode.
#[derive(Clone, Default)]
pub struct TagList {
    /// The type to write while there are no items.
    pub(super) empty_type: TagType,
    pub(super) items: Vec<Tag>,
}

impl TagList {
    /// An empty list of the type End, as the game writes one.
    #[must_use]
    pub const fn new() -> Self {
        Self::of_type(TagType::END)
    }

    /// An empty list that is written with `item_type` until it has items.
    #[must_use]
    pub const fn of_type(item_type: TagType) -> Self {
        Self { empty_type: item_type, items: Vec::new() }
    }

    /// Appends an item, for building in one expression.
    #[must_use]
    pub fn with(mut self, item: impl Into<Tag>) -> Self {
        self.push(item);
        self
    }

    /// Appends an item.
    pub fn push(&mut self, item: impl Into<Tag>) {
        self.items.push(item.into());
    }

    /// The type of the first item or, if there is none, the type that the list was read or made with.
    #[must_use]
    pub fn item_type(&self) -> TagType {
        self.items.first().map_or(self.empty_type, Tag::tag_type)
    }
}

impl Deref for TagList {
    type Target = Vec<Tag>;

    fn deref(&self) -> &Vec<Tag> {
        &self.items
    }
}

impl DerefMut for TagList {
    fn deref_mut(&mut self) -> &mut Vec<Tag> {
        &mut self.items
    }
}

impl PartialEq for TagList {
    fn eq(&self, other: &Self) -> bool {
        self.item_type() == other.item_type() && self.items == other.items
    }
}

impl Eq for TagList {}

impl<T: Into<Tag>> Extend<T> for TagList {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        self.items.extend(items.into_iter().map(Into::into));
    }
}

impl<T: Into<Tag>> FromIterator<T> for TagList {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::new();
        list.extend(items);
        list
    }
}

impl<T: Into<Tag>, const N: usize> From<[T; N]> for TagList {
    fn from(items: [T; N]) -> Self {
        items.into_iter().collect()
    }
}

impl<T: Into<Tag>> From<Vec<T>> for TagList {
    fn from(items: Vec<T>) -> Self {
        items.into_iter().collect()
    }
}

impl IntoIterator for TagList {
    type Item = Tag;
    type IntoIter = vec::IntoIter<Tag>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.into_iter()
    }
}

impl<'a> IntoIterator for &'a TagList {
    type Item = &'a Tag;
    type IntoIter = slice::Iter<'a, Tag>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.iter()
    }
}

impl<'a> IntoIterator for &'a mut TagList {
    type Item = &'a mut Tag;
    type IntoIter = slice::IterMut<'a, Tag>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.iter_mut()
    }
}
