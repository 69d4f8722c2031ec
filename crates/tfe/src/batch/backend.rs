//! The choice of instruction set.

use std::fmt;

use fearless_simd::{Level, Simd, SimdBase};

/// An instruction set that this CPU can run. The default is the fastest.
#[derive(Clone, Copy)]
pub struct Backend(Option<Vectors>);

/// Instruction sets with a byte shuffle, which the kernel needs.
#[derive(Clone, Copy)]
pub(super) enum Vectors {
    #[cfg(target_arch = "x86_64")]
    Sse(fearless_simd::Sse4_2),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
}

/// Work that is compiled once for each instruction set.
pub(super) trait Job {
    /// Implementations and all that they call must be `#[inline(always)]`, or they silently lose
    /// the instruction set.
    fn run<S: Simd>(self, simd: S);
}

#[cfg_attr(
    not(any(target_arch = "x86_64", target_arch = "aarch64")),
    expect(unused, reason = "no instruction set is listed for this target")
)]
impl Vectors {
    pub fn run(self, job: impl Job) {
        fn enter<S: Simd>(simd: S, job: impl Job) {
            simd.vectorize(
                #[inline(always)]
                || {
                    // Without an aligned local, spilled vectors straddle cache lines.
                    std::hint::black_box(&S::u8s::splat(simd, 0));
                    job.run(simd);
                },
            );
        }
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Sse(simd) => enter(simd, job),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => enter(simd, job),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => enter(simd, job),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(simd) => enter(simd, job),
        }
    }

    /// Fastest first.
    fn detect() -> impl Iterator<Item = Self> {
        let level = Level::new();
        let candidates = [
            #[cfg(target_arch = "x86_64")]
            level.as_avx512().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            level.as_avx2().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            level.as_sse4_2().map(Self::Sse),
            #[cfg(target_arch = "aarch64")]
            level.as_neon().map(Self::Neon),
            None,
        ];
        candidates.into_iter().flatten()
    }
}

impl Backend {
    /// One game at a time on the row tables. It runs anywhere.
    pub const SCALAR: Self = Self(None);

    /// Every back end that this CPU can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Vectors::detect().map(|vectors| Self(Some(vectors))).chain([Self::SCALAR])
    }

    /// `scalar`, `sse4.2`, `avx2`, `avx512` or `neon`.
    pub fn name(self) -> &'static str {
        match self.0 {
            None => "scalar",
            #[cfg(target_arch = "x86_64")]
            Some(Vectors::Sse(_)) => "sse4.2",
            #[cfg(target_arch = "x86_64")]
            Some(Vectors::Avx2(_)) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Some(Vectors::Avx512(_)) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Some(Vectors::Neon(_)) => "neon",
        }
    }

    pub(super) fn vectors(self) -> Option<Vectors> {
        self.0
    }
}

impl Default for Backend {
    fn default() -> Self {
        Self(Vectors::detect().next())
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
