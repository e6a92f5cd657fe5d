//! The keys of actor data.

use wire_core::Wire;

use super::DataType;

/// Makes the enum and its table of types from one row for each key: `Name = NUMBER [, Type];`.
macro_rules! keys {
    ($($(#[$attribute:meta])* $name:ident = $number:literal $(, $ty:ident)?;)*) => {
        /// What a value of [`ActorData`](super::ActorData) means. Some keys mean different things for different actors.
        #[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[wire(le, oneof(tag = varuint), visit)]
        #[non_exhaustive]
        pub enum DataKey {
            $(
                $(#[doc = concat!(" `", stringify!($ty), "`.")])?
                $(#[$attribute])*
                #[wire(tag = $number)]
                $name,
            )*
            #[wire(other)]
            Other(u32),
        }

        impl DataKey {
            /// The type of its values. `None` if the key is unknown, if the type differs between actors, or if other
            /// implementations disagree on it.
            #[inline]
            #[must_use]
            pub fn data_type(self) -> Option<DataType> {
                match self {
                    $($(Self::$name => Some(DataType::$ty),)?)*
                    _ => None,
                }
            }
        }
    };
}

keys! {
    /// The first 64 of [`ActorFlag`](super::ActorFlag).
    #[default]
    Flags = 0, Long;
    StructuralIntegrity = 1, Int;
    Variant = 2, Int;
    Color = 3, Byte;
    NameTag = 4, String;
    /// A unique id, as are the other targets, `LeashHolder`, `BalloonAnchor` and `Agent`.
    Owner = 5, Long;
    Target = 6, Long;
    /// In ticks.
    AirSupply = 7, Short;
    EffectColor = 8, Int;
    EffectAmbience = 9, Byte;
    JumpDuration = 10, Byte;
    HurtTime = 11, Int;
    HurtDirection = 12, Int;
    RowTimeLeft = 13, Float;
    RowTimeRight = 14, Float;
    ExperienceValue = 15, Int;
    DisplayBlock = 16;
    DisplayOffset = 17;
    HasCustomDisplay = 18;
    Swell = 19;
    OldSwell = 20, Int;
    SwellDirection = 21;
    ChargeAmount = 22, Byte;
    CarriedBlock = 23;
    ClientEvent = 24;
    UsingItem = 25;
    PlayerFlags = 26, Byte;
    PlayerIndex = 27, Int;
    BedPosition = 28, BlockPos;
    PowerX = 29, Float;
    PowerY = 30, Float;
    PowerZ = 31, Float;
    AuxPower = 32;
    FishX = 33, Float;
    FishZ = 34, Float;
    FishAngle = 35, Float;
    AuxValue = 36, Short;
    LeashHolder = 37, Long;
    /// 1 is the usual size.
    Scale = 38, Float;
    HasNpc = 39, Byte;
    NpcData = 40, String;
    NpcActions = 41, String;
    MaxAirSupply = 42, Short;
    MarkVariant = 43, Int;
    ContainerType = 44, Byte;
    ContainerSize = 45, Int;
    ContainerSlotsPerStrength = 46, Int;
    BlockTarget = 47, BlockPos;
    InvulnerableTicks = 48, Int;
    WitherTarget1 = 49, Long;
    WitherTarget2 = 50, Long;
    WitherTarget3 = 51, Long;
    AerialAttack = 52, Short;
    /// In blocks, as is `Height`.
    Width = 53, Float;
    Height = 54, Float;
    FuseTime = 55, Int;
    SeatOffset = 56, Vec3;
    SeatLocksRotation = 57, Byte;
    SeatLockDegrees = 58, Float;
    SeatHasRotationOffset = 59;
    SeatRotationOffset = 60, Float;
    CloudRadius = 61, Float;
    CloudWaiting = 62, Int;
    CloudParticle = 63, Int;
    ShulkerPeek = 64, Int;
    ShulkerFace = 65;
    ShulkerAttached = 66;
    ShulkerPosition = 67, BlockPos;
    TradeTarget = 68, Long;
    Career = 69, Int;
    HasCommandBlock = 70, Byte;
    Command = 71, String;
    LastCommandOutput = 72, String;
    TrackCommandOutput = 73, Byte;
    ControllingSeat = 74, Byte;
    Strength = 75, Int;
    MaxStrength = 76, Int;
    SpellColor = 77, Int;
    LifetimeTicks = 78, Int;
    PoseIndex = 79, Int;
    TickOffset = 80, Int;
    /// 1 shows the name tag even when the player looks elsewhere.
    AlwaysShowNameTag = 81, Byte;
    Color2 = 82, Byte;
    NameAuthor = 83, String;
    /// Shown below the name tag.
    ScoreTag = 84, String;
    BalloonAnchor = 85, Long;
    PuffedState = 86, Byte;
    BubbleTime = 87, Int;
    Agent = 88, Long;
    SittingAmount = 89, Float;
    PreviousSittingAmount = 90, Float;
    EatingCounter = 91, Int;
    /// The second 64 of [`ActorFlag`](super::ActorFlag).
    Flags2 = 92, Long;
    LayingAmount = 93, Float;
    PreviousLayingAmount = 94, Float;
    CloudDuration = 95, Int;
    CloudSpawnTime = 96, Int;
    CloudChangeRate = 97, Float;
    CloudChangeOnPickup = 98, Float;
    CloudPickupCount = 99, Int;
    InteractText = 100, String;
    TradeTier = 101, Int;
    MaxTradeTier = 102, Int;
    TradeExperience = 103, Int;
    SkinId = 104, Int;
    SpawningFrames = 105, Int;
    CommandTickDelay = 106, Int;
    CommandRunsOnFirstTick = 107, Byte;
    AmbientSoundInterval = 108, Float;
    AmbientSoundIntervalRange = 109, Float;
    AmbientSoundName = 110, String;
    FallDamageMultiplier = 111, Float;
    NameRawText = 112, String;
    CanRideTarget = 113, Byte;
    LowTierCuredDiscount = 114, Int;
    HighTierCuredDiscount = 115, Int;
    NearbyCuredDiscount = 116, Int;
    NearbyCuredDiscountTime = 117, Int;
    Hitbox = 118, Nbt;
    IsBuoyant = 119, Byte;
    FreezingStrength = 120, Float;
    BuoyancyData = 121, String;
    GoatHornCount = 122, Int;
    BaseRuntimeId = 123, String;
    MovementSoundDistanceOffset = 124, Float;
    HeartbeatIntervalTicks = 125, Int;
    HeartbeatSound = 126, Int;
    LastDeathPosition = 127, BlockPos;
    LastDeathDimension = 128, Int;
    HasDied = 129, Byte;
    CollisionBox = 130, Vec3;
    VisibleMobEffects = 131, Long;
    FilteredName = 132, String;
    BedEnterPosition = 133, Vec3;
    SeatCameraRadius = 134, Float;
    SeatCameraSmoothing = 135, Float;
    AimAssistPreset = 136, Int;
    AimAssistCategory = 137, Int;
    AimAssistActor = 138, Int;
    /// The rest of [`ActorFlag`](super::ActorFlag). The game calls it reserved, and no capture confirms this use.
    Flags3 = 139, Long;
    NameTagRenderDistance = 140, Float;
    /// Sent from 2225.
    InteractionResult = 141, Byte;
}
