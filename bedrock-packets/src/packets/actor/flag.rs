//! The flags of actors.

use wire_core::schema::{Custom, Schema};
use wire_core::{Decode, Describe, Encode, Reader, Result, Wire, Writer};

use crate::types::varint;

/// Makes the enum and its list from the names, lowest bit first.
macro_rules! flags {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// A yes-or-no state of an actor. The discriminant is its bit.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum ActorFlag {
            $($(#[$doc])* $name,)*
        }

        impl ActorFlag {
            /// Every flag that has a name, each at the index of its bit.
            pub const ALL: &'static [Self] = &[$(Self::$name),*];
        }
    };
}

flags! {
    OnFire,
    Sneaking,
    Riding,
    Sprinting,
    UsingItem,
    Invisible,
    Tempted,
    InLove,
    Saddled,
    Powered,
    Ignited,
    Baby,
    Converting,
    Critical,
    ShowName,
    AlwaysShowName,
    /// The actor doesn't move by itself. It freezes a player.
    NoAi,
    Silent,
    WallClimbing,
    CanClimb,
    CanSwim,
    CanFly,
    CanWalk,
    Resting,
    Sitting,
    Angry,
    Interested,
    Charged,
    Tamed,
    Orphaned,
    Leashed,
    Sheared,
    Gliding,
    Elder,
    Moving,
    Breathing,
    Chested,
    Stackable,
    ShowBottom,
    Standing,
    Shaking,
    Idling,
    Casting,
    Charging,
    KeyboardControlled,
    CanPowerJump,
    CanDash,
    Lingering,
    HasCollision,
    HasGravity,
    FireImmune,
    Dancing,
    Enchanted,
    ReturningTrident,
    ContainerPrivate,
    Transforming,
    SpinAttack,
    Swimming,
    Bribed,
    Pregnant,
    LayingEgg,
    RiderCanPick,
    TransitionSitting,
    Eating,
    LayingDown,
    Sneezing,
    Trusting,
    Rolling,
    Scared,
    InScaffolding,
    OverScaffolding,
    DescendThroughBlock,
    Blocking,
    TransitionBlocking,
    BlockedUsingShield,
    BlockedUsingDamagedShield,
    Sleeping,
    WantsToWake,
    TradeInterest,
    DoorBreaker,
    BreakingObstruction,
    DoorOpener,
    Captain,
    Stunned,
    Roaring,
    DelayedAttack,
    AvoidingMobs,
    AvoidingBlock,
    FacingTargetToRangeAttack,
    HiddenWhenInvisible,
    InUi,
    Stalking,
    Emoting,
    Celebrating,
    Admiring,
    CelebratingSpecial,
    OutOfControl,
    RamAttack,
    PlayingDead,
    InAscendableBlock,
    OverDescendableBlock,
    Croaking,
    EatingMob,
    JumpGoal,
    Emerging,
    Sniffing,
    Digging,
    SonicBoom,
    HasDashCooldown,
    PushTowardsClosestSpace,
    Scenting,
    Rising,
    FeelingHappy,
    Searching,
    Crawling,
    Timer1,
    Timer2,
    Timer3,
    BodyRotationBlocked,
    RenderWhenInvisible,
    BodyRotationAxisAligned,
    Collidable,
    KeyboardAirControlled,
    ServerOnlyDismount,
    BodyRotationFollowsHead,
    CanUseVerticalMovement,
    RotationLockedToVehicle,
    UsesLegacyFriction,
    UsesUniformAirDrag,
    NameplateDepthTested,
    NotPickableFromInside,
}

/// All of an actor's flags at once, as a client reports them: one unsigned LEB128 of up to 192 bits.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ActorFlags([u64; 3]);

impl ActorFlags {
    const BITS: usize = 192;

    /// Whether a flag is set.
    #[must_use]
    pub fn contains(&self, flag: ActorFlag) -> bool {
        self.bit(flag as usize)
    }

    /// Sets or clears a flag.
    pub fn set(&mut self, flag: ActorFlag, on: bool) {
        self.set_bit(flag as usize, on);
    }

    /// Whether a bit is set, for the flags that have no name here.
    #[must_use]
    pub fn bit(&self, index: usize) -> bool {
        self.0.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    fn set_bit(&mut self, index: usize, on: bool) {
        #[expect(
            clippy::indexing_slicing,
            reason = "every flag, and every bit that is read, is below `BITS`"
        )]
        let word = &mut self.0[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(on) << (index % 64);
    }
}

impl Encode for ActorFlags {
    fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
        varint::write_bits(Self::BITS, |index| self.bit(index), writer)
    }
}

impl Decode<'_> for ActorFlags {
    const MIN_SIZE: usize = 1;

    #[inline]
    fn placeholder() -> Option<Self> {
        Some(Self::default())
    }

    fn decode(reader: &mut Reader<'_>) -> Result<Self> {
        let mut flags = Self::default();
        varint::read_bits(Self::BITS, reader, |index| flags.set_bit(index, true)).map(|()| flags)
    }
}

impl Describe for ActorFlags {
    const SCHEMA: &'static Schema = &Schema::Custom(&Custom::new("bitset"));
}

crate::types::opaque!(ActorFlags);

/// The flags in two parts, so that a version whose set has only 131 bits can drop the second.
#[derive(Wire)]
#[wire(le, visit)]
pub(crate) struct SplitFlags {
    first: ActorFlags,
    #[wire(since = 2259)]
    from_bit_131: u64,
}

impl From<ActorFlags> for SplitFlags {
    fn from(ActorFlags([low, middle, high]): ActorFlags) -> Self {
        Self { first: ActorFlags([low, middle, high & 7]), from_bit_131: high >> 3 }
    }
}

impl From<SplitFlags> for ActorFlags {
    fn from(SplitFlags { first: Self([low, middle, high]), from_bit_131 }: SplitFlags) -> Self {
        Self([low, middle, high | from_bit_131 << 3])
    }
}
