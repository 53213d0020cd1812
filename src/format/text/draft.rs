//! Rows packed into a board as they come, so that a large one never exists as bytes.

use super::alphabet::Row;
use crate::puzzle::error::Error;
use crate::puzzle::limits::{self, Limit};
use crate::puzzle::{Board, GridBuilder, Picture, RowLengths, Size};

/// A board being read. Its limit is checked at each row, before the row is kept.
#[derive(Default)]
pub(crate) struct Draft {
    limit: Option<Limit>,
    colors: GridBuilder,
    /// All the rows in place of `colors`, once two have differed in length.
    ragged: Vec<Vec<u8>>,
    /// The row and the column of each.
    holes: Vec<(usize, usize)>,
    open: Vec<(usize, usize)>,
    pub(crate) rows: usize,
    columns: usize,
}

impl Draft {
    pub(crate) fn new(limit: Limit) -> Self {
        Self { limit: Some(limit), ..Self::default() }
    }

    /// Adds a row of any length. Whether rows may differ is for the caller to say.
    pub(crate) fn push(&mut self, row: &Row) -> Result<(), Error> {
        if row.colors.is_empty() {
            return Err(Error::invalid("found an empty row, expected a stone"));
        }
        let size = Size::new(self.rows + 1, self.columns.max(row.colors.len()))?;
        self.holes.extend(row.holes.iter().map(|&column| (self.rows, column)));
        self.open.extend(row.marked.iter().map(|&column| (self.rows, column)));
        self.limit.map_or(Ok(()), |limit| limit.check(size))?;
        if !self.holes.is_empty() || !self.open.is_empty() || !self.ragged.is_empty() {
            limits::BANDED.check(size)?;
        }
        // A board that is too large for hexagons can only have been meant as a rectangle.
        let differs = self.rows > 0 && row.colors.len() != self.columns;
        if differs && self.ragged.is_empty() && limits::BANDED.check(size).is_ok() {
            self.ragged = std::mem::take(&mut self.colors).finish()?.rows().collect();
        }
        (self.rows, self.columns) = (size.rows(), size.columns());
        if self.ragged.is_empty() {
            return self.colors.push_row(&row.colors);
        }
        self.ragged.push(row.colors.clone());
        Ok(())
    }

    /// The size so far, once there is a row.
    pub(crate) fn size(&self) -> Size {
        Size::known(self.rows, self.columns)
    }

    /// The board. Rows of unequal length are filled up with holes.
    pub(crate) fn board(mut self) -> Result<Board, Error> {
        let lengths = RowLengths::new(self.ragged.iter().map(Vec::len).collect());
        for (index, row) in self.ragged.iter_mut().enumerate() {
            self.holes.extend((row.len()..self.columns).map(|column| (index, column)));
            row.resize(self.columns, 0);
            self.colors.push_row(row)?;
        }
        let holes = self.holes.iter().map(|(row, column)| row * self.columns + column);
        Board::from(self.colors.finish()?.with_lengths(lengths.as_ref())).with_holes(holes)
    }

    pub(crate) fn picture(mut self) -> Result<Picture, Error> {
        let (open, columns) = (std::mem::take(&mut self.open), self.columns);
        Picture::from(self.board()?).with_open(open.iter().map(|(row, at)| row * columns + at))
    }
}
