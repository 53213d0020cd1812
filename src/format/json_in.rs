//! JSON as people save it, streamed to the parser with limits on what it could be made to keep.

use std::fmt;
use std::io::{self, BufReader, Read};
use std::marker::PhantomData;

use serde::de::{self, Deserialize, DeserializeOwned, Deserializer, SeqAccess, Visitor};

use super::source::{CTRL_Z, Line, Source, is_space, read_error};
use crate::error::{Error, Place, printable};

const MAX_DEPTH: usize = 16;

/// The most bytes of a string, a number, or a run of spaces.
const MAX_TOKEN_BYTES: usize = 1 << 20;

/// How much of the parser's message is repeated. It can quote a key or a string.
const MESSAGE_CHARS: usize = 160;

/// Whether a line begins a JSON object, and not an array as C and Java write them.
pub(super) fn begins(line: &Line) -> bool {
    let mut chars = line.chars(0).map(|c| c.1).filter(|&c| !is_space(c));
    chars.next() == Some('{')
        && !chars.next().is_some_and(|next| next == '{' || next.is_ascii_digit())
}

/// Parses all the remaining input as one value.
pub(super) fn parse<T: DeserializeOwned, R: Read>(source: &mut Source<R>) -> Result<T, Error> {
    let (first_line, input) = source.rest();
    let mut text = Text {
        input: BufReader::new(input).bytes(),
        line: first_line,
        column: 0,
        previous: 0,
        depth: 0,
        token: 0,
        state: State::Outside,
        problem: None,
    };
    let parsed = serde_json::from_reader(BufReader::new(&mut text));
    parsed.map_err(|error| match text.problem {
        Some(problem) if error.is_io() => problem,
        _ => {
            let message = error.to_string();
            let message = message
                .rsplit_once(" at line ")
                .map_or(&*message, |parts| parts.0)
                .replacen(" field `", " key `", 1);
            let kind = if message.starts_with("too many") { Error::limit } else { Error::invalid };
            let context = if error.is_data() { "" } else { "this is not valid JSON: " };
            let place = Place::new(
                first_line + (error.line() as u64).saturating_sub(1),
                error.column().max(1),
            );
            kind(format!("{context}{}", printable(&message, MESSAGE_CHARS))).at(place)
        }
    })
}

/// Turns CR line ends into LF, and no-break spaces and Ctrl-Z outside strings into spaces.
struct Text<R> {
    input: io::Bytes<BufReader<R>>,
    line: u64,
    column: usize,
    previous: u8,
    depth: usize,
    token: usize,
    state: State,
    problem: Option<Error>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Outside,
    InString,
    AfterBackslash,
}

impl<R: Read> Text<R> {
    fn next_byte(&mut self) -> Result<Option<u8>, Error> {
        let mut read = || self.input.next().transpose().map_err(|error| read_error(&error));
        let mut next = read()?;
        if (self.previous, next) == (b'\r', Some(b'\n')) {
            next = read()?;
        }
        let Some(mut byte) = next else { return Ok(None) };
        self.previous = byte;
        (self.column, self.token) = (self.column + 1, self.token + 1);
        match (self.state, byte) {
            (State::Outside, b'\n' | b'\r') => {
                (byte, self.line, self.column) = (b'\n', self.line + 1, 0)
            }
            (State::Outside, CTRL_Z) => byte = b' ',
            (State::Outside, 0xc2) if read()? == Some(0xa0) => byte = b' ',
            (State::Outside, b',') => self.token = 0,
            (State::Outside, b'[' | b'{') => self.depth += 1,
            (State::Outside, b']' | b'}') => self.depth = self.depth.saturating_sub(1),
            (State::Outside, b'"') | (State::AfterBackslash, _) => self.state = State::InString,
            (State::InString, b'"') => self.state = State::Outside,
            (State::InString, b'\\') => self.state = State::AfterBackslash,
            _ => {}
        }
        let message = match () {
            () if self.depth > MAX_DEPTH => {
                format!("brackets are nested too deeply: the limit is {MAX_DEPTH}")
            }
            () if self.token > MAX_TOKEN_BYTES => "a value is too long: the limit is 1 MiB".into(),
            () => return Ok(Some(byte)),
        };
        Err(Error::limit(message).at(Place::new(self.line, self.column.max(1))))
    }
}

impl<R: Read> Read for Text<R> {
    /// What comes before a problem is delivered first, so the parser may find an earlier one.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut length = 0;
        while length < buffer.len() && self.problem.is_none() {
            match self.next_byte() {
                Ok(Some(byte)) => (buffer[length], length) = (byte, length + 1),
                Ok(None) => break,
                Err(problem) => self.problem = Some(problem),
            }
        }
        if length == 0 && self.problem.is_some() {
            Err(io::ErrorKind::InvalidData.into())
        } else {
            Ok(length)
        }
    }
}

/// A list that is refused as soon as it has more than `MAX` entries.
pub(super) struct List<T, const MAX: usize>(pub(super) Vec<T>);

impl<'de, T: Deserialize<'de>, const MAX: usize> List<T, MAX> {
    pub(super) fn collect<A: SeqAccess<'de>>(mut entries: A) -> Result<Self, A::Error> {
        let mut list = Vec::new();
        while let Some(entry) = entries.next_element()? {
            if list.len() == MAX {
                return Err(de::Error::custom(format!(
                    "too many entries in this list: the limit is {MAX}"
                )));
            }
            list.push(entry);
        }
        Ok(Self(list))
    }
}

impl<'de, T: Deserialize<'de>, const MAX: usize> Deserialize<'de> for List<T, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entries<T, const MAX: usize>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>, const MAX: usize> Visitor<'de> for Entries<T, MAX> {
            type Value = List<T, MAX>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a list")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, entries: A) -> Result<Self::Value, A::Error> {
                List::collect(entries)
            }
        }

        deserializer.deserialize_seq(Entries(PhantomData))
    }
}

/// A whole number from 0 to 255, with a message that does not speak of Rust's types.
#[derive(Clone, Copy)]
pub(super) struct Small(pub(super) u8);

impl Small {
    pub(super) fn new<E: de::Error>(
        number: impl TryInto<u8> + fmt::Display + Copy,
    ) -> Result<Self, E> {
        number
            .try_into()
            .map(Self)
            .map_err(|_| E::custom(format!("{number} is out of range, expected 0 to 255")))
    }
}

impl<'de> Deserialize<'de> for Small {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Number;

        impl Visitor<'_> for Number {
            type Value = Small;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a whole number")
            }

            fn visit_u64<E: de::Error>(self, number: u64) -> Result<Small, E> {
                Small::new(number)
            }

            fn visit_i64<E: de::Error>(self, number: i64) -> Result<Small, E> {
                Small::new(number)
            }
        }

        deserializer.deserialize_u64(Number)
    }
}
