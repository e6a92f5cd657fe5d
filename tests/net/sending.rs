//! What a connection checks as it sends, and packets for many players.

use std::sync::atomic::{AtomicUsize, Ordering};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bedrock_net::{Broadcast, ErrorKind, GameData, JoinOptions, World};
use bedrock_packets::batch::Compression;
use bedrock_packets::inventory::MobEquipment;
use bedrock_packets::item::{ItemDefinition, ItemStack};
use bedrock_packets::login::ClientData;
use bedrock_packets::player::{ListChange, ListEntry, PlayerList};
use bedrock_packets::text::Text;
use bedrock_packets::world::StartGame;
use bedrock_packets::{Packet, PacketType, RawPacket, Version};
use wire_core::Wire;
use wire_net_tests::Conditions;

use crate::support::*;

#[tokio::test]
async fn a_packet_that_the_game_would_disconnect_on_is_refused_unless_that_is_turned_off() {
    let (server, mut client) = pair(limits()).await;
    let empty = Text::chat("Alex", "");
    assert_fails(server.send(&empty), ErrorKind::Packet, "Text.body.Authored.message");
    let broadcast = Broadcast::new([Text::system("first"), empty.clone()]);
    assert_fails(server.sender().send_shared(&broadcast), ErrorKind::Packet, "message");

    server.sender().set_checking(false);
    server.sender().send_shared(&broadcast).unwrap();
    server.send(&empty).unwrap();
    drop(server);
    assert_eq!(rest(&mut client).await, [Text::system("first"), empty.clone(), empty].map(Packet::from));
}

#[tokio::test]
async fn a_shield_has_its_tick_in_both_directions_after_the_spawn() {
    let ((mut server, mut client), start, mut data) =
        (pair(limits()).await, StartGame::default(), GameData::built_in());
    data.items.items.push(ItemDefinition::default().with_name("minecraft:shield").with_id(7));
    let serve = async {
        server.start_game(&start, &World::new(data)).await?;
        server.spawn(&start).await
    };
    soon(async { tokio::try_join!(serve, client.join(JoinOptions::default())) }).await.unwrap();

    let shield = MobEquipment::default().with_item(ItemStack::new(7, 1));
    server.sender().send_shared(&Broadcast::new([shield.clone()])).unwrap();
    client.send(&shield).unwrap();
    for end in [&mut server, &mut client] {
        let raw = loop {
            let mut batch = soon(end.receive_batch()).await.unwrap().unwrap().flatten();
            if let Some(raw) = batch.find(|raw| raw.id() == MobEquipment::ID) {
                break raw;
            }
        };
        // The user data has 18 bytes, and three bytes of the packet follow it.
        assert!(raw.body().ends_with(&[&[18][..], &[0; 21]].concat()), "{:?}", raw.body());
    }
}

#[tokio::test]
async fn a_broadcast_is_encoded_once_for_each_kind_of_player() {
    static ENCODED: AtomicUsize = AtomicUsize::new(0);

    fn count() -> u8 {
        ENCODED.fetch_add(1, Ordering::Relaxed);
        0
    }

    #[derive(Wire)]
    #[wire(encode_only)]
    struct Counted {
        #[wire(computed = count())]
        zero: u8,
        rest: [u8; 499],
    }

    impl PacketType for Counted {
        const ID: u16 = 250;
    }

    let mut deflate = Host::new(anyone()).await;
    let mut snappy =
        Host::new(anyone().with_login(|login| login.with_compression(Compression::Snappy, 1))).await;
    let mut players = vec![pair(limits()).await];
    for version in [Version::V2225, Version::V2168, Version::V2168] {
        for host in [&mut deflate, &mut snappy] {
            let (server, client, _) = host.join(bob().with_version(version)).await;
            players.push((server, client));
        }
    }
    let broadcast = Broadcast::new([Counted { zero: 0, rest: [0; 499] }]);
    for (server, client) in &mut players {
        let before = server.traffic().sent;
        server.push(&Text::system("pushed first")).unwrap();
        server.sender().send_shared(&broadcast).unwrap();
        assert_eq!(next(client).await, Text::system("pushed first").into());
        assert_eq!(next(client).await, RawPacket::new(250, vec![0; 500]).into());
        assert!(server.traffic().sent - before < 120);
    }
    assert_eq!(ENCODED.load(Ordering::Relaxed), 4);
}

#[tokio::test]
async fn a_large_broadcast_stays_within_a_servers_limit_on_a_batch() {
    let (mut server, client) = pair(limits()).await;
    client.sender().send_shared(&Broadcast::new((0..5000).map(|_| noise(4)))).unwrap();
    drop(client);
    assert_eq!(drain(&mut server).await.unwrap(), 5000);
}

/// By the recipe in the manual, with the largest skins that pass the default bound.
#[tokio::test]
async fn the_skins_of_other_players_cannot_get_a_newcomer_dropped() {
    simulate_time();
    let (server, mut client, _) = over_link(Conditions::lossy(0)).await;
    let image = STANDARD.encode(noise(512 * 1000 * 4).body());
    let data = ClientData::default()
        .with("SkinImageWidth", 512)
        .with("SkinImageHeight", 1000)
        .with("SkinData", image);
    let skin = data.skin().unwrap();
    for _ in 0..30 {
        let skin = if server.sender().is_congested() { Default::default() } else { skin.clone() };
        server.send(&PlayerList::from_iter([ListChange::Add(ListEntry::default().with_skin(skin))])).unwrap();
    }
    let (closed, packets) = tokio::join!(server.close("Goodbye"), rest(&mut client));
    closed.unwrap();
    let sizes = every!(PlayerList in packets).into_iter().map(|list| match &list.changes[..] {
        [ListChange::Add(entry)] => entry.skin.image.rgba.len(),
        other => panic!("{other:?}"),
    });
    let (own, plain): (Vec<_>, Vec<_>) = sizes.partition(|size| *size == 512 * 1000 * 4);
    assert_eq!((own.len(), plain.len()), (5, 25));
}
