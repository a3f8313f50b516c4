//! Guesses: for each heap, the least common value that is not an option.
//!
//! Sets of common values are bit sets of ranks, cut into 32-bit words. Word p of consecutive heaps
//! lies together in plane p, so one vector OR applies a move to many heaps.

use super::{
    Rules,
    gather::{Joined, Moves, Words, unite},
    isa::Isa,
    mask::Mask,
    meter::Meter,
};
use crate::{
    heap::values::{Cell, Values, with_cells},
    support::Result,
};

/// The heaps guessed together.
pub(super) const BLOCK: usize = 64;

/// The words in the widest vector.
const LANES: usize = 16;

/// The heaps of a block that pass their options on to each other in scalar registers.
const RUN: usize = 8;

/// It is aligned so that no cache line is shared with the verifier, which has another core.
#[repr(align(128))]
pub(super) struct Guesser {
    mask: Mask,
    moves: Moves,
    /// The same moves, in a form that is faster for whole blocks if there are several places.
    joined: Joined,
    lag_count: usize,
    longest_lag: usize,
    /// For heaps `base..end`, the set that holds only the heap's value, or nothing if it is rare.
    /// Every plane has the same length, and is zero from `end`.
    planes: Vec<Vec<u32>>,
    base: usize,
    end: usize,
    /// The options of the block in hand, for the planes that most guesses fall in.
    options: Vec<Words<BLOCK>>,
    /// For each rank and each plane of `options`: `BLOCK` zeros, then the options that a heap of
    /// that rank gives to the heaps 0, 1, 2... after it.
    near: Vec<[u32; 2 * BLOCK]>,
    /// For each rank: which of the ranks below 64 it leaves free to the heaps 0, 1, 2... after it.
    leaves: Vec<[u64; RUN]>,
    /// Grows when guesses fall beyond `options`, and shrinks when they do not.
    strain: usize,
}

impl Guesser {
    pub fn new(rules: &Rules, mask: Mask) -> Self {
        let mut guesser = Self {
            mask,
            moves: Moves::default(),
            joined: Joined::new(&rules.splits),
            lag_count: 0,
            longest_lag: 0,
            planes: vec![Vec::new()],
            base: 0,
            end: 0,
            options: vec![Words([0; BLOCK])],
            near: Vec::new(),
            leaves: Vec::new(),
            strain: 0,
        };
        // A removal that changes the flip turns a common value into a rare one.
        for &place in rules.removes.iter().filter(|&&k| mask.flips[k % 2] == mask.flips[0]) {
            guesser.add_move(place, 0);
            guesser.joined.removals.add(place, 0);
        }
        guesser
    }

    /// Adds the splits that have this rare heap as a part.
    pub fn add_rare(&mut self, rules: &Rules, heap: usize, value: u32) {
        rules.splits.iter().for_each(|place| self.add_move(heap + place, value));
        self.joined.splits.add(heap, self.mask.rank(value) as usize);
    }

    /// Adds the move from every heap n to the value G(n - lag) XOR `value`.
    fn add_move(&mut self, lag: usize, value: u32) {
        self.moves.add(lag, self.mask.rank(value) as usize);
        self.lag_count += 1;
        self.longest_lag = self.longest_lag.max(lag);
        if lag < BLOCK {
            self.near.clear();
        }
    }

    /// Roughly the nanoseconds that a guess takes.
    pub fn cost(&self) -> usize {
        16 + self.lag_count * self.planes.len() / (LANES * self.places())
    }

    fn places(&self) -> usize {
        self.joined.places.len().max(1)
    }

    /// Forgets the guesses from `heap` on.
    pub fn rewind(&mut self, heap: usize) {
        self.end = self.end.min(heap);
        self.base = self.base.min(self.end);
        self.joined.rewind(self.end - self.base);
        for plane in &mut self.planes {
            plane.truncate(self.end - self.base);
        }
    }

    /// Reads the values that the next guess looks back on, unless it has them.
    pub fn catch_up(&mut self, values: &Values, meter: &mut Meter) -> Result<()> {
        let oldest = values.len() - self.longest_lag;
        if self.end < oldest || self.base + self.longest_lag > self.end.max(values.len()) {
            self.rewind(0);
            (self.base, self.end) = (oldest, oldest);
        }
        meter.reserve(values.len().saturating_sub(self.end) * 4 * self.planes.len())?;
        while self.end < values.len() {
            let heaps = self.end..values.len().min(self.end + 4096);
            meter.spend(heaps.len() * (4 + self.planes.len()))?;
            self.resize_planes(heaps.end - self.base);
            for heap in heaps.clone() {
                let value = with_cells!(values, cells => cells[heap].get());
                if self.mask.is_common(heap, value) {
                    let rank = self.mask.rank(value) as usize;
                    self.add_planes(rank);
                    self.planes[rank / 32][heap - self.base] = 1 << (rank % 32);
                }
            }
            self.end = heaps.end;
        }
        Ok(())
    }

    /// Appends guesses for the next `blocks` blocks.
    pub fn guess(&mut self, isa: Isa, blocks: usize, guesses: &mut Vec<u32>) {
        for _ in 0..blocks {
            self.prepare();
            let at = self.end - self.base;
            isa.run(
                #[inline(always)]
                || {
                    self.options.fill(Words([0; BLOCK]));
                    if self.places() > 1 {
                        self.joined.update(&self.planes, at);
                        self.joined.gather(&self.planes, at, &mut self.options);
                    } else {
                        self.moves.gather(&self.planes, at, 0, &mut self.options);
                    }
                },
            );
            isa.run(
                #[inline(always)]
                || match self.options.len() {
                    // A constant lets the compiler drop the loops over planes.
                    1 => self.settle(1, guesses),
                    2 => self.settle(2, guesses),
                    width => self.settle(width, guesses),
                },
            );
        }
    }

    /// Makes room for a block, and widens `options` if too many guesses have missed it.
    fn prepare(&mut self) {
        if self.end - self.base > 3 * self.longest_lag + 4096 {
            let stale = self.end - self.base - self.longest_lag;
            for plane in &mut self.planes {
                plane.drain(..stale);
            }
            self.joined.drain(stale);
            self.base += stale;
        }
        let needed = self.end - self.base + BLOCK;
        if self.planes[0].len() < needed {
            self.resize_planes(needed + 7 * BLOCK);
        }
        self.strain = self.strain.saturating_sub(3usize.div_ceil(self.places()));
        if self.strain > 2 * BLOCK {
            self.strain = 0;
            self.options.push(Words([0; BLOCK]));
            self.near.clear();
        }
        self.add_planes(32 * self.options.len() - 1);
        self.tabulate();
    }

    fn resize_planes(&mut self, len: usize) {
        for plane in &mut self.planes {
            plane.resize(len, 0);
        }
    }

    fn add_planes(&mut self, rank: usize) {
        while self.planes.len() <= rank / 32 {
            self.planes.push(vec![0; self.planes[0].len()]);
        }
    }

    /// Extends `near` to every rank that has a plane.
    fn tabulate(&mut self) {
        let ranks = 32 * self.planes.len();
        let width = self.options.len();
        if self.near.len() == ranks * width {
            return;
        }
        self.near.resize(ranks * width, [0; 2 * BLOCK]);
        for group in self.moves.groups() {
            for &lag in group.lags.iter().filter(|&&lag| lag < BLOCK) {
                for rank in (0..ranks).filter(|rank| rank ^ group.rank < 32 * width) {
                    let option = rank ^ group.rank;
                    self.near[rank * width + option / 32][BLOCK + lag] |= 1 << (option % 32);
                }
            }
        }
        let leaves = self.near.chunks(width).map(|near| {
            std::array::from_fn(|lag| free_ranks(near.iter().map(|near| near[BLOCK + lag])))
        });
        self.leaves = leaves.collect();
    }

    /// Guesses the heaps of a block in turn, each passing its options on to the later ones.
    #[inline(always)]
    fn settle(&mut self, width: usize, guesses: &mut Vec<u32>) {
        let at = self.end - self.base;
        let mut ranks = [0; BLOCK];
        for first in (0..BLOCK).step_by(RUN) {
            self.settle_run(width, first, &mut ranks);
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

    /// Guesses the `RUN` heaps from `first` in the block. Each guess waits for the one before, so
    /// that chain is kept to a count of bits, a load and an AND.
    #[inline(always)]
    fn settle_run(&mut self, width: usize, first: usize, ranks: &mut [u32; BLOCK]) {
        let options = &self.options[..width];
        let mut free: [u64; RUN] =
            std::array::from_fn(|i| free_ranks(options.iter().map(|words| words.0[first + i])));
        // A macro, since the compiler keeps `free` in registers only if the loop is unrolled.
        macro_rules! steps {
            ($($i:literal)*) => {$(
                let mut rank = free[$i].trailing_zeros() as usize;
                if free[$i] == 0 {
                    rank = self.high_rank(&ranks[..first + $i]);
                }
                ranks[first + $i] = rank as u32;
                for (free, left) in free[$i..].iter_mut().zip(&self.leaves[rank]) {
                    *free &= left;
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
fn free_ranks(mut words: impl Iterator<Item = u32>) -> u64 {
    let mut next = || u64::from(!words.next().unwrap_or(u32::MAX));
    next() | next() << 32
}

/// The `N` items from `start`.
#[inline(always)]
pub(super) fn window<T, const N: usize>(items: &[T], start: usize) -> &[T; N] {
    items[start..].first_chunk().expect("the window lies inside the slice")
}
