/// A polynomial of degree three over `0..=1`, lowest power first.
#[derive(Clone, Copy)]
pub(super) struct Cubic([f64; 4]);

const SOLVED_WITHIN: f64 = 1e-9;
const MOST_ITERATIONS: u32 = 64;

impl Cubic {
    /// The cubic that has these values and slopes at 0 and at 1.
    #[inline]
    pub(super) fn hermite(from: f64, to: f64, leaving: f64, arriving: f64) -> Self {
        // Measured against the chord, so that a straight line has no higher terms at all.
        let (early, late) = (leaving - (to - from), arriving - (to - from));
        Self([from, leaving, -2.0 * early - late, early + late])
    }

    #[inline]
    pub(super) fn bezier([from, first, second, to]: [f64; 4]) -> Self {
        Self::hermite(from, to, 3.0 * (first - from), 3.0 * (to - second))
    }

    pub(super) fn line(from: f64, to: f64) -> Self {
        Self([from, to - from, 0.0, 0.0])
    }

    #[inline]
    pub(super) fn at(&self, u: f64) -> f64 {
        let [a, b, c, d] = self.0;
        a + u * (b + u * (c + u * d))
    }

    #[inline]
    pub(super) fn slope(&self, u: f64) -> f64 {
        let [_, b, c, d] = self.0;
        b + u * (2.0 * c + u * (3.0 * d))
    }

    /// Where a cubic that rises from 0 to 1 reaches `value`: Newton's method, with bisection
    /// wherever a flat stretch would throw it out of bounds.
    #[inline]
    pub(super) fn solve(&self, value: f64) -> f64 {
        let (mut low, mut high, mut u) = (0.0, 1.0, value);
        for _ in 0..MOST_ITERATIONS {
            let excess = self.at(u) - value;
            if excess == 0.0 {
                break;
            }
            (low, high) = if excess < 0.0 { (u, high) } else { (low, u) };
            let step = excess / self.slope(u);
            u -= step;
            if step.abs() < SOLVED_WITHIN {
                break;
            }
            if !(low < u && u < high) {
                u = 0.5 * (low + high);
            }
        }
        u.clamp(0.0, 1.0)
    }
}
