//! Files of many puzzles: judge files, and packs in text or JSON.

mod boards;
mod case;
mod cases;
mod count;
mod head;
mod maker;
mod plain;
mod values;

pub use case::Case;
pub(crate) use case::{PlainRun, Stones};
pub use cases::Cases;
