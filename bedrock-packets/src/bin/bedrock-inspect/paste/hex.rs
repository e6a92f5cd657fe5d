//! Bytes as hex, as an array or as base64.

use std::borrow::Cow;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD_NO_PAD, URL_SAFE_NO_PAD};

use super::python;
use crate::args::Format;

/// How a number without `0x` is read.
#[derive(Clone, Copy, PartialEq)]
enum Bare {
    Hex,
    Decimal,
    /// Programs print lists in square brackets both ways.
    Either,
}

const WRAPPERS: &[(&str, &str)] = &[("<Buffer", ">"), ("\"", "\""), ("'", "'"), ("`", "`")];

/// What stands before the bracket of an array in Go, Java, C, Rust, Python or JavaScript.
const TYPE_WORDS: [&str; 10] =
    ["]byte", "byte[", "bytes(", "bytearray(", "int8", "char ", "u8", "vec!", "&", "Array"];

/// A line without its comments.
pub(super) fn code(line: &str) -> Cow<'_, str> {
    if python::literal(line).is_some() {
        return "".into();
    }
    let (mut code, mut rest) = (String::new(), line);
    while let Some((before, after)) = rest.split_once("/*").filter(|(before, _)| !before.contains("//"))
        && let Some((_, after)) = after.split_once("*/")
    {
        code.extend([before, " "]);
        rest = after;
    }
    code.push_str(rest);
    code.truncate(["#", "//"].iter().filter_map(|mark| code.find(mark)).min().unwrap_or(code.len()));
    code.into()
}

pub(crate) fn parse(text: &str, format: Option<Format>) -> Result<Vec<u8>, String> {
    let Some(literal) = python::literal(text) else {
        return parse_code(&text.lines().map(code).collect::<Vec<_>>().join(" "), format);
    };
    let is_hex = |digits: &str| digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    match literal.strip_prefix("\\x") {
        // Some programs write one `\x` before all the digits.
        Some(digits) if is_hex(digits) => parse_code(literal, format),
        _ if literal.contains('\\') => python::parse(literal),
        _ => parse_code(literal, format).or_else(|_| python::parse(literal)),
    }
}

/// What is inside the quotes or the brackets, if there are any.
fn unwrap(text: &str) -> (&str, Bare) {
    let array =
        text.trim_end_matches(')').strip_suffix([']', '}']).and_then(|text| text.rsplit_once(['[', '{']));
    match array {
        Some((before, inside)) if TYPE_WORDS.iter().any(|word| before.contains(word)) => {
            (inside, Bare::Decimal)
        }
        Some((before, inside)) if before.is_empty() || before.trim_end().ends_with('=') => {
            (inside, Bare::Either)
        }
        _ => {
            let inside =
                WRAPPERS.iter().find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close));
            (inside.unwrap_or(text), Bare::Hex)
        }
    }
}

fn parse_code(text: &str, format: Option<Format>) -> Result<Vec<u8>, String> {
    let text = text.trim().trim_end_matches([',', ';']);
    let (inside, bare) = unwrap(text);
    if inside.contains("more byte") {
        return Err("Node cut this buffer short; print it with `.toString('hex')`".into());
    }
    if text.starts_with('{') && text.contains('"') {
        return Err("this is JSON, which `encode` reads".into());
    }
    // Java's bytes are signed, and need a cast from 128 up. Elsewhere a dash stands between two bytes.
    let inside = inside.replace("(byte)", "");
    let is_signed = (bare != Bare::Hex || format == Some(Format::Decimal))
        && inside.split([' ', '\t', ',']).any(|word| word.starts_with('-') && word.len() > 1);
    let is_gap =
        |char: char| char.is_whitespace() || ",:;\u{200b}".contains(char) || char == '-' && !is_signed;
    let words = inside.split(is_gap).map(|word| word.trim_end_matches("u8").trim_end_matches('_'));
    let words = words.filter(|word| !word.is_empty());
    let bare = match (format, bare) {
        (Some(Format::Hex), _) => Bare::Hex,
        (Some(Format::Decimal), _) => Bare::Decimal,
        (_, Bare::Either) if is_signed => Bare::Decimal,
        (_, Bare::Either) => choose_base(words.clone())?,
        _ => bare,
    };
    let is_array = text.ends_with([']', '}']);
    let mut bytes = Vec::with_capacity(inside.len() / 2);
    for word in words {
        match word.strip_prefix("0x").or_else(|| word.strip_prefix("0X")) {
            Some(digit) if digit.len() == 1 => push_hex(&format!("0{digit}"), &mut bytes)?,
            Some("") => return Err("`0x` has no digits after it".into()),
            Some(digits) => digits.split("0x").try_for_each(|digits| push_hex(digits, &mut bytes))?,
            None if word.contains("\\x") => push_escapes(word, &mut bytes)?,
            None if bare == Bare::Decimal => {
                let byte = word.parse().or_else(|_| word.parse().map(i8::cast_unsigned));
                bytes.push(byte.map_err(|_| format!("{} isn't a byte from -128 to 255", quoted(word)))?);
            }
            None if is_array && word.len() == 1 => push_hex(&format!("0{word}"), &mut bytes)?,
            None => push_hex(word, &mut bytes)?,
        }
    }
    Ok(bytes)
}

fn choose_base<'a>(words: impl Iterator<Item = &'a str> + Clone) -> Result<Bare, String> {
    let mut bare = words.filter(|word| !word.starts_with("0x") && !word.starts_with("0X"));
    let is_hex = |word: &str| word.parse::<u8>().is_err() || word.len() == 2 && word.starts_with('0');
    if bare.clone().any(is_hex) {
        Ok(Bare::Hex)
    } else if bare.clone().any(|word| word.len() == 3) || bare.all(|word| word.len() == 1) {
        Ok(Bare::Decimal)
    } else {
        Err("the list could be decimal or hex; pass --format decimal or --format hex".into())
    }
}

/// In a string literal, text between the escapes would be ASCII and not hex.
fn push_escapes(word: &str, bytes: &mut Vec<u8>) -> Result<(), String> {
    match word.strip_prefix("\\x").filter(|rest| rest.split("\\x").all(|digits| digits.len() == 2)) {
        Some(rest) => rest.split("\\x").try_for_each(|digits| push_hex(digits, bytes)),
        None => Err(format!("{} mixes `\\x` with text; give every byte as hex", quoted(word))),
    }
}

pub(super) fn push_hex(digits: &str, bytes: &mut Vec<u8>) -> Result<(), String> {
    if let Some(char) = digits.chars().find(|char| !char.is_ascii_hexdigit()) {
        let is_base64 =
            char.is_ascii() && digits.len().is_multiple_of(4) && digits.len() >= 8 || digits.ends_with('=');
        let hint = match is_base64 && parse_base64(digits).is_ok() {
            _ if char.is_control() => "; for raw bytes, pass --binary",
            _ if digits == "*" => "; the dump left out lines, so make it with -v",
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

pub(super) fn quoted(word: &str) -> String {
    let start: String = word.chars().take(24).collect();
    format!("{start:?}{}", if start.len() < word.len() { "..." } else { "" })
}
