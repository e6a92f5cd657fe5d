//! Tests that need the macro's insides. Those of what it generates and says are in the workspace's `tests`.

mod expansion;
mod mangled;

use quote::quote;

use crate::tokens::text;

#[test]
fn expressions_print_as_they_are_written() {
    for source in [
        "*kind == Kind::A",
        "!on && -*level >= 2 * (1 - base)",
        "flags.contains(Flags::A | Flags::B) || *mode != 0",
        "matches!(kind, 1..=3 | Kind::B(_))",
        "a || !(b && c)",
        "!fits::<T>(*count) && items.iter().sum::<Wrapping<u8>>() > limit",
        "*len as usize > items[0].len()",
    ] {
        let expr: syn::Expr = syn::parse_str(source).unwrap();
        assert_eq!(text(quote!(#expr)), source);
    }
}
