//! Verification: an option for each rare value below a guess.
//!
//! One load from a bit plane tries one move on a whole block of heaps. The few heaps that the
//! likeliest moves leave over are scanned one by one.

use super::{
    Rules,
    mask::Mask,
    planes::{BLOCK, Heaps, Planes, REACH, WORDS, span},
    probes::Probes,
    scan::find_split,
    strike::strike,
};
use crate::{heap::values::Cell, support::isa::Isa};

/// The splits that one call may scan, so that it returns within milliseconds.
const BUDGET: usize = 1 << 27;

pub(super) struct Verifier {
    /// It reads only the splits whose smaller part is below this.
    parts_end: usize,
    planes: Planes,
    probes: Probes,
    budget: usize,
}

impl Verifier {
    pub fn new(parts_end: usize) -> Self {
        Self { parts_end, planes: Planes::default(), probes: Probes::default(), budget: 0 }
    }

    /// The first heap from `start` whose guess it cannot confirm, or else the length of `cells`.
    /// `start` is beyond the last place of the code.
    pub fn verify<T: Cell>(
        &mut self,
        isa: Isa,
        rules: &Rules,
        mask: Mask,
        cells: &[T],
        start: usize,
    ) -> usize {
        self.budget = BUDGET;
        if start > 2 * self.probes.chosen_at {
            self.probes = Probes::new(rules, cells, start, self.parts_end);
        }
        isa.run(
            #[inline(always)]
            || {
                let mut done = start;
                while done < cells.len() {
                    let first = done - done % BLOCK;
                    let end = cells.len().min(first + BLOCK);
                    self.planes.load(&rules.splits, cells, first);
                    done = self.verify_block(isa, rules, mask, cells, done, end);
                    self.planes.verified = done;
                    if done < end {
                        break;
                    }
                }
                done
            },
        )
    }

    /// The first heap in doubt among `start..end`, which lie in the block in hand, or else `end`.
    #[inline(always)]
    fn verify_block<T: Cell>(
        &mut self,
        isa: Isa,
        rules: &Rules,
        mask: Mask,
        cells: &[T],
        start: usize,
        mut end: usize,
    ) -> usize {
        const EVEN: u64 = 0x5555_5555_5555_5555;
        let first = start - start % BLOCK;
        let mut open = span(start - first, end - first);
        let mut above = [0; WORDS];
        for value in (0..self.planes.count()).rev() {
            let rare_at = |heap, heaps| {
                if mask.is_common(heap, value as u32) { 0 } else { heaps }
            };
            let rare = rare_at(0, EVEN) | rare_at(1, !EVEN);
            let heaps = self.planes.heaps(value);
            let mut wanting = [0; WORDS];
            for i in 0..WORDS {
                wanting[i] = above[i] & open[i] & rare;
                above[i] |= heaps[i];
            }
            if wanting.iter().fold(0, |all, word| all | word) != 0
                && let Some(doubt) = self.first_without(isa, rules, cells, value, first, wanting)
            {
                end = doubt;
                open = span(start - first, end - first);
            }
        }
        end
    }

    /// The first of the `wanting` heaps for which no option of this value is found.
    #[inline(always)]
    fn first_without<T: Cell>(
        &mut self,
        isa: Isa,
        rules: &Rules,
        cells: &[T],
        value: usize,
        first: usize,
        mut wanting: Heaps,
    ) -> Option<usize> {
        while !strike(isa, self.planes.probed(), self.probes.to(rules, value), &mut wanting)
            && self.probes.lengthen(value)
        {}
        let mut occupied = 0u32;
        for (i, &word) in wanting.iter().enumerate() {
            occupied |= u32::from(word != 0) << i;
        }
        while occupied != 0 {
            let i = occupied.trailing_zeros() as usize;
            let heap = first + 64 * i + wanting[i].trailing_zeros() as usize;
            if !self.search(rules, cells, heap, value as u32) {
                return Some(heap);
            }
            wanting[i] &= wanting[i] - 1;
            occupied &= !(u32::from(wanting[i] == 0) << i);
        }
        None
    }

    /// Whether an option of this value is found before the budget runs out.
    #[inline(always)]
    fn search<T: Cell>(&mut self, rules: &Rules, cells: &[T], heap: usize, value: u32) -> bool {
        if self.budget == 0 {
            return false;
        }
        self.budget = self.budget.saturating_sub(32 * rules.removes.len());
        if rules.removes.iter().any(|&place| cells[heap - place].get() == value) {
            return true;
        }
        // Small parts first, for all places: one place may never give the value.
        for (start, stop) in [(1, REACH.min(self.parts_end)), (REACH, self.parts_end)] {
            for &place in &rules.splits {
                let end = rules.parts_end(heap - place).min(stop).min(start + self.budget);
                let found = find_split(cells, heap - place, start..end, value);
                let scanned = found.unwrap_or(end).saturating_sub(start);
                self.budget = self.budget.saturating_sub(256 + scanned);
                if found.is_some() {
                    return true;
                }
            }
        }
        false
    }
}
