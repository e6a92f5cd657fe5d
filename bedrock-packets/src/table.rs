//! The table of packets, from which the [`Packet`] enum is made.

use wire_core::{Encode, Reader, Result, VersionRange, Writer};

use crate::codec::{Tail, read_unknown};
use crate::packet::WritePacket;
use crate::raw::Header;
use crate::{Codec, Direction, PacketInfo, PacketType, RawPacket};

macro_rules! packets {
    ($($id:literal $module:ident::$name:ident $(in $boxed:ident)?, $direction:ident $(, since $since:literal)?;)*) => {
        /// Any packet. Large ones are boxed, and `From` makes it from each packet's type.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        #[allow(clippy::large_enum_variant, reason = "the frequent ones stay unboxed, so that they don't allocate")]
        pub enum Packet {
            $(
                #[doc = concat!("Id ", $id, ".")]
                $name(packets!(@payload $($boxed)? crate::$module::$name)),
            )*
            /// A packet whose id isn't the game's, or is newer than this release.
            Unknown(RawPacket),
        }

        impl Packet {
            /// The id in the header.
            #[must_use]
            pub fn id(&self) -> u16 {
                match self {
                    $(Self::$name(_) => $id,)*
                    Self::Unknown(packet) => packet.id(),
                }
            }

            /// The name of the variant.
            #[must_use]
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$name(_) => stringify!($name),)*
                    Self::Unknown(_) => "Unknown",
                }
            }

            pub(crate) fn read(codec: &Codec, header: Header, reader: &mut Reader<'_>, tail: Tail) -> Result<Self> {
                match header.id {
                    $($id => read::<crate::$module::$name>(codec, reader, tail),)*
                    _ => read_unknown(header, reader).map(Self::Unknown),
                }
            }
        }

        /// The place of each variant in `WRITERS`.
        enum Index {
            $($name,)*
            Unknown,
        }

        /// One call through this table costs less than a call and then a jump.
        static WRITERS: [fn(&Packet, &mut Writer<'_>) -> Result<()>; Index::Unknown as usize + 1] = [
            $(|packet, writer| if let Packet::$name(packet) = packet { write(packet, writer) } else { Ok(()) },)*
            |packet, writer| if let Packet::Unknown(packet) = packet { write(packet, writer) } else { Ok(()) },
        ];

        impl WritePacket for Packet {
            #[inline]
            #[allow(clippy::indexing_slicing, reason = "the table has a place for each index")]
            fn write_packet(&self, writer: &mut Writer<'_>) -> Result<()> {
                let index = match self {
                    $(Self::$name(_) => Index::$name,)*
                    Self::Unknown(_) => Index::Unknown,
                };
                WRITERS[index as usize](self, writer)
            }
        }

        pub(crate) const INFOS: &[PacketInfo] = &[$(PacketInfo::of::<crate::$module::$name>()),*];

        $(
            impl PacketType for crate::$module::$name {
                const ID: u16 = $id;
                const NAME: &'static str = stringify!($name);
                const DIRECTION: Direction = Direction::$direction;
                $(const VERSIONS: VersionRange = VersionRange::ALL.with_since(wire_core::Version::new($since));)?
            }

            impl From<crate::$module::$name> for Packet {
                #[inline]
                fn from(packet: crate::$module::$name) -> Self {
                    Self::$name($($boxed::new)?(packet))
                }
            }
        )*
    };
    (@payload Box $ty:ty) => { Box<$ty> };
    (@payload $ty:ty) => { $ty };
}

/// Each packet gets a function of its own, so that the dispatch is a jump and needs no stack.
#[inline(never)]
fn read<T: PacketType + for<'de> wire_core::Decode<'de> + Into<Packet>>(
    codec: &Codec,
    reader: &mut Reader<'_>,
    tail: Tail,
) -> Result<Packet> {
    codec.read_body::<T, Packet>(reader, tail)
}

#[inline]
fn write<T: WritePacket>(packet: &T, writer: &mut Writer<'_>) -> Result<()> {
    /// `Writer::write` is what keeps the cursor in registers.
    struct Whole<'a, T>(&'a T);

    impl<T: WritePacket> Encode for Whole<'_, T> {
        #[inline]
        fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
            self.0.write_packet(writer)
        }
    }

    writer.write(&Whole(packet))
}

impl From<RawPacket> for Packet {
    fn from(packet: RawPacket) -> Self {
        Self::Unknown(packet)
    }
}

packets! {
    1 connection::Login, Both;
    2 connection::PlayStatus, Clientbound;
    3 connection::ServerToClientHandshake, Clientbound;
    4 connection::ClientToServerHandshake, Both;
    5 connection::Disconnect, Clientbound;
    6 pack::ResourcePacksInfo, Clientbound;
    7 pack::ResourcePackStack, Clientbound;
    8 pack::ResourcePackClientResponse, Both;
    9 text::Text, Both;
    10 world::SetTime, Clientbound;
    11 world::StartGame in Box, Clientbound;
    12 actor::AddPlayer in Box, Clientbound;
    13 actor::AddActor in Box, Clientbound;
    14 actor::RemoveActor, Clientbound;
    15 actor::AddItemActor, Clientbound;
    16 movement::ServerPlayerPostMovePosition, Clientbound;
    17 actor::TakeItemActor, Clientbound;
    18 movement::MoveActorAbsolute, Clientbound;
    19 movement::MovePlayer, Both;
    21 block::UpdateBlock, Both;
    22 actor::AddPainting, Clientbound;
    25 visual::LevelEvent, Clientbound;
    26 block::BlockEvent, Clientbound;
    27 actor::ActorEvent, Both;
    28 actor::MobEffect, Clientbound;
    29 actor::UpdateAttributes, Clientbound;
    30 inventory::InventoryTransaction in Box, Both;
    31 inventory::MobEquipment, Both;
    32 inventory::MobArmorEquipment in Box, Clientbound;
    33 player::Interact, Both;
    34 block::BlockPickRequest, Both;
    35 player::ActorPickRequest, Both;
    36 player::PlayerAction, Both;
    38 item::HurtArmor, Clientbound;
    39 actor::SetActorData, Clientbound;
    40 movement::SetActorMotion, Clientbound;
    41 actor::SetActorLink, Both;
    42 player::SetHealth, Clientbound;
    43 world::SetSpawnPosition, Clientbound;
    44 actor::Animate, Both;
    45 player::Respawn, Both;
    46 inventory::ContainerOpen, Both;
    47 inventory::ContainerClose, Both;
    48 inventory::PlayerHotbar, Clientbound;
    49 inventory::InventoryContent, Clientbound;
    50 inventory::InventorySlot, Clientbound;
    51 inventory::ContainerSetData, Clientbound;
    52 crafting::CraftingData in Box, Clientbound;
    54 ui::GuiDataPickItem, Clientbound;
    56 block::BlockActorData, Both;
    58 terrain::LevelChunk, Clientbound;
    59 command::SetCommandsEnabled, Clientbound;
    60 world::SetDifficulty, Both;
    61 world::ChangeDimension, Clientbound;
    62 player::SetPlayerGameType, Both;
    63 player::PlayerList, Clientbound;
    64 world::SimpleEvent, Both;
    65 debug::LegacyTelemetryEvent, Clientbound;
    66 actor::SpawnExperienceOrb, Both;
    67 map::ClientboundMapItemData, Clientbound;
    68 map::MapInfoRequest, Both;
    69 terrain::RequestChunkRadius, Both;
    70 terrain::ChunkRadiusUpdated, Clientbound;
    72 world::GameRulesChanged, Clientbound;
    73 education::Camera, Clientbound;
    74 ui::BossEvent, Both;
    75 ui::ShowCredits, Both;
    76 command::AvailableCommands, Clientbound;
    77 command::CommandRequest, Both;
    78 command::CommandBlockUpdate, Both;
    79 command::CommandOutput, Clientbound;
    80 inventory::UpdateTrade, Clientbound;
    81 inventory::UpdateEquip, Clientbound;
    82 pack::ResourcePackDataInfo, Clientbound;
    83 pack::ResourcePackChunkData, Clientbound;
    84 pack::ResourcePackChunkRequest, Both;
    85 connection::Transfer in Box, Clientbound;
    86 sound::PlaySound, Clientbound;
    87 sound::StopSound, Clientbound;
    88 text::SetTitle, Clientbound;
    89 debug::AddBehaviorTree, Clientbound;
    90 structure::StructureBlockUpdate in Box, Both;
    91 service::ShowStoreOffer, Clientbound;
    92 service::PurchaseReceipt, Both;
    93 player::PlayerSkin in Box, Both;
    94 connection::SubClientLogin, Both;
    95 command::AutomationClientConnect, Both;
    96 player::SetLastHurtBy, Clientbound;
    97 item::BookEdit, Both;
    98 ui::NpcRequest, Both;
    99 education::PhotoTransfer, Clientbound;
    100 ui::ModalFormRequest, Clientbound;
    101 ui::ModalFormResponse, Both;
    102 ui::ServerSettingsRequest, Both;
    103 ui::ServerSettingsResponse, Clientbound;
    104 ui::ShowProfile, Clientbound;
    105 world::SetDefaultGameType, Both;
    106 score::RemoveObjective, Clientbound;
    107 score::SetDisplayObjective, Clientbound;
    108 score::SetScore, Clientbound;
    109 education::LabTable, Both;
    110 block::UpdateBlockSynced, Clientbound;
    111 movement::MoveActorDelta, Clientbound;
    112 score::SetScoreboardIdentity, Clientbound;
    113 player::SetLocalPlayerAsInitialized, Both;
    114 command::UpdateSoftEnum, Clientbound;
    115 connection::NetworkStackLatency, Both;
    118 visual::SpawnParticleEffect, Clientbound;
    119 actor::AvailableActorIdentifiers, Clientbound;
    121 terrain::NetworkChunkPublisherUpdate, Clientbound;
    122 biome::BiomeDefinitionList, Clientbound;
    123 sound::LevelSoundEvent, Both;
    124 visual::LevelEventGeneric, Clientbound;
    125 block::LecternUpdate, Both;
    129 terrain::ClientCacheStatus, Both;
    130 ui::OnScreenTextureAnimation, Clientbound;
    131 map::MapCreateLockedCopy, Both;
    132 structure::StructureTemplateDataRequest, Both;
    133 structure::StructureTemplateDataResponse, Both;
    135 terrain::ClientCacheBlobStatus, Both;
    136 terrain::ClientCacheMissResponse, Clientbound;
    137 education::EducationSettings in Box, Clientbound;
    138 player::Emote, Both;
    139 education::MultiplayerSettings, Both;
    140 command::SettingsCommand, Both;
    141 block::AnvilDamage, Both;
    142 item::CompletedUsingItem, Clientbound;
    143 connection::NetworkSettings, Clientbound;
    144 movement::PlayerAuthInput, Both;
    145 item::CreativeContent, Clientbound;
    146 crafting::PlayerEnchantOptions, Clientbound;
    147 inventory::ItemStackRequest, Both;
    148 inventory::ItemStackResponse, Clientbound;
    149 item::PlayerArmorDamage, Clientbound;
    150 education::CodeBuilder, Clientbound;
    151 player::UpdatePlayerGameType, Both;
    152 player::EmoteList, Both;
    153 world::PositionTrackingDBServerBroadcast, Clientbound;
    154 world::PositionTrackingDBClientRequest, Both;
    155 debug::DebugInfo, Both;
    156 connection::PacketViolationWarning, Both;
    157 movement::MotionPredictionHints, Clientbound;
    158 actor::AnimateEntity, Clientbound;
    159 camera::CameraShake, Clientbound;
    160 visual::PlayerFog, Clientbound;
    161 movement::CorrectPlayerMovePrediction, Clientbound;
    162 item::ItemRegistry, Clientbound;
    164 debug::ClientboundDebugRenderer, Clientbound;
    165 actor::SyncActorProperty, Clientbound;
    166 world::AddVolumeEntity, Clientbound;
    167 world::RemoveVolumeEntity, Clientbound;
    168 world::SimulationType, Clientbound;
    169 ui::NpcDialogue, Clientbound;
    170 education::EduUriResource, Clientbound;
    171 education::CreatePhoto, Both;
    172 block::UpdateSubChunkBlocks, Clientbound;
    174 terrain::SubChunk, Clientbound;
    175 terrain::SubChunkRequest, Both;
    176 item::PlayerStartItemCooldown, Clientbound;
    177 debug::ScriptMessage, Both;
    178 education::CodeBuilderSource, Both;
    179 world::TickingAreasLoadStatus, Clientbound;
    180 world::DimensionData, Clientbound;
    181 education::AgentActionEvent, Clientbound;
    182 actor::ChangeMobProperty, Clientbound;
    183 education::LessonProgress, Clientbound;
    184 player::RequestAbility, Both;
    185 player::RequestPermissions, Both;
    186 text::ToastRequest, Clientbound;
    187 player::UpdateAbilities, Clientbound;
    188 player::UpdateAdventureSettings, Clientbound;
    189 text::DeathInfo, Clientbound;
    190 debug::EditorNetwork, Both;
    191 biome::FeatureRegistry, Clientbound;
    192 debug::ServerStats, Clientbound;
    193 connection::RequestNetworkSettings, Both;
    194 debug::GameTestRequest, Clientbound;
    195 debug::GameTestResults, Both;
    196 movement::UpdateClientInputLocks, Clientbound;
    198 camera::CameraPresets, Clientbound;
    199 crafting::UnlockedRecipes, Clientbound;
    300 camera::CameraInstruction in Box, Clientbound;
    302 item::TrimData, Clientbound;
    303 block::OpenSign, Both;
    304 education::AgentAnimation, Clientbound;
    305 service::RefreshEntitlements, Clientbound;
    306 block::PlayerToggleCrafterSlotRequest, Both;
    307 inventory::SetPlayerInventoryOptions, Both;
    308 ui::SetHud, Clientbound;
    309 service::AwardAchievement, Clientbound;
    310 ui::ClientboundCloseForm, Clientbound;
    312 ui::ServerboundLoadingScreen, Both;
    313 structure::JigsawStructureData, Clientbound;
    314 structure::CurrentStructureFeature, Clientbound;
    315 debug::ServerboundDiagnostics, Both;
    316 camera::CameraAimAssist, Clientbound;
    317 inventory::ContainerRegistryCleanup, Clientbound;
    318 movement::MovementEffect, Clientbound;
    320 camera::CameraAimAssistPresets, Clientbound;
    321 camera::ClientCameraAimAssist, Both;
    322 movement::ClientMovementPredictionSync, Both;
    323 player::UpdateClientOptions, Both;
    324 player::PlayerVideoCapture, Clientbound;
    325 actor::PlayerUpdateEntityOverrides, Clientbound;
    326 player::PlayerLocation, Clientbound;
    327 movement::ClientboundControlSchemeSet, Clientbound;
    328 visual::PrimitiveShapes, Clientbound;
    329 pack::ServerboundPackSettingChange, Both;
    330 ui::ClientboundDataStore, Clientbound;
    331 visual::GraphicsOverrideParameter, Clientbound;
    332 ui::ServerboundDataStore, Serverbound;
    333 ui::ClientboundDataDrivenUIShowScreen, Clientbound;
    334 ui::ClientboundDataDrivenUICloseScreen, Clientbound;
    335 ui::ClientboundDataDrivenUIReload, Clientbound;
    336 visual::ClientboundTextureShift, Clientbound;
    337 block::VoxelShapes, Clientbound;
    338 camera::CameraSpline, Clientbound;
    339 camera::CameraAimAssistActorPriority, Clientbound;
    340 pack::ResourcePacksReadyForValidation, Serverbound;
    341 ui::LocatorBar, Clientbound;
    342 service::PartyChanged, Serverbound;
    343 ui::ServerboundDataDrivenScreenClosed, Serverbound;
    344 world::SyncWorldClocks, Clientbound;
    345 visual::ClientboundAttributeLayerSync, Clientbound;
    346 service::ServerStoreInfo, Clientbound;
    347 service::ServerPresenceInfo, Clientbound;
    348 sound::ClientboundUpdateSoundData, Clientbound;
    349 service::SendPartyDestinationCookie, Clientbound;
    350 service::PartyDestinationCookieResponse, Serverbound;
    351 inventory::SetPlayerFurnaceOptions, Both, since 2193;
    352 sound::RecordStarted, Clientbound, since 2193;
    353 service::ClientboundMatchmakingState, Clientbound, since 2207;
    354 crafting::ServerboundStonecutterSetRecipe, Serverbound, since 2207;
    355 crafting::ClientboundStonecutterSetRecipe, Clientbound, since 2207;
    356 service::ServerboundMatchmakingCancel, Serverbound, since 2207;
    357 actor::SetPassengerOfBlock, Both, since 2225;
    358 crafting::ServerboundCursorItemDrag, Serverbound, since 2225;
    359 sound::ClientboundPlayAudioContent, Clientbound, since 2225;
    360 sound::ServerboundRegisterAudioContent, Serverbound, since 2225;
}
