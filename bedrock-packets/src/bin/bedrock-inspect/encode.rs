//! `encode`.

use std::io;

use bedrock_packets::json::{Document, ValueError};
use bedrock_packets::{Codec, ErrorKind};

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
        document if args.lossy => document.convert_lossy(version),
        document => document.convert(version),
    }
}
