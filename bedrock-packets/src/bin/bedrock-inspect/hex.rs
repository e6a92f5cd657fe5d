//! Bytes as people paste them.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD_NO_PAD, URL_SAFE_NO_PAD};

/// How a number without `0x` is read.
#[derive(Clone, Copy, PartialEq)]
enum Bare {
    Hex,
    Decimal,
    /// Programs print lists in square brackets both ways.
    Either,
}

const WRAPPERS: &[(&str, &str, Bare)] = &[
    ("<Buffer", ">", Bare::Hex),
    ("[]byte{", "}", Bare::Decimal),
    ("[]uint8{", "}", Bare::Decimal),
    ("[", "]", Bare::Either),
    ("{", "}", Bare::Either),
    ("b\"", "\"", Bare::Hex),
    ("b'", "'", Bare::Hex),
    ("\"", "\"", Bare::Hex),
    ("'", "'", Bare::Hex),
    ("`", "`", Bare::Hex),
];

pub(crate) fn parse(text: &str) -> Result<Vec<u8>, String> {
    let code =
        |line| ["#", "//"].iter().fold(line, |line: &str, mark| line.split(mark).next().unwrap_or(line));
    let text = text.lines().map(code).collect::<Vec<_>>().join(" ");
    let text = text.trim().trim_end_matches([',', ';']);
    let unwrap = |&(open, close, bare): &(&str, &str, Bare)| {
        Some((text.strip_prefix(open)?.strip_suffix(close)?, bare))
    };
    let (inside, bare) = WRAPPERS.iter().find_map(unwrap).unwrap_or((text, Bare::Hex));
    if inside.contains("more byte") {
        return Err("Node cut this buffer short; print it with `.toString('hex')`".into());
    }
    if text.starts_with('{') && text.contains('"') {
        return Err("this is JSON, which `encode` reads".into());
    }
    let is_gap = |char: char| char.is_whitespace() || ",:;-\u{200b}".contains(char);
    let words = inside.split(is_gap).filter(|word| !word.is_empty());
    let bare = if bare == Bare::Either { choose_base(inside, words.clone())? } else { bare };
    let mut bytes = Vec::with_capacity(inside.len() / 2);
    for word in words {
        match word.strip_prefix("0x").or_else(|| word.strip_prefix("0X")) {
            Some(digit) if digit.len() == 1 => push_hex(&format!("0{digit}"), &mut bytes)?,
            Some("") => return Err("`0x` has no digits after it".into()),
            Some(digits) => digits.split("0x").try_for_each(|digits| push_hex(digits, &mut bytes))?,
            None if word.contains("\\x") => push_escapes(word, &mut bytes)?,
            None if bare == Bare::Decimal => {
                bytes.push(word.parse().map_err(|_| format!("{} isn't a byte from 0 to 255", quoted(word)))?);
            }
            None => push_hex(word, &mut bytes)?,
        }
    }
    Ok(bytes)
}

fn choose_base<'a>(list: &str, words: impl Iterator<Item = &'a str> + Clone) -> Result<Bare, String> {
    let mut bare = words.filter(|word| !word.starts_with("0x") && !word.starts_with("0X"));
    let is_hex = |word: &str| word.parse::<u8>().is_err() || word.len() == 2 && word.starts_with('0');
    if list.split([' ', ',']).any(|word| word.starts_with('-')) {
        Err("the list has negative numbers; give the bytes as hex".into())
    } else if bare.clone().any(is_hex) {
        Ok(Bare::Hex)
    } else if bare.clone().any(|word| word.len() == 3) || bare.all(|word| word.len() == 1) {
        Ok(Bare::Decimal)
    } else {
        Err("the list could be decimal or hex; write `[]byte{..}` for decimal, or hex with no brackets"
            .into())
    }
}

/// In a string literal, text between the escapes would be ASCII and not hex.
fn push_escapes(word: &str, bytes: &mut Vec<u8>) -> Result<(), String> {
    match word.strip_prefix("\\x").filter(|rest| rest.split("\\x").all(|digits| digits.len() == 2)) {
        Some(rest) => rest.split("\\x").try_for_each(|digits| push_hex(digits, bytes)),
        None => Err(format!("{} mixes `\\x` with text; give every byte as hex", quoted(word))),
    }
}

fn push_hex(digits: &str, bytes: &mut Vec<u8>) -> Result<(), String> {
    if let Some(char) = digits.chars().find(|char| !char.is_ascii_hexdigit()) {
        let is_base64 =
            char.is_ascii() && digits.len().is_multiple_of(4) && digits.len() >= 8 || digits.ends_with('=');
        let hint = match is_base64 && parse_base64(digits).is_ok() {
            _ if char.is_control() => "; for raw bytes, pass --binary",
            true => "; for base64, pass --base64",
            false => "",
        };
        return Err(format!("{char:?} in {} isn't a hex digit{hint}", quoted(digits)));
    }
    let (pairs, []) = digits.as_bytes().as_chunks::<2>() else {
        return Err(format!("{} has an odd number of hex digits", quoted(digits)));
    };
    bytes.extend(pairs.iter().filter_map(|pair| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok()));
    Ok(())
}

/// Either alphabet, with or without padding.
pub(crate) fn parse_base64(text: &str) -> Result<Vec<u8>, String> {
    let text = text.trim().trim_matches(['"', '\'']).trim_end_matches('=');
    let engine = if text.contains(['-', '_']) { URL_SAFE_NO_PAD } else { STANDARD_NO_PAD };
    engine.decode(text).map_err(|error| format!("invalid base64: {error}"))
}

fn quoted(word: &str) -> String {
    let start: String = word.chars().take(24).collect();
    format!("{start:?}{}", if start.len() < word.len() { "..." } else { "" })
}
