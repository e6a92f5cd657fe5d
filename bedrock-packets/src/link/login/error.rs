//! Why a login failed.

use std::fmt::{self, Display};

use super::Refusal;
use crate::batch::{BatchError, BatchErrorKind, PacketError};
use crate::{Error, ErrorKind};

/// Why a login failed. It holds no key and no token, and quotes the peer escaped and cut short, so it is safe to
/// log.
///
/// It prints as `the token: the algorithm is "none", where only RS256 is accepted`.
///
/// The message includes the cause. To act on that, ask for the [`refusal`](Self::refusal), the
/// [`batch_error`](Self::batch_error) or the [`packet_error`](Self::packet_error).
#[derive(Clone, PartialEq, Eq)]
pub struct LoginError {
    kind: LoginErrorKind,
    message: Box<str>,
    cause: Option<Cause>,
}

/// The errors of the JSON, base64 and key parsers aren't kept: they can quote a token.
#[derive(Clone, PartialEq, Eq)]
enum Cause {
    Batch(BatchError),
    Packet(Error),
    Refusal(Box<Refusal>),
}

/// The class of a [`LoginError`]. The message has the particulars.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LoginErrorKind {
    /// A batch, a packet, a token or a key cannot be read.
    Malformed,
    /// A batch, a packet or a part of the connection request is too large.
    LimitExceeded,
    /// An encrypted batch has the wrong checksum: it was altered, or its sender lacks the key of the login.
    BadChecksum,
    /// A packet came at the wrong step, or a message came after the login had ended.
    OutOfOrder,
    /// The server doesn't take the client's protocol number, or the client doesn't know the server's compression.
    Unsupported,
    /// The [`Verifier`](super::Verifier) doesn't take this kind of login: self-signed, online, guest, or one that no
    /// trusted proxy forwarded.
    NotAllowed,
    /// A token names another algorithm than the one fixed for it.
    WrongAlgorithm,
    /// The [`KeySet`](super::KeySet) lacks the key that a token names. It may be time to fetch a newer one.
    UnknownKey,
    /// A token's signature doesn't match its key.
    BadSignature,
    /// An online token is from another issuer.
    WrongIssuer,
    /// An online token is meant for another service.
    WrongAudience,
    /// An online token is past its time.
    Expired,
    /// An online token's time has not come.
    NotYetValid,
    /// The peer ended the login with a `Disconnect`, a `PlayStatus` or a `PacketViolationWarning`.
    Refused,
    /// The operating system gave no random numbers.
    NoRandomness,
    /// The login's key isn't the one given to [`ServerLogin::with_client_key`](super::ServerLogin::with_client_key),
    /// or an online or forwarded login came over NetherNet and none was given.
    WrongKey,
}

impl LoginError {
    #[cold]
    pub(super) fn new(kind: LoginErrorKind, message: impl Display) -> Self {
        Self { kind, message: message.to_string().into(), cause: None }
    }

    #[cold]
    pub(super) fn malformed(message: impl Display) -> Self {
        Self::new(LoginErrorKind::Malformed, message)
    }

    /// Puts a place, such as `the client data`, before the message.
    #[cold]
    pub(super) fn within(self, place: &str) -> Self {
        Self { message: format!("{place}: {}", self.message).into(), ..self }
    }

    pub(super) fn from_batch(error: BatchError) -> Self {
        let kind = match error.kind() {
            BatchErrorKind::LimitExceeded => LoginErrorKind::LimitExceeded,
            BatchErrorKind::BadChecksum => LoginErrorKind::BadChecksum,
            _ => LoginErrorKind::Malformed,
        };
        Self { cause: Some(Cause::Batch(error.clone())), ..Self::new(kind, error) }
    }

    /// Leaves out the packet's bytes, which may hold a token.
    pub(super) fn from_packet(error: PacketError) -> Self {
        Self { cause: Some(Cause::Packet(error.error().clone())), ..Self::malformed(error) }
    }

    pub(super) fn from_codec(error: Error) -> Self {
        let kind = match error.kind() {
            ErrorKind::LimitExceeded => LoginErrorKind::LimitExceeded,
            _ => LoginErrorKind::Malformed,
        };
        Self { cause: Some(Cause::Packet(error.clone())), ..Self::new(kind, error) }
    }

    pub(super) fn from_refusal(refusal: Refusal) -> Self {
        let error = Self::new(LoginErrorKind::Refused, &refusal);
        Self { cause: Some(Cause::Refusal(refusal.into())), ..error }
    }

    pub(super) fn with_kind(self, kind: LoginErrorKind) -> Self {
        Self { kind, ..self }
    }

    /// The class of the error.
    #[must_use]
    pub fn kind(&self) -> LoginErrorKind {
        self.kind
    }

    /// The peer's reason. Every error of the kind [`Refused`](LoginErrorKind::Refused) has one, unless the packet
    /// that held it cannot be read.
    #[must_use]
    pub fn refusal(&self) -> Option<&Refusal> {
        match self.cause.as_ref()? {
            Cause::Refusal(refusal) => Some(refusal),
            Cause::Batch(_) | Cause::Packet(_) => None,
        }
    }

    /// Why a batch was refused, if that ended the login.
    #[must_use]
    pub fn batch_error(&self) -> Option<&BatchError> {
        if let Some(Cause::Batch(error)) = &self.cause { Some(error) } else { None }
    }

    /// Why a packet couldn't be read or written, if that ended the login.
    #[must_use]
    pub fn packet_error(&self) -> Option<&Error> {
        if let Some(Cause::Packet(error)) = &self.cause { Some(error) } else { None }
    }
}

impl Display for LoginError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl fmt::Debug for LoginError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}({self})", self.kind)
    }
}

impl std::error::Error for LoginError {}

pub(super) type Result<T> = std::result::Result<T, LoginError>;
