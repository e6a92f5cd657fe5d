//! What actors are seen to do.

use wire_core::{Str, Wire};

use crate::player::Hand;
use crate::{ItemAndAux, RuntimeId, Vec3};

/// Shows something that happens to an actor, such as being hurt. The client sends a few, such as eating.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ActorEvent {
    pub actor: RuntimeId,
    pub kind: ActorEventKind,
    /// Most kinds leave it 0. `Feed`, `Shake` and `UpdateStackSize` say what it is for them.
    #[wire(varint, visit(via = ItemAndAux, when = *kind == ActorEventKind::Feed))]
    pub data: i32,
    /// Where the event is shown. With `None`, that is where the actor is.
    #[wire(optional)]
    pub position: Option<Vec3>,
}

/// What an [`ActorEvent`] shows.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum ActorEventKind {
    #[default]
    #[wire(tag = 0)]
    None,
    #[wire(tag = 1)]
    Jump,
    /// It only shows the hit. The server sets the health with `UpdateAttributes`.
    #[wire(tag = 2)]
    Hurt,
    /// It only shows the death. The server removes the actor afterwards, with `RemoveActor`.
    #[wire(tag = 3)]
    Death,
    /// A mob swings its arm. A player's swing is an [`Animate`].
    #[wire(tag = 4)]
    StartAttacking,
    #[wire(tag = 5)]
    StopAttacking,
    #[wire(tag = 6)]
    TamingFailed,
    #[wire(tag = 7)]
    TamingSucceeded,
    #[wire(tag = 8)]
    ShakeWetness,
    #[wire(tag = 10)]
    EatGrass,
    #[wire(tag = 11)]
    FishHookBubble,
    #[wire(tag = 12)]
    FishHookFishPos,
    #[wire(tag = 13)]
    FishHookHookTime,
    #[wire(tag = 14)]
    FishHookTease,
    #[wire(tag = 15)]
    SquidFleeing,
    #[wire(tag = 16)]
    ZombieConverting,
    #[wire(tag = 17)]
    PlayAmbient,
    #[wire(tag = 18)]
    SpawnAlive,
    #[wire(tag = 19)]
    StartOfferFlower,
    #[wire(tag = 20)]
    StopOfferFlower,
    #[wire(tag = 21)]
    LoveHearts,
    #[wire(tag = 22)]
    VillagerAngry,
    #[wire(tag = 23)]
    VillagerHappy,
    #[wire(tag = 24)]
    WitchHatMagic,
    #[wire(tag = 25)]
    FireworksExplode,
    #[wire(tag = 26)]
    InLoveHearts,
    #[wire(tag = 27)]
    SilverfishMergeAnim,
    #[wire(tag = 28)]
    GuardianAttackSound,
    #[wire(tag = 29)]
    DrinkPotion,
    #[wire(tag = 30)]
    ThrowPotion,
    #[wire(tag = 31)]
    PrimeTntCart,
    #[wire(tag = 32)]
    PrimeCreeper,
    #[wire(tag = 33)]
    AirSupply,
    #[wire(tag = 34)]
    DeprecatedAddPlayerLevels,
    #[wire(tag = 35)]
    GuardianMiningFatigue,
    #[wire(tag = 36)]
    AgentSwingArm,
    #[wire(tag = 37)]
    DragonStartDeathAnim,
    #[wire(tag = 38)]
    GroundDust,
    /// An arrow quivers where it has struck, for as many ticks as the data says.
    #[wire(tag = 39)]
    Shake,
    /// The actor is seen to eat. The data is the food, as an [`ItemAndAux`].
    #[wire(tag = 57)]
    Feed,
    #[wire(tag = 60)]
    BabyAge,
    #[wire(tag = 61)]
    InstantDeath,
    #[wire(tag = 62)]
    NotifyTrade,
    #[wire(tag = 63)]
    LeashDestroyed,
    #[wire(tag = 64)]
    CaravanUpdated,
    /// A totem of undying saves the actor.
    #[wire(tag = 65)]
    TalismanActivate,
    #[wire(tag = 66)]
    DeprecatedUpdateStructureFeature,
    #[wire(tag = 67)]
    PlayerSpawnedMob,
    #[wire(tag = 68)]
    Puke,
    /// A dropped item gets the count that the data says.
    #[wire(tag = 69)]
    UpdateStackSize,
    #[wire(tag = 70)]
    StartSwimming,
    #[wire(tag = 71)]
    BalloonPop,
    #[wire(tag = 72)]
    TreasureHunt,
    #[wire(tag = 73)]
    SummonAgent,
    #[wire(tag = 74)]
    FinishedChargingItem,
    #[wire(tag = 76)]
    ActorGrowUp,
    #[wire(tag = 77)]
    VibrationDetected,
    #[wire(tag = 78)]
    DrinkMilk,
    #[wire(tag = 79)]
    ShakeWetnessStop,
    #[wire(tag = 80)]
    KineticDamageDealt,
    #[wire(tag = 81)]
    HurtWithoutReceivingDamage,
    #[wire(other)]
    Other(u8),
}

/// Swings an arm, or shows a critical hit. Either side sends it.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Animate {
    pub action: AnimateAction,
    pub actor: RuntimeId,
    pub data: f32,
    #[wire(optional)]
    pub swing_source: Option<SwingSource>,
    /// One preview client leaves it out; that reads as the main hand.
    #[wire(since = 2207, trailing, lossless)]
    pub hand: Hand,
}

/// What an [`Animate`] shows.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum AnimateAction {
    #[default]
    #[wire(tag = 0)]
    None,
    #[wire(tag = 1)]
    Swing,
    #[wire(tag = 3)]
    WakeUp,
    #[wire(tag = 4)]
    CriticalHit,
    #[wire(tag = 5)]
    MagicCriticalHit,
    #[wire(other)]
    Other(u8),
}

/// Why an arm swings.
#[derive(Wire, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = string), ignore_case, visit)]
#[non_exhaustive]
pub enum SwingSource {
    #[default]
    #[wire(tag = "none")]
    None,
    #[wire(tag = "build")]
    Build,
    #[wire(tag = "mine")]
    Mine,
    #[wire(tag = "interact")]
    Interact,
    #[wire(tag = "attack")]
    Attack,
    #[wire(tag = "useitem")]
    UseItem,
    #[wire(tag = "throwitem")]
    ThrowItem,
    #[wire(tag = "dropitem")]
    DropItem,
    #[wire(tag = "event")]
    Event,
    #[wire(other)]
    Other(Str),
}

/// Plays an animation of a resource pack on actors, as `/playanimation` does. Sent by the server.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct AnimateEntity {
    pub animation: Str,
    pub next_state: Str,
    /// Molang.
    pub stop_expression: Str,
    pub stop_expression_version: i32,
    pub controller: Str,
    /// In seconds.
    pub blend_out_time: f32,
    pub actors: Vec<RuntimeId>,
}

impl Default for AnimateEntity {
    fn default() -> Self {
        Self {
            animation: Str::new(),
            next_state: Str::from_static("default"),
            stop_expression: Str::from_static("query.any_animation_finished"),
            stop_expression_version: 0,
            controller: Str::from_static("__runtime_controller"),
            blend_out_time: 0.0,
            actors: Vec::new(),
        }
    }
}
