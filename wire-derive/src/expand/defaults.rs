//! Emits `Encode` and `Decode` for a type whose context has defaults. They hand those to the traits that take one.

use proc_macro2::TokenStream;
use quote::quote;

pub(super) fn encode(default: &TokenStream) -> TokenStream {
    quote! {
        #[inline]
        fn encode(&self, __writer: &mut _w::Writer<'_>) -> _w::Result<()> {
            <Self as _w::EncodeWith>::encode_with(self, #default, __writer)
        }

        #[inline]
        fn __encode<__O: _w::Order>(&self, __writer: &mut _w::Writer<'_>, __found: _w::Findings<'_>) -> _w::Result<()> {
            <Self as _w::EncodeWith>::__encode::<__O>(self, #default, __writer, __found)
        }
    }
}

pub(super) fn decode(default: &TokenStream) -> TokenStream {
    let with = quote!(<Self as _w::DecodeWith<'__de>>);
    quote! {
        const MIN_SIZE: _w::usize = #with::MIN_SIZE;
        const __IS_FIXED: _w::bool = #with::__IS_FIXED;
        const __IS_ASSEMBLED: _w::bool = #with::__IS_ASSEMBLED;
        const __BITS: _w::Sizes = #with::__BITS;

        #[inline]
        fn decode(__reader: &mut _w::Reader<'__de>) -> _w::Result<Self> { #with::decode_with(#default, __reader) }

        #[inline]
        fn placeholder() -> _w::Option<Self> { #with::placeholder() }

        #[inline]
        fn __decode<__O: _w::Order>(__reader: &mut _w::Reader<'__de>) -> _w::Result<Self> {
            #with::__decode::<__O>(_w::Lent::<<Self as _w::HasContext>::Context>(#default), __reader)
        }

        #[inline]
        fn __fill<__O: _w::Order>(
            &mut self,
            __input: &'__de [_w::u8],
            __reader: &mut _w::Reader<'__de>,
        ) -> _w::in_place::Filled<'__de> {
            #with::__fill::<__O>(self, #default, __input, __reader)
        }
    }
}
