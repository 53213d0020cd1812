//! JSON as people save it, streamed to serde: a plan can have 400 million counts.
//!
//! Serde does all the parsing. This file only evens out line ends, stops an endless value, and
//! turns serde's errors into the library's, with columns in characters.

use std::cell::Cell;
use std::io::{self, Read};

use bstr::ByteSlice;
use serde::de::{self, DeserializeOwned, IgnoredAny};

use crate::format::text::Source;
use crate::puzzle::error::{Error, Hint, Place, is_space, printable};

/// The most bytes between two entries of a list, and so of a string or a value that is passed over.
const MAX_VALUE_BYTES: usize = 32 << 20;

/// How much of a text is tried, to see whether its no-break spaces are in its way.
const TRIAL_BYTES: usize = 1 << 20;

/// How much of the parser's message is repeated. It can quote a key or a string.
const MESSAGE_CHARS: usize = 300;

/// How much of a line is enough to tell whether it begins JSON.
const OPENING_CHARS: usize = 1024;

const NO_BREAK_SPACE: &[u8] = "\u{a0}".as_bytes();

// Serde passes nothing between a visitor and its caller but a string, so these go round it.
thread_local! {
    /// The library's own error behind the one that serde is carrying.
    static FAULT: Cell<Option<Error>> = const { Cell::new(None) };
    /// Whether a list has taken an entry since the text was last refilled.
    pub(super) static HAS_ADVANCED: Cell<bool> = const { Cell::new(false) };
}

/// Fails a visitor with `error`, whose kind and hint reach the caller of [`parse`].
pub(crate) fn fail<E: de::Error>(error: Error) -> E {
    let carried = E::custom(&error);
    FAULT.set(Some(error));
    carried
}

/// Looks ahead: the first characters of the input, less its spaces, up to the end of the first
/// line that does more than open an object or a list of them.
pub(crate) fn opening(source: &mut Source<'_>) -> Result<String, Error> {
    let mut start = String::new();
    source.look_ahead(|line| {
        let could_be_json = !start.is_empty() || line.bytes.find_byteset(b"[{\"").is_some();
        let chars = line.chars(0).map(|(_, c)| c).filter(|&c| !is_space(c));
        start.extend(chars.take(if could_be_json { OPENING_CHARS } else { 0 }));
        (!matches!(start.as_str(), "[" | "{" | "[{")).then_some(())
    })?;
    Ok(start)
}

/// Whether the next line begins a JSON object, and not an array as C and Java write them.
pub(crate) fn begins_object(source: &mut Source<'_>) -> Result<bool, Error> {
    let begins_row = |rest: &str| rest.starts_with(|c: char| c == '{' || c.is_ascii_digit());
    Ok(opening(source)?.strip_prefix('{').is_some_and(|rest| !begins_row(rest)))
}

/// Parses all the remaining input as one value.
pub(crate) fn parse<T: DeserializeOwned>(source: &mut Source<'_>) -> Result<T, Error> {
    let mut text = JsonText::new(source);
    while text.buffer.len() < TRIAL_BYTES && source.read_bytes(&mut text.buffer)? {}
    // Text copied from a web page is indented with no-break spaces, but sound JSON can have one in a name.
    let trial = &text.buffer[..text.buffer.len().min(TRIAL_BYTES)];
    text.mends_spaces = trial.contains_str(NO_BREAK_SPACE)
        && serde_json::from_slice::<IgnoredAny>(trial).is_err_and(|error| error.is_syntax());

    let value = text.value(source)?;
    let Some(next) = text.peek(source)? else { return Ok(value) };
    let error = Error::invalid("found more text after the JSON, expected its end").at(text.place());
    Err(if next == b'{' { error.with_hint(Hint::SeveralBoards) } else { error })
}

/// The rest of an input, from which JSON values are taken one at a time.
#[derive(Default)]
pub(crate) struct JsonText {
    buffer: Vec<u8>,
    /// How much of the buffer has been handed on.
    used: usize,
    line: u64,
    /// The bytes of this line that have been handed on.
    column: usize,
    /// The last line with characters of several bytes, and how many more bytes than characters it has had.
    wide_line: (u64, usize),
    after_cr: bool,
    mends_spaces: bool,
    bytes_since_entry: usize,
}

/// A [`JsonText`] as serde reads it, with the source that refills it.
struct Feed<'a, 'b>(&'a mut JsonText, &'a mut Source<'b>);

impl JsonText {
    pub(crate) fn new(source: &mut Source<'_>) -> Self {
        let (line, buffer) = source.start_bytes();
        Self { buffer, line, mends_spaces: true, ..Self::default() }
    }

    /// Parses an object, a list or a string, and reads nothing after it.
    pub(crate) fn value<T: DeserializeOwned>(
        &mut self,
        source: &mut Source<'_>,
    ) -> Result<T, Error> {
        let (first_line, first_column) = (self.line, self.column);
        self.bytes_since_entry = 0;
        FAULT.set(None);
        let read = T::deserialize(&mut serde_json::Deserializer::from_reader(Feed(self, source)));
        read.map_err(|error| {
            let fault = FAULT.take().unwrap_or_else(|| reworded(&error));
            // Serde counts from the start of the value, and in bytes.
            let line = first_line + (error.line() as u64).saturating_sub(1);
            let column = error.column() + if line == first_line { first_column } else { 0 };
            if error.is_io() { fault } else { fault.at(self.place_of(line, column)) }
        })
    }

    /// The next byte that is no space or Markdown fence, left unread.
    pub(crate) fn peek(&mut self, source: &mut Source<'_>) -> Result<Option<u8>, Error> {
        while let Some(b' ' | b'\t' | b'\n' | b'`') = self.next_byte(source)? {
            self.pass();
        }
        self.next_byte(source)
    }

    /// Passes over `mark`, if that comes next.
    pub(crate) fn pass_over(&mut self, mark: u8, source: &mut Source<'_>) -> Result<bool, Error> {
        Ok((self.peek(source)? == Some(mark)).then(|| self.pass()).is_some())
    }

    /// Passes over the byte that was last peeked at.
    fn pass(&mut self) {
        let byte = self.buffer[self.used];
        self.used += 1;
        self.column += 1;
        self.after_cr = byte == b'\r';
        if byte == b'\n' || byte == b'\r' {
            self.line += 1;
            self.column = 0;
        } else if byte & 0xc0 == 0x80 {
            self.wide_line = (self.line, self.extra_bytes(self.line) + 1);
        }
    }

    /// The place of the next byte.
    pub(crate) fn place(&self) -> Place {
        self.place_of(self.line, self.column + 1)
    }

    fn place_of(&self, line: u64, byte: usize) -> Place {
        Place::new(line, byte.saturating_sub(self.extra_bytes(line)).max(1))
    }

    fn extra_bytes(&self, line: u64) -> usize {
        if self.wide_line.0 == line { self.wide_line.1 } else { 0 }
    }

    /// The next byte as serde should see it: any line end as LF, and a stray space as a plain one.
    #[cold]
    fn next_byte(&mut self, source: &mut Source<'_>) -> Result<Option<u8>, Error> {
        loop {
            // Whether a lead byte begins a no-break space shows only with the byte after it.
            if matches!(self.buffer[self.used..], [] | [0xc2]) && self.refill(source)? {
                continue;
            }
            match self.buffer[self.used..] {
                [] => return Ok(None),
                [b'\n', ..] if self.after_cr => (self.used, self.after_cr) = (self.used + 1, false),
                [b'\r', ..] => return Ok(Some(b'\n')),
                [0x1a, ..] => return Ok(Some(b' ')),
                [0xc2, 0xa0, ..] if self.mends_spaces => {
                    self.used += 1;
                    self.buffer[self.used] = b' ';
                }
                [byte, ..] => return Ok(Some(byte)),
            }
        }
    }

    fn refill(&mut self, source: &mut Source<'_>) -> Result<bool, Error> {
        self.bytes_since_entry =
            if HAS_ADVANCED.take() { 0 } else { self.bytes_since_entry + self.used };
        if self.bytes_since_entry > MAX_VALUE_BYTES {
            return Err(Error::limit("a value is too long: the limit is 32 MiB").at(self.place()));
        }
        self.buffer.drain(..std::mem::take(&mut self.used));
        source.read_bytes(&mut self.buffer)
    }
}

impl Read for Feed<'_, '_> {
    /// Hands on one byte, as serde asks, so that nothing after a value is taken from the text.
    #[inline(always)]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (Self(text, source), [first, ..]) = (self, buffer) else { return Ok(0) };
        if let Some(&byte @ b' '..=b'~') = text.buffer.get(text.used) {
            *first = byte;
            text.used += 1;
            text.column += 1;
            text.after_cr = false;
            return Ok(1);
        }
        let Some(byte) = text.next_byte(source).map_err(carried)? else { return Ok(0) };
        *first = byte;
        text.pass();
        Ok(1)
    }
}

/// A failure of the input, as serde carries it.
#[cold]
fn carried(error: Error) -> io::Error {
    FAULT.set(Some(error));
    io::ErrorKind::InvalidData.into()
}

/// Serde's own error, without its position and in the manual's words.
fn reworded(error: &serde_json::Error) -> Error {
    let text = error.to_string();
    let message = text.rsplit_once(" at line ").map_or(&*text, |(message, _)| message);
    let message = printable(&message.replacen(" field `", " key `", 1), MESSAGE_CHARS);
    let context = if error.is_data() { "" } else { "this is not valid JSON: " };
    Error::invalid(format!("{context}{message}"))
}
