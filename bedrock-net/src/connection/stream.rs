//! Transports of the user's own.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use bytes::Bytes;

use super::pipe::{Pipe, TransportEnd, pipe};
use crate::{Error, ErrorKind, Limit, Limits, Result};

/// Anything that carries whole messages, reliably and in order, such as RakNet.
///
/// Give one to [`Connection::accept`](crate::Connection::accept) or
/// [`Dialer::connect_over`](crate::Dialer::connect_over). A task of its own then runs one `receive` and one `send` at
/// a time, and cancels them only when the connection ends.
pub trait MessageStream: Send + Sync + 'static {
    /// The next message, or `None` once the peer has left. It isn't called while the program has
    /// [`Limits::receive_queue`] bytes to read.
    fn receive(&self) -> impl Future<Output = io::Result<Option<Bytes>>> + Send;

    /// Sends a message. It should wait while the peer is slow, since [`Limits::send_queue`] bounds only what this
    /// has not yet taken.
    fn send(&self, message: Bytes) -> impl Future<Output = io::Result<()>> + Send;

    /// Lets what was sent arrive, and ends the stream. It has [`Limits::close_time`] for that. If the connection fails with
    /// messages undelivered, the stream is dropped instead.
    fn close(&self) -> impl Future<Output = ()> + Send;

    /// Where the peer is, if that means anything for this transport.
    fn peer_addr(&self) -> Option<SocketAddr> {
        None
    }

    /// The transport's own measure of the round-trip time, for [`Traffic`](crate::Traffic).
    fn round_trip(&self) -> Option<Duration> {
        None
    }
}

/// Starts the task that drives a stream.
pub(crate) fn drive(stream: impl MessageStream, limits: &Limits) -> Pipe {
    let (pipe, end) = pipe(limits);
    let limit = limits.reassembly;
    end.connect();
    tokio::spawn(async move {
        end.run(async {
            let outcome = tokio::select! {
                outcome = read(&stream, &end, limit) => outcome,
                outcome = write(&stream, &end) => outcome,
            };
            if outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::Io) {
                return outcome;
            }
            end.wind_down(&outcome);
            stream.close().await;
            outcome
        })
        .await;
    });
    pipe
}

async fn read(stream: &impl MessageStream, end: &TransportEnd, limit: usize) -> Result<()> {
    while let Some(message) = stream.receive().await.map_err(|error| Error::io("cannot receive", error))? {
        check_reassembly(message.len(), limit)?;
        end.count_received(message.len());
        end.deliver(message);
        end.room().await;
    }
    Ok(())
}

async fn write(stream: &impl MessageStream, end: &TransportEnd) -> Result<()> {
    let mut total = 0;
    while let Some(message) = end.next().await {
        total += message.len() as u64;
        stream.send(message).await.map_err(|error| Error::io("cannot send", error))?;
        end.confirm(total, stream.round_trip());
    }
    Ok(())
}

pub(crate) fn check_reassembly(len: usize, limit: usize) -> Result<()> {
    if len <= limit {
        return Ok(());
    }
    let message = format_args!("a batch of {len} bytes or more exceeds the reassembly limit of {limit}");
    Err(Error::exceeded(Limit::Reassembly, message))
}
