//! Turns declarations into the lists and indexes of [`AvailableCommands`].

use std::borrow::Borrow;
use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::{iter, slice};

use wire_core::{Error, ErrorKind, Result, Str};

use super::declaration::Takes;
use super::{
    Argument, ArgumentType, AvailableCommands, Command, CommandEnum, Declaration, Overload, Parameter,
    SoftEnum, indexes,
};
use crate::types::bounds::check_bounds;
use crate::types::quote::Quoted;

impl AvailableCommands {
    /// Adds commands, which share the words, enums and suffixes that the packet has. Every index in it keeps its
    /// meaning, so it may be one that a proxy got from its server.
    ///
    /// A call takes time linear in the packet and the declarations, so give all of them at once.
    ///
    /// ```
    /// use bedrock_packets::command::{Argument, ArgumentType, AvailableCommands, Declaration};
    ///
    /// let fly = Declaration::new("fly", "Lets a player fly")
    ///     .with_overload([Argument::boolean("enabled"), Argument::new("player", ArgumentType::Target).optional()]);
    /// let mut commands = AvailableCommands::default();
    /// commands.declare([fly, Declaration::new("hub", "Goes to the hub").with_aliases(["lobby"])])?;
    /// assert_eq!(commands.enum_values, ["true", "false", "hub", "lobby"]);
    /// # Ok::<(), bedrock_packets::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// In these cases, which leave the packet as it was:
    ///
    /// - A name or an alias is empty, has upper case or white space, or is another command's.
    /// - A required argument follows an optional one.
    /// - An enum has an empty word, or other words than the enum of that name has elsewhere. One that isn't soft has
    ///   no words.
    /// - The packet would have more than 65,536 enums, soft enums or suffixes.
    /// - What is added would fail [`Codec::check`](crate::Codec::check), as a description of over 1,000 bytes does.
    pub fn declare(
        &mut self,
        declarations: impl IntoIterator<Item = impl Borrow<Declaration>>,
    ) -> Result<()> {
        let mut draft = Draft::new(self.clone());
        for declaration in declarations {
            let declaration = declaration.borrow();
            draft
                .add_command(declaration)
                .map_err(|error| within("the command", &declaration.name, &error))?;
        }
        *self = draft.packet;
        Ok(())
    }
}

/// A packet, and the index of each thing in it by name.
struct Draft {
    packet: AvailableCommands,
    /// The names and aliases of the commands.
    taken: HashSet<Str>,
    words: HashMap<Str, usize>,
    enums: HashMap<Str, usize>,
    soft_enums: HashMap<Str, usize>,
    suffixes: HashMap<Str, usize>,
}

impl Draft {
    fn new(packet: AvailableCommands) -> Self {
        let alias_enums: HashSet<usize> =
            packet.commands.iter().filter_map(|command| command.alias_enum.try_into().ok()).collect();
        let aliases = alias_enums.into_iter().flat_map(|index| words_of(&packet, index));
        Self {
            taken: packet.commands.iter().map(|command| &command.name).chain(aliases).cloned().collect(),
            words: packet.enum_values.iter().cloned().zip(0..).collect(),
            enums: packet.enums.iter().map(|it| it.name.clone()).zip(0..).collect(),
            soft_enums: packet.soft_enums.iter().map(|it| it.name.clone()).zip(0..).collect(),
            suffixes: packet.suffixes.iter().cloned().zip(0..).collect(),
            packet,
        }
    }

    fn add_command(&mut self, declaration: &Declaration) -> Result<()> {
        let Declaration { name, description, aliases, permission, overloads } = declaration;
        let mut command = Command::default()
            .with_name(name)
            .with_description(description)
            .with_permission(permission.clone());

        // A client lists only what is in the enum of aliases, so the name goes there too.
        let names = distinct(iter::once(name).chain(aliases));
        names.iter().try_for_each(|name| self.take_name(name))?;
        if names.len() > 1 {
            command.alias_enum = self.add_unnamed_enum(format!("{name}Aliases"), &names)?.into();
        }

        for arguments in overloads {
            command.overloads.push(self.add_overload(arguments)?);
        }
        if overloads.is_empty() {
            command.overloads.push(Overload::default());
        }

        let AvailableCommands { enums, soft_enums, suffixes, .. } = &self.packet;
        indexes::of_commands(slice::from_ref(&command), enums, soft_enums, suffixes, &[])?;
        check_bounds(&command)?;
        self.packet.commands.push(command);
        Ok(())
    }

    fn take_name(&mut self, name: &Str) -> Result<()> {
        let fault = if name.is_empty() || name.contains(char::is_whitespace) {
            "isn't one word"
        } else if name.contains(char::is_uppercase) {
            "has upper case, which crashes clients"
        } else if !self.taken.insert(name.clone()) {
            "is another command's"
        } else {
            return Ok(());
        };
        Err(invalid(format_args!("the name {} {fault}", Quoted::short(name))))
    }

    fn add_overload(&mut self, arguments: &[Argument]) -> Result<Overload> {
        let mut overload = Overload::default();
        for argument in arguments {
            let Argument { name, is_optional, .. } = argument;
            let kind = if !is_optional && overload.parameters.last().is_some_and(|last| last.is_optional) {
                Err(invalid("it is required, but follows an optional one"))
            } else {
                self.add_type(argument)
            };
            let kind = kind.map_err(|error| within("the argument", name, &error))?;
            overload.parameters.push(Parameter {
                name: name.clone(),
                kind,
                is_optional: *is_optional,
                options: 0,
            });
        }
        Ok(overload)
    }

    fn add_type(&mut self, argument: &Argument) -> Result<ArgumentType> {
        match &argument.takes {
            Takes::Type(kind) => Ok(*kind),
            Takes::Enum { name, words } => {
                self.add_enum(name, &distinct(words)).map(ArgumentType::enumeration)
            }
            Takes::SoftEnum { name, words } => {
                self.add_soft_enum(name, distinct(words)).map(ArgumentType::soft_enum)
            }
            Takes::OwnName => self
                .add_unnamed_enum(format!("SubCommand{}", argument.name), slice::from_ref(&argument.name))
                .map(ArgumentType::enumeration),
            Takes::Boolean => self
                .add_unnamed_enum("Boolean".into(), &["true".into(), "false".into()])
                .map(ArgumentType::enumeration),
            Takes::Suffixed(suffix) => {
                let index =
                    find_or_push(&mut self.suffixes, suffix, &mut self.packet.suffixes, || suffix.clone());
                narrow(index, "suffixes").map(ArgumentType::suffixed)
            }
        }
    }

    /// Adds an enum whose name the user didn't choose, so it gives way to another that has that name.
    fn add_unnamed_enum(&mut self, mut name: String, words: &[Str]) -> Result<u16> {
        while let Some(&index) = self.enums.get(&Str::from(&name))
            && !are_same(words_of(&self.packet, index), words)
        {
            name.push('_');
        }
        self.add_enum(&name.into(), words)
    }

    fn add_enum(&mut self, name: &Str, words: &[Str]) -> Result<u16> {
        if words.is_empty() {
            return Err(invalid(format_args!("the enum {} has no words", Quoted::short(name))));
        }
        let AvailableCommands { enums, enum_values, .. } = &mut self.packet;
        let mut value_of = |word: &Str| {
            // A list of more than `u32::MAX` words fails to encode.
            u32::try_from(find_or_push(&mut self.words, word, enum_values, || word.clone()))
                .unwrap_or(u32::MAX)
        };
        let index = find_or_push(&mut self.enums, name, enums, || CommandEnum {
            name: name.clone(),
            values: words.iter().map(&mut value_of).collect(),
        });
        check_words(name, words_of(&self.packet, index), words)?;
        narrow(index, "enums")
    }

    fn add_soft_enum(&mut self, name: &Str, words: Vec<Str>) -> Result<u16> {
        let soft_enum = SoftEnum { name: name.clone(), values: words };
        check_bounds(&soft_enum)?;
        let soft_enums = &mut self.packet.soft_enums;
        let index = find_or_push(&mut self.soft_enums, name, soft_enums, || soft_enum.clone());
        check_words(name, soft_enums.get(index).into_iter().flat_map(|it| &it.values), &soft_enum.values)?;
        narrow(index, "soft enums")
    }
}

/// The index in `list` of the item with this name, which is made if there is none.
fn find_or_push<T>(
    indexes: &mut HashMap<Str, usize>,
    name: &Str,
    list: &mut Vec<T>,
    make: impl FnOnce() -> T,
) -> usize {
    *indexes.entry(name.clone()).or_insert_with(|| {
        list.push(make());
        list.len() - 1
    })
}

/// The words of the enum at `index`. An index that points to nothing gives nothing.
fn words_of(packet: &AvailableCommands, index: usize) -> impl Iterator<Item = &Str> {
    let values = packet.enums.get(index).into_iter().flat_map(|it| &it.values);
    values.filter_map(|&value| packet.enum_values.get(value as usize))
}

fn distinct<'a>(words: impl IntoIterator<Item = &'a Str>) -> Vec<Str> {
    let mut seen = HashSet::new();
    words.into_iter().filter(|word| seen.insert(*word)).cloned().collect()
}

fn are_same<'a>(present: impl Iterator<Item = &'a Str>, words: &'a [Str]) -> bool {
    present.collect::<HashSet<_>>() == words.iter().collect()
}

/// Checks the words that an argument gives for an enum against those that are `present` under its name.
fn check_words<'a>(name: &str, present: impl Iterator<Item = &'a Str>, words: &'a [Str]) -> Result<()> {
    let fault = if words.iter().any(|word| word.is_empty()) {
        "has an empty word"
    } else if !are_same(present, words) {
        "has other words elsewhere"
    } else {
        return Ok(());
    };
    Err(invalid(format_args!("the enum {} {fault}", Quoted::short(name))))
}

fn narrow(index: usize, what: &str) -> Result<u16> {
    u16::try_from(index).map_err(|_| {
        Error::new(
            ErrorKind::OutOfRange,
            format_args!("the {what} exceed the 65536 that an index can tell apart"),
        )
    })
}

fn invalid(message: impl Display) -> Error {
    Error::new(ErrorKind::Invalid, message)
}

/// Puts a place before the message. The byte offset is dropped, since it isn't one in the packet, and so is the
/// index that a command has while it is checked alone.
fn within(what: &str, name: &str, error: &Error) -> Error {
    let path = error.path();
    let (path, colon) = (path.trim_start_matches("[0]."), if path.is_empty() { "" } else { ": " });
    Error::new(error.kind(), format_args!("{what} {}: {path}{colon}{}", Quoted::short(name), error.message()))
}
