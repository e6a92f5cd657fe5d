//! Runs `bedrock-inspect` as a user would.

#![cfg(feature = "cli")]
#![allow(clippy::unwrap_used, clippy::panic, reason = "a test's helpers may panic")]

mod annotations;
mod decode;
mod encode;
mod pages;
mod pastes;
mod recordings;

use std::io::Write;
use std::process::{Child, Command, Stdio};

struct Run {
    code: i32,
    out: String,
    err: String,
}

fn spawn(args: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bedrock-inspect"));
    command.args(args.split(' ')).env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn finish(mut child: Child, input: &[u8]) -> Run {
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program may end without reading it all.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn run(args: &str, input: impl AsRef<[u8]>) -> Run {
    finish(spawn(args), input.as_ref())
}

/// The output of a run that must succeed with nothing on standard error.
#[track_caller]
fn output(args: &str, input: impl AsRef<[u8]>) -> String {
    let Run { code, out, err } = run(args, input);
    assert_eq!((code, err.as_str()), (0, ""));
    out
}
