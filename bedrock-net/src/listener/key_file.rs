//! The file that keeps a server's key.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use bedrock_packets::login::KeyPair;

use crate::{Error, Result, file};

const LABEL: &str = "PRIVATE KEY";

/// Reads the key, or makes one if there is no file. A file that cannot be read is never replaced.
pub(super) fn load_or_create(path: &Path) -> Result<KeyPair> {
    if !path.exists() {
        let key = KeyPair::generate()?;
        create(path, &key).map_err(|error| Error::file(path, error))?;
        return Ok(key);
    }
    let blocks = pem::parse_many(file::read_text(path)?).map_err(|error| Error::file(path, error))?;
    let Some(block) = blocks.iter().find(|block| block.tag() == LABEL) else {
        let hint =
            "`openssl pkcs8 -topk8 -nocrypt` converts other forms, and without the file a new key is made";
        return Err(Error::file(path, format!("it has no PEM block that is labelled {LABEL}: {hint}")));
    };
    KeyPair::from_pkcs8_der(block.contents()).map_err(|error| Error::file(path, error))
}

fn create(path: &Path, key: &KeyPair) -> io::Result<()> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.write(true).create_new(true).open(path)?;
    let text = pem::encode(&pem::Pem::new(LABEL, key.to_pkcs8_der()));
    // Half a key would stop every later start.
    file.write_all(text.as_bytes()).and_then(|()| file.sync_all()).inspect_err(|_| _ = fs::remove_file(path))
}
