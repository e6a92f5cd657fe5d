//! Emits the encoder.

use proc_macro2::TokenStream;
use quote::quote;

use super::{presence, unwrapped};
use crate::attr::TagKind;
use crate::lower::{
    Arm, Body, Case, Codec, Constant, Derived, Duty, Expression, Field, Origin, Other, Shape, Slot, Step,
    Tag, TagRange, flattened,
};

/// The items of the impl of `Encode` or `EncodeWith`.
pub(super) fn items(codec: &Codec<'_>) -> TokenStream {
    let name = &codec.ty.name;
    let body = match &codec.shape {
        Shape::Flags { form, set } => {
            quote!(_w::write::flags::<#form, #set>(self, _w::Args::NONE, __writer, #name))
        }
        Shape::Struct(body) => {
            let (prelude, reserve, pattern, steps) =
                (prelude(codec), reserve(body), body.with_locals(), write_steps(&body.steps));
            quote!(#prelude #reserve let #pattern = self; #steps _w::Ok(()))
        }
        Shape::Enum { encoding, args, .. } => {
            let args = args.to_encode(|expression| value_of(expression, name));
            quote!(<#encoding as _w::EncodeAs<Self>>::__encode_part(self, #args, __writer, __end))
        }
    };
    let part = method(codec, &quote!(__encode_part), codec.context.is_some(), &body);
    let (whole, call) = match &codec.context {
        Some(context) => (
            quote!(encode_with(&self, __context: #context, __writer: &mut _w::Writer<'_>)),
            quote!(_w::encode_whole(self, __context, __writer)),
        ),
        None => {
            (quote!(encode(&self, __writer: &mut _w::Writer<'_>)), quote!(_w::write::whole(self, __writer)))
        }
    };
    quote! {
        #[inline]
        fn #whole -> _w::Result<()> { #call }
        #part
    }
}

/// The method that writes an enum or flags under one kind of tag.
pub(super) fn tagged(codec: &Codec<'_>, kind: TagKind) -> TokenStream {
    let (name, numbered) = (&codec.ty.name, quote!(encode_numbered<__I: _w::TagCodec>));
    let (method_name, body) = match (&codec.shape, kind) {
        (Shape::Flags { set, .. }, _) => {
            (numbered, quote!(_w::write::flags::<__I, #set>(self, __args, __writer, #name)))
        }
        (_, TagKind::Number) => (numbered, write_enum(codec, kind)),
        (_, TagKind::Name) => (quote!(encode_named), write_enum(codec, kind)),
    };
    method(codec, &method_name, true, &body)
}

/// The item of the impl of `Tagged`.
pub(super) fn tag(codec: &Codec<'_>) -> TokenStream {
    let version = bind_version(codec, &quote!(__any_version));
    let cases = codec.shape.arms().iter().map(|arm| {
        let (pattern, tag) = (
            arm.body.with_locals(),
            lacks_tag(arm, TagKind::Number).unwrap_or_else(|| tag_of(arm, TagKind::Number)),
        );
        quote!(#pattern => _w::Ok(#tag),)
    });
    quote! {
        #[inline]
        #[allow(unreachable_code)]
        fn tag(&self, __any_version: _w::Option<_w::Version>) -> _w::Result<_w::i128> { #version match self { #(#cases)* } }
    }
}

fn method(codec: &Codec<'_>, name: &TokenStream, has_args: bool, body: &TokenStream) -> TokenStream {
    let args = has_args.then(|| quote!(__args: _w::Args<'_>,));
    let context = codec.context.iter().map(|ty| unwrapped(&quote!(__args.context::<#ty>())));
    quote! {
        #[inline]
        fn #name(&self, #args __writer: &mut _w::Writer<'_>, __end: &mut _w::End) -> _w::Result<()> {
            #(let __context = #context;)*
            #body
        }
    }
}

/// Returns the error of a `Result<()>`, if it has one.
fn or_return(result: &TokenStream) -> TokenStream {
    quote!(if let _w::Err(__error) = #result { return _w::Err(__error); })
}

/// Binds `__version` from an `Option`, if the type has versions.
fn bind_version(codec: &Codec<'_>, version: &TokenStream) -> Option<TokenStream> {
    let (name, version) = (&codec.ty.name, codec.version(version));
    let version = unwrapped(&quote!(_w::version::require(#version, #name)));
    codec.is_versioned.then(|| quote!(let __version = #version;))
}

/// Binds `__version` and runs the `validate` function, where the type has them.
fn prelude(codec: &Codec<'_>) -> TokenStream {
    let (name, version) = (&codec.ty.name, bind_version(codec, &quote!(__writer.version())));
    let validation = codec.verdict(&quote!(self));
    let validation = validation
        .map(|verdict| or_return(&quote!(_w::read::validated(#verdict, __writer.position(), #name))));
    quote!(#version #validation)
}

fn reserve(body: &Body<'_>) -> Option<TokenStream> {
    let fields = flattened(&body.steps).filter(|step| matches!(step, Step::Field(_))).count();
    (fields > 0).then(|| quote!(_w::write::reserve::<#fields>(__writer);))
}

fn write_enum(codec: &Codec<'_>, kind: TagKind) -> TokenStream {
    let (name, prelude, arms) = (&codec.ty.name, prelude(codec), codec.shape.arms());
    if arms.is_empty() {
        return quote!(match *self {});
    }
    let write_tag = |tag: &TokenStream| match kind {
        TagKind::Number => quote!(_w::write::number_tag::<__I>(#tag, __args, __writer, #name)),
        TagKind::Name => quote!(_w::write::name_tag(#tag, __writer)),
    };
    // Named values share one write, so that choosing the tag becomes a table or nothing at all.
    let has_known_tag = |arm: &Arm<'_>| {
        arm.other.as_ref().is_none_or(|other| (other.kind, kind) == (TagKind::Number, TagKind::Number))
    };
    let shares_write = codec.shape.is_bare() && arms.iter().any(has_known_tag);
    let cases = arms.iter().map(|arm| {
        let (pattern, steps) = (arm.body.with_locals(), write_steps(&arm.body.steps));
        let body = match (lacks_tag(arm, kind), &arm.other) {
            (Some(error), _) => error,
            (None, Some(Other { kind: TagKind::Name, slot: Slot { ty, local, .. }, .. })) => {
                let write = or_return(&quote!(<#ty as _w::tags::OtherName<'_>>::write(#local, __writer)));
                quote!({ #write #steps return _w::Ok(()); })
            }
            _ if shares_write => tag_of(arm, kind),
            _ => {
                let (reserve, write) = (reserve(&arm.body), or_return(&write_tag(&tag_of(arm, kind))));
                quote!({ #reserve #write #steps _w::Ok(()) })
            }
        };
        quote!(#pattern => #body,)
    });
    let choice = quote!(match self { #(#cases)* });
    if !shares_write {
        return quote!(#prelude #choice);
    }
    let (tag, write) = (tag_table(arms, kind).unwrap_or(choice), write_tag(&quote!(__tag)));
    quote!(#prelude let __tag = #tag; #write)
}

/// The number of a named value, if each has one small literal at every version. With the `other` variant set
/// apart and narrow numbers, the compiler turns the `match` into arithmetic and not into a jump for each variant.
fn tag_table(arms: &[Arm<'_>], kind: TagKind) -> Option<TokenStream> {
    let (mut cases, mut other, mut next) = (TokenStream::new(), None, 0);
    for arm in arms {
        let number = match (&arm.other, arm.tags(TagKind::Number).collect::<Vec<_>>().as_slice()) {
            (None, [Tag { number, versions, .. }]) if versions.is_all() => i64::try_from((*number)?).ok()?,
            (Some(Other { kind: TagKind::Number, range: None, .. }), _) => {
                let (pattern, tag) = (arm.body.with_locals(), tag_of(arm, kind));
                other = Some(quote!(if let #pattern = self { #tag } else));
                next
            }
            _ => return None,
        };
        let path = &arm.body.path;
        cases.extend(quote!(#path { .. } => #number,));
        next = number.wrapping_add(1);
    }
    (kind == TagKind::Number && arms.len() > 1)
        .then(|| quote!(#other { _w::i128::from(match self { #cases }) }))
}

/// Returns an error, if the variant keeps a tag of the other kind.
fn lacks_tag(arm: &Arm<'_>, kind: TagKind) -> Option<TokenStream> {
    let (form, site) = (if kind == TagKind::Name { "name" } else { "number" }, arm.body.site);
    arm.other
        .as_ref()
        .filter(|other| other.kind != kind)
        .map(|_| quote!(return _w::Err(_w::tags::no_such_tag(#form, #site))))
}

/// The variant's tag at `__version`. It returns an error if there is none.
fn tag_of(arm: &Arm<'_>, kind: TagKind) -> TokenStream {
    if let Some(Other { slot: Slot { ty, local, .. }, range, .. }) = &arm.other {
        let (tag, site) = (quote!(<#ty as _w::tags::OtherNumber>::number(#local)), arm.body.site);
        let Some(range @ TagRange { first, last, versions }) = range else { return tag };
        let (holds, exists) = (range.holds_tag(), versions.test().into_iter());
        return quote!({
            #(if !#exists { return _w::Err(_w::version::lacks(__version, &[#versions], #site)); })*
            let __tag = #tag;
            if #holds { __tag } else { return _w::Err(_w::tags::outside_range(__tag, #first, #last, #site)) }
        });
    }
    let tags: Vec<_> = arm.tags(kind).collect();
    let (site, ranges) = (arm.body.site, tags.iter().map(|tag| &tag.versions));
    let missing = quote!(return _w::Err(_w::version::lacks(__version, &[#(#ranges),*], #site)));
    tags.iter().rev().fold(missing, |otherwise, Tag { value, versions, .. }| match versions.test() {
        Some(test) => quote!(if #test { #value } else { #otherwise }),
        None => value.clone(),
    })
}

fn write_steps(steps: &[Step<'_>]) -> TokenStream {
    let steps = steps.iter().map(|step| match step {
        Step::Constant(constant) => write_constant(constant),
        Step::Field(field) => write_field(field),
        Step::Skipped(slot @ Slot { local, .. }) => {
            let default = slot.is_named.then(|| slot.absent()).into_iter();
            quote!(#(let #local = &#default;)*)
        }
        Step::Sized { form, site, steps } => {
            let steps = write_steps(steps);
            or_return(
                &quote!(_w::write::sized::<#form>(__writer, #site, |__writer, __end| { #steps _w::Ok(()) })),
            )
        }
        Step::BitRun { .. } => quote!(let __bits = _w::Partial::none();),
        Step::Origin => quote!(let (__origin, __any_version) = (__writer.position(), __writer.version());),
        Step::Mark(mark) => quote!(let #mark = __writer.position() - __origin;),
        Step::Derived(derived) => finish(derived),
        Step::Padding { offset, align, .. } => quote!(_w::write::padding(#offset, #align, __writer);),
    });
    steps.collect()
}

fn write_constant(constant: &Constant<'_>) -> TokenStream {
    let Constant { value, encoding, site, .. } = constant;
    let args = constant.args.to_encode(|expression| value_of(expression, site));
    constant
        .versions
        .guard(or_return(&quote!(_w::write::constant::<#encoding, _>(#value, #args, __writer, __end, #site))))
}

fn write_field(field: &Field<'_>) -> TokenStream {
    let (slot @ Slot { local, ty, .. }, site) = (&field.slot, field.site);
    let value_of = |expression: &Expression| value_of(expression, site);
    let mut write = field.by_case(|case| {
        let write =
            if field.presence.is_trailing() { write_trailing(field, case) } else { write_value(field, case) };
        let blame = case.takes_rest.then(|| quote!(__end.blame(#site);));
        quote!(#write #blame)
    });
    let mut before: TokenStream = presence::flag(field).unwrap_or_default();
    match &field.origin {
        Origin::Stored => {}
        Origin::Computed { value, .. } => {
            let value = value_of(value);
            before.extend(quote!(let __computed: #ty; #[allow(unused_assignments)] let mut #local = #local;));
            write = quote!(__computed = #value; #local = &__computed; #write);
        }
        Origin::FilledIn { reserved, .. } => {
            before.extend(quote!(#[allow(unused_assignments)] let mut #reserved = _w::None;))
        }
    }
    // A field that isn't written is read as its default, so that is what later expressions must see of it.
    let unwritten = (slot.is_named && field.presence.can_be_unwritten()).then(|| {
        let default = slot.absent();
        before.extend(quote!(let __default: #ty; let mut #local = #local;));
        quote!(__default = #default; #local = &__default;)
    });
    let write = presence::encode(field, value_of, write, unwritten.as_ref());
    quote!(#before #write)
}

fn value_of(expression: &Expression, site: &str) -> TokenStream {
    placed(&expression.evaluate(&TokenStream::new()), site)
}

/// Unwraps a result, or returns its error with a place.
fn placed(result: &TokenStream, site: &str) -> TokenStream {
    quote!(match #result { _w::Ok(__value) => __value, _w::Err(__error) => return _w::Err(__error.within(#site)) })
}

fn write_value(field: &Field<'_>, case: &Case<'_>) -> TokenStream {
    let (local, site, arguments, flag) = (&field.slot.local, field.site, &case.arguments, field.flag.iter());
    let args = case.args.to_encode(|expression| value_of(expression, site));
    let write = match &field.origin {
        Origin::FilledIn { reserved, .. } => {
            let place = unwrapped(&quote!(_w::derived::reserve::<#arguments>(#args, __writer, __end, #site)));
            quote!(#reserved = _w::Some(#place);)
        }
        Origin::Stored | Origin::Computed { .. } => {
            or_return(&quote!(_w::write::field::<#arguments>(#local, #args, __writer, __end, #site)))
        }
    };
    let check = field.rule.iter().map(|rule| {
        let ruling = rule.evaluate(&TokenStream::new());
        or_return(&quote!(_w::rule::write(#ruling, __writer, #site)))
    });
    quote!(#(if _w::rule::is_checking_output(__writer) { #check })* #write #(#flag = true;)*)
}

fn write_trailing(field: &Field<'_>, case: &Case<'_>) -> TokenStream {
    let (slot @ Slot { local, ty, .. }, site, arguments) = (&field.slot, field.site, &case.arguments);
    // The impl of `Encode` doesn't require `Default` of a generic field.
    let default = match slot.given_default() {
        Some(default) => quote!(|| #default),
        None => quote!(_w::probe::Has::<#ty>::default_value),
    };
    let write = write_value(field, case);
    let write = quote!(|__writer, __end| { #write _w::Ok(()) });
    let write = or_return(
        &quote!(_w::write::trailing::<#arguments>(#local, (#default, _w::probe::Has::<#ty>::are_equal), #write, __writer, __end, #site)),
    );
    if !case.is_bare_option {
        return write;
    }
    quote!(if _w::Option::is_some(#local) { #write } else { _w::write::trailing_none(__writer, __end, #site); })
}

/// Fills in or checks a field, now that all are written.
fn finish(derived: &Derived<'_>) -> TokenStream {
    let Derived { slot: Slot { local, ty, .. }, site, flag, start, duty } = derived;
    let position = quote!(__origin + #start);
    let (reserved, value) = match duty {
        Duty::Computed { value, reserved: Some(reserved), .. } => {
            (reserved, value.evaluate(&TokenStream::new()))
        }
        Duty::Checksum { sum, over, reserved, .. } => {
            let sum = sum.evaluate(&TokenStream::new());
            (reserved, quote!(_w::derived::written_sum(__writer, __origin, #over, |__bytes| #sum)))
        }
        Duty::Computed { can_be_stale: false, .. } | Duty::Rule(_) => return TokenStream::new(),
        Duty::Computed { value, .. } => {
            let (text, right) = (&value.text, value_of(value, site));
            let check = or_return(&quote!(_w::derived::verify(#local, &#right, #text, #position, #site)));
            return quote!(if #flag { #check });
        }
        Duty::Size { said, written } => {
            let said = value_of(said, site);
            let check = or_return(&quote!(_w::write::has_size(#written, #said, #position, #site)));
            return quote!(if #flag { #check });
        }
    };
    let value = placed(&quote!(#value.map_err(|__error| __error.at(#position))), site);
    let fill_in = or_return(&quote!(__place.fill_in(&__filled, __writer, #site)));
    quote! {
        let __filled: #ty;
        let #local = match #reserved {
            _w::Some(__place) => { __filled = #value; #fill_in &__filled }
            _w::None => #local,
        };
    }
}
