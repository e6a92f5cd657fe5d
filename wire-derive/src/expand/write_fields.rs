//! Emits the encoder's steps for the fields of one struct or variant.

use proc_macro2::TokenStream;
use quote::quote;

use super::{bits, or_return, presence, unwrapped};
use crate::lower::{
    Case, Codec, Constant, Covered, Derived, Duty, Expression, Field, Inputs, Purpose, Slot, Source, Step,
};
use crate::model::Role;

pub(super) fn write_steps(codec: &Codec<'_>, steps: &[Step<'_>]) -> TokenStream {
    let is_derived = |step: &&Step<'_>| matches!(step, Step::Derived(_));
    let write = |step| write_step(codec, step);
    let fields = steps.iter().take_while(|step| !is_derived(step)).map(write);
    let mut last: TokenStream = steps.iter().filter(is_derived).map(write).collect();
    last.extend(steps.iter().filter_map(try_unused_default));
    // None of those steps changes a length, and they would fail on offsets that aren't known yet.
    if steps.iter().any(|step| matches!(step, Step::Derived(it) if matches!(it.duty, Duty::At { .. }))) {
        last =
            quote!(if _w::targets::is_measuring(__writer) { __found.note_possible_change(); } else { #last });
    }
    let ends = steps.iter().skip_while(|step| !is_derived(step)).skip_while(is_derived).map(write);
    let steps = quote!(#(#fields)* #last #(#ends)*);
    if !codec.shape.fields().any(|field| field.is_reread) {
        return steps;
    }
    // What is read back borrows from a copy of its bytes, and later fields may take a context or a default from it. So
    // the compiler must be free to choose shorter lifetimes than the type's own.
    codec.ty.with_lifetime(steps, "_")
}

fn write_step(codec: &Codec<'_>, step: &Step<'_>) -> TokenStream {
    let position = match codec.shares_bits {
        true => quote!(_w::bits::position(__bits, __writer)),
        false => quote!(__writer.position()),
    };
    match step {
        Step::Constant(constant) => write_constant(constant),
        Step::Field(field) => write_field(codec, field),
        Step::Skipped(slot @ Slot { local, .. }, site) => {
            let default = slot.is_named.then(|| slot.absent(|default| value_of(default, site))).into_iter();
            quote!(__found.note_possible_change(); #(let #local = &#default;)*)
        }
        Step::Sized { form, order, site, steps } => {
            let steps = write_steps(codec, steps);
            let write = quote!(|__writer, __found| { #steps _w::Ok(()) });
            or_return(&quote!(_w::write::sized::<#form, #order>(__writer, __found, #site, #write)))
        }
        Step::Origin { origin, site, steps } => {
            let steps = write_steps(codec, steps);
            let write = quote!(|__writer, __found| { #steps _w::Ok(()) });
            or_return(&quote!(_w::targets::write_origin(#origin, __writer, __found, #site, #write)))
        }
        Step::Guard(when, site) => {
            let (holds, text) = (value_of(when, site), &when.text);
            or_return(&quote!(_w::turns::guard(#holds, #text, __writer.position(), #site)))
        }
        Step::Bits(step) => bits::write(step),
        Step::Start => quote!(let (__base, __any_version) = (#position, __writer.version());),
        Step::Mark(mark) => quote!(let #mark = #position - __base;),
        Step::Derived(derived) => finish(codec, derived),
        Step::Padding { offset, align, .. } => quote!(_w::write::padding(#offset, #align, __writer);),
    }
}

/// Works out the default of a skipped field that no expression names, only to fail where the decoder would. It may
/// name a checksum, so this must come after the last step.
fn try_unused_default(step: &Step<'_>) -> Option<TokenStream> {
    let Step::Skipped(slot, site) = step else { return None };
    let default = slot.default.as_ref().filter(|default| !slot.is_named && !default.is_constant())?;
    let value = value_of(default, site);
    Some(quote!(let _ = #value;))
}

fn write_constant(constant: &Constant<'_>) -> TokenStream {
    let Constant { value, site, .. } = constant;
    let arguments = constant.arguments();
    let args = constant.args.value(Purpose::Encode, &|expression| value_of(expression, site));
    let write = quote!(_w::write::constant::<#arguments>(#value, #args, __writer, __found, #site));
    constant.versions.guard(or_return(&write))
}

fn write_field(codec: &Codec<'_>, field: &Field<'_>) -> TokenStream {
    let (slot @ Slot { local, ty, .. }, site) = (&field.slot, field.site);
    let value_of = |expression: &Expression| value_of(expression, site);
    // A field that isn't written is read as its default.
    let can_be_unwritten = field.presence.can_be_unwritten() || field.has_default_for_none();
    // The default is worked out if an expression will see it, or if it could fail in the decoder.
    let needs_default = slot.is_named || matches!(slot.role, Role::Temp) || !slot.has_constant_default();
    let default = (needs_default && can_be_unwritten).then(|| slot.absent(value_of));
    let unwritten: TokenStream =
        default.iter().map(|default| quote!(__default = #default; #local = &__default;)).collect();
    let mut write = field.by_case(|case| write_case(codec, field, case, &unwritten));
    // What later expressions see of the field may lie in one of these variables.
    let mut before = presence::variables(field);
    let mut is_replaced = false;
    let mut after = TokenStream::new();
    if field.is_reread {
        before.extend(quote!(let (__written, __reread); let mut __seen = _w::None;));
        // This is a new variable, because what is read back lives less long than what the field borrows.
        after = quote!(let #local = match __seen { _w::Some(__value) => __value, _w::None => #local };);
    }
    match &field.source {
        Source::Stored => before.extend((!slot.is_kept()).then(|| quote!(let #local = &();))),
        Source::Computed { value, inputs, .. } => {
            let value = value_of(value);
            before.extend(quote!(let __computed: #ty;));
            is_replaced = true;
            let note = note_change(slot, &quote!(__computed));
            if let Some(Inputs { variable, addresses }) = inputs {
                before.extend(quote!(#[allow(unused_assignments)] let mut #variable = _w::None;));
                write = quote!(#variable = _w::Some(#addresses); #write);
            }
            write = quote!(__computed = #value; #note #local = &__computed; #write);
        }
        Source::FilledIn { reserved, .. } => {
            before.extend(quote!(#[allow(unused_assignments)] let mut #reserved = _w::None;));
            before.extend(
                (!slot.is_kept()).then(|| quote!(let #local = &<#ty as _w::derived::FilledIn>::ZERO;)),
            );
        }
    }
    if default.is_some() {
        before.extend(quote!(let __default: #ty;));
        is_replaced = true;
    }
    let rebind = is_replaced.then(|| match (slot.role, &field.source) {
        (Role::Temp, Source::Computed { .. }) => quote!(let #local: &#ty;),
        _ => quote!(#[allow(unused_assignments)] let mut #local = #local;),
    });
    let write = presence::encode(field, value_of, write, &unwritten);
    quote!(#before #rebind #write #after)
}

/// Notes whether the value that is written differs from the one that the field keeps.
fn note_change(slot: &Slot<'_>, written: &TokenStream) -> Option<TokenStream> {
    let local = &slot.local;
    slot.is_kept().then(|| quote!(__found.note_change(!_w::derived::agrees(#local, &#written));))
}

/// Writes a field that is there at this version and whose `when` holds, in one of its encodings.
fn write_case(codec: &Codec<'_>, field: &Field<'_>, case: &Case<'_>, unwritten: &TokenStream) -> TokenStream {
    let (slot @ Slot { local, .. }, site) = (&field.slot, field.site);
    let mut write = write_value(codec, field, case);
    if field.presence.is_trailing() {
        write = write_trailing(field, case, &write);
    }
    if field.is_reread {
        write = reread(field, case, &write);
    }
    if field.presence.is_trailing() && case.is_bare_option {
        // `None` ends the output, and a reader takes that for the field's `default`.
        let note = slot.default.as_ref().map(|_| presence::note_left_out(slot));
        let end = quote!(_w::write::trailing_none(__writer, __found, #site););
        write = quote!(if _w::Option::is_some(#local) { #write } else { #note #unwritten #end });
    }
    let blame = case.takes_rest.then(|| quote!(_w::write::blame(__found, #site);));
    quote!(#write #blame)
}

/// The run of bit fields that the field is in, as an `Option`.
fn run_of(field: &Field<'_>) -> TokenStream {
    if field.is_bits { quote!(_w::Some(__bits)) } else { quote!(_w::None) }
}

/// Runs `write`, and if that changed the field, points `__seen` at what is read back. A field that has no decoder
/// stays as it is, or is an error if it is known to be changed.
fn reread(field: &Field<'_>, case: &Case<'_>, write: &TokenStream) -> TokenStream {
    let (ty, site, run) = (field.slot.ty, field.site, run_of(field));
    let (Case { encoding, order, .. }, args_type) = (case, case.args.ty());
    let arguments = quote!(#encoding, #ty, #args_type);
    let args =
        case.args.value(Purpose::Reread, &|expression| unwrapped(&expression.evaluate(&TokenStream::new())));
    let written = placed(&quote!(__watch.written(#run, __writer)), site);
    let mut decode = quote!(_w::probe::Decoder::<#arguments>::try_decode::<#order>(#args, __reader));
    if case.has_condition {
        decode = quote!({ let __read = #decode?; _w::reread::is_all_read(__read, &__written, __reader) });
    }
    let value = placed(&quote!(__written.read(|__bits, __reader| #decode)), site);
    let refuse = placed(&quote!(__watch.refuse_change("an expression")), site);
    quote! {
        let mut __watch = _w::reread::Watch::begin(#run, __writer, __found);
        #write
        if __watch.end(__found) {
            __written = #written;
            __reread = #value;
            __seen = _w::Option::as_ref(&__reread);
            if __seen.is_none() && !__written.is_pending() { #refuse }
        }
    }
}

pub(super) fn value_of(expression: &Expression, site: &str) -> TokenStream {
    placed(&expression.evaluate(&TokenStream::new()), site)
}

/// Unwraps a result, or returns its error with a place.
fn placed(result: &TokenStream, site: &str) -> TokenStream {
    quote!(match #result { _w::Ok(__value) => __value, _w::Err(__error) => return _w::Err(__error.within(#site)) })
}

/// Writes `value` in one of the field's encodings, and gives a `Result<()>`.
fn encode(field: &Field<'_>, case: &Case<'_>, value: &TokenStream, purpose: Purpose) -> TokenStream {
    let (site, arguments) = (field.site, case.arguments());
    let args = case.args.value(purpose, &|expression| value_of(expression, site));
    quote!(_w::write::field::<#arguments>(#value, #args, __writer, __found, #site))
}

fn write_value(codec: &Codec<'_>, field: &Field<'_>, case: &Case<'_>) -> TokenStream {
    let (Slot { local, ty, .. }, site, flag) = (&field.slot, field.site, field.flag.iter());
    let write = match &field.source {
        Source::FilledIn { reserved, .. } => {
            let (run, write) = (run_of(field), encode(field, case, &quote!(__zero), Purpose::Encode));
            let place =
                unwrapped(&quote!(_w::derived::reserve::<#ty>(#run, __writer, |__zero, __writer| #write)));
            quote!(#reserved = _w::Some(#place);)
        }
        Source::Stored | Source::Computed { .. } => {
            or_return(&encode(field, case, &quote!(#local), Purpose::Encode))
        }
    };
    let check = field.rule.iter().filter(|_| codec.is_advisory).map(|rule| {
        let ruling = rule.evaluate(&TokenStream::new());
        or_return(&quote!(_w::rule::write(#ruling, __writer.position(), __writer, #site)))
    });
    quote!(#(if _w::rule::is_checking_output(__writer) { #check })* #write #(#flag = true;)*)
}

fn write_trailing(field: &Field<'_>, case: &Case<'_>, write: &TokenStream) -> TokenStream {
    let (slot, site) = (&field.slot, field.site);
    let differs = slot.differs(&slot.absent(|default| unwrapped(&default.evaluate(&TokenStream::new()))));
    let is_default = match case.is_bare_option && slot.default.is_none() {
        true => quote!(false),
        false => quote!(_w::expression::evaluate(|| _w::Ok(!#differs)).unwrap_or(false)),
    };
    let write = quote!(|__writer, __found| { #write _w::Ok(()) });
    let is_written =
        unwrapped(&quote!(_w::write::trailing(|| #is_default, #write, __writer, __found, #site)));
    let flag = field.flag.iter();
    quote!(let __is_written = #is_written; #(#flag &= __is_written;)*)
}

/// Fills in or checks a field, now that all are written.
fn finish(codec: &Codec<'_>, derived: &Derived<'_>) -> TokenStream {
    let Derived { field: field @ Field { slot: slot @ Slot { local, ty, .. }, site, .. }, flag, start, duty } =
        derived;
    let position = quote!(__base + #start);
    let if_written = |check: TokenStream| {
        let check = or_return(&check);
        quote!(if #flag { #check })
    };
    let (reserved, value) = match duty {
        Duty::Computed { value, reserved: Some(reserved), .. } => {
            (reserved, value.evaluate(&TokenStream::new()))
        }
        Duty::Checksum { sum, over, reserved, .. } => {
            let sum = sum.evaluate(&TokenStream::new());
            (
                reserved,
                match over {
                    Covered::Fields { over, .. } => {
                        quote!(_w::derived::written_sum(__writer, __base, #over, |__bytes| #sum))
                    }
                    Covered::Target(target) => {
                        quote!(_w::targets::written_sum(&#target, __writer, |__bytes| #sum))
                    }
                    Covered::Origin { own } => {
                        quote!(_w::targets::written_origin_sum(__base, #own, __writer, |__bytes| #sum))
                    }
                },
            )
        }
        Duty::Computed { value, .. } => {
            let Source::Computed { inputs: Some(Inputs { variable, addresses }), .. } = &field.source else {
                return TokenStream::new();
            };
            let (text, right) = (&value.text, value_of(value, site));
            let check = if_written(quote!(_w::derived::verify(#local, &#right, #text, #position, #site)));
            return quote!(if #variable != _w::Some(#addresses) { #check });
        }
        Duty::Rule(_) if codec.is_advisory => return TokenStream::new(),
        Duty::Rule(rule) => {
            let ruling = rule.evaluate(&TokenStream::new());
            return if_written(quote!(_w::rule::write(#ruling, #position, __writer, #site)));
        }
        Duty::At { said, target } => {
            let said = value_of(said, site);
            return if_written(quote!(_w::targets::is_at(&#target, #said, #position, #site)));
        }
        Duty::Size { said, written } => {
            let said = value_of(said, site);
            return if_written(quote!(_w::write::has_size(#written, #said, #position, #site)));
        }
    };
    let value = placed(&quote!(#value.map_err(|__error| __error.at(#position))), site);
    let write = field.by_case(|case| encode(field, case, &quote!(&__filled), Purpose::FillIn));
    let run = if codec.shares_bits { run_of(field) } else { quote!(_w::None) };
    let note = note_change(slot, &quote!(__filled));
    let fill_in = or_return(&quote!(__place.fill_in(#run, __writer, |__bits, __writer, __found| #write)));
    quote! {
        let __filled: #ty;
        let #local = match #reserved {
            _w::Some(__place) => {
                __filled = #value;
                #note
                #fill_in
                &__filled
            }
            _w::None => #local,
        };
    }
}
