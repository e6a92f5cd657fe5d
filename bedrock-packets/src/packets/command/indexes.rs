//! The rules that each index of [`AvailableCommands`](super::AvailableCommands) points to an item.

use wire_core::{Error, ErrorKind, Result, Str};

use super::{ChainedSubcommand, Command, CommandEnum, EnumConstraint, Parameter, SoftEnum};

pub(super) fn of_enums(enums: &[CommandEnum], values: &[Str]) -> Result<()> {
    each(enums, |it| {
        within("CommandEnum.values", each(&it.values, |&index| points_into(index, values, "enum_values")))
    })
}

/// Implementations disagree on what the second number of a value is, so that isn't checked.
pub(super) fn of_chained(chained: &[ChainedSubcommand], values: &[Str]) -> Result<()> {
    each(chained, |it| {
        let checked = each(&it.values, |value| {
            within("ChainedValue.index", points_into(value.index, values, "chained_subcommand_values"))
        });
        within("ChainedSubcommand.values", checked)
    })
}

pub(super) fn of_commands(
    commands: &[Command],
    enums: &[CommandEnum],
    soft_enums: &[SoftEnum],
    suffixes: &[Str],
    chained: &[ChainedSubcommand],
) -> Result<()> {
    let of_parameter = |&Parameter { kind, .. }: &Parameter| {
        let checked = (kind.enum_index().map(|index| points_into(index, enums, "enums")))
            .or_else(|| kind.soft_enum_index().map(|index| points_into(index, soft_enums, "soft_enums")))
            .or_else(|| kind.suffix_index().map(|index| points_into(index, suffixes, "suffixes")));
        within("Parameter.kind", checked.unwrap_or(Ok(())))
    };
    each(commands, |command| {
        if command.alias_enum != -1 {
            within("Command.alias_enum", points_into(command.alias_enum, enums, "enums"))?;
        }
        let checked =
            each(&command.chained_subcommands, |&index| points_into(index, chained, "chained_subcommands"));
        within("Command.chained_subcommands", checked)?;
        let checked =
            each(&command.overloads, |it| within("Overload.parameters", each(&it.parameters, of_parameter)));
        within("Command.overloads", checked)
    })
}

pub(super) fn of_constraints(
    constraints: &[EnumConstraint],
    enums: &[CommandEnum],
    values: &[Str],
) -> Result<()> {
    each(constraints, |it| {
        within("EnumConstraint.value_index", points_into(it.value_index, values, "enum_values"))?;
        within("EnumConstraint.enum_index", points_into(it.enum_index, enums, "enums"))
    })
}

fn points_into<T>(index: impl Into<i64>, list: &[T], name: &str) -> Result<()> {
    let (index, len) = (index.into(), list.len());
    if usize::try_from(index).is_ok_and(|index| index < len) {
        return Ok(());
    }
    let message = format_args!("the index {index} is outside `{name}`, whose length is {len}");
    Err(Error::new(ErrorKind::OutOfBounds, message))
}

fn each<T>(items: &[T], check: impl Fn(&T) -> Result<()>) -> Result<()> {
    items
        .iter()
        .enumerate()
        .try_for_each(|(index, item)| check(item).map_err(|error| error.within_item(index)))
}

fn within(place: &'static str, checked: Result<()>) -> Result<()> {
    checked.map_err(|error| error.within(place))
}
