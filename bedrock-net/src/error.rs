//! Why something failed or was refused.

use std::fmt::{self, Display, Write};
use std::path::Path;
use std::sync::Arc;

use bedrock_packets::batch::{BatchError, BatchErrorKind, PacketError};
use bedrock_packets::connection::{Disconnect, Transfer};
use bedrock_packets::login::{LoginError, Refusal};
use bedrock_packets::recording::RecordingError;

use crate::Limit;

/// The result of everything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The cause of an [`Error`], such as why the contents of a file are wrong.
pub(crate) type Fault = Box<dyn std::error::Error + Send + Sync>;

/// Why something failed or was refused. Its message includes that of the [error inside it](Self::inner), and has control
/// characters escaped, so it is safe to log.
#[derive(Clone)]
pub struct Error(Arc<Details>);

struct Details {
    kind: ErrorKind,
    message: String,
    cause: Option<Cause>,
}

enum Cause {
    Source(Fault),
    Refusal(Refusal),
    Transfer(Box<Transfer>),
}

/// The class of an [`Error`]. The message has the particulars.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A socket or the transport failed, or nothing answers at an address.
    Io,
    /// An address or a setting cannot be used.
    Setting,
    /// A file is missing, malformed, or doesn't match the others.
    File,
    /// The peer broke the rules of signalling, segments, batches or the spawn.
    Malformed,
    /// A packet cannot be encoded, or one that a step depends on cannot be decoded.
    Packet,
    /// An offer or an answer has no identity.
    NoIdentity,
    /// An identity or a login failed a check. [`Error::login`] tells which.
    Login,
    /// The server doesn't have the key that the dialer was told to expect.
    WrongServer,
    /// The server's status names a version that this crate lacks.
    Unsupported,
    /// The keys for online tokens could not be fetched.
    Issuer,
    /// A sign-in was denied, and a person must act before another can succeed. `Error::denial` tells why.
    SignIn,
    /// The peer turned us away. [`Error::refusal`] or [`Error::transfer`] has its reason, unless it refused the offer.
    Refused,
    /// A proxy's player cannot play on a server, for what its client took as it joined.
    Incompatible,
    /// A bound was exceeded.
    Exceeded(Limit),
    /// The connection has ended.
    Closed,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self::build(kind, message, None)
    }

    /// Prints as `context: source`.
    pub(crate) fn caused(kind: ErrorKind, context: impl Display, source: impl Into<Fault>) -> Self {
        let source = source.into();
        Self::build(kind, format!("{context}: {source}"), Some(Cause::Source(source)))
    }

    pub(crate) fn malformed(message: impl Display) -> Self {
        Self::new(ErrorKind::Malformed, message)
    }

    pub(crate) fn io(context: impl Display, source: impl Into<Fault>) -> Self {
        Self::caused(ErrorKind::Io, context, source)
    }

    pub(crate) fn file(path: &Path, source: impl Into<Fault>) -> Self {
        Self::caused(ErrorKind::File, path.display(), source)
    }

    pub(crate) fn exceeded(limit: Limit, message: impl Display) -> Self {
        Self::new(ErrorKind::Exceeded(limit), message)
    }

    pub(crate) fn closed() -> Self {
        Self::new(ErrorKind::Closed, "the connection has ended")
    }

    pub(crate) fn disconnected(disconnect: Disconnect) -> Self {
        Self::refused(disconnect.into())
    }

    pub(crate) fn transferred(transfer: Transfer) -> Self {
        let message =
            format!("the server sends us to {}, port {}", excerpt(&transfer.address), transfer.port);
        Self::build(ErrorKind::Refused, message, Some(Cause::Transfer(transfer.into())))
    }

    pub(crate) fn refused(refusal: Refusal) -> Self {
        Self::build(ErrorKind::Refused, refusal.to_string(), Some(Cause::Refusal(refusal)))
    }

    /// Prints as its source does.
    fn wrap(kind: ErrorKind, source: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self::build(kind, source.to_string(), Some(Cause::Source(source.into())))
    }

    fn build(kind: ErrorKind, message: impl Display, cause: Option<Cause>) -> Self {
        Self(Arc::new(Details { kind, message: message.to_string(), cause }))
    }

    /// The class of the error.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The error of a lower layer that this one reports, such as an `io::Error`. It isn't the `source`, because this
    /// error's message includes it.
    #[must_use]
    pub fn inner(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self.0.cause.as_ref()? {
            Cause::Source(source) => Some(source.as_ref()),
            _ => None,
        }
    }

    /// The check of an identity or a login that failed.
    #[must_use]
    pub fn login(&self) -> Option<&LoginError> {
        self.inner()?.downcast_ref()
    }

    /// What the peer said when it ended the login or the spawn.
    #[must_use]
    pub fn refusal(&self) -> Option<&Refusal> {
        match self.0.cause.as_ref()? {
            Cause::Refusal(refusal) => Some(refusal),
            Cause::Source(_) => self.login()?.refusal(),
            Cause::Transfer(_) => None,
        }
    }

    /// What a proxy tells its player when it could not join a server for this error: the server's own reason if it gave
    /// one, and otherwise words that show nothing of the server's address.
    #[must_use]
    pub fn to_disconnect(&self) -> Disconnect {
        match (self.refusal(), self.kind()) {
            (Some(Refusal::Disconnect(disconnect)), _) => disconnect.clone(),
            (Some(other), _) => Disconnect::new(format!("The server refused the login: {other}")),
            (None, ErrorKind::Refused) if self.transfer().is_none() => Disconnect::new(self.to_string()),
            (None, _) => Disconnect::new("The proxy could not join the server."),
        }
    }

    /// Where the server sent us instead of letting us [`join`](crate::Connection::join).
    #[must_use]
    pub fn transfer(&self) -> Option<&Transfer> {
        match &self.0.cause {
            Some(Cause::Transfer(transfer)) => Some(transfer),
            _ => None,
        }
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::wrap(ErrorKind::Io, error)
    }
}

impl From<LoginError> for Error {
    fn from(error: LoginError) -> Self {
        let kind = if error.refusal().is_some() { ErrorKind::Refused } else { ErrorKind::Login };
        Self::wrap(kind, error)
    }
}

impl From<BatchError> for Error {
    fn from(error: BatchError) -> Self {
        let is_limit = error.kind() == BatchErrorKind::LimitExceeded;
        Self::wrap(if is_limit { ErrorKind::Exceeded(Limit::Batch) } else { ErrorKind::Malformed }, error)
    }
}

impl From<PacketError> for Error {
    fn from(error: PacketError) -> Self {
        Self::wrap(ErrorKind::Packet, error)
    }
}

impl From<RecordingError> for Error {
    fn from(error: RecordingError) -> Self {
        Self::wrap(ErrorKind::File, error)
    }
}

impl From<bedrock_packets::Error> for Error {
    fn from(error: bedrock_packets::Error) -> Self {
        Self::wrap(ErrorKind::Packet, error)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The errors of other libraries can quote the peer.
        self.0.message.chars().try_for_each(|character| match character.is_control() {
            true => character.escape_debug().fmt(f),
            false => f.write_char(character),
        })
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}({self})", self.0.kind)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.inner()?.source()
    }
}

/// The start of a peer's text, for a message.
pub(crate) fn excerpt(text: &str) -> String {
    format!("{:?}", text.chars().take(200).collect::<String>())
}
