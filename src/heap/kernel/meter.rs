//! Consults the limits at a steady pace, without reading the clock for each heap.

use crate::support::{Limits, Result};

/// The work between two looks at the limits. A unit is very roughly a nanosecond.
const INTERVAL: usize = 1 << 20;

/// Allocations below this size are left to the periodic check.
const LARGE: usize = 1 << 20;

pub(super) struct Meter<'a> {
    limits: &'a Limits,
    done: usize,
    total: usize,
    work: usize,
    threads: Option<usize>,
}

impl<'a> Meter<'a> {
    pub fn new(limits: &'a Limits, done: usize, total: usize) -> Self {
        Self { limits, done, total, work: 0, threads: None }
    }

    /// Notes that `done` heaps are verified.
    pub fn reach(&mut self, done: usize) -> Result<()> {
        self.done = done;
        self.spend(64)
    }

    /// Notes that so many more heaps are verified.
    pub fn gain(&mut self, heaps: usize) {
        self.done += heaps;
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<()> {
        self.work += work;
        if self.work < INTERVAL {
            return Ok(());
        }
        self.work = 0;
        self.limits.step(self.done as u64, Some(self.total as u64), "heaps")
    }

    pub fn reserve(&self, bytes: usize) -> Result<()> {
        if bytes < LARGE {
            return Ok(());
        }
        self.limits.reserve(bytes as u64)
    }

    /// Counting the cores takes system calls, so it is done once, and only on demand.
    pub fn threads(&mut self) -> usize {
        *self.threads.get_or_insert_with(|| self.limits.thread_count())
    }
}
