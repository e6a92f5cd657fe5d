//! What other derives call things, so that someone who types one of their keys is told ours.

/// Words that mean the same as one of our keys.
pub(super) const SYNONYMS: &[(&str, &str)] = &[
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

/// Keys of binrw and deku, and what to write here.
const ADVICE: &[(&[&str], &str)] = &[
    (
        &["endian", "big", "little"],
        "write `be` or `le`, on the type or on a field; for an order from the data, `big_if = ..`",
    ),
    (&["is_big", "is_little"], "write `big_if = CONDITION`, on the type or on a field"),
    (&["bit_order"], "bit fields start at the high bit, unless the type has `lsb_first`"),
    (&["bytes"], "give the width as a form, as in `as = u24`, or in bits, as in `bits = 24`"),
    (
        &["ctx", "ctx_default", "import", "import_raw", "args", "args_raw"],
        "write `context(name: Type)` on the type that needs it, and `pass(value)` on the field that holds that",
    ),
    (&["id_type", "type", "repr"], "write `oneof(tag = u8)` on the enum"),
    (
        &["id"],
        "write `tag = ..` on a variant; for a tag from an earlier field, `oneof(from = *kind)` on the field",
    ),
    (
        &["id_pat"],
        "write a range, as in `tag = 2..=9`, or `other` for any unknown tag; the first field keeps it",
    ),
    (
        &["pre_assert"],
        "give each variant a `tag`, and write `oneof(from = *kind)` on the field that holds the enum",
    ),
    (&["map", "try_map"], "write `via = TYPE`, which converts with `From` or `TryFrom`"),
    (
        &["parse_with", "write_with", "reader", "writer", "map_stream"],
        "write an encoding, and name it with `with = ..`",
    ),
    (
        &["assert"],
        "write `validate = PATH` on the type; for a bound that `check` reports, `range = ..` or `rule = ..` on the field",
    ),
    (&["assert_eq"], "write the constant as `magic(..)`, in place of the field"),
    (&["calc", "try_calc", "update", "temp", "temp_value"], "write `computed = ..` on the field"),
    (&["read_all"], "write `rest`"),
    (&["bytes_read"], "write `size = .., rest`"),
    (&["pad_size_to"], "write `pad_to = N`"),
    (
        &["align_before", "align_after"],
        "write `align = N` on the field that must be aligned, or on the struct for its end",
    ),
    (
        &["pad_before", "pad_after", "pad_bytes_before", "pad_bytes_after"],
        "write `pad_to = N` or `align = N`; for reserved bytes, `magic(..)` or a field of `[u8; N]`",
    ),
    (&["pad_bits_before", "pad_bits_after"], "give the reserved bits a field of their own, with `bits = N`"),
    (
        &["try"],
        "write `trailing, some` for a field that the input may end before; to try a form, see `Reader::attempt`",
    ),
    (
        &[
            "seek_before",
            "seek_from_start",
            "seek_from_current",
            "seek_from_end",
            "seek_rewind",
            "restore_position",
            "offset",
        ],
        "no key seeks; an encoding named by `with = ..` can, with `Reader::read_at`",
    ),
];

pub(super) fn advice(key: &str) -> Option<&'static str> {
    ADVICE.iter().find(|(keys, _)| keys.contains(&key)).map(|&(_, advice)| advice)
}
