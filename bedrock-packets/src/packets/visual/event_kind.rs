//! The kinds of level event.

use wire_core::Wire;

/// What a [`LevelEvent`](super::LevelEvent) does.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum LevelEventKind {
    /// The data is the pitch, times 1,000.
    #[default]
    #[wire(tag = 1000)]
    SoundClick,
    #[wire(tag = 1001)]
    SoundClickFail,
    #[wire(tag = 1002)]
    SoundLaunch,
    #[wire(tag = 1003)]
    SoundOpenDoor,
    #[wire(tag = 1004)]
    SoundFizz,
    #[wire(tag = 1005)]
    SoundFuse,
    #[wire(tag = 1006)]
    SoundPlayRecording,
    #[wire(tag = 1007)]
    SoundGhastWarning,
    #[wire(tag = 1008)]
    SoundGhastFireball,
    #[wire(tag = 1009)]
    SoundBlazeFireball,
    #[wire(tag = 1010)]
    SoundZombieWoodenDoor,
    #[wire(tag = 1012)]
    SoundZombieDoorCrash,
    #[wire(tag = 1016)]
    SoundZombieInfected,
    #[wire(tag = 1017)]
    SoundZombieConverted,
    #[wire(tag = 1018)]
    SoundEndermanTeleport,
    #[wire(tag = 1020)]
    SoundAnvilBroken,
    #[wire(tag = 1021)]
    SoundAnvilUsed,
    #[wire(tag = 1022)]
    SoundAnvilLand,
    #[wire(tag = 1030)]
    SoundInfinityArrowPickup,
    #[wire(tag = 1032)]
    SoundTeleportEnderPearl,
    #[wire(tag = 1040)]
    SoundAddItem,
    #[wire(tag = 1041)]
    SoundItemFrameBreak,
    #[wire(tag = 1042)]
    SoundItemFramePlace,
    #[wire(tag = 1043)]
    SoundItemFrameRemoveItem,
    #[wire(tag = 1044)]
    SoundItemFrameRotateItem,
    #[wire(tag = 1051)]
    SoundExperienceOrbPickup,
    #[wire(tag = 1052)]
    SoundTotemUsed,
    #[wire(tag = 1060)]
    SoundArmorStandBreak,
    #[wire(tag = 1061)]
    SoundArmorStandHit,
    #[wire(tag = 1062)]
    SoundArmorStandLand,
    #[wire(tag = 1063)]
    SoundArmorStandPlace,
    #[wire(tag = 1064)]
    SoundPointedDripstoneLand,
    #[wire(tag = 1065)]
    SoundDyeUsed,
    #[wire(tag = 1066)]
    SoundInkSacUsed,
    #[wire(tag = 1067)]
    SoundAmethystResonate,
    #[wire(tag = 1900)]
    QueueCustomMusic,
    #[wire(tag = 1901)]
    PlayCustomMusic,
    #[wire(tag = 1902)]
    StopCustomMusic,
    #[wire(tag = 1903)]
    SetMusicVolume,
    #[wire(tag = 2000)]
    ParticleShoot,
    /// The crumbs and the sound of a block that breaks. The data is the block's id.
    #[wire(tag = 2001)]
    ParticleDestroyBlock,
    #[wire(tag = 2002)]
    ParticlePotionSplash,
    #[wire(tag = 2003)]
    ParticleEyeOfEnderDeath,
    #[wire(tag = 2004)]
    ParticleMobBlockSpawn,
    #[wire(tag = 2005)]
    ParticleCropGrowth,
    #[wire(tag = 2006)]
    ParticleSoundGuardianGhost,
    #[wire(tag = 2007)]
    ParticleDeathSmoke,
    #[wire(tag = 2008)]
    ParticleDenyBlock,
    #[wire(tag = 2009)]
    ParticleGenericSpawn,
    #[wire(tag = 2010)]
    ParticleDragonEgg,
    #[wire(tag = 2011)]
    ParticleCropEaten,
    #[wire(tag = 2012)]
    ParticleCritical,
    #[wire(tag = 2013)]
    ParticleTeleport,
    /// The crumbs that fly off a block as it is mined. The data has the block's id in its low 24 bits, and the face in
    /// its top byte.
    #[wire(tag = 2014)]
    ParticleCrackBlock,
    #[wire(tag = 2015)]
    ParticleBubble,
    #[wire(tag = 2016)]
    ParticleEvaporate,
    #[wire(tag = 2017)]
    ParticleDestroyArmorStand,
    #[wire(tag = 2018)]
    ParticleBreakingEgg,
    #[wire(tag = 2019)]
    ParticleDestroyEgg,
    #[wire(tag = 2020)]
    ParticleEvaporateWater,
    #[wire(tag = 2021)]
    ParticleDestroyBlockNoSound,
    #[wire(tag = 2022)]
    ParticleKnockbackRoar,
    #[wire(tag = 2023)]
    ParticleTeleportTrail,
    #[wire(tag = 2024)]
    ParticlePointCloud,
    #[wire(tag = 2025)]
    ParticleExplosion,
    #[wire(tag = 2026)]
    ParticleBlockExplosion,
    #[wire(tag = 2027)]
    ParticleVibrationSignal,
    #[wire(tag = 2028)]
    ParticleDripstoneDrip,
    #[wire(tag = 2029)]
    ParticleFizzEffect,
    #[wire(tag = 2030)]
    WaxOn,
    #[wire(tag = 2031)]
    WaxOff,
    #[wire(tag = 2032)]
    Scrape,
    #[wire(tag = 2033)]
    ParticleElectricSpark,
    #[wire(tag = 2034)]
    ParticleTurtleEgg,
    #[wire(tag = 2035)]
    ParticleSculkShriek,
    #[wire(tag = 2036)]
    SculkCatalystBloom,
    #[wire(tag = 2037)]
    SculkCharge,
    #[wire(tag = 2038)]
    SculkChargePop,
    #[wire(tag = 2039)]
    SonicExplosion,
    #[wire(tag = 2040)]
    DustPlume,
    /// The data is how hard it rains, up to 65,535.
    #[wire(tag = 3001)]
    StartRaining,
    /// The data is how strong the storm is, up to 65,535.
    #[wire(tag = 3002)]
    StartThunderstorm,
    #[wire(tag = 3003)]
    StopRaining,
    #[wire(tag = 3004)]
    StopThunderstorm,
    #[wire(tag = 3005)]
    GlobalPause,
    #[wire(tag = 3006)]
    SimTimeStep,
    #[wire(tag = 3007)]
    SimTimeScale,
    #[wire(tag = 3500)]
    ActivateBlock,
    #[wire(tag = 3501)]
    CauldronExplode,
    #[wire(tag = 3502)]
    CauldronDyeArmor,
    #[wire(tag = 3503)]
    CauldronCleanArmor,
    #[wire(tag = 3504)]
    CauldronFillPotion,
    #[wire(tag = 3505)]
    CauldronTakePotion,
    #[wire(tag = 3506)]
    CauldronFillWater,
    #[wire(tag = 3507)]
    CauldronTakeWater,
    #[wire(tag = 3508)]
    CauldronAddDye,
    #[wire(tag = 3509)]
    CauldronCleanBanner,
    #[wire(tag = 3510)]
    CauldronFlush,
    #[wire(tag = 3511)]
    AgentSpawnEffect,
    #[wire(tag = 3512)]
    CauldronFillLava,
    #[wire(tag = 3513)]
    CauldronTakeLava,
    #[wire(tag = 3514)]
    CauldronFillPowderSnow,
    #[wire(tag = 3515)]
    CauldronTakePowderSnow,
    /// Cracks start to spread over a block. The data is 65,535 divided by the ticks that it will take to break.
    #[wire(tag = 3600)]
    StartBlockCracking,
    #[wire(tag = 3601)]
    StopBlockCracking,
    /// The cracks spread at a new speed, which the data gives as for `StartBlockCracking`.
    #[wire(tag = 3602)]
    UpdateBlockCracking,
    #[wire(tag = 3603)]
    ParticleCrackBlockDown,
    #[wire(tag = 3604)]
    ParticleCrackBlockUp,
    #[wire(tag = 3605)]
    ParticleCrackBlockNorth,
    #[wire(tag = 3606)]
    ParticleCrackBlockSouth,
    #[wire(tag = 3607)]
    ParticleCrackBlockWest,
    #[wire(tag = 3608)]
    ParticleCrackBlockEast,
    #[wire(tag = 3609)]
    ParticleShootWhiteSmoke,
    #[wire(tag = 3610)]
    ParticleBreezeWindExplosion,
    #[wire(tag = 3611)]
    ParticleTrialSpawnerDetection,
    #[wire(tag = 3612)]
    ParticleTrialSpawnerSpawning,
    #[wire(tag = 3613)]
    ParticleTrialSpawnerEjecting,
    #[wire(tag = 3614)]
    ParticleWindExplosion,
    #[wire(tag = 3615)]
    ParticleTrialSpawnerDetectionCharged,
    #[wire(tag = 3616)]
    ParticleTrialSpawnerBecomeCharged,
    #[wire(tag = 9800)]
    AllPlayersSleeping,
    #[wire(tag = 9801)]
    SleepingPlayers,
    #[wire(tag = 9810)]
    JumpPrevented,
    #[wire(tag = 9811)]
    AnimationVaultActivate,
    #[wire(tag = 9812)]
    AnimationVaultDeactivate,
    #[wire(tag = 9813)]
    AnimationVaultEjectItem,
    #[wire(tag = 9814)]
    AnimationSpawnCobweb,
    #[wire(tag = 9815)]
    ParticleSmashAttackGroundDust,
    #[wire(tag = 9816)]
    ParticleCreakingHeartTrail,
    #[wire(other)]
    Other(i32),
}

// The crumbs of an item and of a block, as PocketMine numbers the particles.
const ITEM_PARTICLE: u8 = 14;
const TERRAIN_PARTICLE: u8 = 21;

impl LevelEventKind {
    /// One of the game's built-in particles, by a number that differs between releases.
    #[must_use]
    pub fn particle(id: u8) -> Self {
        Self::Other(0x4000 | i32::from(id))
    }

    /// Whether the event's data is a block's id. `ParticleCrackBlock` also has a face there, and is mapped
    /// apart.
    pub(super) fn has_block(self) -> bool {
        matches!(
            self,
            Self::ParticleDestroyBlock
                | Self::ParticleDestroyBlockNoSound
                | Self::ParticleCrackBlockDown
                | Self::ParticleCrackBlockUp
                | Self::ParticleCrackBlockNorth
                | Self::ParticleCrackBlockSouth
                | Self::ParticleCrackBlockWest
                | Self::ParticleCrackBlockEast
        ) || self == Self::particle(TERRAIN_PARTICLE)
    }

    /// Whether the event's data is an item's id and its variant.
    pub(super) fn has_item(self) -> bool {
        self == Self::particle(ITEM_PARTICLE)
    }
}
