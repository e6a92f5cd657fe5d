//! The top of a tree.

use wire_core::{Error, ErrorKind, Result, Str};

use super::{Compound, Tag};

/// A whole NBT document. In the game's own data the name is nearly always empty and the value a compound.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Root {
    /// The name written before the value.
    pub name: Str,
    /// The tree.
    pub value: Tag,
}

impl Root {
    /// A root with an empty name.
    #[must_use]
    pub fn new(value: impl Into<Tag>) -> Self {
        Self { name: Str::new(), value: value.into() }
    }

    /// Sets the name.
    #[must_use]
    pub fn with_name(self, name: impl Into<Str>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The value, as a compound.
    ///
    /// # Errors
    ///
    /// If it has another type.
    pub fn into_compound(self) -> Result<Compound> {
        self.into_named().map(|(_, compound)| compound)
    }

    pub(super) fn into_named(self) -> Result<(Str, Compound)> {
        match self.value {
            Tag::Compound(compound) => Ok((self.name, compound)),
            other => {
                let found = other.tag_type();
                let message = format_args!("the NBT root has the type {found}, not Compound");
                Err(Error::new(ErrorKind::Invalid, message))
            }
        }
    }
}

impl Default for Root {
    fn default() -> Self {
        Self::new(Compound::new())
    }
}

impl From<Compound> for Root {
    fn from(compound: Compound) -> Self {
        Self::new(compound)
    }
}
