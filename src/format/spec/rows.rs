//! The rows of a board, a target or the locks, in each form that a puzzle file may have them.

use serde::{Serialize, Serializer};

use crate::format::text_out::row_text;
use crate::puzzle::error::Error;
use crate::puzzle::{Board, Grid, Size, Symbols};

/// Rows as they are stated: text, whose meaning waits for the rules, or lists of colours.
///
/// It is made from a string, such as `"10/0_"`, or from a [`Board`]. In JSON it is a string, a list
/// of row strings or a list of lists. A *gap* in a list is `null`: a hole, or in a target any colour.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(
    feature = "typescript",
    derive(tsify::Tsify),
    tsify(
        type = "string | string[] | (number | boolean | null)[] | (number | boolean | null)[][]"
    )
)]
pub struct Rows(pub(crate) Form);

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Form {
    Text(String),
    Lines(Vec<String>),
    /// Colours, with a hole at each gap.
    Lists(Board),
    /// The same, for one row that is not enclosed in a list of rows.
    Flat(Board),
}

impl Rows {
    /// Rows of this size from their cells, row by row, with `None` at each gap.
    ///
    /// # Errors
    /// As for [`Grid::new`].
    pub fn new(size: Size, cells: &[Option<u8>]) -> Result<Self, Error> {
        let colors: Vec<u8> = cells.iter().map(|cell| cell.unwrap_or(0)).collect();
        let gaps = (0..cells.len()).filter(|&place| cells[place].is_none());
        Board::from(Grid::new(size, &colors)?).with_holes(gaps).map(Self::from)
    }

    /// The text, if this is a single string.
    pub fn as_text(&self) -> Option<&str> {
        if let Form::Text(text) = &self.0 { Some(text) } else { None }
    }

    /// The cells, row by row, with `None` at each gap, if this is made of lists.
    pub fn cells(&self) -> Option<Vec<Option<u8>>> {
        let board = self.as_board()?;
        let cells = board.stones().cells().into_iter().enumerate();
        Some(cells.map(|(place, color)| (!board.is_hole(place)).then_some(color)).collect())
    }

    pub(crate) fn as_board(&self) -> Option<&Board> {
        match &self.0 {
            Form::Lists(board) | Form::Flat(board) => Some(board),
            Form::Text(_) | Form::Lines(_) => None,
        }
    }

    /// One list with no rows.
    pub(crate) fn flat(board: Board) -> Self {
        let size = Size::row(board.size().cells());
        Self(Form::Flat(board.reshaped(size)))
    }

    /// The rows joined by `/`, with `gap` for each gap.
    pub(crate) fn on_one_line(&self, colors: u8, symbols: &Symbols, gap: char) -> String {
        let board = match &self.0 {
            Form::Text(text) => return text.clone(),
            Form::Lines(lines) => return lines.join("/"),
            Form::Lists(board) | Form::Flat(board) => board,
        };
        let columns = board.size().columns();
        let rows = board.stones().rows().enumerate().map(|(index, row)| {
            let gap_at = |column: usize| board.is_hole(index * columns + column).then_some(gap);
            row_text(&row, colors, symbols, ",", gap_at)
        });
        rows.collect::<Vec<String>>().join("/")
    }
}

impl From<String> for Rows {
    fn from(text: String) -> Self {
        Self(Form::Text(text))
    }
}

impl From<&str> for Rows {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Board> for Rows {
    fn from(board: Board) -> Self {
        Self(Form::Lists(board))
    }
}

impl Serialize for Rows {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // A row at a time, since a board as bytes can take hundreds of megabytes.
        fn rows(board: &Board) -> impl Iterator<Item = Vec<Option<u8>>> {
            let firsts = (0..).step_by(board.size().columns());
            board.stones().rows().zip(firsts).map(move |(row, first)| {
                let cell = |(color, place)| (!board.is_hole(place)).then_some(color);
                row.into_iter().zip(first..).map(cell).collect()
            })
        }
        match &self.0 {
            Form::Text(text) => text.serialize(serializer),
            Form::Lines(lines) => lines.serialize(serializer),
            Form::Lists(board) => serializer.collect_seq(rows(board)),
            Form::Flat(board) => serializer.collect_seq(rows(board).flatten()),
        }
    }
}
