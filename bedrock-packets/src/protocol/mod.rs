//! What makes packets a protocol: their header, their ids, and the codec. Each module uses only those before it:
//! `header`, `raw`, `malformed`, `packet_type`, `body`, `table`, `packet`, `info`, `codec` with `shields`, `ids`, `translate`.

pub(crate) mod body;
pub(crate) mod codec;
pub(crate) mod header;
mod ids;
pub(crate) mod info;
pub(crate) mod malformed;
pub(crate) mod packet;
pub(crate) mod packet_type;
pub(crate) mod raw;
mod shields;
mod table;
mod translate;
