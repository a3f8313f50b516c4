//! Tries bundles of moves on a block of heaps, until few are left without an option.
#![allow(unsafe_code)]

use super::{
    guess::window,
    planes::{Heaps, WORDS},
};
use crate::support::isa::Isa;
#[cfg(target_arch = "x86_64")]
use crate::support::isa::Level;

pub(super) const BUNDLE: usize = 8;

/// The bytes that hold a block's bits, wherever in the first byte they start.
const SPAN: usize = 8 * WORDS + 1;

/// So few heaps are cheaper to scan than to probe.
const STRAGGLERS: u32 = 3;

/// Moves whose bits lie equally far into a byte, so that one shift serves them all.
#[derive(Clone, Copy)]
pub(super) struct Bundle {
    offsets: [u32; BUNDLE],
    /// No offset is above this.
    furthest: u32,
    shift: u32,
}

impl Bundle {
    /// A bundle that repeats one move.
    pub fn new(offset: u32, shift: u32) -> Self {
        Self { offsets: [offset; BUNDLE], furthest: offset, shift }
    }

    pub fn set(&mut self, index: usize, offset: u32) {
        self.offsets[index] = offset;
        self.furthest = self.furthest.max(offset);
    }

    /// For each move, the bytes that say which heaps it serves.
    #[inline(always)]
    fn spans<'a>(&self, planes: &'a [u8]) -> impl Iterator<Item = &'a [u8; SPAN]> {
        assert!(self.furthest as usize + SPAN <= planes.len());
        self.offsets.into_iter().map(|offset| {
            // SAFETY: the assertion covers every offset. A check of each would double the time.
            unsafe { &*planes.as_ptr().add(offset as usize).cast() }
        })
    }
}

/// Removes from `wanting` heaps that a move serves. False if the bundles leave more than a few.
#[inline(always)]
pub(super) fn strike(isa: Isa, planes: &[u8], bundles: &[Bundle], wanting: &mut Heaps) -> bool {
    match isa.level() {
        // SAFETY: the `Isa` was detected to have these instructions.
        #[cfg(target_arch = "x86_64")]
        Level::Avx2 => unsafe { x86::avx2(planes, bundles, wanting) },
        _ => portable(planes, bundles, wanting),
    }
}

#[inline(always)]
fn portable(planes: &[u8], bundles: &[Bundle], wanting: &mut Heaps) -> bool {
    for bundle in bundles {
        let mut low = [0; WORDS];
        let mut high = [0; WORDS];
        for bytes in bundle.spans(planes) {
            for i in 0..WORDS {
                low[i] |= u64::from_le_bytes(*window(bytes, 8 * i));
                high[i] |= u64::from_le_bytes(*window(bytes, 8 * i + 1));
            }
        }
        for i in 0..WORDS {
            wanting[i] &= !((low[i] >> bundle.shift) | (high[i] << (8 - bundle.shift)));
        }
        if wanting.iter().fold(0, |all, word| all | word).count_ones() <= STRAGGLERS {
            return true;
        }
    }
    false
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::{arch::x86_64::*, mem::transmute};

    use super::{Bundle, Heaps, SPAN, STRAGGLERS, window};

    /// It loads each byte once, and carries bits across the lanes, which no compiler finds.
    #[target_feature(enable = "avx2,popcnt")]
    pub fn avx2(planes: &[u8], bundles: &[Bundle], wanting: &mut Heaps) -> bool {
        // SAFETY: the array has the size of the vector, and the load needs no alignment.
        let load = |bytes: &[u8; 32]| unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) };
        let zero = _mm256_setzero_si256();
        // SAFETY: both types are 512 bits of any pattern.
        let mut open: [__m256i; 2] = unsafe { transmute(*wanting) };
        let mut few = false;
        for bundle in bundles {
            let mut served = [zero; 3];
            let mut last = 0;
            for bytes in bundle.spans(planes) {
                served[0] = _mm256_or_si256(served[0], load(window(bytes, 0)));
                served[1] = _mm256_or_si256(served[1], load(window(bytes, 32)));
                last |= bytes[SPAN - 1];
            }
            served[2] = _mm256_castsi128_si256(_mm_cvtsi32_si128(last.into()));
            let down = _mm256_set1_epi64x(bundle.shift.into());
            let up = _mm256_sub_epi64(_mm256_set1_epi64x(64), down);
            for (i, open) in open.iter_mut().enumerate() {
                let middle = _mm256_permute2x128_si256::<0x21>(served[i], served[i + 1]);
                let next = _mm256_alignr_epi8::<8>(middle, served[i]);
                let bits = [_mm256_srlv_epi64(served[i], down), _mm256_sllv_epi64(next, up)];
                *open = _mm256_andnot_si256(_mm256_or_si256(bits[0], bits[1]), *open);
            }
            let empty_bytes = _mm256_cmpeq_epi8(_mm256_or_si256(open[0], open[1]), zero);
            few = _mm256_movemask_epi8(empty_bytes).count_zeros() <= STRAGGLERS;
            if few {
                break;
            }
        }
        // SAFETY: as above.
        *wanting = unsafe { transmute::<[__m256i; 2], Heaps>(open) };
        few
    }
}
