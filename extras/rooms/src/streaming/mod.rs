mod event;
mod region;
mod regions;
mod streamer;

pub use event::{StreamError, StreamEvent};
pub use region::{StreamRegion, StreamState};
pub use streamer::{StreamRole, Streamer};
