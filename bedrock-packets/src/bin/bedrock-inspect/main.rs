//! Shows what is inside Minecraft Bedrock packets, and turns them into JSON and back.

#![forbid(unsafe_code)]

mod annotate;
mod args;
mod batches;
mod console;
mod decode;
mod encode;
mod input;
mod lines;
mod pages;
mod paste;
mod printer;
mod summary;
mod versions;

use std::io;
use std::process::ExitCode;

use clap::Parser;

use crate::args::{Args, Command};
use crate::console::Console;

fn main() -> ExitCode {
    let args = Args::parse();
    let mut console = Console::new(args.color);
    let result = run(&args.command, &mut console).and_then(|()| console.flush());
    console.finish(result)
}

fn run(command: &Command, console: &mut Console) -> io::Result<()> {
    match command {
        Command::Decode(args) => decode::run(args, console),
        Command::Encode(args) => encode::run(args, console),
        Command::Describe { packet, protocol, full } => pages::describe(packet, *protocol, *full, console),
        Command::List { protocol } => pages::list(*protocol, console),
        Command::Diff { from, to } => pages::diff(*from, *to, console),
    }
}
