//! Guesses: for each heap, the least common value that is not an option.
//!
//! Sets of common values are bit sets of ranks, cut into 32-bit words. Word p of consecutive heaps
//! lies together in plane p, so one vector OR applies a move to many heaps.

mod settle;

use super::{
    Rules,
    gather::{Joined, Moves, Words},
    mask::Mask,
};
use crate::{
    heap::values::{Cell, Values, with_cells},
    support::{Result, isa::Isa, meter::Meter},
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
    shortest_lag: usize,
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
            shortest_lag: usize::MAX,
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
        for place in &rules.splits {
            self.add_move(heap + place, value);
        }
        self.joined.splits.add(heap, self.mask.rank(value) as usize);
    }

    /// Adds the move from every heap n to the value G(n - lag) XOR `value`.
    fn add_move(&mut self, lag: usize, value: u32) {
        self.moves.add(lag, self.mask.rank(value) as usize);
        self.lag_count += 1;
        self.shortest_lag = self.shortest_lag.min(lag);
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
            match self.shortest_lag {
                ..2 => self.settle_with::<1>(isa, guesses),
                2..4 => self.settle_with::<2>(isa, guesses),
                4.. => self.settle_with::<4>(isa, guesses),
            }
        }
    }

    /// No move leads to a common value from fewer than `LAG` heaps back.
    fn settle_with<const LAG: usize>(&mut self, isa: Isa, guesses: &mut Vec<u32>) {
        isa.run(
            #[inline(always)]
            || match self.options.len() {
                // A constant lets the compiler drop the loops over planes.
                1 => self.settle::<LAG>(1, guesses),
                2 => self.settle::<LAG>(2, guesses),
                width => self.settle::<LAG>(width, guesses),
            },
        );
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
            std::array::from_fn(|lag| settle::free_ranks(near.iter().map(|near| near[BLOCK + lag])))
        });
        self.leaves = leaves.collect();
    }
}

/// The `N` items from `start`.
#[inline(always)]
pub(super) fn window<T, const N: usize>(items: &[T], start: usize) -> &[T; N] {
    items[start..].first_chunk().expect("the window lies inside the slice")
}
