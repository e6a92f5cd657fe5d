//! Whatever is inside `#[wire(..)]`, the macro must not panic, and its output must parse.

use std::panic::{AssertUnwindSafe, catch_unwind};

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;

const TYPE: &[&str] = &[
    "",
    "crate = a::b, bound(T: Wire), validate = Self::check",
    "setters, visit, magic(b\"A\"), magic(\"a\", len = u8, since = 2), ignore_case",
    "be, lsb_first, context(n: u8), align = 4, magic(SIGNATURE)",
    "big_if = *a == 1, sized(u16be, plus = 2, max = 9), decode_only",
    "origin(last = find), align = 2, context(names: &[&'_ str] = &[])",
    "bits, lsb_first",
    "via(u8, read = |a, b| -> A<B, C> { a }, try_write = f), bits = 3",
];
const ENUM: &[&str] = &[
    "oneof(tag = u8)",
    "oneof(tag = varint64), visit, validate = check",
    "oneof(tag = [u8; 2])",
    "oneof(in_turn), bits",
];
const VARIANT: &[&str] = &[
    "tag = 1",
    "tag = -0, until = 2, tag = A + 1, since = 2, magic(1u8, be)",
    "other(int)",
    "other, tag = 7",
    "tag = 2..=9, sized = u8",
    "tag = b\"ab\"",
    "when = true, magic(1u8)",
];
const FIELD: &[&str] = &[
    "",
    "optional, sized = u16be, repeat = 2, with = A<B, C>",
    "since = 1, until = NEXT, lossless, default = 1 << 2, case(until = 2, as = u8)",
    "when = *a < 1, count = a, some(max = 4, each(oneof(tag = string)))",
    "trailing, rest, key(varuint), value(le)",
    "skip",
    "visit(via = A<B, C>, when = *a == 1), visit(skip)",
    "bits = 8, computed = b.len(), range = 1..=5",
    "computed = size!(b) + tag!(b), as = u24be",
    "checksum(with = sum, over = a..=b)",
    "size = a, oneof(from = *a), pass(*a, 1), big_if = true, align = 2",
    "null = -1, len(i16, plus = 1), each(via = u8)",
    "terminator = b\"\\r\\n\", pad_to = 8",
    "temp(c: u8 = offset!(b), be), at = c, null = 0, align = 2",
    "reserved = 1, reserved(bits = 8, after), align(4, origin), each(pointer(i8, relative), align = 2)",
    "temp(c: u8 = offset!(b)), at(c, group = 2), each(pointer(u8, group = 1))",
    "checksum(with = sum, origin)",
    "with(read = f, write = |a, b| g, like = A<B, C>), count = a, pass(&a)",
    "until = { let mut n = 0; move |a| { n += a; n > 1 } }, each(pass(index!()))",
    "as(octal, digits = 3), terminator = 0, computed = a, advisory",
];
const STRAY: &str = "() [] {} , = < > :: - ! . .. # 'a _ self Self r#type transparent flags(u8) tag other string \
                     0 1.5 'c' b'c' c\"c\" true 1u128 1f32 340282366920938463463374607431768211456";

/// A xorshift generator.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        usize::try_from(self.0 >> 40).unwrap() % bound
    }

    fn tokens(&mut self, sources: &[&str]) -> Vec<TokenTree> {
        sources[self.below(sources.len())].parse::<TokenStream>().unwrap().into_iter().collect()
    }

    /// One of `sources`, more often than not as it is, so that some inputs get as far as expanding.
    fn attribute(&mut self, sources: &[&str]) -> TokenStream {
        let mut tokens = self.tokens(sources);
        while self.below(3) == 0 {
            self.mangle(&mut tokens);
        }
        quote!(#[wire(#(#tokens)*)])
    }

    fn mangle(&mut self, tokens: &mut Vec<TokenTree>) {
        let at = self.below(tokens.len() + 1);
        let sources = [TYPE, ENUM, VARIANT, FIELD, &[STRAY], &[STRAY]][self.below(6)];
        let donor = self.tokens(sources);
        let other = donor.get(self.below(donor.len() + 1)).cloned();
        match (self.below(6), tokens.get(at).cloned()) {
            (0..3, Some(TokenTree::Group(group))) => {
                let mut inside = group.stream().into_iter().collect();
                self.mangle(&mut inside);
                tokens[at] = Group::new(group.delimiter(), inside.into_iter().collect()).into();
            }
            (0 | 1, Some(_)) => drop(tokens.splice(at..=at, other)),
            (2, Some(token)) => tokens[at] = Group::new(Delimiter::None, token.into()).into(),
            (3, _) => tokens.truncate(at),
            (4, _) => tokens.extend(quote!(, #(#donor)*)),
            _ => drop(tokens.splice(at..at, other)),
        }
    }
}

#[test]
fn never_panics() {
    let mut random = Random(0x5eed);
    let (mut accepted, mut refused) = (0, 0);
    for round in 0..600 {
        let (outer, field) =
            (random.attribute(if round % 2 == 0 { TYPE } else { ENUM }), random.attribute(FIELD));
        let input = if round % 2 == 0 {
            quote!(#outer struct A<'a, T> { a: u8, #field b: Option<&'a T> })
        } else {
            let variant = random.attribute(VARIANT);
            quote!(#outer enum A<T> { #variant A { a: u8, #field b: T }, B = 9 })
        };
        let parsed = syn::parse2(input.clone()).unwrap();
        let output =
            catch_unwind(AssertUnwindSafe(|| crate::derive(&parsed))).unwrap_or_else(|_| panic!("{input}"));
        let file: syn::File = syn::parse2(output).unwrap_or_else(|error| panic!("{error}: {input}"));
        *if file.items.len() == 1 { &mut accepted } else { &mut refused } += 1;
    }
    assert!(accepted > 60 && refused > 60, "{accepted} accepted, {refused} refused");
}
