//! The search for a period, in a run that may forget its values.

use super::{Kept, REACH, Run};
use crate::{
    heap::{Obstacle, Period, Periodicity, Theorem, heaps_up_to, period::cycle},
    support::{Limits, Result},
};

/// A look costs about one spacing of the landmarks, so looks lie this many apart.
const SPACINGS: usize = 32;

impl Run {
    /// Seeks a period among the heaps up to the last one given, or up to a sensible default. Gives
    /// the verdict and the number of values that it rests on, whatever the run knew before.
    pub fn search(
        &mut self,
        last_heap: Option<u64>,
        limits: &Limits,
    ) -> Result<(Periodicity, u64)> {
        let end = last_heap.map(heaps_up_to);
        let limits = &end.map_or(limits.clone(), |end| limits.out_of(end as u64));
        loop {
            // A window has room for a verdict only beyond the values that it began with.
            let start = match self.kept {
                Kept::Window(_) if self.is_start_searched => None,
                Kept::Window(_) => Some(2 * self.reach.min(REACH)),
                Kept::Whole(_) if self.game.splitting_places().is_empty() => Some(usize::MAX),
                Kept::Whole(_) => Some(2 * self.reach),
            };
            if let Some(start) = start {
                let last = end.map(|end| end.min(start) as u64 - 1);
                let search = match self.kept {
                    Kept::Whole(ref mut sequence) => sequence.search(last, limits)?,
                    Kept::Window(ref window) => {
                        self.recall(&window.history, start, limits)?.search(last, limits)?
                    }
                };
                let is_proved = matches!(search.periodicity, Periodicity::Proved { .. });
                if is_proved || end.is_none_or(|end| end <= start) {
                    return Ok((search.periodicity, search.heaps));
                }
                self.is_start_searched = true;
                self.narrow(limits)?;
            }
            if let Some(verdict) = self.search_window(end.unwrap_or(0), limits)? {
                return Ok(verdict);
            }
        }
    }

    /// The verdict on the first `end` heaps, unless the run has to keep every value.
    fn search_window(&mut self, end: usize, limits: &Limits) -> Result<Option<(Periodicity, u64)>> {
        while let Kept::Window(window) = &self.kept {
            let len = window.len();
            let width = window.history.width() as u64;
            if len >= self.next_look.min(end) {
                self.look(limits)?;
            }
            let needed = self.cycle.map(|period| self.heaps_needed(period));
            let goal = needed.map_or(self.next_look, |needed| needed as usize).min(end);
            if len < goal {
                self.step(goal, limits)?;
                continue;
            }
            let end = end as u64;
            return Ok(Some(match self.cycle.zip(needed) {
                Some((period, needed)) if needed <= end => {
                    let theorem = Theorem::SparseWindow;
                    (Periodicity::Proved { period, theorem, checked: 0..=needed - 1 }, needed)
                }
                Some((period, needed)) if period.preperiod + period.period + width <= end => {
                    let obstacle = Obstacle::TooFewHeaps(needed - end);
                    (Periodicity::Apparent { period, obstacle }, end)
                }
                _ => (Periodicity::NotFound, end),
            }));
        }
        Ok(None)
    }

    /// Seeks the period of a window's guesses.
    pub(super) fn look(&mut self, limits: &Limits) -> Result<()> {
        if let (Kept::Window(window), None) = (&self.kept, self.cycle) {
            let history = &window.history;
            let len = window.len();
            self.cycle = cycle::find(history, len, limits)?;
            self.next_look = len + (SPACINGS * history.marks.spacing).min(len / 2);
        }
        Ok(())
    }

    /// Guesses on towards heap `last`, and verifies nothing, so the run stays as it is. If the guesses
    /// show a cycle, gives the last heap that [`search`](Self::search) would need to prove it.
    pub fn scout(&self, last: u64, limits: &Limits) -> Result<Option<u64>> {
        let Kept::Window(window) = &self.kept else { return Ok(None) };
        let mut history = window.history.clone();
        let mut len = window.len();
        let mut cycle = self.cycle;
        while cycle.is_none() && len as u64 <= last {
            let stride = (SPACINGS * history.marks.spacing).clamp(len / 4, len);
            let next_look = heaps_up_to(last).min(len + stride);
            while len < next_look {
                len = history.guess_landmark(limits)?;
            }
            cycle = cycle::find(&history, len, limits)?;
        }
        Ok(cycle.map(|period| self.heaps_needed(period) - 1))
    }

    /// The heaps that a window must verify for the sparse window theorem to prove its cycle.
    fn heaps_needed(&self, Period { preperiod, period, .. }: Period) -> u64 {
        let last_place = self.game.kernel_rules().map_or(0, |rules| rules.last_place());
        preperiod.max(self.reach as u64 + 1) + period + (self.reach + last_place) as u64
    }

    /// The period, if the heaps computed have proved one.
    pub fn proved(&self) -> Option<Period> {
        match &self.kept {
            Kept::Whole(sequence) => sequence.proved(),
            Kept::Window(window) => {
                self.cycle.filter(|&period| self.heaps_needed(period) <= window.len() as u64)
            }
        }
    }
}
