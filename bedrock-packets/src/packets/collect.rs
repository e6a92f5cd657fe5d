//! `collect` for the types that are one list and nothing else.

use wire_core::Str;

use super::{
    actor, biome, camera, crafting, inventory, item, player, score, service, sound, terrain, ui, visual,
    world,
};

macro_rules! from_iterator {
    ($($module:ident::$name:ident { $list:ident: $item:ty })*) => {$(
        impl<T: Into<$item>> FromIterator<T> for $module::$name {
            fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
                Self { $list: items.into_iter().map(Into::into).collect() }
            }
        }
    )*};
}

from_iterator! {
    actor::ActorData { entries: actor::DataEntry }
    biome::FeatureRegistry { features: biome::Feature }
    camera::CameraAimAssistActorPriority { priorities: camera::ActorPriority }
    camera::CameraPresets { presets: camera::Preset }
    camera::CameraSpline { splines: camera::Spline }
    crafting::PlayerEnchantOptions { options: crafting::EnchantOption }
    inventory::ContainerRegistryCleanup { sections: inventory::Section }
    inventory::ItemStackRequest { requests: inventory::StackRequest }
    inventory::ItemStackResponse { responses: inventory::StackResponse }
    item::ItemRegistry { items: item::ItemDefinition }
    item::PlayerArmorDamage { pieces: item::ArmorDamage }
    player::PlayerList { changes: player::ListChange }
    score::SetScore { changes: score::ScoreChange }
    service::PurchaseReceipt { receipts: Str }
    sound::ClientboundMusicPlaybackFailure { failures: sound::PlaybackFailure }
    sound::ServerboundRegisterAudioContent { entries: sound::AudioContent }
    terrain::ClientCacheMissResponse { blobs: terrain::CacheBlob }
    ui::ClientboundDataStore { changes: ui::DataStoreChange }
    ui::LocatorBar { waypoints: ui::Waypoint }
    visual::PlayerFog { fogs: Str }
    visual::PrimitiveShapes { shapes: visual::Shape }
    world::DimensionData { definitions: (Str, world::DimensionDefinition) }
    world::GameRulesChanged { rules: world::GameRule }
}
