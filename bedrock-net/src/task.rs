//! Small helpers for tasks and locks.

use std::collections::HashMap;
use std::hash::Hash;
use std::num::NonZero;
use std::pin::Pin;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, Weak};
use std::thread::available_parallelism;

use tokio::runtime::{Handle, Id};
use tokio::sync::Semaphore;
use tokio::task::JoinHandle;

use crate::{Error, Result};

/// A future that is compiled in this crate, provided that the function which makes it is neither generic nor `async`.
///
/// The body of an `async fn` is compiled in the crate that awaits it, with all that it awaits, spawns or drops. Without
/// this, each build of a user's program would optimize the HTTP server and WebRTC again.
pub(crate) type Compiled<'a, T> = Pin<Box<dyn Future<Output = T> + Send + 'a>>;

/// Runs signatures and the like off the threads that serve the connections.
///
/// Only as many run at once as there are cores, so that a crowd of logins leaves those threads their share.
pub(crate) async fn compute<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    // Each runtime has its own turns. A runtime that isn't being run would never give back those that it waits for.
    static TURNS: LazyLock<Turns<Id>> =
        LazyLock::new(|| Turns::new(available_parallelism().map_or(1, NonZero::get)));

    // It is never closed.
    let turn = TURNS.of(Handle::current().id()).acquire_owned().await;
    let task = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        work()
    });
    outcome_of(task).await
}

pub(crate) async fn outcome_of<T>(task: JoinHandle<Result<T>>) -> Result<T> {
    task.await.map_err(|error| Error::io("a background task failed", error))?
}

/// So many turns for each key, kept for as long as somebody has one or waits for one.
#[derive(Debug)]
pub(crate) struct Turns<K> {
    at_once: usize,
    in_use: Mutex<HashMap<K, Weak<Semaphore>>>,
}

impl<K: Eq + Hash> Turns<K> {
    pub(crate) fn new(at_once: usize) -> Self {
        Self { at_once, in_use: Mutex::default() }
    }

    pub(crate) fn of(&self, key: K) -> Arc<Semaphore> {
        let mut in_use = lock(&self.in_use);
        in_use.retain(|_, turns| turns.strong_count() > 0);
        in_use.get(&key).and_then(Weak::upgrade).unwrap_or_else(|| {
            let turns = Arc::new(Semaphore::new(self.at_once));
            in_use.insert(key, Arc::downgrade(&turns));
            turns
        })
    }
}

/// Every value that this crate locks stays whole if a user's `Encode` panics, so a poisoned lock is still good.
pub(crate) fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
