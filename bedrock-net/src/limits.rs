//! What a peer may cost.

use std::time::Duration;

use crate::{Error, Result};

/// Makes the fields of [`Limits`], their setters and the variants of [`Limit`] from one row for each bound:
///
/// ```text
/// VARIANT, FIELD, SETTER: TYPE = ON_A_SERVER, ON_A_CLIENT;
/// ```
macro_rules! limits {
    ($($(#[$doc:meta])* $variant:ident, $field:ident, $setter:ident: $ty:ty = $server:expr, $client:expr;)*) => {
        /// What a peer may cost. Exceeding a bound refuses the peer or ends its connection, with
        /// [`ErrorKind::Exceeded`](crate::ErrorKind::Exceeded).
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Limits {
            $($(#[$doc])* pub $field: $ty,)*
        }

        impl Limits {
            /// For a server, which anyone can reach.
            #[must_use]
            pub const fn server() -> Self {
                Self { $($field: $server),* }
            }

            /// For a client. The bounds that only a listener has are as on a server.
            #[must_use]
            pub const fn client() -> Self {
                Self { $($field: $client),* }
            }

            $(
                #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
                #[must_use]
                pub const fn $setter(self, $field: $ty) -> Self {
                    Self { $field, ..self }
                }
            )*
        }

        /// Which bound was exceeded.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Limit {
            $(#[doc = concat!("[`Limits::", stringify!($field), "`].")] $variant,)*
            /// One of the [`BatchLimits`](bedrock_packets::batch::BatchLimits), after the login.
            Batch,
            /// [`ServerStatus::max_players`](crate::ServerStatus::max_players).
            Players,
            /// [`JoinOptions::with_packs`](crate::JoinOptions::with_packs).
            Packs,
            /// [`Sight::with_memory_limit`](crate::bot::Sight::with_memory_limit).
            Sight,
        }
    };
}

const MIB: usize = 1 << 20;

const fn seconds(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

limits! {
    /// Players between their offer and [`Listener::accept`](crate::Listener::accept). By default 256.
    PendingLogins, pending_logins, with_pending_logins: usize = 256, 256;
    /// Connections from one IPv4 address or IPv6 /64, pending ones included. By default 128.
    ///
    /// One address also leaves a tenth of the pending logins and of the players' places to others, unless this is
    /// `usize::MAX`.
    ConnectionsPerAddress, connections_per_address, with_connections_per_address: usize = 128, 128;
    /// Open HTTP requests. By default 512.
    Requests, requests, with_requests: usize = 512, 512;
    /// Open HTTP requests from one IPv4 address or IPv6 /64. By default 256. One address also leaves a tenth of
    /// the requests to others, unless this is `usize::MAX`.
    RequestsPerAddress, requests_per_address, with_requests_per_address: usize = 256, 256;
    /// Bytes in the body of an HTTP request or reply, and in the head of a request, which may always have 8 KiB. By
    /// default 64 KiB.
    RequestSize, request_size, with_request_size: usize = 64 << 10, 64 << 10;
    /// For an HTTP request to arrive, or on a client for its reply. By default 10 s, and 30 s on a client.
    RequestTime, request_time, with_request_time: Duration = seconds(10), seconds(30);
    /// From the answer to the peer's first datagram. A player may meanwhile be asked whether to trust the server's key.
    /// By default 2 minutes, and 15 s on a client.
    ConnectTime, connect_time, with_connect_time: Duration = seconds(120), seconds(15);
    /// From then on, for the login to end, or to pass another 64 KiB. By default 30 s.
    LoginTime, login_time, with_login_time: Duration = seconds(30), seconds(30);
    /// Without progress, in each call on the way from the login to the spawn. By default 5 minutes.
    SpawnTime, spawn_time, with_spawn_time: Duration = seconds(300), seconds(300);
    /// For a connection that is closing to end, or to deliver another 64 KiB. By default 30 s.
    CloseTime, close_time, with_close_time: Duration = seconds(30), seconds(30);
    /// Without a datagram from a NetherNet peer. An idle one still sends a check every 3 s or so. By default 15 s.
    Silence, silence, with_silence: Duration = seconds(15), seconds(15);
    /// Bytes in one batch as it arrives, with its segments joined. By default there is room for the largest batch that
    /// the default [`BatchLimits`](bedrock_packets::batch::BatchLimits) allow: 16 MiB and 1 KiB, or on a client 64 MiB
    /// and 1 KiB.
    Reassembly, reassembly, with_reassembly: usize = 16 * MIB + 1024, 64 * MIB + 1024;
    /// Decompressed bytes a second, after the login and by the time of their arrival. Four seconds' worth and one more
    /// batch may come at once. By default 2 MiB, and 64 MiB on a client.
    InflateRate, inflate_rate, with_inflate_rate: usize = 2 * MIB, 64 * MIB;
    /// Bytes that wait for a peer that reads slowly. A send that finds more ends the connection. By default 16 MiB.
    SendQueue, send_queue, with_send_queue: usize = 16 * MIB, 16 * MIB;
    /// Bytes that have arrived, and wait for your program to read them. With more, the peer is made to wait. It is a
    /// fault only if a peer sends so much out of turn during the spawn. By default 8 MiB, and 128 MiB on a client.
    ReceiveQueue, receive_queue, with_receive_queue: usize = 8 * MIB, 128 * MIB;
}

/// What a message or a packet is charged on top of its bytes, so that a flood of tiny ones is bounded too.
pub(crate) const OVERHEAD: usize = 64;

/// Runs `work` for at most `time`. `what` names it in the error.
pub(crate) async fn within<T>(
    limit: Limit,
    time: Duration,
    what: &str,
    work: impl Future<Output = Result<T>>,
) -> Result<T> {
    tokio::time::timeout(time, work).await.unwrap_or_else(|_| Err(too_slow(limit, time, what)))
}

pub(crate) fn too_slow(limit: Limit, time: Duration, what: &str) -> Error {
    Error::exceeded(limit, format_args!("{what} took longer than the limit of {time:?}"))
}
