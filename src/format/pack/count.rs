//! The number of cases at the top of a judge file.
//!
//! Where stones are digits, a row can pass for a count, and reading it as one would shift every
//! board by a row. So there the count is required, unless a name shows where the first board begins.

use crate::format::text::{Alphabet, Line, RowReader, SizeLine, Source, titles};
use crate::puzzle::Size;
use crate::puzzle::error::{Error, counted, is_space, printable, quoted};

pub(super) const NEEDS_COUNT: &str = "expected the number of cases: where stones are digits it must come first, with no leading zero";

pub(super) struct Count {
    pub(super) boards: u64,
    line: Line,
    digits: String,
    /// Whether it could also be a row, so that only the number of boards can confirm it.
    could_be_row: bool,
}

/// The digits that begin a line and the offset after them, if they stand alone or end as a row does.
pub(super) fn leading_number(line: &Line) -> Option<(String, usize)> {
    let (start, _) = line.chars(0).find(|&(_, c)| !is_space(c) && c != '"' && c != ',')?;
    let digits = line.bytes[start..].iter().take_while(|byte| byte.is_ascii_digit());
    let digits: String = digits.map(|&byte| char::from(byte)).collect();
    let end = start + digits.len();
    let stands_alone = line.is_blank_from(end) || matches!(line.bytes[end], b'/' | b';');
    (!digits.is_empty() && stands_alone).then_some((digits, end))
}

/// Looks ahead: whether the next line, which stands below a name and could be the count, is the first
/// row of a board of this size. It is if the next name, or the end, comes after that board's rows.
pub(super) fn is_first_row(
    source: &mut Source<'_>,
    alphabet: &Alphabet,
    size: Size,
) -> Result<bool, Error> {
    let is_as_wide = |line: &Line| line.shape().0 == size.columns() || alphabet.is_ragged;
    if !source.head_is(|line| leading_number(line).is_some() && is_as_wide(line))? {
        return Ok(false);
    }
    let after = source.peek_lines(size.rows() + 1)?.get(size.rows()..);
    Ok(after.is_some_and(|after| after.iter().all(|next| titles::is_name(next, alphabet))))
}

/// Looks ahead: whether the line after the next is the size of a board. Among boards of their own
/// sizes, a number is the count only there.
pub(super) fn is_above_size(source: &mut Source<'_>, alphabet: &Alphabet) -> Result<bool, Error> {
    if !source.head_is(|line| leading_number(line).is_some())? {
        return Ok(false);
    }
    let number = source.take_line()?.unwrap_or_default();
    let size = SizeLine::take(source, alphabet, false)?.filter(|next| next.stated().is_some());
    let is_above_size = size.map(|size| source.put_back(size.line)).is_some();
    source.put_back(number);
    Ok(is_above_size)
}

impl Count {
    /// Takes the next line if it is a count. The boards may follow on that line if it is the only
    /// one, and `rows` then goes on there.
    pub(super) fn take(
        source: &mut Source<'_>,
        rows: &mut RowReader,
    ) -> Result<Option<Self>, Error> {
        let Some(line) = source.peek_head()?.cloned() else { return Ok(None) };
        let Some((digits, end)) = leading_number(&line) else { return Ok(None) };
        if line.is_blank_from(end) {
            source.take_line()?;
        } else if source.peek_second()?.is_none() {
            rows.from = end + 1;
        } else {
            return Ok(None);
        }
        let boards = digits.parse().unwrap_or(u64::MAX);
        Ok(Some(Self { boards, line, digits, could_be_row: false }))
    }

    /// Once the stones are known to be digits: whether the count could be a row of them.
    pub(super) fn check_against_digits(
        &mut self,
        alphabet: &Alphabet,
        size: Size,
    ) -> Result<(), Error> {
        self.check_no_leading_zero()?;
        let is_as_wide = self.digits.len() == size.columns() || alphabet.is_ragged;
        self.could_be_row =
            is_as_wide && self.digits.bytes().all(|digit| alphabet.is_cell(&[digit]));
        Ok(())
    }

    /// Compares the count with the boards that were `found` in all of `source`.
    pub(super) fn check_total(&self, found: u64, source: &mut Source<'_>) -> Result<(), Error> {
        if found == 0 {
            self.check_no_leading_zero()?;
        }
        let mismatch = format!(
            "line {} promises {}, but the input has {found}",
            self.line.number,
            counted(printable(&self.digits, 24), "case")
        );
        if found < self.boards || found > self.boards && self.could_be_row {
            return Err(Error::invalid(mismatch).at(source.end()));
        }
        if found > self.boards {
            source.note(format!("{mismatch}: the rest were not answered"));
        }
        Ok(())
    }

    /// Adds to a fault in the boards that the count may have been their first row.
    pub(super) fn explain(&self, error: Error) -> Error {
        let context = format!(
            "line {} was read as the number of cases: if it is a row, add a line with their number at the top",
            self.line.number
        );
        if self.could_be_row { error.with_context(&context) } else { error }
    }

    fn check_no_leading_zero(&self) -> Result<(), Error> {
        if self.digits.len() > 1 && self.digits.starts_with('0') {
            let message = format!("found {}, {NEEDS_COUNT}", quoted(&self.digits));
            return Err(self.line.fault(message));
        }
        Ok(())
    }
}
