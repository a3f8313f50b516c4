//! The Grundy values of octal games, fast. `docs/internals/octal-kernel.md` says why they are exact.

mod batches;
mod dense;
mod filter;
mod gather;
mod guess;
mod history;
mod mask;
#[cfg(test)]
mod plain;
mod planes;
mod probes;
mod scan;
mod sieve;
mod sparse;
mod splits;
mod strike;
#[cfg(test)]
mod tests;
mod verify;
mod window;

use self::{dense::Dense, mask::Census, sparse::Sparse};

use super::{Sets, Values, engines::Engine, with_cells};
use crate::support::{Limits, Result, isa::Isa, meter::Meter};

pub(crate) use mask::walsh_hadamard;
pub(super) use {history::History, mask::Mask, window::Window};

/// Below this heap, looking for a mask costs more than it could save.
const FIRST_REVIEW: usize = 1024;

/// A meter whose steps are very roughly nanoseconds, and which reports `done` heaps of `total`.
fn heap_meter(limits: &Limits, done: usize, total: usize) -> Meter<'_> {
    Meter::every(1 << 20, limits).with_progress(done, total)
}

/// The moves of a game, by the number of tokens taken. Each list ascends and may be empty.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    /// Take a whole heap of k >= 1.
    pub clears: Vec<usize>,
    /// Take k >= 1 and leave one heap.
    pub removes: Vec<usize>,
    /// Take k >= 0 and leave two heaps.
    pub splits: Vec<usize>,
    /// The two heaps left must differ.
    pub unequal: bool,
}

impl Rules {
    /// The most tokens that a move takes.
    pub fn last_place(&self) -> usize {
        let lists = [&self.clears, &self.removes, &self.splits];
        *lists.iter().filter_map(|list| list.last()).max().unwrap_or(&0)
    }

    /// The smaller part of a split of `total` tokens lies in `1..parts_end(total)`.
    #[inline]
    fn parts_end(&self, total: usize) -> usize {
        total.saturating_sub(usize::from(self.unequal)) / 2 + 1
    }
}

/// A sequence of Grundy values that can be extended.
pub(crate) struct Kernel {
    rules: Rules,
    isa: Isa,
    values: Values,
    dense: Dense,
    sparse: Option<Sparse>,
    census: Census,
    /// The heap at which the method and the mask are next chosen.
    next_review: usize,
}

impl Kernel {
    pub fn new(rules: Rules) -> Self {
        Self {
            dense: Dense::new(&rules),
            rules,
            isa: Isa::best(),
            values: Values::default(),
            sparse: None,
            census: Census::default(),
            next_review: FIRST_REVIEW,
        }
    }

    fn push_dense(&mut self, run: usize, meter: &mut Meter) -> Result<()> {
        let heap = self.values.len();
        let value = with_cells!(&self.values, cells => self.dense.next(self.isa, &self.rules, cells, run, meter))?;
        if !self.values.fits(value) {
            meter.reserve(heap * if value >> 16 == 0 { 2 } else { 4 })?;
        }
        self.values.push(value);
        if let Some(sparse) = &mut self.sparse {
            sparse.record(&self.rules, heap, value);
        }
        Ok(())
    }

    /// Chooses the method and the mask for the heaps to come.
    fn review(&mut self, meter: &mut Meter) -> Result<()> {
        let len = self.values.len();
        // A mask that has met no rare heap lately needs no successor.
        let settled = self.sparse.as_ref().is_some_and(|sparse| sparse.last_rare < len / 4 * 3);
        if !settled {
            self.census.update(&self.values, meter)?;
            match self.census.useful_mask(&self.rules, &self.values) {
                None => self.sparse = None,
                Some(mask) if self.sparse.as_ref().is_some_and(|old| old.mask == mask) => {}
                Some(mask) => {
                    self.sparse = Some(Sparse::new(&self.rules, mask, &self.values, meter)?);
                }
            }
        }
        self.next_review = len + len / 8;
        Ok(())
    }
}

impl Engine for Kernel {
    /// The values verified so far.
    fn values(&self) -> &Values {
        &self.values
    }

    fn restore(&mut self, values: Values, _: Sets, limits: &Limits) -> Result<()> {
        self.values = values;
        if self.values.len() < FIRST_REVIEW {
            return Ok(());
        }
        self.review(&mut heap_meter(limits, self.values.len(), self.values.len()))
    }

    fn sparse_space(&self) -> Option<(Mask, usize)> {
        self.sparse.as_ref().map(|sparse| (sparse.mask, sparse.last_rare))
    }

    fn extend(&mut self, len: usize, limits: &Limits) -> Result<()> {
        let mut meter = heap_meter(limits, self.values.len(), len);
        let missing = len.saturating_sub(self.values.len());
        meter.reserve(missing.saturating_mul(self.values.cell_bytes()))?;
        while self.values.len() < len {
            meter.set_heaps_done(self.values.len());
            meter.spend(64)?;
            if self.values.len() >= self.next_review {
                self.review(&mut meter)?;
            }
            match &mut self.sparse {
                Some(sparse) if sparse.can_guess(self.values.len()) => {
                    let end = len.min(self.next_review);
                    sparse.advance(self.isa, &self.rules, &mut self.values, end, &mut meter)?;
                }
                Some(_) => self.push_dense(1, &mut meter)?,
                None => self.push_dense(len - self.values.len(), &mut meter)?,
            }
        }
        Ok(())
    }

    fn cost(&self, len: f64) -> f64 {
        let places = self.rules.splits.len() as f64;
        let nanoseconds = match &self.sparse {
            Some(sparse) => {
                20.0 + (sparse.rare_heaps * self.values.cell_bytes()) as f64 * places / 4.0
            }
            None => 20.0 + self.rules.removes.len() as f64 + len * places.min(1.0) / 25.0,
        };
        len * nanoseconds * 1e-9
    }
}
