//! Emits the constants that say how many bytes a type takes.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use crate::lower::{BitStep, Codec, Constant, Field, Shape, Step};

/// Its items in the impl of `Decode` or `DecodeWith`.
pub(super) fn items(codec: &Codec<'_>) -> TokenStream {
    let (size, bits) = match &codec.shape {
        Shape::Flags { form, .. } => {
            (Size::of(&quote!(#form, _w::u8, ())), quote!(_w::read::bits::<#form, _w::u8, ()>()))
        }
        Shape::Struct(body) => (Size::of_steps(&body.steps), bits_of_steps(&body.steps)),
        Shape::Enum { encoding, args, number, .. } => {
            let size = match number {
                Some(form) if codec.shape.is_bare() => Size::of(&quote!(#form, _w::u8, ())),
                _ => Size { min: if codec.is_in_turn { quote!(0) } else { quote!(1) }, is_fixed: None },
            };
            let args = args.ty();
            (size, quote!(_w::read::bits::<#encoding, Self, #args>()))
        }
    };
    let Size { min, is_fixed } = size;
    let is_fixed = is_fixed.into_iter();
    quote!(const MIN_SIZE: _w::usize = #min; #(const __IS_FIXED: _w::bool = #is_fixed;)* const __BITS: _w::Sizes = #bits;)
}

/// Its item in the impl of `DecodeNumbered`.
pub(super) fn payload(codec: &Codec<'_>) -> Option<TokenStream> {
    let mut bodies =
        codec.shape.bodies().filter(|_| !codec.shape.is_bare()).map(|body| bits_of_steps(&body.steps));
    let first = bodies.next()?;
    Some(quote!(const PAYLOAD: _w::Sizes = #first #(.or(#bodies))*;))
}

/// The fewest bytes that a step takes.
struct Size {
    min: TokenStream,
    /// Whether it always takes that many. `None` if it is known not to.
    is_fixed: Option<TokenStream>,
}

impl Size {
    fn of(arguments: &TokenStream) -> Self {
        let is_fixed = Some(quote!(_w::read::is_fixed::<#arguments>()));
        Self { min: quote!(_w::read::min_size::<#arguments>()), is_fixed }
    }

    fn of_steps(steps: &[Step<'_>]) -> Self {
        let sizes: Vec<_> = steps.iter().filter_map(Self::of_step).collect();
        let mins = sizes.iter().map(|size| &size.min);
        let tests = sizes.iter().map(|size| size.is_fixed.as_ref()).collect::<Option<Vec<_>>>();
        Self { min: quote!(0 #(+ #mins)*), is_fixed: tests.map(|tests| quote!(true #(&& #tests)*)) }
    }

    /// `None` for a step that has no bytes of its own.
    fn of_step(step: &Step<'_>) -> Option<Self> {
        Some(match step {
            Step::Constant(constant) if constant.versions.is_all() => {
                let size = of_constant(&quote!(size), constant);
                Self { min: quote!(#size.0), is_fixed: Some(quote!(#size.1)) }
            }
            // Its run counts it.
            Step::Field(field) if field.is_bits => return None,
            Step::Field(field) if field.presence.is_always() && field.cases.is_empty() => {
                Self::of(&field.own.with_args())
            }
            Step::Bits(BitStep::Begin { bytes, is_fixed, .. }) => {
                Self { min: Literal::u32_unsuffixed(*bytes).into_token_stream(), is_fixed: is_fixed.clone() }
            }
            Step::Sized { form, .. } => Self { min: quote!(_w::read::min_bytes::<#form>()), is_fixed: None },
            Step::Origin { steps, .. } => Self { is_fixed: None, ..Self::of_steps(steps) },
            Step::Constant(_) | Step::Field(_) | Step::Padding { .. } => {
                Self { min: quote!(0), is_fixed: None }
            }
            Step::Skipped(..)
            | Step::Guard(..)
            | Step::Bits(_)
            | Step::Start
            | Step::Mark(_)
            | Step::Derived(_) => {
                return None;
            }
        })
    }
}

pub(super) fn of_constant(function: &TokenStream, constant: &Constant<'_>) -> TokenStream {
    let Constant { value, literal, encoding, args, .. } = constant;
    let args = args.ty();
    quote!(_w::constant::#function::<#encoding, _, #args>(#value, #literal))
}

/// A `Sizes`.
fn bits_of_steps(steps: &[Step<'_>]) -> TokenStream {
    let mut bits = quote!(_w::Sizes::NOTHING);
    // An `align` counts from the start of the fields, which is after a variant's tag.
    for step in steps {
        bits.extend(match step {
            Step::Constant(constant) => {
                then(of_constant(&quote!(bits), constant), constant.versions.is_all())
            }
            Step::Field(field) => then_field(field),
            Step::Sized { form, steps, .. } => {
                let inside = bits_of_steps(steps);
                quote!(.then(_w::read::behind::<#form>(#inside)))
            }
            Step::Origin { origin, steps, .. } => {
                let inside = bits_of_steps(steps);
                quote!(.then(#inside.aligned(#origin.align)))
            }
            Step::Padding { align, .. } => quote!(.aligned(#align)),
            Step::Skipped(..)
            | Step::Guard(..)
            | Step::Bits(_)
            | Step::Start
            | Step::Mark(_)
            | Step::Derived(_) => {
                continue;
            }
        });
    }
    bits
}

fn then(bits: TokenStream, is_always: bool) -> TokenStream {
    if is_always { quote!(.then(#bits)) } else { quote!(.then(#bits.or(_w::Sizes::NOTHING))) }
}

fn then_field(field: &Field<'_>) -> TokenStream {
    let (own, cases) = (field.own.with_args(), field.cases.iter().map(|case| case.with_args()));
    let bits = quote!(_w::read::bits::<#own>() #(.or(_w::read::bits::<#cases>()))*);
    match field.align {
        Some(align) if field.presence.is_always() => quote!(.aligned(#align).then(#bits)),
        Some(align) => {
            then(quote!(_w::Sizes::up_to_bytes(_w::usize::saturating_sub(#align, 1)).then(#bits)), false)
        }
        None => then(bits, field.presence.is_always()),
    }
}
