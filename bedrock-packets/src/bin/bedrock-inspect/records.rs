//! Reads the input: whole, or as text with one packet a line.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::console::Console;

/// Room for the largest batch that a client takes, as hex with spaces.
const MAX_BYTES: usize = 256 << 20;

/// Opens a file, or standard input for none or `-`.
pub(crate) fn open(path: Option<&Path>, console: &mut Console) -> io::Result<Box<dyn BufRead>> {
    let Some(path) = path.filter(|path| *path != Path::new("-")) else {
        if io::stdin().is_terminal() {
            console.note("reading standard input, one packet a line");
        }
        return Ok(Box::new(io::stdin().lock()));
    };
    let opened =
        File::open(path).map(BufReader::new).and_then(|mut file| file.fill_buf().map(drop).map(|()| file));
    let file = opened.map_err(|error| {
        let is_data =
            path.to_str().is_some_and(|text| text.starts_with('{') || crate::hex::parse(text).is_ok());
        let hint = if is_data { "; a packet goes on standard input" } else { "" };
        io::Error::other(format!("cannot read {path:?}: {error}{hint}"))
    })?;
    Ok(Box::new(file))
}

pub(crate) fn read_all(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES { Err(io::Error::other(too_long("input"))) } else { Ok(bytes) }
}

fn too_long(what: &str) -> String {
    format!("the {what} is longer than {} MiB", MAX_BYTES >> 20)
}

/// The text of one packet, or why it has none.
pub(crate) struct Record {
    pub(crate) line: usize,
    pub(crate) text: Result<String, String>,
}

/// Yields each line that is not blank, a comment or a Markdown fence. A line that leaves a bracket open takes in
/// the indented lines after it, so that formatted JSON and Go literals are read whole, and a line cut short harms
/// no other.
pub(crate) struct Records {
    input: Box<dyn BufRead>,
    line: usize,
    is_after_cr: bool,
    /// A line that was read, and turned out to start the next record.
    ahead: Option<Record>,
}

impl Records {
    /// The input is UTF-8, or UTF-16 behind a byte order mark as Windows PowerShell's `>` writes it.
    pub(crate) fn new(input: Box<dyn BufRead>) -> Self {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self { input: Box::new(BufReader::new(text)), line: 0, is_after_cr: false, ahead: None }
    }

    pub(crate) fn next(&mut self) -> io::Result<Option<Record>> {
        let mut record = self.next_line()?;
        let Some(Record { text: Ok(text), .. }) = &mut record else { return Ok(record) };
        let mut open = open_brackets(text);
        while open > 0 && text.len() <= MAX_BYTES {
            match self.next_line()? {
                Some(Record { text: Ok(more), .. }) if more.starts_with([' ', '\t', '}', ']', '"']) => {
                    open += open_brackets(&more);
                    text.extend(["\n", &more]);
                }
                other => {
                    self.ahead = other;
                    break;
                }
            }
        }
        Ok(record)
    }

    fn next_line(&mut self) -> io::Result<Option<Record>> {
        if self.ahead.is_some() {
            return Ok(self.ahead.take());
        }
        while let Some(bytes) = self.read_line()? {
            self.line += 1;
            let text = match bytes.len() {
                ..=MAX_BYTES => String::from_utf8(bytes).map_err(|_| "the line isn't UTF-8 text".into()),
                _ => Err(too_long("line")),
            };
            // Files that were joined have a mark at the start of each.
            let text = text.map(|text| text.strip_prefix('\u{feff}').map(String::from).unwrap_or(text));
            let is_skipped =
                |text: &str| text.is_empty() || ["#", "// ", "```"].iter().any(|mark| text.starts_with(mark));
            if !text.as_ref().is_ok_and(|text| is_skipped(text.trim())) {
                return Ok(Some(Record { line: self.line, text }));
            }
        }
        Ok(None)
    }

    /// Reads up to an LF, a CR or both. Keeps no more of a line than shows that it is too long.
    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        if std::mem::take(&mut self.is_after_cr) && self.input.fill_buf()?.starts_with(b"\n") {
            self.input.consume(1);
        }
        let mut line = Vec::new();
        loop {
            let buffer = self.input.fill_buf()?;
            if buffer.is_empty() {
                return Ok(Some(line).filter(|line| !line.is_empty()));
            }
            let part = buffer.split(|byte| matches!(byte, b'\n' | b'\r')).next().unwrap_or_default();
            let (len, end) = (part.len(), buffer.get(part.len()).copied());
            line.extend(part.iter().take(MAX_BYTES + 1 - line.len()));
            self.input.consume(len + usize::from(end.is_some()));
            if let Some(end) = end {
                self.is_after_cr = end == b'\r';
                return Ok(Some(line));
            }
        }
    }
}

/// How many more brackets a line opens than it closes, outside strings.
fn open_brackets(line: &str) -> i64 {
    let (mut open, mut in_string, mut bytes) = (0, false, line.bytes());
    while let Some(byte) = bytes.next() {
        match (byte, in_string) {
            (b'"', _) => in_string = !in_string,
            (b'\\', true) => _ = bytes.next(),
            (b'{' | b'[', false) => open += 1,
            (b'}' | b']', false) => open -= 1,
            _ => {}
        }
    }
    open
}
