//! The one model of a puzzle as people state it. Files, links, flags and the page all make one.

mod build;
mod colors;
mod describe;
mod goal;
mod keys;
mod model;
mod reading;
mod rows;
mod rows_in;
mod settings;
mod steps;

pub use build::Reading;
pub(super) use build::{Builder, check_length, refuse};
pub use colors::Colors;
pub use goal::GoalSpec;
pub(super) use keys::{KEYS, Key};
pub use model::PuzzleSpec;
pub(super) use rows::Form;
pub use rows::Rows;
pub use settings::{Settings, Sizes};
pub use steps::Step;
