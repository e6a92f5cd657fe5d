//! The file that keeps a server's key.

use std::io;
use std::path::Path;

use bedrock_packets::login::KeyPair;

use crate::{Error, Result, file};

const LABEL: &str = "PRIVATE KEY";

/// Reads the key, or makes one if there is no file. A file that cannot be read is never replaced.
pub(super) fn load_or_create(path: &Path) -> Result<KeyPair> {
    if !path.exists() {
        let key = KeyPair::generate()?;
        match create(path, &key) {
            Ok(()) => return Ok(key),
            // Another listener was quicker, and its key counts.
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(error) => return Err(Error::file(path, error)),
        }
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
    let text = pem::encode(&pem::Pem::new(LABEL, key.to_pkcs8_der()));
    file::write_beside(path, text.as_bytes())?.persist_noclobber(path)?;
    Ok(())
}
