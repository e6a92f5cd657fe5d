//! Questions about users' tokens that need no parsing.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::ToTokens;

/// The first place where `tokens` use `name` by itself: not as a member, and not inside a path.
pub(crate) fn find_name(tokens: impl ToTokens, name: &Ident) -> Option<Ident> {
    let mut before = [' '; 2];
    for token in tokens.into_token_stream() {
        let is_member = matches!(before, [':', ':']) || matches!(before, [first, '.'] if first != '.');
        match &token {
            TokenTree::Ident(ident) if ident == name && !is_member => return Some(ident.clone()),
            TokenTree::Group(group) => {
                if let Some(found) = find_name(group.stream(), name) {
                    return Some(found);
                }
            }
            _ => {}
        }
        let [_, last] = before;
        before = [last, if let TokenTree::Punct(punct) = &token { punct.as_char() } else { ' ' }];
    }
    None
}

/// Spells `Self` as the type's name, for use outside an impl.
pub(crate) fn replace_self(tokens: TokenStream, name: &Ident) -> TokenStream {
    let replace = |token| match token {
        TokenTree::Ident(ident) if ident == "Self" => TokenTree::Ident(name.clone()),
        TokenTree::Group(group) => {
            let mut replaced = Group::new(group.delimiter(), replace_self(group.stream(), name));
            replaced.set_span(group.span());
            replaced.into()
        }
        other => other,
    };
    tokens.into_iter().map(replace).collect()
}
