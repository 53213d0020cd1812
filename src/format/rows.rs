//! Lines to rows and boards: the titles above the data, and packing rows as they come.

use std::io::Read;

use super::scanner::{Row, Scanner};
use super::source::{Line, Source};
use crate::error::{Error, Place, quoted};
use crate::puzzle::limits::{self, Limit};
use crate::puzzle::{Board, GridBuilder, Picture, Size};

/// More titles than this are rows in an alphabet that nobody named.
const MAX_TITLES: usize = 20;

/// Skips the title lines above the data, with a note for each, up to a line that `is_data`.
///
/// If only titles are found, they were meant as data: the first is put back to be complained of.
pub(super) fn skip_titles<R: Read>(
    source: &mut Source<R>,
    scanner: &Scanner,
    notes: &mut Vec<String>,
    is_data: impl Fn(&Line) -> bool,
) -> Result<(), Error> {
    let (mut first, mut titles) = (None, Vec::new());
    while let Some(head) = source.peek_head()?.filter(|_| titles.len() <= MAX_TITLES) {
        let mut line = Line::default();
        let found = is_data(head) || !source.next_line(&mut line)?;
        if found || !scanner.is_title(&line) {
            if !found {
                source.put_back(line);
            }
            notes.append(&mut titles);
            return Ok(());
        }
        titles.push(format!(
            "line {} was skipped as a title: {}",
            line.number,
            quoted(&line.trimmed())
        ));
        first.get_or_insert(line);
    }
    first.into_iter().for_each(|line| source.put_back(line));
    Ok(())
}

/// The rows of an input, one at a time.
pub(super) struct Rows {
    pub(super) scanner: Scanner,
    pub(super) line: Line,
    offset: usize,
    started: bool,
}

impl Rows {
    pub(super) fn new(scanner: Scanner) -> Self {
        Self { scanner, line: Line::default(), offset: 0, started: false }
    }

    /// Starts in the middle of the only line.
    pub(super) fn start_within(&mut self, line: Line, offset: usize) {
        (self.line, self.offset, self.started, self.scanner.one_line) = (line, offset, true, true);
    }

    #[inline]
    pub(super) fn is_between_lines(&self) -> bool {
        self.offset == self.line.bytes.len()
    }

    /// Reads a row into `self.scanner.row`. False at the end of the input.
    pub(super) fn next<R: Read>(&mut self, source: &mut Source<R>) -> Result<bool, Error> {
        self.scanner.start_row();
        loop {
            if self.is_between_lines() {
                let previous = self.line.number;
                let more = source.next_line(&mut self.line)?;
                self.offset = if more { 0 } else { self.line.bytes.len() };
                if !more {
                    return self.scanner.finish(source.end()).map(|()| false);
                }
                self.scanner.starts_block |= self.started && self.line.number > previous + 1;
                // Looking ahead waits for more input, so it is done only where it matters.
                if !std::mem::replace(&mut self.started, true)
                    && memchr::memchr2(b'/', b';', &self.line.bytes).is_some()
                {
                    self.scanner.one_line = source.peek_line()?.is_none();
                }
            }
            if self.scanner.scan(&self.line, &mut self.offset)? {
                return Ok(true);
            }
        }
    }

    /// The start of the line of the last row.
    pub(super) fn place(&self) -> Place {
        self.line.place(self.line.indent())
    }
}

/// A board being read. Its limit is checked at each row, before the row is kept.
pub(super) struct Sheet {
    limit: Limit,
    colors: GridBuilder,
    holes: Vec<usize>,
    open: Vec<usize>,
    pub(super) rows: usize,
}

impl Sheet {
    pub(super) fn new(limit: Limit) -> Self {
        Self { limit, colors: GridBuilder::default(), holes: Vec::new(), open: Vec::new(), rows: 0 }
    }

    pub(super) fn push(&mut self, row: &Row) -> Result<(), Error> {
        let (first, size) =
            (self.rows * row.colors.len(), Size::new(self.rows + 1, row.colors.len())?);
        self.holes.extend(row.holes.iter().map(|column| first + column));
        self.open.extend(row.open.iter().map(|column| first + column));
        self.limit.check(size)?;
        if !self.holes.is_empty() || !self.open.is_empty() {
            limits::BANDED.check(size)?;
        }
        self.rows += 1;
        self.colors.push_row(&row.colors)
    }

    pub(super) fn board(self) -> Result<Board, Error> {
        Board::from(self.colors.finish()?).with_holes(self.holes)
    }

    pub(super) fn picture(mut self) -> Result<Picture, Error> {
        let open = std::mem::take(&mut self.open);
        Picture::from(self.board()?).with_open(open)
    }
}
