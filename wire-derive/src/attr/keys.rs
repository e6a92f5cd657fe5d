//! Every key: where it goes and how it is written. Used only to word errors.

use proc_macro2::Ident;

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
const RANGE: &[Place] = &[Place::Field, Place::Variant, Place::RangedEncoding];

const KEYS: &[(&str, &[Place], &str)] = &[
    ("crate", TYPE, "a path, as in `crate = my_reexport::wire_core`"),
    ("bound", TYPE, "where-clauses, as in `bound(T: wire_core::Wire)`"),
    ("transparent", TYPE, ""),
    ("setters", TYPE, ""),
    ("ignore_case", TYPE, ""),
    ("validate", TYPE, "the path of a function, as in `validate = Self::check`"),
    ("schema", TYPE, "a constant `&Schema`, as in `schema = &Schema::Bool`"),
    ("flags", TYPE, "an integer form, as in `flags(u8)`"),
    (
        "oneof",
        &[Place::Type, Place::Field, Place::Encoding, Place::RangedEncoding],
        "the tag's form, as in `oneof(tag = u32)` or `oneof(tag = string)`",
    ),
    ("tag", &[Place::Variant], "a number or a name, as in `tag = 1` or `tag = \"linear\"`"),
    ("other", &[Place::Variant], "`other`, `other(int)` or `other(string)`"),
    ("since", RANGE, "a version, as in `since = 2207`"),
    ("until", RANGE, "a version, as in `until = 2207`"),
    (
        "magic",
        &[Place::Type, Place::Variant, Place::Field],
        "a literal, as in `magic(1u8)`, `magic(b\"RIFF\")` or `magic(\"name\")`",
    ),
    ("case", FIELD, "versions and an encoding, as in `case(until = 2, varuint)`"),
    ("default", FIELD, "an expression, as in `default = 1`"),
    ("skip", FIELD, ""),
    ("when", FIELD, "a condition on earlier fields, as in `when = *kind == 1`"),
    ("count", FIELD, "an expression over earlier fields, as in `count = entry_count`"),
    ("trailing", FIELD, ""),
    ("lossless", FIELD, ""),
    ("varuint", ENCODING, ""),
    ("varint", ENCODING, ""),
    ("le", ENCODING, ""),
    ("be", ENCODING, ""),
    ("as", ENCODING, "an integer form, as in `as = u8`"),
    ("with", ENCODING, "an encoding's type, as in `with = Degrees`"),
    ("optional", ENCODING, ""),
    ("len", ENCODING, "an integer form, as in `len = u16`; a length that isn't written is `count = ..`"),
    ("max", ENCODING, "a constant, as in `max = 64`"),
    ("rest", ENCODING, ""),
    ("sized", ENCODING, "an integer form, as in `sized = varuint`"),
    ("repeat", ENCODING, "a constant, as in `repeat = 2`"),
    ("each", ENCODING, "the items' encoding, as in `each(varuint)`"),
    ("some", ENCODING, "`some`, or the value's encoding, as in `some(varuint)`"),
    ("key", ENCODING, "the keys' encoding, as in `key(varuint)`"),
    ("value", ENCODING, "the values' encoding, as in `value(varuint)`"),
];

/// What other derives call things.
const SYNONYMS: &[(&str, &str)] = &[
    ("big", "be"),
    ("little", "le"),
    ("zigzag", "varint"),
    ("leb128", "varuint"),
    ("option", "optional"),
    ("ignore", "skip"),
    ("if", "when"),
    ("cond", "when"),
    ("id", "tag"),
    ("length", "len"),
    ("fallback", "other"),
];

pub(crate) fn usage(key: &str) -> &'static str {
    KEYS.iter().find(|(name, ..)| *name == key).map_or("a value", |&(.., usage)| usage)
}

/// Whether the key is a mistake without a value, as an unknown one is anyway.
pub(crate) fn needs_value(key: &str) -> bool {
    !usage(key).is_empty() && !matches!(key, "some" | "other")
}

/// Reports a key that `place` doesn't take.
pub(crate) fn reject(key: &Ident, place: Place, errors: &mut Errors) {
    let name = key.to_string();
    let here = || KEYS.iter().filter(|(_, places, _)| places.contains(&place)).map(|&(name, ..)| name);
    let message = if name == "tag" && place != Place::Variant {
        "`tag` by itself goes on a variant; to choose the form of an enum's tag, write `oneof(tag = u32)`"
            .to_owned()
    } else if let Some((_, places, _)) = KEYS.iter().find(|(known, ..)| *known == name) {
        let homes: Vec<_> = places.iter().filter_map(|place| place.home()).collect();
        format!("`{name}` goes on {}, not {}; move it there", homes.join(" or "), place.here())
    } else if INTS.contains(&name.as_str()) {
        format!("`{name}` is a form; say what has it: `as = {name}`, `len = {name}` or `oneof(tag = {name})`")
    } else {
        let synonym =
            SYNONYMS.iter().find(|&&(synonym, key)| synonym == name && here().any(|known| known == key));
        match synonym.map(|&(_, key)| key).or_else(|| closest(&name, here())) {
            Some(meant) => format!("unknown key `{name}`; did you mean `{meant}`?"),
            None => format!(
                "unknown key `{name}`; the keys {} are {}",
                place.here(),
                here().collect::<Vec<_>>().join(", ")
            ),
        }
    };
    errors.on(key, message);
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
