//! IP addresses, which are in network order whatever the order of the type around them.

use core::net::{Ipv4Addr, Ipv6Addr};

use crate::Describe;
use crate::encoding::macros::{decode, encode, fill, placeholder, plain};
use crate::encoding::plain::Own;
use crate::encoding::{DecodeAs, EncodeAs, in_place};
#[cfg(feature = "inspect")]
use crate::inspect::{Value, ValueError};
use crate::schema::{Custom, Schema};

macro_rules! addresses {
    ($($ty:ident, $len:literal, $name:literal, $example:literal;)*) => {$(
        impl EncodeAs<$ty> for Own {
            encode!($ty, (), |address, (), writer, _| {
                writer.write_array(address.octets());
                Ok(())
            });
        }

        impl<'de> DecodeAs<'de, $ty> for Own {
            const MIN_SIZE: usize = $len;
            const __IS_FIXED: bool = true;

            decode!(leaf: $ty, (), |(), reader| reader.read_array::<$len>().map($ty::from));
            placeholder!($ty, Some($ty::UNSPECIFIED));
            fill!($ty, (), |slot, (), input, _| {
                in_place::store(slot, input.split_first_chunk::<$len>().map(|(bytes, rest)| ((*bytes).into(), rest)))
            });
        }

        plain!(encode [] $ty as Own);
        plain!(decode [] $ty as Own);

        impl Describe for $ty {
            #[cfg(not(feature = "inspect"))]
            const SCHEMA: &'static Schema = &Schema::Custom(&Custom::new($name));

            #[cfg(feature = "inspect")]
            const SCHEMA: &'static Schema = &Schema::Custom(
                &Custom::new($name).with_view(
                    |input| input.reader().read::<Self>().and_then(|address| input.show($name, shown(address))),
                    |value, output| parsed(value, $example).map(|address: Self| output.write_bytes(&address.octets())),
                )
                .with_default(|| shown(Self::UNSPECIFIED)),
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
