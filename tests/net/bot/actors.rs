//! Actors, players, the bot's own moves, and the answers that any server expects.

use bedrock_packets::actor::{
    ActorData, AddActor, AddPlayer, Attribute, DataKey, RemoveActor, SetActorData, UpdateAttributes,
};
use bedrock_packets::connection::NetworkStackLatency;
use bedrock_packets::movement::{Input, MoveActorAbsolute, MoveActorDelta, MoveMode, MovePlayer};
use bedrock_packets::player::{ActionKind, ListChange, ListEntry, PlayerAction, PlayerList};
use bedrock_packets::ui::{
    ClientboundCloseForm, LoadingScreenEvent, ModalFormRequest, ServerboundLoadingScreen,
};
use bedrock_packets::uuid::Uuid;
use bedrock_packets::world::ChangeDimension;
use bedrock_packets::{BlockPos, Dimension, Packet, Rotation, RuntimeId, UniqueId, Vec3};

use super::Fed;

fn zombie(runtime: u64, unique: i64) -> AddActor {
    AddActor::default().with_runtime_id(runtime).with_unique_id(unique).with_identifier("minecraft:zombie")
}

#[test]
fn an_actor_follows_its_moves_and_changes_until_it_is_removed() {
    let mut bot = Fed::new();
    let (empty, id) = (bot.0.memory(), RuntimeId(7));
    let data = ActorData::new().with_name_tag("Old").with(DataKey::Scale, 2.0).unwrap();
    bot.feed(zombie(7, -70).with_position([1.0, 2.0, 3.0]).with_data(data));
    bot.feed(SetActorData::default().with_actor(id).with_data(ActorData::new().with_name_tag("New")));
    let health = Attribute::default().with_name("minecraft:health").with_value(11.0);
    bot.feed(UpdateAttributes::default().with_actor(id).with_attributes([health]));
    bot.feed(
        MoveActorAbsolute::default()
            .with_actor(id)
            .with_position([4.0, 5.0, 6.0])
            .with_pitch(224)
            .with_yaw(64),
    );
    bot.feed(MoveActorDelta::default().with_actor(id).with_z(-6.5).with_yaw(-64));

    let actor = bot.0.actors().by_unique_id(UniqueId(-70)).unwrap();
    assert_eq!((actor.position, actor.rotation), (Vec3::new(4.0, 5.0, -6.5), Rotation::new(-45.0, -90.0)));
    assert_eq!((actor.data.name_tag(), actor.data.entries.len()), (Some("New"), 2));
    assert_eq!((actor.attributes["minecraft:health"], actor.block()), (11.0, BlockPos::new(4, 5, -7)));

    // The runtime id doesn't remove it, and an actor that takes either id takes its place.
    bot.feed(RemoveActor::default().with_actor(7));
    bot.feed(zombie(8, -80));
    assert_eq!(bot.0.actors().iter().len(), 2);
    bot.feed(zombie(7, -80));
    assert_eq!(Vec::from_iter(bot.0.actors().iter().map(|it| (it.runtime_id.0, it.unique_id.0))), [(7, -80)]);
    bot.feed(RemoveActor::default().with_actor(-70));
    assert!(bot.0.actors().get(id).is_some());
    bot.feed(RemoveActor::default().with_actor(-80));
    assert_eq!((bot.0.actors().get(id), bot.0.memory()), (None, empty));
}

#[test]
fn a_player_is_always_where_its_feet_are_and_stays_listed_out_of_view() {
    let mut bot = Fed::new();
    let (empty, uuid) = (bot.0.memory(), Uuid::from_u128(5));
    let entry = ListEntry::default().with_uuid(uuid).with_unique_id(50).with_name("Alex").with_xuid("2535");
    bot.feed(PlayerList::from_iter([ListChange::Add(entry.clone())]));
    bot.feed(AddPlayer::of(&entry, 5).with_position([0.5, 64.0, 0.5]));
    let moves: [Packet; 4] = [
        MoveActorDelta::default().with_actor(5).with_x(0.5).into(),
        MovePlayer::default().with_player(5).with_position([0.5, 65.62, 0.5]).into(),
        MoveActorAbsolute::default().with_actor(5).with_position([0.5, 65.62, 0.5]).into(),
        MoveActorDelta::default().with_actor(5).with_y(65.62).into(),
    ];
    for packet in moves {
        bot.feed(packet);
        let listed = bot.0.actors().players().next().unwrap();
        let actor = bot.0.actors().by_unique_id(listed.unique_id).unwrap();
        assert_eq!(
            (actor.block(), actor.name.as_deref(), &*listed.xuid),
            ([0, 64, 0].into(), Some("Alex"), "2535")
        );
    }
    bot.feed(ChangeDimension::default().with_dimension(Dimension::END));
    assert_eq!((bot.0.actors().iter().len(), bot.0.actors().players().len()), (0, 1));
    bot.feed(PlayerList::from_iter([ListChange::Remove(uuid)]));
    assert_eq!((bot.0.actors().players().len(), bot.0.memory()), (0, empty));
}

#[test]
fn an_actor_that_moves_by_its_middle_stays_on_the_ground() {
    let mut bot = Fed::new();
    for (kind, sent) in
        [("item", 64.125), ("tnt", 64.49), ("boat", 64.375), ("tnt_minecart", 64.35), ("cow", 64.0)]
    {
        bot.feed(zombie(7, 7).with_identifier(format!("minecraft:{kind}")));
        bot.feed(MoveActorAbsolute::default().with_actor(7).with_position([0.0, sent, 0.0]));
        let height = bot.0.actors().get(RuntimeId(7)).unwrap().position.y;
        assert!((height - 64.0).abs() < 1e-4, "{kind}: {height}");
    }
}

#[test]
fn the_bot_faces_where_it_goes_and_owns_up_to_a_teleport_once() {
    let mut bot = Fed::new();
    let step = |bot: &mut Fed, way: [f32; 3]| {
        let input = bot.0.input(bot.0.me().position + way.into());
        bot.0.note_sent(&input.clone().into());
        input
    };
    let west = step(&mut bot, [-1.0, 0.0, 0.0]);
    assert_eq!((west.position, west.rotation.yaw, west.tick), (Vec3::new(-0.5, 65.62, 0.5), 90.0, 1));
    assert!(
        (west.camera_orientation - Vec3::new(-1.0, 0.0, 0.0)).length() < 1e-6
            && west.inputs.contains(Input::Up)
    );
    assert_eq!(bot.0.me().block(), BlockPos::new(-1, 64, 0));

    bot.feed(
        MovePlayer::default().with_player(1).with_mode(MoveMode::Teleport).with_position([9.5, 2.62, 9.5]),
    );
    assert_eq!(bot.0.me().block(), BlockPos::new(9, 1, 9));
    let inputs = [(); 2].map(|()| Vec::from_iter(step(&mut bot, [0.0; 3]).inputs.iter()));
    assert_eq!(inputs, [vec![Input::HandledTeleport], vec![]]);
}

#[test]
fn pings_and_changes_of_dimension_are_answered_as_the_game_does() {
    let mut bot = Fed::new();
    let ping = NetworkStackLatency::default().with_timestamp(42);
    assert_eq!(bot.feed(ping.clone()), []);
    assert_eq!(bot.feed(ping.clone().with_from_server(true)), [ping.with_timestamp(42_000_000).into()]);

    let screen = |event| Packet::from(ServerboundLoadingScreen::default().with_event(event).with_id(3));
    let change = ChangeDimension::default().with_dimension(Dimension::NETHER).with_loading_screen_id(3);
    assert_eq!(bot.feed(change), [screen(LoadingScreenEvent::Start)]);
    let ack = PlayerAction::default().with_player(1).with_kind(ActionKind::ChangeDimensionAck);
    assert_eq!(bot.feed(ack.clone()), [ack.clone().into(), screen(LoadingScreenEvent::End)]);
    assert_eq!(bot.feed(ack), []);
}

#[test]
fn a_form_stays_until_it_is_answered_or_closed() {
    let mut bot = Fed::new();
    let menu = |id| ModalFormRequest::menu(id, "Menu", "", ["Go"]);
    bot.feed(menu(1));
    let old = bot.0.form().unwrap().close();
    bot.feed(menu(2));
    bot.0.note_sent(&old.into());
    bot.0.note_sent(&bot.0.form().unwrap().press(0).unwrap().into());
    assert_eq!(bot.0.form(), None);

    bot.feed(menu(3));
    bot.feed(ClientboundCloseForm::default());
    assert_eq!(bot.0.form(), None);
    bot.feed(menu(4));
    assert!(bot.try_feed(ModalFormRequest::new(5, "{")).1.is_err() && bot.0.form().is_none());
}
