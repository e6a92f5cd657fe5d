//! Transports of the user's own.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use bytes::Bytes;

use super::pipe::{Pipe, TransportEnd, pipe};
use crate::{Error, Limit, Limits, Result};

const CLOSE_TIME: Duration = Duration::from_secs(5);

/// Anything that carries whole messages, reliably and in order, such as RakNet.
///
/// Give one to [`Connection::accept`](crate::Connection::accept) or
/// [`Dialer::connect_over`](crate::Dialer::connect_over). A task of its own then runs one `receive` and one `send` at
/// a time, and cancels them only when the connection ends.
pub trait MessageStream: Send + Sync + 'static {
    /// The next message, or `None` once the peer has left.
    fn receive(&self) -> impl Future<Output = io::Result<Option<Bytes>>> + Send;

    /// Sends a message. It should wait while the peer is slow, since [`Limits::send_queue`] bounds only what this
    /// has not yet taken.
    fn send(&self, message: Bytes) -> impl Future<Output = io::Result<()>> + Send;

    /// Lets what was sent arrive, and ends the stream. It has five seconds.
    fn close(&self) -> impl Future<Output = ()> + Send;

    /// Where the peer is, if that means anything for this transport.
    fn peer_addr(&self) -> Option<SocketAddr> {
        None
    }
}

/// Starts the task that drives a stream.
pub(crate) fn drive(stream: impl MessageStream, limits: &Limits) -> Pipe {
    let (pipe, end) = pipe(limits);
    let limit = limits.reassembly;
    tokio::spawn(async move {
        end.run(async {
            tokio::select! {
                outcome = read(&stream, &end, limit) => outcome,
                outcome = write(&stream, &end) => outcome,
            }
        })
        .await;
        _ = tokio::time::timeout(CLOSE_TIME, stream.close()).await;
    });
    pipe
}

async fn read(stream: &impl MessageStream, end: &TransportEnd, limit: usize) -> Result<()> {
    while let Some(message) = stream.receive().await.map_err(|error| Error::io("cannot receive", error))? {
        check_reassembly(message.len(), limit)?;
        end.deliver(message)?;
        tokio::task::coop::consume_budget().await;
    }
    Ok(())
}

async fn write(stream: &impl MessageStream, end: &TransportEnd) -> Result<()> {
    while let Some(message) = end.next().await {
        stream.send(message).await.map_err(|error| Error::io("cannot send", error))?;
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
