//! `encode`.

use std::io;

use bedrock_packets::json::{Document, ValueError};
use bedrock_packets::{Codec, Error, ErrorKind, RawPacket, Version};

use crate::args::Encode;
use crate::console::Console;
use crate::input;
use crate::lines::Lines;

pub(crate) fn run(args: &Encode, console: &mut Console) -> io::Result<()> {
    let mut lines = Lines::new(input::open(args.file.as_deref(), console)?);
    while let Some(entry) = lines.next()? {
        match entry.text.and_then(|text| document(args, &text).map_err(|error| error.to_string())) {
            Ok(document) => writeln!(console, "{:x}", document.bytes())?,
            Err(cause) => console.fail(format_args!("line {}", entry.line), cause)?,
        }
        console.flush()?;
    }
    Ok(())
}

fn document(args: &Encode, text: &str) -> Result<Document, ValueError> {
    if text.trim_start().starts_with('[') {
        let message = "expected one object a line, found an array; `jq -c '.[]'` splits it";
        return Err(ValueError::new(ErrorKind::Invalid, message));
    }
    let Some(version) = args.protocol else { return text.parse() };
    match Document::parse(&Codec::client(version), text)? {
        document if document.version() == version => Ok(document),
        document => Ok(translate(&document, version, args.lossy)?),
    }
}

/// Takes a packet to another version. With `is_lossy`, a field that the version lacks may lose its value. Any other
/// loss, such as an item of a list or a value that the version has no number for, is an error.
fn translate(document: &Document, version: Version, is_lossy: bool) -> Result<Document, Error> {
    let codec = Codec::client(document.version());
    // Encoding it anew drops padding, which translating would keep where both versions write the packet alike.
    let packet = codec.rewrite(&RawPacket::from_bytes(document.bytes().clone())?, |_| Ok(()))?;
    let mut refusal = None;
    let packet = codec.translate_lossy(&packet, version, |loss| {
        // The loss has the path of what was dropped, and its error has the path of what the version lacks.
        let error = Error::from(loss);
        if !is_lossy || error.path() != loss.path() {
            refusal.get_or_insert(error);
        }
    })?;
    match refusal {
        Some(error) => Err(error),
        None => Document::from_packet(&codec.with_version(version), &packet),
    }
}
