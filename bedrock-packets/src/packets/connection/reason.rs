//! The reasons for a disconnection.

use wire_core::Wire;

/// Why a connection ended. The client derives an error code from it.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum DisconnectReason {
    #[default]
    #[wire(tag = 0)]
    Unknown,
    #[wire(tag = 1)]
    CantConnectNoInternet,
    #[wire(tag = 2)]
    NoPermissions,
    #[wire(tag = 3)]
    UnrecoverableError,
    #[wire(tag = 4)]
    ThirdPartyBlocked,
    #[wire(tag = 5)]
    ThirdPartyNoInternet,
    #[wire(tag = 6)]
    ThirdPartyBadIp,
    #[wire(tag = 7)]
    ThirdPartyNoServerOrServerLocked,
    #[wire(tag = 8)]
    VersionMismatch,
    #[wire(tag = 9)]
    SkinIssue,
    #[wire(tag = 10)]
    InviteSessionNotFound,
    #[wire(tag = 11)]
    EduLevelSettingsMissing,
    #[wire(tag = 12)]
    LocalServerNotFound,
    #[wire(tag = 13)]
    LegacyDisconnect,
    #[wire(tag = 14)]
    InternalUserLeaveGameAttempted,
    #[wire(tag = 15)]
    PlatformLockedSkinsError,
    #[wire(tag = 16)]
    RealmsWorldUnassigned,
    #[wire(tag = 17)]
    RealmsServerCantConnect,
    #[wire(tag = 18)]
    RealmsServerHidden,
    #[wire(tag = 19)]
    RealmsServerDisabledBeta,
    #[wire(tag = 20)]
    RealmsServerDisabled,
    #[wire(tag = 21)]
    CrossPlatformDisabled,
    #[wire(tag = 22)]
    TestonlyCantConnect,
    #[wire(tag = 23)]
    SessionNotFound,
    #[wire(tag = 24)]
    ClientSettingsIncompatibleWithServer,
    #[wire(tag = 25)]
    ServerFull,
    #[wire(tag = 26)]
    InvalidPlatformSkin,
    #[wire(tag = 27)]
    EditionVersionMismatch,
    #[wire(tag = 28)]
    EditionMismatch,
    #[wire(tag = 29)]
    LevelNewerThanExeVersion,
    #[wire(tag = 30)]
    InternalNoFailOccurred,
    #[wire(tag = 31)]
    BannedSkin,
    #[wire(tag = 32)]
    Timeout,
    #[wire(tag = 33)]
    ServerNotFound,
    #[wire(tag = 34)]
    OutdatedServer,
    #[wire(tag = 35)]
    OutdatedClient,
    #[wire(tag = 36)]
    NoPremiumPlatform,
    #[wire(tag = 37)]
    MultiplayerDisabled,
    #[wire(tag = 38)]
    NoWiFi,
    #[wire(tag = 39)]
    WorldCorruption,
    #[wire(tag = 40)]
    NoReason,
    #[wire(tag = 41)]
    Disconnected,
    #[wire(tag = 42)]
    InvalidPlayer,
    #[wire(tag = 43)]
    LoggedInOtherLocation,
    #[wire(tag = 44)]
    ServerIdConflict,
    #[wire(tag = 45)]
    NotAllowed,
    #[wire(tag = 46)]
    NotAuthenticated,
    #[wire(tag = 47)]
    InvalidTenant,
    #[wire(tag = 48)]
    UnknownPacket,
    #[wire(tag = 49)]
    UnexpectedPacket,
    #[wire(tag = 50)]
    InvalidCommandRequestPacket,
    #[wire(tag = 51)]
    HostSuspended,
    #[wire(tag = 52)]
    LoginPacketNoRequest,
    #[wire(tag = 53)]
    LoginPacketNoCert,
    #[wire(tag = 54)]
    MissingClient,
    #[wire(tag = 55)]
    Kicked,
    #[wire(tag = 56)]
    KickedForExploit,
    #[wire(tag = 57)]
    KickedForIdle,
    #[wire(tag = 58)]
    ResourcePackProblem,
    #[wire(tag = 59)]
    IncompatiblePack,
    #[wire(tag = 60)]
    OutOfStorage,
    #[wire(tag = 61)]
    InvalidLevel,
    #[wire(tag = 62)]
    DisconnectPacket,
    #[wire(tag = 63)]
    BlockMismatch,
    #[wire(tag = 64)]
    InvalidHeights,
    #[wire(tag = 65)]
    InvalidWidths,
    #[wire(tag = 66)]
    ConnectionLost,
    #[wire(tag = 67)]
    ZombieConnection,
    #[wire(tag = 68)]
    Shutdown,
    #[wire(tag = 69)]
    ReasonNotSet,
    #[wire(tag = 70)]
    LoadingStateTimeout,
    #[wire(tag = 71)]
    ResourcePackLoadingFailed,
    #[wire(tag = 72)]
    SearchingForSessionLoadingScreenFailed,
    #[wire(tag = 73)]
    NetherNetProtocolVersion,
    #[wire(tag = 74)]
    SubsystemStatusError,
    #[wire(tag = 75)]
    EmptyAuthFromDiscovery,
    #[wire(tag = 76)]
    EmptyUrlFromDiscovery,
    #[wire(tag = 77)]
    ExpiredAuthFromDiscovery,
    #[wire(tag = 78)]
    UnknownSignalServiceSignInFailure,
    #[wire(tag = 79)]
    XblJoinLobbyFailure,
    #[wire(tag = 80)]
    UnspecifiedClientInstanceDisconnection,
    #[wire(tag = 81)]
    NetherNetSessionNotFound,
    #[wire(tag = 82)]
    NetherNetCreatePeerConnection,
    #[wire(tag = 83)]
    NetherNetIce,
    #[wire(tag = 84)]
    NetherNetConnectRequest,
    #[wire(tag = 85)]
    NetherNetConnectResponse,
    #[wire(tag = 86)]
    NetherNetNegotiationTimeout,
    #[wire(tag = 87)]
    NetherNetInactivityTimeout,
    #[wire(tag = 88)]
    StaleConnectionBeingReplaced,
    #[wire(tag = 89)]
    RealmsSessionNotFound,
    #[wire(tag = 90)]
    BadPacket,
    #[wire(tag = 91)]
    NetherNetFailedToCreateOffer,
    #[wire(tag = 92)]
    NetherNetFailedToCreateAnswer,
    #[wire(tag = 93)]
    NetherNetFailedToSetLocalDescription,
    #[wire(tag = 94)]
    NetherNetFailedToSetRemoteDescription,
    #[wire(tag = 95)]
    NetherNetNegotiationTimeoutWaitingForResponse,
    #[wire(tag = 96)]
    NetherNetNegotiationTimeoutWaitingForAccept,
    #[wire(tag = 97)]
    NetherNetIncomingConnectionIgnored,
    #[wire(tag = 98)]
    NetherNetSignalingParsingFailure,
    #[wire(tag = 99)]
    NetherNetSignalingUnknownError,
    #[wire(tag = 100)]
    NetherNetSignalingUnicastDeliveryFailed,
    #[wire(tag = 101)]
    NetherNetSignalingBroadcastDeliveryFailed,
    #[wire(tag = 102)]
    NetherNetSignalingGenericDeliveryFailed,
    #[wire(tag = 103)]
    EditorMismatchEditorWorld,
    #[wire(tag = 104)]
    EditorMismatchVanillaWorld,
    #[wire(tag = 105)]
    WorldTransferNotPrimaryClient,
    #[wire(tag = 106)]
    InternalRequestServerShutdown,
    #[wire(tag = 107)]
    ClientGameSetupCancelled,
    #[wire(tag = 108)]
    ClientGameSetupFailed,
    #[wire(tag = 109)]
    NoVenue,
    #[wire(tag = 110)]
    NetherNetSignalingSigninFailed,
    #[wire(tag = 111)]
    SessionAccessDenied,
    #[wire(tag = 112)]
    ServiceSigninIssue,
    #[wire(tag = 113)]
    NetherNetNoSignalingChannel,
    #[wire(tag = 114)]
    NetherNetNotLoggedIn,
    #[wire(tag = 115)]
    NetherNetClientSignalingError,
    #[wire(tag = 116)]
    SubClientLoginDisabled,
    #[wire(tag = 117)]
    DeepLinkTryingToOpenDemoWorldWhileSignedIn,
    #[wire(tag = 118)]
    AsyncJoinTaskDenied,
    #[wire(tag = 119)]
    RealmsTimelineRequired,
    #[wire(tag = 120)]
    GuestWithoutHost,
    #[wire(tag = 121)]
    FailedToJoinExperience,
    #[wire(tag = 122)]
    NetherNetDataChannelClosed,
    #[wire(tag = 123)]
    DiscoveryEnvironmentMismatch,
    #[wire(tag = 124)]
    HostWithoutKeys,
    #[wire(tag = 125)]
    HostSignedOut,
    #[wire(tag = 126)]
    ScriptWatchdogException,
    #[wire(tag = 127)]
    ScriptMemoryLimitExceeded,
    #[wire(tag = 128)]
    StorageLowDuringGameplay,
    #[wire(tag = 129)]
    StorageFullDuringGameplay,
    #[wire(tag = 130)]
    LevelStorageCorruption,
    #[wire(tag = 131)]
    EditionMismatchVanillaToEdu,
    #[wire(tag = 132)]
    EditionMismatchEduToVanilla,
    #[wire(tag = 133)]
    EditorMismatchEditorToVanilla,
    #[wire(tag = 134)]
    EditorMismatchVanillaToEditor,
    #[wire(tag = 135)]
    DenyListed,
    #[wire(tag = 136)]
    NonceMissing,
    #[wire(tag = 137)]
    NonceNotFound,
    #[wire(tag = 138)]
    NonceExpired,
    #[wire(tag = 139)]
    NonceNotValid,
    #[wire(tag = 140)]
    HostDisconnected,
    #[wire(tag = 141)]
    EditorJoinIntentPolicyFailure,
    #[wire(tag = 142)]
    NetherNetIdentityNotAllowed,
    #[wire(tag = 143)]
    InvalidName,
    #[wire(tag = 144)]
    ExpiredToken,
    #[wire(tag = 145)]
    HostAcceptsNoTypeOfAuth,
    #[wire(tag = 146)]
    NotAuthenticatedFastFail,
    #[wire(tag = 147)]
    EditorNotAllowed,
    #[wire(tag = 148, since = 2193)]
    MissingStructureData,
    #[wire(tag = 149, since = 2193)]
    UnsupportedTransport,
    #[wire(tag = 150, since = 2225)]
    SubClientLoginNotBound,
    #[wire(tag = 151, since = 2259)]
    SessionRuntimeError,
    #[wire(tag = 152, since = 2259)]
    SessionInvalidResponse,
    #[wire(tag = 153, since = 2259)]
    SessionNetworkError,
    #[wire(tag = 154, since = 2259)]
    SessionServiceError,
    #[wire(tag = 155, since = 2259)]
    SessionServiceUnavailable,
    #[wire(tag = 156, since = 2259)]
    SessionThrottled,
    #[wire(tag = 157, since = 2259)]
    SessionRequestRejected,
    #[wire(tag = 158, since = 2259)]
    SessionUnknownError,
    #[wire(tag = 159, since = 2259)]
    BrokenData,
    #[wire(other)]
    Other(i32),
}
