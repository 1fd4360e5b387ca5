//! Functions made only of IEEE additions, multiplications, divisions and bit operations, with no branches.
//! They give the same bits on every processor and at every vector width, and loops over them vectorise.

/// Adding this pushes a float's fraction out of the mantissa, which rounds it to the nearest integer.
const ROUNDER: f32 = 12_582_912.0;

#[inline(always)]
fn polynomial<const N: usize>(x: f32, coefficients: [f32; N]) -> f32 {
    let mut sum = coefficients[N - 1];
    let mut power = N - 1;
    while power > 0 {
        power -= 1;
        sum = sum * x + coefficients[power];
    }
    sum
}

/// The nearest integer, ties to even, for magnitudes below 2^22.
#[inline(always)]
pub fn round(x: f32) -> f32 {
    (x + ROUNDER) - ROUNDER
}

/// The sine of an angle in whole turns, within 3e-7, for magnitudes below 2^21.
#[inline(always)]
pub fn sin_turns(turns: f32) -> f32 {
    let shifted = turns * 2.0 + ROUNDER;
    let rest = turns - (shifted - ROUNDER) * 0.5;
    let sine = rest
        * polynomial(
            rest * rest,
            [core::f32::consts::TAU, -41.341682, 81.60248, -76.58128, 39.760723],
        );
    // An odd number of half turns flips the sign.
    f32::from_bits(sine.to_bits() ^ (shifted.to_bits() << 31))
}

/// The cosine of an angle in whole turns.
#[inline(always)]
pub fn cos_turns(turns: f32) -> f32 {
    sin_turns(0.25 - (turns - round(turns)).abs())
}

/// Two to the power of `x`, within 4e-7 of the result. `x` is held within ±126.
#[inline(always)]
pub fn exp2(x: f32) -> f32 {
    let x = x.clamp(-126.0, 126.0);
    let shifted = x + ROUNDER;
    let rest = x - (shifted - ROUNDER);
    let scale = f32::from_bits(shifted.to_bits().wrapping_add(127) << 23);
    polynomial(
        rest,
        [1.0, core::f32::consts::LN_2, 0.24022348, 0.05550357, 0.009666374, 0.0013390867],
    ) * scale
}

/// The base-two logarithm of a positive, finite `x`. Zero gives -127.
#[inline(always)]
pub fn log2(x: f32) -> f32 {
    let offset = x.to_bits().wrapping_sub(core::f32::consts::FRAC_1_SQRT_2.to_bits());
    let exponent = offset as i32 >> 23;
    let mantissa = f32::from_bits(x.to_bits().wrapping_sub((exponent as u32) << 23));
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    exponent as f32 + ratio * polynomial(ratio * ratio, [2.88539, 0.96179885, 0.5767129, 0.4317761])
}
