//! A whole packet under the inspector.

use wire_core::inspect::{Dump, Inspector};
use wire_core::schema::{Custom, Schema};
use wire_core::{Blob, Decode, Describe, Reader, Wire};

use crate::protocol::codec::expect_id;
use crate::protocol::header::Header;
use crate::{Codec, Packet, PacketInfo, PacketType};

#[derive(Wire)]
#[wire(le)]
struct Unknown {
    #[wire(rest)]
    body: Blob,
}

impl Codec {
    /// Says what each byte of a packet means, up to the failure if [`decode`](Self::decode) refuses it. A codec that is
    /// [checking](Self::with_checking) marks each value that is out of bounds, and reads on. Needs the feature `inspect`.
    ///
    /// ```
    /// use bedrock_packets::{Codec, Version};
    ///
    /// let dump = Codec::client(Version::V2207).dump(&[0x0a, 0x54]);
    /// let time = dump.leaves().last().unwrap();
    /// assert_eq!((time.range(), time.path(), time.value().to_int()?), (1..2, "SetTime.time".into(), 42));
    /// println!("{dump}");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn dump<'de>(&self, bytes: &'de [u8]) -> Dump<'de> {
        self.dump_after_header(bytes, |header, len| {
            inspect(self, header, |it| it.with_header(len).dump(bytes))
        })
    }

    /// As [`dump`](Self::dump), for a packet of a known type, which may be one of your own. It fails where
    /// [`decode_as`](Self::decode_as) does.
    #[must_use]
    pub fn dump_as<'de, T: PacketType + Describe + for<'any> Decode<'any>>(
        &self,
        bytes: &'de [u8],
    ) -> Dump<'de> {
        self.dump_after_header(bytes, |header, len| {
            let decode = |reader: &mut Reader<'_>| {
                expect_id::<T>(header.id)?;
                self.checks().read_body::<T, T>(reader).map(drop)
            };
            Inspector::new(T::SCHEMA, self.config(), &decode).with_header(len).dump(bytes)
        })
    }

    /// `dump_body` is given the header and its length.
    fn dump_after_header<'de>(
        &self,
        bytes: &'de [u8],
        dump_body: impl FnOnce(Header, usize) -> Dump<'de>,
    ) -> Dump<'de> {
        const NOTHING: &Schema = &Schema::Custom(&Custom::new("header"));
        let mut reader = Reader::new(bytes, self.config());
        match Header::read(&mut reader) {
            Ok(header) => dump_body(header, reader.position()),
            Err(error) => Inspector::new(NOTHING, self.config(), &|_| Err(error.clone())).dump(bytes),
        }
    }
}

/// Lends an inspector for the body that follows a header.
pub(crate) fn inspect<T>(codec: &Codec, header: Header, run: impl FnOnce(Inspector<'_>) -> T) -> T {
    let schema = PacketInfo::by_id(header.id).map_or(Unknown::SCHEMA, PacketInfo::schema);
    run(Inspector::new(schema, codec.config(), &|reader| {
        Packet::read(codec.checks(), header, reader).map(drop)
    }))
}
