//! What the tests share: sample packets, the corpus of other people's bytes, and a counting allocator.

pub mod heap;
#[cfg(doctest)]
mod manual;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use bedrock_packets::Version;
use bytes::Bytes;
use serde_json::Value;

/// Parses hex, with any white space between the bytes.
pub fn hex(text: &str) -> Bytes {
    let digits: Vec<u8> = text.bytes().filter(|digit| !digit.is_ascii_whitespace()).collect();
    let byte = |pair: &[u8]| u8::from_str_radix(str::from_utf8(pair).unwrap(), 16).unwrap();
    digits.chunks(2).map(byte).collect()
}

/// One packet, header first, at one version.
#[derive(Clone, Debug)]
pub struct Sample {
    pub name: String,
    pub version: Version,
    pub bytes: Bytes,
    /// The offset and value of each plain number and string, where the source lists them.
    pub values: Vec<(usize, Value)>,
    /// Whether a real server or client sent it, so that its values aren't invented.
    pub is_real: bool,
}

/// The rows of a JSON-lines file.
pub fn json_lines(path: &Path) -> Vec<Value> {
    let text = fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Each row of a file of packets, once for each of its protocols.
pub fn samples(path: &Path) -> Vec<Sample> {
    json_lines(path).iter().flat_map(samples_of).collect()
}

/// One row of a file of packets, once for each of its protocols.
pub fn samples_of(row: &Value) -> impl Iterator<Item = Sample> {
    row["protocols"].as_array().unwrap().iter().map(|protocol| Sample {
        name: row["name"].as_str().unwrap().to_owned(),
        version: version(protocol.as_f64().unwrap()),
        bytes: hex(row["hex"].as_str().unwrap()),
        values: serde_json::from_value(row["values"].clone()).unwrap_or_default(),
        is_real: row["origin"] == "server" || row["origin"] == "client",
    })
}

/// The layouts write a revision after a point, as in 2168.1.
fn version(protocol: f64) -> Version {
    let tenths = |version: &Version| version.protocol() * 10 + u32::from(version.to_wire().revision());
    *Version::ALL.iter().find(|it| f64::from(tenths(it)) == (protocol * 10.0).round()).unwrap()
}

/// What a script of `tests/oracle` prints. Tests that call it need Python, and are `#[ignore]`d.
pub fn oracle(script: &str, arguments: &[&str], input: &str) -> String {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("oracle").join(script);
    let mut command = Command::new("python3");
    command.arg("-B").arg(script).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        child.wait_with_output().unwrap()
    });
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

/// The folder of test data that is in the repository.
pub fn data() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("data")
}

/// Random packets of every type, made from the protocol's layouts.
pub fn vectors() -> Vec<Sample> {
    samples(&data().join("vectors.jsonl"))
}

/// Ten typical packets at 2168, by file name.
pub fn workloads() -> Vec<Sample> {
    binary_samples(&data().join("workloads"), false)
}

/// The folder of other people's bytes. Tests that read it are `#[ignore]`d.
pub fn corpus() -> PathBuf {
    std::env::var_os("BEDROCK_CORPUS").expect("BEDROCK_CORPUS must name the corpus folder").into()
}

/// Test packets of other projects, and some from real clients and servers. Needs the corpus.
pub fn goldens() -> Vec<Sample> {
    ["goldens.jsonl", "goldens-more.jsonl"].iter().flat_map(|file| samples(&corpus().join(file))).collect()
}

/// Ten packets from the official server, by file name. Needs the corpus.
pub fn captures() -> Vec<Sample> {
    binary_samples(&corpus().join("captures"), true)
}

fn binary_samples(folder: &Path, is_real: bool) -> Vec<Sample> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let sample = |path: &PathBuf| Sample {
        name: path.file_stem().unwrap().to_str().unwrap().to_owned(),
        version: Version::V2168,
        bytes: fs::read(path).unwrap().into(),
        values: Vec::new(),
        is_real,
    };
    paths.iter().map(sample).collect()
}
