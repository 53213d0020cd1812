//! Text in and out: judge files, boards, button puzzles, Flip game IDs and results.
//!
//! Everything is read through one [`Reader`], so every kind of file accepts the same encodings,
//! line ends and spacing, and every error says where it is: by line and column, or by its
//! path in a JSON value.
//!
//! ```
//! use turnover::format::{Reader, write_json};
//!
//! let puzzle = Reader::new("b, b\r\nb, w\r\n".as_bytes()).puzzle()?;
//! let mut json = Vec::new();
//! write_json(&mut json, &puzzle, &turnover::solve(&puzzle))?;
//! assert!(json.starts_with(br#"{"status":"optimal","presses":1,"#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
mod board;
mod buttons;
mod cases;
mod claim;
mod flip;
mod json_in;
mod json_out;
mod reader;
mod reason;
mod rows;
mod scanner;
mod source;
mod symbols;
mod text_out;

pub use crate::error::printable;
pub use answers::{Answer, Answers};
pub(crate) use cases::Stones;
pub use cases::{Case, Cases};
pub use json_out::{write_json, write_json_analysis, write_json_case, write_json_level};
pub use reader::Reader;
pub use reason::reason;
pub use symbols::Symbols;
pub use text_out::{write_board, write_case, write_count, write_plan};
