use fastrand::Rng;
use gameplay_actor_pool::Reset;

pub(crate) const STEP: f32 = 1.0 / 64.0;

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Bullet {
    pub(crate) position: [f32; 3],
    pub(crate) frames_left: u32,
    velocity: [f32; 3],
    pub(crate) number: u32,
}

const _: () = assert!(size_of::<Bullet>() == 32);

impl Bullet {
    /// Moves it, and tells whether it lives on.
    #[inline]
    pub(crate) fn fly(&mut self) -> bool {
        self.position =
            std::array::from_fn(|axis| self.position[axis] + self.velocity[axis] * STEP);
        self.frames_left -= 1;
        self.frames_left > 0
    }
}

impl Reset for Bullet {
    #[inline]
    fn reset(&mut self) {
        *self = Self::default();
    }
}

/// Gives every side the same bullets.
pub(crate) struct Gun {
    rng: Rng,
    fired: u32,
}

impl Gun {
    pub(crate) fn new() -> Self {
        Self { rng: Rng::with_seed(7), fired: 0 }
    }

    #[inline]
    pub(crate) fn fire(&mut self) -> Bullet {
        self.fired = self.fired.wrapping_add(1);
        let (frames_left, velocity) = (self.rng.u32(30..=120), [self.rng.f32(), 1.0, -2.0]);
        Bullet { position: [0.0; 3], frames_left, velocity, number: self.fired }
    }
}
