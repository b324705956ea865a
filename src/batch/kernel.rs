//! The vector instruction sets, and the little that differs between them.

use fearless_simd::{Level, prelude::*};
#[cfg(target_arch = "x86_64")]
use {
    core::arch::x86_64::{
        _mm256_unpackhi_epi8, _mm256_unpacklo_epi8, _mm512_unpackhi_epi8, _mm512_unpacklo_epi8,
    },
    fearless_simd::{Avx2, Avx512, Sse4_2, kernel, u8x32, u8x64},
};

/// The most byte lanes that any instruction set has.
pub(crate) const MAX_LANES: usize = 64;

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
    type Output;

    /// Must be `#[inline(always)]`, as must all that it calls, to be compiled for the backend.
    fn run<B: Backend>(self, simd: B) -> Self::Output;
}

impl Kernel {
    /// The kernels that this CPU runs, fastest first. Where there is none, scalar code serves.
    pub fn available() -> impl Iterator<Item = Self> {
        #[allow(unused_variables, reason = "other architectures have no kernel")]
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

    pub fn best() -> Option<Self> {
        Self::available().next()
    }

    pub(super) fn run<W: Vectorised>(self, work: W) -> W::Output {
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

fn run_on<B: Backend, W: Vectorised>(simd: B, work: W) -> W::Output {
    simd.vectorize(
        #[inline(always)]
        || work.run(simd),
    )
}

/// The one operation that the portable layer lacks.
pub(crate) trait Backend: Simd {
    /// Interleaves two vectors' bytes within each 16-byte block: the low halves, and the high.
    #[inline(always)]
    fn interleave_blocks(self, a: Self::u8s, b: Self::u8s) -> (Self::u8s, Self::u8s) {
        a.interleave(b)
    }
}

#[cfg(target_arch = "aarch64")]
impl Backend for fearless_simd::Neon {}

#[cfg(target_arch = "x86_64")]
impl Backend for Sse4_2 {}

#[cfg(target_arch = "x86_64")]
macro_rules! wide_backend {
    ($token:ident, $vector:ident, $low:ident, $high:ident) => {
        impl Backend for $token {
            #[inline(always)]
            fn interleave_blocks(
                self,
                a: $vector<Self>,
                b: $vector<Self>,
            ) -> ($vector<Self>, $vector<Self>) {
                kernel!(
                    #[inline(always)]
                    fn unpack(
                        simd: $token,
                        a: $vector<$token>,
                        b: $vector<$token>,
                    ) -> ($vector<$token>, $vector<$token>) {
                        (
                            $low(a.into(), b.into()).simd_into(simd),
                            $high(a.into(), b.into()).simd_into(simd),
                        )
                    }
                );
                unpack(self, a, b)
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
wide_backend!(Avx2, u8x32, _mm256_unpacklo_epi8, _mm256_unpackhi_epi8);
#[cfg(target_arch = "x86_64")]
wide_backend!(Avx512, u8x64, _mm512_unpacklo_epi8, _mm512_unpackhi_epi8);
