//! NBT in every flavour. The first byte chooses the codec, and by its top two bits the flavour.

#![no_main]

use bedrock_packets::nbt::{Flavor, RawNbt};
use wire_core::Reader;
use wire_fuzz::{codec, round_trip, unbounded};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, input @ ..] = data else { return };
    let flavor = match choice >> 6 {
        0 | 1 => Flavor::Network,
        2 => Flavor::LittleEndian,
        _ => Flavor::BigEndian,
    };
    let write = |root: &Option<_>, _: &_| root.as_ref().map_or(Ok(vec![0]), |root| flavor.to_vec(root));
    if let Some(Some(root)) = round_trip(*choice, input, |reader| flavor.read(reader), write) {
        assert!(!root.clone().to_string().chars().any(char::is_control));
    }

    // The check of the extent and the parser must agree on what is NBT, and on where it ends.
    let config = *unbounded(codec(*choice)).config();
    let (mut checked, mut parsed) = (Reader::new(input, &config), Reader::new(input, &config));
    let raw = checked.read::<RawNbt>().ok();
    let end = raw.as_ref().map(|_| checked.position());
    assert_eq!(end, Flavor::Network.read(&mut parsed).map(|_| parsed.position()).ok());

    if let Some(raw) = raw
        && let Ok(tree) = raw.to_compound()
    {
        let viewed = raw.view().unwrap().iter().map(|(name, tag)| (name.into_owned(), tag.to_tag().unwrap()));
        assert!(viewed.eq(tree.iter().map(|(name, tag)| (name.as_str().to_owned(), tag.clone()))));
    }
});
