//! An item's user data. The first byte chooses the codec.

#![no_main]

use bedrock_packets::item::RawUserData;
use wire_fuzz::round_trip;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, input @ ..] = data else { return };
    round_trip(
        *choice,
        input,
        |reader| RawUserData::from_bytes(reader.rest()).parse_with(reader.config()),
        |data, _| {
            data.as_ref().map_or(Ok(Vec::new()), |data| Ok(RawUserData::try_from(data)?.as_bytes().to_vec()))
        },
    );
});
