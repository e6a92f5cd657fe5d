//! What a move does about each packet that a server can send. A new packet fails the test until it has a place here.

use std::collections::BTreeSet;

use bedrock_net::proxy::Fate;
use bedrock_packets::actor::*;
use bedrock_packets::camera::*;
use bedrock_packets::command::*;
use bedrock_packets::crafting::*;
use bedrock_packets::debug::{ClientboundDebugRenderer, MarkerAction};
use bedrock_packets::inventory::*;
use bedrock_packets::item::{ItemStack, PlayerStartItemCooldown};
use bedrock_packets::movement::*;
use bedrock_packets::player::*;
use bedrock_packets::score::*;
use bedrock_packets::service::*;
use bedrock_packets::sound::StopSound;
use bedrock_packets::text::{SetTitle, TitleKind};
use bedrock_packets::ui::*;
use bedrock_packets::uuid::Uuid;
use bedrock_packets::visual::*;
use bedrock_packets::world::*;
use bedrock_packets::{Direction, Packet, PacketInfo, Version};

use crate::scene::Play;

/// The client takes these only as it joins, so those of a later server are dropped.
const ONLY_ONCE: &str = "ServerToClientHandshake NetworkSettings ResourcePacksInfo ResourcePackStack ResourcePackDataInfo \
    ResourcePackChunkData DimensionData JigsawStructureData VoxelShapes StartGame ItemRegistry BiomeDefinitionList \
    FeatureRegistry AvailableActorIdentifiers";

/// They go with the terrain, at the change of dimension.
const OF_THE_TERRAIN: &str = "ChangeDimension LevelChunk SubChunk NetworkChunkPublisherUpdate UpdateBlock UpdateBlockSynced \
    UpdateSubChunkBlocks BlockEvent BlockActorData OpenSign SpawnParticleEffect LevelEventGeneric SpawnExperienceOrb \
    CurrentStructureFeature";

/// They change an actor that is removed, or the player's place, which is set anew.
const OF_AN_ACTOR: &str = "RemoveActor TakeItemActor MoveActorAbsolute MoveActorDelta MovePlayer SetActorMotion \
    MotionPredictionHints CorrectPlayerMovePrediction ServerPlayerPostMovePosition ChangeMobProperty AgentAnimation \
    CameraAimAssistActorPriority Camera";

/// They change a screen that is closed, or something else that is removed whole.
const OF_ANOTHER: &str = "ContainerClose VirtualContainerClose ContainerSetData PlayerEnchantOptions \
    ClientboundStonecutterSetRecipe LabTable UpdateSoftEnum RemoveObjective RemoveVolumeEntity ClientboundCloseForm \
    ClientboundDataDrivenUICloseScreen ClientboundUpdateSoundData HurtArmor PlayerArmorDamage ItemStackResponse \
    ContainerRegistryCleanup";

/// They define things and show none. The next server's take their place.
const DEFINITIONS: &str = "CreativeContent TrimData SyncActorProperty CameraPresets CameraAimAssistPresets CameraSpline \
    ChunkRadiusUpdated AddBehaviorTree";

/// They are over in a moment, answer a request, or are the player's own to keep or to close.
const LEAVES_NOTHING: &str = "PlayStatus Disconnect Transfer NetworkStackLatency Text Chat ToastRequest CommandOutput DeathInfo \
    Respawn SetLastHurtBy ActorEvent Animate Emote CompletedUsingItem GuiDataPickItem OnScreenTextureAnimation StopSound \
    ClientCacheMissResponse StructureTemplateDataResponse ClientboundDataDrivenUIReload ShowCredits ShowProfile \
    ShowStoreOffer RefreshEntitlements AwardAchievement SendPartyDestinationCookie SetPlayerInventoryOptions \
    SetPlayerFurnaceOptions ClientboundOnlineMusicPlaybackResponse ClientboundMusicPlaybackFailure LegacyTelemetryEvent \
    ServerStats DebugInfo ScriptMessage GameTestRequest GameTestResults";

/// Only Education Edition and the editor act on them.
const OF_OTHER_EDITIONS: &str = "EducationSettings EduUriResource CodeBuilder PhotoTransfer MultiplayerSettings AgentActionEvent \
    LessonProgress EditorNetwork";

/// No packet takes them back. The manual names them.
const STAYS: &str = "ClientboundMapItemData PositionTrackingDBServerBroadcast AnimateEntity PlayerSkin AutomationClientConnect";

macro_rules! pairs {
    ($($shown:expr => $undoing:expr,)*) => { vec![$((Packet::from($shown), Packet::from($undoing))),*] };
}

fn default<T: Default>() -> T {
    T::default()
}

/// What a server shows the player 1, and a packet that a move must then send, and otherwise doesn't.
#[rustfmt::skip]
fn undone_if_shown() -> Vec<(Packet, Packet)> {
    let (uuid, removal) = (Uuid::from_u128(9), || RemoveActor::default().with_actor(9));
    let link = || Link::default().with_vehicle(9).with_rider(1);
    let effect = || MobEffect::default().with_actor(1).with_effect(5);
    let attribute = |name: &str, value, max| Attribute::default().with_name(name).with_value(value).with_max(max).with_default_max(max);
    let attributes = |attribute: Attribute| UpdateAttributes::default().with_actor(1).with_attributes([attribute]);
    let data = |scale: f32, owner: i64| ActorData::new().with(DataKey::Scale, scale).unwrap().with(DataKey::Owner, owner).unwrap();
    let rule = |name: &str, is_on| GameRule::default().with_name(name).with_value(GameRuleValue::Bool(is_on));
    let close = |kind| ContainerClose::default().with_container(3).with_kind(kind).with_by_server(true);
    let boss = || BossEvent::default().with_boss(9);
    let hud = || SetHud::default().with_elements([HudElement::Hotbar]);
    let waypoint = |action| LocatorBar::from_iter([Waypoint::default().with_group(uuid).with_action(action)]);
    let identity = || SetScoreboardIdentity::default().with_identities([ScoreIdentity::default().with_id(4)]);
    let property = |update| PlayerUpdateEntityOverrides::default().with_actor(1).with_index(2).with_update(update);
    let cooldown = || PlayerStartItemCooldown::default().with_category("ender_pearl");
    let graphics = || GraphicsOverrideParameter::default().with_biome("plains").with_parameter(GraphicsParameter::SunColor);
    let shift = || ClientboundTextureShift::default().with_collection("leaves");
    let layers = |update| ClientboundAttributeLayerSync::default().with_update(update);
    let clock = |is_paused| SyncWorldClocks::default().with_update(ClockUpdate::Sync(vec![ClockState::default().with_clock(2).with_is_paused(is_paused)]));
    let pause = || LevelEvent::default().with_kind(LevelEventKind::GlobalPause);
    pairs! {
        AddActor::default().with_unique_id(9) => removal(),
        AddPlayer::default().with_abilities(PlayerAbilities::default().with_player(9)) => removal(),
        AddItemActor::default().with_unique_id(9) => removal(),
        AddPainting::default().with_unique_id(9) => removal(),
        AddActor::default().with_links([link().with_kind(LinkKind::Riding)]) => SetActorLink::default().with_link(link()),
        SetActorLink::default().with_link(link().with_kind(LinkKind::Riding)) => SetActorLink::default().with_link(link()),
        SetPassengerOfBlock::default().with_passenger(1).with_seat(BlockSeat::default()) => SetPassengerOfBlock::default().with_passenger(1),
        PlayerList::from_iter([ListChange::Add(ListEntry::default().with_uuid(uuid))]) => PlayerList::from_iter([ListChange::Remove(uuid)]),
        PlayerLocation::default().with_player(9) => PlayerLocation::default().with_player(9).with_location(Location::Hidden),
        waypoint(WaypointAction::Add) => waypoint(WaypointAction::Remove),
        SetDisplayObjective::default().with_objective("kills") => RemoveObjective::default().with_objective("kills"),
        SetScore::from_iter([ScoreChange::Named(NamedScore::default().with_id(4).with_objective("kills"))])
            => SetScore::from_iter([ScoreChange::Remove(RemovedScore::default().with_id(4).with_objective("kills"))]),
        identity() => identity().with_action(IdentityAction::Remove),
        boss().with_name("Wither") => boss().with_action(BossAction::Remove),
        effect().with_duration(-1) => effect().with_action(EffectAction::Remove),
        MovementEffect::default().with_actor(1).with_duration(99) => MovementEffect::default().with_actor(1),
        attributes(attribute("minecraft:player.hunger", 3.0, 9.0)) => attributes(attribute("minecraft:player.hunger", 20.0, 20.0).with_default_value(20.0)),
        attributes(attribute("my:mana", 3.0, 9.0).with_default_value(7.0)) => attributes(attribute("my:mana", 7.0, 9.0).with_default_value(7.0)),
        SetHealth::default().with_health(3) => attributes(attribute("minecraft:health", 20.0, 20.0).with_default_value(20.0)),
        SetHealth::default() => Respawn::default().with_player(1).with_state(RespawnState::ReadyToSpawn),
        SetActorData::default().with_actor(1).with_data(data(3.0, 9)) => SetActorData::default().with_actor(1).with_data(data(1.0, -1)),
        property(PropertyOverride::Int(3)) => property(PropertyOverride::Remove),
        cooldown().with_duration(20) => cooldown(),
        GameRulesChanged::from_iter([rule("falldamage", false), rule("showCoordinates", true)])
            => GameRulesChanged::from_iter([rule("falldamage", true), rule("showCoordinates", false)]),
        UpdateAdventureSettings::default().with_immutable_world(true) => UpdateAdventureSettings::default().with_show_name_tags(true).with_auto_jump(true),
        PlayerFog::from_iter(["minecraft:fog_hell"]) => default::<PlayerFog>(),
        UpdateClientInputLocks::default().with_locks(InputLocks::MOVEMENT) => default::<UpdateClientInputLocks>(),
        ClientboundControlSchemeSet::default().with_scheme(ControlScheme::CameraRelative) => default::<ClientboundControlSchemeSet>(),
        CameraInstruction::default().with_set(SetCamera::default())
            => CameraInstruction::default().with_clear(true).with_remove_target(true).with_detach(true).with_field_of_view(FieldOfView::default().with_clear(true)),
        CameraShake::default().with_seconds(99.0) => CameraShake::default().with_action(ShakeAction::Stop),
        default::<CameraAimAssist>() => CameraAimAssist::default().with_action(AimAssistAction::Clear),
        hud() => hud().with_visibility(HudVisibility::Reset),
        ModalFormRequest::new(1, "{}") => default::<ClientboundCloseForm>(),
        default::<ServerSettingsResponse>() => default::<ClientboundCloseForm>(),
        ClientboundDataDrivenUIShowScreen::default().with_form_id(4) => ClientboundDataDrivenUICloseScreen::default().with_form_id(4),
        ClientboundDataStore::from_iter([DataStoreChange::Update(DataStoreUpdate::default().with_store("shop"))])
            => ClientboundDataStore::from_iter([DataStoreChange::Remove("shop".into())]),
        NpcDialogue::default().with_npc(9) => NpcDialogue::default().with_npc(9).with_action(NpcDialogueAction::Close),
        ContainerOpen::default().with_container(3).with_kind(ContainerKind::Hopper) => close(ContainerKind::Hopper),
        ContainerOpen::default().with_kind(ContainerKind::Inventory)
            => SetActorData::default().with_actor(1).with_data(ActorData::new().with_flag(ActorFlag::Sleeping, false)),
        UpdateTrade::default().with_container(3) => close(ContainerKind::Trade),
        UpdateEquip::default().with_container(3) => close(ContainerKind::Horse),
        VirtualContainerOpen::default().with_session(4) => VirtualContainerClose::default().with_session(4).with_cause(CloseCause::ServerRequested),
        default::<AvailableCommands>() => default::<AvailableCommands>(),
        default::<CraftingData>() => CraftingData::default().with_replaces_all(true),
        UnlockedRecipes::default().with_action(UnlockAction::Unlock) => UnlockedRecipes::default().with_action(UnlockAction::RemoveAll),
        AddVolumeEntity::default().with_id(4) => RemoveVolumeEntity::default().with_id(4),
        PrimitiveShapes::from_iter([Shape::default().with_id(4).with_kind(ShapeKind::Box)]) => PrimitiveShapes::from_iter([Shape::default().with_id(4)]),
        ClientboundDebugRenderer::default().with_action(MarkerAction::AddCube) => ClientboundDebugRenderer::default().with_action(MarkerAction::Clear),
        graphics().with_float_value(2.0) => graphics().with_reset(true),
        shift().with_action(TextureShiftAction::Start) => shift().with_action(TextureShiftAction::SetEnabled),
        layers(LayerUpdate::Layers(vec![AttributeLayer::default().with_name("dusk")])) => layers(LayerUpdate::Settings(SetLayerSettings::default().with_layer("dusk"))),
        clock(true) => clock(false),
        pause().with_data(1) => pause().with_position([1.0, 0.0, 0.0]),
        default::<PlayerVideoCapture>() => PlayerVideoCapture::default().with_action(CaptureAction::Stop),
        ServerPresenceInfo::default().with_presence(Presence::default()) => default::<ServerPresenceInfo>(),
        ServerStoreInfo::default().with_store(Store::default()) => default::<ServerStoreInfo>(),
        ClientboundMatchmakingState::default().with_state(MatchmakingState::Matchmaking) => default::<ClientboundMatchmakingState>(),
        SimulationType::default().with_kind(SimulationKind::Test) => default::<SimulationType>(),
        TickingAreasLoadStatus::default().with_waiting_for_preload(true) => default::<TickingAreasLoadStatus>(),
    }
}

/// The packets that every move to a default world sends, each after the names of those that it undoes.
#[rustfmt::skip]
fn always_undone() -> Vec<(&'static str, Packet)> {
    let empty = |container, kind, len| {
        let content = InventoryContent::default().with_container(container).with_section(Section::default().with_kind(kind));
        content.with_items(vec![ItemStack::default(); len]).into()
    };
    vec![
        ("InventoryContent InventorySlot", empty(ContainerId::INVENTORY, SectionKind::HotbarAndInventory, 36)),
        ("MobArmorEquipment", empty(ContainerId::ARMOR, SectionKind::Armor, 4)),
        ("MobEquipment", empty(ContainerId::OFFHAND, SectionKind::Offhand, 1)),
        ("PlayerHotbar", PlayerHotbar::default().with_select(true).into()),
        ("SetTitle", SetTitle::default().with_kind(TitleKind::Clear).into()),
        ("SetTitle", SetTitle::default().with_kind(TitleKind::Reset).into()),
        ("PlaySound LevelSoundEvent RecordStarted ClientboundPlayAudioContent", StopSound::default().with_stop_all(true).with_stop_music(true).into()),
        ("LevelEvent", LevelEvent::default().with_kind(LevelEventKind::StopRaining).into()),
        ("LevelEvent", LevelEvent::default().with_kind(LevelEventKind::StopThunderstorm).into()),
        ("SetTime", default::<SetTime>().into()),
        ("SetPlayerGameType UpdatePlayerGameType", SetPlayerGameType::default().with_game_mode(GameMode::Survival).into()),
        ("SetDefaultGameType", SetDefaultGameType::default().with_game_mode(GameMode::Survival).into()),
        ("SetDifficulty", SetDifficulty::default().with_difficulty(Difficulty::Normal).into()),
        ("SetCommandsEnabled SimpleEvent", SetCommandsEnabled::default().with_enabled(true).into()),
        ("SetSpawnPosition", SetSpawnPosition::default().with_kind(SpawnKind::World).with_position([0, 64, 0]).into()),
        ("UpdateAbilities", UpdateAbilities::default().with_abilities(PlayerAbilities::default().with_player(1)).into()),
    ]
}

#[test]
fn each_packet_of_a_server_has_one_place() {
    let mut undone = BTreeSet::from_iter(undone_if_shown().iter().map(|(shown, _)| shown.name()));
    undone.extend(always_undone().iter().flat_map(|(names, _)| names.split(' ')));
    let lists = [
        ONLY_ONCE,
        OF_THE_TERRAIN,
        OF_AN_ACTOR,
        OF_ANOTHER,
        DEFINITIONS,
        LEAVES_NOTHING,
        OF_OTHER_EDITIONS,
        STAYS,
    ];
    let mut placed = Vec::from_iter(lists.into_iter().flat_map(str::split_whitespace).chain(undone));
    for info in PacketInfo::all().iter().filter(|info| info.usual_direction() != Direction::Serverbound) {
        let place = placed.iter().position(|name| *name == info.name());
        placed.swap_remove(place.unwrap_or_else(|| panic!("say what a move does about {}", info.name())));
    }
    assert_eq!(placed, [""; 0], "these have two places, or no server sends them");
}

#[test]
fn what_was_shown_is_undone_once_and_within_the_games_bounds() {
    for (shown, undoing) in undone_if_shown() {
        let exists = |version: &&Version| PacketInfo::by_id(shown.id()).unwrap().exists_at(**version);
        let version = *[Version::V2225, Version::V2259].iter().find(exists).unwrap();
        let mut play = Play::at(version);
        assert!(!play.switch(&default()).contains(&undoing), "{undoing:?} was sent for nothing");
        play.show(shown.clone());
        let sent = play.switch(&default());
        assert!(sent.contains(&undoing), "{shown:?} is left by {:?}", &sent[..4]);
        assert!(!play.switch(&default()).contains(&undoing), "{undoing:?} was sent twice");
    }
}

#[test]
fn every_move_sets_what_any_server_may_have_changed() {
    for &version in Version::ALL {
        let sent = Play::at(version).switch(&default());
        for (_, packet) in always_undone() {
            assert!(sent.contains(&packet), "{packet:?}");
        }
    }
}

#[test]
fn only_what_a_client_takes_once_is_kept_from_it() {
    let mut play = Play::at(Version::V2225);
    play.switch(&default());
    let sendable = |info: &&PacketInfo| {
        info.exists_at(Version::V2225) && info.usual_direction() != Direction::Serverbound
    };
    for info in PacketInfo::all().iter().filter(sendable) {
        let is_once = ONLY_ONCE.split_whitespace().any(|name| name == info.name());
        assert_eq!(play.show(info.default_packet()) == Fate::Drop, is_once, "{}", info.name());
    }
}
