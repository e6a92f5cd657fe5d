//! What a type is lowered to. It says everything about the bytes, and nothing about how the attributes were spelled.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::{Expr, ExprPath};

use super::args::Args;
use super::constants::{Tag, TagRange, Versions};
use super::context::Context;
use super::encodings::ByteOrder;
use super::expression::Expression;
use crate::attr::TagKind;
use crate::model::{Role, Type};
use crate::tokens::pointing_at;

pub(crate) struct Codec<'a> {
    /// For the name, the doc comment and the generics.
    pub(crate) ty: &'a Type<'a>,
    /// Whether any step or tag has versions, so that the code needs `__version`.
    pub(crate) is_versioned: bool,
    /// The byte order that it passes to its parts.
    pub(crate) order: ByteOrder,
    pub(crate) is_advisory: bool,
    pub(crate) ignore_case: bool,
    pub(crate) is_transparent: bool,
    pub(crate) encodes: bool,
    pub(crate) decodes: bool,
    pub(crate) visits: bool,
    pub(crate) is_in_turn: bool,
    /// Whether its bit fields go on in the run of `__form`, which is its tag.
    pub(crate) shares_bits: bool,
    /// The items of its impl of `InRun`, if it can be a bit field.
    pub(crate) in_run: Option<TokenStream>,
    pub(crate) context: Option<Context>,
    pub(crate) validate: Option<&'a ExprPath>,
    /// A schema to give in place of the derived one.
    pub(crate) schema: Option<&'a Expr>,
    pub(crate) shape: Shape<'a>,
}

#[allow(clippy::large_enum_variant, reason = "a type has one")]
pub(crate) enum Shape<'a> {
    Flags {
        /// The encoding of the integer.
        form: TokenStream,
        /// `Self`, named through a trait that says what is wrong if it is no set of flags.
        set: TokenStream,
    },
    Struct(Body<'a>),
    Enum {
        /// The enum's own encoding.
        encoding: TokenStream,
        args: Args,
        /// The encoding of its own tag, if that is a number.
        number: Option<TokenStream>,
        /// The length of its own tag, if that is a byte string.
        byte_len: Option<u32>,
        /// Whether its own tag is a `u8`.
        has_byte_tag: bool,
        /// The kinds of tag that it can be written under.
        kinds: Vec<TagKind>,
        arms: Vec<Arm<'a>>,
    },
}

/// A variant.
pub(crate) struct Arm<'a> {
    pub(crate) name: String,
    pub(crate) doc: &'a str,
    pub(crate) tags: Vec<Tag>,
    pub(crate) other: Option<Other<'a>>,
    /// The kind of unknown tags that it takes, if it has no field to keep them in.
    pub(crate) drops: Option<TagKind>,
    /// What follows the tag.
    pub(crate) body: Body<'a>,
}

/// The field in which a variant keeps its tag.
pub(crate) struct Other<'a> {
    pub(crate) kind: TagKind,
    pub(crate) slot: Slot<'a>,
    /// The tags that it takes, all at the same versions. With none, it takes those that no other variant has.
    pub(crate) ranges: Vec<TagRange>,
}

/// A struct, or the inside of a variant.
pub(crate) struct Body<'a> {
    /// `Self` or `Self::Variant`.
    pub(crate) path: TokenStream,
    pub(crate) site: &'a str,
    /// Every field of the Rust type.
    pub(crate) slots: Vec<Slot<'a>>,
    /// In wire order.
    pub(crate) steps: Vec<Step<'a>>,
}

pub(crate) enum Step<'a> {
    Constant(Box<Constant<'a>>),
    Field(Box<Field<'a>>),
    /// A field that is never on the wire, and its site.
    Skipped(Slot<'a>, &'a str),
    /// A size, then steps that must fill it.
    Sized {
        form: TokenStream,
        order: ByteOrder,
        site: &'a str,
        steps: Vec<Step<'a>>,
    },
    /// Steps that offsets count from, and then their targets. `origin` is an `Origin` of `wire_core`.
    Origin {
        origin: TokenStream,
        site: &'a str,
        steps: Vec<Step<'a>>,
    },
    /// The `when` of a variant, and its site.
    Guard(Expression, &'a str),
    Bits(BitStep<'a>),
    /// The place that marks count from.
    Start,
    /// Binds a variable to the number of bytes since the start.
    Mark(Ident),
    /// Checks or fills in an earlier field, once all are known.
    Derived(Box<Derived<'a>>),
    /// Zeros from a mark up to a multiple of `align`.
    Padding {
        offset: Ident,
        align: &'a Expr,
        site: &'a str,
    },
}

/// What happens to `__bits`, which the fields of a run share.
pub(crate) enum BitStep<'a> {
    /// Takes it from the tag, or starts one if that lies in no run.
    Share,
    /// A run of at least so many `bytes`. `is_fixed` tells whether it always has that many, unless it is known not to.
    Begin { bytes: u32, is_fixed: Option<TokenStream>, is_shared: bool },
    /// Checks that it stands between two bytes. It has the site of the struct or the variant.
    End(&'a str),
    /// The same unless the run goes on after the type. One that `pads` fills the byte instead.
    Last { site: &'a str, pads: bool, is_lsb_first: bool },
}

/// A field, as a place for a value.
#[derive(Clone)]
pub(crate) struct Slot<'a> {
    pub(crate) role: &'a Role,
    pub(crate) ty: &'a syn::Type,
    /// The variable that stands for it: the value in the exact decoder, and a reference to it elsewhere.
    pub(crate) local: Ident,
    pub(crate) default: Option<Expression>,
    /// Whether any expression uses it.
    pub(crate) is_named: bool,
}

pub(crate) struct Constant<'a> {
    /// An integer, a `&str` or bytes.
    pub(crate) value: TokenStream,
    /// The same as a `Literal`.
    pub(crate) literal: TokenStream,
    pub(crate) encoding: TokenStream,
    pub(crate) args: Args,
    pub(crate) order: ByteOrder,
    /// How many digits a number is written with in hex, or 0 if it is decimal.
    pub(crate) hex_digits: u8,
    pub(crate) versions: Versions,
    pub(crate) site: &'a str,
    /// Whether it is declared on the next field, and not on the struct or the variant.
    pub(crate) is_on_field: bool,
}

pub(crate) struct Derived<'a> {
    pub(crate) field: Field<'a>,
    /// The field's [`flag`](Field::flag).
    pub(crate) flag: Ident,
    /// The mark before the field.
    pub(crate) start: Ident,
    pub(crate) duty: Duty,
}

/// Each `reserved` is the variable of an [`Source::FilledIn`].
pub(crate) enum Duty {
    Computed {
        value: Expression,
        reserved: Option<Ident>,
    },
    /// `sum` is that of `__bytes`.
    Checksum {
        sum: Expression,
        over: Covered,
        reserved: Ident,
    },
    /// The encoder has placed the `target`. A decoder needs no check, since it goes where it is told.
    At {
        said: Expression,
        target: Ident,
    },
    /// A decoder needs no check, since it reads just that many bytes.
    Size {
        said: Expression,
        written: TokenStream,
    },
    /// The encoder of an `advisory` type uses [`Field::rule`] instead, which needs no marks.
    Rule(Expression),
}

/// The bytes of a checksum.
pub(crate) enum Covered {
    /// Both are ranges of marks. `own` is that of the checksum itself.
    Fields { over: TokenStream, own: TokenStream },
    /// A field's [`target`](Field::target).
    Target(Ident),
    /// All from where offsets count.
    Origin { own: TokenStream },
}

/// How the encoder finds out whether a `computed` field has become stale, and must be worked out again.
pub(crate) struct Inputs {
    /// Keeps the `addresses` as they were when the field was written.
    pub(crate) variable: Ident,
    /// An array of those of the field and of the later ones that it names. A value that is read back lies elsewhere.
    pub(crate) addresses: TokenStream,
}

/// Where the encoder takes a field's value from. Each `described` says the same as a `Source` of the schema.
pub(crate) enum Source {
    Stored,
    Computed {
        value: Expression,
        described: TokenStream,
        /// `None` unless it names a later field that may be read back as something else.
        inputs: Option<Inputs>,
    },
    /// Zeros for now. The variable keeps their place for a [`Derived`].
    FilledIn {
        reserved: Ident,
        described: TokenStream,
    },
}

pub(crate) struct Field<'a> {
    pub(crate) slot: Slot<'a>,
    pub(crate) name: &'a str,
    pub(crate) doc: &'a str,
    pub(crate) site: &'a str,
    pub(crate) presence: Presence,
    /// Whether leaving out any value but the default is an error.
    pub(crate) is_lossless: bool,
    pub(crate) is_bits: bool,
    pub(crate) source: Source,
    pub(crate) rule: Option<Expression>,
    /// Whether the encoder reads it back for later expressions, if it was changed as it was written.
    pub(crate) is_reread: bool,
    /// A variable that says whether it was on the wire, if a [`Derived`] needs to know.
    pub(crate) flag: Option<Ident>,
    /// Whether a decoder checks its [`Source`] only in strict mode or while checking.
    pub(crate) is_advisory: bool,
    /// The variable for the `Whereabouts` of a field with `at`.
    pub(crate) target: Option<Ident>,
    /// The value of `align`, unless that is for a target.
    pub(crate) align: Option<&'a Expr>,
    /// Each key that places the field, with its expression as it was written and the index of the encoding that has it.
    pub(crate) expressions: Vec<(String, String, Option<usize>)>,
    /// The encoding that applies outside every one of the `cases`. It has the field's versions.
    pub(crate) own: Case<'a>,
    pub(crate) cases: Vec<Case<'a>>,
    /// Whether a version may be unable to write some of its values, since its cases differ in more than bounds.
    pub(crate) has_other_forms: bool,
    /// The first whose condition holds applies. The last has none.
    pub(crate) visits: Vec<(Option<Expression>, Visited<'a>)>,
}

/// What `Visit` takes a field for.
#[derive(Clone, Copy)]
pub(crate) enum Visited<'a> {
    Itself,
    Via(&'a syn::Type),
    Nothing,
}

/// One of a field's encodings.
pub(crate) struct Case<'a> {
    pub(crate) versions: Versions,
    pub(crate) encoding: TokenStream,
    /// `E, T`: the encoding, named through a trait that says what is wrong if the type doesn't fit it, and the type.
    pub(crate) described: TokenStream,
    pub(crate) order: ByteOrder,
    /// Whether it is big-endian without `cascade`, and may hold a derived type.
    pub(crate) may_be_unclear: bool,
    /// Whether those depend on the type's parameters.
    pub(crate) is_generic: bool,
    /// Whether the field is an `Option` that is `None` exactly when it isn't on the wire.
    pub(crate) is_bare_option: bool,
    /// Whether it runs to the end of the input.
    pub(crate) takes_rest: bool,
    /// Whether it has a `null` or a `terminator`, which the compiler must work out.
    pub(crate) has_sentinel: bool,
    /// Whether functions on the field read it, so that the encoding has no placeholder.
    pub(crate) has_functions: bool,
    /// Whether it has a list that ends on a condition.
    pub(crate) has_condition: bool,
    pub(crate) args: Args,
    pub(crate) max: Option<&'a Expr>,
    /// Each a `(&str, Bounds)`.
    pub(crate) ranges: Vec<TokenStream>,
}

/// A field is on the wire if each of these gates lets it through. They are tested in order.
pub(crate) struct Presence(pub(crate) Vec<Gate>);

pub(crate) enum Gate {
    Versions(Versions),
    /// `trailing`.
    InputLeft,
    When(Expression),
}

impl Codec<'_> {
    pub(crate) fn has_own_order(&self) -> bool {
        self.order != ByteOrder::Inherited
    }

    /// The type of `__context`, which is `()` if it has none.
    pub(crate) fn context_type(&self) -> TokenStream {
        self.context.as_ref().map_or_else(|| quote!(()), |context| context.ty.clone())
    }

    /// The parameter `__context` of a method, if the type has a context.
    pub(crate) fn context_parameter(&self) -> TokenStream {
        self.context.iter().map(|Context { ty, .. }| quote!(__context: #ty,)).collect()
    }

    /// The arguments `__form` and `__context`, with which a struct that lies in no run calls its numbered methods.
    pub(crate) fn outside_any_run(&self) -> TokenStream {
        if self.context.is_some() { quote!(0_i128, __context) } else { quote!(0_i128, ()) }
    }

    /// The trait that the type is encoded by.
    pub(crate) fn encode_trait(&self) -> TokenStream {
        self.context.as_ref().map_or_else(|| quote!(Encode), |Context { loan, .. }| quote!(EncodeWith<#loan>))
    }

    /// The trait that the type is decoded by.
    pub(crate) fn decode_trait(&self) -> TokenStream {
        let with = |Context { loan, .. }: &Context| quote!(DecodeWith<'__de, #loan>);
        self.context.as_ref().map_or_else(|| quote!(Decode<'__de>), with)
    }

    /// The trait that decodes an enum or flags under one kind of tag.
    pub(crate) fn tagged_decode_trait(&self, kind: TagKind) -> TokenStream {
        let context = self.context_type();
        match kind {
            TagKind::Number => quote!(DecodeNumbered<'__de, #context>),
            TagKind::Name => quote!(DecodeNamed<'__de, #context>),
        }
    }

    /// The kinds of tag that it can be written under. Flags and a struct with `bits` count as having a number, so that
    /// they can be bit fields.
    pub(crate) fn tag_kinds(&self) -> &[TagKind] {
        match &self.shape {
            Shape::Struct(_) if !self.shares_bits => &[],
            Shape::Flags { .. } | Shape::Struct(_) => &[TagKind::Number],
            Shape::Enum { kinds, .. } => kinds,
        }
    }

    /// Whether any field is `computed` or a `checksum`.
    pub(crate) fn has_sources(&self) -> bool {
        self.shape.fields().any(|field| !matches!(field.source, Source::Stored))
    }

    /// Calls the `validate` function, if there is one, on a reference. It gives a `Result<(), impl Display>`.
    pub(crate) fn verdict(&self, value: &TokenStream) -> Option<TokenStream> {
        let validate = self.validate?;
        Some(quote_spanned!(pointing_at(validate)=> _w::check::Verdict::verdict(#validate(#value))))
    }
}

impl<'a> Shape<'a> {
    pub(crate) fn arms(&self) -> &[Arm<'a>] {
        if let Self::Enum { arms, .. } = self { arms } else { &[] }
    }

    pub(crate) fn bodies(&self) -> impl Iterator<Item = &Body<'a>> {
        let own = if let Self::Struct(body) = self { Some(body) } else { None };
        own.into_iter().chain(self.arms().iter().map(|arm| &arm.body))
    }

    /// The fields that are on the wire, of the struct or of every variant.
    pub(crate) fn fields(&self) -> impl Iterator<Item = &Field<'a>> {
        self.bodies().flat_map(Body::fields)
    }

    /// The `other` variant for tags of one kind.
    pub(crate) fn other(&self, kind: TagKind) -> Option<(&Other<'a>, &Body<'a>)> {
        self.arms().iter().find_map(|arm| {
            Some((
                arm.other.as_ref().filter(|other| other.kind == kind && other.ranges.is_empty())?,
                &arm.body,
            ))
        })
    }

    /// The variant that takes unknown tags of one kind, and drops them.
    pub(crate) fn dropping(&self, kind: TagKind) -> Option<&Body<'a>> {
        self.arms().iter().find(|arm| arm.drops == Some(kind)).map(|arm| &arm.body)
    }

    /// Whether it is nothing but a tag.
    pub(crate) fn is_bare(&self) -> bool {
        self.bodies().all(|body| body.steps.is_empty())
    }

    /// Gives a variant's decoding code a stack frame of its own, if several have fields. A debug build would
    /// otherwise keep room for the values of all variants, at every level of a recursion.
    pub(crate) fn in_own_frame(&self, body: &Body<'_>, code: TokenStream) -> TokenStream {
        let with_fields = self.bodies().filter(|body| !body.slots.is_empty()).count();
        if with_fields > 1 && !body.slots.is_empty() { quote!((|| { #code })()) } else { code }
    }
}

impl<'a> Arm<'a> {
    /// The field that keeps its tag, if that is a range or has alternatives.
    pub(crate) fn ranged(&self) -> Option<&Other<'a>> {
        self.other.as_ref().filter(|other| !other.ranges.is_empty())
    }

    pub(crate) fn tags(&self, kind: TagKind) -> impl Iterator<Item = &Tag> {
        self.tags.iter().filter(move |tag| tag.kind == kind)
    }

    /// A pattern and a guard that match `__tag` against the variant's tags of one kind, if it has any.
    pub(crate) fn tag_pattern(&self, kind: TagKind) -> Option<TokenStream> {
        match self.tags(kind).collect::<Vec<_>>().as_slice() {
            [] => self.ranged().filter(|_| kind == TagKind::Number).map(|other| {
                let (holds, guard) =
                    (other.holds_tag(), other.versions().and_then(Versions::test).into_iter());
                quote!(_ if #holds #(&& #guard)*)
            }),
            [Tag { value, versions, number: Some(_), .. }] => {
                let guard = versions.test().into_iter();
                Some(quote!(#value #(if #guard)*))
            }
            tags => {
                let tests = tags.iter().map(|tag| tag.test());
                Some(quote!(_ if #(#tests)||*))
            }
        }
    }
}

impl Other<'_> {
    /// Whether `__tag` is in one of its ranges, at any version.
    pub(crate) fn holds_tag(&self) -> TokenStream {
        let tests = self.ranges.iter().map(TagRange::holds_tag);
        quote!((#(#tests)||*))
    }

    pub(crate) fn versions(&self) -> Option<&Versions> {
        self.ranges.first().map(|range| &range.versions)
    }
}

/// The steps, with those inside a size or an origin after it.
pub(crate) fn flattened<'s, 'a>(steps: &'s [Step<'a>]) -> impl Iterator<Item = &'s Step<'a>> {
    steps.iter().flat_map(|step| {
        let inner = match step {
            Step::Sized { steps, .. } | Step::Origin { steps, .. } => steps.as_slice(),
            _ => &[],
        };
        std::iter::once(step).chain(inner)
    })
}

impl<'a> Step<'a> {
    /// The field that it gives a value.
    pub(crate) fn slot(&self) -> Option<&Slot<'a>> {
        match self {
            Self::Field(field) => Some(&field.slot),
            Self::Skipped(slot, _) => Some(slot),
            _ => None,
        }
    }
}

impl<'a> Body<'a> {
    /// The fields that are on the wire.
    pub(crate) fn fields(&self) -> impl Iterator<Item = &Field<'a>> {
        flattened(&self.steps)
            .filter_map(|step| if let Step::Field(field) = step { Some(&**field) } else { None })
    }

    /// Those of them that the Rust type has as members.
    pub(crate) fn members(&self) -> impl Iterator<Item = &Field<'a>> {
        self.fields().filter(|field| field.slot.member().is_some())
    }

    /// `Self { a: __field0, b: __field1 }`, which builds or matches a struct or a variant of any shape.
    pub(crate) fn with_locals(&self) -> TokenStream {
        if let [Slot { role: Role::Whole, local, .. }] = self.slots.as_slice() {
            return quote!(#local);
        }
        let (members, locals) =
            (self.slots.iter().map(Slot::member), self.slots.iter().map(|slot| &slot.local));
        let path = &self.path;
        quote!(#path { #(#members: #locals),* })
    }
}

impl Slot<'_> {
    pub(crate) fn member(&self) -> Option<&syn::Member> {
        if let Role::Member(member) = self.role { Some(member) } else { None }
    }

    /// Whether the Rust type keeps its value.
    pub(crate) fn is_kept(&self) -> bool {
        matches!(self.role, Role::Member(_) | Role::Whole)
    }

    /// What the field holds when it isn't read. `value_of` evaluates an expression, or fails in its emitter's own way.
    pub(crate) fn absent(&self, value_of: impl Fn(&Expression) -> TokenStream) -> TokenStream {
        let ty = self.ty;
        self.default.as_ref().map_or_else(|| quote!(<#ty as _w::check::Absent>::absent()), value_of)
    }

    /// Whether its default is the same for every value of its type.
    pub(crate) fn has_constant_default(&self) -> bool {
        self.default.as_ref().is_none_or(Expression::is_constant)
    }

    /// Whether it differs from `default`.
    pub(crate) fn differs(&self, default: &TokenStream) -> TokenStream {
        let Self { ty, local, .. } = self;
        quote!(<#ty as _w::check::Comparable>::differs(#local, &#default))
    }
}

impl Covered {
    /// For both decoders: evaluates `sum` with them as `__bytes`.
    pub(crate) fn read(&self, sum: &TokenStream) -> TokenStream {
        match self {
            Self::Fields { over, own } => quote!(_w::derived::covered(__body, #over, #own, |__bytes| #sum)),
            Self::Target(target) => quote!({ let __bytes = _w::targets::bytes(&#target, __reader); #sum }),
            Self::Origin { own } => quote!(_w::targets::origin_sum(__body, #own, __reader, |__bytes| #sum)),
        }
    }
}

impl Case<'_> {
    /// `E, T, A`.
    pub(crate) fn with_args(&self) -> TokenStream {
        let (described, args) = (&self.described, self.args.ty());
        quote!(#described, #args)
    }

    /// `E, T, A, O`: the type arguments of the functions that read and write the field.
    pub(crate) fn arguments(&self) -> TokenStream {
        let (with_args, order) = (self.with_args(), &self.order);
        quote!(#with_args, #order)
    }
}

impl Constant<'_> {
    /// `E, T, A, O`, where the compiler infers `T`.
    pub(crate) fn arguments(&self) -> TokenStream {
        let (Self { encoding, order, .. }, args) = (self, self.args.ty());
        quote!(#encoding, _, #args, #order)
    }
}

impl<'a> Field<'a> {
    pub(crate) fn all_cases(&self) -> impl Iterator<Item = &Case<'a>> {
        std::iter::once(&self.own).chain(&self.cases)
    }

    /// Whether it is a `trailing` option whose `None` ends the output, and is read back as its own `default`.
    pub(crate) fn has_default_for_none(&self) -> bool {
        self.presence.is_trailing()
            && self.slot.default.is_some()
            && self.all_cases().any(|case| case.is_bare_option)
    }

    /// Chooses by `__version` among the code that `emit` gives for each encoding.
    pub(crate) fn by_case(&self, emit: impl Fn(&Case<'a>) -> TokenStream) -> TokenStream {
        self.cases.iter().rev().fold(emit(&self.own), |otherwise, case| {
            let (test, code) = (case.versions.test(), emit(case));
            quote!(if #test { #code } else { #otherwise })
        })
    }
}

impl Presence {
    pub(crate) fn is_always(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn is_trailing(&self) -> bool {
        self.0.iter().any(|gate| matches!(gate, Gate::InputLeft))
    }

    /// Whether the encoder may pass the field over, whatever it holds.
    pub(crate) fn can_be_unwritten(&self) -> bool {
        self.0.iter().any(|gate| !matches!(gate, Gate::InputLeft))
    }
}
