//! Every key: where it goes and how it is written. Used only to word errors.

use proc_macro2::Ident;

use super::foreign::{SYNONYMS, advice};
use super::forms::INTS;
use crate::errors::{Errors, closest};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    Type,
    Variant,
    Field,
    /// Inside `each(..)` and the like.
    Encoding,
    /// Inside `case(..)` and `magic(..)`.
    RangedEncoding,
}

const TYPE: &[Place] = &[Place::Type];
const FIELD: &[Place] = &[Place::Field];
const ENCODING: &[Place] = &[Place::Field, Place::Encoding, Place::RangedEncoding];
const TYPE_OR_FIELD: &[Place] = &[Place::Type, Place::Field];
const TYPE_OR_ENCODING: &[Place] = &[Place::Type, Place::Field, Place::Encoding, Place::RangedEncoding];
const RANGE: &[Place] = &[Place::Field, Place::Variant, Place::RangedEncoding];

const KEYS: &[(&str, &[Place], &str)] = &[
    ("crate", TYPE, "a path, as in `crate = my_reexport::wire_core`"),
    ("bound", TYPE, "where-clauses, as in `bound(T: wire_core::Wire)`"),
    ("transparent", TYPE, ""),
    ("setters", TYPE, ""),
    ("ignore_case", TYPE, ""),
    ("advisory", TYPE_OR_FIELD, ""),
    ("validate", TYPE, "the path of a function, as in `validate = Self::check`"),
    ("schema", TYPE, "a constant `&Schema`, as in `schema = &Schema::Bool`"),
    ("flags", TYPE, "an integer form, as in `flags(u8)`"),
    ("cascade", TYPE, ""),
    ("lsb_first", TYPE, ""),
    ("context", TYPE, "names and types, as in `context(big: bool, width: u8)` or `context(width: u8 = 1)`"),
    ("origin", TYPE, "`origin`, `origin(rest)` or `origin(last = find_end_record)`"),
    ("encode_only", TYPE, ""),
    ("decode_only", TYPE, ""),
    (
        "oneof",
        TYPE_OR_ENCODING,
        "the tag's form, as in `oneof(tag = u32)`, `oneof(tag = [u8; 4])` or `oneof(tag = string)`; or on an enum, \
         `oneof(in_turn)`; or on a field, `oneof(from = *kind)`",
    ),
    (
        "tag",
        &[Place::Variant],
        "a number, a range, bytes or a name, as in `tag = 1`, `tag = 3 | 5..=9`, `tag = b\"IHDR\"` or `tag = \"linear\"`",
    ),
    ("other", &[Place::Variant], "`other`, `other(int)` or `other(string)`"),
    ("since", RANGE, "a version, as in `since = 2207`"),
    ("until", RANGE, "a version, as in `until = 2207`"),
    (
        "magic",
        &[Place::Type, Place::Variant, Place::Field],
        "a literal or a constant, as in `magic(1u8)`, `magic(b\"RIFF\")`, `magic(\"name\")` or `magic(ID)`",
    ),
    ("case", FIELD, "versions and an encoding, as in `case(until = 2, varuint)`"),
    ("default", FIELD, "an expression, as in `default = 1`"),
    ("skip", FIELD, ""),
    ("when", &[Place::Field, Place::Variant], "a condition on earlier fields, as in `when = *kind == 1`"),
    ("count", FIELD, "an expression over earlier fields, as in `count = entry_count`"),
    ("size", FIELD, "an expression over earlier fields, as in `size = *length`"),
    ("at", FIELD, "an offset from earlier fields, as in `at = *offset` or `at(*offset, group = 1)`"),
    ("temp", FIELD, "a name, a type and a value, as in `temp(len: u16 = items.len())`"),
    ("reserved", FIELD, "a constant, as in `reserved = 4`, `reserved(4, after)` or `reserved(bits = 3)`"),
    ("big_if", TYPE_OR_FIELD, "a condition on earlier fields or the context, as in `big_if = *order == 2`"),
    ("align", TYPE_OR_FIELD, "a constant, as in `align = 4`, or on a field `align(4, origin)`"),
    ("computed", FIELD, "an expression over the other fields, as in `computed = items.len()`"),
    (
        "checksum",
        FIELD,
        "a function of bytes, as in `checksum(with = crc32)` or `checksum(with = crc32, over = kind..=data)`",
    ),
    ("rule", FIELD, "a condition on any fields, as in `rule = start <= end`"),
    ("trailing", FIELD, ""),
    ("lossless", FIELD, ""),
    (
        "visit",
        TYPE_OR_FIELD,
        "`visit(skip)` or `visit(via = UserId)` on a field, either with a condition, as in \
         `visit(skip, when = *kind == 1)`",
    ),
    ("varuint", ENCODING, ""),
    ("varint", ENCODING, ""),
    ("le", TYPE_OR_ENCODING, ""),
    ("be", TYPE_OR_ENCODING, ""),
    (
        "as",
        ENCODING,
        "an integer form or one of text, as in `as = u8`, `as = utf16` or `as(octal, digits = 7)`",
    ),
    (
        "with",
        ENCODING,
        "an encoding's type, as in `with = Degrees`, or functions, as in `with(read = parse, write = print)`",
    ),
    ("bits", TYPE_OR_ENCODING, "a number from 1 to 64, as in `bits = 4`"),
    (
        "via",
        TYPE_OR_ENCODING,
        "the type to convert to and from, as in `via = u32` or `via(u32, read = unpack, write = pack)`",
    ),
    ("pointer", ENCODING, "an integer form, as in `pointer = u32` or `pointer(i16, relative)`"),
    ("pass", ENCODING, "the values of the type's `context`, as in `pass(*big)`"),
    ("range", ENCODING, "a range of constants, as in `range = 1..=5`"),
    ("optional", ENCODING, ""),
    ("null", ENCODING, "the number that stands for `None`, as in `null = -1`"),
    (
        "len",
        ENCODING,
        "an integer form, as in `len = u16` or `len(u16, plus = 1)`; a length that isn't written is `count = ..`",
    ),
    ("max", ENCODING, "a constant, as in `max = 64`"),
    ("rest", ENCODING, ""),
    (
        "terminator",
        ENCODING,
        "a number or 1 to 15 bytes, as in `terminator = 0` or `terminator = b\"\\r\\n\"`",
    ),
    (
        "sized",
        &[Place::Type, Place::Variant, Place::Field, Place::Encoding, Place::RangedEncoding],
        "an integer form, as in `sized = varuint` or `sized(u32, plus = 4, max = 1024)`; a size that isn't written is \
         `size = ..`",
    ),
    ("pad_to", ENCODING, "a constant, as in `pad_to = 16`"),
    ("repeat", ENCODING, "a constant, as in `repeat = 2`"),
    ("each", ENCODING, "the items' encoding, as in `each(varuint)`"),
    ("some", ENCODING, "`some`, or the value's encoding, as in `some(varuint)`"),
    ("key", ENCODING, "the keys' encoding, as in `key(varuint)`"),
    ("value", ENCODING, "the values' encoding, as in `value(varuint)`"),
    // These go only inside the parentheses of another key.
    ("plus", &[], "a constant, as in `plus = 4`"),
    ("from", &[], "an expression over earlier fields, as in `oneof(from = *kind)`"),
    ("digits", &[], "a number from 1 to 64, as in `digits = 7`"),
    ("read", &[], "a function or a closure, as in `read = parse`"),
    ("write", &[], "a function or a closure, as in `write = print`"),
    ("like", &[], "a type with the same bytes, as in `like = u32`"),
    ("group", &[], "a number from 1 to 255, as in `group = 1`"),
    ("over", &[], "the first and the last field, as in `over = kind..=data`, `over = kind..` or `over = ..`"),
];

pub(crate) fn usage(key: &str) -> &'static str {
    KEYS.iter().find(|(name, ..)| *name == key).map_or("a value", |&(.., usage)| usage)
}

/// Whether the key is a mistake without a value, as an unknown one is anyway.
pub(crate) fn needs_value(key: &str) -> bool {
    !usage(key).is_empty() && !matches!(key, "some" | "other" | "visit" | "bits" | "origin")
}

pub(crate) fn goes_inside_encoding(key: &str) -> bool {
    KEYS.iter().any(|(name, places, _)| *name == key && places.contains(&Place::Encoding))
}

/// Reports a key that `place` doesn't take.
pub(crate) fn reject(key: &Ident, place: Place, errors: &mut Errors) {
    let name = key.to_string();
    let here = || KEYS.iter().filter(|(_, places, _)| places.contains(&place)).map(|&(name, ..)| name);
    let message = if name == "tag" && place != Place::Variant {
        "`tag` by itself goes on a variant; to choose the form of an enum's tag, write `oneof(tag = u32)`"
            .to_owned()
    } else if name == "default" && place == Place::Variant {
        "`default` goes on a field; the variant that takes unknown tags is `other`".to_owned()
    } else if let Some(outer) = outer_key(&name) {
        format!("`{name}` goes inside another key, as in `{outer}`")
    } else if let Some((_, places, _)) = KEYS.iter().find(|(known, ..)| *known == name) {
        let homes: Vec<_> = places.iter().filter_map(|place| place.home()).collect();
        format!("`{name}` goes on {}, not {}; move it there", homes.join(" or "), place.here())
    } else if INTS.contains(&name.as_str()) {
        format!("`{name}` is a form; say what has it: `as = {name}`, `len = {name}` or `oneof(tag = {name})`")
    } else {
        let synonym =
            SYNONYMS.iter().find(|&&(synonym, key)| synonym == name && here().any(|known| known == key));
        match (synonym.map(|&(_, key)| key), advice(&name), closest(&name, here())) {
            (Some(meant), ..) | (None, None, Some(meant)) => {
                format!("unknown key `{name}`; did you mean `{meant}`?")
            }
            (None, Some(advice), _) => format!("unknown key `{name}`; {advice}"),
            (None, None, None) => format!(
                "unknown key `{name}`; the keys {} are {}",
                place.here(),
                here().collect::<Vec<_>>().join(", ")
            ),
        }
    };
    errors.on(key, message);
}

fn outer_key(key: &str) -> Option<&'static str> {
    match key {
        "plus" => Some("sized(u16, plus = 2)"),
        "from" => Some("oneof(from = *kind)"),
        "over" => Some("checksum(with = crc32, over = kind..=data)"),
        "group" => Some("pointer(u32, group = 1)"),
        "digits" => Some("as(octal, digits = 7)"),
        "read" | "write" | "like" => Some("with(read = parse, write = print, like = u32)"),
        _ => None,
    }
}

impl Place {
    fn home(self) -> Option<&'static str> {
        match self {
            Self::Type => Some("the type"),
            Self::Variant => Some("a variant"),
            Self::Field => Some("a field"),
            Self::Encoding | Self::RangedEncoding => None,
        }
    }

    fn here(self) -> &'static str {
        match self {
            Self::Type => "on the type",
            Self::Variant => "on a variant",
            Self::Field => "on a field",
            Self::Encoding | Self::RangedEncoding => "inside an encoding",
        }
    }
}
