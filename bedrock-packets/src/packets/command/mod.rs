//! Commands: declaring them, running them, and command blocks.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod argument;
mod declaration;
mod declare;
mod indexes;
mod registry;
mod run;

pub use argument::ArgumentType;
pub use declaration::{Argument, Declaration};
pub use registry::{
    AvailableCommands, ChainedSubcommand, ChainedValue, Command, CommandEnum, CommandPermission, Constraint,
    EnumConstraint, Overload, Parameter, SetCommandsEnabled, SoftEnum, SoftEnumAction, UpdateSoftEnum,
};
pub use run::{
    AutomationClientConnect, CommandBlock, CommandBlockMode, CommandBlockTarget, CommandBlockUpdate,
    CommandOutput, CommandRequest, Origin, OriginKind, OutputKind, OutputMessage, SettingsCommand,
};
