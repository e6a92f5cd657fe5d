//! Small helpers for tasks and locks.

use std::num::NonZero;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread::available_parallelism;

use tokio::sync::Semaphore;

use crate::{Error, Result};

/// Runs signatures and the like off the threads that serve the connections.
///
/// Only as many run at once as there are cores, so that a crowd of logins leaves those threads their share.
pub(crate) async fn compute<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    static CORES: LazyLock<Semaphore> =
        LazyLock::new(|| Semaphore::new(available_parallelism().map_or(1, NonZero::get)));

    // It is never closed.
    let turn = CORES.acquire().await;
    let task = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        work()
    });
    task.await.map_err(|error| Error::io("a background task failed", error))?
}

/// Every value that this crate locks stays whole if a user's `Encode` panics, so a poisoned lock is still good.
pub(crate) fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
