//! Why a tick can fail.

/// State that does not fit the game, or wiring that does endless work. Go on from an earlier snapshot.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The state belongs to a game with other maps.
    #[error(transparent)]
    WrongGame(#[from] gameplay_tags::WrongDefinition),
    /// The state names a room or an object that the game lacks.
    #[error("the snapshot is damaged: it names a room or an object that does not exist")]
    Damaged,
    /// The state lacks an actor, or a part of one.
    #[error("the snapshot is damaged: {0}")]
    Actor(#[from] hecs::ComponentError),
    /// Events kept causing each other.
    #[error(transparent)]
    EventLoop(#[from] gameplay_tags::EventLoop),
    /// A tag is not in the game.
    #[error(transparent)]
    Tag(#[from] gameplay_tags::UnknownTag),
    /// The room's wiring ran away.
    #[error(transparent)]
    Switches(#[from] gameplay_switches::Error),
    /// A door or trap could not be moved.
    #[error(transparent)]
    Timeline(#[from] gameplay_timeline::PlayError),
    /// The progress belongs to another game.
    #[error(transparent)]
    Progress(#[from] gameplay_save::Error),
    /// The state could not be serialised.
    #[error("cannot serialise the state: {0}")]
    Encode(postcard::Error),
}

impl From<hecs::NoSuchEntity> for Error {
    fn from(error: hecs::NoSuchEntity) -> Self {
        Self::Actor(error.into())
    }
}
