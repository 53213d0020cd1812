//! What a caller lets a search spend, and the watch that holds a running search to it.

use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use crate::error::{Error, ErrorKind};

/// Seconds between progress reports, and before the first.
const REPORT_INTERVAL: f64 = 0.1;

/// Work of fewer seconds than this is not worth starting threads for.
const WORTH_THREADS: f64 = 1e-3;

/// More threads than this would only cost memory.
const MAX_THREADS: usize = 256;

type Listener = dyn Fn(&Progress) + Send + Sync;

/// The time and threads that each search may use, and how it is cancelled and followed.
///
/// The default is ten seconds on all cores.
///
/// ```
/// use std::time::Duration;
/// use turnover::{Budget, Solver};
///
/// let budget = Budget::default().with_time_limit(Some(Duration::from_secs(60))).with_threads(1);
/// let solver = Solver::new(budget);
/// ```
#[derive(Clone)]
pub struct Budget {
    time_limit: Option<Duration>,
    threads: usize,
    clock: fn() -> Duration,
    cancel: Option<Arc<AtomicBool>>,
    listener: Option<Arc<Listener>>,
}

/// The state of a running job.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The time since the job began.
    pub elapsed: Duration,
    /// The length of the best plan so far, in a search that has one.
    pub presses: Option<u64>,
    /// No plan is shorter than this.
    pub lower_bound: u64,
    /// About how many more seconds finishing needs, whatever the time limit. It may be infinite.
    pub seconds_needed: Option<f64>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            time_limit: Some(Duration::from_secs(10)),
            threads: 0,
            clock: system_clock,
            cancel: None,
            listener: None,
        }
    }
}

impl Budget {
    /// Limits each search to this long, or with `None` lets it run until it has a proof.
    #[must_use]
    pub fn with_time_limit(self, time_limit: Option<Duration>) -> Self {
        Self { time_limit, ..self }
    }

    /// Uses at most this many threads; 0 means one for each core.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Reads the time, since any fixed moment, from `clock`.
    ///
    /// A browser's WebAssembly has no clock of its own: there, no time passes without this.
    #[must_use]
    pub fn with_clock(self, clock: fn() -> Duration) -> Self {
        Self { clock, ..self }
    }

    /// Stops a search, as if its time had run out, once `flag` is set.
    #[must_use]
    pub fn with_cancel(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Calls `listener` about ten times a second while a job runs, from any of its threads.
    #[must_use]
    pub fn with_progress(self, listener: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// The same budget, for a step of a job that reports its progress as a whole.
    pub(crate) fn silent(&self) -> Self {
        Self { listener: None, ..self.clone() }
    }

    /// Starts the time for one job.
    pub(crate) fn start(&self) -> Watch<'_> {
        Watch {
            budget: self,
            started: (self.clock)(),
            is_nested: false,
            report: Mutex::new(Report { next_report: REPORT_INTERVAL, ..Report::default() }),
        }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("time_limit", &self.time_limit)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

fn system_clock() -> Duration {
    if cfg!(all(target_family = "wasm", target_os = "unknown")) {
        return Duration::ZERO;
    }
    static ORIGIN: OnceLock<std::time::Instant> = OnceLock::new();
    ORIGIN.get_or_init(std::time::Instant::now).elapsed()
}

/// The time ran out, or the job was cancelled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Stopped;

impl From<Stopped> for Error {
    fn from(_: Stopped) -> Self {
        Error::new(ErrorKind::Stopped, "time ran out before the work was done")
    }
}

/// A running job's view of its budget. Every long loop calls [`Watch::check`].
pub(crate) struct Watch<'a> {
    budget: &'a Budget,
    started: Duration,
    is_nested: bool,
    report: Mutex<Report>,
}

/// What the next progress report will say.
#[derive(Default)]
struct Report {
    next_report: f64,
    presses: Option<u64>,
    lower_bound: u64,
    /// Seconds of work that wait behind the current stage.
    waiting: Option<f64>,
    /// When the current stage began, and the share of it that is done.
    stage: Option<(f64, f64)>,
}

impl Watch<'_> {
    /// Fails once the job must stop, and reports progress when a report is due.
    pub(crate) fn check(&self) -> Result<(), Stopped> {
        let elapsed = self.elapsed();
        let cancelled = self.budget.cancel.as_ref().is_some_and(|flag| flag.load(Relaxed));
        if cancelled || self.budget.time_limit.is_some_and(|limit| elapsed >= limit) {
            return Err(Stopped);
        }
        if let Some(listener) = &self.budget.listener
            && let Ok(mut report) = self.report.try_lock()
            && elapsed.as_secs_f64() >= report.next_report
        {
            let now = elapsed.as_secs_f64();
            report.next_report = now + REPORT_INTERVAL;
            let seconds_needed = report.seconds_needed(now);
            listener(&Progress {
                elapsed,
                presses: report.presses,
                lower_bound: report.lower_bound,
                seconds_needed,
            });
        }
        Ok(())
    }

    /// A watch for a search inside a task of [`Watch::share_out`]: it starts no threads, and
    /// reports nothing.
    pub(crate) fn alone(&self) -> Self {
        let report = Mutex::new(Report { next_report: f64::INFINITY, ..Report::default() });
        Self { budget: self.budget, started: self.started, is_nested: true, report }
    }

    /// Seconds until the time limit.
    pub(crate) fn seconds_left(&self) -> f64 {
        self.budget
            .time_limit
            .map_or(f64::INFINITY, |limit| limit.saturating_sub(self.elapsed()).as_secs_f64())
    }

    pub(crate) fn threads(&self) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        match self.budget.threads {
            _ if self.is_nested => 1,
            0 => *CORES.get_or_init(|| thread::available_parallelism().map_or(1, usize::from)),
            threads => threads.min(MAX_THREADS),
        }
    }

    /// Records where a search stands, and the seconds of work that its proof still needs.
    pub(crate) fn post(&self, presses: u64, lower_bound: u64, seconds: Option<f64>) {
        let mut report = self.report();
        *report = Report {
            next_report: report.next_report,
            presses: Some(presses),
            lower_bound,
            waiting: seconds,
            stage: None,
        };
    }

    /// Starts a stage whose time left is measured, by [`Watch::advance`], and no longer estimated.
    pub(crate) fn begin_stage(&self, estimated_seconds: f64) {
        let mut report = self.report();
        report.waiting = report.waiting.map(|seconds| (seconds - estimated_seconds).max(0.0));
        report.stage = Some((self.elapsed().as_secs_f64(), 0.0));
    }

    /// Records the share of the current stage that is done, and checks the budget.
    pub(crate) fn advance(&self, share: f64) -> Result<(), Stopped> {
        if let Ok(mut report) = self.report.try_lock()
            && let Some((_, done)) = &mut report.stage
        {
            *done = share.max(*done);
        }
        self.check()
    }

    /// Hands the tasks `0..count` to as many threads as `seconds` of work deserve.
    ///
    /// Each thread makes its own scratch space with `prepare`. The calling thread works too, so
    /// the job gets done where no thread can be started.
    pub(crate) fn share_out<S>(
        &self,
        count: u64,
        seconds: f64,
        prepare: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, u64) -> Result<(), Stopped> + Sync,
    ) -> Result<(), Stopped> {
        let (next, done) = (AtomicU64::new(0), AtomicU64::new(0));
        let worker = || -> Result<(), Stopped> {
            let mut scratch = prepare();
            loop {
                let task = next.fetch_add(1, Relaxed);
                if task >= count {
                    return Ok(());
                }
                self.advance(done.load(Relaxed) as f64 / count as f64)?;
                work(&mut scratch, task)?;
                done.fetch_add(1, Relaxed);
            }
        };
        let threads = if seconds < WORTH_THREADS { 1 } else { count.min(self.threads() as u64) };
        if threads > 1 {
            thread::scope(|scope| {
                for _ in 1..threads {
                    drop(thread::Builder::new().spawn_scoped(scope, worker));
                }
                worker().ok()
            });
        } else {
            worker()?;
        }
        if done.into_inner() == count { Ok(()) } else { Err(Stopped) }
    }

    fn elapsed(&self) -> Duration {
        (self.budget.clock)().saturating_sub(self.started)
    }

    fn report(&self) -> std::sync::MutexGuard<'_, Report> {
        self.report.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Report {
    fn seconds_needed(&self, now: f64) -> Option<f64> {
        match self.stage {
            Some((began, done)) if done > 0.0 => {
                Some(self.waiting.unwrap_or(0.0) + (now - began) * (1.0 - done) / done)
            }
            Some(_) => None,
            None => self.waiting,
        }
    }
}
