//! A line above a board that states its size: `4 6`, `4x6`, or `4` for a square.

use bstr::ByteSlice;

use super::alphabet::Alphabet;
use super::line::Line;
use super::shape::is_flat;
use super::source::Source;
use super::table::{WrittenRow, separator_in};
use super::titles;
use crate::puzzle::Size;
use crate::puzzle::error::{Error, Hint};

/// A line above a board that states its size, or could.
pub(crate) struct SizeLine {
    pub(crate) line: Line,
    size: Size,
    /// Whether it is a row like the next as well. It is then left to be read.
    is_row: bool,
    /// The error for a line such as `2 1` above `0 1`, which may be a row with a colour too many.
    fault: Option<Error>,
}

impl SizeLine {
    /// Takes the next line if it is a size. One that is all stones is a size only if it gives the
    /// width of the line below and is not written as that is, or if the caller `is_told` so.
    pub(crate) fn take(
        source: &mut Source<'_>,
        alphabet: &Alphabet,
        is_told: bool,
    ) -> Result<Option<Self>, Error> {
        let Some(size) = source.peek_head()?.and_then(Line::as_size) else { return Ok(None) };
        let [line, next] = source.peek_lines(2)? else { return Ok(None) };
        if is_told {
            return Ok(source.take_line()?.map(|line| Self {
                line,
                size,
                is_row: false,
                fault: None,
            }));
        }
        let mut row =
            WrittenRow { alphabet: alphabet.clone(), line: line.clone(), ..WrittenRow::default() };
        let fault = row.read_cells(0..line.bytes.len(), 0).err();
        let fault = fault.filter(|error| error.hint() != Some(Hint::EmptyCells));
        let (shape, (stones, are_apart)) = (line.shape(), next.shape());
        let is_alike = shape == (stones, are_apart);
        // In a table, the next row may have another number of cells that are not empty.
        let separator = separator_in(next, 0..next.bytes.len(), alphabet);
        let is_table = separator != b' ' && separator == row.cells.separator;
        // `10` is the size above a row of 10 or 100 stones, and `1 1` above `b` or `01`.
        let fits = !is_alike && !next.above.any && [size.columns(), size.cells()].contains(&stones);
        let is_unlike = shape.1 && !are_apart && stones > 1
            || !next.bytes.iter().any(u8::is_ascii_digit)
                && next.chars(0).any(|(_, c)| alphabet.could_be_stone(c));
        let is_above_board =
            (fits || is_unlike) && !is_table || next.bytes.find_byteset(b"/[{(").is_some();
        let is_row = fault.is_none() && (!is_above_board || titles::is_name(next, alphabet));
        if !is_row {
            source.take_line()?;
        }
        let fault = fault.filter(|fault| is_alike && fault.hint() == Some(Hint::Colors));
        Ok(Some(Self { line: row.line, size, is_row, fault }))
    }

    /// The size that it states, unless it is a row.
    pub(crate) fn stated(&self) -> Option<Size> {
        (!self.is_row).then_some(self.size)
    }

    /// Fails if the line is not the size of the board that was `found`, or if it was read as that
    /// board's first row and fits the rest as a size. In a pack, other boards may be among the rest.
    pub(crate) fn check(&self, found: Size, is_in_pack: bool) -> Result<(), Error> {
        let (size, below) = (self.size, found.rows() - 1);
        let fault = |what: String| self.line.fault(format!("{} {what}", self.line.shown()));
        let fits = found.columns() == size.columns()
            && (below == size.rows() || is_in_pack && below > size.rows());
        if self.is_row && size.cells() > 1 && fits {
            let error =
                fault(format!("could be the size of the {size} board below it, or its first row"));
            return Err(error.with_hint(Hint::Header));
        }
        if self.is_row || found == size || is_flat(found, size) {
            return Ok(());
        }
        let error = fault(format!("is neither a row nor the size of the {found} board below it"));
        // One number above more rows than it says may be the count of a judge file.
        let is_count = !self.line.shape().1 && found.rows() > size.rows();
        let error = if is_count { error.with_hint(Hint::SeveralBoards) } else { error };
        Err(self.fault.clone().unwrap_or(error))
    }
}
