//! Checks that all implementations agree on a type.
//!
//! It starts from samples whose bytes are written out by hand. Seeded damage to those gives inputs that must be
//! refused alike, and new values, which are checked and then damaged in their turn.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::fmt::Debug;

use proptest::prelude::{Rng, RngExt};
use proptest::test_runner::{RngAlgorithm, TestRng};
use wire_core::__private::in_place::Filled;
use wire_core::__private::{Assembling, Little, Order};
use wire_core::inspect::Inspector;
use wire_core::schema::Schema;
use wire_core::{Config, Decode, Reader, Result, StreamCodec, Wire, json};
use wire_tests::hex;

/// The versions that every type is tried at.
const VERSIONS: [u32; 2] = [1, 2];
const ROUNDS: usize = 250;

/// Which decoder must read what the encoder writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Decoder {
    /// The in-place one, down to every field and item.
    InPlace,
    /// The in-place one, which may hand some parts to the exact one.
    Mixed,
    /// The exact one, at least where the type has no placeholder and isn't assembled.
    Exact,
}

/// Checks a type on `samples`, each a version, a value and its bytes in hex, and on what is derived from them.
#[track_caller]
pub fn agree<T: Wire + Debug>(decoder: Decoder, samples: &[(u32, T, &str)]) {
    check_type(decoder, false, samples);
}

/// As [`agree`], for a type with `origin`, whose decoders take other layouts than the encoder writes.
#[track_caller]
pub fn agree_in_any_layout<T: Wire + Debug>(decoder: Decoder, samples: &[(u32, T, &str)]) {
    check_type(decoder, true, samples);
}

#[track_caller]
fn check_type<T: Wire + Debug>(decoder: Decoder, has_offsets: bool, samples: &[(u32, T, &str)]) {
    let subject = Subject {
        decoder,
        has_offsets,
        schema: T::SCHEMA,
        min_size: T::MIN_SIZE,
        is_fixed: T::__IS_FIXED,
        decode: |reader| reader.read::<T>().map(drop),
        exactly: |config, input| {
            let mut reader = Reader::new(input, config);
            let value = T::__decode::<Little>(&mut reader)?;
            reader.expect_end().map(|()| (format!("{value:?}"), config.to_vec(&value)))
        },
        in_place: |config, input| {
            let mut value = None;
            let (_, trace) = Reader::new(input, config).traced(|reader| {
                value = match T::placeholder() {
                    Some(mut slot) => {
                        slot.__fill::<Little>(input, reader).is_some_and(<[u8]>::is_empty).then_some(slot)
                    }
                    None if T::__IS_ASSEMBLED => {
                        T::__decode::<Assembling<Little>>(reader).ok().filter(|_| reader.rest().is_empty())
                    }
                    None => None,
                };
                Ok(())
            });
            value.map(|value| (format!("{value:?}"), trace.spans().len()))
        },
        either: |config, input| {
            config.decode_slice::<(Witness, T)>(input).map(|(_, value)| format!("{value:?}"))
        },
        streamed: |config, input| {
            let (mut codec, mut buffer) = (StreamCodec::<T>::new(*config), bytes::BytesMut::new());
            for (index, &byte) in input.iter().enumerate() {
                buffer.extend_from_slice(&[byte]);
                if let Some(value) = codec.take(&mut buffer)? {
                    return Ok(Some((format!("{value:?}"), index + 1 - buffer.len())));
                }
            }
            Ok(codec.take_last(&mut buffer)?.map(|value| (format!("{value:?}"), input.len() - buffer.len())))
        },
    };
    for (version, value, bytes) in samples {
        let (config, bytes) = (Config::new().with_version(*version), hex(bytes));
        let mut slice = vec![0; bytes.len()];
        assert_eq!((config.encode_to_slice(value, &mut slice), &slice[..]), (Ok(bytes.len()), &bytes[..]));
        assert_eq!(config.to_vec(value).unwrap(), bytes, "{value:?} at {version}");
        assert_eq!(subject.check(&config, &bytes), Some(format!("{value:?}")), "at {version}");
    }
    subject.explore(samples.iter().map(|(.., bytes)| hex(bytes).into()).collect());
}

thread_local! {
    static EXACT_DECODES: Cell<usize> = const { Cell::new(0) };
}

/// Takes no bytes, and counts how often the exact decoder comes by.
struct Witness;

impl<'de> Decode<'de> for Witness {
    fn decode(_: &mut Reader<'de>) -> Result<Self> {
        EXACT_DECODES.set(EXACT_DECODES.get() + 1);
        Ok(Self)
    }

    fn placeholder() -> Option<Self> {
        Some(Self)
    }

    fn __fill<O: Order>(&mut self, input: &'de [u8], _: &mut Reader<'de>) -> Filled<'de> {
        Some(input)
    }
}

type Run<T> = fn(&Config, &[u8]) -> T;

/// A type, with its values as their `Debug` text, so that the checks are compiled only once.
struct Subject {
    decoder: Decoder,
    has_offsets: bool,
    schema: &'static Schema,
    min_size: usize,
    is_fixed: bool,
    decode: fn(&mut Reader<'_>) -> Result<()>,
    /// The value, and what it encodes to.
    exactly: Run<Result<(String, Result<Vec<u8>>)>>,
    /// The value, and how many of its parts the exact decoder read.
    in_place: Run<Option<(String, usize)>>,
    /// As a user decodes it.
    either: Run<Result<String>>,
    /// The first value and its length, when the input comes a byte at a time.
    streamed: Run<Result<Option<(String, usize)>>>,
}

impl Subject {
    fn explore(&self, mut seeds: Vec<Vec<u8>>) {
        let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &[7; 32]);
        let (mut values, mut refused) = (BTreeSet::new(), 0);
        for round in 0..ROUNDS {
            let mut input = seeds[rng.random_range(0..seeds.len())].clone();
            (0..=round % 2).for_each(|_| damage(&mut input, &mut rng));
            for version in VERSIONS {
                match self.check(&Config::new().with_version(version), &input) {
                    Some(value) if values.insert(value.clone()) => seeds.push(input.clone()),
                    Some(_) => {}
                    None => refused += 1,
                }
            }
        }
        assert!(values.len() >= 2 && refused > 0, "{} values, {refused} refusals", values.len());
    }

    /// Checks all that must hold of any input. Returns its value, if it has one.
    fn check(&self, config: &Config, input: &[u8]) -> Option<String> {
        let context = format!("{input:02x?} at {:?}", config.version());
        let (value, encoded) = self.decode_every_way(config, input, &context)?;
        assert!(
            input.len() >= self.min_size && (!self.is_fixed || input.len() == self.min_size),
            "{context}"
        );

        let encoded = encoded.unwrap_or_else(|error| panic!("{context} decodes, but: {error}"));
        let again = self.decode_every_way(config, &encoded, &context);
        assert_eq!(again, Some((value.clone(), Ok(encoded.clone()))), "{context}");
        self.check_decoder(config, &encoded, &context);
        if self.decode_every_way(&config.with_strict(true), input, &format!("strict {context}")).is_some() {
            // Only the default of a `trailing` field may be added to what strict mode takes.
            assert!(self.has_offsets || encoded.starts_with(input), "{context} is written as {encoded:02x?}");
            if encoded == input {
                self.check_decoder(&config.with_strict(true), input, &context);
            }
        }

        let from_json = self.through_json(config, input, &context);
        assert_eq!((self.exactly)(config, &from_json).unwrap().0, value, "{context} through JSON");
        assert_eq!(self.through_json(config, &encoded, &context), encoded, "{context} through JSON");
        Some(value)
    }

    /// Both decoders, a stream and the dump must give one verdict.
    fn decode_every_way(
        &self,
        config: &Config,
        input: &[u8],
        context: &str,
    ) -> Option<(String, Result<Vec<u8>>)> {
        let exact = (self.exactly)(config, input);
        let expected = exact.as_ref().map(|(value, _)| value);
        if let Some((value, _)) = (self.in_place)(config, input) {
            assert_eq!(Ok(&value), expected, "{context} in place");
        }
        let either = (self.either)(config, input);
        let cause = |error: &wire_core::Error| (error.kind(), error.message().to_owned());
        assert_eq!(either.as_ref().map_err(cause), expected.map_err(cause), "{context}");
        let streamed = (self.streamed)(config, input).ok().flatten().filter(|(_, len)| *len == input.len());
        assert_eq!(
            streamed.as_ref().map(|(value, _)| value),
            expected.ok().filter(|_| !input.is_empty()),
            "{context}"
        );

        let dump = Inspector::new(self.schema, config, &self.decode).dump(input);
        assert_eq!(dump.error().map(cause), expected.err().map(cause), "{context} as a dump");
        let end =
            dump.leaves().try_fold(0, |end, leaf| (leaf.range().start == end).then(|| leaf.range().end));
        let is_whole = end.is_some_and(|end| end == input.len() || exact.is_err());
        // Targets come in any order, and bytes may lie between them.
        assert!(is_whole || self.has_offsets, "{context} leaves a gap:\n{dump}");
        exact.ok()
    }

    fn check_decoder(&self, config: &Config, canonical: &[u8], context: &str) {
        let value = Inspector::new(self.schema, config, &self.decode).to_value(canonical).unwrap();
        if value.to_string().contains("$hex") {
            // A string that isn't UTF-8 is always left to the exact decoder.
            return;
        }
        EXACT_DECODES.set(0);
        (self.either)(config, canonical).unwrap();
        let found = match ((self.in_place)(config, canonical), EXACT_DECODES.get()) {
            (Some((_, 0)), 0) => Decoder::InPlace,
            (Some(_), 0) => Decoder::Mixed,
            _ => Decoder::Exact,
        };
        assert!(found <= self.decoder, "{context}: {found:?}, where {:?} is expected", self.decoder);
    }

    fn through_json(&self, config: &Config, input: &[u8], context: &str) -> Vec<u8> {
        let inspector = Inspector::new(self.schema, config, &self.decode);
        let text = inspector.to_value(input).unwrap().to_string();
        assert!(!text.contains("$raw"), "{context}: the schema doesn't explain {text}");
        let value = json::parse(&text, config.limits()).unwrap();
        inspector.to_bytes(&value).unwrap_or_else(|error| panic!("{context}: {text}: {error}"))
    }
}

fn damage(bytes: &mut Vec<u8>, rng: &mut impl Rng) {
    let at = rng.random_range(0..=bytes.len());
    let byte = if rng.random() { rng.random() } else { [0, 1, 2, 3, 0x80, 0xff][rng.random_range(0..6)] };
    match (rng.random_range(0..8), bytes.get(at).copied()) {
        (0, _) => bytes.truncate(at),
        (1, _) | (_, None) => bytes.insert(at, byte),
        (2, Some(_)) => drop(bytes.remove(at)),
        (3, Some(old)) => drop(bytes.splice(at..=at, [old | 0x80, 0])),
        (4, Some(old)) => bytes[at] = old ^ 1 << rng.random_range(0..8),
        (_, Some(_)) => bytes[at] = byte,
    }
}

#[test]
#[should_panic(expected = "the schema doesn't explain")]
fn a_wrong_schema_is_noticed() {
    #[derive(Wire, Debug)]
    #[wire(schema = <u8 as wire_core::Describe>::SCHEMA)]
    struct Wide(u16);

    agree(Decoder::InPlace, &[(1, Wide(1), "0100")]);
}

#[test]
#[should_panic(expected = "Exact, where Mixed is expected")]
fn a_type_that_is_not_decoded_in_place_is_noticed() {
    #[derive(Wire, Debug)]
    struct Cached(u8, #[wire(skip)] Box<u8>);

    agree(Decoder::Mixed, &[(1, Cached(1, Box::new(0)), "01")]);
}

#[test]
#[should_panic(expected = "Mixed, where InPlace is expected")]
fn a_part_that_is_not_decoded_in_place_is_noticed() {
    #[derive(Wire, Debug)]
    struct Twice(#[wire(repeat = 2)] u8);

    agree(Decoder::InPlace, &[(1, Twice(1), "01 01")]);
}
