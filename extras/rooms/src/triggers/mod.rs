mod bodies;
mod crossings;
mod event;
mod geometry;
mod index;
mod settings;
mod shape;
mod state;

pub use bodies::TriggerKey;
pub(crate) use bodies::key_name;
pub use event::{TriggerError, TriggerEvent};
pub use settings::{TriggerActor, TriggerVolume};
pub use shape::{TriggerPoint, TriggerShape};
pub use state::Triggers;
