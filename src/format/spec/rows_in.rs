//! [`Rows`] from JSON: a string, or a list of strings, of lists or of cells, packed as it is read.

use serde::de::{self, SeqAccess, Unexpected};

use super::rows::{Form, Rows};
use crate::format::json::{List, Small, Stated, deserialize_stated, entries_of, fail};
use crate::format::text::{Draft, Row};
use crate::puzzle::Symbols;
use crate::puzzle::error::{Error, Place, is_space};
use crate::puzzle::limits::MAX_SIDE;

/// The most bytes in a list of rows that are strings.
const MAX_TEXT_BYTES: usize = 32 << 20;

/// An entry of the outer list.
enum Entry {
    Cell(InRow),
    Text(String),
    Row(Vec<InRow>),
}

/// An entry of a row.
#[derive(Clone, Copy)]
enum InRow {
    /// A colour, or a gap.
    Cell(Option<u8>),
    /// A space stands for a string with nothing else, as a spreadsheet's empty cell is.
    Symbol(char),
}

/// A cell as it would be written in an array in a text.
fn written(cell: &InRow) -> String {
    match cell {
        InRow::Cell(cell) => cell.map_or("null".into(), |color| color.to_string()),
        InRow::Symbol(' ') => "' '".into(),
        InRow::Symbol(symbol) => symbol.to_string(),
    }
}

/// A row that was a list of symbols is read as the text of an array, which its author never saw. So
/// the column of an error in one of these `lines` becomes the number of its cell.
pub(super) fn at_its_cell(error: Error, lines: &[String]) -> Error {
    let cell = error.place().and_then(|place| {
        let list = lines.get((place.line as usize).checked_sub(1)?)?.strip_prefix('[')?;
        let commas = list.chars().take(place.column.saturating_sub(2)).filter(|&c| c == ',');
        Some(Place::new(place.line, commas.count() + 1))
    });
    cell.into_iter().fold(error, Error::at)
}

impl Stated for InRow {
    const EXPECTED: &str = "a number from 0 to 255, or one symbol";

    #[inline]
    fn number<E: de::Error>(color: i64) -> Result<Self, E> {
        Small::number(color).map(|color| Self::Cell(Some(color.0 as u8)))
    }

    fn word<E: de::Error>(is_lit: Option<bool>) -> Result<Self, E> {
        Ok(Self::Cell(is_lit.map(u8::from)))
    }

    fn text<E: de::Error>(text: &str) -> Result<Self, E> {
        match text.parse() {
            _ if text.chars().all(is_space) => Ok(Self::Symbol(' ')),
            Ok(symbol) if !Symbols::is_punctuation(symbol) => Ok(Self::Symbol(symbol)),
            _ => Err(E::invalid_value(Unexpected::Str(text), &Self::EXPECTED)),
        }
    }
}

impl Stated for Entry {
    const EXPECTED: &str = "a row, or a number from 0 to 255";

    fn number<E: de::Error>(color: i64) -> Result<Self, E> {
        InRow::number(color).map(Self::Cell)
    }

    fn word<E: de::Error>(is_lit: Option<bool>) -> Result<Self, E> {
        InRow::word(is_lit).map(Self::Cell)
    }

    fn text<E: de::Error>(text: &str) -> Result<Self, E> {
        Ok(Self::Text(text.into()))
    }

    fn list<'de, A: SeqAccess<'de>>(list: A) -> Result<Self, A::Error> {
        List::<InRow, MAX_SIDE>::list(list).map(|row| Self::Row(row.0))
    }
}

/// The entries of a list so far. All of them must go to the same one of these.
#[derive(Default)]
struct Gathered {
    cells: Vec<InRow>,
    lines: Vec<String>,
    text_bytes: usize,
    lists: Draft,
    /// Room for one row of `lists`.
    row: Row,
}

impl Gathered {
    fn add(&mut self, entry: Entry) -> Result<(), Error> {
        match entry {
            Entry::Cell(cell) => self.cells.push(cell),
            Entry::Text(line) if !line.trim().is_empty() => {
                self.text_bytes += line.len();
                self.lines.push(line);
            }
            Entry::Text(_) => return Err(Error::invalid("found an empty row, expected a stone")),
            Entry::Row(cells) => {
                self.row.clear();
                for (column, cell) in cells.iter().enumerate() {
                    let InRow::Cell(color) = cell else {
                        let stones: Vec<String> = cells.iter().map(written).collect();
                        return self.add(Entry::Text(format!("[{}]", stones.join(","))));
                    };
                    self.row.colors.push(color.unwrap_or(0));
                    self.row.holes.extend(color.is_none().then_some(column));
                }
                self.lists.push(&self.row)?;
            }
        }
        if self.text_bytes > MAX_TEXT_BYTES {
            return Err(Error::limit("the rows are too long: the limit is 32 MiB of text"));
        }
        let kinds = [self.cells.len(), self.lines.len(), self.lists.rows];
        if kinds.iter().filter(|&&count| count > 0).count() > 1 {
            let message = "found both rows and numbers, or two kinds of row, in one list";
            return Err(Error::invalid(message));
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Form, Error> {
        if !self.lines.is_empty() {
            return Ok(Form::Lines(self.lines));
        }
        if self.lists.rows > 0 {
            return self.lists.board().map(Form::Lists);
        }
        let cells = std::mem::take(&mut self.cells);
        self.add(Entry::Row(cells))?;
        self.lists.board().map(Form::Flat)
    }
}

impl Stated for Rows {
    const EXPECTED: &str = "rows joined by `/`, or a list of rows";

    fn text<E: de::Error>(text: &str) -> Result<Self, E> {
        Ok(text.into())
    }

    fn list<'de, A: SeqAccess<'de>>(list: A) -> Result<Self, A::Error> {
        let mut gathered = Gathered::default();
        entries_of(list, MAX_SIDE, |entry| gathered.add(entry))?;
        gathered.finish().map(Self).map_err(fail)
    }
}

deserialize_stated!(InRow, Entry, Rows);
