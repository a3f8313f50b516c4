//! Brings the caller's limits into arithmetic whose steps are too short to read the clock at each.

use std::cell::Cell;

use crate::support::{Limits, Result};

/// The limits are checked after this many steps, each of which takes microseconds at most.
const STEPS_BETWEEN_CHECKS: usize = 1024;

/// Asking for the memory in use takes longer than copying fewer words than this.
const WORDS_WORTH_RESERVING: usize = 1 << 17;

/// Counts steps of work, and checks the limits now and then. A step is one operand read, one
/// product of terms, or one 64-bit word multiplied or copied.
pub(crate) struct Meter<'a> {
    limits: Option<&'a Limits>,
    unchecked_steps: Cell<usize>,
}

impl<'a> Meter<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self { limits: Some(limits), unchecked_steps: Cell::new(0) }
    }

    /// A meter that never fails.
    pub fn unlimited() -> Self {
        Self { limits: None, unchecked_steps: Cell::new(0) }
    }

    #[inline]
    pub fn count(&self, steps: usize) -> Result<()> {
        let unchecked = self.unchecked_steps.get().saturating_add(steps);
        if unchecked < STEPS_BETWEEN_CHECKS {
            self.unchecked_steps.set(unchecked);
            return Ok(());
        }
        self.unchecked_steps.set(0);
        self.limits.map_or(Ok(()), Limits::check)
    }

    /// Counts a copy of this many words, and fails if there is no room for it.
    pub fn count_copy(&self, words: usize) -> Result<()> {
        self.count(words)?;
        match self.limits {
            Some(limits) if words >= WORDS_WORTH_RESERVING => limits.reserve(8 * words as u64),
            _ => Ok(()),
        }
    }
}

/// The result of `work` that only a limit could make fail.
pub(super) fn without_limits<T>(work: impl FnOnce(&Meter) -> Result<T>) -> T {
    work(&Meter::unlimited()).expect("there is no limit to reach")
}
