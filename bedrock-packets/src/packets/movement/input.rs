//! The inputs of one tick.

use wire_core::encoding::{As, Rest, Seq, VarUint};
use wire_core::schema::Schema;
use wire_core::{Blob, Decode, Describe, Encode, Error, ErrorKind, Reader, Result, Visit, Wire, Writer};

use crate::types::resume::resume_items;
use crate::types::varint;

macro_rules! inputs {
    ($($name:ident = $number:literal $($bound:ident $protocol:literal)?,)*) => {
        /// A key that is held, or something that the player began or ended in this tick.
        ///
        /// # What the names mean
        ///
        /// | Input | Meaning |
        /// |---|---|
        /// | `Up`, `Down`, `UpLeft` and so on | The keys for walking. `Up` is forwards, and `Down` backwards |
        /// | `WantUp`, `WantDown` | The player would rise or sink if they were flying |
        /// | `Ascend`, `Descend` | A touch screen's buttons for flying |
        /// | `AscendBlock`, `DescendBlock` | A touch screen's buttons for scaffolding |
        /// | `JumpDown`, `SneakDown`, `SprintDown` | The button is held, whether or not it has any effect |
        /// | `Jumping` | The button is held or auto-jump is at work, also in water and in flight |
        /// | `StartJumping` | The player really jumps in this tick |
        /// | `Sneaking` | The player sneaks, by choice or under a low ceiling |
        /// | `PersistSneak` | A touch screen always sends it, even when the player isn't sneaking |
        /// | `StartSneaking`, `StopSwimming` and so on | The server confirms or refuses with `SetActorData` |
        /// | `StartFlying`, `StopFlying` | The server confirms or refuses with `UpdateAbilities` |
        /// | `MissedSwing` | The player struck at the air |
        /// | `HandledTeleport` | The client has taken a teleport, so its positions count again |
        /// | `VerticalCollision` | A floor or a ceiling stopped the player. After a fall, they are on the ground |
        /// | `StartSpinAttack`, `StopSpinAttack` | A trident with Riptide carries the player |
        /// | Those that end in `Raw` | The button itself, even while an input lock is on |
        /// | `NorthJump`, `IsCameraRelativeMovementEnabled`, `IsRotControlledByMoveDirection` | No longer used |
        #[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[wire(le, oneof(tag = varint), visit)]
        #[non_exhaustive]
        pub enum Input {
            $(#[wire(tag = $number $(, $bound = $protocol)?)] $name,)*
            #[wire(other)]
            Other(i32),
        }

        impl Input {
            #[inline]
            fn number(self) -> i32 {
                match self {
                    $(Self::$name => $number,)*
                    Self::Other(number) => number,
                }
            }

            #[inline]
            #[expect(unreachable_patterns, reason = "of two inputs with one number it gives the older")]
            fn from_number(number: i32) -> Self {
                match number {
                    $($number => Self::$name,)*
                    _ => Self::Other(number),
                }
            }
        }
    };
}

inputs! {
    Ascend = 0,
    Descend = 1,
    NorthJump = 2,
    JumpDown = 3,
    SprintDown = 4,
    ChangeHeight = 5,
    Jumping = 6,
    AutoJumpingInWater = 7,
    Sneaking = 8,
    SneakDown = 9,
    Up = 10,
    Down = 11,
    Left = 12,
    Right = 13,
    UpLeft = 14,
    UpRight = 15,
    WantUp = 16,
    WantDown = 17,
    WantDownSlow = 18,
    WantUpSlow = 19,
    Sprinting = 20,
    AscendBlock = 21,
    DescendBlock = 22,
    SneakToggleDown = 23,
    PersistSneak = 24,
    StartSprinting = 25,
    StopSprinting = 26,
    StartSneaking = 27,
    StopSneaking = 28,
    StartSwimming = 29,
    StopSwimming = 30,
    StartJumping = 31,
    StartGliding = 32,
    StopGliding = 33,
    PerformItemInteraction = 34,
    PerformBlockActions = 35,
    PerformItemStackRequest = 36,
    HandledTeleport = 37,
    Emoting = 38,
    MissedSwing = 39,
    StartCrawling = 40,
    StopCrawling = 41,
    StartFlying = 42,
    StopFlying = 43,
    ClientAckServerData = 44,
    IsInClientPredictedVehicle = 45,
    PaddlingLeft = 46,
    PaddlingRight = 47,
    BlockBreakingDelayEnabled = 48,
    HorizontalCollision = 49,
    VerticalCollision = 50,
    DownLeft = 51,
    DownRight = 52,
    StartUsingItem = 53,
    IsCameraRelativeMovementEnabled = 54,
    IsRotControlledByMoveDirection = 55,
    StartSpinAttack = 56,
    StopSpinAttack = 57,
    IsHotbarOnlyTouch = 58,
    JumpReleasedRaw = 59,
    JumpPressedRaw = 60,
    JumpCurrentRaw = 61,
    SneakReleasedRaw = 62,
    SneakPressedRaw = 63,
    SneakCurrentRaw = 64,
    InternalUpdate = 65 until 2259,
    SwapOffhand = 65 since 2259,
}

/// The inputs of a [`PlayerAuthInput`](super::PlayerAuthInput): a set to test, which keeps the order and the
/// repeats of the list that it is sent as. Neither decoding nor testing allocates.
///
/// ```
/// use bedrock_packets::movement::{Input, InputSet};
///
/// let mut inputs = InputSet::from([Input::Up, Input::Sprinting]);
/// inputs.remove(Input::Sprinting);
/// assert!(inputs.contains(Input::Up) && !inputs.contains(Input::Sprinting));
/// ```
#[derive(Clone, Default, PartialEq)]
pub struct InputSet {
    /// Each input as a canonical varint.
    encoded: Blob,
    len: u32,
    /// Which of the two inputs with the number 65 is there, if one is: `SwapOffhand`, or `InternalUpdate`.
    is_swap: Option<bool>,
}

/// There are fewer kinds of input than this, so only a hostile list is longer.
const MAX_FREE_INPUTS: u32 = 256;
/// What each input of a longer list is charged. It needs no such heap, but takes as long to check as that would to
/// fill, and the budget is what bounds the time that a batch takes.
const BYTES_PER_INPUT: usize = 64;

impl InputSet {
    /// No inputs.
    #[must_use]
    pub const fn new() -> Self {
        Self { encoded: Blob::new(), len: 0, is_swap: None }
    }

    /// Whether an input is there.
    #[inline]
    #[must_use]
    pub fn contains(&self, input: Input) -> bool {
        if let Some(is_swap) = is_swap(input) {
            return self.is_swap == Some(is_swap);
        }
        let wanted = encode(input);
        self.encoded.split_inclusive(varint::is_last).any(|found| found.iter().eq(&*wanted))
    }

    /// Adds an input at the end, unless it is there.
    pub fn insert(&mut self, input: Input) {
        if !self.contains(input) {
            *self = self.iter().chain([input]).collect();
        }
    }

    /// Removes an input.
    pub fn remove(&mut self, input: Input) {
        if self.contains(input) {
            *self = self.iter().filter(|other| other.number() != input.number()).collect();
        }
    }

    /// The inputs as they were sent.
    #[inline]
    #[must_use]
    pub fn iter(&self) -> Inputs<'_> {
        Inputs { encoded: &self.encoded, is_swap: self.is_swap == Some(true) }
    }

    /// How many inputs were sent, repeats included.
    #[must_use]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// Whether there are none.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether it has an input that some version lacks. Otherwise there is nothing to drop when it is translated.
    #[inline]
    pub(super) fn depends_on_version(&self) -> bool {
        self.is_swap.is_some()
    }

    /// For a list with anything but the first 64 inputs, each in one byte.
    #[inline(never)]
    fn decode_unusual(len: u32, reader: &mut Reader<'_>) -> Result<Self> {
        if len > MAX_FREE_INPUTS {
            reader.charge((len as usize).min(reader.available().len()).saturating_mul(BYTES_PER_INPUT))?;
        }
        let (mut canonical_size, mut found_swap) = (0, None);
        let mut indices = 0..len as usize;
        let encoded = reader.capture(|reader| {
            indices.try_for_each(|index| {
                let input = reader.read().map_err(|error| error.within_item(index))?;
                canonical_size += encode(input).len();
                found_swap = is_swap(input).or(found_swap);
                Ok(())
            })
        });
        let encoded = encoded.map_err(|error| {
            // An input is one varint, so its error lies at its start.
            let start = error.offset().unwrap_or(reader.position());
            resume_items(error, start, indices.len() + 1, reader, |reader| reader.read::<Input>().map(drop))
        })?;
        if canonical_size == encoded.len() {
            return Ok(Self { encoded, len, is_swap: found_swap });
        }
        reader.charge(canonical_size + size_of::<[usize; 3]>())?;
        let (mut canonical, mut padded) =
            (Vec::with_capacity(canonical_size), Reader::new(&encoded, reader.config()));
        for _ in 0..len {
            canonical.extend_from_slice(&encode(padded.read()?));
        }
        Ok(Self { encoded: canonical.into(), len, is_swap: found_swap })
    }
}

/// The iterator of an [`InputSet`].
#[derive(Clone, Debug)]
pub struct Inputs<'a> {
    encoded: &'a [u8],
    is_swap: bool,
}

impl Iterator for Inputs<'_> {
    type Item = Input;

    #[inline]
    fn next(&mut self) -> Option<Input> {
        let len = self.encoded.iter().position(varint::is_last)? + 1;
        let input = Input::from_number(varint::signed_value(self.encoded.split_off(..len)?));
        Some(if self.is_swap && input == Input::InternalUpdate { Input::SwapOffhand } else { input })
    }
}

impl<'a> IntoIterator for &'a InputSet {
    type Item = Input;
    type IntoIter = Inputs<'a>;

    fn into_iter(self) -> Inputs<'a> {
        self.iter()
    }
}

#[inline]
fn encode(input: Input) -> varint::Encoded {
    varint::Encoded::zigzag(input.number())
}

#[inline]
fn is_swap(input: Input) -> Option<bool> {
    matches!(input, Input::InternalUpdate | Input::SwapOffhand).then_some(input == Input::SwapOffhand)
}

/// An `Input` needs a version, so a set needs one too, even where its bytes are only copied.
#[inline]
fn require_version(version: Option<wire_core::Version>) -> Result<()> {
    #[cold]
    fn missing() -> Error {
        let message = "the type differs between versions, and none was given; use `Config::with_version`";
        Error::new(ErrorKind::VersionRequired, message)
    }

    if version.is_some() { Ok(()) } else { Err(missing()) }
}

impl FromIterator<Input> for InputSet {
    fn from_iter<I: IntoIterator<Item = Input>>(inputs: I) -> Self {
        let (mut encoded, mut len, mut found_swap) = (Vec::new(), 0, None);
        for input in inputs {
            encoded.extend_from_slice(&encode(input));
            len += 1;
            found_swap = is_swap(input).or(found_swap);
        }
        Self { encoded: encoded.into(), len, is_swap: found_swap }
    }
}

impl<const N: usize> From<[Input; N]> for InputSet {
    fn from(inputs: [Input; N]) -> Self {
        inputs.into_iter().collect()
    }
}

impl std::fmt::Debug for InputSet {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl Encode for InputSet {
    #[inline]
    fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
        require_version(writer.version())?;
        writer.write_as::<VarUint, u32>(&self.len)?;
        if self.is_swap.is_some() {
            return writer.write(&OneByOne(self));
        }
        writer.write_as::<Seq<Rest>, Blob>(&self.encoded)
    }
}

/// A set's inputs, each written as its version has it.
struct OneByOne<'a>(&'a InputSet);

impl Encode for OneByOne<'_> {
    #[inline(never)]
    fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
        let mut inputs = self.0.iter().enumerate();
        inputs.try_for_each(|(index, input)| input.encode(writer).map_err(|error| error.within_item(index)))
    }
}

impl Decode<'_> for InputSet {
    const MIN_SIZE: usize = 1;

    #[inline]
    fn placeholder() -> Option<Self> {
        Some(Self::new())
    }

    #[inline]
    fn decode(reader: &mut Reader<'_>) -> Result<Self> {
        require_version(reader.version()).map_err(|error| error.at(reader.position()))?;
        let len = reader.read_length::<As<u32, VarUint>>()?;
        let is_usual =
            reader.available().get(..len).is_some_and(|bytes| bytes.iter().all(|byte| byte & 0x81 == 0));
        let count = u32::try_from(len).unwrap_or(u32::MAX);
        if is_usual {
            Ok(Self { encoded: reader.read_blob(len)?, len: count, is_swap: None })
        } else {
            Self::decode_unusual(count, reader)
        }
    }
}

impl Describe for InputSet {
    const SCHEMA: &'static Schema = <Vec<Input>>::SCHEMA;
}

impl Visit for InputSet {
    #[inline]
    fn visit<T: 'static>(&mut self, visitor: &mut dyn FnMut(&mut T)) {
        if Self::can_hold::<T>() {
            let mut list = InputList::from(self.clone());
            list.visit(visitor);
            *self = list.into();
        }
    }

    #[inline]
    fn can_hold<T: 'static>() -> bool {
        InputList::can_hold::<T>()
    }
}

/// The inputs as a list, in which they can be visited and dropped.
#[derive(Wire)]
#[wire(le, transparent, visit)]
pub(super) struct InputList(Vec<Input>);

impl From<InputSet> for InputList {
    fn from(inputs: InputSet) -> Self {
        Self(inputs.iter().collect())
    }
}

impl From<InputList> for InputSet {
    fn from(list: InputList) -> Self {
        list.0.into_iter().collect()
    }
}
