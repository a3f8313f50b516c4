//! One heap at a time, with no assumption about the values.
//!
//! In a long run of heaps, the splits with no small part are sieved ahead, a block of totals at a
//! time and on every core. A heap on its own marks a few splits, which reaches most values, and
//! scans the rest for each value left.

use super::{
    Rules,
    scan::{find_split, mark_splits},
    sieve::{self, Sieve},
    splits::{MARKS_PER_VALUE, Splits},
};
use crate::{
    heap::values::Cell,
    support::{Result, isa::Isa, meter::Meter, threads::share},
};

/// The splits scanned between two looks at the meter.
const STRETCH: usize = 1 << 20;

/// The most totals sieved ahead at once, and the most splits among them.
const BLOCK: usize = 512;
const BLOCK_SPLITS: usize = 1 << 25;

/// The totals that take each round of the sieve together, while its bytes are in the cache.
const TEAM: usize = 16;

/// Below these, scans are as fast as the sieve.
const SIEVE_HEAP: usize = 1 << 11;
const SIEVE_BOUND: usize = 128;

/// The splits that repay starting a thread.
const THREAD_SPLITS: usize = 1 << 20;

pub(super) struct Dense {
    /// Indexed by the total, modulo the length.
    recent: Vec<Splits>,
    sieve: Sieve,
    /// Totals below this are past sieving.
    sieved: usize,
    /// 1 for each value known to be an option of the heap in hand.
    options: Vec<u8>,
    /// A power of two above the first `seen` values, and so above their XORs.
    bound: usize,
    /// The largest of those values.
    top: usize,
    seen: usize,
}

impl Dense {
    pub fn new(rules: &Rules) -> Self {
        let span = rules.splits.last().map_or(0, |last| last - rules.splits[0]);
        Self {
            recent: vec![Splits::default(); (span + 1).next_power_of_two()],
            sieve: Sieve::default(),
            sieved: 0,
            options: Vec::new(),
            bound: 1,
            top: 0,
            seen: 0,
        }
    }

    /// The value of the heap that follows `cells`. About `run` heaps in a row will be asked for.
    pub fn next<T: Cell>(
        &mut self,
        isa: Isa,
        rules: &Rules,
        cells: &[T],
        run: usize,
        meter: &mut Meter,
    ) -> Result<u32> {
        for stretch in cells[self.seen..].chunks(STRETCH) {
            self.top =
                self.top.max(stretch.iter().fold(0, |top, cell| cell.get().max(top)) as usize);
            self.bound = (self.top + 1).next_power_of_two();
            self.seen += stretch.len();
            meter.spend(stretch.len() / 4)?;
        }
        // Wider cells hold some value that is too large for the sieve.
        if const { size_of::<T>() <= 2 } {
            self.sieve_ahead(isa, rules, cells, run, meter)?;
        }
        isa.run(
            #[inline(always)]
            || {
                self.mark(rules, cells, meter)?;
                let mut value = first_zero(&self.options, 0);
                while value < self.bound && self.scan(rules, cells, value, meter)? {
                    value = first_zero(&self.options, value + 1);
                }
                Ok(value as u32)
            },
        )
    }

    /// Covers, for the next totals, the splits whose parts both have their values already.
    fn sieve_ahead<T: Cell>(
        &mut self,
        isa: Isa,
        rules: &Rules,
        cells: &[T],
        run: usize,
        meter: &mut Meter,
    ) -> Result<()> {
        let heap = cells.len();
        let bound = self.bound;
        let Some(&place) = rules.splits.first() else {
            return Ok(());
        };
        if heap < self.sieved + place
            || heap < SIEVE_HEAP + place
            || !(SIEVE_BOUND..=sieve::VALUE_LIMIT).contains(&bound)
        {
            return Ok(());
        }
        let first = heap - place;
        // A larger value matters only to a heap that sets a record, and that one can scan.
        let ceiling = (self.top + 1).next_multiple_of(128);
        let splits = first / 2 * ceiling.div_ceil(sieve::PAGE);
        let len = run.min(BLOCK).min(BLOCK_SPLITS / splits);
        if len < 2 {
            return Ok(());
        }
        meter.reserve(len * bound + 4 * heap)?;
        meter.spend(len * splits / 8)?;
        self.sieve.update(cells);
        let slots = (rules.splits[rules.splits.len() - 1] - place + BLOCK).next_power_of_two();
        if self.recent.len() < slots {
            self.recent = vec![Splits::default(); slots];
        }

        let take = |total: usize| (total, std::mem::take(&mut self.recent[total % slots]));
        let set_total = |(total, splits)| Splits { total, ..splits };
        let mut block: Vec<Splits> = (first..first + len).map(take).map(set_total).collect();
        let threads = match len * splits / THREAD_SPLITS {
            0 | 1 => 1,
            useful => useful.min(len.div_ceil(TEAM)).min(meter.threads()),
        };
        share(threads, block.chunks_mut(TEAM), |team| {
            for splits in &mut *team {
                splits.reset(rules, splits.total, bound);
                splits.ceiling = ceiling;
            }
            isa.run(
                #[inline(always)]
                || self.sieve.cover(isa, cells, team),
            );
        });
        for splits in block {
            let slot = splits.total % slots;
            self.recent[slot] = splits;
        }
        self.sieved = first + len;
        Ok(())
    }

    /// Fills `options` with those that are cheap to find.
    #[inline(always)]
    fn mark<T: Cell>(&mut self, rules: &Rules, cells: &[T], meter: &mut Meter) -> Result<()> {
        let heap = cells.len();
        self.options.clear();
        self.options.resize(self.bound, 0);
        self.options[0] = u8::from(rules.clears.binary_search(&heap).is_ok());
        for &place in rules.removes.iter().take_while(|&&place| place < heap) {
            self.options[cells[heap - place].get() as usize] = 1;
        }
        meter.spend(rules.removes.len() + self.bound)?;

        let slots = self.recent.len() - 1;
        for &place in rules.splits.iter().take_while(|&&place| place + 2 <= heap) {
            let total = heap - place;
            let splits = &mut self.recent[total & slots];
            if splits.total != total {
                splits.reset(rules, total, self.bound);
            }
            splits.reached.resize(self.bound, 0);
            if splits.start == 1 {
                splits.start = splits.end.min(1 + MARKS_PER_VALUE * self.bound);
                mark_splits(cells, total, 1..splits.start, &mut splits.reached);
                meter.spend(splits.start)?;
            }
            for (option, &reached) in self.options.iter_mut().zip(&splits.reached) {
                *option |= reached;
            }
            meter.spend(8 + self.bound / 16)?;
        }
        Ok(())
    }

    /// Whether a split that is not yet covered has this value.
    #[inline(always)]
    fn scan<T: Cell>(
        &mut self,
        rules: &Rules,
        cells: &[T],
        value: usize,
        meter: &mut Meter,
    ) -> Result<bool> {
        let heap = cells.len();
        let slots = self.recent.len() - 1;
        for &place in rules.splits.iter().take_while(|&&place| place + 2 <= heap) {
            let total = heap - place;
            let splits = &mut self.recent[total & slots];
            let end = if value < splits.ceiling { splits.end } else { rules.parts_end(total) };
            for start in (splits.start..end).step_by(STRETCH) {
                let stop = end.min(start + STRETCH);
                let found = find_split(cells, total, start..stop, value as u32);
                meter.spend(16 + (found.unwrap_or(stop) - start) / 16)?;
                if found.is_some() {
                    splits.reached[value] = 1;
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

/// The first index from `start` that holds 0, or else the length.
#[inline(always)]
fn first_zero(flags: &[u8], mut start: usize) -> usize {
    while let Some(&eight) = flags[start..].first_chunk() {
        let zeros = u64::from_le_bytes(eight) ^ u64::from_le_bytes([1; 8]);
        if zeros != 0 {
            return start + zeros.trailing_zeros() as usize / 8;
        }
        start += 8;
    }
    start + flags[start..].iter().take_while(|&&flag| flag != 0).count()
}
