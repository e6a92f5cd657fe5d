//! The numbers of the game's own types of actor.

use wire_core::Wire;

/// A type of actor. The low byte is its id, and the bits above say which families it belongs to.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum ActorType {
    #[default]
    #[wire(tag = 1)]
    Undefined,
    #[wire(tag = 64)]
    ItemEntity,
    #[wire(tag = 65)]
    PrimedTnt,
    #[wire(tag = 66)]
    FallingBlock,
    #[wire(tag = 67)]
    MovingBlock,
    #[wire(tag = 69)]
    Experience,
    #[wire(tag = 70)]
    EyeOfEnder,
    #[wire(tag = 71)]
    EnderCrystal,
    #[wire(tag = 72)]
    FireworksRocket,
    #[wire(tag = 77)]
    FishingHook,
    #[wire(tag = 78)]
    Chalkboard,
    #[wire(tag = 83)]
    Painting,
    #[wire(tag = 88)]
    LeashKnot,
    #[wire(tag = 90)]
    BoatRideable,
    #[wire(tag = 93)]
    LightningBolt,
    #[wire(tag = 95)]
    AreaEffectCloud,
    #[wire(tag = 107)]
    Balloon,
    #[wire(tag = 117)]
    Shield,
    #[wire(tag = 119)]
    Lectern,
    #[wire(tag = 145)]
    OminousItemSpawner,
    #[wire(tag = 154)]
    Cushion,
    #[wire(tag = 218)]
    ChestBoatRideable,
    #[wire(tag = 256)]
    Mob,
    #[wire(tag = 307)]
    Npc,
    #[wire(tag = 312)]
    Agent,
    #[wire(tag = 317)]
    ArmorStand,
    #[wire(tag = 318)]
    TripodCamera,
    #[wire(tag = 319)]
    Player,
    #[wire(tag = 378)]
    Bee,
    #[wire(tag = 379)]
    Piglin,
    #[wire(tag = 383)]
    PiglinBrute,
    #[wire(tag = 390)]
    Allay,
    #[wire(tag = 768)]
    PathfinderMob,
    #[wire(tag = 788)]
    IronGolem,
    #[wire(tag = 789)]
    SnowGolem,
    #[wire(tag = 886)]
    WanderingTrader,
    #[wire(tag = 916)]
    CopperGolem,
    #[wire(tag = 921)]
    SulfurCube,
    #[wire(tag = 2816)]
    Monster,
    #[wire(tag = 2849)]
    Creeper,
    #[wire(tag = 2853)]
    Slime,
    #[wire(tag = 2854)]
    EnderMan,
    #[wire(tag = 2857)]
    Ghast,
    #[wire(tag = 2858)]
    LavaSlime,
    #[wire(tag = 2859)]
    Blaze,
    #[wire(tag = 2861)]
    Witch,
    #[wire(tag = 2865)]
    Guardian,
    #[wire(tag = 2866)]
    ElderGuardian,
    #[wire(tag = 2869)]
    Dragon,
    #[wire(tag = 2870)]
    Shulker,
    #[wire(tag = 2873)]
    Vindicator,
    #[wire(tag = 2875)]
    IllagerBeast,
    #[wire(tag = 2920)]
    EvocationIllager,
    #[wire(tag = 2921)]
    Vex,
    #[wire(tag = 2930)]
    Pillager,
    #[wire(tag = 2936)]
    ElderGuardianGhost,
    #[wire(tag = 2947)]
    Warden,
    #[wire(tag = 2956)]
    Breeze,
    #[wire(tag = 2962)]
    Creaking,
    #[wire(tag = 4864)]
    Animal,
    #[wire(tag = 4874)]
    Chicken,
    #[wire(tag = 4875)]
    Cow,
    #[wire(tag = 4876)]
    Pig,
    #[wire(tag = 4877)]
    Sheep,
    #[wire(tag = 4880)]
    MushroomCow,
    #[wire(tag = 4882)]
    Rabbit,
    #[wire(tag = 4892)]
    PolarBear,
    #[wire(tag = 4893)]
    Llama,
    #[wire(tag = 4938)]
    Turtle,
    #[wire(tag = 4977)]
    Panda,
    #[wire(tag = 4985)]
    Fox,
    #[wire(tag = 4988)]
    Hoglin,
    #[wire(tag = 4989)]
    Strider,
    #[wire(tag = 4992)]
    Goat,
    #[wire(tag = 4994)]
    Axolotl,
    #[wire(tag = 4996)]
    Frog,
    #[wire(tag = 5002)]
    Camel,
    #[wire(tag = 5003)]
    Sniffer,
    #[wire(tag = 5006)]
    Armadillo,
    #[wire(tag = 5011)]
    HappyGhast,
    #[wire(tag = 5021)]
    TraderLlama,
    #[wire(tag = 8960)]
    WaterAnimal,
    #[wire(tag = 8977)]
    Squid,
    #[wire(tag = 8991)]
    Dolphin,
    #[wire(tag = 9068)]
    Pufferfish,
    #[wire(tag = 9069)]
    Salmon,
    #[wire(tag = 9071)]
    Tropicalfish,
    #[wire(tag = 9072)]
    Fish,
    #[wire(tag = 9089)]
    GlowSquid,
    #[wire(tag = 9093)]
    Tadpole,
    #[wire(tag = 9109)]
    Nautilus,
    #[wire(tag = 21248)]
    TamableAnimal,
    #[wire(tag = 21262)]
    Wolf,
    #[wire(tag = 21270)]
    Ocelot,
    #[wire(tag = 21278)]
    Parrot,
    #[wire(tag = 21323)]
    Cat,
    #[wire(tag = 33024)]
    Ambient,
    #[wire(tag = 33043)]
    Bat,
    #[wire(tag = 68352)]
    UndeadMonster,
    #[wire(tag = 68388)]
    PigZombie,
    #[wire(tag = 68404)]
    WitherBoss,
    #[wire(tag = 68410)]
    Phantom,
    #[wire(tag = 68478)]
    Zoglin,
    #[wire(tag = 70552)]
    CamelHusk,
    #[wire(tag = 74646)]
    ZombieNautilus,
    #[wire(tag = 199424)]
    ZombieMonster,
    #[wire(tag = 199456)]
    Zombie,
    #[wire(tag = 199468)]
    ZombieVillager,
    #[wire(tag = 199471)]
    Husk,
    #[wire(tag = 199534)]
    Drowned,
    #[wire(tag = 199540)]
    ZombieVillagerV2,
    #[wire(tag = 264960)]
    Arthropod,
    #[wire(tag = 264995)]
    Spider,
    #[wire(tag = 264999)]
    Silverfish,
    #[wire(tag = 265000)]
    CaveSpider,
    #[wire(tag = 265015)]
    Endermite,
    #[wire(tag = 524288)]
    Minecart,
    #[wire(tag = 524372)]
    MinecartRideable,
    #[wire(tag = 524384)]
    MinecartHopper,
    #[wire(tag = 524385)]
    MinecartTnt,
    #[wire(tag = 524386)]
    MinecartChest,
    #[wire(tag = 524387)]
    MinecartFurnace,
    #[wire(tag = 524388)]
    MinecartCommandBlock,
    #[wire(tag = 1116928)]
    SkeletonMonster,
    #[wire(tag = 1116962)]
    Skeleton,
    #[wire(tag = 1116974)]
    Stray,
    #[wire(tag = 1116976)]
    WitherSkeleton,
    #[wire(tag = 1117072)]
    Bogged,
    #[wire(tag = 1117079)]
    Parched,
    #[wire(tag = 2118400)]
    EquineAnimal,
    #[wire(tag = 2118423)]
    Horse,
    #[wire(tag = 2118424)]
    Donkey,
    #[wire(tag = 2118425)]
    Mule,
    #[wire(tag = 2183962)]
    SkeletonHorse,
    #[wire(tag = 2183963)]
    ZombieHorse,
    #[wire(tag = 4194304)]
    Projectile,
    #[wire(tag = 4194372)]
    ExperiencePotion,
    #[wire(tag = 4194380)]
    ShulkerBullet,
    #[wire(tag = 4194383)]
    DragonFireball,
    #[wire(tag = 4194385)]
    Snowball,
    #[wire(tag = 4194386)]
    ThrownEgg,
    #[wire(tag = 4194389)]
    LargeFireball,
    #[wire(tag = 4194390)]
    ThrownPotion,
    #[wire(tag = 4194391)]
    Enderpearl,
    #[wire(tag = 4194393)]
    WitherSkull,
    #[wire(tag = 4194395)]
    WitherSkullDangerous,
    #[wire(tag = 4194398)]
    SmallFireball,
    #[wire(tag = 4194405)]
    LingeringPotion,
    #[wire(tag = 4194406)]
    LlamaSpit,
    #[wire(tag = 4194407)]
    EvocationFang,
    #[wire(tag = 4194410)]
    IceBomb,
    #[wire(tag = 4194445)]
    BreezeWindChargeProjectile,
    #[wire(tag = 4194447)]
    WindChargeProjectile,
    #[wire(tag = 8388608)]
    AbstractArrow,
    #[wire(tag = 12582985)]
    Trident,
    #[wire(tag = 12582992)]
    Arrow,
    #[wire(tag = 16777984)]
    VillagerBase,
    #[wire(tag = 16777999)]
    Villager,
    #[wire(tag = 16778099)]
    VillagerV2,
    #[wire(tag = 199579, since = 2225)]
    Frostbite,
    #[wire(tag = 4194460, since = 2225)]
    IceBall,
    #[wire(other)]
    Other(i32),
}
