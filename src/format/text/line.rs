//! One line of an input.

use std::ops::Range;

use bstr::ByteSlice;

use crate::puzzle::Size;
use crate::puzzle::error::{Error, Place, is_space, quoted};

/// A longer line than this states no size.
const MAX_SIZE_LINE: usize = 1024;

/// Where a part of a line lies, in bytes.
pub(crate) type Span = Range<usize>;

/// One line, without its end. It need not be valid UTF-8.
#[derive(Debug, Clone, Default)]
pub(crate) struct Line {
    pub(crate) number: u64,
    pub(crate) bytes: Vec<u8>,
    pub(crate) above: Skipped,
}

/// The lines with nothing to read that came just before a line.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Skipped {
    /// Whether any was blank.
    pub(crate) any: bool,
    /// The first of them that had commas or semicolons, and the first that had tabs. In a
    /// spreadsheet, such a line is a row of empty cells.
    pub(crate) with_commas: Option<u64>,
    pub(crate) with_tabs: Option<u64>,
}

/// What sets cells apart, or quotes them.
pub(crate) fn is_separator(c: char) -> bool {
    is_space(c) || matches!(c, ',' | ';' | '"')
}

/// Whether `word`, in either case, is one of these `words`, which stand between spaces.
pub(crate) fn is_among(words: &str, word: impl AsRef<[u8]>) -> bool {
    let mut words = words.as_bytes().split(|&byte| byte == b' ');
    words.any(|listed| listed.eq_ignore_ascii_case(word.as_ref()))
}

impl Line {
    pub(crate) fn place(&self, offset: usize) -> Place {
        Place::in_line(self.number, &self.bytes, offset)
    }

    /// Where the text begins.
    pub(crate) fn start(&self) -> Place {
        self.place(self.indent())
    }

    /// An error about the text at `offset`.
    pub(crate) fn invalid(&self, offset: usize, message: impl Into<String>) -> Error {
        Error::invalid(message).at(self.place(offset))
    }

    /// An error about the whole line.
    pub(crate) fn fault(&self, message: impl Into<String>) -> Error {
        self.invalid(self.indent(), message)
    }

    /// The characters from `offset` on, each with its offset. Stray bytes are U+FFFD.
    pub(crate) fn chars(&self, offset: usize) -> impl Iterator<Item = (usize, char)> + Clone + '_ {
        self.bytes[offset..].char_indices().map(move |(start, _, c)| (offset + start, c))
    }

    /// The offset at which the text begins, after any spaces.
    pub(crate) fn indent(&self) -> usize {
        self.chars(0).find(|&(_, c)| !is_space(c)).map_or(self.bytes.len(), |(offset, _)| offset)
    }

    /// The offset at which the text from `offset` on begins.
    pub(crate) fn after_spaces(&self, offset: usize) -> usize {
        self.bytes.len() - self.bytes[offset..].trim_start_with(is_space).len()
    }

    /// The text without the spaces around it.
    pub(crate) fn trimmed(&self) -> String {
        self.trimmed_from(0)
    }

    pub(crate) fn trimmed_from(&self, offset: usize) -> String {
        String::from_utf8_lossy(&self.bytes[offset..]).trim_matches(is_space).to_owned()
    }

    /// The same part of the line, less the spaces at its ends.
    #[inline(always)]
    pub(crate) fn trim(&self, span: Span) -> Span {
        match self.bytes[span.clone()] {
            [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~'] => span,
            _ => self.trim_spaces(span),
        }
    }

    fn trim_spaces(&self, span: Span) -> Span {
        let start = span.end - self.bytes[span.clone()].trim_start_with(is_space).len();
        start..start + self.bytes[start..span.end].trim_end_with(is_space).len()
    }

    /// A part of the line as a message repeats it.
    pub(crate) fn quote(&self, span: Span) -> String {
        quoted(&self.bytes[span].to_str_lossy())
    }

    /// The whole line as a message repeats it.
    pub(crate) fn shown(&self) -> String {
        quoted(&self.trimmed())
    }

    /// The error for the character at `offset`, which is not what was `expected`.
    pub(crate) fn stray(&self, offset: usize, expected: &str) -> Error {
        let found = self.quote(offset..offset + bstr::decode_utf8(&self.bytes[offset..]).1);
        self.invalid(offset, format!("found {found}, expected {expected}"))
    }

    /// The error for a line that is not what was `expected`.
    pub(crate) fn unexpected(&self, expected: &str) -> Error {
        self.fault(format!("found {}, expected {expected}", self.shown()))
    }

    /// Whether nothing but spaces and empty cells follows `offset`.
    pub(crate) fn is_blank_from(&self, offset: usize) -> bool {
        self.chars(offset).all(|(_, c)| is_separator(c))
    }

    /// The runs of characters between separators, from `offset` on, each with its offset.
    pub(crate) fn words(&self, offset: usize) -> impl Iterator<Item = (usize, &[u8])> + '_ {
        let mut chars = self.chars(offset);
        std::iter::from_fn(move || {
            let (start, _) = chars.find(|&(_, c)| !is_separator(c))?;
            let end = chars.find(|&(_, c)| is_separator(c)).map_or(self.bytes.len(), |(at, _)| at);
            Some((start, &self.bytes[start..end]))
        })
    }

    /// The size that the line could state: `4 6`, `4x6`, `4` for a square, or as Julia prints it,
    /// `4×6 Matrix{Bool}:`.
    pub(crate) fn as_size(&self) -> Option<Size> {
        if self.bytes.len() >= MAX_SIZE_LINE
            || !self.chars(0).find(|&(_, c)| !is_separator(c))?.1.is_ascii_digit()
        {
            return None;
        }
        let text = self.trimmed();
        let is_julia = |(size, _): &(&str, &str)| size.contains('×') && text.ends_with(':');
        let text = text.split_once(' ').filter(is_julia).map_or(&*text, |(size, _)| size);
        let text = text.replace(['x', 'X', '×'], " ");
        let mut numbers = text.split(is_separator).filter(|word| !word.is_empty());
        let side = |word: &str| word.parse().ok().filter(|_| !word.starts_with(['0', '+']));
        let rows = side(numbers.next()?)?;
        let columns = numbers.next().map_or(Some(rows), side)?;
        Size::new(rows, columns).ok().filter(|_| numbers.next().is_none())
    }

    /// How many stones the line would have as a row, and whether they would stand apart.
    pub(crate) fn shape(&self) -> (usize, bool) {
        match self.words(0).count() {
            0 | 1 => (self.chars(0).filter(|&(_, c)| !is_separator(c)).count(), false),
            words => (words, true),
        }
    }
}
