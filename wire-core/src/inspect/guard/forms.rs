//! The words for each wire form. Forms with the same bytes and the same values get the same words.

use alloc::format;
use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;

use super::snapshot::{Term, quoted, spelled};
use crate::Version;
use crate::schema::{
    Enum, Field, Flags, Length, Literal, Magic, Number, NumberForm, Presence, Schema, Sentinel, Source,
    Struct, TagForm, Variant,
};

/// The word of a field that the input may end before.
pub(super) const TRAILING: &str = "trailing";
/// The word of a variant that takes unknown tags.
pub(super) const OTHER: &str = "other";
/// The word of a variant whose name is read in any letter case.
pub(super) const IGNORE_CASE: &str = "ignore_case";
/// The word of a value that takes no bytes.
const NOTHING: &str = "nothing";

/// A type that has lines of its own in a snapshot.
#[derive(Clone, Copy)]
pub(super) enum Named {
    Struct(&'static Struct),
    /// An enum has other tags where it is written by name.
    Enum {
        ty: &'static Enum,
        is_by_name: bool,
    },
    Flags(&'static Flags),
}

/// Gives the term that refers to a type.
pub(super) type Refer<'a> = &'a mut dyn FnMut(Named) -> Term;

pub(super) fn form(schema: &Schema, refer: Refer<'_>) -> Term {
    match *schema {
        Schema::Bool => Term::word("bool"),
        Schema::BoolAs(it) if number(it) == number(Number::BYTE) => Term::word("bool"),
        Schema::BoolAs(it) => Term::new("bool", [number(it)]),
        Schema::Int(it) => number(it),
        Schema::Float(it) => Term::word(number(it).word.replacen(['u', 'i'], "f", 1)),
        Schema::String(len) => Term::new("string", [length(len)]),
        Schema::Bytes(len) => Term::new("list", [length(len), number(Number::BYTE)]),
        Schema::List(len, item) => Term::new("list", [length(len), form(item, refer)]),
        Schema::Optional(value) => Term::new("optional", [form(value, refer)]),
        Schema::Tuple([]) => Term::word(NOTHING),
        Schema::Tuple(items) => Term::new("tuple", items.iter().map(|item| form(item, refer))),
        Schema::Sized(size, value) => Term::new("sized", [number(size), form(value, refer)]),
        Schema::GivenSize(value) => Term::new("sized", [Term::word("given"), form(value, refer)]),
        Schema::Repeated(times, value) => Term::new("repeat", [Term::word(times), form(value, refer)]),
        Schema::Nullable(null, value) => Term::new("null", [sentinel(null), form(value, refer)]),
        Schema::Padded(size, value) => Term::new("pad_to", [Term::word(size), form(value, refer)]),
        Schema::Aligned(step, value) => Term::new("align", [Term::word(step), form(value, refer)]),
        Schema::EitherOrder(big, little) => Term::new("big_if", [form(big, refer), form(little, refer)]),
        Schema::Custom(custom) => Term::setting("custom", quoted(custom.name.as_bytes())),
        Schema::Struct(ty) => refer(Named::Struct(ty)),
        Schema::Flags(it, ty) => Term::new("flags", [number(it), refer(Named::Flags(ty))]),
        Schema::Enum(tag, ty) => {
            Term::new("oneof", [tag_form(tag), refer(Named::Enum { ty, is_by_name: tag == TagForm::Name })])
        }
    }
}

/// Whether the input ends after the last part of a form, given whether it ends after the form.
pub(super) fn ends_input(form: &Term, is_last: bool) -> bool {
    match form.word.as_str() {
        "sized" => true,
        "optional" | "null" | "tuple" | "align" | "big_if" | "oneof" => is_last,
        _ => false,
    }
}

/// Whether a form's parts are alternatives, so that each of them is the last.
pub(super) fn is_choice(form: &Term) -> bool {
    form.word == "big_if"
}

/// Whether a form's bytes depend on where its struct starts, so that a struct around it changes them.
pub(super) fn depends_on_struct(form: &Term) -> bool {
    form.word == "align"
}

fn length(length: Length) -> Term {
    match length {
        Length::Prefix(prefix) => number(prefix),
        Length::Fixed(len) => Term::word(len),
        Length::FixedPrefix(prefix, len) => Term::new("exactly", [Term::word(len), number(prefix)]),
        Length::Rest => Term::word("rest"),
        Length::Given => Term::word("given"),
        Length::Terminated(end) => Term::new("terminator", [sentinel(end)]),
    }
}

fn tag_form(form: TagForm) -> Term {
    match form {
        TagForm::Int(tag) => number(tag),
        TagForm::Name => Term::word("name"),
        TagForm::Given => Term::word("given"),
    }
}

pub(super) fn number(number: Number) -> Term {
    let bits = number.bits;
    let letter = if number.signed { 'i' } else { 'u' };
    let word = match number.form {
        NumberForm::BigEndian | NumberForm::Bytes if bits > 8 => format!("{letter}{bits}be"),
        NumberForm::LittleEndian | NumberForm::BigEndian | NumberForm::Bytes => format!("{letter}{bits}"),
        NumberForm::Variable if number.signed => format!("varint{bits}"),
        NumberForm::Variable => format!("varuint{bits}"),
        NumberForm::TwosComplement => format!("varuint{bits}_signed"),
        NumberForm::HighBitsFirst => format!("{letter}{bits}_high_bits"),
        NumberForm::LowBitsFirst => format!("{letter}{bits}_low_bits"),
        NumberForm::Custom => "custom".into(),
    };
    let rules = number.rules();
    let codec = rules.codec.map(|codec| Term::word(spelled(last_segment((codec.type_name)()))));
    let plus = (rules.plus != 0).then(|| Term::setting("plus", rules.plus));
    let max = (rules.max != usize::MAX).then(|| Term::setting("max", rules.max));
    Term::new(word, [codec, plus, max].into_iter().flatten())
}

/// The name of a type without its module, which can move, and its arguments, which compilers print as they like.
fn last_segment(path: &str) -> &str {
    path.split('<').next().and_then(|path| path.rsplit(':').next()).unwrap_or(path)
}

fn sentinel(sentinel: Sentinel) -> Term {
    Term::word(quoted(sentinel.bytes()))
}

fn literal(literal: Literal) -> Term {
    match literal {
        Literal::Int(number) => Term::word(number),
        Literal::Name(name) => Term::word(quoted(name.as_bytes())),
        Literal::Bytes(bytes) => Term::word(quoted(bytes)),
    }
}

pub(super) fn magic(magic: &Magic, refer: Refer<'_>) -> Vec<Term> {
    vec![literal(magic.value), form(magic.schema, refer)]
}

/// A field's form, and then all else that decides how it is read. A field that never takes a byte has no terms.
pub(super) fn field(field: &Field, version: Version, refer: Refer<'_>) -> Vec<Term> {
    let form = form(field.schema(Some(version)), refer);
    if form.word == NOTHING && field.rule.is_none() {
        return Vec::new();
    }
    let condition = match field.presence {
        Presence::When(condition) => Some(Term::code("when", condition)),
        Presence::Always | Presence::Trailing => None,
    };
    let source = field.source.map(|source| match *source {
        Source::Computed(code, _) => Term::code("computed", code),
        Source::Checksum(words) => Term::code("checksum", words),
    });
    let trailing = field.is_trailing.then(|| Term::word(TRAILING));
    [Some(form), condition, source, trailing].into_iter().flatten().chain(bounds(field, version)).collect()
}

fn bounds(field: &Field, version: Version) -> impl Iterator<Item = Term> {
    let case = field.case(Some(version));
    let max = case.max.map(|max| Term::setting("max", max));
    let ranges = case.ranges.iter().map(|(path, range)| {
        Term::new("range", path.split_whitespace().map(Term::word).chain([Term::word(range)]))
    });
    max.into_iter().chain(ranges).chain(field.rule.map(|rule| Term::code("rule", rule)))
}

/// What a variant is read from at a version. It has no terms if that version lacks it.
pub(super) fn tags(ty: &Enum, variant: &Variant, is_by_name: bool, version: Version) -> Vec<Term> {
    let tags = variant.tags.iter().filter(|(tag, versions)| {
        matches!(tag, Literal::Name(_)) == is_by_name && versions.contains(version)
    });
    let mut terms: Vec<Term> = tags.map(|&(tag, _)| literal(tag)).collect();
    for range in variant.tag_ranges(Some(version)).filter(|_| !is_by_name) {
        let (first, last) = range.into_inner();
        terms.push(Term::word(if first == last { first.to_string() } else { format!("{first}..={last}") }));
    }
    if is_by_name && ty.ignore_case && !terms.is_empty() {
        terms.push(Term::word(IGNORE_CASE));
    }
    let is_other = if is_by_name { variant.other_names } else { variant.other_numbers };
    terms.extend(is_other.then(|| Term::word(OTHER)));
    terms
}
