//! What stands on the first line and in the first column of a table, and is no stone: headings,
//! and the labels of rows.
//!
//! Headings are words, or numbers that count up from 0 or 1. Where such numbers could all be
//! stones too, the text has two readings, and the caller's `header` must choose.

use bstr::ByteSlice;
use rustc_hash::FxHashSet;

use super::alphabet::{Alphabet, whole_number};
use super::line::Line;
use super::source::Source;
use super::table::{Cells, check_is_no_total};
use crate::puzzle::error::{Error, Hint};

/// How many lines are looked at, to tell labels.
const LINES: usize = 12;

/// The headings of a list of places.
const PLACES: [&str; 5] = ["x y", "i j", "r c", "row col", "row column"];

/// The headings that programs put above the numbers of rows.
const INDEX_NAMES: [&str; 4] = ["id", "index", "row", "unnamed: 0"];

/// What the first line and the first column of a table are.
#[derive(Default)]
pub(crate) struct Headings {
    /// If the line is headings, how many columns of stones are below it.
    pub(crate) width: Option<usize>,
    /// How many columns at the left hold labels, or are a margin.
    pub(crate) labels: usize,
    /// The error that stands unless the board has the size that was given.
    pub(crate) doubt: Option<Error>,
}

/// Whether these are two or more numbers that count up from 0 or 1.
pub(super) fn count_up(numbers: impl Iterator<Item = Option<u32>> + Clone) -> bool {
    let from = |first: u32| numbers.clone().zip(first..).all(|(number, next)| number == Some(next));
    numbers.clone().nth(1).is_some() && (from(0) || from(1))
}

fn counts(cells: &[&[u8]]) -> bool {
    count_up(cells.iter().map(|text| whole_number(text)))
}

impl Headings {
    /// Looks ahead at the table that begins on the next line, if one does.
    pub(crate) fn find(
        source: &mut Source<'_>,
        alphabet: &Alphabet,
        header: Option<bool>,
    ) -> Result<Self, Error> {
        let is_table = |line: &Line| Cells::of(line, 1, alphabet).spans.len() > 1;
        let is_table = header != Some(false) && source.head_is(is_table)?;
        let lines @ [line, below, ..] = source.peek_lines(if is_table { LINES } else { 0 })? else {
            return Ok(Self::default());
        };
        let [top, row] = [line, below].map(|line| Cells::of(line, usize::MAX, alphabet));
        let table = Table { lines, top, alphabet, is_told: header.is_some() };
        // A Markdown table must have a line above its rule, and one with no headings leaves it empty.
        let is_above_rule = table.top.separator == b'|' && below.number > line.number + 1;
        if is_above_rule && table.top.filled().is_empty() {
            let is_clear = table.is_told || alphabet.empty.is_none();
            let width = is_clear.then_some(table.top.spans.len());
            return Ok(Self { width, labels: 0, doubt: (!is_clear).then(|| table.two_readings()) });
        }
        let has_stones = row.filled().last().is_none_or(|at| alphabet.is_cell(row.text(below, at)));
        let labels = columns_before(line, &table.top, &row);
        if labels.is_some() {
            check_is_no_total(line, table.top.spans[table.top.filled().end - 1].clone())?;
        }
        match labels.filter(|_| has_stones) {
            Some(labels) => table.headings(labels),
            None => Ok(table.without_headings(None)),
        }
    }
}

/// The first lines of a table.
struct Table<'a> {
    lines: &'a [Line],
    /// The cells of the first line.
    top: Cells,
    alphabet: &'a Alphabet,
    /// Whether the caller says that there is a header.
    is_told: bool,
}

impl Table<'_> {
    /// Tells whether the first line is headings. It has no cell above the first so many `labels`.
    fn headings(&self, labels: usize) -> Result<Headings, Error> {
        let line = &self.lines[0];
        let cells: Vec<&[u8]> = self.top.filled().map(|at| self.top.text(line, at)).collect();
        let left = &self.column(labels.saturating_sub(1))[1..];
        let name = |at: usize| {
            cells.get(at).map(|cell| cell.to_str_lossy().to_lowercase()).unwrap_or_default()
        };
        // `row,col` and `x,y,value` head a list of places, but `x,y,z` heads three columns of stones.
        let are_places = PLACES.contains(&&*format!("{} {}", name(0), name(1)))
            && cells.len() <= 3
            && !matches!(&*name(2), "z" | "k");
        // The first cell may head the labels: `id` above `0`, `1`, or `name` above `one`, `two`.
        let has_corner = labels == 0
            && (self.are_words(&cells[..1]) || self.is_told && self.is_index(left))
            && (self.is_index(left)
                || self.are_words(left)
                || self.is_index(&cells[1..])
                || counts(left) && INDEX_NAMES.contains(&&*name(0)));
        let (cells, labels) = if has_corner { (&cells[1..], 1) } else { (&cells[..], labels) };

        // Numbers that could be stones are headings only above labels that count up too, and beside
        // a corner that cannot be a stone, as in `,0,1` above `0,1,1` and `1,0,1`.
        let is_framed = labels > 0
            && (counts(left) || left.len() == 1)
            && (self.top.separator == b' ' || self.alphabet.empty.is_none());
        let are_headings = match counts(cells) {
            true => self.is_told || is_framed || !self.are_stones(cells),
            false if self.is_told => {
                line.as_size().is_none() && (labels > 0 || !self.are_stones(cells))
            }
            false => self.are_names(cells),
        };
        if !are_headings {
            // Half of all pairs of stones count up, so a pair is doubted only in a table that is not square.
            let is_by_chance =
                cells.len() == 2 && (self.lines.len() == 2 || self.top.separator == b' ');
            return Ok(self
                .without_headings((counts(cells) && !is_by_chance).then(|| self.two_readings())));
        } else if !self.is_told && labels == 0 && self.could_be_colors(cells) {
            return Err(self.two_readings());
        }
        let fault = "these headings are those of a list of places, which is not read: write out each row of the board";
        let doubt = are_places.then(|| line.fault(fault));
        Ok(Headings { width: Some(cells.len()), labels, doubt })
    }

    /// With no headings, labels are three or more numbers that count up past the last colour.
    fn without_headings(&self, doubt: Option<Error>) -> Headings {
        let first = self.column(0);
        let has_labels = first.len() > 2 && self.is_index(&first) && !self.could_be_colors(&first);
        Headings { width: None, labels: has_labels.into(), doubt }
    }

    fn two_readings(&self) -> Error {
        let fault = "could be the headings of the columns, or the first row";
        self.lines[0].fault(format!("{} {fault}", self.lines[0].shown())).with_hint(Hint::Header)
    }

    fn column(&self, at: usize) -> Vec<&[u8]> {
        let cell = |line| Cells::of(line, at + 1, self.alphabet).text(line, at);
        self.lines.iter().map(cell).collect()
    }

    fn are_stones(&self, cells: &[&[u8]]) -> bool {
        cells.iter().all(|text| self.alphabet.is_cell(text))
    }

    fn is_index(&self, cells: &[&[u8]]) -> bool {
        counts(cells) && !self.are_stones(cells)
    }

    /// In a table of 3x3, `0`, `1` and `2` may well be colours that were not stated.
    fn could_be_colors(&self, cells: &[&[u8]]) -> bool {
        cells == [b"0", b"1", b"2"] && (self.lines.len(), self.top.spans.len()) == (3, 3)
    }

    /// Whether each cell has a letter that is no stone, or is one of R's `[,1]` and `[1,]`.
    fn are_words(&self, cells: &[&[u8]]) -> bool {
        let is_letter = |c: char| c == '[' || c.is_alphabetic() && !self.alphabet.could_be_stone(c);
        cells.iter().all(|text| text.chars().any(is_letter) && !self.alphabet.is_cell(text))
    }

    /// Whether these are words that all differ, or the letters from `A` on.
    fn are_names(&self, cells: &[&[u8]]) -> bool {
        let is_lettered =
            cells.iter().zip(b'a'..=b'z').all(|(cell, c)| cell.eq_ignore_ascii_case(&[c]));
        (is_lettered && !self.are_stones(&cells[..1]) || self.are_words(cells))
            && cells.iter().collect::<FxHashSet<_>>().len() == cells.len()
    }
}

/// How many columns of `row` lie left of the first cell of `top`, if `top`, which is on `line`, has
/// a cell above each of the others.
fn columns_before(line: &Line, top: &Cells, row: &Cells) -> Option<usize> {
    let (above, below) = (top.filled(), row.filled());
    // pandas and R print nothing above the labels, and R saves its headings so, in quotes.
    let is_indented =
        top.separator == b' ' && top.spans[0].start > row.spans[0].end || line.bytes[0] == b'"';
    let lacks_corner = is_indented && above.start == 0 && above.end + 1 == below.end;
    let lines_up =
        above.end == below.end || above.end > below.end && top.spans.len() == row.spans.len();
    let fits = (lacks_corner || lines_up) && (below.is_empty() || above.start <= below.start + 1);
    (fits && above.len() > 1 && top.separator == row.separator)
        .then_some(above.start + usize::from(lacks_corner))
}
