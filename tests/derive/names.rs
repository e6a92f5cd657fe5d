//! The derive among a user's types and constants that are named like the items which its output uses.
//!
//! Only `_w` and names that start with two underscores are reserved. Primitives are shadowed in `hygiene.rs`.

use self::user::{Access, Choice, Everyone, Fields, Incoming, Nested, Outgoing, Packed, Spelled};
use crate::expect::{PLAIN, at, both_ways, exact, reads, writes};

/// Declares a derived type and a constant of each name, and then types that use every key on all of them.
macro_rules! named {
    ($($name:ident)*) => {
        $(
            #[derive(Wire)]
            pub struct $name { pub byte: u8 }
            const $name: u8 = 7;
        )*

        #[derive(Wire)]
        pub struct Everyone($(pub $name),*);

        // If the output captured any of the names, the type wouldn't resolve, or the number wouldn't be 1.
        pub trait Mine {
            type Word;
        }

        impl Mine for ($($name,)*) {
            type Word = u16;
        }

        every_key!(<($($name,)*) as Mine>::Word, one(&[$($name),*]));
    };
}

macro_rules! every_key {
    ($word:ty, $one:expr) => {
        #[derive(Wire, Debug, PartialEq)]
        #[wire(be, cascade, setters, magic(b"M"), validate = Self::is_valid, align = 2)]
        pub struct Fields {
            #[wire(magic($one), range = 1..=$one, rule = *first == $one)]
            pub first: u8,
            #[wire(computed = counted.len() * $one as usize)]
            pub len: u8,
            #[wire(count = len * $one, max = $one as usize, each(varuint))]
            pub counted: Vec<$word>,
            #[wire(computed = size!(text))]
            pub text_size: u8,
            #[wire(size = text_size * $one, rest)]
            pub text: String,
            #[wire(when = *first == $one, some(as = u48))]
            pub present: ::core::option::Option<u64>,
            #[wire(skip, default = first + $one)]
            pub skipped: u8,
            #[wire(since = $one as u32, until = 3, lossless, case(until = 2, le), varuint)]
            pub versioned: $word,
            #[wire(computed = tag!(chosen))]
            pub selector: u8,
            #[wire(oneof(from = selector * $one))]
            pub chosen: Choice,
            #[wire(pass($one))]
            pub nested: Nested<$word>,
            #[wire(checksum(with = |covers| covers[0] + $one, over = first..=len))]
            pub sum: u8,
            #[wire(trailing, default = $one)]
            pub last: u8,
        }

        impl Fields {
            fn is_valid(&self) -> ::core::result::Result<(), u8> {
                (self.first == 1).then_some(()).ok_or(self.first)
            }
        }

        #[derive(Wire, Debug, PartialEq)]
        #[wire(context(width: u8), big_if = *width == $one, advisory, bound(T: Wire))]
        pub struct Nested<T> {
            #[wire(range = ..$one, rule = *plain < $one)]
            pub plain: u8,
            #[wire(align = 2, sized(u8, plus = 1), repeat = 2)]
            pub twice: T,
            #[wire(optional, len = u8, key(varint), value(via = u8))]
            pub pairs: ::core::option::Option<Vec<(i32, $word)>>,
            #[wire(null = 9, as = u8)]
            pub nullable: ::core::option::Option<$word>,
            #[wire(terminator = 0, pad_to = 3)]
            pub label: String,
            #[wire(with = wire_core::encoding::Le)]
            pub own: $word,
        }

        #[derive(Wire, Debug, PartialEq)]
        #[wire(oneof(tag = u8), sized = u8, visit)]
        pub enum Choice {
            #[wire(tag = $one)]
            Single(#[wire(be, visit(via = u16, when = $one == 1))] $word),
            #[wire(tag = 2 | 4..=5)]
            Several(u8),
            #[wire(other)]
            Unknown(u8),
        }

        #[derive(Wire, Debug, PartialEq)]
        #[wire(oneof(tag = string), ignore_case)]
        pub enum Spelled {
            #[wire(tag = "a")]
            Packed(Packed),
        }

        #[derive(Wire, Debug, PartialEq)]
        #[wire(lsb_first, crate = wire_core)]
        pub struct Packed(#[wire(bits = 12)] pub $word, #[wire(bits = 4)] pub Access);

        #[derive(Wire, Debug, PartialEq)]
        #[wire(flags(u8))]
        pub struct Access(pub u8);

        #[derive(Wire)]
        #[wire(transparent, encode_only, schema = <$word as wire_core::Describe>::SCHEMA)]
        pub struct Outgoing(pub $word);

        #[derive(Wire, Debug, PartialEq)]
        #[wire(decode_only)]
        pub struct Incoming(pub $word);
    };
}

// The output of `bitflags!` itself doesn't compile beside a constant named `flags`, so it stands outside.
bitflags::bitflags! {
    impl Access: u8 {
        const READ = 1;
    }
}

#[allow(non_camel_case_types, non_upper_case_globals, clippy::upper_case_acronyms)]
mod user {
    use wire_core::Wire;

    /// Gives 1 if each of the constants is the user's.
    const fn one(sevens: &[u8]) -> u8 {
        let mut index = 0;
        while index < sevens.len() && sevens[index] == 7 {
            index += 1;
        }
        (index == sevens.len()) as u8
    }

    named! {
        ALL Absent Add Adjusted Aligned Always Args As AsField AsWritten Asker Auto Bare Be Between Big Bits
        BitsField Bool Bound Bounds Bytes Cascade Case Cells Checksum Comparable Computed Condition Constant
        Context ContextField Count DROP Decode DecodeAs DecodeNamed DecodeNumbered DecodeWith DecodedField
        Decoder Default Derived Describe DescribeAs DescribeEnum Described DescribedField Div EMPTY ENUM
        EitherOrder Encode EncodeAs EncodeNamed EncodeNumbered EncodeWith EncodedField Encoding End
        EndianField Entry Enum Err Failure Filled FilledIn Findings Fit FlagSet Flags FlagsForm FnMut Follows
        Framed Framing Given GivenSize GivenTag Halves Has HasContext InOrder InRange Inherited Int
        IntegerOperands Into IntoIterator IsSome IsVersion Item Key Lacks Le Len LengthWith Lent Literal
        Little MAX MIN MIN_BYTES MIN_SIZE Max Mul NEW NONE Name NamedField Narrow Neg None Nullable Number
        NumberedField OUTLINE Ok OneOf Operand Operands Operator Option OptionField Optional OptionalField
        Order OtherBound OtherName OtherNumber OtherOperands Owned Padded Pair Partial PartialEq Passed
        PassedTo PhantomData Pinned Plain PlainField Presence Present Property RangeField Reader Repeat
        Reserved Rest Result Ruling Run SCHEMA Schema SchemaIn Seq SeqField Shift Size SizedBy Some SomeOf
        Source Spelling Struct Sub Tag TagCodec Tagged Terminated TerminatedField Terminator Trail Trailing
        TypeDefault User Value Values VarInt VarIntField VarUint VarUintField VarUintSigned Variants Verbatim
        Verdict Version VersionRange Via ViaField Visit Watch When Writer agrees alone are_alike as_ref begin
        bit_field blame bytes case cells_of_struct check checks clashes_with_any constant context count
        covered default_value derived empty_value encode_whole encoding enumeration equals evaluate exactly
        expression field field_with fill_whole_bytes filled_in flag_set flags fold_case framed_struct
        framed_variant from from_tag full_field give_up given has_input has_size has_trailing holds identity
        in_place in_range integers into invalid is is_checking_input is_checking_output is_fixed is_name
        is_some is_unclear itself keeps_unknown lacks left_out magic min_bytes min_size name_tag needs_drop
        new no_such_tag none not_written number number_tag numbers of of_bytes offset_of operands other
        outline outside_range outside_ranges overlap overwrite pack padding part place placeholder probe read
        read_whole reader require reread reserve rule ruling schema set_variant size sized structure sum_of
        tag tag_fits tags take taken trailing trailing_none try_decode unchanged undefined unknown_bytes
        unknown_name unknown_number untagged validated value variant verbatim verbatim_struct verdict verify
        verify_checksum version visit whole with_body with_byte_tags with_default with_rule with_source
        with_tag_range with_tag_ranges write write_whole writer written_sum
    }
}

#[test]
fn a_type_of_each_name_can_be_derived_and_be_a_field() {
    let bytes: Vec<u8> = (0..=255).cycle().take(size_of::<Everyone>()).collect();
    let everyone: Everyone = wire_core::from_slice(&bytes).unwrap();
    assert_eq!((everyone.0.byte, everyone.9.byte), (0, 9));
    assert_eq!(wire_core::to_vec(&everyone).unwrap(), bytes);
}

#[test]
fn every_key_sees_the_users_names() {
    let (pairs, label) = (Some(vec![(-1, 4)]), "a".into());
    let fields = Fields {
        first: 1,
        len: 1,
        counted: vec![300],
        text_size: 2,
        text: "hi".into(),
        present: Some(5),
        skipped: 2,
        versioned: 6,
        selector: 1,
        chosen: Choice::Single(8),
        nested: Nested { plain: 9, twice: 3, pairs, nullable: None, label, own: 10 },
        sum: 2,
        last: 0,
    };
    let nested = "09 00 05 0003 0003 01 01 01 04 09 610000 0a00";
    let bytes = format!("4d 01 01 01 ac02 02 6869 000000000005 0600 01 02 0008 {nested} 02 0b");
    both_ways(at(1), &fields.with_last(11), &bytes);

    exact(&[Choice::Several(4), Choice::Unknown(3)], "04 00 03 00");
    exact(&Spelled::Packed(Packed(0x234, Access::READ)), "01 61 3412");
    writes(PLAIN, &Outgoing(1), "0100");
    reads(PLAIN, "0100", &Incoming(1));
}
