//! The Marketplace.

use uuid::Uuid;
use wire_core::{Str, Wire};

use crate::encoding::UuidHalves;
use crate::types::secret::debug_without_secrets;

/// Opens a page of the store. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ShowStoreOffer {
    #[wire(with = UuidHalves, visit(skip))]
    pub offer: Uuid,
    pub page: StorePage,
}

/// Which page of the store opens.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum StorePage {
    #[default]
    #[wire(tag = 0)]
    MarketplaceOffer,
    #[wire(tag = 1)]
    DressingRoomOffer,
    #[wire(tag = 2)]
    ThirdPartyServerPage,
    #[wire(other)]
    Other(u8),
}

/// Proves the player's purchases. Sent by the client.
#[derive(Wire, Clone, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct PurchaseReceipt {
    #[wire(range = ..=10_000)]
    pub receipts: Vec<Str>,
}

debug_without_secrets!(PurchaseReceipt { receipts: each_hidden });

/// Makes the client check again what the player owns. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, visit)]
#[non_exhaustive]
pub struct RefreshEntitlements {}

/// Names the server's own store, or says that it has none. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ServerStoreInfo {
    #[wire(optional)]
    pub store: Option<Store>,
}

/// A server's store.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Store {
    pub id: Str,
    pub name: Str,
}
