//! The time to compile the packets and a user's server for release, beside that of wire-core. Each is built anew as
//! one job, with all that it depends on built already.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

fn cargo(action: &str, package: &str, more: &[&str]) {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("builds");
    let mut command = Command::new(env!("CARGO"));
    command.args([action, "--quiet", "--offline", "--release", "--package", package]).args(more);
    // A job server from the cargo around this one would overrule `--jobs`.
    command.env("CARGO_TARGET_DIR", target).env_remove("CARGO_MAKEFLAGS");
    assert!(command.status().unwrap().success(), "{command:?} failed");
}

fn seconds(package: &str, targets: &[&str]) -> f64 {
    cargo("build", package, targets);
    cargo("clean", package, &[]);
    let start = Instant::now();
    cargo("build", package, &[targets, &["--jobs", "1"]].concat());
    start.elapsed().as_secs_f64()
}

pub fn run() {
    let floor = seconds("wire-core", &["--lib"]);
    for (name, package, targets) in [
        ("bedrock-packets", "bedrock-packets", &["--lib"][..]),
        ("The example server", "wire-examples-net", &["--example", "server"]),
    ] {
        let time = seconds(package, targets);
        println!("{name:24}{time:6.1} s{:6.1}x wire-core", time / floor);
    }
}
