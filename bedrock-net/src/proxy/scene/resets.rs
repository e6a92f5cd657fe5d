//! The packets that are undone by one and the same packet, whatever they said.

use bedrock_packets::camera::{
    AimAssistAction, CameraAimAssist, CameraInstruction, CameraShake, FieldOfView, ShakeAction,
};
use bedrock_packets::command::AvailableCommands;
use bedrock_packets::crafting::{CraftingData, UnlockAction, UnlockedRecipes};
use bedrock_packets::debug::{ClientboundDebugRenderer, MarkerAction};
use bedrock_packets::movement::{ClientboundControlSchemeSet, UpdateClientInputLocks};
use bedrock_packets::player::{CaptureAction, PlayerVideoCapture, UpdateAdventureSettings};
use bedrock_packets::service::{ClientboundMatchmakingState, ServerPresenceInfo, ServerStoreInfo};
use bedrock_packets::visual::PlayerFog;
use bedrock_packets::world::{SimulationType, TickingAreasLoadStatus};
use bedrock_packets::{Packet, PacketType};

/// What makes the packet that undoes those with this id.
pub(super) fn reset_of(id: u16) -> Option<fn() -> Packet> {
    Some(match id {
        AvailableCommands::ID => blank::<AvailableCommands>,
        ClientboundControlSchemeSet::ID => blank::<ClientboundControlSchemeSet>,
        ClientboundMatchmakingState::ID => blank::<ClientboundMatchmakingState>,
        PlayerFog::ID => blank::<PlayerFog>,
        ServerPresenceInfo::ID => blank::<ServerPresenceInfo>,
        ServerStoreInfo::ID => blank::<ServerStoreInfo>,
        SimulationType::ID => blank::<SimulationType>,
        TickingAreasLoadStatus::ID => blank::<TickingAreasLoadStatus>,
        UpdateClientInputLocks::ID => blank::<UpdateClientInputLocks>,
        CameraAimAssist::ID => || CameraAimAssist::default().with_action(AimAssistAction::Clear).into(),
        CameraInstruction::ID => || {
            let clear =
                CameraInstruction::default().with_clear(true).with_remove_target(true).with_detach(true);
            clear.with_field_of_view(FieldOfView::default().with_clear(true)).into()
        },
        CameraShake::ID => || CameraShake::default().with_action(ShakeAction::Stop).into(),
        ClientboundDebugRenderer::ID => {
            || ClientboundDebugRenderer::default().with_action(MarkerAction::Clear).into()
        }
        CraftingData::ID => || CraftingData::default().with_replaces_all(true).into(),
        PlayerVideoCapture::ID => || PlayerVideoCapture::default().with_action(CaptureAction::Stop).into(),
        UnlockedRecipes::ID => || UnlockedRecipes::default().with_action(UnlockAction::RemoveAll).into(),
        UpdateAdventureSettings::ID => {
            || UpdateAdventureSettings::default().with_show_name_tags(true).with_auto_jump(true).into()
        }
        _ => return None,
    })
}

fn blank<T: Default + Into<Packet>>() -> Packet {
    T::default().into()
}
