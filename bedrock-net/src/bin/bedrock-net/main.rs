//! Pings a Minecraft Bedrock server, or records a connection to one.

#![forbid(unsafe_code)]

mod account;
mod progress;
mod record;

use std::io::{self, Write};
use std::process::ExitCode;

use bedrock_net::{Pong, ping};
use clap::Parser;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Ping a Minecraft Bedrock server, or record a connection to one
#[derive(Parser)]
#[command(name = "bedrock-net", version)]
enum Command {
    /// Print a server's status, which is asked for over NetherNet and then over RakNet
    Ping {
        /// HOST, HOST:PORT or [IPV6]:PORT
        server: String,
    },
    /// Stand in front of a server for one player, and record the packets after the login
    Record(Box<record::Args>),
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Ping { server } => print_status(&server).await,
        Command::Record(args) => record::run(*args).await,
    };
    outcome.map_or_else(fail, |()| ExitCode::SUCCESS)
}

async fn print_status(server: &str) -> Result {
    let Pong { status, transport, latency, .. } = ping(server).await?;
    let mut out = io::stdout().lock();
    // The texts are the server's own, so their control characters are escaped.
    writeln!(out, "name       {:?}\nworld      {:?}", status.name, status.level)?;
    writeln!(out, "game       {:?}, protocol {}", status.version, status.protocol)?;
    writeln!(
        out,
        "players    {} of {}\nmode       {:?}",
        status.players, status.max_players, status.game_mode
    )?;
    Ok(writeln!(out, "transport  {transport:?}, {} ms", latency.as_millis())?)
}

fn fail(error: Box<dyn std::error::Error>) -> ExitCode {
    _ = writeln!(io::stderr(), "error: {error}");
    ExitCode::FAILURE
}
