//! Chooses vector instructions at run time.
//!
//! The hot loops are plain Rust over arrays of fixed length. [`Isa::run`] has the compiler build
//! them once for each instruction set, so every processor runs the same source. NEON is part of
//! the portable build on AArch64.
#![allow(unsafe_code)]

/// An instruction set that this processor has. Only detection makes one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Isa(Level);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Isa {
    /// Every instruction set present, the best first.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let levels = {
            macro_rules! has {
                ($($feature:tt),*) => { $(is_x86_feature_detected!($feature))&&* };
            }
            let avx2 = has!("avx2", "bmi1", "bmi2", "popcnt");
            let avx512 =
                avx2 && has!("avx512f", "avx512bw", "avx512vl", "avx512vbmi", "avx512vpopcntdq");
            [avx512.then_some(Level::Avx512), avx2.then_some(Level::Avx2), Some(Level::Portable)]
        };
        #[cfg(not(target_arch = "x86_64"))]
        let levels = [Some(Level::Portable)];
        levels.into_iter().flatten().map(Self)
    }

    #[inline(always)]
    pub fn level(self) -> Level {
        self.0
    }

    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self(Level::Portable))
    }

    /// The bits of `word` at these places, moved down to the lowest places. It is one instruction
    /// inside [`run_on_bits`](Self::run_on_bits).
    #[inline(always)]
    pub fn extract(self, word: u64, places: u64) -> u64 {
        match self.0 {
            Level::Portable => extract_portably(word, places),
            // SAFETY: `available` gives these levels only after detecting BMI2.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 | Level::Avx512 => unsafe { std::arch::x86_64::_pext_u64(word, places) },
        }
    }

    /// Runs `work` with these instructions. They reach only code marked `#[inline(always)]`.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        match self.0 {
            Level::Portable => portable(work),
            // SAFETY: `available` gives this level only after detecting every feature enabled.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { avx2(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { avx512(work) },
        }
    }

    /// The same, for work on bits. It is handed the instruction set as a constant, which spares a test in each [`extract`](Self::extract).
    #[inline(always)]
    pub fn run_on_bits<R>(self, work: impl FnOnce(Self) -> R) -> R {
        match self.0 {
            Level::Portable => Self(Level::Portable).run(
                #[inline(always)]
                || work(Self(Level::Portable)),
            ),
            // `available` gives AVX-512 only with AVX2.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 | Level::Avx512 => Self(Level::Avx2).run(
                #[inline(always)]
                || work(Self(Level::Avx2)),
            ),
        }
    }
}

#[inline(always)]
fn extract_portably(word: u64, mut places: u64) -> u64 {
    let (mut extracted, mut next) = (0, 0);
    while places != 0 {
        extracted |= (word >> places.trailing_zeros() & 1) << next;
        (places, next) = (places & (places - 1), next + 1);
    }
    extracted
}

#[inline(never)]
fn portable<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(
    enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512vl,avx512vbmi,avx512vpopcntdq"
)]
fn avx512<R>(work: impl FnOnce() -> R) -> R {
    work()
}
