//! Lines to rows: tells the form of each line that begins a row, and hands it to that grammar.

use super::alphabet::{Alphabet, whole_number};
use super::array::{Array, Event};
use super::line::{Skipped, Span};
use super::source::Source;
use super::table::{self, Margins, WrittenRow};
use crate::puzzle::error::{Error, ErrorKind, Hint, Place, is_space};
use crate::puzzle::limits::MAX_SIDE;

/// How many more lines are looked at, to say what a digit that is out of range is a sign of.
const ADVICE_LINES: usize = 100;

/// Room for a float as NumPy saves it, which takes 24 bytes.
const MAX_PLAIN_CELL: usize = 32;

/// How a row is written.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Form {
    /// On a line of its own.
    #[default]
    Line,
    /// On one line with all the others, joined by this mark.
    Joined(u8),
    Array,
}

/// The rows of an input, one at a time.
#[derive(Default)]
pub(crate) struct RowReader {
    pub(crate) row: WrittenRow,
    pub(crate) form: Form,
    pub(super) margins: Margins,
    pub(super) array: Array,
    /// What was skipped just above the last row.
    pub(crate) above: Skipped,
    /// How many cells at the left of each row are labels.
    pub(super) labels: usize,
    /// What is left of a line of joined rows.
    joined: Span,
    /// Where to begin in the next line.
    pub(crate) from: usize,
    /// Whether some of what has been taken from the source has yet to be given. If not, the next
    /// line may be something other than rows.
    pub(crate) has_more: bool,
    /// Whether a row or headings have come, so that the next line is not the only one.
    pub(super) has_begun: bool,
    has_zero: bool,
}

impl RowReader {
    pub(crate) fn new(alphabet: Alphabet) -> Self {
        Self { row: WrittenRow { alphabet, ..WrittenRow::default() }, ..Self::default() }
    }

    /// How many lists of rows, or of such lists, enclose the last row.
    pub(crate) fn depth(&self) -> usize {
        if self.form == Form::Array { self.array.depth } else { 0 }
    }

    /// Where the last row begins.
    pub(crate) fn place(&self) -> Place {
        let WrittenRow { number, line, part, cells, .. } = &self.row;
        match self.form {
            _ if *number != line.number => Place::new(*number, 1),
            Form::Array => line.place(cells.spans.first().map_or(0, |cell| cell.start)),
            _ => line.place(line.trim(part.clone()).start),
        }
    }

    /// Reads to the end of a row, or of a list of rows. `None` at the end of the input.
    pub(crate) fn next(&mut self, source: &mut Source<'_>) -> Result<Option<Event>, Error> {
        let follows_pair = self.row.are_apart() && self.row.stones.colors.len() == 2;
        self.row.stones.clear();
        (self.margins, self.above) = Default::default();
        let event = self
            .advance(source)
            .or_else(|error| Err(self.advise(error, follows_pair, source)?))?;
        self.has_zero = self.has_zero || self.row.stones.colors.contains(&0);
        Ok(event)
    }

    fn advance(&mut self, source: &mut Source<'_>) -> Result<Option<Event>, Error> {
        if !self.has_more {
            let (is_first, row) = (!std::mem::replace(&mut self.has_begun, true), &mut self.row);
            if !source.next_line(&mut row.line)? {
                return Ok(None);
            }
            (self.above, row.number, self.form) = (row.line.above, row.line.number, Form::Line);
            row.part = std::mem::take(&mut self.from)..row.line.bytes.len();
            if row.part.start == 0 && self.labels == 0 && read_plain(row) {
                return Ok(Some(Event::Row));
            }
            self.form = self.tell_form(source, is_first)?;
        }
        if self.form == Form::Array {
            let event = self.array.next(source, &mut self.row)?;
            self.has_more = !self.array.is_done;
            return Ok(Some(event));
        }
        if let Form::Joined(mark) = self.form {
            let (line, Span { start, end }) = (&self.row.line, self.joined.clone());
            self.has_more =
                line.chars(start).take_while(|&(at, _)| at < end).any(|(_, c)| !is_space(c));
            if !self.has_more {
                return Ok(Some(Event::End));
            }
            let cut = memchr::memchr(mark, &line.bytes[start..end]).map_or(end, |at| start + at);
            if line.trim(start..cut).is_empty() {
                let fault =
                    format!("found `{}` after an empty row, expected a stone", char::from(mark));
                return Err(line.invalid(cut, fault));
            }
            (self.row.part, self.joined) = (start..cut, end.min(cut + 1)..end);
        }
        self.margins = self.row.read_cells(self.row.part.clone(), self.labels)?;
        Ok(Some(Event::Row))
    }

    fn tell_form(&mut self, source: &mut Source<'_>, is_first: bool) -> Result<Form, Error> {
        if self.labels == 0
            && let Some(array) = Array::start(source, &mut self.row)?
        {
            self.array = array;
            return Ok(Form::Array);
        }
        let WrittenRow { line, part, alphabet, .. } = &self.row;
        let has = |mark: u8| line.bytes[part.clone()].contains(&mark);
        // `;` also stands between cells, and so joins rows only on a line that has no other below.
        let mark = match has(b'/') {
            true => b'/',
            _ if is_first && self.labels == 0 && has(b';') && source.peek_head()?.is_none() => b';',
            _ => return Ok(Form::Line),
        };
        let inside = table::unquoted(line, part.clone(), alphabet);
        self.joined = if inside == line.trim(part.clone()) { part.clone() } else { inside };
        Ok(Form::Joined(mark))
    }

    /// Finds the cause of an error in the lines around it. A row may be the size of the next board,
    /// and a digit that is out of range may be a part of a place, or one of digits that run from 1.
    #[cold]
    fn advise(
        &self,
        mut error: Error,
        follows_pair: bool,
        source: &mut Source<'_>,
    ) -> Result<Error, Error> {
        let WrittenRow { line, part, alphabet, .. } = &self.row;
        if error.hint() == Some(Hint::EmptyCells) || error.kind() != ErrorKind::Invalid {
            return Ok(error);
        }
        if let Some(size) = line.as_size().filter(|_| self.form == Form::Line && part.start == 0)
            && source
                .head_is(|next| next.shape().0 == size.columns() && next.shape() != line.shape())?
        {
            let message = format!("found {}, the size of a board, expected a row", line.shown());
            return Ok(line.fault(message).with_hint(Hint::OwnSizes));
        }
        let are_pairs = follows_pair || self.form == Form::Line && self.row.cells.spans.len() == 2;
        if error.hint() == Some(Hint::Colors) && alphabet.bound == 2 && are_pairs {
            error = error.with_context("if these are the places of lit stones, write out each row");
        }
        if error.hint() != Some(Hint::Colors) || self.has_zero || alphabet.bound > 9 {
            return Ok(error);
        }
        let lines = [line].into_iter().chain(source.peek_lines(ADVICE_LINES)?);
        let words = lines.flat_map(|line| line.bytes.split(|byte| !byte.is_ascii_alphanumeric()));
        let digits = words.filter(|word| word.iter().all(u8::is_ascii_digit)).flatten();
        let most = digits.clone().max().map_or(0, |digit| digit - b'0');
        // Colours that were stated, and so are more than two, are not in doubt.
        let fits = digits.min() > Some(&b'0') && [2, most.into()].contains(&alphabet.bound);
        Ok(if fits { error.with_hint(Hint::DigitsFromOne(most)) } else { error })
    }
}

/// Takes a line of just digits, or of just white and black stones, many bytes at a time. They may
/// touch, or have the same bytes between each two, such as a space, `, ` or `.0,`. Any other line
/// is left to the grammars, which read these alike.
fn read_plain(row: &mut WrittenRow) -> bool {
    let (bytes, colors) = (&row.line.bytes[..], &mut row.stones.colors);
    let Some([white, black]) = row.alphabet.plain_pair() else { return false };
    let is_digits = row.alphabet.digits() > 0;
    let do_touch = bytes.get(1).is_some_and(|&c| c == white || c == black || c.is_ascii_digit());
    let first_cell = &bytes[..bytes.len().min(if do_touch { 0 } else { MAX_PLAIN_CELL })];
    let gap = first_cell.iter().position(|byte| matches!(byte, b' ' | b',' | b'\t'));
    let (width, step) =
        gap.map_or((1, 1), |at| (at, at + 1 + usize::from(bytes[at..].starts_with(b", "))));
    let (cells, last) = bytes.split_at(bytes.len() - width);
    let color = |&byte: &u8| match byte {
        _ if is_digits => byte.wrapping_sub(b'0'),
        _ if byte == white || byte == black => u8::from(byte == black),
        _ => u8::MAX,
    };
    let is_even = match step {
        _ if width == 0 || cells.len() >= MAX_SIDE * step => false,
        1 => {
            colors.extend(cells.iter().map(color));
            true
        }
        2 => {
            let (pairs, rest) = cells.as_chunks::<2>();
            colors.extend(pairs.iter().map(|pair| color(&pair[0])));
            pairs.iter().fold(rest.is_empty(), |is_even, pair| is_even & (pair[1] == bytes[1]))
        }
        // The rest of a longer cell must leave its first digit as it is, as `.0` does.
        _ if width == 1 || is_digits && whole_number(&[b"1", &last[1..]].concat()) == Some(1) => {
            colors.extend(cells.iter().step_by(step).map(color));
            let between = &bytes[1..step];
            between.starts_with(&last[1..]) && cells.chunks(step).all(|cell| cell[1..] == *between)
        }
        _ => false,
    };
    colors.extend(last.first().map(color));
    let most = colors.iter().fold(0, |most, &color| color.max(most));
    if !is_even || u16::from(most) >= row.alphabet.bound.min(10) {
        colors.clear();
        return false;
    }
    // The first two cells are enough to show how the rest stand.
    row.cells.spans.clear();
    if gap.is_some() {
        row.cells.spans.extend([0..width, step..step + width]);
    }
    row.cells.separator = gap.map_or(b' ', |at| bytes[at]);
    true
}
