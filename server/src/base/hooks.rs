//! Hooks let a lower floor call a feature without importing it: the feature adds a function at start-up.

use std::sync::{Arc, PoisonError, RwLock};

/// A list that grows while the server is wired, and is only read afterwards.
pub struct Hooks<T: ?Sized>(RwLock<Vec<Arc<T>>>);

impl<T: ?Sized> Default for Hooks<T> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<T: ?Sized> Hooks<T> {
    pub fn add(&self, hook: Arc<T>) {
        self.0.write().unwrap_or_else(PoisonError::into_inner).push(hook);
    }

    pub fn each(&self, mut call: impl FnMut(&T)) {
        self.0.read().unwrap_or_else(PoisonError::into_inner).iter().for_each(|hook| call(hook));
    }

    /// A copy of the hooks, in the order in which they were added. No lock is held, so the caller can await between
    /// them.
    pub fn all(&self) -> Vec<Arc<T>> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
