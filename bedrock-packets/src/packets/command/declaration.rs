//! Commands described by names and words, where the packet has indexes.

use wire_core::Str;

use super::{ArgumentType, CommandPermission};

/// A command, for [`AvailableCommands::declare`](super::AvailableCommands::declare).
#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    pub(super) name: Str,
    pub(super) description: Str,
    pub(super) aliases: Vec<Str>,
    pub(super) permission: CommandPermission,
    pub(super) overloads: Vec<Vec<Argument>>,
}

impl Declaration {
    /// A command for anyone, which takes no arguments until it has an overload. The name is what a player types
    /// after the slash.
    #[must_use]
    pub fn new(name: impl Into<Str>, description: impl Into<Str>) -> Self {
        Self {
            name: name.into(),
            description: description.into(),
            aliases: Vec::new(),
            permission: CommandPermission::Any,
            overloads: Vec::new(),
        }
    }

    /// Sets its other names.
    #[must_use]
    pub fn with_aliases(self, aliases: impl IntoIterator<Item = impl Into<Str>>) -> Self {
        Self { aliases: strings(aliases), ..self }
    }

    /// Sets who may run it. A client can send any command, so the server must check that too.
    #[must_use]
    pub fn with_permission(self, permission: CommandPermission) -> Self {
        Self { permission, ..self }
    }

    /// Adds a form of the command, after those that it has.
    #[must_use]
    pub fn with_overload(mut self, arguments: impl IntoIterator<Item = Argument>) -> Self {
        self.overloads.push(arguments.into_iter().collect());
        self
    }
}

/// An argument of a [`Declaration`]. It is required unless it is made [`optional`](Self::optional).
#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    pub(super) name: Str,
    pub(super) takes: Takes,
    pub(super) is_optional: bool,
}

/// What a player may type for an argument.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Takes {
    Type(ArgumentType),
    Enum { name: Str, words: Vec<Str> },
    SoftEnum { name: Str, words: Vec<Str> },
    OwnName,
    Boolean,
    Suffixed(Str),
}

impl Argument {
    /// A value of one of the game's types, such as a number or a target.
    #[must_use]
    pub fn new(name: impl Into<Str>, kind: ArgumentType) -> Self {
        Self::taking(name, Takes::Type(kind))
    }

    /// One of a fixed set of words. Arguments that give the same `enum_name` must give the same words.
    #[must_use]
    pub fn enumeration(
        name: impl Into<Str>,
        enum_name: impl Into<Str>,
        words: impl IntoIterator<Item = impl Into<Str>>,
    ) -> Self {
        Self::taking(name, Takes::Enum { name: enum_name.into(), words: strings(words) })
    }

    /// One of a set of words that an [`UpdateSoftEnum`](super::UpdateSoftEnum) named `enum_name` can change. The set
    /// may start empty.
    #[must_use]
    pub fn soft_enum(
        name: impl Into<Str>,
        enum_name: impl Into<Str>,
        words: impl IntoIterator<Item = impl Into<Str>>,
    ) -> Self {
        Self::taking(name, Takes::SoftEnum { name: enum_name.into(), words: strings(words) })
    }

    /// Just this word, as for a subcommand.
    #[must_use]
    pub fn literal(word: impl Into<Str>) -> Self {
        Self::taking(word, Takes::OwnName)
    }

    /// `true` or `false`.
    #[must_use]
    pub fn boolean(name: impl Into<Str>) -> Self {
        Self::taking(name, Takes::Boolean)
    }

    /// A whole number and then a suffix, as in `5L`.
    #[must_use]
    pub fn suffixed(name: impl Into<Str>, suffix: impl Into<Str>) -> Self {
        Self::taking(name, Takes::Suffixed(suffix.into()))
    }

    /// Lets a player leave it out. Those after it must be optional too.
    #[must_use]
    pub fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    fn taking(name: impl Into<Str>, takes: Takes) -> Self {
        Self { name: name.into(), takes, is_optional: false }
    }
}

fn strings(words: impl IntoIterator<Item = impl Into<Str>>) -> Vec<Str> {
    words.into_iter().map(Into::into).collect()
}
