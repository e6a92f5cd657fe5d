//! The `contents.json` of an encrypted pack, as Mojang's `PackEncryption.md` describes it.

use aws_lc_rs::cipher::{AES_256, DecryptingKey, DecryptionContext, UnboundCipherKey};
use bedrock_packets::uuid::Uuid;

use super::Fault;
use super::manifest::json;

const MAGIC: [u8; 8] = [0, 0, 0, 0, 0xfc, 0xb9, 0xcf, 0x9b];
const HEADER_SIZE: usize = 256;
/// Where the header has the length of the content identity, and then its text.
const IDENTITY_AT: usize = 0x10;
const KEY_SIZE: usize = 32;

pub(super) struct Encryption {
    /// A client finds the key by this UUID, which need not be the manifest's.
    identity: String,
    /// The list of the pack's files and their own keys, encrypted.
    body: Vec<u8>,
}

impl Encryption {
    /// Gives `None` for a `contents.json` that isn't encrypted.
    pub(super) fn parse(contents: &[u8]) -> Result<Option<Self>, Fault> {
        if !contents.starts_with(&MAGIC) {
            return Ok(None);
        }
        let (header, body) = contents.split_at_checked(HEADER_SIZE).ok_or("its header is cut short")?;
        let identity = identity(header).ok_or("the content identity in its header isn't a UUID")?;
        Ok(Some(Self { identity: identity.to_owned(), body: body.to_vec() }))
    }

    /// Gives the content identity if the key is the pack's. No error shows the key.
    pub(super) fn identity_for(mut self, key: &str) -> Result<String, Fault> {
        let key = key.as_bytes();
        let Some(iv) = key.first_chunk::<16>().filter(|_| key.len() == KEY_SIZE) else {
            return Err(format!("the key has {} bytes, and a pack's key has {KEY_SIZE}", key.len()).into());
        };
        let cipher = DecryptingKey::cfb8(UnboundCipherKey::new(&AES_256, key)?)?;
        let text = cipher.decrypt(&mut self.body, DecryptionContext::Iv128(iv.into()))?;
        // The cipher has no checksum, so only the text can tell a wrong key.
        if !json(text).is_ok_and(|contents| contents.get("content").is_some()) {
            return Err("the key is wrong: it doesn't decrypt the pack's contents.json".into());
        }
        Ok(self.identity)
    }
}

fn identity(header: &[u8]) -> Option<&str> {
    let (len, rest) = header.get(IDENTITY_AT..)?.split_first()?;
    let text = str::from_utf8(rest.get(..usize::from(*len))?).ok()?;
    Uuid::try_parse(text).is_ok().then_some(text)
}
