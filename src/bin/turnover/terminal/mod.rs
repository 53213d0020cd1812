//! The outside world: streams, Ctrl-C, the progress bar, and drawing for people.

pub mod describe;
pub mod draw;
pub mod image;
mod palette;
mod progress;
mod session;
mod streams;
pub mod words;

pub use session::Session;
pub use streams::{Input, Output, note, notes_about, warn};
