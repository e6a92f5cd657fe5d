//! Keys that put a field on the wire which the Rust type doesn't have: `temp`, `reserved` and `align(.., origin)`.

use proc_macro2::Ident;
use syn::parse::ParseStream;
use syn::{Token, Type};

use super::container::Parameter;
use super::encoding::Leaf;
use super::field::FieldAttrs;
use super::item::{Item, Keyed};
use super::values::{check_positive, positive};
use crate::errors::Errors;

pub(crate) struct Extra {
    pub(crate) key: Ident,
    /// The name and the type of a `temp`. Any other is zeros.
    pub(crate) temp: Option<(Ident, Type)>,
    /// Whether it follows the field that it is written on.
    pub(crate) is_after: bool,
    pub(crate) attrs: FieldAttrs,
}

impl Extra {
    pub(super) fn parse(item: &Item, errors: &mut Errors) -> Option<Self> {
        let attrs = FieldAttrs { keys: vec![item.key.clone()], ..FieldAttrs::default() };
        let mut extra = Self { key: item.key.clone(), temp: None, is_after: false, attrs };
        let is_sound = errors.none_in(|errors| {
            let parts = match item.name().as_str() {
                "temp" => extra.begin_temp(item, errors),
                "align" => extra.begin_gap(item, errors),
                _ => extra.begin_reserved(item, errors),
            };
            for part in parts.iter().flatten() {
                extra.accept(item, part, errors);
            }
            extra.attrs.finish(errors);
        });
        extra.attrs.is_sound = is_sound;
        (is_sound || extra.temp.is_some()).then_some(extra)
    }

    fn keyed<T>(&self, value: T) -> Option<Keyed<T>> {
        Some(Keyed { key: self.key.clone(), value })
    }

    // Each of these three takes what is particular to its key, and returns the other parts.

    fn begin_temp(&mut self, item: &Item, errors: &mut Errors) -> Option<Vec<Item>> {
        let (Parameter { name, ty, default: value }, parts) =
            item.value_and_parts(Parameter::parse, errors)?;
        self.temp = Some((name, ty));
        self.attrs.computed = value.and_then(|value| self.keyed(value));
        Some(parts)
    }

    fn begin_gap(&mut self, item: &Item, errors: &mut Errors) -> Option<Vec<Item>> {
        let (align, mut parts) = item.value_and_parts(|input| input.parse(), errors)?;
        check_positive(item, &align, errors);
        if parts.extract_if(.., |part| part.key == "origin" && part.is_bare()).count() != 1 {
            item.misused(&item.key, errors);
        }
        self.attrs.encoding.leaf = self.keyed(Leaf::Gap(Box::new(align)));
        Some(parts)
    }

    fn begin_reserved(&mut self, item: &Item, errors: &mut Errors) -> Option<Vec<Item>> {
        if !item.is_list() {
            self.attrs.encoding.pad_to = self.keyed(positive(item, errors)?);
            return None;
        }
        let bytes = |input: ParseStream<'_>| (!input.peek2(Token![=])).then(|| input.parse()).transpose();
        let (bytes, parts) = item.value_and_parts(bytes, errors)?;
        if bytes.is_some() == parts.iter().any(|part| part.key == "bits" && !part.is_bare()) {
            item.misused(&item.key, errors);
            return None;
        }
        if let Some(bytes) = bytes {
            check_positive(item, &bytes, errors);
            self.attrs.encoding.pad_to = self.keyed(bytes);
        }
        Some(parts)
    }

    fn accept(&mut self, item: &Item, part: &Item, errors: &mut Errors) {
        match part.name().as_str() {
            "after" => self.is_after = part.flag(errors).is_some(),
            "since" | "until" | "when" => self.attrs.accept(part, errors),
            "bits" if item.key == "reserved" && !part.is_bare() => self.attrs.accept(part, errors),
            _ if self.temp.is_none() => item.misused(&part.key, errors),
            name if Self::is_meant(part) || matches!(name, "skip" | "visit" | "trailing" | "lossless") => {
                errors
                    .on(&part.key, format!("`{name}` needs a field of the Rust type; move it out of `temp`"));
            }
            _ => self.attrs.accept(part, errors),
        }
    }

    pub(super) fn is_meant(item: &Item) -> bool {
        item.key == "temp" || item.key == "reserved" || item.key == "align" && item.is_list()
    }
}
