/// A call was refused and changed nothing but the count of refusals.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Every actor is live.
    #[error("all {capacity} actors in the pool of `{actor}` are live; release one, or make more")]
    Full {
        /// The name of the actors' type.
        actor: &'static str,
        /// How many actors the pool has.
        capacity: usize,
    },
}
