//! Which vector instructions the kernels use.

use fearless_simd::Level;

/// The best that the processor has.
#[inline(always)]
pub fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = tests::CHOSEN.get() {
        return level;
    }
    Level::new()
}

#[cfg(test)]
pub use tests::at_every_level;

#[cfg(test)]
mod tests {
    use super::*;

    thread_local!(pub static CHOSEN: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) });

    /// Runs a test with each set of instructions that the processor has. Other threads keep the best.
    pub fn at_every_level(test: impl Fn()) {
        let best = Level::new();
        #[cfg(target_arch = "x86_64")]
        let levels = [
            best.as_avx512().map(Level::Avx512),
            best.as_avx2().map(Level::Avx2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_sse2().map(Level::Sse2),
        ];
        #[cfg(not(target_arch = "x86_64"))]
        let levels = [Some(best)];
        for level in levels.into_iter().flatten() {
            CHOSEN.set(Some(level));
            test();
        }
        CHOSEN.set(None);
    }
}
