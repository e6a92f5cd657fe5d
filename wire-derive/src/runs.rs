//! Runs of bit fields: which fields share bytes, and how many bits the macro knows them to take.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use crate::attr::{Magic, Range, TagKind};
use crate::model::{Body, Field, Role, Type, Variant};
use crate::tokens::{is_primitive, spelled_argument, text, ungrouped};

/// The runs of neighbouring bit fields.
pub(crate) fn bit_runs<'f, 'a>(fields: &'f [Field<'a>]) -> Vec<Vec<&'f Field<'a>>> {
    let on_wire: Vec<_> = fields.iter().filter(|field| field.attrs.skip.is_none()).collect();
    let groups = on_wire.chunk_by(|a, b| a.attrs.bits_key().is_some() && b.goes_on_in_byte());
    groups.filter(|run| run.iter().all(|field| field.attrs.bits_key().is_some())).map(<[_]>::to_vec).collect()
}

/// What a bit field takes besides its width.
pub(crate) enum Remainder {
    Nothing,
    /// What this type takes after its tag, which the compiler knows.
    Of(TokenStream),
    /// What only the data tells, as in a list.
    Unknown,
}

/// An `Option<u32>`: the bits past whole bytes, if the compiler knows them.
impl ToTokens for Remainder {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Self::Nothing => quote!(_w::Some(0)),
            Self::Of(ty) => quote!(_w::probe::Has::<#ty>::SPARE_BITS),
            Self::Unknown => quote!(_w::None),
        });
    }
}

impl Field<'_> {
    /// Whether it is a bit field that has no `magic` or length in front, which would need whole bytes.
    pub(crate) fn goes_on_in_byte(&self) -> bool {
        let (attrs, keys) = (&self.attrs, self.attrs.inside());
        let has_prefix = match &keys.len {
            Some(len) => len.key == "len",
            None => {
                keys.each.is_some()
                    && attrs.count.is_none()
                    && !matches!(self.value_type(), syn::Type::Array(_))
            }
        };
        attrs.bits_key().is_some() && attrs.magic.is_empty() && !has_prefix
    }

    /// The type that its innermost keys apply to, as far as the spelling tells.
    fn value_type(&self) -> &syn::Type {
        let own = spelled_argument(&self.input.ty, "Option").unwrap_or(&self.input.ty);
        ungrouped(self.attrs.inside().via.as_ref().map_or(own, |via| &via.value.ty))
    }

    pub(crate) fn remainder(&self, ty: &Type<'_>) -> Remainder {
        let value = self.value_type();
        if matches!(self.role, Role::Reserved) || is_primitive(value) {
            Remainder::Nothing
        } else if self.attrs.inside().each.is_some() || ty.is_generic(&value.to_token_stream()) {
            Remainder::Unknown
        } else {
            Remainder::Of(value.to_token_stream())
        }
    }

    /// Whether it has one width, and is there at every version and on no condition.
    pub(crate) fn is_constant_width(&self) -> bool {
        self.attrs.range.key().is_none() && self.attrs.when.is_none() && self.attrs.cases.is_empty()
    }
}

/// Whether only the compiler or the data can tell how long a run is.
pub(crate) fn is_open(ty: &Type<'_>, run: &[&Field<'_>]) -> bool {
    run.iter().any(|field| !matches!(field.remainder(ty), Remainder::Nothing))
}

/// Bits that a run has at some versions and on some condition. A `case` adds what it differs by, modulo 8.
pub(crate) struct Width<'f> {
    pub(crate) bits: u32,
    pub(crate) remainder: Remainder,
    pub(crate) range: &'f Range,
    /// That of the field, which a `case` may reach beyond.
    pub(crate) within: &'f Range,
}

/// The widths of a run, for each `when` that its fields have. Each of those lists must add up to whole bytes.
pub(crate) fn widths<'f>(ty: &Type<'_>, run: &[&'f Field<'_>]) -> BTreeMap<Option<String>, Vec<Width<'f>>> {
    let mut widths = BTreeMap::<_, Vec<_>>::new();
    for field in run {
        let (own, within) = (field.attrs.inside().width(), &field.attrs.range);
        let list = widths.entry(field.attrs.when.as_ref().map(|when| text(&when.value))).or_default();
        list.push(Width { bits: own, remainder: field.remainder(ty), range: within, within });
        for (range, encoding) in field.attrs.cases.iter().map(|case| &case.value) {
            let bits = encoding.inside().width();
            list.push(Width { bits: (64 + bits - own) % 8, remainder: Remainder::Nothing, range, within });
        }
    }
    widths
}

/// The run that a struct or a variant with no size starts with, if it does.
fn first_run<'f, 'a>(magic: &[Magic], fields: &'f [Field<'a>]) -> Option<Vec<&'f Field<'a>>> {
    let first = fields.iter().find(|field| field.attrs.skip.is_none())?;
    bit_runs(fields).into_iter().next().filter(|_| magic.is_empty() && first.goes_on_in_byte())
}

impl<'a> Type<'a> {
    /// Whether its bit fields go on in the run that the type itself lies in.
    pub(crate) fn shares_bits(&self) -> bool {
        let has_tag = self.has_tags(TagKind::Number) && !self.attrs.is_in_turn();
        self.attrs.bits.is_some()
            || has_tag && self.variants().iter().any(|it| self.run_after_tag(it).is_some())
    }

    fn is_sized(&self, variant: &Variant<'_>) -> bool {
        self.attrs.sized.is_some() || variant.attrs.sized.is_some()
    }

    fn run_after_tag<'f>(&self, variant: &'f Variant<'a>) -> Option<Vec<&'f Field<'a>>> {
        first_run(&variant.attrs.magic, variant.payload()).filter(|_| !self.is_sized(variant))
    }

    /// Whether the variants all leave the same number of bits over after their tags, so that one width of tag suits all.
    fn variants_agree(&self) -> bool {
        let spare = |variant| {
            let widths = self.run_after_tag(variant).into_iter().flatten();
            let widths = widths.map(|field| field.is_constant_width().then(|| field.attrs.inside().width()));
            widths.sum::<Option<u32>>().map(|bits| bits % 8)
        };
        let spares: Vec<_> = self.variants().iter().map(spare).collect();
        spares.iter().all(|spare| spare.is_some() && Some(spare) == spares.first())
    }

    /// The runs that must fill whole bytes by themselves. The others share a byte with what lies around the type.
    pub(crate) fn closed_runs(&self) -> Vec<Vec<&Field<'a>>> {
        let has_bits = self.attrs.bits.is_some();
        let may_share_first = has_bits || self.shares_bits() && self.variants_agree();
        let own = if let Body::Struct(fields) = &self.body { Some(fields) } else { None };
        let own = own.map(|fields| (fields.as_slice(), first_run(&self.attrs.magic, fields), false));
        let variants =
            self.variants().iter().map(|it| (it.payload(), self.run_after_tag(it), self.is_sized(it)));
        let mut closed = Vec::new();
        for (fields, first, is_sized) in own.into_iter().chain(variants) {
            let mut runs = bit_runs(fields);
            let last = fields.iter().rfind(|field| field.attrs.skip.is_none());
            if has_bits && !is_sized && last.is_some_and(|last| last.attrs.bits_key().is_some()) {
                runs.pop();
            }
            closed.extend(runs.into_iter().skip(usize::from(may_share_first && first.is_some())));
        }
        closed
    }
}
