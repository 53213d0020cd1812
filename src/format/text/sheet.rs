//! The rows of one board as they come, and what they must have in common.
//!
//! Dropping an empty cell or a space could move the stones after it, or change the board's size.
//! So empty cells at the edges are a margin only in a table that writes out its unlit stones, and
//! rows that are all lit must line up.

use bstr::ByteSlice;

use super::alphabet::empty_cell;
use super::array::Event;
use super::draft::Draft;
use super::line::{Skipped, is_separator};
use super::rows::{Form, RowReader};
use super::shape::Shape;
use super::source::Source;
use super::table::Margins;
use crate::puzzle::error::{Error, Place, counted};
use crate::puzzle::limits::Limit;
use crate::puzzle::{Board, Size};

/// The rows so far of one board.
#[derive(Default)]
pub(crate) struct Sheet {
    pub(crate) draft: Draft,
    /// The length of every row, if that was known before the first.
    width: Option<usize>,
    /// The line of the first row, and how that row was written.
    pub(super) line: u64,
    form: Form,
    margins: Margins,
    shape: Shape,
    has_tabs: bool,
    has_unlit: bool,
    /// While every stone is lit: where the first row has its spaces, and the first row that differs.
    spacing: Option<Vec<bool>>,
    out_of_line: Option<Place>,
    /// The first line with empty cells at the edge of the board, and the first with nothing else
    /// that lies between its rows.
    margin: Option<u64>,
    empty_row: Option<u64>,
}

impl Sheet {
    pub(crate) fn new(limit: Limit, width: Option<usize>) -> Self {
        Self { draft: Draft::new(limit), width, ..Self::default() }
    }

    /// Adds the row that `rows` has just read.
    pub(crate) fn push(
        &mut self,
        rows: &mut RowReader,
        source: &mut Source<'_>,
    ) -> Result<(), Error> {
        let (row, length) = (&rows.row, rows.row.stones.colors.len());
        self.has_tabs = row.cells.separator == b'\t' && rows.form == Form::Line;
        if self.draft.rows == 0 {
            (self.line, self.form, self.margins) = (row.number, rows.form, rows.margins);
            self.shape = if self.width.is_none() { Shape::of(rows) } else { Shape::default() };
            self.pass_edge(rows.above);
        } else if rows.form != self.form {
            let message = format!("this row is not written as the first is, on line {}", self.line);
            return Err(Error::invalid(message).at(rows.place()));
        } else if rows.margins.left != self.margins.left {
            let is_here = rows.margins.left > self.margins.left;
            return Err(empty_cell(if is_here {
                row.line.place(0)
            } else {
                Place::new(self.line, 1)
            }));
        } else {
            self.empty_row = self.empty_row.or(self.empty_row_among(rows.above));
        }
        let is_beside = rows.form == Form::Array && rows.array.shares_line && rows.array.depth == 0;
        if is_beside && self.width.is_none() && (length == 1 || row.number != self.line) {
            let message = "several lists stand on this line: put each row in one pair of brackets, on a line of its own";
            return Err(Error::invalid(message).at(Place::new(row.number, 1)));
        }
        let first = (self.draft.rows > 0).then(|| self.draft.size().columns());
        let is_free = row.alphabet.is_ragged && self.width.is_none_or(|width| length <= width);
        if let Some(width) = self.width.or(first).filter(|&width| width != length && !is_free) {
            return Err(self.wrong_length(width, rows, source));
        }

        self.margin = self.margin.or((rows.margins != Margins::default()).then_some(row.number));
        let zeros = || row.stones.colors.iter().filter(|&&color| color == 0).count();
        self.has_unlit = self.has_unlit || zeros() > row.stones.holes.len();
        if self.width.is_none() {
            self.compare_spacing(rows);
        }
        self.draft.push(&row.stones).map_err(|error| error.at(rows.place()))
    }

    /// Takes the lines that were skipped above the first row or below the last.
    pub(super) fn pass_edge(&mut self, skipped: Skipped) {
        self.margin = self.margin.or(self.empty_row_among(skipped));
    }

    /// The first of these lines that is a row of empty cells. One of tabs is that only beside rows
    /// that have tabs, and is otherwise blank.
    fn empty_row_among(&self, skipped: Skipped) -> Option<u64> {
        skipped.with_commas.or(skipped.with_tabs.filter(|_| self.has_tabs))
    }

    fn compare_spacing(&mut self, rows: &RowReader) {
        let row = &rows.row;
        let could_be_drawn = (self.draft.rows == 0 || self.spacing.is_some())
            && (rows.form != Form::Array || rows.array.is_string)
            && !row.alphabet.is_ragged
            && row.cells.separator == b' '
            && row.stones.colors.iter().all(|&color| color == 1);
        if !could_be_drawn {
            (self.spacing, self.out_of_line) = (None, None);
            return;
        }
        let mut text = row.line.bytes[row.part.clone()].trim_end_with(is_separator);
        // One space after the mark that joins two rows belongs to the mark.
        if matches!(rows.form, Form::Joined(_)) && self.draft.rows > 0 {
            text = text.strip_prefix(b" ").unwrap_or(text);
        }
        let spacing: Vec<bool> = text.chars().map(char::is_whitespace).collect();
        if *self.spacing.get_or_insert_with(|| spacing.clone()) != spacing {
            self.out_of_line.get_or_insert_with(|| rows.place());
        }
    }

    /// The error for the last row, which is not `width` long, or for the first if that is the odd one.
    #[cold]
    fn wrong_length(&self, width: usize, rows: &mut RowReader, source: &mut Source<'_>) -> Error {
        let (length, margins, place) = (rows.row.stones.colors.len(), rows.margins, rows.place());
        if length < width && (margins.right > 0 || margins.left + length == width) {
            return empty_cell(place);
        }
        if length > width && self.width.is_none() && self.margins.right > 0 {
            return empty_cell(Place::new(self.line, 1));
        }
        let is_first_odd = self.width.is_none()
            && self.draft.rows == 1
            && rows.next(source) == Ok(Some(Event::Row))
            && rows.row.stones.colors.len() == length;
        let (found, expected, place) = if is_first_odd {
            (width, length, Place::new(self.line, 1))
        } else {
            (length, width, place)
        };
        let (fault, expected) =
            (if found < expected { "short" } else { "long" }, counted(expected, "stone"));
        Error::invalid(format!("the row is too {fault}: expected {expected}, found {found}"))
            .at(place)
    }

    /// The board, in the shape that was meant.
    pub(crate) fn board(
        mut self,
        stated: Option<Size>,
        source: &mut Source<'_>,
    ) -> Result<Board, Error> {
        std::mem::take(&mut self.shape).settle(self.finish(stated, source)?.board()?, stated)
    }

    /// Checks what could be told only from all the rows. A board of the size that was `stated`
    /// has lost no cell.
    pub(super) fn finish(
        self,
        stated: Option<Size>,
        source: &mut Source<'_>,
    ) -> Result<Draft, Error> {
        let size = self.draft.size();
        let is_stated = Some(size) == stated;
        if let Some(line) = self.empty_row {
            let is_square = self.has_unlit && size.rows() == size.columns();
            if !is_stated && !is_square {
                return Err(empty_cell(Place::new(line, 1)));
            }
            source.note(format!("line {line} was skipped: its cells are all empty"));
        }
        match (self.margin, self.out_of_line) {
            _ if is_stated => Ok(self.draft),
            (Some(line), _) if !self.has_unlit => {
                let why = "no unlit stone is written out, so the empty cells may be those";
                Err(empty_cell(Place::new(line, 1)).with_context(why))
            }
            (_, Some(place)) => {
                let message = "this row does not line up with the first, and every stone is lit: if a space is an unlit stone, write a symbol for it";
                Err(Error::invalid(message).at(place))
            }
            _ => Ok(self.draft),
        }
    }
}
