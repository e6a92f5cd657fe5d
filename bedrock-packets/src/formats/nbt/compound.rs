//! Named tags, in order.

use std::{mem, slice, vec};

use wire_core::Str;

use super::Tag;
use super::index::{self, Index};

/// Named tags in the order of the wire. A key may occur more than once; as in the game, the last one counts.
///
/// A look-up goes through the entries one by one, except in a long compound that [`insert`](Self::insert) has built,
/// which keeps an index of its keys.
#[derive(Default)]
pub struct Compound {
    entries: Vec<(Str, Tag)>,
    /// It is dropped whenever a key may move or change.
    index: Option<Box<Index>>,
}

impl Compound {
    /// No entries.
    #[must_use]
    pub const fn new() -> Self {
        Self::from_entries(Vec::new())
    }

    /// Sets `key` as [`insert`](Self::insert) does, for building in one expression.
    #[must_use]
    pub fn with(mut self, key: impl Into<Str>, value: impl Into<Tag>) -> Self {
        self.insert(key, value);
        self
    }

    /// The number of entries, duplicates included.
    #[must_use]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether it has no entries.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The entries in order, duplicates included.
    pub fn iter(&self) -> slice::Iter<'_, (Str, Tag)> {
        self.entries.iter()
    }

    /// The entries in order, to change them.
    pub fn iter_mut(&mut self) -> slice::IterMut<'_, (Str, Tag)> {
        self.index = None;
        self.entries.iter_mut()
    }

    /// Whether `key` has a value.
    #[must_use]
    pub fn contains_key(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// The value of `key`.
    #[must_use]
    pub fn get(&self, key: &str) -> Option<&Tag> {
        self.entries.get(self.position(key.as_bytes())?).map(|(_, value)| value)
    }

    /// The value of `key`, to change it.
    #[must_use]
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Tag> {
        self.find_mut(key.as_bytes())
    }

    /// Follows keys of compounds and indices of lists, as in `["display", "Lore", "0"]`.
    #[must_use]
    pub fn get_path(&self, path: &[&str]) -> Option<&Tag> {
        let (key, rest) = path.split_first()?;
        self.get(key)?.get_path(rest)
    }

    /// As [`get_path`](Self::get_path), to change the value.
    #[must_use]
    pub fn get_path_mut(&mut self, path: &[&str]) -> Option<&mut Tag> {
        let (key, rest) = path.split_first()?;
        self.get_mut(key)?.get_path_mut(rest)
    }

    /// Sets `key` and returns its old value. A key that is there keeps its place, and a new one goes last.
    pub fn insert(&mut self, key: impl Into<Str>, value: impl Into<Tag>) -> Option<Tag> {
        let (key, value) = (key.into(), value.into());
        self.advance_index();
        if let Some(old) = self.find_mut(key.wire_bytes()) {
            return Some(mem::replace(old, value));
        }
        self.entries.push((key, value));
        None
    }

    /// The compound at `key`, to change it. If `key` has no value or one of another type, it gets an empty one.
    pub fn compound_or_insert(&mut self, key: &str) -> &mut Self {
        self.advance_index();
        let index = self.position(key.as_bytes()).unwrap_or_else(|| {
            self.entries.push((key.into(), Self::new().into()));
            self.entries.len() - 1
        });
        #[allow(clippy::indexing_slicing, reason = "the entry was just found or added")]
        let mut value = &mut self.entries[index].1;
        loop {
            match value {
                Tag::Compound(compound) => return compound,
                other => {
                    *other = Self::new().into();
                    value = other;
                }
            }
        }
    }

    /// Removes every entry of `key`, and returns the value that counted. The others keep their order.
    pub fn remove(&mut self, key: &str) -> Option<Tag> {
        self.index = None;
        let removed = self.entries.extract_if(.., |(name, _)| name.wire_bytes() == key.as_bytes());
        removed.last().map(|(_, value)| value)
    }

    /// Removes the entries for which `keep` is false.
    pub fn retain(&mut self, mut keep: impl FnMut(&Str, &Tag) -> bool) {
        self.index = None;
        self.entries.retain(|(key, value)| keep(key, value));
    }

    pub(super) const fn from_entries(entries: Vec<(Str, Tag)>) -> Self {
        Self { entries, index: None }
    }

    #[inline]
    fn advance_index(&mut self) {
        if self.entries.len() > index::SHORT {
            self.index.get_or_insert_default().advance(&self.entries);
        }
    }

    fn position(&self, key: &[u8]) -> Option<usize> {
        match &self.index {
            Some(index) => index.find(&self.entries, key),
            None => index::search(&self.entries, key),
        }
    }

    fn find_mut(&mut self, key: &[u8]) -> Option<&mut Tag> {
        let index = self.position(key)?;
        self.entries.get_mut(index).map(|(_, value)| value)
    }
}

impl Clone for Compound {
    #[inline]
    fn clone(&self) -> Self {
        Self::from_entries(self.entries.clone())
    }
}

impl PartialEq for Compound {
    fn eq(&self, other: &Self) -> bool {
        self.entries == other.entries
    }
}

impl Eq for Compound {}

/// Appends the entries as they come, duplicates included.
impl<K: Into<Str>, V: Into<Tag>> Extend<(K, V)> for Compound {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, entries: I) {
        self.entries.extend(entries.into_iter().map(|(key, value)| (key.into(), value.into())));
    }
}

/// Keeps the entries as they come, duplicates included.
impl<K: Into<Str>, V: Into<Tag>> FromIterator<(K, V)> for Compound {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut compound = Self::new();
        compound.extend(entries);
        compound
    }
}

impl IntoIterator for Compound {
    type Item = (Str, Tag);
    type IntoIter = vec::IntoIter<(Str, Tag)>;

    fn into_iter(self) -> Self::IntoIter {
        self.entries.into_iter()
    }
}

impl<'a> IntoIterator for &'a Compound {
    type Item = &'a (Str, Tag);
    type IntoIter = slice::Iter<'a, (Str, Tag)>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a> IntoIterator for &'a mut Compound {
    type Item = &'a mut (Str, Tag);
    type IntoIter = slice::IterMut<'a, (Str, Tag)>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}
