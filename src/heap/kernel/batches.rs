//! Cuts the guesses into batches of a size that suits the verifier.

use std::{iter, ops::Range};

use super::{
    guess::{self, Guesser},
    mask::VALUE_LIMIT,
    planes,
};
use crate::{
    heap::{Cell, Values},
    support::isa::Isa,
};

/// The work in the largest batch, in the meter's units. Its guesses should stay in the cache.
const BATCH_WORK: usize = 1 << 18;

pub(super) struct Batch {
    /// The number of heaps.
    pub len: usize,
    /// Their guesses, up to the first that is too large. A guess must not widen the values.
    pub guesses: Values,
}

/// The guesses for these heaps and up to a block more. About `likely` are expected to hold, and the
/// batches grow as more do, so that a doubt wastes little.
pub(super) fn batches(
    isa: Isa,
    guesser: &mut Guesser,
    mut heaps: Range<usize>,
    mut likely: usize,
    cell_bytes: usize,
) -> impl Iterator<Item = Batch> + Send {
    let largest = (BATCH_WORK / guesser.cost()).max(planes::BLOCK);
    let mut guesses = Vec::new();
    iter::from_fn(move || {
        if heaps.is_empty() {
            return None;
        }
        let size = (likely / 2).max(likely.min(planes::BLOCK)).clamp(guess::BLOCK, largest);
        let mut end = heaps.end.min(heaps.start + size);
        // Part of a block costs the verifier nearly as much as all of it.
        if end < heaps.end && heaps.start / planes::BLOCK < end / planes::BLOCK {
            end -= end % planes::BLOCK;
        }
        let missing = (end - heaps.start).saturating_sub(guesses.len());
        guesser.guess(isa, missing.div_ceil(guess::BLOCK), &mut guesses);
        let len = if end < heaps.end { end - heaps.start } else { guesses.len() };
        let narrowed = isa.run(
            #[inline(always)]
            || match cell_bytes {
                1 => Values::U8(narrow(&guesses[..len])),
                _ => Values::U16(narrow(&guesses[..len])),
            },
        );
        guesses.drain(..len);
        likely += len;
        heaps.start = end;
        Some(Batch { len, guesses: narrowed })
    })
}

#[inline(always)]
fn narrow<T: Cell>(guesses: &[u32]) -> Vec<T> {
    let max = T::MAX.min(VALUE_LIMIT as u32 - 1);
    let mut fit = guesses.len();
    if guesses.iter().fold(0, |bits, guess| bits | guess) > max {
        fit = guesses.iter().take_while(|&&guess| guess <= max).count();
    }
    let mut cells = vec![T::new(0); fit];
    for (cell, &guess) in cells.iter_mut().zip(guesses) {
        *cell = T::new(guess);
    }
    cells
}
