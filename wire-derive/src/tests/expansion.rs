//! Snapshots of the output. After changing it, run with `INSTA_UPDATE=always` and read the difference.

use syn::{DeriveInput, parse_quote};

fn expansion(input: &DeriveInput) -> String {
    prettyplease::unparse(&syn::parse2(crate::derive(input)).unwrap())
}

#[test]
fn plain_struct() {
    insta::assert_snapshot!(expansion(&parse_quote! {
        /// A greeting.
        #[wire(setters)]
        pub struct Hello {
            #[wire(varuint)]
            pub id: u32,
            #[wire(optional)]
            pub name: Option<String>,
        }
    }));
}

#[test]
fn open_enum() {
    insta::assert_snapshot!(expansion(&parse_quote! {
        #[wire(oneof(tag = u32))]
        enum Body {
            #[wire(tag = 0)]
            Ping,
            #[wire(tag = 7, since = 2)]
            Move { x: f32 },
            #[wire(other)]
            Other(u32),
        }
    }));
}

#[test]
fn generic_struct() {
    insta::assert_snapshot!(expansion(&parse_quote! {
        #[wire(magic(b"T"))]
        struct Table<'a, T> {
            len: u8,
            #[wire(count = len)]
            rows: Vec<T>,
            #[wire(since = 2)]
            title: &'a str,
        }
    }));
}
