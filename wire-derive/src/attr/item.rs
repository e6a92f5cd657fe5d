//! Splits an attribute into items: `key`, `key = value` and `key(..)`.

use std::iter::{self, Peekable};

use proc_macro2::{Delimiter, Ident, Spacing, TokenStream, TokenTree, token_stream};
use quote::ToTokens;
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Attribute, Expr, ExprLit, Lit, Meta, Token};

use super::keys::{needs_value, usage};
use crate::errors::Errors;
use crate::tokens::{is_punct, is_word};

pub(crate) struct Item {
    pub(crate) key: Ident,
    value: Value,
}

enum Value {
    None,
    Equals(TokenStream),
    List(TokenStream),
}

/// A parsed value, with the key that errors about it point to.
pub(crate) struct Keyed<T> {
    pub(crate) key: Ident,
    pub(crate) value: T,
}

type Tokens = Peekable<token_stream::IntoIter>;

/// The items of each `#[wire(..)]` among `attrs`.
pub(crate) fn wire_attributes(attrs: &[Attribute], errors: &mut Errors) -> Vec<Vec<Item>> {
    let wire = attrs.iter().filter(|attr| attr.path().is_ident("wire"));
    wire.filter_map(|attr| match &attr.meta {
        Meta::List(list) => Some(split(list.tokens.clone(), errors)),
        other => {
            errors.on(other, "expected keys in parentheses, as in `#[wire(varuint)]`");
            None
        }
    })
    .collect()
}

/// The doc comment among `attrs`, without the space that starts each line.
pub(crate) fn doc_comment(attrs: &[Attribute]) -> String {
    let lines = attrs.iter().filter_map(|attr| match &attr.meta {
        Meta::NameValue(doc) if doc.path.is_ident("doc") => match &doc.value {
            Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value()),
            _ => None,
        },
        _ => None,
    });
    lines.map(|line| line.strip_prefix(' ').unwrap_or(&line).to_owned()).collect::<Vec<_>>().join("\n")
}

/// Splits a list at its commas. After a malformed item it carries on with the next.
pub(crate) fn split(tokens: TokenStream, errors: &mut Errors) -> Vec<Item> {
    let mut tokens = tokens.into_iter().peekable();
    let mut items = Vec::new();
    while let Some(first) = tokens.next() {
        // A `macro_rules` fragment arrives in an invisible group, and a `meta` is a whole item.
        if let TokenTree::Group(group) = &first
            && group.delimiter() == Delimiter::None
        {
            tokens = group.stream().into_iter().chain(tokens).collect::<TokenStream>().into_iter().peekable();
            continue;
        }
        let TokenTree::Ident(key) = first else {
            errors.on(&first, "expected a key, such as `varuint` or `since = 2`; keys are not quoted");
            if !is_punct(&first, ',') {
                until_comma(&mut tokens, false);
            }
            continue;
        };
        let value = if tokens.next_if(|token| is_punct(token, '=')).is_some() {
            Value::Equals(until_comma(&mut tokens, key == "with" || key == "via" || key == "like"))
        } else {
            let is_list = |token: &TokenTree| matches!(token, TokenTree::Group(list) if list.delimiter() == Delimiter::Parenthesis);
            let value = match tokens.next_if(is_list) {
                Some(TokenTree::Group(list)) => Value::List(list.stream()),
                _ => Value::None,
            };
            let is_reported_later = matches!(value, Value::None) && needs_value(&key.to_string());
            if let Some(stray) =
                until_comma(&mut tokens, false).into_iter().next().filter(|_| !is_reported_later)
            {
                errors.on(stray, format!("expected `,` after `{key}`"));
            }
            value
        };
        items.push(Item { key, value });
    }
    items
}

/// Takes a value and the comma after it. Commas between generic arguments or a closure's parameters belong to the value.
fn until_comma(tokens: &mut Tokens, is_type: bool) -> TokenStream {
    let mut value = closure_head(tokens);
    let (mut depth, mut opens_generics) = (0_usize, true);
    for token in tokens {
        if is_punct(&token, ',') && depth == 0 {
            break;
        } else if is_punct(&token, '<') && (is_type || opens_generics || depth > 0) {
            depth += 1;
        } else if is_punct(&token, '>') {
            depth = depth.saturating_sub(1);
        }
        opens_generics = is_punct(&token, ':');
        value.extend([token]);
    }
    value
}

/// Takes the parameters and the return type of a closure, if one comes next.
fn closure_head(tokens: &mut Tokens) -> TokenStream {
    let mut head = TokenStream::from_iter(tokens.next_if(|token| is_word(token, "move")));
    let Some(open) = tokens.next_if(|token| is_punct(token, '|')) else { return head };
    head.extend([open]);
    head.extend(iter::from_fn(|| tokens.next_if(|token| !is_punct(token, '|'))));
    head.extend(tokens.next());
    let is_arrow =
        |token: &TokenTree| matches!(token, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint);
    if tokens.peek().is_some_and(|token| is_punct(token, '-') && is_arrow(token)) {
        let is_body = |token: &TokenTree| matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
        head.extend(iter::from_fn(|| tokens.next_if(|token| !is_body(token))));
    }
    head
}

impl Item {
    pub(crate) fn name(&self) -> String {
        self.key.to_string()
    }

    pub(crate) fn is_bare(&self) -> bool {
        matches!(self.value, Value::None)
    }

    pub(crate) fn is_list(&self) -> bool {
        matches!(self.value, Value::List(_))
    }

    /// Reports that the item isn't written as its key requires.
    pub(crate) fn misused(&self, tokens: impl ToTokens, errors: &mut Errors) {
        errors.on(tokens, format!("expected {}", usage(&self.name())));
    }

    /// For `key`.
    pub(crate) fn flag(&self, errors: &mut Errors) -> Option<()> {
        if !self.is_bare() {
            errors.on(&self.key, format!("`{0}` takes no value; write just `{0}`", self.key));
        }
        Some(())
    }

    /// For `key = value`.
    pub(crate) fn value<T: Parse>(&self, errors: &mut Errors) -> Option<T> {
        let tokens = match &self.value {
            Value::Equals(tokens) if !tokens.is_empty() => tokens,
            _ => {
                self.misused(&self.key, errors);
                return None;
            }
        };
        syn::parse2(tokens.clone()).map_err(|_| self.misused(tokens, errors)).ok()
    }

    /// For `key = value`, where a string can only be a habit from other derives.
    pub(crate) fn unquoted<T: Parse>(&self, errors: &mut Errors) -> Option<T> {
        if let Value::Equals(tokens) = &self.value
            && let Ok(quoted) = syn::parse2::<syn::LitStr>(tokens.clone())
        {
            errors.on(tokens, format!("remove the quotes: `{} = {}`", self.key, quoted.value()));
            return None;
        }
        self.value(errors)
    }

    /// For `key = a | b`: the parts of the value between each `|` outside parentheses. A closure has no parts.
    pub(crate) fn alternatives(&self) -> Option<Vec<TokenStream>> {
        let Value::Equals(tokens) = &self.value else { return None };
        let mut tokens: Vec<_> = tokens.clone().into_iter().collect();
        // A `macro_rules` fragment arrives in an invisible group.
        while let [TokenTree::Group(group)] = tokens.as_slice()
            && group.delimiter() == Delimiter::None
        {
            tokens = group.stream().into_iter().collect();
        }
        let parts: Vec<_> = tokens.split(|token| is_punct(token, '|')).collect();
        let is_sound = parts.iter().all(|part| !part.is_empty());
        is_sound.then(|| parts.into_iter().map(|part| part.iter().cloned().collect()).collect())
    }

    /// For `key(..)`, with something inside.
    pub(crate) fn list(&self, errors: &mut Errors) -> Option<TokenStream> {
        match &self.value {
            Value::List(tokens) if !tokens.is_empty() => Some(tokens.clone()),
            _ => {
                self.misused(&self.key, errors);
                None
            }
        }
    }

    /// For `key(a, b = ..)`.
    pub(crate) fn parts(&self, errors: &mut Errors) -> Option<Vec<Self>> {
        Some(split(self.list(errors)?, errors))
    }

    /// For `key(VALUE, a, b = ..)`, where `parse` takes the value, or nothing if it may be left out.
    pub(crate) fn value_and_parts<T>(
        &self,
        parse: impl FnOnce(ParseStream<'_>) -> syn::Result<T>,
        errors: &mut Errors,
    ) -> Option<(T, Vec<Self>)> {
        let parser = |input: ParseStream<'_>| {
            let start = input.cursor();
            let value = parse(input)?;
            if !input.is_empty() && input.cursor() != start {
                input.parse::<Token![,]>()?;
            }
            Ok((value, input.parse()?))
        };
        let list = self.list(errors)?;
        let (value, rest) = parser.parse2(list.clone()).map_err(|_| self.misused(list, errors)).ok()?;
        Some((value, split(rest, errors)))
    }

    /// Stores the item's value, if it parsed, unless the key was given before.
    pub(crate) fn store<T>(&self, slot: &mut Option<Keyed<T>>, value: Option<T>, errors: &mut Errors) {
        match (&slot, value) {
            (Some(first), _) if first.key == self.key => {
                errors.on(&self.key, format!("`{}` is given twice; remove one", self.key));
            }
            (Some(first), _) => conflict(&self.key, &first.key, "keep one of them", errors),
            (None, value) => *slot = value.map(|value| Keyed { key: self.key.clone(), value }),
        }
    }
}

pub(crate) fn conflict(key: &Ident, other: &Ident, fix: &str, errors: &mut Errors) {
    errors.on(key, format!("`{key}` conflicts with `{other}`; {fix}"));
}
