//! Time, memory, threads, cancellation and progress for long computations.

use std::{
    fmt,
    num::NonZeroUsize,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use super::{Error, Limit, Result, dialect::Dialect};

/// Asking the system for the memory in use costs microseconds, so it is done this seldom.
const MEMORY_POLL: Duration = Duration::from_millis(2);

type Observer = dyn Fn(Progress) + Send + Sync;
type Rival = dyn Fn() -> bool + Send + Sync;
type Pulse = dyn Fn() + Send + Sync;
type Listener = dyn Fn(&str) + Send + Sync;

/// What a computation may use, and who hears of its progress. The default has no limit and uses
/// every core.
///
/// ```
/// use std::time::Duration;
/// let limits = grundy::Limits::new().time(Duration::from_secs(5)).memory(1 << 30);
/// assert!(limits.check().is_ok());
/// ```
#[derive(Clone)]
pub struct Limits {
    start: Instant,
    time: Option<Duration>,
    memory: Option<u64>,
    threads: Option<NonZeroUsize>,
    period_limit: Option<u64>,
    quotient_steps: Option<u64>,
    cancel: Option<Arc<AtomicBool>>,
    pause: Option<Instant>,
    /// How deep a search may go.
    pub(crate) depth: usize,
    observer: Option<Arc<Observer>>,
    listener: Option<Arc<Listener>>,
    rival: Option<Arc<Rival>>,
    pulse: Option<Arc<Pulse>>,
    dialect: Arc<Dialect>,
    /// Microseconds after `start`.
    next_memory_poll: Arc<AtomicU64>,
}

/// How far a long computation has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The units finished.
    pub done: u64,
    /// The units in all, if that is known.
    pub total: Option<u64>,
    /// What is counted, in the plural: `heaps`, `positions`.
    pub unit: &'static str,
}

impl Limits {
    /// No limits.
    pub fn new() -> Self {
        Self {
            start: Instant::now(),
            time: None,
            memory: None,
            threads: None,
            period_limit: None,
            quotient_steps: None,
            cancel: None,
            pause: None,
            depth: usize::MAX,
            observer: None,
            listener: None,
            rival: None,
            pulse: None,
            dialect: Arc::default(),
            next_memory_poll: Arc::default(),
        }
    }

    /// Stops all work once `time` has passed, counted from this call.
    #[must_use]
    pub fn time(mut self, time: Duration) -> Self {
        self.start = Instant::now();
        self.next_memory_poll = Arc::default();
        self.time = Some(time);
        self
    }

    /// Stops before the resident memory of the whole process grows much past `bytes`.
    #[must_use]
    pub fn memory(mut self, bytes: u64) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Uses at most this many threads; 0 means one for each core. Results never depend on it.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = NonZeroUsize::new(threads);
        self
    }

    /// For a heap too large to compute, seeks a period among the heaps up to this one. By default
    /// the search goes as far as a few seconds allow.
    #[must_use]
    pub fn seek_period_to(mut self, last_heap: u64) -> Self {
        self.period_limit = Some(last_heap);
        self
    }

    /// Gives up the search for a misère quotient after this much work. Unlike a time limit, that
    /// ends it at the same place on every machine. A billion steps take a few seconds.
    #[must_use]
    pub fn quotient_steps(mut self, steps: u64) -> Self {
        self.quotient_steps = Some(steps);
        self
    }

    /// Stops soon after `flag` becomes true.
    #[must_use]
    pub fn cancel_on(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancel = Some(flag);
        self
    }

    /// Calls `observer` often during long work. It should return quickly.
    #[must_use]
    pub fn on_progress(mut self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.observer = Some(Arc::new(observer));
        self
    }

    /// Calls `listener` with each remark that is no error, such as that a file's title was passed
    /// over.
    #[must_use]
    pub fn on_note(mut self, listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    pub(crate) fn note(&self, remark: impl fmt::Display) {
        if let Some(listener) = &self.listener {
            listener(&remark.to_string());
        }
    }

    /// Looks at the limits. Call it often in long work of your own.
    ///
    /// # Errors
    ///
    /// [`Error::Limit`], if time or memory has run out, or the work is cancelled.
    pub fn check(&self) -> Result<()> {
        if self.is_cancelled() {
            return Err(Error::Limit(Limit::Cancelled));
        }
        if self.pause.is_some_and(|pause| Instant::now() >= pause) {
            return Err(Error::Limit(Limit::Cancelled));
        }
        let elapsed = self.start.elapsed();
        if let Some(time) = self.time.filter(|&time| elapsed >= time) {
            return Err(Error::Limit(Limit::Time(time)));
        }
        if elapsed.as_micros() as u64 >= self.next_memory_poll.load(Relaxed) {
            self.reserve(0)?;
            let next = (elapsed + MEMORY_POLL).as_micros() as u64;
            self.next_memory_poll.store(next, Relaxed);
            if let Some(pulse) = &self.pulse {
                pulse();
            }
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Relaxed))
    }

    /// Reports progress, then checks the limits.
    pub(crate) fn step(&self, done: u64, total: Option<u64>, unit: &'static str) -> Result<()> {
        if let Some(observer) = &self.observer {
            observer(Progress { done, total, unit });
        }
        if self.rival.as_ref().is_some_and(|has_won| has_won()) {
            return Err(Error::Limit(Limit::Cancelled));
        }
        self.check()
    }

    /// Fails if `bytes` more would pass the memory limit. Call it before a large allocation.
    pub(crate) fn reserve(&self, bytes: u64) -> Result<()> {
        // Even with no limit set, a request that no machine could meet is an error, not an abort.
        const ADDRESSABLE: u64 = 1 << 40;
        let (limit, used) = match self.memory {
            Some(limit) => (limit, resident_bytes()),
            None => (ADDRESSABLE, 0),
        };
        if used.saturating_add(bytes) > limit {
            return Err(Error::Limit(Limit::Memory(limit)));
        }
        Ok(())
    }

    /// Whether `bytes` more would come close to the memory limit.
    pub(crate) fn is_short_of(&self, bytes: u64) -> bool {
        self.memory.is_some_and(|limit| resident_bytes().saturating_add(bytes) > limit - limit / 8)
    }

    /// Fails if one more entry would make `map` grow, and the larger table would pass the memory limit.
    pub(crate) fn reserve_entry<K, V>(&self, map: &hashbrown::HashMap<K, V>) -> Result<()>
    where
        K: Eq + std::hash::Hash,
    {
        if map.len() == map.capacity() && map.len() > 1 << 12 {
            self.reserve(2 * map.allocation_size() as u64)?;
        }
        Ok(())
    }

    /// The same limits for the steps of a larger job, whose progress runs up to `total`.
    pub(crate) fn out_of(&self, total: u64) -> Self {
        let Some(observer) = self.observer.clone() else { return self.clone() };
        self.clone()
            .on_progress(move |progress| observer(Progress { total: Some(total), ..progress }))
    }

    /// The same limits, with the time counted from now.
    pub(crate) fn afresh(&self) -> Self {
        self.time.map_or_else(|| self.clone(), |time| self.clone().time(time))
    }

    /// The same limits for one of several jobs that start now and share the time equally.
    pub(crate) fn share(&self, jobs: usize) -> Self {
        self.time.map_or_else(|| self.clone(), |time| self.clone().time(time.div_f64(jobs as f64)))
    }

    /// The same limits for a slice of a job, which is cancelled after `time`.
    pub(crate) fn slice(&self, time: Duration) -> Self {
        Self { pause: Some(Instant::now() + time), ..self.clone() }
    }

    /// The same limits for work that another method may forestall. At each [step](Self::step) that gets
    /// a turn, and says whether it has won, which cancels the work.
    pub(crate) fn with_rival(&self, take_turn: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { rival: Some(Arc::new(take_turn)), ..self.clone() }
    }

    /// The same limits for a thread that helps this one, in silence, until the work `is_over`.
    pub(crate) fn for_helper(&self, is_over: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(is_over), observer: None, rival: None, ..self.clone() }
    }

    /// The same limits, which call `pulse` each time that they measure the memory.
    pub(crate) fn with_pulse(self, pulse: impl Fn() + Send + Sync + 'static) -> Self {
        Self { pulse: Some(Arc::new(pulse)), ..self }
    }

    /// The same limits, whose first check does not measure the memory.
    pub(crate) fn with_first_poll_put_off(self) -> Self {
        self.next_memory_poll.store(MEMORY_POLL.as_micros() as u64, Relaxed);
        self
    }

    /// The same limits, with other answers to the doubts of readers.
    pub(crate) fn with_dialect(&self, dialect: Dialect) -> Self {
        Self { dialect: Arc::new(dialect), ..self.clone() }
    }

    pub(crate) fn dialect(&self) -> &Dialect {
        &self.dialect
    }

    /// The same limits for a search that is out of reach past this depth.
    pub(crate) fn to_depth(&self, depth: usize) -> Self {
        Self { depth, ..self.clone() }
    }

    pub(crate) fn period_limit(&self) -> Option<u64> {
        self.period_limit
    }

    pub(crate) fn steps_for_quotients(&self) -> Option<u64> {
        self.quotient_steps
    }

    pub(crate) fn has_time_limit(&self) -> bool {
        self.time.is_some()
    }

    pub(crate) fn thread_count(&self) -> usize {
        let cores = || std::thread::available_parallelism().ok();
        self.threads.or_else(cores).map_or(1, NonZeroUsize::get)
    }
}

pub(crate) fn resident_bytes() -> u64 {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("time", &self.time)
            .field("memory", &self.memory)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
