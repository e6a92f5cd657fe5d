//! Reads text with one packet a line.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::input::{MAX_BYTES, too_long};

/// The text of one packet, or why it has none.
pub(crate) struct Entry {
    pub(crate) line: usize,
    pub(crate) text: Result<String, String>,
}

/// Yields each line that is not blank, a comment or a Markdown fence.
pub(crate) struct Lines {
    input: Box<dyn BufRead>,
    line: usize,
    is_after_cr: bool,
    /// A line that was read, and turned out to start the next entry.
    ahead: Option<Entry>,
}

impl Lines {
    /// The input is UTF-8, or UTF-16 behind a byte order mark as Windows PowerShell's `>` writes it.
    pub(crate) fn new(input: Box<dyn BufRead>) -> Self {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self { input: Box::new(BufReader::new(text)), line: 0, is_after_cr: false, ahead: None }
    }

    /// The next line, with those that complete it.
    pub(crate) fn next(&mut self) -> io::Result<Option<Entry>> {
        Ok(match self.next_line()? {
            Some(Entry { line, text: Ok(text) }) => {
                Some(Entry { line, text: Ok(self.complete(text, |line| line.into())?) })
            }
            other => other,
        })
    }

    /// A line that leaves a bracket open takes in the lines after it that are indented or start with `0x`. So formatted
    /// JSON and arrays are read whole, and a line cut short harms no other. `code` takes the comments out of a line.
    pub(crate) fn complete(
        &mut self,
        mut text: String,
        code: fn(&str) -> Cow<'_, str>,
    ) -> io::Result<String> {
        let mut open = open_brackets(&code(&text));
        let goes_on = |_, more: &str| more.starts_with([' ', '\t', '}', ']', '"']) || more.starts_with("0x");
        while open > 0
            && text.len() <= MAX_BYTES
            && let Some(more) = self.next_if(goes_on)?
        {
            open += open_brackets(&code(&more));
            text.extend(["\n", &more]);
        }
        Ok(text)
    }

    /// Takes the next line if `is_wanted` says so of its number and its text.
    pub(crate) fn next_if(&mut self, is_wanted: impl Fn(usize, &str) -> bool) -> io::Result<Option<String>> {
        match self.next_line()? {
            Some(Entry { line, text: Ok(text) }) if is_wanted(line, &text) => return Ok(Some(text)),
            other => self.ahead = other,
        }
        Ok(None)
    }

    pub(crate) fn next_line(&mut self) -> io::Result<Option<Entry>> {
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
                return Ok(Some(Entry { line: self.line, text }));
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
