//! One run's budget, tied to Ctrl-C and to the progress bar.
//!
//! While the solver works, Ctrl-C asks it to stop with the best that it has. At any other time,
//! as when waiting for input, nothing would be gained by waiting, and the program ends at once.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use signal_hook::consts::SIGINT;
use turnover::Budget;

use super::progress::Display;
use crate::exit::{Exit, Failure};

pub struct Session {
    pub budget: Budget,
    interrupted: Arc<AtomicBool>,
    idle: Arc<AtomicBool>,
    display: Arc<Display>,
}

impl Session {
    pub fn start(time_limit: Option<Duration>, threads: usize) -> Self {
        let (interrupted, idle) =
            (Arc::new(AtomicBool::new(false)), Arc::new(AtomicBool::new(true)));
        // If the handlers cannot be set, Ctrl-C still ends the program, only with less to show.
        signal_hook::flag::register_conditional_shutdown(
            SIGINT,
            Exit::Unproven as i32,
            Arc::clone(&idle),
        )
        .ok();
        signal_hook::flag::register(SIGINT, Arc::clone(&interrupted)).ok();
        let display = Arc::new(Display::new(time_limit));
        let listener = Arc::clone(&display);
        let budget = Budget::default()
            .with_time_limit(time_limit)
            .with_threads(threads)
            .with_cancel(Arc::clone(&interrupted));
        Self {
            budget: budget.with_progress(move |progress| listener.show(progress)),
            interrupted,
            idle,
            display,
        }
    }

    /// Runs work that heeds the budget.
    pub fn working<T>(&self, work: impl FnOnce() -> T) -> T {
        let result = self.with_idle(false, work);
        self.display.clear();
        result
    }

    /// Runs work that heeds the budget, and has no result unless it finishes.
    pub fn finishing<T>(
        &self,
        work: impl FnOnce() -> Result<T, turnover::Error>,
    ) -> Result<T, Failure> {
        self.working(work).map_err(|error| {
            if self.is_interrupted() { Failure::Interrupted } else { error.into() }
        })
    }

    /// Runs a read, in the middle of work, that may wait for ever.
    pub fn waiting<T>(&self, read: impl FnOnce() -> T) -> T {
        self.with_idle(true, || {
            // A Ctrl-C just before the wait would otherwise go unanswered until input came.
            if self.is_interrupted() {
                std::process::exit(Exit::Unproven as i32);
            }
            read()
        })
    }

    /// Takes the progress bar away. True if the last piece of work was long enough for one.
    #[inline]
    pub fn clear_progress(&self) -> bool {
        self.display.clear()
    }

    #[inline]
    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }

    fn with_idle<T>(&self, idle: bool, action: impl FnOnce() -> T) -> T {
        let before = self.idle.swap(idle, Relaxed);
        let result = action();
        // A signal often comes twice, to the process and to its group: the second must not cut
        // off the result that the first asked for.
        self.idle.store(before && !self.is_interrupted(), Relaxed);
        result
    }
}
