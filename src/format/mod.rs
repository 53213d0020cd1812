//! Text in and out: boards, puzzle files, links, button puzzles, graphs, judge files and results.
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
//! write_json(&mut json, &turnover::solve(&puzzle))?;
//! assert!(json.starts_with(br#"{"status":"optimal","presses":1,"#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Form | Read with | Written with |
//! |---|---|---|
//! | A board | [`Reader::puzzle`] | [`write_board`] |
//! | A puzzle file, a button puzzle, a Flip game ID | [`Reader::puzzle`] | [`write_json`] of [`Puzzle::spec`](crate::Puzzle::spec) |
//! | A link | [`Reader::puzzle`], or parsing a [`Link`] | Printing a [`Link`] |
//! | A graph | [`Reader::graph`] | [`write_json`] of [`Puzzle::spec`](crate::Puzzle::spec), as a button puzzle |
//! | A judge file or a pack | [`Reader::pack`] | [`write_judge_file`], [`write_json`] |
//! | Another judge's input | [`Reader::pack_in`] | [`Dialect::write_input`] |
//! | A result | [`Reader::claim`] | [`write_json`], [`write_plan`] |
//! | A judge's output | [`Reader::answers_in`] | [`write_case`], [`write_count`] |

mod answers;
mod claim;
pub(crate) mod dialect;
mod flip;
mod json;
mod link;
mod pack;
mod phrases;
mod preamble;
mod reader;
mod report;
mod spec;
mod text;
mod text_out;
mod wiring;

pub use crate::puzzle::Symbols;
pub use crate::puzzle::error::printable;
pub(crate) use answers::heading_in;
pub use answers::{Answer, Answers};
pub use dialect::Dialect;
pub use link::Link;
pub use pack::{Case, Cases};
pub(crate) use pack::{PlainRun, Stones};
pub use reader::Reader;
pub use report::{Report, write_json};
pub use spec::{Colors, GoalSpec, PuzzleSpec, Reading, Rows, Settings, Sizes, Step};
pub use text::EmptyCells;
pub use text_out::{write_board, write_case, write_count, write_judge_file, write_plan};
