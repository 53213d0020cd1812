//! The best plan so far, shared between threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::algebra::bits::Bits;

/// Counts of presses, ordered as the tie-break orders them.
pub(super) trait Counts: Clone {
    fn precedes(&self, other: &Self) -> bool;
}

impl Counts for Bits {
    fn precedes(&self, other: &Self) -> bool {
        Bits::precedes(self, other)
    }
}

impl Counts for Vec<u8> {
    fn precedes(&self, other: &Self) -> bool {
        self < other
    }
}

pub(super) struct Best<P> {
    /// Written only under the lock. A stale reading is too high, which prunes less, never more.
    presses: AtomicU64,
    plan: Mutex<P>,
}

impl<P: Counts> Best<P> {
    pub(super) fn new(plan: P, presses: u64) -> Self {
        Self { presses: AtomicU64::new(presses), plan: Mutex::new(plan) }
    }

    #[inline(always)]
    pub(super) fn presses(&self) -> u64 {
        self.presses.load(Relaxed)
    }

    pub(super) fn plan(&self) -> P {
        self.lock().clone()
    }

    /// Keeps `plan` if it is shorter than the best, or as short and first by the tie-break.
    pub(super) fn offer(&self, plan: &P, presses: u64) {
        let mut best = self.lock();
        if presses < self.presses() || presses == self.presses() && plan.precedes(&best) {
            best.clone_from(plan);
            self.presses.store(presses, Relaxed);
        }
    }

    fn lock(&self) -> MutexGuard<'_, P> {
        self.plan.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
