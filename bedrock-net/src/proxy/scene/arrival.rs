//! Tells a client that is playing what the `StartGame` of its next server would have.

use bedrock_packets::chunk::{BiomeId, Column};
use bedrock_packets::command::SetCommandsEnabled;
use bedrock_packets::inventory::{ContainerId, PlayerHotbar};
use bedrock_packets::movement::{MoveMode, MovePlayer};
use bedrock_packets::player::{ActionKind, PlayerAction, SetPlayerGameType};
use bedrock_packets::sound::StopSound;
use bedrock_packets::terrain::LevelChunk;
use bedrock_packets::text::{SetTitle, TitleKind};
use bedrock_packets::visual::{LevelEvent, LevelEventKind};
use bedrock_packets::world::{
    ChangeDimension, GameRulesChanged, SetDefaultGameType, SetDifficulty, SetSpawnPosition, SetTime,
    SpawnKind, StartGame,
};
use bedrock_packets::{BlockId, Dimension, Packet};

use super::terms::Terms;
use crate::play::slots::empty_contents;
use crate::spawn::{defaults, game_mode};
use crate::{Result, View};

/// A client stays on the loading screen until it has the chunks so near.
const DETOUR_RADIUS: u8 = 3;

pub(super) fn settings(start: &StartGame) -> Vec<Packet> {
    let settings = &start.settings;
    let spawn =
        SetSpawnPosition::default().with_kind(SpawnKind::World).with_dimension(settings.spawn.dimension);
    let mut packets = vec![
        SetTitle::default().with_kind(TitleKind::Clear).into(),
        SetTitle::default().with_kind(TitleKind::Reset).into(),
        PlayerHotbar::default().with_container(ContainerId::INVENTORY).with_select(true).into(),
        SetDefaultGameType::default().with_game_mode(settings.game_mode).into(),
        SetPlayerGameType::default().with_game_mode(game_mode(start)).into(),
        SetDifficulty::default().with_difficulty(settings.difficulty).into(),
        SetCommandsEnabled::default().with_enabled(settings.commands_enabled).into(),
        GameRulesChanged::from_iter(settings.game_rules.clone()).into(),
        SetTime::default().with_time(settings.day_cycle_stop_time).into(),
        spawn.with_position(settings.spawn_position).into(),
        weather(settings.rain_level, LevelEventKind::StartRaining, LevelEventKind::StopRaining),
        weather(
            settings.lightning_level,
            LevelEventKind::StartThunderstorm,
            LevelEventKind::StopThunderstorm,
        ),
    ];
    packets.extend(empty_contents().map(Packet::from));
    packets.extend(defaults(start));
    packets
}

fn weather(level: f32, starts: LevelEventKind, stops: LevelEventKind) -> Packet {
    #[allow(clippy::cast_possible_truncation, reason = "it is clamped")]
    let strength = (level.clamp(0.0, 1.0) * 65535.0) as i32;
    LevelEvent::default().with_kind(if strength > 0 { starts } else { stops }).with_data(strength).into()
}

/// A client ignores a change to the dimension that it is in, so it is then taken through another. As in Geyser, the
/// second change doesn't wait for the first to end.
pub(super) fn journey(from: Dimension, start: &StartGame, terms: &Terms) -> Result<Vec<Packet>> {
    let (to, mut packets) = (start.settings.spawn.dimension, Vec::new());
    if from == to {
        let detour = if to == Dimension::OVERWORLD { Dimension::NETHER } else { Dimension::OVERWORLD };
        let layout = terms.dimensions.layout(detour, BlockId::default())?;
        let empty = LevelChunk::of(&Column::new(layout, BiomeId(0)))?.with_dimension(detour);
        let view = View::new(start.position, DETOUR_RADIUS);
        packets.extend(change_dimension(detour, start));
        packets.push(view.publisher_update().into());
        packets.extend(view.chunks().map(|position| empty.clone().with_position(position).into()));
    }
    packets.extend(change_dimension(to, start));
    let jump = MovePlayer::default().with_player(start.runtime_id).with_mode(MoveMode::Respawn);
    packets.push(
        jump.with_position(start.position)
            .with_rotation(start.rotation)
            .with_head_yaw(start.rotation.yaw)
            .into(),
    );
    Ok(packets)
}

/// The client waits for the server to acknowledge the change, before it does so itself.
fn change_dimension(dimension: Dimension, start: &StartGame) -> [Packet; 3] {
    [
        ChangeDimension::default()
            .with_dimension(dimension)
            .with_position(start.position)
            .with_respawn(true)
            .into(),
        StopSound::default().with_stop_all(true).with_stop_music(true).into(),
        PlayerAction::default()
            .with_player(start.runtime_id)
            .with_kind(ActionKind::ChangeDimensionAck)
            .into(),
    ]
}
