//! Other programs, which read what the encoder has written. Tests that run them are `#[ignore]`d.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;
use wire_core::{Encode, to_vec};

/// A temporary folder for programs to run in.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    #[track_caller]
    pub fn with(name: &str, value: &impl Encode) -> Self {
        let folder = Self::new();
        fs::write(folder.path().join(name), to_vec(value).unwrap()).unwrap();
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// What a program prints. It must succeed with no warning.
    #[track_caller]
    pub fn run(&self, program: &str, arguments: &[&str]) -> String {
        let output = Command::new(program).args(arguments).current_dir(self.path()).output().unwrap();
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && complaint.is_empty(), "{program}: {}: {complaint}", output.status);
        String::from_utf8(output.stdout).unwrap()
    }
}

/// What a Python library finds in the value's bytes.
#[track_caller]
pub fn read_in_python(format: &str, value: &impl Encode) -> Value {
    let printed =
        Folder::with("file", value).run("python3", &["-c", include_str!("read.py"), format, "file"]);
    serde_json::from_str(&printed).unwrap()
}
