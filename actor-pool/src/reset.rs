/// An actor that can be readied for its next life.
///
/// ```
/// struct Rocket { fuel: f32, trail: Vec<[f32; 2]> }
///
/// impl gameplay_actor_pool::Reset for Rocket {
///     fn reset(&mut self) {
///         // With every field named, a new field does not compile until it is handled here.
///         let Self { fuel, trail } = self;
///         *fuel = 0.0;
///         trail.clear();
///     }
/// }
/// ```
pub trait Reset {
    /// Wipes what the ended life left behind, and keeps buffers and resources. The pool calls it once
    /// for each release.
    fn reset(&mut self);
}
