//! Uses of the first release that depend on more than the signatures, which is all that the API check compares.

use std::fmt::Debug;

use bedrock_packets::*;
use wire_core::encoding::{DecodeAs, DescribeAs, EncodeAs, Length, Rest, Seq};
use wire_core::schema::Schema;
use wire_core::{
    Decode, Describe, Encode, Error, ErrorKind, Reader, Result, Wire, Writer, from_slice, to_vec,
};

/// A list of a user's own, which takes every length attribute by forwarding to `Vec`.
#[derive(Debug, PartialEq)]
struct Stack(Vec<u8>);

impl<L: Length> EncodeAs<Stack> for Seq<L> {
    fn encode(stack: &Stack, writer: &mut Writer<'_>) -> Result<()> {
        writer.write_as::<Self, Vec<u8>>(&stack.0)
    }
}

impl<L: Length> DecodeAs<'_, Stack> for Seq<L> {
    fn decode(reader: &mut Reader<'_>) -> Result<Stack> {
        reader.read_as::<Self, Vec<u8>>().map(Stack)
    }

    fn placeholder() -> Option<Stack> {
        Some(Stack(Vec::new()))
    }
}

impl<L: Length> DescribeAs<Stack> for Seq<L> {
    const SCHEMA: &'static Schema = <Self as DescribeAs<Vec<u8>>>::SCHEMA;
}

#[test]
fn count_reaches_a_list_that_forwards_to_a_built_in_one() {
    #[derive(Wire, Debug, PartialEq)]
    struct Hand {
        len: u8,
        #[wire(count = len, repeat = 2)]
        cards: Stack,
        #[wire(count = len + 1, optional)]
        spare: Option<Stack>,
    }

    let hand = Hand { len: 1, cards: Stack(vec![7]), spare: Some(Stack(vec![8, 9])) };
    assert_eq!(to_vec(&hand).unwrap(), [1, 7, 7, 1, 8, 9]);
    assert_eq!(from_slice::<Hand>(&[1, 7, 7, 1, 8, 9]).unwrap(), hand);
    assert_eq!(to_vec(&Hand { len: 2, ..hand }).unwrap_err().kind(), ErrorKind::Invalid);
}

#[derive(Wire, Debug, PartialEq)]
struct Tail(#[wire(rest)] Vec<u8>);

/// Frames a value that runs to the end of its input, with a length that it works out itself.
#[derive(Debug, PartialEq)]
struct Frame(Tail);

impl Encode for Frame {
    fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
        writer.write_as::<Seq<Rest>, [u8]>(&[self.0.0.len() as u8])?;
        self.0.encode(writer)
    }
}

impl Decode<'_> for Frame {
    fn decode(reader: &mut Reader<'_>) -> Result<Self> {
        let len = reader.read::<u8>()?;
        reader.read_sized(len.into(), Reader::read).map(Self)
    }
}

impl Describe for Frame {
    const SCHEMA: &'static Schema = <Vec<u8>>::SCHEMA;
}

#[test]
fn a_hand_written_codec_may_write_on_after_rest() {
    let frames = vec![Frame(Tail(vec![7])), Frame(Tail(vec![8, 9]))];
    assert_eq!(to_vec(&frames).unwrap(), [2, 1, 7, 2, 8, 9]);
    assert_eq!(from_slice::<Vec<Frame>>(&[2, 1, 7, 2, 8, 9]).unwrap(), frames);
}

#[test]
fn an_expression_may_use_the_question_mark_and_any_operand() {
    fn half(len: u8) -> Result<u8> {
        if len.is_multiple_of(2) { Ok(len / 2) } else { Err(Error::new(ErrorKind::Invalid, "odd")) }
    }
    #[derive(Wire, Debug, PartialEq)]
    struct Samples {
        len: u8,
        scale: f32,
        #[wire(count = half(*len)?)]
        pairs: Vec<u16>,
        #[wire(count = (scale * 2.0 + 0.5) as usize + (1 << len) - 2 * 2)]
        scaled: Vec<u8>,
        #[wire(when = (std::num::Wrapping(*len) * std::num::Wrapping(128)).0 == 0)]
        even: u8,
        #[wire(skip, default = half(4)?)]
        skipped: u8,
        #[wire(when = *len == 0, default = half(6)?)]
        absent: u8,
    }

    let bytes = [2, 0, 0, 0, 0x3f, 7, 0, 8, 9];
    let samples =
        Samples { len: 2, scale: 0.5, pairs: vec![7], scaled: vec![8], even: 9, skipped: 2, absent: 3 };
    assert_eq!(from_slice::<Samples>(&bytes).unwrap(), samples);
    assert_eq!(to_vec(&samples).unwrap(), bytes);
    assert_eq!(from_slice::<Samples>(&[1, 0, 0, 0, 0]).unwrap_err().message(), "odd");
}

#[test]
fn large_values_nest_where_nothing_recurs() {
    #[derive(Wire)]
    struct Region {
        heights: [u8; 40_000],
        layers: Vec<Vec<[u8; 16_384]>>,
    }

    let bytes = [&[1; 40_002][..], &[2; 16_384]].concat();
    assert_eq!(from_slice::<Vec<Region>>(&[&[1], &bytes[..]].concat()).unwrap()[0].layers[0][0][0], 2);
}

#[test]
fn a_placeholder_is_never_a_value_that_validate_forbids() {
    #[derive(Wire)]
    #[wire(validate = Self::check)]
    struct Port(u16);
    #[derive(Wire)]
    struct Address([u8; 4], Port);

    impl Port {
        fn check(&self) -> Result<(), &'static str> {
            if self.0 == 0 { Err("the port is 0") } else { Ok(()) }
        }
    }

    assert!(Port::placeholder().is_none() && Address::placeholder().is_none());
    assert!(<[(u8, Port); 2]>::placeholder().is_none() && Tail::placeholder().is_some());
}

#[test]
fn generic_code_needs_no_more_bounds_than_it_did() {
    #[derive(Wire)]
    struct Grown<T>(#[wire(trailing, some)] Option<T>, #[wire(trailing)] T);

    fn write<T: Encode>(grown: &Grown<T>) -> Vec<u8> {
        to_vec(grown).unwrap()
    }
    fn schema<T: Describe>() -> &'static Schema {
        Grown::<T>::SCHEMA
    }
    fn read<'de, T>(input: &'de [u8]) -> [T; 1]
    where
        Seq: DecodeAs<'de, [T; 1]>,
    {
        from_slice(input).unwrap()
    }

    assert_eq!((write(&Grown(Some(1_u8), 2)), read::<u8>(&[7])), (vec![1, 2], [7]));
    assert!(matches!(schema::<u8>(), Schema::Struct(grown) if grown.fields.len() == 2));
}

#[test]
fn a_type_that_has_gained_versions_still_needs_none() {
    fn round_trip<T: Wire + Default + PartialEq + Debug>() {
        let bytes = to_vec(&T::default()).unwrap();
        assert_eq!(bytes, Codec::server(Version::V2168).config().to_vec(&T::default()).unwrap());
        assert_eq!(from_slice::<T>(&bytes).unwrap(), T::default());
    }

    round_trip::<actor::BlockSeat>();
    round_trip::<command::CommandBlockUpdate>();
    round_trip::<command::OutputMessage>();
    round_trip::<connection::NetworkSettings>();
    round_trip::<connection::Transfer>();
    round_trip::<debug::ServerboundDiagnostics>();
    round_trip::<inventory::BeaconPayment>();
    round_trip::<inventory::ContainerKind>();
    round_trip::<inventory::ContainerRegistryCleanup>();
    round_trip::<item::ItemStack>();
    round_trip::<movement::InputMode>();
    round_trip::<pack::ResourcePackStack>();
    round_trip::<player::ActionKind>();
    round_trip::<player::EmoteList>();
    round_trip::<service::JoinInfo>();
    round_trip::<structure::StructureBlockUpdate>();
    round_trip::<text::TemplateText>();
    round_trip::<ui::DataStoreChange>();
    round_trip::<ui::DataStoreProperty>();
    round_trip::<ui::DataStoreUpdate>();
    round_trip::<visual::AttributeValue>();
    round_trip::<visual::PlayerFog>();
    assert_eq!(from_slice::<movement::Input>(&[0]).unwrap(), movement::Input::Ascend);
}
