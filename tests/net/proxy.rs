//! A proxy's sessions, and the proxy of `examples/`.

#[path = "../../examples/proxy.rs"]
#[expect(dead_code, reason = "its `main`")]
mod example;

use std::net::SocketAddr;
use std::time::Duration;

use bedrock_net::proxy::{Event, Proxy, Session};
use bedrock_net::{Connection, ErrorKind, GameData, JoinOptions, Limits, World, flat_column};
use bedrock_packets::actor::{ActorData, AddActor, DataKey, MobEffect};
use bedrock_packets::command::CommandRequest;
use bedrock_packets::inventory::{InventorySlot, MobEquipment};
use bedrock_packets::item::{ItemDefinition, ItemRegistry, ItemStack};
use bedrock_packets::login::KeyPair;
use bedrock_packets::movement::{InputLocks, MoveActorDelta, PlayerAuthInput, UpdateClientInputLocks};
use bedrock_packets::pack::ResourcePacksInfo;
use bedrock_packets::player::Interact;
use bedrock_packets::score::SetDisplayObjective;
use bedrock_packets::terrain::{LevelChunk, RequestChunkRadius};
use bedrock_packets::text::Text;
use bedrock_packets::ui::{BossEvent, ModalFormRequest, ModalFormResponse};
use bedrock_packets::visual::PlayerFog;
use bedrock_packets::world::{CustomBlock, StartGame};
use bedrock_packets::{Packet, RawPacket, Version};
use tokio::sync::mpsc;
use wire_net_tests::Conditions;

use crate::id_map::{block, games, stairs};
use crate::lobby::{self, Client};
use crate::support::*;

fn proxy() -> Proxy {
    Proxy::new(KeyPair::generate().unwrap())
}

fn start_example(mut host: Host, proxy: Proxy, servers: &[SocketAddr]) -> SocketAddr {
    let (address, servers) = (host.address, &*Vec::from_iter(servers.iter().map(ToString::to_string)).leak());
    tokio::spawn(async move {
        while let Some((connection, player)) = host.listener.accept().await {
            tokio::spawn(example::serve(proxy.session(connection, player), servers));
        }
    });
    address
}

/// Spawns the next player as the actor `id`, whose unique id is the negative of that.
async fn spawn_in(host: &mut Host, id: u8, start: StartGame, data: GameData) -> Connection {
    let (mut connection, _) = host.accept().await;
    let start = start.with_runtime_id(u64::from(id)).with_unique_id(-i64::from(id));
    connection.start_game(&start, &World::new(data)).await.unwrap();
    connection.spawn(&start).await.unwrap();
    assert!(matches!(next(&mut connection).await, Packet::ClientCacheStatus(cache) if !cache.is_supported));
    connection
}

async fn spawn(host: &mut Host, id: u8) -> Connection {
    spawn_in(host, id, StartGame::default(), GameData::built_in()).await
}

async fn only_2225() -> Host {
    Host::new(anyone().with_login(|login| login.with_versions([Version::V2225]))).await
}

/// A player at 2168 behind the example, on the first of two servers at 2225.
struct Network {
    client: Client,
    hosts: [Host; 2],
    server: Connection,
}

impl Network {
    async fn new(front: Host) -> Self {
        let mut hosts = [only_2225().await, only_2225().await];
        let address = start_example(
            front,
            proxy().with_unmapped_blocks(true),
            &hosts.each_ref().map(|host| host.address),
        );
        let (client, server) =
            tokio::join!(Client::join(bob().with_version(Version::V2168), address), spawn(&mut hosts[0], 1));
        assert_eq!(server.codec().version(), Version::V2225);
        Self { client, hosts, server }
    }

    fn ask_to_move(&self) {
        self.client.send(CommandRequest::default().with_command("/next"));
    }

    /// What the client sees, up to a text that the server sends now.
    async fn catch_up(&mut self) -> &[Packet] {
        self.server.send(&Text::system("done")).unwrap();
        self.client.until_next("Text").await
    }
}

async fn move_and_leave_nothing(front: Host) {
    let mut network = Network::new(front).await;
    let wolf = |id: u8, owner: i64| {
        let actor = AddActor::default().with_runtime_id(u64::from(id)).with_unique_id(-i64::from(id));
        actor.with_data(ActorData::new().with(DataKey::Owner, owner).unwrap())
    };
    let shown: [Packet; 7] = [
        wolf(5, -1).into(),
        BossEvent::default().with_boss(-5).into(),
        SetDisplayObjective::default().with_objective("kills").into(),
        MobEffect::default().with_actor(1).into(),
        PlayerFog::from_iter(["minecraft:fog_hell"]).into(),
        UpdateClientInputLocks::default().with_locks(InputLocks::MOVEMENT).into(),
        ModalFormRequest::new(1, "{}").into(),
    ];
    shown.iter().for_each(|packet| network.server.push(packet).unwrap());
    let old_form = every!(ModalFormRequest in network.catch_up().await)[0].id;

    // The second server calls the player 7, and gives the player's old id to a wolf.
    network.ask_to_move();
    let mut old = std::mem::replace(&mut network.server, spawn(&mut network.hosts[1], 7).await);
    assert_eq!(last_words(&mut old).await, "The player has left.");
    network.client.send(Interact::default().with_target(5));
    network.server.push(&wolf(1, -7)).unwrap();
    network.server.push(&MoveActorDelta::default().with_actor(1).with_x(2.0).with_ticks(3)).unwrap();
    network.server.push(&ModalFormRequest::new(1, "{}")).unwrap();
    let seen = network.catch_up().await.to_vec();
    let names = Vec::from_iter(seen.iter().map(Packet::name)).join(" ");
    let undoing = "ClientboundCloseForm RemoveObjective MobEffect BossEvent RemoveActor PlayerFog \
        UpdateClientInputLocks";
    assert!(
        names.starts_with(undoing) && !names.contains("StartGame") && !names.contains("ItemRegistry"),
        "{names}"
    );
    assert_eq!(every!(ChangeDimension in seen).len(), 2);
    assert_eq!(**every!(AddActor in seen)[0], wolf(7, -1));
    assert_eq!(*every!(MoveActorDelta in seen)[0], MoveActorDelta::default().with_actor(7).with_x(2.0));
    assert!(every!(UpdateAbilities in seen).iter().all(|update| update.abilities.player.0 == -1));

    let answer = |id, json| ModalFormResponse::default().with_id(id).with_json(json);
    network.client.send(answer(old_form, "0"));
    network.client.send(answer(every!(ModalFormRequest in seen)[0].id, "1"));
    network.client.send(Interact::default().with_target(7));
    assert_eq!(next(&mut network.server).await, answer(1, "1").into());
    assert_eq!(next(&mut network.server).await, Interact::default().with_target(1).into());
    network.client.connection.close("Bye").await.unwrap();
    assert_eq!(every!(Disconnect in rest(&mut network.server).await)[0].message(), Some("Bye"));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_move_leaves_nothing_of_the_old_server() {
    move_and_leave_nothing(Host::new(anyone()).await).await;
}

#[tokio::test]
async fn a_move_leaves_nothing_of_the_old_server_over_a_lossy_link() {
    simulate_time();
    move_and_leave_nothing(Host::behind(Conditions::lossy(5), anyone()).await.0).await;
}

#[tokio::test]
async fn the_lobby_is_the_same_behind_the_proxy_and_lossy_links() {
    simulate_time();
    let key = KeyPair::generate().unwrap();
    let backend =
        lobby::start(Host::behind(Conditions::lossy(3), anyone().with_proxies([key.public_key()])).await.0);
    let front = Host::behind(Conditions::lossy(3), anyone()).await.0;
    let address = start_example(front, Proxy::new(key), &[backend]);
    lobby::play(address).await;
    let mut client = Client::join(dialer(self_signed("Cat")), address).await;
    let commands = &every!(AvailableCommands in client.until_next("AvailableCommands").await)[0].commands;
    assert_eq!(Vec::from_iter(commands.iter().map(|command| &*command.name)), ["menu", "next"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_next_server_is_joined_with_a_small_view_and_then_told_the_players() {
    let mut network = Network::new(Host::new(anyone()).await).await;
    network.client.send(RequestChunkRadius::default().with_radius(20));
    network.ask_to_move();
    network.server = spawn(&mut network.hosts[1], 2).await;
    assert!(matches!(next(&mut network.server).await, Packet::RequestChunkRadius(view) if view.radius == 20));
    assert_eq!(every!(ChunkRadiusUpdated in network.catch_up().await).last().unwrap().radius, 4);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_player_stays_where_it_is_if_the_next_server_refuses_or_differs() {
    let mut network = Network::new(Host::new(anyone()).await).await;
    network.ask_to_move();
    network.hosts[1].accept().await.0.close("Full").await.unwrap();
    assert_eq!(
        every!(Text in network.client.until_next("Text").await)[0].message(),
        "Could not move you: Full"
    );

    let custom = StartGame::default().with_custom_blocks([CustomBlock::default().with_name("my:ore")]);
    for start in [custom, StartGame::default().with_block_ids_are_hashes(false)] {
        network.ask_to_move();
        let mut other = spawn_in(&mut network.hosts[1], 2, start, GameData::built_in()).await;
        assert_eq!(last_words(&mut other).await, "The player has left.");
        let seen = network.client.until_next("Text").await;
        assert_eq!(seen, [Text::system("Could not move you: The proxy could not join the server.").into()]);
    }
    network.client.send(PlayerAuthInput::default());
    assert_eq!(next(&mut network.server).await, PlayerAuthInput::default().into());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_player_who_is_kicked_goes_to_the_first_server_and_from_there_is_told_why() {
    let mut network = Network::new(Host::new(anyone()).await).await;
    network.ask_to_move();
    network.server = spawn(&mut network.hosts[1], 2).await;
    network.catch_up().await;
    network.server.close("The game is over").await.unwrap();
    network.server = spawn(&mut network.hosts[0], 3).await;
    let seen = network.catch_up().await;
    assert_eq!((every!(Disconnect in seen).len(), every!(ChangeDimension in seen).len()), (0, 2));
    network.server.close("Banned").await.unwrap();
    assert_eq!(last_words(&mut network.client.connection).await, "Banned");
}

/// Runs a session, and gives its events.
fn run(mut session: Session, mut react: impl FnMut(&mut Session, &Event) + Send + 'static) -> Events {
    let (sender, events) = mpsc::unbounded_channel();
    tokio::spawn(async move {
        while let Some(event) = session.next().await.transpose() {
            event.iter().for_each(|event| react(&mut session, event));
            _ = sender.send(event);
        }
    });
    Events(events)
}

struct Events(mpsc::UnboundedReceiver<bedrock_net::Result<Event>>);

impl Events {
    /// The events up to the session's end, as text.
    async fn rest(mut self) -> Vec<String> {
        let mut all = Vec::new();
        while let Some(event) = soon(self.0.recv()).await {
            all.push(event.map_or_else(|error| format!("Err({error:?})"), |event| format!("{event:?}")));
        }
        all
    }
}

async fn session(proxy: &Proxy, version: Version) -> (Session, Connection) {
    let (connection, client, player) = Host::new(anyone()).await.join(bob().with_version(version)).await;
    (proxy.session(connection, player), client)
}

#[tokio::test]
async fn a_programs_own_shields_have_their_tick_on_every_server() {
    let holding = |id: i16| MobEquipment::default().with_item(ItemStack::new(id, 1));
    let with_shield = |id: i16| {
        let mut data = GameData::built_in();
        data.items.items.push(ItemDefinition::default().with_name("minecraft:shield").with_id(id));
        data
    };
    let next_shield = async |end: &mut Connection| loop {
        if let Packet::MobEquipment(packet) = next(end).await {
            break (packet.item.id.0, packet.item.user_data.as_bytes().len());
        }
    };
    let mut hosts = [Host::new(anyone()).await, Host::new(anyone()).await];
    let (mut session, mut client) = session(&proxy(), Version::V2225).await;
    session.intercept_server::<Text>();
    session.move_to(hosts[0].address);
    let second = hosts[1].address;
    let _events = run(session, move |session, event| {
        if let Event::FromServer(Packet::Text(text)) = event {
            session.player().send(&holding(700)).unwrap();
            session.pass_to_player(&holding(text.message().parse().unwrap()));
            session.pass_to_server(&holding(700));
            if text.message() == "700" {
                session.move_to(second);
            }
        }
    });
    let first = spawn_in(&mut hosts[0], 1, StartGame::default(), with_shield(700));
    let (_, mut first) = tokio::join!(client.join(JoinOptions::default()), first);
    // Neither Dragonfly's second registry nor one from the player takes the first one's place.
    let longer = with_shield(9).items.items.into_iter().cycle().take(99);
    client.send(&ItemRegistry::from_iter(longer)).unwrap();
    assert_eq!(next(&mut first).await.name(), "ItemRegistry");
    first.push(&ItemRegistry::default()).unwrap();
    first.send(&Text::system("700")).unwrap();
    // A shield with no NBT has 18 bytes of user data.
    assert_eq!([next_shield(&mut client).await, next_shield(&mut client).await], [(700, 18); 2]);
    assert_eq!(next_shield(&mut first).await, (700, 18));

    let second = spawn_in(&mut hosts[1], 2, StartGame::default(), with_shield(701)).await;
    second.send(&Text::system("701")).unwrap();
    assert_eq!([next_shield(&mut client).await, next_shield(&mut client).await], [(700, 18); 2]);
}

#[tokio::test]
async fn a_cancelled_move_leaves_the_next_server_and_keeps_the_player_where_it_is() {
    let mut hosts = [Host::new(anyone()).await, Host::new(anyone()).await];
    let (mut session, mut client) = session(&proxy(), Version::V2225).await;
    session.intercept_player::<Text>();
    session.move_to(hosts[0].address);
    let second = hosts[1].address;
    let _events = run(session, move |session, event| match event {
        Event::FromPlayer(Packet::Text(text)) if text.message() == "go" => session.move_to(second),
        Event::FromPlayer(packet) => {
            session.cancel_move();
            session.pass_to_server(packet);
        }
        _ => {}
    });
    let first = spawn_in(&mut hosts[0], 1, StartGame::default(), GameData::built_in());
    let (_, mut first) = tokio::join!(client.join(JoinOptions::default()), first);
    client.send(&Text::chat("Bob", "go")).unwrap();
    let mut second = hosts[1].accept().await.0;
    client.send(&Text::chat("Bob", "stay")).unwrap();
    _ = drain(&mut second).await;
    assert_eq!(next(&mut first).await, Text::chat("Bob", "stay").into());
}

#[tokio::test]
async fn a_server_that_dies_is_lost_and_the_player_is_told() {
    simulate_time();
    let (mut host, link) = Host::behind(Conditions::lossy(0), anyone()).await;
    let (mut session, mut client) = session(&proxy(), Version::V2225).await;
    session.move_to(host.address);
    let events = run(session, |_, _| {});
    let (_, _server) = tokio::join!(client.join(JoinOptions::default()), spawn(&mut host, 1));
    link.cut_for(Duration::from_secs(999));
    assert_eq!(last_words(&mut client).await, "The connection to the server was lost.");
    let events = events.rest().await;
    assert!(events.len() == 2 && events[1].starts_with("Lost(Exceeded(Silence)"), "{events:?}");
}

#[tokio::test(flavor = "multi_thread")]
async fn any_server_can_be_the_first_until_the_player_has_been_sent_something() {
    let mut host = Host::new(anyone()).await;
    let ((mut session, mut client), address) = (session(&proxy(), Version::V2225).await, host.address);
    session.move_to("127.0.0.1:1");
    let events = run(session, move |session, event| {
        if matches!(event, Event::MoveFailed(_) | Event::Lost(_)) {
            session.move_to(address);
        }
    });
    host.accept().await.0.close("Full").await.unwrap();
    let (halfway, _) = host.accept().await;
    halfway.send(&ResourcePacksInfo::default()).unwrap();
    assert_eq!(next(&mut client).await.name(), "ResourcePacksInfo");
    halfway.close("Crashed").await.unwrap();
    assert_eq!(last_words(&mut client).await, "Crashed");
    let kinds =
        Vec::from_iter(events.rest().await.iter().map(|event| event.split('(').next().unwrap().to_owned()));
    assert_eq!(kinds, ["MoveFailed", "Arrived", "Lost", "Arrived", "Err"]);
}

#[tokio::test]
async fn a_client_that_never_says_that_it_has_arrived_is_heard_after_a_while() {
    simulate_time();
    let mut network = Network::new(Host::new(anyone()).await).await;
    network.ask_to_move();
    let mut server = spawn(&mut network.hosts[1], 2).await;
    for (seconds, tick) in [(1, 1), (5, 2)] {
        tokio::time::sleep(Duration::from_secs(seconds)).await;
        network.client.send(PlayerAuthInput::default().with_tick(tick));
    }
    assert_eq!(next(&mut server).await, PlayerAuthInput::default().with_tick(2).into());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_program_edits_packets_in_their_order_and_hears_once_of_each_loss() {
    let mut host = Host::new(anyone()).await;
    let (mut session, mut client) = session(&proxy(), Version::V2168).await;
    session.intercept_player::<Text>();
    session.move_to(host.address);
    let events = run(session, |session, event| match event {
        Event::FromPlayer(Packet::Text(text)) if text.message() == "leave" => session.kick("As you wish"),
        Event::FromPlayer(Packet::Text(text)) => {
            session.pass_to_server(&Text::chat("Bob", text.message().to_uppercase()))
        }
        _ => {}
    });
    let (_, mut server) = tokio::join!(client.join(JoinOptions::default()), spawn(&mut host, 1));
    let (unknown, cut_short) =
        (Packet::from(RawPacket::new(1000, vec![7])), Packet::from(RawPacket::new(101, vec![])));
    for packet in [&unknown, &cut_short, &Text::chat("Bob", "hi").into(), &cut_short, &unknown] {
        client.push(packet).unwrap();
    }
    client.send(&Text::chat("Bob", "leave")).unwrap();
    assert_eq!(rest(&mut server).await[..3], [unknown.clone(), Text::chat("Bob", "HI").into(), unknown]);
    assert_eq!(last_words(&mut client).await, "As you wish");
    let losses = Vec::from_iter(events.rest().await.into_iter().filter(|event| event.starts_with("Loss")));
    assert!(losses.len() == 1 && losses[0].contains("ModalFormResponse"), "{losses:?}");
}

#[tokio::test(flavor = "multi_thread")]
async fn what_a_player_sends_while_it_has_no_server_is_a_loss() {
    let mut host = Host::new(anyone()).await;
    let (mut session, mut client) = session(&proxy(), Version::V2225).await;
    session.intercept_player::<CommandRequest>();
    session.move_to(host.address);
    let events = run(session, |session, event| match event {
        Event::Lost(_) => {
            session.move_with(|_| std::future::pending());
            session.pass_to_player(&Text::system("Wait"));
        }
        Event::FromPlayer(packet) => {
            session.pass_to_server(packet);
            session.kick("Bye");
        }
        _ => {}
    });
    let (_, server) = tokio::join!(client.join(JoinOptions::default()), spawn(&mut host, 1));
    server.close("Done").await.unwrap();
    while next(&mut client).await.name() != "Text" {}
    ["one", "two"].iter().for_each(|text| client.push(&Text::chat("Bob", *text)).unwrap());
    client.send(&CommandRequest::default()).unwrap();
    let losses = Vec::from_iter(events.rest().await.into_iter().filter(|event| event.starts_with("Loss")));
    let tells = |loss: &String, name| loss.contains(&format!("the player has no server for its {name}"));
    assert!(
        matches!(&losses[..], [text, command] if tells(text, "Text") && tells(command, "CommandRequest")),
        "{losses:?}"
    );
}

#[tokio::test]
async fn a_server_waits_for_a_player_who_reads_slowly() {
    simulate_time();
    let mut host = Host::new(anyone()).await;
    let mut front = Host::new(anyone().with_limits(limits().with_send_queue(1 << 20))).await;
    let slow = dialer_with(patient(Limits::client()).with_receive_queue(1 << 20));
    let (connection, mut client, player) = front.join(slow).await;
    let mut session = proxy().session(connection, player);
    session.move_to(host.address);
    let _events = run(session, |_, _| {});
    let (_, server) = tokio::join!(client.join(JoinOptions::default()), spawn(&mut host, 1));
    for bytes in noise(6 << 20).body().chunks(64 << 10) {
        server.send(&RawPacket::new(1000, bytes.to_vec())).unwrap();
    }
    tokio::time::sleep(Duration::from_secs(5)).await;
    let (closed, seen) = tokio::join!(server.close("Done"), rest(&mut client));
    assert_eq!((closed.is_ok(), every!(Unknown in seen).len()), (true, 96));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_player_of_an_older_game_sees_the_right_world() {
    let ([mut older, mut newer], mut host) = (games(), Host::new(anyone()).await);
    let proxy = proxy().with_game(Version::V2169, older.clone()).with_game(Version::V2207, newer.clone());
    let address = start_example(Host::new(anyone()).await, proxy, &[host.address]);
    let mut served = newer.clone();
    served.items.items.push(ItemDefinition::default().with_name("my:wand").with_id(7000));
    let joining = Client::join(bob().with_version(Version::V2168), address);
    let (mut client, mut server) =
        tokio::join!(joining, spawn_in(&mut host, 1, StartGame::default(), served));

    let mut column = flat_column();
    column.set_block([1, 64, 1], stairs(&mut newer, 2, Some("inner_left"))).unwrap();
    column.set_block([2, 64, 1], block(&newer, "minecraft:moss_block")).unwrap();
    server.push(&LevelChunk::of(&column).unwrap()).unwrap();
    server.push(&ItemRegistry::default()).unwrap();
    for id in [9, 7000] {
        server.push(&InventorySlot::default().with_item(ItemStack::new(id, 1))).unwrap();
    }
    server.send(&Text::system("done")).unwrap();
    let seen = client.until_next("Text").await.to_vec();
    assert_eq!(client.block([1, 64, 1]), Some(stairs(&mut older, 2, None)));
    assert_eq!(client.block([2, 64, 1]), Some(block(&older, "minecraft:stone")));
    let name = |slot: &&InventorySlot| {
        &*every!(ItemRegistry in seen)[0].items.iter().find(|it| it.id == slot.item.id).unwrap().name
    };
    assert_eq!(Vec::from_iter(every!(InventorySlot in seen).iter().map(name)), ["minecraft:dirt", "my:wand"]);
    assert_eq!(
        (every!(CreativeContent in seen), every!(ItemRegistry in seen).len()),
        (vec![&older.creative_content], 1)
    );

    client.send(
        MobEquipment::default().with_item(ItemStack::new(3, 1).with_block(stairs(&mut older, 1, None))),
    );
    let expected = ItemStack::new(9, 1).with_block(stairs(&mut newer, 1, Some("none")));
    assert_eq!(next(&mut server).await, MobEquipment::default().with_item(expected).into());
}

#[tokio::test(flavor = "multi_thread")]
async fn the_items_of_the_next_server_are_mapped_by_name_with_no_game_data() {
    let mut network = Network::new(Host::new(anyone()).await).await;
    // Dragonfly sends this after the spawn, with its custom items if it has any.
    network.server.push(&ItemRegistry::default()).unwrap();
    network.catch_up().await;
    network.ask_to_move();
    let [_, renumbered] = games();
    network.server = spawn_in(&mut network.hosts[1], 2, StartGame::default(), renumbered).await;
    network.server.push(&InventorySlot::default().with_item(ItemStack::new(9, 1))).unwrap();
    assert_eq!(every!(InventorySlot in network.catch_up().await)[0].item.id.0, 3);
}

#[tokio::test(flavor = "multi_thread")]
async fn another_games_blocks_are_refused_if_the_proxy_cannot_map_them() {
    let one_game = proxy().with_game(Version::V2168, GameData::built_in());
    let lenient = proxy().with_unmapped_blocks(true);
    for (proxy, are_hashes) in [(proxy(), true), (one_game, true), (proxy(), false), (lenient, false)] {
        let mut host = only_2225().await;
        let (mut session, mut client) = session(&proxy, Version::V2168).await;
        session.move_to(host.address);
        let mut events = run(session, |_, _| {});
        let (mut server, start) =
            (host.accept().await.0, StartGame::default().with_block_ids_are_hashes(are_hashes));
        let world = World::new(GameData::built_in());
        let (joined, _) =
            tokio::join!(client.join(JoinOptions::default()), server.start_game(&start, &world));
        assert_fails(joined, ErrorKind::Refused, "The proxy could not join the server.");
        events.0.recv().await.unwrap().unwrap();
        assert_fails(
            events.0.recv().await.unwrap(),
            ErrorKind::Incompatible,
            "`Proxy::with_game` has no data for game 1.26.60",
        );
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_server_that_takes_the_players_version_is_spoken_to_in_it() {
    let [_, more_items] = games();
    let mut host = Host::new(anyone()).await;
    let ((mut session, mut client), address) = (session(&proxy(), Version::V2193).await, host.address);
    session.intercept_player::<Text>();
    session.move_to(address);
    let events = run(session, move |session, event| {
        if matches!(event, Event::FromPlayer(_)) {
            session.move_to(address);
        }
    });
    let (_, first) = tokio::join!(client.join(JoinOptions::default()), spawn(&mut host, 1));
    client.send(&Text::chat("Bob", "on")).unwrap();
    let second = spawn_in(&mut host, 2, StartGame::default(), more_items).await;
    assert_eq!([first.codec().version(), second.codec().version()], [Version::V2193; 2]);
    second.close("Done").await.unwrap();
    let events = events.rest().await.join("\n");
    assert!(events.contains(r#"lacks 1 of the server's items, such as "minecraft:moss_block""#), "{events}");
}
