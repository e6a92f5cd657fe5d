//! A move, with no I/O: the ids, the answers, and the servers that a player cannot go to.

use bedrock_net::ErrorKind;
use bedrock_net::proxy::{Fate, Scene};
use bedrock_packets::actor::{ActorData, AddActor, DataKey, MobEffect, RemoveActor};
use bedrock_packets::block::{BlockActorData, OpenSign};
use bedrock_packets::chunk::{Column, Layout};
use bedrock_packets::connection::{Login, NetworkStackLatency, SubClientLogin};
use bedrock_packets::inventory::{
    ContainerClose, ContainerOpen, InventoryTransaction, ItemStackRequest, ItemStackResponse, StackRequest,
    StackResponse, StackResult,
};
use bedrock_packets::movement::PlayerAuthInput;
use bedrock_packets::pack::{PackId, PackInfo, ResourcePacksInfo};
use bedrock_packets::player::{ActionKind, Interact, PlayerAction};
use bedrock_packets::service::{PartyDestinationCookieResponse, SendPartyDestinationCookie};
use bedrock_packets::text::Text;
use bedrock_packets::ui::{BossEvent, ModalFormRequest, ModalFormResponse};
use bedrock_packets::uuid::Uuid;
use bedrock_packets::visual::LevelEventKind;
use bedrock_packets::world::{
    ChangeDimension, DimensionData, DimensionDefinition, GameMode, Heights, StartGame,
};
use bedrock_packets::{BlockId, Codec, Dimension, Packet, SubClient, Version};

use crate::support::*;

/// The scene of the player 1, who has joined a default world.
pub struct Play {
    scene: Scene,
    codec: Codec,
}

impl Play {
    pub fn at(version: Version) -> Self {
        let mut play = Self { scene: Scene::new(), codec: Codec::client(version) };
        assert_eq!(play.show(StartGame::default()), Fate::Pass);
        play
    }

    fn new() -> Self {
        Self::at(Version::V2225)
    }

    pub fn show(&mut self, packet: impl Into<Packet>) -> Fate {
        self.scene.to_player(&self.codec.to_raw(&packet.into()).unwrap(), &self.codec).unwrap()
    }

    fn say(&mut self, packet: impl Into<Packet>) -> Fate {
        self.scene.to_server(&self.codec.to_raw(&packet.into()).unwrap(), &self.codec).unwrap()
    }

    fn try_switch(&mut self, join: &[Packet]) -> bedrock_net::Result<Vec<Packet>> {
        self.scene.switch(
            &Vec::from_iter(join.iter().map(|packet| self.codec.to_raw(packet).unwrap())),
            &self.codec,
        )
    }

    /// No packet of a move may be one that the game disconnects on.
    pub fn switch(&mut self, start: &StartGame) -> Vec<Packet> {
        let packets = self.try_switch(&[start.clone().into()]).unwrap();
        packets.iter().for_each(|packet| self.codec.check(packet).unwrap());
        packets
    }

    /// Moves, and says that the client has arrived.
    fn arrive(&mut self, start: &StartGame) -> Vec<Packet> {
        let packets = self.switch(start);
        assert_eq!(self.say(every!(NetworkStackLatency in packets)[0].clone()), Fate::Drop);
        packets
    }
}

fn in_dimension(dimension: Dimension) -> StartGame {
    let mut start = StartGame::default();
    start.settings.spawn.dimension = dimension;
    start
}

fn dimensions(packets: &[Packet]) -> Vec<i32> {
    every!(ChangeDimension in packets).iter().map(|change| change.dimension.0).collect()
}

#[test]
fn a_player_goes_through_another_dimension_only_if_its_own_stays() {
    let mut play = Play::new();
    let packets = play.switch(&StartGame::default().with_position([-20.0, 70.0, 40.0]));
    assert_eq!(dimensions(&packets), [1, 0]);
    let chunks = every!(LevelChunk in packets);
    assert_eq!(
        (chunks.len(), <[i32; 2]>::from(chunks[0].position), chunks[0].dimension),
        (49, [-2, 2], Dimension::NETHER)
    );
    let mut strict = wire_core::Reader::new(&chunks[0].payload, &wire_core::Config::new().with_strict(true));
    Column::read(&mut strict, chunks[0].sub_chunk_count, Layout::nether(BlockId(0))).unwrap();
    assert_eq!(every!(PlayerAction in packets).len(), 2);
    assert!(
        matches!(packets.iter().nth_back(1), Some(Packet::MovePlayer(jump)) if jump.position == [-20.0, 70.0, 40.0].into())
    );

    assert_eq!(dimensions(&play.switch(&in_dimension(Dimension::END))), [2]);
    play.show(ChangeDimension::default().with_dimension(Dimension::NETHER));
    assert_eq!(dimensions(&play.switch(&in_dimension(Dimension::NETHER))), [0, 1]);
}

#[test]
fn the_new_world_sets_the_weather_and_the_game_mode() {
    let mut start = StartGame::default().with_game_mode(GameMode::Default);
    (start.settings.game_mode, start.settings.rain_level) = (GameMode::Adventure, 1.0);
    let packets = Play::new().switch(&start);
    let weather = Vec::from_iter(every!(LevelEvent in packets).iter().map(|event| (event.kind, event.data)));
    assert_eq!(weather, [(LevelEventKind::StartRaining, 65535), (LevelEventKind::StopThunderstorm, 0)]);
    assert_eq!(every!(SetPlayerGameType in packets)[0].game_mode, GameMode::Adventure);
}

#[test]
fn what_the_server_took_away_or_did_to_others_is_not_undone() {
    let mut play = Play::new();
    for id in [5, 6] {
        play.show(AddActor::default().with_unique_id(id));
    }
    play.show(BossEvent::default().with_boss(6));
    play.show(RemoveActor::default().with_actor(5));
    play.show(MobEffect::default().with_actor(6));
    let packets = play.switch(&StartGame::default());
    assert_eq!(Vec::from_iter(packets[..2].iter().map(Packet::name)), ["BossEvent", "RemoveActor"]);
    assert_eq!(
        (every!(RemoveActor in packets), every!(MobEffect in packets).len()),
        (vec![&RemoveActor::default().with_actor(6)], 0)
    );
}

#[test]
fn the_player_keeps_its_first_ids() {
    let mut play = Play::new();
    play.arrive(&StartGame::default().with_runtime_id(7).with_unique_id(-7));
    // The server gives the player's old ids to a wolf that the player owns.
    let wolf = |runtime: u64, unique: i64, owner: i64| {
        let data = ActorData::new().with(DataKey::Owner, owner).unwrap();
        AddActor::default().with_runtime_id(runtime).with_unique_id(unique).with_data(data)
    };
    assert_eq!(play.show(wolf(1, 1, -7)), Fate::Change(wolf(7, -7, 1).into()));
    assert_eq!(play.show(wolf(3, 3, 4)), Fate::Pass);
    assert_eq!(
        play.say(Interact::default().with_target(7)),
        Fate::Change(Interact::default().with_target(1).into())
    );
    play.show(MobEffect::default().with_actor(7));

    let packets = play.switch(&StartGame::default().with_runtime_id(8));
    assert_eq!(Vec::from_iter(every!(RemoveActor in packets).iter().map(|it| it.actor.0)), [3, -7]);
    assert_eq!((every!(MobEffect in packets)[0].actor.0, every!(MovePlayer in packets)[0].player.0), (1, 1));
}

#[test]
fn an_answer_to_the_old_servers_form_is_dropped_though_the_new_one_has_the_same_id() {
    let mut play = Play::new();
    let open = |play: &mut Play| match play.show(ModalFormRequest::new(1, "{}")) {
        Fate::Change(Packet::ModalFormRequest(form)) => {
            ModalFormResponse::default().with_id(form.id).with_json("0")
        }
        other => panic!("{other:?}"),
    };
    let old = open(&mut play);
    play.arrive(&StartGame::default());
    let new = open(&mut play);
    assert_eq!(play.say(old), Fate::Drop);
    assert_eq!(play.say(new.clone().with_id(1)), Fate::Drop);
    assert_eq!(play.say(new.clone()), Fate::Change(new.clone().with_id(1).into()));
    assert_eq!(play.say(new), Fate::Drop);
}

#[test]
fn late_answers_to_the_old_server_are_dropped() {
    let mut play = Play::new();
    play.show(OpenSign::default().with_position([1, 2, 3]));
    play.show(SendPartyDestinationCookie::default().with_cookie("secret"));
    play.show(ContainerOpen::default().with_container(3));
    play.arrive(&StartGame::default());

    assert_eq!(play.say(BlockActorData::default().with_position([1, 2, 3])), Fate::Drop);
    assert_eq!(play.say(PartyDestinationCookieResponse::default().with_cookie("secret")), Fate::Drop);
    let close = ContainerClose::default().with_container(3);
    assert_eq!(play.say(close.clone()), Fate::Answer(close.clone().into()));
    play.show(ContainerOpen::default().with_container(3));
    assert_eq!(play.say(close), Fate::Pass);

    let arrived = PlayerAction::default().with_player(1).with_kind(ActionKind::ChangeDimensionAck);
    assert_eq!(play.say(arrived.clone()), Fate::Drop);
    play.show(ChangeDimension::default());
    assert_eq!(play.say(arrived), Fate::Pass);
}

#[test]
fn what_the_player_does_before_it_sees_the_move_is_dropped() {
    // Most clients send the timestamp back multiplied, and a bot may not answer at all.
    for factor in [Some(1), Some(1000), Some(1_000_000), None] {
        let mut play = Play::new();
        let earlier = every!(NetworkStackLatency in play.switch(&StartGame::default()))[0].timestamp;
        let last = every!(NetworkStackLatency in play.switch(&StartGame::default()))[0].timestamp;
        let echo =
            |timestamp: u64| NetworkStackLatency::default().with_timestamp(timestamp * factor.unwrap_or(1));
        for packet in [
            echo(5).into(),
            echo(earlier).into(),
            PlayerAuthInput::default().into(),
            Packet::from(InventoryTransaction::default()),
        ] {
            assert_eq!(play.say(packet), Fate::Drop);
        }
        assert_eq!(play.say(Text::chat("Bob", "hi")), Fate::Pass);
        match factor {
            Some(_) => assert_eq!(play.say(echo(last)), Fate::Drop),
            None => play.scene.settle(),
        }
        assert_eq!([play.say(PlayerAuthInput::default()), play.say(echo(5))], [Fate::Pass, Fate::Pass]);
    }
}

#[test]
fn stack_requests_that_no_server_will_answer_are_refused() {
    let request = |id| ItemStackRequest::from_iter([StackRequest::default().with_id(id)]);
    let response = |id, result| {
        ItemStackResponse::from_iter([StackResponse::default().with_request_id(id).with_result(result)])
    };
    let mut play = Play::new();
    assert_eq!([play.say(request(-1)), play.say(request(-3))], [Fate::Pass, Fate::Pass]);
    play.show(response(-1, StackResult::Success));
    assert_eq!(
        every!(ItemStackResponse in play.switch(&StartGame::default())),
        [&response(-3, StackResult::Error)]
    );
    assert_eq!(play.say(request(-5)), Fate::Answer(response(-5, StackResult::Error).into()));
}

#[test]
fn a_player_cannot_log_in_a_second_one() {
    let Play { mut scene, codec } = Play::new();
    let guest = codec.to_raw(&Text::chat("Guest", "hi")).unwrap().with_sender(SubClient::new(1).unwrap());
    for raw in
        [codec.to_raw(&Login::default()).unwrap(), codec.to_raw(&SubClientLogin::default()).unwrap(), guest]
    {
        assert_fails(scene.to_server(&raw, &codec), ErrorKind::Refused, "a second player");
    }
}

#[test]
fn a_server_that_differs_in_what_a_client_takes_once_is_refused() {
    let heights = |name: &str, height| {
        let definition = DimensionDefinition::default().with_heights(Heights { min_y: -64, height });
        Packet::from(DimensionData::from_iter([(name.into(), definition)]))
    };
    let pack = PackInfo::default().with_id(PackId::default().with_uuid(Uuid::from_u128(1)));
    let offer = |required| {
        Packet::from(ResourcePacksInfo::default().with_packs([pack.clone()]).with_required(required))
    };
    let (start, mut breaking) = (Packet::from(StartGame::default()), StartGame::default());
    breaking.movement.server_authoritative_block_breaking = true;

    let mut play = Play::new();
    play.show(AddActor::default().with_unique_id(5));
    for (join, cause) in [
        (
            vec![breaking.into()],
            "it has `server_authoritative_block_breaking` true, and the player joined with",
        ),
        (
            vec![heights("minecraft:overworld", 512), start.clone()],
            r#"other heights for "minecraft:overworld""#,
        ),
        (vec![heights("my:moon", 384), start.clone()], r#"other heights for "my:moon""#),
        (vec![offer(true), start.clone()], "it requires the pack 00000000-0000-0000-0000-000000000001"),
    ] {
        assert_fails(play.try_switch(&join), ErrorKind::Incompatible, cause);
    }
    assert_eq!(play.say(PlayerAuthInput::default()), Fate::Pass);
    let packets = play.try_switch(&[offer(false), heights("minecraft:overworld", 384), start]).unwrap();
    assert_eq!(every!(RemoveActor in packets).len(), 1);
}
