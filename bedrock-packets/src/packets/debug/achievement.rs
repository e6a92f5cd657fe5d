//! The achievements that telemetry reports.

use wire_core::Wire;

/// An achievement that the server can tell a player has earned.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum Achievement {
    #[default]
    #[wire(tag = 7)]
    ChestFullOfCobblestone,
    #[wire(tag = 10)]
    DiamondForYou,
    #[wire(tag = 20)]
    IronBelly,
    #[wire(tag = 21)]
    IronMan,
    #[wire(tag = 29)]
    OnARail,
    #[wire(tag = 30)]
    Overkill,
    #[wire(tag = 37)]
    ReturnToSender,
    #[wire(tag = 38)]
    SniperDuel,
    #[wire(tag = 39)]
    StayinFrosty,
    #[wire(tag = 40)]
    TakeInventory,
    #[wire(tag = 50)]
    MapRoom,
    #[wire(tag = 52)]
    FreightStation,
    #[wire(tag = 53)]
    SmeltEverything,
    #[wire(tag = 54)]
    TasteOfYourOwnMedicine,
    #[wire(tag = 56)]
    WhenPigsFly,
    #[wire(tag = 58)]
    Inception,
    #[wire(tag = 60)]
    ArtificialSelection,
    #[wire(tag = 61)]
    FreeDiver,
    #[wire(tag = 62)]
    SpawnTheWither,
    #[wire(tag = 63)]
    Beaconator,
    #[wire(tag = 64)]
    GreatView,
    #[wire(tag = 65)]
    SuperSonic,
    #[wire(tag = 66)]
    TheEndAgain,
    #[wire(tag = 67)]
    TreasureHunter,
    #[wire(tag = 68)]
    ShootingStar,
    #[wire(tag = 69)]
    FashionShow,
    #[wire(tag = 71)]
    SelfPublishedAuthor,
    #[wire(tag = 72)]
    AlternativeFuel,
    #[wire(tag = 73)]
    SleepWithTheFishes,
    #[wire(tag = 74)]
    Castaway,
    #[wire(tag = 75)]
    ImAMarineBiologist,
    #[wire(tag = 76)]
    SailThe7Seas,
    #[wire(tag = 77)]
    MeGold,
    #[wire(tag = 78)]
    Ahoy,
    #[wire(tag = 79)]
    Atlantis,
    #[wire(tag = 80)]
    OnePickleTwoPickleSeaPickleFour,
    #[wire(tag = 81)]
    DoaBarrelRoll,
    #[wire(tag = 82)]
    Moskstraumen,
    #[wire(tag = 83)]
    Echolocation,
    #[wire(tag = 84)]
    WhereHaveYouBeen,
    #[wire(tag = 85)]
    TopOfTheWorld,
    #[wire(tag = 86)]
    FruitOnTheLoom,
    #[wire(tag = 87)]
    SoundTheAlarm,
    #[wire(tag = 88)]
    BuyLowSellHigh,
    #[wire(tag = 89)]
    Disenchanted,
    #[wire(tag = 90)]
    TimeForStew,
    #[wire(tag = 91)]
    BeeOurGuest,
    #[wire(tag = 92)]
    TotalBeeLocation,
    #[wire(tag = 93)]
    StickySituation,
    #[wire(tag = 94)]
    CoverMeInDebris,
    #[wire(tag = 95)]
    FloatYourGoat,
    #[wire(tag = 96)]
    Friend,
    #[wire(tag = 97)]
    WaxOnWaxOff,
    #[wire(tag = 98)]
    StriderRiddenInLavaInOverworld,
    #[wire(tag = 99)]
    GoatHornAcquired,
    #[wire(tag = 100)]
    JukeboxUsedInMeadows,
    #[wire(tag = 101)]
    TradedAtWorldHeight,
    #[wire(tag = 102)]
    SurvivedFallFromWorldHeight,
    #[wire(tag = 103)]
    SneakCloseToSculkSensor,
    #[wire(tag = 104)]
    ItSpreads,
    #[wire(tag = 105)]
    BirthdaySong,
    #[wire(tag = 106)]
    WithOurPowersCombined,
    #[wire(tag = 107)]
    PlantingThePast,
    #[wire(tag = 108)]
    CarefulRestoration,
    #[wire(tag = 109)]
    Revaulting,
    #[wire(tag = 110)]
    CraftersCraftingCrafters,
    #[wire(tag = 111)]
    WhoNeedsRockets,
    #[wire(tag = 112)]
    OverOverkill,
    #[wire(tag = 113)]
    HeartTransplanter,
    #[wire(tag = 114)]
    StayHydrated,
    #[wire(tag = 115)]
    MobKabob,
    #[wire(tag = 116)]
    AdventuringTime,
    #[wire(tag = 117)]
    UhOh,
    #[wire(tag = 118)]
    GettingWood,
    #[wire(tag = 119)]
    BenchMaking,
    #[wire(tag = 120)]
    TimeToMine,
    #[wire(tag = 121)]
    HotTopic,
    #[wire(tag = 122)]
    AcquireHardware,
    #[wire(tag = 123)]
    GettingAnUpgrade,
    #[wire(tag = 124)]
    MonsterHunter,
    #[wire(tag = 125)]
    Diamonds,
    #[wire(tag = 126)]
    PlethoraOfCats,
    #[wire(tag = 127, since = 2225)]
    WhatGoesAroundComesAround,
    #[wire(other)]
    Other(u8),
}
