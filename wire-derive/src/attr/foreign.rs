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
        "write `be` or `le`, or `big_if = ..` for an order from the data; on a type, add `cascade` to hand \
         it to nested types",
    ),
    (
        &["is_big", "is_little"],
        "write `big_if = CONDITION`, on the type or on a field; for `is_little`, negate the condition",
    ),
    (
        &["bit_order"],
        "bit fields start at the high bit, unless the type has `lsb_first`; one of over 8 bits is \
         little-endian with that key or with its own `le`, and otherwise big-endian",
    ),
    (
        &["bytes"],
        "give the width as a form, as in `as = u24` for 3 bytes or `as = u48` for 6, which follows the \
         type's byte order",
    ),
    (
        &["ctx", "import", "import_raw", "args", "args_raw"],
        "write `context(name: Type)` on the type that needs it, and `pass(value)` on the field that holds that",
    ),
    (&["ctx_default"], "give each value of the context its default, as in `context(width: u8 = 1)`"),
    (&["id_type", "type", "repr"], "write `oneof(tag = u8)` on the enum"),
    (&["id_endian"], "give the tag's form an order, as in `oneof(tag = u16be)`"),
    (
        &["id"],
        "write `tag = ..` on a variant; for a tag from an earlier field, `oneof(from = *kind)` on the field",
    ),
    (
        &["id_pat"],
        "write the pattern as a tag, as in `tag = 1 | 4..=9`, or `other` for any unknown tag; the first \
         field keeps it",
    ),
    (&["pre_assert"], "write `when = ..` on the variant, and `oneof(in_turn)` on the enum"),
    (
        &["map", "try_map"],
        "write `via(TYPE, read = .., write = ..)`, with `try_read` or `try_write` if one can fail",
    ),
    (&["parse_with", "write_with", "reader", "writer"], "write `with(read = .., write = ..)`"),
    (
        &["map_stream"],
        "to confine a field to a size, write `size = ..`, which it must fill; to change its bytes, write \
         `via(Vec<u8>, read = .., write = ..)`",
    ),
    (
        &["stream"],
        "for a sum of the bytes, write `checksum(with = ..)`; the functions of `with(..)` get the reader and the writer",
    ),
    (
        &["assert"],
        "write `rule = ..` or `range = ..` on the field, or `validate = PATH` on the type; each holds in \
         both directions",
    ),
    (&["assert_eq"], "write `rule = *field == VALUE`, or the constant as `magic(..)` in place of the field"),
    (
        &["calc", "try_calc"],
        "for a field that is on the wire, write `computed = ..`, which the decoder also checks; for one \
         that isn't, as with `br(calc)`, write `skip, default = ..`",
    ),
    (
        &["update"],
        "write `computed = ..` on the field, which the decoder also checks; for a count right before its \
         list, write `len = u8` or the like on the list",
    ),
    (&["temp_value"], "remove the field, and write `temp(name: Type = VALUE)` on the next one"),
    (&["read_all"], "write `rest`"),
    (&["bytes_read"], "write `size = .., rest`"),
    (&["bits_read"], "give the size in bytes, as in `size = bits / 8, rest`"),
    (&["pad_size_to"], "write `pad_to = N`; a longer value is then an error"),
    (
        &["align_before", "align_after"],
        "write `align(N, origin)` or `align(N, origin, after)`, or `align = N` to count from the start of the struct",
    ),
    (
        &["pad_before", "pad_after", "pad_bytes_before", "pad_bytes_after"],
        "write `reserved = N` or `reserved(N, after)`",
    ),
    (&["pad_bits_before", "pad_bits_after"], "write `reserved(bits = N)` or `reserved(bits = N, after)`"),
    (
        &["try"],
        "write `trailing, some` for a field that the input may end before, but one that is cut short or \
         malformed is then an error; to go back and carry on, hold it in an enum with `oneof(in_turn)`",
    ),
    (
        &["seek_from_current"],
        "to pass over a constant number of bytes, write `reserved = N`; otherwise write `at = OFFSET`",
    ),
    (&["seek_from_end"], "write `origin(last = ..)` on a struct, with a function that finds its fields"),
    (
        &["seek_before", "seek_from_start", "seek_rewind", "restore_position", "offset"],
        "write `at = OFFSET` or `pointer = u32`; the next field follows the one before this, and not the target",
    ),
];

pub(super) fn advice(key: &str) -> Option<&'static str> {
    ADVICE.iter().find(|(keys, _)| keys.contains(&key)).map(|&(_, advice)| advice)
}
