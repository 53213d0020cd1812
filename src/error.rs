//! The one error type, and the quoting that keeps users' text harmless inside a message.

use std::fmt;

/// How many characters of a user's text a message repeats.
const QUOTED_CHARS: usize = 40;

/// How many characters an excerpt keeps on each side of the place that it points at.
const EXCERPT_MARGIN: usize = 32;

/// Why a request failed, and where in the input if it came from text.
///
/// No part of an error holds a control character, so it is safe to print to a terminal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    place: Option<Place>,
}

/// The broad cause of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is malformed or contradicts itself.
    Invalid,
    /// The input is past a stated limit.
    Limit,
    /// The caller's reader or writer failed.
    Io,
    /// The boards that were asked for provably do not exist.
    Unmet,
    /// The time limit or a cancellation came first. This proves nothing about the request.
    Stopped,
}

/// A position in a text. Lines and columns count from 1.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line.
    pub line: u64,
    /// The column.
    pub column: usize,
    /// The text around the position, shortened and escaped. Empty where it is not at hand.
    pub excerpt: String,
    /// The byte of `excerpt` at which the position lies.
    pub excerpt_offset: usize,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, message: message.into(), place: None }))
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    pub(crate) fn with_advice(mut self, advice: &str) -> Self {
        self.0.message += &format!(" ({advice})");
        self
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong, without the position. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where it is wrong.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.place() {
            write!(f, "line {}, column {}: ", place.line, place.column)?;
        }
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {}

impl Place {
    pub(crate) fn new(line: u64, column: usize) -> Self {
        Self { line, column, excerpt: String::new(), excerpt_offset: 0 }
    }

    /// The place of byte `offset` in `text`, which is the whole of line `line`.
    pub(crate) fn in_line(line: u64, text: &[u8], offset: usize) -> Self {
        let (before, after) = text.split_at(offset.min(text.len()));
        let before = String::from_utf8_lossy(before);
        let after = String::from_utf8_lossy(&after[..after.len().min(8 * EXCERPT_MARGIN)]);
        let skipped = before.chars().count();
        let dropped = skipped.saturating_sub(EXCERPT_MARGIN);
        let mut excerpt = String::from(if dropped > 0 { "..." } else { "" });
        before.chars().skip(dropped).for_each(|c| push_escaped(&mut excerpt, c));
        let excerpt_offset = excerpt.len();
        excerpt += &printable(&after, EXCERPT_MARGIN);
        Self { line, column: skipped + 1, excerpt, excerpt_offset }
    }
}

/// Escapes the control and invisible characters of `text`, and cuts it after `max_chars`.
pub fn printable(text: &str, max_chars: usize) -> String {
    let mut shown = String::new();
    let mut chars = text.chars();
    chars.by_ref().take(max_chars).for_each(|c| push_escaped(&mut shown, c));
    if chars.next().is_some() {
        shown += "...";
    }
    shown
}

/// A user's text as a message repeats it.
pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", printable(text, QUOTED_CHARS))
}

/// A number with its noun, such as "1 row" or "3 presses".
pub(crate) fn counted(number: impl fmt::Display, noun: &str) -> String {
    let number = number.to_string();
    let ending = match (number.as_str(), noun.ends_with('s')) {
        ("1", _) => "",
        (_, true) => "es",
        (_, false) => "s",
    };
    format!("{number} {noun}{ending}")
}

fn push_escaped(shown: &mut String, c: char) {
    // After a letter, `escape_debug` leaves combining accents alone.
    let harmless = matches!(c, '\\' | '\'' | '"') || format!("a{c}").escape_debug().count() == 2;
    if harmless {
        shown.push(c);
    } else {
        shown.extend(c.escape_debug());
    }
}
