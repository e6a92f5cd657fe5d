//! Running commands.

use uuid::Uuid;
use wire_core::{Str, Wire};

use crate::encoding::UuidHalves;
use crate::{BlockPos, RuntimeId, UniqueId};

/// Runs a command. Sent by the client.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct CommandRequest {
    /// The whole line as the player typed it, with its leading slash. The server must parse it and check the player's
    /// permission.
    #[wire(range = ..=1000)]
    pub command: Str,
    pub origin: Origin,
    /// It is false for a command that a player typed.
    pub is_internal: bool,
    /// Clients send `latest`.
    pub version: Str,
}

impl Default for CommandRequest {
    fn default() -> Self {
        Self {
            command: Str::new(),
            origin: Origin::default(),
            is_internal: false,
            version: Str::from_static("latest"),
        }
    }
}

/// Who runs a command. The output goes back with the same origin.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct Origin {
    /// It is `Player` for a command that was typed in the chat.
    pub kind: OriginKind,
    /// It names this one run of the command, not the player.
    #[wire(with = UuidHalves, visit(skip))]
    pub uuid: Uuid,
    /// A WebSocket that runs commands through the client matches the output by it. A typed command leaves it empty.
    #[wire(range = ..=39)]
    pub request_id: Str,
    /// A client sends 0 for a typed command. Only the connection says reliably who ran it.
    #[wire(as = i64)]
    pub player: UniqueId,
}

/// What runs a command.
#[derive(Wire, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = string), ignore_case, visit)]
#[non_exhaustive]
pub enum OriginKind {
    #[default]
    #[wire(tag = "player")]
    Player,
    #[wire(tag = "commandblock")]
    CommandBlock,
    #[wire(tag = "minecartcommandblock")]
    MinecartCommandBlock,
    #[wire(tag = "devconsole")]
    DevConsole,
    #[wire(tag = "test")]
    Test,
    #[wire(tag = "automationplayer")]
    AutomationPlayer,
    #[wire(tag = "clientautomation")]
    ClientAutomation,
    #[wire(tag = "dedicatedserver")]
    DedicatedServer,
    #[wire(tag = "entity")]
    Entity,
    #[wire(tag = "virtual")]
    Virtual,
    #[wire(tag = "gameargument")]
    GameArgument,
    #[wire(tag = "entityserver")]
    EntityServer,
    #[wire(tag = "precompiled")]
    Precompiled,
    #[wire(tag = "gamedirectorentityserver")]
    GameDirectorEntityServer,
    #[wire(tag = "scripting")]
    Scripting,
    #[wire(tag = "executecontext")]
    ExecuteContext,
    #[wire(other)]
    Other(Str),
}

/// The result of a [`CommandRequest`]. Sent by the server.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct CommandOutput {
    pub origin: Origin,
    pub kind: OutputKind,
    pub success_count: u32,
    pub messages: Vec<OutputMessage>,
    #[wire(optional)]
    pub data_set: Option<Str>,
}

impl CommandOutput {
    /// Tells the sender of a request that it worked. The client translates a message that is a key of its language.
    #[must_use]
    pub fn success(request: &CommandRequest, message: impl Into<Str>) -> Self {
        Self::answer(request, message.into(), true)
    }

    /// Tells the sender of a request that it failed, with a message as for [`success`](Self::success).
    #[must_use]
    pub fn failure(request: &CommandRequest, message: impl Into<Str>) -> Self {
        Self::answer(request, message.into(), false)
    }

    fn answer(request: &CommandRequest, message: Str, successful: bool) -> Self {
        Self {
            origin: request.origin.clone(),
            success_count: successful.into(),
            messages: vec![OutputMessage { message, successful, ..OutputMessage::default() }],
            ..Self::default()
        }
    }
}

impl Default for CommandOutput {
    fn default() -> Self {
        Self {
            origin: Origin::default(),
            kind: OutputKind::AllOutput,
            success_count: 0,
            messages: Vec::new(),
            data_set: None,
        }
    }
}

/// How much of a command's output is sent.
#[derive(Wire, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = string), ignore_case, visit)]
#[non_exhaustive]
pub enum OutputKind {
    #[default]
    #[wire(tag = "none")]
    None,
    #[wire(tag = "lastoutput")]
    LastOutput,
    #[wire(tag = "silent")]
    Silent,
    #[wire(tag = "alloutput")]
    AllOutput,
    #[wire(tag = "dataset")]
    DataSet,
    #[wire(other)]
    Other(Str),
}

/// One line of a command's output.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct OutputMessage {
    /// Text, or a key to translate.
    pub message: Str,
    pub successful: bool,
    pub parameters: Vec<Str>,
    /// A `rawtext` object, shown in place of `message`.
    #[wire(optional, since = 2259)]
    pub json: Option<Str>,
}

/// Runs the command that stands behind a switch of the settings screen. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SettingsCommand {
    pub command: Str,
    pub suppress_output: bool,
}

/// Saves a command block or a command minecart. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct CommandBlockUpdate {
    pub target: CommandBlockTarget,
    pub command: Str,
    pub last_output: Str,
    pub name: Str,
    pub filtered_name: Str,
    pub track_output: bool,
    pub tick_delay: i32,
    pub execute_on_first_tick: bool,
    /// Whether `last_output` is a `rawtext` object.
    #[wire(since = 2259, lossless)]
    pub last_output_is_json: bool,
}

/// What holds the command.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum CommandBlockTarget {
    #[wire(tag = 0)]
    Minecart(RuntimeId),
    #[wire(tag = 1)]
    Block(CommandBlock),
}

impl Default for CommandBlockTarget {
    fn default() -> Self {
        Self::Minecart(RuntimeId::default())
    }
}

/// A command block and its switches.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct CommandBlock {
    pub position: BlockPos,
    pub mode: CommandBlockMode,
    pub needs_redstone: bool,
    pub is_conditional: bool,
}

/// When a command block runs.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum CommandBlockMode {
    #[default]
    #[wire(tag = 0)]
    Impulse,
    #[wire(tag = 1)]
    Repeating,
    #[wire(tag = 2)]
    Chain,
    #[wire(other)]
    Other(u32),
}

/// Makes the client connect to a WebSocket that may run commands, as `/connect` does.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct AutomationClientConnect {
    pub uri: Str,
}
