//! IP addresses, which are in network order whatever the order of the type around them.

use core::net::{Ipv4Addr, Ipv6Addr};

#[cfg(feature = "inspect")]
use crate::inspect::{Value, ValueError};
use crate::read::in_place::{self, Filled};
use crate::schema::{Custom, Schema};
use crate::{Decode, Describe, Encode, Reader, Result, Writer};

macro_rules! addresses {
    ($($ty:ident, $len:literal, $name:literal, $example:literal;)*) => {$(
        impl Encode for $ty {
            #[inline]
            fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
                writer.write_array(self.octets());
                Ok(())
            }
        }

        impl<'de> Decode<'de> for $ty {
            const MIN_SIZE: usize = $len;
            const __IS_FIXED: bool = true;

            #[inline]
            fn decode(reader: &mut Reader<'de>) -> Result<Self> {
                reader.read_array::<$len>().map(Self::from)
            }

            #[inline]
            fn placeholder() -> Option<Self> {
                Some(Self::UNSPECIFIED)
            }

            #[inline]
            fn __fill(&mut self, input: &'de [u8], _: &mut Reader<'de>) -> Filled<'de> {
                in_place::store(self, input.split_first_chunk::<$len>().map(|(bytes, rest)| ((*bytes).into(), rest)))
            }
        }

        impl Describe for $ty {
            #[cfg(not(feature = "inspect"))]
            const SCHEMA: &'static Schema = &Schema::Custom(&Custom::new($name));

            #[cfg(feature = "inspect")]
            const SCHEMA: &'static Schema = &Schema::Custom(
                &Custom::new($name).with_default(|| shown(Self::UNSPECIFIED)).with_view(
                    |input| input.reader().read::<Self>().and_then(|address| input.show($name, shown(address))),
                    |value, output| parsed(value, $example).map(|address: Self| output.write_bytes(&address.octets())),
                ),
            );
        }
    )*};
}
addresses! {
    Ipv4Addr, 4, "ipv4", "192.0.2.1";
    Ipv6Addr, 16, "ipv6", "2001:db8::1";
}

#[cfg(feature = "inspect")]
fn shown(address: impl alloc::string::ToString) -> Value {
    Value::Text(address.to_string().into())
}

#[cfg(feature = "inspect")]
fn parsed<T: core::str::FromStr>(value: &Value, example: &str) -> Result<T, ValueError> {
    let address = if let Value::Text(text) = value { text.parse().ok() } else { None };
    address.ok_or_else(|| ValueError::expected(format_args!("an address such as \"{example}\""), value))
}
