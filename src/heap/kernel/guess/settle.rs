//! The guesses within one block, where each heap depends on those just before it.

use super::{BLOCK, Guesser, RUN, window};
use crate::heap::kernel::gather::{Words, unite};

impl Guesser {
    /// Guesses the heaps of a block in turn, each passing its options on to the later ones.
    #[inline(always)]
    pub(super) fn settle<const LAG: usize>(&mut self, width: usize, guesses: &mut Vec<u32>) {
        let at = self.end - self.base;
        let mut ranks = [0; BLOCK];
        for first in (0..BLOCK).step_by(RUN) {
            self.settle_run::<LAG>(width, first, &mut ranks);
            self.pass_on(width, first, window(&ranks, first));
        }
        for (plane, words) in (0..).zip(&mut self.planes) {
            for (word, rank) in words[at..][..BLOCK].iter_mut().zip(&ranks) {
                *word = u32::from(rank / 32 == plane) << (rank % 32);
            }
        }
        self.mask.turn_into_values(self.end, &mut ranks);
        guesses.extend_from_slice(&ranks);
        self.end += BLOCK;
    }

    /// Guesses the `RUN` heaps from `first` in the block. Each guess waits for the one `LAG` before
    /// it, so that chain is kept to a count of bits, a load and an AND.
    #[inline(always)]
    fn settle_run<const LAG: usize>(
        &mut self,
        width: usize,
        first: usize,
        ranks: &mut [u32; BLOCK],
    ) {
        let options = &self.options[..width];
        // `array::from_fn` might not be inlined, and would then lack the vector instructions.
        let mut free = [0; RUN];
        for (i, free) in free.iter_mut().enumerate() {
            *free = free_ranks(options.iter().map(|words| words.0[first + i]));
        }
        // A macro, since the compiler keeps `free` in registers only if the loop is unrolled.
        macro_rules! steps {
            ($($i:literal)*) => {$(
                let mut rank = free[$i].trailing_zeros() as usize;
                if free[$i] == 0 {
                    rank = self.high_rank(&ranks[..first + $i]);
                }
                ranks[first + $i] = rank as u32;
                let leaves = &self.leaves[rank];
                for later in ($i + LAG).min(RUN)..RUN {
                    free[later] &= leaves[later - $i];
                }
            )*};
        }
        steps!(0 1 2 3 4 5 6 7);
    }

    /// Adds the options that the run from `first` gives to the later heaps of the block.
    #[inline(always)]
    fn pass_on(&mut self, width: usize, first: usize, ranks: &[u32; RUN]) {
        for (plane, options) in self.options[..width].iter_mut().enumerate() {
            let mut near = [&self.near[0]; RUN];
            for (near, &rank) in near.iter_mut().zip(ranks) {
                *near = &self.near[rank as usize * width + plane];
            }
            let later = options.0[first + RUN..].as_chunks_mut::<RUN>().0;
            for (run, options) in (1..BLOCK / RUN).zip(later) {
                let mut words = *options;
                for (i, near) in near.iter().enumerate() {
                    unite(&mut words, window(*near, BLOCK + RUN * run - i));
                }
                *options = words;
            }
        }
    }

    /// The guess that follows `ranks` in the block, when the first two planes hold no free rank.
    #[inline(never)]
    fn high_rank(&mut self, ranks: &[u32]) -> usize {
        let heap = ranks.len();
        let width = self.options.len();
        for plane in 2..width {
            let mut word = self.options[plane].0[heap];
            for (lag, &rank) in (1..=heap % RUN).zip(ranks.iter().rev()) {
                word |= self.near[rank as usize * width + plane][BLOCK + lag];
            }
            if word != u32::MAX {
                return 32 * plane + word.trailing_ones() as usize;
            }
        }
        self.rank_beyond(ranks)
    }

    /// The guess that follows `ranks` in the block, when every rank of `options` is an option.
    #[cold]
    fn rank_beyond(&mut self, ranks: &[u32]) -> usize {
        let at = self.end - self.base;
        for (i, &rank) in ranks.iter().enumerate() {
            self.planes[rank as usize / 32][at + i] = 1 << (rank % 32);
        }
        self.strain += 1;
        let mut plane = self.options.len();
        loop {
            let mut options = [Words([0])];
            self.moves.gather(&self.planes, at + ranks.len(), plane, &mut options);
            let [Words([word])] = options;
            if word != u32::MAX {
                let rank = 32 * plane + word.trailing_ones() as usize;
                self.add_planes(rank);
                self.tabulate();
                return rank;
            }
            plane += 1;
        }
    }
}

/// The ranks that the first two of these words of a bit set, or the only one, leave out.
#[inline(always)]
pub(super) fn free_ranks(mut words: impl Iterator<Item = u32>) -> u64 {
    let mut next = || u64::from(!words.next().unwrap_or(u32::MAX));
    next() | next() << 32
}
