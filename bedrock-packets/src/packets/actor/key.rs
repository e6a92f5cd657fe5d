//! The keys of actor data.

use wire_core::Wire;

/// What a value of [`ActorData`](super::ActorData) means. Some keys mean different things for different actors.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(oneof(tag = varuint))]
#[non_exhaustive]
pub enum DataKey {
    /// A long: the first 64 of [`ActorFlag`](super::ActorFlag).
    #[default]
    #[wire(tag = 0)]
    Flags,
    #[wire(tag = 1)]
    StructuralIntegrity,
    /// An int.
    #[wire(tag = 2)]
    Variant,
    /// A byte.
    #[wire(tag = 3)]
    Color,
    /// A string.
    #[wire(tag = 4)]
    NameTag,
    /// A long: a unique id, as are `Target` and `LeashHolder`.
    #[wire(tag = 5)]
    Owner,
    #[wire(tag = 6)]
    Target,
    /// A short, in ticks.
    #[wire(tag = 7)]
    AirSupply,
    #[wire(tag = 8)]
    EffectColor,
    #[wire(tag = 9)]
    EffectAmbience,
    #[wire(tag = 10)]
    JumpDuration,
    #[wire(tag = 11)]
    HurtTime,
    #[wire(tag = 12)]
    HurtDirection,
    #[wire(tag = 13)]
    RowTimeLeft,
    #[wire(tag = 14)]
    RowTimeRight,
    #[wire(tag = 15)]
    ExperienceValue,
    #[wire(tag = 16)]
    DisplayBlock,
    #[wire(tag = 17)]
    DisplayOffset,
    #[wire(tag = 18)]
    HasCustomDisplay,
    #[wire(tag = 19)]
    Swell,
    #[wire(tag = 20)]
    OldSwell,
    #[wire(tag = 21)]
    SwellDirection,
    #[wire(tag = 22)]
    ChargeAmount,
    #[wire(tag = 23)]
    CarriedBlock,
    #[wire(tag = 24)]
    ClientEvent,
    #[wire(tag = 25)]
    UsingItem,
    #[wire(tag = 26)]
    PlayerFlags,
    #[wire(tag = 27)]
    PlayerIndex,
    #[wire(tag = 28)]
    BedPosition,
    #[wire(tag = 29)]
    PowerX,
    #[wire(tag = 30)]
    PowerY,
    #[wire(tag = 31)]
    PowerZ,
    #[wire(tag = 32)]
    AuxPower,
    #[wire(tag = 33)]
    FishX,
    #[wire(tag = 34)]
    FishZ,
    #[wire(tag = 35)]
    FishAngle,
    #[wire(tag = 36)]
    AuxValue,
    #[wire(tag = 37)]
    LeashHolder,
    /// A float; 1 is the usual size.
    #[wire(tag = 38)]
    Scale,
    #[wire(tag = 39)]
    HasNpc,
    #[wire(tag = 40)]
    NpcData,
    #[wire(tag = 41)]
    NpcActions,
    #[wire(tag = 42)]
    MaxAirSupply,
    #[wire(tag = 43)]
    MarkVariant,
    #[wire(tag = 44)]
    ContainerType,
    #[wire(tag = 45)]
    ContainerSize,
    #[wire(tag = 46)]
    ContainerSlotsPerStrength,
    #[wire(tag = 47)]
    BlockTarget,
    #[wire(tag = 48)]
    InvulnerableTicks,
    #[wire(tag = 49)]
    WitherTarget1,
    #[wire(tag = 50)]
    WitherTarget2,
    #[wire(tag = 51)]
    WitherTarget3,
    #[wire(tag = 52)]
    AerialAttack,
    /// A float, in blocks, as is `Height`.
    #[wire(tag = 53)]
    Width,
    #[wire(tag = 54)]
    Height,
    #[wire(tag = 55)]
    FuseTime,
    #[wire(tag = 56)]
    SeatOffset,
    #[wire(tag = 57)]
    SeatLocksRotation,
    #[wire(tag = 58)]
    SeatLockDegrees,
    #[wire(tag = 59)]
    SeatHasRotationOffset,
    #[wire(tag = 60)]
    SeatRotationOffset,
    #[wire(tag = 61)]
    CloudRadius,
    #[wire(tag = 62)]
    CloudWaiting,
    #[wire(tag = 63)]
    CloudParticle,
    #[wire(tag = 64)]
    ShulkerPeek,
    #[wire(tag = 65)]
    ShulkerFace,
    #[wire(tag = 66)]
    ShulkerAttached,
    #[wire(tag = 67)]
    ShulkerPosition,
    #[wire(tag = 68)]
    TradeTarget,
    #[wire(tag = 69)]
    Career,
    #[wire(tag = 70)]
    HasCommandBlock,
    #[wire(tag = 71)]
    Command,
    #[wire(tag = 72)]
    LastCommandOutput,
    #[wire(tag = 73)]
    TrackCommandOutput,
    #[wire(tag = 74)]
    ControllingSeat,
    #[wire(tag = 75)]
    Strength,
    #[wire(tag = 76)]
    MaxStrength,
    #[wire(tag = 77)]
    SpellColor,
    #[wire(tag = 78)]
    LifetimeTicks,
    #[wire(tag = 79)]
    PoseIndex,
    #[wire(tag = 80)]
    TickOffset,
    /// A byte: 1 shows the name tag even when the player looks elsewhere.
    #[wire(tag = 81)]
    AlwaysShowNameTag,
    #[wire(tag = 82)]
    Color2,
    #[wire(tag = 83)]
    NameAuthor,
    /// A string, shown below the name tag.
    #[wire(tag = 84)]
    ScoreTag,
    #[wire(tag = 85)]
    BalloonAnchor,
    #[wire(tag = 86)]
    PuffedState,
    #[wire(tag = 87)]
    BubbleTime,
    #[wire(tag = 88)]
    Agent,
    #[wire(tag = 89)]
    SittingAmount,
    #[wire(tag = 90)]
    PreviousSittingAmount,
    #[wire(tag = 91)]
    EatingCounter,
    /// A long: the second 64 of [`ActorFlag`](super::ActorFlag).
    #[wire(tag = 92)]
    Flags2,
    #[wire(tag = 93)]
    LayingAmount,
    #[wire(tag = 94)]
    PreviousLayingAmount,
    #[wire(tag = 95)]
    CloudDuration,
    #[wire(tag = 96)]
    CloudSpawnTime,
    #[wire(tag = 97)]
    CloudChangeRate,
    #[wire(tag = 98)]
    CloudChangeOnPickup,
    #[wire(tag = 99)]
    CloudPickupCount,
    #[wire(tag = 100)]
    InteractText,
    #[wire(tag = 101)]
    TradeTier,
    #[wire(tag = 102)]
    MaxTradeTier,
    #[wire(tag = 103)]
    TradeExperience,
    #[wire(tag = 104)]
    SkinId,
    #[wire(tag = 105)]
    SpawningFrames,
    #[wire(tag = 106)]
    CommandTickDelay,
    #[wire(tag = 107)]
    CommandRunsOnFirstTick,
    #[wire(tag = 108)]
    AmbientSoundInterval,
    #[wire(tag = 109)]
    AmbientSoundIntervalRange,
    #[wire(tag = 110)]
    AmbientSoundName,
    #[wire(tag = 111)]
    FallDamageMultiplier,
    #[wire(tag = 112)]
    NameRawText,
    #[wire(tag = 113)]
    CanRideTarget,
    #[wire(tag = 114)]
    LowTierCuredDiscount,
    #[wire(tag = 115)]
    HighTierCuredDiscount,
    #[wire(tag = 116)]
    NearbyCuredDiscount,
    #[wire(tag = 117)]
    NearbyCuredDiscountTime,
    #[wire(tag = 118)]
    Hitbox,
    #[wire(tag = 119)]
    IsBuoyant,
    #[wire(tag = 120)]
    FreezingStrength,
    #[wire(tag = 121)]
    BuoyancyData,
    #[wire(tag = 122)]
    GoatHornCount,
    #[wire(tag = 123)]
    BaseRuntimeId,
    #[wire(tag = 124)]
    MovementSoundDistanceOffset,
    #[wire(tag = 125)]
    HeartbeatIntervalTicks,
    #[wire(tag = 126)]
    HeartbeatSound,
    #[wire(tag = 127)]
    LastDeathPosition,
    #[wire(tag = 128)]
    LastDeathDimension,
    #[wire(tag = 129)]
    HasDied,
    #[wire(tag = 130)]
    CollisionBox,
    #[wire(tag = 131)]
    VisibleMobEffects,
    #[wire(tag = 132)]
    FilteredName,
    #[wire(tag = 133)]
    BedEnterPosition,
    #[wire(tag = 134)]
    SeatCameraRadius,
    #[wire(tag = 135)]
    SeatCameraSmoothing,
    #[wire(tag = 136)]
    AimAssistPreset,
    #[wire(tag = 137)]
    AimAssistCategory,
    #[wire(tag = 138)]
    AimAssistActor,
    #[wire(other)]
    Other(u32),
}
