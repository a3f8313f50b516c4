//! The sieve's table look-up, which no compiler derives from plain loops.
#![allow(unsafe_code)]
#![cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]

use crate::support::isa::{Isa, Level};

type Run = unsafe fn(&[u8], u8, [&[u8]; 2], [&[u8]; 2], &mut [u64]);

/// A look-up that this processor can run.
#[derive(Clone, Copy)]
pub(super) struct Filter(Run);

impl Filter {
    #[inline(always)]
    pub fn new(isa: Isa) -> Option<Self> {
        match isa.level() {
            Level::Portable => None,
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => Some(Self(x86::avx2)),
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => Some(Self(x86::avx512)),
        }
    }

    /// Sets a bit of `hits` for each split whose value is on this page and has the flag 0.
    /// `flags` is one page or less, in whole multiples of 128.
    #[inline(always)]
    pub fn run(
        self,
        flags: &[u8],
        page: u8,
        small: [&[u8]; 2],
        large: [&[u8]; 2],
        hits: &mut [u64],
    ) {
        // SAFETY: `new` chose a function whose features the `Isa` was detected to have.
        unsafe { self.0(flags, page, small, large, hits) }
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    /// Byte i of it is 1 << i.
    const BITS: i64 = 0x8040_2010_0804_0201_u64 as i64;

    /// A saturating add of this leaves 0 to 7 as shuffle indices, and makes the rest select zero.
    const OFF_PAGE: i8 = 0x78;

    #[inline(always)]
    fn vectors<const N: usize>([a, b]: [&[u8]; 2], len: usize) -> [&[[u8; N]]; 2] {
        [&a.as_chunks().0[..len], &b.as_chunks().0[..len]]
    }

    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi")]
    pub fn avx512(flags: &[u8], page: u8, small: [&[u8]; 2], large: [&[u8]; 2], hits: &mut [u64]) {
        // SAFETY: the array has the size of the vector, and the load needs no alignment.
        let load = |bytes: &[u8; 64]| unsafe { _mm512_loadu_si512(bytes.as_ptr().cast()) };
        let mut missing = [[0; 8]; 16];
        for (word, flags) in missing.iter_mut().zip(flags.as_chunks().0) {
            *word = _mm512_testn_epi8_mask(load(flags), load(flags)).to_le_bytes();
        }
        let tables = missing.as_flattened().as_chunks().0;
        let low = load(&tables[0]);
        let high = load(&tables[1]);
        let page = _mm512_set1_epi8((page << 3) as i8);
        let [small, large] = [vectors(small, hits.len()), vectors(large, hits.len())];
        for i in 0..hits.len() {
            let byte = _mm512_xor_si512(load(&small[0][i]), load(&large[0][i]));
            let bit = _mm512_xor_si512(load(&small[1][i]), load(&large[1][i]));
            let bit = _mm512_adds_epu8(_mm512_xor_si512(bit, page), _mm512_set1_epi8(OFF_PAGE));
            let bit = _mm512_shuffle_epi8(_mm512_set1_epi64(BITS), bit);
            hits[i] = _mm512_test_epi8_mask(_mm512_permutex2var_epi8(low, byte, high), bit);
        }
    }

    #[target_feature(enable = "avx2")]
    pub fn avx2(flags: &[u8], page: u8, small: [&[u8]; 2], large: [&[u8]; 2], hits: &mut [u64]) {
        // SAFETY: the array has the size of the vector, and the load needs no alignment.
        let load = |bytes: &[u8; 32]| unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) };
        let zero = _mm256_setzero_si256();
        let zeros = |bytes| _mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, zero));
        // A shuffle reads 16 bytes, and gives zero for a negative index. So an index, lowered by 16
        // each time, reads every table up to its own, and each is stored XORed with the one before.
        let mut tables = [zero; 8];
        let mut before = zero;
        for (table, flags) in tables.iter_mut().zip(flags.as_chunks().0.as_chunks::<4>().0) {
            let [a, b, c, d] = flags.each_ref().map(|flags| zeros(load(flags)));
            let missing = _mm256_setr_epi32(a, b, c, d, a, b, c, d);
            (*table, before) = (_mm256_xor_si256(missing, before), missing);
        }
        let mut count = flags.len() / 128;
        if count < tables.len() {
            // One more cancels the last, so that values beyond the flags never hit.
            tables[count] = before;
            count += 1;
        }
        let tables = &tables[..count];
        let page = _mm256_set1_epi8((page << 3) as i8);
        let len = 2 * hits.len();
        let [small, large] = [vectors(small, len), vectors(large, len)];
        for (i, hits) in hits.iter_mut().enumerate() {
            let xor = |k: usize, i: usize| _mm256_xor_si256(load(&small[k][i]), load(&large[k][i]));
            let mut bytes = [xor(0, 2 * i), xor(0, 2 * i + 1)];
            let mut found = [zero; 2];
            for &table in tables {
                for (found, byte) in found.iter_mut().zip(&mut bytes) {
                    *found = _mm256_xor_si256(*found, _mm256_shuffle_epi8(table, *byte));
                    *byte = _mm256_sub_epi8(*byte, _mm256_set1_epi8(16));
                }
            }
            *hits = 0;
            for (half, found) in found.into_iter().enumerate() {
                let bit = _mm256_xor_si256(xor(1, 2 * i + half), page);
                let bit = _mm256_adds_epu8(bit, _mm256_set1_epi8(OFF_PAGE));
                let bit = _mm256_shuffle_epi8(_mm256_set1_epi64x(BITS), bit);
                *hits |= u64::from(!zeros(_mm256_and_si256(found, bit)) as u32) << (32 * half);
            }
        }
    }
}
