//! What the lifecycle tells the game.

/// A step in a room's cycle. Rooms and actors take them in this order, over and over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum RoomPhase {
    /// Build from the level and the saved state. Other actors may not be ready.
    Prepare,
    /// Play starts. Every actor in the room is prepared.
    Enter,
    /// Play stops. Nothing is reset yet, so this is the time to save or to carry things out.
    Exit,
    /// Throw away or put back whatever play changed.
    Reset,
}

impl RoomPhase {
    pub(super) fn next(self) -> Self {
        match self {
            Self::Prepare => Self::Enter,
            Self::Enter => Self::Exit,
            Self::Exit => Self::Reset,
            Self::Reset => Self::Prepare,
        }
    }
}

/// Why a transition happens. The lifecycle passes it on, and treats all reasons alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum RoomReason {
    /// A new game.
    Start,
    /// The player walked in.
    Door,
    /// The player died.
    Death,
    /// A save was loaded.
    Load,
    /// The player was sent, by a portal or a menu.
    Teleport,
    /// An actor exits alone, because it was [assigned](crate::Rooms::assign) to another room.
    Moved,
    /// A reason that the game has numbered.
    Other(u32),
}

/// A room or an actor has reached a phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomEvent<R, A> {
    /// The room itself, which comes before its actors in every phase.
    Room {
        /// The phase reached.
        phase: RoomPhase,
        /// The room.
        room: R,
        /// The reason of the transition.
        reason: RoomReason,
    },
    /// One actor.
    Actor {
        /// The phase reached.
        phase: RoomPhase,
        /// The actor.
        actor: A,
        /// The room whose phase it is.
        room: R,
        /// The reason of the room's latest transition, or [`RoomReason::Moved`].
        reason: RoomReason,
    },
}
