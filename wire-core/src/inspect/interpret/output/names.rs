//! Writes enums and flags, which a value gives by name or by number.

use alloc::string::{String, ToString};
use alloc::{format, vec};

use super::guesses::About;
use super::{Output, Result, literal, no_default, not_in_version};
use crate::inspect::interpret::layout::{
    Body, VARUINT, is_in_bits, json_name, known_variant, named_variant, other_variant, ranged_variant,
};
use crate::inspect::value::{HEX, Value, ValueError};
use crate::read::trace::Note;
use crate::schema::{Enum, Flags, Length, Literal, TagForm, Variant};
use crate::{ErrorKind, Version};

impl Output {
    pub(super) fn enumeration(&mut self, form: TagForm, ty: &'static Enum, value: Option<&Value>) -> Result {
        let version = self.version();
        let Some(value) = value else { return self.default_variant(form, ty) };
        self.is_in_run |= is_in_bits(form);
        let key;
        let (tag, fields) = match (value, value.as_entry()) {
            (Value::List(pair), _) => match pair.as_slice() {
                [tag, fields] => (tag, Some(fields)),
                _ => return Err(ValueError::expected(format_args!("a variant of {}", ty.name), value)),
            },
            (_, Some((name, fields))) if name != HEX => {
                key = Value::Text(name.to_string().into());
                (&key, Some(fields))
            }
            (Value::Map(_), None) => return Err(ValueError::expected("an object with just one key", value)),
            _ => (value, None),
        };
        let variant = match form {
            TagForm::Int(_) | TagForm::Given | TagForm::InTurn => {
                let (variant, tag) = by_number_or_name(ty, form, version, tag)?;
                self.found.tag.get_or_insert(tag);
                match form {
                    TagForm::Int(number) => self.number(number, tag)?,
                    TagForm::InTurn => _ = self.guesses.push(self.bytes.len(), About::Turn(ty, tag))?,
                    _ => _ = self.guesses.claim(self.bytes.len(), Note::Tag(tag))?,
                }
                variant
            }
            TagForm::Name => {
                let name = tag.to_utf8()?;
                self.string(Length::Prefix(VARUINT), Some(&name))?;
                let variant = named_variant(ty, version, &name).or_else(|| other_variant(ty, form));
                variant.ok_or_else(|| unknown_name(ty, form, version, &String::from_utf8_lossy(&name)))?
            }
        };
        let written = self.body(Body::of_variant(ty, variant), fields, None);
        written.map_err(|error| error.within(json_name(variant, form, version)))
    }

    /// Writes the enum's `Default`, or else its first variant.
    fn default_variant(&mut self, form: TagForm, ty: &'static Enum) -> Result {
        let version = self.version();
        let default = self.default_of((core::ptr::from_ref(ty).addr(), ty.default));
        let (name, fields) = match (default.as_deref(), default.as_deref().and_then(Value::as_entry)) {
            (Some(Value::Text(name)), _) => (Some(name.as_ref()), None),
            (_, Some((name, fields))) => (Some(name), Some(fields)),
            (Some(unknown), None) => return self.enumeration(form, ty, Some(unknown)),
            (None, _) => (None, None),
        };
        // The default was made under the enum's own tag, which may be of the other form.
        let mut usable =
            ty.variants.iter().filter(|variant| name.is_none_or(|name| is_called(variant, name)));
        let tag = usable.find_map(|variant| variant.tag(form, version)).map(literal);
        let tag = tag.or_else(|| default.as_deref().cloned()).ok_or_else(|| no_default(ty.name))?;
        let value = if let Some(fields) = fields { Value::List(vec![tag, fields.clone()]) } else { tag };
        self.enumeration(form, ty, Some(&value))
    }
}

fn is_called(variant: &Variant, name: &str) -> bool {
    variant.name == name
        || variant.tags.iter().any(|(tag, _)| matches!(tag, Literal::Name(tag) if *tag == name))
}

fn by_number_or_name(
    ty: &'static Enum,
    form: TagForm,
    version: Option<Version>,
    tag: &Value,
) -> Result<(&'static Variant, i128)> {
    let number = match (tag, tag.to_int()) {
        (_, Ok(number)) => number,
        (Value::Text(name), _) => {
            let variant = ty.variants.iter().find(|variant| variant.name == name);
            let variant = variant.or_else(|| ty.variants.iter().find(|variant| is_called(variant, name)));
            return match variant.map(|variant| (variant, variant.tag(form, version))) {
                Some((variant, Some(Literal::Int(number)))) => Ok((variant, number)),
                _ => Err(unknown_name(ty, form, version, name)),
            };
        }
        _ => return Err(ValueError::expected(format_args!("a name or a number of {}", ty.name), tag)),
    };
    let known = known_variant(ty, version, |tag| tag == Literal::Int(number));
    let variant = known.or_else(|| ranged_variant(ty, version, number)).or_else(|| other_variant(ty, form));
    let unknown =
        || ValueError::new(ErrorKind::UnknownValue, format_args!("unknown {} tag {number}", ty.name));
    Ok((variant.ok_or_else(unknown)?, number))
}

fn unknown_name(ty: &Enum, form: TagForm, version: Option<Version>, name: &str) -> ValueError {
    let exists = |variant: &&Variant, version| variant.tag(form, version).is_some();
    match ty.variants.iter().find(|variant| is_called(variant, name) && exists(variant, None)) {
        Some(variant) if !exists(&variant, version) => not_in_version(
            &format!("value `{name}`"),
            version,
            variant.tags.iter().map(|&(_, versions)| versions),
        ),
        _ => {
            let variants = ty.variants.iter().filter(|variant| exists(variant, version));
            ValueError::unknown(ty.name, name, variants.map(|variant| json_name(variant, form, version)))
        }
    }
}

pub(super) fn flag_bits(ty: &Flags, value: &Value) -> Result<i128> {
    let bits = |flag: &Value| match (flag, flag.to_int()) {
        (Value::Text(name), Err(_)) => match ty.flags().find(|(known, _)| known == name) {
            Some((_, bits)) => Ok(bits),
            None => Err(ValueError::unknown("flag", name, ty.flags().map(|(name, _)| name))),
        },
        (_, number) => number,
    };
    let Value::List(flags) = value else { return bits(value) };
    let mut flags = flags.iter().enumerate();
    flags.try_fold(0, |all, (index, flag)| Ok(all | bits(flag).map_err(|error| error.within_item(index))?))
}
