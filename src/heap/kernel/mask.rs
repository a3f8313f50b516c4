//! Masks, which divide values into common and rare, and the choice of one.

use super::Rules;
use crate::{
    heap::values::{Cell, Values, with_cells},
    support::{Result, meter::Meter},
};

/// The sparse method's tables grow with the square of the values, so it stops here.
pub(super) const VALUE_LIMIT: usize = 1 << 12;

/// With more rare heaps times values than this, the guesser's planes outgrow the cache.
const CACHED_WORK: usize = 1 << 22;

/// A value is common at a heap if the bits it shares with `bits`, and the heap's flip, are odd in
/// number. Then the value of a split is common just when exactly one of its parts is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mask {
    /// Never 0.
    pub bits: u32,
    /// For even and for odd heaps: both 0, or else the parity of the heap plus a splitting place.
    pub flips: [u32; 2],
}

impl Mask {
    /// Whether the values of this game's splits are common just when exactly one part is.
    pub fn suits(self, rules: &Rules) -> bool {
        let flips_at = |&place: &usize| [place as u32 % 2, 1 - place as u32 % 2];
        (1..VALUE_LIMIT).contains(&(self.bits as usize))
            && !rules.splits.is_empty()
            && (self.flips == [0, 0] || rules.splits.iter().all(|k| self.flips == flips_at(k)))
    }

    /// The same for the values up to `largest`, but with every higher bit. The first value to have
    /// a new bit is that bit alone, and is then common. With flips, that depends on its heap.
    pub fn open_ended(self, largest: u32) -> Self {
        let unused = (VALUE_LIMIT as u32).saturating_sub((largest + 1).next_power_of_two());
        if self.flips == [0, 0] { Self { bits: self.bits | unused, ..self } } else { self }
    }

    #[inline(always)]
    pub fn is_common(self, heap: usize, value: u32) -> bool {
        // A select, unlike an index, can be vectorised.
        let flip = if heap & 1 == 0 { self.flips[0] } else { self.flips[1] };
        ((value & self.bits).count_ones() ^ flip) & 1 == 1
    }

    /// The rank of a common value among those common at its heap.
    ///
    /// It drops the lowest bit of the mask, which the higher bits determine. So it keeps the order
    /// of common values, and it commutes with XOR.
    #[inline(always)]
    pub fn rank(self, value: u32) -> u32 {
        let below = self.below();
        (value & below) | ((value >> 1) & !below)
    }

    /// Replaces the ranks of the heaps from `first` by the common values that have them.
    #[inline(always)]
    pub fn turn_into_values<const N: usize>(self, first: usize, ranks: &mut [u32; N]) {
        let below = self.below();
        let flips = [self.flips[first % 2], self.flips[1 - first % 2]];
        for pair in ranks.as_chunks_mut::<2>().0 {
            for (rank, flip) in pair.iter_mut().zip(flips) {
                let value = (*rank & below) | ((*rank & !below) << 1);
                // Folding finds the parity faster than AVX2 counts bits. A mask has at most 16.
                let folded = [8, 4, 2, 1].iter().fold(value & self.bits, |x, by| x ^ (x >> by));
                *rank = value | ((!(folded ^ flip) & 1) << self.bits.trailing_zeros());
            }
        }
    }

    #[inline(always)]
    fn below(self) -> u32 {
        (1 << self.bits.trailing_zeros()) - 1
    }
}

/// How often each value has occurred.
#[derive(Default)]
pub(super) struct Census {
    /// Indexed by twice the value plus the parity of the heap. The last value stands for all
    /// those from `VALUE_LIMIT`.
    counts: Vec<i64>,
    heaps: usize,
}

impl Census {
    pub fn update(&mut self, values: &Values, meter: &mut Meter) -> Result<()> {
        with_cells!(values, cells => for cell in &cells[self.heaps..] {
            meter.spend(2)?;
            let index = 2 * VALUE_LIMIT.min(cell.get() as usize) + self.heaps % 2;
            if index >= self.counts.len() {
                self.counts.resize((index + 1).next_power_of_two(), 0);
            }
            self.counts[index] += 1;
            self.heaps += 1;
        });
        Ok(())
    }

    /// The mask with the fewest rare heaps, if it would beat the dense method.
    pub fn useful_mask(&self, rules: &Rules, values: &Values) -> Option<Mask> {
        let len = values.len();
        let bound = self.counts.len() / 2;
        if bound > VALUE_LIMIT {
            return None;
        }
        // With no splits there is nothing to save.
        let first = *rules.splits.first()?;
        let mut scores = self.counts.clone();
        walsh_hadamard(&mut scores);
        // Each score is now the rare heaps less the common ones.
        let one_parity = rules.splits.iter().all(|place| place % 2 == first % 2);
        let (flips, sign) = if first % 2 == 0 { ([0, 1], 1) } else { ([1, 0], -1) };
        let plain = (1..bound).map(|bits| (scores[2 * bits], bits, [0, 0]));
        let flipped = (1..bound).map(|bits| (sign * scores[2 * bits + 1], bits, flips));
        let (score, bits, flips) = plain.chain(flipped.filter(|_| one_parity)).min()?;
        let mask = Mask { bits: bits as u32, flips };

        let rare = (len as i64 + score) as usize / 2;
        let sample = (len / 8).min(1 << 14);
        let lately = (len - sample..len).filter(|&heap| !mask.is_common(heap, values.get(heap)));
        // Rough nanoseconds a heap. A wrong guess wastes the work of about a hundred heaps.
        let bits_a_nanosecond = if rare * bound <= CACHED_WORK { 1200 } else { 250 };
        let moves = rare * rules.splits.len() + rules.removes.len();
        let guess = 20 + moves * bound.max(64) / bits_a_nanosecond;
        let sparse = guess.saturating_mul(sample + 100 * lately.count()) / sample;
        let dense = 4 * bound + len / 64 * (1 + bound / 512);
        (sparse < dense).then_some(mask)
    }
}

pub(crate) fn walsh_hadamard(scores: &mut [i64]) {
    for half in (0..scores.len().ilog2()).map(|bit| 1 << bit) {
        for pair in scores.chunks_exact_mut(2 * half) {
            let (low, high) = pair.split_at_mut(half);
            for (low, high) in low.iter_mut().zip(high) {
                (*low, *high) = (*low + *high, *low - *high);
            }
        }
    }
}
