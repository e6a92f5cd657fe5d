//! The command line.

use std::path::PathBuf;

use bedrock_packets::wire_core::inspect::ValueError;
use bedrock_packets::{Direction, PacketInfo, Version};
use clap::{ColorChoice, Parser, Subcommand, ValueEnum};

use crate::versions;

const EXAMPLES: &str = r#"Examples:
  echo '0a 54' | bedrock-inspect decode --protocol 2207
  bedrock-inspect decode --binary --json packet.bin > packet.json
  bedrock-inspect decode --summary --direction clientbound play.rec
  echo '{"packet": "SetTime", "fields": {"time": 42}}' | bedrock-inspect encode -p 1.26.50
  bedrock-inspect describe CameraSpline
  bedrock-inspect diff 2193 2207

The exit code is 1 if some input was bad, and 2 if the command could not run."#;

const HEX_FORMS: &str = r"Hex may be in either case, with spaces, commas, colons, dashes, `0x` or `\x`, or as Node's
`<Buffer 0a 54>`. Also read are arrays in C, Go, Java or Rust, Python's `b'..'`, and the dumps of
Wireshark, xxd, hexdump, od and tcpdump. Blank lines and comments after `#` or `//` are skipped.";

const JSON_FORM: &str = r#"A line is what `decode --json` prints. Fields that are left out take their defaults, and
`describe` lists them all:
  {"protocol": 2207, "packet": "SetTime", "fields": {"time": 42}}"#;

/// See inside Minecraft Bedrock packets, and turn them into JSON and back
#[derive(Parser)]
#[command(name = "bedrock-inspect", version, after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(subcommand)]
    pub(crate) command: Command,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value_t, display_order = 100)]
    pub(crate) color: ColorChoice,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Show what each byte of a packet means, or print the packet as JSON
    #[command(after_help = HEX_FORMS)]
    Decode(Decode),
    /// Turn lines of JSON back into lines of hex
    #[command(after_help = JSON_FORM)]
    Encode(Encode),
    /// Print a packet's fields, types and enum values in wire order, and its changes
    Describe {
        /// The packet's name or id
        #[arg(value_name = "NAME-OR-ID", value_parser = known_packet)]
        packet: &'static PacketInfo,
        /// A protocol number or a game version [default: the newest]
        #[arg(short, long, value_name = "VERSION", value_parser = versions::parse)]
        protocol: Option<Version>,
        /// Show all of a large type each time that it occurs
        #[arg(long)]
        full: bool,
    },
    /// List the packets
    List {
        /// Only those of a protocol number or a game version
        #[arg(short, long, value_name = "VERSION", value_parser = versions::parse)]
        protocol: Option<Version>,
    },
    /// Print all that changed on the wire between two versions
    Diff {
        /// A protocol number or a game version
        #[arg(value_parser = versions::parse)]
        from: Version,
        /// The one to compare it with
        #[arg(value_parser = versions::parse)]
        to: Version,
    },
}

#[derive(clap::Args)]
pub(crate) struct Decode {
    /// A recording, or hex with one packet a line, header first [default: standard input]
    pub(crate) file: Option<PathBuf>,
    /// A protocol number (2207) or a game version (1.26.50) [default: each record's own; for hex, try each]
    #[arg(short, long, value_name = "VERSION", value_parser = versions::parse)]
    pub(crate) protocol: Option<Version>,
    /// Refuse what the game tolerates: padded varints, unknown values, invalid UTF-8 and the like
    #[arg(long)]
    pub(crate) strict: bool,
    /// Mark the values that break one of the game's bounds, which `describe` shows
    #[arg(long)]
    pub(crate) check: bool,

    /// The whole input is one packet, as raw bytes
    #[arg(long, help_heading = "Input", conflicts_with = "base64")]
    pub(crate) binary: bool,
    /// The lines are base64
    #[arg(long, help_heading = "Input")]
    pub(crate) base64: bool,
    /// How to read text that could mean two things [default: tell from the text]
    #[arg(long, help_heading = "Input", conflicts_with = "binary")]
    pub(crate) format: Option<Format>,
    /// Each is the body of this packet, with no header
    #[arg(long, help_heading = "Input", value_name = "NAME-OR-ID", value_parser = packet_id)]
    pub(crate) id: Option<u16>,
    /// Each is an unencrypted batch, with or without its `fe`
    #[arg(long, help_heading = "Input", conflicts_with = "id")]
    pub(crate) batch: bool,

    /// Only these packets, with commas between them
    #[arg(long, help_heading = "Filters", value_name = "NAME-OR-ID", value_parser = packet_id, value_delimiter = ',')]
    pub(crate) packet: Vec<u16>,
    /// All but these packets
    #[arg(long, help_heading = "Filters", value_name = "NAME-OR-ID", value_parser = packet_id, value_delimiter = ',')]
    pub(crate) skip: Vec<u16>,
    /// Only the packets of a recording that went this way
    #[arg(long, help_heading = "Filters")]
    pub(crate) direction: Option<Way>,
    /// Only these connections of a recording, with commas between them
    #[arg(long, help_heading = "Filters", value_name = "NUMBER", value_delimiter = ',')]
    pub(crate) connection: Vec<u64>,

    /// Print one JSON document a line, which `encode` turns back into the same bytes
    #[arg(long, help_heading = "Output")]
    pub(crate) json: bool,
    /// Show all of long lists, strings and blobs
    #[arg(long, help_heading = "Output")]
    pub(crate) full: bool,
    /// Print only the count and the bytes of each kind of packet, and decode none
    #[arg(long, help_heading = "Output", conflicts_with_all = ["json", "full", "strict", "check"])]
    pub(crate) summary: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Format {
    /// Each line is a packet, even if it starts like a dump
    Lines,
    /// A packet runs over lines, up to a blank one
    Wrapped,
    /// Numbers are hex, and groups of bytes are in order
    Hex,
    /// Numbers are decimal
    Decimal,
    /// The bytes of a dump are octal
    Octal,
    /// The groups of a dump are little-endian, as from `xxd -e`
    Swapped,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Way {
    Clientbound,
    Serverbound,
}

impl From<Way> for Direction {
    fn from(way: Way) -> Self {
        match way {
            Way::Clientbound => Self::Clientbound,
            Way::Serverbound => Self::Serverbound,
        }
    }
}

#[derive(clap::Args)]
pub(crate) struct Encode {
    /// JSON, one packet a line [default: standard input]
    pub(crate) file: Option<PathBuf>,
    /// The version to write; a line made at another is converted [default: each line's own]
    #[arg(short, long, value_name = "VERSION", value_parser = versions::parse)]
    pub(crate) protocol: Option<Version>,
    /// When converting, leave out the fields that the version lacks, even if they have values
    #[arg(long, requires = "protocol")]
    pub(crate) lossy: bool,
}

/// Takes an id in decimal or after `0x`, or a name in any letter case, with or without `Packet`.
fn packet_id(text: &str) -> Result<u16, String> {
    let number = text.strip_prefix("0x").map_or_else(|| text.parse(), |hex| u64::from_str_radix(hex, 16));
    if let Ok(number) = number {
        return u16::try_from(number).ok().filter(|&id| id < 1024).ok_or_else(|| "ids end at 1023".into());
    }
    let name = text.replace(['_', '-', ' '], "").to_ascii_lowercase();
    let is_named = |info: &&PacketInfo| {
        [name.as_str(), name.trim_end_matches("packet")]
            .iter()
            .any(|name| info.name().eq_ignore_ascii_case(name))
    };
    let found = PacketInfo::all().iter().find(is_named).map(PacketInfo::id);
    found.ok_or_else(|| {
        ValueError::unknown("packet", text, PacketInfo::all().iter().map(PacketInfo::name)).to_string()
    })
}

fn known_packet(text: &str) -> Result<&'static PacketInfo, String> {
    PacketInfo::by_id(packet_id(text)?).ok_or_else(|| "no packet has this id; `list` shows them all".into())
}
