//! JSON on its way in: the text that serde is given, and the small values that puzzles are made of.

mod input;
mod values;

pub(super) use input::{JsonText, begins_object, fail, opening, parse};
pub(super) use values::{
    List, Small, Stated, Ways, Whole, as_flag, deserialize_stated, entries_of,
};
