//! The commands that a client can complete.

use wire_core::{Str, Wire};

use super::argument::Renumbered;
use super::{ArgumentType, indexes};

/// Declares every command, for completion and help. Sent by the server; it replaces all that came before.
///
/// Its parts refer to one another by their indexes in its lists, each of which must point to an item.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct AvailableCommands {
    pub enum_values: Vec<Str>,
    pub chained_subcommand_values: Vec<Str>,
    pub suffixes: Vec<Str>,
    #[wire(rule = indexes::of_enums(enums, enum_values))]
    pub enums: Vec<CommandEnum>,
    #[wire(range = ..=16, rule = indexes::of_chained(chained_subcommands, chained_subcommand_values))]
    pub chained_subcommands: Vec<ChainedSubcommand>,
    #[wire(rule = indexes::of_commands(commands, enums, soft_enums, suffixes, chained_subcommands))]
    pub commands: Vec<Command>,
    pub soft_enums: Vec<SoftEnum>,
    #[wire(rule = indexes::of_constraints(constraints, enums, enum_values))]
    pub constraints: Vec<EnumConstraint>,
}

/// A command and its forms.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct Command {
    /// In lower case, with no slash.
    #[wire(range = ..=1000)]
    pub name: Str,
    #[wire(range = ..=1000)]
    pub description: Str,
    pub flags: u16,
    #[wire(oneof(tag = string))]
    pub permission: CommandPermission,
    /// The index of the enum of its other names, or -1 if it has none.
    pub alias_enum: i32,
    #[wire(range = ..=250)]
    pub chained_subcommands: Vec<u32>,
    #[wire(range = ..=250)]
    pub overloads: Vec<Overload>,
}

impl Default for Command {
    fn default() -> Self {
        Self {
            name: Str::new(),
            description: Str::new(),
            flags: 0,
            permission: CommandPermission::default(),
            alias_enum: -1,
            chained_subcommands: Vec::new(),
            overloads: Vec::new(),
        }
    }
}

/// Who may run a command.
#[derive(Wire, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), ignore_case, visit)]
#[non_exhaustive]
pub enum CommandPermission {
    #[default]
    #[wire(tag = 0, tag = "any")]
    Any,
    #[wire(tag = 1, tag = "gamedirectors")]
    GameDirectors,
    #[wire(tag = 2, tag = "admin")]
    Admin,
    #[wire(tag = 3, tag = "host")]
    Host,
    #[wire(tag = 4, tag = "owner")]
    Owner,
    #[wire(tag = 5, tag = "internal")]
    Internal,
    /// A number that this release has no name for.
    #[wire(other(int))]
    Other(u8),
    /// A name that this release doesn't know.
    #[wire(other(string))]
    OtherName(Str),
}

/// One form of a command.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Overload {
    pub is_chaining: bool,
    pub parameters: Vec<Parameter>,
}

/// One argument of a command.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Parameter {
    pub name: Str,
    #[wire(case(since = 2193, with = Renumbered))]
    pub kind: ArgumentType,
    pub is_optional: bool,
    pub options: u8,
}

/// A fixed set of words.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct CommandEnum {
    pub name: Str,
    /// Indexes into `enum_values`.
    pub values: Vec<u32>,
}

/// A set of words that [`UpdateSoftEnum`] can change.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct SoftEnum {
    #[wire(range = ..=512)]
    pub name: Str,
    pub values: Vec<Str>,
}

/// A part that can follow another, as in `/execute`.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ChainedSubcommand {
    #[wire(range = ..=512)]
    pub name: Str,
    #[wire(range = ..=32)]
    pub values: Vec<ChainedValue>,
}

/// A word of a chained subcommand, and the type of what follows it.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ChainedValue {
    #[wire(varuint)]
    pub index: u32,
    #[wire(varuint)]
    pub value: u32,
}

/// When one word of an enum is offered.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct EnumConstraint {
    pub value_index: u32,
    pub enum_index: u32,
    #[wire(range = ..=250)]
    pub constraints: Vec<Constraint>,
}

/// What a word of an enum requires.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum Constraint {
    #[default]
    #[wire(tag = 0)]
    CheatsEnabled,
    #[wire(tag = 1)]
    Operator,
    #[wire(tag = 2)]
    Host,
    #[wire(other)]
    Other(u8),
}

/// Changes the words of a [`SoftEnum`]. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct UpdateSoftEnum {
    pub name: Str,
    pub values: Vec<Str>,
    pub action: SoftEnumAction,
}

/// What an [`UpdateSoftEnum`] does with its words.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum SoftEnumAction {
    #[default]
    #[wire(tag = 0)]
    Add,
    #[wire(tag = 1)]
    Remove,
    #[wire(tag = 2)]
    Replace,
    #[wire(other)]
    Other(u8),
}

/// Allows or forbids commands. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SetCommandsEnabled {
    pub enabled: bool,
}
