//! The grammar of a row on a line: stones that touch, or cells with one separator between them.
//!
//! ```text
//! row  = cell (separator cell)*  |  stone+
//! cell = a stone or nothing, perhaps in quotes
//! ```
//!
//! The separator is the first of `|`, `;`, `,`, tab and space that the line has. Any other is then
//! inside a cell, and so an error.

use super::alphabet::{Alphabet, Row};
use super::line::{Line, Span, is_among};
use crate::puzzle::error::{Error, is_space};
use crate::puzzle::limits::MAX_SIDE;

/// Enough for the longest row and its margins. The rest of a longer line is left as one cell.
const MAX_CELLS: usize = 2 * MAX_SIDE;

/// The cells of a row as they are written.
#[derive(Debug, Default)]
pub(crate) struct Cells {
    /// Each without its spaces and quotes.
    pub(crate) spans: Vec<Span>,
    /// `|`, `;`, `,`, a tab or a space.
    pub(super) separator: u8,
}

/// How many empty cells were left out at each end of a row.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Margins {
    pub(super) left: usize,
    pub(super) right: usize,
}

impl Cells {
    /// The cells of a line. What follows the first `most` is left as one more.
    pub(crate) fn of(line: &Line, most: usize, alphabet: &Alphabet) -> Self {
        let mut cells = Self::default();
        cells.split(line, 0..line.bytes.len(), most.min(MAX_CELLS), alphabet);
        cells
    }

    /// The text of a cell of `line`, which is empty past the last.
    pub(super) fn text<'a>(&self, line: &'a Line, column: usize) -> &'a [u8] {
        &line.bytes[self.spans.get(column).cloned().unwrap_or_default()]
    }

    /// From the first cell that is not empty to the last.
    pub(super) fn filled(&self) -> Span {
        let is_filled = |span: &Span| !span.is_empty();
        let start = self.spans.iter().position(is_filled).unwrap_or(0);
        start..self.spans.iter().rposition(is_filled).map_or(0, |last| last + 1)
    }

    /// Finds the cells in a part of a line.
    fn split(&mut self, line: &Line, part: Span, most: usize, alphabet: &Alphabet) {
        let trimmed = line.trim(part.clone());
        self.spans.clear();
        self.separator = separator_in(line, part.clone(), alphabet);
        let text = match self.separator {
            b'\t' => part,
            // The bars at the ends of a row are the table's border.
            b'|' => {
                let start = trimmed.start + usize::from(line.bytes[trimmed.start] == b'|');
                start..start.max(trimmed.end - usize::from(line.bytes[trimmed.end - 1] == b'|'))
            }
            _ => trimmed,
        };
        let has_quotes = !alphabet.is_symbol('"');
        let (bytes, separator) = (&line.bytes[..text.end], self.separator);
        // Digits and letters are passed over. Spaces and quotes are below them, and so, as signed
        // numbers, are the bytes of any character outside ASCII.
        let is_mark = |&byte: &u8| byte as i8 <= b'"' as i8 || byte == separator;
        let (mut start, mut at) = (text.start, text.start);
        while self.spans.len() < most
            && let Some(passed) = bytes[at..].iter().position(is_mark)
        {
            at += passed;
            let (mut ends_cell, mut length) = (bytes[at] == separator, 1);
            if bytes[at] == b'"' && has_quotes {
                let closer = bytes[at + 1..].iter().position(|&byte| byte == b'"');
                length = closer.map_or(bytes.len() - at, |inside| inside + 2);
            } else if separator == b' ' && !ends_cell {
                let c;
                (c, length) = bstr::decode_utf8(&bytes[at..]);
                ends_cell = c.is_some_and(is_space);
            }
            if ends_cell {
                // Several spaces are one separator.
                if separator != b' ' || start < at {
                    self.spans.push(unquoted(line, start..at, alphabet));
                }
                start = at + length;
            }
            at += length;
        }
        self.spans.push(unquoted(line, start.min(text.end)..text.end, alphabet));
    }
}

/// The last row that was read: its stones, and how they were written.
#[derive(Default)]
pub(crate) struct WrittenRow {
    pub(crate) alphabet: Alphabet,
    pub(crate) stones: Row,
    /// The number of the line on which it began.
    pub(crate) number: u64,
    /// The line on which it ended, and its part of that line unless it is a list.
    pub(crate) line: Line,
    pub(super) part: Span,
    pub(super) cells: Cells,
}

impl WrittenRow {
    /// Reads the cells in a part of the line, after so many `labels`. Unless the alphabet says what
    /// empty cells are, those at the ends are left out.
    pub(super) fn read_cells(&mut self, part: Span, labels: usize) -> Result<Margins, Error> {
        let Self { alphabet, stones, line, cells, .. } = self;
        cells.split(line, part.clone(), MAX_CELLS, alphabet);
        if cells.spans.len() <= labels {
            return Err(line.unexpected("a label and a row"));
        }
        cells.spans.drain(..labels).try_for_each(|label| check_is_no_total(line, label))?;
        let filled = cells.filled();
        // A whole row may stand in one cell, as in `"1 0 1"` or `bwwb,,,`.
        if let [only] = &cells.spans[filled.clone()]
            && alphabet.cell(&line.bytes[only.clone()], false).is_none()
        {
            return match only.clone() {
                only if only != part => self.read_cells(only, 0),
                _ => alphabet.push_touching(stones, line, part).map(|()| Margins::default()),
            };
        }
        let is_trimmed = alphabet.empty.is_none() && !filled.is_empty();
        let kept = if is_trimmed { filled } else { 0..cells.spans.len() };
        let margins = Margins { left: kept.start, right: cells.spans.len() - kept.end };
        cells.spans.truncate(kept.end);
        cells.spans.drain(..kept.start);
        cells
            .spans
            .iter()
            .try_for_each(|span| alphabet.push_cell(stones, line, span.clone(), false))?;
        Ok(margins)
    }

    /// Whether its stones stood apart.
    pub(crate) fn are_apart(&self) -> bool {
        self.cells.spans.len() > 1
    }
}

/// Fails if the heading or label at `span` is that of a table's sums, which could pass for stones.
pub(super) fn check_is_no_total(line: &Line, span: Span) -> Result<(), Error> {
    if !is_among("sum total totals", &line.bytes[span.clone()]) {
        return Ok(());
    }
    Err(line.invalid(span.start, "found totals, which are no stones: remove this row or column"))
}

pub(super) fn separator_in(line: &Line, part: Span, alphabet: &Alphabet) -> u8 {
    let text = &line.bytes[line.trim(part.clone())];
    // R prints `[,1]` above a column and `[1,]` before a row.
    if text.starts_with(b"[") {
        return b' ';
    }
    let has_quotes = !alphabet.is_symbol('"') && memchr::memchr(b'"', text).is_some();
    let is_outside = |mark| text.split(|&c| c == b'"').step_by(2).any(|text| text.contains(&mark));
    let has = |mark: u8| memchr::memchr(mark, text).is_some() && (!has_quotes || is_outside(mark));
    match b"|;,\t".iter().find(|&&mark| has(mark) && !alphabet.is_symbol(mark)) {
        Some(&mark) => mark,
        // Tabs at the ends are only indentation, unless there is no other separator.
        None if !has(b' ') && line.bytes[part].contains(&b'\t') => b'\t',
        None => b' ',
    }
}

/// A part of a line without the spaces and the one pair of quotes around it.
#[inline(always)]
pub(super) fn unquoted(line: &Line, span: Span, alphabet: &Alphabet) -> Span {
    let span = line.trim(span);
    match &line.bytes[span.clone()] {
        [quote @ (b'"' | b'\''), inside @ .., last]
            if last == quote
                && inside.iter().all(|byte| byte != quote)
                && !alphabet.is_symbol(*quote) =>
        {
            line.trim(span.start + 1..span.end - 1)
        }
        _ => span,
    }
}
