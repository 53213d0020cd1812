//! The grammars of boards in text, from bytes up. Each accounts for every character, and what it
//! does not know is an error.
//!
//! | File | Decides |
//! |---|---|
//! | `source`, `line` | Where a line ends, and which lines are blank |
//! | `alphabet` | What a cell stands for |
//! | `table` | The cells of a row on a line |
//! | `array`, `code` | The cells and rows of an array, and what may stand around it |
//! | `titles`, `headings`, `size_line` | Which lines above the rows are no rows |
//! | `rows` | Which of those grammars a line is in |
//! | `sheet`, `draft` | Whether the rows fit together, and are within the limit |
//! | `shape` | Whether the rows are those of the board |
//! | `board` | The order of all that, for one board |

mod alphabet;
pub(super) mod array;
pub(super) mod board;
pub(super) mod code;
mod draft;
mod headings;
mod line;
mod rows;
pub(super) mod shape;
mod sheet;
mod size_line;
mod source;
mod table;
pub(super) mod titles;

pub use alphabet::EmptyCells;
pub(super) use alphabet::{Alphabet, Role, Row, whole_number};
pub(super) use array::Event;
pub(super) use draft::Draft;
pub(super) use headings::Headings;
pub(super) use line::{Line, is_among};
pub(super) use rows::RowReader;
pub(super) use sheet::Sheet;
pub(super) use size_line::SizeLine;
pub(super) use source::{Input, MAX_HELD_BYTES, MAX_HELD_LINES, Source};
pub(super) use table::Cells;
