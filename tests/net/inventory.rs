//! Stack requests, and what a player does with its items.

use bedrock_net::{GameData, Interaction, Inventory, InventoryOutcome, World};
use bedrock_packets::inventory::SectionKind::{
    Armor, CraftingInput, CreatedOutput, Cursor, Hotbar, LevelActor, Offhand,
};
use bedrock_packets::inventory::*;
use bedrock_packets::item::{ItemDefinition, ItemStack};
use bedrock_packets::movement::{BlockAction, PlayerAuthInput};
use bedrock_packets::nbt::{Compound, RawNbt};
use bedrock_packets::player::{ActionKind, Hand, Interact, InteractAction};
use bedrock_packets::world::{GameMode, StartGame};
use bedrock_packets::{BlockPos, Codec, Packet, RuntimeId, Version};

use crate::support::*;

const STONE: i16 = 1;
const DIRT: i16 = 3;

pub fn at(kind: SectionKind, slot: u8, id: i32) -> SlotRef {
    SlotRef::default().with_section(Section::default().with_kind(kind)).with_slot(slot).with_stack_id(id)
}

fn moving(count: u8, from: SlotRef, to: SlotRef) -> StackAction {
    StackAction::Place(MoveItems::default().with_count(count).with_source(from).with_destination(to))
}

fn swapping(from: SlotRef, to: SlotRef) -> StackAction {
    StackAction::Swap(SwapItems::default().with_source(from).with_destination(to))
}

/// What the game sends for a click on an item of the creative inventory.
pub fn from_creative(request: i32, item: u32, count: u8, to: SlotRef) -> Vec<StackAction> {
    let craft = StackAction::CraftCreative(CraftCreative::default().with_item(item));
    vec![
        craft,
        StackAction::CraftResults(CraftResults::default()),
        moving(count, at(CreatedOutput, 50, request), to),
    ]
}

struct Player {
    items: Inventory,
    chest: Vec<ItemStack>,
    dropped: Vec<ItemStack>,
}

impl Player {
    /// With ten stone, five dirt and sixty stone in the hotbar, whose stack ids it gives too.
    fn new(mode: GameMode) -> (Self, [i32; 3]) {
        let mut items =
            Inventory::new(&World::new(GameData::built_in()), &StartGame::default().with_game_mode(mode));
        let ids = [(0, STONE, 10), (1, DIRT, 5), (2, STONE, 60)].map(|(slot, id, count)| {
            items.set(slot, ItemStack::new(id, count)).unwrap().item.stack_id.unwrap()
        });
        (Self { items, chest: Vec::new(), dropped: Vec::new() }, ids)
    }

    fn handle(&mut self, packet: impl Into<Packet>) -> Vec<Packet> {
        let InventoryOutcome { replies, dropped, .. } = self.items.handle(&packet.into(), &mut self.chest);
        replies.iter().for_each(|reply| Codec::server(Version::V2225).check(reply).unwrap());
        self.dropped.extend(dropped);
        replies
    }

    fn ask(&mut self, id: i32, actions: impl Into<Vec<StackAction>>) -> StackResponse {
        let request = StackRequest::default().with_id(id).with_actions(actions.into());
        let response = every!(ItemStackResponse in self.handle(ItemStackRequest::from_iter([request])))[0]
            .responses[0]
            .clone();
        assert_eq!(
            (response.request_id, response.sections.is_some()),
            (id, response.result == StackResult::Success)
        );
        response
    }

    fn hotbar(&self) -> Vec<(i16, u16)> {
        self.items.slots()[..4].iter().map(|stack| (stack.id.0, stack.count)).collect()
    }
}

fn counts(response: &StackResponse) -> Vec<(SectionKind, u8, u8)> {
    let sections = response.sections.iter().flatten();
    sections.flat_map(|it| it.slots.iter().map(|slot| (it.section.kind, slot.slot, slot.count))).collect()
}

#[test]
fn a_client_names_stacks_by_the_requests_that_it_has_no_response_to() {
    let (mut player, [stone, dirt, _]) = Player::new(GameMode::Survival);
    let taken = player.ask(-1, [moving(4, at(Hotbar, 0, stone), at(Cursor, 0, 0))]);
    assert_eq!(
        (counts(&taken), player.items.cursor().unwrap().count),
        (vec![(Hotbar, 0, 6), (Cursor, 0, 4)], 4)
    );
    let swapped = player.ask(-3, [swapping(at(Cursor, 0, -1), at(Hotbar, 1, dirt))]);
    assert_eq!(counts(&swapped), [(Hotbar, 1, 4), (Cursor, 0, 5)]);
    // The cursor has changed since the first request.
    assert_eq!(
        player.ask(-5, [moving(5, at(Cursor, 0, -1), at(Hotbar, 3, 0))]).result,
        StackResult::FailedToValidateSrcSlot
    );
    let spread = player.ask(
        -7,
        [moving(2, at(Cursor, 0, -3), at(Hotbar, 3, 0)), moving(3, at(Cursor, 0, -7), at(Offhand, 1, 0))],
    );
    assert_eq!(counts(&spread), [(Cursor, 0, 0), (Hotbar, 3, 2), (Offhand, 1, 3)]);
    assert_eq!(
        (player.hotbar(), player.items.slots()[40].count),
        (vec![(STONE, 6), (STONE, 4), (STONE, 60), (DIRT, 2)], 3)
    );

    // Once it has the response, it uses the id in that.
    let id = spread.sections.unwrap()[1].slots[0].stack_id.unwrap();
    assert_eq!(
        counts(&player.ask(-9, [moving(1, at(Hotbar, 3, id), at(Armor, 0, 0))])),
        [(Hotbar, 3, 1), (Armor, 0, 1)]
    );
    player.items.set(3, ItemStack::new(STONE, 1)).unwrap();
    assert_eq!(
        player.ask(-11, [moving(1, at(Hotbar, 3, -9), at(Cursor, 0, -7))]).result,
        StackResult::FailedToValidateSrcSlot
    );
}

#[test]
fn a_request_that_fails_anywhere_changes_nothing() {
    use StackResult::*;

    let (mut player, [stone, dirt, sixty]) = Player::new(GameMode::Survival);
    let (before, first) = (player.items.contents(), || at(Hotbar, 0, stone));
    for (action, why) in [
        (moving(11, first(), at(Cursor, 0, 0)), InvalidTransferAmount),
        (moving(0, first(), at(Cursor, 0, 0)), InvalidTransferAmount),
        (moving(5, first(), at(Hotbar, 2, sixty)), InvalidTransferAmount),
        (moving(1, first(), at(Hotbar, 1, dirt)), CannotPlaceItem),
        (
            moving(1, first(), at(SectionKind::Inventory, 0, stone)),
            DstContainerAndSlotEqualToSrcContainerAndSlot,
        ),
        (moving(1, at(Hotbar, 0, dirt), at(Cursor, 0, 0)), FailedToValidateSrcSlot),
        (moving(1, at(Hotbar, 8, 0), at(Cursor, 0, 0)), InvalidTransferAmount),
        (moving(1, first(), at(Hotbar, 36, 0)), FailedToValidateDstSlot),
        (moving(1, first(), at(Armor, 4, 0)), FailedToValidateDstSlot),
        (moving(1, first(), at(LevelActor, 0, 0)), FailedToValidateDstSlot),
        (moving(1, first(), at(CreatedOutput, 50, 0)), DstContainerEqualToCreatedOutputContainer),
        (StackAction::Destroy(RemoveItems::default().with_source(first())), PlayerNotInCreativeMode),
        (StackAction::CraftCreative(CraftCreative::default().with_item(1)), PlayerNotInCreativeMode),
        (StackAction::Craft(Craft::default()), ActionRequestNotAllowed),
    ] {
        let drop = StackAction::Drop(DropItems::default().with_source(at(Hotbar, 1, dirt)));
        assert_eq!(player.ask(-1, [drop, action.clone()]).result, why, "{action:?}");
        assert_eq!((&player.items.contents(), player.dropped.len()), (&before, 0));
    }
    assert!(player.items.set(41, ItemStack::default()).is_err());
}

#[test]
fn no_run_of_requests_makes_or_loses_an_item() {
    let (mut player, _) = Player::new(GameMode::Survival);
    player.chest = vec![ItemStack::new(DIRT, 30), ItemStack::default()];
    player.items.open(ContainerKind::Container, BlockPos::default(), &mut player.chest).unwrap();
    let mut successes = 0;
    for (bytes, id) in noise(40_000).body().chunks(4).zip((1..).map(|number| -2 * number)) {
        let name = |byte: u8| {
            let (kind, slot, stack) = match usize::from(byte % 7) {
                4 => (Cursor, 0, player.items.cursor().cloned().unwrap_or_default()),
                index @ 5.. => (LevelActor, index - 5, player.chest[index - 5].clone()),
                index => (Hotbar, index, player.items.slots()[index].clone()),
            };
            at(
                kind,
                slot as u8,
                [stack.stack_id.unwrap_or(0), id, id + 2][usize::from(byte / 7).saturating_sub(34)],
            )
        };
        let action = |[from, to, count]: [u8; 3]| match count % 4 {
            0 => swapping(name(from), name(to)),
            _ => moving(count % 9, name(from), name(to)),
        };
        let actions = [action([bytes[0], bytes[1], bytes[2]]), action([bytes[1], bytes[3], bytes[0]])];
        successes += usize::from(player.ask(id, actions).result == StackResult::Success);
        let all = || {
            player
                .items
                .slots()
                .iter()
                .chain(player.items.cursor())
                .chain(&player.chest)
                .filter(|it| !it.is_empty())
        };
        let total = |id| all().filter(|stack| stack.id.0 == id).map(|stack| stack.count).sum::<u16>();
        assert_eq!([total(STONE), total(DIRT)], [70, 35]);
        let ids = std::collections::HashSet::<_>::from_iter(all().map(|stack| stack.stack_id.unwrap()));
        assert!(ids.len() == all().count() && all().all(|stack| stack.count <= 64));
    }
    assert!(successes > 500, "{successes}");
}

#[test]
fn a_creative_player_takes_from_the_creative_inventory_and_destroys() {
    let (mut player, [stone, ..]) = Player::new(GameMode::Creative);
    assert_eq!(counts(&player.ask(-1, from_creative(-1, 3, 64, at(Hotbar, 3, 0)))), [(Hotbar, 3, 64)]);
    let dirt = GameData::built_in().item("minecraft:dirt").unwrap();
    assert_eq!((player.items.slots()[3].id, player.items.slots()[3].block), (dirt.id, dirt.block));
    assert_eq!(
        player.ask(-3, from_creative(-3, 99, 1, at(Cursor, 0, 0))).result,
        StackResult::FailedToCraftCreative
    );

    player.ask(-5, from_creative(-5, 1, 1, at(Cursor, 0, 0)));
    player.ask(
        -7,
        [StackAction::Destroy(RemoveItems::default().with_count(10).with_source(at(Hotbar, 0, stone)))],
    );
    assert_eq!(player.hotbar()[0], (0, 0));
    // The other 63 are gone, so they are no use after a change of the game mode.
    player.items.set_creative(false);
    for id in [-5, 0, -9] {
        assert_ne!(
            player.ask(-9, [moving(1, at(CreatedOutput, 50, id), at(Hotbar, 0, -7))]).result,
            StackResult::Success
        );
    }

    let (mut player, _) = Player::new(GameMode::Creative);
    player.items = player.items.with_stack_limit(|_| 16);
    assert_eq!(
        player.ask(-1, from_creative(-1, 1, 17, at(Cursor, 0, 0))).result,
        StackResult::InvalidTransferAmount
    );
}

#[test]
fn each_item_stacks_as_far_as_in_the_game() {
    let inside = |key, inner: Compound| Compound::new().with(key, inner);
    let limit = "minecraft:max_stack_size";
    let cases = [
        ("minecraft:iron_sword", Compound::new(), 1),
        ("minecraft:music_disc_cat", Compound::new(), 1),
        ("minecraft:water_bucket", Compound::new(), 1),
        ("minecraft:bucket", Compound::new(), 16),
        ("minecraft:birch_sign", Compound::new(), 16),
        ("minecraft:birch_wall_sign", Compound::new(), 64),
        ("minecraft:turtle_egg", Compound::new(), 64),
        ("my:iron_sword", Compound::new(), 64),
        ("my:coin", inside("item_properties", Compound::new().with("max_stack_size", 5)), 5),
        ("my:gem", inside(limit, Compound::new().with("value", 6_i8)), 6),
        ("minecraft:rabbit_stew", Compound::new().with(limit, 7), 7),
    ];
    for (name, components, most) in cases {
        let (mut data, components) =
            (GameData::built_in(), RawNbt::try_from(inside("components", components)));
        let item = ItemDefinition::default().with_name(name).with_id(300);
        data.items.items.push(item.with_components(components.unwrap()));
        let (mut player, _) = Player::new(GameMode::Survival);
        player.items = Inventory::new(&World::new(data), &StartGame::default());
        let [from, to] = [(0, 2), (1, most - 1)].map(|(slot, count)| {
            let id = player.items.set(slot.into(), ItemStack::new(300, count)).unwrap().item.stack_id;
            at(Hotbar, slot, id.unwrap_or(0))
        });
        let results = [2, 1].map(|count| player.ask(-1, [moving(count, from.clone(), to.clone())]).result);
        assert_eq!(results, [StackResult::InvalidTransferAmount, StackResult::Success], "{name}");
    }
}

#[test]
fn two_players_share_a_chest_that_the_program_owns() {
    let ((mut first, _), (mut second, _)) =
        (Player::new(GameMode::Survival), Player::new(GameMode::Survival));
    let mut chest = vec![ItemStack::new(DIRT, 9)];
    let opened =
        first.items.open(ContainerKind::Container, BlockPos::new(1, 2, 3), &mut chest).unwrap().replies;
    second.items.open(ContainerKind::Container, BlockPos::new(1, 2, 3), &mut chest).unwrap();
    let (open, content) = (every!(ContainerOpen in opened)[0], every!(InventoryContent in opened)[0]);
    assert_eq!((open.container, content.container, &content.items), (ContainerId(1), ContainerId(1), &chest));

    let take = [moving(9, at(LevelActor, 0, chest[0].stack_id.unwrap()), at(Hotbar, 3, 0))];
    assert_eq!(
        first.ask(-1, take.clone()).result,
        StackResult::FailedToValidateSrcSlot,
        "it was given no slots"
    );
    first.chest = chest;
    assert_eq!(counts(&first.ask(-3, take.clone())), [(LevelActor, 0, 0), (Hotbar, 3, 9)]);
    second.chest = first.chest.clone();
    assert_eq!(second.ask(-1, take).result, StackResult::FailedToValidateSrcSlot);

    first.handle(ContainerClose::default().with_container(1));
    assert_eq!(
        first.ask(-5, [moving(9, at(Hotbar, 3, -3), at(LevelActor, 0, 0))]).result,
        StackResult::FailedToValidateDstSlot
    );
    assert!(
        !first.items.has_container() && every!(ContainerClose in second.items.close().replies)[0].by_server
    );
}

#[test]
fn the_screen_opens_once_and_closing_it_loses_nothing() {
    let (mut player, [stone, dirt, _]) = Player::new(GameMode::Survival);
    let open = Interact::default().with_action(InteractAction::OpenInventory);
    assert_eq!(
        player.handle(open.clone()),
        [ContainerOpen::default().with_kind(ContainerKind::Inventory).into()]
    );
    assert_eq!(player.handle(open.clone()), []);
    player.ask(
        -1,
        [
            moving(4, at(Hotbar, 0, stone), at(Cursor, 0, 0)),
            moving(5, at(Hotbar, 1, dirt), at(CraftingInput, 28, 0)),
        ],
    );
    for slot in (1..36).filter(|slot| *slot != 2) {
        player.items.set(slot, ItemStack::new(STONE, 64)).unwrap();
    }
    let replies = player.handle(ContainerClose::default());
    assert_eq!(
        (every!(ContainerClose in replies).len(), every!(InventoryContent in replies)[0].items[0].count),
        (1, 10)
    );
    assert_eq!((player.dropped[0].id.0, player.dropped[0].count, player.items.cursor()), (DIRT, 5, None));
    assert_eq!(player.handle(open).len(), 1);
}

#[test]
fn what_is_dropped_from_the_hotbar_is_the_servers_own_item() {
    let (mut player, _) = Player::new(GameMode::Survival);
    let throw = |stack: ItemStack| {
        let world = SlotChange::default()
            .with_source(Source::default().with_kind(SourceKind::World))
            .with_after(stack);
        let slot = SlotChange::default()
            .with_source(Source::default().with_container(ContainerId::INVENTORY))
            .with_slot(1);
        InventoryTransaction::default().with_transaction(Transaction::Normal(vec![world, slot]))
    };
    for claimed in [ItemStack::new(DIRT, 6), ItemStack::new(STONE, 1), ItemStack::new(DIRT, 2).with_aux(9)] {
        assert_eq!(every!(InventoryContent in player.handle(throw(claimed))).len(), 4);
    }
    assert_eq!(Vec::from_iter(player.dropped.iter().map(|it| (it.id.0, it.count, it.aux))), [(DIRT, 2, 0)]);
    assert_eq!(player.hotbar()[1], (DIRT, 3));

    for (selected, held) in [(4, 4), (9, 4)] {
        player.handle(MobEquipment::default().with_selected_slot(selected));
        assert_eq!(player.items.held_slot(), held);
    }
}

#[test]
fn mining_is_answered_with_the_tools_name_and_wear() {
    let (mut player, _) = Player::new(GameMode::Survival);
    let mut pick = ItemStack::new(300, 1);
    pick.user_data
        .edit_nbt(|nbt| (nbt.insert("Damage", 7), nbt.compound_or_insert("display").insert("Name", "Sting")))
        .unwrap();
    let id = player.items.set(5, pick).unwrap().item.stack_id.unwrap();
    let mining = StackAction::MineBlock(
        MineBlock::default().with_slot(5).with_stack_id(id).with_predicted_durability(8),
    );
    let replies = player.handle(
        PlayerAuthInput::default().with_stack_request(StackRequest::default().with_actions([mining])),
    );
    let update = &every!(ItemStackResponse in replies)[0].responses[0].sections.as_ref().unwrap()[0].slots[0];
    assert_eq!((update.slot, update.durability_correction, &*update.custom_name.text), (5, 7, "Sting"));
}

pub fn placing(against: [i32; 3], face: u8, slot: i32) -> ItemUse {
    let click = ItemUse::default().with_position(against).with_face(face).with_slot(slot);
    click.with_item(ItemStack::new(STONE, 1).with_block(7)).with_prediction(Prediction::Success)
}

pub fn breaking(position: [i32; 3]) -> PlayerAuthInput {
    let action = |kind| BlockAction::default().with_kind(kind).with_position(position);
    PlayerAuthInput::default().with_block_actions(vec![
        action(ActionKind::StartDestroyBlock),
        action(ActionKind::PredictDestroyBlock),
    ])
}

/// Only the crate can build an `Interaction`, so the expected ones are compared as they print.
#[derive(Debug)]
#[expect(dead_code, reason = "the fields are printed")]
enum Expected {
    Break { position: BlockPos },
    Place { position: BlockPos, against: BlockPos, slot: u8, hand: Hand },
    UseOnBlock { position: BlockPos, face: u8, slot: u8, hand: Hand },
    Use { slot: u8, hand: Hand },
    Attack { target: RuntimeId, slot: u8 },
}

fn assert_tells(packet: impl Into<Packet>, expected: &[Expected]) {
    assert_eq!(format!("{:?}", Interaction::all_in(&packet.into())), format!("{expected:?}"));
}

#[test]
fn what_a_player_placed_broke_or_used_is_the_same_in_either_packet() {
    let (position, slot, hand) = (BlockPos::new(1, 2, 3), 4, Hand::Main);
    let place =
        |beside: [i32; 3]| Some(Expected::Place { position: beside.into(), against: position, slot, hand });
    let click = |face| placing([1, 2, 3], face, 4);
    let beside = [[1, 1, 3], [1, 3, 3], [1, 2, 2], [1, 2, 4], [0, 2, 3], [2, 2, 3]];
    let faces = (0..).zip(beside).map(|(face, beside)| (click(face), place(beside)));
    for (item_use, expected) in faces.chain([
        (
            click(1).with_item(ItemStack::default()),
            Some(Expected::UseOnBlock { position, face: 1, slot, hand }),
        ),
        (
            click(1).with_prediction(Prediction::Failure),
            Some(Expected::UseOnBlock { position, face: 1, slot, hand }),
        ),
        (click(255).with_kind(UseKind::Use), Some(Expected::Use { slot, hand })),
        (click(1).with_kind(UseKind::Destroy), Some(Expected::Break { position })),
        (click(6), None),
        (click(1).with_slot(9), None),
        (placing([0, i32::MAX, 0], 1, 0), None),
    ]) {
        let input = PlayerAuthInput::default()
            .with_item_use(PackedItemUse::default().with_item_use(item_use.clone()));
        assert_tells(input, expected.as_slice());
        assert_tells(
            InventoryTransaction::default().with_transaction(Transaction::Use(item_use)),
            expected.as_slice(),
        );
    }
    let twice = breaking([1, 2, 3])
        .with_item_use(PackedItemUse::default().with_item_use(click(1).with_kind(UseKind::Destroy)));
    assert_tells(twice, &[Expected::Break { position }]);
    let hit =
        Transaction::UseOnActor(ItemUseOnActor::default().with_target(7).with_kind(UseOnActorKind::Attack));
    let attack = Expected::Attack { target: 7.into(), slot: 0 };
    assert_tells(InventoryTransaction::default().with_transaction(hit), &[attack]);
}
