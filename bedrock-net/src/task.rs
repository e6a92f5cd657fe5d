//! Small helpers for tasks and locks.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{Error, Result};

/// Runs signatures and the like off the threads that serve the other connections.
pub(crate) async fn compute<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|error| Error::io("a background task failed", error))?
}

/// Every value that this crate locks stays whole if a user's `Encode` panics, so a poisoned lock is still good.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
