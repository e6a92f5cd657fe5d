//! Checks on bit fields.

use crate::attr::{Encoding, conflict};
use crate::errors::Errors;
use crate::model::{Body, Field, Type};
use crate::runs::{Width, is_open, widths};
use crate::tokens::ungrouped;

pub(super) fn check(ty: &Type<'_>, errors: &mut Errors) {
    // A field that failed to parse may have been a bit field.
    if !ty.payloads().flatten().all(|field| field.attrs.is_sound) {
        return;
    }
    if errors.none_in(|errors| ty.encoded_fields().for_each(|field| check_field(field, errors))) {
        ty.closed_runs().iter().filter(|run| !is_open(ty, run)).for_each(|run| check_run(ty, run, errors));
    }
    let attrs = &ty.attrs;
    let Some(bits) = &attrs.bits else { return };
    let whole_bytes = [
        attrs.sized.as_ref().map(|it| &it.key),
        attrs.align.as_ref().map(|it| &it.key),
        attrs.origin.as_ref().map(|it| &it.key),
    ];
    for key in whole_bytes.into_iter().flatten() {
        conflict(key, &bits.key, "it works in whole bytes", errors);
    }
}

fn check_field(field: &Field<'_>, errors: &mut Errors) {
    let attrs = &field.attrs;
    let all: Vec<_> = attrs.encodings().map(Encoding::inside).collect();
    let Some(bits) = all.iter().find_map(|encoding| encoding.bits_key()) else { return };
    if all.iter().any(|encoding| encoding.bits_key().is_none()) {
        errors.on(bits, "a bit field is one at every version; give `bits` to the field and to each `case`");
    }
    let whole_bytes = ["size", "at", "align", "trailing", "checksum"];
    for key in attrs.keys.iter().filter(|key| whole_bytes.iter().any(|name| key == name)) {
        conflict(key, bits, "it works in whole bytes", errors);
    }
    // Spelling decides no byte here: the same value would be an error at run time.
    let spelled = quote::ToTokens::to_token_stream(ungrouped(&field.input.ty)).to_string();
    let capacity = spelled.strip_prefix(['u', 'i']).and_then(|width| width.parse::<u32>().ok());
    for encoding in all.iter().filter(|encoding| encoding.via.is_none()) {
        let (key, width) = (encoding.bits_key(), encoding.width());
        if capacity.is_some_and(|capacity| capacity < width) {
            errors.on(key, format!("{width} bits don't fit in `{spelled}`; give the field a wider type"));
        }
    }
}

fn check_run(ty: &Type<'_>, run: &[&Field<'_>], errors: &mut Errors) {
    for (condition, widths) in widths(ty, run) {
        let has_condition = |field: &&&Field<'_>| {
            field.attrs.when.as_ref().map(|when| crate::tokens::text(&when.value)) == condition
        };
        let (Some((version, spare)), Some(last)) =
            (first_uneven(&widths), run.iter().rfind(has_condition).and_then(|field| field.attrs.bits_key()))
        else {
            continue;
        };
        let which = condition.map(|condition| format!(" with `when = {condition}`")).unwrap_or_default();
        let is_versioned = widths.iter().any(|width| width.range.key().is_some());
        let at = if is_versioned { format!(" at version {version}") } else { String::new() };
        let kind = if matches!(ty.body, Body::Enum(_)) { "enum" } else { "struct" };
        let mut fix = format!("add `reserved(bits = {}, after)`, or correct a width", 8 - spare);
        if ty.attrs.bits.is_none() {
            fix += &format!("; if the {kind} may start or end inside a byte, give it `#[wire(bits)]`");
        }
        errors.on(last, format!("the bit fields{which} stop {spare} of 8 bits into a byte{at}; {fix}"));
    }
}

/// The first version at which the widths leave bits over, and how many. Versions that are constants are left to the
/// compiler.
fn first_uneven(widths: &[Width<'_>]) -> Option<(i128, u32)> {
    let literal = |width: &Width<'_>| Some((width.bits, width.range.literal()?, width.within.literal()?));
    let widths: Vec<_> = widths.iter().map(literal).collect::<Option<_>>()?;
    let spare_at = |version: i128| {
        let present =
            widths.iter().filter(|(_, range, within)| range.contains(&version) && within.contains(&version));
        (version, present.map(|(bits, ..)| bits).sum::<u32>() % 8)
    };
    let edges = widths.iter().flat_map(|(_, range, _)| [range.start, range.end]);
    edges.map(spare_at).filter(|&(_, spare)| spare != 0).min()
}
