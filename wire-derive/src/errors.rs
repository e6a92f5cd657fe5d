//! Collects mistakes, so that all of them are reported in one run.

use std::fmt::Display;

use proc_macro2::TokenStream;
use quote::ToTokens;

#[derive(Default)]
pub(crate) struct Errors(Vec<syn::Error>);

impl Errors {
    /// Reports a mistake on the given tokens.
    pub(crate) fn on(&mut self, tokens: impl ToTokens, message: impl Display) {
        self.0.push(syn::Error::new_spanned(tokens, message));
    }

    /// Runs `parse`, and says whether it reported nothing. Checks that would only echo a mistake use it to
    /// keep quiet.
    pub(crate) fn none_in(&mut self, parse: impl FnOnce(&mut Self)) -> bool {
        let before = self.0.len();
        parse(self);
        self.0.len() == before
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn into_tokens(self) -> Option<TokenStream> {
        (!self.0.is_empty()).then(|| self.0.into_iter().map(syn::Error::into_compile_error).collect())
    }
}

/// The candidate that `word` is most likely a misspelling of.
pub(crate) fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    // Swapped letters are the likeliest slip, though their distance is 2.
    let score = |candidate| if letters(&word) == letters(candidate) { 0 } else { distance(&word, candidate) };
    let scored = candidates.into_iter().map(|candidate| (score(candidate), candidate));
    scored
        .filter(|&(distance, _)| distance <= word.len().div_ceil(3))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

fn letters(word: &str) -> Vec<char> {
    let mut letters: Vec<_> = word.chars().collect();
    letters.sort_unstable();
    letters
}

/// The Levenshtein distance.
fn distance(a: &str, b: &str) -> usize {
    let mut row: Vec<usize> = (1..=b.chars().count()).collect();
    let mut last = row.len();
    for (index, x) in a.chars().enumerate() {
        let mut diagonal = index;
        last = index + 1;
        for (above, y) in row.iter_mut().zip(b.chars()) {
            last = (diagonal + usize::from(x != y)).min(*above + 1).min(last + 1);
            diagonal = std::mem::replace(above, last);
        }
    }
    last
}
