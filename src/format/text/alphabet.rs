//! Cells to stones: the one place that says what a cell of any form stands for.

use bstr::ByteSlice;
use serde::Deserialize;

use super::line::{Line, Span};
use crate::puzzle::Symbols;
use crate::puzzle::error::{Error, Hint, Place, printable};
use crate::puzzle::limits::MAX_SIDE;

/// U+FE0F, which asks for the emoji form of the character before it.
const EMOJI_SELECTOR: &[u8] = "\u{fe0f}".as_bytes();

/// What the rows are of.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Role {
    #[default]
    Board,
    /// A board that may hold `?`.
    Target,
    /// 1 where a stone is locked.
    Locks,
    /// Counts of presses, which may exceed the colours.
    Plan,
    /// How far buttons turn stones, which may be backwards.
    Steps,
}

/// What an empty cell of a spreadsheet stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum EmptyCells {
    /// A stone of colour 0.
    White,
    /// No stone.
    Hole,
}

/// What stands at one place of a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cell {
    Stone(u32),
    Hole,
    /// A target's `?`, which is 0, or a step with a minus.
    Marked(u32),
}

/// The stones of one row.
#[derive(Debug, Clone, Default)]
pub(crate) struct Row {
    /// With 0 at holes and at `?`.
    pub(crate) colors: Vec<u8>,
    pub(crate) holes: Vec<usize>,
    /// Where a target has `?`, or a step has a minus.
    pub(crate) marked: Vec<usize>,
}

impl Row {
    pub(crate) fn clear(&mut self) {
        self.colors.clear();
        self.holes.clear();
        self.marked.clear();
    }
}

/// How the stones of one input are written, and how many colours they have.
#[derive(Debug, Clone, Default)]
pub(crate) struct Alphabet {
    role: Role,
    /// Values must be below this.
    pub(super) bound: u16,
    /// Whether a stone is a whole number, and not one character.
    has_numbers: bool,
    /// The symbols: given, or else settled by the first stone.
    pub(crate) symbols: Option<Symbols>,
    is_given: bool,
    pub(crate) empty: Option<EmptyCells>,
    /// Whether rows may differ in length, as rows of hexagons do.
    pub(crate) is_ragged: bool,
}

impl Alphabet {
    pub(crate) fn new(role: Role, colors: u8, symbols: Option<Symbols>) -> Self {
        let (colors, symbols) = if role == Role::Locks { (2, None) } else { (colors, symbols) };
        let has_numbers = colors > 10 && symbols.is_none();
        let is_counted = has_numbers || matches!(role, Role::Plan | Role::Steps);
        Self {
            role,
            bound: if role == Role::Plan { 256 } else { u16::from(colors) },
            has_numbers,
            is_given: symbols.is_some(),
            symbols: symbols.or_else(|| is_counted.then(Symbols::default)),
            ..Self::default()
        }
    }

    /// Goes over to digits, if `text` has one and the symbols that were given have none.
    pub(crate) fn take_digits_in(&mut self, text: &str) {
        let has_none = self.symbols.as_ref().is_some_and(|symbols| !symbols.has_digits());
        if has_none && text.contains(|c: char| c.is_ascii_digit()) {
            (self.symbols, self.is_given, self.has_numbers) = (None, false, self.bound > 10);
        }
    }

    /// The bytes for white and black, where a line of nothing else is a row.
    #[inline]
    pub(crate) fn plain_pair(&self) -> Option<[u8; 2]> {
        self.symbols.as_ref().filter(|_| !self.has_numbers)?.pair()
    }

    /// How many of the digits from 0 on are known to be those colours.
    pub(super) fn digits(&self) -> u8 {
        if self.symbols.as_ref().is_some_and(Symbols::is_numbers) {
            self.bound.min(10) as u8
        } else {
            0
        }
    }

    /// Whether `c` is one of the symbols that were given, and so has no other meaning.
    #[inline]
    pub(crate) fn is_symbol(&self, c: impl Into<char>) -> bool {
        self.is_given && self.could_be_stone(c.into())
    }

    /// Whether `c` is a stone of the given alphabet, or without one of any usual alphabet.
    pub(crate) fn could_be_stone(&self, c: char) -> bool {
        match &self.symbols {
            Some(symbols) if self.is_given => symbols.color(c).is_some(),
            _ => Symbols::is_usual(c),
        }
    }

    /// Whether `text` is one stone or hole, as a cell of a table.
    pub(crate) fn is_cell(&self, text: &[u8]) -> bool {
        self.cell(text, false).is_some_and(|cell| self.is_in_range(cell))
    }

    /// The same for one character.
    pub(super) fn is_stone(&self, c: char) -> bool {
        self.character(c).is_some_and(|cell| self.is_in_range(cell))
    }

    fn is_in_range(&self, cell: Cell) -> bool {
        !matches!(cell, Cell::Stone(value) | Cell::Marked(value) if value >= u32::from(self.bound))
    }

    /// What `text` stands for as one cell. `null` and its kin are cells only `in_list`.
    #[inline(always)]
    pub(super) fn cell(&self, text: &[u8], in_list: bool) -> Option<Cell> {
        match *text {
            [byte @ 0..=0x7f] => self.character(byte.into()),
            _ => self.word(text, in_list),
        }
    }

    /// Takes the usual alphabet that has `c` in it, unless the symbols are known.
    #[inline]
    fn settle(&mut self, c: char) {
        if self.symbols.is_none() {
            self.symbols = Symbols::containing(c);
        }
    }

    #[inline(always)]
    fn character(&self, c: char) -> Option<Cell> {
        let color =
            if let Some(all) = &self.symbols { all.color(c) } else { Symbols::usual_color(c) };
        match color {
            Some(color) => Some(Cell::Stone(color.into())),
            None if c == '_' => Some(Cell::Hole),
            None => (c == '?' && self.role == Role::Target).then_some(Cell::Marked(0)),
        }
    }

    fn word(&self, text: &[u8], in_list: bool) -> Option<Cell> {
        let is = |word: &str| text.eq_ignore_ascii_case(word.as_bytes());
        if let (Role::Steps, [b'-', back @ ..]) = (self.role, text) {
            return whole_number(back).map(Cell::Marked);
        }
        if self.symbols.as_ref().is_none_or(Symbols::is_numbers) {
            // With up to ten colours, `10` and `01` are two stones each.
            let is_one_number = self.has_numbers || !text.get(1).is_some_and(u8::is_ascii_digit);
            let value = match text.first() {
                Some(b'0'..=b'9') if is_one_number => whole_number(text),
                _ => (is("true") || is("false")).then(|| is("true").into()),
            };
            if let Some(value) = value {
                return Some(Cell::Stone(value));
            }
        }
        if in_list
            && (is("null") || is("none") || is("nil"))
            && !text.iter().all(|&c| self.is_symbol(c))
        {
            return Some(if self.role == Role::Target { Cell::Marked(0) } else { Cell::Hole });
        }
        let (c, length) = bstr::decode_utf8(text);
        let is_one = matches!(&text[length..], b"" | EMOJI_SELECTOR);
        self.character(c.filter(|_| is_one)?)
    }

    /// Adds the one cell at `span` to `row`.
    #[inline(always)]
    pub(super) fn push_cell(
        &mut self,
        row: &mut Row,
        line: &Line,
        span: Span,
        in_list: bool,
    ) -> Result<(), Error> {
        let cell = match (self.cell(&line.bytes[span.clone()], in_list), self.empty) {
            (Some(cell), _) => cell,
            (None, _) if !span.is_empty() => return Err(self.no_cell(line, span)),
            (None, Some(EmptyCells::White)) => Cell::Stone(0),
            (None, Some(EmptyCells::Hole)) => Cell::Hole,
            (None, None) => return Err(empty_cell(line.place(span.start))),
        };
        if self.symbols.is_none() && matches!(cell, Cell::Stone(_)) && !span.is_empty() {
            // `true` and `false` go with the digits.
            let first = bstr::decode_utf8(&line.bytes[span.clone()]).0;
            self.symbols = Some(first.and_then(Symbols::containing).unwrap_or_default());
        }
        self.push(row, cell, line, span)
    }

    /// Adds the stones at `span`, which touch, to `row`.
    pub(super) fn push_touching(
        &mut self,
        row: &mut Row,
        line: &Line,
        span: Span,
    ) -> Result<(), Error> {
        if self.has_numbers {
            return Err(self.no_cell(line, span));
        }
        for (start, end, c) in line.bytes[span.clone()].char_indices() {
            let at = span.start + start..span.start + end;
            self.settle(c);
            match self.character(c) {
                Some(cell) => self.push(row, cell, line, at)?,
                None if c == '\u{fe0f}' && start > 0 => {}
                None => return Err(self.unknown_character(line, at.start)),
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn push(&self, row: &mut Row, cell: Cell, line: &Line, span: Span) -> Result<(), Error> {
        let column = row.colors.len();
        if !self.is_in_range(cell) || column == MAX_SIDE {
            return Err(self.out_of_range(column, line, span));
        }
        match cell {
            Cell::Stone(_) => {}
            Cell::Hole => row.holes.push(column),
            Cell::Marked(_) => row.marked.push(column),
        }
        row.colors.push(if let Cell::Stone(value) | Cell::Marked(value) = cell {
            value as u8
        } else {
            0
        });
        Ok(())
    }

    #[cold]
    fn out_of_range(&self, column: usize, line: &Line, span: Span) -> Error {
        if column == MAX_SIDE {
            let message = format!("the row is too long: the limit is {MAX_SIDE} stones a side");
            return Error::limit(message).at(line.place(span.start));
        }
        let thing = match self.role {
            Role::Board | Role::Target => "colour",
            Role::Locks => "the mark",
            Role::Plan => "count",
            Role::Steps => "the step",
        };
        let found = printable(&line.bytes[span.clone()].to_str_lossy(), 20);
        let message = format!("{thing} {found} is out of range, expected 0 to {}", self.bound - 1);
        let mut error = line.invalid(span.start, message);
        let text = line.trimmed();
        if text.len() > 3 && ["0123456789", "1234567890"].iter().any(|all| all.starts_with(&text)) {
            error = error.with_context("if this line numbers the columns, remove it");
        }
        if thing == "colour" { error.with_hint(Hint::Colors) } else { error }
    }

    /// The error for a cell that is not one stone: its first character that is no part of a row,
    /// or else that it holds several.
    #[cold]
    fn no_cell(&mut self, line: &Line, span: Span) -> Error {
        let mut chars = line.chars(span.start).take_while(|&(at, _)| at < span.end);
        let text = &line.bytes[span.clone()];
        let is_number = matches!(text, [b'0'..=b'9', b'.', ..]);
        let is_word =
            self.symbols.is_none() && text.len() > 1 && text.iter().all(u8::is_ascii_alphabetic);
        let unknown = chars.find(|&(_, c)| {
            self.settle(c);
            self.character(c).is_none()
        });
        let why = match unknown {
            _ if is_number => "a colour is a whole number",
            Some(_) if is_word => "write each stone as one character, such as `0` or `1`",
            None => "give each row a line to itself, or join the rows with `/`",
            Some((_, ',')) => "a row has one separator, and a number has no decimal comma",
            Some((_, ' ' | '\t' | ';')) => "a row has one separator, and a line to itself",
            Some((at, _)) => return self.unknown_character(line, at),
        };
        line.invalid(span.start, format!("found {}, expected one stone: {why}", line.quote(span)))
    }

    #[cold]
    pub(super) fn unknown_character(&self, line: &Line, at: usize) -> Error {
        let (c, length) = bstr::decode_utf8(&line.bytes[at..]);
        let found = match c {
            None if length > 0 => format!("the byte 0x{:02X}, which is not UTF-8", line.bytes[at]),
            _ => line.quote(at..at + length),
        };
        // LaTeX puts `&` between cells, terminals draw tables, and posts have quotes and bullets.
        let is_bullet = matches!(c, Some('>' | '-' | '*' | '•'))
            && at == line.indent()
            && line.bytes[at + length..].starts_with(b" ")
            && (line.words(0).count() == 2 || matches!(c, Some('>' | '•')))
            && line.chars(at + length).all(|(_, c)| c == ' ' || Symbols::is_usual(c));
        if is_bullet || matches!(c, Some('&' | '─'..='╿')) {
            let advice = "write the rows alone, with spaces or commas between their stones";
            return line.invalid(at, format!("found {found}, expected a stone: {advice}"));
        }
        let Some(symbols) = &self.symbols else {
            let message =
                format!("found {found}, expected a stone: `w` or `b`, a digit, or `.` or `#`");
            return line.invalid(at, message).with_hint(Hint::Symbols);
        };
        if self.role == Role::Plan {
            return line.invalid(at, format!("found {found}, expected a count of presses"));
        }
        let is_mixed = c.is_some_and(Symbols::is_usual) && !self.is_given;
        let why = if is_mixed { ": alphabets cannot be mixed" } else { "" };
        let expected = symbols.describe(self.bound);
        let error = line.invalid(at, format!("found {found}, expected {expected}{why}"));
        // People also pair `.`, `#` and the squares with characters of their own.
        let is_own_pair = !is_mixed && !self.is_given && symbols.has_any_of(".⬜");
        if is_own_pair { error.with_hint(Hint::Symbols) } else { error }
    }
}

pub(super) fn empty_cell(place: Place) -> Error {
    let message = "found an empty cell, expected a stone or `_` for a hole";
    Error::invalid(message).at(place).with_hint(Hint::EmptyCells)
}

/// The value of a whole number, also as programs write floats: `1`, `1.`, `1.0`, `1E+00`, `1.2e+01`.
pub(crate) fn whole_number(text: &[u8]) -> Option<u32> {
    let (whole, rest) = text.split_at(text.iter().take_while(|c| c.is_ascii_digit()).count());
    let append =
        |value: u32, digit: &u8| value.saturating_mul(10).saturating_add((digit - b'0').into());
    let rest = rest.strip_suffix(b"e+00").unwrap_or(rest);
    if whole.is_empty() || rest.contains(&b'-') {
        None
    } else if rest.strip_prefix(b".").unwrap_or(rest).iter().all(|&digit| digit == b'0') {
        Some(whole.iter().fold(0, append))
    } else {
        let value: f64 = text.to_str().ok()?.parse().ok()?;
        (value.fract() == 0.0).then_some(value as u32)
    }
}
