//! Running plain loops with the widest vector instructions that the processor has.

use fearless_simd::{Level, dispatch};

/// Runs `work`, compiled once for each instruction set and picked at run time. Without `std` there is no
/// detection, and the build's baseline is used.
///
/// Only inlined code is recompiled, so mark the closure and all that it calls `#[inline(always)]`.
#[inline(always)]
pub fn vectorized<R>(work: impl FnOnce() -> R) -> R {
    let level = Level::try_detect().unwrap_or(Level::baseline());
    dispatch!(level, _ => work())
}
