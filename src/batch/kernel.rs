//! The vector instruction sets, and the little that differs between them.

#[cfg(target_arch = "x86_64")]
use fearless_simd::{Avx2, Avx512, Sse4_2};
use fearless_simd::{Level, prelude::*};

/// The bytes that a shuffle can reach. Wider vectors are several such blocks side by side.
pub(super) const BLOCK: usize = 16;

/// The most byte lanes that any instruction set has.
pub(super) const MAX_LANES: usize = 64;

/// An instruction set that has a byte shuffle, with proof that this CPU runs it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kernel {
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Sse4(Sse4_2),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
}

/// Work that is written once, for any [`Backend`].
pub(super) trait Vectorised {
    /// Must be `#[inline(always)]`, as must all that it calls, to be compiled for the backend.
    fn run<B: Backend>(self, simd: B);
}

impl Kernel {
    /// The kernels that this CPU runs, fastest first. Where there is none, scalar code serves.
    pub fn available() -> impl Iterator<Item = Self> {
        let level = Level::new();
        let kernels: [Option<Self>; _] = [
            #[cfg(target_arch = "x86_64")]
            level.as_avx512().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            level.as_avx2().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            level.as_sse4_2().map(Self::Sse4),
            #[cfg(target_arch = "aarch64")]
            level.as_neon().map(Self::Neon),
        ];
        kernels.into_iter().flatten()
    }

    /// The best one, unless the size has no distances to locate.
    pub fn serving(size: crate::board::Size) -> Option<Self> {
        Self::best().filter(|_| size.is_tabled())
    }

    /// Writes each row's distance. Gives the number of rows answered, which is all of them unless one is bad.
    pub fn fetch(self, entries: &[u8], pairs: &super::Pairs, distances: &mut [u8]) -> usize {
        let mut answered = 0;
        self.locate(pairs, &mut |round| {
            answered = round.first + round.indexes.len();
            round.fetch(entries, &mut distances[round.first..answered]);
            std::ops::ControlFlow::Continue(())
        });
        answered
    }

    pub fn best() -> Option<Self> {
        Self::available().next()
    }

    pub(super) fn run(self, work: impl Vectorised) {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => run_on(simd, work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => run_on(simd, work),
            #[cfg(target_arch = "x86_64")]
            Self::Sse4(simd) => run_on(simd, work),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(simd) => run_on(simd, work),
        }
    }
}

fn run_on(simd: impl Backend, work: impl Vectorised) {
    simd.vectorize(
        #[inline(always)]
        || work.run(simd),
    );
}

/// The two operations on blocks that the portable layer lacks. The defaults suit a single block.
pub(super) trait Backend: Simd {
    /// The vector of as many of these blocks as it has room for.
    #[inline(always)]
    fn join_blocks(self, blocks: [[u8; BLOCK]; MAX_LANES / BLOCK]) -> Self::u8s {
        Self::u8s::from_slice(self, &blocks[0])
    }

    /// Interleaves two vectors' bytes within each block: the low halves, and the high.
    #[inline(always)]
    fn interleave_blocks(self, a: Self::u8s, b: Self::u8s) -> (Self::u8s, Self::u8s) {
        a.interleave(b)
    }
}

#[cfg(target_arch = "aarch64")]
impl Backend for fearless_simd::Neon {}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use core::arch::x86_64::{
        _mm256_unpackhi_epi8, _mm256_unpacklo_epi8, _mm512_unpackhi_epi8, _mm512_unpacklo_epi8,
    };

    use fearless_simd::{Avx2, Avx512, Sse4_2, kernel, prelude::*, u8x32, u8x64};

    use super::{BLOCK, Backend};

    #[inline(always)]
    fn join<S: Simd>(simd: S, low: [u8; BLOCK], high: [u8; BLOCK]) -> u8x32<S> {
        simd.combine_u8x16(low.simd_into(simd), high.simd_into(simd))
    }

    impl Backend for Sse4_2 {}

    impl Backend for Avx2 {
        #[inline(always)]
        fn join_blocks(self, [a, b, ..]: [[u8; BLOCK]; 4]) -> u8x32<Self> {
            join(self, a, b)
        }

        #[inline(always)]
        fn interleave_blocks(self, a: u8x32<Self>, b: u8x32<Self>) -> (u8x32<Self>, u8x32<Self>) {
            kernel!(
                #[inline(always)]
                fn unpack(
                    simd: Avx2,
                    a: u8x32<Avx2>,
                    b: u8x32<Avx2>,
                ) -> (u8x32<Avx2>, u8x32<Avx2>) {
                    let (a, b) = (a.into(), b.into());
                    (
                        _mm256_unpacklo_epi8(a, b).simd_into(simd),
                        _mm256_unpackhi_epi8(a, b).simd_into(simd),
                    )
                }
            );
            unpack(self, a, b)
        }
    }

    impl Backend for Avx512 {
        #[inline(always)]
        fn join_blocks(self, [a, b, c, d]: [[u8; BLOCK]; 4]) -> u8x64<Self> {
            self.combine_u8x32(join(self, a, b), join(self, c, d))
        }

        #[inline(always)]
        fn interleave_blocks(self, a: u8x64<Self>, b: u8x64<Self>) -> (u8x64<Self>, u8x64<Self>) {
            kernel!(
                #[inline(always)]
                fn unpack(
                    simd: Avx512,
                    a: u8x64<Avx512>,
                    b: u8x64<Avx512>,
                ) -> (u8x64<Avx512>, u8x64<Avx512>) {
                    let (a, b) = (a.into(), b.into());
                    (
                        _mm512_unpacklo_epi8(a, b).simd_into(simd),
                        _mm512_unpackhi_epi8(a, b).simd_into(simd),
                    )
                }
            );
            unpack(self, a, b)
        }
    }
}
