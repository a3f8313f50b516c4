//! The values of a long run, in bounded memory: short stretches at even steps, from which guesses
//! alone give back all the others.

use std::ops::Range;

use super::{Mask, Rules, guess::BLOCK, heap_meter, mask::VALUE_LIMIT, sparse::Sparse};
use crate::{
    heap::{Landmarks, Values},
    support::{Limits, Result, isa::Isa, meter::Meter},
};

/// The most landmarks, and the values that they may hold once there are more than the fewest.
const MOST: usize = 1024;
const FEWEST: usize = 16;
const MOST_VALUES: usize = 1 << 24;

/// The heaps guessed between two looks at the limits.
const STEP: usize = 4096;

/// Every rare heap lies in the first landmark, and more than the last place before its end. So each
/// later value is its guess, and that is a function of the `width` values before it.
#[derive(Clone)]
pub(crate) struct History {
    pub(super) rules: Rules,
    pub(super) isa: Isa,
    pub marks: Landmarks,
}

impl History {
    /// The history of `values`, whose rare heaps end at `last_rare`.
    pub fn new(
        rules: Rules,
        (mask, last_rare): (Mask, usize),
        values: &Values,
        len: usize,
    ) -> Self {
        // An even width and spacing keep each heap's parity in its index.
        let width = (last_rare + rules.last_place() + 1).next_multiple_of(2);
        let marks = Landmarks {
            mask: mask.open_ended(values.iter().max().unwrap_or(0)).bits,
            flips: mask.flips,
            spacing: width.max(len / 64).next_power_of_two(),
            stretches: vec![values.part(0..width)],
        };
        let mut history = Self { rules, isa: Isa::best(), marks };
        history.record(values, 0, len);
        history
    }

    /// The history of `len` heaps that these landmarks describe, unless they make no sense.
    pub fn restore(rules: Rules, marks: Landmarks, len: usize) -> Option<Self> {
        let width = marks.stretches.first()?.len();
        let history = Self { rules, isa: Isa::best(), marks };
        let Landmarks { spacing, ref stretches, .. } = history.marks;
        let is_whole = |stretch: &Values| {
            stretch.len() == width && stretch.iter().all(|value| (value as usize) < VALUE_LIMIT)
        };
        let is_common = |heap| history.mask().is_common(heap, stretches[0].get(heap));
        let quiet = width.checked_sub(history.rules.last_place()).filter(|&quiet| quiet > 0)?;
        let is_sound = history.mask().suits(&history.rules)
            && width.is_multiple_of(2)
            && spacing.is_power_of_two()
            && (width..=len).contains(&spacing)
            && stretches.len() == (len - width) / spacing + 1
            && stretches.iter().all(is_whole)
            && (quiet..width).all(is_common);
        is_sound.then_some(history)
    }

    /// The number of values that decide the next guess.
    pub fn width(&self) -> usize {
        self.marks.stretches[0].len()
    }

    pub(super) fn mask(&self) -> Mask {
        Mask { bits: self.marks.mask, flips: self.marks.flips }
    }

    /// The sparse method, with every rare heap entered.
    pub(super) fn method(&self, meter: &mut Meter) -> Result<Sparse> {
        Sparse::new(&self.rules, self.mask(), &self.marks.stretches[0], meter)
    }

    /// Takes the landmarks that end within `len` heaps. Heap n is at index n - `gap` of `values`.
    pub(super) fn record(&mut self, values: &Values, gap: usize, len: usize) {
        while self.next_landmark().end <= len {
            let Range { start, end } = self.next_landmark();
            self.add_landmark(values.part(start - gap..end - gap));
        }
    }

    /// Takes the next landmark from guesses alone, and gives the heap at which it ends.
    pub fn guess_landmark(&mut self, limits: &Limits) -> Result<usize> {
        let Range { start, end } = self.next_landmark();
        let heaps = start..end;
        self.add_landmark(self.read(&[heaps], (limits, start))?);
        Ok(end)
    }

    fn next_landmark(&self) -> Range<usize> {
        let start = self.marks.stretches.len() * self.marks.spacing;
        start..start + self.width()
    }

    fn add_landmark(&mut self, stretch: Values) {
        let most = (MOST_VALUES / self.width()).clamp(FEWEST, MOST);
        let Landmarks { spacing, stretches, .. } = &mut self.marks;
        stretches.push(stretch);
        if stretches.len() > most {
            *stretches = stretches.drain(..).step_by(2).collect();
            *spacing *= 2;
        }
    }

    /// Shows `visit` the values of a range in order, as parts of buffers. Beyond the heaps that
    /// were verified they are only guesses. The progress reported stays at `done`.
    pub fn replay(
        &self,
        heaps: Range<usize>,
        (limits, done): (&Limits, usize),
        visit: &mut dyn FnMut(&Values, Range<usize>) -> Result<()>,
    ) -> Result<()> {
        let Landmarks { spacing, ref stretches, .. } = self.marks;
        let index = (heaps.start / spacing).min(stretches.len() - 1);
        let mut values = stretches[index].clone();
        let mut first = index * spacing;
        let meter = &mut heap_meter(limits, done, done);
        let mut guesser = self.method(meter)?.guesser;
        guesser.catch_up(&values, meter)?;
        loop {
            let end = first + values.len();
            if heaps.start < end {
                visit(&values, heaps.start.saturating_sub(first)..heaps.end.min(end) - first)?;
            }
            if heaps.end <= end {
                return Ok(());
            }
            let mut guesses = Vec::with_capacity(STEP);
            guesser.guess(self.isa, (heaps.end - end).min(STEP).div_ceil(BLOCK), &mut guesses);
            meter.spend(guesses.len() * guesser.cost())?;
            (values, first) = (Values::U32(guesses), end);
        }
    }

    /// The values of these ranges, one after the other.
    pub fn read(&self, ranges: &[Range<usize>], pace: (&Limits, usize)) -> Result<Values> {
        pace.0.reserve(ranges.iter().map(|range| range.len() as u64).sum())?;
        let mut values = Values::default();
        for range in ranges {
            self.replay(range.clone(), pace, &mut |buffer, part| {
                values.append(buffer, part);
                Ok(())
            })?;
        }
        Ok(values)
    }
}
