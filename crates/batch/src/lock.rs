use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic reaches the caller when its thread is joined, so poisoning would add nothing.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
