//! Questions about users' tokens that need no parsing.

use proc_macro2::{Delimiter, Group, Ident, Spacing, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{GenericArgument, PathArguments};

/// The first place where `tokens` use `name` by itself or to start a path: not as a member, and not inside a path.
pub(crate) fn find_name(tokens: impl ToTokens, name: &Ident) -> Option<Ident> {
    find(tokens.into_token_stream(), name, |_| true)
}

/// The first place where `tokens` use `name` as a variable: not as a module, a function or a macro either.
pub(crate) fn find_variable(tokens: impl ToTokens, name: &Ident) -> Option<Ident> {
    find(tokens.into_token_stream(), name, follows_variable)
}

/// Whether `tokens` ask more of the variable `name` than its length, or whether it is `Some`.
pub(crate) fn looks_inside(tokens: impl ToTokens, name: &Ident) -> bool {
    let is_deep = |after: &[TokenTree]| match after {
        [TokenTree::Punct(dot), TokenTree::Ident(method), ..] if dot.as_char() == '.' => {
            !["len", "is_empty", "is_some", "is_none"].iter().any(|shallow| method == shallow)
        }
        _ => follows_variable(after),
    };
    find(tokens.into_token_stream(), name, is_deep).is_some()
}

fn follows_variable(after: &[TokenTree]) -> bool {
    match after {
        [TokenTree::Group(group), ..] => group.delimiter() != Delimiter::Parenthesis,
        [TokenTree::Punct(bang), TokenTree::Group(_), ..] if bang.as_char() == '!' => false,
        [TokenTree::Punct(colon), ..] => colon.as_char() != ':',
        _ => true,
    }
}

/// `accept` is given the tokens after the name.
fn find(tokens: TokenStream, name: &Ident, accept: fn(&[TokenTree]) -> bool) -> Option<Ident> {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let (mut before, mut rest) = ([' '; 2], tokens.as_slice());
    let mut may_start_closure = true;
    while let [token, after @ ..] = rest {
        if may_start_closure && is_parameter(name, rest) {
            let end = after
                .iter()
                .skip_while(|token| !is_punct(token, '|'))
                .skip_while(|token| !is_punct(token, ','));
            rest = rest.get(rest.len() - end.count()..).unwrap_or_default();
            continue;
        }
        may_start_closure =
            [',', ';', '='].iter().any(|&sign| is_punct(token, sign)) || is_word(token, "move");
        let is_member = matches!(before, [':', ':']) || matches!(before, [first, '.'] if first != '.');
        match token {
            TokenTree::Ident(ident) if ident.unraw() == name.unraw() && !is_member && accept(after) => {
                return Some(ident.clone());
            }
            TokenTree::Group(group) => {
                if let Some(found) = find(group.stream(), name, accept) {
                    return Some(found);
                }
            }
            _ => {}
        }
        let [_, last] = before;
        before = [last, if let TokenTree::Punct(punct) = token { punct.as_char() } else { ' ' }];
        rest = after;
    }
    None
}

/// Whether `tokens` start with a closure that has `name` as a parameter, which hides any field of that name.
fn is_parameter(name: &Ident, tokens: &[TokenTree]) -> bool {
    let [open, after @ ..] = tokens else { return false };
    let len = is_punct(open, '|').then(|| after.iter().position(|token| is_punct(token, '|'))).flatten();
    len.is_some_and(|len| find_name(TokenStream::from_iter(after.iter().take(len).cloned()), name).is_some())
}

pub(crate) fn is_punct(token: &TokenTree, expected: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == expected)
}

pub(crate) fn is_word(token: &TokenTree, expected: &str) -> bool {
    matches!(token, TokenTree::Ident(word) if word == expected)
}

/// Looks through the invisible groups that a `macro_rules` fragment arrives in.
pub(crate) fn ungrouped(mut ty: &syn::Type) -> &syn::Type {
    while let syn::Type::Group(group) = ty {
        ty = &group.elem;
    }
    ty
}

pub(crate) fn ungrouped_expr(mut expr: &syn::Expr) -> &syn::Expr {
    while let syn::Expr::Group(group) = expr {
        expr = &group.expr;
    }
    expr
}

/// `size!(field)`, `offset!(field)` or `tag!(field)` in a `computed`, or `index!()` for a list's items.
pub(crate) struct Query {
    pub(crate) name: Ident,
    pub(crate) argument: TokenStream,
}

impl Query {
    /// The field's name, if the argument is one.
    pub(crate) fn field(&self) -> Option<Ident> {
        syn::parse2(self.argument.clone()).ok()
    }
}

pub(crate) fn queries(tokens: impl ToTokens) -> Vec<Query> {
    let mut found = Vec::new();
    answer_queries(tokens.into_token_stream(), &mut |query| {
        found.push(query);
        TokenStream::new()
    });
    found
}

/// Puts what `answer` gives in place of each [`Query`].
pub(crate) fn answer_queries(
    tokens: TokenStream,
    answer: &mut impl FnMut(Query) -> TokenStream,
) -> TokenStream {
    let (tokens, mut answered): (Vec<_>, _) = (tokens.into_iter().collect(), TokenStream::new());
    let mut rest = tokens.as_slice();
    while let [token, after @ ..] = rest {
        rest = after;
        match (token, after) {
            (TokenTree::Ident(name), [TokenTree::Punct(bang), TokenTree::Group(argument), later @ ..])
                if bang.as_char() == '!'
                    && ["size", "offset", "tag", "index"].iter().any(|known| name == known) =>
            {
                answered.extend(answer(Query { name: name.clone(), argument: argument.stream() }));
                rest = later;
            }
            (TokenTree::Group(group), _) => {
                let mut replaced = Group::new(group.delimiter(), answer_queries(group.stream(), answer));
                replaced.set_span(group.span());
                answered.extend([TokenTree::Group(replaced)]);
            }
            _ => answered.extend([token.clone()]),
        }
    }
    answered
}

/// The `T` of a type spelled `Name<T>`. Spelling never decides a byte: only messages, setters and hints look at it.
pub(crate) fn spelled_argument<'a>(ty: &'a syn::Type, name: &str) -> Option<&'a syn::Type> {
    let syn::Type::Path(path) = ungrouped(ty) else { return None };
    let last = path.path.segments.last().filter(|last| last.ident == name)?;
    let PathArguments::AngleBracketed(arguments) = &last.arguments else { return None };
    if let GenericArgument::Type(inner) = arguments.args.first()? { Some(inner) } else { None }
}

/// Whether a type is spelled as a number or a bool.
pub(crate) fn is_primitive(ty: &syn::Type) -> bool {
    const PRIMITIVES: &[&str] = &[
        "bool", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128",
        "usize",
    ];
    matches!(ungrouped(ty), syn::Type::Path(path) if PRIMITIVES.iter().any(|name| path.path.is_ident(name)))
}

/// Whether a type is spelled as a number of one width on all machines, a bool, or an array of those.
pub(crate) fn is_fixed(ty: &syn::Type) -> bool {
    match ungrouped(ty) {
        syn::Type::Array(array) => is_fixed(&array.elem),
        syn::Type::Path(path) if path.path.is_ident("usize") || path.path.is_ident("isize") => false,
        _ => is_primitive(ty),
    }
}

/// Whether a type is spelled as a slice, an array, a standard list or map, or an `Option`, or as a pointer to one.
pub(crate) fn is_container(ty: &syn::Type) -> bool {
    const CONTAINERS: &[&str] =
        &["BTreeMap", "BTreeSet", "HashMap", "HashSet", "List", "Option", "Vec", "VecDeque"];
    match ungrouped(ty) {
        syn::Type::Slice(_) | syn::Type::Array(_) => true,
        syn::Type::Reference(reference) => is_container(&reference.elem),
        _ => {
            CONTAINERS.iter().any(|name| spelled_argument(ty, name).is_some())
                || spelled_argument(ty, "Box").is_some_and(is_container)
        }
    }
}

/// Whether a type could be made of numbers alone. It only saves compiling a proof that is sure to fail.
pub(crate) fn may_be_numbers(ty: &syn::Type) -> bool {
    match ungrouped(ty) {
        syn::Type::Array(array) => may_be_numbers(&array.elem),
        syn::Type::Path(path) => path.path.segments.last().is_some_and(|last| {
            !["bool", "Blob", "Box", "List", "Option", "Str", "String", "Vec"]
                .iter()
                .any(|name| last.ident == name)
        }),
        _ => false,
    }
}

/// Whether a type is spelled as a `Box`, an `Rc` or an `Arc`.
pub(crate) fn is_box(ty: &syn::Type) -> bool {
    ["Box", "Rc", "Arc"].iter().any(|name| spelled_argument(ty, name).is_some())
}

/// Whether a type could lack a placeholder. It only saves compiling a question whose answer is sure to be no.
pub(crate) fn may_be_assembled(ty: &syn::Type) -> bool {
    let is_known = |last: &syn::PathSegment| {
        ["Blob", "List", "Option", "Str", "String", "Vec"].iter().any(|name| last.ident == name)
    };
    !is_fixed(ty)
        && !matches!(ungrouped(ty), syn::Type::Path(path) if path.path.segments.last().is_some_and(is_known))
}

/// A span that puts errors on `tokens`, yet marks code as the macro's, so that the user's lints pass over it.
pub(crate) fn pointing_at(tokens: &impl Spanned) -> Span {
    Span::call_site().located_at(tokens.span())
}

/// Spells `Self` as `name`, for use outside an impl.
pub(crate) fn replace_self(tokens: TokenStream, name: &TokenStream) -> TokenStream {
    replace(tokens, &|ident, _| (ident == "Self").then(|| name.clone()))
}

/// Puts the lifetime `'name` in place of each of the `lifetimes`.
pub(crate) fn replace_lifetimes(tokens: TokenStream, lifetimes: &[&Ident], name: &str) -> TokenStream {
    replace(tokens, &|ident, is_lifetime| {
        (is_lifetime && lifetimes.contains(&ident))
            .then(|| Ident::new(name, ident.span()).into_token_stream())
    })
}

/// Gives the lifetime `'name` to each reference of a type that has none, and to each `'_`. In the signature of a function,
/// those mean any lifetime, and stay.
pub(crate) fn name_elided_lifetimes(ty: TokenStream, name: &str) -> TokenStream {
    let lifetime = syn::Lifetime::new(&format!("'{name}"), Span::call_site());
    let mut tokens = ty.into_iter().peekable();
    let mut named = TokenStream::new();
    while let Some(token) = tokens.next_if(|token| !is_word(token, "fn") && !is_word(token, "Fn")) {
        if let TokenTree::Group(group) = &token {
            let mut inner = Group::new(group.delimiter(), name_elided_lifetimes(group.stream(), name));
            inner.set_span(group.span());
            inner.to_tokens(&mut named);
        } else if is_punct(&token, '\'') && tokens.next_if(|next| is_word(next, "_")).is_some() {
            lifetime.to_tokens(&mut named);
        } else if is_punct(&token, '&') && !tokens.peek().is_some_and(|next| is_punct(next, '\'')) {
            named.extend(quote!(&#lifetime));
        } else {
            named.extend([token]);
        }
    }
    named.extend(tokens);
    named
}

/// `replacement` is given each word, and whether that is the name of a lifetime.
fn replace(tokens: TokenStream, replacement: &dyn Fn(&Ident, bool) -> Option<TokenStream>) -> TokenStream {
    let mut replaced = TokenStream::new();
    let mut is_lifetime = false;
    for token in tokens {
        let is_tick = is_punct(&token, '\'');
        replaced.extend(match token {
            TokenTree::Ident(ident) => {
                replacement(&ident, is_lifetime).unwrap_or_else(|| ident.into_token_stream())
            }
            TokenTree::Group(group) => {
                let mut inner = Group::new(group.delimiter(), replace(group.stream(), replacement));
                inner.set_span(group.span());
                inner.into_token_stream()
            }
            other => other.into_token_stream(),
        });
        is_lifetime = is_tick;
    }
    replaced
}

/// An expression spaced as a person would write it: `*kind == Kind::A`, where `stringify!` would give
/// `* kind == Kind :: A`.
pub(crate) fn text(tokens: impl ToTokens) -> String {
    let mut out = String::new();
    // Whether an operand has just ended, so that an operator here is a binary one; and whether one is half written.
    let (mut after_operand, mut in_operator) = (false, false);
    let (mut in_parameters, mut open_generics) = (false, 0_usize);
    let mut tokens = tokens.into_token_stream().into_iter().peekable();
    while let Some(token) = tokens.next() {
        match token {
            TokenTree::Punct(bar)
                if bar.as_char() == '|' && !in_operator && (!after_operand || in_parameters) =>
            {
                out.push_str(if in_parameters { "| " } else { "|" });
                in_parameters = !in_parameters;
                after_operand = false;
            }
            TokenTree::Punct(open) if open.as_char() == '<' && (open_generics > 0 || out.ends_with("::")) => {
                out.push('<');
                (after_operand, open_generics) = (false, open_generics + 1);
            }
            TokenTree::Punct(close) if close.as_char() == '>' && open_generics > 0 => {
                out.push('>');
                (after_operand, open_generics) = (true, open_generics - 1);
            }
            TokenTree::Punct(punct) => {
                let (sign, is_joint) = (punct.as_char(), punct.spacing() == Spacing::Joint);
                let is_macro = sign == '!' && !is_joint && matches!(tokens.peek(), Some(TokenTree::Group(_)));
                let is_tight = matches!(sign, '.' | ':' | '?') || is_macro || out.ends_with(['.', ':']);
                let is_binary = !is_tight && (after_operand || in_operator);
                if is_binary && after_operand && !matches!(sign, ',' | ';') {
                    out.push(' ');
                }
                out.push(sign);
                (after_operand, in_operator) = (sign == '?', is_binary && is_joint);
                if is_binary && !is_joint {
                    out.push(' ');
                }
            }
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Parenthesis => ("(", ")"),
                    Delimiter::Bracket => ("[", "]"),
                    Delimiter::Brace => (" { ", " }"),
                    Delimiter::None => ("", ""),
                };
                out.extend([open, &text(group.stream()), close]);
                after_operand = true;
            }
            word => {
                out.extend([if after_operand { " " } else { "" }, &word.to_string()]);
                after_operand = true;
            }
        }
    }
    out
}
