//! The values of all the splits of a total.
//!
//! After the first splits, nearly every one repeats a value already reached. Byte shuffles look up
//! a vector of splits in the bit set of missing values, and only the few that hit are marked.

use std::ops::Range;

use super::{
    filter::Filter,
    scan::mark_splits,
    splits::{MARKS_PER_VALUE, Splits},
};
use crate::{heap::values::Cell, support::isa::Isa};

/// The values that one pass looks for.
pub(super) const PAGE: usize = 1024;

/// The two bytes of a value hold 32 pages.
pub(super) const VALUE_LIMIT: usize = 32 * PAGE;

/// The most splits between two updates of the bit set. Their bytes fit the nearest cache.
const ROUND: usize = 4096;

/// Room for the hits of a round.
type List = [u16; ROUND + 4];

/// Each value as two bytes, both of which commute with XOR: which byte of a page's bit set it is
/// in, and its bit in that byte plus 8 times its page.
#[derive(Default)]
pub(super) struct Sieve {
    forward: [Vec<u8>; 2],
    /// The same with heap 0 last, so that both parts of the splits are read in one direction.
    backward: [Vec<u8>; 2],
}

impl Sieve {
    /// Takes in the new values, which are below `VALUE_LIMIT`.
    pub fn update<T: Cell>(&mut self, cells: &[T]) {
        for (k, (forward, backward)) in self.forward.iter_mut().zip(&mut self.backward).enumerate()
        {
            if backward.len() < cells.len() {
                backward.splice(..0, std::iter::repeat_n(0, cells.len()));
            }
            let known = forward.len();
            let end = backward.len();
            for (cell, slot) in cells[known..].iter().zip(backward[..end - known].iter_mut().rev())
            {
                let value = cell.get();
                *slot = [(value >> 3) & 127, (value & 7) | (value >> 10 << 3)][k] as u8;
                forward.push(*slot);
            }
        }
    }

    /// Covers the splits of ascending totals, except those whose larger part has no value yet.
    #[inline(always)]
    pub fn cover<T: Cell>(&self, isa: Isa, cells: &[T], team: &mut [Splits]) {
        let Some(last) = team.last() else { return };
        let known = (last.total + 1).saturating_sub(cells.len()).max(1);
        let end = last.end;
        let mut list = [0; _];
        // Rounds start short, since a value that is found hits again until its round ends.
        let mut start = known;
        let mut len = MARKS_PER_VALUE * last.ceiling;
        while start < end {
            for splits in team.iter_mut().filter(|splits| start < splits.end) {
                let parts = start..splits.end.min(start + len);
                if start == known {
                    mark_splits(cells, splits.total, parts, &mut splits.reached);
                } else {
                    self.mark(isa, cells, splits, parts, &mut list);
                }
            }
            start += len;
            len = ((start - known) / 4).next_multiple_of(64).min(ROUND);
        }
        for splits in team {
            splits.end = splits.end.min(known);
        }
    }

    /// Covers the splits whose smaller parts are `parts`, at most `ROUND` of them.
    #[inline(always)]
    fn mark<T: Cell>(
        &self,
        isa: Isa,
        cells: &[T],
        splits: &mut Splits,
        parts: Range<usize>,
        list: &mut List,
    ) {
        let total = splits.total;
        let ceiling = splits.ceiling;
        let reached = &mut splits.reached[..];
        let Some(filter) = Filter::new(isa) else {
            return mark_splits(cells, total, parts, reached);
        };
        let start = parts.start;
        let len = parts.len() / 64 * 64;
        mark_splits(cells, total, start + len..parts.end, reached);
        if len == 0 {
            return;
        }
        let from = self.backward[0].len() - 1 - (total - start);
        let small = [&self.forward[0][start..], &self.forward[1][start..]];
        let large = [&self.backward[0][from..], &self.backward[1][from..]];
        for page in 0..ceiling.div_ceil(PAGE) {
            let flags = &reached[page * PAGE..ceiling.min((page + 1) * PAGE)];
            let mut hits = [0; ROUND / 64];
            filter.run(flags, page as u8, small, large, &mut hits[..len / 64]);

            for &hit in list_bits(&hits, list) {
                let part = start + usize::from(hit);
                reached[(cells[part] ^ cells[total - part]).get() as usize] = 1;
            }
        }
    }
}

/// The positions of the bits that are set.
#[inline(always)]
fn list_bits<'a>(words: &[u64; 64], list: &'a mut List) -> &'a [u16] {
    let mut occupied = 0u64;
    for (i, &word) in words.iter().enumerate() {
        occupied |= u64::from(word != 0) << i;
    }
    let mut len = 0;
    while occupied != 0 {
        let i = occupied.trailing_zeros();
        occupied &= occupied - 1;
        let mut word = words[i as usize];
        let end = len + word.count_ones() as usize;
        // Four at a time, the excess overwritten later: an exact loop would mispredict each word.
        while word != 0 {
            for slot in &mut list[len..len + 4] {
                *slot = (64 * i + word.trailing_zeros()) as u16;
                word &= word.wrapping_sub(1);
            }
            len += 4;
        }
        len = end;
    }
    &list[..len]
}
