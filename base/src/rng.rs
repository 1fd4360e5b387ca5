/// A seeded random generator that is plain data, and gives the same numbers on every platform.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Rng(u64);

impl Rng {
    /// A generator that starts from `seed`.
    pub const fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// Any `u64`.
    pub fn u64(&mut self) -> u64 {
        self.draw(|source| source.u64(..))
    }

    /// A number below `bound`, or zero if `bound` is zero.
    pub fn below(&mut self, bound: u32) -> u32 {
        self.draw(|source| source.u32(..bound.max(1)))
    }

    /// A number in `0.0..1.0`.
    pub fn unit(&mut self) -> f32 {
        self.draw(fastrand::Rng::f32)
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        // The library's own shuffle draws `usize` values, which differ between 32-bit and 64-bit targets.
        for last in 1..items.len() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    fn draw<T>(&mut self, draw: impl FnOnce(&mut fastrand::Rng) -> T) -> T {
        let mut source = fastrand::Rng::with_seed(self.0);
        let value = draw(&mut source);
        self.0 = source.get_seed();
        value
    }
}
