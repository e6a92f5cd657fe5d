//! The words for each wire form. Forms with the same bytes and the same values get the same words.

use alloc::format;
use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;

use super::snapshot::{Term, is_plain, quoted, spelled};
use crate::Version;
use crate::schema::{
    Digits, Enum, Field, Flags, Length, Literal, Magic, Number, NumberForm, Offset, Presence, Schema,
    Sentinel, Source, Struct, TagForm, Target, TextForm, Variant,
};
use crate::write::targets::Origin;

/// The word of a field that the input may end before.
pub(super) const TRAILING: &str = "trailing";
/// The word of a variant that takes unknown tags.
pub(super) const OTHER: &str = "other";
/// The word of a variant whose name is read in any letter case.
pub(super) const IGNORE_CASE: &str = "ignore_case";
/// The word of a variant that has no tag, and is tried in turn.
pub(super) const IN_TURN: &str = "in_turn";
/// The word of a value that takes no bytes.
const NOTHING: &str = "nothing";

/// A type that has lines of its own in a snapshot.
#[derive(Clone, Copy)]
pub(super) enum Named {
    Struct(&'static Struct),
    Enum(&'static Enum, Choice),
    Flags(&'static Flags),
}

/// What chooses a variant. An enum has other tags for each.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Choice {
    Number,
    Name,
    Turn,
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
            let (tag, choice) = tag_form(tag);
            Term::new("oneof", [tag, refer(Named::Enum(ty, choice))])
        }
        Schema::Target(place, value) => target(place, form(value, refer)),
        Schema::Lazy(value) => Term::new("lazy", [form(value, refer)]),
        Schema::Gap(step) => Term::setting("gap", step),
        Schema::Text(TextForm::Utf16, units) => Term::new("utf16", [form(units, refer)]),
        Schema::Text(TextForm::Digits(it), text) => digits(it, form(text, refer)),
        Schema::InRun(value) => Term::new("in_run", [form(value, refer)]),
    }
}

fn target(target: &Target, value: Term) -> Term {
    let (word, source, detail) = match target.offset {
        Offset::Given { is_computed, null } => {
            let source = Term::word(if is_computed { "computed" } else { "kept" });
            ("at", source, null.map(|null| Term::setting("none", null)))
        }
        Offset::Pointer { form, is_relative } => {
            ("pointer", number(form), is_relative.then(|| Term::word("relative")))
        }
    };
    let step = (target.align > 1).then(|| Term::setting("step", target.align));
    Term::new(word, [Some(source), detail, step, Some(value)].into_iter().flatten())
}

fn digits(digits: Digits, text: Term) -> Term {
    let integer = number(Number { form: NumberForm::LittleEndian, ..digits.range });
    let upper = digits.is_upper.then(|| Term::word("upper"));
    let width = (digits.width > 0).then(|| Term::setting("width", digits.width));
    let parts = [Some(integer), Some(Term::setting("radix", digits.radix)), upper, width, Some(text)];
    Term::new("digits", parts.into_iter().flatten())
}

/// What a type with `origin` says of its whole value.
pub(super) fn origin(origin: Origin) -> Vec<Term> {
    let fields = Term::word(if origin.find_last.is_some() { "fields_last" } else { "fields_first" });
    let rest = origin.takes_rest.then(|| Term::word("rest"));
    let step = (origin.align > 1).then(|| Term::setting("step", origin.align));
    [Some(fields), rest, step].into_iter().flatten().collect()
}

/// Whether a form puts its value at an offset.
pub(super) fn is_target(form: &Term) -> bool {
    matches!(form.word.as_str(), "at" | "pointer") && form.parts.len() > 1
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
        Length::Until => Term::word("condition"),
    }
}

fn tag_form(form: TagForm) -> (Term, Choice) {
    match form {
        TagForm::Int(tag) => (number(tag), Choice::Number),
        TagForm::Name => (Term::word("name"), Choice::Name),
        TagForm::Given => (Term::word("given"), Choice::Number),
        TagForm::InTurn => (Term::word(IN_TURN), Choice::Turn),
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
        NumberForm::BitsLowByteFirst => format!("{letter}{bits}_high_bits_le"),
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
        Source::Reserved => Term::word("reserved"),
    });
    let trailing = field.is_trailing.then(|| Term::word(TRAILING));
    let expressions = field.expressions_at(Some(version)).map(|(key, code)| expression(key, code));
    let keys = [condition, source, trailing].into_iter().flatten();
    [form].into_iter().chain(expressions).chain(keys).chain(bounds(field, version)).collect()
}

fn expression(key: &str, code: &str) -> Term {
    // In a snapshot, `until` is the end of a line's versions.
    let word = if key == "until" { "last_item" } else { key };
    Term::code(&word.replace(|char| !is_plain(char), "_"), code)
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
pub(super) fn tags(ty: &Enum, variant: &Variant, choice: Choice, version: Version) -> Vec<Term> {
    let is_by_name = choice == Choice::Name;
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
    if choice == Choice::Turn && !terms.is_empty() {
        terms.push(Term::word(IN_TURN));
    }
    let is_other = if is_by_name { variant.other_names } else { variant.other_numbers };
    terms.extend(is_other.then(|| Term::word(OTHER)));
    terms
}
