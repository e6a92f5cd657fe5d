//! Made-up traffic of a busy server, in which no two packets are alike.

use bedrock_packets::actor::{
    ActorData, AddActor, Attribute, DataKey, InitialAttribute, SetActorData, UpdateAttributes,
};
use bedrock_packets::block::UpdateBlock;
use bedrock_packets::inventory::InventoryContent;
use bedrock_packets::item::ItemStack;
use bedrock_packets::movement::{
    Input, InputSet, MoveActorDelta, MovePlayer, PlayerAuthInput, SetActorMotion,
};
use bedrock_packets::text::Text;
use bedrock_packets::visual::{LevelEvent, LevelEventKind};
use bedrock_packets::{BlockId, Packet};

use crate::random::Random;

const WORDS: [&str; 12] =
    ["hi", "anyone", "diamonds", "§agg", "where", "is", "the", "portal", "trade", "for", "emeralds", "über"];
const NAMES: [&str; 5] = ["Alex", "Steve_the_Miner", "§6Shopkeeper", "xX_Kai_Xx", "Noor"];
const ACTORS: [&str; 4] = ["minecraft:cow", "minecraft:zombie", "minecraft:villager_v2", "minecraft:arrow"];
const ATTRIBUTES: [&str; 4] =
    ["minecraft:health", "minecraft:movement", "minecraft:player.hunger", "minecraft:knockback_resistance"];

/// A packet of one of 11 types, the frequent ones more often.
pub fn packet(random: &mut Random) -> Packet {
    match random.int(0..100) {
        ..44 => movement(random),
        44..62 => input(random).into(),
        62..72 => SetActorData::default().with_actor(actor(random)).with_data(data(random, 30)).into(),
        72..80 => {
            let position = [random.int(-3000..3000), random.int(-64..200), random.int(-3000..3000)];
            UpdateBlock::default().with_position(position).with_block(BlockId(random.bits() as u32)).into()
        }
        80..86 => {
            let attributes = random.list(1..5, |random| {
                Attribute::default().with_name(random.pick(&ATTRIBUTES)).with_value(random.float(0.0..20.0))
            });
            UpdateAttributes::default().with_actor(actor(random)).with_attributes(attributes).into()
        }
        86..91 => {
            let kind = random.pick(&[LevelEventKind::StartRaining, LevelEventKind::StopRaining]);
            let event = LevelEvent::default().with_kind(kind).with_position(position(random));
            event.with_data(random.int(0..20_000)).into()
        }
        91..95 => Text::chat(random.pick(&NAMES), random.list(1..12, |it| it.pick(&WORDS)).join(" ")).into(),
        95..98 => spawn(random).into(),
        _ => InventoryContent::default().with_items(random.list(4..37, item)).into(),
    }
}

/// One of the three packets by which a server moves an actor.
pub fn movement(random: &mut Random) -> Packet {
    let (id, [x, y, z]) = (actor(random), position(random));
    match random.int(0..100) {
        ..60 => {
            let mut delta = MoveActorDelta::default().with_actor(id).with_on_ground(random.chance(80));
            [delta.x, delta.y, delta.z] =
                [(90, x), (35, y), (90, z)].map(|(odds, it)| random.maybe(odds, |_| it));
            [delta.pitch, delta.yaw, delta.head_yaw] =
                [20, 60, 60].map(|odds| random.maybe(odds, |random| random.bits() as i8));
            delta.into()
        }
        60..85 => {
            let moved = MovePlayer::default().with_player(id).with_position([x, y, z]);
            let [pitch, yaw] = rotation(random);
            moved.with_rotation([pitch, yaw]).with_head_yaw(yaw).with_on_ground(random.chance(80)).into()
        }
        _ => SetActorMotion::default().with_actor(id).with_velocity(velocity(random)).into(),
    }
}

fn actor(random: &mut Random) -> u64 {
    let most = random.pick(&[120, 5000, 5000, 200_000]);
    random.int(1..most) as u64
}

fn position(random: &mut Random) -> [f32; 3] {
    let height = if random.chance(70) { random.int(60..72) as f32 } else { random.float(60.0..72.0) };
    [random.float(100.0..228.0), height, random.float(-380.0..-252.0)]
}

fn rotation(random: &mut Random) -> [f32; 2] {
    [random.float(-90.0..90.0), random.float(-180.0..180.0)]
}

fn velocity(random: &mut Random) -> [f32; 3] {
    [random.float(-0.3..0.3), random.pick(&[0.0, -0.0784, 0.42]), random.float(-0.3..0.3)]
}

fn input(random: &mut Random) -> PlayerAuthInput {
    use Input::{
        BlockBreakingDelayEnabled, Jumping, Left, Right, Sneaking, Sprinting, Up, VerticalCollision,
    };

    let usual = [Jumping, Sneaking, Up, Left, Right, Sprinting, BlockBreakingDelayEnabled, VerticalCollision];
    PlayerAuthInput::default()
        .with_inputs(usual.into_iter().filter(|_| random.chance(40)).collect::<InputSet>())
        .with_rotation(rotation(random))
        .with_position(position(random))
        .with_velocity(velocity(random))
        .with_tick(random.int(0..100_000) as u64)
}

/// Has each of its keys by the chance `percent`.
fn data(random: &mut Random, percent: i32) -> ActorData {
    let mut all = ActorData::new();
    all.set(DataKey::Flags, (random.bits() >> random.int(12..40)) as i64).unwrap();
    all.set(DataKey::Variant, random.int(0..300)).unwrap();
    all.set(DataKey::Color, random.int(0..16)).unwrap();
    all.set(DataKey::NameTag, random.pick(&NAMES)).unwrap();
    all.set(DataKey::AirSupply, random.int(0..300)).unwrap();
    all.set(DataKey::Scale, random.float(0.5..2.0)).unwrap();
    all.set(DataKey::Width, 0.6_f32).unwrap();
    all.set(DataKey::Height, 1.8_f32).unwrap();
    all.entries.into_iter().filter(|_| random.chance(percent)).collect::<Vec<_>>().into()
}

fn spawn(random: &mut Random) -> AddActor {
    let id = actor(random);
    let attributes =
        random.list(0..4, |random| InitialAttribute::default().with_name(random.pick(&ATTRIBUTES)));
    AddActor::default()
        .with_unique_id(-(id as i64) - (1 << 32))
        .with_runtime_id(id)
        .with_identifier(random.pick(&ACTORS))
        .with_position(position(random))
        .with_attributes(attributes)
        .with_data(data(random, 90))
}

fn item(random: &mut Random) -> ItemStack {
    let stack = random.maybe(60, |random| {
        ItemStack::new(random.int(1..700) as i16, random.int(1..65) as u16).with_stack_id(random.int(1..900))
    });
    stack.unwrap_or_default()
}
