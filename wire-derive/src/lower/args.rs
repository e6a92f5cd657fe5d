//! What an encoding is given besides its value, in the shape that `wire_core`'s `Args` describes.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::Expr;

use super::body::Scope;
use super::context::is_borrowed;
use super::expression::Expression;
use super::functions::Calls;
use crate::attr::{Encoding, Keyed, Leaf};
use crate::tokens::{find_variable, is_punct, ungrouped_expr};

pub(crate) enum Args {
    None,
    /// A value for one encoding, and the arguments of the encoding inside that.
    Given(Given, Box<Args>),
    /// Those of a pair.
    Halves(Box<Args>, Box<Args>),
    /// The value of `pass`, and the type or the encoding that takes it.
    Context {
        receiver: TokenStream,
        value: Expression,
        lifetime: Lifetime,
    },
    /// The `__context` of the type itself.
    OwnContext(TokenStream),
    /// The functions of `with(..)`, for a value of this type.
    Codec(TokenStream, Calls),
    /// The arguments of a list's item, which name `__index`.
    PerItem(Box<Args>),
}

/// How long the value of a `pass` lives. A stream can keep only one that borrows nothing.
#[derive(Clone, Copy)]
pub(crate) enum Lifetime {
    Static,
    /// As long as the type that is being derived borrows for.
    Own,
    /// As long as a field or the context that it borrows.
    Lent,
}

pub(crate) enum Given {
    Count(Expression),
    Tag(Expression),
    IsBig(Expression),
    /// For `align`: the mark before the field.
    Offset(Ident),
    /// The value of `size`, and that of a field that has just been written.
    Size {
        said: Expression,
        reread: TokenStream,
    },
    /// The `__bits` of a run.
    Run,
    /// The value of `at`, which the encoder ignores if the `target` `is_placed` by itself.
    At {
        said: Expression,
        target: Ident,
        is_placed: bool,
    },
    /// The functions of `via(..)`, with `W, T`.
    Conversion(TokenStream, Calls),
    /// The closure of `until`, which a stream can keep if it `is_alone`.
    Condition {
        item: TokenStream,
        closure: Expression,
        is_alone: bool,
    },
}

/// What the arguments are wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Decode,
    /// To decode in place.
    Fill,
    Encode,
    /// To read back what the encoder has written.
    Reread,
    /// To write a value over the zeros that held its place, which their padding is no part of.
    FillIn,
}

impl Purpose {
    /// What turns a field's local into a shared reference.
    fn borrow(self) -> TokenStream {
        match self {
            Self::Decode => quote!(&),
            Self::Fill => quote!(&*),
            Self::Encode | Self::Reread | Self::FillIn => TokenStream::new(),
        }
    }
}

impl Calls {
    /// Lends the closure for one direction. `reading` and `writing` have a function of `_w`, and its parameters.
    fn lend(&self, purpose: Purpose, reading: [TokenStream; 2], writing: [TokenStream; 2]) -> TokenStream {
        let (body, [lend, parameters]) = match purpose {
            Purpose::Decode | Purpose::Fill | Purpose::Reread => (&self.read, reading),
            Purpose::Encode | Purpose::FillIn => (&self.write, writing),
        };
        let body = body.iter().map(|body| body.evaluate(&purpose.borrow()));
        quote!(_w::functions::#lend(&|#parameters| #(#body)*))
    }
}

impl Given {
    fn value(&self, purpose: Purpose, value_of: &dyn Fn(&Expression) -> TokenStream) -> TokenStream {
        match (self, purpose) {
            (Self::Count(value) | Self::Tag(value) | Self::IsBig(value), _) => value_of(value),
            (Self::Size { said, .. }, Purpose::Decode | Purpose::Fill) => value_of(said),
            (Self::Size { reread, .. }, Purpose::Reread) => reread.clone(),
            (Self::Size { .. }, _) | (Self::Offset(_), Purpose::FillIn) => quote!(0),
            (Self::Offset(mark), _) => mark.to_token_stream(),
            (Self::Run, _) => quote!(__bits),
            (Self::At { target, .. }, Purpose::Reread) => quote!(&#target.copy()),
            (Self::At { target, is_placed: true, .. }, Purpose::Encode) => quote!(&#target),
            (Self::At { said, target, .. }, _) => {
                let said = value_of(said);
                quote!(#target.at(#said))
            }
            (Self::Conversion(types, calls), _) => calls.lend(
                purpose,
                [quote!(converting_from::<#types>), quote!(__value)],
                [quote!(converting_to::<#types>), quote!(__value)],
            ),
            (Self::Condition { closure, is_alone: true, .. }, _) => {
                let closure = closure.evaluate(&purpose.borrow());
                quote!(_w::functions::Condition::Alone(|__item| #closure?(__item)))
            }
            (Self::Condition { closure, .. }, _) => {
                let closure = value_of(closure);
                quote!(_w::functions::Condition::Lent(&_w::RefCell::new(#closure)))
            }
        }
    }

    fn borrows(&self) -> bool {
        matches!(self, Self::Run | Self::At { .. } | Self::Conversion(..) | Self::Condition { .. })
    }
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

    /// Their type, with inferred lifetimes.
    pub(crate) fn ty(&self) -> TokenStream {
        self.ty_for(&quote!('_), &quote!('_))
    }

    /// Their type, where they borrow for `lent` and the input lives for `input`.
    pub(crate) fn ty_for(&self, lent: &TokenStream, input: &TokenStream) -> TokenStream {
        match self {
            Self::None => quote!(()),
            Self::Given(given, inner) => {
                let inner = inner.ty_for(lent, input);
                let own = match given {
                    Given::Count(_) | Given::Offset(_) | Given::Size { .. } => quote!(_w::usize),
                    Given::Tag(_) => quote!(_w::i128),
                    Given::IsBig(_) => quote!(_w::bool),
                    Given::Run => return quote!(_w::Run<#lent, #inner>),
                    Given::At { .. } => quote!(&#lent _w::targets::Whereabouts),
                    Given::Conversion(types, _) => quote!(_w::functions::Conversion<#lent, #types>),
                    Given::Condition { item, .. } => quote!(_w::functions::Condition<#lent, #item>),
                };
                if given.borrows() { quote!(_w::Lending<#own, #inner>) } else { quote!((#own, #inner)) }
            }
            Self::Halves(key, value) => {
                let [key, value] = [key, value].map(|half| half.ty_for(lent, input));
                quote!(_w::Halves<#key, #value>)
            }
            Self::Context { receiver, lifetime, .. } => {
                let context = lifetime.context_of(receiver, lent);
                if matches!(lifetime, Lifetime::Static) {
                    quote!(_w::Owned<#context>)
                } else {
                    quote!(_w::Lent<#context>)
                }
            }
            Self::OwnContext(ty) => quote!(_w::Lent<#ty>),
            Self::Codec(ty, _) => quote!(_w::Lent<_w::functions::Codec<#lent, #input, #ty>>),
            Self::PerItem(inner) => {
                let inner = inner.ty_for(lent, input);
                quote!(_w::Lent<&#lent _w::functions::PerItem<#lent, #inner>>)
            }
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
                let (own, inner) = (given.value(purpose, value_of), inner.value(purpose, value_of));
                if given.borrows() { quote!(_w::Lending(#own, #inner)) } else { quote!((#own, #inner)) }
            }
            Self::Halves(key, value) => {
                let [key, value] = [key, value].map(|half| half.value(purpose, value_of));
                quote!(_w::Halves(#key, #value))
            }
            Self::Context { value, lifetime, .. } => {
                let value = value_of(value);
                if matches!(lifetime, Lifetime::Static) {
                    quote!(_w::Owned(#value))
                } else {
                    quote!(_w::Lent(#value))
                }
            }
            Self::OwnContext(_) => quote!(_w::Lent(__context)),
            Self::Codec(ty, calls) => {
                let reading = [quote!(reading::<#ty>), quote!(__reader)];
                let call = calls.lend(purpose, reading, [quote!(writing::<#ty>), quote!(__value, __writer)]);
                quote!(_w::Lent(#call))
            }
            Self::PerItem(inner) => {
                let inner = inner.value(purpose, &|expression| {
                    let result = expression.evaluate(&purpose.borrow());
                    quote!(#result?)
                });
                quote!(_w::Lent(&_w::functions::PerItem::new(&|__index| _w::Ok(#inner))))
            }
        }
    }
}

impl Lifetime {
    fn context_of(self, receiver: &TokenStream, lent: &TokenStream) -> TokenStream {
        match self {
            Self::Static | Self::Own => quote!(<#receiver as _w::HasContext>::Context),
            Self::Lent => quote!(<#receiver as _w::HasContext<&#lent ()>>::Context),
        }
    }
}

impl Scope<'_> {
    /// The arguments that `keys` take, where they apply to the type `outer`. An `Option` and a list both name what they
    /// hold as the item of their iterator.
    pub(super) fn args(self, keys: &Encoding, count: Option<&Expr>, outer: TokenStream) -> Args {
        let value = if keys.is_option() { item_of(&outer) } else { outer };
        if let Some(inside) = keys.inside_some() {
            return self.args(inside, count, value);
        }
        let Some(Keyed { value: via, .. }) = &keys.via else {
            return self.innermost_args(keys, count, value);
        };
        let ty = &via.ty;
        let calls = via.functions.as_ref().map(|functions| self.conversion(functions));
        let conversion = calls.map(|calls| Given::Conversion(quote!(#ty, #value), calls));
        self.innermost_args(keys, count, ty.to_token_stream()).after(conversion)
    }

    fn innermost_args(self, keys: &Encoding, count: Option<&Expr>, value: TokenStream) -> Args {
        let passed = keys.pass.as_ref().map(|pass| pass.value.as_slice());
        if let Some(codec) = keys.codec() {
            return Args::Codec(value, self.codec(&codec.functions, count, passed.unwrap_or_default()));
        }
        let item = item_of(&value);
        let inner = |keys: &Option<Keyed<Box<Encoding>>>, ty: TokenStream| {
            keys.as_ref().map_or(Args::None, |keys| self.args(&keys.value, None, ty))
        };
        let for_key = inner(&keys.key, quote!(<#item as _w::check::Entry>::Key));
        let for_value = inner(&keys.value, quote!(<#item as _w::check::Entry>::Value));
        let innermost = match passed {
            Some(passed) => self.passed(keys, passed, value.clone()),
            None if keys.is_indexed() => Args::PerItem(Box::new(inner(&keys.each, item.clone()))),
            None if for_key.is_empty() && for_value.is_empty() => inner(&keys.each, item.clone()),
            None => Args::Halves(Box::new(for_key), Box::new(for_value)),
        };
        let tag = keys.given_tag().map(|from| {
            self.expression(&[&from.value], |code| quote!(_w::Ok(_w::expression::GivenTag::tag(&(#code)))))
        });
        let condition = keys.condition().map(|(_, condition)| {
            let item = quote!(<#value as _w::functions::Tested>::Item);
            let closure = self.until(condition, &item);
            Given::Condition { is_alone: closure.is_constant() && condition.state.is_empty(), item, closure }
        });
        innermost
            .after(tag.map(Given::Tag))
            .after(keys.bits.as_ref().map(|_| Given::Run))
            .after(count.map(|count| Given::Count(self.number(count))))
            .after(condition)
    }

    /// The context goes to the encoding that `with` names, or else to the `receiver` itself.
    fn passed(self, keys: &Encoding, values: &[Expr], receiver: TokenStream) -> Args {
        let (receiver, may_borrow) = match &keys.leaf {
            Some(Keyed { value: Leaf::With(encoding), .. }) => (encoding.to_token_stream(), false),
            _ => (receiver, true),
        };
        let lifetime = match values.iter().any(|value| self.lends(value)) {
            true if may_borrow => Lifetime::Lent,
            _ if self.ty.borrows(&receiver) => Lifetime::Own,
            _ => Lifetime::Static,
        };
        let ty = lifetime.context_of(&receiver, &quote!('_));
        let value = self
            .expression(&Vec::from_iter(values), |code| quote!(let __passed: #ty = #code; _w::Ok(__passed)));
        Args::Context { receiver, value, lifetime }
    }

    /// Whether a value is spelled as a borrow of a field or the context. If it is wrong, the program doesn't compile.
    fn lends(self, value: &Expr) -> bool {
        let context = self.ty.attrs.context().iter().filter(|it| find_variable(value, &it.name).is_some());
        if context.clone().any(|parameter| is_borrowed(parameter.ty.to_token_stream())) {
            return true;
        }
        let names_any =
            context.count() > 0 || self.fields.iter().any(|field| field.named_in(value).is_some());
        names_any
            && (matches!(ungrouped_expr(value), Expr::Path(_)) || takes_reference(value.to_token_stream()))
    }
}

fn item_of(outer: &TokenStream) -> TokenStream {
    quote!(<#outer as _w::IntoIterator>::Item)
}

/// Whether an expression has a `&` before a value, or a method such as `as_slice`.
fn takes_reference(tokens: TokenStream) -> bool {
    let mut starts_value = true;
    tokens.into_iter().any(|token| {
        let is_reference = starts_value && is_punct(&token, '&');
        starts_value = is_punct(&token, ',') || is_punct(&token, ':');
        match token {
            TokenTree::Group(group) => takes_reference(group.stream()),
            TokenTree::Ident(word) => word.to_string().starts_with("as_"),
            _ => is_reference,
        }
    })
}
