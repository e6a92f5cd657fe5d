//! Bytes as Python prints them.

/// What is between the quotes of `b'..'`, `b".."` or `bytearray(b'..')`. A comma or a comment may follow.
pub(super) fn literal(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let (quote, rest) =
        line.strip_prefix("bytearray(").unwrap_or(line).strip_prefix('b')?.split_at_checked(1)?;
    let quote = quote.chars().next().filter(|quote| matches!(quote, '\'' | '"'))?;
    let mut is_escaped = false;
    let (inside, after) = rest.split_once(|char| {
        let ends = char == quote && !is_escaped;
        is_escaped = char == '\\' && !is_escaped;
        ends
    })?;
    let after = after.trim_start_matches([')', ',', ';', ' ', '\t']);
    (after.is_empty() || after.starts_with(['#', '/'])).then_some(inside)
}

#[expect(clippy::indexing_slicing, reason = "each arm matches as many bytes as it takes")]
pub(super) fn parse(literal: &str) -> Result<Vec<u8>, String> {
    let (mut bytes, mut rest) = (Vec::new(), literal.as_bytes());
    loop {
        let (byte, len) = match *rest {
            [] => return Ok(bytes),
            [b'\\', b'x', high, low, ..] => {
                let digit = |digit| char::from(digit).to_digit(16);
                (digit(high).zip(digit(low)).and_then(|(high, low)| u8::try_from(high << 4 | low).ok()), 4)
            }
            [b'\\', b'n', ..] => (Some(b'\n'), 2),
            [b'\\', b'r', ..] => (Some(b'\r'), 2),
            [b'\\', b't', ..] => (Some(b'\t'), 2),
            [b'\\', byte @ (b'\\' | b'\'' | b'"'), ..] => (Some(byte), 2),
            [byte, ..] => (Some(byte).filter(|&byte| byte.is_ascii() && byte != b'\\'), 1),
        };
        bytes.push(
            byte.ok_or_else(|| format!("byte {} of the literal isn't as Python prints one", bytes.len()))?,
        );
        rest = &rest[len..];
    }
}
