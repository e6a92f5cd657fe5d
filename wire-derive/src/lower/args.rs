//! What an encoding is given besides its value, in the shape that `wire_core`'s `Args` describes.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::Expr;

use super::body::Scope;
use super::expression::Expression;
use crate::attr::{Encoding, Keyed, Leaf};

pub(crate) enum Args {
    None,
    /// A value for one encoding, and the arguments of the encoding inside that.
    Given(Given, Box<Args>),
    /// Those of a pair.
    Halves(Box<Args>, Box<Args>),
    /// The value of `pass`, which may borrow if it `is_lent`.
    Context {
        ty: TokenStream,
        value: Expression,
        is_lent: bool,
    },
    /// The `__context` of the type itself.
    OwnContext(TokenStream),
    /// The `__bits` of a run.
    Run,
}

pub(crate) enum Given {
    Count(Expression),
    Tag(Expression),
    IsBig(Expression),
    /// For `align`: the mark before the field.
    Offset(Ident),
    /// The value of `size`, and that of a field whose bytes are all that `__reader` has left.
    Size {
        said: Expression,
        reread: TokenStream,
    },
}

/// What the arguments are wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Decode,
    Encode,
    /// To read back what the encoder has written.
    Reread,
    /// To write a value over the zeros that held its place, which their padding is no part of.
    FillIn,
}

impl Args {
    pub(crate) fn is_empty(&self) -> bool {
        matches!(self, Self::None)
    }

    /// Puts a value in front, if there is one.
    pub(super) fn after(self, given: Option<Given>) -> Self {
        match given {
            Some(given) => Self::Given(given, Box::new(self)),
            None => self,
        }
    }

    /// Their type, with an inferred lifetime for a run of bits.
    pub(crate) fn ty(&self) -> TokenStream {
        self.ty_for(&quote!('_))
    }

    pub(crate) fn ty_for(&self, run: &TokenStream) -> TokenStream {
        match self {
            Self::None => quote!(()),
            Self::Given(given, inner) => {
                let inner = inner.ty_for(run);
                match given {
                    Given::Count(_) | Given::Offset(_) | Given::Size { .. } => quote!((_w::usize, #inner)),
                    Given::Tag(_) => quote!((_w::i128, #inner)),
                    Given::IsBig(_) => quote!((_w::bool, #inner)),
                }
            }
            Self::Halves(key, value) => {
                let [key, value] = [key, value].map(|half| half.ty_for(run));
                quote!(_w::Halves<#key, #value>)
            }
            Self::Context { ty, is_lent: false, .. } => quote!(_w::Owned<#ty>),
            Self::Context { ty, is_lent: true, .. } | Self::OwnContext(ty) => quote!(_w::Lent<#ty>),
            Self::Run => quote!(_w::Run<#run>),
        }
    }

    /// Their value. `value_of` evaluates an expression, or fails in its emitter's own way.
    pub(crate) fn value(
        &self,
        purpose: Purpose,
        value_of: &dyn Fn(&Expression) -> TokenStream,
    ) -> TokenStream {
        match self {
            Self::None => quote!(()),
            Self::Given(given, inner) => {
                let given = match (given, purpose) {
                    (Given::Count(value) | Given::Tag(value) | Given::IsBig(value), _) => value_of(value),
                    (Given::Size { said, .. }, Purpose::Decode) => value_of(said),
                    (Given::Size { reread, .. }, Purpose::Reread) => reread.clone(),
                    (Given::Size { .. }, _) | (Given::Offset(_), Purpose::FillIn) => quote!(0),
                    (Given::Offset(mark), _) => mark.to_token_stream(),
                };
                let inner = inner.value(purpose, value_of);
                quote!((#given, #inner))
            }
            Self::Halves(key, value) => {
                let [key, value] = [key, value].map(|half| half.value(purpose, value_of));
                quote!(_w::Halves(#key, #value))
            }
            Self::Context { value, is_lent, .. } => {
                let value = value_of(value);
                if *is_lent { quote!(_w::Lent(#value)) } else { quote!(_w::Owned(#value)) }
            }
            Self::OwnContext(_) => quote!(_w::Lent(__context)),
            Self::Run => quote!(_w::Lent(__bits)),
        }
    }
}

impl Scope<'_> {
    /// The arguments that `keys` take, where they apply to the type `outer`. An `Option` and a list both name what they
    /// hold as the item of their iterator.
    pub(super) fn args(self, keys: &Encoding, count: Option<&Expr>, outer: TokenStream) -> Args {
        let item_of = |outer: &TokenStream| quote!(<#outer as _w::IntoIterator>::Item);
        let value = if keys.is_option() { item_of(&outer) } else { outer };
        if let Some(inside) = keys.inside_some() {
            return self.args(inside, count, value);
        }
        if keys.bits().is_some() {
            return Args::Run;
        }
        let value = keys.via.as_ref().map_or(value, |via| via.value.to_token_stream());
        let item = item_of(&value);
        let inner = |keys: &Option<Keyed<Box<Encoding>>>, ty: TokenStream| {
            keys.as_ref().map_or(Args::None, |keys| self.args(&keys.value, None, ty))
        };
        let for_key = inner(&keys.key, quote!(<#item as _w::check::Entry>::Key));
        let for_value = inner(&keys.value, quote!(<#item as _w::check::Entry>::Value));
        let innermost = match &keys.pass {
            Some(pass) => self.passed(keys, &pass.value, value),
            None if for_key.is_empty() && for_value.is_empty() => inner(&keys.each, item),
            None => Args::Halves(Box::new(for_key), Box::new(for_value)),
        };
        let tag = keys.given_tag().map(|from| {
            self.expression(&[&from.value], |code| quote!(_w::Ok(_w::expression::GivenTag::tag(&(#code)))))
        });
        innermost.after(tag.map(Given::Tag)).after(count.map(|count| Given::Count(self.number(count))))
    }

    /// The context goes to the encoding that `with` names, or else to the `receiver` itself.
    fn passed(self, keys: &Encoding, values: &[Expr], receiver: TokenStream) -> Args {
        let receiver = match &keys.leaf {
            Some(Keyed { value: Leaf::With(encoding), .. }) => encoding.to_token_stream(),
            _ => receiver,
        };
        let ty = quote!(<#receiver as _w::HasContext>::Context);
        let value = self
            .expression(&Vec::from_iter(values), |code| quote!(let __passed: #ty = #code; _w::Ok(__passed)));
        Args::Context { ty, value, is_lent: self.ty.borrows(&receiver) }
    }
}
