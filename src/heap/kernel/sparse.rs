//! The sparse method: guess a batch of heaps, verify it, and keep what holds.

use super::{
    Rules,
    batches::{Batch, batches},
    guess::Guesser,
    mask::{Mask, VALUE_LIMIT},
    verify::Verifier,
};
use crate::{
    heap::values::{Values, with_cells},
    support::{Result, isa::Isa, meter::Meter, threads::pipeline},
};

/// The least work that repays starting a thread.
const THREAD_WORK: usize = 1 << 17;

/// The batches that may wait to be verified.
const QUEUE: usize = 4;

pub(super) struct Sparse {
    pub mask: Mask,
    pub guesser: Guesser,
    verifier: Verifier,
    pub last_rare: usize,
    pub rare_heaps: usize,
    /// Heaps below this are left to the dense method.
    resume: usize,
    /// The heaps verified since the last doubt. Batches grow with it, so a doubt wastes little.
    streak: usize,
    /// A running mean of the streaks that have ended.
    usual_streak: usize,
}

impl Sparse {
    pub fn new(rules: &Rules, mask: Mask, values: &Values, meter: &mut Meter) -> Result<Self> {
        let mut sparse = Self {
            mask,
            guesser: Guesser::new(rules, mask),
            verifier: Verifier::new(usize::MAX),
            last_rare: 0,
            rare_heaps: 0,
            resume: rules.last_place() + 1,
            streak: 0,
            usual_streak: 0,
        };
        for heap in 1..values.len() {
            let value = values.get(heap);
            meter.spend(4)?;
            if !mask.is_common(heap, value) {
                meter.spend(32 * rules.splits.len())?;
                sparse.record(rules, heap, value);
            }
        }
        Ok(sparse)
    }

    /// Forgets where it was, for values that have moved and that hold only the splits whose smaller
    /// part is below `parts_end`. Every rare heap must be such a part, and far behind.
    pub fn restart(&mut self, parts_end: usize) {
        self.verifier = Verifier::new(parts_end);
        self.guesser.rewind(0);
        self.resume = 0;
    }

    pub fn can_guess(&self, heap: usize) -> bool {
        heap >= self.resume
    }

    /// Takes note of a value that the dense method found.
    pub fn record(&mut self, rules: &Rules, heap: usize, value: u32) {
        if value as usize >= VALUE_LIMIT {
            // Stand aside until the next review drops the method.
            (self.last_rare, self.resume) = (usize::MAX, usize::MAX);
        } else if heap > 0 && !self.mask.is_common(heap, value) {
            self.guesser.add_rare(rules, heap, value);
            self.last_rare = self.last_rare.max(heap);
            self.rare_heaps += 1;
            // The guesser knows no removal that leaves a rare heap, and no lag beyond heap 1.
            self.resume = self.resume.max(heap + rules.last_place() + 1);
        }
    }

    /// Guesses and verifies on the way to `len` values, up to the first doubt at most.
    pub fn advance(
        &mut self,
        isa: Isa,
        rules: &Rules,
        values: &mut Values,
        len: usize,
        meter: &mut Meter,
    ) -> Result<()> {
        self.guesser.rewind(values.len());
        self.guesser.catch_up(values, meter)?;
        if !self.extend(isa, rules, values, len, meter)? {
            self.guesser.rewind(values.len());
            self.resume = values.len() + 1;
            self.usual_streak = (3 * self.usual_streak + self.streak) / 4;
            self.streak = 0;
        }
        Ok(())
    }

    /// Appends verified guesses. False if it stopped at a doubt.
    fn extend(
        &mut self,
        isa: Isa,
        rules: &Rules,
        values: &mut Values,
        len: usize,
        meter: &mut Meter,
    ) -> Result<bool> {
        let start = values.len();
        let cost = self.guesser.cost();
        let likely = self.streak + self.usual_streak;
        // Once a streak repays a thread, the next call starts one.
        let repaying = THREAD_WORK / cost;
        let is_parallel = likely.min(len - start) >= repaying && meter.threads() > 1;
        let end = if likely < repaying { len.min(start + 1 + repaying) } else { len };

        let Self { mask, guesser, verifier, streak, .. } = self;
        let mut batches = batches(isa, guesser, start..end, likely, values.cell_bytes());
        let mut verify = |batches: &mut dyn Iterator<Item = Batch>| {
            for batch in batches {
                meter.spend(cost * batch.len)?;
                let start = values.len();
                values.append(&batch.guesses, 0..batch.guesses.len());
                let end = match &*values {
                    Values::U8(cells) => verifier.verify(isa, rules, *mask, cells, start),
                    Values::U16(cells) => verifier.verify(isa, rules, *mask, cells, start),
                    // Some value has passed `VALUE_LIMIT`, so every guess is in doubt.
                    Values::U32(_) => start,
                };
                with_cells!(&mut *values, cells => cells.truncate(end));
                meter.add_heaps_done(end - start);
                *streak += end - start;
                if end - start < batch.len {
                    return Ok(false);
                }
            }
            Ok(true)
        };
        if is_parallel { pipeline(batches, QUEUE, verify) } else { verify(&mut batches) }
    }
}
