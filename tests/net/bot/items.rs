//! A bot's items, beside those that a server's `Inventory` keeps for it.

use bedrock_net::{GameData, Inventory, World};
use bedrock_packets::Packet;
use bedrock_packets::inventory::SectionKind::{Armor, Cursor, HotbarAndInventory, LevelActor, Offhand};
use bedrock_packets::inventory::{
    ContainerId, ContainerKind, DropItems, InventoryTransaction, ItemStackRequest, MobEquipment, MoveItems,
    PlayerHotbar, SlotChange, Source, SourceKind, StackAction, StackRequest, SwapItems, Transaction,
};
use bedrock_packets::item::{ItemRegistry, ItemStack};
use bedrock_packets::world::{GameMode, StartGame};

use super::Fed;
use crate::inventory::{at, from_creative};

struct Table {
    bot: Fed,
    server: Inventory,
    chest: Vec<ItemStack>,
}

fn stack(name: &str, count: u16) -> ItemStack {
    GameData::built_in().item(&format!("minecraft:{name}")).unwrap().with_count(count)
}

impl Table {
    fn new() -> Self {
        let start = StartGame::default().with_game_mode(GameMode::Creative);
        let (mut bot, mut server) = (Fed::new(), Inventory::new(&World::new(GameData::built_in()), &start));
        bot.feed(GameData::built_in().items);
        // Dragonfly sends a second registry, with only some items.
        bot.feed(ItemRegistry::default());
        for (slot, name) in [(0, "stone"), (1, "dirt"), (2, "stone"), (37, "bedrock"), (40, "dirt")] {
            bot.feed(server.set(slot, stack(name, 30)).unwrap());
        }
        let mut chest = vec![stack("grass_block", 5), ItemStack::default(), stack("dirt", 9)];
        for packet in server.open(ContainerKind::Container, [1, 2, 3].into(), &mut chest).unwrap().replies {
            bot.feed(packet);
        }
        Self { bot, server, chest }
    }

    /// Sends packets without waiting, and then passes the answers both ways until neither side has more to say.
    fn exchange(&mut self, packets: Vec<Packet>) {
        packets.iter().for_each(|packet| self.bot.0.note_sent(packet));
        let answers =
            Vec::from_iter(packets.iter().flat_map(|it| self.server.handle(it, &mut self.chest).replies));
        let replies = Vec::from_iter(answers.into_iter().flat_map(|answer| self.bot.feed(answer)));
        if !replies.is_empty() {
            self.exchange(replies);
        }
    }

    #[track_caller]
    fn assert_agreed(&self) {
        let items = self.bot.0.items();
        assert_eq!((items.slots(), items.cursor()), (self.server.slots(), self.server.cursor()));
        assert_eq!(items.container().unwrap().slots, self.chest);
    }
}

fn request(id: i32, actions: Vec<StackAction>) -> Packet {
    ItemStackRequest::from_iter([StackRequest::default().with_id(id).with_actions(actions)]).into()
}

#[test]
fn the_bot_and_the_server_agree_after_any_requests() {
    let (mut accepted, noise) = (0, super::scrambled(24_000));
    for round in noise.chunks(240) {
        let mut table = Table::new();
        table.assert_agreed();
        for (pair, id) in round.chunks(8).zip((1..).map(|number| -4 * number - 1)) {
            let items = table.bot.0.items();
            let slot = |choice: u8| {
                let (kind, slot, stack) = match choice % 10 {
                    slot @ 0..4 => (HotbarAndInventory, slot, items.slots().get(usize::from(slot))),
                    slot @ 4..7 => {
                        (LevelActor, slot - 4, items.container().unwrap().slots.get(usize::from(slot - 4)))
                    }
                    7 => (Armor, 1, items.slots().get(37)),
                    8 => (Offhand, 1, items.slots().get(40)),
                    _ => (Cursor, 0, items.cursor()),
                };
                at(kind, slot, stack.and_then(|stack| stack.stack_id).unwrap_or(0))
            };
            let requests = pair.chunks(4).zip([id, id - 2]).map(|(choices, id)| {
                let (from, to, count) = (slot(choices[0]), slot(choices[1]), choices[2] % 10 + 1);
                let action = match choices[3] % 8 {
                    0 => StackAction::Drop(DropItems::default().with_source(from).with_count(count)),
                    1..4 => StackAction::Swap(SwapItems::default().with_source(from).with_destination(to)),
                    _ => StackAction::Take(
                        MoveItems::default().with_source(from).with_destination(to).with_count(count),
                    ),
                };
                request(id, vec![action])
            });
            let (requests, before) = (requests.collect(), table.server.slots().to_vec());
            table.exchange(requests);
            table.assert_agreed();
            accepted += usize::from(table.server.slots() != before);
        }
    }
    assert!(accepted > 1000, "{accepted}");
}

#[test]
fn an_item_that_no_packet_names_is_asked_for() {
    let mut table = Table::new();
    table.exchange(vec![request(-1, from_creative(-1, 2, 64, at(HotbarAndInventory, 20, 0)))]);
    table.assert_agreed();
    let items = table.bot.0.items();
    assert_eq!(
        (items.find("minecraft:grass_block"), items.name_of(&items.slots()[37])),
        (Some(20), Some("minecraft:bedrock"))
    );
    assert_eq!(items.name_of(&items.slots()[21]), None);
}

#[test]
fn a_pickup_the_held_slot_and_a_closed_container_are_followed() {
    let mut table = Table::new();
    let source = Source::default().with_kind(SourceKind::Container).with_container(ContainerId::INVENTORY);
    let pickup = SlotChange::default().with_source(source).with_slot(8).with_after(stack("dirt", 1));
    table.bot.feed(InventoryTransaction::default().with_transaction(Transaction::Normal(vec![pickup])));
    assert_eq!(table.bot.0.items().slots()[8], stack("dirt", 1));

    table.bot.feed(PlayerHotbar::default().with_slot(4).with_select(true));
    table.bot.feed(MobEquipment::default().with_actor(99).with_selected_slot(5));
    assert_eq!(table.bot.0.items().held_slot(), 4);
    table.exchange(vec![MobEquipment::default().with_selected_slot(6).into()]);
    assert_eq!(table.bot.0.items().held_slot(), 6);

    let [Packet::ContainerClose(close)] = &table.server.close().replies[..] else { panic!() };
    assert_eq!(table.bot.feed(close.clone()), [close.clone().with_by_server(false).into()]);
    assert_eq!(table.bot.0.items().container(), None);
}
