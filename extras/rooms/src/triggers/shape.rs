use glam::{Vec2, Vec3};

/// A place for a [`TriggerShape`]. A 2D place lies at `z = 0`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TriggerPoint(pub Vec3);

impl From<Vec3> for TriggerPoint {
    fn from(point: Vec3) -> Self {
        Self(point)
    }
}

impl From<Vec2> for TriggerPoint {
    fn from(point: Vec2) -> Self {
        Self(point.extend(0.0))
    }
}

impl From<[f32; 3]> for TriggerPoint {
    fn from(point: [f32; 3]) -> Self {
        Self(point.into())
    }
}

impl From<[f32; 2]> for TriggerPoint {
    fn from(point: [f32; 2]) -> Self {
        Vec2::from(point).into()
    }
}

/// The space that a volume or an actor takes up: a box along the axes, with its edges rounded by a radius.
/// Points, circles, spheres and upright capsules are cases of that. Shapes that touch overlap.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TriggerShape {
    center: Vec3,
    size: Vec3,
    radius: f32,
}

impl TriggerShape {
    /// A point, in 2D or 3D.
    pub fn point(at: impl Into<TriggerPoint>) -> Self {
        Self { center: at.into().0, size: Vec3::ZERO, radius: 0.0 }
    }

    /// A 2D box of this whole width and height.
    pub fn rect(center: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        Self::cuboid(center.into().extend(0.0), size.into().extend(0.0))
    }

    /// A 2D circle.
    pub fn circle(center: impl Into<Vec2>, radius: f32) -> Self {
        Self::point(center.into()).rounded(radius)
    }

    /// A 3D box of this whole size.
    pub fn cuboid(center: impl Into<Vec3>, size: impl Into<Vec3>) -> Self {
        Self { center: center.into(), size: size.into(), radius: 0.0 }
    }

    /// A 3D sphere.
    pub fn sphere(center: impl Into<Vec3>, radius: f32) -> Self {
        Self::point(center.into()).rounded(radius)
    }

    /// All that is within `radius` of the box. A box with only a height becomes a capsule.
    #[must_use]
    pub fn rounded(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// The same shape with its centre elsewhere.
    #[must_use]
    pub fn at(self, center: impl Into<TriggerPoint>) -> Self {
        Self { center: center.into().0, ..self }
    }

    /// The middle of the shape.
    pub fn center(&self) -> Vec3 {
        self.center
    }

    /// The whole size of the box, without the radius.
    pub fn size(&self) -> Vec3 {
        self.size
    }

    /// How far the shape reaches past its box.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The shape fit to store, if it is finite and has no negative size.
    pub(crate) fn checked(self) -> Option<Self> {
        let [x, y, z] = self.size.to_array();
        let sound = self.center.is_finite()
            && [x, y, z, self.radius].iter().all(|length| (0.0..=f32::MAX).contains(length));
        // Adding zero clears the sign of -0, so that equal states give equal bytes.
        sound.then(|| Self {
            center: self.center + 0.0,
            size: self.size + 0.0,
            radius: self.radius + 0.0,
        })
    }
}
