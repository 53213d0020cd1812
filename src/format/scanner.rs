//! Characters to rows of stones: alphabets, separators and the brackets of pasted arrays.

use super::source::{Line, is_space};
use super::symbols::Symbols;
use crate::error::{Error, Place, counted, quoted};
use crate::puzzle::limits::MAX_SIDE;

/// A list of boards, each a list of rows, is as deep as brackets go.
const MAX_DEPTH: usize = 3;

/// What the rows are of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Board,
    /// A board that may hold `?`.
    Target,
    /// 1 where a stone is locked.
    Locks,
    /// Counts of presses, which may exceed the colours.
    Plan,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Row {
    /// With 0 at holes and at `?`.
    pub(super) colors: Vec<u8>,
    pub(super) holes: Vec<usize>,
    pub(super) open: Vec<usize>,
}

#[derive(Debug, Clone)]
pub(super) struct Scanner {
    role: Role,
    /// Values must be below this.
    bound: u16,
    /// Whether a stone is a whole number, and not one character.
    numbers: bool,
    /// The alphabet: given, or else settled by the first stone.
    pub(super) symbols: Option<Symbols>,
    given: bool,
    /// Whether all the data is on one line, where `/` and `;` end a row.
    pub(super) one_line: bool,
    /// The number of stones that a row must have, once that is known.
    pub(super) width: Option<usize>,
    /// The brackets that are open, each with its line.
    brackets: Vec<(char, u64)>,
    pub(super) row: Row,
    /// Whether a blank line or the end of a list of rows came before this row.
    pub(super) starts_block: bool,
    gap: Gap,
    spacing: Spacing,
}

/// What has come since the last stone.
#[derive(Debug, Clone, Copy, Default)]
struct Gap {
    any: bool,
    commas: usize,
    tabs: usize,
}

impl Gap {
    /// Before a row, tabs are indentation, and a comma in brackets ends the row before.
    fn holds_empty_cell(self, inside_row: bool, in_brackets: bool) -> bool {
        if inside_row {
            self.commas > 1 || self.commas == 0 && self.tabs > 1
        } else {
            self.commas > usize::from(in_brackets)
        }
    }
}

/// The stones of one row either all touch or are all apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Spacing {
    Unknown,
    Touching,
    Apart,
}

impl Scanner {
    pub(super) fn new(role: Role, colors: u8, symbols: Option<Symbols>) -> Self {
        let (given, many) = (symbols.is_some(), colors > 10 && symbols.is_none());
        let symbols = symbols.or_else(|| (many || role == Role::Plan).then(Symbols::default));
        let bound = if role == Role::Plan { 256 } else { u16::from(colors) };
        let (brackets, row, gap, spacing) =
            (Vec::new(), Row::default(), Gap::default(), Spacing::Unknown);
        Self {
            role,
            bound,
            numbers: many,
            symbols,
            given,
            one_line: false,
            width: None,
            brackets,
            row,
            starts_block: false,
            gap,
            spacing,
        }
    }

    /// The bytes for white and black, while a line of nothing else is a whole row.
    #[inline]
    pub(super) fn plain_pair(&self) -> Option<[u8; 2]> {
        self.symbols.as_ref().filter(|_| !self.numbers && self.brackets.len() < 2)?.pair()
    }

    /// Whether, separators and brackets aside, fewer than half of the characters could be stones.
    pub(super) fn is_title(&self, line: &Line) -> bool {
        let (mut stones, mut others) = (0_usize, 0_usize);
        for (_, c) in line.chars(0) {
            let is_stone = match &self.symbols {
                Some(symbols) if self.given => symbols.color(c).is_some(),
                _ => Symbols::containing(c).is_some(),
            };
            if is_stone || c == '_' {
                stones += 1;
            } else if !is_space(c) && !",;/[]{}()\"'".contains(c) {
                others += 1;
            }
        }
        stones < others
    }

    /// Whether `text` on a line of its own would be a valid row.
    pub(super) fn is_row(&self, text: &str) -> bool {
        let mut trial = Self { brackets: Vec::new(), gap: Gap::default(), ..self.clone() };
        trial.start_row();
        trial.scan(&Line { number: 0, bytes: text.into() }, &mut 0).is_ok()
    }

    pub(super) fn start_row(&mut self) {
        self.row.colors.clear();
        self.row.holes.clear();
        self.row.open.clear();
        self.starts_block = false;
        self.spacing = Spacing::Unknown;
    }

    /// Reads on from `offset`, and moves it. True if a row ended; false if the line did first.
    pub(super) fn scan(&mut self, line: &Line, offset: &mut usize) -> Result<bool, Error> {
        if *offset == 0 && self.row.colors.is_empty() && self.scan_plain(&line.bytes) {
            *offset = line.bytes.len();
            return Ok(true);
        }
        let mut chars = line.chars(*offset).peekable();
        while let Some((at, c)) = chars.next() {
            let color = self.symbols.as_ref().and_then(|symbols| symbols.color(c));
            let ends_row = match (color, c) {
                (Some(digit), _) if self.numbers => {
                    let mut value = u32::from(digit);
                    while let Some((_, digit)) = chars.next_if(|next| next.1.is_ascii_digit()) {
                        value =
                            value.saturating_mul(10).saturating_add(digit as u32 - u32::from(b'0'));
                    }
                    self.push(value, line, at).map(|()| false)
                }
                (Some(color), _) => self.push(color.into(), line, at).map(|()| false),
                (None, _) => self.scan_other(c, line, at),
            }?;
            if ends_row && !self.row.colors.is_empty() {
                *offset = at + 1;
                return self.end_row(line, at);
            }
        }
        *offset = line.bytes.len();
        // Inside a row's own brackets, a line break is only a space.
        if self.brackets.len() >= 2 || self.row.colors.is_empty() {
            self.gap = Gap {
                any: true,
                tabs: 0,
                commas: if self.row.colors.is_empty() { 0 } else { self.gap.commas },
            };
            return Ok(false);
        }
        self.end_row(line, line.bytes.trim_ascii_end().len())
    }

    /// Checks that the input did not end inside brackets.
    pub(super) fn finish(&self, end: Place) -> Result<(), Error> {
        match self.brackets.last() {
            Some((bracket, line)) => Err(Error::invalid(format!(
                "the input ends, but the `{bracket}` on line {line} is still open"
            ))
            .at(end)),
            None => Ok(()),
        }
    }

    /// Takes a line of just white and black stones, of the right length, many bytes at a time.
    fn scan_plain(&mut self, bytes: &[u8]) -> bool {
        let Some([white, black]) = self.plain_pair().filter(|_| Some(bytes.len()) == self.width)
        else {
            return false;
        };
        let plain =
            bytes.iter().fold(true, |plain, &byte| plain & ((byte == white) | (byte == black)));
        if plain {
            self.row.colors.extend(bytes.iter().map(|&byte| u8::from(byte == black)));
        }
        plain
    }

    /// Takes a character that is not a stone of the alphabet so far. True if it ends a row.
    fn scan_other(&mut self, c: char, line: &Line, at: usize) -> Result<bool, Error> {
        let fail = |message: String| Err(Error::invalid(message).at(line.place(at)));
        let mut ends_row = false;
        match c {
            '_' | '?' if c == '_' || self.role == Role::Target => {
                let column = self.row.colors.len();
                (if c == '_' { &mut self.row.holes } else { &mut self.row.open }).push(column);
                return self.push(0, line, at).map(|()| false);
            }
            '/' if self.one_line
                && matches!(line.bytes[..at].trim_ascii_end(), [] | [.., b'/']) =>
            {
                return fail("found `/` after an empty row, expected a stone".into());
            }
            '/' | ';' if self.one_line || c == ';' && !self.brackets.is_empty() => ends_row = true,
            '/' => {
                return fail(
                    "found `/`, which ends a row only where the whole board is on one line".into(),
                );
            }
            ',' | ';' => self.gap.commas += 1,
            '\t' => self.gap.tabs += 1,
            // In a list of strings such as ["bw","wb"], each string is a row.
            '"' | '\'' => ends_row = !self.brackets.is_empty() && self.spacing == Spacing::Touching,
            '[' | '{' | '(' => {
                if !self.row.colors.is_empty() {
                    return fail(format!("found `{c}` inside a row, expected a stone"));
                }
                if self.brackets.len() == MAX_DEPTH {
                    return Err(Error::limit(format!(
                        "brackets are nested too deeply: the limit is {MAX_DEPTH}"
                    ))
                    .at(line.place(at)));
                }
                self.brackets.push((c, line.number));
                self.gap = Gap::default();
            }
            ']' | '}' | ')' => match self.brackets.pop() {
                Some((open, _)) if matches!((open, c), ('[', ']') | ('{', '}') | ('(', ')')) => {
                    if self.row.colors.is_empty()
                        && line.bytes[..at].trim_ascii_end().ends_with(&[open as u8])
                    {
                        return fail("found an empty row, expected a stone".into());
                    }
                    self.starts_block |= self.row.colors.is_empty();
                    ends_row = true;
                }
                _ => return fail(format!("found `{c}`, which closes no bracket")),
            },
            _ if is_space(c) => {}
            _ => return self.scan_unknown(c, line, at).map(|()| false),
        }
        self.gap.any = true;
        Ok(ends_row)
    }

    fn scan_unknown(&mut self, c: char, line: &Line, at: usize) -> Result<(), Error> {
        let alphabet = Symbols::containing(c);
        if let (None, Some(alphabet)) = (&self.symbols, &alphabet) {
            self.symbols = Some(alphabet.clone());
            return self.push(alphabet.color(c).unwrap_or(0).into(), line, at);
        }
        let found = match c {
            char::REPLACEMENT_CHARACTER if line.bytes[at] != 0xef => {
                format!("the byte 0x{:02X}, which is not UTF-8", line.bytes[at])
            }
            _ => quoted(&c.to_string()),
        };
        let expected = match &self.symbols {
            Some(_) if self.role == Role::Plan => "a count of presses".into(),
            Some(symbols) => symbols.describe(self.bound),
            None => {
                "a stone: `w` or `b`, a digit, or `.` or `#` (--symbols names other characters)"
                    .into()
            }
        };
        let mixed = alphabet.is_some() && !self.given && !self.numbers && self.role != Role::Plan;
        let advice = if mixed { ": alphabets cannot be mixed" } else { "" };
        Err(Error::invalid(format!("found {found}, expected {expected}{advice}"))
            .at(line.place(at)))
    }

    #[inline]
    fn push(&mut self, value: u32, line: &Line, at: usize) -> Result<(), Error> {
        let (gap, length) = (std::mem::take(&mut self.gap), self.row.colors.len());
        let spacing = match (length, gap.any) {
            (0, _) => Spacing::Unknown,
            (_, true) => Spacing::Apart,
            (_, false) => Spacing::Touching,
        };
        let message = if gap.holds_empty_cell(length > 0, !self.brackets.is_empty()) {
            "found an empty cell before this stone, expected a stone or `_` for a hole".into()
        } else if self.numbers && spacing == Spacing::Touching {
            "stones touch here, but with more than ten colours they must be separated".into()
        } else if length > 1 && spacing != self.spacing {
            "found groups of stones on one line, expected one row: start each row on a new line, or join rows with `/`".into()
        } else if value >= u32::from(self.bound) {
            let found: String = line
                .chars(at)
                .map(|c| c.1)
                .take_while(char::is_ascii_digit)
                .take(if self.numbers { 20 } else { 1 })
                .collect();
            let (thing, advice) = match self.role {
                Role::Board | Role::Target => ("colour", " (--colors sets their number)"),
                Role::Locks => ("the mark", ""),
                Role::Plan => ("count", ""),
            };
            format!("{thing} {found} is out of range, expected 0 to {}{advice}", self.bound - 1)
        } else if Some(length) == self.width {
            format!("the row is too long: expected {}, found more", counted(length, "stone"))
        } else if length == MAX_SIDE {
            return Err(Error::limit(format!(
                "the row is too long: the limit is {MAX_SIDE} stones a side"
            ))
            .at(line.place(at)));
        } else {
            self.spacing = spacing;
            self.row.colors.push(value as u8);
            return Ok(());
        };
        Err(Error::invalid(message).at(line.place(at)))
    }

    fn end_row(&mut self, line: &Line, at: usize) -> Result<bool, Error> {
        self.gap = Gap::default();
        let length = self.row.colors.len();
        let width = *self.width.get_or_insert(length);
        if length < width {
            return Err(Error::invalid(format!(
                "the row is too short: expected {}, found {length}",
                counted(width, "stone")
            ))
            .at(line.place(at)));
        }
        Ok(true)
    }
}
