//! The grammar of an array, as programs write and print it.
//!
//! ```text
//! list = open (list | string of a row)+ close  |  open cell+ close
//! ```
//!
//! The entries of a list are set apart by commas or by spaces, but not by both. In an outermost
//! list of cells, `;` or a line end with no comma ends a row, as in MATLAB. The array is read a row
//! at a time, since it may hold a whole pack.

use bstr::ByteSlice;

use super::alphabet::{Alphabet, empty_cell};
use super::code::{self, Lead};
use super::line::{Line, Span};
use super::source::Source;
use super::table::{Margins, WrittenRow};
use crate::puzzle::error::{Error, is_space};
use crate::puzzle::limits::MAX_SIDE;

/// A list of boards, each a list of rows, is as deep as brackets go.
const MAX_DEPTH: usize = 3;

/// The code before an array may begin so many lines above it.
const CODE_LINES: usize = 3;

/// What the reading of rows has come to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Event {
    Row,
    /// The end of a list of rows, or of a line of joined rows.
    End,
}

/// A list that is open.
#[derive(Default)]
struct List {
    closer: u8,
    line: u64,
    /// Whether its entries so far are rows or lists, and not cells.
    holds_rows: bool,
    /// Whether its cells have made a row before its end, as they do at MATLAB's `;`.
    has_ended_row: bool,
}

/// What lies between two entries.
#[derive(Clone, Copy, Default)]
struct Gap {
    /// `,` or `;`.
    mark: Option<u8>,
    has_space: bool,
    has_line_end: bool,
}

/// An array that is being read.
#[derive(Default)]
pub(super) struct Array {
    pub(super) lead: Lead,
    open: Vec<List>,
    at: usize,
    /// Whether commas stood between the cells of the last row.
    has_commas: bool,
    /// How many lists of rows, or of such lists, enclose the last row.
    pub(super) depth: usize,
    /// Whether the last row was a string, and whether it stood in round brackets.
    pub(super) is_string: bool,
    pub(super) is_tuple: bool,
    /// Whether lists stand side by side, with no list around them.
    pub(super) shares_line: bool,
    pub(super) is_done: bool,
    /// The stones of a flat list that begin a later line than the one before them.
    pub(super) wraps: Vec<usize>,
}

/// Looks ahead: whether the next line begins an array, or code that leads to one.
pub(crate) fn begins(source: &mut Source<'_>, alphabet: &Alphabet) -> Result<bool, Error> {
    let count = if source.head_is(code::goes_on)? { 1 + CODE_LINES } else { 1 };
    let [line, below @ ..] = source.peek_lines(count)? else { return Ok(false) };
    Ok(code::opening(line, alphabet).is_some() || code::leads_to_array(line, below, alphabet))
}

impl Array {
    /// The array that begins in the row's part of its line, or that code there leads to.
    pub(super) fn start(
        source: &mut Source<'_>,
        WrittenRow { line, part, alphabet, .. }: &mut WrittenRow,
    ) -> Result<Option<Self>, Error> {
        let (mut first, mut code) = (None, String::new());
        let at = loop {
            match code::opening(line, alphabet) {
                Some(at) => break at,
                None if code::goes_on(line)
                    && code::leads_to_array(line, source.peek_lines(CODE_LINES)?, alphabet) => {}
                None => return Ok(None),
            }
            code += &(line.trimmed() + " ");
            first.get_or_insert_with(|| line.clone());
            source.next_line(line)?;
        };
        code += &line.bytes[part.start.min(at)..at].to_str_lossy();
        let code = code.replace(is_space, " ");
        let mut lead = Lead::parse(&code).map_err(|part| {
            let line = first.as_ref().unwrap_or(line);
            code::not_plain(line, line.bytes.find(part).unwrap_or(line.indent()), part, "before")
        })?;
        // Only in C and its kin, whose arrays stand in braces, does `a[2]` declare a length.
        lead.sides.retain(|_| line.bytes[at] == b'{');
        Ok(Some(Self { lead, at, ..Self::default() }))
    }

    /// Reads to the end of a row or of a list of rows.
    pub(super) fn next(
        &mut self,
        source: &mut Source<'_>,
        row: &mut WrittenRow,
    ) -> Result<Event, Error> {
        row.cells.spans.clear();
        loop {
            let gap = self.pass_gap(source, row)?;
            let byte = row.line.bytes[self.at];
            match byte {
                b']' | b'}' | b')' if !row.alphabet.is_symbol(byte) => {
                    return self.close(source, row);
                }
                _ if code::is_opener(byte, &row.alphabet) => self.open(gap, row)?,
                _ if self.entry(gap, row)? => return Ok(Event::Row),
                _ => self.take_plain_digits(row),
            }
        }
    }

    /// Takes the digits that go on with a row in the usual way, faster than [`Self::entry`] would.
    fn take_plain_digits(&mut self, row: &mut WrittenRow) {
        let bound = if row.are_apart() { row.alphabet.digits() } else { 0 };
        while let (true, [b',', b' ', digit, b',', ..] | [b',', digit, b',', ..])
        | (false, [b' ', digit, b' ', ..]) = (self.has_commas, &row.line.bytes[self.at..])
            && digit.wrapping_sub(b'0') < bound
            && row.stones.colors.len() < MAX_SIDE
        {
            self.at += 2 + usize::from(row.line.bytes[self.at + 1] == b' ');
            row.stones.colors.push(digit - b'0');
            row.cells.spans.push(self.at - 1..self.at);
        }
    }

    /// Passes over spaces, comments, line ends and one mark, up to the next entry or bracket.
    fn pass_gap(&mut self, source: &mut Source<'_>, row: &mut WrittenRow) -> Result<Gap, Error> {
        let mut gap = Gap::default();
        // `#` is also a stone, unless the stones so far or a word after it say otherwise.
        let is_comment = |after: &[u8]| match &row.alphabet.symbols {
            Some(symbols) => symbols.color('#').is_none(),
            None => after.trim_ascii_start().first().is_some_and(u8::is_ascii_alphabetic),
        };
        loop {
            let rest = &row.line.bytes[self.at..];
            self.at = match rest {
                [b'0'..=b'9', ..] => return Ok(gap),
                [b'#', after @ ..] if !is_comment(after) => return Ok(gap),
                [] | [b'#', ..] | [b'/', b'/', ..] => {
                    if !source.next_line(&mut row.line)? {
                        let line = self.open.last().map_or(0, |list| list.line);
                        let fault =
                            format!("the input ends, but a bracket on line {line} is still open");
                        return Err(Error::invalid(fault).at(source.end()));
                    }
                    gap.has_line_end = true;
                    0
                }
                [mark @ (b',' | b';'), ..] => {
                    let is_first = row.stones.colors.is_empty()
                        && !self.open.last().is_some_and(|list| list.holds_rows);
                    if gap.mark.replace(*mark).is_some() || is_first {
                        return Err(row.line.stray(self.at, "a stone"));
                    }
                    self.at + 1
                }
                [b'v', b'e', b'c', b'!', b'[', ..] => self.at + "vec!".len(),
                _ => {
                    let (c, length) = bstr::decode_utf8(rest);
                    if !c.is_some_and(is_space) {
                        return Ok(gap);
                    }
                    gap.has_space = true;
                    self.at + length
                }
            };
        }
    }

    fn open(&mut self, gap: Gap, row: &WrittenRow) -> Result<(), Error> {
        let line = &row.line;
        if self.open.len() == MAX_DEPTH {
            let message = format!("brackets are nested too deeply: the limit is {MAX_DEPTH}");
            return Err(Error::limit(message).at(line.place(self.at)));
        }
        if let Some(list) = self.open.last_mut() {
            if !row.stones.colors.is_empty() || list.has_ended_row {
                return Err(line.stray(self.at, "a stone"));
            }
            // In Julia, `[[1,0] [0,1]]` joins two columns. NumPy prints no comma at all.
            let is_apart =
                gap.mark.is_some() || gap.has_line_end || gap.has_space && !self.has_commas;
            if std::mem::replace(&mut list.holds_rows, true) && !is_apart {
                return Err(line.stray(self.at, "`,` between two rows"));
            }
        }
        let closer = b"]})"[b"[{(".find_byte(line.bytes[self.at]).unwrap_or(0)];
        self.open.push(List { closer, line: line.number, ..List::default() });
        self.at += 1;
        Ok(())
    }

    fn close(&mut self, source: &mut Source<'_>, row: &mut WrittenRow) -> Result<Event, Error> {
        let (line, at, has_cells) = (&row.line, self.at, !row.stones.colors.is_empty());
        let Some(mut list) = self.open.pop().filter(|list| list.closer == line.bytes[at]) else {
            return Err(line.stray(at, "the bracket that closes the list"));
        };
        if !has_cells && !list.holds_rows && !list.has_ended_row {
            return Err(line.invalid(at, "found an empty row, expected a stone"));
        }
        if has_cells {
            self.depth = self.open.len() + usize::from(list.has_ended_row);
            self.is_tuple = list.closer == b')';
            // No row may follow those of `[1 0; 0 1]` or `a = [1, 0]`. The bracket is left to be
            // read again, as the end of the board.
            if self.open.is_empty() && (list.has_ended_row || self.lead.is_code) {
                list.has_ended_row = true;
                self.open.push(list);
                return Ok(Event::Row);
            }
        }
        self.at += 1;
        if self.open.is_empty() {
            match self.lead.pass_tail(source, &mut row.line, self.at, &row.alphabet)? {
                Some(at) => (self.at, self.shares_line) = (at, true),
                None => self.is_done = true,
            }
        }
        Ok(if has_cells { Event::Row } else { Event::End })
    }

    /// Takes the word or string at hand, or leaves it for the next row. True if a row has ended.
    fn entry(&mut self, gap: Gap, row: &mut WrittenRow) -> Result<bool, Error> {
        let (start, depth, stones) = (self.at, self.open.len(), row.stones.colors.len());
        let list = self.open.last_mut().expect("an array begins with a bracket");
        let ends_row = gap.mark == Some(b';') || gap.mark.is_none() && gap.has_line_end;
        match stones {
            0 => (row.number, self.has_commas) = (row.line.number, false),
            _ if depth == 1 && ends_row => {
                (list.has_ended_row, self.depth) = (true, 1);
                return Ok(true);
            }
            _ if gap.mark == Some(b';') || stones > 1 && gap.mark.is_some() != self.has_commas => {
                let message = "found two kinds of separator in one row: put each row in its own brackets, with commas between its stones";
                return Err(row.line.invalid(start, message));
            }
            _ => self.has_commas = gap.mark.is_some(),
        }
        self.wraps.extend((stones > 0 && depth == 1 && gap.has_line_end).then_some(stones));

        let (span, is_quoted) = token(&row.line, start, &row.alphabet)?;
        self.at = span.end + usize::from(is_quoted);
        let (text, next) =
            (row.line.trim(span.clone()), row.line.bytes[self.at..].trim_ascii_start());
        // Only the first entry of a row can be all of it.
        let is_cell = stones > 0
            || text.is_empty()
            || row.alphabet.cell(&row.line.bytes[text.clone()], true).is_some();
        // A row of hexagons may have one stone, and so a string of one is then a row too.
        let is_row = !is_cell || list.holds_rows || row.alphabet.is_ragged && depth == 1;
        self.is_string = is_quoted && is_row && stones == 0;
        if self.is_string {
            // An empty string only ends a list of lines, as `split` leaves one.
            if span.is_empty() && next.starts_with(b"]") {
                return Ok(false);
            }
            (list.holds_rows, self.depth, row.part) = (true, depth, span);
            if text.is_empty() || row.read_cells(text, 0)? != Margins::default() {
                return Err(empty_cell(row.line.place(start)));
            }
        } else if list.holds_rows {
            return Err(row
                .line
                .invalid(start, format!("found {}, expected a row", row.line.quote(span))));
        } else if !is_cell && matches!(next, [] | [b']' | b'}' | b')' | b';', ..]) {
            // Stones may touch only where they are all of their row, as in `[0110]`.
            row.alphabet.push_touching(&mut row.stones, &row.line, text)?;
        } else {
            row.alphabet.push_cell(&mut row.stones, &row.line, text.clone(), true)?;
            row.cells.spans.push(text);
        }
        Ok(self.is_string)
    }
}

/// The word that begins at `start`, or the inside of the string that does, and whether it is that.
#[inline]
fn token(line: &Line, start: usize, alphabet: &Alphabet) -> Result<(Span, bool), Error> {
    let (&first, rest) = line.bytes[start..].split_first().unwrap_or((&0, &[]));
    if matches!(first, b'"' | b'\'') && !alphabet.is_symbol(first) {
        let length = rest
            .find_byte(first)
            .ok_or_else(|| line.invalid(start, "this quote is never closed"))?;
        return Ok((start + 1..start + 1 + length, true));
    }
    if let [b',' | b']', ..] = rest {
        return Ok((start..start + 1, false));
    }
    let ends_word = |c: char| {
        matches!(c, ',' | ';' | '[' | ']')
            || is_space(c)
            || matches!(c, '{' | '}' | '(' | ')') && !alphabet.is_symbol(c)
    };
    let end = line.chars(start).skip(1).find(|&(_, c)| ends_word(c));
    Ok((start..end.map_or(line.bytes.len(), |(end, _)| end), false))
}
