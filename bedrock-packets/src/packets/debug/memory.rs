//! The parts of the client whose memory is counted.

use wire_core::Wire;

/// A part of the client. Most were renumbered at 2193, and each version gets its own number.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum MemoryCategory {
    #[default]
    #[wire(tag = 0)]
    Unknown,
    #[wire(tag = 1)]
    InvalidSizeUnknown,
    #[wire(tag = 2)]
    Actor,
    #[wire(tag = 3)]
    ActorAnimation,
    #[wire(tag = 4)]
    ActorRendering,
    #[wire(tag = 5)]
    BlockTickingQueues,
    #[wire(tag = 6)]
    BiomeStorage,
    #[wire(tag = 7)]
    Blobs,
    #[wire(tag = 8)]
    Cereal,
    #[wire(tag = 9)]
    CircuitSystem,
    #[wire(tag = 10)]
    Client,
    #[wire(tag = 11)]
    Commands,
    #[wire(tag = 12)]
    DbStorage,
    #[wire(tag = 13)]
    Debug,
    #[wire(tag = 14)]
    Documentation,
    #[wire(tag = 15)]
    EcsSystems,
    #[wire(tag = 16)]
    Fmod,
    #[wire(tag = 17)]
    Fonts,
    #[wire(tag = 18)]
    ImGui,
    #[wire(tag = 19)]
    Input,
    #[wire(tag = 20)]
    JsonUi,
    #[wire(tag = 21)]
    JsonUiControlFactoryJson,
    #[wire(tag = 22)]
    JsonUiControlTree,
    #[wire(tag = 23)]
    JsonUiControlTreeControlElement,
    #[wire(tag = 24)]
    JsonUiControlTreePopulateDataBinding,
    #[wire(tag = 25)]
    JsonUiControlTreePopulateFocus,
    #[wire(tag = 26)]
    JsonUiControlTreePopulateLayout,
    #[wire(tag = 27)]
    JsonUiControlTreePopulateOther,
    #[wire(tag = 28)]
    JsonUiControlTreePopulateSprite,
    #[wire(tag = 29)]
    JsonUiControlTreePopulateText,
    #[wire(tag = 30)]
    JsonUiControlTreePopulateTts,
    #[wire(tag = 31)]
    JsonUiControlTreeVisibility,
    #[wire(tag = 32)]
    JsonUiCreateUi,
    #[wire(tag = 33)]
    JsonUiDefs,
    #[wire(tag = 34)]
    JsonUiLayoutManager,
    #[wire(tag = 35)]
    JsonUiLayoutManagerRemoveDependencies,
    #[wire(tag = 36)]
    JsonUiLayoutManagerInitVariable,
    #[wire(tag = 37)]
    Languages,
    #[wire(tag = 38)]
    Level,
    #[wire(tag = 39)]
    LevelStructures,
    #[wire(tag = 40)]
    LevelChunk,
    #[wire(tag = 41)]
    LevelChunkGen,
    #[wire(tag = 42)]
    LevelChunkGenThreadLocal,
    #[wire(tag = 43)]
    LightVolumeManager,
    #[wire(tag = 44)]
    Network,
    #[wire(tag = 45)]
    Marketplace,
    #[wire(tag = 46)]
    MaterialDragonCompiledDefinition,
    #[wire(tag = 47)]
    MaterialDragonMaterial,
    #[wire(tag = 48)]
    MaterialDragonResource,
    #[wire(tag = 49)]
    MaterialDragonUniformMap,
    #[wire(tag = 50)]
    MaterialRenderMaterial,
    #[wire(tag = 51)]
    MaterialRenderMaterialGroup,
    #[wire(tag = 52)]
    MaterialVariationManager,
    #[wire(tag = 53)]
    MoLang,
    #[wire(tag = 54)]
    OreUi,
    #[wire(tag = 55)]
    OreUiClient,
    #[wire(tag = 56)]
    PersonaPieces,
    #[wire(tag = 57)]
    PersonaAnimations,
    #[wire(tag = 58, until = 2193)]
    PersonaTextures,
    #[wire(tag = 59, until = 2193)]
    #[wire(tag = 58, since = 2193)]
    PersonaCharacters,
    #[wire(tag = 60, until = 2193)]
    #[wire(tag = 59, since = 2193)]
    PersonaSkinPacks,
    #[wire(tag = 61, until = 2193)]
    #[wire(tag = 60, since = 2193)]
    PersonaRepo,
    #[wire(tag = 62, until = 2193)]
    #[wire(tag = 61, since = 2193)]
    Player,
    #[wire(tag = 63, until = 2193)]
    #[wire(tag = 62, since = 2193)]
    RenderChunk,
    #[wire(tag = 64, until = 2193)]
    #[wire(tag = 63, since = 2193)]
    RenderChunkIndexBuffer,
    #[wire(tag = 65, until = 2193)]
    #[wire(tag = 64, since = 2193)]
    RenderChunkVertexBuffer,
    #[wire(tag = 66, until = 2193)]
    #[wire(tag = 65, since = 2193)]
    Rendering,
    #[wire(tag = 67, until = 2193)]
    #[wire(tag = 66, since = 2193)]
    RenderingBgfxInit,
    #[wire(tag = 68, until = 2193)]
    #[wire(tag = 67, since = 2193)]
    RenderingBgfxStartFrame,
    #[wire(tag = 69, until = 2193)]
    #[wire(tag = 68, since = 2193)]
    RenderingBlockTessellator,
    #[wire(tag = 70, until = 2193)]
    #[wire(tag = 69, since = 2193)]
    RenderingEndFrame,
    #[wire(tag = 71, until = 2193)]
    #[wire(tag = 70, since = 2193)]
    RenderingGraphicsTasksInit,
    #[wire(tag = 72, until = 2193)]
    #[wire(tag = 71, since = 2193)]
    RenderingLibrary,
    #[wire(tag = 73, until = 2193)]
    #[wire(tag = 72, since = 2193)]
    RenderingPolygonOperatorPool,
    #[wire(tag = 74, until = 2193)]
    #[wire(tag = 73, since = 2193)]
    RenderingPbrTextureData,
    #[wire(tag = 75, until = 2193)]
    #[wire(tag = 74, since = 2193)]
    RenderingRenderRegistry,
    #[wire(tag = 76, until = 2193)]
    #[wire(tag = 75, since = 2193)]
    RenderingSetup,
    #[wire(tag = 77, until = 2193)]
    #[wire(tag = 76, since = 2193)]
    RenderingVertices,
    #[wire(tag = 78, until = 2193)]
    #[wire(tag = 77, since = 2193)]
    RequestLog,
    #[wire(tag = 79, until = 2193)]
    #[wire(tag = 78, since = 2193)]
    ResourcePacks,
    #[wire(tag = 80, until = 2193)]
    #[wire(tag = 79, since = 2193)]
    Sound,
    #[wire(tag = 81, until = 2193)]
    #[wire(tag = 80, since = 2193)]
    SubChunkBiomeData,
    #[wire(tag = 82, until = 2193)]
    #[wire(tag = 81, since = 2193)]
    SubChunkBlockData,
    #[wire(tag = 83, until = 2193)]
    #[wire(tag = 82, since = 2193)]
    SubChunkLightData,
    #[wire(tag = 84, until = 2193)]
    #[wire(tag = 83, since = 2193)]
    Textures,
    #[wire(tag = 85, until = 2193)]
    #[wire(tag = 84, since = 2193)]
    WeatherRenderer,
    #[wire(tag = 86, until = 2193)]
    #[wire(tag = 85, since = 2193)]
    WorldGenerator,
    #[wire(tag = 87, until = 2193)]
    #[wire(tag = 86, since = 2193)]
    Tasks,
    #[wire(tag = 88, until = 2193)]
    #[wire(tag = 87, since = 2193)]
    Test,
    #[wire(tag = 89, until = 2193)]
    #[wire(tag = 88, since = 2193)]
    TestLoadTestTags,
    #[wire(tag = 90, until = 2193)]
    #[wire(tag = 89, since = 2193)]
    Scripting,
    #[wire(tag = 91, until = 2193)]
    #[wire(tag = 90, since = 2193)]
    ScriptingRuntime,
    #[wire(tag = 92, until = 2193)]
    #[wire(tag = 91, since = 2193)]
    ScriptingContext,
    #[wire(tag = 93, until = 2193)]
    #[wire(tag = 92, since = 2193)]
    ScriptingContextBindingsMc,
    #[wire(tag = 94, until = 2193)]
    #[wire(tag = 93, since = 2193)]
    ScriptingContextBindingsGt,
    #[wire(tag = 95, until = 2193)]
    #[wire(tag = 94, since = 2193)]
    ScriptingContextRun,
    #[wire(tag = 96, until = 2193)]
    #[wire(tag = 95, since = 2193)]
    DataDrivenUi,
    #[wire(tag = 97, until = 2193)]
    #[wire(tag = 96, since = 2193)]
    DataDrivenUiDefs,
    #[wire(tag = 98, until = 2193)]
    #[wire(tag = 97, since = 2193)]
    Gameface,
    #[wire(tag = 99, until = 2193)]
    #[wire(tag = 98, since = 2193)]
    GamefaceSystem,
    #[wire(tag = 100, until = 2193)]
    #[wire(tag = 99, since = 2193)]
    GamefaceDom,
    #[wire(tag = 101, until = 2193)]
    #[wire(tag = 100, since = 2193)]
    GamefaceCss,
    #[wire(tag = 102, until = 2193)]
    #[wire(tag = 101, since = 2193)]
    GamefaceDisplay,
    #[wire(tag = 103, until = 2193)]
    #[wire(tag = 102, since = 2193)]
    GamefaceTempAllocator,
    #[wire(tag = 104, until = 2193)]
    #[wire(tag = 103, since = 2193)]
    GamefacePoolAllocator,
    #[wire(tag = 105, until = 2193)]
    #[wire(tag = 104, since = 2193)]
    GamefaceDump,
    #[wire(tag = 106, until = 2193)]
    #[wire(tag = 105, since = 2193)]
    GamefaceMedia,
    #[wire(tag = 107, until = 2193)]
    #[wire(tag = 106, since = 2193)]
    GamefaceJson,
    #[wire(tag = 108, until = 2193)]
    #[wire(tag = 107, since = 2193)]
    GamefaceScriptEngine,
    #[wire(tag = 109, until = 2193)]
    #[wire(tag = 108, since = 2193)]
    GamefaceScript,
    #[wire(tag = 110, until = 2193)]
    #[wire(tag = 109, since = 2193)]
    GamefaceLayout,
    #[wire(tag = 110, since = 2207)]
    Executable,
    #[wire(other)]
    Other(u8),
}
